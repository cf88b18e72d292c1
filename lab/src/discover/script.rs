//! Writes what was learnt as Scheme, for a person to name and word.

use stratagem_core::notation::san;

use super::exercise::{Case, Exercise};
use super::vocabulary::{Literal, Vocabulary};

const LINE_WIDTH: usize = 110;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// What some examples share, and the same where they all mate.
    Idea,
    Mate,
    /// Moves that are better than the policy thinks, by this much in the log of the odds.
    Rule {
        weight: f32,
    },
    /// Moves that are worse. A rule cannot speak against a move, so this is a trait.
    Warning,
}

pub struct Finding {
    kind: Kind,
    clauses: Vec<String>,
    example: Option<String>,
    near_miss: Option<String>,
    pub(super) evidence: String,
}

impl Finding {
    /// Its example and its near miss are the simplest of some exercises.
    pub(super) fn new<'a>(
        vocabulary: &Vocabulary,
        literals: &[Literal],
        kind: Kind,
        exercises: impl Iterator<Item = &'a Exercise> + Clone,
    ) -> Finding {
        let simplest = |wanted: &dyn Fn(&Exercise, &Case) -> bool| {
            let cases = exercises
                .clone()
                .flat_map(|exercise| exercise.cases.iter().map(move |it| (exercise, it)));
            let cases = cases
                .filter(|(exercise, case)| !case.chosen.is_promotion() && wanted(exercise, case));
            let (exercise, case) = cases.min_by_key(|(it, case)| {
                (!case.is_near_miss, it.position.board().occupied().count())
            })?;
            let fen = exercise.position.epd();
            Some(format!(
                "(\"{}\" \"{}\")",
                fen.trim_end_matches(" - -"),
                san(exercise.position.chess(), case.chosen)
            ))
        };
        let fits =
            |exercise: &Exercise, case: &Case| kind != Kind::Mate || exercise.mates(case.chosen);
        let failures = |exercise: &Exercise, case: &Case| {
            literals.iter().filter(|&&it| !case.meets(&[it])).count()
                + usize::from(!fits(exercise, case))
        };
        Finding {
            kind,
            clauses: literals.iter().map(|&it| vocabulary.clause(it)).collect(),
            example: simplest(&|exercise, case| case.is_right && failures(exercise, case) == 0),
            near_miss: simplest(&|exercise, case| match failures(exercise, case) {
                0 => false,
                failures => case.is_near_miss || (failures == 1 && !case.is_right),
            }),
            evidence: String::new(),
        }
    }

    /// The clauses of a rule's `#:when`.
    pub(super) fn conditions(&self) -> Vec<String> {
        let first =
            if self.kind == Kind::Mate { "(mating-move ?man ?to)" } else { "(our-move ?man ?to)" };
        std::iter::once(first.to_owned()).chain(self.clauses.iter().cloned()).collect()
    }

    pub fn script(&self, name: &str) -> String {
        let comment = textwrap::fill(
            &self.evidence,
            textwrap::Options::new(LINE_WIDTH).initial_indent(";; ").subsequent_indent(";; "),
        );
        if self.kind == Kind::Warning {
            let clauses = self.clauses.join("\n           ");
            let head = format!(
                "(define-trait ({name} ?man ?to) \"1 for a kind of move that is worse than it looks.\""
            );
            return format!(
                "{comment}\n;; It counts once stratagem fit --refine has weighed it.\n{head}\n  (if (and {clauses})\n      1 0))\n"
            );
        }
        let options = [
            Some(format!("#:when ({})", self.conditions().join("\n          "))),
            Some("#:plan ((move ?man ?to))".to_owned()),
            (self.kind == Kind::Mate).then(|| "#:gain mate".to_owned()),
            if let Kind::Rule { weight } = self.kind {
                Some(format!("#:weight {weight:.1}"))
            } else {
                None
            },
            self.example.as_ref().map(|it| format!("#:example {it}")),
            self.near_miss.as_ref().map(|it| format!("#:near-miss {it}")),
        ];
        let options: String = options.into_iter().flatten().map(|it| format!("\n  {it}")).collect();
        format!(
            "{comment}\n(define-rule {name}\n  \"A learnt rule, which has yet to be put into words.\"{options})\n"
        )
    }
}

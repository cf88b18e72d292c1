//! The reasons around a plan: the threat, the idea, the motifs, and the move that fails.

use shakmaty::Position as _;
use stratagem_core::notation::{side_name, unnumbered};
use stratagem_planner::{Line, LinePlans, Outcome, Variation, arguments_of, unmet_needs};

use super::{Narrator, Remark, Wording};

impl Narrator<'_> {
    pub(super) fn threat_remark(&self, Variation { line, outcome, .. }: &Variation) -> Remark {
        let chess = self.tree[line.plies[0].from].position.chess();
        let (side, played) = (side_name(chess.turn()), unnumbered(chess, line.plies[0].chosen));
        let text = match outcome {
            Outcome::Mates(1) => format!("{side} threatens {played}."),
            Outcome::MatingAttack => format!("{side} threatens {played}, with a mating attack."),
            _ => format!("{side} threatens {played}, which {}.", self.result(line, *outcome)),
        };
        Remark { line: line.moves(), text }
    }

    /// The motifs of the plans that the line bears out, and those that the line itself shows.
    pub(super) fn motifs(&self, plans: &LinePlans, line: &Line) -> Vec<String> {
        let rules = plans.distinct(self.book).flat_map(|it| it.proposal.plan.chain.iter().rev());
        let of_rules =
            rules.flat_map(|instance| instance.rule(self.book).motifs.iter().map(String::as_str));
        let is_zugzwang = line
            .plies
            .iter()
            .skip(1)
            .step_by(2)
            .any(|ply| self.tree.is_zugzwang(ply.from, line.value));
        let shown = [is_zugzwang.then_some("zugzwang"), line.is_sacrifice().then_some("sacrifice")];
        let mut motifs = Vec::new();
        super::add_new(&mut motifs, of_rules.chain(shown.into_iter().flatten()));
        motifs
    }

    /// The aim of the plan behind the first move, and what stands in its way.
    pub(super) fn idea(&self, plans: &LinePlans) -> Option<String> {
        let plan = &plans.leading(0)?.proposal.plan;
        let tables = self.tree.tables(self.tree.root);
        let mut sentences = Vec::new();
        for instance in &plan.chain {
            let Some(idea) = instance.idea(self.book, &tables) else { continue };
            sentences.push(capitalised(&idea));
            let needs = unmet_needs(self.book, &tables, instance)
                .filter(|_| instance.step(self.book).is_none());
            let obstacles = needs.map(|need| {
                self.book.goals[need.goal].obstacle.render(&tables, &arguments_of(need, instance))
            });
            let obstacles = joined(obstacles.collect());
            sentences.extend((!obstacles.is_empty()).then(|| format!("But {obstacles}.")));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    pub(super) fn temptation_remark(&self, (failure, is_hasty): &(Variation, bool)) -> Remark {
        let (line, when) = (&failure.line, if *is_hasty { " at once" } else { "" });
        let text = format!(
            "{}?{when} {}.",
            self.name(line.plies[0].chosen),
            self.failure(line, failure.outcome)
        );
        Remark { line: line.moves(), text }
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Joins obstacles, and names a piece only once: "the king is on g8, and guards f7".
fn joined(obstacles: Vec<String>) -> String {
    let Some((first, rest)) = obstacles.split_first() else { return String::new() };
    let words: Vec<&str> = first.split(' ').collect();
    let length = if words.get(2) == Some(&"on") { 4 } else { 2 };
    let subject = words[..length.min(words.len())].join(" ") + " ";
    rest.iter().fold(first.clone(), |all, next| {
        format!("{all}, and {}", next.strip_prefix(&subject).unwrap_or(next))
    })
}

//! The matrices of the goals, as scripts define them and as they are compiled.

use crate::maps::{Compiler, MapLibrary, Program, Slot};
use crate::pattern::{Datum, PatternError};

use super::{Checked, fail};

const MAX_WEIGHT: f64 = 100.0;

/// A matrix whose sum is weighed.
#[derive(Debug, Clone)]
pub struct Term {
    pub name: String,
    /// A term that serves no goal is a circumstance: it counts as it stands, and not by its rise.
    pub goal: Option<String>,
    formula: Datum,
    /// They tell a rise, with a ~ for the square that rose most.
    pub words: Option<String>,
    /// Its own weight for the goal player, if its script states one.
    pub weight: Option<f32>,
}

impl Term {
    /// From `(name formula [words] [weight])`.
    pub(super) fn read(entry: &Datum, goal: Option<&str>, maps: &MapLibrary) -> Checked<Term> {
        let malformed = || fail(format!("{entry} should be (name map [words] [weight])"));
        let Some((name, [formula, rest @ ..])) = entry.form() else { return malformed() };
        let words = rest.first().and_then(Datum::text);
        let weight = match &rest[usize::from(words.is_some())..] {
            [] => None,
            [Datum::Number(weight)] => Some(weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) as f32),
            _ => return malformed(),
        };
        let (name, goal, words) =
            (name.to_owned(), goal.map(str::to_owned), words.map(str::to_owned));
        let term = Term { name, goal, formula: formula.clone(), words, weight };
        // The balance nests it deeper, so that form is the one to check.
        Term { formula: term.difference(), ..term.clone() }.compile(&mut Compiler::new(maps))?;
        Ok(term)
    }

    fn compile(&self, compiler: &mut Compiler) -> Checked<Slot> {
        compiler
            .map(&self.formula)
            .map_err(|error| PatternError(format!("in the term {}: {error}", self.name)))
    }

    /// Ours less theirs.
    fn difference(&self) -> Datum {
        let form = |word: &str, operands: &[Datum]| {
            Datum::List([&[Datum::Symbol(word.to_owned())], operands].concat())
        };
        form("-", &[self.formula.clone(), form("their", std::slice::from_ref(&self.formula))])
    }
}

/// Terms with the program that works them out. The circumstances come first.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    pub program: Program,
    pub terms: Vec<(Term, Slot)>,
}

impl Terms {
    /// All of them, for the goal player.
    pub(super) fn of_moves(terms: &[Term], maps: &MapLibrary) -> Checked<Terms> {
        let mut compiler = Compiler::new(maps);
        let terms = terms.iter().map(|term| Ok((term.clone(), term.compile(&mut compiler)?)));
        Ok(Terms { terms: terms.collect::<Checked<_>>()?, program: compiler.finish() })
    }

    /// Those that need no move, each as ours less theirs.
    pub(super) fn of_balance(terms: &[Term], maps: &MapLibrary) -> Checked<Terms> {
        let (mut probe, mut kept) = (Compiler::new(maps), Vec::new());
        for term in terms {
            let slot = term.compile(&mut probe)?;
            let formula =
                if term.goal.is_some() { term.difference() } else { term.formula.clone() };
            kept.extend((!probe.needs_a_move(slot)).then(|| Term {
                formula,
                weight: None,
                ..term.clone()
            }));
        }
        Terms::of_moves(&kept, maps)
    }

    pub fn circumstance_count(&self) -> usize {
        self.terms.partition_point(|(term, _)| term.goal.is_none())
    }
}

//! Measures moves and positions by the matrices of the goals.

use shakmaty::{Color, Move, Square};
use stratagem_core::{Position, SymBoard};
use stratagem_rules::maps::{Registers, Slot, View};

use stratagem_rules::Rulebook;
use stratagem_rules::model::{Feature, Occasion};
use stratagem_rules::{Term, Terms};

/// No sum counts for more, so that a faulty map cannot make a score that is no number.
const LARGEST_SUM: f32 = 30.0;
/// A smaller change is a rounding error.
const SMALLEST_SUM: f32 = 1e-3;

/// A term with words that a move raises.
#[derive(Debug, Clone)]
pub struct GoalGain {
    pub goal: String,
    pub words: String,
    pub merit: f32,
}

/// Tries the moves of one position, one after the other.
pub struct GoalScorer<'a> {
    book: &'a Rulebook,
    position: &'a Position,
    before: Registers,
    after: Registers,
    /// The sum of each term before a move.
    sums: Vec<f32>,
    /// What the rise of each term is multiplied by.
    emphases: Vec<f32>,
}

impl<'a> GoalScorer<'a> {
    pub fn new(book: &'a Rulebook, position: &'a Position) -> GoalScorer<'a> {
        let (Terms { program, terms }, mut before) = (&book.goal_terms, Registers::default());
        program.fill(&mut before, &View::waiting(position), None);
        let sums = terms.iter().map(|(_, slot)| before[*slot].quick_sum()).collect();
        GoalScorer {
            book,
            position,
            after: before.clone(),
            before,
            sums,
            emphases: vec![1.0; terms.len()],
        }
    }

    /// Makes the terms of a goal count so many times.
    pub fn emphasise(&mut self, goal: &str, factor: f32) {
        let terms = self.book.goal_terms.terms.iter().zip(&mut self.emphases);
        terms
            .filter(|((term, _), _)| term.goal.as_deref() == Some(goal))
            .for_each(|(_, emphasis)| *emphasis = factor);
    }

    /// The features of a move that has led to a position: each circumstance, and each term's rise.
    pub fn measure(&mut self, played: Move, reached: &Position) -> Vec<Feature> {
        let view = View::after(self.position, played, reached);
        self.book.goal_terms.program.fill(&mut self.after, &view, Some(&self.before));
        self.features()
    }

    fn features(&self) -> Vec<Feature> {
        let values =
            self.book.goal_terms.terms.iter().zip(&self.sums).map(|((term, slot), before)| {
                let sum = self.after[*slot].quick_sum();
                // Twice the rise counts for less than twice.
                if term.goal.is_some() {
                    (sum - before).abs().sqrt().copysign(sum - before)
                } else {
                    sum
                }
            });
        features(values.zip(&self.emphases).map(|(value, emphasis)| value * emphasis))
    }

    pub fn merit(&self, features: &[Feature]) -> f32 {
        self.book.models[Occasion::Goal].score(features)
    }

    /// Of the move that was measured last, the greatest first.
    pub fn gains(&self, features: &[Feature]) -> Vec<GoalGain> {
        let gains = features.iter().filter(|(_, rise)| *rise > 0.0).filter_map(|&(index, rise)| {
            let (Term { goal, words, .. }, slot) = &self.book.goal_terms.terms[index as usize];
            let merit = rise * self.book.models[Occasion::Goal].slope(index, features);
            let words = words
                .as_ref()
                .filter(|_| merit > 0.0)?
                .replace('~', &self.most_risen(*slot).to_string());
            Some(GoalGain { goal: goal.clone()?, words, merit })
        });
        let mut gains: Vec<GoalGain> = gains.collect();
        gains.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        gains
    }

    fn most_risen(&self, slot: Slot) -> Square {
        self.turned_back(self.after[slot] - self.before[slot]).best()
    }

    /// The weighted sum of a goal's matrices before any move.
    pub fn matrix(&self, goal: &str) -> SymBoard {
        self.weighted(goal, |slot| self.before[slot])
    }

    /// What the move that was measured last changes in it.
    pub fn change(&self, goal: &str) -> SymBoard {
        self.weighted(goal, |slot| self.after[slot] - self.before[slot])
    }

    fn weighted(&self, goal: &str, matrix: impl Fn(Slot) -> SymBoard) -> SymBoard {
        let (model, features) = (&self.book.models[Occasion::Goal], self.features());
        let terms = self.book.goal_terms.terms.iter().zip(0..);
        let parts = terms.filter(|((term, _), _)| term.goal.as_deref() == Some(goal)).map(
            |((_, slot), index)| matrix(*slot) * SymBoard::filled(model.slope(index, &features)),
        );
        self.turned_back(parts.fold(SymBoard::filled(0.0), |sum, part| sum + part))
    }

    fn turned_back(&self, map: SymBoard) -> SymBoard {
        if self.position.turn() == Color::White { map } else { map.flip_ranks() }
    }
}

/// The features of a position: each circumstance, each term for the side to move less the other,
/// and last what the outlook makes of it.
pub(crate) fn balance(
    book: &Rulebook,
    position: &Position,
    outlook: f32,
    registers: &mut Registers,
) -> Vec<Feature> {
    let Terms { program, terms } = &book.balance_terms;
    program.fill(registers, &View::to_move(position), None);
    features(terms.iter().map(|(_, slot)| registers[*slot].quick_sum()).chain([outlook]))
}

fn features(values: impl Iterator<Item = f32>) -> Vec<Feature> {
    let counted = (0..).zip(values).filter(|(_, value)| value.abs() > SMALLEST_SUM);
    counted.map(|(index, value)| (index, value.clamp(-LARGEST_SUM, LARGEST_SUM))).collect()
}

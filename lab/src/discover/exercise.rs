//! A position with its right move and some wrong ones, each described by its clues.

use shakmaty::{Move, Position as _};
use stratagem_core::{Budget, Position};
use stratagem_planner::{Inspector, Planner, Scripts};
use stratagem_rules::Rulebook;
use stratagem_rules::pattern::AttackTables;

use super::vocabulary::{ClueId, Literal, Vocabulary};
use crate::suite::{Answer, Problem};

/// A wrong move with a smaller prior is kept only by chance, and then stands for its like.
const SURELY_KEPT: f32 = 0.05;
/// The prior of a move that no rule proposes.
const LEAST_PRIOR: f32 = 0.0002;
/// Only guards and knowledge sources spend any.
const NODES: u64 = 1_000;

pub(super) struct Case {
    pub chosen: Move,
    pub is_right: bool,
    /// The problem names it as a move to avoid.
    pub is_near_miss: bool,
    /// With that of the moves that it stands for.
    pub prior: f32,
    pub clues: Box<[ClueId]>,
}

pub struct Exercise {
    /// It has no history, as when a user asks about a FEN.
    pub(super) position: Position,
    pub(super) cases: Vec<Case>,
}

impl Case {
    pub fn meets(&self, literals: &[Literal]) -> bool {
        literals.iter().all(|it| self.clues.binary_search(&it.clue).is_ok() == it.holds)
    }
}

impl Exercise {
    /// One for each of the solver's turns.
    pub fn of(
        problem: &Problem,
        vocabulary: &Vocabulary,
        book: &Rulebook,
        scripts: &mut dyn Scripts,
    ) -> Vec<Exercise> {
        let mut exercise = |position: &Position, right: &[Move], avoid: &[Move]| {
            let position = Position::from(position.chess().clone());
            let priors =
                Inspector::from(Planner::new(book, scripts, &position, Budget::of_nodes(NODES)))
                    .policy();
            Exercise::new(vocabulary, position, &priors, right, avoid)
        };
        if let Answer::Choice { best, avoid } = &problem.answer {
            return vec![exercise(&problem.position, best, avoid)];
        }
        problem.turns().map(|(position, right)| exercise(&position, &[right], &[])).collect()
    }

    fn new(
        vocabulary: &Vocabulary,
        position: Position,
        priors: &[(Move, f32)],
        right: &[Move],
        avoid: &[Move],
    ) -> Exercise {
        let mut random = fastrand::Rng::with_seed(position.key());
        let case = |chosen: Move| {
            let prior =
                priors.iter().find(|it| it.0 == chosen).map_or(0.0, |it| it.1).max(LEAST_PRIOR);
            let (is_right, is_near_miss) = (right.contains(&chosen), avoid.contains(&chosen));
            let chance =
                if is_right || is_near_miss { 1.0 } else { (prior / SURELY_KEPT).min(1.0) };
            let case = Case {
                chosen,
                is_right,
                is_near_miss,
                prior: prior / chance,
                clues: Box::default(),
            };
            (random.f32() < chance).then_some(case)
        };
        let mut cases: Vec<Case> = position.legal_moves().into_iter().filter_map(case).collect();
        let mates = |chosen| position.play(chosen).chess().is_checkmate();
        let moves: Vec<_> = cases.iter().map(|it| (it.chosen, mates(it.chosen))).collect();
        let clues = vocabulary.describe(&AttackTables::new(position.chess(), None), &moves);
        cases.iter_mut().zip(clues).for_each(|(case, clues)| case.clues = clues);
        let mut exercise = Exercise { position, cases };
        exercise.reweigh(&[], 0.0);
        exercise
    }

    pub(super) fn right_moves(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|it| it.is_right)
    }

    pub(super) fn mates(&self, chosen: Move) -> bool {
        self.position.play(chosen).chess().is_checkmate()
    }

    pub(super) fn ends_in_mate(&self) -> bool {
        self.right_moves().any(|it| self.mates(it.chosen))
    }

    /// Adds a weight to the scores of the moves that meet some literals, and returns what that adds
    /// to the log of the prior of the right moves.
    pub(super) fn reweigh(&mut self, literals: &[Literal], weight: f32) -> f32 {
        let right = |it: &Exercise| {
            it.right_moves().map(|it| it.prior).sum::<f32>().max(f32::MIN_POSITIVE).ln()
        };
        let (before, factor) = (right(self), weight.exp());
        self.cases.iter_mut().filter(|it| it.meets(literals)).for_each(|it| it.prior *= factor);
        let total: f32 = self.cases.iter().map(|it| it.prior).sum();
        self.cases.iter_mut().for_each(|it| it.prior /= total);
        right(self) - before
    }
}

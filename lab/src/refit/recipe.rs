//! Which data each of the planner's files is fitted to, and in what order.

use stratagem_rules::model::Occasion;

use super::{Refit, RefitError, Selection, Studies};
use crate::fit::InitialWeights::{Current, Zero};
use crate::suite::Problem;

/// The files, in the order in which they are finished.
pub const FILES: [&str; 6] = [TACTICS, OUTLOOK, STRATEGY, GOALS, BALANCE, COMBINATION];
const TACTICS: &str = "ranking.scm";
const OUTLOOK: &str = "outlook.scm";
const STRATEGY: &str = "strategy-ranking.scm";
const GOALS: &str = "goal-ranking.scm";
const BALANCE: &str = "balance.scm";
const COMBINATION: &str = "combination.scm";

const STUDY_NODES: u64 = 5_000;
/// A move is clearly best if a search of so many nodes prefers it by so many centipawns.
const CLEAR_NODES: u64 = 10_000;
const CLEAR_MARGIN: i32 = 12;
const MOST_CLEAR_MOVES: usize = 18_000;

impl Refit<'_> {
    /// Hands each of the [`FILES`] to `save` as it is finished. Later stages use its weights.
    pub fn run<E: From<RefitError>>(
        mut self,
        mut save: impl FnMut(&str, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_inputs()?;
        save(TACTICS, &self.fit(TACTICS, &[Selection::Puzzles(for_tactics)], None, Zero)?)?;

        let sharp = self.study(Selection::Puzzles(for_studies), STUDY_NODES)?;
        let quiet = self.study(Selection::Games { every: 120 }, STUDY_NODES)?;
        save(OUTLOOK, &self.fit(OUTLOOK, &[mixed(&[&sharp, &quiet])], None, Zero)?)?;

        let games = Selection::Games { every: 11 };
        let clear = self.clearly_best(games, CLEAR_NODES, CLEAR_MARGIN, MOST_CLEAR_MOVES)?;
        save(STRATEGY, &self.policy(STRATEGY, Occasion::Strategy, 14, &clear)?)?;
        save(GOALS, &self.policy(GOALS, Occasion::Goal, 4, &clear)?)?;

        let data = [mixed(&[&quiet, &clear])];
        save(BALANCE, &self.fit(BALANCE, &data, Some(Occasion::Balance), Zero)?)?;

        let data = [mixed(&[&clear]), Selection::Puzzles(for_combinations)];
        save(COMBINATION, &self.fit(COMBINATION, &data, Some(Occasion::Combination), Zero)?)
    }

    /// In most positions several moves are as good as the one played. So a policy learns from the
    /// games first, and is then fine-tuned on the moves that are clearly best.
    fn policy(
        &mut self,
        file: &str,
        occasion: Occasion,
        every: u64,
        clear: &Studies,
    ) -> Result<String, RefitError> {
        self.fit(file, &[Selection::Games { every }], Some(occasion), Zero)?;
        self.fit(file, &[mixed(&[clear])], Some(occasion), Current)
    }
}

/// Neighbouring studies come from one puzzle or game, and the fit holds out the last ones. The seed
/// is fixed, so that a run can be repeated.
fn mixed(sets: &[&Studies]) -> Selection {
    let mut studies: Studies = sets.iter().copied().flatten().cloned().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut studies);
    Selection::Studies(studies)
}

/// Mostly hard puzzles, since easy ones teach little.
fn for_tactics(puzzle: &Problem, row: usize) -> bool {
    is_rated(puzzle, 1450) || row.is_multiple_of(6)
}

/// Fewer mates, whose positions say little about evaluation, and more endings.
fn for_studies(puzzle: &Problem, row: usize) -> bool {
    let has = |part: &str| puzzle.themes.iter().any(|theme| theme.contains(part));
    // Both `endgame` and `rookEndgame`.
    let (is_mate, is_ending) = (has("mate"), has("ndgame"));
    row.is_multiple_of(40)
        || (is_rated(puzzle, 1500) && (!is_mate || row.is_multiple_of(3)))
        || (is_rated(puzzle, 1000) && is_ending && !is_mate && row.is_multiple_of(4))
}

fn for_combinations(puzzle: &Problem, row: usize) -> bool {
    is_rated(puzzle, 1500) && row.is_multiple_of(3)
}

fn is_rated(puzzle: &Problem, least: u32) -> bool {
    puzzle.rating.is_some_and(|rating| rating >= least)
}

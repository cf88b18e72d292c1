//! Which data each of the planner's files is fitted to, and in what order.

use stratagem_rules::model::Occasion;

use super::{Refit, RefitError, Selection, Studies};
use crate::fit::HEADER;
use crate::fit::InitialWeights::{Current, Zero};
use crate::suite::Problem;

/// The files, in the order in which they are finished.
pub const FILES: [&str; 7] = [TACTICS, OUTLOOK, CORRECTIONS, STRATEGY, GOALS, BALANCE, COMBINATION];
const TACTICS: &str = "ranking.scm";
const OUTLOOK: &str = "outlook.scm";
const CORRECTIONS: &str = "corrections.scm";
const STRATEGY: &str = "strategy-ranking.scm";
const GOALS: &str = "goal-ranking.scm";
const BALANCE: &str = "balance.scm";
const COMBINATION: &str = "combination.scm";

const STUDY_NODES: u64 = 5_000;
/// The policy of manoeuvres learns from the studies of one in so many problems, so that solutions keep their weight.
const PROBLEMS_PER_MANOEUVRE: usize = 3;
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
        let quiet = self.study(Selection::Games { every: 200 }, STUDY_NODES)?;
        let studies = shuffled(&[&sharp, &quiet]);
        save(OUTLOOK, &self.outlook(&studies)?)?;
        save(CORRECTIONS, &self.corrections(&studies)?)?;

        let games = Selection::Games { every: 11 };
        let clear = self.clearly_best(games, CLEAR_NODES, CLEAR_MARGIN, MOST_CLEAR_MOVES)?;
        save(STRATEGY, &self.policy(STRATEGY, Occasion::Strategy, 14, &clear)?)?;
        save(GOALS, &self.policy(GOALS, Occasion::Goal, 4, &clear)?)?;

        let data = [mixed(&[&quiet, &clear])];
        save(BALANCE, &self.fit(BALANCE, &data, Some(Occasion::Balance), Zero)?)?;

        let data = [mixed(&[&quiet]), Selection::Puzzles(for_studies)];
        save(COMBINATION, &self.fit(COMBINATION, &data, Some(Occasion::Combination), Zero)?)
    }

    fn outlook(&mut self, studies: &[String]) -> Result<String, RefitError> {
        self.begin(OUTLOOK, Zero);
        let some = &studies[..studies.len().div_ceil(PROBLEMS_PER_MANOEUVRE)];
        let mut samples =
            self.samples(&Selection::Puzzles(for_studies), Some(Occasion::Manoeuvre))?;
        samples.extend(self.samples_of_studies(some, &[Occasion::Manoeuvre])?);
        samples.extend(self.samples_of_studies(studies, &[Occasion::Outlook])?);
        self.adopt(OUTLOOK, &samples, Zero)
    }

    /// The prospect corrects the aftermath, so it has to wait for that.
    fn corrections(&mut self, studies: &[String]) -> Result<String, RefitError> {
        self.begin(CORRECTIONS, Zero);
        let samples = self.samples_of_studies(studies, &[Occasion::Repair, Occasion::Aftermath])?;
        let first = self.adopt(CORRECTIONS, &samples, Zero)?;
        let samples = self.samples_of_studies(studies, &[Occasion::Prospect])?;
        let second = self.adopt(CORRECTIONS, &samples, Zero)?;
        Ok(first + second.trim_start_matches(HEADER).trim_start_matches('\n'))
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

/// The fit holds out the last samples, which should be like the rest. The seed is fixed, so that a run can be repeated.
fn shuffled(sets: &[&Studies]) -> Studies {
    let mut studies: Studies = sets.iter().copied().flatten().cloned().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut studies);
    studies
}

fn mixed(sets: &[&Studies]) -> Selection {
    Selection::Studies(shuffled(sets))
}

/// Mostly hard puzzles, since easy ones teach little.
fn for_tactics(puzzle: &Problem, row: usize) -> bool {
    is_rated(puzzle, 1550)
        || (is_rated(puzzle, 1200) && row.is_multiple_of(3))
        || row.is_multiple_of(10)
}

/// Fewer still, since each costs some twenty searches.
fn for_studies(puzzle: &Problem, row: usize) -> bool {
    is_rated(puzzle, 1600)
        || (is_rated(puzzle, 1200) && row.is_multiple_of(6))
        || row.is_multiple_of(20)
}

fn is_rated(puzzle: &Problem, least: u32) -> bool {
    puzzle.rating.is_some_and(|rating| rating >= least)
}

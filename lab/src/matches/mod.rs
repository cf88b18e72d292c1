//! Matches between two engines, each a process that speaks xboard or UCI.

pub mod adjudication;
mod engine;
mod game;
pub mod limit;
pub mod openings;
pub mod spec;
pub mod statistics;
pub mod summary;
mod uci;
mod xboard;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use adjudication::Adjudication;
use engine::EngineSlot;
pub use game::FinishedGame;
use limit::Limit;
use openings::Opening;
use spec::PlayerSpec;
use statistics::Sprt;
use summary::MatchSummary;

/// How each game is played.
#[derive(Debug, Clone)]
pub struct MatchRules {
    /// For a player that has no limit of its own.
    pub limit: Limit,
    pub ponders: bool,
    /// How far a clock may run over before the game is lost.
    pub margin: Duration,
    /// How long to wait for an answer that no clock limits.
    pub timeout: Duration,
    pub adjudication: Adjudication,
}

pub struct Match {
    pub players: [PlayerSpec; 2],
    pub rules: MatchRules,
    /// Each is played twice, with the colours exchanged. The list repeats as needed.
    pub openings: Vec<Opening>,
    pub games: usize,
    pub jobs: usize,
    pub sprt: Option<Sprt>,
}

/// Why a match cannot begin.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

/// What the threads of a match share.
#[derive(Default)]
struct Schedule {
    next_game: AtomicUsize,
    is_over: AtomicBool,
}

impl Match {
    /// Plays the match, and hands each game to `report` as it ends, with the standings.
    /// Once the test has ended, or `report` fails, the games in progress are dropped.
    pub fn play<E: From<StartError>>(
        &self,
        mut report: impl FnMut(&FinishedGame, &MatchSummary) -> Result<(), E>,
    ) -> Result<MatchSummary, E> {
        let mut checked = Some(self.checked_slots()?);
        let mut summary = MatchSummary::new(self.names(), self.sprt);
        let schedule = &Schedule::default();
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; self.jobs.min(self.games)] {
                let slots = checked.take().unwrap_or_else(|| self.slots());
                scope.spawn(move || self.work(slots, schedule, &sender));
            }
            let mut reported = Ok(());
            for played in results {
                summary.add(&played);
                reported = report(&played, &summary);
                if reported.is_err() || summary.is_over(self.openings.len()) {
                    break;
                }
            }
            schedule.is_over.store(true, Ordering::Relaxed);
            reported.map(|()| summary)
        })
    }

    /// The players' names, made to differ.
    fn names(&self) -> [String; 2] {
        let [first, second] = self.players.each_ref().map(|player| player.name.clone());
        let second = if first == second { second + " (2)" } else { second };
        [first, second]
    }

    fn slots(&self) -> [EngineSlot<'_>; 2] {
        let names = self.names();
        [0, 1].map(|index| EngineSlot::new(&self.players[index], names[index].clone(), &self.rules))
    }

    /// A player that cannot play at all is a mistake to report, not a run of lost games.
    fn checked_slots(&self) -> Result<[EngineSlot<'_>; 2], StartError> {
        if self.openings.is_empty() {
            return Err(StartError("there is no opening to play".to_owned()));
        }
        let mut slots = self.slots();
        for slot in &mut slots {
            let checked = slot.check(&self.openings);
            checked.map_err(|cause| StartError(format!("{} {cause}", slot.name)))?;
        }
        Ok(slots)
    }

    fn work(
        &self,
        mut slots: [EngineSlot; 2],
        schedule: &Schedule,
        results: &Sender<FinishedGame>,
    ) {
        let play_next = || {
            let index = schedule.next_game.fetch_add(1, Ordering::Relaxed);
            if index >= self.games || schedule.is_over.load(Ordering::Relaxed) {
                return None;
            }
            let opening = &self.openings[index / 2 % self.openings.len()];
            game::play(index, opening, &mut slots, &self.rules, &schedule.is_over)
        };
        // The receiver is gone only when the match is over.
        let _ = std::iter::from_fn(play_next).try_for_each(|played| results.send(played).ok());
    }
}

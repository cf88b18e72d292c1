//! The soft time limit: when not to begin another iteration. The hard one is the budget's.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The time that a move should take. Clones share it, so it can be set while the search ponders.
/// Until it is set, the search goes on until its budget ends.
#[derive(Debug, Clone, Default)]
pub struct Pace(Arc<Mutex<Option<(Instant, Duration)>>>);

/// How settled the search is after an iteration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Confidence {
    /// The iterations for which the best move has stayed the same.
    pub steady_iterations: u32,
    /// The share of all nodes that went on the best move. The others were refuted with the rest.
    pub best_share: f64,
    /// In centipawns, against the last iterations.
    pub fall: i32,
    pub is_only_move: bool,
}

impl Pace {
    /// Aims at thinking so long from a moment: less for an easy move, and more for a hard one.
    pub fn set(&self, started: Instant, usual: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((started, usual));
    }

    pub(crate) fn is_spent(&self, confidence: Confidence) -> bool {
        self.has_taken(confidence.time_factor())
    }

    /// For a search that can stop at any moment.
    pub(crate) fn is_past(&self, is_only_move: bool) -> bool {
        self.has_taken(if is_only_move { 0.0 } else { 1.0 })
    }

    fn has_taken(&self, factor: f64) -> bool {
        let aim = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        aim.is_some_and(|(started, usual)| {
            started.elapsed().as_secs_f64() >= usual.as_secs_f64() * factor
        })
    }
}

impl Confidence {
    fn time_factor(self) -> f64 {
        let steadiness = 1.3 - 0.06 * f64::from(self.steady_iterations.min(8));
        let rivalry = 2.0 - 1.45 * self.best_share;
        let worry = 1.0 + f64::from(self.fall.clamp(-10, 50)) / 100.0;
        if self.is_only_move { 0.0 } else { steadiness * rivalry * worry }
    }
}

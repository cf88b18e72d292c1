//! The soft time limit: when not to begin another iteration. The hard limit is the budget's
//! deadline.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The time that a move should take. Clones share it, so it can be set while the search ponders.
/// Until it is set, the search goes on until its budget ends.
#[derive(Debug, Clone, Default)]
pub struct SoftTimeLimit(Arc<Mutex<Option<(Instant, Duration)>>>);

/// What scales the soft limit after an iteration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stability {
    /// Best-move stability: the iterations for which the best move has stayed the same.
    pub stable_iterations: u32,
    /// The share of all nodes that went on the best move. If it is high, the others were easy to
    /// refute.
    pub best_move_node_share: f64,
    /// In centipawns, against the last iterations.
    pub score_drop: i32,
    pub is_only_move: bool,
}

impl SoftTimeLimit {
    /// Aims at thinking so long from a moment: less for an easy move, and more for a hard one.
    pub fn set(&self, started: Instant, optimum: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((started, optimum));
    }

    pub(crate) fn is_reached(&self, stability: Stability) -> bool {
        self.has_taken(stability.time_factor())
    }

    /// For MCTS, which can stop at any moment.
    pub(crate) fn is_reached_unscaled(&self, is_only_move: bool) -> bool {
        self.has_taken(if is_only_move { 0.0 } else { 1.0 })
    }

    fn has_taken(&self, factor: f64) -> bool {
        let limit = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        limit.is_some_and(|(started, optimum)| {
            started.elapsed().as_secs_f64() >= optimum.as_secs_f64() * factor
        })
    }
}

impl Stability {
    fn time_factor(self) -> f64 {
        let best_move_factor = 1.3 - 0.06 * f64::from(self.stable_iterations.min(8));
        let node_factor = 2.0 - 1.45 * self.best_move_node_share;
        let score_factor = 1.0 + f64::from(self.score_drop.clamp(-10, 50)) / 100.0;
        if self.is_only_move { 0.0 } else { best_move_factor * node_factor * score_factor }
    }
}

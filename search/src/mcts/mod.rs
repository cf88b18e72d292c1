//! Monte Carlo tree search (MCTS) with PUCT, after AlphaZero. Its policy-value network has learned
//! from self-play alone.

pub mod features;
pub mod policy_value;
mod tree;

use shakmaty::Move;
use stratagem_core::Budget;

use crate::{Report, Request, Score};
pub use policy_value::PolicyValueNetwork;
pub use tree::MctsTree;

/// Interfaces ask for a depth, and know only centipawns.
const PLAYOUTS_PER_SQUARED_PLY: u64 = 200;
const CENTIPAWNS_PER_UNIT: f32 = 350.0;
const PLAYOUTS_PER_TIME_CHECK: u64 = 128;
const FIRST_REPORT: u64 = 1024;

/// What the tree holds on one move of the root.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RootMoveStats {
    pub played: Move,
    pub visits: u32,
    /// The policy's probability.
    pub prior: f32,
    /// The Q value: the mean result for the mover, from -1 to 1.
    pub value: f32,
    /// The moves to a mate that the tree has proved: negative if the mover is mated.
    pub mate: Option<i32>,
}

impl MctsTree {
    /// Reuses the last search's subtree, if the position follows from that one's root.
    pub fn search(
        &mut self,
        network: &PolicyValueNetwork,
        request: &Request,
        budget: &mut Budget,
        observer: &mut dyn FnMut(&Report),
    ) -> Report {
        self.set_root(network, request.position, request.moves);
        let by_depth = |depth| PLAYOUTS_PER_SQUARED_PLY * u64::from(depth) * u64::from(depth);
        let (most, before) = (request.depth.map_or(u64::MAX, by_depth), budget.spent());
        let mut playouts = 0;
        while playouts < most && self.run_playouts(network, PLAYOUTS_PER_TIME_CHECK, budget) {
            playouts += PLAYOUTS_PER_TIME_CHECK;
            if playouts >= FIRST_REPORT && playouts.is_power_of_two() {
                observer(&self.report(budget.spent() - before));
            }
            if request.soft_time_limit.is_reached_unscaled(request.moves.len() == 1) {
                break;
            }
        }
        self.report(budget.spent() - before)
    }

    fn report(&self, nodes: u64) -> Report {
        let best = self.root_moves()[0];
        let score = match best.mate {
            Some(moves @ 1..) => Score::mating_in(moves.unsigned_abs()),
            Some(moves) => Score(-Score::mating_in(moves.unsigned_abs()).0 + 1),
            None => Score((CENTIPAWNS_PER_UNIT * best.value.clamp(-0.99, 0.99).atanh()) as i32),
        };
        let report = Report::without_search(score, self.best_line());
        Report { nodes, depth: if best.visits == 0 { 0 } else { report.depth }, ..report }
    }
}

#[cfg(test)]
mod tests;

//! Extensions: more depth for the moves on which a score hangs.

use std::ops::ControlFlow;

use stratagem_core::Exhausted;

use super::Worker;
use super::node::{NodeParams, SearchNode};
use super::transposition::Bound;
use crate::board::{Board, PackedMove};
use crate::score::is_mate;
use crate::tuning;

const SINGULAR_DEPTH: i32 = 6;
const MAX_DOUBLE_EXTENSIONS: u8 = 8;

impl Worker<'_> {
    /// A check is extended at the horizon only, since quiescence search would overlook what it
    /// prepares.
    #[inline(always)]
    pub(super) fn with_check_extension(&self, node: &SearchNode, next: &Board, plies: i32) -> i32 {
        let is_due = self.is_selective && next.is_check() && node.params.depth == 1;
        if is_due && (node.params.ply as i32) < 2 * self.root_depth { 1 } else { plies }
    }

    /// Singular extension: the TT move gets more depth if no other comes near it, for then all
    /// hangs on it. If another reaches beta as well, the node is cut off (multi-cut). Short of
    /// that, a TT move that is not singular may get a negative extension.
    #[inline(always)]
    pub(super) fn singular_extension(
        &mut self,
        node: &SearchNode,
        legal: PackedMove,
    ) -> Result<ControlFlow<i32, i32>, Exhausted> {
        let params = node.params;
        let may_extend = self.is_selective
            && params.depth >= SINGULAR_DEPTH
            && params.excluded == PackedMove::NONE
            && (params.ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.tt_entry.filter(|entry| {
            let is_good =
                matches!(entry.bound, Bound::Lower | Bound::Exact) && !is_mate(entry.score);
            may_extend && entry.best == legal && entry.depth >= params.depth - 3 && is_good
        }) else {
            return Ok(ControlFlow::Continue(0));
        };
        let beta = entry.score - tuning::singular_margin() * params.depth / 16;
        let others = NodeParams {
            depth: (params.depth - 1) / 2,
            alpha: beta - 1,
            beta,
            excluded: legal,
            ..params
        };
        let score = self.search(node.board, others)?;
        let may_double =
            !params.is_pv() && self.stack[params.ply].double_extensions < MAX_DOUBLE_EXTENSIONS;
        Ok(match score {
            _ if score < beta - tuning::double_extension_margin() && may_double => {
                let is_far = score < beta - tuning::triple_extension_margin();
                ControlFlow::Continue(2 + i32::from(is_far && !node.board.is_noisy(legal)))
            }
            _ if score < beta => ControlFlow::Continue(1),
            _ if score >= params.beta && !is_mate(score) && !params.is_pv() => {
                ControlFlow::Break(score)
            }
            _ if entry.score >= params.beta => ControlFlow::Continue(-2),
            _ => ControlFlow::Continue(-i32::from(params.is_cut_node)),
        })
    }
}

//! Quiescence search: past the horizon only captures, queen promotions and check evasions are
//! tried, until the position is quiet.

use super::moves::NodeResult;
use super::node::{NodeParams, SearchNode};
use super::picker::{MovePicker, PickerStage};
use super::transposition::Bound;
use super::{SearchResult, Worker};
use crate::board::{Board, PackedMove, value_of};
use crate::score::{MIN_MATE, mated_at};
use crate::tuning;

impl Worker<'_> {
    #[inline(never)]
    pub(super) fn quiesce(&mut self, board: &Board, params: NodeParams) -> SearchResult {
        self.simd.run(
            #[inline(always)]
            || self.quiesce_inline(board, params),
        )
    }

    #[inline(always)]
    fn quiesce_inline(&mut self, board: &Board, params: NodeParams) -> SearchResult {
        let params = NodeParams { depth: 0, ..params };
        if let Some(score) = self.terminal_score(board, &params) {
            return Ok(score);
        }
        let tt_entry = self.probe_tt(board, &params);
        if let Some(entry) = self.tt_cutoff(board, tt_entry, &params) {
            return Ok(entry.score);
        }
        let node = self.evaluate_node(board, params, tt_entry);
        // Stand pat: out of check the side to move need not capture at all.
        let stand_pat = if board.is_check() { mated_at(params.ply) } else { node.estimate };
        let mut result = NodeResult { score: stand_pat, best: PackedMove::NONE };
        if stand_pat >= params.beta {
            if tt_entry.is_none() {
                self.store_evaluation(&node);
            }
            return Ok(self.blended_with_beta(stand_pat, &params));
        }
        self.search_captures(&node, &mut result)?;
        let bound = if result.score >= params.beta { Bound::Lower } else { Bound::Upper };
        self.store(&node, &result, bound, 0);
        Ok(result.score)
    }

    #[inline(always)]
    fn search_captures(
        &mut self,
        node: &SearchNode,
        result: &mut NodeResult,
    ) -> Result<(), stratagem_core::Exhausted> {
        let (board, params) = (node.board, node.params);
        let mut picker = MovePicker::noisy(
            board,
            if self.is_selective { node.tt_move() } else { PackedMove::NONE },
        );
        if board.is_check() {
            self.set_context(board, params.ply);
            picker.add_quiets(self.stack[params.ply].context);
        }
        let mut searched = 0;
        while let Some(legal) = picker.next(board, &self.thread_data.history) {
            self.table.prefetch(board.key_after(legal));
            let alpha = params.alpha.max(result.score);
            if self.is_selective && result.score > -MIN_MATE {
                if picker.stage > PickerStage::GoodNoisy
                    || (searched >= tuning::quiescence_moves() && !params.is_pv())
                {
                    break;
                } else if is_futile_capture(node, legal, alpha) {
                    continue;
                }
            } else if !board.is_check() && !board.see_at_least(legal, 0) {
                continue;
            }
            searched += 1;
            let next = self.play(board, params.ply, Some(legal))?;
            let score = -self.quiesce(
                &next,
                NodeParams { alpha: -params.beta, ..params.zero_window(alpha, 0, false) },
            )?;
            result.score = result.score.max(score);
            if score > alpha {
                result.best = legal;
                if params.is_pv() {
                    self.update_pv(params.ply, legal);
                }
            }
            if score >= params.beta {
                result.score = self.blended_with_beta(score, &params);
                break;
            }
            picker.skips_quiets |= self.is_selective && result.score > -MIN_MATE;
        }
        Ok(())
    }
}

/// Delta pruning: whether a capture falls short of alpha even with its victim, or by SEE only
/// trades when a gain is needed.
#[inline(always)]
fn is_futile_capture(node: &SearchNode, legal: PackedMove, alpha: i32) -> bool {
    let (board, futility_base) = (node.board, node.evaluation + tuning::delta_margin());
    !board.is_check()
        && futility_base <= alpha
        && legal.promotion().is_none()
        && (futility_base + value_of(board.victim(legal)) <= alpha || !board.see_at_least(legal, 1))
}

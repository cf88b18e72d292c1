//! Forward pruning, of a node or of a move.

use stratagem_core::Exhausted;

use super::Worker;
use super::moves::{MoveInfo, NodeResult};
use super::node::{NodeParams, SearchNode};
use super::picker::{MovePicker, PickerStage};
use super::reductions::PLY;
use super::transposition::Bound;
use crate::board::{PackedMove, value_of};
use crate::score::{MIN_MATE, is_mate};
use crate::tuning;

const REVERSE_FUTILITY_DEPTH: i32 = 9;
const RAZOR_DEPTH: i32 = 3;
const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_VERIFICATION_DEPTH: i32 = 10;
const PROBCUT_DEPTH: i32 = 5;
const PROBCUT_REDUCTION: i32 = 3;
const FUTILITY_DEPTH: i32 = 7;
const HISTORY_PRUNING_DEPTH: i32 = 4;

type Pruned = Result<Option<i32>, Exhausted>;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &SearchNode) -> Pruned {
        let params = &node.params;
        let is_plain = !params.is_pv() && params.excluded == PackedMove::NONE;
        if !self.is_selective || !is_plain || node.board.is_check() || params.beta >= MIN_MATE {
            return Ok(None);
        } else if is_mate(params.beta) {
            // No margin says whether we escape a mate, but a null move shows if one threatens.
            return self.null_move_pruning(node);
        }
        if is_reverse_futile(node) {
            return Ok(Some((node.estimate + params.beta) / 2));
        }
        if let Some(score) = self.razor(node)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move_pruning(node)? {
            return Ok(Some(score));
        }
        self.probcut(node)
    }

    /// Razoring: far below alpha near the leaves only a capture could help, so quiescence search
    /// decides.
    #[inline(always)]
    fn razor(&mut self, node: &SearchNode) -> Pruned {
        let params = node.params;
        if params.depth > RAZOR_DEPTH
            || node.estimate + tuning::razor_margin() * params.depth >= params.alpha
        {
            return Ok(None);
        }
        Ok(Some(self.quiesce(node.board, params)?).filter(|&score| score <= params.alpha))
    }

    /// Null move pruning: if even passing reaches beta, some move will. That is false in zugzwang,
    /// so a side with only pawns never tries it. With only one piece, or at high depth, a
    /// verification search of real moves must agree.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &SearchNode) -> Pruned {
        let (board, params) = (node.board, node.params);
        let follows_null_move =
            self.stack[params.ply].last_null_index == self.game_length + params.ply;
        let is_allowed = params.depth >= NULL_MOVE_DEPTH
            && params.ply >= self.null_move_min_ply
            && !follows_null_move;
        let margin = tuning::null_move_margin() - tuning::null_move_depth_margin() * params.depth;
        if !is_allowed
            || node.estimate.min(node.evaluation - margin) < params.beta
            || board.non_pawn_pieces(board.turn).is_empty()
        {
            return Ok(None);
        }
        let surplus = ((node.estimate - params.beta) / tuning::null_move_margin_per_ply()).min(3);
        let reduction =
            tuning::null_move_reduction() + tuning::null_move_depth_reduction() * params.depth;
        let depth = params.depth - reduction / PLY - surplus;
        let after_null = self.play(board, params.ply, None)?;
        let score = -self
            .search(&after_null, params.zero_window(params.alpha, depth, !params.is_cut_node))?;
        let needs_verification = params.depth >= NULL_MOVE_VERIFICATION_DEPTH
            || !board.non_pawn_pieces(board.turn).more_than_one();
        if score < params.beta || (needs_verification && !self.verification_search(node, depth)?) {
            return Ok(None);
        }
        // A mate after a null move is no proof of one.
        Ok(Some(if is_mate(score) { params.beta } else { score }))
    }

    fn verification_search(&mut self, node: &SearchNode, depth: i32) -> Result<bool, Exhausted> {
        let (params, depth) = (node.params, depth.max(2));
        let previous_min_ply =
            std::mem::replace(&mut self.null_move_min_ply, params.ply + depth as usize);
        let score = self.search(node.board, NodeParams { depth, ..params })?;
        self.null_move_min_ply = previous_min_ply;
        Ok(score >= params.beta)
    }

    /// ProbCut: a capture that passes beta by a margin in a much shallower search will pass beta in
    /// the full one.
    #[inline(always)]
    fn probcut(&mut self, node: &SearchNode) -> Pruned {
        let (board, params) = (node.board, node.params);
        let margin =
            tuning::probcut_margin() - tuning::probcut_improving() * i32::from(node.is_improving);
        let (beta, depth) = (params.beta + margin, params.depth - PROBCUT_REDUCTION);
        let is_hopeless =
            node.tt_entry.is_some_and(|it| it.bound != Bound::None && it.score < beta);
        if params.depth < PROBCUT_DEPTH || is_hopeless {
            return Ok(None);
        }
        let mut picker = MovePicker::noisy(board, node.tt_move());
        while let Some(legal) = picker.next(board, &self.thread_data.history) {
            if picker.stage > PickerStage::GoodNoisy {
                break;
            } else if !board.see_at_least(legal, beta - node.evaluation) {
                continue;
            }
            let next = self.play(board, params.ply, Some(legal))?;
            let child = params.zero_window(beta - 1, depth - 1, !params.is_cut_node);
            let mut score = -self.quiesce(&next, child)?;
            if score >= beta {
                score = -self.search(&next, child)?;
            }
            if score >= beta {
                self.store(node, &NodeResult { score, best: legal }, Bound::Lower, depth);
                return Ok(Some(if is_mate(score) { score } else { score - margin }));
            }
        }
        Ok(None)
    }
}

/// Reverse futility pruning: near the leaves, a position well above beta is unlikely to fall below
/// it.
#[inline(always)]
fn is_reverse_futile(node: &SearchNode) -> bool {
    let margin = tuning::reverse_futility_margin() * node.params.depth
        - tuning::reverse_futility_improving() * i32::from(node.is_improving)
        + tuning::reverse_futility_complexity() * node.complexity / 128;
    node.params.depth <= REVERSE_FUTILITY_DEPTH
        && !is_mate(node.estimate)
        && node.estimate - margin.max(20) >= node.params.beta
}

/// Whether to skip a move, once another has shown that we are not mated. A bad capture is subject
/// to futility pruning and SEE pruning. A quiet move is subject to late move pruning (which ends
/// the quiet moves), futility pruning, history pruning and SEE pruning, in that order.
#[inline(always)]
pub(super) fn should_prune_move(
    node: &SearchNode,
    move_info: &MoveInfo,
    alpha: i32,
    picker: &mut MovePicker,
) -> bool {
    let (board, depth, legal) = (node.board, node.params.depth, move_info.legal);
    let reduced = (depth - 1 - move_info.reduction / PLY).max(0);
    let is_futile = |gain: i32| {
        reduced <= FUTILITY_DEPTH
            && node.evaluation + gain <= alpha
            && !board.is_check()
            && !is_mate(alpha)
            && !board.gives_direct_check(legal)
    };
    if !move_info.is_quiet {
        let gain = || value_of(board.victim(legal)) / 4 + tuning::capture_futility_margin() * depth;
        return picker.stage == PickerStage::BadNoisy
            && (is_futile(gain())
                || !board.see_at_least(legal, -tuning::see_capture_margin() * depth));
    }
    let kept = tuning::late_move_base() + tuning::late_move_growth() * depth * depth;
    let is_late = move_info.number > kept >> (8 - i32::from(node.is_improving));
    picker.skips_quiets |= is_late;
    is_late
        || is_futile(tuning::futility_base() + tuning::futility_margin() * reduced)
        || (reduced <= HISTORY_PRUNING_DEPTH
            && move_info.history < -tuning::history_pruning_margin() * depth)
        || (!is_mate(alpha)
            && !board.see_at_least(legal, -tuning::see_quiet_margin() * reduced * reduced))
}

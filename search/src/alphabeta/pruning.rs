//! Forward pruning, of a node or of a move. Margins are in centipawns.

use stratagem_core::Exhausted;

use super::Worker;
use super::node::{NodeParams, SearchNode};
use super::picker::{MovePicker, PickerStage};
use crate::board::PackedMove;
use crate::score::is_mate;

const REVERSE_FUTILITY_DEPTH: i32 = 8;
const REVERSE_FUTILITY_MARGIN: i32 = 70;
const RAZOR_DEPTH: i32 = 3;
const RAZOR_MARGIN: i32 = 220;
const NULL_MOVE_DEPTH: i32 = 3;
const NULL_MOVE_REDUCTION: i32 = 4;
/// A null move is reduced one more ply for each such margin over beta, up to three.
const NULL_MOVE_MARGIN_PER_PLY: i32 = 170;
const NULL_MOVE_VERIFICATION_DEPTH: i32 = 10;
const FUTILITY_DEPTH: i32 = 7;
const FUTILITY_BASE: i32 = 90;
const FUTILITY_MARGIN: i32 = 85;
const HISTORY_PRUNING_DEPTH: i32 = 4;
const HISTORY_PRUNING_MARGIN: i32 = 2000;
/// SEE pruning: what a quiet move may lose, by the square of its depth, and a capture by its depth.
const SEE_QUIET_MARGIN: i32 = 22;
const SEE_CAPTURE_MARGIN: i32 = 95;

type Pruned = Result<Option<i32>, Exhausted>;

/// The move about to be searched.
pub(super) struct MoveInfo {
    pub legal: PackedMove,
    /// From 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
    /// Its base LMR, by depth, move number and history, in 1024ths of a ply.
    pub reduction: i32,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &SearchNode) -> Pruned {
        let params = &node.params;
        let is_plain = !params.is_pv() && params.excluded == PackedMove::NONE;
        if !self.is_selective || !is_plain || node.board.is_check() || is_mate(params.beta) {
            return Ok(None);
        }
        if is_reverse_futile(node) {
            return Ok(Some((node.estimate + params.beta) / 2));
        }
        if let Some(score) = self.razor(node)? {
            return Ok(Some(score));
        }
        self.null_move_pruning(node)
    }

    /// Razoring: far below alpha near the leaves only a capture could help, so quiescence search
    /// decides.
    #[inline(always)]
    fn razor(&mut self, node: &SearchNode) -> Pruned {
        let params = node.params;
        if params.depth > RAZOR_DEPTH || node.estimate + RAZOR_MARGIN * params.depth >= params.alpha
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
        if !is_allowed
            || node.estimate.min(node.evaluation + 20 * params.depth - 60) < params.beta
            || board.non_pawn_pieces(board.turn).is_empty()
        {
            return Ok(None);
        }
        let surplus = ((node.estimate - params.beta) / NULL_MOVE_MARGIN_PER_PLY).min(3);
        let depth = params.depth - NULL_MOVE_REDUCTION - params.depth / 4 - surplus;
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
}

/// Reverse futility pruning: near the leaves, a position well above beta is unlikely to fall below
/// it.
#[inline(always)]
fn is_reverse_futile(node: &SearchNode) -> bool {
    let margin = REVERSE_FUTILITY_MARGIN * (node.params.depth - i32::from(node.is_improving));
    node.params.depth <= REVERSE_FUTILITY_DEPTH
        && !is_mate(node.estimate)
        && node.estimate - margin.max(20) >= node.params.beta
}

/// Whether to skip a move, once another has shown that we are not mated. A bad capture is subject
/// to SEE pruning. A quiet move is subject to late move pruning (which ends the quiet moves),
/// futility pruning, history pruning and SEE pruning, in that order.
#[inline(always)]
pub(super) fn should_prune_move(
    node: &SearchNode,
    move_info: &MoveInfo,
    alpha: i32,
    picker: &mut MovePicker,
) -> bool {
    let (board, depth) = (node.board, node.params.depth);
    if !move_info.is_quiet {
        let loss = SEE_CAPTURE_MARGIN * depth;
        return picker.stage == PickerStage::BadNoisy
            && !board.see_at_least(move_info.legal, -loss);
    }
    let reduced = (depth - 1 - move_info.reduction / 1024).max(0);
    let is_late = move_info.number > (3 + depth * depth) / (2 - i32::from(node.is_improving));
    let is_futile = reduced <= FUTILITY_DEPTH
        && !board.is_check()
        && !is_mate(alpha)
        && node.evaluation + FUTILITY_BASE + FUTILITY_MARGIN * reduced <= alpha;
    picker.skips_quiets |= is_late;
    is_late
        || (is_futile && !board.gives_direct_check(move_info.legal))
        || (reduced <= HISTORY_PRUNING_DEPTH && move_info.history < -HISTORY_PRUNING_MARGIN * depth)
        || (!is_mate(alpha)
            && !board.see_at_least(move_info.legal, -SEE_QUIET_MARGIN * reduced * reduced))
}

//! The move loop, with its extensions and reductions.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use stratagem_core::Exhausted;

use super::node::{NodeParams, SearchNode};
use super::picker::MovePicker;
use super::pruning::{MoveInfo, should_prune_move};
use super::transposition::Bound;
use super::{SearchResult, Worker};
use crate::board::{Board, PackedMove};
use crate::score::{INFINITE, MIN_MATE, is_mate, mated_at};

/// Reductions are fractional, in these parts of a ply.
const PLY: i32 = 1024;
const HISTORY_PER_PLY: i32 = 5500;
const SINGULAR_DEPTH: i32 = 6;
/// A singular move gets a double extension if the others fail low by this much more.
const DOUBLE_EXTENSION_MARGIN: i32 = 20;
const MAX_DOUBLE_EXTENSIONS: u8 = 6;
/// A reduced move that beats alpha by this much is re-searched one ply deeper than usual.
const DEEPER_RESEARCH_MARGIN: i32 = 50;
const MAX_HISTORY_BONUS: i32 = 1200;
const MAX_SEARCHED_MOVES: usize = 32;

/// For late move reductions: the logarithm of each depth or move number, in 32nds.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

pub(super) struct NodeResult {
    pub score: i32,
    /// None unless a move beat alpha.
    pub best: PackedMove,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &SearchNode) -> Result<NodeResult, Exhausted> {
        let (board, mut params, stack_entry) =
            (node.board, node.params, self.stack[node.params.ply]);
        let mut picker =
            MovePicker::new(node.tt_move(), stack_entry.killer, stack_entry.previous_moves);
        let mut result = NodeResult { score: -INFINITE, best: PackedMove::NONE };
        let (mut searched, mut number) = (ArrayVec::<_, MAX_SEARCHED_MOVES>::new(), 0);
        // Near the leaves only the first few moves escape pruning. If those were all bad, the
        // principal variation would hold a blunder, and its score be far off.
        let may_prune = self.is_selective && !params.is_pv();
        while let Some(legal) = picker.next(board, &self.thread_data.history) {
            if legal == params.excluded {
                continue;
            }
            number += 1;
            self.table.prefetch(board.key_after(legal));
            let move_info = self.move_info(node, legal, number);
            let may_skip = may_prune && result.score > -MIN_MATE;
            if may_skip && should_prune_move(node, &move_info, params.alpha, &mut picker) {
                continue;
            }
            let extension = match self.singular_extension(node, legal)? {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(score) => return Ok(NodeResult { score, ..result }),
            };
            let score = self.search_move(node, params, &move_info, extension)?;
            result.score = result.score.max(score);
            if score > params.alpha {
                (params.alpha, result.best) = (score, legal);
                if node.params.is_pv() {
                    self.update_pv(params.ply, legal);
                }
            }
            if score >= params.beta {
                self.update_histories(node, &move_info, &searched);
                break;
            }
            let _ = searched.try_push(legal);
        }
        Ok(if number == 0 {
            NodeResult { score: score_without_moves(node), ..result }
        } else {
            result
        })
    }

    #[inline(always)]
    pub(super) fn move_info(&self, node: &SearchNode, legal: PackedMove, number: i32) -> MoveInfo {
        let (board, history) = (node.board, &self.thread_data.history);
        let is_quiet = !board.is_noisy(legal);
        let log_product =
            LOGARITHMS[node.params.depth.min(63) as usize] * LOGARITHMS[number.min(63) as usize];
        let (history, reduction) = match is_quiet {
            true => (
                history.of_quiet(board, self.stack[node.params.ply].previous_moves, legal),
                800 + log_product * 7 / 16,
            ),
            false => (history.of_noisy(board, legal), log_product * 5 / 16),
        };
        MoveInfo {
            legal,
            number,
            is_quiet,
            history,
            reduction: reduction - history * PLY / HISTORY_PER_PLY,
        }
    }

    /// PVS: the first move gets the full window. A later one gets a zero-window search at reduced
    /// depth, and is re-searched only if it beats alpha.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        node: &SearchNode,
        params: NodeParams,
        move_info: &MoveInfo,
        extension: i32,
    ) -> SearchResult {
        let next = self.play(node.board, params.ply, Some(move_info.legal))?;
        self.stack[params.ply + 1].double_extensions += u8::from(extension > 1);
        let mut depth =
            params.depth - 1 + extension.max(self.check_extension(node, &next, extension));
        let is_pv = node.params.is_pv();
        let mut score = params.alpha + 1;
        let reduced = (depth - self.reduction(node, move_info, &next)).max(1).min(depth);
        if reduced < depth {
            score = -self.search(&next, params.zero_window(params.alpha, reduced, true))?;
            depth += i32::from(score > params.alpha + DEEPER_RESEARCH_MARGIN + 2 * depth);
        }
        if score > params.alpha && (move_info.number > 1 || !is_pv) {
            score = -self
                .search(&next, params.zero_window(params.alpha, depth, !params.is_cut_node))?;
        }
        if is_pv && (move_info.number == 1 || score > params.alpha) {
            let full_window = NodeParams {
                alpha: -params.beta,
                ..params.zero_window(params.alpha, depth, false)
            };
            score = -self.search(&next, full_window)?;
        }
        Ok(score)
    }

    /// Check extension, at the horizon only, since quiescence search would overlook what the check
    /// prepares.
    #[inline(always)]
    fn check_extension(&self, node: &SearchNode, next: &Board, otherwise: i32) -> i32 {
        let is_due = self.is_selective && next.is_check() && node.params.depth == 1;
        if is_due && (node.params.ply as i32) < 2 * self.root_depth { 1 } else { otherwise }
    }

    /// Late move reductions (LMR): late moves seldom matter, least of all at an expected cut node.
    #[inline(always)]
    fn reduction(&self, node: &SearchNode, move_info: &MoveInfo, next: &Board) -> i32 {
        let params = &node.params;
        if !self.is_selective
            || params.depth < 2
            || move_info.number <= 1 + i32::from(params.is_pv())
        {
            return 0;
        }
        let tt_move = node.tt_move();
        let is_tactical =
            tt_move != PackedMove::NONE && node.board.is_noisy(tt_move) && move_info.is_quiet;
        let more = 3 * i32::from(params.is_cut_node)
            + i32::from(!node.is_improving)
            + 2 * i32::from(is_tactical);
        let is_killer = move_info.legal == self.stack[params.ply].killer;
        let less = 2 * (i32::from(node.was_pv) + i32::from(next.is_check()) + i32::from(is_killer));
        (move_info.reduction + (more - less) * PLY / 2) / PLY
    }

    /// Singular extension: the TT move gets more depth if no other comes near it, for then all
    /// hangs on it. If another reaches beta as well, the node is cut off (multi-cut). Short of
    /// that, a TT move that is not singular may get a negative extension.
    #[inline(always)]
    fn singular_extension(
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
        let beta = entry.score - 3 * params.depth / 2;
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
            _ if score < beta - DOUBLE_EXTENSION_MARGIN && may_double => ControlFlow::Continue(2),
            _ if score < beta => ControlFlow::Continue(1),
            _ if beta >= params.beta => ControlFlow::Break(beta),
            _ if entry.score >= params.beta => ControlFlow::Continue(-2),
            _ => ControlFlow::Continue(-i32::from(params.is_cut_node)),
        })
    }

    /// After a beta cutoff: sets the killer, and gives the move a bonus and the earlier ones a
    /// malus.
    fn update_histories(
        &mut self,
        node: &SearchNode,
        move_info: &MoveInfo,
        searched: &[PackedMove],
    ) {
        let (board, stack_entry) = (node.board, &mut self.stack[node.params.ply]);
        let depth = node.params.depth + i32::from(node.evaluation <= node.params.alpha);
        let bonus = (140 * depth - 70).min(MAX_HISTORY_BONUS);
        if move_info.is_quiet {
            stack_entry.killer = move_info.legal;
        }
        self.thread_data.history.update(board, stack_entry.previous_moves, move_info.legal, bonus);
        // A quiet move is not to blame for being worse than a capture.
        for &earlier in
            searched.iter().filter(|&&earlier| move_info.is_quiet || board.is_noisy(earlier))
        {
            self.thread_data.history.update(board, stack_entry.previous_moves, earlier, -bonus);
        }
    }
}

fn score_without_moves(node: &SearchNode) -> i32 {
    match node.params.excluded {
        PackedMove::NONE if node.board.is_check() => mated_at(node.params.ply),
        PackedMove::NONE => 0,
        _ => node.params.alpha,
    }
}

//! The move loop.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use stratagem_core::Exhausted;

use super::history::PieceTo;
use super::node::{NodeParams, SearchNode};
use super::picker::MovePicker;
use super::pruning::should_prune_move;
use super::reductions::{base_reduction, research_adjustment};
use super::{SearchResult, Worker};
use crate::board::PackedMove;
use crate::score::{INFINITE, MIN_MATE, MIN_TABLEBASE_WIN, mated_at};

const MAX_SEARCHED_MOVES: usize = 32;
const PV_PRUNING_DEPTH: i32 = 3;

pub(super) struct NodeResult {
    pub score: i32,
    /// None unless a move beat alpha.
    pub best: PackedMove,
}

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
    pub(super) fn search_moves(&mut self, node: &SearchNode) -> Result<NodeResult, Exhausted> {
        let (board, mut params) = (node.board, node.params);
        let threats = self.set_context(board, params.ply);
        let here = &self.stack[params.ply];
        let mut picker = MovePicker::new(node.tt_move(), here.killer, here.context, &threats);
        let mut result = NodeResult { score: -INFINITE, best: PackedMove::NONE };
        let (mut searched, mut number) = (ArrayVec::<_, MAX_SEARCHED_MOVES>::new(), 0);
        let may_prune = self.is_selective && allows_pruning(&params);
        while let Some(legal) = picker.next(board, &self.thread_data.history) {
            if legal == params.excluded {
                continue;
            }
            number += 1;
            if self.is_selective && params.needs_mate_in(1) && !board.may_give_check(legal) {
                // At best it mates a move later.
                result.score = result.score.max(-mated_at(params.ply + 3));
                continue;
            }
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
                self.learn_from_cutoff(node, legal, &searched);
                result.score = self.blended_with_beta(score, &node.params);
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

    /// A fail high says little of how far above beta the truth is, and the less the shallower it is.
    #[inline(always)]
    pub(super) fn blended_with_beta(&self, score: i32, params: &NodeParams) -> i32 {
        let is_estimate = score.abs().max(params.beta.abs()) < MIN_TABLEBASE_WIN;
        if self.is_selective && is_estimate && (params.depth == 0 || !params.is_pv()) {
            score - (score - params.beta) / (params.depth.max(1) + 1)
        } else {
            score
        }
    }

    #[inline(always)]
    pub(super) fn move_info(&self, node: &SearchNode, legal: PackedMove, number: i32) -> MoveInfo {
        let (board, history) = (node.board, &self.thread_data.history);
        let (is_quiet, context) = (!board.is_noisy(legal), &self.stack[node.params.ply].context);
        let history = match is_quiet {
            true => history.of_quiet(context, legal, PieceTo::of(board, legal)),
            false => history.of_noisy(board, legal),
        };
        let reduction = base_reduction(node.params.depth, number, is_quiet, history);
        MoveInfo { legal, number, is_quiet, history, reduction }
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
        let mut depth = params.depth - 1 + self.with_check_extension(node, &next, extension);
        let reduced = (depth - self.reduction(node, &params, move_info, &next)).max(1).min(depth);
        let child = &mut self.stack[params.ply + 1];
        child.double_extensions += u8::from(extension > 1);
        child.last_quiet = move_info.is_quiet.then_some(move_info.legal);
        (child.move_number, child.reduction) = (move_info.number, depth - reduced);
        let (is_pv, mut score) = (node.params.is_pv(), params.alpha + 1);
        let mut needs_zero_window = move_info.number > 1 || !is_pv;
        if reduced < depth {
            score = -self.search(&next, params.zero_window(params.alpha, reduced, true))?;
            depth += research_adjustment(score - params.alpha, depth, params.ply);
            needs_zero_window = score > params.alpha && reduced < depth;
        }
        if needs_zero_window {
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
}

/// Near the leaves only the first few moves escape pruning. If those were all bad, the principal
/// variation would hold a blunder, and its score be far off. And once a mate is known, neither the
/// static evaluation nor the histories say which move mates sooner.
#[inline(always)]
fn allows_pruning(params: &NodeParams) -> bool {
    (!params.is_pv() || params.depth >= PV_PRUNING_DEPTH) && params.alpha < MIN_MATE
}

fn score_without_moves(node: &SearchNode) -> i32 {
    match node.params.excluded {
        PackedMove::NONE if node.board.is_check() => mated_at(node.params.ply),
        PackedMove::NONE => 0,
        _ => node.params.alpha,
    }
}

//! The search of one position, step by step.

use stratagem_core::position::FIFTY_MOVES;

use super::moves::NodeResult;
use super::transposition::{Bound, TtEntry};
use super::{MAX_PLY, SearchResult, Worker};
use crate::board::{Board, PackedMove};
use crate::score::{MATE, MIN_MATE, mated_at};

/// The transposition table does not know the halfmove clock, so it gives no cutoffs within so many
/// plies of the fifty-move rule.
const FIFTY_MOVE_TT_MARGIN: u32 = 10;
/// The least depth for internal iterative reductions.
const IIR_DEPTH: i32 = 4;

/// The arguments of a node's search.
#[derive(Debug, Clone, Copy)]
pub(super) struct NodeParams {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// An expected cut node: the parent thinks that some move here will reach beta.
    pub is_cut_node: bool,
    /// The move that a singular search leaves out.
    pub excluded: PackedMove,
}

impl NodeParams {
    /// Only a PV node has more than a zero window.
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether only a mate within so many moves can beat alpha.
    #[inline(always)]
    pub fn needs_mate_in(&self, moves: i32) -> bool {
        self.alpha >= MATE - self.ply as i32 - (2 * moves + 1)
    }

    /// The child's zero-window search, which tests whether the move to it beats a score.
    #[inline(always)]
    pub fn zero_window(&self, score: i32, depth: i32, is_cut_node: bool) -> NodeParams {
        let (ply, excluded) = (self.ply + 1, PackedMove::NONE);
        NodeParams { ply, depth, alpha: -score - 1, beta: -score, is_cut_node, excluded }
    }
}

/// A position being searched, with what is known before any move is tried.
pub(super) struct SearchNode<'a> {
    pub board: &'a Board,
    pub params: NodeParams,
    pub tt_entry: Option<TtEntry>,
    /// The static evaluation: raw, with correction history, and tightened by the TT score too.
    pub raw_evaluation: i32,
    pub evaluation: i32,
    pub estimate: i32,
    /// The size of the correction. Where it is large, the static evaluation is in doubt.
    pub complexity: i32,
    /// The improving heuristic: the static evaluation is better than on our last move.
    pub is_improving: bool,
    pub was_pv: bool,
}

impl SearchNode<'_> {
    #[inline(always)]
    pub fn tt_move(&self) -> PackedMove {
        self.tt_entry.map_or(PackedMove::NONE, |entry| entry.best)
    }
}

impl Worker<'_> {
    /// Fail-soft alpha-beta: the score of a position, or a bound on it where it lies outside the
    /// window.
    #[inline(always)]
    pub(super) fn search(&mut self, board: &Board, params: NodeParams) -> SearchResult {
        if params.depth <= 0 {
            self.quiesce(board, params)
        } else {
            self.search_interior(board, params)
        }
    }

    /// The recursion passes through here, so that all below is compiled for each kind of processor.
    #[inline(never)]
    fn search_interior(&mut self, board: &Board, params: NodeParams) -> SearchResult {
        self.simd.run(
            #[inline(always)]
            || self.search_inline(board, params),
        )
    }

    #[inline(always)]
    fn search_inline(&mut self, board: &Board, mut params: NodeParams) -> SearchResult {
        if let Some(score) = self.terminal_score(board, &params) {
            return Ok(score);
        }
        let tt_entry = self.probe_tt(board, &params);
        if let Some(entry) = self.tt_cutoff(board, tt_entry, &params) {
            if entry.score >= params.beta {
                self.learn_from_tt_cutoff(board, params.ply, entry.best, params.depth);
            }
            return Ok(entry.score);
        }
        params.depth -= self.internal_iterative_reduction(tt_entry, &params);
        let mut node = self.evaluate_node(board, params, tt_entry);
        self.enter(&mut node);
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        let result = self.search_moves(&node)?;
        self.record_result(&node, &result);
        Ok(result.score)
    }

    /// What is due once for a node, and not again for its singular search.
    #[inline(always)]
    fn enter(&mut self, node: &mut SearchNode) {
        let ply = node.params.ply;
        if node.params.excluded != PackedMove::NONE {
            return;
        } else if node.tt_entry.is_none() {
            self.store_evaluation(node);
        }
        (self.stack[ply + 1].killer, self.stack[ply + 2].cutoffs) = (PackedMove::NONE, 0);
        self.learn_from_evaluation(ply);
        node.params.depth += self.hindsight(node);
    }

    /// The score where no move needs to be tried: a draw, a tablebase hit, the ply limit, or mate
    /// distance pruning.
    #[inline(always)]
    pub(super) fn terminal_score(&mut self, board: &Board, params: &NodeParams) -> Option<i32> {
        let ply = params.ply;
        self.pv_table[ply].clear();
        self.seldepth = self.seldepth.max(ply);
        let worst = mated_at(ply + 2 * usize::from(!board.is_check()));
        if self.is_drawn(board, ply) {
            Some(0)
        } else if let Some(score) = self.probe_tablebases(board, ply) {
            Some(score)
        } else if ply >= MAX_PLY {
            Some(self.thread_data.evaluator.evaluate(board))
        } else if worst >= params.beta {
            Some(worst)
        } else {
            Some(-mated_at(ply + 1)).filter(|&quickest| quickest <= params.alpha)
        }
    }

    #[inline(always)]
    pub(super) fn probe_tt(&self, board: &Board, params: &NodeParams) -> Option<TtEntry> {
        self.table.probe(board.key, params.ply)
    }

    /// There is no TT cutoff at a PV node, so that the principal variation is whole.
    #[inline(always)]
    pub(super) fn tt_cutoff(
        &self,
        board: &Board,
        tt_entry: Option<TtEntry>,
        params: &NodeParams,
    ) -> Option<TtEntry> {
        let entry =
            tt_entry.filter(|_| self.is_selective && params.excluded == PackedMove::NONE)?;
        let is_deep_enough =
            entry.depth >= params.depth && entry.bound.decides(entry.score, params.beta);
        let is_clock_low = u32::from(board.halfmoves) + FIFTY_MOVE_TT_MARGIN < FIFTY_MOVES;
        (is_deep_enough && is_clock_low && !params.is_pv()).then_some(entry)
    }

    /// Internal iterative reduction (IIR): a node with no TT move is searched one ply less. It was
    /// not worth a look in the last iteration, and its moves would come in a poor order.
    #[inline(always)]
    fn internal_iterative_reduction(&self, tt_entry: Option<TtEntry>, params: &NodeParams) -> i32 {
        let lacks_tt_move = tt_entry.is_none_or(|entry| entry.best == PackedMove::NONE);
        let matters = params.is_pv() || params.is_cut_node;
        i32::from(self.is_selective && lacks_tt_move && matters && params.depth >= IIR_DEPTH)
    }

    /// Takes the static evaluation, which means nothing in check.
    #[inline(always)]
    pub(super) fn evaluate_node<'b>(
        &mut self,
        board: &'b Board,
        params: NodeParams,
        tt_entry: Option<TtEntry>,
    ) -> SearchNode<'b> {
        let was_pv = params.is_pv() || tt_entry.is_some_and(|entry| entry.was_pv);
        let (raw_evaluation, evaluation, is_improving) = (0, -MIN_MATE, false);
        let node = SearchNode {
            board,
            params,
            tt_entry,
            raw_evaluation,
            evaluation,
            estimate: evaluation,
            complexity: 0,
            is_improving,
            was_pv,
        };
        self.stack[params.ply].evaluation = None;
        if board.is_check() {
            return node;
        }
        let tt_entry = tt_entry.filter(|_| self.is_selective);
        let raw_evaluation = tt_entry
            .map_or_else(|| self.thread_data.evaluator.evaluate(board), |entry| entry.evaluation);
        let correction =
            self.thread_data.corrections.of(board, self.stack[params.ply].previous_moves);
        // A lead is worth less as the fifty-move rule draws near.
        let evaluation = raw_evaluation * (256 - i32::from(board.halfmoves)) / 256 + correction;
        let better = tt_entry.filter(|entry| entry.bound.decides(entry.score, evaluation));
        let before = |plies| self.stack[params.ply.checked_sub(plies)?].evaluation;
        let is_improving = before(2).or_else(|| before(4)).is_none_or(|before| evaluation > before);
        self.stack[params.ply].evaluation = Some(evaluation);
        SearchNode {
            raw_evaluation,
            evaluation,
            estimate: better.map_or(evaluation, |entry| entry.score),
            complexity: correction.abs(),
            is_improving,
            ..node
        }
    }

    /// Updates the histories and the transposition table.
    #[inline(always)]
    fn record_result(&mut self, node: &SearchNode, result: &NodeResult) {
        let (board, params) = (node.board, &node.params);
        if params.excluded != PackedMove::NONE {
            return;
        }
        let bound = Bound::of(result.score, params.alpha, params.beta);
        // What a capture wins is no error of the evaluation.
        let is_quiet = result.best == PackedMove::NONE || !board.is_noisy(result.best);
        if self.is_selective
            && is_quiet
            && !board.is_check()
            && bound.decides(result.score, node.evaluation)
        {
            let (moves, error) =
                (self.stack[params.ply].previous_moves, result.score - node.evaluation);
            self.thread_data.corrections.update(board, moves, error, params.depth);
        }
        if bound == Bound::Upper {
            self.learn_from_fail_low(node, result.score);
        }
        self.store(node, result, bound, params.depth);
    }

    /// So that a node that is cut off before its moves need not be evaluated again.
    #[inline(always)]
    pub(super) fn store_evaluation(&self, node: &SearchNode) {
        self.store(node, &NodeResult { score: 0, best: PackedMove::NONE }, Bound::None, 0);
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &SearchNode, result: &NodeResult, bound: Bound, depth: i32) {
        let (best, score, was_pv) = (result.best, result.score, node.was_pv);
        let entry = TtEntry { best, score, evaluation: node.raw_evaluation, depth, bound, was_pv };
        self.table.store(node.board.key, node.params.ply, entry);
    }
}

//! The search of one position, step by step.

use shakmaty::Role;
use stratagem_core::position::FIFTY_MOVES;

use super::moves::Outcome;
use super::table::{Bound, Entry};
use super::{DEEPEST_PLY, Scored, Worker};
use crate::board::{Board, PackedMove};
use crate::score::{SLOWEST_MATE, mated_at};

/// The table does not know the fifty-move clock, so it is not trusted this near the limit.
const HALFMOVES_OF_DOUBT: u32 = 10;
/// From this depth, a position with no move in the table is searched one ply less: it was not
/// worth a look in the last iteration, and its moves would come in a poor order.
const DEPTH_FOR_UNKNOWN_REDUCTION: i32 = 4;

/// What is asked of a position.
#[derive(Debug, Clone, Copy)]
pub(super) struct Query {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// The parent thinks that some move here will reach beta.
    pub expects_cutoff: bool,
    /// A move to leave out, to see how the others do.
    pub excluded: PackedMove,
}

impl Query {
    /// Only the principal variation asks for more than a yes or a no.
    #[inline(always)]
    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks the next position whether the move to it fails to beat a score.
    #[inline(always)]
    pub fn probe(&self, score: i32, depth: i32, expects_cutoff: bool) -> Query {
        let (ply, excluded) = (self.ply + 1, PackedMove::NONE);
        Query { ply, depth, alpha: -score - 1, beta: -score, expects_cutoff, excluded }
    }
}

/// A position being searched, with what is known before any move is tried.
pub(super) struct Node<'a> {
    pub board: &'a Board,
    pub query: Query,
    pub known: Option<Entry>,
    /// The static score: as the evaluation gives it, corrected by history, and by the table too.
    pub raw: i32,
    pub evaluation: i32,
    pub estimate: i32,
    /// The static score is better than on our last move.
    pub is_improving: bool,
    pub was_principal: bool,
}

impl Node<'_> {
    #[inline(always)]
    pub fn hashed_move(&self) -> PackedMove {
        self.known.map_or(PackedMove::NONE, |entry| entry.best)
    }
}

impl Worker<'_> {
    /// The score of a position, or a bound on it where it lies outside the window.
    #[inline(always)]
    pub(super) fn search(&mut self, board: &Board, query: Query) -> Scored {
        if query.depth <= 0 { self.quiesce(board, query) } else { self.search_deeply(board, query) }
    }

    /// The recursion passes through here, so that all below is compiled for each kind of processor.
    #[inline(never)]
    fn search_deeply(&mut self, board: &Board, query: Query) -> Scored {
        self.vectors.run(
            #[inline(always)]
            || self.search_inline(board, query),
        )
    }

    #[inline(always)]
    fn search_inline(&mut self, board: &Board, mut query: Query) -> Scored {
        if let Some(score) = self.verdict(board, &query) {
            return Ok(score);
        }
        let known = self.recall(board, &query);
        if let Some(score) = self.settled_score(board, known, &query) {
            return Ok(score);
        }
        query.depth -= self.reduction_if_unknown(known, &query);
        let node = self.appraise(board, query, known);
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        let outcome = self.search_moves(&node)?;
        self.remember(&node, &outcome);
        Ok(outcome.score)
    }

    /// The score where no move needs to be tried: a draw, a table's verdict, or a window that no
    /// mate can reach.
    #[inline(always)]
    pub(super) fn verdict(&mut self, board: &Board, query: &Query) -> Option<i32> {
        let ply = query.ply;
        self.lines[ply].clear();
        self.deepest = self.deepest.max(ply);
        if self.is_drawn(board, ply) {
            Some(0)
        } else if let Some(score) = self.table_score(board, ply) {
            Some(score)
        } else if ply >= DEEPEST_PLY {
            Some(self.memory.evaluator.evaluate(board))
        } else if mated_at(ply) >= query.beta {
            Some(mated_at(ply))
        } else {
            Some(-mated_at(ply + 1)).filter(|&quickest| quickest <= query.alpha)
        }
    }

    #[inline(always)]
    pub(super) fn recall(&self, board: &Board, query: &Query) -> Option<Entry> {
        self.table.get(board.key, query.ply)
    }

    /// The principal variation is always searched, so that its line is whole.
    #[inline(always)]
    pub(super) fn settled_score(
        &self,
        board: &Board,
        known: Option<Entry>,
        query: &Query,
    ) -> Option<i32> {
        let entry = known.filter(|_| self.is_selective && query.excluded == PackedMove::NONE)?;
        let is_enough = entry.depth >= query.depth && entry.bound.decides(entry.score, query.beta);
        let is_timely = u32::from(board.halfmoves) + HALFMOVES_OF_DOUBT < FIFTY_MOVES;
        (is_enough && is_timely && !query.is_principal()).then_some(entry.score)
    }

    #[inline(always)]
    fn reduction_if_unknown(&self, known: Option<Entry>, query: &Query) -> i32 {
        let is_unknown = known.is_none_or(|entry| entry.best == PackedMove::NONE);
        let matters = query.is_principal() || query.expects_cutoff;
        i32::from(
            self.is_selective
                && is_unknown
                && matters
                && query.depth >= DEPTH_FOR_UNKNOWN_REDUCTION,
        )
    }

    /// Takes the static score, which means nothing in check.
    #[inline(always)]
    pub(super) fn appraise<'b>(
        &mut self,
        board: &'b Board,
        query: Query,
        known: Option<Entry>,
    ) -> Node<'b> {
        let was_principal = query.is_principal() || known.is_some_and(|entry| entry.was_principal);
        let (raw, evaluation, is_improving) = (0, -SLOWEST_MATE, false);
        let node = Node {
            board,
            query,
            known,
            raw,
            evaluation,
            estimate: evaluation,
            is_improving,
            was_principal,
        };
        self.frames[query.ply].evaluation = None;
        self.frames[query.ply + 1].killer = PackedMove::NONE;
        if board.is_check() {
            return node;
        }
        let known = known.filter(|_| self.is_selective);
        let raw =
            known.map_or_else(|| self.memory.evaluator.evaluate(board), |entry| entry.evaluation);
        // A lead is worth less as the fifty-move rule draws near.
        let evaluation = raw * (256 - i32::from(board.halfmoves)) / 256
            + self.memory.history.correction(board)
            + self.bonus_for_trades(board);
        let better = known.filter(|entry| entry.bound.decides(entry.score, evaluation));
        let before = |plies| self.frames[query.ply.checked_sub(plies)?].evaluation;
        let is_improving = before(2).or_else(|| before(4)).is_none_or(|before| evaluation > before);
        self.frames[query.ply].evaluation = Some(evaluation);
        Node {
            raw,
            evaluation,
            estimate: better.map_or(evaluation, |entry| entry.score),
            is_improving,
            ..node
        }
    }

    #[inline(always)]
    fn bonus_for_trades(&self, board: &Board) -> i32 {
        if self.pawn_trade_bonus == 0 {
            return 0;
        }
        let pawns = |board: &Board| board.role(Role::Pawn).count() as i32;
        let bonus = self.pawn_trade_bonus * (pawns(&self.root) - pawns(board));
        if board.turn == self.root.turn { bonus } else { -bonus }
    }

    #[inline(always)]
    fn remember(&mut self, node: &Node, outcome: &Outcome) {
        let (board, query) = (node.board, &node.query);
        if query.excluded != PackedMove::NONE {
            return;
        }
        let bound = Bound::of(outcome.score, query.alpha, query.beta);
        // What a capture wins is no error of the evaluation.
        let is_quiet = outcome.best == PackedMove::NONE || !board.is_noisy(outcome.best);
        if self.is_selective
            && is_quiet
            && !board.is_check()
            && bound.decides(outcome.score, node.evaluation)
        {
            self.memory.history.correct(board, outcome.score - node.evaluation, query.depth);
        }
        self.store(node, outcome, bound, query.depth);
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, outcome: &Outcome, bound: Bound, depth: i32) {
        let (best, score, was_principal) = (outcome.best, outcome.score, node.was_principal);
        let entry = Entry { best, score, evaluation: node.raw, depth, bound, was_principal };
        self.table.put(node.board.key, node.query.ply, entry);
    }
}

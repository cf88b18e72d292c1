//! Principal variation search (PVS) on one thread. `node.rs` has the main function.

mod correction;
mod deepening;
mod extensions;
mod feedback;
mod history;
mod moves;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod reductions;
mod transposition;

use std::sync::atomic::{AtomicU64, Ordering};

use arrayvec::ArrayVec;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Exhausted, Position};

use correction::Corrections;
use history::{History, HistoryContext, PieceTo, PreviousMoves};
pub(crate) use transposition::TranspositionTable;

use crate::board::{Board, PackedMove, Threats};
use crate::endgame::{RootRanking, Tablebases};
use crate::evaluation::Evaluator;
use crate::{Simd, Weights};

const MAX_PLY: usize = 128;
/// A thread adds its nodes to the shared count in batches of this many.
const NODES_PER_BATCH: u64 = 4096;

type SearchResult = Result<i32, Exhausted>;
type PvLine = ArrayVec<PackedMove, { MAX_PLY + 1 }>;

/// What a thread keeps from one search to the next.
pub(crate) struct ThreadData {
    history: History,
    corrections: Corrections,
    evaluator: Evaluator,
}

impl ThreadData {
    pub fn new(weights: Weights) -> ThreadData {
        ThreadData {
            history: History::new(),
            corrections: Corrections::new(),
            evaluator: Evaluator::new(weights, Simd::best()),
        }
    }
}

/// What the Lazy SMP threads of one search share.
pub(crate) struct SharedState<'a> {
    pub table: &'a TranspositionTable,
    pub tablebases: Option<&'a Tablebases>,
    pub ranking: Option<RootRanking>,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// One ply of the search stack.
#[derive(Debug, Clone, Copy, Default)]
struct StackEntry {
    /// The corrected static evaluation, unless in check.
    evaluation: Option<i32>,
    previous_moves: PreviousMoves,
    /// The move that led here if it was quiet, its number, and the plies by which it is reduced.
    last_quiet: Option<PackedMove>,
    move_number: i32,
    reduction: i32,
    /// Set before a move is tried here.
    context: HistoryContext,
    /// The beta cutoffs at this ply since the grandparent was entered.
    cutoffs: u32,
    /// The killer move: the quiet move that last caused a cutoff at this ply.
    killer: PackedMove,
    /// Repetition detection stops at this index of the path, since a null move lies between.
    last_null_index: usize,
    double_extensions: u8,
}

pub(crate) struct Worker<'a> {
    shared: &'a SharedState<'a>,
    table: &'a TranspositionTable,
    thread_data: &'a mut ThreadData,
    budget: Budget,
    root: Board,
    /// The keys of the game's positions before the root, and then of the line being searched.
    path: Vec<u64>,
    game_length: usize,
    stack: [StackEntry; MAX_PLY + 2],
    /// The triangular PV table: the best line from each ply.
    pv_table: Vec<PvLine>,
    /// With more pieces than this, no tablebase is probed.
    max_pieces: usize,
    root_depth: i32,
    seldepth: usize,
    /// During a verification search, no null move is tried before this ply.
    null_move_min_ply: usize,
    /// Without this there is no pruning, reduction or extension, and the value is that of minimax.
    is_selective: bool,
    simd: Simd,
}

impl<'a> Worker<'a> {
    pub fn new(
        shared: &'a SharedState,
        thread_data: &'a mut ThreadData,
        budget: Budget,
        position: &Position,
    ) -> Worker<'a> {
        let root = Board::from(position.chess());
        let earlier = position.history().skip(1).take(usize::from(root.halfmoves));
        let mut path: Vec<u64> = earlier.map(|past| Board::from(past.chess()).key).collect();
        path.reverse();
        let game_length = path.len();
        path.resize(game_length + MAX_PLY + 2, root.key);
        Worker {
            shared,
            table: shared.table,
            thread_data,
            budget,
            root,
            path,
            game_length,
            stack: [StackEntry::default(); MAX_PLY + 2],
            pv_table: vec![PvLine::new(); MAX_PLY + 2],
            max_pieces: shared.tablebases.map_or(0, Tablebases::max_pieces),
            root_depth: 0,
            seldepth: 0,
            null_move_min_ply: 0,
            is_selective: true,
            simd: Simd::best(),
        }
    }

    /// Copy-make: the board after a move or a null move, for one node.
    #[inline(always)]
    fn play(
        &mut self,
        board: &Board,
        ply: usize,
        legal: Option<PackedMove>,
    ) -> Result<Board, Exhausted> {
        self.budget.spend()?;
        if self.budget.spent().is_multiple_of(NODES_PER_BATCH) {
            self.shared.nodes.fetch_add(NODES_PER_BATCH, Ordering::Relaxed);
        }
        let mut next = *board;
        match legal {
            Some(legal) => next.play(legal),
            None => next.play_null_move(),
        }
        self.table.prefetch(next.key);
        let StackEntry { previous_moves: [a, b, c, _], last_null_index, double_extensions, .. } =
            self.stack[ply];
        let (child, index) = (&mut self.stack[ply + 1], self.game_length + ply + 1);
        let last = legal.map_or(PieceTo::default(), |legal| PieceTo::of(board, legal));
        child.previous_moves = [last, a, b, c];
        child.last_null_index = if legal.is_some() { last_null_index } else { index };
        (child.last_quiet, child.reduction, child.double_extensions) = (None, 0, double_extensions);
        self.path[index] = next.key;
        self.thread_data.evaluator.prefetch(&next);
        self.thread_data.corrections.prefetch(&next, child.previous_moves);
        Ok(next)
    }

    /// Prepares the histories for a position's moves.
    #[inline(always)]
    fn set_context(&mut self, board: &Board, ply: usize) -> Threats {
        let (threats, here) = (board.threats(), &mut self.stack[ply]);
        here.context = HistoryContext::new(board, here.previous_moves, threats.all());
        threats
    }

    /// By how much the last move lowered its side's static evaluation, unless there was a check.
    #[inline(always)]
    fn loss_by_last_move(&self, ply: usize) -> Option<i32> {
        Some(self.stack[ply].evaluation? + self.stack[ply - 1].evaluation?)
    }

    /// The nodes of all threads, as far as they have been added to the shared count.
    fn nodes(&self) -> u64 {
        self.shared.nodes.load(Ordering::Relaxed) + self.budget.spent() % NODES_PER_BATCH
    }

    #[inline(always)]
    fn is_drawn(&self, board: &Board, ply: usize) -> bool {
        let is_mated = || board.is_check() && board.legal_moves().is_empty();
        (u32::from(board.halfmoves) >= FIFTY_MOVES && !is_mated())
            || board.is_insufficient_material()
            || (board.halfmoves >= 4 && self.is_repeated(board, ply))
    }

    /// Within the search one repetition is a draw, since what was best once is best again. A
    /// position from before the root must have stood twice, as the rule has it.
    fn is_repeated(&self, board: &Board, ply: usize) -> bool {
        let here = self.game_length + ply;
        let first =
            here.saturating_sub(usize::from(board.halfmoves)).max(self.stack[ply].last_null_index);
        let mut earlier =
            (first..here - 1).rev().step_by(2).filter(|&index| self.path[index] == board.key);
        earlier.next().is_some_and(|index| index > self.game_length || earlier.next().is_some())
    }

    #[inline(always)]
    fn probe_tablebases(&self, board: &Board, ply: usize) -> Option<i32> {
        let tablebases =
            self.shared.tablebases.filter(|_| board.occupied().count() <= self.max_pieces)?;
        let score = tablebases.score(board, ply)?;
        self.shared.tablebase_hits.fetch_add(1, Ordering::Relaxed);
        Some(score)
    }

    fn update_pv(&mut self, ply: usize, first: PackedMove) {
        let (here, deeper) = self.pv_table.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(first);
        here[ply].extend(deeper[0].iter().copied());
    }
}

#[cfg(test)]
mod tests;

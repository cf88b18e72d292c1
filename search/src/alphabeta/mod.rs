//! Principal variation search on one thread. `node.rs` has the main function.

mod deepening;
mod history;
mod moves;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod table;

use std::sync::atomic::{AtomicU64, Ordering};

use arrayvec::ArrayVec;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Exhausted, Position};

use history::{Arrival, Context, History};
pub(crate) use table::Table;

use crate::board::{Board, PackedMove};
use crate::endgame::{Endgames, Ranking};
use crate::evaluation::Evaluator;
use crate::{Vectors, Weights};

const DEEPEST_PLY: usize = 128;
/// A thread adds its nodes to the common count in lots of this many.
const NODES_PER_LOT: u64 = 4096;

type Scored = Result<i32, Exhausted>;
type Line = ArrayVec<PackedMove, { DEEPEST_PLY + 1 }>;

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    history: History,
    evaluator: Evaluator,
}

impl Memory {
    pub fn new(weights: Weights) -> Memory {
        Memory { history: History::new(), evaluator: Evaluator::new(weights, Vectors::best()) }
    }
}

/// What the threads of one search have in common.
pub(crate) struct Shared<'a> {
    pub table: &'a Table,
    pub endgames: Option<&'a Endgames>,
    pub ranking: Option<Ranking>,
    pub nodes: AtomicU64,
    pub endgame_hits: AtomicU64,
}

/// What is known at one ply of the line being searched.
#[derive(Debug, Clone, Copy, Default)]
struct Frame {
    /// The corrected static score, unless in check.
    evaluation: Option<i32>,
    /// The two moves that led here.
    context: Context,
    /// The quiet move that last cut off at this ply.
    killer: PackedMove,
    /// No position before this index of the path can come again, since a pass lies between.
    passed_at: usize,
    double_extensions: u8,
}

pub(crate) struct Worker<'a> {
    shared: &'a Shared<'a>,
    table: &'a Table,
    memory: &'a mut Memory,
    budget: Budget,
    root: Board,
    /// The keys of the game's positions before the root, and then of the line being searched.
    path: Vec<u64>,
    game_length: usize,
    frames: [Frame; DEEPEST_PLY + 2],
    /// The best line from each ply.
    lines: Vec<Line>,
    /// With more men than this, no endgame table is asked.
    most_men: usize,
    pawn_trade_bonus: i32,
    iteration: i32,
    deepest: usize,
    /// Before this ply no pass is tried, while one is being verified.
    first_ply_to_pass: usize,
    /// Without this there is no pruning, reduction or extension, and the value is that of minimax.
    is_selective: bool,
    vectors: Vectors,
}

impl<'a> Worker<'a> {
    pub fn new(
        shared: &'a Shared,
        memory: &'a mut Memory,
        budget: Budget,
        position: &Position,
    ) -> Worker<'a> {
        let root = Board::from(position.chess());
        let earlier = position.history().skip(1).take(usize::from(root.halfmoves));
        let mut path: Vec<u64> = earlier.map(|past| Board::from(past.chess()).key).collect();
        path.reverse();
        let game_length = path.len();
        path.resize(game_length + DEEPEST_PLY + 2, root.key);
        Worker {
            shared,
            table: shared.table,
            memory,
            budget,
            root,
            path,
            game_length,
            frames: [Frame { context: [Arrival::NONE; 2], ..Frame::default() }; DEEPEST_PLY + 2],
            lines: vec![Line::new(); DEEPEST_PLY + 2],
            most_men: shared.endgames.map_or(0, Endgames::most_men),
            pawn_trade_bonus: 0,
            iteration: 0,
            deepest: 0,
            first_ply_to_pass: 0,
            is_selective: true,
            vectors: Vectors::best(),
        }
    }

    /// The board after a move or a pass, for one node.
    #[inline(always)]
    fn play(
        &mut self,
        board: &Board,
        ply: usize,
        legal: Option<PackedMove>,
    ) -> Result<Board, Exhausted> {
        self.budget.spend()?;
        if self.budget.spent().is_multiple_of(NODES_PER_LOT) {
            self.shared.nodes.fetch_add(NODES_PER_LOT, Ordering::Relaxed);
        }
        let (mut next, here) = (*board, self.frames[ply]);
        match legal {
            Some(legal) => next.play(legal),
            None => next.pass(),
        }
        self.table.prefetch(next.key);
        let (frame, index) = (&mut self.frames[ply + 1], self.game_length + ply + 1);
        frame.context =
            [legal.map_or(Arrival::NONE, |legal| Arrival::of(board, legal)), here.context[0]];
        frame.passed_at = if legal.is_some() { here.passed_at } else { index };
        frame.double_extensions = here.double_extensions;
        self.path[index] = next.key;
        Ok(next)
    }

    /// The nodes of all threads, as far as they have told.
    fn nodes(&self) -> u64 {
        self.shared.nodes.load(Ordering::Relaxed) + self.budget.spent() % NODES_PER_LOT
    }

    #[inline(always)]
    fn is_drawn(&self, board: &Board, ply: usize) -> bool {
        let is_mated = || board.is_check() && board.legal_moves().is_empty();
        (u32::from(board.halfmoves) >= FIFTY_MOVES && !is_mated())
            || board.is_dead()
            || (board.halfmoves >= 4 && self.is_repeated(board, ply))
    }

    /// Within the search one repetition is a draw, since what was best once is best again. A
    /// position from before the root must have stood twice, as the rule has it.
    fn is_repeated(&self, board: &Board, ply: usize) -> bool {
        let here = self.game_length + ply;
        let first =
            here.saturating_sub(usize::from(board.halfmoves)).max(self.frames[ply].passed_at);
        let mut earlier =
            (first..here - 1).rev().step_by(2).filter(|&index| self.path[index] == board.key);
        earlier.next().is_some_and(|index| index > self.game_length || earlier.next().is_some())
    }

    #[inline(always)]
    fn table_score(&self, board: &Board, ply: usize) -> Option<i32> {
        let endgames =
            self.shared.endgames.filter(|_| board.occupied().count() <= self.most_men)?;
        let score = endgames.score(board, ply)?;
        self.shared.endgame_hits.fetch_add(1, Ordering::Relaxed);
        Some(score)
    }

    fn extend_line(&mut self, ply: usize, first: PackedMove) {
        let (here, deeper) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(first);
        here[ply].extend(deeper[0].iter().copied());
    }
}

#[cfg(test)]
mod tests;

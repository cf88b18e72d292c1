//! The history heuristics, which order moves by how often they cause cutoffs.

use shakmaty::Bitboard;

use crate::board::{Board, PackedMove};

/// No entry grows past this.
pub(super) const MAX_HISTORY: i32 = 8192;
/// Each piece type of each side on each square.
const PIECE_TO_COUNT: usize = 12 * 64;
const PAWN_BUCKETS: usize = 256;
/// Continuation history looks back so many plies.
const CONTINUATIONS: [usize; 3] = [1, 2, 4];

/// A piece and its destination: the usual `[piece][to]` index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

/// Stands for a null move: no black pawn moves to h8.
impl Default for PieceTo {
    fn default() -> PieceTo {
        PieceTo(63)
    }
}

impl PieceTo {
    #[inline(always)]
    pub fn of(board: &Board, legal: PackedMove) -> PieceTo {
        let kind = board.role_at(legal.from()).map_or(0, |role| role as u16 - 1);
        PieceTo((board.turn as u16 * 6 + kind) * 64 + legal.to() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The moves that led to a position, the last one first.
pub(super) type PreviousMoves = [PieceTo; 4];

/// What a position's quiet moves are filed under.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct HistoryContext {
    attacked: Bitboard,
    side: u16,
    /// Of [`History::rows`]: those of the continuations, and that of the pawn structure.
    rows: [u16; 4],
}

impl HistoryContext {
    #[inline(always)]
    pub fn new(board: &Board, previous_moves: PreviousMoves, attacked: Bitboard) -> HistoryContext {
        let [first, second, third] = CONTINUATIONS.map(|plies| previous_moves[plies - 1].0);
        let pawns = PIECE_TO_COUNT as u16 + board.partial_keys()[0] % PAWN_BUCKETS as u16;
        HistoryContext { attacked, side: board.turn as u16, rows: [first, second, third, pawns] }
    }

    #[inline(always)]
    fn butterfly_index(&self, legal: PackedMove) -> usize {
        let [from, to] = [legal.from(), legal.to()].map(|it| self.attacked.contains(it) as usize);
        (usize::from(self.side & 1) << 2 | from << 1 | to) << 12 | usize::from(legal.0 & 4095)
    }

    #[inline(always)]
    fn row_index(&self, row: usize, piece_to: PieceTo) -> usize {
        usize::from(self.rows[row]) * PIECE_TO_COUNT + piece_to.index()
    }
}

/// The tables are flat, so that the system hands out zeroed pages only as they are used.
pub(super) struct History {
    /// By side, origin and destination, and whether the enemy attacks each.
    butterfly: Vec<i16>,
    /// By piece and destination. Continuation history has a row for each earlier move, since a good
    /// answer to a move is often good again, and pawn history one for each hash of the pawns.
    rows: Vec<i16>,
    /// Capture history: by piece, destination and victim.
    noisy: Vec<i16>,
}

impl History {
    pub fn new() -> History {
        History {
            butterfly: vec![0; 8 << 12],
            rows: vec![0; (PIECE_TO_COUNT + PAWN_BUCKETS) * PIECE_TO_COUNT],
            noisy: vec![0; PIECE_TO_COUNT * 8],
        }
    }

    /// For pruning and reductions.
    #[inline(always)]
    pub fn of_quiet(&self, context: &HistoryContext, legal: PackedMove, piece_to: PieceTo) -> i32 {
        i32::from(self.butterfly[context.butterfly_index(legal)])
            + i32::from(self.rows[context.row_index(0, piece_to)])
            + i32::from(self.rows[context.row_index(1, piece_to)])
    }

    /// For ordering, where the less telling tables help too.
    #[inline(always)]
    pub fn quiet_order(
        &self,
        context: &HistoryContext,
        legal: PackedMove,
        piece_to: PieceTo,
    ) -> i32 {
        self.of_quiet(context, legal, piece_to)
            + i32::from(self.rows[context.row_index(2, piece_to)]) / 2
            + i32::from(self.rows[context.row_index(3, piece_to)])
    }

    #[inline(always)]
    pub fn of_noisy(&self, board: &Board, legal: PackedMove) -> i32 {
        i32::from(self.noisy[noisy_index(board, legal)])
    }

    /// A negative bonus (a malus) is for a move that was searched and did not cut off.
    #[inline(always)]
    pub fn update_quiet(
        &mut self,
        context: &HistoryContext,
        legal: PackedMove,
        piece_to: PieceTo,
        bonus: i32,
    ) {
        self.update_butterfly(context, legal, bonus);
        for row in 0..context.rows.len() {
            update_with_gravity(&mut self.rows[context.row_index(row, piece_to)], bonus);
        }
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, context: &HistoryContext, legal: PackedMove, bonus: i32) {
        update_with_gravity(&mut self.butterfly[context.butterfly_index(legal)], bonus);
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, board: &Board, legal: PackedMove, bonus: i32) {
        update_with_gravity(&mut self.noisy[noisy_index(board, legal)], bonus);
    }
}

#[inline(always)]
fn noisy_index(board: &Board, legal: PackedMove) -> usize {
    PieceTo::of(board, legal).index() * 8
        + board.role_at(legal.to()).map_or(0, |role| role as usize)
}

/// History gravity: the nearer an entry is to the limit, the less a bonus adds.
#[inline(always)]
pub(super) fn update_with_gravity(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
}

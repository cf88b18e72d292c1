//! The pawn hash table, for what pawns and kings alone decide. They move so seldom that it pays to
//! cache that.

use shakmaty::{Bitboard, Color, Role};

use crate::board::Board;

const BITS: u32 = 12;

/// Each side's pawns, and the kings' squares.
type Key = ([Bitboard; 2], [u8; 2]);

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PawnEntry<T> {
    key: Key,
    pub passed: Bitboard,
    pub sum: T,
}

pub(crate) struct PawnTable<T>(Vec<PawnEntry<T>>);

impl<T: Copy + Default> PawnTable<T> {
    pub fn new() -> PawnTable<T> {
        PawnTable(vec![PawnEntry::default(); 1 << BITS])
    }

    #[inline(always)]
    pub fn prefetch(&self, board: &Board) {
        let entry = &self.0[index(board)];
        crate::processor::prefetch(&entry.key);
        crate::processor::prefetch(&entry.sum);
    }

    /// On a miss, `evaluate` gives the sum and the passed pawns.
    #[inline(always)]
    pub fn entry(
        &mut self,
        board: &Board,
        evaluate: impl FnOnce() -> (T, Bitboard),
    ) -> &PawnEntry<T> {
        let pawns =
            [board.pieces(Color::White, Role::Pawn), board.pieces(Color::Black, Role::Pawn)];
        let key = (pawns, [board.king(Color::White) as u8, board.king(Color::Black) as u8]);
        let slot = &mut self.0[index(board)];
        if slot.key != key {
            let (sum, passed) = evaluate();
            *slot = PawnEntry { key, passed, sum };
        }
        slot
    }
}

#[inline(always)]
fn index(board: &Board) -> usize {
    crate::hash_index(board.role(Role::Pawn).0 ^ board.role(Role::King).0.rotate_left(29), BITS)
}

//! The board as the networks see it: from one side's perspective, so that both colours share their
//! weights.

use shakmaty::{Bitboard, Color, Square};

use super::Board;

impl Board {
    /// What a square is xored with to put a side's home rank at the bottom and its king on the right.
    #[inline(always)]
    pub fn orientation(&self, side: Color) -> usize {
        side.fold_wb(0, 56) ^ if (self.king(side).file() as usize) < 4 { 7 } else { 0 }
    }

    /// The piece on an occupied square: 0 to 5 for a side's own pawn to king, 6 to 11 for the
    /// enemy's.
    #[inline(always)]
    pub fn kind_at(&self, square: Square, side: Color) -> usize {
        let role = self.role_at(square).map_or(0, |role| role as usize - 1);
        role + 6 * usize::from(!self.side(side).contains(square))
    }

    /// The squares on which another board has something else.
    #[inline(always)]
    pub(crate) fn differences(&self, other: &Board) -> Bitboard {
        let mut changed = self.sides[0] ^ other.sides[0];
        for role in 0..self.roles.len() {
            changed |= self.roles[role] ^ other.roles[role];
        }
        changed
    }

    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling
    }
}

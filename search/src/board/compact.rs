//! A board in 24 bytes, for the millions that training holds.

use shakmaty::{Bitboard, Color, Role};

use super::Board;

/// The pieces of a game's position, turned over if need be so that White is to move.
#[derive(Debug, Clone, Copy)]
pub struct CompactBoard {
    occupied: Bitboard,
    /// As [`Board::kind_at`] gives them for the mover, in the order of the squares, two in a byte.
    kinds: [u8; 16],
}

impl From<&Board> for CompactBoard {
    fn from(board: &Board) -> CompactBoard {
        let occupied = board.turn.fold_wb(board.occupied(), board.occupied().flip_vertical());
        let kinds = occupied.into_iter().rev().fold(0, |kinds: u128, square| {
            let square = board.turn.fold_wb(square, square.flip_vertical());
            kinds << 4 | board.kind_at(square, board.turn) as u128
        });
        CompactBoard { occupied, kinds: kinds.to_le_bytes() }
    }
}

impl CompactBoard {
    /// Enough for evaluating, but not for making moves.
    #[inline(always)]
    pub fn unpacked(&self) -> Board {
        let (mut board, mut kinds) = (Board::EMPTY, u128::from_le_bytes(self.kinds));
        for square in self.occupied {
            let kind = kinds as usize & 15;
            board.put(Color::from_white(kind < 6), Role::ALL[kind % 6], square);
            kinds >>= 4;
        }
        board
    }
}

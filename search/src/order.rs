//! The order in which moves are searched.

use shakmaty::{Chess, Move, MoveList, Position as _};
use stratagem_core::exchange::{self, immediate_gain};
use stratagem_core::notation::origin;

/// How often each quiet move has refuted a line, by its two squares.
pub struct History([[i32; 64]; 64]);

impl History {
    pub fn new() -> History {
        History([[0; 64]; 64])
    }

    pub fn reward(&mut self, quiet: Move, depth: u8) {
        let count = &mut self.0[origin(quiet) as usize][quiet.to() as usize];
        *count = (*count + i32::from(depth).pow(2)).min(1 << 20);
    }

    /// The hash move, then captures that do not lose, then quiet moves, then captures that do.
    pub fn sort(&self, chess: &Chess, moves: &mut MoveList, first: Option<Move>) {
        moves.sort_by_cached_key(|&legal| {
            let greed = immediate_gain(legal) * 16 - legal.role() as i32;
            std::cmp::Reverse(match immediate_gain(legal) {
                _ if Some(legal) == first => (3, 0),
                0 => (1, self.0[origin(legal) as usize][legal.to() as usize]),
                _ if loses_material(chess, legal) => (0, greed),
                _ => (2, greed),
            })
        });
    }
}

pub fn loses_material(chess: &Chess, legal: Move) -> bool {
    !legal.is_en_passant() && exchange::of_move(chess.board(), origin(legal), legal.to()) < 0
}

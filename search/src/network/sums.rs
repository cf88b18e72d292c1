//! The sums of the network's views, kept from one evaluation to the next.
//!
//! Positions that a search evaluates in turn differ on a few squares, so only those rows are taken
//! off and added. The search need not tell of its moves, and positions that it never evaluates
//! cost nothing. Arithmetic wraps, so that no file of weights can make it fail.

use std::sync::Arc;

use shakmaty::Color;

use super::{BIAS_ROW, LAST_ROW, Network, OUTPUT_PARTS, SCALE, SUM_PARTS, output_row, stage};
use crate::Vectors;
use crate::block::{Block, update};
use crate::board::Board;
use crate::processor::lanes;

#[derive(Clone)]
struct View {
    seen: Board,
    sums: Vec<Block<i16>>,
}

pub(crate) struct Sums {
    network: Arc<Network>,
    /// For each side and each half of the board that its king may be on.
    views: [[View; 2]; 2],
    vectors: Vectors,
}

impl Sums {
    pub fn new(network: Arc<Network>, vectors: Vectors) -> Sums {
        let empty = || View { seen: Board::EMPTY, sums: network.row(BIAS_ROW).to_vec() };
        let views = [[empty(), empty()], [empty(), empty()]];
        Sums { network, views, vectors }
    }

    /// In centipawns, for the side to move.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.vectors.run(
            #[inline(always)]
            || self.evaluate_inline(board),
        )
    }

    #[inline(always)]
    fn evaluate_inline(&mut self, board: &Board) -> i32 {
        let (network, stage) = (&*self.network, stage(board.occupied().count()));
        let mut total = 0_i32;
        for (side, row) in [(board.turn, output_row(stage)), (!board.turn, output_row(stage) + 1)] {
            let view = &mut self.views[side as usize][board.orientation(side) & 1];
            view.follow(board, side, network);
            for (&sum, &weight) in lanes(&view.sums).iter().zip(lanes(network.row(row))) {
                let clipped = sum.clamp(0, SUM_PARTS as i16);
                total = total
                    .wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
            }
        }
        let output =
            total / (SUM_PARTS * OUTPUT_PARTS) + i32::from(network.row(LAST_ROW)[0].0[stage]);
        output * SCALE / SUM_PARTS
    }
}

impl View {
    #[inline(always)]
    fn follow(&mut self, board: &Board, side: Color, network: &Network) {
        let (changed, orientation) = (board.differences(&self.seen), board.orientation(side));
        for square in changed & self.seen.occupied() {
            let row =
                network.row(self.seen.kind_at(square, side) * 64 + (square as usize ^ orientation));
            update(&mut self.sums, row, i16::wrapping_sub);
        }
        for square in changed & board.occupied() {
            let row =
                network.row(board.kind_at(square, side) * 64 + (square as usize ^ orientation));
            update(&mut self.sums, row, i16::wrapping_add);
        }
        self.seen = *board;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn updates_with_any_instructions_give_the_portable_score_from_scratch_for_either_colour() {
        let network = Network::built_in();
        let afresh = |board: &Board| Sums::new(network.clone(), Vectors::PORTABLE).evaluate(board);
        for vectors in Vectors::available() {
            let mut sums = Sums::new(network.clone(), vectors);
            for position in random_positions(7, 1500) {
                let board = Board::from(position.chess());
                assert_eq!(sums.evaluate(&board), afresh(&board), "{}", position.fen());
                assert_eq!(afresh(&Board::from(position.mirrored().chess())), afresh(&board));
            }
        }
    }
}

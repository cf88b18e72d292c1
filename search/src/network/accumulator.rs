//! The NNUE's accumulators, updated incrementally from one evaluation to the next.
//!
//! Positions that a search evaluates in turn differ on a few squares, so only those rows are
//! subtracted and added. The update is lazy and works from the difference between two boards, as in
//! a Finny table: the search need not report its moves, and positions that it never evaluates cost
//! nothing. Arithmetic wraps, so that no file of weights can make it fail.

use shakmaty::{Color, Square};

use super::{BIAS_ROW, Network, QA, TILE_BLOCKS, output_row};
use crate::block::Block;
use crate::board::Board;
use crate::processor::lanes;

type Tile = [Block<i16>; TILE_BLOCKS];

/// Black's and White's perspectives of a board.
struct Accumulator {
    board: Board,
    values: [Vec<Block<i16>>; 2],
}

pub(super) struct AccumulatorCache {
    /// One for each pair of board halves that the kings may be on, since crossing over mirrors
    /// every feature.
    accumulators: [Accumulator; 4],
}

impl AccumulatorCache {
    pub fn new(network: &Network) -> AccumulatorCache {
        let values = || Color::ALL.map(|_| network.row(BIAS_ROW).to_vec());
        let accumulators =
            std::array::from_fn(|_| Accumulator { board: Board::EMPTY, values: values() });
        AccumulatorCache { accumulators }
    }

    /// Their part of the network's output.
    #[inline(always)]
    pub fn output(&mut self, board: &Board, network: &Network, bucket: usize) -> i32 {
        let half = |side| board.orientation(side) & 1;
        let accumulators = &mut self.accumulators[2 * half(Color::White) + half(Color::Black)];
        accumulators.update(board, network);
        let mut total = 0_i32;
        for (side, row) in [(board.turn, output_row(bucket)), (!board.turn, output_row(bucket) + 1)]
        {
            total = total
                .wrapping_add(screlu_dot(&accumulators.values[side as usize], network.row(row)));
        }
        total
    }
}

#[inline(always)]
pub(super) fn screlu_dot(values: &[Block<i16>], weights: &[Block<i16>]) -> i32 {
    let mut total = 0_i32;
    for (&sum, &weight) in lanes(values).iter().zip(lanes(weights)) {
        let clipped = sum.clamp(0, QA as i16);
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    total
}

impl Accumulator {
    #[inline(always)]
    fn update(&mut self, board: &Board, network: &Network) {
        let changed = board.differences(&self.board);
        let orientations = [Color::Black, Color::White].map(|side| board.orientation(side));
        let [black, white] = self.values.each_mut().map(|values| values.as_chunks_mut().0);
        for (tile, (black, white)) in black.iter_mut().zip(white).enumerate() {
            let mut values = [*black, *white];
            let weights = |board, square| {
                let [black, white] = rows(board, square, orientations);
                [network.tile(black, tile), network.tile(white, tile)]
            };
            for square in changed & self.board.occupied() {
                apply(&mut values, weights(&self.board, square), i16::wrapping_sub);
            }
            for square in changed & board.occupied() {
                apply(&mut values, weights(board, square), i16::wrapping_add);
            }
            [*black, *white] = values;
        }
        self.board = *board;
    }
}

/// A piece's feature index from Black's perspective and from White's.
#[inline(always)]
fn rows(board: &Board, square: Square, [black, white]: [usize; 2]) -> [usize; 2] {
    let (kind, square) = (board.kind_at(square, Color::White), square as usize);
    [
        if kind < 6 { kind + 6 } else { kind - 6 } * 64 + (square ^ black),
        kind * 64 + (square ^ white),
    ]
}

#[inline(always)]
fn apply(values: &mut [Tile; 2], weights: [&Tile; 2], combine: impl Fn(i16, i16) -> i16 + Copy) {
    for perspective in 0..2 {
        for block in 0..TILE_BLOCKS {
            values[perspective][block].update(&weights[perspective][block], combine);
        }
    }
}

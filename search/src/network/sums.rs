//! The sums of the network's views, kept from one evaluation to the next.
//!
//! Positions that a search evaluates in turn differ on a few squares, so only those rows are taken
//! off and added. The search need not tell of its moves, and positions that it never evaluates
//! cost nothing. Arithmetic wraps, so that no file of weights can make it fail.

use std::sync::Arc;

use shakmaty::{Color, Square};

use super::{
    BIAS_ROW, LAST_ROW, Network, OUTPUT_PARTS, SCALE, STRETCH, SUM_PARTS, output_row, stage,
    terms_lane,
};
use crate::block::Block;
use crate::board::Board;
use crate::processor::lanes;

type Stretch = [Block<i16>; STRETCH];

/// Black's and White's sums for a board.
struct Views {
    seen: Board,
    sums: [Vec<Block<i16>>; 2],
}

pub(crate) struct Sums {
    network: Arc<Network>,
    /// For each pair of halves of the board that the kings may be on.
    views: [Views; 4],
}

impl Sums {
    pub fn new(network: Arc<Network>) -> Sums {
        let sums = || Color::ALL.map(|_| network.row(BIAS_ROW).to_vec());
        let views = std::array::from_fn(|_| Views { seen: Board::EMPTY, sums: sums() });
        Sums { network, views }
    }

    /// In centipawns for the side to move, as the terms' lead is.
    #[inline(always)]
    pub fn score(&mut self, board: &Board, lead: i32) -> i32 {
        let (network, half) = (&*self.network, |side| board.orientation(side) & 1);
        let views = &mut self.views[2 * half(Color::White) + half(Color::Black)];
        views.follow(board, network);
        let (stage, mut total) = (stage(board.occupied().count()), 0_i32);
        for (side, row) in [(board.turn, output_row(stage)), (!board.turn, output_row(stage) + 1)] {
            total = total.wrapping_add(weigh(&views.sums[side as usize], network.row(row)));
        }
        let last = &network.row(LAST_ROW)[0].0;
        let output = total / (SUM_PARTS * OUTPUT_PARTS) + i32::from(last[stage]);
        let terms = lead.wrapping_mul(i32::from(last[terms_lane(stage)]));
        (output * SCALE).wrapping_add(terms) / SUM_PARTS
    }
}

#[inline(always)]
fn weigh(sums: &[Block<i16>], weights: &[Block<i16>]) -> i32 {
    let mut total = 0_i32;
    for (&sum, &weight) in lanes(sums).iter().zip(lanes(weights)) {
        let clipped = sum.clamp(0, SUM_PARTS as i16);
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    total
}

impl Views {
    #[inline(always)]
    fn follow(&mut self, board: &Board, network: &Network) {
        let changed = board.differences(&self.seen);
        let orientations = [Color::Black, Color::White].map(|side| board.orientation(side));
        let [black, white] = self.sums.each_mut().map(|sums| sums.as_chunks_mut().0);
        for (stretch, (black, white)) in black.iter_mut().zip(white).enumerate() {
            let mut sums = [*black, *white];
            let weights = |board, square| {
                let [black, white] = rows(board, square, orientations);
                [network.stretch(black, stretch), network.stretch(white, stretch)]
            };
            for square in changed & self.seen.occupied() {
                apply(&mut sums, weights(&self.seen, square), i16::wrapping_sub);
            }
            for square in changed & board.occupied() {
                apply(&mut sums, weights(board, square), i16::wrapping_add);
            }
            [*black, *white] = sums;
        }
        self.seen = *board;
    }
}

/// A man's row in Black's view and in White's.
#[inline(always)]
fn rows(board: &Board, square: Square, [black, white]: [usize; 2]) -> [usize; 2] {
    let (kind, square) = (board.kind_at(square, Color::White), square as usize);
    [
        if kind < 6 { kind + 6 } else { kind - 6 } * 64 + (square ^ black),
        kind * 64 + (square ^ white),
    ]
}

#[inline(always)]
fn apply(
    sums: &mut [Stretch; 2],
    weights: [&Stretch; 2],
    combine: impl Fn(i16, i16) -> i16 + Copy,
) {
    for view in 0..2 {
        for block in 0..STRETCH {
            sums[view][block].update(&weights[view][block], combine);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluation::{Evaluator, TermScore};
    use crate::testing::random_positions;
    use crate::{Vectors, Weights};

    #[test]
    fn updates_give_the_score_from_scratch_for_either_colour() {
        let network = Network::built_in();
        let mut sums = Sums::new(network.clone());
        for position in random_positions(7, 1500) {
            let board = Board::from(position.chess());
            let lead = TermScore::of(&board, &Weights::terms()).lead;
            let afresh = |board| Sums::new(network.clone()).score(&board, lead);
            assert_eq!(sums.score(&board, lead), afresh(board), "{}", position.fen());
            assert_eq!(afresh(Board::from(position.mirrored().chess())), afresh(board));
        }
    }

    #[test]
    fn all_vector_instructions_give_the_portable_score() {
        for vectors in Vectors::available() {
            let [mut own, mut portable] =
                [vectors, Vectors::PORTABLE].map(|it| Evaluator::new(Weights::default(), it));
            for position in random_positions(7, 1500) {
                let board = Board::from(position.chess());
                assert_eq!(own.evaluate(&board), portable.evaluate(&board), "{}", position.fen());
            }
        }
    }
}

//! The NNUE's forward pass for a search, with what it keeps from one position to the next.

use std::sync::Arc;

use shakmaty::Color;

use super::accumulator::AccumulatorCache;
use super::{LAST_ROW, Network, QA, QB, SCALE, output_bucket, terms_lane};
use crate::block::Block;
use crate::board::Board;
use crate::evaluation::{InputBuffer, PawnTable, phase, taper};

pub(crate) struct NetworkEvaluator {
    network: Arc<Network>,
    accumulators: AccumulatorCache,
    /// The term layer's sums, with Black to move and with White.
    pawn_table: PawnTable<[Block<i16>; 2]>,
    inputs: Box<InputBuffer>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>) -> NetworkEvaluator {
        let accumulators = AccumulatorCache::new(&network);
        NetworkEvaluator {
            network,
            accumulators,
            pawn_table: PawnTable::new(),
            inputs: Box::default(),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, board: &Board) {
        self.pawn_table.prefetch(board);
    }

    /// For the side to move.
    #[inline(always)]
    pub fn score(&mut self, board: &Board) -> i32 {
        let bucket = output_bucket(board.occupied().count());
        let of_pieces = self.accumulators.output(board, &self.network, bucket);
        let sums = self.term_sums(board);
        let (of_terms, lead) = self.network.term_layer.output(sums, bucket);
        let last = &self.network.row(LAST_ROW)[0].0;
        let output = of_pieces.wrapping_add(of_terms) / (QA * QB) + i32::from(last[bucket]);
        let lead = taper(lead, phase(board)).wrapping_mul(i32::from(last[terms_lane(bucket)]));
        (output * SCALE).wrapping_add(lead) / QA
    }

    #[inline(always)]
    fn term_sums(&mut self, board: &Board) -> Block<i16> {
        let (layer, buffer) = (&self.network.term_layer, &mut self.inputs);
        let entry = self.pawn_table.entry(
            board,
            #[inline(always)]
            || {
                let (inputs, passed) = buffer.of_pawns_and_kings(board);
                let black = layer.add(layer.biases(), inputs, Color::Black);
                ([black, layer.add(layer.biases(), inputs, Color::White)], passed)
            },
        );
        layer.add(entry.sum[board.turn as usize], buffer.of_pieces(board, entry.passed), board.turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluation::Evaluator;
    use crate::testing::random_positions;
    use crate::{Simd, Weights};

    #[test]
    fn updates_give_the_score_from_scratch_for_either_colour() {
        let network = Network::built_in();
        let mut cache = NetworkEvaluator::new(network.clone());
        for position in random_positions(7, 1500) {
            let board = Board::from(position.chess());
            let from_scratch = |board| NetworkEvaluator::new(network.clone()).score(&board);
            assert_eq!(cache.score(&board), from_scratch(board), "{}", position.fen());
            assert_eq!(from_scratch(Board::from(position.mirrored().chess())), from_scratch(board));
        }
    }

    #[test]
    fn all_simd_widths_give_the_portable_score() {
        for simd in Simd::available() {
            let [mut own, mut portable] =
                [simd, Simd::PORTABLE].map(|it| Evaluator::new(Weights::default(), it));
            for position in random_positions(7, 1500) {
                let board = Board::from(position.chess());
                assert_eq!(own.evaluate(&board), portable.evaluate(&board), "{}", position.fen());
            }
        }
    }
}

//! The network's second hidden layer, beside the accumulators. Its inputs are the handcrafted terms
//! and some details, which know of attacks and mobility. Those are too many to update from move to
//! move, so the layer is only one block wide.

use shakmaty::Color;

use super::{OUTPUT_BUCKETS, QA, QB, accumulator::screlu_dot};
use crate::Weights;
use crate::block::Block;
use crate::evaluation::{INPUT_COUNT, Input, TaperedScore};

/// Its rows: two for each input, then the biases, then the output weights of each bucket.
pub const TERM_BIAS_ROW: usize = 2 * INPUT_COUNT;
pub const TERM_ROWS: usize = TERM_BIAS_ROW + 1 + OUTPUT_BUCKETS;
/// The first lanes are no units. They add up the terms' own opening and endgame weights, which so
/// cost nothing more.
pub const FIRST_UNIT: usize = 2;
/// An input may count many times, so its weights have so many more bits.
const EXTRA_BITS: u32 = 3;

pub(super) fn quantisation(row: usize) -> i32 {
    if row > TERM_BIAS_ROW { QB } else { QA << EXTRA_BITS }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct TermLayer(Vec<Block<i16>>);

impl TermLayer {
    /// Rows that are missing are 0.
    pub fn new(rows: &[Block<i16>]) -> TermLayer {
        let (mut rows, terms) = (rows.to_vec(), Weights::terms());
        rows.resize(TERM_ROWS, Block::default());
        for (index, row) in rows.iter_mut().enumerate() {
            let weight = terms.pairs().get(index / 2).copied().unwrap_or_default();
            let sign = if index % 2 == 0 { 1 } else { -1 };
            row.0[..FIRST_UNIT]
                .copy_from_slice(&[weight.opening(), weight.endgame()].map(|it| sign * it as i16));
        }
        TermLayer(rows)
    }

    #[inline(always)]
    pub fn biases(&self) -> Block<i16> {
        self.0[TERM_BIAS_ROW]
    }

    #[inline(always)]
    pub fn add(&self, mut sums: Block<i16>, inputs: &[Input], turn: Color) -> Block<i16> {
        for input in inputs {
            let add = |sum: i16, weight: i16| sum.wrapping_add(weight.wrapping_mul(input.times()));
            sums.update(&self.0[input.row(turn)], add);
        }
        // Left to see which lanes are read later, the compiler works the block in five pieces.
        std::hint::black_box(sums)
    }

    /// Its part of the network's output, and the terms' own sum.
    #[inline(always)]
    pub fn output(&self, sums: Block<i16>, bucket: usize) -> (i32, TaperedScore) {
        let units = [sums.map(|sum| sum >> EXTRA_BITS)];
        let weights = std::slice::from_ref(&self.0[TERM_BIAS_ROW + 1 + bucket]);
        (screlu_dot(&units, weights), TaperedScore::new(sums.0[0].into(), sums.0[1].into()))
    }
}

//! The NNUE that evaluates for the alpha-beta search: (768 → N) × 2 → 1, quantised to integers.
//!
//! Each side has a perspective: its own pieces first, its back rank at the bottom, mirrored to put
//! its king on the right. A perspective's accumulator sums one row of weights for each piece. The
//! activation is SCReLU (clipped to between 0 and 1, then squared), and the output bucket is chosen
//! by the number of pieces. To the output is added the handcrafted evaluation, times a weight of
//! its own. Its terms know of attacks and mobility, which a network this small is slow to learn,
//! and the network learns what they miss.

mod accumulator;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use stratagem_core::checksummed::Format;

use crate::block::{Block, LANES};
pub(crate) use accumulator::AccumulatorCache;

pub const FORMAT: Format = Format { name: "evaluation-network", version: 1 };
/// The rows: one for each piece type on each square, then the accumulator's biases, then two rows
/// of output weights for each bucket, and last a row that begins with the buckets' own biases and
/// their weights for the handcrafted terms.
pub const BIAS_ROW: usize = 12 * 64;
pub const LAST_ROW: usize = BIAS_ROW + 1 + 2 * OUTPUT_BUCKETS;
const OUTPUT_BUCKETS: usize = 4;
/// The centipawns of an output of 1.
pub const SCALE: i32 = 300;
/// So many blocks of each accumulator are updated at once, which the registers can hold.
const TILE_BLOCKS: usize = 2;
/// The width of an accumulator is a multiple of this.
pub const WIDTH_STEP: usize = TILE_BLOCKS * LANES;
pub const MAX_BLOCKS: usize = 16;
/// The quantisation factors, of the accumulator and of the output weights.
const QA: i32 = 255;
const QB: i32 = 64;
/// With no weight larger, a clipped activation times an output weight fits in 16 bits, as does any
/// accumulator value.
pub const MAX_WEIGHT: f32 = 1.98;

#[inline(always)]
pub fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 8).min(OUTPUT_BUCKETS - 1)
}

/// The output weights for the side to move. The next row has those of the other perspective.
#[inline(always)]
pub fn output_row(bucket: usize) -> usize {
    BIAS_ROW + 1 + 2 * bucket
}

/// Where the last row has the weight of the terms' sum.
#[inline(always)]
pub fn terms_lane(bucket: usize) -> usize {
    OUTPUT_BUCKETS + bucket
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Block<i16>>", into = "Vec<Block<i16>>")]
pub struct Network {
    blocks: Vec<Block<i16>>,
    blocks_per_row: usize,
}

impl TryFrom<Vec<Block<i16>>> for Network {
    type Error = &'static str;

    fn try_from(blocks: Vec<Block<i16>>) -> Result<Network, &'static str> {
        let blocks_per_row = blocks.len() / (LAST_ROW + 1);
        let fits = blocks.len().is_multiple_of(LAST_ROW + 1)
            && blocks_per_row.is_multiple_of(TILE_BLOCKS)
            && (1..=MAX_BLOCKS).contains(&blocks_per_row);
        fits.then_some(Network { blocks, blocks_per_row }).ok_or("the network has another shape")
    }
}

impl From<Network> for Vec<Block<i16>> {
    fn from(network: Network) -> Vec<Block<i16>> {
        network.blocks
    }
}

impl Network {
    pub(crate) fn built_in() -> Arc<Network> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(FORMAT.decode(stratagem_models::NNUE).expect("a test reads this file"))
        });
        BUILT_IN.clone()
    }

    /// From whole rows of floats, as training has them.
    pub fn rounded(parameters: &[Block<f32>]) -> Network {
        let blocks_per_row = parameters.len() / (LAST_ROW + 1);
        let rounded = |(index, block): (usize, &Block<f32>)| {
            block.quantised(quantisation(index / blocks_per_row))
        };
        Network { blocks: parameters.iter().enumerate().map(rounded).collect(), blocks_per_row }
    }

    pub fn parameters(&self) -> Vec<Block<f32>> {
        let blocks = self.blocks.iter().enumerate();
        blocks
            .map(|(index, block)| block.dequantised(quantisation(index / self.blocks_per_row)))
            .collect()
    }

    /// The size of one perspective's accumulator.
    pub fn width(&self) -> usize {
        self.blocks_per_row * LANES
    }

    #[inline(always)]
    fn tile(&self, row: usize, tile: usize) -> &[Block<i16>; TILE_BLOCKS] {
        &self.blocks.as_chunks().0[row * (self.blocks_per_row / TILE_BLOCKS) + tile]
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Block<i16>] {
        &self.blocks[row * self.blocks_per_row..][..self.blocks_per_row]
    }
}

fn quantisation(row: usize) -> i32 {
    if (BIAS_ROW + 1..LAST_ROW).contains(&row) { QB } else { QA }
}

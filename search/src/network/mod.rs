//! The NNUE that evaluates for the alpha-beta search: (768 → N) × 2 → 1, quantised to integers.
//!
//! Each side has a perspective: its own pieces first, its back rank at the bottom, mirrored to put
//! its king on the right. A perspective's accumulator sums one row of weights for each piece. The
//! activation is SCReLU (clipped to between 0 and 1, then squared), and the output bucket is chosen
//! by the number of pieces. A small [second layer](term_layer) over the handcrafted terms feeds the
//! same output, and so does the terms' own sum, times a weight.

mod accumulator;
mod evaluator;
pub mod term_layer;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use stratagem_core::checksummed::{FileError, Format};

use crate::block::{Block, LANES};
pub(crate) use evaluator::NetworkEvaluator;
use term_layer::{TERM_ROWS, TermLayer};

pub const FORMAT: Format = Format { name: "evaluation-network", version: 2 };
/// Its blocks end before the term layer.
const FIRST_FORMAT: Format = Format { version: 1, ..FORMAT };
/// The rows: one for each piece type on each square, then the accumulator's biases, then two rows
/// of output weights for each bucket, and last a row that begins with the buckets' own biases and
/// their weights for the terms' sum. The blocks of the term layer follow.
pub const BIAS_ROW: usize = 12 * 64;
pub const LAST_ROW: usize = BIAS_ROW + 1 + 2 * OUTPUT_BUCKETS;
pub const OUTPUT_BUCKETS: usize = 4;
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

/// The blocks of one row, in a network of so many blocks with its term layer.
#[inline(always)]
pub fn blocks_per_row(blocks: usize) -> usize {
    (blocks - TERM_ROWS) / (LAST_ROW + 1)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Block<i16>>", into = "Vec<Block<i16>>")]
pub struct Network {
    blocks: Vec<Block<i16>>,
    blocks_per_row: usize,
    term_layer: TermLayer,
}

impl TryFrom<Vec<Block<i16>>> for Network {
    type Error = &'static str;

    fn try_from(blocks: Vec<Block<i16>>) -> Result<Network, &'static str> {
        let fits = |width: &usize| {
            [0, TERM_ROWS].map(|it| it + width * (LAST_ROW + 1)).contains(&blocks.len())
        };
        let width = (TILE_BLOCKS..=MAX_BLOCKS).step_by(TILE_BLOCKS).find(fits);
        Ok(Network::new(blocks, width.ok_or("the network has another shape")?))
    }
}

impl From<Network> for Vec<Block<i16>> {
    fn from(network: Network) -> Vec<Block<i16>> {
        network.blocks
    }
}

impl Network {
    fn new(blocks: Vec<Block<i16>>, blocks_per_row: usize) -> Network {
        let term_layer = TermLayer::new(&blocks[blocks_per_row * (LAST_ROW + 1)..]);
        Network { blocks, blocks_per_row, term_layer }
    }

    pub fn read(path: &Path) -> Result<Network, FileError> {
        let is_first = FORMAT.version_of(path) == Some(FIRST_FORMAT.version);
        if is_first { FIRST_FORMAT } else { FORMAT }.read(path)
    }

    pub(crate) fn built_in() -> Arc<Network> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(FORMAT.decode(stratagem_models::NNUE).expect("a test reads this file"))
        });
        BUILT_IN.clone()
    }

    /// From whole rows of floats, as training has them.
    pub fn rounded(parameters: &[Block<f32>]) -> Network {
        let width = blocks_per_row(parameters.len());
        let blocks = parameters.iter().enumerate();
        Network::new(
            blocks.map(|(index, it)| it.quantised(quantisation(index, width))).collect(),
            width,
        )
    }

    /// As the file has them, so perhaps with no term layer.
    pub fn parameters(&self) -> Vec<Block<f32>> {
        let blocks = self.blocks.iter().enumerate();
        blocks.map(|(index, it)| it.dequantised(quantisation(index, self.blocks_per_row))).collect()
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

fn quantisation(block: usize, blocks_per_row: usize) -> i32 {
    match block.checked_sub(blocks_per_row * (LAST_ROW + 1)) {
        Some(row) => term_layer::quantisation(row),
        None if (BIAS_ROW + 1..LAST_ROW).contains(&(block / blocks_per_row)) => QB,
        None => QA,
    }
}

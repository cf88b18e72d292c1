//! The network that evaluates for the alpha-beta search (an NNUE), in whole numbers.
//!
//! Each side has a view of the board: its own men first, its home rank at the bottom, its king on
//! the right. A view sums one row of weights for each man. Each sum is clipped to between 0 and 1
//! and squared, and the score weighs the mover's and the other side's by how many men are left.
//! To that it adds the sum of the named terms, times a weight of its own. The terms know of
//! attacks and mobility, which a network this small is slow to learn, and it learns what they miss.

mod sums;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use stratagem_core::sealed::Format;

use crate::block::{Block, LANES};
pub(crate) use sums::Sums;

pub const FORMAT: Format = Format { name: "evaluation-network", version: 1 };
/// The rows: one for each kind of man on each square, then the biases of the sums, then two rows
/// of output weights for each stage, and last a row that begins with the stages' own biases and
/// their weights for the terms.
pub const BIAS_ROW: usize = 12 * 64;
pub const LAST_ROW: usize = BIAS_ROW + 1 + 2 * STAGES;
const STAGES: usize = 4;
/// The centipawns of an output of 1.
pub const SCALE: i32 = 300;
/// So many blocks of each view are worked at once, which the registers can hold.
const STRETCH: usize = 2;
/// The number of sums in a view is a multiple of this.
pub const WIDTH_STEP: usize = STRETCH * LANES;
pub const MOST_BLOCKS: usize = 16;
/// The parts in a unit, for sums and for output weights.
const SUM_PARTS: i32 = 255;
const OUTPUT_PARTS: i32 = 64;
/// With no weight larger, a clipped sum times an output weight fits in 16 bits, as does any sum.
pub const LARGEST_WEIGHT: f32 = 1.98;

#[inline(always)]
pub fn stage(men: usize) -> usize {
    (men.saturating_sub(1) / 8).min(STAGES - 1)
}

/// The output weights of the mover's view. The next row has those of the other.
#[inline(always)]
pub fn output_row(stage: usize) -> usize {
    BIAS_ROW + 1 + 2 * stage
}

/// Where the last row has the weight of the terms' sum.
#[inline(always)]
pub fn terms_lane(stage: usize) -> usize {
    STAGES + stage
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
            && blocks_per_row.is_multiple_of(STRETCH)
            && (1..=MOST_BLOCKS).contains(&blocks_per_row);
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
            Arc::new(
                FORMAT.unseal(&include_bytes!("fallback.net")[..]).expect("a test reads this file"),
            )
        });
        BUILT_IN.clone()
    }

    /// From whole rows of floats, as training has them.
    pub fn rounded(parameters: &[Block<f32>]) -> Network {
        let blocks_per_row = parameters.len() / (LAST_ROW + 1);
        let rounded =
            |(index, block): (usize, &Block<f32>)| block.rounded(parts(index / blocks_per_row));
        Network { blocks: parameters.iter().enumerate().map(rounded).collect(), blocks_per_row }
    }

    pub fn parameters(&self) -> Vec<Block<f32>> {
        let blocks = self.blocks.iter().enumerate();
        blocks.map(|(index, block)| block.in_units(parts(index / self.blocks_per_row))).collect()
    }

    /// The sums in a view.
    pub fn width(&self) -> usize {
        self.blocks_per_row * LANES
    }

    #[inline(always)]
    fn stretch(&self, row: usize, stretch: usize) -> &[Block<i16>; STRETCH] {
        &self.blocks.as_chunks().0[row * (self.blocks_per_row / STRETCH) + stretch]
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Block<i16>] {
        &self.blocks[row * self.blocks_per_row..][..self.blocks_per_row]
    }
}

fn parts(row: usize) -> i32 {
    if (BIAS_ROW + 1..LAST_ROW).contains(&row) { OUTPUT_PARTS } else { SUM_PARTS }
}

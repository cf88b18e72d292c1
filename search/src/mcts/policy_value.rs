//! The policy-value network of MCTS: one hidden layer, with a value head and a policy head.
//!
//! The weight rows of a position's active features are summed, and go through a ReLU. The value is
//! the tanh of their dot product with one more row. A move's logit is their dot product with the
//! sum of that move's feature rows.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::checksummed::Format;

use super::features::{EARLIER_POSITIONS, InputFeatures, ROWS, VALUE_ROW};
use crate::Simd;
use crate::block::{Block, add_scaled, dot};
use crate::board::{Board, PackedMove};

pub const FORMAT: Format = Format { name: "mcts-network", version: 1 };
pub const BLOCKS_PER_ROW: usize = 4;
/// The file has the weights as integers, with 1.0 stored as this.
const QUANTISATION: i32 = 2048;

pub type Row = [Block<f32>; BLOCKS_PER_ROW];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Block<i16>>", into = "Vec<Block<i16>>")]
pub struct PolicyValueNetwork {
    rows: Vec<Row>,
}

impl TryFrom<Vec<Block<i16>>> for PolicyValueNetwork {
    type Error = &'static str;

    fn try_from(blocks: Vec<Block<i16>>) -> Result<PolicyValueNetwork, &'static str> {
        let rows =
            blocks.as_chunks().0.iter().map(|row| row.map(|block| block.dequantised(QUANTISATION)));
        let fits = blocks.len() == ROWS * BLOCKS_PER_ROW;
        fits.then(|| PolicyValueNetwork { rows: rows.collect() })
            .ok_or("the network has another shape")
    }
}

impl From<PolicyValueNetwork> for Vec<Block<i16>> {
    fn from(network: PolicyValueNetwork) -> Vec<Block<i16>> {
        network.parameters().iter().map(|block| block.quantised(QUANTISATION)).collect()
    }
}

impl PolicyValueNetwork {
    pub(crate) fn built_in() -> Arc<PolicyValueNetwork> {
        static BUILT_IN: LazyLock<Arc<PolicyValueNetwork>> = LazyLock::new(|| {
            Arc::new(FORMAT.decode(stratagem_models::POLICY_VALUE).expect("a test reads this file"))
        });
        BUILT_IN.clone()
    }

    /// From all the rows, as exactly as a file would have them.
    pub fn rounded(parameters: &[Block<f32>]) -> PolicyValueNetwork {
        let rounded = |block: Block<f32>| block.quantised(QUANTISATION).dequantised(QUANTISATION);
        PolicyValueNetwork {
            rows: parameters.as_chunks().0.iter().map(|row| row.map(rounded)).collect(),
        }
    }

    pub fn parameters(&self) -> &[Block<f32>] {
        self.rows.as_flattened()
    }

    /// The value of a position, and the prior of each legal move. No move is made.
    pub fn predict(&self, position: &Position) -> (f32, Vec<(Move, f32)>) {
        let (line, moves) = (recent_boards(position, 0), position.legal_moves());
        let packed: Vec<PackedMove> = moves.iter().map(|&legal| PackedMove::pack(legal)).collect();
        let priors = self.priors(&line, &packed, Simd::best());
        (self.value(&line, Simd::best()), moves.into_iter().zip(priors).collect())
    }

    /// For the side to move at the end of a line: from -1, a loss, to 1.
    pub(super) fn value(&self, line: &[Board], simd: Simd) -> f32 {
        simd.run(
            #[inline(always)]
            || dot(&self.hidden(&InputFeatures::new(line)), &self.rows[VALUE_ROW]).tanh(),
        )
    }

    pub(super) fn priors(&self, line: &[Board], moves: &[PackedMove], simd: Simd) -> Vec<f32> {
        let mut logits = vec![0.0; moves.len()];
        simd.run(
            #[inline(always)]
            || {
                let features = InputFeatures::new(line);
                let hidden = self.hidden(&features);
                for (logit, &legal) in logits.iter_mut().zip(moves) {
                    *logit = dot(&hidden, &accumulate(&self.rows, &features.move_rows(legal)));
                }
            },
        );
        softmax(&mut logits);
        logits
    }

    #[inline(always)]
    fn hidden(&self, features: &InputFeatures) -> Row {
        let mut accumulator = Row::default();
        features.position_rows(
            #[inline(always)]
            |row| add_scaled(&mut accumulator, &self.rows[row], 1.0),
        );
        relu(accumulator)
    }
}

#[inline(always)]
pub fn accumulate(rows: &[Row], active: &[u16]) -> Row {
    let mut accumulator = Row::default();
    for &row in active {
        add_scaled(&mut accumulator, &rows[usize::from(row)], 1.0);
    }
    accumulator
}

/// The first unit is always 1, and so gives each head a bias.
#[inline(always)]
pub fn relu(mut accumulator: Row) -> Row {
    for block in &mut accumulator {
        *block = block.map(|sum| if sum > 0.0 { sum } else { 0.0 });
    }
    accumulator[0].0[0] = 1.0;
    accumulator
}

pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|logit| *logit /= total);
}

/// The position, last, after as many earlier ones as the network sees, or more.
pub(super) fn recent_boards(position: &Position, earlier: usize) -> Vec<Board> {
    let recent = position.history().take(1 + earlier.max(EARLIER_POSITIONS));
    let mut boards: Vec<Board> = recent.map(|past| Board::from(past.chess())).collect();
    boards.reverse();
    boards
}

//! The network of the tree search: one hidden layer, with a head for the value and one for moves.
//!
//! The rows of a position's facts are summed, and negative sums become 0. The value is the tanh of
//! those times one more row. A move's weight in a softmax is the same sums times the move's rows.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::sealed::Format;

use super::sight::{EARLIER_POSITIONS, ROWS, Sight, VALUE_ROW};
use crate::Vectors;
use crate::block::{Block, add_scaled, dot};
use crate::board::{Board, PackedMove};

pub const FORMAT: Format = Format { name: "mcts-network", version: 1 };
pub const BLOCKS_PER_ROW: usize = 4;
/// The file has weights in these parts of a unit.
const PARTS: i32 = 2048;

pub type Row = [Block<f32>; BLOCKS_PER_ROW];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Block<i16>>", into = "Vec<Block<i16>>")]
pub struct Guide {
    rows: Vec<Row>,
}

impl TryFrom<Vec<Block<i16>>> for Guide {
    type Error = &'static str;

    fn try_from(blocks: Vec<Block<i16>>) -> Result<Guide, &'static str> {
        let rows = blocks.as_chunks().0.iter().map(|row| row.map(|block| block.in_units(PARTS)));
        let fits = blocks.len() == ROWS * BLOCKS_PER_ROW;
        fits.then(|| Guide { rows: rows.collect() }).ok_or("the network has another shape")
    }
}

impl From<Guide> for Vec<Block<i16>> {
    fn from(guide: Guide) -> Vec<Block<i16>> {
        guide.parameters().iter().map(|block| block.rounded(PARTS)).collect()
    }
}

impl Guide {
    pub(crate) fn built_in() -> Arc<Guide> {
        static BUILT_IN: LazyLock<Arc<Guide>> = LazyLock::new(|| {
            Arc::new(
                FORMAT.unseal(&include_bytes!("guide.net")[..]).expect("a test reads this file"),
            )
        });
        BUILT_IN.clone()
    }

    /// From all the rows, as exactly as a file would have them.
    pub fn rounded(parameters: &[Block<f32>]) -> Guide {
        let rounded = |block: Block<f32>| block.rounded(PARTS).in_units(PARTS);
        Guide { rows: parameters.as_chunks().0.iter().map(|row| row.map(rounded)).collect() }
    }

    pub fn parameters(&self) -> &[Block<f32>] {
        self.rows.as_flattened()
    }

    /// The value of a position, and the probability of each legal move. No move is made.
    pub fn opinion(&self, position: &Position) -> (f32, Vec<(Move, f32)>) {
        let (line, moves) = (recent_boards(position, 0), position.legal_moves());
        let packed: Vec<PackedMove> = moves.iter().map(|&legal| PackedMove::pack(legal)).collect();
        let priors = self.priors(&line, &packed, Vectors::best());
        (self.value(&line, Vectors::best()), moves.into_iter().zip(priors).collect())
    }

    /// For the side to move at the end of a line: from -1, a loss, to 1.
    pub(super) fn value(&self, line: &[Board], vectors: Vectors) -> f32 {
        vectors.run(
            #[inline(always)]
            || dot(&self.hidden(&Sight::new(line)), &self.rows[VALUE_ROW]).tanh(),
        )
    }

    pub(super) fn priors(
        &self,
        line: &[Board],
        moves: &[PackedMove],
        vectors: Vectors,
    ) -> Vec<f32> {
        let mut weights = vec![0.0; moves.len()];
        vectors.run(
            #[inline(always)]
            || {
                let sight = Sight::new(line);
                let hidden = self.hidden(&sight);
                for (weight, &legal) in weights.iter_mut().zip(moves) {
                    *weight = dot(&hidden, &summed(&self.rows, &sight.move_rows(legal)));
                }
            },
        );
        softmax(&mut weights);
        weights
    }

    #[inline(always)]
    fn hidden(&self, sight: &Sight) -> Row {
        let mut sums = Row::default();
        sight.position_rows(
            #[inline(always)]
            |row| add_scaled(&mut sums, &self.rows[row], 1.0),
        );
        activated(sums)
    }
}

#[inline(always)]
pub fn summed(rows: &[Row], picked: &[u16]) -> Row {
    let mut sums = Row::default();
    for &row in picked {
        add_scaled(&mut sums, &rows[usize::from(row)], 1.0);
    }
    sums
}

/// The first unit is always 1, and so gives each head a bias.
#[inline(always)]
pub fn activated(mut sums: Row) -> Row {
    for block in &mut sums {
        *block = block.map(|sum| if sum > 0.0 { sum } else { 0.0 });
    }
    sums[0].0[0] = 1.0;
    sums
}

pub fn softmax(weights: &mut [f32]) {
    let highest = weights.iter().copied().fold(f32::MIN, f32::max);
    weights.iter_mut().for_each(|weight| *weight = (*weight - highest).exp());
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
}

/// The position, last, after as many earlier ones as the guide sees, or more.
pub(super) fn recent_boards(position: &Position, earlier: usize) -> Vec<Board> {
    let recent = position.history().take(1 + earlier.max(EARLIER_POSITIONS));
    let mut boards: Vec<Board> = recent.map(|past| Board::from(past.chess())).collect();
    boards.reverse();
    boards
}

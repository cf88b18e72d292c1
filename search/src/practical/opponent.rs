//! A model of a fallible player: how likely he is to make each move.
//!
//! It is a softmax over a few traits of a move. Each trait's weight is a straight line in the rating.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use shakmaty::{Move, Role};
use stratagem_core::sealed::Format;
use stratagem_core::{Position, exchange, notation};

use super::Reply;
use crate::board::{Board, PackedMove};
use crate::mcts::guide::softmax;

pub const FORMAT: Format = Format { name: "opponent", version: 1 };
pub const TRAITS: [&str; 14] = [
    "loss at a glance, by its logarithm",
    "loss at a glance, up to three pawns",
    "loss at a second look, by its logarithm",
    "loss at a second look, up to three pawns",
    "capture",
    "pawns won by the exchange",
    "takes the man that has just moved",
    "check",
    "gives material away",
    "retreat",
    "castling",
    "other move of the king",
    "pawn move",
    "underpromotion",
];
/// The model is not stretched past the ratings of real players.
pub const RATINGS: std::ops::RangeInclusive<u16> = 800..=2800;
pub const USUAL_RATING: u16 = 1500;
const RATING_STEP: f32 = 500.0;
/// In pawns.
const LARGEST_LOSS: f32 = 10.0;
const LARGEST_WEIGHT: f32 = 100.0;

pub type Traits = [f32; TRAITS.len()];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Opponent {
    /// At the usual rating, and for each step above it.
    pub weights: [Traits; 2],
}

impl Opponent {
    pub(crate) fn built_in() -> Arc<Opponent> {
        static BUILT_IN: LazyLock<Arc<Opponent>> = LazyLock::new(|| {
            Arc::new(
                FORMAT.unseal(&include_bytes!("opponent.net")[..]).expect("a test reads this file"),
            )
        });
        BUILT_IN.clone()
    }

    pub(crate) fn is_sane(&self) -> bool {
        self.weights.as_flattened().iter().all(|weight| weight.abs() <= LARGEST_WEIGHT)
    }

    /// They add up to 1.
    pub fn chances(&self, moves: &[Traits], rating: u16) -> Vec<f32> {
        let [usual, slope] = &self.weights;
        let weights: Traits = std::array::from_fn(|at| usual[at] + slope[at] * steps(rating));
        let appeal = |traits: &Traits| traits.iter().zip(&weights).map(|(a, b)| a * b).sum();
        let mut chances: Vec<f32> = moves.iter().map(appeal).collect();
        softmax(&mut chances);
        chances
    }
}

/// How far a rating is above the usual one.
pub fn steps(rating: u16) -> f32 {
    let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
    (f32::from(rating) - f32::from(USUAL_RATING)) / RATING_STEP
}

/// For each of all the moves of a position.
pub fn traits(position: &Position, replies: &[Reply]) -> Vec<Traits> {
    let best_glance = replies.iter().map(|reply| reply.glance).max().unwrap_or(0);
    let losses = |reply: &Reply| [best_glance - reply.glance, reply.loss];
    let board = Board::from(position.chess());
    replies.iter().map(|reply| of_move(position, &board, reply.line[0], losses(reply))).collect()
}

fn of_move(position: &Position, board: &Board, played: Move, losses: [i32; 2]) -> Traits {
    let [glance, look] = losses.map(|loss| (loss as f32 / 100.0).min(LARGEST_LOSS));
    let rank = |square: shakmaty::Square| position.turn().relative_rank(square.rank());
    let gain = exchange::of_legal(position.board(), played);
    [
        (2.0 * glance).ln_1p(),
        glance.min(3.0),
        (2.0 * look).ln_1p(),
        look.min(3.0),
        played.is_capture().into(),
        gain.clamp(0, 3) as f32,
        (played.is_capture() && position.last_move().map(Move::to) == Some(played.to())).into(),
        board.checks_directly(PackedMove::pack(played)).into(),
        (gain < 0).into(),
        (rank(played.to()) < rank(notation::origin(played))).into(),
        played.is_castle().into(),
        (played.role() == Role::King && !played.is_castle()).into(),
        (played.role() == Role::Pawn).into(),
        notation::is_underpromotion(played).into(),
    ]
}

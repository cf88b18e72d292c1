//! The opponent model: how likely a fallible player is to make each move.
//!
//! It is a softmax over a few move features. Each feature's weight is linear in the rating.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use shakmaty::{Move, Role};
use stratagem_core::checksummed::Format;
use stratagem_core::{Position, exchange, notation};

use super::OpponentReply;
use crate::board::{Board, PackedMove};
use crate::mcts::policy_value::softmax;

pub const FORMAT: Format = Format { name: "opponent", version: 1 };
pub const FEATURE_NAMES: [&str; 14] = [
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
pub const DEFAULT_RATING: u16 = 1500;
const RATING_STEP: f32 = 500.0;
/// In pawns.
const MAX_LOSS: f32 = 10.0;
const MAX_WEIGHT: f32 = 100.0;

pub type MoveFeatures = [f32; FEATURE_NAMES.len()];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OpponentModel {
    /// At the default rating, and for each step above it.
    pub weights: [MoveFeatures; 2],
}

impl OpponentModel {
    pub(crate) fn built_in() -> Arc<OpponentModel> {
        static BUILT_IN: LazyLock<Arc<OpponentModel>> = LazyLock::new(|| {
            Arc::new(FORMAT.decode(stratagem_models::OPPONENT).expect("a test reads this file"))
        });
        BUILT_IN.clone()
    }

    pub(crate) fn is_sane(&self) -> bool {
        self.weights.as_flattened().iter().all(|weight| weight.abs() <= MAX_WEIGHT)
    }

    /// They add up to 1.
    pub fn probabilities(&self, moves: &[MoveFeatures], rating: u16) -> Vec<f32> {
        let [base, slope] = &self.weights;
        let weights: MoveFeatures =
            std::array::from_fn(|at| base[at] + slope[at] * normalised_rating(rating));
        let logit =
            |features: &MoveFeatures| features.iter().zip(&weights).map(|(a, b)| a * b).sum();
        let mut probabilities: Vec<f32> = moves.iter().map(logit).collect();
        softmax(&mut probabilities);
        probabilities
    }
}

/// How many steps a rating is above the default one.
pub fn normalised_rating(rating: u16) -> f32 {
    let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
    (f32::from(rating) - f32::from(DEFAULT_RATING)) / RATING_STEP
}

/// For each of all the moves of a position.
pub fn move_features(position: &Position, replies: &[OpponentReply]) -> Vec<MoveFeatures> {
    let best_shallow_score = replies.iter().map(|reply| reply.shallow_score).max().unwrap_or(0);
    let losses = |reply: &OpponentReply| [best_shallow_score - reply.shallow_score, reply.loss];
    let board = Board::from(position.chess());
    replies.iter().map(|reply| of_move(position, &board, reply.line[0], losses(reply))).collect()
}

fn of_move(position: &Position, board: &Board, played: Move, losses: [i32; 2]) -> MoveFeatures {
    let [shallow_score, deep] = losses.map(|loss| (loss as f32 / 100.0).min(MAX_LOSS));
    let rank = |square: shakmaty::Square| position.turn().relative_rank(square.rank());
    let gain = exchange::of_legal(position.board(), played);
    [
        (2.0 * shallow_score).ln_1p(),
        shallow_score.min(3.0),
        (2.0 * deep).ln_1p(),
        deep.min(3.0),
        played.is_capture().into(),
        gain.clamp(0, 3) as f32,
        (played.is_capture() && position.last_move().map(Move::to) == Some(played.to())).into(),
        board.gives_direct_check(PackedMove::pack(played)).into(),
        (gain < 0).into(),
        (rank(played.to()) < rank(notation::origin(played))).into(),
        played.is_castle().into(),
        (played.role() == Role::King && !played.is_castle()).into(),
        (played.role() == Role::Pawn).into(),
        notation::is_underpromotion(played).into(),
    ]
}

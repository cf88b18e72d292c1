//! Positions, moves and sentences as the pages draw them. A page knows no rule of chess.

use serde::Serialize;
use shakmaty::{Chess, Move, Position as _, Square};
use stratagem_core::notation::{coordinates, destination, number, origin, san};
use stratagem_core::pgn::Ply;

/// What a null move is called in coordinates.
pub const NULL_MOVE: &str = "0000";

/// A move, and the board after it. Squares count from 0 for a1.
#[derive(Debug, Clone, Serialize)]
pub struct Step {
    number: String,
    pub san: String,
    #[serde(rename = "move")]
    pub coordinates: String,
    squares: Option<[u8; 2]>,
    men: String,
    /// The square of a king that is in check.
    check: Option<u8>,
}

/// A legal move.
#[derive(Debug, Clone, Serialize)]
pub struct Choice {
    #[serde(rename = "move")]
    coordinates: String,
    san: String,
    squares: [u8; 2],
    /// In castling, the king may also be put on this square.
    #[serde(skip_serializing_if = "Option::is_none")]
    rook: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<char>,
}

/// A letter or a full stop for each square, from a1 to h8.
pub fn men(chess: &Chess) -> String {
    Square::ALL.iter().map(|&it| chess.board().piece_at(it).map_or('.', |it| it.char())).collect()
}

pub fn check(chess: &Chess) -> Option<u8> {
    chess.board().king_of(chess.turn()).filter(|_| chess.is_check()).map(u8::from)
}

fn squares(played: Move) -> [u8; 2] {
    [origin(played), destination(played)].map(u8::from)
}

impl Step {
    pub fn of_ply(chess: &Chess, ply: &Ply) -> Step {
        let after = ply.after(chess);
        Step {
            number: number(chess),
            san: ply.played.map_or("--".to_owned(), |it| san(chess, it)),
            coordinates: ply.played.map_or(NULL_MOVE.to_owned(), |it| coordinates(chess, it)),
            squares: ply.played.map(squares),
            men: men(&after),
            check: check(&after),
        }
    }

    pub fn new(chess: &Chess, legal: Move) -> Step {
        Step::of_ply(chess, &legal.into())
    }
}

pub fn steps(start: &Chess, line: &[Move]) -> Vec<Step> {
    let mut chess = start.clone();
    let next = |&legal: &Move| {
        let step = Step::new(&chess, legal);
        chess.play_unchecked(legal);
        step
    };
    line.iter().map(next).collect()
}

pub fn choices(chess: &Chess) -> Vec<Choice> {
    let choice = |legal: Move| Choice {
        coordinates: coordinates(chess, legal),
        san: san(chess, legal),
        squares: squares(legal),
        rook: legal.is_castle().then(|| legal.to().into()),
        promotion: legal.promotion().map(|role| role.char()),
    };
    chess.legal_moves().into_iter().map(choice).collect()
}

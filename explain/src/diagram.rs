//! A board with arrows, which is drawn in a terminal or as a picture.

use serde::Serialize;
use shakmaty::{Bitboard, Move, Square};
use stratagem_core::Position;
use stratagem_core::notation::{destination, origin};

/// More arrows than this hide the board.
const LONGEST_DRAWN_LINE: usize = 7;

#[derive(Debug, Clone)]
pub(crate) struct Diagram {
    pub position: Position,
    pub arrows: Vec<Arrow>,
    /// The pieces of the plan, where they stand now.
    pub marked: Bitboard,
    pub caption: String,
    /// For those who cannot see the picture.
    pub description: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ArrowKind {
    Move,
    Reply,
    Threat,
    /// A route of that side's plan.
    White,
    Black,
    /// A pawn break of either side.
    Break,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Arrow {
    #[serde(serialize_with = "square_name")]
    pub from: Square,
    #[serde(serialize_with = "square_name")]
    pub to: Square,
    pub kind: ArrowKind,
}

impl Arrow {
    pub fn of(legal: Move, kind: ArrowKind) -> Arrow {
        Arrow { from: origin(legal), to: destination(legal), kind }
    }

    pub fn of_line(line: &[Move]) -> impl Iterator<Item = Arrow> {
        let kinds = [ArrowKind::Move, ArrowKind::Reply].into_iter().cycle();
        line.iter().take(LONGEST_DRAWN_LINE).zip(kinds).map(|(&legal, kind)| Arrow::of(legal, kind))
    }
}

fn square_name<S: serde::Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(square)
}

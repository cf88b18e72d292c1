//! A position as requests name it, and as the board draws it.

use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position as _};
use stratagem_core::notation::{is_filler, play_moves, read_move};
use stratagem_core::position::after_null_move;
use stratagem_core::{Position, fen};
use stratagem_explain::opening::Opening;
use stratagem_explain::views::{self, Choice, NULL_MOVE, Step};

use crate::{Fault, Result};

/// Of one line.
pub const MOST_PLIES: usize = 2_000;

/// A start, and the moves since. They make repetitions known.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Place {
    /// By default the start position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    fen: String,
    men: String,
    is_white: bool,
    check: Option<u8>,
    choices: Vec<Choice>,
    /// The move that has led here.
    step: Option<Step>,
    ending: Option<String>,
    opening: Option<String>,
}

pub fn start(text: Option<&str>) -> Result<Position> {
    let reading = text.filter(|it| !it.trim().is_empty()).map(fen::read).transpose();
    Ok(reading.map_err(Fault::input)?.map(|it| it.position).unwrap_or_default())
}

pub fn legal_move(position: &Position, text: &str) -> Result<Move> {
    read_move(position.chess(), text).map_err(Fault::input)
}

/// After a null move, or any moves that are written as a person would.
pub fn advanced(position: &Position, text: &str) -> Result<Position> {
    match text {
        NULL_MOVE => after_null_move(position.chess())
            .map(Position::from)
            .ok_or_else(|| Fault::input("a side that is in check cannot pass")),
        _ => play_moves(position, text).map_err(Fault::input),
    }
}

impl Place {
    pub fn position(&self) -> Result<Position> {
        let words =
            self.moves.iter().flat_map(|it| it.split(|it: char| it.is_whitespace() || it == ','));
        if words.filter(|it| !is_filler(it)).nth(MOST_PLIES).is_some()
            || self.moves.len() > MOST_PLIES
        {
            return Err(Fault::Input(format!("a line has {MOST_PLIES} plies at most")));
        }
        self.moves.iter().try_fold(start(self.fen.as_deref())?, |it, text| advanced(&it, text))
    }
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let (chess, last) = (position.chess(), position.previous().zip(position.last_move()));
        Board {
            fen: position.fen(),
            men: views::men(chess),
            is_white: chess.turn().is_white(),
            check: views::check(chess),
            choices: views::choices(chess),
            step: last.map(|(before, played)| Step::new(before.chess(), played)),
            ending: position.ending().map(|it| format!("{it}.")),
            opening: Opening::of_position(position).map(|it| it.to_string()),
        }
    }
}

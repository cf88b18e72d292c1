//! Positions and moves as clients send them.

use shakmaty::{Chess, Move};
use stratagem_core::notation::MoveError;
use stratagem_core::{Position, fen};

/// In Chess960 `KQkq` always means the outermost rooks. Elsewhere that has to be guessed.
pub fn read_position(text: &str, is_chess960: bool) -> Result<Position, String> {
    let reading = if is_chess960 { fen::read_chess960(text) } else { fen::read(text) };
    reading.map(|reading| reading.position).map_err(|fault| fault.to_string())
}

/// The position after a move in a protocol's own notation, or after the null move of either.
pub fn after_move(
    position: &Position,
    text: &str,
    read: fn(&Chess, &str) -> Result<Move, MoveError>,
) -> Result<Position, String> {
    match text {
        "0000" | "@@@@" => position.pass().ok_or_else(|| "nobody can pass in check".to_owned()),
        _ => Ok(position.play(read(position.chess(), text).map_err(|fault| fault.to_string())?)),
    }
}

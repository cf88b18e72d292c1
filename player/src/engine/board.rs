//! Positions and moves as clients send them.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, PositionError};
use stratagem_core::notation::read_move;
use stratagem_core::{Position, fen};

/// In Chess960 `KQkq` always means the outermost rooks. Elsewhere that has to be guessed.
pub fn read_position(text: &str, is_chess960: bool) -> Result<Position, String> {
    let read =
        |text: &str| fen::read(text).map(|read| read.position).map_err(|fault| fault.to_string());
    let mut fields: Vec<&str> = text.split_whitespace().collect();
    let with_rights = fields.get(..3).and_then(|start| start.join(" ").parse::<Fen>().ok());
    let Some(with_rights) = with_rights.filter(|_| is_chess960) else { return read(text) };
    fields[2] = "-";
    let mut setup = read(&fields.join(" "))?.chess().to_setup(EnPassantMode::Legal);
    setup.castling_rights = with_rights.as_setup().castling_rights;
    let chess: Result<Chess, _> = setup.position(CastlingMode::Chess960);
    let chess = chess.or_else(PositionError::ignore_invalid_castling_rights);
    chess.map(Position::from).map_err(|fault| fault.to_string())
}

/// The position after a move, or after the null move of either protocol.
pub fn after_move(position: &Position, text: &str) -> Result<Position, String> {
    match text {
        "0000" | "@@@@" => position.pass().ok_or_else(|| "nobody can pass in check".to_owned()),
        _ => {
            Ok(position.play(read_move(position.chess(), text).map_err(|fault| fault.to_string())?))
        }
    }
}

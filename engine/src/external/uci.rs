//! The client's side of UCI, as far as every use of an engine needs it.

use shakmaty::CastlingMode;
use stratagem_core::Position;

use super::{Fault, Process};

pub const CHESS960: &str = "UCI_Chess960";

pub fn is_chess960(position: &Position) -> bool {
    position.castling_mode() == CastlingMode::Chess960
}

/// The FEN, unless it is that of the usual start.
pub fn set_up_fen(start: &Position) -> Option<String> {
    Some(start.fen()).filter(|fen| *fen != Position::default().fen())
}

/// Returns the names of the engine's options.
pub fn handshake(process: &mut Process) -> Result<Vec<String>, Fault> {
    process.send("uci");
    let (until, mut options) = (process.deadline(), Vec::new());
    loop {
        match process.receive(until, "uciok")?.1.split_whitespace().collect::<Vec<_>>()[..] {
            ["uciok", ..] => return Ok(options),
            ["option", "name", ref words @ ..] => {
                options.extend(words.split(|word| *word == "type").next().map(|it| it.join(" ")));
            }
            _ => {}
        }
    }
}

pub fn position_command(position: &Position) -> String {
    let (start, moves) = position.game();
    let origin = set_up_fen(start).map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
    let keyword = if moves.is_empty() { "" } else { " moves" };
    let words = moves.iter().map(|played| format!(" {}", played.to_uci(start.castling_mode())));
    format!("position {origin}{keyword}{}", words.collect::<String>())
}

/// The words that follow a keyword, if it is there.
pub fn after<'a>(words: &'a [&'a str], keyword: &str) -> &'a [&'a str] {
    words.iter().position(|word| *word == keyword).map_or(&[], |index| &words[index + 1..])
}

//! Games in PGN, read one at a time from a stream and written in the export format.
//!
//! The main line is kept with its comments and glyphs. Variations are passed over.
//!
//! ```
//! use stratagem_core::{pgn, text::Lines};
//!
//! let text = "[White \"Fool\"]\n\n1. f3 e5 2. g4?? {Oh.} Qh4# 0-1";
//! let game = pgn::read(Lines::new(text.as_bytes())).next().unwrap().unwrap();
//! assert_eq!(game.tag("White"), Some("Fool"));
//! assert!(game.to_string().ends_with("1. f3 e5 2. g4 $4 {Oh.} 2... Qh4# 0-1\n\n"));
//! ```

mod parse;
mod score;
mod split;
mod write;

use shakmaty::{Move, Outcome};

use crate::Position;
use crate::text::Lines;
pub use score::Score;

/// A game. Displaying it writes PGN, with the empty line that divides it from the next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    /// Names and values, in the order written.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The main line, legal from `start`.
    pub plies: Vec<Ply>,
    pub outcome: Outcome,
}

/// A move, and what is written after it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ply {
    pub played: Move,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    pub comments: Vec<String>,
}

/// Why a game cannot be read. Games and lines are counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {cause}")]
pub struct PgnError {
    pub game: usize,
    pub line: usize,
    pub cause: String,
}

/// One item for each game of a stream. A broken game is an error, and the rest follow it.
pub fn read(lines: Lines) -> impl Iterator<Item = Result<Game, PgnError>> + Send {
    split::Splitter::new(lines).map(|text| parse::parse(&text?))
}

impl Game {
    /// An unfinished game with no tags or moves.
    pub fn new(start: Position) -> Game {
        let (tags, comments, plies) = Default::default();
        Game { tags, start, comments, plies, outcome: Outcome::Unknown }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }

    /// Each ply with the position before it.
    pub fn steps(&self) -> impl Iterator<Item = (Position, &Ply)> {
        self.plies.iter().scan(self.start.clone(), |position, ply| {
            let after = position.play(ply.played);
            Some((std::mem::replace(position, after), ply))
        })
    }

    /// The position after the last move, with its history.
    pub fn end(&self) -> Position {
        self.plies.iter().fold(self.start.clone(), |position, ply| position.play(ply.played))
    }
}

impl From<Move> for Ply {
    fn from(played: Move) -> Ply {
        Ply { played, glyphs: Vec::new(), comments: Vec::new() }
    }
}

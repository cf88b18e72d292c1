//! Games in PGN, read one at a time from a stream and written in the export format.
//!
//! `docs/games.md` says what is read. Cutting a stream into games is quick, so that threads can
//! share the slower work of reading them.
//!
//! ```
//! use stratagem_core::{pgn, text::Lines};
//!
//! let text = "[White \"Fool\"]\n\n1. f3 e5 2. g4?? {Oh.} (2. e4) Qh4# 0-1";
//! let game = pgn::read(Lines::new(text.as_bytes())).next().unwrap().unwrap();
//! assert_eq!(game.tag("White"), Some("Fool"));
//! assert!(game.to_string().ends_with("1. f3 e5 2. g4 $4 {Oh.} (2. e4) 2... Qh4# 0-1\n\n"));
//! ```

mod date;
mod lexer;
mod movetext;
mod parse;
mod plain;
mod resolve;
mod score;
mod source;
mod split;
mod tags;
mod words;
mod write;

use shakmaty::{Chess, Move, Outcome, Position as _};

use crate::Position;
use crate::position::after_null_move;
use crate::text::Lines;
pub use date::{date_readings, is_date_tag};
pub use score::Score;
pub use split::{GameText, split};
pub(crate) use words::starts_with_numbered_move;
pub use write::{glyph_sign, variation_text};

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
    /// What was repaired or skipped in reading, each with its line.
    pub warnings: Vec<String>,
}

/// A move, and what is written after it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Ply {
    /// None for a null move.
    pub played: Option<Move>,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    pub comments: Vec<String>,
    /// What might have been played instead.
    pub variations: Vec<Variation>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Variation {
    /// The comments before its first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
    /// The comments after its closing bracket.
    pub trailing_comments: Vec<String>,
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
    split(lines).map(GameText::parse)
}

impl Game {
    /// An unfinished game with no tags or moves.
    pub fn new(start: Position) -> Game {
        let (tags, comments, plies, warnings) = Default::default();
        Game { tags, start, comments, plies, outcome: Outcome::Unknown, warnings }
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

    /// The start, and the position after each ply of the main line. A null move ends the history.
    pub fn positions(&self) -> Vec<Position> {
        let mut positions = vec![self.start.clone()];
        for (index, ply) in self.plies.iter().enumerate() {
            let before = &positions[index];
            positions.push(match ply.played {
                Some(played) => before.play(played),
                None => Position::from(ply.after(before.chess())),
            });
        }
        positions
    }

    /// The moves of the main line, as far as its first null move.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.plies.iter().map_while(|ply| ply.played)
    }

    /// Each of those with the position before it.
    pub fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves().scan(self.start.clone(), |position, played| {
            let after = position.play(played);
            Some((std::mem::replace(position, after), played))
        })
    }

    /// The position after the last move, with its history.
    pub fn end(&self) -> Position {
        self.positions().swap_remove(self.plies.len())
    }
}

impl Ply {
    /// Makes the move on a board where it is legal.
    #[inline(always)]
    pub fn apply(&self, chess: &mut Chess) {
        match self.played {
            Some(played) => chess.play_unchecked(played),
            None => *chess = after_null_move(chess).unwrap_or_else(|| chess.clone()),
        }
    }

    pub fn after(&self, chess: &Chess) -> Chess {
        let mut next = chess.clone();
        self.apply(&mut next);
        next
    }
}

impl From<Move> for Ply {
    fn from(played: Move) -> Ply {
        Ply { played: Some(played), ..Ply::default() }
    }
}

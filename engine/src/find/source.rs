//! A file of games or of positions, known by its first lines.

use shakmaty::Chess;
use stratagem_core::epd::Record;
use stratagem_core::pgn::{self, Game, GameText};
use stratagem_core::records;
use stratagem_core::text::Lines;

/// In bytes: a position is about as much work as a game of this size.
const POSITION_SIZE: usize = 100;

/// One game, not yet read, or one position.
pub enum Entry {
    Game(GameText),
    Position { number: usize, record: Result<Record, String> },
}

/// A position is a game with no moves, whose tags are its operations.
pub struct Subject {
    pub game: Game,
    pub record: Option<Record>,
    /// After the main line.
    pub(super) end: Chess,
}

pub fn entries(mut lines: Lines) -> Box<dyn Iterator<Item = Entry> + Send> {
    if records::holds_games(&mut lines) {
        return Box::new(pgn::split(lines).map(Entry::Game));
    }
    let rows = records::read(lines).zip(1..);
    Box::new(rows.map(|(row, number)| Entry::Position { number, record: row.record }))
}

impl Entry {
    /// From 1.
    pub fn number(&self) -> usize {
        match self {
            Entry::Game(text) => text.number,
            Entry::Position { number, .. } => *number,
        }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        match self {
            Entry::Game(text) => text.size(),
            Entry::Position { .. } => POSITION_SIZE,
        }
    }

    pub fn read(self) -> Result<Subject, String> {
        let record = match self {
            Entry::Game(text) => {
                let (game, end) = text.parse_with_end().map_err(|it| it.to_string())?;
                return Ok(Subject { game, record: None, end });
            }
            Entry::Position { record, .. } => record?,
        };
        let tags =
            record.operations.iter().map(|(name, operands)| (name.clone(), operands.join(" ")));
        let (tags, warnings) = (tags.collect(), record.reading.warnings.clone());
        let game = Game { tags, warnings, ..Game::new(record.reading.position.clone()) };
        Ok(Subject { end: game.start.chess().clone(), game, record: Some(record) })
    }
}

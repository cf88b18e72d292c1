//! A file of games or of positions, known by its first line.

use std::io;
use std::iter::Peekable;

use shakmaty::Chess;
use stratagem_core::epd::{self, Record};
use stratagem_core::pgn::{self, Game, GameText};
use stratagem_core::text::Lines;

/// One game or one position, not yet read.
pub enum Entry {
    Game(GameText),
    Position { number: usize, line: usize, text: io::Result<String> },
}

/// A position is a game with no moves, whose tags are its operations.
pub struct Subject {
    pub game: Game,
    pub record: Option<Record>,
    /// After the main line.
    pub(super) end: Chess,
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

pub fn entries(mut lines: Peekable<Lines>) -> Box<dyn Iterator<Item = Entry> + Send> {
    while lines.next_if(|(_, line)| line.as_deref().is_ok_and(is_blank)).is_some() {}
    let first = lines.peek().and_then(|(_, line)| line.as_deref().ok()?.split_whitespace().next());
    if first.is_none_or(|first| first.matches('/').count() < 6) {
        return Box::new(pgn::split(lines).map(Entry::Game));
    }
    let records = lines.filter(|(_, line)| !line.as_deref().is_ok_and(is_blank)).zip(1..);
    Box::new(records.map(|((line, text), number)| Entry::Position { number, line, text }))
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
            Entry::Position { text, .. } => text.as_ref().map_or(0, String::len),
        }
    }

    pub fn read(self) -> Result<Subject, String> {
        let (line, text) = match self {
            Entry::Game(text) => {
                let (game, end) = text.parse_with_end().map_err(|it| it.to_string())?;
                return Ok(Subject { game, record: None, end });
            }
            Entry::Position { line, text, .. } => (line, text),
        };
        let record = text
            .map_err(|it| it.to_string())
            .and_then(|text| epd::read(&text).map_err(|it| it.to_string()));
        let record = record.map_err(|fault| format!("line {line}: {fault}"))?;
        let tags =
            record.operations.iter().map(|(name, operands)| (name.clone(), operands.join(" ")));
        let warnings =
            record.reading.warnings.iter().map(|warning| format!("line {line}: {warning}"));
        let (tags, warnings) = (tags.collect(), warnings.collect());
        let game = Game { tags, warnings, ..Game::new(record.reading.position.clone()) };
        Ok(Subject { end: game.start.chess().clone(), game, record: Some(record) })
    }
}

//! The anti-book, after Chinook's: moves that must not be played, so that the engine finds its own.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use shakmaty::{Move, MoveList};
use stratagem_core::notation::{read_move, san};
use stratagem_core::text::{Lines, quoted};
use stratagem_core::{Position, epd};

use super::BookError;

/// The first line is this and the version.
const SIGNATURE: &str = "stratagem anti-book";
const VERSION: &str = "1";
/// In bytes: room for half a million lines.
const MAX_FILE_BYTES: usize = 64 << 20;

/// Displaying it gives its file. The default forbids nothing.
#[derive(Debug, Clone, Default)]
pub struct AntiBook {
    /// The lines after the first, kept as written so that adding to a file keeps its comments.
    text: String,
    moves: HashMap<Position, Vec<Move>>,
}

impl AntiBook {
    pub fn open(path: &Path) -> Result<AntiBook, BookError> {
        let file = File::open(path).map_err(|error| error.to_string());
        let read = file.and_then(|file| AntiBook::read(Lines::new(file)));
        read.map_err(|cause| BookError::new("anti-book", path, cause))
    }

    /// Whether a file starts as an anti-book does, in any version.
    pub fn is_at(path: &Path) -> bool {
        let start = File::open(path).map(|file| Lines::new(file.take(256)).next());
        matches!(start, Ok(Some((_, Ok(line)))) if line.starts_with(SIGNATURE))
    }

    /// One bad line refuses the whole, since a move that it meant to forbid would be played.
    pub fn read(mut lines: Lines) -> Result<AntiBook, String> {
        let first = lines.next().map(|(_, line)| line).transpose().map_err(|it| it.to_string())?;
        check_version(&first.unwrap_or_default())?;
        let mut book = AntiBook::default();
        for (number, line) in lines {
            let added = line.map_err(|error| error.to_string()).and_then(|line| book.add(&line));
            added.map_err(|cause| format!("line {number}: {cause}"))?;
        }
        Ok(book)
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        self.text.extend([line, "\n"]);
        if self.text.len() > MAX_FILE_BYTES {
            return Err("the file is larger than 64 MiB".to_owned());
        } else if line.trim().is_empty() || line.trim_start().starts_with('#') {
            return Ok(());
        }
        let record = epd::read(line).map_err(|error| error.to_string())?;
        let avoided = record.operations.iter().filter(|(opcode, _)| opcode == "am");
        let words: Vec<&String> = avoided.flat_map(|(_, operands)| operands).collect();
        if words.is_empty() {
            return Err("the position is not followed by am and the moves to avoid".to_owned());
        }
        let position = &record.reading.position;
        for word in words {
            let played = read_move(position.chess(), word).map_err(|error| error.to_string())?;
            self.insert(position, played);
        }
        Ok(())
    }

    /// Whether the move is new.
    fn insert(&mut self, position: &Position, played: Move) -> bool {
        // Without its history, which would keep the whole game in memory.
        let moves = self.moves.entry(Position::from(position.chess().clone())).or_default();
        let is_new = !moves.contains(&played);
        moves.extend(is_new.then_some(played));
        is_new
    }

    /// The moves listed for a position, however it was reached.
    pub fn forbidden(&self, position: &Position) -> &[Move] {
        self.moves.get(position).map_or(&[], Vec::as_slice)
    }

    /// The legal moves that are not forbidden; or all, if all are, since one must be played.
    pub fn allowed(&self, position: &Position) -> MoveList {
        let (mut moves, forbidden) = (position.legal_moves(), self.forbidden(position));
        if moves.iter().any(|legal| !forbidden.contains(legal)) {
            moves.retain(|legal| !forbidden.contains(legal));
        }
        moves
    }

    /// Adds a line for a legal move, unless it is listed already. Returns whether it was added.
    pub fn forbid(&mut self, position: &Position, legal: Move, note: &str) -> bool {
        let is_new = self.insert(position, legal);
        if is_new {
            let fields = position.epd();
            let note = note.replace('"', "'").replace(char::is_control, " ");
            self.text += &format!("{fields} am {}; c0 \"{note}\";\n", san(position.chess(), legal));
        }
        is_new
    }
}

fn check_version(first_line: &str) -> Result<(), String> {
    match first_line.strip_prefix(SIGNATURE).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) => {
            Err(format!("it is of version {}, and this release reads {VERSION}", quoted(other)))
        }
        None => Err(format!("its first line is not \"{SIGNATURE} {VERSION}\"")),
    }
}

impl fmt::Display for AntiBook {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{SIGNATURE} {VERSION}\n{}", self.text)
    }
}

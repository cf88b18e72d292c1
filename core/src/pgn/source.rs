//! The text of one game, and places in it.

use super::{GameText, PgnError};
use crate::text::encoding_of;

/// So many are kept for each game.
const MAX_WARNINGS: usize = 5;

pub(super) struct Source {
    pub number: usize,
    first_line: usize,
    /// The tags, and from the byte `movetext` on the rest, with the line breaks of the file.
    pub text: String,
    pub movetext: usize,
}

/// An error or a warning, at a byte offset of the text.
#[derive(Debug, Clone)]
pub(super) struct Diagnostic {
    pub at: usize,
    pub cause: String,
}

#[derive(Debug, Default)]
pub(super) struct Warnings(Vec<Diagnostic>);

impl Diagnostic {
    pub fn new(at: usize, cause: impl ToString) -> Diagnostic {
        Diagnostic { at, cause: cause.to_string() }
    }
}

impl Warnings {
    pub fn add(&mut self, at: usize, cause: impl ToString) {
        if self.0.len() < MAX_WARNINGS {
            self.0.push(Diagnostic::new(at, cause));
        }
    }

    pub fn append(&mut self, more: Warnings) {
        more.0.into_iter().for_each(|Diagnostic { at, cause }| self.add(at, cause));
    }
}

impl Source {
    /// Each game is decoded by itself, since collections are joined from files of many encodings.
    pub fn decode(game: GameText) -> Source {
        let (text, movetext) = match String::from_utf8(game.bytes) {
            Ok(text) => (text, game.movetext),
            Err(other) => {
                let encoding = encoding_of(other.as_bytes());
                let (tags, moves) = other.as_bytes().split_at(game.movetext);
                let [tags, moves] =
                    [tags, moves].map(|it| encoding.decode_without_bom_handling(it).0);
                ([tags.as_ref(), &moves].concat(), tags.len())
            }
        };
        Source { number: game.number, first_line: game.first_line, text, movetext }
    }

    fn line_at(&self, byte: usize) -> usize {
        self.first_line + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..byte]).count()
    }

    pub fn error(&self, Diagnostic { at, cause }: Diagnostic) -> PgnError {
        PgnError { game: self.number, line: self.line_at(at), cause }
    }

    pub fn placed(&self, warnings: Warnings) -> impl Iterator<Item = String> {
        warnings.0.into_iter().map(|it| format!("line {}: {}", self.line_at(it.at), it.cause))
    }
}

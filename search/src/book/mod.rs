//! Books: Polyglot's of moves to play, and the anti-book of moves that must not be played.
//!
//! ```
//! use stratagem_core::{Position, notation, pgn, text::Lines};
//! use stratagem_search::book::{AntiBook, Builder, Pick};
//!
//! let mut builder = Builder::new(20);
//! for game in pgn::read(Lines::new(&b"1. e4 1-0\n1. d4 1/2-1/2"[..])) {
//!     builder.add(&game.unwrap());
//! }
//! let (book, start) = (builder.finish(1), Position::default());
//! let mut anti_book = AntiBook::default();
//! anti_book.forbid(&start, notation::read_move(start.chess(), "e4").unwrap(), "too sharp");
//!
//! let chosen = book.pick(&start, &anti_book.allowed(&start), Pick::Best).unwrap();
//! assert_eq!(notation::san(start.chess(), chosen), "d4");
//! ```

mod anti;
mod blame;
mod build;
mod polyglot;

use std::path::{Path, PathBuf};

pub use anti::AntiBook;
pub use blame::{blamed_move, loser};
pub use build::Builder;
pub use polyglot::{Book, BookEntry, Pick};

/// Why a file cannot be used as a book or an anti-book.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the {kind} {}: {cause}", path.display())]
pub struct BookError {
    kind: &'static str,
    path: PathBuf,
    cause: String,
}

impl BookError {
    fn new(kind: &'static str, path: &Path, cause: String) -> BookError {
        BookError { kind, path: path.to_owned(), cause }
    }
}

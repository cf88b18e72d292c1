//! The books that a player follows.

use std::path::Path;
use std::sync::Arc;

use shakmaty::{Move, MoveList};
use stratagem_core::Position;
use stratagem_search::book::{AntiBook, Book, BookError, Pick};

/// Cloning is cheap. The default lists nothing and forbids nothing.
#[derive(Debug, Clone, Default)]
pub struct Books {
    pub book: Arc<Book>,
    pub anti_book: Arc<AntiBook>,
    /// Varies the choice by weight. Without one, the move of most weight is played.
    pub seed: Option<u64>,
}

impl Books {
    /// After a failure there is no book, not even the earlier one.
    pub fn open_book(&mut self, path: &Path) -> Result<(), String> {
        self.book = Arc::default();
        self.book = Arc::new(Book::open(path).map_err(doing_without)?);
        Ok(())
    }

    /// After a failure there is no anti-book, not even the earlier one.
    pub fn open_anti_book(&mut self, path: &Path) -> Result<(), String> {
        self.anti_book = Arc::default();
        self.anti_book = Arc::new(AntiBook::open(path).map_err(doing_without)?);
        Ok(())
    }

    /// The legal moves that are wanted and not forbidden. Since some move must be played, a
    /// condition that would leave none is dropped.
    pub fn choices(&self, position: &Position, wanted: &[Move]) -> MoveList {
        let (mut moves, forbidden) = (position.legal_moves(), self.anti_book.forbidden(position));
        narrow(&mut moves, |legal| wanted.contains(legal));
        narrow(&mut moves, |legal| !forbidden.contains(legal));
        moves
    }

    pub fn pick(&self, position: &Position, choices: &[Move]) -> Option<Move> {
        let pick = self.seed.map_or(Pick::Best, |seed| Pick::Weighted { seed });
        self.book.pick(position, choices, pick)
    }
}

fn narrow(moves: &mut MoveList, is_kept: impl Fn(&Move) -> bool) {
    if moves.iter().any(&is_kept) {
        moves.retain(|legal| is_kept(legal));
    }
}

fn doing_without(fault: BookError) -> String {
    format!("{fault}; playing without it")
}

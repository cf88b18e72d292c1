//! Moves as text: written in the standard forms, and read as people or as programs write them.

mod language;
mod read;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position as _, Role, Square};

pub use language::Language;
pub use read::{
    MoveError, is_filler, is_short_capture, looks_like_move, play_moves, read_coordinates,
    read_move, read_standard,
};

pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

pub fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

pub fn role_named(name: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| role_name(role) == name)
}

/// The square that the moving piece leaves.
#[inline]
pub fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

/// The square that the moving piece reaches. shakmaty's `to` is the rook's square in castling.
#[inline]
pub fn destination(played: Move) -> Square {
    match played.castling_side() {
        Some(side) => Square::from_coords(side.king_to_file(), played.to().rank()),
        None => played.to(),
    }
}

pub fn is_underpromotion(played: Move) -> bool {
    played.promotion().is_some_and(|role| role != Role::Queen)
}

/// The square of the piece that a move takes.
#[inline]
pub fn victim_square(played: Move) -> Option<Square> {
    match played {
        Move::EnPassant { from, to } => Some(Square::from_coords(to.file(), from.rank())),
        _ => played.is_capture().then(|| played.to()),
    }
}

/// Standard algebraic notation, with its `+` or `#`.
pub fn san(chess: &Chess, legal: Move) -> String {
    SanPlus::from_move(chess.clone(), legal).to_string()
}

/// Coordinates, as `e2e4`. In Chess960 the king castles by taking its rook.
pub fn coordinates(chess: &Chess, legal: Move) -> String {
    legal.to_uci(chess.castles().mode()).to_string()
}

/// The number of the next move, as `1.` or `1...`.
pub fn number(chess: &Chess) -> String {
    format!("{}{}", chess.fullmoves(), chess.turn().fold_wb(".", "..."))
}

/// A move with its number, as `1. e4` or `1... e5`.
pub fn numbered(chess: &Chess, legal: Move) -> String {
    format!("{} {}", number(chess), san(chess, legal))
}

/// A move outside any line, as `Qxe5` for White or `...Qxe5` for Black.
pub fn unnumbered(chess: &Chess, legal: Move) -> String {
    format!("{}{}", chess.turn().fold_wb("", "..."), san(chess, legal))
}

/// A run of legal moves, as `1... e5 2. Nf3 Nc6`.
pub fn numbered_line(start: &Chess, line: &[Move]) -> String {
    let mut chess = start.clone();
    let words = line.iter().enumerate().map(|(index, &legal)| {
        let is_numbered = index == 0 || chess.turn().is_white();
        let word = if is_numbered { numbered(&chess, legal) } else { san(&chess, legal) };
        chess.play_unchecked(legal);
        word
    });
    words.collect::<Vec<_>>().join(" ")
}

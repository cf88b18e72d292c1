//! The position that `edit` builds.

use shakmaty::{Board, Color, File, Role, Square};
use stratagem_core::Position;

pub struct Editor {
    board: Board,
    turn: Color,
    /// Whose pieces are being placed.
    colour: Color,
}

impl Editor {
    pub fn new(position: &Position) -> Editor {
        Editor { board: position.board().clone(), turn: position.turn(), colour: Color::White }
    }

    /// Obeys `#`, `c`, `Pa4` or `xa4`. None if the word is none of these.
    pub fn change(&mut self, word: &str) -> Option<()> {
        match word.as_bytes() {
            b"#" => self.board = Board::empty(),
            b"c" => self.colour = !self.colour,
            [b'x' | b'X', square @ ..] => {
                self.board.discard_piece_at(Square::from_ascii(square).ok()?)
            }
            [role, square @ ..] => {
                let piece = Role::from_char(char::from(*role))?.of(self.colour);
                self.board.set_piece_at(Square::from_ascii(square).ok()?, piece);
            }
            [] => return None,
        }
        Some(())
    }

    /// A king and a rook on their home squares may castle.
    pub fn fen(&self) -> String {
        let may_castle = |&(_, side, file): &(char, Color, File)| {
            let at = |file| self.board.piece_at(Square::from_coords(file, side.backrank()));
            at(File::E) == Some(side.king()) && at(file) == Some(side.rook())
        };
        let rights = [
            ('H', Color::White, File::H),
            ('A', Color::White, File::A),
            ('h', Color::Black, File::H),
            ('a', Color::Black, File::A),
        ];
        let rights: String =
            rights.into_iter().filter(may_castle).map(|(letter, ..)| letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        format!("{} {} {rights} - 0 1", self.board, self.turn.char())
    }
}

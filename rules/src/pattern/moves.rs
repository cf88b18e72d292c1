//! Works out a feature for all the moves of a board at once.
//!
//! Most features are 0 for most moves, and say so in their first clauses: "for a pawn", "for a
//! check". Those become a set of pieces and a set of destinations, and only the moves that are
//! left are looked at one by one.

use shakmaty::{Bitboard, Square};

use super::program::{Formula, Set, Term};
use super::{AttackTables, Frame, Variable, optimise};

/// Some moves, as the destinations of each piece.
pub struct Moves {
    origins: Bitboard,
    destinations: [Bitboard; 64],
}

/// A formula of a move, which is 0 outside the sets.
#[derive(Debug)]
pub(super) struct MoveProgram {
    pub origins: Set,
    pub destinations: Set,
    pub term: Term,
    /// The term does not depend on the destination.
    pub is_of_piece: bool,
}

impl FromIterator<(Square, Square)> for Moves {
    fn from_iter<I: IntoIterator<Item = (Square, Square)>>(moves: I) -> Moves {
        let mut all = Moves { origins: Bitboard::EMPTY, destinations: [Bitboard::EMPTY; 64] };
        for (from, to) in moves {
            all.origins.add(from);
            all.destinations[from as usize].add(to);
        }
        all
    }
}

impl Formula {
    /// Visits each move for which the value is not 0. The variables must be the same in every call.
    pub fn for_each_move(
        &self,
        tables: &AttackTables,
        frame: &mut Frame,
        [piece, square]: [&Variable; 2],
        moves: &Moves,
        mut visit: impl FnMut(Square, Square, i32),
    ) {
        let MoveProgram { origins, destinations, term, is_of_piece } = self
            .of_moves
            .get_or_init(|| optimise::of_moves(self.written(), piece.slot, square.slot));
        tables.fuel.allow(self, || {
            for from in origins.among(moves.origins, tables, frame) {
                frame.set(piece, from);
                let mut known = None;
                for to in destinations.among(moves.destinations[from as usize], tables, frame) {
                    frame.set(square, to);
                    let value = known.unwrap_or_else(|| term.value(tables, frame));
                    known = is_of_piece.then_some(value);
                    if value != 0 {
                        visit(from, to, value);
                    }
                }
            }
        });
    }
}

//! What the guide is told of a position and of a move: where the men stand and stood, and what
//! they attack by the rules. Nothing here says what any of that is worth.
//!
//! Each fact picks a row of weights. All is seen from the mover's side, with his king on the right.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::board::{Board, PackedMove, ahead, beside};

pub const EARLIER_POSITIONS: usize = 2;
/// A square may be attacked by an enemy pawn, attacked by another enemy, and guarded.
const CONTACTS: usize = 8;
/// The first row of each kind of fact. Those of moves follow those of positions.
const MEN: usize = 1;
const MEN_IN_CONTACT: usize = MEN + 12 * 64;
/// For each earlier position and square that has changed since, a kind of man or nobody.
const CHANGES: usize = MEN_IN_CONTACT + 12 * CONTACTS;
const CASTLING: usize = CHANGES + EARLIER_POSITIONS * 13 * 64;
const IDLE_PLIES: usize = CASTLING + 4;
pub const VALUE_ROW: usize = IDLE_PLIES + 10;
const ORIGINS: usize = VALUE_ROW + 1;
const DESTINATIONS: usize = ORIGINS + 6 * 64;
/// By the mover's role and contact, or the role that he is promoted to.
const DEPARTURES: usize = DESTINATIONS + 6 * 64;
const PROMOTIONS: usize = DEPARTURES + 6 * CONTACTS;
/// By his role, his victim, the contact of his new square, and whether he checks from it.
const ARRIVALS: usize = PROMOTIONS + 6;
pub const ROWS: usize = ARRIVALS + 6 * 7 * CONTACTS * 2;

#[derive(Clone, Copy)]
struct Reach {
    by_pawns: Bitboard,
    by_pieces: Bitboard,
    twice: Bitboard,
}

impl Reach {
    #[inline(always)]
    fn of(board: &Board, side: Color) -> Reach {
        let by_pawns = ahead(side, beside(board.men(side, Role::Pawn)));
        let (mut by_pieces, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for square in board.men(side, role) {
                let attacked = attacks::attacks(square, role.of(side), board.occupied());
                twice |= attacked & (by_pieces | by_pawns);
                by_pieces |= attacked;
            }
        }
        Reach { by_pawns, by_pieces, twice }
    }

    #[inline(always)]
    fn all(self) -> Bitboard {
        self.by_pawns | self.by_pieces
    }

    /// For a square that these men would attack, and some other men guard.
    #[inline(always)]
    fn contact(self, square: Square, guarded: Bitboard) -> usize {
        let has = |squares: Bitboard| usize::from(squares.contains(square));
        has(self.by_pawns) + 2 * has(self.by_pieces) + 4 * has(guarded)
    }
}

pub struct Sight<'a> {
    board: &'a Board,
    line: &'a [Board],
    orientation: usize,
    /// The mover's, and then the other side's.
    reaches: [Reach; 2],
}

impl<'a> Sight<'a> {
    /// Of the last position of a line, which must have one.
    #[inline(always)]
    pub fn new(line: &'a [Board]) -> Sight<'a> {
        let board = &line[line.len() - 1];
        let reaches = [Reach::of(board, board.turn), Reach::of(board, !board.turn)];
        Sight { board, line, orientation: board.orientation(board.turn), reaches }
    }

    #[inline(always)]
    fn place(&self, square: Square) -> usize {
        square as usize ^ self.orientation
    }

    /// The first is the row that every position has.
    #[inline(always)]
    pub fn position_rows(&self, mut visit: impl FnMut(usize)) {
        let (board, us) = (self.board, self.board.turn);
        visit(0);
        for square in board.occupied() {
            let kind = board.kind_at(square, us);
            let (own, enemy) = (self.reaches[kind / 6], self.reaches[1 - kind / 6]);
            visit(MEN + kind * 64 + self.place(square));
            visit(MEN_IN_CONTACT + kind * CONTACTS + enemy.contact(square, own.all()));
        }
        for (age, pair) in self.line.windows(2).rev().take(EARLIER_POSITIONS).enumerate() {
            for square in pair[0].differences(&pair[1]) {
                let was_empty = !pair[0].occupied().contains(square);
                let kind = if was_empty { 12 } else { pair[0].kind_at(square, us) };
                visit(CHANGES + (age * 13 + kind) * 64 + self.place(square));
            }
        }
        for rook in board.castling_rooks() {
            visit(CASTLING + self.place(rook) / 32 * 2 + self.place(rook) % 8 / 4);
        }
        visit(IDLE_PLIES + usize::from(board.halfmoves / 10).min(9));
    }

    #[inline(always)]
    pub fn move_rows(&self, legal: PackedMove) -> [u16; 4] {
        let (board, [ours, theirs]) = (self.board, self.reaches);
        let (role, victim) = (board.kind_at(legal.from(), board.turn), board.victim(legal));
        // Except for a pawn that advances, the mover is himself one of the square's attackers.
        let guarded = if role == 0 && victim.is_none() { ours.all() } else { ours.twice };
        let capture = role * 7 + victim.map_or(0, |victim| victim as usize);
        let arrival = capture * CONTACTS + theirs.contact(legal.to(), guarded);
        let departure = DEPARTURES + role * CONTACTS + theirs.contact(legal.from(), ours.all());
        [
            (ORIGINS + role * 64 + self.place(legal.from())) as u16,
            (DESTINATIONS + role * 64 + self.place(legal.to())) as u16,
            legal.promotion().map_or(departure, |role| PROMOTIONS + role as usize) as u16,
            (ARRIVALS + arrival * 2 + usize::from(board.checks_directly(legal))) as u16,
        ]
    }
}

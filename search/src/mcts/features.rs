//! The input features of the policy-value network, for a position and for a move: where the pieces
//! stand and stood, and what they attack by the rules. Nothing here says what any of that is worth.
//!
//! Each active feature picks a row of weights. All are from the perspective of the side to move,
//! mirrored to put its king on the right.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::board::{Board, PackedMove, ahead, beside};

pub const EARLIER_POSITIONS: usize = 2;
/// Three bits for a square: attacked by an enemy pawn, attacked by another enemy piece, and
/// defended.
const ATTACK_STATES: usize = 8;
/// The first row of each group of features. Those of moves follow those of positions.
const PIECE_SQUARES: usize = 1;
const PIECE_ATTACK_STATES: usize = PIECE_SQUARES + 12 * 64;
/// For each earlier position and square that has changed since, a piece type or empty.
const HISTORY: usize = PIECE_ATTACK_STATES + 12 * ATTACK_STATES;
const CASTLING: usize = HISTORY + EARLIER_POSITIONS * 13 * 64;
const HALFMOVE_CLOCK: usize = CASTLING + 4;
pub const VALUE_ROW: usize = HALFMOVE_CLOCK + 10;
const FROM_SQUARES: usize = VALUE_ROW + 1;
const TO_SQUARES: usize = FROM_SQUARES + 6 * 64;
/// By the moving piece's role and the attack state of its square. A promotion has the new role
/// instead.
const FROM_STATES: usize = TO_SQUARES + 6 * 64;
const PROMOTIONS: usize = FROM_STATES + 6 * ATTACK_STATES;
/// By its role, its victim, the attack state of its new square, and whether it checks from there.
const TO_STATES: usize = PROMOTIONS + 6;
pub const ROWS: usize = TO_STATES + 6 * 7 * ATTACK_STATES * 2;

#[derive(Clone, Copy)]
struct SideAttacks {
    by_pawns: Bitboard,
    by_pieces: Bitboard,
    twice: Bitboard,
}

impl SideAttacks {
    #[inline(always)]
    fn of(board: &Board, side: Color) -> SideAttacks {
        let by_pawns = ahead(side, beside(board.pieces(side, Role::Pawn)));
        let (mut by_pieces, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for square in board.pieces(side, role) {
                let attacked = attacks::attacks(square, role.of(side), board.occupied());
                twice |= attacked & (by_pieces | by_pawns);
                by_pieces |= attacked;
            }
        }
        SideAttacks { by_pawns, by_pieces, twice }
    }

    #[inline(always)]
    fn all(self) -> Bitboard {
        self.by_pawns | self.by_pieces
    }

    /// For a square that these pieces would attack, and some other pieces guard.
    #[inline(always)]
    fn attack_state(self, square: Square, guarded: Bitboard) -> usize {
        let has = |squares: Bitboard| usize::from(squares.contains(square));
        has(self.by_pawns) + 2 * has(self.by_pieces) + 4 * has(guarded)
    }
}

pub struct InputFeatures<'a> {
    board: &'a Board,
    line: &'a [Board],
    orientation: usize,
    /// The mover's, and then the other side's.
    side_attacks: [SideAttacks; 2],
}

impl<'a> InputFeatures<'a> {
    /// Of the last position of a line, which must have one.
    #[inline(always)]
    pub fn new(line: &'a [Board]) -> InputFeatures<'a> {
        let board = &line[line.len() - 1];
        let side_attacks =
            [SideAttacks::of(board, board.turn), SideAttacks::of(board, !board.turn)];
        InputFeatures { board, line, orientation: board.orientation(board.turn), side_attacks }
    }

    #[inline(always)]
    fn oriented(&self, square: Square) -> usize {
        square as usize ^ self.orientation
    }

    /// The rows of the active features. The first is the bias, which every position has.
    #[inline(always)]
    pub fn position_rows(&self, mut visit: impl FnMut(usize)) {
        let (board, us) = (self.board, self.board.turn);
        visit(0);
        for square in board.occupied() {
            let kind = board.kind_at(square, us);
            let (own, enemy) = (self.side_attacks[kind / 6], self.side_attacks[1 - kind / 6]);
            visit(PIECE_SQUARES + kind * 64 + self.oriented(square));
            visit(
                PIECE_ATTACK_STATES + kind * ATTACK_STATES + enemy.attack_state(square, own.all()),
            );
        }
        for (age, pair) in self.line.windows(2).rev().take(EARLIER_POSITIONS).enumerate() {
            for square in pair[0].differences(&pair[1]) {
                let was_empty = !pair[0].occupied().contains(square);
                let kind = if was_empty { 12 } else { pair[0].kind_at(square, us) };
                visit(HISTORY + (age * 13 + kind) * 64 + self.oriented(square));
            }
        }
        for rook in board.castling_rooks() {
            visit(CASTLING + self.oriented(rook) / 32 * 2 + self.oriented(rook) % 8 / 4);
        }
        visit(HALFMOVE_CLOCK + usize::from(board.halfmoves / 10).min(9));
    }

    #[inline(always)]
    pub fn move_rows(&self, legal: PackedMove) -> [u16; 4] {
        let (board, [ours, theirs]) = (self.board, self.side_attacks);
        let (role, victim) = (board.kind_at(legal.from(), board.turn), board.victim(legal));
        // Except for a pawn push, the moving piece is itself one of the square's attackers.
        let guarded = if role == 0 && victim.is_none() { ours.all() } else { ours.twice };
        let capture = role * 7 + victim.map_or(0, |victim| victim as usize);
        let to_state = capture * ATTACK_STATES + theirs.attack_state(legal.to(), guarded);
        let from_state =
            FROM_STATES + role * ATTACK_STATES + theirs.attack_state(legal.from(), ours.all());
        [
            (FROM_SQUARES + role * 64 + self.oriented(legal.from())) as u16,
            (TO_SQUARES + role * 64 + self.oriented(legal.to())) as u16,
            legal.promotion().map_or(from_state, |role| PROMOTIONS + role as usize) as u16,
            (TO_STATES + to_state * 2 + usize::from(board.gives_direct_check(legal))) as u16,
        ]
    }
}

//! Static exchange evaluation (SEE): what a sequence of captures on one square wins, in pawns.

use shakmaty::{Bitboard, Board, Color, Move, Piece, Role, Square};

use crate::lines::unpinned_attackers;
use crate::notation::origin;

/// Worth more than all other pieces together.
pub const KING_VALUE: i32 = 100;

#[inline]
pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, KING_VALUE][role as usize - 1]
}

/// A side's material less the other side's.
pub fn balance(board: &Board, side: Color) -> i32 {
    let count = |role, color| board.by_piece(Piece { color, role }).count() as i32;
    Role::ALL.into_iter().map(|role| value(role) * (count(role, side) - count(role, !side))).sum()
}

/// What a move takes and promotes to, before any reply.
#[inline]
pub fn immediate_gain(played: Move) -> i32 {
    played.capture().map_or(0, value) + played.promotion().map_or(0, |role| value(role) - 1)
}

/// What the first mover of a line has won at its end, in pawns.
pub fn net_gain(line: &[Move]) -> i32 {
    line.iter().rev().fold(0, |later, &legal| immediate_gain(legal) - later)
}

/// Of equals, the one nearest its side's back rank, so that both colours get the same answer.
#[inline]
pub fn least_valuable_attacker(
    board: &Board,
    pieces: Bitboard,
    side: Color,
) -> Option<(Square, Role)> {
    let nearest = |pieces: Bitboard| {
        side.fold_wb(pieces.first(), pieces.flip_vertical().first().map(Square::flip_vertical))
    };
    let role = Role::ALL.into_iter().find(|&role| pieces.intersects(board.by_role(role)))?;
    Some((nearest(pieces & board.by_role(role))?, role))
}

/// The role of a piece once it stands on a square: a pawn on the last rank counts as a queen.
#[inline]
pub fn role_on(role: Role, square: Square) -> Role {
    if role == Role::Pawn && Bitboard::BACKRANKS.contains(square) { Role::Queen } else { role }
}

/// The SEE of moving the piece on `from` to `to`: both sides capture there only as long as it pays.
/// X-ray attackers join in, and absolutely pinned pieces do not.
///
/// ```
/// use shakmaty::Square;
/// use stratagem_core::{exchange, fen};
///
/// let position = fen::read("4k3/8/2p5/3p4/8/8/3R4/4K3 w").unwrap().position;
/// assert_eq!(exchange::of_move(position.board(), Square::D2, Square::D5), -4);
/// ```
pub fn of_move(board: &Board, from: Square, to: Square) -> i32 {
    let Some(piece) = board.piece_at(from) else { return 0 };
    let arrived = role_on(piece.role, to);
    let gain = board.role_at(to).map_or(0, value) + value(arrived) - value(piece.role);
    let occupied = board.occupied().without(from).with(to);
    gain - swap_off(board, to, arrived, !piece.color, occupied)
}

/// The same for a legal move, with castling and en passant allowed for.
pub fn of_legal(board: &Board, legal: Move) -> i32 {
    if legal.is_castle() {
        return 0;
    }
    of_move(board, origin(legal), legal.to()) + i32::from(legal.is_en_passant())
}

/// What the enemy wins by starting to take on a piece's square. Never less than 0.
#[inline]
pub fn loss(board: &Board, square: Square) -> i32 {
    loss_among(board, square, board.occupied())
}

/// The same when only the `occupied` squares hold pieces.
#[inline]
pub fn loss_among(board: &Board, square: Square, occupied: Bitboard) -> i32 {
    board
        .piece_at(square)
        .map_or(0, |piece| swap_off(board, square, piece.role, !piece.color, occupied))
}

/// Recursive SEE: what a side wins by capturing on a square with its least valuable attacker, or 0
/// if it does better to stop.
fn swap_off(board: &Board, square: Square, victim: Role, side: Color, occupied: Bitboard) -> i32 {
    if victim == Role::King {
        let is_attacked = (board.attacks_to(square, side, occupied) & occupied).any();
        return if is_attacked { KING_VALUE } else { 0 };
    }
    let attackers = unpinned_attackers(board, square, side, occupied);
    let Some((from, role)) = least_valuable_attacker(board, attackers, side) else { return 0 };
    let arrived = role_on(role, square);
    let gain = value(victim) + value(arrived) - value(role);
    (gain - swap_off(board, square, arrived, !side, occupied.without(from))).max(0)
}

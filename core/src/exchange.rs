//! Static exchanges: what a run of captures on one square wins, in pawns.

use shakmaty::{Bitboard, Board, Color, Move, Piece, Role, Square};

use crate::lines::free_attackers;
use crate::notation::origin;

/// Dearer than all other men together.
pub const KING_VALUE: i32 = 100;

pub fn value(role: Role) -> i32 {
    [1, 3, 3, 5, 9, KING_VALUE][role as usize - 1]
}

/// A side's material less the other side's.
pub fn balance(board: &Board, side: Color) -> i32 {
    let count = |role, color| board.by_piece(Piece { color, role }).count() as i32;
    Role::ALL.into_iter().map(|role| value(role) * (count(role, side) - count(role, !side))).sum()
}

/// What a move takes and promotes to, before any reply.
pub fn immediate_gain(played: Move) -> i32 {
    played.capture().map_or(0, value) + played.promotion().map_or(0, |role| value(role) - 1)
}

/// What the first mover of a line has won at its end, in pawns.
pub fn net_gain(line: &[Move]) -> i32 {
    line.iter().rev().fold(0, |later, &legal| immediate_gain(legal) - later)
}

/// Of equals, the one nearest his side's home rank, so that both colours get the same answer.
#[inline]
pub fn cheapest(board: &Board, men: Bitboard, side: Color) -> Option<(Square, Role)> {
    let nearest = |men: Bitboard| {
        side.fold_wb(men.first(), men.flip_vertical().first().map(Square::flip_vertical))
    };
    let role = Role::ALL.into_iter().find(|&role| men.intersects(board.by_role(role)))?;
    Some((nearest(men & board.by_role(role))?, role))
}

/// What a man is once he stands on a square: a pawn on the last rank counts as a queen.
#[inline]
pub fn role_on(role: Role, square: Square) -> Role {
    if role == Role::Pawn && Bitboard::BACKRANKS.contains(square) { Role::Queen } else { role }
}

/// What the man on `from` wins by going to `to`, when both sides then take there only as long as
/// it pays. Men behind the capturers join in, and men pinned to their king do not.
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
    gain - winnings(board, to, arrived, !piece.color, occupied)
}

/// The same for a legal move, with castling and en passant allowed for.
pub fn of_legal(board: &Board, legal: Move) -> i32 {
    if legal.is_castle() {
        return 0;
    }
    of_move(board, origin(legal), legal.to()) + i32::from(legal.is_en_passant())
}

/// What the enemy wins by starting to take on a man's square. Never less than 0.
pub fn loss(board: &Board, square: Square) -> i32 {
    loss_among(board, square, board.occupied())
}

/// The same when only the `occupied` squares hold men.
pub fn loss_among(board: &Board, square: Square, occupied: Bitboard) -> i32 {
    board
        .piece_at(square)
        .map_or(0, |piece| winnings(board, square, piece.role, !piece.color, occupied))
}

fn winnings(board: &Board, square: Square, prize: Role, side: Color, occupied: Bitboard) -> i32 {
    if prize == Role::King {
        let is_attacked = (board.attacks_to(square, side, occupied) & occupied).any();
        return if is_attacked { KING_VALUE } else { 0 };
    }
    let takers = free_attackers(board, square, side, occupied);
    let Some((from, role)) = cheapest(board, takers, side) else { return 0 };
    let arrived = role_on(role, square);
    let gain = value(prize) + value(arrived) - value(role);
    (gain - winnings(board, square, arrived, !side, occupied.without(from))).max(0)
}

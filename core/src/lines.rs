//! Facts about ranks, files and diagonals: x-rays and pins.

use shakmaty::{Bitboard, Board, Color, Square, attacks};

/// The squares past `through` on the line from `from`, up to the edge.
#[inline]
pub fn beyond(from: Square, through: Square) -> Bitboard {
    let above = Bitboard(u64::MAX << through as u32);
    let side = if from < through { above } else { !above };
    attacks::ray(from, through) & side.without(through)
}

/// The squares that the slider on `from` would also attack if the piece on `through` were gone.
pub fn x_ray(board: &Board, from: Square, through: Square) -> Bitboard {
    let Some(piece) = board.piece_at(from) else { return Bitboard::EMPTY };
    let seen = attacks::attacks(from, piece, board.occupied().without(through));
    if seen.contains(through) { seen & beyond(from, through) } else { Bitboard::EMPTY }
}

/// The sliders among `pieces` that would attack a square on an empty board.
#[inline]
pub fn snipers(board: &Board, square: Square, pieces: Bitboard) -> Bitboard {
    let orthogonal = attacks::rook_attacks(square, Bitboard::EMPTY) & board.rooks_and_queens();
    let diagonal = attacks::bishop_attacks(square, Bitboard::EMPTY) & board.bishops_and_queens();
    (orthogonal | diagonal) & pieces
}

/// The pieces of either side that stand alone between a side's king and an enemy slider, given the
/// `occupied` squares: pinned pieces, and those that can give discovered check.
#[inline]
pub fn king_blockers(board: &Board, side: Color, occupied: Bitboard) -> Bitboard {
    let Some(king) = board.king_of(side) else { return Bitboard::EMPTY };
    snipers(board, king, board.by_color(!side) & occupied)
        .into_iter()
        .map(|sniper| attacks::between(king, sniper) & occupied)
        .filter(|between| !between.more_than_one())
        .fold(Bitboard::EMPTY, |all, blocker| all | blocker)
}

/// A side's pieces that are pinned to their king.
pub fn pinned(board: &Board, side: Color) -> Bitboard {
    king_blockers(board, side, board.occupied()) & board.by_color(side)
}

/// A side's pieces that attack a square and are not pinned away from it.
#[inline]
pub fn unpinned_attackers(
    board: &Board,
    square: Square,
    side: Color,
    occupied: Bitboard,
) -> Bitboard {
    let attackers = board.attacks_to(square, side, occupied) & occupied;
    let Some(king) = board.king_of(side).filter(|_| attackers.any()) else { return attackers };
    // The piece on the square is about to be captured, so it pins nothing.
    let pinners = snipers(board, king, (board.by_color(!side) & occupied).without(square));
    pinners.into_iter().fold(attackers, |free, pinner| {
        let line = attacks::between(king, pinner);
        let blockers = line & occupied;
        if blockers.more_than_one() || line.contains(square) { free } else { free & !blockers }
    })
}

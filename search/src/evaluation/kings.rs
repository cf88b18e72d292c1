//! King safety: pawn shelter, pawn storm, and attacks on the king zone.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square, attacks};

use super::pieces::AttackMaps;
use super::{Term, TermSink, Times, front_span, psqt_flip, relative_rank};
use crate::board::Board;

/// Chebyshev distances, looked up since the evaluation needs two for every piece.
static DISTANCES: [[u8; 64]; 64] = {
    let (mut distance, mut index) = ([[0; 64]; 64], 0_usize);
    while index < 64 * 64 {
        let (from, to) = (index / 64, index % 64);
        let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
        distance[from][to] = if files > ranks { files } else { ranks } as u8;
        index += 1;
    }
    distance
};

#[inline(always)]
pub(super) fn distance(from: Square, king: Square) -> i32 {
    i32::from(DISTANCES[king as usize][from as usize])
}

/// The king zone: nine squares around the king, moved in from the edge if it stands there.
#[inline(always)]
pub(super) fn zone(king: Square) -> Bitboard {
    let centre = Square::from_coords(
        king.file().clamp(File::B, File::G),
        king.rank().clamp(Rank::Second, Rank::Seventh),
    );
    attacks::king_attacks(centre).with(centre)
}

#[inline(always)]
pub(super) fn evaluate_shelter(board: &Board, us: Color, sink: &mut impl TermSink) {
    let king = board.king(us);
    sink.add(us, Term::KingSquares, king as usize ^ psqt_flip(board, us), 1);
    let nearest = board.role(Role::Pawn).into_iter().map(|pawn| distance(pawn, king)).min();
    sink.add(us, Term::KingToPawns, nearest.unwrap_or(0) as usize, 1);
    let ranks = front_span(us, king.rank().into()) | king.rank();
    let middle = king.file().clamp(File::B, File::G) as u32;
    for file in middle - 1..=middle + 1 {
        let rank_of_nearest = |side| {
            let pawns = board.pieces(side, Role::Pawn) & ranks & File::new(file);
            us.fold_wb(pawns.first(), pawns.last()).map_or(0, |pawn| relative_rank(us, pawn))
        };
        let (ours, theirs) = (rank_of_nearest(us), rank_of_nearest(!us));
        let row = 8 * file.min(7 - file) as usize;
        sink.add(us, Term::Shelter, row + ours, 1);
        if ours > 0 && theirs == ours + 1 {
            sink.add(us, Term::BlockedStorm, theirs, 1);
        } else {
            sink.add(us, Term::Storm, row + theirs, 1);
        }
    }
}

/// Our attack on their king, in attack units that count quadratically. Against a bare king, also
/// the mop-up evaluation.
#[inline(always)]
pub(super) fn evaluate_king_attack(
    board: &Board,
    us: Color,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    sink: &mut impl TermSink,
) {
    let (king, has_queen) = (board.king(!us), board.pieces(us, Role::Queen).any());
    let weakly_held = !theirs.all | theirs.of(Role::King) | theirs.of(Role::Queen);
    let weak = ours.all & !theirs.twice & weakly_held;
    let safe = !theirs.all | (weak & ours.twice);
    let diagonals = attacks::bishop_attacks(king, board.occupied());
    let lines = attacks::rook_attacks(king, board.occupied());
    let check_squares = [attacks::knight_attacks(king), diagonals, lines, diagonals | lines];
    let mut safe_checks = 0;
    for (kind, check_squares) in check_squares.into_iter().enumerate() {
        let checks = check_squares & ours.of(Role::ALL[kind + 1]) & !board.side(us);
        let is_safe = (checks & safe).any();
        safe_checks += i32::from(is_safe);
        sink.add(us, Term::SafeChecks, 4 * usize::from(has_queen) + kind, is_safe);
        sink.add(us, Term::OtherChecks, kind, checks.any() & !is_safe);
    }
    let weak = (weak & zone(king)).times();
    let attack_units = 2 * ours.king_attackers + ours.zone_attacks + 2 * weak + 4 * safe_checks;
    sink.add(us, Term::WeakSquares, usize::from(has_queen), weak);
    sink.add(us, Term::Attack, usize::from(has_queen), attack_units * attack_units / 32);
    sink.add(!us, Term::OpenKing, 0, (diagonals | lines).times() * i32::from(has_queen));
    if !board.side(!us).more_than_one() {
        let from_centre = |line: i32| (3 - line).max(line - 4);
        let edge = from_centre(king.file() as i32) + from_centre(king.rank() as i32);
        sink.add(us, Term::Cornering, 0, edge);
        sink.add(us, Term::Cornering, 1, distance(board.king(us), king));
    }
}

//! The king's shelter, and the attack on him.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square, attacks};

use super::pieces::Reach;
use super::{Tally, Term, Times, in_front, rank_for, table_view};
use crate::board::Board;

/// By the index of each square, since the evaluation asks twice for every piece.
static STEPS: [[u8; 64]; 64] = {
    let (mut steps, mut index) = ([[0; 64]; 64], 0_usize);
    while index < 64 * 64 {
        let (from, to) = (index / 64, index % 64);
        let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
        steps[from][to] = if files > ranks { files } else { ranks } as u8;
        index += 1;
    }
    steps
};

#[inline(always)]
pub(super) fn steps(from: Square, king: Square) -> i32 {
    i32::from(STEPS[king as usize][from as usize])
}

/// Nine squares around the king, moved in from the edge if he stands on it.
#[inline(always)]
pub(super) fn zone(king: Square) -> Bitboard {
    let centre = Square::from_coords(
        king.file().clamp(File::B, File::G),
        king.rank().clamp(Rank::Second, Rank::Seventh),
    );
    attacks::king_attacks(centre).with(centre)
}

#[inline(always)]
pub(super) fn tally_shelter(board: &Board, us: Color, tally: &mut impl Tally) {
    let king = board.king(us);
    tally.add(us, Term::KingSquares, king as usize ^ table_view(board, us), 1);
    let nearest = board.role(Role::Pawn).into_iter().map(|pawn| steps(pawn, king)).min();
    tally.add(us, Term::KingToPawns, nearest.unwrap_or(0) as usize, 1);
    let ranks = in_front(us, king.rank().into()) | king.rank();
    let middle = king.file().clamp(File::B, File::G) as u32;
    for file in middle - 1..=middle + 1 {
        let rank_of_nearest = |side| {
            let pawns = board.men(side, Role::Pawn) & ranks & File::new(file);
            us.fold_wb(pawns.first(), pawns.last()).map_or(0, |pawn| rank_for(us, pawn))
        };
        let (ours, theirs) = (rank_of_nearest(us), rank_of_nearest(!us));
        let row = 8 * file.min(7 - file) as usize;
        tally.add(us, Term::Shelter, row + ours, 1);
        if ours > 0 && theirs == ours + 1 {
            tally.add(us, Term::BlockedStorm, theirs, 1);
        } else {
            tally.add(us, Term::Storm, row + theirs, 1);
        }
    }
}

/// Our attack on their king.
#[inline(always)]
pub(super) fn tally_attack(
    board: &Board,
    us: Color,
    ours: &Reach,
    theirs: &Reach,
    tally: &mut impl Tally,
) {
    let (king, has_queen) = (board.king(!us), board.men(us, Role::Queen).any());
    let weakly_held = !theirs.all | theirs.of(Role::King) | theirs.of(Role::Queen);
    let weak = ours.all & !theirs.twice & weakly_held;
    let safe = !theirs.all | (weak & ours.twice);
    let diagonals = attacks::bishop_attacks(king, board.occupied());
    let lines = attacks::rook_attacks(king, board.occupied());
    let posts = [attacks::knight_attacks(king), diagonals, lines, diagonals | lines];
    let mut safe_checks = 0;
    for (kind, posts) in posts.into_iter().enumerate() {
        let checks = posts & ours.of(Role::ALL[kind + 1]) & !board.side(us);
        let is_safe = (checks & safe).any();
        safe_checks += i32::from(is_safe);
        tally.add(us, Term::SafeChecks, 4 * usize::from(has_queen) + kind, is_safe);
        tally.add(us, Term::OtherChecks, kind, checks.any() & !is_safe);
    }
    let weak = (weak & zone(king)).times();
    let force = 2 * ours.king_attackers + ours.zone_attacks + 2 * weak + 4 * safe_checks;
    tally.add(us, Term::WeakSquares, usize::from(has_queen), weak);
    tally.add(us, Term::Attack, usize::from(has_queen), force * force / 32);
    tally.add(!us, Term::OpenKing, 0, (diagonals | lines).times() * i32::from(has_queen));
    if !board.side(!us).more_than_one() {
        let from_centre = |line: i32| (3 - line).max(line - 4);
        let edge = from_centre(king.file() as i32) + from_centre(king.rank() as i32);
        tally.add(us, Term::Cornering, 0, edge);
        tally.add(us, Term::Cornering, 1, steps(board.king(us), king));
    }
}

//! Pawn structure and passed pawns.

use shakmaty::{Bitboard, Color, Role, Square};

use super::pieces::Reach;
use super::{Tally, Term, in_front, rank_for, table_view};
use crate::board::{Board, ahead, beside};

/// Returns the side's passed pawns.
#[inline(always)]
pub(super) fn tally_structure(board: &Board, us: Color, tally: &mut impl Tally) -> Bitboard {
    let (ours, theirs) = (board.men(us, Role::Pawn), board.men(!us, Role::Pawn));
    let (view, opposed) = (table_view(board, us), in_front(!us, theirs));
    let doubled = ours & in_front(!us, ours);
    let helped = beside(ours | in_front(us, ours));
    let isolated = ours & !helped & !beside(in_front(!us, ours));
    let backward = ours & !helped & !isolated & ahead(!us, ahead(!us, beside(theirs)));
    let passed = ours & !doubled & !opposed & !beside(opposed);
    tally.add(us, Term::Material, 0, ours);
    tally.add(us, Term::Doubled, 0, doubled);
    for (term, weak) in [(Term::Isolated, isolated), (Term::Backward, backward)] {
        tally.add(us, term, 0, weak & opposed);
        tally.add(us, term, 1, weak & !opposed);
    }
    for pawn in ours {
        let rank = rank_for(us, pawn);
        tally.add(us, Term::PawnSquares, pawn as usize ^ view, 1);
        tally.add(us, Term::Phalanx, rank, beside(ours).contains(pawn));
        tally.add(us, Term::Supported, rank, ahead(us, beside(ours)).contains(pawn));
    }
    for pawn in ours & !doubled & !opposed & !passed {
        let sides = beside(pawn.into());
        let helpers = ours & (sides | in_front(!us, sides));
        let is_candidate = helpers.count() >= (theirs & in_front(us, sides)).count();
        tally.add(us, Term::Candidate, rank_for(us, pawn), is_candidate);
    }
    for pawn in passed {
        let (rank, next) = (rank_for(us, pawn), next_square(us, pawn));
        tally.add(us, Term::Passed, rank, 1);
        tally.add(us, Term::PasserOwnKing, rank, board.king(us).distance(next) as i32);
        tally.add(us, Term::PasserEnemyKing, rank, board.king(!us).distance(next) as i32);
    }
    passed
}

/// What the pieces do to a side's passed pawns.
#[inline(always)]
pub(super) fn tally_runners(
    board: &Board,
    us: Color,
    passed: Bitboard,
    (ours, theirs): (&Reach, &Reach),
    tally: &mut impl Tally,
) {
    let mut is_unstoppable = false;
    for pawn in passed {
        let (rank, next) = (rank_for(us, pawn), next_square(us, pawn));
        let (way, behind) = (in_front(us, pawn.into()), in_front(!us, pawn.into()));
        let stops = board.occupied() | (theirs.all & !ours.all);
        tally.add(us, Term::PasserBlocked, rank, board.occupied().contains(next));
        tally.add(us, Term::PasserMayStep, rank, !stops.contains(next));
        tally.add(us, Term::PasserMayRun, rank, (way & (theirs.all | board.side(!us))).is_empty());
        tally.add(us, Term::PasserRookBehind, 0, (behind & board.men(us, Role::Rook)).any());
        tally.add(us, Term::PasserRookBehind, 1, (behind & board.men(!us, Role::Rook)).any());
        is_unstoppable |= board.pieces(!us).is_empty() && outruns_king(board, us, pawn);
    }
    tally.add(us, Term::Unstoppable, 0, is_unstoppable);
}

#[inline(always)]
fn next_square(us: Color, pawn: Square) -> Square {
    Square::new((pawn as u32).wrapping_add_signed(us.fold_wb(8, -8)) & 63)
}

fn outruns_king(board: &Board, us: Color, pawn: Square) -> bool {
    let goal = Square::from_coords(pawn.file(), (!us).backrank());
    let moves = pawn.distance(goal).min(5) + u32::from(board.turn != us);
    moves < board.king(!us).distance(goal)
}

//! Pawn structure and passed pawns.

use shakmaty::{Bitboard, Color, Role, Square};

use super::pieces::AttackMaps;
use super::{Term, TermSink, front_span, psqt_flip, relative_rank};
use crate::board::{Board, ahead, beside};

/// Returns the side's passed pawns.
#[inline(always)]
pub(super) fn evaluate_structure(board: &Board, us: Color, sink: &mut impl TermSink) -> Bitboard {
    let (ours, theirs) = (board.pieces(us, Role::Pawn), board.pieces(!us, Role::Pawn));
    let (flip, opposed) = (psqt_flip(board, us), front_span(!us, theirs));
    let doubled = ours & front_span(!us, ours);
    let helped = beside(ours | front_span(us, ours));
    let isolated = ours & !helped & !beside(front_span(!us, ours));
    let backward = ours & !helped & !isolated & ahead(!us, ahead(!us, beside(theirs)));
    let passed = ours & !doubled & !opposed & !beside(opposed);
    sink.add(us, Term::Material, 0, ours);
    sink.add(us, Term::Doubled, 0, doubled);
    for (term, weak) in [(Term::Isolated, isolated), (Term::Backward, backward)] {
        sink.add(us, term, 0, weak & opposed);
        sink.add(us, term, 1, weak & !opposed);
    }
    for pawn in ours {
        let rank = relative_rank(us, pawn);
        sink.add(us, Term::PawnSquares, pawn as usize ^ flip, 1);
        sink.add(us, Term::Phalanx, rank, beside(ours).contains(pawn));
        sink.add(us, Term::Supported, rank, ahead(us, beside(ours)).contains(pawn));
    }
    for pawn in ours & !doubled & !opposed & !passed {
        let sides = beside(pawn.into());
        let helpers = ours & (sides | front_span(!us, sides));
        let is_candidate = helpers.count() >= (theirs & front_span(us, sides)).count();
        sink.add(us, Term::Candidate, relative_rank(us, pawn), is_candidate);
    }
    for pawn in passed {
        let (rank, next) = (relative_rank(us, pawn), stop_square(us, pawn));
        sink.add(us, Term::Passed, rank, 1);
        sink.add(us, Term::PasserOwnKing, rank, board.king(us).distance(next) as i32);
        sink.add(us, Term::PasserEnemyKing, rank, board.king(!us).distance(next) as i32);
    }
    passed
}

/// What the pieces do to a side's passed pawns.
#[inline(always)]
pub(super) fn evaluate_passed_pawns(
    board: &Board,
    us: Color,
    passed: Bitboard,
    (ours, theirs): (&AttackMaps, &AttackMaps),
    sink: &mut impl TermSink,
) {
    let mut is_unstoppable = false;
    for pawn in passed {
        let (rank, next) = (relative_rank(us, pawn), stop_square(us, pawn));
        let (way, behind) = (front_span(us, pawn.into()), front_span(!us, pawn.into()));
        let stops = board.occupied() | (theirs.all & !ours.all);
        sink.add(us, Term::PasserBlocked, rank, board.occupied().contains(next));
        sink.add(us, Term::PasserMayStep, rank, !stops.contains(next));
        sink.add(us, Term::PasserMayRun, rank, (way & (theirs.all | board.side(!us))).is_empty());
        sink.add(us, Term::PasserRookBehind, 0, (behind & board.pieces(us, Role::Rook)).any());
        sink.add(us, Term::PasserRookBehind, 1, (behind & board.pieces(!us, Role::Rook)).any());
        is_unstoppable |= board.non_pawn_pieces(!us).is_empty() && outruns_king(board, us, pawn);
    }
    sink.add(us, Term::Unstoppable, 0, is_unstoppable);
}

#[inline(always)]
fn stop_square(us: Color, pawn: Square) -> Square {
    Square::new((pawn as u32).wrapping_add_signed(us.fold_wb(8, -8)) & 63)
}

fn outruns_king(board: &Board, us: Color, pawn: Square) -> bool {
    let goal = Square::from_coords(pawn.file(), (!us).backrank());
    let moves = pawn.distance(goal).min(5) + u32::from(board.turn != us);
    moves < board.king(!us).distance(goal)
}

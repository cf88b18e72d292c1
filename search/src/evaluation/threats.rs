//! Threats against pieces. They count differently for the side that can carry them out at once.

use shakmaty::{Color, Rank, Role};

use super::pieces::AttackMaps;
use super::{Term, TermSink};
use crate::board::{Board, ahead, beside};

#[inline(always)]
pub(super) fn evaluate(
    board: &Board,
    us: Color,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    sink: &mut impl TermSink,
) {
    let on_move = usize::from(board.turn == us);
    let (pawns, non_pawns) = (board.pieces(!us, Role::Pawn), board.non_pawn_pieces(!us));
    let exposed = (pawns | non_pawns) & !theirs.of(Role::Pawn);
    let (queens, rooks) = (board.pieces(!us, Role::Queen), board.pieces(!us, Role::Rook));
    let by_minors = ours.of(Role::Knight) | ours.of(Role::Bishop);
    for (term, victims) in [
        (Term::ByPawn, ours.of(Role::Pawn) & (pawns | non_pawns)),
        (Term::ByMinor, by_minors & (exposed | rooks | queens)),
        (Term::ByRook, ours.of(Role::Rook) & (exposed | queens)),
    ] {
        // Counting each kind is quicker than a loop whose length cannot be foreseen.
        for kind in 0..5 {
            sink.add(us, term, 5 * on_move + kind, victims & board.role(Role::ALL[kind]));
        }
    }
    let hanging = ours.all & !theirs.all;
    sink.add(us, Term::Hanging, 2 * on_move, hanging & pawns);
    sink.add(us, Term::Hanging, 2 * on_move + 1, hanging & non_pawns);
    let single = ahead(us, board.pieces(us, Role::Pawn)) & !board.occupied();
    let double = ahead(us, single & us.relative_rank(Rank::Third)) & !board.occupied();
    let pushes = (single | double) & !theirs.of(Role::Pawn) & (ours.all | !theirs.all);
    sink.add(us, Term::ByPawnPush, 0, ahead(us, beside(pushes)) & non_pawns);
    sink.add(us, Term::Space, 0, ours.all & theirs.all & !theirs.of(Role::Pawn) & !theirs.twice);
}

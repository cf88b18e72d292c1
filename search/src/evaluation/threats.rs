//! Attacks on men. They count differently for the side that can carry them out at once.

use shakmaty::{Color, Rank, Role};

use super::pieces::Reach;
use super::{Tally, Term};
use crate::board::{Board, ahead, beside};

#[inline(always)]
pub(super) fn tally(
    board: &Board,
    us: Color,
    ours: &Reach,
    theirs: &Reach,
    tally: &mut impl Tally,
) {
    let on_move = usize::from(board.turn == us);
    let (pawns, pieces) = (board.men(!us, Role::Pawn), board.pieces(!us));
    let exposed = (pawns | pieces) & !theirs.of(Role::Pawn);
    let (queens, rooks) = (board.men(!us, Role::Queen), board.men(!us, Role::Rook));
    let by_minors = ours.of(Role::Knight) | ours.of(Role::Bishop);
    for (term, victims) in [
        (Term::ByPawn, ours.of(Role::Pawn) & (pawns | pieces)),
        (Term::ByMinor, by_minors & (exposed | rooks | queens)),
        (Term::ByRook, ours.of(Role::Rook) & (exposed | queens)),
    ] {
        // Counting each kind is quicker than a loop whose length cannot be foreseen.
        for kind in 0..5 {
            tally.add(us, term, 5 * on_move + kind, victims & board.role(Role::ALL[kind]));
        }
    }
    let hanging = ours.all & !theirs.all;
    tally.add(us, Term::Hanging, 2 * on_move, hanging & pawns);
    tally.add(us, Term::Hanging, 2 * on_move + 1, hanging & pieces);
    let single = ahead(us, board.men(us, Role::Pawn)) & !board.occupied();
    let double = ahead(us, single & us.relative_rank(Rank::Third)) & !board.occupied();
    let pushes = (single | double) & !theirs.of(Role::Pawn) & (ours.all | !theirs.all);
    tally.add(us, Term::ByPawnPush, 0, ahead(us, beside(pushes)) & pieces);
    tally.add(us, Term::Space, 0, ours.all & theirs.all & !theirs.of(Role::Pawn) & !theirs.twice);
}

//! Endgame scaling: drawish material, with which a lead is hard to turn into a win.

use shakmaty::{Bitboard, Color, Role};

use super::{Term, Times, Weights, phase, taper};
use crate::board::Board;

const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);

/// The part of a side's lead that does not count. A negative lead is the other side's.
#[inline(always)]
pub(super) fn discount(board: &Board, side: Color, lead: i32, weights: &Weights) -> i32 {
    lead * discount_percent(board, if lead > 0 { side } else { !side }, weights) / 100
}

/// The percentage of a side's lead that does not count: 100 less the usual scale factor.
#[inline(always)]
pub fn discount_percent(board: &Board, leader: Color, weights: &Weights) -> i32 {
    weight_for(board, leader)
        .map_or(0, |index| taper(weights.terms[index], phase(board)).clamp(0, 100))
}

/// The index of the weight that applies when a side leads.
#[inline(always)]
pub(super) fn weight_for(board: &Board, leader: Color) -> Option<usize> {
    let (ours, theirs) = (non_pawn_material(board, leader), non_pawn_material(board, !leader));
    let (pawns, all_pawns) = (board.pieces(leader, Role::Pawn).count(), board.role(Role::Pawn));
    let has_only_knights = board.non_pawn_pieces(leader) == board.pieces(leader, Role::Knight);
    let kind = match pawns {
        0 if ours <= 3 || (ours == 6 && has_only_knights) => 0,
        0..=2 if ours - theirs <= 3 && theirs > 0 && !has_opposite_bishops(board) => 1 + pawns,
        _ if has_opposite_bishops(board) && ours - theirs <= 3 => {
            5 - usize::from(ours + theirs == 6)
        }
        _ if ours == theirs
            && ((all_pawns & QUEENSIDE).is_empty() || (all_pawns & !QUEENSIDE).is_empty()) =>
        {
            6
        }
        _ => return None,
    };
    Some(Term::Drawish.start() + kind)
}

/// In pawns.
#[inline(always)]
fn non_pawn_material(board: &Board, side: Color) -> i32 {
    3 * board.non_pawn_pieces(side).times()
        + 2 * board.pieces(side, Role::Rook).times()
        + 6 * board.pieces(side, Role::Queen).times()
}

#[inline(always)]
fn has_opposite_bishops(board: &Board) -> bool {
    let bishops = board.role(Role::Bishop);
    bishops.count() == 2
        && (bishops & Bitboard::LIGHT_SQUARES).count() == 1
        && (bishops & board.side(Color::White)).count() == 1
}

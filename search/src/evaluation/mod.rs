//! The handcrafted evaluation: named terms, each with an opening and an endgame weight, tapered by
//! game phase. One pass over the board serves the search, the display and Texel tuning. The same terms
//! are inputs of the NNUE.

mod details;
mod drawish;
mod evaluator;
mod file;
mod genes;
mod inputs;
mod kings;
mod pawn_table;
mod pawns;
mod pieces;
mod terms;
mod threats;
mod trace;

use shakmaty::{Bitboard, Color, Role, Square};

use details::Details;
pub use details::INPUT_COUNT;
pub use drawish::discount_percent;
pub use evaluator::{Evaluator, has_no_bare_king};
pub(crate) use file::read;
pub use file::{MAX_WEIGHT, TaperedScore};
pub use genes::TermGene;
pub use inputs::{Input, InputBuffer, sum_of_weights};
pub(crate) use pawn_table::PawnTable;
use pieces::AttackMaps;
pub(crate) use terms::Term;
pub use terms::{Topic, WEIGHT_COUNT};
pub use trace::{Breakdown, Trace};

use crate::Weights;
use crate::board::Board;

/// The phase with all pieces on the board. A minor piece counts 1, a rook 2 and a queen 4.
pub const FULL_PHASE: i32 = 24;

/// Receives how often each weight applies to each side, to sum the score or to trace it.
trait TermSink {
    /// Whether it also takes the inputs that only the network has.
    const TAKES_DETAILS: bool = false;

    fn count(&mut self, side: Color, index: usize, times: i32);

    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, offset: usize, times: impl Times) {
        self.count(side, term.start() + offset, times.times());
    }
}

/// A number, a yes or no, or a set of squares to be counted.
trait Times {
    fn times(self) -> i32;
}

impl Times for i32 {
    #[inline(always)]
    fn times(self) -> i32 {
        self
    }
}

impl Times for bool {
    #[inline(always)]
    fn times(self) -> i32 {
        i32::from(self)
    }
}

impl Times for Bitboard {
    #[inline(always)]
    fn times(self) -> i32 {
        self.count() as i32
    }
}

/// White's weights less Black's.
struct WeightedSum<'a> {
    weights: &'a [TaperedScore; WEIGHT_COUNT],
    total: TaperedScore,
}

impl TermSink for WeightedSum<'_> {
    #[inline(always)]
    fn count(&mut self, side: Color, index: usize, times: i32) {
        self.total.0 += self.weights[index].0 * i64::from(side.fold_wb(times, -times));
    }
}

/// The terms of pawns and kings. Returns the passed pawns of both sides.
#[inline(always)]
fn evaluate_pawns_and_kings(board: &Board, sink: &mut impl TermSink) -> Bitboard {
    kings::evaluate_shelter(board, Color::White, sink);
    kings::evaluate_shelter(board, Color::Black, sink);
    pawns::evaluate_structure(board, Color::White, sink)
        | pawns::evaluate_structure(board, Color::Black, sink)
}

/// All the other terms. Each side is named outright, so that the compiler makes code for each.
#[inline(always)]
fn evaluate_pieces(board: &Board, passed: Bitboard, sink: &mut impl TermSink) {
    let white = pieces::evaluate(board, Color::White, sink);
    let black = pieces::evaluate(board, Color::Black, sink);
    evaluate_attacks(board, Color::White, (&white, &black), passed, sink);
    evaluate_attacks(board, Color::Black, (&black, &white), passed, sink);
    sink.add(board.turn, Term::Tempo, 0, 1);
}

#[inline(always)]
fn evaluate_attacks<Sink: TermSink>(
    board: &Board,
    us: Color,
    (ours, theirs): (&AttackMaps, &AttackMaps),
    passed: Bitboard,
    sink: &mut Sink,
) {
    kings::evaluate_king_attack(board, us, ours, theirs, sink);
    threats::evaluate(board, us, ours, theirs, sink);
    pawns::evaluate_passed_pawns(board, us, passed & board.side(us), (ours, theirs), sink);
    if Sink::TAKES_DETAILS {
        Details { board, us, ours, theirs }.add_to(sink);
    }
}

#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let minors = board.role(Role::Knight) | board.role(Role::Bishop);
    (minors.times() + 2 * board.role(Role::Rook).times() + 4 * board.role(Role::Queen).times())
        .min(FULL_PHASE)
}

/// Tapered evaluation: linear between the two weights, so that no trade crosses a border between
/// phases.
#[inline(always)]
pub fn taper(total: TaperedScore, phase: i32) -> i32 {
    (total.opening() * phase + total.endgame() * (FULL_PHASE - phase)) / FULL_PHASE
}

/// What a square is xored with to give its index in a side's piece-square tables.
#[inline(always)]
fn psqt_flip(board: &Board, side: Color) -> usize {
    side.fold_wb(56, 0) ^ if (board.king(side).file() as usize) < 4 { 7 } else { 0 }
}

/// From 0 on a side's own back rank to 7.
#[inline(always)]
fn relative_rank(side: Color, square: Square) -> usize {
    side.relative_rank(square.rank()) as usize
}

/// All squares in front of some squares, on their files.
#[inline(always)]
fn front_span(side: Color, squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, by: u32| bits | side.fold_wb(bits << by, bits >> by);
    Bitboard(spread(spread(spread(crate::board::ahead(side, squares).0, 8), 16), 32))
}

#[cfg(test)]
mod tests;

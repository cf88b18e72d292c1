//! The evaluation: named terms, each weighed for the opening and for the ending, and blended by
//! the pieces that are left. One walk over the board serves the search, the display and the fit.
//! Where the weights have a network, it corrects their sum for the search.

mod drawish;
mod evaluator;
mod file;
mod genes;
mod kings;
mod pawns;
mod pieces;
mod terms;
mod threats;
mod trace;

use shakmaty::{Bitboard, Color, Role, Square};

pub use evaluator::{Evaluator, TermScore, is_fight};
pub(crate) use file::read;
pub use file::{LARGEST_WEIGHT, Pair};
pub use genes::TermGene;
use pieces::Reach;
pub(crate) use terms::Term;
pub use terms::{Topic, WEIGHT_COUNT};
pub use trace::{Breakdown, Trace};

use crate::Weights;
use crate::board::Board;

/// The phase with all pieces on the board. A minor piece counts 1, a rook 2 and a queen 4.
pub const FULL_PHASE: i32 = 24;

/// Is told how often each weight applies to each side.
trait Tally {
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
struct Sum<'a> {
    weights: &'a [Pair; WEIGHT_COUNT],
    total: Pair,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn count(&mut self, side: Color, index: usize, times: i32) {
        self.total.0 += self.weights[index].0 * i64::from(side.fold_wb(times, -times));
    }
}

/// The terms of pawns and kings. Returns the passed pawns of both sides.
#[inline(always)]
fn tally_skeleton(board: &Board, tally: &mut impl Tally) -> Bitboard {
    kings::tally_shelter(board, Color::White, tally);
    kings::tally_shelter(board, Color::Black, tally);
    pawns::tally_structure(board, Color::White, tally)
        | pawns::tally_structure(board, Color::Black, tally)
}

/// All the other terms. Each side is named outright, so that the compiler makes code for each.
#[inline(always)]
fn tally_play(board: &Board, passed: Bitboard, tally: &mut impl Tally) {
    let white = pieces::tally(board, Color::White, tally);
    let black = pieces::tally(board, Color::Black, tally);
    tally_contact(board, Color::White, (&white, &black), passed, tally);
    tally_contact(board, Color::Black, (&black, &white), passed, tally);
    tally.add(board.turn, Term::Tempo, 0, 1);
}

#[inline(always)]
fn tally_contact(
    board: &Board,
    us: Color,
    (ours, theirs): (&Reach, &Reach),
    passed: Bitboard,
    tally: &mut impl Tally,
) {
    kings::tally_attack(board, us, ours, theirs, tally);
    threats::tally(board, us, ours, theirs, tally);
    pawns::tally_runners(board, us, passed & board.side(us), (ours, theirs), tally);
}

#[inline(always)]
fn phase(board: &Board) -> i32 {
    let minors = board.role(Role::Knight) | board.role(Role::Bishop);
    (minors.times() + 2 * board.role(Role::Rook).times() + 4 * board.role(Role::Queen).times())
        .min(FULL_PHASE)
}

/// A straight line between the two weights, so that no trade crosses a border between phases.
#[inline(always)]
fn blend(total: Pair, phase: i32) -> i32 {
    (total.early() * phase + total.late() * (FULL_PHASE - phase)) / FULL_PHASE
}

/// What a square is xored with to give its place in a side's square tables.
#[inline(always)]
fn table_view(board: &Board, side: Color) -> usize {
    side.fold_wb(56, 0) ^ if (board.king(side).file() as usize) < 4 { 7 } else { 0 }
}

/// From 0 on a side's own back rank to 7.
#[inline(always)]
fn rank_for(side: Color, square: Square) -> usize {
    side.relative_rank(square.rank()) as usize
}

/// All squares in front of some squares, on their files.
#[inline(always)]
fn in_front(side: Color, squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, by: u32| bits | side.fold_wb(bits << by, bits >> by);
    Bitboard(spread(spread(spread(crate::board::ahead(side, squares).0, 8), 16), 32))
}

#[cfg(test)]
mod tests;

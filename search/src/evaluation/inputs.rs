//! The terms and details that apply in a position, as a list for the network.

use shakmaty::{Bitboard, Color};

use super::{TaperedScore, TermSink};
use crate::Weights;
use crate::board::Board;

/// More than a board full of pieces gives.
const CAPACITY: usize = 1024;

/// How often a term applies, in the low half. The high half has twice its index, and one more for
/// White. One word is quicker to write than two fields.
#[derive(Debug, Clone, Copy, Default)]
pub struct Input(u32);

impl Input {
    /// Even for a term of the side to move, and odd for one of the other side.
    #[inline(always)]
    pub fn row(self, turn: Color) -> usize {
        (self.0 >> 16) as usize ^ turn as usize
    }

    #[inline(always)]
    pub fn times(self) -> i16 {
        self.0 as i16
    }
}

/// The terms' own score for White, to which the details add nothing.
#[inline(always)]
pub fn sum_of_weights(inputs: &[Input], weights: &Weights) -> TaperedScore {
    let mut total = 0;
    for input in inputs {
        let row = input.row(Color::White);
        let weight = weights.terms.get(row / 2).map_or(0, |it| it.0);
        total += weight * i64::from(input.times()) * (1 - 2 * (row % 2) as i64);
    }
    TaperedScore(total)
}

pub struct InputBuffer([Input; CAPACITY]);

impl Default for InputBuffer {
    fn default() -> InputBuffer {
        InputBuffer([Input::default(); CAPACITY])
    }
}

impl InputBuffer {
    #[inline(always)]
    pub fn all(&mut self, board: &Board) -> &[Input] {
        let mut list = InputList { inputs: &mut self.0, length: 0 };
        let passed = super::evaluate_pawns_and_kings(board, &mut list);
        super::evaluate_pieces(board, passed, &mut list);
        list.finish()
    }

    /// With the passed pawns.
    #[inline(always)]
    pub(crate) fn of_pawns_and_kings(&mut self, board: &Board) -> (&[Input], Bitboard) {
        let mut list = InputList { inputs: &mut self.0, length: 0 };
        let passed = super::evaluate_pawns_and_kings(board, &mut list);
        (list.finish(), passed)
    }

    #[inline(always)]
    pub(crate) fn of_pieces(&mut self, board: &Board, passed: Bitboard) -> &[Input] {
        let mut list = InputList { inputs: &mut self.0, length: 0 };
        super::evaluate_pieces(board, passed, &mut list);
        list.finish()
    }
}

struct InputList<'a> {
    inputs: &'a mut [Input; CAPACITY],
    length: usize,
}

impl<'a> InputList<'a> {
    #[inline(always)]
    fn finish(self) -> &'a [Input] {
        &self.inputs[..self.length % CAPACITY]
    }
}

impl TermSink for InputList<'_> {
    const TAKES_DETAILS: bool = true;

    /// Most counts are 0. They are written too, and overwritten, since a branch would often be
    /// mispredicted.
    #[inline(always)]
    fn count(&mut self, side: Color, index: usize, times: i32) {
        let key = (2 * index + side as usize) as u32;
        self.inputs[self.length % CAPACITY] = Input(key << 16 | u32::from(times as u16));
        self.length += usize::from(times != 0);
    }
}

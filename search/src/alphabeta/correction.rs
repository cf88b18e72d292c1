//! Correction history: by how much the search's score has lately differed from the static
//! evaluation, in positions that share some pieces or their last two moves.

use super::history::{MAX_HISTORY, PreviousMoves, update_with_gravity};
use crate::board::Board;
use crate::tuning;

const BITS: u32 = 13;
/// One for each of a board's partial keys, and one for the moves.
const TABLES: usize = 5;

pub(super) struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(vec![0; (2 * TABLES) << BITS])
    }

    #[inline(always)]
    pub fn of(&self, board: &Board, previous_moves: PreviousMoves) -> i32 {
        let [pawns, black, white, minors, moves] = indices(board, previous_moves);
        let entry = |index: usize| i32::from(self.0[index]);
        (entry(pawns) * tuning::pawn_correction()
            + (entry(black) + entry(white)) * tuning::non_pawn_correction()
            + entry(minors) * tuning::minor_correction()
            + entry(moves) * tuning::continuation_correction())
            / (16 * 1024)
    }

    #[inline(always)]
    pub fn prefetch(&self, board: &Board, previous_moves: PreviousMoves) {
        for index in indices(board, previous_moves) {
            crate::processor::prefetch(&self.0[index]);
        }
    }

    #[inline(always)]
    pub fn update(&mut self, board: &Board, previous_moves: PreviousMoves, error: i32, depth: i32) {
        let bonus = (error * depth * tuning::correction_rate() / 16)
            .clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        for index in indices(board, previous_moves) {
            update_with_gravity(&mut self.0[index], bonus);
        }
    }
}

#[inline(always)]
fn indices(board: &Board, [last, before, ..]: PreviousMoves) -> [usize; TABLES] {
    let [pawns, black, white, minors] = board.partial_keys();
    let moves = crate::hash_index((last.index() << 10 | before.index()) as u64, BITS) as u16;
    let index = |table: usize, key: u16| {
        (table << BITS | usize::from(key) & ((1 << BITS) - 1)) << 1 | board.turn as usize
    };
    [index(0, pawns), index(1, black), index(2, white), index(3, minors), index(4, moves)]
}

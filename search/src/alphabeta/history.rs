//! The history heuristics, which order moves by how often they cause cutoffs, and correction
//! history, which learns where the static evaluation errs.

use shakmaty::{Color, Role};

use crate::board::{Board, PackedMove};

/// No entry grows past this.
const MAX_HISTORY: i32 = 8192;
/// Each piece type of each side on each square.
const PIECE_TO_COUNT: usize = 12 * 64;
const CORRECTION_BITS: u32 = 14;
/// The sum of the three corrections is divided by this to give centipawns.
const CORRECTION_GRAIN: i32 = 170;

/// A piece and its destination: the usual `[piece][to]` index.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move: no black pawn moves to h8.
    pub const NONE: PieceTo = PieceTo(63);

    #[inline(always)]
    pub fn of(board: &Board, legal: PackedMove) -> PieceTo {
        let kind = board.role_at(legal.from()).map_or(0, |role| role as u16 - 1);
        PieceTo((board.turn as u16 * 6 + kind) * 64 + legal.to() as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The last move of the opponent, and our own before it.
pub(super) type PreviousMoves = [PieceTo; 2];

pub(super) struct History {
    /// Butterfly history: by side, origin and destination.
    quiet: Box<[[i16; 4096]; 2]>,
    /// Continuation history: by an earlier move and this one, since a good answer to a move is
    /// often good again.
    continuation: Vec<[i16; PIECE_TO_COUNT]>,
    /// Capture history: by piece, destination and victim.
    noisy: Vec<[i16; 7]>,
    /// Correction history: by side to move and a hash of the pawns, of White's non-pawns, or of
    /// Black's.
    corrections: Vec<[[i16; 2]; 3]>,
}

impl History {
    pub fn new() -> History {
        History {
            quiet: Box::new([[0; 4096]; 2]),
            continuation: vec![[0; PIECE_TO_COUNT]; PIECE_TO_COUNT],
            noisy: vec![[0; 7]; PIECE_TO_COUNT],
            corrections: vec![[[0; 2]; 3]; 1 << CORRECTION_BITS],
        }
    }

    #[inline(always)]
    pub fn of_quiet(&self, board: &Board, previous_moves: PreviousMoves, legal: PackedMove) -> i32 {
        let piece_to = PieceTo::of(board, legal).index();
        i32::from(self.quiet[board.turn as usize][usize::from(legal.0 & 4095)])
            + i32::from(self.continuation[previous_moves[0].index()][piece_to])
            + i32::from(self.continuation[previous_moves[1].index()][piece_to])
    }

    #[inline(always)]
    pub fn of_noisy(&self, board: &Board, legal: PackedMove) -> i32 {
        i32::from(self.noisy[PieceTo::of(board, legal).index()][victim_index(board, legal)])
    }

    /// A negative bonus (a malus) is for a move that was searched and did not cut off.
    pub fn update(
        &mut self,
        board: &Board,
        previous_moves: PreviousMoves,
        legal: PackedMove,
        bonus: i32,
    ) {
        let piece_to = PieceTo::of(board, legal).index();
        if board.is_noisy(legal) {
            return update_with_gravity(
                &mut self.noisy[piece_to][victim_index(board, legal)],
                bonus,
            );
        }
        update_with_gravity(
            &mut self.quiet[board.turn as usize][usize::from(legal.0 & 4095)],
            bonus,
        );
        for earlier in previous_moves {
            update_with_gravity(&mut self.continuation[earlier.index()][piece_to], bonus);
        }
    }

    /// By how much the search score has lately differed from the static evaluation, in positions
    /// with the same pawns or the same non-pawns.
    #[inline(always)]
    pub fn correction(&self, board: &Board) -> i32 {
        let entries = correction_indices(board).into_iter().enumerate();
        let each = entries.map(|(kind, slot)| self.corrections[slot][kind][board.turn as usize]);
        each.map(i32::from).sum::<i32>() / CORRECTION_GRAIN
    }

    pub fn update_correction(&mut self, board: &Board, error: i32, depth: i32) {
        for (kind, slot) in correction_indices(board).into_iter().enumerate() {
            let bonus = (error * depth).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
            update_with_gravity(&mut self.corrections[slot][kind][board.turn as usize], bonus);
        }
    }
}

#[inline(always)]
fn correction_indices(board: &Board) -> [usize; 3] {
    let pawns = board.role(Role::Pawn);
    [pawns, board.side(Color::White) & !pawns, board.side(Color::Black) & !pawns]
        .map(|pieces| crate::hash_index(pieces.0, CORRECTION_BITS))
}

#[inline(always)]
fn victim_index(board: &Board, legal: PackedMove) -> usize {
    board.role_at(legal.to()).map_or(0, |role| role as usize)
}

/// History gravity: the nearer an entry is to the limit, the less a bonus adds.
#[inline(always)]
fn update_with_gravity(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
}

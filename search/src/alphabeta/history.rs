//! What the search learns as it goes: which moves tend to cut off, and where the evaluation errs.

use shakmaty::{Color, Role};

use crate::board::{Board, PackedMove};

/// No entry grows past this: the nearer it is, the less a bonus adds.
const LIMIT: i32 = 8192;
/// Each kind of man of each side on each square.
const ARRIVALS: usize = 12 * 64;
const CORRECTION_BITS: u32 = 14;
/// The sum of the three corrections is in these parts of a centipawn.
const CORRECTION_GRAIN: i32 = 170;

/// A man and the square that he moves to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// Stands for a pass: no black pawn arrives on h8.
    pub const NONE: Arrival = Arrival(63);

    #[inline(always)]
    pub fn of(board: &Board, legal: PackedMove) -> Arrival {
        let kind = board.role_at(legal.from()).map_or(0, |role| role as u16 - 1);
        Arrival((board.turn as u16 * 6 + kind) * 64 + legal.to() as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The last move of the opponent, and our own before it.
pub(super) type Context = [Arrival; 2];

pub(super) struct History {
    /// By side, origin and destination.
    quiet: Box<[[i16; 4096]; 2]>,
    /// By an earlier move and this one: a good answer to a move is often good again.
    continuation: Vec<[i16; ARRIVALS]>,
    /// By the arrival and the victim.
    noisy: Vec<[i16; 7]>,
    /// By side to move and a hash of the pawns, of White's other men, or of Black's.
    corrections: Vec<[[i16; 2]; 3]>,
}

impl History {
    pub fn new() -> History {
        History {
            quiet: Box::new([[0; 4096]; 2]),
            continuation: vec![[0; ARRIVALS]; ARRIVALS],
            noisy: vec![[0; 7]; ARRIVALS],
            corrections: vec![[[0; 2]; 3]; 1 << CORRECTION_BITS],
        }
    }

    #[inline(always)]
    pub fn of_quiet(&self, board: &Board, context: Context, legal: PackedMove) -> i32 {
        let arrival = Arrival::of(board, legal).index();
        i32::from(self.quiet[board.turn as usize][usize::from(legal.0 & 4095)])
            + i32::from(self.continuation[context[0].index()][arrival])
            + i32::from(self.continuation[context[1].index()][arrival])
    }

    #[inline(always)]
    pub fn of_noisy(&self, board: &Board, legal: PackedMove) -> i32 {
        i32::from(self.noisy[Arrival::of(board, legal).index()][victim_index(board, legal)])
    }

    /// A negative bonus is for a move that was tried in vain.
    pub fn reward(&mut self, board: &Board, context: Context, legal: PackedMove, bonus: i32) {
        let arrival = Arrival::of(board, legal).index();
        if board.is_noisy(legal) {
            return nudge(&mut self.noisy[arrival][victim_index(board, legal)], bonus);
        }
        nudge(&mut self.quiet[board.turn as usize][usize::from(legal.0 & 4095)], bonus);
        for earlier in context {
            nudge(&mut self.continuation[earlier.index()][arrival], bonus);
        }
    }

    /// By how much search has lately differed from the evaluation in positions like this.
    #[inline(always)]
    pub fn correction(&self, board: &Board) -> i32 {
        let entries = likenesses(board).into_iter().enumerate();
        let each = entries.map(|(kind, slot)| self.corrections[slot][kind][board.turn as usize]);
        each.map(i32::from).sum::<i32>() / CORRECTION_GRAIN
    }

    pub fn correct(&mut self, board: &Board, error: i32, depth: i32) {
        for (kind, slot) in likenesses(board).into_iter().enumerate() {
            let bonus = (error * depth).clamp(-LIMIT / 4, LIMIT / 4);
            nudge(&mut self.corrections[slot][kind][board.turn as usize], bonus);
        }
    }
}

#[inline(always)]
fn likenesses(board: &Board) -> [usize; 3] {
    let pawns = board.role(Role::Pawn);
    [pawns, board.side(Color::White) & !pawns, board.side(Color::Black) & !pawns]
        .map(|men| crate::scatter(men.0, CORRECTION_BITS))
}

#[inline(always)]
fn victim_index(board: &Board, legal: PackedMove) -> usize {
    board.role_at(legal.to()).map_or(0, |role| role as usize)
}

#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}

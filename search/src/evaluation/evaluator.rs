//! The score that the search uses: the sum of the terms, what a network makes of that, and last
//! the discount for drawish material.

use shakmaty::{Bitboard, Color, Role};

use super::{Pair, Sum, blend, drawish, phase, tally_play, tally_skeleton};
use crate::board::Board;
use crate::network::Sums;
use crate::{Vectors, Weights};

/// No static score is mistaken for a mate.
const LARGEST_SCORE: i32 = 20_000;
const PAWN_CACHE_BITS: u32 = 14;

/// What the pawns and kings alone decide. They move so seldom that it pays to remember.
#[derive(Debug, Clone, Copy, Default)]
struct Skeleton {
    /// Each side's pawns, and the kings' squares.
    key: ([Bitboard; 2], [u8; 2]),
    total: Pair,
    passed: Bitboard,
}

impl Skeleton {
    #[inline(always)]
    fn key(board: &Board) -> ([Bitboard; 2], [u8; 2]) {
        let pawns = [board.men(Color::White, Role::Pawn), board.men(Color::Black, Role::Pawn)];
        (pawns, [board.king(Color::White) as u8, board.king(Color::Black) as u8])
    }

    #[inline(always)]
    fn of(board: &Board, weights: &Weights) -> Skeleton {
        let mut sum = Sum { weights: &weights.terms, total: Pair::default() };
        let passed = tally_skeleton(board, &mut sum);
        Skeleton { key: Skeleton::key(board), total: sum.total, passed }
    }

    /// The sum of all the terms, for the side to move.
    #[inline(always)]
    fn lead(&self, board: &Board, weights: &Weights) -> i32 {
        let mut sum = Sum { weights: &weights.terms, total: self.total };
        tally_play(board, self.passed, &mut sum);
        let lead = blend(sum.total, phase(board));
        board.turn.fold_wb(lead, -lead)
    }
}

/// The named terms' part in a network's score, for training.
pub struct TermScore {
    /// Their sum for the side to move, in centipawns.
    pub lead: i32,
    /// The hundredths that drawish material takes off a lead: the mover's, and the other side's.
    pub discounts: [i32; 2],
}

impl TermScore {
    pub fn of(board: &Board, weights: &Weights) -> TermScore {
        TermScore {
            lead: Skeleton::of(board, weights).lead(board, weights),
            discounts: [board.turn, !board.turn]
                .map(|side| drawish::hundredths(board, side, weights)),
        }
    }
}

/// Whether a network is asked. To one, all wins against a bare king look alike, so there the terms
/// show the way alone.
#[inline(always)]
pub fn is_fight(board: &Board) -> bool {
    Color::ALL.iter().all(|&side| board.side(side).more_than_one())
}

pub struct Evaluator {
    weights: Weights,
    sums: Option<Sums>,
    skeletons: Vec<Skeleton>,
    vectors: Vectors,
}

impl Evaluator {
    pub fn new(weights: Weights, vectors: Vectors) -> Evaluator {
        let sums = weights.network.clone().map(Sums::new);
        let skeletons = vec![Skeleton::default(); 1 << PAWN_CACHE_BITS];
        Evaluator { weights, sums, skeletons, vectors }
    }

    /// In centipawns, for the side to move.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.vectors.run(
            #[inline(always)]
            || self.evaluate_inline(board),
        )
    }

    #[inline(always)]
    fn evaluate_inline(&mut self, board: &Board) -> i32 {
        let mut lead = self.skeleton(board).lead(board, &self.weights);
        if is_fight(board)
            && let Some(sums) = &mut self.sums
        {
            lead = sums.score(board, lead);
        }
        let discount = drawish::discount(board, board.turn, lead, &self.weights);
        (lead - discount).clamp(-LARGEST_SCORE, LARGEST_SCORE)
    }

    #[inline(always)]
    fn skeleton(&mut self, board: &Board) -> Skeleton {
        let mixed = board.role(Role::Pawn).0 ^ board.role(Role::King).0.rotate_left(29);
        let slot = &mut self.skeletons[crate::scatter(mixed, PAWN_CACHE_BITS)];
        if slot.key != Skeleton::key(board) {
            *slot = Skeleton::of(board, &self.weights);
        }
        *slot
    }
}

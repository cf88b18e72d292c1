//! The static evaluation that the search uses: the handcrafted terms, the NNUE's correction of
//! their sum, and last the scaling for drawish material.

use shakmaty::{Bitboard, Color, Role};

use super::{
    TaperedScore, WeightedSum, drawish, evaluate_pawns_and_kings, evaluate_pieces, phase, taper,
};
use crate::board::Board;
use crate::network::AccumulatorCache;
use crate::{Simd, Weights};

/// No static evaluation is mistaken for a mate.
const MAX_SCORE: i32 = 20_000;
const PAWN_TABLE_BITS: u32 = 14;

/// An entry of the pawn hash table: the terms that pawns and kings alone decide. They move so
/// seldom that it pays to cache them.
#[derive(Debug, Clone, Copy, Default)]
struct PawnEntry {
    /// Each side's pawns, and the kings' squares.
    key: ([Bitboard; 2], [u8; 2]),
    total: TaperedScore,
    passed: Bitboard,
}

impl PawnEntry {
    #[inline(always)]
    fn key(board: &Board) -> ([Bitboard; 2], [u8; 2]) {
        let pawns =
            [board.pieces(Color::White, Role::Pawn), board.pieces(Color::Black, Role::Pawn)];
        (pawns, [board.king(Color::White) as u8, board.king(Color::Black) as u8])
    }

    #[inline(always)]
    fn of(board: &Board, weights: &Weights) -> PawnEntry {
        let mut sum = WeightedSum { weights: &weights.terms, total: TaperedScore::default() };
        let passed = evaluate_pawns_and_kings(board, &mut sum);
        PawnEntry { key: PawnEntry::key(board), total: sum.total, passed }
    }

    /// The sum of all the terms, for the side to move.
    #[inline(always)]
    fn lead(&self, board: &Board, weights: &Weights) -> i32 {
        let mut sum = WeightedSum { weights: &weights.terms, total: self.total };
        evaluate_pieces(board, self.passed, &mut sum);
        let lead = taper(sum.total, phase(board));
        board.turn.fold_wb(lead, -lead)
    }
}

/// The handcrafted evaluation's part in the NNUE's score, for training.
pub struct HandcraftedScore {
    /// Their sum for the side to move, in centipawns.
    pub lead: i32,
    /// The percentage that drawish material takes off a lead: the mover's, and the other side's.
    pub discounts: [i32; 2],
}

impl HandcraftedScore {
    pub fn of(board: &Board, weights: &Weights) -> HandcraftedScore {
        HandcraftedScore {
            lead: PawnEntry::of(board, weights).lead(board, weights),
            discounts: [board.turn, !board.turn]
                .map(|side| drawish::discount_percent(board, side, weights)),
        }
    }
}

/// Only then is the NNUE used. To it all wins against a bare king look alike, so there the
/// handcrafted terms show the way alone.
#[inline(always)]
pub fn has_no_bare_king(board: &Board) -> bool {
    Color::ALL.iter().all(|&side| board.side(side).more_than_one())
}

pub struct Evaluator {
    weights: Weights,
    accumulators: Option<AccumulatorCache>,
    pawn_table: Vec<PawnEntry>,
    simd: Simd,
}

impl Evaluator {
    pub fn new(weights: Weights, simd: Simd) -> Evaluator {
        let accumulators = weights.network.clone().map(AccumulatorCache::new);
        let pawn_table = vec![PawnEntry::default(); 1 << PAWN_TABLE_BITS];
        Evaluator { weights, accumulators, pawn_table, simd }
    }

    /// In centipawns, for the side to move.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        self.simd.run(
            #[inline(always)]
            || self.evaluate_inline(board),
        )
    }

    #[inline(always)]
    fn evaluate_inline(&mut self, board: &Board) -> i32 {
        let mut lead = self.pawn_entry(board).lead(board, &self.weights);
        if has_no_bare_king(board)
            && let Some(accumulators) = &mut self.accumulators
        {
            lead = accumulators.score(board, lead);
        }
        let discount = drawish::discount(board, board.turn, lead, &self.weights);
        (lead - discount).clamp(-MAX_SCORE, MAX_SCORE)
    }

    #[inline(always)]
    fn pawn_entry(&mut self, board: &Board) -> PawnEntry {
        let mixed = board.role(Role::Pawn).0 ^ board.role(Role::King).0.rotate_left(29);
        let slot = &mut self.pawn_table[crate::hash_index(mixed, PAWN_TABLE_BITS)];
        if slot.key != PawnEntry::key(board) {
            *slot = PawnEntry::of(board, &self.weights);
        }
        *slot
    }
}

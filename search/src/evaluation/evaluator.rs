//! The static evaluation that the search uses: the network or the handcrafted terms, and then the
//! scaling for drawish material.

use shakmaty::{Bitboard, Color};

use super::{
    PawnTable, TaperedScore, WeightedSum, drawish, evaluate_pawns_and_kings, evaluate_pieces,
    phase, taper,
};
use crate::board::Board;
use crate::network::NetworkEvaluator;
use crate::{Simd, Weights};

/// No static evaluation is mistaken for a mate.
const MAX_SCORE: i32 = 20_000;

/// Only then is the NNUE used. To it all wins against a bare king look alike, so there the
/// handcrafted terms show the way alone.
#[inline(always)]
pub fn has_no_bare_king(board: &Board) -> bool {
    Color::ALL.iter().all(|&side| board.side(side).more_than_one())
}

pub struct Evaluator {
    weights: Weights,
    network: Option<NetworkEvaluator>,
    /// Beside a network the terms are used too seldom to need one.
    pawn_table: Option<PawnTable<TaperedScore>>,
    simd: Simd,
}

impl Evaluator {
    pub fn new(weights: Weights, simd: Simd) -> Evaluator {
        let network = weights.network.clone().map(NetworkEvaluator::new);
        let pawn_table = network.is_none().then(PawnTable::new);
        Evaluator { weights, network, pawn_table, simd }
    }

    /// Asks for what evaluating a board will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, board: &Board) {
        if let Some(network) = &self.network {
            network.prefetch(board);
        }
    }

    /// In centipawns, for the side to move.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        let weights = &self.weights;
        match &mut self.network {
            Some(network) if has_no_bare_king(board) => self.simd.run(
                #[inline(always)]
                || scaled(board, network.score(board), weights),
            ),
            _ => self.simd.run(
                #[inline(always)]
                || scaled(board, sum_of_terms(board, weights, self.pawn_table.as_mut()), weights),
            ),
        }
    }
}

#[inline(always)]
fn scaled(board: &Board, lead: i32, weights: &Weights) -> i32 {
    (lead - drawish::discount(board, board.turn, lead, weights)).clamp(-MAX_SCORE, MAX_SCORE)
}

#[inline(always)]
fn sum_of_terms(
    board: &Board,
    weights: &Weights,
    table: Option<&mut PawnTable<TaperedScore>>,
) -> i32 {
    let (total, passed) = match table {
        Some(table) => {
            let entry = table.entry(
                board,
                #[inline(always)]
                || sum_of_pawns_and_kings(board, weights),
            );
            (entry.sum, entry.passed)
        }
        None => sum_of_pawns_and_kings(board, weights),
    };
    let mut sum = WeightedSum { weights: &weights.terms, total };
    evaluate_pieces(board, passed, &mut sum);
    let lead = taper(sum.total, phase(board));
    board.turn.fold_wb(lead, -lead)
}

#[inline(always)]
fn sum_of_pawns_and_kings(board: &Board, weights: &Weights) -> (TaperedScore, Bitboard) {
    let mut sum = WeightedSum { weights: &weights.terms, total: TaperedScore::default() };
    let passed = evaluate_pawns_and_kings(board, &mut sum);
    (sum.total, passed)
}

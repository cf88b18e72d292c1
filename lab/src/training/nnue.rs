//! The NNUE's training samples, and its forward and backward pass.

use stratagem_search::Weights;
use stratagem_search::block::{Block, LANES, add_scaled, update};
use stratagem_search::board::{Board, PackedMove};
use stratagem_search::evaluation::{HandcraftedScore, has_no_bare_king};
use stratagem_search::network::{
    BIAS_ROW, LAST_ROW, MAX_BLOCKS, MAX_WEIGHT, SCALE, output_bucket, output_row, terms_lane,
};

use crate::training::game_file::GameRecord;
use crate::training::trainer::{Parameters, TrainingSample, random_parameters};

const MOST_PIECES: usize = 32;

pub struct NnueSample {
    occupied: u64,
    /// The kind of each piece as the mover sees it, in the order of the squares, two in a byte.
    kinds: [u8; MOST_PIECES / 2],
    /// The mover's, and the other side's.
    orientations: [u8; 2],
    /// The sum of the named terms, in centipawns.
    lead: i16,
    /// The hundredths that drawish material takes off the mover's lead, and the other side's.
    discounts: [u8; 2],
    /// The points that the mover can expect, from 0 to 1.
    target: f32,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The terms' own score starts with a weight of 1, so the network begins as a small correction.
pub fn random_network(width: usize, random: &mut fastrand::Rng) -> Vec<Block<f32>> {
    let mut parameters = random_parameters((LAST_ROW + 1) * width / LANES, 0.08, random);
    let last = &mut parameters[LAST_ROW * width / LANES].0;
    (0..=MOST_PIECES).for_each(|pieces| last[terms_lane(output_bucket(pieces))] = 1.0);
    parameters
}

/// Multiplies every score by a factor. Fitting to results makes the scores grow from round to
/// round, while the search's margins stay in centipawns.
pub fn shrink(parameters: &mut [Block<f32>], factor: f32) {
    let width = parameters.len() / (LAST_ROW + 1);
    for block in &mut parameters[output_row(0) * width..] {
        *block = block.map(|weight| weight * factor);
    }
}

/// A cheap search sees little, and its game's result is mostly luck. So a position's target blends
/// its own score with the next position's target, of which it takes the fraction `lambda`: TD(λ).
pub fn samples(game: &GameRecord, lambda: f32) -> impl Iterator<Item = NnueSample> {
    let boards: Vec<Board> = game.boards().skip(game.opening.len()).collect();
    let terms = Weights::terms();
    let mut for_white = f32::from(game.result) / 2.0 + 0.5;
    game.turns.iter().zip(boards).rev().filter_map(move |(turn, board)| {
        let own = sigmoid(f32::from(turn.score) / SCALE as f32);
        let target = own + lambda * (board.turn.fold_wb(for_white, 1.0 - for_white) - own);
        for_white = board.turn.fold_wb(target, 1.0 - target);
        // Search asks the network only about quiet positions, and never about a bare king.
        let is_quiet = !board.is_check() && !board.is_noisy(PackedMove(turn.played));
        (is_quiet && has_no_bare_king(&board)).then(|| NnueSample::new(&board, &terms, target))
    })
}

impl NnueSample {
    fn new(board: &Board, terms: &Weights, target: f32) -> NnueSample {
        let mut kinds = [0; MOST_PIECES / 2];
        for (index, square) in board.occupied().into_iter().enumerate() {
            kinds[index / 2] |= (board.kind_at(square, board.turn) as u8) << (index % 2 * 4);
        }
        let orientations = [board.turn, !board.turn].map(|side| board.orientation(side) as u8);
        let HandcraftedScore { lead, discounts } = HandcraftedScore::of(board, terms);
        let (lead, discounts) = (lead as i16, discounts.map(|hundredths| hundredths as u8));
        NnueSample { occupied: board.occupied().0, kinds, orientations, lead, discounts, target }
    }

    /// For each perspective, the first block of the bias row and of each piece's row. Returns their number.
    #[inline(always)]
    fn rows(&self, width: usize, rows: &mut [[usize; MOST_PIECES + 1]; 2]) -> usize {
        let (mut squares, mut kinds) = (self.occupied, u128::from_le_bytes(self.kinds));
        let pieces = squares.count_ones() as usize;
        let [own, other] = rows;
        for (own, other) in own[..pieces].iter_mut().zip(other.iter_mut()) {
            let (square, kind) = (squares.trailing_zeros() as usize, kinds as usize & 15);
            *own = (kind * 64 + (square ^ usize::from(self.orientations[0]))) * width;
            *other = ((kind + 6) % 12 * 64 + (square ^ usize::from(self.orientations[1]))) * width;
            (squares, kinds) = (squares & (squares - 1), kinds >> 4);
        }
        (own[pieces], other[pieces]) = (BIAS_ROW * width, BIAS_ROW * width);
        pieces + 1
    }
}

impl TrainingSample for NnueSample {
    const MAX_WEIGHT: f32 = MAX_WEIGHT;

    #[inline(always)]
    fn backpropagate(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
        let (width, mut rows) = (parameters.len() / (LAST_ROW + 1), [[0; MOST_PIECES + 1]; 2]);
        let count = self.rows(width, &mut rows);
        let (stage, mut total) = (output_bucket(count - 1), Block::default());
        let mut units = [[Block::<f32>::default(); MAX_BLOCKS]; 2];
        for perspective in 0..2 {
            let output = (output_row(stage) + perspective) * width;
            for block in 0..width {
                let mut sums = Block::default();
                for row in &rows[perspective][..count] {
                    sums.add_scaled(&parameters[row + block], 1.0);
                }
                let clipped = sums.map(|sum| sum.clamp(0.0, 1.0));
                total.add_product(&clipped.map(|unit| unit * unit), &parameters[output + block]);
                units[perspective][block] = clipped;
            }
        }
        let (last, lead) = (&parameters[LAST_ROW * width].0, f32::from(self.lead) / SCALE as f32);
        let output = total.sum() + last[stage] + last[terms_lane(stage)] * lead;
        let kept = 1.0 - f32::from(self.discounts[usize::from(output <= 0.0)]) / 100.0;
        let expected = sigmoid(output * kept);
        let delta = 2.0 * (expected - self.target) * expected * (1.0 - expected) * kept;
        gradient[LAST_ROW * width].0[terms_lane(stage)] += delta * lead;
        gradient[LAST_ROW * width].0[stage] += delta;
        for (perspective, units) in units.iter_mut().enumerate() {
            let output = (output_row(stage) + perspective) * width;
            let (units, outputs) = (&mut units[..width], output..output + width);
            update(&mut gradient[outputs.clone()], units, |sum, unit| sum + delta * unit * unit);
            update(units, &parameters[outputs], |unit, weight| {
                if unit < 1.0 { 2.0 * delta * unit * weight } else { 0.0 }
            });
            for &row in &rows[perspective][..count] {
                add_scaled(&mut gradient[row..row + width], units, 1.0);
            }
        }
        (expected - self.target).powi(2)
    }
}

#[cfg(test)]
mod tests {
    use stratagem_search::Simd;
    use stratagem_search::evaluation::Evaluator;

    use super::*;
    use crate::runs::random_for;
    use crate::training::datagen;
    use crate::training::game_file::MoveRecord;
    use crate::training::trainer::assert_gradient;

    fn game() -> GameRecord {
        datagen::play(&Weights::terms(), 50, &mut random_for(1, 1))
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let parameters = random_parameters((LAST_ROW + 1) * 2, 0.25, &mut random_for(2, 0));
        let board = game().boards().nth(25).unwrap();
        assert_gradient(&NnueSample::new(&board, &Weights::terms(), 0.05), parameters);
    }

    fn assert_share_of_built_in_scores(parameters: &Parameters, factor: f32) {
        let mut evaluator = Evaluator::new(Weights::default(), Simd::best());
        let mut unused = parameters.to_vec();
        for board in game().boards().filter(has_no_bare_king) {
            let score = sigmoid(evaluator.evaluate(&board) as f32 * factor / SCALE as f32);
            let sample = NnueSample::new(&board, &Weights::terms(), score);
            assert!(sample.backpropagate(parameters, &mut unused).sqrt() < 0.003);
        }
    }

    #[test]
    fn whole_numbers_give_the_score_that_training_sees() {
        assert_share_of_built_in_scores(&Weights::default().network.unwrap().parameters(), 1.0);
    }

    #[test]
    fn shrinking_by_a_half_halves_every_score() {
        let mut parameters = Weights::default().network.unwrap().parameters();
        shrink(&mut parameters, 0.5);
        assert_share_of_built_in_scores(&parameters, 0.5);
    }

    #[test]
    fn a_target_takes_its_share_of_what_follows_from_the_movers_side() {
        let played = game().opening.into_iter().take(2);
        let turns =
            played.map(|played| MoveRecord { played, score: 0, visits: Vec::new() }).collect();
        let game = GameRecord { opening: Vec::new(), turns, result: 1 };
        let targets: Vec<f32> = samples(&game, 0.5).map(|sample| sample.target).collect();
        assert_eq!(targets, [0.25, 0.625]);
    }
}

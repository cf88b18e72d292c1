//! The NNUE's training samples, and its forward and backward pass.

use std::sync::LazyLock;

use fastrand::Rng;
use shakmaty::Color;
use stratagem_search::Weights;
use stratagem_search::block::{Block, LANES, add_scaled, update};
use stratagem_search::board::{Board, CompactBoard, PackedMove};
use stratagem_search::evaluation::{
    Input, InputBuffer, discount_percent, has_no_bare_king, phase, sum_of_weights, taper,
};
use stratagem_search::network::term_layer::{FIRST_UNIT, TERM_BIAS_ROW, TERM_ROWS};
use stratagem_search::network::{
    BIAS_ROW, LAST_ROW, MAX_BLOCKS, MAX_WEIGHT, Network, OUTPUT_BUCKETS, SCALE, blocks_per_row,
    output_bucket, output_row, terms_lane,
};

use crate::training::game_file::GameRecord;
use crate::training::trainer::{Parameters, TrainingSample, random_parameters};

const MOST_PIECES: usize = 32;
static TERMS: LazyLock<Weights> = LazyLock::new(Weights::terms);

pub struct NnueSample {
    board: CompactBoard,
    /// The points that the mover can expect, from 0 to 1.
    target: f32,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The terms' own score starts with a weight of 1, so the network begins as a small correction.
pub fn random_network(width: usize, random: &mut Rng) -> Vec<Block<f32>> {
    let mut parameters = random_parameters((LAST_ROW + 1) * width / LANES, 0.08, random);
    let last = &mut parameters[LAST_ROW * width / LANES].0;
    (0..OUTPUT_BUCKETS).for_each(|bucket| last[terms_lane(bucket)] = 1.0);
    parameters.extend(new_term_layer(random));
    parameters
}

/// A network's parameters, with a term layer if it has none. Its scores stay the same.
pub fn continued(network: &Network, random: &mut Rng) -> Vec<Block<f32>> {
    let mut parameters = network.parameters();
    if parameters.len() == (LAST_ROW + 1) * network.width() / LANES {
        parameters.extend(new_term_layer(random));
    }
    parameters
}

/// Its units begin within their active range, and with no weight in the output.
fn new_term_layer(random: &mut Rng) -> Vec<Block<f32>> {
    let mut rows = random_parameters(TERM_BIAS_ROW, 0.01, random);
    rows.push(Block([0.3; LANES]));
    rows.iter_mut().for_each(|row| row.0[..FIRST_UNIT].fill(0.0));
    rows.resize(TERM_ROWS, Block::default());
    rows
}

/// With every score multiplied by a factor.
pub fn scaled(mut parameters: Vec<Block<f32>>, factor: f32) -> Vec<Block<f32>> {
    let width = blocks_per_row(parameters.len());
    let (pieces, terms) = parameters.split_at_mut((LAST_ROW + 1) * width);
    for block in pieces[output_row(0) * width..].iter_mut().chain(&mut terms[TERM_BIAS_ROW + 1..]) {
        *block = block.map(|weight| (weight * factor).clamp(-MAX_WEIGHT, MAX_WEIGHT));
    }
    parameters
}

/// A cheap search sees little, and its game's result is mostly luck. So a position's target blends
/// its own score with the next position's target, of which it takes the fraction `lambda`: TD(λ).
pub fn samples(game: &GameRecord, lambda: f32) -> impl Iterator<Item = NnueSample> {
    let boards: Vec<Board> = game.boards().skip(game.opening.len()).collect();
    let mut for_white = f32::from(game.result) / 2.0 + 0.5;
    game.turns.iter().zip(boards).rev().filter_map(move |(turn, board)| {
        let own = sigmoid(f32::from(turn.score) / SCALE as f32);
        let target = own + lambda * (board.turn.fold_wb(for_white, 1.0 - for_white) - own);
        for_white = board.turn.fold_wb(target, 1.0 - target);
        // Search asks the network only about quiet positions, and never about a bare king.
        let is_quiet = !board.is_check() && !board.is_noisy(PackedMove(turn.played));
        (is_quiet && has_no_bare_king(&board))
            .then(|| NnueSample { board: (&board).into(), target })
    })
}

/// The accumulators' forward pass, kept for the backward one.
struct PiecePass {
    /// For each perspective, the first block of each piece's row and of the biases.
    rows: [[usize; MOST_PIECES + 1]; 2],
    count: usize,
    width: usize,
    bucket: usize,
    units: [[Block<f32>; MAX_BLOCKS]; 2],
}

impl PiecePass {
    #[inline(always)]
    fn new(board: &Board, width: usize, bucket: usize) -> PiecePass {
        let mut rows = [[BIAS_ROW * width; MOST_PIECES + 1]; 2];
        for (rows, side) in rows.iter_mut().zip([Color::White, Color::Black]) {
            let orientation = board.orientation(side);
            for (row, square) in rows.iter_mut().zip(board.occupied()) {
                *row = (board.kind_at(square, side) * 64 + (square as usize ^ orientation)) * width;
            }
        }
        PiecePass {
            rows,
            count: board.occupied().count() + 1,
            width,
            bucket,
            units: Default::default(),
        }
    }

    #[inline(always)]
    fn forward(&mut self, parameters: &Parameters) -> f32 {
        let mut total = Block::default();
        for perspective in 0..2 {
            let output = (output_row(self.bucket) + perspective) * self.width;
            for block in 0..self.width {
                let mut sums = Block::default();
                for row in &self.rows[perspective][..self.count] {
                    sums.add_scaled(&parameters[row + block], 1.0);
                }
                let clipped = sums.map(|sum| sum.clamp(0.0, 1.0));
                total.add_product(&clipped.map(|unit| unit * unit), &parameters[output + block]);
                self.units[perspective][block] = clipped;
            }
        }
        total.sum()
    }

    #[inline(always)]
    fn backward(&mut self, delta: f32, parameters: &Parameters, gradient: &mut Parameters) {
        for (perspective, units) in self.units.iter_mut().enumerate() {
            let (units, width) = (&mut units[..self.width], self.width);
            let output = (output_row(self.bucket) + perspective) * width;
            through_screlu(units, delta, &parameters[output..], &mut gradient[output..]);
            for &row in &self.rows[perspective][..self.count] {
                add_scaled(&mut gradient[row..row + width], units, 1.0);
            }
        }
    }
}

/// The same for the term layer, over its own parameters.
struct TermPass<'a> {
    inputs: &'a [Input],
    output: usize,
    units: Block<f32>,
}

impl TermPass<'_> {
    #[inline(always)]
    fn forward(&mut self, parameters: &Parameters) -> f32 {
        let mut sums = parameters[TERM_BIAS_ROW];
        for input in self.inputs {
            sums.add_scaled(&parameters[input.row(Color::White)], input.times().into());
        }
        self.units = sums.map(|sum| sum.clamp(0.0, 1.0));
        self.units.zip(&parameters[self.output], |unit, weight| unit * unit * weight).sum()
    }

    #[inline(always)]
    fn backward(&self, delta: f32, parameters: &Parameters, gradient: &mut Parameters) {
        let mut units = [self.units];
        through_screlu(&mut units, delta, &parameters[self.output..], &mut gradient[self.output..]);
        gradient[TERM_BIAS_ROW].add_scaled(&units[0], 1.0);
        for input in self.inputs {
            gradient[input.row(Color::White)].add_scaled(&units[0], input.times().into());
        }
    }
}

/// Adds to the gradient of the output weights, and turns each unit into the slope at its sum.
#[inline(always)]
fn through_screlu(
    units: &mut Parameters,
    delta: f32,
    weights: &Parameters,
    gradient: &mut Parameters,
) {
    update(gradient, units, |sum, unit| sum + delta * unit * unit);
    update(
        units,
        weights,
        |unit, weight| if unit < 1.0 { 2.0 * delta * unit * weight } else { 0.0 },
    );
}

impl TrainingSample for NnueSample {
    const MAX_WEIGHT: f32 = MAX_WEIGHT;

    #[inline(always)]
    fn backpropagate(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
        let (board, width) = (&self.board.unpacked(), blocks_per_row(parameters.len()));
        let (bucket, mut buffer) =
            (output_bucket(board.occupied().count()), InputBuffer::default());
        let mut pieces = PiecePass::new(board, width, bucket);
        let (inputs, output) = (buffer.all(board), TERM_BIAS_ROW + 1 + bucket);
        let mut terms = TermPass { inputs, output, units: Block::default() };
        let (last_row, term_layer) = (LAST_ROW * width, (LAST_ROW + 1) * width);
        let (last, lead) = (
            &parameters[last_row].0,
            taper(sum_of_weights(inputs, &TERMS), phase(board)) as f32 / SCALE as f32,
        );
        let output = pieces.forward(parameters)
            + terms.forward(&parameters[term_layer..])
            + last[bucket]
            + last[terms_lane(bucket)] * lead;
        let kept =
            1.0 - discount_percent(board, Color::from_white(output > 0.0), &TERMS) as f32 / 100.0;
        let expected = sigmoid(output * kept);
        let delta = 2.0 * (expected - self.target) * expected * (1.0 - expected) * kept;
        gradient[last_row].0[terms_lane(bucket)] += delta * lead;
        gradient[last_row].0[bucket] += delta;
        pieces.backward(delta, parameters, gradient);
        terms.backward(delta, &parameters[term_layer..], &mut gradient[term_layer..]);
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
        let parameters =
            random_parameters((LAST_ROW + 1) * 2 + TERM_ROWS, 0.15, &mut random_for(2, 0));
        let board = game().boards().nth(25).unwrap();
        assert_gradient(&NnueSample { board: (&board).into(), target: 0.05 }, parameters);
    }

    fn assert_share_of_built_in_scores(parameters: &Parameters, factor: f32) {
        let mut evaluator = Evaluator::new(Weights::default(), Simd::best());
        let mut unused = parameters.to_vec();
        for board in game().boards().filter(has_no_bare_king) {
            let score = sigmoid(evaluator.evaluate(&board) as f32 * factor / SCALE as f32);
            let sample = NnueSample { board: (&board).into(), target: score };
            assert!(sample.backpropagate(parameters, &mut unused).sqrt() < 0.003);
        }
    }

    #[test]
    fn whole_numbers_give_the_score_that_training_sees() {
        assert_share_of_built_in_scores(&Weights::default().network.unwrap().parameters(), 1.0);
    }

    #[test]
    fn scaling_by_a_half_halves_every_score() {
        let parameters = scaled(Weights::default().network.unwrap().parameters(), 0.5);
        assert_share_of_built_in_scores(&parameters, 0.5);
    }

    #[test]
    fn a_new_term_layer_leaves_every_score_as_it_was() {
        let blocks = random_parameters((LAST_ROW + 1) * 2, 0.25, &mut random_for(2, 0));
        let without =
            Network::try_from(blocks.iter().map(|it| it.quantised(255)).collect::<Vec<_>>())
                .unwrap();
        let with = Network::rounded(&continued(&without, &mut random_for(3, 0)));
        assert_ne!(with, without);
        let [mut with, mut without] =
            [with, without].map(|it| Evaluator::new(Weights::from(it), Simd::best()));
        game()
            .boards()
            .for_each(|board| assert_eq!(with.evaluate(&board), without.evaluate(&board)));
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

//! The policy-value network's training samples: the visit counts of MCTS, and the game's result.

use fastrand::Rng;
use stratagem_search::block::{Block, add_scaled, dot};
use stratagem_search::board::Board;
use stratagem_search::mcts::features::{InputFeatures, ROWS, VALUE_ROW};
use stratagem_search::mcts::policy_value::{BLOCKS_PER_ROW, Row, accumulate, relu, softmax};

use crate::training::game_file::{GameRecord, MoveRecord};
use crate::training::trainer::{Parameters, TrainingSample, random_parameters};

/// One sample in so many has no earlier positions, since a FEN has none either.
const SAMPLES_PER_HISTORY_DROPOUT: u8 = 10;
const MOST_MOVES: usize = 256;

pub struct PolicyValueSample {
    rows: Vec<u16>,
    /// Each legal move's rows, and its share of the visits: π.
    moves: Vec<([u16; 4], f32)>,
    /// For the mover: z.
    result: f32,
}

pub fn random_network(random: &mut Rng) -> Vec<Block<f32>> {
    random_parameters(ROWS * BLOCKS_PER_ROW, 0.05, random)
}

/// Of a random fraction of the game's positions.
pub fn samples(game: &GameRecord, fraction: f32, random: &mut Rng) -> Vec<PolicyValueSample> {
    let boards: Vec<Board> = game.boards().collect();
    let turns = game.turns.iter().zip(game.opening.len()..boards.len());
    let chosen = turns.filter_map(|(turn, ply)| {
        let first = (random.f32() < fraction)
            .then(|| if random.u8(..SAMPLES_PER_HISTORY_DROPOUT) == 0 { ply } else { 0 })?;
        Some(PolicyValueSample::new(&boards[first..=ply], turn, game.result))
    });
    chosen.collect()
}

impl PolicyValueSample {
    fn new(line: &[Board], turn: &MoveRecord, result: i8) -> PolicyValueSample {
        let (inputs, board, mut rows) =
            (InputFeatures::new(line), &line[line.len() - 1], Vec::with_capacity(80));
        inputs.position_rows(|row| rows.push(row as u16));
        let total: f32 = turn.visits.iter().map(|&(_, visits)| visits as f32).sum();
        let moves = board.legal_moves().into_iter().map(|legal| {
            let visits = turn.visits.iter().find(|(visited, _)| *visited == legal.0);
            (
                inputs.move_rows(legal),
                visits.map_or(0.0, |&(_, visits)| visits as f32 / total.max(1.0)),
            )
        });
        PolicyValueSample {
            rows,
            moves: moves.collect(),
            result: f32::from(result) * board.turn.fold_wb(1.0, -1.0),
        }
    }
}

impl TrainingSample for PolicyValueSample {
    const MAX_WEIGHT: f32 = 15.0;

    /// The loss is (z - v)² - π·log p.
    #[inline(always)]
    fn backpropagate(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
        let (rows, gradient): (&[Row], &mut [Row]) =
            (parameters.as_chunks().0, gradient.as_chunks_mut().0);
        let (hidden, mut back) = (relu(accumulate(rows, &self.rows)), Row::default());
        let value = dot(&hidden, &rows[VALUE_ROW]).tanh();
        let delta = 2.0 * (value - self.result) * (1.0 - value * value);
        add_scaled(&mut back, &rows[VALUE_ROW], delta);
        add_scaled(&mut gradient[VALUE_ROW], &hidden, delta);
        let mut loss = (value - self.result).powi(2);

        let mut priors = [0.0; MOST_MOVES];
        for (prior, (picked, _)) in priors.iter_mut().zip(&self.moves) {
            *prior = dot(&hidden, &accumulate(rows, picked));
        }
        softmax(&mut priors[..self.moves.len()]);
        for (&prior, (picked, target)) in priors.iter().zip(&self.moves) {
            loss -= if *target > 0.0 { target * prior.max(f32::MIN_POSITIVE).ln() } else { 0.0 };
            add_scaled(&mut back, &accumulate(rows, picked), prior - target);
            for &row in picked {
                add_scaled(&mut gradient[usize::from(row)], &hidden, prior - target);
            }
        }

        for (back, hidden) in back.iter_mut().zip(&hidden) {
            back.update(hidden, |delta, unit| if unit > 0.0 { delta } else { 0.0 });
        }
        // The first unit is a constant.
        back[0].0[0] = 0.0;
        for &row in &self.rows {
            add_scaled(&mut gradient[usize::from(row)], &back, 1.0);
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use stratagem_search::mcts::PolicyValueNetwork;

    use super::*;
    use crate::runs::random_for;
    use crate::training::mcts_datagen;
    use crate::training::trainer::assert_gradient;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (parameters, random) = (random_network(&mut random_for(1, 0)), &mut random_for(1, 1));
        let game = GameRecord {
            result: 1,
            ..mcts_datagen::play(&PolicyValueNetwork::rounded(&parameters), 8, random)
        };
        assert_gradient(&samples(&game, 1.0, random)[9], parameters);
    }
}

//! Fits the opponent model: a softmax regression on the moves that rated players made.

use stratagem_core::Budget;
use stratagem_core::pgn::Game;
use stratagem_search::block::{Block, LANES};
use stratagem_search::mcts::policy_value::softmax;
use stratagem_search::practical::opponent::{self, FEATURE_NAMES, MoveFeatures};
use stratagem_search::practical::{Expectimax, OpponentModel};
use stratagem_search::{Searcher, Weights};

use crate::optimiser::linear_decay;
use crate::training::trainer::{Parameters, StepConfig, Trainer, TrainingSample};

/// Openings are played from memory.
const FIRST_PLY: usize = 10;
const NODES_PER_POSITION: u64 = 200_000;
const STEPS: usize = 300;
const LEARNING_RATE: f32 = 0.1;

pub struct OpponentSample {
    moves: Vec<MoveFeatures>,
    played: usize,
    /// How far the player's rating is above the usual one.
    steps: f32,
}

/// Of each player who has a rating.
pub fn samples(game: &Game, weights: &Weights) -> Vec<OpponentSample> {
    let mut searcher =
        Searcher::for_budget(weights.clone(), &Budget::of_nodes(NODES_PER_POSITION / 8));
    let samples = game.steps().skip(FIRST_PLY).filter_map(|(position, played)| {
        let rating = game
            .tag(position.turn().fold_wb("WhiteElo", "BlackElo"))?
            .trim()
            .parse()
            .ok()
            .filter(|&rating| rating > 0)?;
        let (budget, opponent) =
            (&mut Budget::of_nodes(NODES_PER_POSITION), &OpponentModel::default());
        let replies = Expectimax { searcher: &mut searcher, budget, opponent, rating }
            .replies(&position)
            .ok()?;
        let played = replies.iter().position(|reply| reply.line[0] == played)?;
        Some(OpponentSample {
            moves: opponent::move_features(&position, &replies),
            played,
            steps: opponent::normalised_rating(rating),
        })
    });
    samples.collect()
}

pub struct OpponentFit {
    pub opponent: OpponentModel,
    /// The bits that it takes to tell a held-out move: with all moves alike, and by the model.
    pub bits: (f64, f64),
}

/// The last tenth is held out.
pub fn fit(samples: &[OpponentSample], threads: usize) -> OpponentFit {
    let (training, held_out) = samples.split_at(samples.len() - samples.len() / 10);
    let mut trainer = Trainer::new(vec![Block::default()]);
    let before = trainer.loss(held_out, threads);
    for step in 0..STEPS {
        let rate = linear_decay(LEARNING_RATE, step, STEPS);
        trainer.step(training, StepConfig { rate, penalty: 1e-4, threads });
    }
    let weights =
        [0, LANES / 2].map(|start| std::array::from_fn(|at| trainer.parameters[0].0[start + at]));
    let in_bits = |loss: f64| loss / std::f64::consts::LN_2;
    OpponentFit {
        opponent: OpponentModel { weights },
        bits: (in_bits(before), in_bits(trainer.loss(held_out, threads))),
    }
}

impl OpponentSample {
    /// The first half of a block weighs the move features, and the second those times the rating.
    fn inputs(&self, traits: &MoveFeatures) -> Block<f32> {
        let mut inputs = Block::default();
        inputs.0[..FEATURE_NAMES.len()].copy_from_slice(traits);
        inputs.0[LANES / 2..][..FEATURE_NAMES.len()]
            .copy_from_slice(&traits.map(|value| value * self.steps));
        inputs
    }
}

impl TrainingSample for OpponentSample {
    const MAX_WEIGHT: f32 = 20.0;

    fn backpropagate(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
        let logit =
            |traits| self.inputs(traits).zip(&parameters[0], |input, weight| input * weight).sum();
        let mut probabilities: Vec<f32> = self.moves.iter().map(logit).collect();
        softmax(&mut probabilities);
        for (index, (traits, probability)) in self.moves.iter().zip(&probabilities).enumerate() {
            gradient[0]
                .add_scaled(&self.inputs(traits), probability - f32::from(index == self.played));
        }
        -probabilities[self.played].max(f32::MIN_POSITIVE).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::trainer::{assert_gradient, random_parameters};

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let moves = (0..9).map(|_| std::array::from_fn(|_| random.f32())).collect();
        assert_gradient(
            &OpponentSample { moves, played: 4, steps: 1.5 },
            random_parameters(1, 0.5, &mut random),
        );
    }
}

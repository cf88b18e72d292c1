//! The lessons of the opponent model: which move a player of some rating made.

use stratagem_core::Budget;
use stratagem_core::pgn::Game;
use stratagem_search::block::{Block, LANES};
use stratagem_search::mcts::guide::softmax;
use stratagem_search::practical::opponent::{self, TRAITS, Traits};
use stratagem_search::practical::{Expectimax, Opponent};
use stratagem_search::{Searcher, Weights};

use crate::descent::{Descent, Lesson, Parameters, Stride};

/// Openings are played from memory.
const FIRST_PLY: usize = 10;
const NODES_PER_POSITION: u64 = 200_000;
const STEPS: usize = 300;

pub struct Choice {
    moves: Vec<Traits>,
    played: usize,
    /// How far the player's rating is above the usual one.
    steps: f32,
}

/// Of each player who has a rating.
pub fn lessons(game: &Game, weights: &Weights) -> Vec<Choice> {
    let mut searcher =
        Searcher::for_budget(weights.clone(), &Budget::of_nodes(NODES_PER_POSITION / 8));
    let choices = game.steps().skip(FIRST_PLY).filter_map(|(position, played)| {
        let rating = game
            .tag(position.turn().fold_wb("WhiteElo", "BlackElo"))?
            .trim()
            .parse()
            .ok()
            .filter(|&rating| rating > 0)?;
        let (budget, opponent) = (&mut Budget::of_nodes(NODES_PER_POSITION), &Opponent::default());
        let replies = Expectimax { searcher: &mut searcher, budget, opponent, rating }
            .replies(&position)
            .ok()?;
        let played = replies.iter().position(|reply| reply.line[0] == played)?;
        Some(Choice {
            moves: opponent::traits(&position, &replies),
            played,
            steps: opponent::steps(rating),
        })
    });
    choices.collect()
}

pub struct Fit {
    pub opponent: Opponent,
    /// The bits that it takes to tell a held-out move: with all moves alike, and by the model.
    pub bits: (f64, f64),
}

/// The last tenth is held out.
pub fn fit(choices: &[Choice], threads: usize) -> Fit {
    let (taught, tested) = choices.split_at(choices.len() - choices.len() / 10);
    let mut descent = Descent::new(vec![Block::default()]);
    let before = descent.loss(tested, threads);
    for step in 0..STEPS {
        let rate = 0.1 * (1.0 - step as f32 / STEPS as f32);
        descent.step(taught, Stride { rate, penalty: 1e-4, threads });
    }
    let weights =
        [0, LANES / 2].map(|start| std::array::from_fn(|at| descent.parameters[0].0[start + at]));
    let in_bits = |loss: f64| loss / std::f64::consts::LN_2;
    Fit {
        opponent: Opponent { weights },
        bits: (in_bits(before), in_bits(descent.loss(tested, threads))),
    }
}

impl Choice {
    /// The first half of a block weighs the traits, and the second the traits times the rating.
    fn inputs(&self, traits: &Traits) -> Block<f32> {
        let mut inputs = Block::default();
        inputs.0[..TRAITS.len()].copy_from_slice(traits);
        inputs.0[LANES / 2..][..TRAITS.len()]
            .copy_from_slice(&traits.map(|value| value * self.steps));
        inputs
    }
}

impl Lesson for Choice {
    const LARGEST_WEIGHT: f32 = 20.0;

    fn learn(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
        let appeal =
            |traits| self.inputs(traits).zip(&parameters[0], |input, weight| input * weight).sum();
        let mut chances: Vec<f32> = self.moves.iter().map(appeal).collect();
        softmax(&mut chances);
        for (index, (traits, chance)) in self.moves.iter().zip(&chances).enumerate() {
            gradient[0].add_scaled(&self.inputs(traits), chance - f32::from(index == self.played));
        }
        -chances[self.played].max(f32::MIN_POSITIVE).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::descent::{assert_gradient, random_parameters};

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let moves = (0..9).map(|_| std::array::from_fn(|_| random.f32())).collect();
        assert_gradient(
            &Choice { moves, played: 4, steps: 1.5 },
            random_parameters(1, 0.5, &mut random),
        );
    }
}

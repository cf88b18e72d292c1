//! Stochastic gradient descent on the cross-entropy, one sample at a time, with L2 regularisation.

use stratagem_rules::model::{LinearModel, Occasion};

use super::Sample;
use crate::optimiser::{Adam, linear_decay};

const OPTIMISER: Adam = Adam::ADAGRAD;
const LEARNING_RATE: f32 = 0.16;
/// The precisions of Gaussian priors on the weights of features, and of pairs.
const FEATURE_L2: f32 = 1.0;
const PAIR_L2: f32 = 25.0;
/// Fine-tuning multiplies the learning rate and the regularisation by these.
const FINE_TUNING_RATE: f32 = 0.2;
const FINE_TUNING_L2: f32 = 20.0;
/// An option with a smaller error is not worth the time.
const SMALLEST_ERROR: f32 = 0.002;
/// A larger error is a combination that search has found, and must not drown the small terms.
const LARGEST_BALANCE_ERROR: f32 = 0.05;
/// A prime, by which the samples are visited in a fixed but scattered order.
const STRIDE: usize = 1_000_003;

#[derive(Clone, Copy)]
pub struct Hyperparameters {
    /// Before the pairs are pruned, and again after.
    epochs: usize,
    /// Multiply the learning rate for a feature's own weight, and for that of a pair. The more
    /// that count at once, the smaller a step each may take.
    feature_rate: f32,
    pair_rate: f32,
    /// Only the pairs that matter most are kept, so that the weights stay a file that one can read.
    kept_pairs: usize,
}

impl Hyperparameters {
    pub fn of(occasion: Occasion) -> Hyperparameters {
        let (epochs, feature_rate, pair_rate, kept_pairs) = match occasion {
            Occasion::Attack => (3, 1.0, 0.4, 1_500),
            Occasion::Defence => (3, 1.0, 0.4, 600),
            Occasion::Evasion => (3, 1.0, 0.4, 400),
            Occasion::Manoeuvre => (3, 1.0, 0.15, 2_000),
            Occasion::Outlook => (3, 1.0, 0.02, 2_000),
            Occasion::Strategy => (3, 1.0, 0.12, 5_000),
            Occasion::Goal => (2, 0.5, 0.1, 8_000),
            Occasion::Combination => (3, 1.0, 0.02, 600),
            Occasion::Repair => (2, 0.5, 0.1, 600),
            Occasion::Aftermath | Occasion::Prospect => (2, 0.3, 0.04, 3_000),
            Occasion::Balance => (15, 0.5, 0.3, 600),
        };
        Hyperparameters { epochs, feature_rate, pair_rate, kept_pairs }
    }
}

pub fn from_scratch(
    mut ranking: LinearModel,
    hyper: Hyperparameters,
    samples: &[&Sample],
) -> LinearModel {
    ranking.reset();
    let mut regression = Regression::new(ranking, hyper, samples);
    regression.train(samples, hyper.epochs, LEARNING_RATE);
    regression.prune(hyper.kept_pairs);
    regression.train(samples, hyper.epochs, LEARNING_RATE);
    regression.ranking
}

pub fn fine_tuned(
    ranking: LinearModel,
    hyper: Hyperparameters,
    samples: &[&Sample],
) -> LinearModel {
    let mut regression = Regression::new(ranking, hyper, samples);
    regression.anchor();
    regression.train(samples, 1, LEARNING_RATE * FINE_TUNING_RATE);
    regression.ranking
}

/// Of each option. Beside a rival, what is missing to 1 is the probability that none is right.
pub fn probabilities(ranking: &LinearModel, sample: &Sample) -> Vec<f32> {
    let scores = sample.options.iter().map(|features| ranking.score(features));
    sample.occasion.costs(scores.collect()).into_iter().map(|bits| (-bits).exp2()).collect()
}

/// The gradient of the loss by an option's score.
fn error(sample: &Sample, option: usize, probability: f32) -> f32 {
    let error = probability - sample.share * f32::from(sample.right == Some(option));
    match sample.occasion {
        Occasion::Balance => 2.0 * error.clamp(-LARGEST_BALANCE_ERROR, LARGEST_BALANCE_ERROR),
        _ => error,
    }
}

/// What the fit keeps for one weight.
#[derive(Default)]
struct WeightState {
    /// Its regularisation, shared out over the options in which it counts. None if it is not fitted.
    l2: Option<f32>,
    /// The value that the regularisation draws it towards.
    anchor: f32,
    rate: f32,
    gradient: f32,
    mean: f32,
    square: f32,
}

impl WeightState {
    /// As after one gradient of 1, so that a rare feature's first small gradient is a small step.
    fn reset_moments(&mut self) {
        (self.mean, self.square) = (0.0, 0.0);
        OPTIMISER.step(1.0, &mut self.mean, &mut self.square);
    }
}

struct Regression {
    ranking: LinearModel,
    states: Vec<WeightState>,
    /// The weights that have a gradient. A sample uses few, and only those take a step.
    touched: Vec<usize>,
}

impl Regression {
    fn new(ranking: LinearModel, hyper: Hyperparameters, samples: &[&Sample]) -> Regression {
        let mut uses = vec![0_u32; ranking.weights.len()];
        for option in samples.iter().flat_map(|sample| &sample.options) {
            ranking.for_each_term(option, |index, _| uses[index] += 1);
        }
        let state = |(index, uses): (usize, u32)| {
            let (l2, rate) = match is_pair(&ranking, index) {
                true => (PAIR_L2, hyper.pair_rate),
                false => (FEATURE_L2, hyper.feature_rate),
            };
            WeightState { l2: (uses > 0).then(|| l2 / uses as f32), rate, ..WeightState::default() }
        };
        let states = uses.into_iter().enumerate().map(state).collect();
        Regression { ranking, states, touched: Vec::new() }
    }

    fn train(&mut self, samples: &[&Sample], epochs: usize, rate: f32) {
        self.states.iter_mut().for_each(WeightState::reset_moments);
        // AdaGrad wants the sum of the squares and not their mean, so the correction stays as it began.
        let (rate, steps) = (OPTIMISER.bias_corrected(rate, 1), epochs * samples.len());
        for step in 0..steps {
            self.add_gradient(samples[step % samples.len() * STRIDE % samples.len()]);
            self.apply_gradient(linear_decay(rate, step, steps));
        }
    }

    fn add_gradient(&mut self, sample: &Sample) {
        let options = sample.options.iter().zip(probabilities(&self.ranking, sample));
        for (number, (option, probability)) in options.enumerate() {
            let error = error(sample, number, probability);
            if error.abs() < SMALLEST_ERROR {
                continue;
            }
            self.ranking.for_each_term(option, |index, value| {
                let state = &mut self.states[index];
                let Some(l2) = state.l2 else { return };
                self.touched.extend((state.gradient == 0.0).then_some(index));
                state.gradient += error * value + l2 * (self.ranking.weights[index] - state.anchor);
            });
        }
    }

    fn apply_gradient(&mut self, rate: f32) {
        for index in self.touched.drain(..) {
            let state = &mut self.states[index];
            let gradient = std::mem::take(&mut state.gradient);
            let step = OPTIMISER.step(gradient, &mut state.mean, &mut state.square);
            self.ranking.weights[index] -= state.rate * rate * step;
        }
    }

    /// Holds the weights near to what they are now, and lets in no new pair.
    fn anchor(&mut self) {
        for (index, state) in self.states.iter_mut().enumerate() {
            state.anchor = self.ranking.weights[index];
            let is_kept = state.anchor != 0.0 || !is_pair(&self.ranking, index);
            state.l2 = state.l2.filter(|_| is_kept).map(|l2| l2 * FINE_TUNING_L2);
        }
    }

    /// Optimal Brain Damage: drops the pairs whose loss would cost least, with the squared
    /// gradients standing for the curvature.
    fn prune(&mut self, kept: usize) {
        let saliency =
            |index: usize| self.ranking.weights[index].powi(2) * self.states[index].square;
        let mut pairs: Vec<usize> = (0..self.states.len())
            .filter(|&index| self.states[index].l2.is_some() && is_pair(&self.ranking, index))
            .collect();
        pairs.sort_by(|&a, &b| saliency(b).total_cmp(&saliency(a)));
        for index in pairs.into_iter().skip(kept) {
            (self.ranking.weights[index], self.states[index].l2) = (0.0, None);
        }
    }
}

fn is_pair(ranking: &LinearModel, index: usize) -> bool {
    let (first, second) = ranking.meaning(index);
    first != second
}

//! Minibatch training, for networks whose first layer is a sum of a few rows.

use serde::{Deserialize, Serialize};
use stratagem_search::Simd;
use stratagem_search::block::{Block, LANES};

use crate::optimiser::{Adam, flush_to_zero};

/// A batch is worked in so many parts whatever the threads, so that its sums have one order.
const PARTS: usize = 4;
const OPTIMISER: Adam = Adam::STANDARD;

pub type Parameters = [Block<f32>];

/// One position with its target. It knows the forward and backward pass of its network.
pub trait TrainingSample: Send + Sync {
    /// No parameter may grow past this.
    const MAX_WEIGHT: f32;

    /// Returns the loss, and adds its gradient.
    fn backpropagate(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32;
}

#[derive(Debug, Clone, Copy)]
pub struct StepConfig {
    pub rate: f32,
    /// The c of c‖θ‖² in the loss.
    pub penalty: f32,
    pub threads: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trainer {
    pub parameters: Vec<Block<f32>>,
    means: Vec<Block<f32>>,
    squares: Vec<Block<f32>>,
    steps: u64,
    #[serde(skip)]
    gradients: Vec<Vec<Block<f32>>>,
}

impl Trainer {
    pub fn new(parameters: Vec<Block<f32>>) -> Trainer {
        let zeros = vec![Block::default(); parameters.len()];
        Trainer {
            parameters,
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
            gradients: Vec::new(),
        }
    }

    /// Adds parameters that have had no step yet.
    pub fn extend(&mut self, parameters: &Parameters) {
        self.parameters.extend(parameters);
        for moments in [&mut self.means, &mut self.squares] {
            moments.resize(self.parameters.len(), Block::default());
        }
    }

    /// Returns the sum of the batch's losses before the step, without the penalty.
    pub fn step<L: TrainingSample>(&mut self, batch: &[L], step: StepConfig) -> f64 {
        let loss = self.accumulate_gradients(batch, step.threads);
        self.steps += 1;
        Simd::best().run(
            #[inline(always)]
            || self.apply_gradients(batch.len(), step, L::MAX_WEIGHT),
        );
        loss
    }

    /// The mean loss of some samples, from which nothing is learned.
    pub fn loss<L: TrainingSample>(&mut self, samples: &[L], threads: usize) -> f64 {
        let loss = self.accumulate_gradients(samples, threads);
        self.gradients.clear();
        loss / samples.len().max(1) as f64
    }

    fn accumulate_gradients<L: TrainingSample>(&mut self, batch: &[L], threads: usize) -> f64 {
        let parameters = &self.parameters;
        self.gradients.resize_with(PARTS, || vec![Block::default(); parameters.len()]);
        let slices = batch.chunks(batch.len().div_ceil(PARTS).max(1)).zip(&mut self.gradients);
        let mut parts: Vec<_> =
            slices.map(|(samples, gradient)| (samples, &mut gradient[..], 0.0)).collect();
        let work = |own: &mut [(&[L], &mut Parameters, f64)]| {
            own.iter_mut().for_each(|(samples, gradient, loss)| {
                *loss = backpropagate_all(samples, parameters, gradient)
            })
        };
        std::thread::scope(|scope| {
            let mut shares = parts.chunks_mut(PARTS.div_ceil(threads.max(1)));
            let own = shares.next();
            shares.for_each(|share| drop(scope.spawn(|| work(share))));
            own.map(work);
        });
        parts.iter().map(|(_, _, loss)| loss).sum()
    }

    #[inline(always)]
    fn apply_gradients(&mut self, count: usize, step: StepConfig, largest: f32) {
        let rate = OPTIMISER.bias_corrected(step.rate, self.steps);
        for (index, parameter) in self.parameters.iter_mut().enumerate() {
            let mut gradient = parameter.map(|weight| 2.0 * step.penalty * weight);
            for part in &mut self.gradients {
                gradient.add_scaled(&std::mem::take(&mut part[index]), 1.0 / count as f32);
            }
            let steps = block_step(gradient, &mut self.means[index], &mut self.squares[index]);
            parameter.update(&steps, |weight, step| {
                flush_to_zero(weight - rate * step).clamp(-largest, largest)
            });
        }
    }
}

/// It works on copies, which the compiler can keep in vector registers.
#[inline(always)]
fn block_step(gradient: Block<f32>, mean: &mut Block<f32>, square: &mut Block<f32>) -> Block<f32> {
    let (mut means, mut squares, mut steps) = (mean.0, square.0, [0.0; LANES]);
    for lane in 0..LANES {
        steps[lane] = OPTIMISER.step(gradient.0[lane], &mut means[lane], &mut squares[lane]);
    }
    (mean.0, square.0) = (means, squares);
    Block(steps)
}

fn backpropagate_all<L: TrainingSample>(
    samples: &[L],
    parameters: &Parameters,
    gradient: &mut Parameters,
) -> f64 {
    Simd::best().run(
        #[inline(always)]
        || {
            let mut loss = 0.0;
            for sample in samples {
                loss += f64::from(sample.backpropagate(parameters, gradient));
            }
            loss
        },
    )
}

/// Evenly between minus and plus a size.
pub fn random_parameters(blocks: usize, size: f32, random: &mut fastrand::Rng) -> Vec<Block<f32>> {
    let block = |_| Block(std::array::from_fn(|_| size * (2.0 * random.f32() - 1.0)));
    (0..blocks).map(block).collect()
}

/// Compares a sample's gradient with finite differences, in every third lane.
#[cfg(test)]
pub(crate) fn assert_gradient(sample: &impl TrainingSample, mut parameters: Vec<Block<f32>>) {
    const STEP: f32 = 2e-3;
    let zeros = vec![Block::default(); parameters.len()];
    let (mut gradient, mut unused, mut checked) = (zeros.clone(), zeros, 0);
    sample.backpropagate(&parameters, &mut gradient);
    let lanes = |index: usize| (index % 3..32).step_by(3).map(move |lane| (index, lane));
    for (index, lane) in (0..parameters.len()).flat_map(lanes) {
        let held = parameters[index].0[lane];
        let [below, at, above] = [-STEP, 0.0, STEP].map(|step| {
            parameters[index].0[lane] = held + step;
            sample.backpropagate(&parameters, &mut unused)
        });
        parameters[index].0[lane] = held;
        // Where a step crosses the corner of an activation, the slope lies between the two sides'.
        let (sides, slope) = ([(at - below) / STEP, (above - at) / STEP], gradient[index].0[lane]);
        let tolerance = 1e-5 + at * 2e-4 + slope.abs() * 0.01;
        let range = sides[0].min(sides[1]) - tolerance..=sides[0].max(sides[1]) + tolerance;
        assert!(range.contains(&slope), "block {index}, lane {lane}: {slope} is not in {range:?}");
        checked += usize::from(slope.abs() > 3.0 * tolerance);
    }
    assert!(checked > 5, "only {checked} slopes were large enough to tell");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The square of the first parameter's distance from a number.
    struct Near(f32);

    impl TrainingSample for Near {
        const MAX_WEIGHT: f32 = 10.0;

        fn backpropagate(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
            gradient[0].0[0] += 2.0 * (parameters[0].0[0] - self.0);
            (parameters[0].0[0] - self.0).powi(2)
        }
    }

    #[test]
    fn training_finds_the_minimum_of_the_mean_loss_and_the_penalty() {
        let mut trainer = Trainer::new(vec![Block::default()]);
        let step = StepConfig { rate: 0.02, penalty: 0.5, threads: 1 };
        for _ in 0..600 {
            trainer.step(&[Near(2.0), Near(4.0)], step);
        }
        // (w - 3)² + w² / 2 is least at 2.
        assert!((trainer.parameters[0].0[0] - 2.0).abs() < 1e-3);
    }
}

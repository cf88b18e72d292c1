//! Gradient descent by Adam, for networks whose first layer is a sum of a few rows.

use serde::{Deserialize, Serialize};
use stratagem_search::Vectors;
use stratagem_search::block::Block;

/// A batch is worked in so many parts whatever the threads, so that its sums have one order.
const PARTS: usize = 4;
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
const STEADYING: f32 = 1e-8;
/// Smaller numbers are made 0, since processors are very slow with the smallest floats.
const NEGLIGIBLE: f32 = 1e-18;

pub type Parameters = [Block<f32>];

/// What a network learns from one position.
pub trait Lesson: Send + Sync {
    /// No parameter may grow past this.
    const LARGEST_WEIGHT: f32;

    /// Returns the loss, and adds its gradient.
    fn learn(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32;
}

#[derive(Debug, Clone, Copy)]
pub struct Stride {
    pub rate: f32,
    /// The c of c‖θ‖² in the loss.
    pub penalty: f32,
    pub threads: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Descent {
    pub parameters: Vec<Block<f32>>,
    means: Vec<Block<f32>>,
    squares: Vec<Block<f32>>,
    steps: u64,
    #[serde(skip)]
    gradients: Vec<Vec<Block<f32>>>,
}

impl Descent {
    pub fn new(parameters: Vec<Block<f32>>) -> Descent {
        let zeros = vec![Block::default(); parameters.len()];
        Descent {
            parameters,
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
            gradients: Vec::new(),
        }
    }

    /// Returns the sum of the batch's losses before the step, without the penalty.
    pub fn step<L: Lesson>(&mut self, batch: &[L], stride: Stride) -> f64 {
        let loss = self.gather(batch, stride.threads);
        self.steps += 1;
        Vectors::best().run(
            #[inline(always)]
            || self.advance(batch.len(), stride, L::LARGEST_WEIGHT),
        );
        loss
    }

    /// The mean loss of some lessons, from which nothing is learned.
    pub fn loss<L: Lesson>(&mut self, lessons: &[L], threads: usize) -> f64 {
        let loss = self.gather(lessons, threads);
        self.gradients.clear();
        loss / lessons.len().max(1) as f64
    }

    fn gather<L: Lesson>(&mut self, batch: &[L], threads: usize) -> f64 {
        let parameters = &self.parameters;
        self.gradients.resize_with(PARTS, || vec![Block::default(); parameters.len()]);
        let lots = batch.chunks(batch.len().div_ceil(PARTS).max(1)).zip(&mut self.gradients);
        let mut parts: Vec<_> =
            lots.map(|(lessons, gradient)| (lessons, &mut gradient[..], 0.0)).collect();
        let work = |own: &mut [(&[L], &mut Parameters, f64)]| {
            own.iter_mut().for_each(|(lessons, gradient, loss)| {
                *loss = learn_all(lessons, parameters, gradient)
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
    fn advance(&mut self, count: usize, stride: Stride, largest: f32) {
        let warmth = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let rate = stride.rate * warmth(SQUARE_MEMORY).sqrt() / warmth(MEAN_MEMORY);
        let tidy = |number: f32| if number.abs() < NEGLIGIBLE { 0.0 } else { number };
        for (index, parameter) in self.parameters.iter_mut().enumerate() {
            let mut slope = parameter.map(|weight| 2.0 * stride.penalty * weight);
            for gradient in &mut self.gradients {
                slope.add_scaled(&std::mem::take(&mut gradient[index]), 1.0 / count as f32);
            }
            let (mean, square) = (&mut self.means[index], &mut self.squares[index]);
            slope = slope.map(tidy);
            mean.update(&slope, |mean, slope| tidy(mean + (1.0 - MEAN_MEMORY) * (slope - mean)));
            square.update(&slope, |square, slope| {
                tidy(square + (1.0 - SQUARE_MEMORY) * (slope * slope - square))
            });
            let pull = mean.zip(square, |mean, square| mean / (square.sqrt() + STEADYING));
            parameter
                .update(&pull, |weight, pull| tidy(weight - rate * pull).clamp(-largest, largest));
        }
    }
}

fn learn_all<L: Lesson>(lessons: &[L], parameters: &Parameters, gradient: &mut Parameters) -> f64 {
    Vectors::best().run(
        #[inline(always)]
        || {
            let mut loss = 0.0;
            for lesson in lessons {
                loss += f64::from(lesson.learn(parameters, gradient));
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

/// Compares a lesson's gradient with finite differences, in every third lane.
#[cfg(test)]
pub(crate) fn assert_gradient(lesson: &impl Lesson, mut parameters: Vec<Block<f32>>) {
    const STEP: f32 = 2e-3;
    let zeros = vec![Block::default(); parameters.len()];
    let (mut gradient, mut unused, mut checked) = (zeros.clone(), zeros, 0);
    lesson.learn(&parameters, &mut gradient);
    let lanes = |index: usize| (index % 3..32).step_by(3).map(move |lane| (index, lane));
    for (index, lane) in (0..parameters.len()).flat_map(lanes) {
        let held = parameters[index].0[lane];
        let [below, at, above] = [-STEP, 0.0, STEP].map(|step| {
            parameters[index].0[lane] = held + step;
            lesson.learn(&parameters, &mut unused)
        });
        parameters[index].0[lane] = held;
        // Where a step crosses the corner of an activation, the slope lies between the two sides'.
        let (sides, slope) = ([(at - below) / STEP, (above - at) / STEP], gradient[index].0[lane]);
        let leeway = 1e-5 + at * 2e-4 + slope.abs() * 0.01;
        let range = sides[0].min(sides[1]) - leeway..=sides[0].max(sides[1]) + leeway;
        assert!(range.contains(&slope), "block {index}, lane {lane}: {slope} is not in {range:?}");
        checked += usize::from(slope.abs() > 3.0 * leeway);
    }
    assert!(checked > 5, "only {checked} slopes were large enough to tell");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The square of the first parameter's distance from a number.
    struct Near(f32);

    impl Lesson for Near {
        const LARGEST_WEIGHT: f32 = 10.0;

        fn learn(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
            gradient[0].0[0] += 2.0 * (parameters[0].0[0] - self.0);
            (parameters[0].0[0] - self.0).powi(2)
        }
    }

    #[test]
    fn descent_finds_the_least_of_the_mean_loss_and_the_penalty() {
        let mut descent = Descent::new(vec![Block::default()]);
        let stride = Stride { rate: 0.02, penalty: 0.5, threads: 1 };
        for _ in 0..600 {
            descent.step(&[Near(2.0), Near(4.0)], stride);
        }
        // (w - 3)² + w² / 2 is least at 2.
        assert!((descent.parameters[0].0[0] - 2.0).abs() < 1e-3);
    }
}

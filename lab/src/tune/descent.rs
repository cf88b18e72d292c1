//! Gradient descent on the squared error of the expected result, by Adam.

use stratagem_search::Weights;
use stratagem_search::evaluation::{FULL_PHASE, LARGEST_WEIGHT, Pair, Trace, WEIGHT_COUNT};

use super::{CENTIPAWNS_PER_LOGIT, Sample, expectation};

const STEPS: usize = 4_000;
const BATCH: usize = 4_096;
/// In centipawns a step, falling to nothing.
const LEARNING_RATE: f32 = 1.2;
/// How hard each weight is drawn to where it began, and to its neighbours in a table: as hard as
/// by so many positions that depend on it alone.
const PULL_TO_START: f32 = 40.0;
const PULL_TO_NEIGHBOURS: f32 = 400.0;
/// The slope of the error for one such position that is off by one centipawn.
const SLOPE_PER_CENTIPAWN: f32 = 1.0 / (16.0 * CENTIPAWNS_PER_LOGIT * CENTIPAWNS_PER_LOGIT);
/// The last of this many parts of the samples is kept out of the fit, to measure it.
const PARTS: usize = 20;

/// A number for the opening and the ending of each weight.
type Vector = Vec<[f32; 2]>;

pub struct Fit {
    pub weights: Weights,
    /// The mean squared error on the positions that were held out, before and after.
    pub errors: (f32, f32),
}

pub fn fit(start: &Weights, samples: &[Sample]) -> Fit {
    let (training, held_out) = samples.split_at(samples.len() - samples.len() / PARTS);
    let start: Vector =
        start.pairs().iter().map(|pair| [pair.early() as f32, pair.late() as f32]).collect();
    let (mut weights, mut adam) = (start.clone(), Adam::default());
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..STEPS.min(training.len()) {
        let mut gradient = pulls(&weights, &start, BATCH as f32 / training.len() as f32);
        for _ in 0..BATCH.min(training.len()) {
            add_gradient(&weights, &training[random.usize(..training.len())], &mut gradient);
        }
        adam.step(&mut weights, &gradient, LEARNING_RATE * (1.0 - step as f32 / STEPS as f32));
        weights[Trace::percentages()]
            .as_flattened_mut()
            .iter_mut()
            .for_each(|share| *share = share.clamp(0.0, 100.0));
    }
    let whole = |weight: f32| (weight.round() as i32).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    Fit {
        weights: Weights::new(|index| {
            Pair::new(whole(weights[index][0]), whole(weights[index][1]))
        }),
        errors: (mean_error(&start, held_out), mean_error(&weights, held_out)),
    }
}

/// The evaluation again, in real numbers.
struct Forecast {
    shares: [f32; 2],
    lead: f32,
    drawish: Option<usize>,
    /// The part of the lead that counts.
    kept: f32,
}

impl Forecast {
    fn new(weights: &Vector, trace: &Trace) -> Forecast {
        let early = trace.phase as f32 / FULL_PHASE as f32;
        let blended = |index: usize| early * weights[index][0] + (1.0 - early) * weights[index][1];
        let terms =
            trace.counts.iter().map(|&(index, times)| blended(index.into()) * f32::from(times));
        let lead: f32 = terms.sum();
        let drawish = trace.drawish[usize::from(lead > 0.0)].map(usize::from);
        let kept = 1.0 - drawish.map_or(0.0, |index| blended(index) / 100.0);
        Forecast { shares: [early, 1.0 - early], lead, drawish, kept }
    }

    fn expectation(&self) -> f32 {
        expectation(self.lead * self.kept)
    }
}

/// Of half the squared error.
fn add_gradient(weights: &Vector, sample: &Sample, gradient: &mut Vector) {
    let forecast = Forecast::new(weights, &sample.trace);
    let expected = forecast.expectation();
    let slope = (expected - sample.target) * expected * (1.0 - expected) / CENTIPAWNS_PER_LOGIT;
    let mut add = |index: usize, slope: f32| {
        (0..2).for_each(|half| gradient[index][half] += slope * forecast.shares[half])
    };
    for &(index, times) in &sample.trace.counts {
        add(index.into(), slope * forecast.kept * f32::from(times));
    }
    forecast.drawish.into_iter().for_each(|index| add(index, -slope * forecast.lead / 100.0));
}

/// The gradient of the priors, for a batch that is some share of all positions.
fn pulls(weights: &Vector, start: &Vector, share: f32) -> Vector {
    let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
    let mut pull = |index: usize, towards: [f32; 2], strength: f32| {
        for half in 0..2 {
            let distance = weights[index][half] - towards[half];
            gradient[index][half] += share.min(1.0) * strength * SLOPE_PER_CENTIPAWN * distance;
        }
    };
    (0..WEIGHT_COUNT).for_each(|index| pull(index, start[index], PULL_TO_START));
    for (first, second) in Trace::neighbours() {
        pull(first, weights[second], PULL_TO_NEIGHBOURS / 4.0);
        pull(second, weights[first], PULL_TO_NEIGHBOURS / 4.0);
    }
    gradient
}

fn mean_error(weights: &Vector, samples: &[Sample]) -> f32 {
    let error =
        |sample: &Sample| Forecast::new(weights, &sample.trace).expectation() - sample.target;
    samples.iter().map(|sample| error(sample).powi(2)).sum::<f32>() / samples.len().max(1) as f32
}

/// Running means of each slope and of its square.
struct Adam(Vec<(f32, f32)>);

impl Default for Adam {
    fn default() -> Adam {
        Adam(vec![(0.0, 0.0); 2 * WEIGHT_COUNT])
    }
}

impl Adam {
    fn step(&mut self, weights: &mut Vector, gradient: &Vector, rate: f32) {
        let each = weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, slope), (mean, square)) in each.zip(&mut self.0) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-9);
        }
    }
}

#[cfg(test)]
mod tests {
    use stratagem_core::fen;
    use stratagem_search::evaluation::Breakdown;

    use super::*;

    #[test]
    fn the_forecast_is_the_evaluation_and_the_gradient_is_its_slope() {
        let position = fen::read("6k1/5pp1/4b2p/8/P7/2B3P1/5P1P/6K1 w").unwrap().position;
        let sample = Sample { trace: Trace::of(position.chess()), target: 0.0 };
        let built_in = Weights::terms();
        let weights: Vector =
            built_in.pairs().iter().map(|pair| [pair.early() as f32, pair.late() as f32]).collect();
        let forecast = Forecast::new(&weights, &sample.trace);
        let score = Breakdown::of(position.chess(), &built_in).total() as f32;
        assert!((forecast.lead * forecast.kept - score).abs() < 3.0);
        let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
        add_gradient(&weights, &sample, &mut gradient);
        let used = sample.trace.counts.iter().map(|&(index, _)| usize::from(index));
        for index in used.chain([forecast.drawish.unwrap()]) {
            let error_with = |change: f32| {
                let mut changed = weights.clone();
                changed[index][1] += change;
                mean_error(&changed, std::slice::from_ref(&sample)) / 2.0
            };
            let measured = (error_with(1.0) - error_with(-1.0)) / 2.0;
            assert!((measured / gradient[index][1] - 1.0).abs() < 0.02, "weight {index}");
        }
    }
}

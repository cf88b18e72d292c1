//! Gradient descent on the squared error of the expected result, by Adam.

use stratagem_search::Weights;
use stratagem_search::evaluation::{FULL_PHASE, MAX_WEIGHT, TaperedScore, Trace, WEIGHT_COUNT};

use super::{CENTIPAWNS_PER_LOGIT, TexelSample, expected_score};
use crate::optimiser::{Adam, linear_decay};

/// With these decays the first step is just the rate, so it needs no bias correction.
const OPTIMISER: Adam = Adam { beta2: 0.99, epsilon: 1e-9, ..Adam::STANDARD };
const STEPS: usize = 4_000;
const BATCH: usize = 4_096;
/// In centipawns a step, falling to nothing.
const LEARNING_RATE: f32 = 1.2;
/// How hard each weight is drawn to where it began, and to its neighbours in a table: as hard as
/// by so many positions that depend on it alone.
const L2_TO_START: f32 = 40.0;
const L2_TO_NEIGHBOURS: f32 = 400.0;
/// The slope of the error for one such position that is off by one centipawn.
const GRADIENT_PER_CENTIPAWN: f32 = 1.0 / (16.0 * CENTIPAWNS_PER_LOGIT * CENTIPAWNS_PER_LOGIT);
/// The last of this many parts of the samples is kept out of the fit, to measure it.
const SAMPLES_PER_HELD_OUT: usize = 20;

/// A number for the opening and the ending of each weight.
type TaperedVector = Vec<[f32; 2]>;

pub struct TunedWeights {
    pub weights: Weights,
    /// The mean squared error on the positions that were held out, before and after.
    pub errors: (f32, f32),
}

pub fn fit(start: &Weights, samples: &[TexelSample]) -> TunedWeights {
    let (training, held_out) =
        samples.split_at(samples.len() - samples.len() / SAMPLES_PER_HELD_OUT);
    let start: TaperedVector =
        start.pairs().iter().map(|pair| [pair.opening() as f32, pair.endgame() as f32]).collect();
    let (mut weights, mut moments) = (start.clone(), vec![(0.0, 0.0); 2 * WEIGHT_COUNT]);
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..STEPS.min(training.len()) {
        let mut gradient = regularisation(&weights, &start, BATCH as f32 / training.len() as f32);
        for _ in 0..BATCH.min(training.len()) {
            add_gradient(&weights, &training[random.usize(..training.len())], &mut gradient);
        }
        apply_gradient(
            &mut weights,
            &gradient,
            &mut moments,
            linear_decay(LEARNING_RATE, step, STEPS),
        );
        weights[Trace::percentages()]
            .as_flattened_mut()
            .iter_mut()
            .for_each(|share| *share = share.clamp(0.0, 100.0));
    }
    let whole = |weight: f32| (weight.round() as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT);
    TunedWeights {
        weights: Weights::new(|index| {
            TaperedScore::new(whole(weights[index][0]), whole(weights[index][1]))
        }),
        errors: (mean_error(&start, held_out), mean_error(&weights, held_out)),
    }
}

/// The evaluation again, in real numbers.
struct Prediction {
    taper: [f32; 2],
    lead: f32,
    drawish: Option<usize>,
    /// The part of the lead that counts.
    kept: f32,
}

impl Prediction {
    fn new(weights: &TaperedVector, trace: &Trace) -> Prediction {
        let early = trace.phase as f32 / FULL_PHASE as f32;
        let blended = |index: usize| early * weights[index][0] + (1.0 - early) * weights[index][1];
        let terms =
            trace.counts.iter().map(|&(index, times)| blended(index.into()) * f32::from(times));
        let lead: f32 = terms.sum();
        let drawish = trace.drawish[usize::from(lead > 0.0)].map(usize::from);
        let kept = 1.0 - drawish.map_or(0.0, |index| blended(index) / 100.0);
        Prediction { taper: [early, 1.0 - early], lead, drawish, kept }
    }

    fn expected_score(&self) -> f32 {
        expected_score(self.lead * self.kept)
    }
}

/// Of half the squared error.
fn add_gradient(weights: &TaperedVector, sample: &TexelSample, gradient: &mut TaperedVector) {
    let prediction = Prediction::new(weights, &sample.trace);
    let expected = prediction.expected_score();
    let slope = (expected - sample.target) * expected * (1.0 - expected) / CENTIPAWNS_PER_LOGIT;
    let mut add = |index: usize, slope: f32| {
        (0..2).for_each(|half| gradient[index][half] += slope * prediction.taper[half])
    };
    for &(index, times) in &sample.trace.counts {
        add(index.into(), slope * prediction.kept * f32::from(times));
    }
    prediction.drawish.into_iter().for_each(|index| add(index, -slope * prediction.lead / 100.0));
}

/// The gradient of the L2 terms, for a batch that is some share of all positions.
fn regularisation(weights: &TaperedVector, start: &TaperedVector, share: f32) -> TaperedVector {
    let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
    let mut pull = |index: usize, towards: [f32; 2], strength: f32| {
        for half in 0..2 {
            let distance = weights[index][half] - towards[half];
            gradient[index][half] += share.min(1.0) * strength * GRADIENT_PER_CENTIPAWN * distance;
        }
    };
    (0..WEIGHT_COUNT).for_each(|index| pull(index, start[index], L2_TO_START));
    for (first, second) in Trace::neighbours() {
        pull(first, weights[second], L2_TO_NEIGHBOURS / 4.0);
        pull(second, weights[first], L2_TO_NEIGHBOURS / 4.0);
    }
    gradient
}

fn mean_error(weights: &TaperedVector, samples: &[TexelSample]) -> f32 {
    let error = |sample: &TexelSample| {
        Prediction::new(weights, &sample.trace).expected_score() - sample.target
    };
    samples.iter().map(|sample| error(sample).powi(2)).sum::<f32>() / samples.len().max(1) as f32
}

/// `moments` has the running means of each gradient and of its square.
fn apply_gradient(
    weights: &mut TaperedVector,
    gradient: &TaperedVector,
    moments: &mut [(f32, f32)],
    rate: f32,
) {
    let each = weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
    for ((weight, &gradient), (mean, square)) in each.zip(moments) {
        *weight -= rate * OPTIMISER.step(gradient, mean, square);
    }
}

#[cfg(test)]
mod tests {
    use stratagem_core::fen;
    use stratagem_search::evaluation::Breakdown;

    use super::*;

    #[test]
    fn the_prediction_is_the_evaluation_and_the_gradient_is_its_slope() {
        let position = fen::read("6k1/5pp1/4b2p/8/P7/2B3P1/5P1P/6K1 w").unwrap().position;
        let sample = TexelSample { trace: Trace::of(position.chess()), target: 0.0 };
        let built_in = Weights::terms();
        let weights: TaperedVector = built_in
            .pairs()
            .iter()
            .map(|pair| [pair.opening() as f32, pair.endgame() as f32])
            .collect();
        let prediction = Prediction::new(&weights, &sample.trace);
        let score = Breakdown::of(position.chess(), &built_in).total() as f32;
        assert!((prediction.lead * prediction.kept - score).abs() < 3.0);
        let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
        add_gradient(&weights, &sample, &mut gradient);
        let used = sample.trace.counts.iter().map(|&(index, _)| usize::from(index));
        for index in used.chain([prediction.drawish.unwrap()]) {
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

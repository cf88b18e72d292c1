//! Fits the planner's weights: softmax regression over the proposed moves for a policy, and
//! logistic regression for a position's value. Both have a weight for each feature and each pair.

mod regression;
mod samples;
mod script;

pub use stratagem_planner::Sample;
use stratagem_rules::Rulebook;
use stratagem_rules::model::{LinearModel, Occasion};

use regression::{Hyperparameters, probabilities};
pub use samples::{samples, study_samples};
pub use script::HEADER;

/// The last of this many parts of the samples is kept out of the fit, to measure it.
const SAMPLES_PER_HELD_OUT: usize = 20;

/// The weights that a fit starts from.
#[derive(Debug, Clone, Copy)]
pub enum InitialWeights {
    Zero,
    /// Fine-tunes those of the rulebook, which takes far fewer samples.
    Current,
}

/// Returns the fitted weights as a script. Each occasion that has samples is fitted on a thread.
pub fn fit(book: &Rulebook, samples: &[Sample], initial: InitialWeights) -> String {
    let parts = std::thread::scope(|scope| {
        let fit = |occasion| scope.spawn(move || fit_occasion(book, occasion, samples, initial));
        Occasion::ALL.map(fit).map(|thread| thread.join().expect("fitting does not panic"))
    });
    HEADER.to_owned() + "\n" + &parts.concat()
}

fn fit_occasion(
    book: &Rulebook,
    occasion: Occasion,
    samples: &[Sample],
    initial: InitialWeights,
) -> String {
    let samples: Vec<&Sample> =
        samples.iter().filter(|sample| sample.occasion == occasion).collect();
    if samples.is_empty() {
        return String::new();
    }
    let (training, held_out) =
        samples.split_at(samples.len() - samples.len() / SAMPLES_PER_HELD_OUT);
    let (ranking, hyperparameters) = (book.models[occasion].clone(), Hyperparameters::of(occasion));
    let ranking = match initial {
        InitialWeights::Zero => regression::from_scratch(ranking, hyperparameters, training),
        InitialWeights::Current => regression::fine_tuned(ranking, hyperparameters, training),
    };
    let accuracy = match occasion.is_of_position() {
        true => value_accuracy(&ranking, held_out),
        false => policy_accuracy(&ranking, held_out),
    };
    script::section(&ranking, occasion, &accuracy)
}

fn value_accuracy(ranking: &LinearModel, samples: &[&Sample]) -> String {
    let error = |sample: &&Sample| probabilities(ranking, sample)[0] - sample.share;
    let squares: f32 = samples.iter().map(|sample| error(sample).powi(2)).sum();
    let error = (squares / samples.len().max(1) as f32).sqrt();
    format!("in {} positions the root mean square error is {error:.4} points.", samples.len())
}

/// Top-1 accuracy, and cross-entropy.
fn policy_accuracy(ranking: &LinearModel, samples: &[&Sample]) -> String {
    let (mut bits, mut firsts, mut count) = (0.0, 0, 0_usize);
    for (sample, right) in samples.iter().filter_map(|sample| Some((sample, sample.right?))) {
        let priors = probabilities(ranking, sample);
        bits -= priors[right].log2();
        firsts += usize::from(priors.iter().all(|&prior| prior <= priors[right]));
        count += 1;
    }
    let divisor = count.max(1) as f32;
    format!(
        "of {count} right moves {:.1}% rank first, at a mean cost of {:.3} bits.",
        100.0 * firsts as f32 / divisor,
        bits / divisor
    )
}

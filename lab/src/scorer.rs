//! Fits a script's own weights, so that a softmax over its scores predicts the right moves.

use std::collections::BTreeMap;
use std::fmt::Write;

use stratagem_core::Budget;
use stratagem_planner::Scripts;
use stratagem_planner::rank::Occasion;

use crate::fit::PARTS;
use crate::suite::Problem;

const EPOCHS: usize = 20;
const LEARNING_RATE: f32 = 0.1;
/// The precision of a Gaussian prior on each weight, when its feature is scaled to a usual size of 1.
const PRIOR: f32 = 4.0;

/// The moves that a scorer measured in one position, and which of them was right.
pub struct Choice {
    names: Vec<String>,
    /// For each move, a number for each name.
    options: Vec<Vec<f32>>,
    right: usize,
}

/// What one problem teaches, if the scorer measures its move and another.
pub fn choice(scorer: &str, scripts: &mut dyn Scripts, problem: &Problem) -> Option<Choice> {
    let measured = scripts.scorer(scorer, &problem.position, &mut Budget::of_nodes(u64::MAX));
    let right =
        measured.iter().position(|advice| advice.line.first() == problem.answer.line().first())?;
    let mut columns: BTreeMap<&str, Vec<f32>> = BTreeMap::new();
    for (index, advice) in measured.iter().enumerate() {
        for (name, value) in &advice.features {
            columns.entry(name).or_insert_with(|| vec![0.0; measured.len()])[index] += value;
        }
    }
    // What all the moves share decides nothing.
    columns.retain(|_, values| values.iter().any(|&value| value != values[0]));
    let row = |index: usize| columns.values().map(|values| values[index] - values[right]).collect();
    let (names, options) = (
        columns.keys().map(|&name| name.to_owned()).collect(),
        (0..measured.len()).map(row).collect(),
    );
    (!columns.is_empty()).then_some(Choice { names, options, right })
}

#[derive(Default)]
struct Weight {
    value: f32,
    /// How much its feature usually differs between moves.
    scale: f32,
    uses: f32,
    /// The sum of the squared gradients.
    squares: f32,
}

type Weights<'a> = BTreeMap<&'a str, Weight>;

/// Returns the fitted weights as a script.
pub fn fit(choices: &[Choice]) -> String {
    let (training, held_out) = choices.split_at(choices.len() - choices.len() / PARTS);
    let (mut weights, mut order) = (scaled(training), Vec::from_iter(training));
    let mut random = fastrand::Rng::with_seed(1);
    for epoch in 0..EPOCHS {
        random.shuffle(&mut order);
        let rate = LEARNING_RATE * 2.0 * (1.0 - epoch as f32 / EPOCHS as f32);
        order.iter().for_each(|choice| descend(&mut weights, choice, rate));
    }
    let is_first = |choice: &&Choice| {
        let chances = chances(&weights, choice);
        chances.iter().all(|&chance| chance <= chances[choice.right])
    };
    let share =
        100.0 * held_out.iter().filter(is_first).count() as f32 / held_out.len().max(1) as f32;
    let mut script = format!(
        ";;; Weights, as written by `stratagem fit`.\n;;; Of {} right moves that were held out, {share:.1}% rank first.\n(use-weights! 1 '(",
        held_out.len()
    );
    weights
        .iter()
        .for_each(|(name, weight)| _ = write!(script, "\n  ({name} {:.3})", weight.value));
    script + "))\n"
}

fn scaled(choices: &[Choice]) -> Weights<'_> {
    let mut weights = Weights::new();
    for choice in choices {
        for (index, name) in choice.names.iter().enumerate() {
            let weight = weights.entry(name).or_default();
            weight.scale +=
                choice.options.iter().map(|option| option[index].abs()).fold(0.0, f32::max);
            weight.uses += 1.0;
        }
    }
    weights
        .values_mut()
        .for_each(|weight| (weight.scale, weight.squares) = (weight.scale / weight.uses, 1.0));
    weights
}

fn chances(weights: &Weights, choice: &Choice) -> Vec<f32> {
    let values: Vec<f32> = choice
        .names
        .iter()
        .map(|name| weights.get(&**name).map_or(0.0, |weight| weight.value))
        .collect();
    let score = |option: &Vec<f32>| {
        option.iter().zip(&values).map(|(feature, value)| feature * value).sum()
    };
    let costs = Occasion::Strategy.costs(choice.options.iter().map(score).collect());
    costs.into_iter().map(|bits| (-bits).exp2()).collect()
}

/// One step of AdaGrad. The features are measured from those of the right move.
fn descend(weights: &mut Weights, choice: &Choice, rate: f32) {
    let chances = chances(weights, choice);
    for (index, name) in choice.names.iter().enumerate() {
        let Some(weight) = weights.get_mut(&**name) else { continue };
        let error: f32 = choice
            .options
            .iter()
            .zip(&chances)
            .map(|(option, chance)| chance * option[index])
            .sum();
        let slope = error / weight.scale + PRIOR * weight.value * weight.scale / weight.uses;
        weight.squares += slope * slope;
        weight.value -= rate * slope / weight.squares.sqrt() / weight.scale;
    }
}

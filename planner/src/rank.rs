//! Scores proposed moves by weights over named features: the rules behind a move, and its traits.
//!
//! A score is a sum of one weight for each feature of the move, and one for each pair of them.

use std::collections::{BTreeMap, HashMap};

use shakmaty::{Color, Move};
use stratagem_core::notation::{destination, origin};
use stratagem_core::pattern::{Frame, Scene};

use crate::Rulebook;
use crate::propose::{MATING_GAIN, Proposal};
use crate::rules::{Factor, Gauge, Rule};

/// The weight of a rule that states none and that the ranking has not been fitted to. It is on
/// the generous side, so that a new idea gets tried.
pub(crate) const NEWCOMER_WEIGHT: f32 = 5.0;
/// Gains and traits count up to a queen, and factors up to this.
const LARGEST_VALUE: i32 = 9;
const LARGEST_FACTOR: i32 = 16;
/// A rule proposes the move; by how much it hopes to gain; its plan carries on with the move.
const ASPECTS: [&str; 3] = ["", ":gain", ":next"];

/// What a move is being chosen for. Each has weights of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Attack,
    Parry,
    Evasion,
    /// Any move that is weighed by the outlook.
    Manoeuvre,
    /// No move, but the position: the score is the log of the odds for the side to move.
    Outlook,
    /// A move of the root where no win is clear, with the strategic plans among the options.
    Strategy,
}

impl Occasion {
    pub const ALL: [Occasion; 6] = [
        Occasion::Attack,
        Occasion::Parry,
        Occasion::Evasion,
        Occasion::Manoeuvre,
        Occasion::Outlook,
        Occasion::Strategy,
    ];

    pub fn name(self) -> &'static str {
        ["attack", "parry", "evasion", "manoeuvre", "outlook", "strategy"][self as usize]
    }

    /// Whether the odds are against 1: in attack, that stands for no move being right.
    pub fn has_rival(self) -> bool {
        matches!(self, Occasion::Attack | Occasion::Outlook)
    }

    /// Turns the scores of the options into how unlikely each is, in bits, by a softmax.
    pub fn costs(self, mut scores: Vec<f32>) -> Vec<f32> {
        let all = || scores.iter().copied().chain(self.has_rival().then_some(0.0));
        let highest = all().fold(f32::MIN, f32::max);
        let total = highest + all().map(|score| (score - highest).exp()).sum::<f32>().ln();
        scores.iter_mut().for_each(|score| *score = (total - *score) / std::f32::consts::LN_2);
        scores
    }
}

/// Weights by the names of two features. A feature's own weight has its name twice.
pub type Fitted = BTreeMap<(Occasion, String, String), f32>;

/// The index of a feature, and its value. A move's features are in the order of their indices.
pub type Feature = (u32, f32);

#[derive(Debug, Clone)]
pub struct Ranking {
    pub names: Vec<String>,
    /// For each occasion a square table, of which the lower half is used.
    pub weights: Vec<f32>,
    rule_count: usize,
}

impl Ranking {
    pub(crate) fn new(
        rules: &[Rule],
        traits: &[Gauge],
        factors: &[Factor],
        fitted: &Fitted,
    ) -> Ranking {
        let of_rules =
            rules.iter().flat_map(|rule| ASPECTS.map(|aspect| format!("{}{aspect}", rule.name)));
        let of_traits = traits.iter().map(|gauge| gauge.name.clone());
        let of_factors = factors.iter().flat_map(|Factor { gauge, .. }| {
            ["ours", "theirs"].map(|side| format!("{}:{side}", gauge.name))
        });
        let names: Vec<String> = of_rules.chain(of_traits).chain(of_factors).collect();
        let weights = vec![0.0; Occasion::ALL.len() * names.len().pow(2)];
        let mut ranking = Ranking { names: names.clone(), weights, rule_count: rules.len() };
        let indices: HashMap<&String, usize> = names.iter().zip(0..).collect();
        for ((occasion, first, second), &weight) in fitted {
            if let Some((&first, &second)) = indices.get(first).zip(indices.get(second)) {
                ranking.set(*occasion, first, second, weight);
            }
        }
        for (rule, index) in rules.iter().zip((0..).step_by(ASPECTS.len())) {
            let is_fitted =
                |occasion| fitted.contains_key(&(occasion, rule.name.clone(), rule.name.clone()));
            let unfitted = (!Occasion::ALL.into_iter().any(is_fitted)).then_some(NEWCOMER_WEIGHT);
            for (occasion, weight) in Occasion::ALL
                .into_iter()
                .filter_map(|occasion| Some((occasion, rule.weight.or(unfitted)?)))
            {
                ranking.set(occasion, index, index, weight);
                ranking.set(occasion, index + 2, index + 2, weight);
            }
        }
        ranking
    }

    fn set(&mut self, occasion: Occasion, first: usize, second: usize, weight: f32) {
        let size = self.names.len();
        self.weights[(occasion as usize * size + first.max(second)) * size + first.min(second)] =
            weight;
    }

    /// The occasion and the two features of the weight at an index.
    pub fn meaning(&self, index: usize) -> (Occasion, &str, &str) {
        let size = self.names.len();
        (
            Occasion::ALL[index / size / size],
            &self.names[index % size],
            &self.names[index / size % size],
        )
    }

    /// Visits the index of each weight that counts for a move, with what it is multiplied by.
    #[inline]
    pub fn for_each_term(
        &self,
        occasion: Occasion,
        features: &[Feature],
        mut visit: impl FnMut(usize, f32),
    ) {
        let size = self.names.len();
        for (count, &(feature, value)) in features.iter().enumerate() {
            let row = (occasion as usize * size + feature as usize) * size;
            visit(row + feature as usize, value);
            features[..count]
                .iter()
                .for_each(|&(other, factor)| visit(row + other as usize, value * factor));
        }
    }

    pub fn score(&self, occasion: Occasion, features: &[Feature]) -> f32 {
        let mut score = 0.0;
        self.for_each_term(occasion, features, |index, value| score += self.weights[index] * value);
        score
    }
}

/// Twice as much of something counts for less than twice.
fn damped(value: i32, largest: i32) -> f32 {
    (value.saturating_abs().min(largest) as f32).sqrt() * value.signum() as f32
}

pub(crate) fn factor(gauge: &Gauge, scene: &Scene, side: Color) -> i32 {
    gauge.formula.value(scene, &mut Frame::new(side))
}

/// The features of a position: each factor for the side to move, and for the other.
pub(crate) fn factors(book: &Rulebook, scene: &Scene) -> Vec<Feature> {
    let first = book.ranking.rule_count * ASPECTS.len() + book.traits.len();
    let sides = [scene.turn, !scene.turn];
    let values = book.factors.iter().flat_map(|each| {
        sides.map(|side| damped(factor(&each.gauge, scene, side), LARGEST_FACTOR))
    });
    (first as u32..).zip(values).filter(|&(_, value)| value != 0.0).collect()
}

/// The features of a move, given all the proposals for it.
pub(crate) fn features(
    book: &Rulebook,
    scene: &Scene,
    chosen: Move,
    proposals: &[Proposal],
    occasion: Occasion,
) -> Vec<Feature> {
    let mut features: Vec<Feature> = Vec::with_capacity(32);
    let mut add = |rule: usize, aspect: usize, value| {
        features.push(((rule * ASPECTS.len() + aspect) as u32, value))
    };
    for Proposal { plan, is_inherited, .. } in proposals {
        if *is_inherited {
            add(plan.current().rule_index(), 2, 1.0);
            continue;
        }
        plan.stages.iter().for_each(|stage| add(stage.rule_index(), 0, 1.0));
        if (1..MATING_GAIN).contains(&plan.gain) {
            add(plan.stages[0].rule_index(), 1, damped(plan.gain, LARGEST_VALUE));
        }
    }
    features.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    features.dedup_by_key(|feature| feature.0);
    let mut frame = Frame::new(scene.turn);
    let traits = if occasion == Occasion::Strategy {
        &book.traits
    } else {
        &book.traits[..book.common_traits]
    };
    for (gauge, index) in traits.iter().zip(book.ranking.rule_count * ASPECTS.len()..) {
        let value = gauge.of_move(scene, &mut frame, chosen);
        features.extend((value != 0).then(|| (index as u32, damped(value, LARGEST_VALUE))));
    }
    features
}

impl Gauge {
    pub(crate) fn of_move(&self, scene: &Scene, frame: &mut Frame, legal: Move) -> i32 {
        frame.set(&self.parameters[0], origin(legal));
        frame.set(&self.parameters[1], destination(legal));
        self.formula.value(scene, frame)
    }
}

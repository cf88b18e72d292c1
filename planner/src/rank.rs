//! Scores proposed moves by weights over named features: the rules behind a move, and its traits.

use std::collections::BTreeMap;

use shakmaty::Move;
use stratagem_core::notation::{destination, origin};
use stratagem_core::pattern::{Frame, Scene};

use crate::Rulebook;
use crate::propose::{MATING_GAIN, Proposal};
use crate::rules::{Gauge, Rule};

/// The weight of a rule that states none and that the ranking has not been fitted to. It is on
/// the generous side, so that a new idea gets tried.
pub(crate) const NEWCOMER_WEIGHT: f32 = 3.0;
/// A gain counts as a feature up to a queen.
const LARGEST_GAIN: i32 = 9;

/// What a move is being chosen for. Each has weights of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Attack,
    Parry,
    Evasion,
}

const OCCASIONS: [&str; 3] = ["", "parry/", "evasion/"];
/// A rule proposes the move; by how much it hopes to gain; its plan carries on with the move.
const ASPECTS: [&str; 3] = ["", ":gain", ":next"];

/// The index of a weight, and what it is multiplied by.
pub type Feature = (u32, f32);

#[derive(Debug, Clone)]
pub struct Ranking {
    pub names: Vec<String>,
    pub weights: Vec<f32>,
    rule_count: usize,
}

impl Ranking {
    pub(crate) fn new(rules: &[Rule], traits: &[Gauge], fitted: &BTreeMap<String, f32>) -> Ranking {
        let mut ranking =
            Ranking { names: Vec::new(), weights: Vec::new(), rule_count: rules.len() };
        for occasion in OCCASIONS {
            let of_rules = rules.iter().flat_map(|rule| {
                let defaults = [NEWCOMER_WEIGHT, 0.0, NEWCOMER_WEIGHT];
                let stated = [rule.weight, None, None];
                (0..ASPECTS.len()).map(move |aspect| {
                    (format!("{}{}", rule.name, ASPECTS[aspect]), stated[aspect], defaults[aspect])
                })
            });
            for (name, stated, default) in
                of_rules.chain(traits.iter().map(|gauge| (gauge.name.clone(), None, 0.0)))
            {
                let name = format!("{occasion}{name}");
                ranking.weights.push(stated.or(fitted.get(&name).copied()).unwrap_or(default));
                ranking.names.push(name);
            }
        }
        ranking
    }

    pub fn score(&self, features: &[Feature]) -> f32 {
        features.iter().map(|&(index, value)| self.weights[index as usize] * value).sum()
    }
}

/// The features of a move, given all the proposals for it.
pub(crate) fn features<'a>(
    book: &Rulebook,
    scene: &Scene,
    occasion: Occasion,
    chosen: Move,
    proposals: impl Iterator<Item = &'a Proposal>,
) -> Vec<Feature> {
    let start = occasion as usize * book.ranking.names.len() / OCCASIONS.len();
    let mut features: Vec<Feature> = Vec::with_capacity(32);
    let mut raise = |rule: usize, aspect: usize, value: f32| {
        let index = (start + rule * ASPECTS.len() + aspect) as u32;
        match features.iter_mut().find(|(known, _)| *known == index) {
            Some((_, known)) => *known = known.max(value),
            None => features.push((index, value)),
        }
    };
    for Proposal { plan, is_inherited, .. } in proposals {
        if *is_inherited {
            raise(plan.current().rule_index(), 2, 1.0);
            continue;
        }
        plan.stages.iter().for_each(|stage| raise(stage.rule_index(), 0, 1.0));
        if (1..MATING_GAIN).contains(&plan.gain) {
            raise(plan.stages[0].rule_index(), 1, (plan.gain.min(LARGEST_GAIN) as f32).sqrt());
        }
    }
    let first_trait = start + book.ranking.rule_count * ASPECTS.len();
    let mut frame = Frame::new(scene.turn);
    for (index, gauge) in book.traits.iter().enumerate() {
        let value = gauge.of_move(scene, &mut frame, chosen);
        features.extend((value != 0).then_some(((first_trait + index) as u32, value as f32)));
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

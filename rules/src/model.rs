//! The policies and the static evaluations: linear models over named features, such as the rules behind a move.
//!
//! A score is a sum of one weight for each feature of the move, and one for each pair of them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Index;
use std::sync::Arc;

use crate::{Expression, PositionFeature, Rule, Terms};

/// The weight of a rule that states none and that the policy has not been fitted to. It is on
/// the generous side, so that a new idea gets tried.
pub const NEWCOMER_WEIGHT: f32 = 5.0;
/// A rule proposes the move; by how much it hopes to gain; its plan carries on with the move; the
/// opponent's plan expects the move as its reply.
pub const ASPECTS: [&str; 4] = ["", ":gain", ":next", ":reply"];

/// What a move is being chosen for. Each has weights of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Attack,
    /// Scripts call it `parry`.
    Defence,
    Evasion,
    /// Any move that PUCT tries.
    Manoeuvre,
    /// No move, but the position: the score is the log of the odds for the side to move.
    Outlook,
    /// A move of the root where no win is clear, with the strategic plans among the options.
    Strategy,
    /// A move that the goal player has tried.
    Goal,
    /// The static evaluation in calm play, by the terms of the goals.
    Balance,
    /// The log of the odds that the root holds a combination.
    Combination,
    /// A move's prior once another has been refuted, by how it bears on the refutation.
    Repair,
    /// The outlook, corrected by the plans behind the move that led to the position.
    Aftermath,
    /// That, corrected by the plans of the side to move.
    Prospect,
}

impl Occasion {
    pub const ALL: [Occasion; 12] = [
        Occasion::Attack,
        Occasion::Defence,
        Occasion::Evasion,
        Occasion::Manoeuvre,
        Occasion::Outlook,
        Occasion::Strategy,
        Occasion::Goal,
        Occasion::Balance,
        Occasion::Combination,
        Occasion::Repair,
        Occasion::Aftermath,
        Occasion::Prospect,
    ];

    pub fn name(self) -> &'static str {
        [
            "attack",
            "parry",
            "evasion",
            "manoeuvre",
            "outlook",
            "strategy",
            "goal",
            "balance",
            "combination",
            "repair",
            "aftermath",
            "prospect",
        ][self as usize]
    }

    pub fn named(name: &str) -> Option<Occasion> {
        Occasion::ALL.into_iter().find(|occasion| occasion.name() == name)
    }

    /// Whether a position is judged, and not a move.
    pub fn is_of_position(self) -> bool {
        matches!(
            self,
            Occasion::Outlook
                | Occasion::Balance
                | Occasion::Combination
                | Occasion::Aftermath
                | Occasion::Prospect
        )
    }

    /// Whether the odds are against 1: in attack, that stands for no move being right.
    pub fn has_rival(self) -> bool {
        self == Occasion::Attack || self.is_of_position()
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

/// For each occasion, weights with the names of two features. A feature's own weight has its name twice.
pub type Fitted = BTreeMap<Occasion, Vec<(Arc<str>, Arc<str>, f32)>>;

/// The index of a feature, and its value. A move's features are in the order of their indices.
pub type Feature = (u32, f32);

/// The weights of one occasion.
#[derive(Debug, Clone)]
pub struct LinearModel {
    names: Vec<String>,
    /// How many of the first features are paired with those after them.
    partners: usize,
    /// The feature that is another model's score, if this one corrects that.
    base: Option<usize>,
    /// A row for each feature: its own weight, and then one for each partner.
    pub weights: Vec<f32>,
}

impl LinearModel {
    fn new(
        occasion: Occasion,
        names: Vec<String>,
        partners: usize,
        fitted: &Fitted,
    ) -> LinearModel {
        let weights = vec![0.0; names.len() * (partners + 1)];
        let mut model = LinearModel { names: names.clone(), partners, base: None, weights };
        let indices: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
        for &(ref first, ref second, weight) in fitted.get(&occasion).into_iter().flatten() {
            if let Some((&first, &second)) = indices.get(&**first).zip(indices.get(&**second)) {
                model.set(first, second, weight);
            }
        }
        model
    }

    /// With no weights of its own, a correction leaves the score as it was.
    fn correcting(mut self, base: usize, is_fitted: bool) -> LinearModel {
        self.base = Some(base);
        if !is_fitted {
            self.reset();
        }
        self
    }

    /// A rule's stated weight counts for its first move and for its later ones.
    fn with_stated(mut self, stated: &[Option<f32>]) -> LinearModel {
        let stated = (0..).step_by(ASPECTS.len()).zip(stated);
        for (index, weight) in stated.filter_map(|(index, &weight)| Some((index, weight?))) {
            self.set(index, index, weight);
            self.set(index + 2, index + 2, weight);
        }
        self
    }

    /// Forgets all that was fitted.
    pub fn reset(&mut self) {
        self.weights.fill(0.0);
        self.base.into_iter().for_each(|base| self.set(base, base, 1.0));
    }

    fn of_terms(occasion: Occasion, terms: &Terms, fitted: &Fitted) -> LinearModel {
        let outlook = (occasion == Occasion::Balance).then(|| Occasion::Outlook.name().to_owned());
        let names = terms.terms.iter().map(|(term, _)| term.name.clone()).chain(outlook).collect();
        let partners =
            if occasion == Occasion::Goal { terms.terms.len() } else { terms.circumstance_count() };
        let mut model = LinearModel::new(occasion, names, partners, fitted);
        for (index, (term, _)) in terms.terms.iter().enumerate() {
            term.weight.into_iter().for_each(|weight| model.set(index, index, weight));
        }
        model
    }

    /// There is none for two features of which neither is a partner.
    fn index(&self, first: usize, second: usize) -> Option<usize> {
        let column = if first == second { 0 } else { first.min(second) + 1 };
        (column <= self.partners).then(|| first.max(second) * (self.partners + 1) + column)
    }

    fn set(&mut self, first: usize, second: usize, weight: f32) {
        if let Some(index) = self.index(first, second) {
            self.weights[index] = weight;
        }
    }

    /// The two features of the weight at an index. A feature's own weight has its name twice.
    pub fn meaning(&self, index: usize) -> (&str, &str) {
        let (row, column) = (index / (self.partners + 1), index % (self.partners + 1));
        (&self.names[column.checked_sub(1).unwrap_or(row)], &self.names[row])
    }

    fn partners_among<'a>(&self, features: &'a [Feature]) -> &'a [Feature] {
        &features[..features.partition_point(|&(feature, _)| (feature as usize) < self.partners)]
    }

    /// Visits the index of each weight that counts for a move, with what it is multiplied by.
    #[inline]
    pub fn for_each_term(&self, features: &[Feature], mut visit: impl FnMut(usize, f32)) {
        let partners = self.partners_among(features);
        for (count, &(feature, value)) in features.iter().enumerate() {
            let row = feature as usize * (self.partners + 1);
            visit(row, value);
            partners[..count.min(partners.len())]
                .iter()
                .for_each(|&(other, factor)| visit(row + 1 + other as usize, value * factor));
        }
    }

    /// A feature's own weight, with its half of each pair that it makes with some features.
    pub fn slope(&self, feature: u32, features: &[Feature]) -> f32 {
        let weight = |other: u32| {
            self.index(feature as usize, other as usize).map_or(0.0, |index| self.weights[index])
        };
        let others = features.iter().filter(|&&(other, _)| other != feature);
        weight(feature) + others.map(|&(other, value)| weight(other) * value / 2.0).sum::<f32>()
    }

    pub fn score(&self, features: &[Feature]) -> f32 {
        let partners = self.partners_among(features);
        let parts = features.iter().enumerate().map(|(count, &(feature, value))| {
            let row = &self.weights[feature as usize * (self.partners + 1)..];
            value * (row[0] + dot(&row[1..], &partners[..count.min(partners.len())]))
        });
        parts.sum()
    }
}

#[derive(Debug, Clone)]
pub struct Models([LinearModel; Occasion::ALL.len()]);

impl Models {
    pub fn new(
        rules: &[Rule],
        move_features: &[Expression],
        position_features: &[PositionFeature],
        [of_goals, of_balance]: [&Terms; 2],
        fitted: &Fitted,
    ) -> Models {
        let sides = |it: &PositionFeature| {
            ["ours", "theirs"].map(|side| format!("{}:{side}", it.expression.name))
        };
        let aspects = |rule: &Rule| ASPECTS.map(|aspect| format!("{}{aspect}", rule.name));
        let of_positions: Vec<String> = position_features.iter().flat_map(sides).collect();
        let of_rules: Vec<String> = rules.iter().flat_map(aspects).collect();
        let of_moves: Vec<String> = move_features.iter().map(|it| it.name.clone()).collect();
        let stated = stated_weights(rules, fitted);
        let model = |occasion, paired: &[&[String]], others: &[String]| {
            let paired = paired.concat();
            LinearModel::new(occasion, [&paired, others].concat(), paired.len(), fitted)
        };
        let is_fitted = |occasion| fitted.get(&occasion).is_some_and(|it| !it.is_empty());
        let named = |names: &[&str]| names.iter().map(|&it| it.to_owned()).collect::<Vec<_>>();
        Models(Occasion::ALL.map(|occasion| {
            match occasion {
                Occasion::Goal => LinearModel::of_terms(occasion, of_goals, fitted),
                Occasion::Balance => LinearModel::of_terms(occasion, of_balance, fitted),
                Occasion::Outlook => model(occasion, &[&of_positions], &[]),
                Occasion::Combination => {
                    model(occasion, &[&of_positions, &named(&["attack-odds"])], &[])
                }
                Occasion::Aftermath | Occasion::Prospect => model(
                    occasion,
                    &[&of_positions, &named(&["odds", "prior", "attack-prior"])],
                    &of_rules,
                )
                .correcting(of_positions.len(), is_fitted(occasion)),
                Occasion::Repair => {
                    model(occasion, &[&of_rules, &of_moves, &named(&["prior", "follow-up"])], &[])
                        .correcting(of_rules.len() + of_moves.len(), is_fitted(occasion))
                        .with_stated(&stated)
                }
                _ => model(occasion, &[&of_rules, &of_moves], &[]).with_stated(&stated),
            }
        }))
    }
}

impl Index<Occasion> for Models {
    type Output = LinearModel;

    fn index(&self, occasion: Occasion) -> &LinearModel {
        &self.0[occasion as usize]
    }
}

/// The weight that each rule states, or that of a newcomer if none has been fitted for it.
fn stated_weights(rules: &[Rule], fitted: &Fitted) -> Vec<Option<f32>> {
    let of_rules = fitted.iter().filter(|(it, _)| !it.is_of_position() && **it != Occasion::Goal);
    let own =
        of_rules.flat_map(|(_, weights)| weights).filter(|(first, second, _)| first == second);
    let known: HashSet<&str> = own.map(|(name, ..)| &**name).collect();
    let newcomer = |rule: &Rule| (!known.contains(rule.name.as_str())).then_some(NEWCOMER_WEIGHT);
    rules.iter().map(|rule| rule.weight.or(newcomer(rule))).collect()
}

/// Four sums, so that no addition waits for the one before.
#[inline]
fn dot(weights: &[f32], features: &[Feature]) -> f32 {
    let term = |&(index, value): &Feature| weights[index as usize] * value;
    let (fours, rest) = features.as_chunks::<4>();
    let add =
        |sums: [f32; 4], four: &[Feature; 4]| std::array::from_fn(|it| sums[it] + term(&four[it]));
    let [a, b, c, d] = fours.iter().fold([0.0; 4], add);
    rest.iter().map(term).fold((a + b) + (c + d), |sum, it| sum + it)
}

//! What the rules say of a node's moves, kept for judging the node and its children by their plans.

use std::ops::Range;

use stratagem_rules::Rulebook;
use stratagem_rules::model::Feature;

use crate::features;

/// The plans of a less likely move say too little of a position to be worth their time.
const LEAST_TELLING_PRIOR: f32 = 0.03;
/// The share that the policy of attacks has in saying which plans tell.
const TELLING_SHARE: f32 = 0.5;

#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// Each edge with its priors as a manoeuvre and as an attack, and its place in the features.
    moves: Vec<(usize, [f32; 2], Range<usize>)>,
    of_rules: Vec<Feature>,
}

impl Survey {
    pub(super) fn add(&mut self, edge: usize, priors: [f32; 2], of_rules: &[Feature]) {
        let start = self.of_rules.len();
        self.of_rules.extend_from_slice(of_rules);
        self.moves.push((edge, priors, start..self.of_rules.len()));
    }

    /// The attacks take some share of their own priors, and the manoeuvres divide the rest.
    pub fn priors(&self, share: f32) -> impl Iterator<Item = (usize, f32)> {
        let rest = 1.0 - share * self.attack_prior();
        self.moves
            .iter()
            .map(move |&(edge, [manoeuvre, attack], _)| (edge, rest * manoeuvre + share * attack))
    }

    /// How likely it is that some attack is right.
    fn attack_prior(&self) -> f32 {
        self.moves.iter().map(|it| it.1[1]).sum::<f32>().min(1.0)
    }

    /// The inputs of the aftermath, given the features and the outlook of the position after an edge.
    pub fn aftermath(
        &self,
        book: &Rulebook,
        edge: usize,
        position: &[Feature],
        odds: f32,
    ) -> Vec<Feature> {
        let known = self.moves.iter().find(|it| it.0 == edge);
        let ([prior, attack], rules) = known.map_or(([0.0; 2], 0..0), |it| (it.1, it.2.clone()));
        features::of_plans(
            book,
            position,
            [odds, prior.sqrt(), attack.sqrt()],
            &self.of_rules[rules],
        )
    }

    /// The inputs of the prospect. Each rule counts by the priors of the moves that it proposes.
    pub fn prospect(&self, book: &Rulebook, position: &[Feature], odds: f32) -> Vec<Feature> {
        let priors = self.priors(TELLING_SHARE).zip(&self.moves);
        let weighed = priors.filter(|((_, prior), _)| *prior >= LEAST_TELLING_PRIOR).flat_map(
            |((_, prior), (.., rules))| {
                self.of_rules[rules.clone()]
                    .iter()
                    .map(move |&(index, value)| (index, value * prior))
            },
        );
        let mut pooled: Vec<Feature> = weighed.collect();
        pooled.sort_by_key(|&(index, _)| index);
        pooled.dedup_by(|next, sum| (next.0 == sum.0).then(|| sum.1 += next.1).is_some());
        let highest = self.priors(0.0).map(|(_, prior)| prior).fold(0.0, f32::max);
        features::of_plans(book, position, [odds, highest, self.attack_prior()], &pooled)
    }
}

//! The numbers that differ between sharp and calm play.

use crate::parameters::puct::{CALM, SHARP};

/// Of each pair, the first holds at the root and the second below it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PuctParameters {
    /// How far the policy of attacks is trusted: at the root, below it for us, and for the opponent.
    pub attack_share: [f32; 3],
    /// One over the policy temperature.
    pub inverse_temperature: [f32; 2],
    /// What is added to the prior of a move that reached a target in the tactical search.
    pub tactical_bonus: [f32; 2],
    /// The exploration constant, and the power of the node's visits that it is multiplied by.
    pub exploration: [f32; 2],
    pub exploration_power: [f32; 2],
    /// A side that is losing explores more, by this power of e for each unit of Q.
    pub urgency: [f32; 2],
    /// First-play urgency: an untried move is this much worse than its node, once the likely ones are tried.
    pub first_play_reduction: [f32; 2],
    /// A move is selected by an upper confidence bound: its Q plus this over the root of its visits.
    pub optimism: f32,
    /// A sacrifice looks lost until its point is found. So selection forgives this share of what a
    /// move is behind, past a margin.
    pub forgiveness: [f32; 2],
    /// The root gives its main move no more than this share of the visits, since more would not change the choice.
    pub leaders_share: f32,
    /// The move is chosen by a lower confidence bound: its Q less this over the root of its visits.
    pub confidence_margin: f32,
    /// What a move gains in the final choice when its prior is e times as great.
    pub prior_weight: f32,
    /// The backup is a softmax, in which a move's weight grows by this power of e with each unit of
    /// Q, and with this power of its prior.
    pub backup_sharpness: f32,
    pub backup_prior: f32,
    /// The static value counts in it as so many visits, times the prior of the untried moves.
    pub untried_weight: f32,
    /// From 0 to 1: how much a node takes over from its twin.
    pub twin_weight: f32,
    /// A move has failed when it is this much worse than the static value of its node.
    pub failure_margin: f32,
}

impl PuctParameters {
    /// For a calm from 0 to 1.
    pub(super) fn blended(calm: f32) -> PuctParameters {
        let blend = |sharp: f32, at_peace: f32| sharp + calm * (at_peace - sharp);
        let one = |part: fn(Self) -> f32| blend(part(SHARP), part(CALM));
        let pair =
            |part: fn(Self) -> [f32; 2]| [0, 1].map(|it| blend(part(SHARP)[it], part(CALM)[it]));
        PuctParameters {
            attack_share: [0, 1, 2].map(|it| blend(SHARP.attack_share[it], CALM.attack_share[it])),
            inverse_temperature: pair(|it| it.inverse_temperature),
            tactical_bonus: pair(|it| it.tactical_bonus),
            exploration: pair(|it| it.exploration),
            exploration_power: pair(|it| it.exploration_power),
            urgency: pair(|it| it.urgency),
            first_play_reduction: pair(|it| it.first_play_reduction),
            forgiveness: pair(|it| it.forgiveness),
            optimism: one(|it| it.optimism),
            leaders_share: one(|it| it.leaders_share),
            confidence_margin: one(|it| it.confidence_margin),
            prior_weight: one(|it| it.prior_weight),
            backup_sharpness: one(|it| it.backup_sharpness),
            backup_prior: one(|it| it.backup_prior),
            untried_weight: one(|it| it.untried_weight),
            twin_weight: one(|it| it.twin_weight),
            failure_margin: one(|it| it.failure_margin),
        }
    }
}

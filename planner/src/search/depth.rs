//! Fractional depth, as in realisation-probability search: a move costs -log2 of its prior.

use crate::parameters::depth::*;
use crate::propose::MATING_GAIN;
use crate::tree::Candidate;
use crate::value::{LIKELY_MATE, Value};

/// The bits that each side may still spend on its own moves. Free moves can take it below 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Depth {
    pub mover: f32,
    pub opponent: f32,
}

impl Depth {
    pub fn even(depth: f32) -> Depth {
        Depth { mover: depth, opponent: depth }
    }

    /// The depth one ply down, after the mover has paid for its move.
    pub fn after(self, price: f32) -> Depth {
        Depth { mover: self.opponent, opponent: self.mover - price }
    }

    /// What an attack costs when `shortfall` pawns are missing, if it can be afforded.
    pub fn for_attack(self, attack: &Candidate, shortfall: Value, is_killer: bool) -> Option<f32> {
        let is_free = attack.free_gain.is_some_and(|gain| gain >= shortfall.min(MATING_GAIN));
        let price = match shortfall > LIKELY_MATE / 2 {
            true => mating_price(attack),
            false => material_price(attack, shortfall) * if is_free { FREE_FACTOR } else { 1.0 },
        };
        let price = price * if is_killer { KILLER_FACTOR } else { 1.0 };
        (is_free || price <= self.mover).then_some(price)
    }

    /// The evasions worth trying, with their prices. The likeliest always is.
    pub fn for_evasions(self, evasions: &[Candidate]) -> Vec<(usize, f32)> {
        let is_likely = |evasion: &&Candidate| evasion.cost <= self.mover.max(0.0) + EVASION_SLACK;
        let likely = evasions.iter().take(1).chain(evasions.iter().skip(1).filter(is_likely));
        likely.map(|evasion| (evasion.edge, evasion.cost * EVASION_FACTOR)).collect()
    }

    /// The depth once the checking side has paid for each doubling of the replies that it must answer.
    pub fn facing(self, replies: usize, is_for_mate: bool) -> Depth {
        let cost = PER_DOUBLING[usize::from(is_for_mate)] * (replies as f32).log2();
        Depth { opponent: self.opponent - cost, ..self }
    }

    /// The defences that can be afforded, with their prices. More depth buys more free ones.
    pub fn for_defences(self, defences: &[Candidate]) -> Vec<(usize, f32)> {
        let free = (FREE_DEFENCES.0 + FREE_DEFENCES.1 * self.mover).max(1.0) as usize;
        let mut free_left = if self.mover > LOWEST { free } else { 0 };
        let priced = defences.iter().filter_map(|defence| {
            let price = defence.cost * DEFENCE_FACTOR + LEAST_COST;
            if defence.free_gain.is_some() && free_left > 0 {
                free_left -= 1;
                return Some((defence.edge, price * FREE_FACTOR + FREE_DEFENCE_COST));
            }
            (price <= self.mover).then_some((defence.edge, price))
        });
        priced.collect()
    }
}

fn material_price(attack: &Candidate, shortfall: Value) -> f32 {
    let bits = attack.cost.min(KNEE + (attack.cost - KNEE) * SLOPE_PAST_KNEE);
    bits + LEAST_COST + if attack.gain < shortfall { SHORTFALL_PENALTY } else { 0.0 }
}

/// When only mate will do, a check is cheap, and pays instead by the replies that it leaves.
fn mating_price(attack: &Candidate) -> f32 {
    let (factor, constant) = match (attack.is_check, attack.aims_at_mate) {
        (true, _) => FOR_MATE[0],
        (false, true) => FOR_MATE[1],
        (false, false) => FOR_MATE[2],
    };
    factor * attack.cost + constant
}

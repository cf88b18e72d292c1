//! What moves cost. Effort is counted in bits: a move that the ranking gives one chance in eight
//! costs about three. The numbers here were chosen on training puzzles.

use super::tree::Candidate;
use super::value::{LIKELY_MATE, Value};
use crate::propose::MATING_GAIN;

/// Every move costs at least this, so that no line goes on for ever.
const TOLL: f32 = 0.3;
/// The ranking is too sure that unlikely moves are wrong: bits past the knee count for less.
const KNEE: f32 = 4.0;
const SLOPE_PAST_KNEE: f32 = 0.7;
/// For a move whose plans do not promise as much as is missing.
const SHORTFALL_PENALTY: f32 = 2.7;
/// For the move that has just worked against another reply.
const KILLER_FACTOR: f32 = 0.7;
/// For a move that is tried whatever effort is left.
const FREE_FACTOR: f32 = 0.3;
const EVASION_FACTOR: f32 = 0.45;
const PARRY_FACTOR: f32 = 0.8;
const FREE_PARRY_TOLL: f32 = 0.5;
/// A side this far in debt gets no more free parries: it could fend off a threat for ever.
const DEEPEST_DEBT: f32 = -3.0;
/// An evasion that is this much less likely than the effort pays for is left to the proof.
const EVASION_SLACK: f32 = 5.0;

/// How much unlikelihood each side may still spend on its moves. Free moves can leave it in debt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Effort {
    pub mover: f32,
    pub opponent: f32,
}

impl Effort {
    /// The efforts one ply down, after the mover has paid for his move.
    pub fn after(self, price: f32) -> Effort {
        Effort { mover: self.opponent, opponent: self.mover - price }
    }

    /// What an attack costs when `shortfall` pawns are missing, if it can be afforded.
    pub(super) fn for_attack(
        self,
        candidate: &Candidate,
        shortfall: Value,
        is_killer: bool,
    ) -> Option<f32> {
        let is_free = candidate.free_gain.is_some_and(|gain| gain >= shortfall.min(MATING_GAIN));
        let price = match shortfall > LIKELY_MATE / 2 {
            true => hunting_price(candidate),
            false => material_price(candidate, shortfall) * if is_free { FREE_FACTOR } else { 1.0 },
        };
        let price = price * if is_killer { KILLER_FACTOR } else { 1.0 };
        (is_free || price <= self.mover).then_some(price)
    }

    /// The evasions worth trying, with their prices. The likeliest always is.
    pub(super) fn for_evasions(self, evasions: &[Candidate]) -> Vec<(usize, f32)> {
        let is_likely = |evasion: &&Candidate| evasion.cost <= self.mover.max(0.0) + EVASION_SLACK;
        let likely = evasions.iter().take(1).chain(evasions.iter().skip(1).filter(is_likely));
        likely.map(|evasion| (evasion.edge, evasion.cost * EVASION_FACTOR)).collect()
    }

    /// The efforts once the checker has paid for each doubling of the replies that he must answer.
    pub(super) fn facing(self, replies: usize, is_hunted: bool) -> Effort {
        let per_doubling = if is_hunted { 0.6 } else { 0.3 };
        Effort { opponent: self.opponent - per_doubling * (replies as f32).log2(), ..self }
    }

    /// The parries that can be afforded, with their prices. More effort buys more free ones.
    pub(super) fn for_parries(self, parries: &[Candidate]) -> Vec<(usize, f32)> {
        let mut free_left =
            if self.mover > DEEPEST_DEBT { (2.5 + 0.7 * self.mover).max(1.0) as usize } else { 0 };
        let priced = parries.iter().filter_map(|parry| {
            let price = parry.cost * PARRY_FACTOR + TOLL;
            if parry.free_gain.is_some() && free_left > 0 {
                free_left -= 1;
                return Some((parry.edge, price * FREE_FACTOR + FREE_PARRY_TOLL));
            }
            (price <= self.mover).then_some((parry.edge, price))
        });
        priced.collect()
    }
}

fn material_price(candidate: &Candidate, shortfall: Value) -> f32 {
    let bits = candidate.cost.min(KNEE + (candidate.cost - KNEE) * SLOPE_PAST_KNEE);
    bits + TOLL + if candidate.gain < shortfall { SHORTFALL_PENALTY } else { 0.0 }
}

/// When only mate will do, a check is cheap, and pays instead by the replies that it leaves.
fn hunting_price(candidate: &Candidate) -> f32 {
    match (candidate.is_check, candidate.aims_at_mate) {
        (true, _) => 0.25 * candidate.cost + 0.1,
        (false, true) => 0.4 * candidate.cost + 1.0,
        (false, false) => candidate.cost + 2.5,
    }
}

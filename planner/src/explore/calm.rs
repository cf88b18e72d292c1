//! How calm the root is. That shares the nodes between proving and weighing, and the say between
//! tactics and strategy.

use super::temper::Temper;
use super::{Explorer, NodeId};
use crate::goals;
use crate::rank::{self, Feature, Occasion};

/// Strategy has its full say up to one chance of a combination, and none from the other.
const CHANCES_FOR_STRATEGY: (f32, f32) = (0.1, 0.35);
/// The same for cutting the rounds short. A missed combination costs more than a few nodes do.
const CHANCES_FOR_SPARING: (f32, f32) = (0.04, 0.2);
/// Of the share of the rounds.
const MOST_PERCENT_SPARED: f32 = 70.0;
/// From this calm on, positions are judged by the balance alone.
const FULL_BALANCE: f32 = 0.5;
/// The balance tells small leads apart better than the outlook, so its odds count for more.
const TRUST_IN_BALANCE: f32 = 1.4;
/// No chance is taken to be nearer than this to 0 or to 1.
const LEAST_DOUBT: f32 = 0.001;

/// From 1 at the first bound to 0 at the second.
fn falling(value: f32, (low, high): (f32, f32)) -> f32 {
    ((high - value) / (high - low)).clamp(0.0, 1.0)
}

/// The hundredths of their share after which the rounds end, if they have found nothing.
pub(super) fn first_look(chance_of_combination: f32) -> u32 {
    100 - (MOST_PERCENT_SPARED * falling(chance_of_combination, CHANCES_FOR_SPARING)) as u32
}

/// Whether there will most likely be no line to prove and tell.
pub(super) fn is_peaceful(chance_of_combination: f32) -> bool {
    chance_of_combination < CHANCES_FOR_SPARING.1
}

impl Explorer<'_> {
    /// The factors of the root, and the log of the odds that one of its attacks is right.
    pub(super) fn signs_of_combination(&mut self) -> Vec<Feature> {
        let attacks = self.attacks(self.root);
        let chance: f32 = attacks.iter().map(|attack| (-attack.cost).exp2()).sum();
        let chance = chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
        let mut signs = rank::factors(self.book, &self.scene(self.root).0);
        signs.push((2 * self.book.factors.len() as u32, (chance / (1.0 - chance)).ln()));
        signs
    }

    pub(super) fn chance_of_combination(&mut self) -> f32 {
        if self.tree[self.root].is_check {
            return 1.0;
        }
        let signs = self.signs_of_combination();
        1.0 / (1.0 + (-self.book.ranking.score(Occasion::Combination, &signs)).exp())
    }

    /// Gives strategy its say, as far as the knowledge allows it one on this board.
    pub(super) fn settle_calm(&mut self, chance_of_combination: f32) {
        let allowed = self.measure(self.root, self.book.calm.as_ref()) as f32 / 100.0;
        self.calm = allowed * falling(chance_of_combination, CHANCES_FOR_STRATEGY);
        self.temper = Temper::of(self.calm);
    }

    pub(crate) fn is_calm(&self) -> bool {
        self.calm >= FULL_BALANCE
    }

    pub(super) fn outlook(&self, id: NodeId) -> f32 {
        self.book.ranking.score(Occasion::Outlook, &rank::factors(self.book, &self.scene(id).0))
    }

    /// The log of the odds for the side to move: by the outlook, and by the balance as far as the root is calm.
    pub(super) fn odds(&mut self, id: NodeId) -> f32 {
        let (outlook, share) = (self.outlook(id), (self.calm / FULL_BALANCE).min(1.0));
        if share == 0.0 {
            return outlook;
        }
        let terms = goals::balance(self.book, &self.tree[id].position, outlook, &mut self.sheet);
        (1.0 - share) * outlook
            + share * TRUST_IN_BALANCE * self.book.ranking.score(Occasion::Balance, &terms)
    }
}

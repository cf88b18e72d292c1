//! What has to be seen to before any plan: a tactic for the side to move, or a threat against it.

use stratagem_core::Position;

use super::{Detail, Reason, Reasoner, gains, offers, threats};
use crate::evidence::{Combination, Look};

#[derive(Debug, Clone, Default)]
pub struct Urgency {
    /// The best move's reason, if it mates, wins something, takes back or forces a draw.
    pub tactic: Option<Reason>,
    pub threat: Option<Combination>,
    /// The greater threat with which the best move meets that one.
    pub counter: Option<Reason>,
}

impl Reasoner<'_, '_> {
    pub fn urgency(&mut self, position: &Position, best: &Look) -> Urgency {
        let subject = self.subject(position, best, None);
        let offer = offers::offer(self, &subject);
        let is_near = |it: &Reason| match &it.detail {
            Detail::Gain { combination, .. } => gains::is_within_sight(combination),
            _ => true,
        };
        let gain = gains::gain(self, &subject, offer.as_ref()).filter(is_near);
        let tactic = gain.or_else(|| {
            gains::draw(self, &subject)
                .filter(|it| matches!(it.detail, Detail::Draw(super::Draw::PerpetualCheck)))
        });
        let threat = tactic.is_none().then(|| threats::threat(self, position, best)).flatten();
        let is_greater = |it: &Reason| matches!(&it.detail, Detail::Threat { threat: own, .. } if Some(own.size()) > threat.as_ref().map(Combination::size));
        let counters = threat.as_ref().map(|_| threats::new_threats(self, &subject));
        let counter = counters.into_iter().flatten().find(is_greater);
        Urgency { tactic, threat, counter }
    }
}

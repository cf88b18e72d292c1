//! Tells a move that was weighed and not proved: the line that is expected, and what it leaves.

use stratagem_core::notation::{numbered, side_name};

use super::Account;
use crate::explore::{Explorer, Forecast, NodeId};
use crate::rank;

/// A move looks winning from this promise up, and losing from its negative down.
pub(super) const CLEAR_PROMISE: f32 = 0.4;

impl Explorer<'_> {
    pub(super) fn forecast_headline(&self, forecast: &Forecast, meets_threat: bool) -> String {
        let played = numbered(self.tree[self.root].position.chess(), forecast.line.plies[0].chosen);
        let verdict = match forecast.promise {
            CLEAR_PROMISE.. => "looks strong",
            promise if promise <= -CLEAR_PROMISE => "seems to hold out best",
            _ => "looks best",
        };
        let meets = if meets_threat { " and meets the threat" } else { "" };
        format!("{played} {verdict}{meets}, but no win is proved.")
    }

    /// The steps are what the explorer expects, so only what they themselves show is said.
    pub(super) fn tell_forecast(&mut self, forecast: &Forecast, account: &mut Account) {
        let line = &forecast.line;
        let threads = self.threads(line.plies[0].chosen, Some(line), None);
        account.line = line.moves();
        account.steps = self.expected_steps(line, &threads);
        account.is_weighed = !account.is_planned;
        account.is_planned |= account.steps[0].names_its_plan();
        // In calm play a motif far down an expected line is no reason for the move.
        if forecast.promise > if self.is_calm() { CLEAR_PROMISE } else { 0.0 } {
            account.motifs = self.motifs(&threads, line);
            // Only the rounds compare a side's moves with a pass.
            account.motifs.retain(|motif| motif != "zugzwang");
        }
        let asset = line.plies.last().and_then(|last| self.new_asset(last.to));
        let idea: Vec<String> = self.idea(&threads).into_iter().chain(asset).collect();
        account.idea = (!idea.is_empty()).then(|| idea.join(" "));
    }

    /// What we have at a node and not at the root: the last such factor that has words.
    fn new_asset(&self, end: NodeId) -> Option<String> {
        let side = self.tree[self.root].position.turn();
        let (before, after) = (self.scene(self.root).0, self.scene(end).0);
        let is_new = |gauge| {
            rank::factor(gauge, &before, side) <= 0 && rank::factor(gauge, &after, side) > 0
        };
        let mut new = self.book.factors.iter().rev().filter(|factor| is_new(&factor.gauge));
        let words = new.find_map(|factor| factor.words.as_deref())?;
        Some(format!("The line below leaves {} with {words}.", side_name(side)))
    }
}

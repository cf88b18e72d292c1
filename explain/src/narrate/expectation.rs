//! Tells a move that PUCT chose: the line that is expected, and what it leaves.

use stratagem_core::notation::side_name;
use stratagem_planner::{Expectation, NodeId, position_feature};

use super::{Narration, Narrator};
use crate::Branch;

impl Narrator<'_> {
    pub(super) fn expectation_headline(
        &self,
        expectation: &Expectation,
        meets_threat: bool,
    ) -> String {
        let verdict = match expectation {
            _ if expectation.looks_winning() => "looks strong",
            _ if expectation.looks_losing() => "seems to hold out best",
            _ => "looks best",
        };
        let meets = if meets_threat { " and meets the threat" } else { "" };
        format!(
            "{} {verdict}{meets}, but no win is proved.",
            self.name(expectation.line.plies[0].chosen)
        )
    }

    /// The steps are only expected, so only what they themselves show is said.
    pub(super) fn tell_expectation(&self, expectation: &Expectation, narration: &mut Narration) {
        let Expectation { line, plans, q, is_calm } = expectation;
        narration.line = line.moves();
        narration.tree = Some(Branch::of_proof(self.tree, &line.plies));
        narration.steps = self.expected_steps(line, plans);
        narration.is_unproved = !narration.is_planned;
        narration.is_planned |= narration.steps[0].names_its_plan();
        // In calm play a motif far down an expected line is no reason for the move.
        if expectation.looks_winning() || (!is_calm && *q > 0.0) {
            narration.motifs = self.motifs(plans, line);
            // Only the tactical search compares a side's moves with a null move.
            narration.motifs.retain(|motif| motif != "zugzwang");
        }
        let asset = line.plies.last().and_then(|last| self.new_asset(last.to));
        let idea: Vec<String> = self.idea(plans).into_iter().chain(asset).collect();
        narration.idea = (!idea.is_empty()).then(|| idea.join(" "));
    }

    /// What we have at a node and not at the root: the last such feature that has words.
    fn new_asset(&self, end: NodeId) -> Option<String> {
        let side = self.tree.root().position.turn();
        let (before, after) = (self.tree.tables(self.tree.root), self.tree.tables(end));
        let is_new = |expression| {
            position_feature(expression, &before, side) <= 0
                && position_feature(expression, &after, side) > 0
        };
        let mut new =
            self.book.position_features.iter().rev().filter(|feature| is_new(&feature.expression));
        let words = new.find_map(|feature| feature.words.as_deref())?;
        Some(format!("The line below leaves {} with {words}.", side_name(side)))
    }
}

//! The static value of a node: by its board, by the plans of the move that led to it, and once it
//! has been surveyed, by the plans of the side to move.

use stratagem_rules::model::Occasion;

use super::statistics::{NodeStatistics, UNPROVED_Q};
use super::{Puct, Way};
use crate::parameters::puct::{BALANCE_WEIGHT, FULL_BALANCE};
use crate::tree::{NodeId, SearchTree};
use crate::{features, goals};

impl Puct {
    /// From 0 to 1: how far positions are judged by the balance, and not by plans.
    fn balance_share(&self) -> f32 {
        (self.calm / FULL_BALANCE).min(1.0)
    }

    /// Judges a new node, which an edge of another has led to.
    pub(super) fn evaluate(&mut self, tree: &SearchTree, id: NodeId, way: Way) {
        let (book, features) = (tree.book, features::of_position(tree.book, &tree.tables(id)));
        let outlook = book.models[Occasion::Outlook].score(&features);
        let aftermath = way.filter(|_| !self.is_calm()).and_then(|(parent, index)| {
            let parent = &self.statistics[parent];
            Some(parent.survey.as_ref()?.aftermath(
                book,
                parent.edges[index].edge,
                &features,
                outlook,
            ))
        });
        let odds = aftermath.map_or(outlook, |it| book.models[Occasion::Aftermath].score(&it));
        let terms = (self.calm > 0.0)
            .then(|| goals::balance(book, &tree[id].position, outlook, &mut self.registers));
        let balance = terms.map_or(0.0, |it| book.models[Occasion::Balance].score(&it));
        let twin = way.and_then(|(parent, index)| self.twin_after(parent, index));
        self.statistics.insert(
            id,
            NodeStatistics { features, odds, balance, twin, ..NodeStatistics::default() },
        );
        self.statistics[id].first_value = self.settle(id);
    }

    /// Judges a node again, now that its own plans are known.
    pub(super) fn reevaluate(&mut self, tree: &SearchTree, id: NodeId) {
        let (is_calm, node) = (self.is_calm(), &mut self.statistics[id]);
        let features = std::mem::take(&mut node.features);
        if let Some(survey) = node.survey.as_ref().filter(|_| !is_calm) {
            node.odds = tree.book.models[Occasion::Prospect]
                .score(&survey.prospect(tree.book, &features, node.odds));
        }
        self.settle(id);
    }

    /// Works out the static value from the odds.
    fn settle(&mut self, id: NodeId) -> f32 {
        let (share, correction) = (self.balance_share(), self.correction(id));
        let node = &mut self.statistics[id];
        let odds = (1.0 - share) * node.odds + share * BALANCE_WEIGHT * node.balance;
        (node.static_value, node.correction) = (UNPROVED_Q * (odds / 2.0).tanh(), correction);
        node.back_up(&self.parameters);
        node.static_value
    }
}

//! Gives a node its moves: the next one of a plan under way, or else all that a survey finds.

use super::statistics::{EdgeStatistics, normalise};
use super::{Puct, Way, add_prior};
use crate::parameters::puct::*;
use crate::strategy::Strategy;
use crate::tree::{DEEPEST_PLY, NodeId, SearchTree, Survey};

impl Puct {
    /// Judges a node on its first visit and surveys it on its second. Either ends the playout,
    /// unless the move is forced or the survey tells nothing new.
    pub(super) fn goes_deeper(
        &mut self,
        tree: &mut SearchTree,
        strategy: &mut Strategy,
        id: NodeId,
        way: Way,
    ) -> bool {
        // The balance cannot judge a check.
        let is_forced =
            way.is_none() || tree[id].legal_count <= 1 || (tree[id].is_check && self.is_calm());
        let is_new = !self.statistics.contains_key(id);
        if is_new {
            self.evaluate(tree, id, way);
        }
        if (is_new && !is_forced) || tree.ply() >= DEEPEST_PLY {
            return false;
        } else if self.statistics[id].survey.is_some() {
            if self.has_strayed(id) {
                self.expand(tree, strategy, id, way);
            }
            return true;
        } else if way.is_some() && self.steer(tree, id) {
            return true;
        }
        let before = self.statistics[id].value;
        self.expand(tree, strategy, id, way);
        is_forced || self.statistics[id].value <= before + SURVEY_MARGIN
    }

    /// Gives a node the next move of a plan as its only edge, if there is one.
    fn steer(&mut self, tree: &mut SearchTree, id: NodeId) -> bool {
        let Some(step) = tree.picker(id).next_step() else { return false };
        let node = &mut self.statistics[id];
        let fresh = |(edge, prior): (usize, f32)| {
            EdgeStatistics::new(edge, tree[id].edges[edge].chosen, prior, prior)
        };
        (node.edges, node.is_steered) = (step.priors(0.0).map(fresh).collect(), true);
        node.survey = Some(step);
        true
    }

    /// Whether a plan has steered into less than it promised, or its node has come to matter.
    fn has_strayed(&self, id: NodeId) -> bool {
        let node = &self.statistics[id];
        let disappoints = |step: &EdgeStatistics| {
            step.is_lost || step.q < STEERED_Q.0.max(node.static_value - STEERED_Q.1)
        };
        node.is_steered && (node.visits >= STEERED_VISITS || node.tried().any(disappoints))
    }

    /// Surveys a node. What is known of a move that was steered into is kept.
    fn expand(&mut self, tree: &mut SearchTree, strategy: &mut Strategy, id: NodeId, way: Way) {
        let (survey, edges) = self.edges_of(tree, strategy, id);
        let twin = way.and_then(|(parent, index)| self.twin_after(parent, index));
        let node = &mut self.statistics[id];
        for step in std::mem::replace(&mut node.edges, edges) {
            let edge = node.edge_for(&tree[id], step.edge);
            *edge = EdgeStatistics { policy: edge.policy, prior: edge.prior, ..step };
        }
        (node.survey, node.twin, node.is_steered) = (Some(survey), twin, false);
        self.reevaluate(tree, id);
        self.follow_twin(id);
    }

    pub(super) fn edges_of(
        &self,
        tree: &mut SearchTree,
        strategy: &mut Strategy,
        id: NodeId,
    ) -> (Survey, Vec<EdgeStatistics>) {
        let (ply, picker) = (tree.ply(), tree.picker(id));
        let survey = if self.is_calm() { picker.staged() } else { picker }.survey();
        let share = self.parameters.attack_share[if ply == 0 { 0 } else { 1 + ply % 2 }];
        let mut policy: Vec<_> = survey.priors(share).collect();
        if id == tree.root {
            strategy.blend_priors(tree, self.calm, &mut policy);
        }
        let (level, hash_move) = (ply.min(1), tree[id].best_edge());
        hash_move.into_iter().for_each(|edge| add_prior(&mut policy, edge, 0.0));
        let fresh = |(edge, policy): (usize, f32)| {
            let bonus =
                if hash_move == Some(edge) { self.parameters.tactical_bonus[level] } else { 0.0 };
            let prior = policy.powf(self.parameters.inverse_temperature[level]) + bonus;
            EdgeStatistics::new(edge, tree[id].edges[edge].chosen, policy, prior)
        };
        let mut edges: Vec<_> = policy.into_iter().map(fresh).collect();
        normalise(&mut edges);
        (survey, edges)
    }
}

//! What one line teaches the others. A refutation reorders the moves of its node by whether they
//! bear on it, and a node starts from what was found at its twin.

use shakmaty::Move;
use stratagem_rules::model::Occasion;

use super::Puct;
use super::statistics::{EdgeStatistics, normalise};
use crate::parameters::causes::*;
use crate::parameters::tree::THREAT_LENGTH;
use crate::tree::{NodeId, Refutation, SearchTree};
use crate::value;

/// Whatever weights a script gives, every prior stays a finite number.
const LARGEST_REPAIR: f32 = 20.0;

impl Puct {
    /// The twin of an edge's child: the same move's at the node's own twin, or else the best known sibling.
    pub(super) fn twin_after(&self, id: NodeId, index: usize) -> Option<NodeId> {
        let node = &self.statistics[id];
        let (own, teaches) =
            (&node.edges[index], |it: &&EdgeStatistics| it.visits >= VISITS_TO_TEACH);
        let alike = node.twin.and_then(|it| {
            self.statistics[it].tried().filter(teaches).find(|it| it.is_like(own.chosen))
        });
        let sibling = || {
            node.tried().filter(teaches).filter(|it| it.edge != own.edge).max_by_key(|it| it.visits)
        };
        alike
            .or_else(sibling)?
            .child
            .filter(|&it| Some(it) != own.child && self.statistics.contains_key(it))
    }

    /// How far a twin's findings can be trusted, from 0 to 1.
    fn trust(&self, twin: NodeId) -> f32 {
        let visits = self.statistics[twin].visits as f32;
        self.parameters.twin_weight * visits / (visits + VISITS_TO_TEACH as f32)
    }

    /// What search added to the twin's static value, which most likely is missing here too.
    pub(super) fn correction(&self, id: NodeId) -> f32 {
        let node = &self.statistics[id];
        node.twin.map_or(0.0, |id| {
            let twin = &self.statistics[id];
            let is_surveyed = node.survey.is_some();
            let error = twin.value - if is_surveyed { twin.static_value } else { twin.first_value };
            TWIN_CORRECTION * self.trust(id) * error.max(0.0)
        })
    }

    /// Tries first what worked at the twin, and later what failed there.
    pub(super) fn follow_twin(&mut self, id: NodeId) {
        let Some(twin) = self.statistics[id].twin else { return };
        let trust = self.trust(twin);
        let Some([node, twin]) = self.statistics.get_disjoint_mut([id, twin]) else { return };
        let Some(best) = twin.most_visited() else { return };
        for edge in &mut node.edges {
            if edge.is_like(best.chosen) {
                edge.prior +=
                    trust * (TWIN_BONUS.0 + TWIN_BONUS.1 * (best.q - node.static_value)).max(0.0);
            } else if let Some(like) = twin.tried().find(|it| it.is_like(edge.chosen)) {
                edge.prior *= (TWIN_PENALTY * trust * (like.q - best.q)).exp();
            }
        }
        normalise(&mut node.edges);
    }

    /// Shows the rules why the main move of a node fails, if it does. True if the priors have changed.
    pub(super) fn learn_cause(&mut self, tree: &mut SearchTree, id: NodeId) -> bool {
        let Some(index) = self.unexplained_failure(id) else { return false };
        self.statistics[id].edges[index].is_explained = true;
        let Some(refutation) = self.refutation(tree, &self.statistics[id].edges[index]) else {
            return false;
        };
        let (node, failed) = (&self.statistics[id], self.statistics[id].edges[index]);
        let others = || node.edges.iter().filter(|it| it.edge != failed.edge);
        let total = others().map(|it| it.policy).sum::<f32>().max(f32::MIN_POSITIVE);
        let share = |edge| others().find(|it| it.edge == edge).map(|it| it.policy / total);
        let options = tree.picker(id).repairs(&refutation, share);

        let scores = options.iter().map(|(_, it)| {
            tree.book.models[Occasion::Repair].score(it).clamp(-LARGEST_REPAIR, LARGEST_REPAIR)
        });
        let costs = Occasion::Repair.costs(scores.collect());
        let revised =
            options.iter().zip(costs).map(|((edge, _), cost)| (*edge, total * (-cost).exp2()));
        self.revise(tree, id, revised.collect());
        if id == tree.root {
            tree.repairs.push((refutation.threat, Vec::new()));
        }
        true
    }

    fn unexplained_failure(&self, id: NodeId) -> Option<usize> {
        let (node, parameters) = (&self.statistics[id], &self.parameters);
        let best = node.tried().map(|it| it.q).reduce(f32::max)?;
        let is_failing = best < node.static_value - parameters.failure_margin;
        let is_full = node.tried().filter(|it| it.is_explained).count() >= MOST_CAUSES;
        let open = node.edges.iter().enumerate().filter(|(_, it)| {
            !it.is_explained && it.visits >= VISITS_TO_TEACH && it.prior >= LEAST_REFUTED_PRIOR
        });
        let (index, _) = open.filter(|_| is_failing && !is_full).max_by_key(|(_, it)| it.visits)?;
        Some(index)
    }

    fn refutation(&self, tree: &SearchTree, failed: &EdgeStatistics) -> Option<Refutation> {
        let next = |it: &&EdgeStatistics| self.statistics.get(it.child?)?.most_visited();
        let line = std::iter::successors(next(&failed), next).take(2 * THREAT_LENGTH - 1);
        let line: Vec<&EdgeStatistics> = line.collect();
        let is_mate =
            line.len() % 2 == 1 && tree[line.last()?.child?].ending.is_some_and(value::is_mate);
        let moves: Vec<Move> = line.iter().map(|it| it.chosen).collect();
        (!moves.is_empty()).then(|| Refutation::new(failed.chosen, &moves, is_mate))
    }

    /// Shares out anew the prior of the moves beside a failed one.
    fn revise(&mut self, tree: &SearchTree, id: NodeId, policy: Vec<(usize, f32)>) {
        let node = &mut self.statistics[id];
        for (edge, revised) in policy {
            let edge = node.edge_for(&tree[id], edge);
            edge.prior *=
                ((revised + f32::EPSILON) / (edge.policy + f32::EPSILON)).powf(REPAIR_POWER);
            edge.policy = revised;
        }

        normalise(&mut node.edges);
    }
}

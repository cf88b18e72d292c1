//! Repairs: when a likely move fails, rules are shown its refutation and asked to prepare it.

use stratagem_core::notation::{destination, origin};
use stratagem_rules::pattern::Threat;

use super::Explorer;
use super::tree::Candidate;
use crate::plan::Table;
use crate::propose::Proposal;
use crate::rules::Purpose;

/// Only moves this likely, in bits, are worth repairing.
const HIGHEST_COST: f32 = 3.5;
/// A repair is this many bits less likely than the move that it prepares.
const REPAIR_COST: f32 = 4.0;

impl Explorer<'_> {
    /// Adds the root's repairs of a move that has just been refuted, once for each refutation.
    pub(super) fn repair(&mut self, failed: &Candidate) {
        let edge = &self.tree[self.root].edges[failed.edge];
        let Some(child) = edge.child.filter(|_| failed.cost <= HIGHEST_COST) else { return };
        let attempt = Some((origin(edge.chosen), destination(edge.chosen)));
        let refutation = Threat { attempt, ..self.threat_from(child) };
        if refutation.moves.is_empty() || self.repairs.iter().any(|(known, _)| *known == refutation)
        {
            return;
        }
        let mut candidates: Vec<Candidate> = Vec::new();
        for Proposal { chosen, plan, .. } in self.repair_proposals(refutation.clone()) {
            let edge = self.tree[self.root].edge_for(chosen);
            if candidates.iter().all(|known| known.edge != edge) {
                self.tree[self.root].edges[edge].plans.push(plan);
                self.tree[self.root].edges[edge].is_proposed = true;
                candidates.push(Candidate {
                    edge,
                    cost: failed.cost + REPAIR_COST,
                    free_gain: None,
                    ..*failed
                });
            }
        }
        self.repairs.push((refutation, candidates));
    }

    pub(super) fn repair_proposals(&mut self, refutation: Threat) -> Vec<Proposal> {
        let (mut scene, legal) = self.scene(self.root);
        scene.threat = refutation;
        self.proposals(self.root, &Table { scene: &scene, legal: &legal }, Purpose::Repair)
    }
}

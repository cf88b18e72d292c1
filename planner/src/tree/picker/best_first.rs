//! What the best-first search asks of the rules: a survey, the next move of a plan, and repairs.

use stratagem_rules::Purpose;
use stratagem_rules::model::Occasion;

use super::{LARGEST_SCORE, MovePicker, Proposals, Proposed};
use crate::features::{self, MoveFeatures};
use crate::parameters::stages::{LEAST_STEP_SCORE, STEP_PRIOR};
use crate::plan::MoveSet;
use crate::propose::Stage;
use crate::tree::{Refutation, Survey};

impl MovePicker<'_, '_> {
    /// The moves of the best-first search, with what the rules say of each.
    pub fn survey(&mut self) -> Survey {
        let proposals = self.propose(Occasion::Manoeuvre, None, Vec::new());
        let moves = proposals.moves();
        let features = self.features(&proposals, &moves, Occasion::Manoeuvre);
        let costs = self.costs_of(&proposals, &moves, &features, Occasion::Manoeuvre);
        let attacks = self.attack_priors(&proposals, &moves, &features);
        let (book, mut survey) = (self.tree.book, Survey::default());
        self.tree[self.id].edges.reserve_exact(moves.len());
        for ((proposed, features), (cost, attack)) in
            moves.into_iter().zip(&features).zip(costs.into_iter().zip(attacks))
        {
            let edge = self.adopt(&proposals, proposed, cost).edge;
            survey.add(edge, [(-cost).exp2(), attack], features::of_rules_alone(book, features));
        }
        survey
    }

    /// The next move of a plan under way, if the policy likes it well enough and no free move better.
    /// Only the free rules are asked, which takes a fraction of the time of a survey.
    pub fn next_step(mut self) -> Option<Survey> {
        if self.tree[self.id].due.is_empty() || self.tree[self.id].is_check {
            return None;
        }
        self.stage = Stage::Free;
        let proposals = self.propose(Occasion::Attack, None, Vec::new());
        let (book, moves) = (self.tree.book, proposals.moves());
        proposals.of_rules.iter().find(|it| it.is_inherited)?;
        let features = self.features(&proposals, &moves, Occasion::Attack);
        let scores = features.iter().map(|it| book.models[Occasion::Attack].score(it));
        let (best, score) = scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        if score < LEAST_STEP_SCORE || !moves[best].1.iter().any(|it| it.is_inherited) {
            return None;
        }
        let (edge, mut survey) = (self.adopt(&proposals, moves[best], 0.0).edge, Survey::default());
        survey.add(edge, [STEP_PRIOR; 2], features::of_rules_alone(book, &features[best]));
        Some(survey)
    }

    /// For each move, how likely it is to begin a combination, or in check to be the evasion that one needs.
    fn attack_priors(
        &self,
        all: &Proposals,
        moves: &[Proposed],
        features: &[MoveFeatures],
    ) -> Vec<f32> {
        let (book, occasion) = (self.tree.book, self.occasion(None));
        let score = |((_, own), features): (&Proposed, &MoveFeatures)| {
            let is_attack =
                all.is_check || own.iter().any(|it| it.plan.purpose(book) == Purpose::Attack);
            if is_attack {
                book.models[occasion].score(features).clamp(-LARGEST_SCORE, LARGEST_SCORE)
            } else {
                -LARGEST_SCORE
            }
        };
        let costs = occasion.costs(moves.iter().zip(features).map(score).collect());
        costs.into_iter().map(|cost| (-cost).exp2()).collect()
    }

    /// The moves that have a prior or bear on a refutation, by their edges, with the inputs of the
    /// policy of repairs. The refuted move is left out.
    pub fn repairs(
        &mut self,
        refutation: &Refutation,
        prior: impl Fn(usize) -> Option<f32>,
    ) -> Vec<(usize, MoveFeatures)> {
        let legal = self.tree.moves_at(self.id).to_vec();
        let mut tables = self.tree.tables_with(self.id, &legal);
        tables.threat = refutation.threat.clone();
        let moves = MoveSet { tables: &tables, legal: &legal };
        let ask = |purpose| self.tree.proposals(self.id, &moves, purpose, Stage::Chained);
        let of_rules = [Purpose::Repair, Purpose::Defence].into_iter().flat_map(ask).collect();
        let edges = self.tree[self.id].edges.iter().enumerate();
        let known = edges.filter(|&(edge, _)| prior(edge).is_some()).map(|(_, it)| it.chosen);
        let proposals = Proposals::new(tables, legal, of_rules, known.collect(), false);
        let mut moves = proposals.moves();
        moves.retain(|&(chosen, _)| chosen != refutation.attempt);
        let (book, node) = (self.tree.book, &mut self.tree[self.id]);
        let features = features::of_moves(book, &proposals.tables, &moves, &[], Occasion::Repair);
        let complete = |((chosen, own), mut features): (Proposed, MoveFeatures)| {
            let (edge, is_follow_up) = (node.edge_for(chosen), refutation.is_follow_up(chosen));
            let repair = own.first().filter(|it| it.plan.purpose(book) == Purpose::Repair);
            node.edges[edge].plans.extend(repair.map(|it| it.plan.clone()));
            node.edges[edge].is_proposed |= !own.is_empty();
            features.extend(features::of_repair(book, prior(edge).unwrap_or(0.0), is_follow_up));
            (edge, features)
        };
        moves.into_iter().zip(features).map(complete).collect()
    }
}

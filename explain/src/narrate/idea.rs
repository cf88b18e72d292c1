//! Around a plan: its idea, its motifs, and what its line leaves us with.

use stratagem_planner::{
    Line, LinePlans, NodeId, RuleInstance, arguments_of, position_feature, unmet_needs,
};
use stratagem_rules::Purpose;
use stratagem_rules::pattern::AttackTables;

use super::{Narrator, PlanIdea, Wording};

impl Narrator<'_> {
    /// The motifs of the plans that the line bears out, and those that the line itself shows.
    pub(super) fn motifs(&self, plans: &LinePlans, line: &Line) -> Vec<String> {
        let rules =
            plans.distinct(self.book).filter(|it| !line.only_gathers(it.start)).flat_map(|it| {
                // A repair is aimed at one refutation, so how it gets there is seldom the point of the line.
                let chain = &it.proposal.plan.chain;
                let is_repair = it.proposal.plan.purpose(self.book) == Purpose::Repair;
                chain[..if is_repair { 1 } else { chain.len() }].iter().rev()
            });
        let of_rules =
            rules.flat_map(|instance| instance.rule(self.book).motifs.iter().map(String::as_str));
        let is_zugzwang = line
            .plies
            .iter()
            .skip(1)
            .step_by(2)
            .any(|ply| self.tree.is_zugzwang(ply.from, line.value));
        let shown = [is_zugzwang.then_some("zugzwang"), line.is_sacrifice().then_some("sacrifice")];
        let mut motifs = Vec::new();
        super::add_new(&mut motifs, of_rules.chain(shown.into_iter().flatten()));
        motifs
    }

    /// The aim of the plan behind the first move, and what stands in its way.
    pub(super) fn idea(&self, plans: &LinePlans) -> Vec<PlanIdea> {
        let tables = self.tree.tables(self.tree.root);
        let chain = plans.leading(0).into_iter().flat_map(|it| &it.proposal.plan.chain);
        let idea = |instance: &RuleInstance| {
            let words = instance.idea(self.book, &tables)?;
            Some(PlanIdea::Reason { words, obstacles: self.obstacles(instance, &tables) })
        };
        chain.filter_map(idea).collect()
    }

    fn obstacles(&self, instance: &RuleInstance, tables: &AttackTables) -> Vec<String> {
        let needs =
            unmet_needs(self.book, tables, instance).filter(|_| instance.step(self.book).is_none());
        let mut first_subject = None;
        let obstacle = |(index, need): (usize, &stratagem_rules::Need)| {
            let (words, squares) =
                (&self.book.goals[need.goal].obstacle, arguments_of(need, instance));
            let subject = words.subject(tables, &squares);
            if index == 0 {
                first_subject = subject.as_ref().map(|(square, _)| *square);
            }
            let rest = subject.filter(|(square, _)| index > 0 && first_subject == Some(*square));
            rest.and_then(|(_, rest)| rest)
                .map_or_else(|| words.render(tables, &squares), |rest| rest.trim_start().to_owned())
        };
        needs.enumerate().map(obstacle).collect()
    }

    /// What we have at a node and not at the root: the last such feature that has words.
    pub(super) fn new_asset(&self, end: NodeId) -> Option<PlanIdea> {
        let side = self.tree.root().position.turn();
        let (before, after) = (self.tree.tables(self.tree.root), self.tree.tables(end));
        let is_new = |expression| {
            position_feature(expression, &before, side) <= 0
                && position_feature(expression, &after, side) > 0
        };
        let mut new =
            self.book.position_features.iter().rev().filter(|feature| is_new(&feature.expression));
        new.find_map(|feature| feature.words.clone()).map(|words| PlanIdea::Asset { side, words })
    }
}

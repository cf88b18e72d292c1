//! What the root has beside tactics: the ongoing plan, fresh strategic plans, and the goal player.

use std::f32::consts::LN_2;
use std::time::Instant;

use shakmaty::{Color, Move};
use stratagem_rules::model::Occasion;

use crate::goals::GoalScorer;
use crate::ongoing::Strategist;
use crate::parameters::strategy::*;
use crate::plan::MoveSet;
use crate::search::add_prior;
use crate::tree::{Candidate, NodeId, SearchTree, Searching};
use crate::{GOAL_PLAYER, OngoingPlan, Proposal, ScriptPlan, features};

/// What the opponent would play for after a null move.
#[derive(Debug, Clone)]
pub struct TheirPlan {
    /// Where the opponent is to move.
    pub node: NodeId,
    pub proposal: Proposal,
    /// The plan that the proposal carries on, if it does.
    pub ongoing: Option<OngoingPlan>,
}

/// Each part is worked out when it is first needed.
#[derive(Default)]
pub(crate) struct Strategy {
    pub has_goal_player: bool,
    ongoing: Option<Option<OngoingPlan>>,
    proposals: Option<Vec<Proposal>>,
    goal: Option<Option<ScriptPlan>>,
}

impl Strategy {
    /// Our plan under way, or one that the last move has ended.
    pub fn ongoing(&mut self, tree: &mut SearchTree) -> Option<OngoingPlan> {
        self.ongoing.get_or_insert_with(|| recall(tree, tree.root().position.turn())).clone()
    }

    /// The strategic proposals of the root. The first for each move is the plan behind it.
    pub fn proposals(&mut self, tree: &mut SearchTree) -> &[Proposal] {
        if self.proposals.is_none() {
            let held = self.ongoing(tree);
            self.proposals = Some(proposals_at(tree, tree.root, held.as_ref()));
        }
        self.proposals.as_deref().unwrap_or_default()
    }

    /// The strategic proposal behind a move of the root, and its plan once the move is made.
    pub fn behind(
        &mut self,
        tree: &mut SearchTree,
        chosen: Move,
    ) -> Option<(Proposal, OngoingPlan)> {
        let proposal = self.proposals(tree).iter().find(|it| it.chosen == chosen)?.clone();
        let (held, ply) = (self.ongoing(tree), tree.play(tree.root, chosen).ok()?);
        let positions = [&tree[ply.from].position, &tree[ply.to].position];
        let plan = OngoingPlan::of(tree.book, &tree.limits, held.as_ref(), &proposal, positions);
        Some((proposal, plan))
    }

    /// The goal player's move, if it is to be asked, has time, and picks a move that may be chosen.
    pub fn goal_move(&mut self, tree: &mut SearchTree) -> Option<Move> {
        if self.has_goal_player && self.goal.is_none() {
            let has_time =
                tree.budget.deadline().is_none_or(|end| end > Instant::now() + TIME_FOR_GOALS);
            let ask = |SearchTree { scripts, nodes, budget, .. }: &mut SearchTree| {
                has_time.then(|| scripts.planner(GOAL_PLAYER, &nodes.root().position, budget))?
            };
            let plan = tree.within_percent(GOALS_PERCENT, ask);
            self.goal = Some(plan.filter(|plan| tree.root_moves.contains(&plan.line[0])));
        }
        self.known_goal().map(|plan| plan.line[0])
    }

    pub fn known_goal(&self) -> Option<&ScriptPlan> {
        self.goal.as_ref()?.as_ref()
    }

    /// Blends the priors of the root with those of the strategic policy, which counts for more the
    /// calmer the position is.
    pub fn blend_priors(
        &mut self,
        tree: &mut SearchTree,
        calm: f32,
        priors: &mut Vec<(usize, f32)>,
    ) {
        let weight = STRATEGY_WEIGHT * calm;
        if weight == 0.0 {
            return;
        }
        priors.iter_mut().for_each(|(_, prior)| *prior *= 1.0 - weight);
        let proposals = self.proposals(tree).to_vec();
        let candidates = tree.picker(tree.root).ordered(Occasion::Strategy, None, proposals);
        let own_costs = || candidates.iter().map(|candidate| candidate.cost).collect();
        let costs = costs_with_goals(tree, &candidates).unwrap_or_else(own_costs);
        for (candidate, cost) in candidates.iter().zip(costs) {
            add_prior(priors, candidate.edge, weight * (-cost).exp2());
        }
        if let Some(chosen) = self.goal_move(tree) {
            add_prior(priors, tree.root_edge(chosen), GOAL_BONUS);
        }
    }
}

impl TheirPlan {
    /// The opponent's ongoing plan if it has a next step, or else its likeliest fresh one.
    pub(crate) fn find(tree: &mut SearchTree) -> Option<TheirPlan> {
        let node = tree.pass(tree.root).ok()??;
        let held = recall(tree, tree[node].position.turn());
        let (proposals, tables) = (proposals_at(tree, node, held.as_ref()), tree.tables(node));
        let mut grouped: Vec<(Move, Vec<Proposal>)> = Vec::new();
        for proposal in proposals {
            match grouped.iter_mut().find(|(chosen, _)| *chosen == proposal.chosen) {
                Some((_, own)) => own.push(proposal),
                None => grouped.push((proposal.chosen, vec![proposal])),
            }
        }
        let options: Vec<_> = grouped.iter().map(|(chosen, own)| (*chosen, &own[..])).collect();
        let features = features::of_moves(tree.book, &tables, &options, &[], Occasion::Strategy);
        let scores = features.iter().map(|it| tree.book.models[Occasion::Strategy].score(it));
        let rated = grouped.iter().map(|(_, own)| &own[0]).zip(scores);
        let (best, _) = rated
            .max_by(|a, b| a.0.is_inherited.cmp(&b.0.is_inherited).then(a.1.total_cmp(&b.1)))?;
        Some(TheirPlan {
            node,
            proposal: best.clone(),
            ongoing: held.filter(|_| best.is_inherited),
        })
    }
}

fn strategist<'t>(tree: &'t mut SearchTree) -> Strategist<'t> {
    let SearchTree { book, scripts, budget, nodes, .. } = tree;
    Strategist { book, scripts: *scripts, budget, limits: &nodes.limits, profile: &nodes.profile }
}

fn recall(tree: &mut SearchTree, side: Color) -> Option<OngoingPlan> {
    let position = tree.root().position.clone();
    strategist(tree).recall(&position, side)
}

fn proposals_at(tree: &mut SearchTree, id: NodeId, held: Option<&OngoingPlan>) -> Vec<Proposal> {
    let (tables, legal, position) = (tree.tables(id), tree.moves_at(id), tree[id].position.clone());
    strategist(tree).proposals(&position, &MoveSet { tables: &tables, legal: &legal }, held)
}

/// The costs of the root's candidates when their merits for the goals count too. That makes each
/// move, so there are none where the nodes are few.
fn costs_with_goals(tree: &mut SearchTree, candidates: &[Candidate]) -> Option<Vec<f32>> {
    if tree.budget.remaining() < NODES_PER_MOVE * candidates.len() as u64 {
        return None;
    }
    let position = tree.root().position.clone();
    let mut scorer = GoalScorer::new(tree.book, &position);
    let score = |candidate: &Candidate| {
        let child = tree.child(tree.root, candidate.edge).ok()?;
        let features = scorer.measure(tree.root_move(candidate.edge), &tree[child].position);
        Some(GOALS_WEIGHT * scorer.merit(&features) - (1.0 - GOALS_WEIGHT) * candidate.cost * LN_2)
    };
    Some(Occasion::Strategy.costs(candidates.iter().map(score).collect::<Option<_>>()?))
}

//! What the root has beside tactics: the plan under way, fresh strategic plans, and the goal player.

use std::f32::consts::LN_2;
use std::time::{Duration, Instant};

use shakmaty::{Color, Move};

use super::{Candidate, Explorer, NodeId};
use crate::campaign::{Campaign, Strategist};
use crate::goals::Trier;
use crate::plan::Table;
use crate::propose::Proposal;
use crate::rank::{self, Occasion};
use crate::{Advice, GOAL_PLAYER};

/// The goal player is not asked with less time than this, since it would have to be interrupted.
const TIME_FOR_GOALS: Duration = Duration::from_millis(80);
/// What is added to the chance of the goal player's move.
const CHANCE_FOR_GOAL: f32 = 0.02;
const GOALS_PERCENT: u32 = 50;
/// Even in the calmest position the ranking of manoeuvres keeps the rest, since it alone favours sacrifices.
const STRATEGYS_SAY: f32 = 0.65;
/// The share that the merit for the goals has in a strategic move's score.
const GOALS_SAY: f32 = 0.6;
const NODES_PER_OPINION: u64 = 2;

type TheirPlan = (NodeId, Proposal, Option<Campaign>);

/// Each is worked out when it is first needed.
#[derive(Default)]
pub(super) struct Background {
    campaign: Option<Option<Campaign>>,
    proposals: Option<Vec<Proposal>>,
    their_plan: Option<Option<TheirPlan>>,

    pub has_goal_player: bool,
    goal: Option<Option<Advice>>,
}

impl Explorer<'_> {
    fn strategist(&mut self) -> Strategist<'_> {
        Strategist {
            book: self.book,
            scripts: self.scripts,
            budget: &mut self.budget,
            limits: &self.limits,
        }
    }

    fn recall(&mut self, side: Color) -> Option<Campaign> {
        let position = self.tree[self.root].position.clone();
        self.strategist().recall(&position, side)
    }

    /// Our plan under way, or one that the last move has ended.
    pub(crate) fn campaign(&mut self) -> Option<Campaign> {
        if self.background.campaign.is_none() {
            self.background.campaign = Some(self.recall(self.tree[self.root].position.turn()));
        }
        self.background.campaign.clone().flatten()
    }

    fn strategic_proposals_at(&mut self, id: NodeId, held: Option<&Campaign>) -> Vec<Proposal> {
        let ((scene, legal), position) = (self.scene(id), self.tree[id].position.clone());
        self.strategist().proposals(&position, &Table { scene: &scene, legal: &legal }, held)
    }

    /// Those of the root, in the order in which they are told.
    pub(crate) fn strategic_proposals(&mut self) -> Vec<Proposal> {
        if self.background.proposals.is_none() {
            let held = self.campaign();
            self.background.proposals = Some(self.strategic_proposals_at(self.root, held.as_ref()));
        }
        self.background.proposals.clone().unwrap_or_default()
    }

    /// The opponent's plan under way if it has a next step, or else his likeliest fresh one, with
    /// the node at which he would be to move.
    pub(crate) fn their_plan(&mut self) -> Option<TheirPlan> {
        if self.background.their_plan.is_none() {
            self.background.their_plan = Some(self.find_their_plan());
        }
        self.background.their_plan.clone().flatten()
    }

    fn find_their_plan(&mut self) -> Option<TheirPlan> {
        let passed = self.passed(self.root).ok()??;
        let held = self.recall(self.tree[passed].position.turn());
        let (proposals, scene) =
            (self.strategic_proposals_at(passed, held.as_ref()), self.scene(passed).0);
        let merit = |told: &Proposal| {
            let all: Vec<Proposal> =
                proposals.iter().filter(|other| other.chosen == told.chosen).cloned().collect();
            let features =
                rank::features(self.book, &scene, &[(told.chosen, all)], Occasion::Strategy);
            (told.is_inherited, self.book.ranking.score(Occasion::Strategy, &features[0]))
        };
        let is_told = |&(index, proposal): &(usize, &Proposal)| {
            proposals[..index].iter().all(|other| other.chosen != proposal.chosen)
        };
        let rated = proposals
            .iter()
            .enumerate()
            .filter(is_told)
            .map(|(_, proposal)| (merit(proposal), proposal));
        let (_, best) = rated.max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some((passed, best.clone(), held))
    }

    /// The goal player's move, if it is to be asked, has time, and picks a move that may be chosen.
    pub(crate) fn goal(&mut self) -> Option<Advice> {
        if self.background.has_goal_player && self.background.goal.is_none() {
            let share = self.budget.share(GOALS_PERCENT);
            let has_time =
                self.budget.deadline().is_none_or(|end| end > Instant::now() + TIME_FOR_GOALS);
            let advice = self.within(share, |explorer| {
                let position = &explorer.tree[explorer.root].position;
                has_time.then(|| {
                    explorer.scripts.planner(GOAL_PLAYER, position, &mut explorer.budget)
                })?
            });
            self.background.goal =
                Some(advice.filter(|advice| self.choices.contains(&advice.line[0])));
        }
        self.known_goal()
    }

    pub(crate) fn known_goal(&self) -> Option<Advice> {
        self.background.goal.clone().flatten()
    }

    /// Blends the chances that the manoeuvres of the root have with those of the strategic ranking,
    /// which counts for more the calmer the position is.
    pub(super) fn add_strategy(&mut self, chances: &mut Vec<(usize, f32)>) {
        let say = STRATEGYS_SAY * self.calm;
        if say == 0.0 {
            return;
        }
        chances.iter_mut().for_each(|(_, chance)| *chance *= 1.0 - say);
        let candidates = self.ranked(self.root, Occasion::Strategy, None);
        let own_costs = || candidates.iter().map(|candidate| candidate.cost).collect();
        let costs = self.second_opinion(&candidates).unwrap_or_else(own_costs);
        for (candidate, cost) in candidates.iter().zip(costs) {
            add_chance(chances, candidate.edge, say * (-cost).exp2());
        }
        if let Some(chosen) = self.goal_move() {
            add_chance(chances, self.tree[self.root].edge_for(chosen), CHANCE_FOR_GOAL);
        }
    }

    /// The costs of the root's candidates when their merits for the goals have a say too. That makes
    /// each move, so there are none where the nodes are few.
    fn second_opinion(&mut self, candidates: &[Candidate]) -> Option<Vec<f32>> {
        if self.budget.remaining() < NODES_PER_OPINION * candidates.len() as u64 {
            return None;
        }
        let (book, position) = (self.book, self.tree[self.root].position.clone());
        let mut trier = Trier::new(book, &position);

        let score = |candidate: &Candidate| {
            let child = self.child(self.root, candidate.edge).ok()?;
            let chosen = self.tree[self.root].edges[candidate.edge].chosen;
            let features = trier.measure(chosen, &self.tree[child].position);
            Some(GOALS_SAY * trier.merit(&features) - (1.0 - GOALS_SAY) * candidate.cost * LN_2)
        };
        Some(Occasion::Strategy.costs(candidates.iter().map(score).collect::<Option<_>>()?))
    }

    pub(super) fn goal_move(&mut self) -> Option<Move> {
        self.goal().map(|advice| advice.line[0])
    }
}

pub(super) fn add_chance(chances: &mut Vec<(usize, f32)>, edge: usize, more: f32) {
    match chances.iter_mut().find(|(known, _)| *known == edge) {
        Some((_, chance)) => *chance += more,
        None => chances.push((edge, more)),
    }
}

//! What the root has beside tactics: the plan under way, fresh strategic plans, and the goal player.

use std::time::{Duration, Instant};

use shakmaty::{Color, Move};

use super::{Explorer, NodeId};
use crate::campaign::{Campaign, Strategist};
use crate::plan::Table;
use crate::propose::Proposal;
use crate::rank::{self, Occasion};
use crate::{Advice, GOAL_PLAYER};

/// The goal player is not asked with less time than this, since it would have to be interrupted.
const TIME_FOR_GOALS: Duration = Duration::from_millis(80);
/// What is added to the chance of the goal player's move.
const CHANCE_FOR_GOAL: f32 = 0.1;
/// Strategy has its full say up to one chance that an attack is right, and none from the other.
const CALM_CHANCE: f32 = 0.4;
const SHARP_CHANCE: f32 = 0.8;
const GOALS_PERCENT: u32 = 50;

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
        Strategist { book: self.book, scripts: self.scripts, budget: &mut self.budget }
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
            let features = rank::features(self.book, &scene, told.chosen, &all, Occasion::Strategy);
            (told.is_inherited, self.book.ranking.score(Occasion::Strategy, &features))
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

    /// From 0 to 1: what the knowledge says of the board, unless an attack is likely to be right.
    pub(super) fn calm(&self) -> f32 {
        let attacks = self.tree[self.root].attacks.iter().flatten();
        let chance_of_attack: f32 = attacks.map(|attack| (-attack.cost).exp2()).sum();
        let peace =
            ((SHARP_CHANCE - chance_of_attack) / (SHARP_CHANCE - CALM_CHANCE)).clamp(0.0, 1.0);
        peace * self.measure(self.root, self.book.calm.as_ref()) as f32 / 100.0
    }

    /// Blends the chances that the manoeuvres of the root have with those of the strategic ranking,
    /// which counts for more the calmer the position is.
    pub(super) fn add_strategy(&mut self, chances: &mut Vec<(usize, f32)>) {
        let calm = self.calm();
        if calm == 0.0 {
            return;
        }
        chances.iter_mut().for_each(|(_, chance)| *chance *= 1.0 - calm);
        for candidate in self.ranked(self.root, Occasion::Strategy, None) {
            add_chance(chances, candidate.edge, calm * (-candidate.cost).exp2());
        }
        if let Some(chosen) = self.goal_move() {
            add_chance(chances, self.tree[self.root].edge_for(chosen), CHANCE_FOR_GOAL);
        }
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

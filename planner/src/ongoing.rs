//! A strategic plan that lasts from move to move.
//!
//! Nothing is remembered between moves. The plan under way is read from the game's history, by the
//! same choice that names a plan when a move is explained. So a position with the same history always
//! gets the same answer, whoever played the moves.

use std::rc::Rc;

use shakmaty::{Color, Move, Position as _, Role, Square};
use stratagem_core::exchange::immediate_gain;
use stratagem_core::{Budget, Position};
use stratagem_rules::pattern::{AttackTables, Limits};

use crate::Scripts;
use crate::plan::{MoveSet, Plan};
use crate::profile::Profile;
use crate::propose::{Proposal, Proposer, Stage};
use stratagem_rules::Purpose;
use stratagem_rules::Rulebook;

/// The plies of a game that are read.
const LONGEST_MEMORY: usize = 24;
/// A plan is given up when its side has made more moves than this that do nothing for it.
const MOST_IDLE_MOVES: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// One of its pieces was taken here. The role is known if the last move took it.
    Captured(Option<Role>, Square),
    /// Its `#:holding` no longer holds.
    Condition,
    UnexpectedReply,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlanStatus {
    Live,
    Succeeded,
    Failed(Failure),
    Lapsed,
}

#[derive(Debug, Clone)]
pub struct OngoingPlan {
    pub plan: Plan,
    /// The position in which it began, and the proposal that began it.
    pub start: (Position, Proposal),
    pub moves: u32,
    idle_moves: u32,
    pub status: PlanStatus,
}

fn tables_of(position: &Position, limits: &Rc<Limits>) -> AttackTables {
    let mut tables = AttackTables::new(position.chess(), position.last_move());
    tables.obey(limits);
    tables
}

impl OngoingPlan {
    pub fn is_live(&self) -> bool {
        self.status == PlanStatus::Live
    }

    /// A plan that its first move completes leaves the earlier one standing.
    pub fn is_lasting(&self) -> bool {
        self.moves > 1 || self.is_live()
    }

    /// The plan that a proposal begins or carries on, once its move has led to `after`.
    pub(crate) fn of(
        book: &Rulebook,
        limits: &Rc<Limits>,
        held: Option<&OngoingPlan>,
        proposal: &Proposal,
        [before, after]: [&Position; 2],
    ) -> OngoingPlan {
        let plan = proposal.plan.clone().following(book, proposal.chosen);
        let is_done = plan.is_finished(book)
            || plan.is_achieved(book, &tables_of(after, limits), before.turn());
        let status = if is_done { PlanStatus::Succeeded } else { PlanStatus::Live };
        match held.filter(|_| proposal.is_inherited) {
            Some(held) => {
                OngoingPlan { plan, moves: held.moves + 1, idle_moves: 0, status, ..held.clone() }
            }
            None => OngoingPlan {
                plan,
                start: (before.clone(), proposal.clone()),
                moves: 1,
                idle_moves: 0,
                status,
            },
        }
    }

    fn idle(self, book: &Rulebook, played: Move) -> OngoingPlan {
        OngoingPlan {
            plan: self.plan.following(book, played),
            idle_moves: self.idle_moves + 1,
            ..self
        }
    }

    fn after_reply(
        self,
        book: &Rulebook,
        limits: &Rc<Limits>,
        before: &Position,
        reply: Move,
        after: &Position,
    ) -> OngoingPlan {
        let mut allowed = self.plan.after_any_reply(book);
        self.plan.replies(
            book,
            &MoveSet { tables: &tables_of(before, limits), legal: &[reply] },
            |_, plan| allowed = Some(plan),
        );
        let is_expected = allowed.is_some();
        let (plan, tables) =
            (allowed.unwrap_or(self.plan).following(book, reply), tables_of(after, limits));
        let instance = &plan.chain[0];
        let status = if plan.is_achieved(book, &tables, after.turn())
            || (is_expected && plan.is_finished(book))
        {
            PlanStatus::Succeeded
        } else if let Some(captured) = instance.captured_pieces(book).next() {
            let role = reply.capture().filter(|_| reply.to() == captured);
            PlanStatus::Failed(Failure::Captured(role, captured))
        } else if !instance.is_holding(book, &tables, after.turn()) {
            PlanStatus::Failed(Failure::Condition)
        } else if !is_expected {
            PlanStatus::Failed(Failure::UnexpectedReply)
        } else if self.idle_moves > MOST_IDLE_MOVES {
            PlanStatus::Lapsed
        } else {
            PlanStatus::Live
        };
        OngoingPlan { plan, status, ..self }
    }
}

pub(crate) struct Strategist<'a> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub budget: &'a mut Budget,
    pub limits: &'a Rc<Limits>,
    pub profile: &'a Profile,
}

impl Strategist<'_> {
    /// The strategic proposals for some moves, most specific first: the plan under
    /// way, and then the rules from the last defined. No plan begins with a capture or in check.
    pub fn proposals(
        &mut self,
        position: &Position,
        moves: &MoveSet,
        held: Option<&OngoingPlan>,
    ) -> Vec<Proposal> {
        let mut found = Vec::new();
        if let Some(held) = held.filter(|held| held.is_live()) {
            held.plan.moves(self.book, moves, |chosen, plan| {
                found.push(Proposal { chosen, plan, is_inherited: true })
            });
        }
        if !position.chess().is_check()
            && moves.legal.iter().any(|&legal| immediate_gain(legal) == 0)
        {
            let mut fresh =
                Proposer::new(self.book, moves, position, self.scripts, self.budget, self.profile)
                    .propose(Purpose::Strategy, Stage::Chained);
            fresh.retain(|proposal| immediate_gain(proposal.chosen) == 0);
            fresh.sort_by_key(|proposal| std::cmp::Reverse(proposal.plan.chain[0].rule_index()));
            found.extend(fresh);
        }
        found
    }

    /// The plan that a side has under way, or that the last move has ended.
    pub fn recall(&mut self, position: &Position, side: Color) -> Option<OngoingPlan> {
        let limits = self.limits;
        let game: Vec<&Position> = position.history().take(LONGEST_MEMORY + 1).collect();
        game.windows(2).rev().fold(None, |held: Option<OngoingPlan>, pair| {
            let (after, before, held) = (pair[0], pair[1], held.filter(OngoingPlan::is_live));
            let played = after.last_move()?;
            if before.turn() != side {
                return held.map(|held| held.after_reply(self.book, limits, before, played, after));
            }
            let proposals = self.proposals(
                before,
                &MoveSet { tables: &tables_of(before, limits), legal: &[played] },
                held.as_ref(),
            );
            let begun = proposals.first().map(|proposal| {
                OngoingPlan::of(self.book, limits, held.as_ref(), proposal, [before, after])
            });
            begun
                .filter(OngoingPlan::is_lasting)
                .or_else(|| held.map(|held| held.idle(self.book, played)))
        })
    }
}

//! A strategic plan that lasts from move to move.
//!
//! Nothing is remembered between moves. The plan under way is read from the game's history, by the
//! same choice that names a plan when a move is explained. So a position with the same history always
//! gets the same answer, whoever played the moves.

use std::rc::Rc;

use shakmaty::{Color, Move, Position as _};
use stratagem_core::exchange::immediate_gain;
use stratagem_core::notation::{numbered, role_name};
use stratagem_core::{Budget, Position};
use stratagem_rules::pattern::{Limits, Scene};

use crate::plan::{Plan, Table};
use crate::propose::{Proposal, Proposer};
use crate::rules::Purpose;
use crate::{Rulebook, Scripts};

/// The plies of a game that are read.
const LONGEST_MEMORY: usize = 24;
/// A plan is given up when its side has made more moves than this that do nothing for it.
const MOST_IDLE_MOVES: u32 = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fortune {
    Live,
    Succeeded,
    /// With the reason.
    Failed(String),
    Lapsed,
}

#[derive(Debug, Clone)]
pub(crate) struct Campaign {
    pub plan: Plan,
    /// "bring the knight to d5", as it was said at the start.
    pub aim: String,
    /// The move that began it, with its number.
    pub opening: String,
    pub moves: u32,
    idle_moves: u32,
    pub fortune: Fortune,
}

fn scene_of(position: &Position, limits: &Rc<Limits>) -> Scene {
    Scene::new(position.chess(), position.last_move()).within(limits)
}

impl Campaign {
    pub fn is_live(&self) -> bool {
        self.fortune == Fortune::Live
    }

    /// A plan that its first move completes leaves the earlier one standing.
    pub fn is_lasting(&self) -> bool {
        self.moves > 1 || self.is_live()
    }

    /// The campaign that a proposal begins or carries on, once its move has led to `after`.
    pub fn of(
        book: &Rulebook,
        limits: &Rc<Limits>,
        held: Option<&Campaign>,
        proposal: &Proposal,
        before: &Position,
        after: &Position,
    ) -> Campaign {
        let plan = proposal.plan.clone().following(book, proposal.chosen);
        let is_done = plan.is_finished(book)
            || plan.is_achieved(book, &scene_of(after, limits), before.turn());
        let fortune = if is_done { Fortune::Succeeded } else { Fortune::Live };
        match held.filter(|_| proposal.is_inherited) {
            Some(held) => {
                Campaign { plan, moves: held.moves + 1, idle_moves: 0, fortune, ..held.clone() }
            }
            None => Campaign {
                plan,
                aim: proposal.plan.stages[0].aim(book, &scene_of(before, limits)),
                opening: numbered(before.chess(), proposal.chosen),
                moves: 1,
                idle_moves: 0,
                fortune,
            },
        }
    }

    fn idle(self, book: &Rulebook, played: Move) -> Campaign {
        Campaign {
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
    ) -> Campaign {
        let mut allowed = self.plan.after_any_reply(book);
        self.plan.replies(
            book,
            &Table { scene: &scene_of(before, limits), legal: &[reply] },
            |_, plan| allowed = Some(plan),
        );
        let is_expected = allowed.is_some();
        let (plan, scene) =
            (allowed.unwrap_or(self.plan).following(book, reply), scene_of(after, limits));
        let stage = &plan.stages[0];
        let fortune = if plan.is_achieved(book, &scene, after.turn())
            || (is_expected && plan.is_finished(book))
        {
            Fortune::Succeeded
        } else if let Some(fallen) = stage.fallen_men(book).next() {
            Fortune::Failed(match reply.capture().filter(|_| reply.to() == fallen) {
                Some(role) => format!("the {} was taken on {fallen}", role_name(role)),
                None => format!("one of its men was taken on {fallen}"),
            })
        } else if !stage.is_holding(book, &scene, after.turn()) {
            Fortune::Failed(stage.failure(book, &scene))
        } else if !is_expected {
            Fortune::Failed("it counted on another reply".to_owned())
        } else if self.idle_moves > MOST_IDLE_MOVES {
            Fortune::Lapsed
        } else {
            Fortune::Live
        };
        Campaign { plan, fortune, ..self }
    }
}

pub(crate) struct Strategist<'a> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub budget: &'a mut Budget,
    pub limits: &'a Rc<Limits>,
}

impl Strategist<'_> {
    /// The strategic proposals for some moves, in the order in which they are told: the plan under
    /// way, and then the rules from the last defined. No plan begins with a capture or in check.
    pub fn proposals(
        &mut self,
        position: &Position,
        table: &Table,
        held: Option<&Campaign>,
    ) -> Vec<Proposal> {
        let mut found = Vec::new();
        if let Some(held) = held.filter(|held| held.is_live()) {
            held.plan.moves(self.book, table, |chosen, plan| {
                found.push(Proposal { chosen, plan, is_inherited: true })
            });
        }
        if !position.chess().is_check()
            && table.legal.iter().any(|&legal| immediate_gain(legal) == 0)
        {
            let mut fresh = Proposer::new(self.book, table, position, self.scripts, self.budget)
                .propose(Purpose::Strategy);
            fresh.retain(|proposal| immediate_gain(proposal.chosen) == 0);
            fresh.sort_by_key(|proposal| std::cmp::Reverse(proposal.plan.stages[0].rule_index()));
            found.extend(fresh);
        }
        found
    }

    /// The plan that a side has under way, or that the last move has ended.
    pub fn recall(&mut self, position: &Position, side: Color) -> Option<Campaign> {
        let limits = self.limits;
        let game: Vec<&Position> = position.history().take(LONGEST_MEMORY + 1).collect();
        game.windows(2).rev().fold(None, |held: Option<Campaign>, pair| {
            let (after, before, held) = (pair[0], pair[1], held.filter(Campaign::is_live));
            let played = after.last_move()?;
            if before.turn() != side {
                return held.map(|held| held.after_reply(self.book, limits, before, played, after));
            }
            let proposals = self.proposals(
                before,
                &Table { scene: &scene_of(before, limits), legal: &[played] },
                held.as_ref(),
            );
            let told = proposals.first().map(|proposal| {
                Campaign::of(self.book, limits, held.as_ref(), proposal, before, after)
            });
            told.filter(Campaign::is_lasting)
                .or_else(|| held.map(|held| held.idle(self.book, played)))
        })
    }
}

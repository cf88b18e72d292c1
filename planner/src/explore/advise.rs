//! Follows advice, after Bratko: a goal to reach, a condition to hold, and limits on our moves.
//!
//! A piece of advice applies if it has a forcing tree: a move that it allows for each of our turns,
//! such that against every legal reply the condition holds until the goal is reached. Advice with
//! no goal only has to hold for its moves.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shakmaty::{Color, Move};
use stratagem_core::Exhausted;
use stratagem_core::exchange::immediate_gain;

use super::root::GLANCE;
use super::{Explorer, NodeId, Ply, value};
use crate::plan::{Stage, Table};
use crate::propose::Proposer;
use crate::rules::{Gain, Purpose, Rule};

/// Each piece of advice may use this share of the nodes that are left, so that later ones get a turn.
const PERCENT_FOR_ONE: u32 = 75;

/// Advice that has a forcing tree, with the line in which the opponent holds out longest.
#[derive(Debug, Clone)]
pub(crate) struct Counsel {
    pub plies: Vec<Ply>,
    /// For each of our moves, the step that allows it.
    pub stages: Vec<Stage>,
    /// The most moves of ours that the tree needs.
    pub moves: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Reached,
    Open,
    Broken,
}

/// Edges, each with the step that allows it.
type Allowed = Rc<[(usize, Stage)]>;

/// The work on one match of one rule.
struct Attempt<'a> {
    rule: &'a Rule,
    side: Color,
    mark: i32,
    statuses: FxHashMap<NodeId, Status>,
    /// The edges that the advice allows, on the last try and before it.
    allowed: FxHashMap<(NodeId, bool), Allowed>,
    /// By the moves that are left: the allowed move that does it, if one does.
    forced: FxHashMap<(NodeId, u8), Option<(usize, Stage)>>,
    /// The reply that last broke the advice at a node.
    refutations: FxHashMap<NodeId, Move>,
}

impl Attempt<'_> {
    /// The fewest moves in which a node is known to be forced, up to a limit, and how.
    fn quickest(&self, id: NodeId, most: u8) -> Option<(u8, usize, Stage)> {
        (1..=most)
            .find_map(|left| self.forced.get(&(id, left))?.map(|(edge, stage)| (left, edge, stage)))
    }
}

impl Rule {
    /// Whether this is advice that only has to hold.
    pub(crate) fn is_passive(&self) -> bool {
        self.until.is_none() && !matches!(self.gain, Gain::Mate)
    }
}

impl<'a> Explorer<'a> {
    /// The first advice that has a forcing tree, and whose move loses nothing to a tactic.
    pub(crate) fn counsel(&mut self) -> Option<Counsel> {
        let book = self.book;
        book.rules_for(Purpose::Advice)
            .find_map(|rule| self.counsel_of(rule).filter(|counsel| self.is_sound(counsel)))
    }

    pub(crate) fn counsel_of(&mut self, rule: usize) -> Option<Counsel> {
        let ((scene, legal), position) = (self.scene(self.root), &self.tree[self.root].position);
        let table = Table { scene: &scene, legal: &legal };
        let matches = Proposer::new(self.book, &table, position, self.scripts, &mut self.budget)
            .matches(rule, &[]);
        matches.into_iter().find_map(|(stage, _)| {
            self.within(self.budget.share(PERCENT_FOR_ONE), |explorer| explorer.attempt(stage))
                .ok()?
        })
    }

    fn is_sound(&mut self, counsel: &Counsel) -> bool {
        let edge = self.tree[self.root].edge_for(counsel.plies[0].chosen);
        let target = self.tree[self.root].material;
        let position = &self.tree[self.root].position;
        // With or against a lone king, the forcing tree has seen all the tactics that there are.
        let is_alone =
            Color::ALL.into_iter().any(|side| position.board().by_color(side).count() == 1);
        // Advice that leads back to an earlier position has not got on, so the next gets its turn.
        let is_circling = !counsel.stages[0].rule(self.book).is_passive()
            && self.path.contains(&self.tree[counsel.plies[0].to].position.key());
        if is_alone {
            !is_circling
        } else {
            !self.try_root_move(edge, target, GLANCE).is_ok_and(|value| value < target)
        }
    }

    fn attempt(&mut self, stage: Stage) -> Result<Option<Counsel>, Exhausted> {
        let (rule, side) = (stage.rule(self.book), self.tree[self.root].position.turn());
        let (statuses, allowed, forced, refutations) = Default::default();
        let mark = stage.mark(self.book, &self.scene(self.root).0);
        let mut attempt = Attempt { rule, side, mark, statuses, allowed, forced, refutations };
        for moves in if rule.is_passive() { rule.within } else { 1 }..=rule.within {
            if self.force(&mut attempt, self.root, stage, moves)? {
                return Ok(Some(self.drawn_counsel(&attempt, moves)));
            }
        }
        Ok(None)
    }

    /// Whether we, to move, can carry the advice out in so many moves.
    fn force(
        &mut self,
        attempt: &mut Attempt,
        id: NodeId,
        stage: Stage,
        left: u8,
    ) -> Result<bool, Exhausted> {
        if let Some(known) = attempt.forced.get(&(id, left)) {
            return Ok(known.is_some());
        }
        let (is_last, mark) = (left == 1, attempt.mark);
        let allowed = attempt
            .allowed
            .entry((id, is_last))
            .or_insert_with(|| self.allowed_moves(id, stage, mark, is_last))
            .clone();
        let mut found = None;
        for &(edge, step) in allowed.iter() {
            let (child, chosen) = (self.child(id, edge)?, self.tree[id].edges[edge].chosen);
            if self.withstands(attempt, child, stage.following(self.book, chosen), left - 1)? {
                found = Some((edge, step));
                break;
            }
        }
        attempt.forced.insert((id, left), found);
        Ok(found.is_some())
    }

    /// The moves that the plan's step allows, by its branches and then by its preference.
    fn allowed_moves(&mut self, id: NodeId, stage: Stage, mark: i32, is_last: bool) -> Allowed {
        let ((mut scene, legal), mut allowed) = (self.scene(id), Vec::<(Move, Stage)>::new());
        (scene.mark, scene.is_last_try) = (mark, is_last);
        stage.advance(self.book, &Table { scene: &scene, legal: &legal }, true, |chosen, step| {
            allowed
                .extend(allowed.iter().all(|&(other, _)| other != chosen).then_some((chosen, step)))
        });
        allowed.sort_by_cached_key(|(_, step)| step.precedence(self.book, &scene));
        allowed.into_iter().map(|(chosen, step)| (self.tree[id].edge_for(chosen), step)).collect()
    }

    /// Whether, with them to move, the advice is carried out against every reply.
    fn withstands(
        &mut self,
        attempt: &mut Attempt,
        id: NodeId,
        stage: Stage,
        left: u8,
    ) -> Result<bool, Exhausted> {
        let status = self.status(attempt, id, stage);
        if status != Status::Open || (left == 0 && !attempt.rule.is_passive()) {
            return Ok(status == Status::Reached);
        }
        let (mut replies, refutation) = (self.moves_at(id), attempt.refutations.get(&id).copied());
        replies.sort_by_key(|&reply| {
            (Some(reply) != refutation, -immediate_gain(reply), from_centre(reply))
        });
        for reply in replies {
            let edge = self.tree[id].edge_for(reply);
            let (next, stage) = (self.child(id, edge)?, stage.following(self.book, reply));
            let holds = match self.status(attempt, next, stage) {
                Status::Open => left == 0 || self.force(attempt, next, stage, left)?,
                status => status == Status::Reached,
            };
            if !holds {
                attempt.refutations.insert(id, reply);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A mate reaches any goal. A draw is what passive advice wants, and breaks any other.
    fn status(&self, attempt: &mut Attempt, id: NodeId, stage: Stage) -> Status {
        let (node, rule, side) = (&self.tree[id], attempt.rule, attempt.side);
        let reached_if = |holds| if holds { Status::Reached } else { Status::Broken };
        *attempt.statuses.entry(id).or_insert_with(|| {
            let is_theirs = node.position.turn() != side;
            let earlier = self.path.iter().filter(|&&key| key == node.position.key()).count();
            if node.ending.is_some_and(value::is_mate) {
                return reached_if(is_theirs);
            } else if node.ending.is_some() || earlier >= 2 {
                return reached_if(rule.is_passive());
            }
            let mut scene = self.scene(id).0;
            scene.mark = attempt.mark;
            if stage.fallen_men(self.book).next().is_some()
                || !stage.is_holding(self.book, &scene, side)
            {
                Status::Broken
            } else if is_theirs && stage.is_achieved(self.book, &scene, side) {
                Status::Reached
            } else {
                Status::Open
            }
        })
    }

    fn drawn_counsel(&self, attempt: &Attempt, moves: u8) -> Counsel {
        let (mut counsel, mut next) =
            (Counsel { plies: Vec::new(), stages: Vec::new(), moves }, Some((self.root, moves)));
        while let Some((from, most)) = next.take()
            && let Some((left, edge, stage)) = attempt.quickest(from, most)
            && let Some(ours) = self.ply_along(from, edge)
        {
            counsel.plies.push(ours);
            counsel.stages.push(stage);
            let is_open =
                attempt.statuses.get(&ours.to) == Some(&Status::Open) && !attempt.rule.is_passive();
            let replies = (0..self.tree[ours.to].edges.len())
                .filter_map(|edge| self.ply_along(ours.to, edge));
            let resistance =
                |reply: &Ply| attempt.quickest(reply.to, left - 1).map(|(moves, ..)| moves);
            if let Some(reply) = replies.rev().max_by_key(resistance).filter(|_| is_open) {
                counsel.plies.push(reply);
                next = Some((reply.to, left - 1));
            }
        }
        counsel
    }
}

/// A king that heads for the centre is the likeliest to break advice.
fn from_centre(reply: Move) -> u8 {
    let (file, rank) = reply.to().coords();
    (2 * file as u8).abs_diff(7) + (2 * rank as u8).abs_diff(7)
}

//! Follows advice, after Bratko: a goal to reach, a condition to hold, and limits on our moves.
//!
//! A piece of advice applies if it has a forcing tree: a move that it allows for each of our turns,
//! such that against every legal reply the condition holds until the goal is reached. Advice with
//! no goal only has to hold for its moves. Advice that minimises a number has the goal of bringing that
//! under a bound, which is lowered for as long as a tree is found.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shakmaty::{Color, Move};
use stratagem_core::Exhausted;
use stratagem_core::exchange::immediate_gain;
use stratagem_rules::Rule;

use crate::parameters::root::PERCENT_FOR_ONE_ADVICE;
use crate::plan::MoveSet;
use crate::tree::{NodeId, SearchTree, Searching};
use crate::{Claim, Ply, RuleInstance, value};

/// The line of a forcing tree in which the opponent holds out longest.
#[derive(Debug, Clone)]
pub struct ForcingTree {
    pub plies: Vec<Ply>,
    /// For each of our moves, the advice after the step that allows it.
    pub steps: Vec<RuleInstance>,
    /// The most moves of ours that the tree needs.
    pub moves: u8,
    pub claim: Claim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Reached,
    Open,
    /// Reached if this number is under the bound, and otherwise open.
    At(i32),
    Broken,
}

/// A number says nothing of a trap just beyond the tree, so the advice has to hold for so many more moves.
const SAFE_MOVES: u8 = 3;

/// An edge, with the step that allows it.
type Allowed = (usize, RuleInstance);

/// An AND/OR search for the forcing tree of one match of one rule.
pub(crate) struct ForcingSearch<'t, 'a> {
    tree: &'t mut SearchTree<'a>,
    rule: &'a Rule,
    side: Color,
    mark: i32,
    bound: i32,
    /// The highest number that has been taken for a goal since the bound was set.
    highest: i32,
    statuses: FxHashMap<NodeId, Status>,
    /// The edges that the advice allows, on the last try and before it.
    allowed: FxHashMap<(NodeId, bool), Rc<[Allowed]>>,
    /// By the moves that are left: the allowed move that does it, if one does.
    forced: FxHashMap<(NodeId, u8), Option<Allowed>>,
    /// The reply that last broke the advice at a node.
    refutations: FxHashMap<NodeId, Move>,
}

impl<'t, 'a> ForcingSearch<'t, 'a> {
    /// The forcing tree of the first match of a rule that has one.
    pub fn run(tree: &mut SearchTree<'a>, rule: usize) -> Option<ForcingTree> {
        let (tables, legal) = (tree.tables(tree.root), tree.moves_at(tree.root));
        let moves = MoveSet { tables: &tables, legal: &legal };
        let matches = tree.proposer(tree.root, &moves).matches(rule, &[]);
        matches.into_iter().find_map(|(advice, _)| {
            let mark = advice.mark(tree.book, &tables);
            let deepen =
                |tree: &mut SearchTree<'a>| ForcingSearch::new(tree, advice, mark).deepen(advice);
            tree.within_percent(PERCENT_FOR_ONE_ADVICE, deepen).ok()?
        })
    }

    fn new(tree: &'t mut SearchTree<'a>, advice: RuleInstance, mark: i32) -> ForcingSearch<'t, 'a> {
        let (rule, side) = (advice.rule(tree.book), tree.root().position.turn());
        let (statuses, allowed, forced, refutations) = Default::default();
        ForcingSearch {
            tree,
            rule,
            side,
            mark,
            bound: i32::MAX,
            highest: i32::MIN,
            statuses,
            allowed,
            forced,
            refutations,
        }
    }

    fn deepen(&mut self, advice: RuleInstance) -> Result<Option<ForcingTree>, Exhausted> {
        if self.rule.minimised.is_some() {
            let mut lowest = None;
            // If the nodes run out, the best tree so far still makes progress.
            return self
                .minimise(advice, &mut lowest)
                .or_else(|exhausted| lowest.as_ref().map(drop).ok_or(exhausted))
                .map(|()| lowest);
        }
        for moves in if self.rule.is_passive() { self.rule.within } else { 1 }..=self.rule.within {
            if self.force(self.tree.root, advice, moves)? {
                return Ok(Some(self.longest_line(moves)));
            }
        }
        Ok(None)
    }

    /// Leaves the tree to the lowest number, in the fewest moves.
    fn minimise(
        &mut self,
        advice: RuleInstance,
        lowest: &mut Option<ForcingTree>,
    ) -> Result<(), Exhausted> {
        for moves in 1..=self.rule.within {
            while self.bound > i32::MIN && self.force(self.tree.root, advice, moves)? {
                *lowest = Some(self.longest_line(moves));
                self.bound = std::mem::replace(&mut self.highest, i32::MIN);
                // What has failed fails under a lower bound too.
                self.forced.retain(|_, found| found.is_none());
            }
        }
        Ok(())
    }

    /// Whether, with them to move, the advice can be kept from breaking for so many moves.
    fn survives(&mut self, id: NodeId, advice: RuleInstance, left: u8) -> Result<bool, Exhausted> {
        if self.status(id, advice) == Status::Broken || left == 0 {
            return Ok(self.status(id, advice) != Status::Broken);
        }
        'replies: for reply in self.tree.moves_at(id) {
            let (next, advice) =
                (self.tree.play(id, reply)?.to, advice.following(self.tree.book, reply));
            for &(edge, _) in self.allowed_moves(next, advice, false).iter() {
                let (child, chosen) =
                    (self.tree.child(next, edge)?, self.tree[next].edges[edge].chosen);
                if self.survives(child, advice.following(self.tree.book, chosen), left - 1)? {
                    continue 'replies;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    /// Whether we, to move, can carry the advice out in so many moves.
    fn force(&mut self, id: NodeId, advice: RuleInstance, left: u8) -> Result<bool, Exhausted> {
        if let Some(known) = self.forced.get(&(id, left)) {
            return Ok(known.is_some());
        }
        let mut found = None;
        for &(edge, step) in self.allowed_moves(id, advice, left == 1).iter() {
            let (child, chosen) = (self.tree.child(id, edge)?, self.tree[id].edges[edge].chosen);
            let (advice, is_bold) = (
                advice.following(self.tree.book, chosen),
                id == self.tree.root && self.rule.minimised.is_some(),
            );
            if self.withstands(child, advice, left - 1)?
                && (!is_bold || self.survives(child, advice, SAFE_MOVES)?)
            {
                found = Some((edge, step));
                break;
            }
        }
        self.forced.insert((id, left), found);
        Ok(found.is_some())
    }

    /// The moves that the plan's step allows, by its branches and then by its preference.
    fn allowed_moves(&mut self, id: NodeId, advice: RuleInstance, is_last: bool) -> Rc<[Allowed]> {
        let (book, tree) = (self.tree.book, &mut *self.tree);
        let work_out = || {
            let (mut tables, legal) = (tree.tables(id), tree.moves_at(id));
            (tables.mark, tables.is_last_try) = (self.mark, is_last);
            let mut allowed: Vec<(Move, RuleInstance)> = Vec::new();
            advice.advance(
                book,
                &MoveSet { tables: &tables, legal: &legal },
                true,
                |chosen, step| {
                    allowed
                        .extend(allowed.iter().all(|it| it.0 != chosen).then_some((chosen, step)))
                },
            );
            allowed.sort_by_cached_key(|(_, step)| step.precedence(book, &tables));
            allowed.into_iter().map(|(chosen, step)| (tree[id].edge_for(chosen), step)).collect()
        };
        self.allowed.entry((id, is_last)).or_insert_with(work_out).clone()
    }

    /// Whether, with them to move, the advice is carried out against every reply.
    fn withstands(
        &mut self,
        id: NodeId,
        advice: RuleInstance,
        left: u8,
    ) -> Result<bool, Exhausted> {
        let status = self.status(id, advice);
        let status = self.under_bound(status);
        if let Some(&Status::At(number)) =
            self.statuses.get(&id).filter(|_| status == Status::Reached)
        {
            self.highest = self.highest.max(number);
        }
        if status != Status::Open || (left == 0 && !self.rule.is_passive()) {
            return Ok(status == Status::Reached);
        }
        let (mut replies, killer) = (self.tree.moves_at(id), self.refutations.get(&id).copied());
        replies.sort_by_key(|&it| (Some(it) != killer, -immediate_gain(it), from_centre(it)));
        for reply in replies {
            let (next, advice) =
                (self.tree.play(id, reply)?.to, advice.following(self.tree.book, reply));
            let holds = match self.status(next, advice) {
                Status::Open => left == 0 || self.force(next, advice, left)?,
                status => status == Status::Reached,
            };
            if !holds {
                self.refutations.insert(id, reply);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn status(&mut self, id: NodeId, advice: RuleInstance) -> Status {
        let status = self.statuses.get(&id).copied().unwrap_or_else(|| self.judge(id, advice));
        self.statuses.insert(id, status);
        status
    }

    fn under_bound(&self, status: Status) -> Status {
        match status {
            Status::At(number) if number < self.bound => Status::Reached,
            Status::At(_) => Status::Open,
            other => other,
        }
    }

    /// A mate reaches any goal. A draw is what passive advice wants, and breaks any other.
    fn judge(&self, id: NodeId, advice: RuleInstance) -> Status {
        let (book, node) = (self.tree.book, &self.tree[id]);
        let reached_if = |holds| if holds { Status::Reached } else { Status::Broken };
        let is_theirs = node.position.turn() != self.side;
        // A number may have a false minimum, in which play would go round in circles.
        let repetitions = if is_theirs && self.rule.minimised.is_some() { 1 } else { 2 };
        if node.ending.is_some_and(value::is_mate) {
            return reached_if(is_theirs);
        } else if node.ending.is_some() || self.tree.occurrences(id) >= repetitions {
            return reached_if(self.rule.is_passive());
        }
        let mut tables = self.tree.tables(id);
        tables.mark = self.mark;
        if advice.captured_pieces(book).next().is_some()
            || !advice.is_holding(book, &tables, self.side)
        {
            Status::Broken
        } else if is_theirs && advice.is_achieved(book, &tables, self.side) {
            Status::Reached
        } else {
            is_theirs
                .then(|| advice.minimised(book, &tables, self.side))
                .flatten()
                .map_or(Status::Open, Status::At)
        }
    }

    /// The fewest moves in which a node is known to be forced, up to a limit, and how.
    fn quickest(&self, id: NodeId, most: u8) -> Option<(u8, Allowed)> {
        (1..=most).find_map(|left| Some((left, (*self.forced.get(&(id, left))?)?)))
    }

    fn longest_line(&self, moves: u8) -> ForcingTree {
        let (mut plies, mut steps, mut next) =
            (Vec::new(), Vec::new(), Some((self.tree.root, moves)));
        while let Some((from, most)) = next.take()
            && let Some((left, (edge, step))) = self.quickest(from, most)
            && let Some(ours) = self.tree.ply_along(from, edge)
        {
            plies.push(ours);
            steps.push(step);
            let is_open =
                self.statuses.get(&ours.to).is_some_and(|&it| self.under_bound(it) == Status::Open)
                    && !self.rule.is_passive();
            let edges = 0..self.tree[ours.to].edges.len();
            let replies = edges.filter_map(|edge| self.tree.ply_along(ours.to, edge));
            let resistance =
                |reply: &Ply| self.quickest(reply.to, left - 1).map(|(moves, _)| moves);
            if let Some(reply) = replies.rev().max_by_key(resistance).filter(|_| is_open) {
                plies.push(reply);
                next = Some((reply.to, left - 1));
            }
        }
        ForcingTree { claim: self.claim(&plies, moves), plies, steps, moves }
    }

    /// A line to another goal may end in mate where a better defence would not.
    fn claim(&self, plies: &[Ply], moves: u8) -> Claim {
        let mates =
            plies.last().is_some_and(|it| self.tree[it.to].ending.is_some_and(value::is_mate));
        match plies.len() {
            1 if mates => Claim::Mate { moves: 1 },
            _ if mates
                && self.rule.until.is_none()
                && !self.rule.is_passive()
                && self.highest == i32::MIN =>
            {
                Claim::Mate { moves: moves.into() }
            }
            _ => Claim::Positional,
        }
    }
}

/// A king that heads for the centre is the likeliest to break advice.
fn from_centre(reply: Move) -> u8 {
    let (file, rank) = reply.to().coords();
    (2 * file as u8).abs_diff(7) + (2 * rank as u8).abs_diff(7)
}

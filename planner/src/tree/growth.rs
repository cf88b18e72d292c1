//! The tree while it grows: making moves at the cost of a node, and asking the rules about a board.

use std::ops::{Deref, DerefMut};

use shakmaty::Move;
use stratagem_core::{Budget, Exhausted, Position};
use stratagem_rules::pattern::Threat;
use stratagem_rules::{Expression, Purpose, Rulebook};

use super::{NodeId, Tree};
use crate::parameters::tree::MOST_NODES;
use crate::plan::MoveSet;
use crate::propose::{Proposer, Stage};
use crate::value::Value;
use crate::{Plan, Ply, Proposal, Scripts, features};

/// A tree with what it takes to grow it, and the path that is being searched.
pub(crate) struct SearchTree<'a> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub budget: Budget,
    pub nodes: Tree,
    /// The keys of the game's earlier positions, and then of the line being searched.
    path: Vec<u64>,
    game_length: usize,
}

/// Whatever owns a [`SearchTree`].
pub(crate) trait Searching<'a>: Sized {
    fn tree(&mut self) -> &mut SearchTree<'a>;

    /// Does some work on a share of the budget.
    fn within<T>(&mut self, share: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut whole = std::mem::replace(&mut self.tree().budget, share);
        let result = work(self);
        whole.charge(self.tree().budget.spent());
        self.tree().budget = whole;
        result
    }

    /// Does some work on some hundredths of what is left of the budget.
    fn within_percent<T>(&mut self, percent: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let share = self.tree().budget.share(percent);
        self.within(share, work)
    }

    /// Does some work one ply below a node, so that coming back to it is a repetition.
    fn below<T>(&mut self, id: NodeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let key = self.tree()[id].position.key();
        self.tree().path.push(key);
        let result = work(self);
        self.tree().path.pop();
        result
    }
}

impl<'a> SearchTree<'a> {
    pub fn new(
        book: &'a Rulebook,
        scripts: &'a mut dyn Scripts,
        position: &Position,
        budget: Budget,
    ) -> SearchTree<'a> {
        let (budget, path) = (budget.at_most(MOST_NODES), position.repeatable_keys());
        let nodes = Tree::new(position, &budget);
        SearchTree { book, scripts, budget, nodes, game_length: path.len(), path }
    }

    pub fn ply(&self) -> usize {
        self.path.len() - self.game_length
    }

    /// How often a node's position has stood in the game and on the path.
    pub fn occurrences(&self, id: NodeId) -> usize {
        let key = self[id].position.key();
        self.path.iter().filter(|&&earlier| earlier == key).count()
    }

    pub fn is_repetition(&self, id: NodeId) -> bool {
        self.ply() > 0 && self.occurrences(id) > 0
    }

    /// The node at the end of an edge. Making it is what costs a node.
    pub fn child(&mut self, id: NodeId, edge: usize) -> Result<NodeId, Exhausted> {
        let (book, node) = (self.book, &self.nodes[id]);
        let chosen = node.edges[edge].chosen;
        if let Some(child) = node.edges[edge].child {
            return Ok(child);
        }
        let position = self.budget.advance(&node.position, chosen)?;
        let follow = |plan: Plan| plan.following(book, chosen);
        let named = node.expected.iter().flatten().filter(|(reply, _)| *reply == chosen);
        let unnamed = node.waiting.iter().filter_map(|plan| plan.after_any_reply(book));
        let due = named.map(|(_, plan)| plan.clone()).chain(unnamed).map(follow).collect();
        let waiting = node.edges[edge].plans.iter().cloned().map(follow).collect();
        let (child, is_new) = self.insert(position);
        if is_new {
            (self[child].due, self[child].waiting) = (due, waiting);
        }
        self[id].edges[edge].child = Some(child);
        Ok(child)
    }

    /// Makes a legal move.
    pub fn play(&mut self, from: NodeId, chosen: Move) -> Result<Ply, Exhausted> {
        let edge = self[from].edge_for(chosen);
        Ok(Ply { from, chosen, to: self.child(from, edge)? })
    }

    /// The node after a null move, which shows what the opponent threatens. There is none in check.
    pub fn pass(&mut self, id: NodeId) -> Result<Option<NodeId>, Exhausted> {
        let node = &self.nodes[id];
        if node.pass.is_some() || node.is_check {
            return Ok(node.pass);
        }
        let Some(position) = self.budget.pass(&node.position)? else { return Ok(None) };
        let due = node.waiting.iter().filter_map(|plan| plan.after_any_reply(self.book)).collect();
        let (child, is_new) = self.insert(position);
        if is_new {
            self[child].due = due;
        }
        (self[id].pass, self[child].is_passed) = (Some(child), true);
        Ok(Some(child))
    }

    pub fn proposer<'s>(&'s mut self, id: NodeId, moves: &'s MoveSet) -> Proposer<'s> {
        let (position, profile) = (&self.nodes[id].position, &self.nodes.profile);
        Proposer::new(self.book, moves, position, self.scripts, &mut self.budget, profile)
    }

    /// What the rules of one purpose propose at a node. Attacks include the plans under way.
    pub fn proposals(
        &mut self,
        id: NodeId,
        moves: &MoveSet,
        purpose: Purpose,
        stage: Stage,
    ) -> Vec<Proposal> {
        let mut found = self.proposer(id, moves).propose(purpose, stage);
        for plan in self[id].due.iter().filter(|_| purpose == Purpose::Attack) {
            plan.moves(self.book, moves, |chosen, plan| {
                found.push(Proposal { chosen, plan, is_inherited: true })
            });
        }
        found
    }

    /// What the rules of some purposes propose at a node, when they are shown a threat.
    pub fn proposals_against(
        &mut self,
        id: NodeId,
        threat: Threat,
        purposes: impl IntoIterator<Item = Purpose>,
    ) -> Vec<Proposal> {
        let (mut tables, legal) = (self.tables(id), self.moves_at(id));
        tables.threat = threat;
        let moves = MoveSet { tables: &tables, legal: &legal };
        purposes
            .into_iter()
            .flat_map(|purpose| self.proposals(id, &moves, purpose, Stage::Chained))
            .collect()
    }

    /// Everything that the tactical rules propose at a node, with the threat that the defences meet.
    pub fn all_proposals(&mut self, id: NodeId, threat: Option<Threat>) -> Vec<Proposal> {
        let threat = if self[id].is_check { Some(self[id].check_threat()) } else { threat };
        let defence = threat.is_some().then_some(Purpose::Defence);
        let quiet = (id == self.root).then_some(Purpose::Quiet);
        let purposes = [Some(Purpose::Attack), defence, quiet, Some(Purpose::Manoeuvre)];
        let mut proposals =
            self.proposals_against(id, threat.unwrap_or_default(), purposes.into_iter().flatten());
        for (refutation, _) in self.repairs.clone().into_iter().filter(|_| quiet.is_some()) {
            proposals.extend(self.proposals_against(id, refutation, [Purpose::Repair]));
        }
        proposals
    }

    pub fn measure(&self, id: NodeId, expression: Option<&Expression>) -> Value {
        features::reading(&self.tables(id), expression)
    }

    /// What the side to move stands to lose by doing nothing, as far as one board shows.
    pub fn danger(&mut self, id: NodeId) -> Value {
        let danger = self[id].danger.unwrap_or_else(|| self.measure(id, self.book.danger.as_ref()));
        *self[id].danger.insert(danger)
    }

    /// What the side to move can win by a capture, as far as one board shows.
    pub fn sure_gain(&mut self, id: NodeId) -> Value {
        let measure = || self.measure(id, self.book.sure_gain.as_ref());
        let gain = self[id].sure_gain.unwrap_or_else(measure);
        *self[id].sure_gain.insert(gain)
    }
}

impl<'a> Searching<'a> for SearchTree<'a> {
    fn tree(&mut self) -> &mut SearchTree<'a> {
        self
    }
}

impl Deref for SearchTree<'_> {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.nodes
    }
}

impl DerefMut for SearchTree<'_> {
    fn deref_mut(&mut self) -> &mut Tree {
        &mut self.nodes
    }
}

//! The one tree that all the searches grow. Transpositions share a node, and each position is made once.

mod growth;
mod node;
mod picker;
mod refutation;
mod survey;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shakmaty::{Move, MoveList, Position as _};
use slotmap::SlotMap;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Position};
use stratagem_rules::pattern::{AttackTables, Limits, Threat};

pub(crate) use growth::{SearchTree, Searching};
pub(crate) use node::{Candidate, Choice, LastResult};
pub use node::{Edge, Node};
pub(crate) use refutation::Refutation;
pub(crate) use survey::Survey;

use crate::parameters::tree::THREAT_LENGTH;
use crate::profile::Profile;
use crate::value::LIKELY_MATE;
use crate::{Ply, RuleCost, ScriptPlan, ScriptWords};

/// No line is longer than this, in plies. Each rule of a chain makes a move.
pub(crate) const DEEPEST_PLY: usize = 2 * stratagem_rules::LONGEST_CHAIN;

slotmap::new_key_type! {
    pub struct NodeId;
}

#[derive(Debug)]
pub struct Tree {
    pub root: NodeId,
    /// The moves of the root that may be chosen.
    pub(crate) root_moves: MoveList,
    /// Each refutation of a move of the root, with the moves that the tactical search tries against it.
    pub(crate) repairs: Vec<(Threat, Vec<Candidate>)>,
    pub(crate) limits: Rc<Limits>,
    /// Whether the root is only a position of some script's own search.
    pub(crate) is_inner: bool,
    pub(crate) profile: Profile,
    /// By the key of the position, and the move.
    said: FxHashMap<(u64, Move), ScriptWords>,
    nodes: SlotMap<NodeId, Node>,
    by_key: FxHashMap<(u64, u32), NodeId>,
}

impl Tree {
    /// Patterns that are matched in it obey the budget's clock.
    fn new(position: &Position, budget: &Budget) -> Tree {
        let mut tree = Tree {
            root: NodeId::default(),
            root_moves: position.legal_moves(),
            repairs: Vec::new(),
            limits: Limits::of(budget),
            is_inner: false,
            profile: Profile::default(),
            said: FxHashMap::default(),
            nodes: SlotMap::default(),
            by_key: FxHashMap::default(),
        };
        tree.root = tree.insert(position.clone()).0;
        // A draw that nobody has claimed does not stop the game from being played on.
        tree.nodes[tree.root].ending = None;
        tree
    }

    /// The node for a position, and whether it is new.
    fn insert(&mut self, position: Position) -> (NodeId, bool) {
        // Within reach of the fifty-move rule, the same board with another clock is another position.
        let clock = position.chess().halfmoves().saturating_sub(FIFTY_MOVES - DEEPEST_PLY as u32);
        let before = self.nodes.len();
        let entry = self.by_key.entry((position.key(), clock));
        let id = *entry.or_insert_with(|| self.nodes.insert(Node::new(position)));
        (id, self.nodes.len() > before)
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn root(&self) -> &Node {
        &self[self.root]
    }

    /// Keeps a script's words for our moves, to be told if a line makes them.
    pub(crate) fn note_words(&mut self, author: &str, plan: &ScriptPlan) {
        for (step, _) in plan.descendants().into_iter().filter(|it| it.1) {
            let (words, idea, motifs) =
                (step.words.clone(), step.idea.clone(), step.motifs.clone());
            if !(words.is_empty() && idea.is_empty() && motifs.is_empty()) {
                let said = ScriptWords { author: author.to_owned(), words, idea, motifs };
                self.said.entry((step.key, step.line[0])).or_insert(said);
            }
        }
    }

    pub fn script_words(&self, from: NodeId, chosen: Move) -> Option<&ScriptWords> {
        self.said.get(&(self[from].position.key(), chosen))
    }

    /// For each rule of the book, if the planner was profiled.
    pub fn costs(&self) -> Vec<RuleCost> {
        self.profile.0.borrow().clone()
    }

    /// The legal moves of a node, less those that the root may not choose.
    pub fn moves_at(&self, id: NodeId) -> MoveList {
        if id == self.root { self.root_moves.clone() } else { self[id].position.legal_moves() }
    }

    /// A node's board as patterns see it.
    pub fn tables(&self, id: NodeId) -> AttackTables {
        self.tables_with(id, &self.moves_at(id))
    }

    /// For a caller that has the node's moves already.
    #[inline]
    pub(crate) fn tables_with(&self, id: NodeId, legal: &[Move]) -> AttackTables {
        let position = &self[id].position;
        let mut tables = AttackTables::with_moves(position.chess(), legal, position.last_move());
        tables.obey(&self.limits);
        tables.is_root = id == self.root && !self.is_inner;
        tables
    }

    pub(crate) fn ply_along(&self, from: NodeId, edge: usize) -> Option<Ply> {
        let edge = &self[from].edges[edge];
        Some(Ply { from, chosen: edge.chosen, to: edge.child? })
    }

    /// The moves by which the side to move last reached a target, as after a null move.
    pub(crate) fn threat_from(&self, start: NodeId) -> Threat {
        let is_mate = self[start].best.is_some_and(|(_, value)| value >= LIKELY_MATE);
        let (mut threat, mut next) = (Threat { is_mate, ..Threat::default() }, Some(start));
        while let Some(node) = next.map(|id| &self[id])
            && threat.moves.len() < THREAT_LENGTH
            && let Some(edge) = node.best_edge().map(|edge| &node.edges[edge])
        {
            threat.add(edge.chosen);
            next = edge.child.and_then(|id| self.toughest_reply(id));
        }
        threat
    }

    /// Where the reply that held out best led, as far as is known.
    fn toughest_reply(&self, id: NodeId) -> Option<NodeId> {
        let tried = self[id].edges.iter().rev().filter(|edge| edge.value.is_some());
        self[id].pass.or_else(|| tried.max_by_key(|edge| edge.value)?.child)
    }

    pub(crate) fn root_move(&self, edge: usize) -> Move {
        self.root().edges[edge].chosen
    }

    pub(crate) fn root_edge(&mut self, chosen: Move) -> usize {
        self.nodes[self.root].edge_for(chosen)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

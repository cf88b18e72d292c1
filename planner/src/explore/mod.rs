//! The explorer: checks what the rules propose in a small AND/OR tree.
//!
//! It asks yes-or-no questions of a stored tree, with more effort in each round. A move costs
//! effort by how unlikely the ranking finds it, so the likeliest lines go deepest, and a position
//! costs its node only the first time.

mod advise;
mod calm;
mod effort;
mod expand;
mod hunt;
mod lessons;
mod line;
mod reach;
mod repair;
mod root;
mod rounds;
mod strategy;
mod survey;
mod temper;
mod tree;
pub mod value;
mod weigh;

use std::rc::Rc;

use shakmaty::{Move, MoveList};
use stratagem_core::{Budget, Position};
use stratagem_rules::atlas::Sheet;
use stratagem_rules::pattern::{Limits, Threat};

pub(crate) use advise::Counsel;
pub use lessons::Lesson;
pub(crate) use line::{Line, Ply};
pub(crate) use root::{Findings, Footing};
pub use survey::{Branch, Fate};
use tree::{Candidate, Tree};
pub(crate) use tree::{DEEPEST_PLY, Edge, NodeId};
pub(crate) use weigh::Forecast;

use crate::{Rulebook, Scripts};

/// Keeps the tree's memory bounded, whatever the budget.
const LARGEST_TREE: u64 = 40_000;

pub struct Explorer<'a> {
    pub(crate) book: &'a Rulebook,
    pub(crate) scripts: &'a mut dyn Scripts,
    pub(crate) budget: Budget,
    pub(crate) limits: Rc<Limits>,
    pub(crate) tree: Tree,
    pub(crate) root: NodeId,
    /// The keys of the game's earlier positions, and then of the line being explored.
    path: Vec<u64>,
    game_length: usize,
    /// The move that last worked at each ply. It often works against the next reply too.
    killers: [Option<Move>; DEEPEST_PLY + 1],
    visits: u64,
    /// The node whose move of the main line is being looked for.
    drawn: Option<NodeId>,
    /// Each refutation of a move of the root, with the moves that would prepare against it.
    repairs: Vec<(Threat, Vec<Candidate>)>,
    /// Defences that search has found, by the keys of their positions.
    warnings: Vec<(u64, Move)>,
    /// The moves of the root that may be chosen.
    choices: MoveList,
    weighings: weigh::Weighings,
    /// From 0 to 1: the say that strategy has. It has none until the rounds have run.
    calm: f32,
    temper: temper::Temper,
    /// Where the balance of a position is worked out.
    sheet: Sheet,
    background: strategy::Background,
    /// The nodes for finding the move.
    allowance: u64,
    /// The effort of the last round that was finished.
    round: f32,
}

impl<'a> Explorer<'a> {
    pub fn new(
        book: &'a Rulebook,
        scripts: &'a mut dyn Scripts,
        position: &Position,
        budget: Budget,
    ) -> Explorer<'a> {
        let (mut tree, budget) = (Tree::default(), budget.at_most(LARGEST_TREE));
        let (root, _) = tree.insert(position.clone());
        // A draw that nobody has claimed does not stop the game from being played on.
        tree[root].ending = None;
        let path = position.repeatable_keys();
        Explorer {
            book,
            scripts,
            limits: Limits::of(&budget),
            budget,
            tree,
            root,
            game_length: path.len(),
            path,
            killers: [None; DEEPEST_PLY + 1],
            visits: 0,
            drawn: None,
            repairs: Vec::new(),
            warnings: Vec::new(),
            choices: position.legal_moves(),
            weighings: Default::default(),
            calm: 0.0,
            temper: temper::Temper::of(0.0),
            sheet: Sheet::default(),
            background: Default::default(),
            allowance: 0,
            round: 0.0,
        }
    }

    /// Limits the choice to some legal moves, of which there must be one.
    pub fn among(mut self, moves: &[Move]) -> Explorer<'a> {
        self.choices.retain(|legal| moves.contains(legal));
        self
    }

    /// Has the goal player asked for a move where no win is clear.
    pub fn with_goal_player(mut self) -> Explorer<'a> {
        self.background.has_goal_player = true;
        self
    }

    fn ply_along(&self, from: NodeId, edge: usize) -> Option<Ply> {
        let edge = &self.tree[from].edges[edge];
        Some(Ply { from, chosen: edge.chosen, to: edge.child? })
    }

    /// The legal moves of a node, less those that the root may not choose.
    fn moves_at(&self, id: NodeId) -> MoveList {
        if id == self.root { self.choices.clone() } else { self.tree[id].position.legal_moves() }
    }

    /// Makes the explorer try the opponent's moves of a line that search has found. Following the
    /// line costs its nodes.
    pub fn warn_of(&mut self, line: &[Move]) {
        self.walk(line, true);
    }

    /// Makes the moves of a line from the root, as far as the nodes last.
    pub(crate) fn follow(&mut self, line: &[Move]) -> Vec<Ply> {
        self.walk(line, false)
    }

    fn walk(&mut self, line: &[Move], warns: bool) -> Vec<Ply> {
        let mut id = self.root;
        let make = |(ply, &chosen): (usize, &Move)| {
            let is_warning = warns && ply % 2 == 1;
            self.warnings.extend(is_warning.then(|| (self.tree[id].position.key(), chosen)));
            self.attacks(id);
            let edge = self.tree[id].edge_for(chosen);
            let to = self.child(id, edge).ok()?;
            Some(Ply { from: std::mem::replace(&mut id, to), chosen, to })
        };
        line.iter().enumerate().map_while(make).collect()
    }

    /// Whether a rule or a knowledge source has proposed a move of the root.
    pub(crate) fn is_proposed(&self, chosen: Move) -> bool {
        self.tree[self.root].edges.iter().any(|edge| edge.chosen == chosen && edge.is_proposed)
    }

    /// The nodes spent so far.
    pub fn nodes(&self) -> u64 {
        self.budget.spent()
    }

    /// Runs part of the work on a share of what is left of the budget.
    pub(crate) fn within<T>(&mut self, share: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut whole = std::mem::replace(&mut self.budget, share);
        let result = work(self);
        whole.charge(self.budget.spent());
        self.budget = whole;
        result
    }
}

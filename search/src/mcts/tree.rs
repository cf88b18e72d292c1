//! The MCTS tree: selection, expansion, evaluation and backup. Proven mates are backed up as in
//! MCTS-Solver.

use std::ops::Range;

use shakmaty::{Move, Position as _};
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Exhausted, Position};

use super::policy_value::recent_boards;
use super::{PolicyValueNetwork, RootMoveStats};
use crate::Simd;
use crate::board::{Board, PackedMove};

/// 72 MB. A full tree ends the search.
const MAX_NODES: usize = 3 << 20;
/// The exploration constant.
const C_PUCT: f32 = 1.5;
/// As in AlphaZero, the exploration constant grows with the parent's visits: by ln 2 at so many.
const C_PUCT_BASE: f32 = 10_000.0;
/// First-play urgency: an unvisited move is taken to be this much worse than its parent.
const FPU_REDUCTION: f32 = 0.15;
/// Tree reuse: a search goes on from the last one after our move and the reply.
const PLIES_OF_REUSE: usize = 2;
const ROOT: usize = 0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Proof {
    #[default]
    Unproven,
    Drawn,
    /// The plies to mate. If they are even, the side to move is mated.
    Mate(u8),
}

#[derive(Debug, Clone, Copy, Default)]
struct MctsNode {
    played: PackedMove,
    proof: Proof,
    prior: f32,
    visits: u32,
    /// The mean result, for the side that moved here.
    q_value: f32,
    /// A node is expanded at its second visit, since most never have one.
    first_child: u32,
    children: u16,
}

impl MctsNode {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    /// The plies to mate, if the side that moved here gives it or gets it.
    fn plies_if(&self, wins: bool) -> Option<u8> {
        match self.proof {
            Proof::Mate(plies) if plies.is_multiple_of(2) == wins => Some(plies),
            _ => None,
        }
    }

    /// More is better: the quickest win, the most visits, the slowest loss.
    fn sort_key(&self) -> (i32, u32, u32) {
        let win = self.plies_if(true).map(|plies| 1000 - i32::from(plies));
        let loss = self.plies_if(false).map(|plies| i32::from(plies) - 1000);
        (win.or(loss).unwrap_or(0), self.visits, self.prior.to_bits())
    }
}

pub struct MctsTree {
    nodes: Vec<MctsNode>,
    root: Position,
    /// The game's positions that still matter, the root, and the line being followed.
    line: Vec<Board>,
    simd: Simd,
}

impl Default for MctsTree {
    fn default() -> MctsTree {
        let (nodes, root, line) = Default::default();
        MctsTree { nodes, root, line, simd: Simd::best() }
    }
}

impl MctsTree {
    /// Makes a position the root, with some of its legal moves. There must be one.
    pub fn set_root(&mut self, network: &PolicyValueNetwork, position: &Position, moves: &[Move]) {
        self.nodes =
            self.node_of(position).map_or(vec![MctsNode::default()], |node| self.subtree(node));
        self.line = recent_boards(position, position.chess().halfmoves().min(FIFTY_MOVES) as usize);
        self.root = position.clone();
        if self.nodes[ROOT].children == 0 {
            self.expand(network, ROOT);
        }
        let (children, packed) = (self.nodes[ROOT].children(), PackedMove::pack);
        let is_asked = |node: &MctsNode| moves.iter().any(|&asked| packed(asked) == node.played);
        if moves.len() < children.len() {
            self.nodes[children].sort_by_key(|node| !is_asked(node));
            self.nodes[ROOT].children = moves.len() as u16;
        }
        self.nodes[ROOT].proof = self.proof_from_children(ROOT);
    }

    fn node_of(&self, position: &Position) -> Option<usize> {
        let is_root = |past: &Position| past.chess() == self.root.chess();
        let plies = 1 + position.history().skip(1).take(PLIES_OF_REUSE).position(is_root)?;
        let moves: Vec<Move> =
            position.history().take(plies).filter_map(Position::last_move).collect();
        moves.iter().rev().try_fold(ROOT, |parent, &played| {
            let mut children = self.nodes.get(parent)?.children();
            children.find(|&child| self.nodes[child].played == PackedMove::pack(played))
        })
    }

    /// A copy of a node and all below it.
    fn subtree(&self, top: usize) -> Vec<MctsNode> {
        let (mut copied, mut next) = (vec![self.nodes[top]], 0);
        while let Some(node) = copied.get(next).copied() {
            copied[next].first_child = copied.len() as u32;
            copied.extend_from_slice(&self.nodes[node.children()]);
            next += 1;
        }
        copied
    }

    /// Changes the prior of each root move, as self-play does to add exploration noise.
    pub fn map_root_priors(&mut self, mut change: impl FnMut(f32) -> f32) {
        let children = self.nodes[ROOT].children();
        self.nodes[children].iter_mut().for_each(|child| child.prior = change(child.prior));
    }

    /// Tells whether it is worth going on. Each move of each playout is a node of the budget.
    pub fn run_playouts(
        &mut self,
        network: &PolicyValueNetwork,
        playouts: u64,
        budget: &mut Budget,
    ) -> bool {
        let length = self.line.len();
        let is_whole = (0..playouts).all(|_| {
            let is_open = self.nodes[ROOT].proof == Proof::Unproven && self.nodes.len() < MAX_NODES;
            is_open && self.visit(network, ROOT, budget).is_ok()
        });
        self.line.truncate(length);
        is_whole
    }

    /// Returns the value that the playout found, for the side to move.
    fn visit(
        &mut self,
        network: &PolicyValueNetwork,
        index: usize,
        budget: &mut Budget,
    ) -> Result<f32, Exhausted> {
        let is_new = self.nodes[index].visits == 0 && index != ROOT;
        if is_new {
            self.nodes[index].proof = self.terminal_proof();
        } else if self.nodes[index].proof == Proof::Unproven && self.nodes[index].children == 0 {
            self.expand(network, index);
        }
        let value = match self.nodes[index].proof {
            Proof::Drawn => 0.0,
            Proof::Mate(plies) => f32::from(plies % 2) * 2.0 - 1.0,
            Proof::Unproven if is_new => network.value(&self.line, self.simd),
            Proof::Unproven => self.descend(network, index, budget)?,
        };
        let node = &mut self.nodes[index];
        node.visits = node.visits.saturating_add(1);
        node.q_value += (-value - node.q_value) / node.visits as f32;
        Ok(value)
    }

    fn descend(
        &mut self,
        network: &PolicyValueNetwork,
        index: usize,
        budget: &mut Budget,
    ) -> Result<f32, Exhausted> {
        budget.spend()?;
        let (child, mut board) = (self.select_child(index), self.line[self.line.len() - 1]);
        board.play(self.nodes[child].played);
        self.line.push(board);
        let value = -self.visit(network, child, budget)?;
        self.line.pop();
        if matches!(self.nodes[child].proof, Proof::Mate(_)) {
            self.nodes[index].proof = self.proof_from_children(index);
        }
        Ok(value)
    }

    /// PUCT: a move's Q value, plus a bonus that grows with its prior and shrinks with its visits.
    fn select_child(&self, index: usize) -> usize {
        let (parent, visits) = (&self.nodes[index], self.nodes[index].visits.max(1) as f32);
        let exploration = (C_PUCT + (visits / C_PUCT_BASE).ln_1p()) * visits.sqrt();
        let (first_play_urgency, mut best) =
            (-parent.q_value - FPU_REDUCTION, (parent.first_child as usize, f32::MIN));
        for (child, node) in parent.children().zip(&self.nodes[parent.children()]) {
            let q_value = if node.visits == 0 { first_play_urgency } else { node.q_value };
            let puct = q_value + exploration * node.prior / (1.0 + node.visits as f32);
            if puct > best.1 && node.plies_if(false).is_none() {
                best = (child, puct);
            }
        }
        best.0
    }

    /// One repetition counts as a draw, since what was best once is best again.
    fn terminal_proof(&self) -> Proof {
        let board = &self.line[self.line.len() - 1];
        let mut earlier =
            self.line.iter().rev().take(usize::from(board.halfmoves) + 1).step_by(2).skip(2);
        if board.is_check() && board.legal_moves().is_empty() {
            Proof::Mate(0)
        } else if u32::from(board.halfmoves) >= FIFTY_MOVES
            || board.is_insufficient_material()
            || earlier.any(|past| past.key == board.key)
        {
            Proof::Drawn
        } else {
            Proof::Unproven
        }
    }

    fn proof_from_children(&self, index: usize) -> Proof {
        let children = self.nodes[self.nodes[index].children()].iter();
        let quickest_win = children.clone().filter_map(|child| child.plies_if(true)).min();
        let slowest_loss =
            || children.clone().try_fold(0, |most, child| Some(child.plies_if(false)?.max(most)));
        let plies = quickest_win.or_else(slowest_loss).and_then(|plies| plies.checked_add(1));
        plies.map_or(Proof::Unproven, Proof::Mate)
    }

    fn expand(&mut self, network: &PolicyValueNetwork, index: usize) {
        let moves = self.line[self.line.len() - 1].legal_moves();
        let (priors, first_child) =
            (network.priors(&self.line, &moves, self.simd), self.nodes.len() as u32);
        let proof = if moves.is_empty() { Proof::Drawn } else { Proof::Unproven };
        self.nodes[index] =
            MctsNode { first_child, children: moves.len() as u16, proof, ..self.nodes[index] };
        let child = |(played, prior)| MctsNode { played, prior, ..MctsNode::default() };
        self.nodes.extend(moves.into_iter().zip(priors).map(child));
    }

    /// The moves of the root, best first.
    pub fn root_moves(&self) -> Vec<RootMoveStats> {
        let (mut children, legal) =
            (self.nodes[self.nodes[ROOT].children()].to_vec(), self.root.legal_moves());
        children.sort_by_key(|child| std::cmp::Reverse(child.sort_key()));
        let stats = children.iter().filter_map(|child| {
            let played = *legal.iter().find(|&&legal| PackedMove::pack(legal) == child.played)?;
            let win = child.plies_if(true).map(|plies| i32::from(plies) / 2 + 1);
            let mate = win.or(child.plies_if(false).map(|plies| -(i32::from(plies) + 1) / 2));
            let value = mate.map_or(child.q_value, |moves| moves.signum() as f32);
            Some(RootMoveStats { played, visits: child.visits, prior: child.prior, value, mate })
        });
        stats.collect()
    }

    pub(super) fn best_line(&self) -> Vec<Move> {
        let best_child = |node: &MctsNode| {
            self.nodes[node.children()].iter().rev().copied().max_by_key(MctsNode::sort_key)
        };
        let line = std::iter::successors(best_child(&self.nodes[ROOT]), |node| {
            best_child(node).filter(|child| child.visits > 0)
        });
        PackedMove::unpack(self.root.chess(), &line.map(|node| node.played).collect::<Vec<_>>())
    }
}

//! PUCT, which chooses the move unless the tactical search proves a mate: the policy gives the priors, and the
//! static evaluation judges each new leaf. Q values run from -1 for a loss to 1 for a win, for the side that moves.

mod causes;
mod evaluation;
mod expansion;
mod parameters;
mod results;
mod statistics;

use slotmap::SecondaryMap;
use stratagem_core::Exhausted;
use stratagem_rules::maps::Registers;

pub(crate) use parameters::PuctParameters;
use statistics::{EdgeStatistics, NodeStatistics, normalise};

use crate::parameters::puct::*;
use crate::parameters::stopping::{LATER_PATIENCE, PATIENCE, SMALL_BUDGET};
use crate::strategy::Strategy;
use crate::tree::{NodeId, SearchTree, Searching, Tree};
use crate::value;

/// How a playout came to a node: its parent, and the index of the move there. The root has none.
type Way = Option<(NodeId, usize)>;

pub(crate) struct Puct {
    statistics: SecondaryMap<NodeId, NodeStatistics>,
    /// From 0 to 1: the weight that strategy has.
    calm: f32,
    parameters: PuctParameters,
    /// Where the balance of a position is worked out.
    registers: Registers,
    /// The visits after which the search would stop, if nothing spoke for its move.
    patience: f32,
    /// The edge of the tactical search's move, with its bonus.
    bonus: Option<(usize, f32)>,
}

impl Puct {
    /// For a calm from 0 to 1, and so many nodes in all.
    pub fn new(calm: f32, nodes: u64) -> Puct {
        let (statistics, registers) = Default::default();
        let (parameters, patience) =
            (PuctParameters::blended(calm), PATIENCE * nodes.max(SMALL_BUDGET) as f32);
        Puct { statistics, calm, parameters, registers, patience, bonus: None }
    }

    pub fn is_calm(&self) -> bool {
        self.calm >= FULL_BALANCE
    }

    /// Runs until the budget is spent, or more of it would hardly change the move, which it then
    /// returns true for. It can be run again with more nodes.
    pub fn run(&mut self, tree: &mut SearchTree, strategy: &mut Strategy) -> bool {
        for _ in 0..PLAYOUTS_PER_NODE * tree.budget.remaining() {
            if tree.budget.is_out_of_time()
                || self.playout(tree, strategy, tree.root, None).is_err()
            {
                break;
            } else if self.is_decided(tree) {
                return true;
            }
        }
        false
    }

    /// Takes note of the tactical search's move, if it has one, and of whether that is a clear win.
    /// The move is looked at again, and has a bonus in the final choice.
    pub fn heed(&mut self, tree: &Tree, best: Option<(usize, f32)>, is_clear: bool) {
        (self.bonus, self.patience) = (best, self.patience * LATER_PATIENCE[usize::from(is_clear)]);
        if let Some(((edge, _), root)) = best.zip(self.statistics.get_mut(tree.root)) {
            root.edge_for(tree.root(), edge).prior += self.parameters.tactical_bonus[0];
            normalise(&mut root.edges);
        }
    }

    /// Adds one leaf or one survey below a node, and returns the node's new value.
    fn playout(
        &mut self,
        tree: &mut SearchTree,
        strategy: &mut Strategy,
        id: NodeId,
        way: Way,
    ) -> Result<f32, Exhausted> {
        if let Some(value) = decided_value(tree, id) {
            return Ok(value);
        } else if !self.goes_deeper(tree, strategy, id, way) {
            return Ok(self.statistics[id].value);
        }
        if let Some(index) = self.select(tree, id) {
            let child = tree.child(id, self.statistics[id].edges[index].edge)?;
            self.statistics[id].edges[index].child = Some(child);
            let q =
                -tree.below(id, |tree| self.playout(tree, strategy, child, Some((id, index))))?;
            let node = &mut self.statistics[id];
            let edge = &mut node.edges[index];
            (edge.visits, edge.q, node.visits) = (edge.visits + 1, q, node.visits + 1);
            self.prove(tree, id, index);
        }
        let value = self.statistics[id].back_up(&self.parameters);
        Ok(decided_value(tree, id).unwrap_or(value))
    }

    /// Before a new move is tried, the rules are asked what went wrong with the last.
    fn select(&mut self, tree: &mut SearchTree, id: NodeId) -> Option<usize> {
        let level = tree.ply().min(1);
        let index = self.statistics[id].select(&self.parameters, level)?;
        let is_revised = self.statistics[id].edges[index].visits == 0 && self.learn_cause(tree, id);
        if is_revised { self.statistics[id].select(&self.parameters, level) } else { Some(index) }
    }

    /// Passes on a mate that is proved after an edge. A node is mated only when every legal move is.
    fn prove(&mut self, tree: &mut SearchTree, id: NodeId, index: usize) {
        let node = &mut self.statistics[id];
        let Some(mate) = mate_after(tree, &node.edges[index]) else { return };
        tree[id].edges[node.edges[index].edge].value = Some(mate);
        if mate > 0 {
            tree[id].proof = tree[id].proof.max(Some(mate));
            return;
        }
        node.edges[index].is_lost = true;
        if !node.is_steered && node.edges.iter().all(|it| it.is_lost) {
            let mut rest = tree.moves_at(id);
            rest.retain(|&mut legal| node.edges.iter().all(|it| it.chosen != legal));
            let prior = 1.0 / tree[id].legal_count as f32;
            node.edges.extend(
                rest.iter().map(|&it| EdgeStatistics::new(tree[id].edge_for(it), it, prior, prior)),
            );
            if node.edges.len() == tree[id].legal_count && rest.is_empty() {
                tree[id].proof = node.edges.iter().filter_map(|it| mate_after(tree, it)).max();
            }
        }
    }
}

pub(crate) fn add_prior(priors: &mut Vec<(usize, f32)>, edge: usize, more: f32) {
    match priors.iter_mut().find(|(known, _)| *known == edge) {
        Some((_, prior)) => *prior += more,
        None => priors.push((edge, more)),
    }
}

/// The value of a node below the root that repeats, ends the game, or is a proved mate.
fn decided_value(tree: &SearchTree, id: NodeId) -> Option<f32> {
    let value = if tree.is_repetition(id) { Some(0) } else { tree[id].ending.or(tree[id].proof) };
    value.filter(|_| tree.ply() > 0).map(|it| it.signum() as f32)
}

/// For the side that makes the move.
fn mate_after(tree: &Tree, edge: &EdgeStatistics) -> Option<value::Value> {
    let child = &tree[edge.child?];
    child
        .ending
        .or(child.proof)
        .filter(|&it| value::is_mate(it) && edge.q != 0.0)
        .map(value::backed_up)
}

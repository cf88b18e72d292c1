//! PUCT, for where no win is clear: the policy gives the priors, and the static evaluation judges
//! each new leaf. Q values run from -1 for a loss to 1 for a win, for the side that makes the move.

use shakmaty::Move;
use slotmap::SecondaryMap;
use stratagem_core::Exhausted;
use stratagem_core::exchange::immediate_gain;
use stratagem_rules::maps::Registers;
use stratagem_rules::model::Occasion;

use crate::parameters::puct::*;
use crate::strategy::Strategy;
use crate::tree::{DEEPEST_PLY, NodeId, SearchTree, Searching, Tree};
use crate::{Line, Ply, features, goals};

/// Of each pair, the first holds at the root and the second below it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PuctParameters {
    /// One over the policy temperature.
    pub inverse_temperature: [f32; 2],
    /// What is added to the prior of a move that reached a target in the tactical search.
    pub tactical_bonus: [f32; 2],
    /// The exploration constant.
    pub exploration: [f32; 2],
    /// First-play urgency: an untried move is this much worse than its node, once the likely ones are tried.
    pub first_play_reduction: f32,
    /// The move is chosen by a lower confidence bound: its Q less this over the root of its visits.
    pub confidence_margin: f32,
    /// The backup is a softmax, in which a move's weight grows by this power of e with each unit of Q.
    pub backup_sharpness: f32,
    /// What a move gains in the final choice when its prior is e times as great.
    pub prior_weight: f32,
}

impl PuctParameters {
    /// For a calm from 0 to 1.
    fn blended(calm: f32) -> PuctParameters {
        let blend = |sharp: f32, at_peace: f32| sharp + calm * (at_peace - sharp);
        let one = |part: fn(Self) -> f32| blend(part(SHARP), part(CALM));
        let pair =
            |part: fn(Self) -> [f32; 2]| [0, 1].map(|it| blend(part(SHARP)[it], part(CALM)[it]));
        PuctParameters {
            inverse_temperature: pair(|it| it.inverse_temperature),
            tactical_bonus: pair(|it| it.tactical_bonus),
            exploration: pair(|it| it.exploration),
            first_play_reduction: one(|it| it.first_play_reduction),
            confidence_margin: one(|it| it.confidence_margin),
            backup_sharpness: one(|it| it.backup_sharpness),
            prior_weight: one(|it| it.prior_weight),
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct EdgeStatistics {
    edge: usize,
    prior: f32,
    visits: u32,
    q: f32,
}

impl EdgeStatistics {
    /// An untried move has the least.
    fn lower_bound(&self, parameters: &PuctParameters) -> f32 {
        self.q - parameters.confidence_margin / (self.visits as f32).sqrt()
            + parameters.prior_weight * self.prior.max(f32::MIN_POSITIVE).ln()
    }
}

#[derive(Debug)]
struct NodeStatistics {
    static_value: f32,
    edges: Vec<EdgeStatistics>,
    /// The rules are asked for the moves only on the second visit.
    is_expanded: bool,
}

impl NodeStatistics {
    fn tried(&self) -> impl Iterator<Item = &EdgeStatistics> {
        self.edges.iter().filter(|edge| edge.visits > 0)
    }

    fn tried_prior(&self) -> f32 {
        self.tried().map(|edge| edge.prior).sum()
    }

    /// Leans to the best move, but not wholly: it may only seem best. Until the likely moves have
    /// been tried, the static evaluation stands in for them.
    fn value(&self, parameters: &PuctParameters) -> f32 {
        let own = (STATIC_WEIGHT + 1.0 - self.tried_prior(), self.static_value);
        let votes = self.tried().map(|edge| (edge.visits as f32, edge.q)).chain([own]);
        let (sum, total) = votes.fold((0.0, 0.0), |(sum, total), (weight, q)| {
            let weight = weight * (parameters.backup_sharpness * q).exp();
            (sum + weight * q, total + weight)
        });
        sum / total
    }

    /// The index of the move with the greatest Q + U.
    fn select(&self, parameters: &PuctParameters, exploration: f32) -> Option<usize> {
        let visits = self.tried().map(|edge| edge.visits).sum::<u32>() as f32;
        let untried =
            self.value(parameters) - parameters.first_play_reduction * self.tried_prior().sqrt();
        let scores = self.edges.iter().map(|edge| {
            let q = if edge.visits > 0 { edge.q } else { untried };
            q + exploration * (visits + 1.0).sqrt() * edge.prior / (1 + edge.visits) as f32
        });
        scores.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The best move that has been tried often enough to be believed. One edge may have a bonus.
    fn best(
        &self,
        bonus: Option<(usize, f32)>,
        parameters: &PuctParameters,
    ) -> Option<&EdgeStatistics> {
        let merit = |it: &EdgeStatistics| {
            let bonus = bonus.filter(|(edge, _)| *edge == it.edge).map_or(0.0, |(_, bonus)| bonus);
            it.lower_bound(parameters) + bonus
        };
        self.tried().max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }
}

pub(crate) struct Puct {
    statistics: SecondaryMap<NodeId, NodeStatistics>,
    /// From 0 to 1: the weight that strategy has.
    calm: f32,
    parameters: PuctParameters,
    /// Where the balance of a position is worked out.
    registers: Registers,
}

impl Puct {
    pub fn new(calm: f32) -> Puct {
        let (statistics, registers) = Default::default();
        Puct { statistics, calm, parameters: PuctParameters::blended(calm), registers }
    }

    pub fn is_calm(&self) -> bool {
        self.calm >= FULL_BALANCE
    }

    /// Runs until the budget is spent, or the rest of it could hardly change the move.
    pub fn run(&mut self, tree: &mut SearchTree, strategy: &mut Strategy) {
        for _ in 0..PLAYOUTS_PER_NODE * tree.budget.remaining() {
            if tree.budget.is_out_of_time()
                || self.playout(tree, strategy, tree.root).is_err()
                || self.is_decided(tree)
            {
                break;
            }
        }
    }

    /// Smart pruning, as in Leela Chess Zero: the move that would be chosen is far ahead in visits.
    /// It must look winning too, since otherwise a better one is often still to be found.
    fn is_decided(&self, tree: &SearchTree) -> bool {
        let root = &self.statistics[tree.root];
        root.best(None, &self.parameters).is_some_and(|best| {
            let others = root.edges.iter().filter(|it| it.edge != best.edge);
            let lead = best.visits.saturating_sub(others.map(|it| it.visits).max().unwrap_or(0));
            best.q > DECISIVE_Q && lead as f32 > DECISIVE_LEAD * tree.budget.remaining() as f32
        })
    }

    /// Adds one leaf below a node, and returns the node's new value.
    fn playout(
        &mut self,
        tree: &mut SearchTree,
        strategy: &mut Strategy,
        id: NodeId,
    ) -> Result<f32, Exhausted> {
        if let Some(value) = self.leaf_value(tree, id) {
            return Ok(value);
        }
        if !std::mem::replace(&mut self.statistics[id].is_expanded, true) {
            self.statistics[id].edges = self.expand(tree, strategy, id);
        }
        let exploration = self.parameters.exploration[tree.ply().min(1)];
        if let Some(index) = self.statistics[id].select(&self.parameters, exploration) {
            let child = tree.child(id, self.statistics[id].edges[index].edge)?;
            let q = -tree.below(id, |tree| self.playout(tree, strategy, child))?;
            let edge = &mut self.statistics[id].edges[index];
            (edge.visits, edge.q) = (edge.visits + 1, q);
        }
        Ok(self.statistics[id].value(&self.parameters))
    }

    /// The value of a node at which the playout ends: one that is decided, or new and not forced.
    fn leaf_value(&mut self, tree: &SearchTree, id: NodeId) -> Option<f32> {
        let node = &tree[id];
        if tree.is_repetition(id) {
            return Some(0.0);
        } else if let Some(value) = node.ending.or(node.proof).filter(|_| tree.ply() > 0) {
            return Some(value.signum() as f32);
        }
        let is_new = !self.statistics.contains_key(id);
        if is_new {
            let static_value = (self.evaluate(tree, id) / 2.0).tanh();
            let fresh = NodeStatistics { static_value, edges: Vec::new(), is_expanded: false };
            self.statistics.insert(id, fresh);
        }
        // The balance cannot judge a check.
        let is_forced = node.legal_count <= 1 || (node.is_check && self.is_calm());
        ((is_new && !is_forced) || tree.ply() >= DEEPEST_PLY)
            .then(|| self.statistics[id].value(&self.parameters))
    }

    /// The log of the odds for the side to move: by the outlook, and by the balance as far as the root is calm.
    fn evaluate(&mut self, tree: &SearchTree, id: NodeId) -> f32 {
        let outlook = features::outlook(tree.book, &tree.tables(id));
        let share = (self.calm / FULL_BALANCE).min(1.0);
        if share == 0.0 {
            return outlook;
        }
        let terms = goals::balance(tree.book, &tree[id].position, outlook, &mut self.registers);
        let balance = tree.book.models[Occasion::Balance].score(&terms);
        (1.0 - share) * outlook + share * BALANCE_WEIGHT * balance
    }

    fn expand(
        &self,
        tree: &mut SearchTree,
        strategy: &mut Strategy,
        id: NodeId,
    ) -> Vec<EdgeStatistics> {
        let candidates = tree.picker(id).staged().ordered(Occasion::Manoeuvre, None, Vec::new());
        let mut priors: Vec<_> = candidates.iter().map(|it| (it.edge, (-it.cost).exp2())).collect();
        if id == tree.root {
            strategy.blend_priors(tree, self.calm, &mut priors);
        }
        let level = tree.ply().min(1);
        let power = self.parameters.inverse_temperature[level];
        priors.iter_mut().for_each(|(_, prior)| *prior = prior.powf(power));
        if let Some(edge) = tree[id].best_edge() {
            add_prior(&mut priors, edge, self.parameters.tactical_bonus[level]);
        }
        let total = priors.iter().map(|(_, prior)| prior).sum::<f32>().max(f32::MIN_POSITIVE);
        let fresh = |(edge, prior): (_, f32)| EdgeStatistics {
            edge,
            prior: prior / total,
            visits: 0,
            q: 0.0,
        };
        priors.into_iter().map(fresh).collect()
    }

    /// The moves of the root with their priors, from the best: those that were tried, and then the rest.
    pub fn root_moves(&self, tree: &mut SearchTree, strategy: &mut Strategy) -> Vec<(Move, f32)> {
        let known = self.statistics.get(tree.root).filter(|root| root.is_expanded);
        let mut edges =
            known.map_or_else(|| self.expand(tree, strategy, tree.root), |root| root.edges.clone());
        let bound = |edge: &EdgeStatistics| edge.lower_bound(&self.parameters);
        edges.sort_by(|a, b| bound(b).total_cmp(&bound(a)).then(b.prior.total_cmp(&a.prior)));
        edges.iter().map(|it| (tree.root_move(it.edge), it.prior)).collect()
    }

    /// The best move's line, and its Q value. One edge of the root may have a bonus.
    pub fn principal_variation(
        &self,
        tree: &Tree,
        bonus: Option<(usize, f32)>,
    ) -> Option<(Line, f32)> {
        let first = self.statistics.get(tree.root)?.best(bonus, &self.parameters)?;
        let mut line = Line { value: tree.root().material, plies: Vec::new() };
        let mut next = Some(tree.ply_along(tree.root, first.edge)?);
        while let Some(ply) = next {
            line.plies.push(ply);
            next = self.expected_after(tree, &line.plies);
        }
        line.value += line.gain();
        Some((line, first.q))
    }

    /// The next ply of a line, if it is to be trusted. An exchange that has begun is followed further.
    fn expected_after(&self, tree: &Tree, plies: &[Ply]) -> Option<Ply> {
        let end = Some(plies.last()?.to).filter(|&end| plies.iter().all(|ply| ply.from != end))?;
        let best = self.statistics.get(end)?.best(None, &SHARP)?;
        tree.ply_along(end, best.edge).filter(|ply| match immediate_gain(ply.chosen) {
            0 => plies.len() < LONGEST_LINE && best.visits >= VISITS_FOR_LINE,
            _ => plies.len() < LONGEST_LINE + 2,
        })
    }

    /// How often a move of the root was tried, if it was proposed.
    pub fn visits_of(&self, tree: &Tree, edge: usize) -> Option<u32> {
        self.statistics.get(tree.root)?.edges.iter().find(|it| it.edge == edge).map(|it| it.visits)
    }
}

pub(crate) fn add_prior(priors: &mut Vec<(usize, f32)>, edge: usize, more: f32) {
    match priors.iter_mut().find(|(known, _)| *known == edge) {
        Some((_, prior)) => *prior += more,
        None => priors.push((edge, more)),
    }
}

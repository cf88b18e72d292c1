//! What the search knows of a node: the visits and values of its moves, and which to try next.

use shakmaty::Move;
use stratagem_rules::model::Feature;

use super::PuctParameters;
use crate::parameters::puct::*;
use crate::tree::{Node, NodeId, Survey};

/// No value reaches 1 but that of a proved mate.
pub(super) const UNPROVED_Q: f32 = 0.99;

#[derive(Debug, Clone, Copy)]
pub(super) struct EdgeStatistics {
    pub edge: usize,
    pub chosen: Move,
    pub child: Option<NodeId>,
    /// What the policies make of the move.
    pub policy: f32,
    /// That after the temperature and the bonuses.
    pub prior: f32,
    pub visits: u32,
    pub q: f32,
    /// Its refutation has been shown to the rules.
    pub is_explained: bool,
    /// It is proved to be mated.
    pub is_lost: bool,
}

impl EdgeStatistics {
    pub fn new(edge: usize, chosen: Move, policy: f32, prior: f32) -> EdgeStatistics {
        let (is_explained, is_lost) = (false, false);
        EdgeStatistics {
            edge,
            chosen,
            child: None,
            policy,
            prior,
            visits: 0,
            q: 0.0,
            is_explained,
            is_lost,
        }
    }

    /// An untried move has the least.
    pub fn lower_bound(&self, parameters: &PuctParameters) -> f32 {
        self.q - parameters.confidence_margin / (self.visits as f32).sqrt()
            + parameters.prior_weight * self.prior.max(f32::MIN_POSITIVE).ln()
    }

    /// Whether another node's move is the same, whatever either takes.
    pub fn is_like(&self, other: Move) -> bool {
        (self.chosen.from(), self.chosen.to(), self.chosen.promotion())
            == (other.from(), other.to(), other.promotion())
    }
}

#[derive(Debug, Default)]
pub(super) struct NodeStatistics {
    /// The features of the position, until its survey has used them.
    pub features: Vec<Feature>,
    /// The log of the odds in sharp play, and what calm play makes of them.
    pub odds: f32,
    pub balance: f32,
    /// The static value before the survey, and the latest.
    pub first_value: f32,
    pub static_value: f32,
    /// What the static value is expected to miss, since it did in a like position.
    pub correction: f32,
    pub value: f32,
    pub visits: u32,
    /// The rules are asked for the moves only on the second visit.
    pub survey: Option<Survey>,
    pub edges: Vec<EdgeStatistics>,
    /// Its one edge is the next move of a plan, and the rules have not been asked for others.
    pub is_steered: bool,
    /// A searched node that differs from this by one move on the way.
    pub twin: Option<NodeId>,
}

impl NodeStatistics {
    pub fn tried(&self) -> impl Iterator<Item = &EdgeStatistics> {
        self.edges.iter().filter(|edge| edge.visits > 0)
    }

    pub fn most_visited(&self) -> Option<&EdgeStatistics> {
        self.tried().max_by(|a, b| a.visits.cmp(&b.visits).then(a.q.total_cmp(&b.q)))
    }

    fn tried_prior(&self) -> f32 {
        self.tried().map(|edge| edge.prior).sum()
    }

    /// Leans to the best move, but not wholly: it may only seem best. Until the likely moves have
    /// been tried, the static evaluation stands in for them.
    pub fn back_up(&mut self, parameters: &PuctParameters) -> f32 {
        let tried = self.tried_prior().min(1.0);
        let own = (
            STATIC_WEIGHT + parameters.untried_weight * (1.0 - tried),
            (self.static_value + self.correction).clamp(-1.0, 1.0),
        );
        let vote =
            |it: &EdgeStatistics| (it.visits as f32 * it.prior.powf(parameters.backup_prior), it.q);
        let votes = self.tried().map(vote).chain([own]);
        let (sum, total) = votes.fold((0.0, 0.0), |(sum, total), (weight, q)| {
            let weight = weight * (parameters.backup_sharpness * q).exp();
            (sum + weight * q, total + weight)
        });
        self.value = (sum / total).clamp(-UNPROVED_Q, UNPROVED_Q);
        self.value
    }

    /// The index of the move with the greatest Q + U. The level is 0 at the root, and 1 below it.
    pub fn select(&self, parameters: &PuctParameters, level: usize) -> Option<usize> {
        let visits = self.visits as f32;
        let untried =
            self.value - parameters.first_play_reduction[level] * self.tried_prior().sqrt();
        let exploration = parameters.exploration[level]
            * (visits + 1.0).powf(parameters.exploration_power[level])
            * (-parameters.urgency[level] * self.value).exp();
        let score = |edge: &EdgeStatistics| {
            let visits = edge.visits as f32;
            let (q, optimism) = if edge.visits > 0 {
                (edge.q, parameters.optimism / visits.sqrt())
            } else {
                (untried, 0.0)
            };
            let forgiven =
                parameters.forgiveness[level] * (self.value - FORGIVEN_FROM[level] - q).max(0.0);
            q + optimism + forgiven + exploration * edge.prior / (1.0 + visits)
        };
        let most_visits =
            if level == 0 { parameters.leaders_share * visits + LEADERS_VISITS } else { f32::MAX };
        let open = self.edges.iter().enumerate().filter(|(_, edge)| !edge.is_lost);
        let scores =
            open.map(|(index, edge)| (index, edge.visits as f32 <= most_visits, score(edge)));
        scores.rev().max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(index, ..)| index)
    }

    /// A mate, or else the best move that has been tried often enough to be believed. One edge may have a bonus.
    pub fn best(
        &self,
        bonus: Option<(usize, f32)>,
        parameters: &PuctParameters,
    ) -> Option<&EdgeStatistics> {
        let merit = |it: &EdgeStatistics| {
            let bonus = bonus.filter(|(edge, _)| *edge == it.edge).map_or(0.0, |(_, bonus)| bonus);
            it.lower_bound(parameters) + bonus
        };
        let proved = |it: &EdgeStatistics| (it.q >= 1.0, !it.is_lost);
        self.tried().max_by(|a, b| proved(a).cmp(&proved(b)).then(merit(a).total_cmp(&merit(b))))
    }

    /// An edge of the node, which is added with a small prior if no rule has proposed it yet.
    pub fn edge_for(&mut self, node: &Node, edge: usize) -> &mut EdgeStatistics {
        let index = self.edges.iter().position(|it| it.edge == edge).unwrap_or_else(|| {
            self.edges.push(EdgeStatistics::new(
                edge,
                node.edges[edge].chosen,
                LEAST_POLICY,
                LEAST_POLICY,
            ));
            self.edges.len() - 1
        });
        &mut self.edges[index]
    }
}

/// Scales the priors to a sum of 1.
pub(super) fn normalise(edges: &mut [EdgeStatistics]) {
    let total = edges.iter().map(|it| it.prior).sum::<f32>().max(f32::MIN_POSITIVE);
    edges.iter_mut().for_each(|it| it.prior /= total);
}

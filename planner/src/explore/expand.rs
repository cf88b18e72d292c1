//! Grows the tree: asks the rules for a node's moves, ranks them, and makes them on demand.

use shakmaty::{Move, MoveList, Position as _};
use stratagem_core::Exhausted;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::pattern::{Frame, Scene, Threat};

use super::Explorer;
use super::tree::{Candidate, Choice, NodeId};
use super::value::{LIKELY_MATE, Value};
use crate::plan::{Plan, Table};
use crate::propose::{MATING_GAIN, Proposal, Proposer, UNSTATED_GAIN};
use crate::rank::{self, Feature, NEWCOMER_WEIGHT, Occasion};
use crate::rules::{Gauge, Purpose};

/// The plans that one move carries on with it.
const MOST_PLANS: usize = 6;
/// How many of a threat's moves the defence rules are shown.
const THREAT_LENGTH: usize = 3;

/// Whatever weights a script gives, every cost is a finite number.
const LARGEST_SCORE: f32 = 1_000.0;

/// A move with all that speaks for it.
pub(crate) struct Prospect {
    pub chosen: Move,
    pub proposals: Vec<Proposal>,
    pub is_advised: bool,
    pub is_check: bool,
    pub features: Vec<Feature>,
}

impl Explorer<'_> {
    pub(crate) fn scene(&self, id: NodeId) -> (Scene, MoveList) {
        let position = &self.tree[id].position;
        let legal = self.moves_at(id);
        let mut scene =
            Scene::with_moves(position.chess(), &legal, position.last_move()).within(&self.limits);
        scene.is_root = id == self.root;
        (scene, legal)
    }

    /// What the rules of one purpose propose at a node. Attacks include the plans under way.
    pub(crate) fn proposals(
        &mut self,
        id: NodeId,
        table: &Table,
        purpose: Purpose,
    ) -> Vec<Proposal> {
        let node = &self.tree[id];
        let mut found =
            Proposer::new(self.book, table, &node.position, self.scripts, &mut self.budget)
                .propose(purpose);
        for plan in node.due.iter().filter(|_| purpose == Purpose::Attack) {
            plan.moves(self.book, table, |chosen, plan| {
                found.push(Proposal { chosen, plan, is_inherited: true })
            });
        }
        found
    }

    /// In check the threat is to take the king.
    pub(crate) fn check_threat(&self, id: NodeId) -> Threat {
        let chess = self.tree[id].position.chess();
        let king = chess.board().king_of(chess.turn());
        Threat {
            moves: chess.checkers().into_iter().zip(king.into_iter().cycle()).collect(),
            ..Threat::default()
        }
    }

    /// What a node's moves are ranked for when it is attacking, or else meeting a threat.
    pub(super) fn occasion(&self, id: NodeId, threat: Option<&Threat>) -> Occasion {
        match threat {
            _ if self.tree[id].is_check => Occasion::Evasion,
            Some(_) => Occasion::Parry,
            None => Occasion::Attack,
        }
    }

    /// The moves worth a look at a node, with their features. In check that is every legal move.
    pub(super) fn options(
        &mut self,
        id: NodeId,
        occasion: Occasion,
        threat: Option<&Threat>,
    ) -> Vec<Prospect> {
        let ((mut scene, legal), is_check) = (self.scene(id), self.tree[id].is_check);
        let is_weighed = matches!(occasion, Occasion::Manoeuvre | Occasion::Strategy);
        scene.threat = match threat {
            None if is_weighed && !is_check => self.menace(&scene),
            _ => threat.cloned().unwrap_or_else(|| self.check_threat(id)),
        };
        let table = Table { scene: &scene, legal: &legal };
        self.expect_replies(id, &table);
        let mut proposals = self.proposals(id, &table, Purpose::Attack);
        if is_check || threat.is_some() || !scene.threat.moves.is_empty() {
            proposals.extend(self.proposals(id, &table, Purpose::Defence));
        }
        if occasion == Occasion::Strategy {
            proposals.extend(self.strategic_proposals());
        }
        if is_weighed {
            proposals.extend(self.proposals(id, &table, Purpose::Manoeuvre));
        }
        let advised = self.advised_moves(id);
        let mut grouped: Vec<Vec<Proposal>> = vec![Vec::new(); legal.len()];
        for proposal in proposals {
            if let Some(index) = legal.iter().position(|&other| other == proposal.chosen) {
                grouped[index].push(proposal);
            }
        }
        let mut options: Vec<_> = legal.iter().copied().zip(grouped).collect();
        options.retain(|(it, proposals)| is_check || advised.contains(it) || !proposals.is_empty());
        let features = rank::features(self.book, &scene, &options, occasion);
        let options = options.into_iter().zip(features).map(|((chosen, proposals), features)| {
            let is_check = scene.checking_squares(origin(chosen)).contains(destination(chosen));
            Prospect {
                chosen,
                proposals,
                is_advised: advised.contains(&chosen),
                is_check,
                features,
            }
        });
        options.collect()
    }

    /// The threats that a board shows without a pass.
    pub(super) fn menace(&self, scene: &Scene) -> Threat {
        let Some(menace) = &self.book.menace else { return Threat::default() };
        let mut moves = Vec::new();
        menace.search(scene, &mut Frame::new(scene.turn), |frame| {
            moves.push((frame.get(&menace.variables[0]), frame.get(&menace.variables[1])));
            moves.len() >= THREAT_LENGTH
        });
        let is_mate = !moves.is_empty() && reading(scene, self.book.danger.as_ref()) == MATING_GAIN;
        Threat { moves, is_mate, attempt: None }
    }

    fn advised_moves(&mut self, id: NodeId) -> Vec<Move> {
        let position = &self.tree[id].position;
        let advice = self
            .book
            .sources
            .iter()
            .flat_map(|name| self.scripts.source(name, position, &mut self.budget));
        advice.filter_map(|advice| advice.line.first().copied()).collect()
    }

    fn expect_replies(&mut self, id: NodeId, table: &Table) {
        let node = &mut self.tree[id];
        if node.expected.is_none() {
            let mut expected = Vec::new();
            for plan in &node.waiting {
                plan.replies(self.book, table, |reply, after| expected.push((reply, after)));
            }
            node.expected = Some(expected);
        }
    }

    /// Ranks the options by a softmax of their scores. In attack, doing nothing competes too.
    pub(super) fn ranked(
        &mut self,
        id: NodeId,
        occasion: Occasion,
        threat: Option<&Threat>,
    ) -> Vec<Candidate> {
        let options = self.options(id, occasion, threat);
        let score = |option: &Prospect| {
            let score = self.book.ranking.score(occasion, &option.features);
            if option.is_advised { score.max(0.0) + NEWCOMER_WEIGHT } else { score }
        };
        let scores =
            options.iter().map(|option| score(option).clamp(-LARGEST_SCORE, LARGEST_SCORE));
        let costs = occasion.costs(scores.collect());
        let mut candidates: Vec<Candidate> = options
            .into_iter()
            .zip(costs)
            .map(|(option, cost)| self.adopt(id, option, cost))
            .collect();
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        candidates
    }

    /// Gives an option its edge, and hands its plans to that edge.
    fn adopt(&mut self, id: NodeId, option: Prospect, cost: f32) -> Candidate {
        let (book, node) = (self.book, &mut self.tree[id]);
        let edge = node.edge_for(option.chosen);
        node.edges[edge].is_proposed |= option.is_advised || !option.proposals.is_empty();
        let is_free = |proposal: &&Proposal| {
            !proposal.is_inherited
                && proposal.plan.stages.iter().all(|stage| stage.rule(book).is_free)
        };
        let free_gain =
            option.proposals.iter().filter(is_free).map(|proposal| proposal.plan.gain).max();
        let is_attack =
            |proposal: &&Proposal| proposal.plan.stages[0].rule(book).purpose != Purpose::Defence;
        let gain =
            option.proposals.iter().filter(is_attack).map(|proposal| proposal.plan.gain).max();
        let gain = if option.is_advised { UNSTATED_GAIN } else { gain.unwrap_or(0) };
        let aims_at_mate = option.is_advised
            || option.proposals.iter().any(|proposal| proposal.plan.gain == MATING_GAIN);
        if node.edges[edge].plans.is_empty() {
            let mut plans: Vec<Plan> =
                option.proposals.into_iter().map(|proposal| proposal.plan).collect();
            plans.retain(|plan| {
                !plan.is_finished(book) && plan.stages[0].rule(book).purpose != Purpose::Strategy
            });
            plans.sort_by_key(|plan| -plan.gain);
            plans.truncate(MOST_PLANS);
            plans.shrink_to_fit();
            node.edges[edge].plans = plans;
        }
        Candidate { edge, cost, gain, free_gain, is_check: option.is_check, aims_at_mate }
    }

    pub(super) fn attacks(&mut self, id: NodeId) -> Vec<Candidate> {
        if self.tree[id].attacks.is_none() {
            self.tree[id].attacks = Some(self.ranked(id, self.occasion(id, None), None));
        }
        self.tree[id].attacks.clone().unwrap_or_default()
    }

    pub(super) fn parries(&mut self, id: NodeId, threat: Threat) -> Vec<Candidate> {
        if let Some((_, known)) = self.tree[id].parries.iter().find(|(met, _)| *met == threat) {
            return known.clone();
        }
        let candidates = self.ranked(id, self.occasion(id, Some(&threat)), Some(&threat));
        self.tree[id].parries.push((threat, candidates.clone()));
        candidates
    }

    pub(super) fn measure(&self, id: NodeId, gauge: Option<&Gauge>) -> Value {
        reading(&self.scene(id).0, gauge)
    }

    pub(super) fn danger(&mut self, id: NodeId) -> Value {
        let danger =
            self.tree[id].danger.unwrap_or_else(|| self.measure(id, self.book.danger.as_ref()));
        *self.tree[id].danger.insert(danger)
    }

    pub(super) fn sure_gain(&mut self, id: NodeId) -> Value {
        let gain = self.tree[id]
            .sure_gain
            .unwrap_or_else(|| self.measure(id, self.book.sure_gain.as_ref()));
        *self.tree[id].sure_gain.insert(gain)
    }

    /// The node at the end of an edge. Making it is what costs a node.
    pub(crate) fn child(&mut self, id: NodeId, edge: usize) -> Result<NodeId, Exhausted> {
        let node = &self.tree[id];
        let chosen = node.edges[edge].chosen;
        if let Some(child) = node.edges[edge].child {
            return Ok(child);
        }
        let position = self.budget.advance(&node.position, chosen)?;
        let follow = |plan: Plan| plan.following(self.book, chosen);
        let named = node
            .expected
            .iter()
            .flatten()
            .filter(|(reply, _)| *reply == chosen)
            .map(|(_, plan)| plan.clone());
        let due = named
            .chain(node.waiting.iter().filter_map(|plan| plan.after_any_reply(self.book)))
            .map(follow)
            .collect();
        let waiting = node.edges[edge].plans.iter().cloned().map(follow).collect();
        let (child, is_new) = self.tree.insert(position);
        if is_new {
            (self.tree[child].due, self.tree[child].waiting) = (due, waiting);
        }
        self.tree[id].edges[edge].child = Some(child);
        Ok(child)
    }

    /// The node after a pass, which shows what the opponent threatens. There is none in check.
    pub(crate) fn passed(&mut self, id: NodeId) -> Result<Option<NodeId>, Exhausted> {
        let node = &self.tree[id];
        if node.pass.is_some() || node.is_check {
            return Ok(node.pass);
        }
        let Some(position) = self.budget.pass(&node.position)? else { return Ok(None) };
        let due = node.waiting.iter().filter_map(|plan| plan.after_any_reply(self.book)).collect();
        let (child, is_new) = self.tree.insert(position);
        if is_new {
            self.tree[child].due = due;
        }
        self.tree[id].pass = Some(child);
        self.tree[child].is_passed = true;
        Ok(Some(child))
    }

    /// The moves by which the side to move last reached a target, as after a pass.
    pub(crate) fn threat_from(&self, passed: NodeId) -> Threat {
        let is_mate = self.tree[passed].best.is_some_and(|(_, value)| value >= LIKELY_MATE);
        let mut threat = Threat { is_mate, ..Threat::default() };
        let mut next = Some(passed);
        while let Some(node) =
            next.map(|id| &self.tree[id]).filter(|_| threat.moves.len() < THREAT_LENGTH)
        {
            let Some((Choice::Edge(edge, _), _)) = node.best else { break };
            let edge = &node.edges[edge];
            let earlier = threat.moves.iter().rev().find(|(_, to)| *to == origin(edge.chosen));
            threat.moves.push((
                earlier.map_or(origin(edge.chosen), |(man, _)| *man),
                destination(edge.chosen),
            ));
            next = edge.child.and_then(|id| self.toughest_reply(id));
        }
        threat
    }

    /// Where the reply that held out best led, as far as is known.
    fn toughest_reply(&self, id: NodeId) -> Option<NodeId> {
        let node = &self.tree[id];
        let tried = node.edges.iter().rev().filter(|edge| edge.value.is_some());
        node.pass.or_else(|| tried.max_by_key(|edge| edge.value)?.child)
    }
}

fn reading(scene: &Scene, gauge: Option<&Gauge>) -> Value {
    gauge.map_or(0, |gauge| {
        gauge.formula.value(scene, &mut Frame::new(scene.turn)).clamp(0, MATING_GAIN)
    })
}

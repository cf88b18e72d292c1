//! Move generation and ordering: the rules propose a node's moves, and the policy gives them priors.

use std::cmp::Reverse;

use shakmaty::Move;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::Purpose;
use stratagem_rules::model::{Feature, NEWCOMER_WEIGHT, Occasion};
use stratagem_rules::pattern::{AttackTables, Frame, Threat};

use super::{Candidate, NodeId, SearchTree};
use crate::parameters::tree::{MOST_PLANS, THREAT_LENGTH};
use crate::plan::MoveSet;
use crate::propose::{MATING_GAIN, UNSTATED_GAIN};
use crate::{Plan, Proposal, features};

/// Whatever weights a script gives, every cost is a finite number.
const LARGEST_SCORE: f32 = 1_000.0;

/// A move with all that speaks for it.
pub(crate) struct ProposedMove {
    pub chosen: Move,
    proposals: Vec<Proposal>,
    /// A knowledge source has proposed it.
    is_sourced: bool,
    is_check: bool,
    pub features: Vec<Feature>,
}

/// Picks the moves of one node.
pub(crate) struct MovePicker<'t, 'a> {
    tree: &'t mut SearchTree<'a>,
    id: NodeId,
}

impl<'a> SearchTree<'a> {
    pub fn picker(&mut self, id: NodeId) -> MovePicker<'_, 'a> {
        MovePicker { tree: self, id }
    }
}

impl MovePicker<'_, '_> {
    /// The attacking moves, or in check the evasions, likeliest first.
    pub fn attacks(&mut self) -> Vec<Candidate> {
        if self.tree[self.id].attacks.is_none() {
            self.tree[self.id].attacks = Some(self.ordered(self.occasion(None), None, Vec::new()));
        }
        self.tree[self.id].attacks.clone().unwrap_or_default()
    }

    /// The moves that may meet a threat, likeliest first.
    pub fn defences(&mut self, threat: Threat) -> Vec<Candidate> {
        let known = self.tree[self.id].defences.iter().find(|(met, _)| *met == threat);
        if let Some((_, known)) = known {
            return known.clone();
        }
        let candidates = self.ordered(self.occasion(Some(&threat)), Some(&threat), Vec::new());
        self.tree[self.id].defences.push((threat, candidates.clone()));
        candidates
    }

    /// The attacks that cost at most so many bits.
    pub fn likely_moves(&mut self, highest_cost: f32) -> Vec<Move> {
        let likely = self.attacks().into_iter().filter(|attack| attack.cost <= highest_cost);
        likely.map(|attack| self.tree[self.id].edges[attack.edge].chosen).collect()
    }

    /// The legal moves, best first by a look at this board alone, and whether a quiet rule proposes each.
    pub fn quiet_moves(&mut self) -> Vec<(Move, bool)> {
        let (tables, legal) = (self.tree.tables(self.id), self.tree.moves_at(self.id));
        let moves = MoveSet { tables: &tables, legal: &legal };
        let proposals = self.tree.proposals(self.id, &moves, Purpose::Quiet);
        let is_planned = |chosen| proposals.iter().any(|proposal| proposal.chosen == chosen);
        let mut ordered: Vec<_> = legal.iter().map(|&it| (it, is_planned(it))).collect();
        let (merit, mut frame) = (self.tree.book.quiet_merit.as_ref(), Frame::new(tables.turn));
        ordered.sort_by_cached_key(|&(chosen, is_planned)| {
            Reverse((is_planned, merit.map(|merit| merit.of_move(&tables, &mut frame, chosen))))
        });
        ordered
    }

    /// Which policy orders the moves when the node is attacking, or else meeting a threat.
    pub fn occasion(&self, threat: Option<&Threat>) -> Occasion {
        match threat {
            _ if self.tree[self.id].is_check => Occasion::Evasion,
            Some(_) => Occasion::Defence,
            None => Occasion::Attack,
        }
    }

    /// Orders the moves by a softmax of their scores. In attack, standing pat competes too.
    pub fn ordered(
        &mut self,
        occasion: Occasion,
        threat: Option<&Threat>,
        strategic: Vec<Proposal>,
    ) -> Vec<Candidate> {
        let moves = self.proposed(occasion, threat, strategic);
        let score = |proposed: &ProposedMove| {
            let score = self.tree.book.models[occasion].score(&proposed.features);
            let score = if proposed.is_sourced { score.max(0.0) + NEWCOMER_WEIGHT } else { score };
            score.clamp(-LARGEST_SCORE, LARGEST_SCORE)
        };
        let costs = occasion.costs(moves.iter().map(score).collect());
        let mut candidates: Vec<Candidate> = moves
            .into_iter()
            .zip(costs)
            .map(|(proposed, cost)| self.adopt(proposed, cost))
            .collect();
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        candidates
    }

    /// The moves worth a look, with their features. In check that is every legal move.
    pub fn proposed(
        &mut self,
        occasion: Occasion,
        threat: Option<&Threat>,
        strategic: Vec<Proposal>,
    ) -> Vec<ProposedMove> {
        let (mut tables, legal) = (self.tree.tables(self.id), self.tree.moves_at(self.id));
        let is_check = self.tree[self.id].is_check;
        let is_puct = matches!(occasion, Occasion::Manoeuvre | Occasion::Strategy);
        tables.threat = match threat {
            None if is_puct && !is_check => self.static_threat(&tables),
            _ => threat.cloned().unwrap_or_else(|| self.tree[self.id].check_threat()),
        };
        let moves = MoveSet { tables: &tables, legal: &legal };
        self.expect_replies(&moves);
        let mut proposals = self.tree.proposals(self.id, &moves, Purpose::Attack);
        if threat.is_some() || !tables.threat.moves.is_empty() {
            proposals.extend(self.tree.proposals(self.id, &moves, Purpose::Defence));
        }
        proposals.extend(strategic);
        if is_puct {
            proposals.extend(self.tree.proposals(self.id, &moves, Purpose::Manoeuvre));
        }
        self.with_features(&moves, proposals, occasion)
    }

    fn with_features(
        &mut self,
        &MoveSet { tables, legal }: &MoveSet,
        proposals: Vec<Proposal>,
        occasion: Occasion,
    ) -> Vec<ProposedMove> {
        let (sourced, is_check) = (self.sourced_moves(), self.tree[self.id].is_check);
        let mut grouped: Vec<_> = legal.iter().map(|&legal| (legal, Vec::new())).collect();
        for proposal in proposals {
            if let Some((_, own)) = grouped.iter_mut().find(|(it, _)| *it == proposal.chosen) {
                own.push(proposal);
            }
        }
        grouped.retain(|(it, proposals)| is_check || sourced.contains(it) || !proposals.is_empty());
        let features = features::of_moves(self.tree.book, tables, &grouped, occasion);
        let proposed = |((chosen, proposals), features)| ProposedMove {
            chosen,
            proposals,
            is_sourced: sourced.contains(&chosen),
            is_check: tables.checking_squares(origin(chosen)).contains(destination(chosen)),
            features,
        };
        grouped.into_iter().zip(features).map(proposed).collect()
    }

    /// The threats that a board shows without a null move, by the pattern `menace`.
    fn static_threat(&self, tables: &AttackTables) -> Threat {
        let (book, mut moves) = (self.tree.book, Vec::new());
        let Some(menace) = &book.menace else { return Threat::default() };
        menace.search(tables, &mut Frame::new(tables.turn), |frame| {
            moves.push((frame.get(&menace.variables[0]), frame.get(&menace.variables[1])));
            moves.len() >= THREAT_LENGTH
        });
        let is_mate =
            !moves.is_empty() && features::reading(tables, book.danger.as_ref()) == MATING_GAIN;
        Threat { moves, is_mate, attempt: None }
    }

    fn sourced_moves(&mut self) -> Vec<Move> {
        let SearchTree { book, scripts, budget, nodes, .. } = &mut *self.tree;
        let position = &nodes[self.id].position;
        let plans = book.sources.iter().flat_map(|name| scripts.source(name, position, budget));
        plans.filter_map(|plan| plan.line.first().copied()).collect()
    }

    fn expect_replies(&mut self, moves: &MoveSet) {
        let (book, node) = (self.tree.book, &mut self.tree[self.id]);
        if node.expected.is_none() {
            let mut expected = Vec::new();
            for plan in &node.waiting {
                plan.replies(book, moves, |reply, after| expected.push((reply, after)));
            }
            node.expected = Some(expected);
        }
    }

    /// Gives a move its edge, and hands its plans to that edge.
    fn adopt(&mut self, proposed: ProposedMove, cost: f32) -> Candidate {
        let ProposedMove { chosen, proposals, is_sourced, is_check, .. } = proposed;
        let (book, node) = (self.tree.book, &mut self.tree[self.id]);
        let edge = node.edge_for(chosen);
        let best_gain = |counts: &dyn Fn(&Proposal) -> bool| {
            proposals.iter().filter(|it| counts(it)).map(|it| it.plan.gain).max()
        };
        let free_gain = best_gain(&|it| !it.is_inherited && it.plan.is_free(book));
        let gain = best_gain(&|it| it.plan.purpose(book) != Purpose::Defence).unwrap_or(0);
        let gain = if is_sourced { UNSTATED_GAIN } else { gain };
        let aims_at_mate = is_sourced || proposals.iter().any(|it| it.plan.gain == MATING_GAIN);
        node.edges[edge].is_proposed |= is_sourced || !proposals.is_empty();
        if node.edges[edge].plans.is_empty() {
            let mut plans: Vec<Plan> = proposals.into_iter().map(|it| it.plan).collect();
            plans.retain(|it| !it.is_finished(book) && it.purpose(book) != Purpose::Strategy);
            plans.sort_by_key(|plan| -plan.gain);
            plans.truncate(MOST_PLANS);
            plans.shrink_to_fit();
            node.edges[edge].plans = plans;
        }
        Candidate { edge, cost, gain, free_gain, is_check, aims_at_mate }
    }
}

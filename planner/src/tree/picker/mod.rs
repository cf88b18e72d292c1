//! Move generation and ordering: the rules propose a node's moves, and the policy gives them priors.

mod best_first;

use std::cmp::Reverse;

use shakmaty::Move;
use smallvec::SmallVec;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::Purpose;
use stratagem_rules::model::{NEWCOMER_WEIGHT, Occasion};
use stratagem_rules::pattern::{AttackTables, Frame, Threat};

use super::{Candidate, NodeId, SearchTree};
use crate::features::MoveFeatures;
use crate::parameters::stages::{CAPTURE_COST, CHAINED_PLIES};
use crate::parameters::tree::{MOST_PLANS, THREAT_LENGTH};
use crate::plan::MoveSet;
use crate::propose::{MATING_GAIN, Stage, UNSTATED_GAIN};
use crate::{Plan, Proposal, Surveyed, features};

/// Whatever weights a script gives, every cost is a finite number.
const LARGEST_SCORE: f32 = 1_000.0;

/// A move, with all that the rules propose it for.
type Proposed<'p> = (Move, &'p [Proposal]);

/// What speaks for the moves of a node.
struct Proposals {
    tables: AttackTables,
    legal: Vec<Move>,
    /// In the order of the legal moves.
    of_rules: Vec<Proposal>,
    /// The moves of the knowledge sources.
    sourced: Vec<Move>,
    is_check: bool,
}

impl Proposals {
    fn new(
        tables: AttackTables,
        legal: Vec<Move>,
        mut of_rules: Vec<Proposal>,
        sourced: Vec<Move>,
        is_check: bool,
    ) -> Proposals {
        of_rules.sort_by_cached_key(|proposal| {
            legal.iter().position(|it| *it == proposal.chosen).map_or(u16::MAX, |it| it as u16)
        });
        Proposals { tables, legal, of_rules, sourced, is_check }
    }

    /// The moves worth a look. In check that is every legal move.
    fn moves(&self) -> Vec<Proposed<'_>> {
        let (mut rest, mut moves) = (&self.of_rules[..], Vec::with_capacity(self.legal.len()));
        for &legal in &self.legal {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|it| it.chosen == legal).count());
            if self.is_check || !own.is_empty() || self.sourced.contains(&legal) {
                moves.push((legal, own));
            }
        }
        moves
    }
}

/// Picks the moves of one node.
pub(crate) struct MovePicker<'t, 'a> {
    tree: &'t mut SearchTree<'a>,
    id: NodeId,
    stage: Stage,
}

impl<'a> SearchTree<'a> {
    pub fn picker(&mut self, id: NodeId) -> MovePicker<'_, 'a> {
        MovePicker { tree: self, id, stage: Stage::Chained }
    }
}

impl MovePicker<'_, '_> {
    /// Asks only the free rules, unless more moves are known already.
    pub fn free(self) -> Self {
        MovePicker { stage: Stage::Free, ..self }
    }

    /// Leaves out the rules that chain, unless the node is near the root or their moves are known already.
    pub fn staged(self) -> Self {
        let stage = if self.tree.ply() <= CHAINED_PLIES { Stage::Chained } else { Stage::Direct };
        MovePicker { stage, ..self }
    }

    /// The attacking moves, or in check the evasions, likeliest first.
    pub fn attacks(&mut self) -> Vec<Candidate> {
        let node = &self.tree[self.id];
        if node.attacks.is_none() || node.stage < self.stage {
            let attacks = self.ordered(self.occasion(None), None, Vec::new());
            (self.tree[self.id].attacks, self.tree[self.id].stage) = (Some(attacks), self.stage);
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
        let proposals = self.tree.proposals(self.id, &moves, Purpose::Quiet, self.stage);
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

    /// The moves worth a look, likeliest first.
    pub fn ordered(
        &mut self,
        occasion: Occasion,
        threat: Option<&Threat>,
        strategic: Vec<Proposal>,
    ) -> Vec<Candidate> {
        let proposals = self.propose(occasion, threat, strategic);
        let mut moves = proposals.moves();
        let costs = if self.stage == Stage::Free {
            moves.retain(|(_, own)| own.iter().any(|it| !it.is_inherited));
            moves.iter().map(capture_cost).collect()
        } else if proposals.is_check && moves.len() == 1 {
            vec![0.0]
        } else {
            self.costs(&proposals, &moves, occasion)
        };
        let edges = &mut self.tree[self.id].edges;
        edges.reserve_exact(moves.len().saturating_sub(edges.len()));
        let adopt = |(proposed, cost)| self.adopt(&proposals, proposed, cost);
        let mut candidates: Vec<Candidate> = moves.into_iter().zip(costs).map(adopt).collect();
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        candidates
    }

    /// The moves worth a look, each with its prior and all that it is proposed for.
    pub fn surveyed(&mut self, occasion: Occasion, threat: Option<&Threat>) -> Vec<Surveyed> {
        let proposals = self.propose(occasion, threat, Vec::new());
        let moves = proposals.moves();
        let costs = self.costs(&proposals, &moves, occasion);
        let surveyed = |(&(chosen, own), cost): (&Proposed, f32)| Surveyed {
            chosen,
            prior: (-cost).exp2(),
            plans: own.iter().map(|it| it.plan.clone()).collect(),
        };
        moves.iter().zip(costs).map(surveyed).collect()
    }

    /// The moves worth a look, with the inputs of the policy.
    pub fn with_features(
        &mut self,
        occasion: Occasion,
        threat: Option<&Threat>,
        strategic: Vec<Proposal>,
    ) -> Vec<(Move, MoveFeatures)> {
        let proposals = self.propose(occasion, threat, strategic);
        let moves = proposals.moves();
        let features = self.features(&proposals, &moves, occasion);
        moves.iter().map(|&(chosen, _)| chosen).zip(features).collect()
    }

    fn features(
        &self,
        all: &Proposals,
        moves: &[Proposed],
        occasion: Occasion,
    ) -> Vec<MoveFeatures> {
        let expected = self.tree[self.id].expected.as_deref().unwrap_or_default();
        features::of_moves(self.tree.book, &all.tables, moves, expected, occasion)
    }

    fn costs(&self, proposals: &Proposals, moves: &[Proposed], occasion: Occasion) -> Vec<f32> {
        self.costs_of(proposals, moves, &self.features(proposals, moves, occasion), occasion)
    }

    /// By a softmax of the policy's scores. In attack, standing pat competes too.
    fn costs_of(
        &self,
        proposals: &Proposals,
        moves: &[Proposed],
        features: &[MoveFeatures],
        occasion: Occasion,
    ) -> Vec<f32> {
        let score = |((chosen, _), features): (&Proposed, &MoveFeatures)| {
            let score = self.tree.book.models[occasion].score(features);
            let is_sourced = proposals.sourced.contains(chosen);
            (if is_sourced { score.max(0.0) + NEWCOMER_WEIGHT } else { score })
                .clamp(-LARGEST_SCORE, LARGEST_SCORE)
        };
        occasion.costs(moves.iter().zip(features).map(score).collect())
    }

    fn propose(
        &mut self,
        occasion: Occasion,
        threat: Option<&Threat>,
        strategic: Vec<Proposal>,
    ) -> Proposals {
        let legal = self.tree.moves_at(self.id).to_vec();
        let mut tables = self.tree.tables_with(self.id, &legal);
        let is_check = self.tree[self.id].is_check;
        let is_puct = matches!(occasion, Occasion::Manoeuvre | Occasion::Strategy);
        tables.threat = match threat {
            None if is_puct && !is_check => self.static_threat(&tables),
            _ => threat.cloned().unwrap_or_else(|| self.tree[self.id].check_threat()),
        };
        let moves = MoveSet { tables: &tables, legal: &legal };
        self.expect_replies(&moves);
        let mut of_rules = self.tree.proposals(self.id, &moves, Purpose::Attack, self.stage);
        if threat.is_some() || !tables.threat.moves.is_empty() {
            of_rules.extend(self.tree.proposals(self.id, &moves, Purpose::Defence, Stage::Chained));
        }
        of_rules.extend(strategic);
        if is_puct {
            of_rules.extend(self.tree.proposals(
                self.id,
                &moves,
                Purpose::Manoeuvre,
                Stage::Chained,
            ));
        }
        let sourced = if self.stage == Stage::Free { Vec::new() } else { self.sourced_moves() };
        Proposals::new(tables, legal, of_rules, sourced, is_check)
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
        let mut moves = Vec::new();
        for name in &book.sources {
            for plan in scripts.source(name, &nodes[self.id].position, budget) {
                nodes.note_words(name, &plan);
                moves.push(plan.line[0]);
            }
        }
        moves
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
    fn adopt(&mut self, all: &Proposals, (chosen, proposals): Proposed, cost: f32) -> Candidate {
        let (book, node) = (self.tree.book, &mut self.tree[self.id]);
        let (edge, is_sourced) = (node.edge_for(chosen), all.sourced.contains(&chosen));
        let best_gain = |counts: &dyn Fn(&Proposal) -> bool| {
            proposals.iter().filter(|it| counts(it)).map(|it| it.plan.gain).max()
        };
        let free_gain = best_gain(&|it| !it.is_inherited && it.plan.is_free(book));
        let gain = best_gain(&|it| it.plan.purpose(book) != Purpose::Defence).unwrap_or(0);
        let gain = if is_sourced { UNSTATED_GAIN } else { gain };
        let aims_at_mate = is_sourced || proposals.iter().any(|it| it.plan.gain == MATING_GAIN);
        node.edges[edge].is_proposed |= is_sourced || !proposals.is_empty();
        if node.edges[edge].plans.is_empty() {
            let goes_on =
                |it: &&Plan| !it.is_finished(book) && it.purpose(book) != Purpose::Strategy;
            let mut plans: SmallVec<[&Plan; 16]> =
                proposals.iter().map(|it| &it.plan).filter(goes_on).collect();
            plans.sort_by_key(|plan| -plan.gain);
            node.edges[edge].plans = plans.into_iter().take(MOST_PLANS).cloned().collect();
        }
        let is_check = all.tables.checking_squares(origin(chosen)).contains(destination(chosen));
        Candidate { edge, cost, gain, free_gain, is_check, aims_at_mate }
    }
}

/// MVV-LVA, in place of the policy: the greatest gain first, and then the cheapest piece.
fn capture_cost((chosen, proposals): &Proposed) -> f32 {
    let gain = proposals.iter().map(|proposal| proposal.plan.gain).fold(1, i32::max);
    CAPTURE_COST + 1.0 / (gain as f32 - f32::from(chosen.role() as u8) / 10.0)
}

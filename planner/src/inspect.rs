//! Single questions to the rules, for rule writers and for reviews. No move is chosen.

use shakmaty::{Move, Position as _};
use stratagem_core::exchange::net_gain;
use stratagem_rules::pattern::{AttackTables, Threat};
use stratagem_rules::{Purpose, Rulebook};

use crate::plan::MoveSet;
use crate::search::ForcingSearch;
use crate::tree::Searching;
use crate::value::{MATE, Value};
use crate::{ForcingTree, Line, LinePlans, NodeId, Planner, Ply, Proposal, RuleInstance, Tree};

/// With which the threat is looked for that the defence rules have to meet.
const THREAT_DEPTH: f32 = 6.0;

pub struct Inspector<'a>(Planner<'a>);

impl<'a> From<Planner<'a>> for Inspector<'a> {
    fn from(planner: Planner<'a>) -> Inspector<'a> {
        Inspector(planner)
    }
}

impl<'a> Inspector<'a> {
    pub fn book(&self) -> &'a Rulebook {
        self.0.search.tree.book
    }

    pub fn tree(&self) -> &Tree {
        &self.0.search.tree
    }

    /// The nodes spent so far.
    pub fn nodes(&self) -> u64 {
        self.0.search.tree.budget.spent()
    }

    /// Runs the searches as if to choose a move.
    pub fn grow_tree(&mut self) {
        if !self.tree().root_moves.is_empty() {
            self.0.threat();
            self.0.find();
        }
    }

    /// The check or the threat that the side to move at the root has to meet.
    pub fn threat(&mut self) -> Option<Threat> {
        match self.tree().root() {
            root if root.is_check => Some(root.check_threat()),
            _ => self.0.search.threat_at(self.0.search.tree.root, THREAT_DEPTH),
        }
    }

    /// Every proposal for the root but the rules that only comment, unchecked. Repairs are among them
    /// only once the tree has grown.
    pub fn survey(&mut self) -> Vec<Proposal> {
        let (threat, root) = (self.threat(), self.tree().root);
        let mut proposals = self.0.tree().all_proposals(root, threat);
        proposals.extend_from_slice(self.0.strategy.proposals(&mut self.0.search.tree));
        proposals.extend(self.proposals(root, Purpose::Advice));
        proposals
    }

    pub fn proposals(&mut self, id: NodeId, purpose: Purpose) -> Vec<Proposal> {
        self.0.tree().proposals_against(id, Threat::default(), [purpose])
    }

    /// The first match at the root that a rule's guard accepts.
    pub fn first_match(&mut self, rule: usize, tables: &AttackTables) -> Option<RuleInstance> {
        let (root, moves) = (self.tree().root, MoveSet { tables, legal: &[] });
        Some(self.0.tree().proposer(root, &moves).matches(rule, &[]).first()?.0)
    }

    pub fn forcing_tree(&mut self, rule: usize) -> Option<ForcingTree> {
        ForcingSearch::run(self.0.tree(), rule)
    }

    /// The moves that PUCT would try at the root with their priors, likeliest first.
    pub fn priors(&mut self) -> Vec<(Move, f32)> {
        self.0.puct.root_moves(&mut self.0.search.tree, &mut self.0.strategy)
    }

    /// Makes the moves of a line from the root, as far as the nodes last.
    pub fn follow(&mut self, moves: &[Move]) -> Vec<Ply> {
        self.0.follow(moves)
    }

    /// A line from the root that ends where its first mover has mated or won something, with its plans.
    pub fn plans_along(&mut self, moves: &[Move]) -> Option<(Line, LinePlans)> {
        let plies = self.follow(moves);
        let value = match self.tree()[plies.last()?.to].position.chess().is_checkmate() {
            true => MATE - plies.len() as Value,
            false => self.tree().root().material + net_gain(moves),
        };
        let line = Line { value, plies };
        let plans = LinePlans::find(self.0.tree(), moves[0], Some(&line), None);
        Some((line, plans))
    }
}

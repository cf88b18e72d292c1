//! Single questions to the rules, for rule writers and for reviews. No move is chosen.

use shakmaty::{Move, Position as _, Square};
use stratagem_core::exchange::net_gain;
use stratagem_rules::model::Occasion;
use stratagem_rules::pattern::{AttackTables, Threat};
use stratagem_rules::{Purpose, Rulebook};

use crate::parameters::puct::SHARP;
use crate::plan::MoveSet;
use crate::search::{ForcingSearch, pv};
use crate::tree::Searching;
use crate::value::{MATE, Value};
use crate::{
    Analysis, Claim, ForcingTree, Line, LinePlans, NodeId, Outcome, Plan, Planner, Ply, Proposal,
    RuleInstance, Tree,
};

/// With which the threat is looked for that the defence rules have to meet.
const THREAT_DEPTH: f32 = 6.0;

/// A move, with its share of the policy and the plans that propose it.
pub struct Surveyed {
    pub chosen: Move,
    pub prior: f32,
    pub plans: Vec<Plan>,
}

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

    /// The line by which the opponent would mate or win material after a pass.
    pub fn threat_line(&mut self) -> Option<(Vec<Move>, Claim)> {
        let line = pv::of_threat(&mut self.0.search)?;
        let outcome = Some(Outcome::of(self.tree(), &line)).filter(|it| it.is_success())?;
        Some((line.moves(), outcome.claim()))
    }

    /// Every proposal for the root but the rules that only comment, unchecked. Repairs are among them
    /// only once the tree has grown.
    pub fn survey(&mut self) -> Vec<Proposal> {
        let threat = self.threat();
        self.survey_against(threat)
    }

    pub fn survey_against(&mut self, threat: Option<Threat>) -> Vec<Proposal> {
        let root = self.tree().root;
        let mut proposals = self.0.tree().all_proposals(root, threat);
        proposals.extend_from_slice(self.0.strategy.proposals(&mut self.0.search.tree));
        proposals.extend(self.proposals(root, Purpose::Advice));
        proposals
    }

    pub fn proposals(&mut self, id: NodeId, purpose: Purpose) -> Vec<Proposal> {
        self.0.tree().proposals_against(id, Threat::default(), [purpose])
    }

    /// What the rules of a purpose propose at the root, against a threat or a refutation.
    pub fn proposals_against(&mut self, threat: Threat, purpose: Purpose) -> Vec<Proposal> {
        let root = self.tree().root;
        self.0.tree().proposals_against(root, threat, [purpose])
    }

    /// What would bring a goal about at the root.
    pub fn serving(&mut self, goal: usize, arguments: &[Square]) -> Vec<Proposal> {
        let (root, legal) = (self.tree().root, self.tree().root_moves.clone());
        let moves = MoveSet { tables: &self.tree().tables(root), legal: &legal };
        self.0.tree().proposer(root, &moves).serving(goal, arguments)
    }

    /// The root's moves as the policy ranks them: attacks, with defences against a threat, or with manoeuvres.
    pub fn ranked(&mut self, threat: Option<&Threat>, has_manoeuvres: bool) -> Vec<Surveyed> {
        let (root, is_check) = (self.tree().root, self.tree().root().is_check);
        let mut picker = self.0.tree().picker(root);
        let occasion =
            if has_manoeuvres && !is_check { Occasion::Manoeuvre } else { picker.occasion(threat) };
        let mut ranked = picker.surveyed(occasion, threat.filter(|_| !is_check));
        ranked.sort_by(|one, other| other.prior.total_cmp(&one.prior));
        ranked
    }

    /// Makes the root a position inside a script's search. `plans` made our last move, if any did,
    /// and the reply was the root's last move or a pass.
    pub fn inherit(&mut self, plans: &[Plan], ours: Option<Move>) {
        let (book, root, position) =
            (self.book(), self.tree().root, self.tree().root().position.clone());
        let waiting = plans
            .iter()
            .filter(|it| !it.is_finished(book))
            .filter_map(|it| Some(it.clone().following(book, ours?)));
        let waiting: Vec<Plan> = waiting.collect();
        self.0.tree()[root].due =
            match position.previous().zip(position.last_move()).filter(|_| !waiting.is_empty()) {
                Some((before, reply)) => {
                    let moves = MoveSet {
                        tables: &AttackTables::new(before.chess(), ours),
                        legal: &[reply],
                    };
                    waiting.iter().flat_map(|plan| plan.after_reply(book, &moves)).collect()
                }
                None => waiting.iter().filter_map(|plan| plan.after_any_reply(book)).collect(),
            };
        self.0.tree().is_inner = true;
    }

    /// The rules that propose each move of a node, against the last threat that was met there.
    pub fn proposals_at(&mut self, id: NodeId) -> Vec<Proposal> {
        let threat = self.tree()[id].last_threat();
        self.0.tree().all_proposals(id, threat)
    }

    /// Which of some moves of the root a fresh planner would choose, or what it makes of a single one.
    pub fn analyse(&mut self, moves: &[Move], nodes: u64) -> Analysis {
        let tree = self.0.tree();
        let (budget, legal) = (tree.budget.share(100).at_most(nodes), tree.root().legal_count);
        let mut planner =
            Planner::new(tree.book, tree.scripts, &tree.nodes.root().position, budget);
        // One move has the nodes to itself, so it can face more defences.
        planner.search.is_thorough = moves.len() == 1;
        let analysis = match moves {
            [only] if legal > 1 => planner.examine(*only),
            _ => planner.among(moves).choose(0),
        };
        tree.budget.charge(analysis.nodes);
        analysis
    }

    /// Where a proposal's plan gets stuck, even if the replies are as kind as can be: the longest
    /// line that it makes, and the plan after that.
    pub fn dead_end(
        &mut self,
        Proposal { chosen, plan, .. }: &Proposal,
    ) -> Option<(Vec<Move>, Plan)> {
        let root = self.tree().root;
        self.stuck_after(root, *chosen, plan.clone())
    }

    /// Running out of nodes shows no fault.
    fn stuck_after(&mut self, from: NodeId, chosen: Move, plan: Plan) -> Option<(Vec<Move>, Plan)> {
        let (book, side) = (self.book(), self.tree()[from].position.turn());
        let (plan, to) = (plan.following(book, chosen), self.0.tree().play(from, chosen).ok()?.to);
        let tables = self.tree().tables(to);
        if plan.may_end(book)
            || plan.is_achieved(book, &tables, side)
            || self.tree()[to].ending.is_some()
        {
            return None;
        }
        let mut ends = vec![(vec![chosen], plan.clone())];
        for reply in self.tree().moves_at(to) {
            for plan in plan.after_reply(book, &MoveSet { tables: &tables, legal: &[reply] }) {
                let next = self.0.tree().play(to, reply).ok().filter(|_| !plan.may_end(book))?.to;
                let (tables, legal, mut steps) =
                    (self.tree().tables(next), self.tree().moves_at(next), Vec::new());
                plan.moves(book, &MoveSet { tables: &tables, legal: &legal }, |own, after| {
                    steps.push((own, after))
                });
                for (own, after) in steps {
                    let (line, stuck) = self.stuck_after(next, own, after)?;
                    ends.push(([&[chosen, reply], &line[..]].concat(), stuck));
                }
                ends.push((vec![chosen, reply], plan));
            }
        }
        ends.into_iter().rev().max_by_key(|(line, _)| line.len())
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

    /// What the policies make of the root's moves, before any temperature or bonus.
    pub fn policy(&mut self) -> Vec<(Move, f32)> {
        let tree = self.0.tree();
        let survey = tree.picker(tree.root).survey();
        survey
            .priors(SHARP.attack_share[0])
            .map(|(edge, prior)| (tree.root_move(edge), prior))
            .collect()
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

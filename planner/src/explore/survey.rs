//! Views of the explorer's work: the rules that fire, the explored tree, and lessons for fitting.

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::notation::{coordinates, san};
use stratagem_rules::pattern::Threat;

use super::Explorer;
use super::effort::Effort;
use super::tree::NodeId;
use super::value::{self, Value};
use crate::Advice;
use crate::plan::Table;
use crate::propose::Proposal;

use crate::rules::Purpose;

/// A move that failed with fewer bits of effort behind it than this was not given a fair try.
const EFFORT_FOR_A_VERDICT: f32 = 6.0;
/// Nor was one that the weighing visited less often than this.
const VISITS_FOR_A_VERDICT: u32 = 20;

/// Why the explorer did not choose a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    NeverProposed,
    RankedTooLow,
    /// It was tried with ample effort, and found no better than the move played.
    Refuted,
    OutOfNodes,
}

/// A move of the explored tree, with the moves that were tried after it.
#[derive(Debug, Clone, Serialize)]
pub struct Branch {
    /// In coordinates, or null for a pass.
    #[serde(rename = "move")]
    pub coordinates: Option<String>,
    pub san: String,
    /// The bound that the move was last found to have, for the side that makes it.
    #[serde(skip)]
    pub(crate) value: Option<Value>,
    pub replies: Vec<Branch>,
}

impl Branch {
    /// The move with its value, as "Rh8+ +1" or "Kg8 mated".
    pub fn label(&self) -> String {
        match self.value {
            None => self.san.clone(),
            Some(value::LIKELY_MATE..) => format!("{} mates", self.san),
            Some(lost) if lost <= -value::LIKELY_MATE => format!("{} mated", self.san),
            Some(balance) => format!("{} {balance:+}", self.san),
        }
    }
}

impl Explorer<'_> {
    /// Everything that the rules propose at a node, with the threat that the defences meet.
    pub(crate) fn all_proposals(&mut self, id: NodeId, threat: Option<Threat>) -> Vec<Proposal> {
        let (mut scene, legal) = self.scene(id);
        let threat = if self.tree[id].is_check { Some(self.check_threat(id)) } else { threat };
        let defence = threat.is_some().then_some(Purpose::Defence);
        let quiet = (id == self.root).then_some(Purpose::Quiet);
        scene.threat = threat.unwrap_or_default();
        let table = Table { scene: &scene, legal: &legal };
        let purposes =
            [Some(Purpose::Attack), defence, quiet, Some(Purpose::Manoeuvre)].into_iter().flatten();
        let mut proposals: Vec<Proposal> =
            purposes.flat_map(|purpose| self.proposals(id, &table, purpose)).collect();
        for (refutation, _) in self.repairs.clone().into_iter().filter(|_| quiet.is_some()) {
            proposals.extend(self.repair_proposals(refutation));
        }
        proposals
    }

    /// The opponent's threat at a node, as the defence rules are shown it.
    pub(crate) fn threat_at(&mut self, id: NodeId, effort: f32) -> Option<Threat> {
        let passed = self.passed(id).ok()??;
        let target = self.tree[passed].material + 1;
        let effort = Effort { mover: effort, opponent: effort };
        let value = self.on_path(id, |explorer| explorer.reach(passed, target, effort)).ok()?;
        (value >= target).then(|| self.threat_from(passed))
    }

    /// Every proposal for the root, unchecked, with its rules and their bindings. Repairs are among
    /// them only once the tree has been explored.
    pub fn survey(&mut self) -> Vec<Advice> {
        self.survey_with(Purpose::Advice)
    }

    /// The check or the threat that the side to move at the root has to meet.
    pub(crate) fn pressing_threat(&mut self, effort: f32) -> Option<Threat> {
        match self.tree[self.root].is_check {
            true => Some(self.check_threat(self.root)),
            false => self.threat_at(self.root, effort),
        }
    }

    /// The survey, with the rules of a purpose even if they only comment.
    pub(crate) fn survey_with(&mut self, purpose: Purpose) -> Vec<Advice> {
        let threat = self.threat_at(self.root, 6.0);
        let extra = if purpose.is_commentary() { purpose } else { Purpose::Advice };

        let (scene, legal) = self.scene(self.root);
        let mut proposals = self.all_proposals(self.root, threat);
        proposals.extend(self.strategic_proposals());
        proposals.extend(self.proposals(self.root, &Table { scene: &scene, legal: &legal }, extra));
        let mut advice: Vec<Advice> = Vec::new();
        for Proposal { chosen, plan, .. } in proposals {
            let rules = || plan.stages.iter().map(|stage| stage.rule(self.book));
            let next = Advice {
                line: vec![chosen],
                words: plan.current().words(self.book, &scene).unwrap_or_default(),
                aim: plan.stages[0].aim(self.book, &scene),
                motifs: rules().rev().flat_map(|rule| rule.motifs.clone()).collect(),
                rules: rules().map(|rule| rule.name.clone()).collect(),
                bindings: plan.stages.iter().map(|stage| stage.bindings(self.book)).collect(),
                ..Advice::default()
            };
            advice.extend((!advice.contains(&next)).then_some(next));
        }
        advice
    }

    /// What became of a move of the root. Call it after the move was chosen.
    pub fn fate_of(&mut self, wanted: Move) -> Fate {
        let root = &self.tree[self.root];
        let Some(edge) = root.edges.iter().position(|edge| edge.chosen == wanted) else {
            return Fate::NeverProposed;
        };
        let lists = root.attacks.iter().chain(root.parries.iter().map(|(_, parries)| parries));
        let cost = lists
            .flatten()
            .filter(|candidate| candidate.edge == edge)
            .map(|candidate| candidate.cost)
            .reduce(f32::min);
        let (visits, was_explored) = (self.visits_of(edge), root.edges[edge].value.is_some());
        let had_effort =
            was_explored && cost.is_some_and(|cost| self.round - cost >= EFFORT_FOR_A_VERDICT);
        match (cost, visits) {
            (None, None) => Fate::NeverProposed,
            _ if had_effort || visits >= Some(VISITS_FOR_A_VERDICT) => Fate::Refuted,
            _ if was_explored || visits > Some(0) => Fate::OutOfNodes,
            _ => Fate::RankedTooLow,
        }
    }

    /// The whole explored tree. A position that is reached twice is unfolded once.
    pub fn explored(&mut self) -> Vec<Branch> {
        if !self.tree[self.root].position.legal_moves().is_empty() {
            self.find();
        }
        self.unfold(self.root, &mut rustc_hash::FxHashSet::default())
    }

    fn unfold(&self, id: NodeId, seen: &mut rustc_hash::FxHashSet<NodeId>) -> Vec<Branch> {
        if !seen.insert(id) {
            return Vec::new();
        }
        let node = &self.tree[id];
        let mut edges: Vec<_> =
            node.edges.iter().filter_map(|edge| Some((edge, edge.child?))).collect();
        edges.sort_by_key(|(edge, _)| std::cmp::Reverse(edge.value));
        let mut branches: Vec<Branch> = edges
            .into_iter()
            .map(|(edge, child)| Branch {
                value: edge.value,
                ..self.branch(id, edge.chosen, self.unfold(child, seen))
            })
            .collect();
        let pass = |passed| Branch {
            coordinates: None,
            san: "pass".to_owned(),
            value: None,
            replies: self.unfold(passed, seen),
        };
        branches.extend(node.pass.map(pass));
        branches
    }

    pub(crate) fn branch(&self, from: NodeId, chosen: Move, replies: Vec<Branch>) -> Branch {
        let chess = self.tree[from].position.chess();
        Branch {
            coordinates: Some(coordinates(chess, chosen)),
            san: san(chess, chosen),
            value: None,
            replies,
        }
    }
}

//! What is said about a move.

use serde::Serialize;
use shakmaty::{Chess, Move, Square};
use stratagem_core::Tracker;
use stratagem_core::notation::{numbered, role_name};

use stratagem_planner::value::Value;
use stratagem_planner::{Claim, ScriptPlan};

use crate::Branch;

/// A sentence about some moves.
#[derive(Debug, Clone)]
pub struct Remark {
    pub line: Vec<Move>,
    pub text: String,
}

/// A piece with a part in a plan.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PlanPiece {
    pub colour: &'static str,
    pub role: &'static str,
    /// Where it stands at this step.
    pub square: String,
    /// Where it stood in the first position of the game, which identifies it throughout.
    pub origin: String,
}

impl PlanPiece {
    pub(super) fn new(tracker: &Tracker, square: Square) -> Option<PlanPiece> {
        let id = tracker.id(square)?;
        let piece = tracker.piece(id)?;
        Some(PlanPiece {
            colour: piece.color.fold_wb("white", "black"),
            role: role_name(piece.role),
            square: square.to_string(),
            origin: tracker.origin(id)?.to_string(),
        })
    }
}

/// One move of ours in the plan.
#[derive(Debug, Clone)]
pub struct NarratedStep {
    pub chosen: Move,
    pub numbered: String,
    pub words: String,
    pub rule: Option<String>,
    pub pieces: Vec<PlanPiece>,
    /// What the opponent can do about it.
    pub replies: Option<String>,
}

impl NarratedStep {
    /// Whether a rule stands behind the move, with pieces of its own.
    pub fn names_its_plan(&self) -> bool {
        self.rule.is_some() && !self.pieces.is_empty()
    }
}

/// What becomes of a strategic plan with a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Begins,
    Continues,
    Waits,
    Succeeds,
    Fails,
    Overtaken,
}

/// How far a strategic plan has come.
#[derive(Debug, Clone, Serialize)]
pub struct PlanProgress {
    pub rule: String,
    pub aim: String,
    pub phase: Phase,
    /// Those that have been made for it, this one included.
    pub moves: u32,
    #[serde(rename = "men")]
    pub pieces: Vec<PlanPiece>,
    pub text: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Narration {
    /// The move, and the best play after it.
    pub line: Vec<Move>,
    /// Whether a rule or a script proposed the move.
    pub is_planned: bool,
    /// The planner's word on whether a plan with pieces of its own is behind a move that claims no gain.
    pub has_quiet_plan: bool,
    /// Whether it was chosen by its prospects, with nothing proved.
    pub is_unproved: bool,
    /// What the goal player chose it for.
    pub goal: Option<String>,
    pub claim: Claim,
    pub value: Option<Value>,
    pub motifs: Vec<String>,
    pub headline: String,
    pub threat: Option<Remark>,
    pub idea: Option<String>,
    pub steps: Vec<NarratedStep>,
    /// What happens if the opponent takes what the main line has it decline.
    pub accepted: Option<Remark>,
    /// A move that tempts and fails.
    pub rejected: Option<Remark>,
    pub tree: Option<Branch>,
    pub progress: Vec<PlanProgress>,
    pub their_plan: Option<Remark>,
}

impl Narration {
    /// One that says nothing yet.
    pub fn bare(chosen: Move) -> Narration {
        Narration {
            line: vec![chosen],
            is_planned: false,
            has_quiet_plan: false,
            is_unproved: false,
            goal: None,
            claim: Claim::None,
            value: None,
            motifs: Vec::new(),
            headline: String::new(),
            threat: None,
            idea: None,
            steps: Vec::new(),
            accepted: None,
            rejected: None,
            tree: None,
            progress: Vec::new(),
            their_plan: None,
        }
    }

    /// The goal player's move, in its own words.
    pub fn of_goal(chess: &Chess, advice: ScriptPlan) -> Narration {
        let ScriptPlan { line, words, aim, motifs, .. } = advice;
        let played = format!("{} {words}", numbered(chess, line[0]));
        let headline = match aim.as_str() {
            "" => {
                format!("No goal is served, so the goal player waits with {}.", played.trim_end())
            }
            _ => format!("The goal is to {aim}: {}.", played.trim_end()),
        };
        let goal = Some(aim).filter(|aim| !aim.is_empty());
        Narration { headline, goal, motifs, is_unproved: true, ..Narration::bare(line[0]) }
    }

    pub fn chosen(&self) -> Move {
        self.line[0]
    }

    /// The plan as a script sees it.
    pub fn advice(&self) -> ScriptPlan {
        ScriptPlan {
            line: self.line.clone(),
            words: self.steps.first().map(|step| step.words.clone()).unwrap_or_default(),
            motifs: self.motifs.clone(),
            rules: self.steps.iter().filter_map(|step| step.rule.clone()).collect(),
            ..ScriptPlan::default()
        }
    }

    /// Whether the move is claimed to mate, win material or draw.
    pub fn is_tactical(&self) -> bool {
        self.claim.is_tactical()
    }
}

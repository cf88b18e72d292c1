//! What the planner has to say about a move.

use serde::Serialize;
use shakmaty::{Chess, Move, Square};
use stratagem_core::Tracker;
use stratagem_core::notation::{numbered, role_name};

use crate::Advice;
use crate::explore::Branch;
use crate::explore::value::Value;

/// What a move is said to achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Claim {
    /// Mate in at most this many moves, against every legal reply.
    Mate { moves: u32 },
    /// A net gain, counting 1, 3, 3, 5 and 9, against every defence that was tried.
    Material { pawns: u32 },
    /// A draw by perpetual check, stalemate or dead material.
    Draw,
    /// The move serves a plan that wins nothing at once.
    Positional,
    /// Nothing is claimed.
    None,
}

/// A sentence about some moves.
#[derive(Debug, Clone)]
pub struct Remark {
    pub line: Vec<Move>,
    pub text: String,
}

/// A man with a part in a plan.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Actor {
    pub colour: &'static str,
    pub role: &'static str,
    /// Where he stands at this step.
    pub square: String,
    /// Where he stood in the first position of the game, which identifies him throughout.
    pub origin: String,
}

impl Actor {
    pub(super) fn new(tracker: &Tracker, square: Square) -> Option<Actor> {
        let id = tracker.id(square)?;
        let piece = tracker.piece(id)?;
        Some(Actor {
            colour: piece.color.fold_wb("white", "black"),
            role: role_name(piece.role),
            square: square.to_string(),
            origin: tracker.origin(id)?.to_string(),
        })
    }
}

/// One move of ours in the plan.
#[derive(Debug, Clone)]
pub struct Telling {
    pub chosen: Move,
    pub numbered: String,
    pub words: String,
    pub rule: Option<String>,
    pub men: Vec<Actor>,
    /// What the opponent can do about it.
    pub replies: Option<String>,
}

impl Telling {
    /// Whether a rule stands behind the move, with men of its own.
    pub fn names_its_plan(&self) -> bool {
        self.rule.is_some() && !self.men.is_empty()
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
pub struct Progress {
    pub rule: String,
    pub aim: String,
    pub phase: Phase,
    /// Those that have been made for it, this one included.
    pub moves: u32,
    pub men: Vec<Actor>,
    pub text: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Account {
    /// The move, and the best play after it.
    pub line: Vec<Move>,
    /// Whether a rule or a script proposed the move.
    pub is_planned: bool,
    /// Whether it was chosen by its prospects, with nothing proved.
    pub is_weighed: bool,
    /// What the goal player chose it for.
    pub goal: Option<String>,
    pub claim: Claim,
    pub value: Option<Value>,
    pub motifs: Vec<String>,
    pub headline: String,
    pub threat: Option<Remark>,
    pub idea: Option<String>,
    pub steps: Vec<Telling>,
    /// What happens if the opponent takes what the main line has him decline.
    pub accepted: Option<Remark>,
    /// A move that tempts and fails.
    pub rejected: Option<Remark>,
    pub tree: Option<Branch>,
    pub progress: Vec<Progress>,
    pub their_plan: Option<Remark>,
}

impl Account {
    /// An account that says nothing yet.
    pub fn bare(chosen: Move) -> Account {
        Account {
            line: vec![chosen],
            is_planned: false,
            is_weighed: false,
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
    pub fn of_goal(chess: &Chess, advice: Advice) -> Account {
        let Advice { line, words, aim, motifs, .. } = advice;
        let played = format!("{} {words}", numbered(chess, line[0]));
        let headline = match aim.as_str() {
            "" => {
                format!("No goal is served, so the goal player waits with {}.", played.trim_end())
            }
            _ => format!("The goal is to {aim}: {}.", played.trim_end()),
        };
        let goal = Some(aim).filter(|aim| !aim.is_empty());
        Account { headline, goal, motifs, is_weighed: true, ..Account::bare(line[0]) }
    }

    pub fn chosen(&self) -> Move {
        self.line[0]
    }

    /// The plan as a script sees it.
    pub fn advice(&self) -> Advice {
        Advice {
            line: self.line.clone(),
            words: self.steps.first().map(|step| step.words.clone()).unwrap_or_default(),
            motifs: self.motifs.clone(),
            rules: self.steps.iter().filter_map(|step| step.rule.clone()).collect(),
            ..Advice::default()
        }
    }

    /// Whether the move is claimed to mate, win material or draw.
    pub fn is_tactical(&self) -> bool {
        !matches!(self.claim, Claim::None | Claim::Positional)
    }
}

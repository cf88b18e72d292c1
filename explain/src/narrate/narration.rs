//! The planner's account of a move, as data. Its only words are those that rules supplied.

use serde::Serialize;
use shakmaty::{Bitboard, Color, Move, Square};
use stratagem_core::exchange::balance;
use stratagem_core::notation::role_name;
use stratagem_core::{Position, Tracker};
use stratagem_planner::value::{self, LIKELY_MATE, Value};
use stratagem_planner::{Claim, Failure, Outcome, ScriptPlan};
use stratagem_search::Score;

use super::RuleWords;
use crate::Branch;
use crate::assess::PlanPart;
use crate::evidence::{Combination, Look, is_plain_motif};

/// The score of an attack that mates against every defence that was tried, in centipawns.
const MATING_ATTACK: i32 = 5_000;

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
    pub position: Position,
    pub chosen: Move,
    pub words: Option<RuleWords>,
    /// Whether they are those of a planner or a knowledge source, which `rule` then names.
    pub is_scripted: bool,
    pub rule: Option<String>,
    pub pieces: Vec<PlanPiece>,
    /// The king had several moves and nothing else, and this capture answers them all.
    pub answers_all: bool,
    /// The first move of the mate that it threatens, and the mate's length.
    pub mate_threat: Option<(Move, u32)>,
    pub replies: Option<Replies>,
}

/// What the opponent can do about a step.
#[derive(Debug, Clone)]
pub struct Replies {
    pub main: Move,
    pub standing: ReplyStanding,
    /// Other tries, each with its answer.
    pub others: Vec<[Move; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReplyStanding {
    Best,
    Zugzwang,
    /// Only expected.
    Likely,
    /// One of many that all fail.
    Sample,
}

impl NarratedStep {
    /// Whether a rule stands behind the move, with pieces of its own.
    pub fn names_its_plan(&self) -> bool {
        self.rule.is_some() && !self.pieces.is_empty()
    }
}

#[derive(Debug, Clone)]
pub enum PlanIdea {
    /// A rule's reason for its plan, and what is in the way. An obstacle that goes on about the
    /// same piece leaves out its name.
    Reason { words: String, obstacles: Vec<String> },
    /// What the expected line leaves a side with.
    Asset { side: Color, words: String },
}

impl From<String> for PlanIdea {
    fn from(words: String) -> PlanIdea {
        PlanIdea::Reason { words, obstacles: Vec::new() }
    }
}

/// What a quiet move was chosen for.
#[derive(Debug, Clone)]
pub struct Aim {
    /// They follow "to". Without them, the deed says it all.
    pub words: Option<String>,
    pub deed: Option<String>,
    pub theme: String,
    pub phase: Option<Phase>,
    pub pieces: Bitboard,
    pub has_motif: bool,
    pub is_lasting: bool,
    /// Whether the aim alone chose the move, which was compared with no other.
    pub is_motive: bool,
    /// Whether it is a combination that PUCT expects to win, with nothing proved.
    pub is_hope: bool,
    /// For advice: the most moves that it takes against any defence.
    pub forced_within: Option<u32>,
}

impl Aim {
    pub(super) fn motive(theme: &str, words: Option<String>, deed: Option<String>) -> Aim {
        let (theme, pieces) = (theme.to_owned(), Bitboard::EMPTY);
        Aim {
            words,
            deed,
            theme,
            phase: None,
            pieces,
            has_motif: false,
            is_lasting: false,
            is_motive: true,
            is_hope: false,
            forced_within: None,
        }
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
    #[serde(skip)]
    pub start: (Position, Move),
    /// Whether the move that is explained is one of the plan's.
    #[serde(skip)]
    pub is_own: bool,
    /// With the rule's words, if its condition has failed.
    #[serde(skip)]
    pub failure: Option<(Failure, Option<String>)>,
}

/// The opponent's next strategic move.
#[derive(Debug, Clone)]
pub struct TheirMove {
    /// After our move.
    pub position: Position,
    pub chosen: Move,
    pub aim: String,
    pub words: Option<String>,
    pub is_under_way: bool,
}

#[derive(Debug, Clone)]
pub struct Narration {
    /// The move, and the best play after it.
    pub line: Vec<Move>,
    /// Whether a rule or a script proposed the move.
    pub is_planned: bool,
    /// The planner's word on whether a plan with pieces of its own is behind a move that claims no gain.
    pub has_quiet_plan: bool,
    /// Whether it is advice that has a forcing tree.
    pub is_advice: bool,
    /// Its part in the plan that the user has named.
    pub followed: Option<PlanPart>,
    /// Whether it was chosen by its prospects, with nothing proved.
    pub is_unproved: bool,
    /// What the goal player chose it for.
    pub goal: Option<String>,
    pub aim: Option<Aim>,
    pub claim: Claim,
    pub value: Option<Value>,
    pub motifs: Vec<String>,
    /// The opponent's winning line after a pass.
    pub threat: Option<Look>,
    pub idea: Vec<PlanIdea>,
    pub steps: Vec<NarratedStep>,
    /// What happens if the opponent takes what the main line has it decline.
    pub accepted: Option<Combination>,
    /// A move that tempts and fails, and whether it is the plan's own point played too soon.
    pub rejected: Option<(Combination, bool)>,
    pub tree: Option<Branch>,
    pub progress: Vec<PlanProgress>,
    pub their_plan: Option<TheirMove>,
}

impl Narration {
    /// One that says nothing yet.
    pub fn bare(chosen: Move) -> Narration {
        Narration {
            line: vec![chosen],
            is_planned: false,
            has_quiet_plan: false,
            is_advice: false,
            followed: None,
            is_unproved: false,
            goal: None,
            aim: None,
            claim: Claim::None,
            value: None,
            motifs: Vec::new(),
            threat: None,
            idea: Vec::new(),
            steps: Vec::new(),
            accepted: None,
            rejected: None,
            tree: None,
            progress: Vec::new(),
            their_plan: None,
        }
    }

    /// The goal player's move, in its own words.
    pub fn of_goal(advice: ScriptPlan) -> Narration {
        let ScriptPlan { line, words, aim, motifs, .. } = advice;
        let [goal, deed] = [aim, words].map(|it| Some(it).filter(|it| !it.is_empty()));
        let aim = goal.clone().map(|goal| Aim::motive("goal", Some(goal), deed));
        Narration { goal, aim, motifs, is_unproved: true, ..Narration::bare(line[0]) }
    }

    /// The account of a planner's move, with its own line where the check has found no better.
    pub fn advised(mut self, advice: ScriptPlan) -> Narration {
        if !self.is_tactical() {
            self.line = advice.line;
        }
        self
    }

    pub fn chosen(&self) -> Move {
        self.line[0]
    }

    /// Whether the move is claimed to mate, win material or draw.
    pub fn is_tactical(&self) -> bool {
        self.claim.is_tactical()
    }

    /// Whether a script has words for it, or else a rule for the first move, and the line a motif that it takes an idea to see.
    pub fn has_idea(&self) -> bool {
        let has_motif = !self.motifs.iter().all(|it| is_plain_motif(it));
        self.steps.iter().any(|it| it.is_scripted)
            || has_motif && self.steps.first().is_some_and(|it| it.words.is_some())
    }

    /// The line as evidence. Its score is the material at its end.
    pub fn look(&self, position: &Position) -> Look {
        let score = match self.claim {
            Claim::Mate { moves } => Score::mating_in(moves),
            _ => score_of(self.value.unwrap_or_else(|| balance(position.board(), position.turn()))),
        };
        Look { score, line: self.line.clone(), depth: 0 }
    }

    /// The mate or the gain that the planner has shown.
    pub fn combination(&self, position: &Position) -> Option<Combination> {
        let outcome = match self.claim {
            Claim::Mate { moves } => Outcome::Mates(moves),
            Claim::Material { pawns } => Outcome::Wins(pawns),
            _ if self.value >= Some(LIKELY_MATE) && !self.is_unproved => {
                return Combination::won(position, &self.look(position))
                    .filter(Combination::is_mate);
            }
            _ => return None,
        };
        Some(Combination::new(position, &self.line, outcome))
    }

    /// Takes the judge's line for its own, and claims only a mate that that shows. A plan that claims
    /// nothing stays.
    pub fn rest_on(&mut self, position: &Position, look: &Look) {
        if self.combination(position).is_some() || self.is_tactical() {
            *self = Narration { threat: self.threat.take(), ..Narration::bare(self.chosen()) };
        }
        self.line.clone_from(&look.line);
        if let Some(Outcome::Mates(moves)) = Combination::won(position, look).map(|it| it.outcome) {
            *self = Narration {
                claim: Claim::Mate { moves },
                line: look.line.clone(),
                ..Narration::bare(self.chosen())
            };
        }
    }

    /// Gives up the plan's own line, and all that rests on it, for the judge's.
    pub fn replace_line(&mut self, position: &Position, look: &Look) {
        let gain = Combination::won(position, look).filter(|it| !it.is_mate());
        let pawns = gain.as_ref().map_or(0, |gain| gain.size() - gain.at_risk());
        let claim =
            if pawns > 0 { Claim::Material { pawns: pawns.unsigned_abs() } } else { Claim::None };
        let line = gain.map_or_else(|| look.line.clone(), |gain| gain.line);
        let (is_planned, rejected) = (self.is_planned, self.rejected.take());
        *self = Narration { line, claim, is_planned, rejected, ..Narration::bare(self.chosen()) };
    }
}

pub(super) fn score_of(value: Value) -> Score {
    match value.abs() {
        _ if value::is_mate(value) => {
            let mating = Score::mating_in(value::moves_to_mate(value));
            if value > 0 { mating } else { Score(1 - mating.0) }
        }
        LIKELY_MATE.. => Score(value.signum() * MATING_ATTACK),
        _ => Score(100 * value),
    }
}

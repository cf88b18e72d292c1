//! A decision in the forms that people and programs read.

use serde::Serialize;
use shakmaty::{Bitboard, Move, Square};
use stratagem_core::notation::{coordinates, destination, origin, san};
use stratagem_core::{Budget, Position, Stop};
use stratagem_lisp::Host;
use stratagem_planner::explore::Branch;
use stratagem_planner::narrate::{Account, Actor, Claim, Progress, Remark};
use stratagem_planner::{Rulebook, Scripts};
use stratagem_player::{Arbiter, Decision, Nodes, Report, Settings, Source, Survey};

use crate::survey::{self, SoundMove, VisitedMove};

/// More arrows than this hide the board.
const LONGEST_DRAWN_LINE: usize = 7;

/// A position to explain, and the move to judge if the choice is not left to the engine.
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    pub position: &'a Position,
    pub asked: Option<Move>,
    pub settings: &'a Settings,
}

impl Question<'_> {
    /// Answers with a host's knowledge. Faults of scripts go to the error output.
    pub fn put_to(self, host: &Host, stop: Stop) -> Explanation {
        let (book, mut scripts) = (host.rulebook(), host.caller());
        let explanation = self.answer(&book, &mut scripts, self.settings.budget(stop));
        scripts.warn();
        explanation
    }

    pub fn answer(self, book: &Rulebook, scripts: &mut dyn Scripts, budget: Budget) -> Explanation {
        let arbiter = Arbiter::new(book, scripts, self.position, self.settings, budget);
        let decision = match self.asked {
            Some(asked) => Some(arbiter.judge(asked)),
            None if self.position.ending().is_some() => None,
            None => arbiter.decide(),
        };
        Explanation::new(self.position, decision.as_ref())
    }
}

/// Its fields are the JSON of `stratagem explain`, which `docs/commands.md` describes.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    #[serde(skip)]
    pub position: Position,
    pub fen: String,
    #[serde(rename = "move")]
    pub coordinates: Option<String>,
    pub san: Option<String>,
    pub source: Option<Source>,
    pub claim: Claim,
    pub motifs: Vec<String>,
    pub line: Vec<String>,
    pub nodes: Nodes,
    pub text: String,
    threat: Option<Aside>,
    accepted: Option<Aside>,
    rejected: Option<Aside>,
    plan: Option<Plan>,
    goal: Option<String>,
    progress: Vec<Progress>,
    their_plan: Option<Aside>,
    score: Option<SearchScore>,
    visits: Vec<VisitedMove>,
    prospects: Vec<SoundMove>,
    pub(crate) arrows: Vec<Arrow>,
    #[serde(skip)]
    pub(crate) headline: String,
    /// The men of the plan, where they stand now.
    #[serde(skip)]
    pub(crate) actors: Bitboard,
}

#[derive(Debug, Clone, Serialize)]
struct Aside {
    line: Vec<String>,
    text: String,
}

#[derive(Debug, Clone, Serialize)]
struct Plan {
    idea: Option<String>,
    steps: Vec<Step>,
    tree: Option<Branch>,
}

#[derive(Debug, Clone, Serialize)]
struct Step {
    #[serde(rename = "move")]
    coordinates: String,
    text: String,
    rule: Option<String>,
    men: Vec<Actor>,
}

#[derive(Debug, Clone, Serialize)]
struct SearchScore {
    centipawns: Option<i32>,
    mate: Option<i32>,
    depth: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ArrowKind {
    Move,
    Reply,
    Threat,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Arrow {
    #[serde(serialize_with = "square_name")]
    pub from: Square,
    #[serde(serialize_with = "square_name")]
    pub to: Square,
    pub kind: ArrowKind,
}

fn square_name<S: serde::Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(square)
}

impl Explanation {
    fn new(position: &Position, decision: Option<&Decision>) -> Explanation {
        let (chess, account) = (position.chess(), decision.map(|decision| &decision.account));
        let written =
            |line: &[Move]| line.iter().map(|&legal| coordinates(chess, legal)).collect::<Vec<_>>();
        let aside =
            |remark: &Remark| Aside { line: written(&remark.line), text: remark.text.clone() };
        let over = || {
            position
                .ending()
                .map_or_else(String::new, |ending| format!("The game is over. {ending}."))
        };
        Explanation {
            position: position.clone(),
            fen: position.fen(),
            coordinates: account.map(|account| coordinates(chess, account.chosen())),
            san: account.map(|account| san(chess, account.chosen())),
            source: decision.map(|decision| decision.source),
            claim: account.map_or(Claim::None, |account| account.claim),
            motifs: account.map(|account| account.motifs.clone()).unwrap_or_default(),
            line: account.map(|account| written(&account.line)).unwrap_or_default(),
            nodes: decision.map(|decision| decision.nodes).unwrap_or_default(),
            text: decision.map_or_else(over, |decision| crate::text::of(position, decision)),
            threat: account.and_then(|account| account.threat.as_ref()).map(aside),
            rejected: account.and_then(|account| account.rejected.as_ref()).map(aside),
            accepted: account.and_then(|account| account.accepted.as_ref()).map(aside),
            plan: account.and_then(|account| plan(position, account)),
            goal: account.and_then(|account| account.goal.clone()),
            progress: account.map(|account| account.progress.clone()).unwrap_or_default(),
            their_plan: account.and_then(|account| account.their_plan.as_ref()).map(aside),
            score: decision
                .filter(|decision| !matches!(decision.survey, Survey::Visits(_)))
                .and_then(|decision| decision.report.as_ref())
                .filter(|report| report.depth > 0)
                .map(score),
            visits: decision
                .map(|decision| survey::visits(position, &decision.survey))
                .unwrap_or_default(),
            prospects: decision
                .map(|decision| survey::prospects(position, &decision.survey))
                .unwrap_or_default(),
            arrows: account.map(arrows).unwrap_or_default(),
            headline: account.map_or_else(over, |account| account.headline.clone()),
            actors: account.map(|account| actors(position, account)).unwrap_or_default(),
        }
    }

    /// What the opponent threatens, in a sentence.
    pub fn threat(&self) -> Option<&str> {
        self.threat.as_ref().map(|threat| threat.text.as_str())
    }
}

fn plan(position: &Position, account: &Account) -> Option<Plan> {
    let steps = account.steps.iter().map(|step| Step {
        coordinates: coordinates(position.chess(), step.chosen),
        text: step.words.clone(),
        rule: step.rule.clone(),
        men: step.men.clone(),
    });
    (!account.steps.is_empty()).then(|| Plan {
        idea: account.idea.clone(),
        steps: steps.collect(),
        tree: account.tree.clone(),
    })
}

fn score(report: &Report) -> SearchScore {
    let mate = report.score.mate();
    SearchScore { centipawns: mate.is_none().then_some(report.score.0), mate, depth: report.depth }
}

fn arrows(account: &Account) -> Vec<Arrow> {
    let arrow = |(&legal, kind)| Arrow { from: origin(legal), to: destination(legal), kind };
    let drawn = if account.steps.is_empty() { 1 } else { LONGEST_DRAWN_LINE };
    let line = account
        .line
        .iter()
        .take(drawn)
        .zip([ArrowKind::Move, ArrowKind::Reply].into_iter().cycle());
    let threat = account.threat.iter().map(|threat| (&threat.line[0], ArrowKind::Threat));
    line.chain(threat).map(arrow).collect()
}

fn actors(position: &Position, account: &Account) -> Bitboard {
    let tracker = stratagem_core::Tracker::of_game(position);
    let is_actor = |start: Square| {
        account.steps.iter().flat_map(|step| &step.men).any(|man| man.origin == start.to_string())
    };
    let men = tracker.pieces().filter(|&id| tracker.origin(id).is_some_and(is_actor));
    men.filter_map(|id| tracker.square(id)).chain([origin(account.chosen())]).collect()
}

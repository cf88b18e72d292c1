//! A decision in the forms that people and programs read.

use serde::Serialize;
use shakmaty::{Bitboard, Move, Square};
use stratagem_core::Position;
use stratagem_core::notation::{coordinates, origin, san};
use stratagem_planner::Claim;

use crate::diagram::{Arrow, ArrowKind, Diagram};
use crate::english::{self, lines, plan, verdict};
use crate::evidence::Look;
use crate::narrate::{Narration, PlanPiece, PlanProgress};
use crate::reasons::{Kind, Reason, Reasoning};
use crate::scale::Judgement;
use crate::survey::{self, SoundMove, VisitedMove};
use crate::{Branch, Decision, Nodes, Source, Survey};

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
    judgement: Option<Judgement>,
    pub reasons: Vec<ReasonJson>,
    better: Option<String>,
    better_reasons: Vec<ReasonJson>,
    threat: Option<Aside>,
    accepted: Option<Aside>,
    rejected: Option<Aside>,
    plan: Option<PlanJson>,
    goal: Option<String>,
    progress: Vec<ProgressJson>,
    their_plan: Option<Aside>,
    score: Option<SearchScore>,
    visits: Vec<VisitedMove>,
    prospects: Vec<SoundMove>,
    arrows: Vec<Arrow>,
    /// The first paragraph.
    #[serde(skip)]
    pub headline: String,
    #[serde(skip)]
    pub rows: Vec<english::Row>,
    /// The pieces of the plan, where they stand now.
    #[serde(skip)]
    plan_pieces: Bitboard,
}

#[derive(Debug, Clone, Serialize)]
pub struct ReasonJson {
    pub kind: Kind,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    squares: Vec<String>,
    pub text: String,
}

impl ReasonJson {
    pub(crate) fn all(reasons: &[Reason]) -> Vec<ReasonJson> {
        let written = |reason: &Reason| ReasonJson {
            kind: reason.kind,
            line: reason.line.iter().map(|&it| coordinates(reason.position.chess(), it)).collect(),
            theme: reason.theme().map(str::to_owned),
            rule: reason.rule().map(str::to_owned),
            squares: reason.squares().into_iter().map(|square| square.to_string()).collect(),
            text: english::reason(reason),
        };
        reasons.iter().map(written).collect()
    }
}

#[derive(Debug, Clone, Serialize)]
struct ProgressJson {
    #[serde(flatten)]
    progress: PlanProgress,
    text: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
struct Aside {
    line: Vec<String>,
    text: String,
}

#[derive(Debug, Clone, Serialize)]
struct PlanJson {
    idea: Option<String>,
    steps: Vec<PlanStepJson>,
    tree: Option<Branch>,
}

#[derive(Debug, Clone, Serialize)]
struct PlanStepJson {
    #[serde(rename = "move")]
    coordinates: String,
    text: String,
    rule: Option<String>,
    #[serde(rename = "men")]
    pieces: Vec<PlanPiece>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct SearchScore {
    centipawns: Option<i32>,
    mate: Option<i32>,
    depth: u8,
}

impl Explanation {
    /// With no decision, it says how the game has ended.
    pub fn new(position: &Position, decision: Option<&Decision>) -> Explanation {
        let (chess, narration) = (position.chess(), decision.map(|decision| &decision.narration));
        let written =
            |line: &[Move]| line.iter().map(|&legal| coordinates(chess, legal)).collect::<Vec<_>>();
        let aside = |line: &[Move], text: String| Aside { line: written(line), text };
        let none = Reasoning::default();
        let reasoning = decision.map_or(&none, |decision| &decision.reasoning);
        let better = reasoning.better.as_ref().and(reasoning.comparison.as_ref());
        let accepted = decision.and_then(|it| {
            it.acceptances().find(|line| it.narration.line.get(1) != line.line.get(1))
        });
        let progress = narration.iter().flat_map(|narration| &narration.progress);
        let over = || {
            position
                .ending()
                .map_or_else(String::new, |ending| format!("The game is over. {ending}."))
        };
        Explanation {
            position: position.clone(),
            fen: position.fen(),
            coordinates: narration.map(|narration| coordinates(chess, narration.chosen())),
            san: narration.map(|narration| san(chess, narration.chosen())),
            source: decision.map(|decision| decision.source),
            claim: narration.map_or(Claim::None, |narration| narration.claim),
            motifs: narration.map(|narration| narration.motifs.clone()).unwrap_or_default(),
            line: narration.map(|narration| written(&narration.line)).unwrap_or_default(),
            nodes: decision.map(|decision| decision.nodes).unwrap_or_default(),
            text: decision.map_or_else(over, |decision| english::text(position, decision)),
            judgement: reasoning.judgement(),
            reasons: ReasonJson::all(&reasoning.reasons),
            better: better.map(|it| coordinates(chess, it.best.line[0])),
            better_reasons: ReasonJson::all(reasoning.better.as_deref().unwrap_or_default()),
            threat: reasoning.threat.as_ref().map(|it| aside(&it.line, lines::threat_sentence(it))),
            rejected: decision
                .and_then(Decision::rejected)
                .map(|(it, is_hasty)| aside(&it.line, lines::rejection(it, is_hasty))),
            accepted: accepted.map(|it| aside(&it.line, lines::acceptance(it) + ".")),
            plan: narration.and_then(|narration| plan_json(position, narration)),
            goal: narration.and_then(|narration| narration.goal.clone()),
            progress: progress
                .map(|it| ProgressJson { progress: it.clone(), text: plan::progress(it) })
                .collect(),
            their_plan: narration
                .and_then(|it| it.their_plan.as_ref())
                .map(|it| aside(&[it.chosen], plan::their_plan(it))),
            score: decision
                .filter(|decision| !matches!(decision.survey, Survey::Visits(_)))
                .and_then(|decision| decision.report.as_ref())
                .filter(|report| report.depth > 0)
                .map(|report| (&Look::from(report)).into()),
            visits: decision
                .map(|decision| survey::visits(position, &decision.survey))
                .unwrap_or_default(),
            prospects: decision
                .map(|decision| survey::prospects(position, &decision.survey))
                .unwrap_or_default(),
            arrows: decision.map(arrows).unwrap_or_default(),
            headline: decision.map_or_else(over, |decision| verdict::opening(position, decision)),
            rows: decision.map(|it| english::rows(position, it)).unwrap_or_default(),
            plan_pieces: narration
                .map(|narration| plan_pieces(position, narration))
                .unwrap_or_default(),
        }
    }

    /// The board with the plan's pieces and squares marked, and the text under it.
    pub fn for_terminal(&self, style: crate::Style) -> String {
        format!("{}\n\n{}", self.diagram().for_terminal(style), self.text)
    }

    pub fn svg(&self) -> String {
        self.diagram().svg()
    }

    fn diagram(&self) -> Diagram {
        Diagram {
            position: self.position.clone(),
            arrows: self.arrows.clone(),
            marked: self.plan_pieces,
            caption: self.headline.clone(),
            description: self.text.clone(),
        }
    }

    /// Whether the reasons say what is wrong with the move.
    pub fn is_at_fault(&self) -> bool {
        self.better.is_some()
    }

    /// What the opponent threatens, in a sentence.
    pub fn threat(&self) -> Option<&str> {
        self.threat.as_ref().map(|threat| threat.text.as_str())
    }
}

fn plan_json(position: &Position, narration: &Narration) -> Option<PlanJson> {
    let steps = narration.steps.iter().map(|step| PlanStepJson {
        coordinates: coordinates(position.chess(), step.chosen),
        text: plan::deed(step),
        rule: step.rule.clone(),
        pieces: step.pieces.clone(),
    });
    (!narration.steps.is_empty()).then(|| PlanJson {
        idea: plan::idea(&narration.idea),
        steps: steps.collect(),
        tree: narration.tree.clone(),
    })
}

impl From<&Look> for SearchScore {
    fn from(&Look { score, depth, .. }: &Look) -> SearchScore {
        SearchScore {
            centipawns: score.mate().is_none().then_some(score.normalised()),
            mate: score.mate(),
            depth,
        }
    }
}

fn arrows(Decision { narration, reasoning, .. }: &Decision) -> Vec<Arrow> {
    let drawn = match reasoning.reasons.first() {
        Some(it) if matches!(it.kind, Kind::Mates | Kind::Wins | Kind::Draws) => it.line.len(),
        Some(it) if matches!(it.kind, Kind::Allows | Kind::Ignores) => 2,
        _ => 1,
    };
    let threat = reasoning.threat.iter().map(|threat| Arrow::of(threat.line[0], ArrowKind::Threat));
    Arrow::of_line(&narration.line).take(drawn).chain(threat).collect()
}

fn plan_pieces(position: &Position, narration: &Narration) -> Bitboard {
    let tracker = stratagem_core::Tracker::of_game(position);
    let is_plan_piece = |start: Square| {
        narration
            .steps
            .iter()
            .flat_map(|step| &step.pieces)
            .any(|piece| piece.origin == start.to_string())
    };
    let pieces = tracker.pieces().filter(|&id| tracker.origin(id).is_some_and(is_plan_piece));
    pieces.filter_map(|id| tracker.square(id)).chain([origin(narration.chosen())]).collect()
}

impl PartialEq for Explanation {
    fn eq(&self, other: &Explanation) -> bool {
        self.position == other.position && self.text == other.text
    }
}

impl std::fmt::Display for Explanation {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.for_terminal(crate::Style::default()))
    }
}

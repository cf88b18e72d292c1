//! An assessment in the forms that people and programs read.

use serde::Serialize;
use shakmaty::{Bitboard, Color};
use stratagem_core::Position;
use stratagem_core::notation::coordinates;

use super::{Findings, Purpose, SideFindings, StructureFound, TriedPlan};
use crate::diagram::{Arrow, ArrowKind, Diagram};
use crate::english::assessment as english;
use crate::evidence::played_out;
use crate::explanation::SearchScore;
use crate::opening::Opening;
use crate::{Nodes, Style};

/// Its fields are the JSON of `stratagem assess`, which `docs/assess.md` describes.
#[derive(Debug, Clone, Serialize)]
pub struct Assessment {
    pub fen: String,
    pub opening: Option<Opening>,
    score: Option<SearchScore>,
    urgent: Vec<UrgentJson>,
    after: Vec<String>,
    pub structures: Vec<StructureJson>,
    pub white: Option<SideJson>,
    pub black: Option<SideJson>,
    arrows: Vec<Arrow>,
    pub nodes: Nodes,
    pub text: String,
    #[serde(skip)]
    diagram: Diagram,
}

#[derive(Debug, Clone, Serialize)]
struct UrgentJson {
    kind: &'static str,
    line: Vec<String>,
    text: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct StructureJson {
    pub name: String,
    title: String,
    side: &'static str,
    result: Option<&'static str>,
    theory: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct SideJson {
    imbalances: Vec<RemarkJson>,
    pub plans: Vec<PlanJson>,
}

#[derive(Debug, Clone, Serialize)]
struct RemarkJson {
    name: String,
    squares: Vec<String>,
    text: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct PlanJson {
    pub name: String,
    title: Option<String>,
    aim: String,
    reason: Option<String>,
    pub moves: Vec<String>,
    key: String,
    #[serde(rename = "break")]
    pawn_break: Option<String>,
    trades: Option<String>,
    counter: Option<String>,
    masters_pct: Option<u32>,
    fen: String,
    line: Vec<String>,
    arrows: Vec<Arrow>,
    text: String,
}

impl Assessment {
    pub(super) fn new(findings: &Findings, nodes: Nodes) -> Assessment {
        let Findings { position, best, urgency, tactic, sides, .. } = findings;
        let (opening, settled) = (Opening::of_position(position), played_out(position, tactic));
        let text = english::text(findings, opening.as_ref());
        let written =
            |line: &[_]| line.iter().map(|&it| coordinates(position.chess(), it)).collect();
        let urgent = |(kind, line, text): (_, Option<&Vec<_>>, Option<String>)| {
            Some(UrgentJson { kind, line: written(line?), text: text? })
        };
        let urgent = [
            ("tactic", urgency.tactic.as_ref().map(|it| &it.line), english::tactic(findings)),
            ("threat", urgency.threat.as_ref().map(|it| &it.line), english::threat(findings)),
        ]
        .into_iter()
        .filter_map(urgent);
        let side = |side: Color| sides[side].as_ref().map(|it| SideJson::new(it, side, &settled));
        let (arrows, marked) = arrows(findings);
        let (caption, description) = (english::headline(findings), text.clone());
        Assessment {
            fen: position.fen(),
            score: best.as_ref().map(SearchScore::from),
            urgent: urgent.collect(),
            after: written(tactic),
            structures: findings.structures.iter().map(StructureJson::new).collect(),
            white: side(Color::White),
            black: side(Color::Black),
            diagram: Diagram {
                position: position.clone(),
                arrows: arrows.clone(),
                marked,
                caption,
                description,
            },
            opening,
            arrows,
            nodes,
            text,
        }
    }

    /// The board with each side's first plan, and the text under it.
    pub fn for_terminal(&self, style: Style) -> String {
        format!("{}\n\n{}", self.diagram.for_terminal(style), self.text)
    }

    pub fn headline(&self) -> &str {
        &self.diagram.caption
    }

    pub fn svg(&self) -> String {
        self.diagram.svg()
    }
}

impl StructureJson {
    fn new(StructureFound { name, title, side, result, theory }: &StructureFound) -> StructureJson {
        let result = result.map(|it| ["wins", "draws"][it as usize]);
        StructureJson {
            name: name.clone(),
            title: title.clone(),
            side: side.fold_wb("white", "black"),
            result,
            theory: theory.clone(),
        }
    }
}

impl SideJson {
    fn new(findings: &SideFindings, side: Color, position: &Position) -> SideJson {
        let remark = |it: &super::Remark| RemarkJson {
            name: it.name.clone(),
            squares: it.squares.into_iter().map(|square| square.to_string()).collect(),
            text: english::sentence(&it.text),
        };
        SideJson {
            imbalances: findings.remarks.iter().map(remark).collect(),
            plans: findings.plans.iter().map(|it| PlanJson::new(it, side, position)).collect(),
        }
    }
}

impl PlanJson {
    fn new(plan: &TriedPlan, side: Color, position: &Position) -> PlanJson {
        let (trial, key) = (&plan.trial, plan.trial.way.key());
        let is_break = key.is_break(side, position.board());
        let (title, aim) = match &plan.purpose {
            Purpose::Aim { title, aim } => (Some(title.clone()), aim.clone()),
            Purpose::Deed(deed) => (None, deed.clone()),
            Purpose::Reason(reason) => (None, crate::english::reason(reason)),
        };
        PlanJson {
            name: plan.name.clone(),
            title,
            aim,
            reason: plan.idea.as_deref().map(english::sentence),
            moves: english::legs(&trial.way.legs, side, position.board()),
            key: english::last_move(key, side),
            pawn_break: is_break.then(|| english::last_move(key, side)),
            trades: plan.trades.as_deref().map(english::sentence),
            counter: plan.counter.as_ref().map(|it| english::leg(it, !side, position.board())),
            masters_pct: plan.masters.map(|it| it.percent()),
            fen: trial.start.fen(),
            line: trial.line.iter().map(|&it| coordinates(trial.start.chess(), it)).collect(),
            arrows: plan_arrows(plan, side, position).collect(),
            text: english::plan(plan, position),
        }
    }
}

fn plan_arrows<'a>(
    plan: &'a TriedPlan,
    side: Color,
    position: &'a Position,
) -> impl Iterator<Item = Arrow> + 'a {
    plan.trial.way.legs.iter().flat_map(move |leg| {
        leg.path.windows(2).map(move |hop| {
            let is_last = hop[1] == leg.goal() && leg.is_break(side, position.board());
            let kind = if is_last {
                ArrowKind::Break
            } else {
                side.fold_wb(ArrowKind::White, ArrowKind::Black)
            };
            Arrow { from: hop[0], to: hop[1], kind }
        })
    })
}

/// Those of a tactic, or else of the threat and each side's first plan; and the pieces that move.
fn arrows(Findings { position, urgency, sides, .. }: &Findings) -> (Vec<Arrow>, Bitboard) {
    let first = |side: Color| {
        sides[side]
            .iter()
            .flat_map(|it| it.plans.first())
            .flat_map(move |it| plan_arrows(it, side, position))
    };
    let threat = urgency.threat.iter().map(|it| Arrow::of(it.line[0], ArrowKind::Threat));
    let arrows: Vec<Arrow> = match &urgency.tactic {
        Some(tactic) => Arrow::of_line(&tactic.line).collect(),
        None => Color::ALL.into_iter().flat_map(first).chain(threat).collect(),
    };
    let movers =
        arrows.iter().filter(|it| !matches!(it.kind, ArrowKind::Threat | ArrowKind::Reply));
    let marked = movers.map(|it| it.from).collect::<Bitboard>() & position.board().occupied();
    (arrows, marked)
}

impl PartialEq for Assessment {
    fn eq(&self, other: &Assessment) -> bool {
        self.fen == other.fen && self.text == other.text
    }
}

impl std::fmt::Display for Assessment {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.for_terminal(Style::default()))
    }
}

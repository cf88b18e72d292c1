//! What a position is about, and each side's plans. Scripts name the structure and propose the plans,
//! and a judge tries each of them. `docs/assess.md` describes the method.

mod advice;
mod atlas;
mod choice;
mod legs;
mod manoeuvre;
mod part;
mod prospect;
mod report;
mod sequel;
pub mod sight;
pub mod trial;

use shakmaty::{ByColor, Color, Move};
use stratagem_core::Position;
use stratagem_rules::pattern::Limits;
use stratagem_rules::{Imbalance, Share, Theory};
use stratagem_search::Score;

pub use atlas::atlas;
use choice::PlanChooser;
pub use legs::{Leg, LegKind, ways};
pub use part::PlanPart;
use prospect::Prospect;
pub use report::{Assessment, PlanJson};
use sequel::Sequel;
use sight::{Named, Remark, Sight};
use trial::Trial;

use crate::evidence::{Allowance, Evidence, Look, played_out};
use crate::reasons::{Kind, Reason, Reasoner, Urgency};
use crate::scale;

/// Each question gets such a part of what is left of the budget: for the best move, for what is
/// urgent, for one of a side's best lines, for the end of that, and for a move of a plan.
const BEST_PART: u32 = 5;
const URGENCY_PART: u32 = 36;
const LINE_PART: u32 = 12;
const SEQUEL_PART: u32 = 60;
const TRIAL_PART: u32 = 46;
/// In plies: after no longer a tactic is the position that it leads to assessed instead.
const LONGEST_TACTIC: usize = 7;
/// In centipawns: where a pass costs more, the waiting side's plans start after the best move instead.
const TEMPO: i32 = 90;
/// In centipawns from level: beyond this, something else matters more than what the books say of a structure.
const BALANCED: i32 = 150;

/// An assessment as data. Its only words are those that scripts supplied.
pub(crate) struct Findings {
    pub position: Position,
    /// The best play, unless the game is over or there was no time.
    pub best: Option<Look>,
    pub urgency: Urgency,
    /// All that follows is about the position after these moves.
    pub tactic: Vec<Move>,
    pub structures: Vec<StructureFound>,
    pub sides: ByColor<Option<SideFindings>>,
}

pub(crate) struct StructureFound {
    pub name: String,
    pub title: String,
    pub side: Color,
    /// With theory's words, where the judge agrees.
    pub result: Option<Theory>,
    pub theory: Option<String>,
}

pub(crate) struct SideFindings {
    pub remarks: Vec<Remark>,
    /// The best first.
    pub plans: Vec<TriedPlan>,
}

pub(crate) struct TriedPlan {
    pub name: String,
    pub theme: String,
    /// The name of the one that it belongs to.
    pub structure: Option<String>,
    pub purpose: Purpose,
    pub idea: Option<String>,
    pub trades: Option<String>,
    pub counter: Option<Leg>,
    pub trial: Trial,
    pub masters: Option<Share>,
}

pub(crate) enum Purpose {
    /// The words of the aim follow "to".
    Aim { title: String, aim: String },
    /// What its last move does, where no script has a name for the plan.
    Deed(String),
    /// Why the best move comes before any plan.
    Reason(Box<Reason>),
}

impl TriedPlan {
    fn new(name: String, purpose: Purpose, trial: Trial) -> TriedPlan {
        TriedPlan {
            theme: name.clone(),
            name,
            structure: None,
            purpose,
            idea: None,
            trades: None,
            counter: None,
            trial,
            masters: None,
        }
    }
}

/// Assesses a position for some sides, on the budget of the reasoner's evidence.
pub fn assess(reasoner: &mut Reasoner, position: &Position, sides: &[Color]) -> Assessment {
    let best = best_play(reasoner.evidence, position, BEST_PART);
    allow(reasoner.evidence, URGENCY_PART);
    let urgency = best.as_ref().map(|it| reasoner.urgency(position, it)).unwrap_or_default();
    let is_decided = |it: &Reason| matches!(it.kind, Kind::Mates | Kind::Draws);
    let is_over = urgency.tactic.as_ref().is_some_and(is_decided) || position.ending().is_some();
    let tactic = urgency.tactic.as_ref().filter(|it| !is_over && it.line.len() <= LONGEST_TACTIC);
    let tactic = tactic.map(|it| it.line.clone()).unwrap_or_default();
    let settled = played_out(position, &tactic);
    let look = best_play(reasoner.evidence, &settled, 2 * BEST_PART);
    let mut sight =
        Sight::new(&reasoner.book.coaching, &settled, &Limits::of(&reasoner.evidence.budget));
    sight.tables.score = look.as_ref().map(|it| scale::centipawns(it.score) as i32);
    let structures =
        sight.structures.iter().map(|it| structure(&sight, it, look.as_ref())).collect();
    let prospects = look
        .filter(|_| !is_over)
        .map(|it| prospects(reasoner.evidence, &settled, it, urgency.threat.is_some()))
        .unwrap_or_default();
    let sides = match is_over {
        true => ByColor::default(),
        false => of_sides(reasoner, &sight, &prospects, sides),
    };
    let findings =
        Findings { position: position.clone(), best, urgency, tactic, structures, sides };
    Assessment::new(&findings, reasoner.evidence.spent())
}

fn allow(evidence: &mut Evidence, part: u32) {
    evidence.allow(Allowance::part_of(&evidence.budget, part));
}

fn best_play(evidence: &mut Evidence, position: &Position, part: u32) -> Option<Look> {
    allow(evidence, part);
    position.ending().is_none().then(|| evidence.best(position))?
}

fn structure(sight: &Sight, named: &Named, best: Option<&Look>) -> StructureFound {
    let Named { structure, side, .. } = *named;
    let score =
        best.map(|it| Score(if side == sight.tables.turn { it.score.0 } else { -it.score.0 }));
    let result =
        structure.result.filter(|&it| score.is_some_and(|score| trial::bears_out(score, it)));
    let theory = structure.theory.as_ref().filter(|_| result == structure.result);
    let [title, theory] =
        [Some(&structure.title), theory].map(|it| it.map(|it| sight.words(named, it)));
    StructureFound {
        name: structure.name.clone(),
        title: title.unwrap_or_default(),
        theory,
        side,
        result,
    }
}

/// The side to move's, and then the other's.
fn prospects(
    evidence: &mut Evidence,
    position: &Position,
    best: Look,
    is_threatened: bool,
) -> Vec<Prospect> {
    allow(evidence, LINE_PART);
    let mut with_best = |at: Position| evidence.best(&at).map(|look| (at, look));
    let passed = position.pass().filter(|_| !is_threatened).and_then(&mut with_best);
    let passed =
        passed.filter(|(_, look)| (look.clamped_score() + best.clamped_score()).abs() <= TEMPO);
    let waiting = passed.or_else(|| with_best(position.play(best.line[0])));
    let starts = [(position.clone(), best)].into_iter().chain(waiting);
    let mut prospects: Vec<Prospect> =
        starts.map(|(start, best)| Prospect::new(evidence, start, best)).collect();
    allow(evidence, SEQUEL_PART);
    prospects.iter_mut().for_each(|it| it.draw_out(evidence));
    prospects
}

fn of_sides<'a>(
    reasoner: &mut Reasoner<'a, '_>,
    sight: &Sight<'a>,
    prospects: &[Prospect],
    sides: &[Color],
) -> ByColor<Option<SideFindings>> {
    allow(reasoner.evidence, TRIAL_PART * sides.len() as u32 / 2);
    let mut plans = ByColor::<Vec<TriedPlan>>::default();
    for own in prospects.iter().filter(|it| sides.contains(&it.start.turn())) {
        plans[own.start.turn()] = PlanChooser { reasoner, sight, prospects, own }.plans();
    }
    let later = prospects.first().map(|it| Sequel::new(reasoner, sight, it));
    let is_balanced = sight.tables.score.is_none_or(|it| it.abs() <= BALANCED);
    // What the books say of a structure is told only of the weightiest for which a plan stands.
    let has_plan =
        |name: &String| plans.iter().flatten().any(|it| it.structure.as_ref() == Some(name));
    let leading = sight.structures.iter().map(|it| it.structure.name.clone()).find(has_plan);
    plans.zip_color().map(|(side, plans)| {
        let is_typical = |name: &String| is_balanced && Some(name) == leading.as_ref();
        let has_plan = |theme: &String| plans.iter().any(|it| it.theme == *theme);
        let lasts = |it: &Imbalance, remark: &Remark| {
            later.as_ref().is_none_or(|later| later.bears_out(it, remark, side))
        };
        // What a plan is about to change need not last, and neither need a remark on the structure as it stands.
        let is_borne_out = |it: &Imbalance, remark: &Remark| {
            it.plan_theme
                .as_ref()
                .map_or_else(|| !it.setting.structures.is_empty() || lasts(it, remark), has_plan)
        };
        let remarks = sight.remarks(side, is_typical, is_borne_out);
        sides.contains(&side).then_some(SideFindings { remarks, plans })
    })
}

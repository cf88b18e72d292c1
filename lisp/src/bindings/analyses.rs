//! The native planner's searches, and the budget that they and scripts share.

use std::fmt;
use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::{Position, budget};
use stratagem_explain::narrate::as_script_plan;
use stratagem_explain::{Branch, Narration, narrate};
use stratagem_planner::{Analysis, Claim, Inspector, Planner, ScriptPlan};
use stratagem_rules::Rulebook;

use super::search::moves_at;
use crate::plan_value::PlanValue;
use crate::task::{start_glance, start_planner};
use crate::values::{Handle, number, or_false};
use crate::world::{World, with_world};
use crate::{
    Arguments, NativeResult, ScriptValue, Section, SteelVal, allowance, list, native, wrap,
};

const DEFAULT_NODES: u64 = 1_000;

/// The limits that the values of `#:nodes` and `#:time` give, by their indices.
pub(super) fn limits(
    arguments: &Arguments,
    nodes: Option<usize>,
    time: Option<usize>,
) -> Result<(Option<u64>, Option<Duration>), String> {
    let nodes = nodes.map(|index| {
        u64::try_from(arguments.integer(index)?)
            .map_err(|_| "#:nodes cannot be negative".to_owned())
    });
    let time = time.map(|index| {
        budget::duration(arguments.number(index)?)
            .ok_or_else(|| "#:time takes seconds, from 0 up".to_owned())
    });
    Ok((nodes.transpose()?, time.transpose()?))
}

struct AnalysisValue {
    position: Position,
    best: ScriptPlan,
    threat: Option<ScriptPlan>,
    tried: Vec<ScriptPlan>,
    nodes: u64,
}

impl fmt::Display for AnalysisValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = stratagem_core::notation::numbered_line(self.position.chess(), &self.best.line);
        write!(out, "{line} ({} nodes)", self.nodes)
    }
}

impl ScriptValue for Handle<AnalysisValue> {
    const KIND: &'static str = "an analysis";
}

/// Runs the planner within the options of a call. With no move to choose from, the value is `#f`.
fn start<T: Send + 'static>(
    arguments: &Arguments,
    read: fn(&Analysis, Narration) -> Option<T>,
    value: fn(&Position, T) -> SteelVal,
) -> NativeResult {
    let (position, book) = (arguments.position(0)?, with_world(World::rulebook));
    let [nodes, time, moves, rules] =
        arguments.keywords(1, ["#:nodes", "#:time", "#:moves", "#:rules"])?;
    let (nodes, time) = limits(arguments, nodes, time)?;
    let moves = moves
        .map_or(Ok(position.legal_moves().to_vec()), |it| moves_at(arguments, it, &position))?;
    let rules = rules.map(|index| rules_at(arguments, index, &book)).transpose()?;
    let nodes = nodes.or(time.is_none().then_some(DEFAULT_NODES));
    start_planner(position.clone(), (nodes, time), move |book, planner| {
        let (analysis, nodes) = among(planner, moves, rules);
        let found = analysis.and_then(|it| read(&it, narrate(book, &it).swap_remove(0)));
        (nodes, move || Ok(or_false(found.map(|it| value(&position, it)))))
    })
}

fn rules_at(arguments: &Arguments, index: usize, book: &Rulebook) -> Result<Vec<usize>, String> {
    let names = arguments.items(index)?;
    (0..names.len()).map(|it| book.index_of(&Arguments(&names).word(it)?)).collect()
}

/// With the nodes that were spent.
fn among(
    planner: Planner,
    mut moves: Vec<Move>,
    rules: Option<Vec<usize>>,
) -> (Option<Analysis>, u64) {
    let mut inspector = Inspector::from(planner);
    if let Some(rules) = rules {
        let mut proposals = inspector.survey();
        proposals.retain(|it| rules.iter().any(|&rule| it.plan.has_rule(rule)));
        moves.retain(|&own| proposals.iter().any(|it| it.chosen == own));
    }
    let analysis = (!moves.is_empty()).then(|| inspector.analyse(&moves, u64::MAX));
    (analysis, inspector.nodes())
}

fn plan_of(analysis: &Analysis, narration: &Narration) -> ScriptPlan {
    as_script_plan(&analysis.tree.root().position, narration)
}

fn whole(analysis: &Analysis, narration: Narration) -> Option<AnalysisValue> {
    let position = analysis.tree.root().position.clone();
    let threat = analysis.threat.as_ref().zip(position.pass());
    let tried = Branch::all(&analysis.tree).iter().filter_map(Branch::as_script_plan).collect();
    Some(AnalysisValue {
        best: plan_of(analysis, &narration),
        threat: threat
            .map(|(it, passed)| threat_plan(&passed, &it.line.moves(), it.outcome.claim())),
        tried,
        nodes: analysis.nodes,
        position,
    })
}

fn threat_plan(passed: &Position, line: &[Move], claim: Claim) -> ScriptPlan {
    as_script_plan(passed, &Narration { line: line.to_vec(), claim, ..Narration::bare(line[0]) })
}

fn threat(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    start_glance(position.clone(), DEFAULT_NODES, move |mut inspector| {
        let found = inspector.threat_line().zip(position.pass());
        (inspector.nodes(), move || {
            let plan = |((line, claim), passed): ((Vec<Move>, Claim), Position)| {
                PlanValue::of(&passed, threat_plan(&passed, &line, claim))
            };
            Ok(or_false(found.map(plan)))
        })
    })
}

fn part(arguments: &Arguments, part: fn(&AnalysisValue) -> SteelVal) -> NativeResult {
    Ok(part(&*arguments.value::<Handle<AnalysisValue>>(0)?))
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "The native planner", natives: &[
    native("(explore position option ...)", "The plan that stands up best when the planner checks it, or #f where PUCT had to choose. The options are #:nodes (1000 if no limit is given); #:time, in seconds; #:moves, with a list to choose from; and #:rules, with the rules that may propose the first move.",
        |arguments| start(arguments, |analysis, it| (it.is_planned && !it.is_unproved).then(|| plan_of(analysis, &it)), PlanValue::of)).task(),
    native("(prove position option ...)", "The same, but only a plan that mates, wins material or draws by force; otherwise #f.",
        |arguments| start(arguments, |analysis, it| it.is_tactical().then(|| plan_of(analysis, &it)), PlanValue::of)).task(),
    native("(threat position)", "The plan by which the opponent would mate or win material after a pass, or #f.", threat).task(),
    native("(analyse position option ...)", "All that the planner finds, with the options of explore; or #f if there is no move.",
        |arguments| start(arguments, whole, |_, analysis| wrap(Handle::new(analysis)))).task(),
    native("(analysis-plan analysis)", "The move that it chose, as a plan with its claim, line, words and branches.",
        |arguments| part(arguments, |it| PlanValue::of(&it.position, it.best.clone()))),
    native("(analysis-threat analysis)", "The opponent's plan after a pass, or #f.",
        |arguments| part(arguments, |it| or_false(it.threat.clone().zip(it.position.pass()).map(|(plan, passed)| PlanValue::of(&passed, plan))))),
    native("(analysis-tree analysis)", "A plan for each move that was tried, the best first, with all that was tried after it as its branches.",
        |arguments| part(arguments, |it| list(it.tried.iter().map(|plan| PlanValue::of(&it.position, plan.clone()))))),
    native("(analysis-nodes analysis)", "The nodes that it took.", |arguments| part(arguments, |it| number(it.nodes as f64))),
    native("(nodes-left)", "The nodes that the player on move may still spend, or #f without a limit.",
        |_| Ok(or_false(allowance::left().map(|left| left.remaining() as f64).filter(|nodes| *nodes < 1e15).map(number)))),
    native("(time-left)", "The seconds that the script may still take for this move, or #f without a limit.", |_| {
        let deadline = allowance::left().and_then(|left| left.deadline());
        Ok(or_false(deadline.map(|end| SteelVal::NumV(end.saturating_duration_since(Instant::now()).as_secs_f64()))))
    }),
]};

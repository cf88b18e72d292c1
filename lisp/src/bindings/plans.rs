//! Plans as values, and the planner.

use std::time::Duration;

use steel::SteelVal;
use stratagem_core::budget;
use stratagem_explain::{diagnosis, examples, narrate};
use stratagem_planner::ScriptPlan;

use crate::native::word_of;
use crate::task::start_planner;
use crate::values::{self, PlanValue, move_from, number, or_false};
use crate::world::{World, with_world};
use crate::{
    Arguments, NativeResult, Section, allowance, list, move_value, native, symbol, text, wrap,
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

fn make_plan(arguments: &Arguments) -> NativeResult {
    let start = arguments.position(0)?;
    let [say, aim, motif] = arguments.keywords(2, ["#:say", "#:aim", "#:motif"])?;
    let moves = arguments.items(1).unwrap_or_else(|_| vec![arguments.0[1].clone()]);
    let (mut position, mut line) = (start.clone(), Vec::new());
    for value in &moves {
        if let Some(&last) = line.last() {
            allowance::spend()?;
            position = position.play(last);
        }
        line.push(move_from(value, &position)?);
    }
    if line.is_empty() {
        return Err("a plan needs at least one move".to_owned());
    }
    let text_at =
        |index: Option<usize>| index.map_or(Ok(String::new()), |index| arguments.word(index));
    let (words, aim) = (text_at(say)?, text_at(aim)?);
    let motifs = motif
        .map(|index| arguments.items(index).unwrap_or_else(|_| vec![arguments.0[index].clone()]));
    let motifs: Option<Vec<String>> = motifs.unwrap_or_default().iter().map(word_of).collect();
    let motifs = motifs.ok_or("#:motif takes a name or a list of names")?;
    Ok(wrap(PlanValue {
        position: start,
        advice: ScriptPlan { line, words, aim, motifs, ..ScriptPlan::default() },
    }))
}

fn proposals(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    start_planner(position.clone(), (Some(DEFAULT_NODES), None), move |_, planner| {
        let mut inspector = planner.into();
        let plans = diagnosis::survey(&mut inspector).into_iter();
        let values =
            plans.map(move |advice| wrap(PlanValue { position: position.clone(), advice }));
        (inspector.nodes(), move || Ok(list(values)))
    })
}

fn why_not(arguments: &Arguments) -> NativeResult {
    let (name, position) = (arguments.word(0)?, arguments.position(1)?);
    let rule = with_world(World::rulebook).rule_named(&name)?.clone();
    start_planner(position, (Some(examples::nodes_for(&rule)), None), move |_, planner| {
        let mut inspector = planner.into();
        let answer = diagnosis::diagnose(&mut inspector, &rule);
        (inspector.nodes(), move || Ok(text(answer)))
    })
}

fn explore(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    let [nodes, time] = arguments.keywords(1, ["#:nodes", "#:time"])?;
    let (nodes, time) = limits(arguments, nodes, time)?;
    let nodes = nodes.or(time.is_none().then_some(DEFAULT_NODES));
    start_planner(position.clone(), (nodes, time), move |book, planner| {
        let analysis = (!position.legal_moves().is_empty()).then(|| planner.choose(0));
        let narration = analysis.as_ref().map(|analysis| narrate(book, analysis).swap_remove(0));
        let advice = narration.filter(|it| it.is_planned && !it.is_unproved).map(|it| it.advice());
        (analysis.map_or(0, |analysis| analysis.nodes), move || {
            Ok(or_false(advice.map(|advice| wrap(PlanValue { position, advice }))))
        })
    })
}

fn of_plan(arguments: &Arguments, part: fn(PlanValue) -> SteelVal) -> NativeResult {
    arguments.value(0).map(part)
}

fn line(plan: PlanValue) -> SteelVal {
    let mut position = plan.position;
    list(plan.advice.line.into_iter().map(|chosen| {
        let after = position.play(chosen);
        move_value(&std::mem::replace(&mut position, after), chosen)
    }))
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Plans", natives: &[
    native("(proposals position)", "A list of every plan that the rules propose, unchecked. Each prints with its rules and their bindings.", proposals).task(),
    native("(why-not rule position)", "Why a rule does not fire, as a string that names the first condition that fails; or else the moves that it proposes.", why_not).task(),
    native("(explore position option ...)", "The plan that stands up best when the planner checks it, or #f where PUCT had to choose. The options are #:nodes (1000 if no limit is given) and #:time, in seconds.", explore).task(),
    native("(make-plan position moves option ...)", "A plan from a move, or from a list of moves and replies. The options are #:say with its words, #:aim with what it is for, and #:motif.", make_plan),
    native("(plan-move plan)", "The first move.", |arguments| of_plan(arguments, |plan| move_value(&plan.position, plan.advice.line[0]))),
    native("(plan-line plan)", "The moves and expected replies.", |arguments| of_plan(arguments, line)),
    native("(plan-words plan)", "What the first move does, as a string.", |arguments| of_plan(arguments, |plan| text(plan.advice.words))),
    native("(plan-aim plan)", "What it is for, as a string.", |arguments| of_plan(arguments, |plan| text(plan.advice.aim))),
    native("(plan-motifs plan)", "The names of its motifs.", |arguments| of_plan(arguments, |plan| list(plan.advice.motifs.iter().map(symbol)))),
    native("(plan-rules plan)", "The names of the rules behind it.", |arguments| of_plan(arguments, |plan| list(plan.advice.rules.iter().map(symbol)))),
    native("(plan-bindings plan)", "For a proposal, the match of each of its rules.",
        |arguments| of_plan(arguments, |plan| list(plan.advice.bindings.iter().map(|bindings| values::bindings(bindings))))),
    native("(nodes-left)", "The nodes that the player on move may still spend, or #f without a limit.",
        |_| Ok(or_false(allowance::left().map(|left| left.remaining() as f64).filter(|nodes| *nodes < 1e15).map(number)))),
    native("(time-left)", "The seconds that the script may still take for this move, or #f without a limit.", |_| {
        let deadline = allowance::left().and_then(|left| left.deadline());
        Ok(or_false(deadline.map(|end| SteelVal::NumV(end.saturating_duration_since(std::time::Instant::now()).as_secs_f64()))))
    }),
]};

//! Plans as values, and the explorer.

use std::time::Duration;

use steel::SteelVal;
use stratagem_core::budget;
use stratagem_planner::explore::Explorer;
use stratagem_planner::{Advice, examples};

use crate::native::word_of;
use crate::values::{self, PlanValue, move_from, number, or_false};
use crate::world::{World, with_world};
use crate::{
    Arguments, Outcome, Section, allowance, list, move_value, native, start_task, symbol, text,
    wrap,
};

const DEFAULT_NODES: u64 = 1_000;

/// The limits that the values of `#:nodes` and `#:time` give, by their indices.
pub fn limits(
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

fn make_plan(arguments: &Arguments) -> Outcome {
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
        advice: Advice { line, words, aim, motifs, ..Advice::default() },
    }))
}

fn proposals(arguments: &Arguments) -> Outcome {
    let position = arguments.position(0)?;
    start_task(Some(DEFAULT_NODES), None, move |book, scripts, budget| {
        let mut explorer = Explorer::new(book, scripts, &position, budget);
        let advice = explorer.survey();
        (explorer.nodes(), move || {
            Ok(list(
                advice
                    .into_iter()
                    .map(|advice| wrap(PlanValue { position: position.clone(), advice })),
            ))
        })
    })
}

fn why_not(arguments: &Arguments) -> Outcome {
    let (name, position) = (arguments.word(0)?, arguments.position(1)?);
    let rule = with_world(World::rulebook).rule_named(&name)?.clone();
    start_task(Some(examples::nodes_for(&rule)), None, move |book, scripts, budget| {
        let mut explorer = Explorer::new(book, scripts, &position, budget);
        let answer = explorer.diagnose(&rule);
        (explorer.nodes(), move || Ok(text(answer)))
    })
}

fn explore(arguments: &Arguments) -> Outcome {
    let position = arguments.position(0)?;
    let [nodes, time] = arguments.keywords(1, ["#:nodes", "#:time"])?;
    let (nodes, time) = limits(arguments, nodes, time)?;
    start_task(
        nodes.or(time.is_none().then_some(DEFAULT_NODES)),
        time,
        move |book, scripts, budget| {
            let mut explorer = Explorer::new(book, scripts, &position, budget);
            let account = (!position.legal_moves().is_empty()).then(|| explorer.choose_move());
            let advice = account
                .filter(|account| account.is_planned && !account.is_weighed)
                .map(|account| account.advice());
            (explorer.nodes(), move || {
                Ok(or_false(advice.map(|advice| wrap(PlanValue { position, advice }))))
            })
        },
    )
}

fn of_plan(arguments: &Arguments, part: fn(PlanValue) -> SteelVal) -> Outcome {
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
    native("(explore position option ...)", "The plan that stands up best when the explorer checks it, or #f where a move could only be weighed. The options are #:nodes (1000 if no limit is given) and #:time, in seconds.", explore).task(),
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

//! Assessments in Scheme, and the structures and plans that they are made from.

use shakmaty::Color;
use stratagem_core::Budget;
use stratagem_engine::{Session, Settings};
use stratagem_explain::Assessment;
use stratagem_explain::assess::sight::Sight;
use stratagem_rules::pattern::Limits;

use super::analyses::limits;
use crate::native::syntax;
use crate::values::datum;
use crate::world::World;
use crate::{
    Arguments, NativeResult, ScriptValue, Section, SteelVal, allowance, list, native, start_task,
    symbol, text, with_world, wrap,
};

impl ScriptValue for Assessment {
    const KIND: &'static str = "an assessment";
}

fn assess(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    let [side, nodes, time] = arguments.keywords(1, ["#:side", "#:nodes", "#:time"])?;
    let (side, (nodes, time)) =
        (side.map(|index| arguments.colour(index)).transpose()?, limits(arguments, nodes, time)?);
    let player = allowance::player();
    let (weights, tablebases) = (player.weights.clone(), player.tablebases.clone());
    let settings = Settings { nodes, time, weights, tablebases, ..Settings::default() };
    start_task(nodes, settings.time_limit(), move |host, budget| {
        let mut session = Session::new(host, settings);
        let assessment = session.assess(&position, side, Some(budget));
        session.warn();
        (assessment.nodes.planner + assessment.nodes.search, move || {
            player.count_as_search(assessment.nodes.search);
            Ok(wrap(assessment))
        })
    })
}

fn plans(arguments: &Arguments) -> NativeResult {
    let assessment: Assessment = arguments.value(0)?;
    let side = arguments.colour(1)?.fold_wb(assessment.white, assessment.black);
    let plan = |it: stratagem_explain::assess::PlanJson| {
        list([symbol(it.name)].into_iter().chain(it.moves.iter().map(text)))
    };
    Ok(list(side.into_iter().flat_map(|it| it.plans).map(plan)))
}

fn on_sight(arguments: &Arguments, look: impl FnOnce(&Sight) -> Vec<SteelVal>) -> NativeResult {
    let (position, book) = (arguments.position(0)?, with_world(World::rulebook));
    Ok(list(look(&Sight::new(&book.coaching, &position, &Limits::of(&Budget::of_nodes(0))))))
}

fn structures(arguments: &Arguments) -> NativeResult {
    let side = |side: Color| symbol(side.fold_wb("white", "black"));
    on_sight(arguments, |sight| {
        sight
            .structures
            .iter()
            .map(|it| list([symbol(&it.structure.name), side(it.side)]))
            .collect()
    })
}

fn imbalances(arguments: &Arguments) -> NativeResult {
    let side = arguments.colour(1)?;
    on_sight(arguments, |sight| {
        sight.imbalances(side).iter().map(|(it, ..)| symbol(&it.name)).collect()
    })
}

fn candidate_plans(arguments: &Arguments) -> NativeResult {
    let side = arguments.colour(1)?;
    on_sight(arguments, |sight| {
        sight.candidates(side, |_| true).iter().map(|it| symbol(&it.plan.name)).collect()
    })
}

fn use_plan_rates(arguments: &Arguments) -> NativeResult {
    let (version, rates) = (arguments.integer(0)? as f64, datum(&arguments.0[1])?);
    let entries = rates.list().ok_or("the rates should be a list")?;
    with_world(|world| world.knowledge_mut().coaching.use_rates(version, entries))
        .map_err(|it| it.0)?;
    Ok(SteelVal::Void)
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Assessments", natives: &[
    native("(assess position option ...)", "What the position is about, and each side's plans, as a value that prints as the command does. The options are #:side, #:nodes and #:time.", assess).task(),
    native("(assessment-plans assessment colour)", "A side's plans that have stood their trial, the best first, each as a list of its name and its moves.", plans),
    native("(assessment-text assessment)", "The words, as a string.", |arguments| arguments.value(0).map(|it: Assessment| text(it.text))),
    native("(assessment->svg assessment)", "The board with the plans' arrows, as the text of an SVG file.", |arguments| arguments.value(0).map(|it: Assessment| text(it.svg()))),
    native("(position-structures position)", "The structures that an assessment would name, each with the colour that is White in its diagram.", structures),
    native("(position-imbalances position colour)", "The names of all a side's imbalances, the weightiest first.", imbalances),
    native("(candidate-plans position colour)", "The names of the plans that apply for a side, the weightiest first. None has been tried.", candidate_plans),
    native("(position-opening position)", "The name of the opening by which the position was reached, or #f.",
        |arguments| Ok(stratagem_explain::opening::Opening::of_position(&arguments.position(0)?).map_or(SteelVal::BoolV(false), |it| text(it.name)))),
    syntax("(define-structure name help #:keyword value ...)", "Defines or replaces a pawn structure or a type of ending. The keywords are #:name, #:when, #:theme, #:weight, #:white, #:black, #:result, #:theory, #:example and #:near-miss."),
    syntax("(define-imbalance name help #:keyword value ...)", "Defines or replaces an asset or a weakness. The keywords are #:in, #:side, #:when, #:theme, #:with, #:weight, #:say, #:example and #:near-miss."),
    syntax("(define-plan name help #:keyword value ...)", "Defines or replaces a plan for assessments. The keywords are #:in, #:side, #:name, #:when, #:moves, #:aim, #:idea, #:trade, #:counter, #:result, #:theme, #:weight, #:example and #:near-miss."),
    native("(use-plan-rates! version rates)", "Replaces the masters' figures by which plans are ranked, as stratagem masters writes them. The version is 1.", use_plan_rates),
    native("(structures-page)", "Every structure with its diagram, its plans and the masters' figures, in Markdown.",
        |_| Ok(text(stratagem_explain::assess::atlas(&with_world(World::rulebook).coaching)))),
]};

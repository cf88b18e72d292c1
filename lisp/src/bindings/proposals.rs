//! What the rules propose, for planners that do their own searching.

use std::cmp::Reverse;

use shakmaty::{Move, Square};
use stratagem_core::Position;
use stratagem_core::notation::{destination, origin};
use stratagem_core::text::suggestion;
use stratagem_explain::{diagnosis, examples};
use stratagem_planner::{Claim, Inspector, Plan, Proposal, Surveyed};
use stratagem_rules::pattern::Threat;
use stratagem_rules::{Purpose, Rulebook};

use crate::plan_value::{PlanValue, Proposed};
use crate::task::{start_glance, start_planner};
use crate::values::{datum, unwrap};
use crate::world::{World, with_world};
use crate::{Arguments, NativeResult, Section, SteelVal, list, native, text};

/// For finding the threat that the defences meet.
const THREAT_NODES: u64 = 1_000;

/// Which rules are asked.
enum Asked {
    All,
    For(Purpose),
    Serving(usize, Vec<Square>),
}

fn proposals(arguments: &Arguments) -> NativeResult {
    let (position, book) = (arguments.position(0)?, with_world(World::rulebook));
    let [purpose, goal, rule, against] =
        arguments.keywords(1, ["#:for", "#:goal", "#:rule", "#:against"])?;
    let rule = rule.map(|index| book.index_of(&arguments.word(index)?)).transpose()?;
    let asked = match (purpose, goal) {
        (Some(_), Some(_)) => return Err("it takes #:for or #:goal, but not both".to_owned()),
        (Some(index), _) => Asked::For(Purpose::named(&arguments.word(index)?)?),
        (_, Some(index)) => goal_from(&arguments.0[index], &book)?,
        _ => match rule.map(|index| book.rules[index].purpose) {
            Some(Purpose::Serves(_)) | None => Asked::All,
            Some(purpose) => Asked::For(purpose),
        },
    };
    let threat = against.map(|index| threat_from(arguments, index, &position)).transpose()?;
    if matches!(asked, Asked::For(Purpose::Repair)) && threat.is_none() {
        return Err("repairs need #:against, with the plan that refutes a move".to_owned());
    }
    start_glance(position.clone(), THREAT_NODES, move |mut inspector| {
        let mut found = ask(&mut inspector, asked, threat);
        found.retain(|(it, _)| rule.is_none_or(|rule| it.plan.has_rule(rule)));
        (inspector.nodes(), move || {
            let value = |(Proposal { chosen, plan, .. }, prior): (Proposal, f32)| {
                PlanValue::proposed(
                    &position,
                    chosen,
                    Some(prior),
                    Proposed { book: book.clone(), plans: vec![plan] },
                )
            };
            Ok(list(found.into_iter().map(value)))
        })
    })
}

/// Each proposal once, with the prior of its move.
fn ask(inspector: &mut Inspector, asked: Asked, given: Option<Threat>) -> Vec<(Proposal, f32)> {
    let needs_threat = matches!(asked, Asked::All | Asked::For(Purpose::Defence));
    let threat = given.or_else(|| needs_threat.then(|| inspector.threat())?);
    let found = match &asked {
        Asked::All => inspector.survey_against(threat.clone()),
        Asked::For(Purpose::Defence) if threat.is_none() => Vec::new(),
        Asked::For(purpose) => {
            inspector.proposals_against(threat.clone().unwrap_or_default(), *purpose)
        }
        Asked::Serving(goal, squares) => inspector.serving(*goal, squares),
    };
    let is_tactical = matches!(asked, Asked::For(Purpose::Attack | Purpose::Defence));
    let ranked = inspector.ranked(threat.as_ref().filter(|it| it.attempt.is_none()), !is_tactical);
    let mut distinct: Vec<(Proposal, f32)> = Vec::new();
    for proposal in found {
        if !distinct.iter().any(|(it, _)| it.chosen == proposal.chosen && it.plan == proposal.plan)
        {
            let prior =
                ranked.iter().find(|it| it.chosen == proposal.chosen).map_or(0.0, |it| it.prior);
            distinct.push((proposal, prior));
        }
    }
    distinct
}

fn goal_from(value: &SteelVal, book: &Rulebook) -> Result<Asked, String> {
    let written = datum(value)?;
    let (name, arguments) =
        written.form().ok_or("#:goal takes a goal and its squares, as '(off-duty f6 h7)")?;
    let Some(goal) = book.goals.iter().position(|it| it.name == name) else {
        return Err(format!(
            "no goal is named {name}{}",
            suggestion(name, book.goals.iter().map(|it| &*it.name))
        ));
    };
    let squares: Option<Vec<Square>> =
        arguments.iter().map(|it| it.symbol()?.parse().ok()).collect();
    let wanted = book.goals[goal].parameters.len();
    let squares = squares.filter(|it| it.len() == wanted);
    squares
        .map(|it| Asked::Serving(goal, it))
        .ok_or_else(|| format!("{written} should have {wanted} squares"))
}

/// From the opponent's plan after a pass, or after a move of ours that it refutes.
fn threat_from(arguments: &Arguments, index: usize, position: &Position) -> Result<Threat, String> {
    let is_theirs = |plan: &PlanValue| plan.position.turn() != position.turn();
    let plan =
        arguments.read(index, "a plan of the opponent's", |it| unwrap(it).filter(is_theirs))?;
    let attempt = plan.position.last_move().filter(|_| plan.position.previous() == Some(position));
    let is_mate = matches!(plan.advice().claim, Some(Claim::Mate { .. }));
    let theirs = plan.advice().line.iter().step_by(2).copied();
    Ok(Threat {
        attempt: attempt.map(|it| (origin(it), destination(it))),
        ..Threat::of(theirs, is_mate)
    })
}

fn survey(arguments: &Arguments) -> NativeResult {
    let (position, book) = (arguments.position(0)?, with_world(World::rulebook));
    let [purpose, against, after] = arguments.keywords(1, ["#:for", "#:against", "#:after"])?;
    let has_manoeuvres = match purpose.map(|index| arguments.word(index)).transpose()?.as_deref() {
        None | Some("attack") => false,
        Some("manoeuvre") => true,
        Some(other) => return Err(format!("#:for takes attack or manoeuvre, not {other}")),
    };
    let threat = against.map(|index| threat_from(arguments, index, &position)).transpose()?;
    let inherited = after.map(|index| under_way(&arguments.0[index], &book));
    start_glance(position.clone(), 0, move |mut inspector| {
        inherited.iter().for_each(|(plans, ours)| inspector.inherit(plans, *ours));
        let ranked = inspector.ranked(threat.as_ref(), has_manoeuvres);
        (0, move || {
            let value = |Surveyed { chosen, prior, mut plans }| {
                plans.sort_by_key(|it| {
                    Reverse((!it.rule(&book).motifs.is_empty(), it.stated_gain(&book)))
                });
                PlanValue::proposed(
                    &position,
                    chosen,
                    Some(prior),
                    Proposed { book: book.clone(), plans },
                )
            };
            Ok(list(ranked.into_iter().map(value)))
        })
    })
}

/// The plans behind our last move, with that move. Those of an earlier rulebook mean nothing now.
fn under_way(value: &SteelVal, book: &std::sync::Arc<Rulebook>) -> (Vec<Plan>, Option<Move>) {
    let plan = unwrap::<PlanValue>(value);
    let proposed = plan
        .as_ref()
        .and_then(|it| it.proposed.as_ref())
        .filter(|it| std::sync::Arc::ptr_eq(&it.book, book));
    (proposed.map(|it| it.plans.clone()).unwrap_or_default(), plan.as_ref().map(|it| it.chosen))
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

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Asking the rules", natives: &[
    native("(proposals position option ...)", "A list of every plan that the rules propose, unchecked. Each prints with its rules and their bindings. The options narrow it: #:for a purpose, such as 'attack; #:goal, such as '(off-duty f6 h7); and #:rule. #:against gives the opponent's plan that defences or repairs must meet; without it, defences have the threat searched for.", proposals).task(),
    native("(survey position option ...)", "A plan for each move worth a look, the likeliest first: the attacks, or in check every move. It costs no node. #:against a plan of the opponent's adds the defences, and #:for 'manoeuvre the quiet moves. Below the root of a search, give #:after with the plan of our last move, or #f, so that plans under way go on.", survey).task(),
    native("(why-not rule position)", "Why a rule does not fire, as a string that names the first condition that fails; or else the moves that it proposes, and why it is still not named.", why_not).task(),
]};

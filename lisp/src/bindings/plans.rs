//! Plans as values: making them, and looking inside.

use shakmaty::Move;
use steel::SteelVal;
use stratagem_core::Position;
use stratagem_planner::{Claim, Plan, RuleInstance, ScriptPlan, arguments_of, unmet_needs};
use stratagem_rules::pattern::{AttackTables, Datum};
use stratagem_rules::{PlanStep, Rulebook};

use crate::native::word_of;
use crate::plan_value::PlanValue;
use crate::values::{self, datum, move_from, moves_along, number, or_false, unwrap};
use crate::{
    Arguments, NativeResult, Section, allowance, list, move_value, native, symbol, text, wrap,
};

/// In plies, along a plan's main line. Plans are copied and walked by recursion.
const LONGEST_PLAN: usize = 400;

fn make_plan(arguments: &Arguments) -> NativeResult {
    let start = arguments.position(0)?;
    let [say, aim, idea, motif, claim, then] =
        arguments.keywords(2, ["#:say", "#:aim", "#:idea", "#:motif", "#:claim", "#:then"])?;
    let several = |index: Option<usize>| {
        index.map_or_else(Vec::new, |index| {
            arguments.items(index).unwrap_or_else(|_| vec![arguments.0[index].clone()])
        })
    };
    let words = |index, fault: &'static str| {
        several(index).iter().map(word_of).collect::<Option<Vec<_>>>().ok_or(fault)
    };
    let text_at = |index: Option<usize>| index.map_or(Ok(String::new()), |it| arguments.word(it));
    let (mut steps, last) = steps_of(&start, &several(Some(1)))?;
    let sayings = words(say, "#:say takes a string, or a list with one for each of our moves")?;
    steps.iter_mut().step_by(2).zip(sayings).for_each(|(step, words)| step.words = words);
    let chosen = steps[steps.len() - 1].line[0];
    let branches =
        several(then).iter().map(|it| branch(it, &last, chosen)).collect::<Result<_, _>>()?;
    let plan = joined(steps, branches)?;
    let motifs = words(motif, "#:motif takes a name or a list of names")?;
    let claim = claim.map(|index| claim_from(&arguments.0[index])).transpose()?.flatten();
    Ok(PlanValue::of(
        &start,
        ScriptPlan { aim: text_at(aim)?, idea: text_at(idea)?, motifs, claim, ..plan },
    ))
}

/// A plan for each move by itself, and the position before the last.
fn steps_of(start: &Position, moves: &[SteelVal]) -> Result<(Vec<ScriptPlan>, Position), String> {
    let (mut position, mut steps) = (start.clone(), Vec::<ScriptPlan>::new());
    for value in moves {
        if let Some(last) = steps.last() {
            allowance::spend()?;
            position = position.play(last.line[0]);
        }
        steps.push(ScriptPlan::of_move(&position, move_from(value, &position)?));
    }
    if steps.is_empty() {
        Err("a plan needs at least one move".to_owned())
    } else {
        Ok((steps, position))
    }
}

/// Its position has been paid for by whoever made it.
fn branch(value: &SteelVal, before: &Position, chosen: Move) -> Result<ScriptPlan, String> {
    let plan = unwrap::<PlanValue>(value).ok_or("#:then takes a list of plans")?;
    let fits =
        plan.position.previous() == Some(before) && plan.position.last_move() == Some(chosen);
    match fits || plan.position == before.play(chosen) {
        true => Ok(plan.advice().clone()),
        false => {
            Err(format!("in #:then, {plan} is not a plan for the position after the last move"))
        }
    }
}

fn joined(steps: Vec<ScriptPlan>, mut branches: Vec<ScriptPlan>) -> Result<ScriptPlan, String> {
    if steps.len() + branches.iter().map(|it| it.line.len()).max().unwrap_or(0) > LONGEST_PLAN {
        return Err(format!("a plan has at most {LONGEST_PLAN} plies"));
    }
    for mut step in steps.into_iter().rev() {
        step.line.extend(branches.first().into_iter().flat_map(|it| &it.line));
        branches = vec![ScriptPlan { branches, ..step }];
    }
    Ok(branches.swap_remove(0))
}

fn claim_from(value: &SteelVal) -> Result<Option<Claim>, String> {
    let written = datum(value)?;
    let is_count = |it: f64| it.fract() == 0.0 && (1.0..1e3).contains(&it);
    Ok(Some(match written.form() {
        Some(("mate", &[Datum::Number(it)])) if is_count(it) => Claim::Mate { moves: it as u32 },
        Some(("material", &[Datum::Number(it)])) if is_count(it) => {
            Claim::Material { pawns: it as u32 }
        }
        Some(("draw", [])) => Claim::Draw,
        Some(("positional" | "none", [])) => return Ok(None),
        _ if *value == SteelVal::BoolV(false) => return Ok(None),
        _ => {
            return Err(format!(
                "#:claim takes (mate moves), (material pawns), (draw) or #f, not {written}"
            ));
        }
    }))
}

pub(super) fn claim_value(claim: Claim) -> SteelVal {
    let counted = |kind, count: u32| list([symbol(kind), number(count)]);
    match claim {
        Claim::Mate { moves } => counted("mate", moves),
        Claim::Material { pawns } => counted("material", pawns),
        Claim::Draw => list([symbol("draw")]),
        Claim::Positional => list([symbol("positional")]),
        Claim::None => list([symbol("none")]),
    }
}

fn of_plan(arguments: &Arguments, part: fn(&PlanValue) -> SteelVal) -> NativeResult {
    Ok(part(&arguments.value(0)?))
}

fn branches(plan: &PlanValue) -> SteelVal {
    let after = std::cell::LazyCell::new(|| plan.position.play(plan.chosen));
    list(plan.advice().branches.iter().map(|it| PlanValue::of(&after, it.clone())))
}

/// The move, and then what is left of each rule, from the subgoal to the goal.
fn steps(book: &Rulebook, plan: &Plan) -> SteelVal {
    let remaining = |instance: &RuleInstance| {
        let (rule, bindings) = (instance.rule(book), instance.bindings(book));
        let first = instance.step(book).or(rule.first_steps.first().map(|&it| &rule.steps[it]));
        let bound = move |name: &Datum| {
            let square = bindings.iter().find(|it| name.symbol() == Some(&it.0));
            square.map_or_else(|| symbol(name), |it| symbol(it.1))
        };
        let written =
            move |step: &PlanStep| list(step.written.list().unwrap_or_default().iter().map(&bound));
        std::iter::successors(first, |step| Some(&rule.steps[*step.next.first()?])).map(written)
    };
    list(plan.chain.iter().rev().flat_map(remaining))
}

fn subgoals(value: &PlanValue) -> SteelVal {
    let Some((book, plan)) = value.leading() else { return list([]) };
    let tables = AttackTables::new(value.position.chess(), value.position.last_move());
    let mut goals = Vec::new();
    for instance in &plan.chain[..plan.chain.len() - 1] {
        goals.extend(unmet_needs(book, &tables, instance).map(|need| {
            let squares = arguments_of(need, instance).into_iter().map(symbol);
            list(std::iter::once(symbol(&book.goals[need.goal].name)).chain(squares))
        }));
    }
    list(goals)
}

fn gain(plan: &PlanValue) -> SteelVal {
    let Some(proposed) = &plan.proposed else { return SteelVal::BoolV(false) };
    or_false(
        proposed.plans.iter().filter_map(|it| it.stated_gain(&proposed.book)).max().map(number),
    )
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Plans", natives: &[
    native("(make-plan position moves option ...)", "A plan from a move, or from a list of moves and replies. The options are #:say with the words for our move, or a list for each of ours; #:then with the other side's plans after the last move; #:claim; #:idea with a sentence; #:aim; and #:motif.", make_plan),
    native("(plan-position plan)", "Where it starts.", |arguments| of_plan(arguments, |plan| wrap(plan.position.clone()))),
    native("(plan-move plan)", "The first move.", |arguments| of_plan(arguments, |plan| move_value(&plan.position, plan.chosen))),
    native("(plan-line plan)", "The moves and expected replies.", |arguments| of_plan(arguments, |plan| moves_along(&plan.position, &plan.advice().line))),
    native("(plan-branches plan)", "The other side's plans after the first move, that of the line first. Each has our answers as its own branches.", |arguments| of_plan(arguments, branches)),
    native("(plan-claim plan)", "One of (mate moves), (material pawns), (draw), (positional) and (none).",
        |arguments| of_plan(arguments, |plan| claim_value(plan.advice().claim.unwrap_or(Claim::None)))),
    native("(plan-words plan)", "What the first move does, as a string.", |arguments| of_plan(arguments, |plan| text(&plan.advice().words))),
    native("(plan-idea plan)", "The reason for it, as a string.", |arguments| of_plan(arguments, |plan| text(&plan.advice().idea))),
    native("(plan-aim plan)", "What it is for, as a string.", |arguments| of_plan(arguments, |plan| text(&plan.advice().aim))),
    native("(plan-motifs plan)", "The names of its motifs.", |arguments| of_plan(arguments, |plan| list(plan.advice().motifs.iter().map(symbol)))),
    native("(plan-rules plan)", "The names of the rules behind it.", |arguments| of_plan(arguments, |plan| list(plan.advice().rules.iter().map(symbol)))),
    native("(plan-bindings plan)", "For a proposal, the match of each of its rules.",
        |arguments| of_plan(arguments, |plan| list(plan.advice().bindings.iter().map(|bindings| values::bindings(bindings))))),
    native("(plan-steps plan)", "For a proposal, its steps, as ((move h1 h8) (reply g8 h8) (move e5 f7)). A piece is given by where it stands now, and what is not yet known by its variable. Of alternatives the first is given.",
        |arguments| of_plan(arguments, |plan| plan.leading().map_or_else(|| list([]), |(book, plan)| steps(book, plan)))),
    native("(plan-subgoals plan)", "For a proposal, the goals that it must first bring about, as ((stands-on g8 h8)).", |arguments| of_plan(arguments, subgoals)),
    native("(plan-gain plan)", "For a proposal, the most that its rules hope to win: pawns, 100 for a mate, or #f if they do not say.", |arguments| of_plan(arguments, gain)),
    native("(plan-prior plan)", "For a proposal or a move of a survey, how likely the policy finds its move, from 0 to 1; otherwise #f.",
        |arguments| of_plan(arguments, |plan| or_false(plan.prior.map(|prior| SteelVal::NumV(prior.into()))))),
]};

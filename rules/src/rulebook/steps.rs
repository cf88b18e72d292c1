//! Compiles the `#:plan` of a rule to a tree of steps.

use crate::pattern::{Compiler, Datum, Formula, Query, Variable};
use shakmaty::Role;
use stratagem_core::notation::role_named;

use super::options::Options;
use super::{Checked, MOST_VARIABLES, Words, fail};

/// `either` and `repeat` multiply steps, and each step deepens the compiler's recursion.
const MOST_STEPS: usize = 200;
/// Stands between the rounds of `(repeat up-to ...)`.
const EXIT: &str = "#%exit";

/// A move of ours or a reply of theirs, as a pattern to match when its turn comes.
#[derive(Debug, Clone)]
pub struct PlanStep {
    pub is_ours: bool,
    /// A reply that may be any move, or a pass.
    pub is_any: bool,
    /// As the rule has it, without its clauses.
    pub written: Datum,
    /// What `query` was compiled from.
    pub clauses: Vec<Datum>,
    pub query: Query,
    pub piece: Variable,
    pub to: Variable,
    pub promotion: Role,
    pub say: Option<Words>,
    /// Advice tries the moves for which this is largest first.
    pub preference: Option<Formula>,
    /// The steps that may follow. With none, the plan is done.
    pub next: Vec<usize>,
    /// Whether it ends a round of a last `(repeat up-to ...)`, so that the plan may end here too.
    pub may_end: bool,
}

/// Adds the steps to `all`, and returns those that may come first.
pub(super) fn compile(
    steps: &[Datum],
    compiler: &Compiler,
    all: &mut Vec<PlanStep>,
) -> Checked<Vec<usize>> {
    let Some((first, rest)) = steps.split_first() else { return Ok(Vec::new()) };
    let too_long = || fail(format!("the plan comes to more than {MOST_STEPS} steps"));
    if all.len() + steps.len() > MOST_STEPS {
        return too_long();
    }
    match first.form() {
        Some((kind @ ("move" | "reply"), arguments)) => {
            let (index, mut compiler) = (all.len(), compiler.clone());
            all.push(single(kind == "move", arguments, index, &mut compiler)?);
            all[index].next = compile(rest, &compiler, all)?;
            all[index].may_end = rest.first().and_then(exit_to) == Some(0);
            Ok(vec![index])
        }
        Some(("either", branches)) => {
            let mut firsts = Vec::new();
            for branch in branches {
                let several = branch.list().filter(|_| branch.form().is_none());
                let branch = several.unwrap_or(std::slice::from_ref(branch));
                if branch.is_empty() {
                    return fail("a branch of either has no step".to_owned());
                }
                firsts.extend(compile(&[branch, rest].concat(), compiler, all)?);
            }
            Ok(firsts)
        }
        Some(("repeat", arguments)) => {
            let may_stop = arguments.first().and_then(Datum::symbol) == Some("up-to");
            let [Datum::Number(times), body @ ..] = &arguments[usize::from(may_stop)..] else {
                return fail(format!("{first} should start as (repeat 3 or as (repeat up-to 3"));
            };
            if *times * body.len().max(1) as f64 > MOST_STEPS as f64 {
                return too_long();
            }
            let (known, exit) =
                (compiler.variables(), form(EXIT, &[&Datum::Number(rest.len() as f64)]));
            let round = |round: usize| {
                let steps =
                    body.iter().map(|step| renamed(step, round, &known)).collect::<Vec<_>>();
                (may_stop && round > 0).then(|| exit.clone()).into_iter().chain(steps)
            };
            let unrolled: Vec<Datum> = (0..*times as usize).flat_map(round).collect();
            compile(&[&unrolled, rest].concat(), compiler, all)
        }
        _ if let Some(left) = exit_to(first).filter(|&left| left <= rest.len()) => {
            let going_on = compile(rest, compiler, all)?;
            Ok([going_on, compile(&rest[rest.len() - left..], compiler, all)?].concat())
        }
        _ => fail(format!("{first} is no step: a step is move, reply, either or repeat")),
    }
}

/// How many steps are left after the loop, if this is the way out of one.
fn exit_to(step: &Datum) -> Option<usize> {
    if let Some((EXIT, [Datum::Number(left)])) = step.form() { Some(*left as usize) } else { None }
}

/// The step with the variables that it finds made fresh for one round of a `repeat`.
fn renamed(datum: &Datum, round: usize, known: &[Variable]) -> Datum {
    let is_new = |name: &str| !known.iter().any(|variable| variable.name == name);
    match datum {
        Datum::List(items) => {
            Datum::List(items.iter().map(|item| renamed(item, round, known)).collect())
        }
        Datum::Symbol(name) if datum.variable().is_some_and(is_new) => {
            Datum::Symbol(format!("{name}/{round}"))
        }
        Datum::Text(text) => {
            let fresh = |piece: &str| {
                let (name, rest) = piece.split_at(piece.find([':', '}', ' ']).unwrap_or(0));
                let is_variable = !name.is_empty() && is_new(&format!("?{name}"));
                if is_variable { format!("{name}/{round}{rest}") } else { piece.to_owned() }
            };
            let (start, rest) = text.split_at(text.find('{').unwrap_or(text.len()));
            let mut pieces = rest.split('?');
            let first = pieces.next().unwrap_or_default().to_owned();
            Datum::Text(
                pieces.fold(format!("{start}{first}"), |done, piece| {
                    format!("{done}?{}", fresh(piece))
                }),
            )
        }
        other => other.clone(),
    }
}

fn form(name: &str, arguments: &[&Datum]) -> Datum {
    let head = std::iter::once(Datum::Symbol(name.to_owned()));
    Datum::List(head.chain(arguments.iter().copied().cloned()).collect())
}

fn single(
    is_ours: bool,
    arguments: &[Datum],
    index: usize,
    compiler: &mut Compiler,
) -> Checked<PlanStep> {
    let anything = Datum::Symbol("_".to_owned());
    let is_any = !is_ours && matches!(arguments, [only] if only.symbol() == Some("any"));
    let (piece, to, rest) = match arguments {
        _ if is_any => (&anything, &anything, &[][..]),
        [piece, to, rest @ ..] => (piece, to, rest),
        _ => return fail("a step names a piece and a square, as in (move ?knight ?to)".to_owned()),
    };
    let (conditions, options) =
        rest.split_at(rest.iter().take_while(|item| item.list().is_some()).count());
    let options = Options::read(options, &["#:say", "#:promote", "#:prefer"])?;

    let written = form(if is_ours { "move" } else { "reply" }, &[piece, to]);
    let mut clauses = Vec::new();
    let mut as_variable = |argument: &Datum, label: &str| {
        let hidden = Datum::Symbol(format!("?#{label}{index}"));
        if argument.variable().is_none() && *argument != anything {
            clauses.push(form("same", &[argument, &hidden]));
        }
        if argument.variable().is_some() { argument.clone() } else { hidden }
    };
    let (piece, to) = (as_variable(piece, "man"), as_variable(to, "to"));
    clauses.extend([
        form(if is_ours { "ours" } else { "theirs" }, &[&piece]),
        form("can-move", &[&piece, &to]),
    ]);
    clauses.extend_from_slice(conditions);

    let mut query = compiler.query(&clauses)?;
    let find = |wanted: &Datum| {
        query.variables.iter().find(|variable| Some(&*variable.name) == wanted.symbol()).cloned()
    };
    let Some((piece, to)) = find(&piece).zip(find(&to)) else {
        return fail("the step finds no move".to_owned());
    };
    query.variables.retain(|variable| !variable.name.starts_with("?#"));
    if query.variables.len() > MOST_VARIABLES {
        return fail(format!("a rule has at most {MOST_VARIABLES} variables"));
    }
    let say = options
        .text("#:say")?
        .map(|text| Words::parse(text, &query.variables, compiler))
        .transpose()?;
    let promotion = promotion(options.get("#:promote"))?;
    let preference = options.get("#:prefer").map(|term| compiler.formula(term)).transpose()?;
    Ok(PlanStep {
        is_ours,
        is_any,
        written,
        clauses,
        query,
        piece,
        to,
        promotion,
        say,
        preference,
        next: Vec::new(),
        may_end: false,
    })
}

fn promotion(option: Option<&Datum>) -> Checked<Role> {
    match option.map(|role| role.symbol().and_then(role_named)) {
        None => Ok(Role::Queen),
        Some(Some(role)) if role != Role::Pawn && role != Role::King => Ok(role),
        Some(_) => fail("#:promote takes queen, rook, bishop or knight".to_owned()),
    }
}

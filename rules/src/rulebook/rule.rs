//! One rule, compiled.

use crate::pattern::{Compiler, Datum, Formula, Library, PatternError, Query, Variable};
use shakmaty::Move;
use stratagem_core::text::suggestion;
use stratagem_core::{Position, fen, notation};

use super::knowledge::{Goal, Source};
use super::options::Options;
use super::{Checked, PlanStep, Words, fail, steps};

/// A plan carries the squares of its variables in a small array.
pub const MOST_VARIABLES: usize = 16;

/// The most rules in a chain of subgoals, and the most times that a plan is repeated.
pub const LONGEST_CHAIN: usize = 20;

const KEYWORDS: &[&str] = &[
    "#:for",
    "#:serves",
    "#:when",
    "#:guard",
    "#:needs",
    "#:plan",
    "#:holding",
    "#:until",
    "#:within",
    "#:mark",
    "#:minimise",
    "#:gain",
    "#:effort",
    "#:weight",
    "#:motif",
    "#:aim",
    "#:failure",
    "#:idea",
    "#:say",
    "#:example",
    "#:near-miss",
];

/// When a rule is asked for moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To mate or win material.
    Attack,
    /// Against a threat or a check.
    Defence,
    /// At the root, where no attack wins and no threat presses.
    Quiet,
    /// At the root, where no win is clear. Its moves are given priors for PUCT, and its plans last.
    Strategy,
    /// At the root. It is followed if it can be forced against every reply.
    Advice,
    /// Where no win is clear, and PUCT chooses.
    Manoeuvre,
    /// At the root, to prepare a move that was refuted.
    Repair,
    /// By another rule that needs the goal with this index.
    Serves(usize),
    /// In a review, to name what a move of search's line does, where it bears out no longer plan.
    Review,
    /// In a review, to say what the last move did to allow this one.
    Blame,
}

impl Purpose {
    /// As `#:for` has it.
    pub fn named(name: &str) -> Result<Purpose, String> {
        Ok(match name {
            "attack" => Purpose::Attack,
            "defence" => Purpose::Defence,
            "quiet" => Purpose::Quiet,
            "strategy" => Purpose::Strategy,
            "advice" => Purpose::Advice,
            "manoeuvre" => Purpose::Manoeuvre,
            "repair" => Purpose::Repair,
            "review" => Purpose::Review,
            "blame" => Purpose::Blame,
            _ => return Err("#:for takes attack, defence, repair, manoeuvre, quiet, strategy, advice, review or blame".to_owned()),
        })
    }

    /// Whether its rules only have words for moves, and propose none in play.
    pub fn is_commentary(self) -> bool {
        matches!(self, Purpose::Review | Purpose::Blame)
    }
}

#[derive(Debug, Clone)]
pub enum Gain {
    Unstated,
    Mate,
    Pawns(Formula),
}

/// A goal that must hold before a rule's plan can start.
#[derive(Debug, Clone)]
pub struct Need {
    pub goal: usize,
    /// Indices into the rule's variables.
    pub arguments: Vec<usize>,
}

/// A position on which `stratagem test` tries a rule.
#[derive(Debug, Clone)]
pub struct Example {
    pub position: Position,
    pub expected: Option<Move>,
    pub is_near_miss: bool,
}

#[derive(Debug, Clone)]
pub struct Rule {
    pub name: String,
    pub help: String,
    pub purpose: Purpose,
    pub motifs: Vec<String>,
    pub examples: Vec<Example>,
    pub parameters: Vec<Variable>,
    /// The clauses of `#:when`, as written.
    pub conditions: Vec<Datum>,
    pub when: Query,
    pub has_guard: bool,
    pub needs: Vec<Need>,
    pub steps: Vec<PlanStep>,
    pub first_steps: Vec<usize>,
    pub holding: Option<Query>,
    pub until: Option<Query>,
    /// How often the steps may be made, until the goal is reached.
    pub within: u8,
    pub mark: Option<Formula>,
    /// For advice with no fixed goal: the number that it brings as low as it can by force.
    pub minimised: Option<Formula>,
    pub gain: Gain,
    /// Its moves are tried even when a side has no depth left.
    pub is_free: bool,
    pub weight: Option<f32>,
    pub aim: Option<Words>,
    pub failure: Option<Words>,
    pub idea: Option<Words>,
    pub say: Option<Words>,
}

impl Rule {
    pub(super) fn compile(source: &Source, library: &Library, goals: &[Goal]) -> Checked<Rule> {
        let options = Options::read(&source.options, KEYWORDS)?;
        let mut compiler = Compiler::new(library);
        let (purpose, parameters) = purpose(&options, goals, &mut compiler)?;
        let when = compiler.query(options.list("#:when")?)?;
        let words = |keyword| {
            options
                .text(keyword)?
                .map(|text| Words::parse(text, &when.variables, &compiler))
                .transpose()
        };
        let condition = |keyword| {
            options.get(keyword).map(|_| compiler.clone().query(options.list(keyword)?)).transpose()
        };
        let number =
            |keyword| options.get(keyword).map(|term| compiler.clone().formula(term)).transpose();
        let mut all_steps = Vec::new();
        let first_steps = steps::compile(options.list("#:plan")?, &compiler, &mut all_steps)?;
        if first_steps.is_empty() || first_steps.iter().any(|&first| !all_steps[first].is_ours) {
            return fail(
                "#:plan must start with a move of ours, as in ((move ?man ?to))".to_owned(),
            );
        }
        let rule = Rule {
            name: source.name.clone(),
            help: source.help.clone(),
            motifs: motifs(options.get("#:motif"))?,
            examples: examples(&options)?,
            conditions: options.list("#:when")?.to_vec(),
            has_guard: options.get("#:guard").is_some(),
            needs: options
                .list("#:needs")?
                .iter()
                .map(|call| need(call, goals, &when))
                .collect::<Checked<_>>()?,
            holding: condition("#:holding")?,
            until: condition("#:until")?,
            gain: gain(options.get("#:gain"), &mut compiler.clone())?,
            is_free: is_free(options.get("#:effort"))?,
            weight: weight(options.get("#:weight"))?,
            within: within(options.get("#:within"))?,
            mark: number("#:mark")?,
            minimised: number("#:minimise")?,
            aim: words("#:aim")?,
            failure: words("#:failure")?,
            idea: words("#:idea")?,
            say: words("#:say")?,
            steps: all_steps,
            purpose,
            parameters,
            when,
            first_steps,
        };
        rule.check_purpose().map(|()| rule)
    }

    /// Whether this is advice that only has to hold.
    pub fn is_passive(&self) -> bool {
        self.until.is_none() && self.minimised.is_none() && !matches!(self.gain, Gain::Mate)
    }

    fn check_purpose(&self) -> Checked<()> {
        let is_lasting = matches!(self.purpose, Purpose::Strategy | Purpose::Advice);
        let fault = if is_lasting && self.aim.is_none() {
            "strategy and advice need #:aim, such as \"bring the knight to {?post}\""
        } else if self.mark.is_some() && self.purpose != Purpose::Advice {
            "only advice takes #:mark"
        } else if self.minimised.is_some()
            && (self.purpose != Purpose::Advice || self.until.is_some())
        {
            "only advice without #:until takes #:minimise"
        } else if self.purpose.is_commentary() && self.say.is_none() {
            "a rule for review or blame needs #:say"
        } else if is_lasting && !self.needs.is_empty() {
            "strategy and advice take no #:needs"
        } else if self.purpose == Purpose::Advice && self.steps.len() > self.first_steps.len() {
            "the #:plan of advice is one move, or either of several; #:within says how often"
        } else {
            return Ok(());
        };
        fail(fault.to_owned())
    }

    /// For each way to begin: clauses that hold where the rule would, were its needs met, and the
    /// variables of its move. There are none if more than the board decides whether it fires.
    pub fn openings(&self) -> Vec<(Vec<Datum>, [&str; 2])> {
        let is_plain =
            !self.has_guard && !matches!(self.purpose, Purpose::Defence | Purpose::Repair);
        let steps = self.first_steps.iter().filter(|_| is_plain).map(|&index| &self.steps[index]);
        steps
            .map(|it| {
                ([&self.conditions[..], &it.clauses].concat(), [&*it.piece.name, &*it.to.name])
            })
            .collect()
    }

    /// The variables that are known once a step has been made, or before any.
    pub fn variables_after(&self, step: Option<usize>) -> &[Variable] {
        &step.map_or(&self.when, |index| &self.steps[index].query).variables
    }

    pub fn steps_after(&self, step: Option<usize>) -> &[usize] {
        step.map_or(&self.first_steps, |index| &self.steps[index].next)
    }
}

/// The index of the goal in a call such as `(unguarded ?square)`, and the names of its arguments.
fn goal_call<'a>(call: &'a Datum, goals: &[Goal]) -> Checked<(usize, Vec<&'a str>)> {
    let (name, arguments) = call.form().unwrap_or(("", &[]));
    let Some(index) = goals.iter().position(|goal| goal.name == name) else {
        let nearest = suggestion(name, goals.iter().map(|goal| goal.name.as_str()));
        return fail(format!("{call} names no goal that define-goal has made{nearest}"));
    };
    let wanted = goals[index].parameters.len();
    match arguments.iter().map(Datum::variable).collect::<Option<Vec<_>>>() {
        Some(names) if names.len() == wanted => Ok((index, names)),
        _ => fail(format!("{call} should give the goal {wanted} ?variables")),
    }
}

fn purpose(
    options: &Options,
    goals: &[Goal],
    compiler: &mut Compiler,
) -> Checked<(Purpose, Vec<Variable>)> {
    let purpose = match (options.get("#:for").map(Datum::symbol), options.get("#:serves")) {
        (None, Some(call)) => {
            let (goal, names) = goal_call(call, goals)?;
            let parameters =
                names.into_iter().map(|name| compiler.given(name)).collect::<Checked<_>>()?;
            return Ok((Purpose::Serves(goal), parameters));
        }
        (Some(_), Some(_)) => return fail("a rule has #:for or #:serves, but not both".to_owned()),
        (None, None) => Purpose::Attack,
        (Some(name), None) => Purpose::named(name.unwrap_or_default()).map_err(PatternError)?,
    };
    Ok((purpose, Vec::new()))
}

fn need(call: &Datum, goals: &[Goal], when: &Query) -> Checked<Need> {
    let (goal, names) = goal_call(call, goals)?;
    let index_of = |name: &str| {
        let index = when.variables.iter().position(|variable| variable.name == name);
        index
            .ok_or_else(|| PatternError(format!("{call} needs {name}, which #:when does not find")))
    };
    Ok(Need { goal, arguments: names.into_iter().map(index_of).collect::<Checked<_>>()? })
}

fn gain(option: Option<&Datum>, compiler: &mut Compiler) -> Checked<Gain> {
    match option {
        None => Ok(Gain::Unstated),
        Some(term) if term.symbol() == Some("mate") => Ok(Gain::Mate),
        Some(term) => compiler.formula(term).map(Gain::Pawns),
    }
}

fn within(option: Option<&Datum>) -> Checked<u8> {
    match option {
        None => Ok(1),
        Some(&Datum::Number(times))
            if times.fract() == 0.0 && (1.0..=LONGEST_CHAIN as f64).contains(&times) =>
        {
            Ok(times as u8)
        }
        Some(other) => {
            fail(format!("#:within takes a whole number from 1 to {LONGEST_CHAIN}, not {other}"))
        }
    }
}

fn is_free(option: Option<&Datum>) -> Checked<bool> {
    match option.map(Datum::symbol) {
        None | Some(Some("ranked")) => Ok(false),
        Some(Some("free")) => Ok(true),
        Some(_) => fail("#:effort takes ranked or free".to_owned()),
    }
}

fn weight(option: Option<&Datum>) -> Checked<Option<f32>> {
    match option {
        None => Ok(None),
        Some(Datum::Number(weight)) if weight.abs() <= 20.0 => Ok(Some(*weight as f32)),
        Some(other) => fail(format!("#:weight takes a number from -20 to 20, not {other}")),
    }
}

fn motifs(option: Option<&Datum>) -> Checked<Vec<String>> {
    let names = option.map_or(&[][..], |names| names.list().unwrap_or(std::slice::from_ref(names)));
    let name = |datum: &Datum| match datum.symbol().or(datum.text()) {
        Some(name) => Ok(name.to_owned()),
        None => fail(format!("#:motif takes a name or a list of names, not {datum}")),
    };
    names.iter().map(name).collect()
}

pub(super) fn examples(options: &Options) -> Checked<Vec<Example>> {
    let hits = options.all("#:example").map(|datum| example(datum, false));
    hits.chain(options.all("#:near-miss").map(|datum| example(datum, true))).collect()
}

fn example(datum: &Datum, is_near_miss: bool) -> Checked<Example> {
    let texts = datum.list().unwrap_or(std::slice::from_ref(datum)).iter().map(Datum::text);
    let texts: Vec<&str> = texts.collect::<Option<_>>().unwrap_or_default();
    let Some((fen, moves)) = texts.split_first() else {
        return fail(format!("{datum} should be \"FEN\" or (\"FEN\" \"move\" ...)"));
    };
    let in_example = |error: String| PatternError(format!("in the example {fen:?}: {error}"));
    let start = fen::read(fen).map_err(|error| in_example(error.to_string()))?.position;
    let earlier = moves[..moves.len().saturating_sub(1)].join(" ");
    let position =
        notation::play_moves(&start, &earlier).map_err(|error| in_example(error.to_string()))?;
    let expected = moves.last().map(|text| notation::read_move(position.chess(), text)).transpose();
    let expected = expected.map_err(|error| in_example(error.to_string()))?;
    Ok(Example { position, expected, is_near_miss })
}

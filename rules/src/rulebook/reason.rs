//! One reason, compiled: a pattern over a move and the boards around it, with its words.

use super::knowledge::Source;
use super::options::Options;
use super::rule::examples;
use super::{Checked, Example, Words, fail};
use crate::pattern::{Compiler, Datum, Formula, Kind, Library, Query, Variable};

const KEYWORDS: &[&str] = &[
    "#:kind",
    "#:when",
    "#:after",
    "#:holding",
    "#:theme",
    "#:weight",
    "#:say",
    "#:example",
    "#:near-miss",
];
/// Enough to be told beside the built-in positional reasons, and to lead most of them.
const DEFAULT_WEIGHT: f64 = 50.0;
/// Stands in the words for the other move that a reason is about.
const IDEA: &str = "{idea}";

/// What a reason is shown, and which test it has to pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReasonKind {
    /// How the move brings about a capture of ours.
    Threatens,
    /// How it meets a threat.
    Defends,
    /// How it hinders a move of theirs.
    Prevents,
    /// How it helps a move of ours.
    Prepares,
    /// Why a capture of theirs fails.
    Offers,
    /// Who gains by an exchange.
    Trades,
    /// A lasting gain.
    Positional,
    /// A lasting loss.
    Concedes,
    /// A state that a line leaves a side in.
    Leaves,
}

const KINDS: [(&str, ReasonKind); 9] = [
    ("threatens", ReasonKind::Threatens),
    ("defends", ReasonKind::Defends),
    ("prevents", ReasonKind::Prevents),
    ("prepares", ReasonKind::Prepares),
    ("offers", ReasonKind::Offers),
    ("trades", ReasonKind::Trades),
    ("positional", ReasonKind::Positional),
    ("concedes", ReasonKind::Concedes),
    ("leaves", ReasonKind::Leaves),
];

impl ReasonKind {
    /// How many moves it is about: the one that is played, and then the idea.
    fn moves(self) -> usize {
        match self {
            ReasonKind::Leaves => 0,
            ReasonKind::Trades | ReasonKind::Positional | ReasonKind::Concedes => 1,
            _ => 2,
        }
    }
}

#[derive(Debug, Clone)]
pub struct ReasonRule {
    pub name: String,
    pub kind: ReasonKind,
    pub theme: String,
    /// The piece that moves and its square; then the same for the idea.
    pub parameters: Vec<Variable>,
    /// On the board before the move.
    pub when: Query,
    /// On the board after it. It sees the variables of `when`.
    pub after: Query,
    /// Some moves down the best line. It sees the variables of `after`.
    pub holding: Option<Query>,
    pub weight: Formula,
    /// The idea's name goes between each two.
    pub say: Vec<Words>,
    pub examples: Vec<Example>,
}

impl ReasonRule {
    pub(super) fn compile(
        source: &Source,
        parameters: &[String],
        library: &Library,
    ) -> Checked<ReasonRule> {
        let options = Options::read(&source.options, KEYWORDS)?;
        let kind = kind(&options, parameters.len())?;
        let mut compiler = Compiler::new(library);
        let parameters: Vec<Variable> =
            parameters.iter().map(|it| compiler.given(it)).collect::<Checked<_>>()?;
        let when = compiler.query(options.list("#:when")?)?;
        let weight = options.get("#:weight").unwrap_or(&Datum::Number(DEFAULT_WEIGHT));
        let weight = compiler.clone().formula(weight)?;
        if kind == ReasonKind::Leaves {
            // Its boards are several moves apart, so they share no variable.
            compiler = Compiler::new(library);
        }
        let after = compiler.query(options.list("#:after")?)?;
        let mut variables = after.variables.clone();
        // The pieces that move are pieces in the words, however the clauses use them.
        variables.iter_mut().take(parameters.len()).step_by(2).for_each(|it| it.kind = Kind::Piece);
        let holding = options.get("#:holding").map(|_| options.list("#:holding")).transpose()?;
        if holding.is_none() && matches!(kind, ReasonKind::Positional | ReasonKind::Concedes) {
            return fail("it needs #:holding, which says what has to last".to_owned());
        }
        Ok(ReasonRule {
            name: source.name.clone(),
            theme: theme(&options)?.unwrap_or(&source.name).to_owned(),
            say: say(&options, kind, &variables, &compiler)?,
            holding: holding.map(|clauses| compiler.query(clauses)).transpose()?,
            examples: examples(&options)?,
            kind,
            parameters,
            when,
            after,
            weight,
        })
    }
}

fn kind(options: &Options, parameters: usize) -> Checked<ReasonKind> {
    let name = options.get("#:kind").map_or(Some("positional"), Datum::symbol);
    let Some(&(name, kind)) = KINDS.iter().find(|(known, _)| Some(*known) == name) else {
        return fail(format!("#:kind takes one of {}", KINDS.map(|(name, _)| name).join(", ")));
    };
    match kind.moves() {
        moves if parameters == 2 * moves => Ok(kind),
        2 => fail(format!("{name} takes two moves, as in (name ?man ?to ?other ?square)")),
        1 => fail(format!("{name} takes one move, as in (name ?man ?to)")),
        _ => fail(format!("{name} takes no move, as in (name)")),
    }
}

fn theme<'a>(options: &Options<'a>) -> Checked<Option<&'a str>> {
    let name = |datum: &'a Datum| match datum.symbol().or(datum.text()) {
        Some(name) => Ok(name),
        None => fail(format!("#:theme takes a name, not {datum}")),
    };
    options.get("#:theme").map(name).transpose()
}

fn say(
    options: &Options,
    kind: ReasonKind,
    variables: &[Variable],
    compiler: &Compiler,
) -> Checked<Vec<Words>> {
    match options.text("#:say")? {
        None => fail("it needs #:say, the words that follow the move".to_owned()),
        Some(text) if text.contains(IDEA) && kind.moves() < 2 => {
            fail(format!("only a reason that takes two moves can say {IDEA}"))
        }
        Some(text) => {
            text.split(IDEA).map(|part| Words::parse(part, variables, compiler)).collect()
        }
    }
}

//! A plan as a coach gives it, compiled.

use shakmaty::CastlingSide;
use stratagem_core::notation::role_name;

use super::{
    Coaching, CoachingSources, Mover, Setting, Stage, Target, Theory, required, theme, weight,
};
use crate::pattern::{Compiler, Datum, Formula, Library, Query};
use crate::rulebook::options::Options;
use crate::rulebook::rule::examples;
use crate::rulebook::{Checked, fail};
use crate::{Example, Source, Words};

const KEYWORDS: &[&str] = &[
    "#:in",
    "#:side",
    "#:name",
    "#:when",
    "#:moves",
    "#:aim",
    "#:idea",
    "#:trade",
    "#:counter",
    "#:result",
    "#:theme",
    "#:weight",
    "#:example",
    "#:near-miss",
];
const MOST_STAGES: usize = 12;

#[derive(Debug, Clone)]
pub struct CoachedPlan {
    pub name: String,
    pub help: String,
    pub setting: Setting,
    pub title: Words,
    /// Only one of a theme is told for a side.
    pub theme: String,
    pub when: Query,
    clauses: Vec<Datum>,
    pub weight: Formula,
    /// One of them is the key.
    pub stages: Vec<Stage>,
    pub aim: Words,
    pub idea: Option<Words>,
    /// Advice on trades, each with the clauses under which it is given.
    pub trades: Vec<(Query, Words)>,
    /// The opponent's answers, of which each stands alone.
    pub counters: Vec<Stage>,
    /// It is told only where its first move is shown to bring this about.
    pub result: Option<Theory>,
    pub examples: Vec<Example>,
}

impl CoachedPlan {
    pub(super) fn compile(
        source: &Source,
        library: &Library,
        known: &CoachingSources,
    ) -> Checked<CoachedPlan> {
        let options = Options::read(&source.options, KEYWORDS)?;
        let (mut compiler, clauses) = (Compiler::new(library), options.list("#:when")?);
        let when = compiler.query(clauses)?;
        let parse = |text| Words::parse(text, &when.variables, &compiler);
        Ok(CoachedPlan {
            name: source.name.clone(),
            help: source.help.clone(),
            setting: known.setting(&options)?,
            title: parse(required(&options, "#:name", "what players call it")?)?,
            theme: theme(&options, &source.name)?,
            clauses: clauses.to_vec(),
            weight: compiler.clone().formula(weight(&options))?,
            stages: with_key(Stage::read_all(moves(&options, "#:moves"), &when.variables)?)?,
            aim: parse(required(&options, "#:aim", "the words that follow \"to\"")?)?,
            idea: options.text("#:idea")?.map(parse).transpose()?,
            trades: options
                .all("#:trade")
                .map(|it| trade(it, compiler.clone()))
                .collect::<Checked<_>>()?,
            counters: Stage::read_all(moves(&options, "#:counter"), &when.variables)?,
            result: Theory::read(&options)?,
            examples: examples(&options)?,
            when,
        })
    }

    /// Sets of clauses, of which one holds where a game makes the plan's key move.
    pub fn as_played(&self, coaching: &Coaching) -> Vec<Vec<Datum>> {
        let structures =
            self.setting.structures.iter().filter_map(|it| coaching.structure_named(it));
        let side = if self.setting.is_black { "for-them" } else { "and" };
        let settings: Vec<Datum> =
            structures.map(|it| form("exists", [form(side, it.clauses.clone())])).collect();
        let setting = Vec::from_iter((!settings.is_empty()).then(|| form("or", settings)));
        let keys = self.stages.iter().filter(|it| it.is_key).flat_map(|it| &it.choices);
        let turn = [form("our-turn", [])];
        keys.map(|&key| [&turn, &setting[..], &self.clauses, &self.played(key)].concat()).collect()
    }

    fn played(&self, (mover, target): (Mover, Target)) -> Vec<Datum> {
        let (word, variables) = (|it: &str| Datum::Symbol(it.to_owned()), &self.when.variables);
        let to = match target {
            Target::Square { square, .. } => word(&square.to_string()),
            Target::Variable(index) => word(&variables[index].name),
            Target::Castling(wing) => {
                word(if wing == CastlingSide::KingSide { "g1" } else { "c1" })
            }
        };
        match mover {
            Mover::Variable(index) => vec![form("played", [word(&variables[index].name), to])],
            Mover::Role(role, file) => {
                let piece = word("?#piece");
                let file = file
                    .map(|it| form("=", [form("file", [piece.clone()]), word(&it.to_string())]));
                let leaps = matches!(target, Target::Castling(_))
                    .then(|| form("not", [form("adjacent", [piece.clone(), to.clone()])]));
                let made = [form("played", [piece.clone(), to]), form(role_name(role), [piece])];
                made.into_iter().chain(file).chain(leaps).collect()
            }
        }
    }
}

fn form(head: &str, rest: impl IntoIterator<Item = Datum>) -> Datum {
    Datum::List([Datum::Symbol(head.to_owned())].into_iter().chain(rest).collect())
}

/// One alone need not be wrapped in a list.
fn moves<'a>(options: &Options<'a>, keyword: &str) -> &'a [Datum] {
    let Some(given) = options.get(keyword) else { return &[] };
    let is_one = given.form().is_some_and(|(head, _)| ["move", "either", "key"].contains(&head));
    given.list().filter(|_| !is_one).unwrap_or(std::slice::from_ref(given))
}

/// Unless another is marked, the last stage is the key.
fn with_key(mut stages: Vec<Stage>) -> Checked<Vec<Stage>> {
    match (stages.iter().filter(|it| it.is_key).count(), &mut stages[..]) {
        (_, []) => return fail("it needs #:moves, such as (Rb1 b4 (key b5) bxc6)".to_owned()),
        (_, all) if all.len() > MOST_STAGES => {
            return fail(format!("it has more than {MOST_STAGES} #:moves"));
        }
        (0, [.., last]) => last.is_key = true,
        (1, _) => {}
        _ => return fail("only one of its #:moves can be the key".to_owned()),
    }
    Ok(stages)
}

fn trade(datum: &Datum, mut compiler: Compiler) -> Checked<(Query, Words)> {
    let Some([Datum::Text(text), clauses @ ..]) = datum.list() else {
        return fail(format!("#:trade takes (\"words\" clause ...), not {datum}"));
    };
    let when = compiler.query(clauses)?;
    let words = Words::parse(text, &when.variables, &compiler)?;
    Ok((when, words))
}

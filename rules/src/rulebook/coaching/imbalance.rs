//! An asset or a weakness of one side, compiled.

use super::{CoachingSources, Setting, required, theme, weight};
use crate::pattern::{Compiler, Formula, Library, Query};
use crate::rulebook::Checked;
use crate::rulebook::options::Options;
use crate::rulebook::rule::examples;
use crate::{Example, Source, Words};

const KEYWORDS: &[&str] = &[
    "#:in",
    "#:side",
    "#:when",
    "#:theme",
    "#:with",
    "#:weight",
    "#:say",
    "#:example",
    "#:near-miss",
];

#[derive(Debug, Clone)]
pub struct Imbalance {
    pub name: String,
    pub setting: Setting,
    /// Only one of a theme is told for a side.
    pub theme: String,
    /// It is told only beside a plan of this theme.
    pub plan_theme: Option<String>,
    pub when: Query,
    pub weight: Formula,
    pub say: Words,
    pub examples: Vec<Example>,
}

impl Imbalance {
    pub(super) fn compile(
        source: &Source,
        library: &Library,
        known: &CoachingSources,
    ) -> Checked<Imbalance> {
        let options = Options::read(&source.options, KEYWORDS)?;
        let mut compiler = Compiler::new(library);
        let when = compiler.query(options.list("#:when")?)?;
        let say =
            required(&options, "#:say", "a sentence on what stands and what follows from it")?;
        Ok(Imbalance {
            name: source.name.clone(),
            setting: known.setting(&options)?,
            theme: theme(&options, &source.name)?,
            plan_theme: options
                .get("#:with")
                .map(|it| it.symbol().map_or_else(|| it.to_string(), str::to_owned)),
            weight: compiler.clone().formula(weight(&options))?,
            say: Words::parse(say, &when.variables, &compiler)?,
            examples: examples(&options)?,
            when,
        })
    }
}

//! A pawn structure or a type of ending, compiled.

use super::{required, theme};
use crate::pattern::{Compiler, Datum, Formula, Library, Query};
use crate::rulebook::options::Options;
use crate::rulebook::rule::examples;
use crate::rulebook::{Checked, fail};
use crate::{Example, Source, Words};

const KEYWORDS: &[&str] = &[
    "#:name",
    "#:when",
    "#:theme",
    "#:weight",
    "#:white",
    "#:black",
    "#:result",
    "#:theory",
    "#:example",
    "#:near-miss",
];

/// A new structure is likely to be a special case of a built-in one, and so is named before it.
const DEFAULT_WEIGHT: f64 = 68.0;

/// What theory gives the side whose structure or plan it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theory {
    Wins,
    Draws,
}

/// "Ours" is the side that is White in its diagram.
#[derive(Debug, Clone)]
pub struct Structure {
    pub name: String,
    pub help: String,
    pub title: Words,
    /// Only one structure of a theme is named.
    pub theme: String,
    pub when: Query,
    pub clauses: Vec<Datum>,
    pub weight: Formula,
    /// What it means for the diagram's White, and for its Black.
    pub remarks: [Option<Words>; 2],
    /// The words of theory are told only where the result is borne out.
    pub result: Option<Theory>,
    pub theory: Option<Words>,
    pub examples: Vec<Example>,
}

impl Structure {
    pub(super) fn compile(source: &Source, library: &Library) -> Checked<Structure> {
        let options = Options::read(&source.options, KEYWORDS)?;
        let (mut compiler, clauses) = (Compiler::new(library), options.list("#:when")?);
        if clauses.is_empty() {
            return fail("it needs #:when, the clauses by which it is known".to_owned());
        }
        let when = compiler.query(clauses)?;
        let parse = |text| Words::parse(text, &when.variables, &compiler);
        let words = |keyword| options.text(keyword)?.map(parse).transpose();
        Ok(Structure {
            name: source.name.clone(),
            help: source.help.clone(),
            title: parse(required(&options, "#:name", "what players call it")?)?,
            theme: theme(&options, "centre")?,
            clauses: clauses.to_vec(),
            weight: compiler
                .clone()
                .formula(options.get("#:weight").unwrap_or(&Datum::Number(DEFAULT_WEIGHT)))?,
            remarks: [words("#:white")?, words("#:black")?],
            result: Theory::read(&options)?,
            theory: words("#:theory")?,
            examples: examples(&options)?,
            when,
        })
    }

    pub fn is_ending(&self) -> bool {
        self.theme == "ending"
    }
}

impl Theory {
    pub(super) fn read(options: &Options) -> Checked<Option<Theory>> {
        let read = |result: &Datum| match result.symbol() {
            Some("wins") => Ok(Theory::Wins),
            Some("draws") => Ok(Theory::Draws),
            _ => fail(format!("#:result takes wins or draws, not {result}")),
        };
        options.get("#:result").map(read).transpose()
    }
}

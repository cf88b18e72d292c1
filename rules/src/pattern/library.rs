//! The patterns and measures that scripts have defined, by name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::compile::{CONNECTIVES, Compiler};
use super::measures::MEASURES;
use super::relations::RELATIONS;
use super::terms::OPERATORS;
use super::{Datum, Query};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(pub String);

#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    /// A pattern holds when all its clauses do.
    Clauses(Vec<Datum>),
    /// A measure is a number.
    Term(Datum),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub name: String,
    pub parameters: Vec<String>,
    pub help: String,
    pub body: Body,
}

impl Definition {
    /// A definition with a head such as `(loose ?man)`.
    pub fn new(head: &Datum, help: &str, body: Body) -> Result<Definition, PatternError> {
        let malformed =
            || PatternError(format!("{head} should be a name and its ?variables, each once"));
        let (name, arguments) = head.form().ok_or_else(malformed)?;
        let mut parameters: Vec<String> = Vec::new();
        for argument in arguments {
            let fresh =
                argument.variable().filter(|name| !parameters.iter().any(|old| old == name));
            parameters.push(fresh.ok_or_else(malformed)?.to_owned());
        }
        Ok(Definition { name: name.to_owned(), parameters, help: help.to_owned(), body })
    }

    /// The head as it is called, which for a pattern is also a clause.
    pub fn head(&self) -> Datum {
        let words = std::iter::once(&self.name).chain(&self.parameters);
        Datum::List(words.cloned().map(Datum::Symbol).collect())
    }
}

/// The usage and help text of each native word of the language, by section.
pub fn primitives() -> [(&'static str, Vec<(&'static str, &'static str)>); 4] {
    [
        ("Connectives", CONNECTIVES.to_vec()),
        ("Relations", RELATIONS.iter().map(|relation| (relation.usage, relation.help)).collect()),
        ("Arithmetic", OPERATORS.to_vec()),
        ("Measures", MEASURES.iter().map(|measure| (measure.usage, measure.help)).collect()),
    ]
}

/// The first word of a usage such as `(attacks piece square)`.
pub(super) fn name_in(usage: &str) -> &str {
    usage.trim_matches(['(', ')']).split(' ').next().unwrap_or_default()
}

fn primitive_names() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        primitives()
            .into_iter()
            .flat_map(|(_, words)| words)
            .map(|(usage, _)| name_in(usage))
            .collect()
    });
    NAMES.iter().copied()
}

#[derive(Debug, Clone, Default)]
pub struct Library {
    definitions: BTreeMap<String, Definition>,
}

impl Library {
    /// Adds or replaces a definition. One that does not compile leaves the library as it was.
    pub fn define(&mut self, definition: Definition) -> Result<(), PatternError> {
        let name = definition.name.clone();
        if primitive_names().any(|primitive| primitive == name) {
            return Err(PatternError(format!("{name} is built in, and cannot be defined again")));
        }
        let replaced = self.definitions.insert(name.clone(), definition);
        let checked = match replaced {
            Some(_) => self.definitions.values().try_for_each(|other| self.check(other)),
            None => self.check(&self.definitions[&name]),
        };
        if checked.is_err() {
            self.definitions.remove(&name);
            self.definitions.extend(replaced.map(|old| (name, old)));
        }
        checked
    }

    /// Adds a definition that is known to compile.
    pub fn define_unchecked(&mut self, definition: Definition) {
        self.definitions.insert(definition.name.clone(), definition);
    }

    fn check(&self, definition: &Definition) -> Result<(), PatternError> {
        let mut compiler = Compiler::new(self);
        definition.parameters.iter().try_for_each(|name| compiler.given(name).map(drop))?;
        let compiled = match &definition.body {
            Body::Clauses(_) => compiler.query(&[definition.head()]).map(drop),
            Body::Term(_) => compiler.formula(&definition.head()).map(drop),
        };
        compiled.map_err(|error| PatternError(format!("in {}: {error}", definition.name)))
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.values()
    }

    /// Every word that a pattern may use.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        primitive_names()
            .map(|name| -> &str { name })
            .chain(self.definitions.keys().map(String::as_str))
    }

    /// Compiles clauses that are given no variables.
    pub fn compile(&self, clauses: &[Datum]) -> Result<Query, PatternError> {
        Compiler::new(self).query(clauses)
    }
}

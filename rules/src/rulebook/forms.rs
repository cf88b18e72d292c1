//! The defining forms that are plain data, whether Steel has quoted them or they were read natively.

use std::sync::Arc;

use crate::pattern::{Body, Datum, Definition, PatternError};

use super::{Checked, Knowledge, Source, Topic, fail};
use crate::model::Occasion;

/// Of the arguments of `use-ranking!`.
pub const RANKING_VERSION: isize = 1;

impl Knowledge {
    /// Makes a definition of the built-in scripts. Their tests check them, so this does not compile it.
    pub fn define_built_in(&mut self, form: &Datum) -> Checked<()> {
        self.unchecked(|knowledge| match form.form() {
            Some(("define-circumstances", entries)) => knowledge.define_terms(None, entries),
            Some(("define-terms", [Datum::Text(goal), entries @ ..])) => {
                knowledge.define_terms(Some(goal), entries)
            }
            Some((
                "use-ranking!",
                [Datum::Number(version), Datum::Symbol(name), Datum::List(entries)],
            )) if *version == RANKING_VERSION as f64
                && let Some(occasion) = Occasion::named(name) =>
            {
                knowledge.use_ranking(occasion, entries)
            }
            Some(("use-plan-rates!", [Datum::Number(version), Datum::List(entries)])) => {
                knowledge.coaching.use_rates(*version, entries)
            }
            Some((definer, [head, Datum::Text(help), body @ ..])) => {
                knowledge.define_form(definer, head, help, body)
            }
            _ => fail(format!("{form} is no definition")),
        })
    }

    /// Makes a definition of the shape `(definer head "help" body ...)`.
    pub fn define_form(
        &mut self,
        definer: &str,
        head: &Datum,
        help: &str,
        body: &[Datum],
    ) -> Checked<()> {
        let name = |kind| {
            head.symbol()
                .ok_or_else(|| PatternError(format!("a {kind}'s name is a symbol, not {head}")))
        };
        let source = |kind| {
            name(kind).map(|name| Source {
                name: name.to_owned(),
                help: help.to_owned(),
                options: body.to_vec(),
            })
        };
        match (definer, body) {
            ("define-pattern", _) => {
                self.define(Definition::new(head, help, Body::Clauses(body.to_vec()))?)
            }
            ("define-measure", [term]) => {
                self.define(Definition::new(head, help, Body::Term(term.clone()))?)
            }
            ("define-trait", _) => self.define_trait(head, help, body),
            ("define-factor", _) => self.define_factor(head, help, body),
            ("define-goal", _) => self.define_goal(head, help, body),
            ("define-reason", _) => self.define_reason(head, help, body),
            ("define-map", [formula]) => self.define_map(name("map")?, help, formula.clone()),
            ("define-rule", _) => self.define_rule(source("rule")?),
            ("define-structure", _) => self.define_topic(Topic::Structure, source("structure")?),
            ("define-imbalance", _) => self.define_topic(Topic::Imbalance, source("imbalance")?),
            ("define-plan", _) => self.define_topic(Topic::Plan, source("plan")?),
            _ => fail(format!("({definer} {head} ...) is no definition")),
        }
    }

    /// Replaces the weights of an occasion by entries of the shape `(feature weight (partner weight) ...)`.
    pub fn use_ranking(&mut self, occasion: Occasion, entries: &[Datum]) -> Checked<()> {
        let mut weights = Vec::new();
        for entry in entries {
            let malformed =
                || PatternError(format!("{entry} should be (feature weight (feature weight) ...)"));
            let (first, own, pairs) = weighted(entry).ok_or_else(malformed)?;
            let first = Arc::<str>::from(first);
            weights.push((first.clone(), first.clone(), own));
            for pair in pairs {
                let (second, weight, _) = weighted(pair).ok_or_else(malformed)?;
                weights.push((first.clone(), second.into(), weight));
            }
        }
        self.weights.insert(occasion, weights);
        Ok(())
    }
}

/// The name, the number and the rest of `(name number ...)`.
fn weighted(entry: &Datum) -> Option<(&str, f32, &[Datum])> {
    let (name, [Datum::Number(weight), rest @ ..]) = entry.form()? else { return None };
    // Adding zero turns -0.00, which Steel reads as 0, into the same.
    Some((name, weight.clamp(-1e3, 1e3) as f32 + 0.0, rest))
}

//! A plan inside Scheme: a script's own, one that the planner has checked, or a proposal of the rules.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use shakmaty::Move;
use steel::SteelVal;
use stratagem_core::Position;
use stratagem_core::notation::numbered_line;
use stratagem_explain::diagnosis;
use stratagem_planner::{Plan, ScriptPlan};
use stratagem_rules::Rulebook;

use crate::{ScriptValue, wrap};

#[derive(Clone)]
pub(crate) struct PlanValue(Rc<Parts>);

pub(crate) struct Parts {
    pub position: Position,
    pub chosen: Move,
    pub prior: Option<f32>,
    pub proposed: Option<Proposed>,
    /// A proposal's words take longer than finding it did, and most are never asked for.
    advice: OnceCell<ScriptPlan>,
}

/// What the rules propose a move for, the most telling first.
pub(crate) struct Proposed {
    pub book: Arc<Rulebook>,
    pub plans: Vec<Plan>,
}

impl PlanValue {
    pub fn of(position: &Position, advice: ScriptPlan) -> SteelVal {
        let (position, chosen) = (position.clone(), advice.line[0]);
        let advice = advice.into();
        wrap(PlanValue(Rc::new(Parts { position, chosen, prior: None, proposed: None, advice })))
    }

    pub fn proposed(
        position: &Position,
        chosen: Move,
        prior: Option<f32>,
        proposed: Proposed,
    ) -> SteelVal {
        let (position, proposed, advice) = (position.clone(), Some(proposed), OnceCell::new());
        wrap(PlanValue(Rc::new(Parts { position, chosen, prior, proposed, advice })))
    }

    pub fn advice(&self) -> &ScriptPlan {
        self.advice.get_or_init(|| match self.leading() {
            Some((book, plan)) => diagnosis::described(book, &self.position, self.chosen, plan),
            None => ScriptPlan::of_move(&self.position, self.chosen),
        })
    }

    pub fn leading(&self) -> Option<(&Rulebook, &Plan)> {
        self.proposed.as_ref().and_then(|it| Some((&*it.book, it.plans.first()?)))
    }
}

impl std::ops::Deref for PlanValue {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl PartialEq for PlanValue {
    fn eq(&self, other: &PlanValue) -> bool {
        self.position == other.position && self.advice() == other.advice()
    }
}

impl fmt::Display for PlanValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ScriptPlan { line, words, rules, bindings, .. } = self.advice();
        out.write_str(
            format!("{} {words}", numbered_line(self.position.chess(), line)).trim_end(),
        )?;
        for (rule, bindings) in rules.iter().zip(bindings) {
            write!(out, "\n    {rule}")?;
            bindings.iter().try_for_each(|(name, square)| write!(out, " {name}={square}"))?;
        }
        Ok(())
    }
}

impl ScriptValue for PlanValue {
    const KIND: &'static str = "a plan";
}

//! What the planner asks of the interpreter.

use shakmaty::{Move, Square};
use stratagem_core::{Budget, Position, messages};

/// The name of the planner that is the mode `goals`, and that `plans` asks for a quiet move.
pub const GOAL_PLAYER: &str = "goals";

/// A plan as scripts see it: moves, with the words and the rule behind them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ScriptPlan {
    /// Our move, then the expected reply, and so on.
    pub line: Vec<Move>,
    pub words: String,
    /// What it is for, as in "develop the pieces".
    pub aim: String,
    pub motifs: Vec<String>,
    /// The rule that set the goal first, and last the one that gave the move.
    pub rules: Vec<String>,
    /// The variables of each of those rules.
    pub bindings: Vec<Vec<(String, Square)>>,
    /// From a model of the opponent: how likely it is to play so.
    pub likelihood: f32,
}

/// The Scheme functions that scripts have registered. One that fails gives no answer, and the
/// moves that it makes are charged to the budget.
pub trait Scripts {
    /// Whether a rule's `#:guard` accepts a match.
    fn guard(
        &mut self,
        rule: &str,
        position: &Position,
        bindings: &[(String, Square)],
        budget: &mut Budget,
    ) -> bool;

    /// What a knowledge source proposes.
    fn source(&mut self, name: &str, position: &Position, budget: &mut Budget) -> Vec<ScriptPlan>;

    /// What a planner wants to play.
    fn planner(
        &mut self,
        name: &str,
        position: &Position,
        budget: &mut Budget,
    ) -> Option<ScriptPlan>;

    /// Whether a script has registered a model of the opponent.
    fn has_opponent(&self) -> bool {
        false
    }

    /// How likely a script's model of the opponent finds some moves, in any unit.
    fn opponent(&mut self, _position: &Position, _budget: &mut Budget) -> Option<Vec<(Move, f32)>> {
        None
    }

    /// Tells the user of a fault in a script.
    fn complain(&mut self, message: &str);

    /// What has gone wrong in scripts and not yet been told, each thing once.
    fn take_complaints(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// For rulebooks that are all data.
pub struct NoScripts;

impl Scripts for NoScripts {
    fn guard(&mut self, _: &str, _: &Position, _: &[(String, Square)], _: &mut Budget) -> bool {
        false
    }

    fn source(&mut self, _: &str, _: &Position, _: &mut Budget) -> Vec<ScriptPlan> {
        Vec::new()
    }

    fn planner(&mut self, _: &str, _: &Position, _: &mut Budget) -> Option<ScriptPlan> {
        None
    }

    fn complain(&mut self, message: &str) {
        messages::tell(message);
    }
}

//! What the planner asks of the interpreter.

use shakmaty::{Move, Square};
use stratagem_core::{Budget, Position, messages};

use crate::Claim;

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
    /// The reason for it, as a sentence.
    pub idea: String,
    pub motifs: Vec<String>,
    pub claim: Option<Claim>,
    /// The key of the position in which its first move is made.
    pub key: u64,
    /// The other side's plans after that move. The line goes on with the first.
    pub branches: Vec<ScriptPlan>,
    /// The rule that set the goal first, and last the one that gave the move.
    pub rules: Vec<String>,
    /// The variables of each of those rules.
    pub bindings: Vec<Vec<(String, Square)>>,
    /// From a model of the opponent: how likely it is to play so.
    pub likelihood: f32,
}

impl ScriptPlan {
    pub fn of_move(position: &Position, chosen: Move) -> ScriptPlan {
        ScriptPlan { line: vec![chosen], key: position.key(), ..ScriptPlan::default() }
    }

    /// The plan and all those under it, each with whether its move is ours.
    pub fn descendants(&self) -> Vec<(&ScriptPlan, bool)> {
        let (mut all, mut pending) = (Vec::new(), vec![(self, true)]);
        while let Some((plan, is_ours)) = pending.pop() {
            pending.extend(plan.branches.iter().rev().map(|branch| (branch, !is_ours)));
            all.push((plan, is_ours));
        }
        all
    }
}

/// What a planner or a knowledge source says of one of its moves.
#[derive(Debug, Clone)]
pub struct ScriptWords {
    pub author: String,
    pub words: String,
    pub idea: String,
    pub motifs: Vec<String>,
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

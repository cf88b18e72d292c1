//! Parts of the planner's tree, as JSON shows them and the prompt prints them.

use std::collections::HashSet;

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::notation::{coordinates, san};
use stratagem_planner::value::{LIKELY_MATE, Value};
use stratagem_planner::{Inspector, NodeId, Ply, ScriptPlan, SideLine, Tree};

use crate::narrate::add_new;

/// A move, with the moves that were tried after it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Branch {
    /// In coordinates, or null for a pass.
    #[serde(rename = "move")]
    pub coordinates: Option<String>,
    pub san: String,
    /// The bound that the move was last found to have, for the side that makes it.
    #[serde(skip)]
    value: Option<Value>,
    /// The move, and the key of the position in which it is made.
    #[serde(skip)]
    made: Option<(u64, Move)>,
    #[serde(skip)]
    from: Option<NodeId>,
    /// Those that propose it, where the whole tree is shown.
    #[serde(skip)]
    rules: Vec<String>,
    pub replies: Vec<Branch>,
}

impl Branch {
    fn new(tree: &Tree, from: NodeId, chosen: Move, replies: Vec<Branch>) -> Branch {
        Branch { from: Some(from), ..Branch::at(&tree[from].position, chosen, replies) }
    }

    fn at(position: &Position, chosen: Move, replies: Vec<Branch>) -> Branch {
        Branch {
            coordinates: Some(coordinates(position.chess(), chosen)),
            san: san(position.chess(), chosen),
            made: Some((position.key(), chosen)),
            replies,
            ..Branch::default()
        }
    }

    /// A line that has been searched elsewhere.
    pub(crate) fn of_moves(position: &Position, line: &[Move]) -> Branch {
        let reply = line.get(1).map(|_| Branch::of_moves(&position.play(line[0]), &line[1..]));
        Branch::at(position, line[0], Vec::from_iter(reply))
    }

    pub(crate) fn main_line(&self) -> Vec<Move> {
        std::iter::successors(Some(self), |it| it.replies.first())
            .map_while(|it| Some(it.made?.1))
            .collect()
    }

    /// Passes are left out.
    pub fn as_script_plan(&self) -> Option<ScriptPlan> {
        let ((key, chosen), replies) = (self.made?, self.replies.iter());
        let branches: Vec<ScriptPlan> = replies.filter_map(Branch::as_script_plan).collect();
        let rest = branches.first().into_iter().flat_map(|it| it.line.iter().copied());
        let line = std::iter::once(chosen).chain(rest).collect();
        Some(ScriptPlan { key, line, branches, ..ScriptPlan::default() })
    }

    /// A line with no side branch.
    pub(crate) fn of_line(tree: &Tree, plies: &[Ply]) -> Branch {
        let reply = plies.get(1).map(|_| Branch::of_line(tree, &plies[1..]));
        Branch::new(tree, plies[0].from, plies[0].chosen, Vec::from_iter(reply))
    }

    /// A line, with each other reply that was answered beside it.
    pub(crate) fn of_proof(tree: &Tree, plies: &[Ply]) -> Branch {
        let mut replies = Vec::new();
        if let Some(&reply) = plies.get(1) {
            let answer = plies.get(2).map(|_| Branch::of_proof(tree, &plies[2..]));
            replies.push(Branch::new(tree, reply.from, reply.chosen, Vec::from_iter(answer)));
            replies.extend(tree.side_lines(reply).map(
                |SideLine { reply: other, after, answer, .. }| {
                    Branch::new(
                        tree,
                        reply.from,
                        other,
                        vec![Branch::new(tree, after, answer, Vec::new())],
                    )
                },
            ));
        }
        Branch::new(tree, plies[0].from, plies[0].chosen, replies)
    }

    /// The whole tree. A position that is reached twice is unfolded once.
    pub fn all(tree: &Tree) -> Vec<Branch> {
        unfolded(tree, tree.root, &mut HashSet::new())
    }

    /// Gives sibling branches of the inspector's tree, and all under them, the rules that propose them.
    pub fn name_rules(branches: &mut [Branch], inspector: &mut Inspector) {
        let from = branches.iter().find_map(|it| it.from);
        let proposals = from.map(|id| inspector.proposals_at(id)).unwrap_or_default();
        for Branch { made, rules, replies, .. } in branches {
            let own = proposals.iter().filter(|it| made.is_some_and(|made| made.1 == it.chosen));
            add_new(rules, own.map(|it| it.plan.current().rule(inspector.book()).name.as_str()));
            Branch::name_rules(replies, inspector);
        }
    }

    /// The move with its value and its rules, as "Rh8+ +1  check, attraction" or "Kg8 mated".
    pub fn label(&self) -> String {
        let value = match self.value {
            None => String::new(),
            Some(LIKELY_MATE..) => " mates".to_owned(),
            Some(lost) if lost <= -LIKELY_MATE => " mated".to_owned(),
            Some(balance) => format!(" {balance:+}"),
        };
        format!("{}{value}  {}", self.san, self.rules.join(", ")).trim_end().to_owned()
    }
}

fn unfolded(tree: &Tree, id: NodeId, seen: &mut HashSet<NodeId>) -> Vec<Branch> {
    if !seen.insert(id) {
        return Vec::new();
    }
    let mut edges: Vec<_> =
        tree[id].edges.iter().filter_map(|edge| Some((edge, edge.child?))).collect();
    edges.sort_by_key(|(edge, _)| std::cmp::Reverse(edge.value));
    let made = edges.into_iter().map(|(edge, child)| Branch {
        value: edge.value,
        ..Branch::new(tree, id, edge.chosen, unfolded(tree, child, seen))
    });
    let mut branches: Vec<Branch> = made.collect();
    let replies = tree[id].pass.map(|passed| unfolded(tree, passed, seen));
    branches.extend(replies.map(|replies| Branch {
        san: "pass".to_owned(),
        replies,
        ..Branch::default()
    }));
    branches
}

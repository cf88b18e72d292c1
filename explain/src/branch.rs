//! Parts of the planner's tree, as JSON shows them and the prompt prints them.

use std::collections::HashSet;

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::notation::{coordinates, san};
use stratagem_planner::value::{LIKELY_MATE, Value};
use stratagem_planner::{NodeId, Ply, SideLine, Tree};

/// A move, with the moves that were tried after it.
#[derive(Debug, Clone, Serialize)]
pub struct Branch {
    /// In coordinates, or null for a pass.
    #[serde(rename = "move")]
    pub coordinates: Option<String>,
    pub san: String,
    /// The bound that the move was last found to have, for the side that makes it.
    #[serde(skip)]
    value: Option<Value>,
    pub replies: Vec<Branch>,
}

impl Branch {
    fn new(tree: &Tree, from: NodeId, chosen: Move, replies: Vec<Branch>) -> Branch {
        let chess = tree[from].position.chess();
        Branch {
            coordinates: Some(coordinates(chess, chosen)),
            san: san(chess, chosen),
            value: None,
            replies,
        }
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

    /// The move with its value, as "Rh8+ +1" or "Kg8 mated".
    pub fn label(&self) -> String {
        match self.value {
            None => self.san.clone(),
            Some(LIKELY_MATE..) => format!("{} mates", self.san),
            Some(lost) if lost <= -LIKELY_MATE => format!("{} mated", self.san),
            Some(balance) => format!("{} {balance:+}", self.san),
        }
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
        coordinates: None,
        san: "pass".to_owned(),
        value: None,
        replies,
    }));
    branches
}

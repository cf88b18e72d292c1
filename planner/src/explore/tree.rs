//! The explored positions. Transpositions share a node, and each position is made only once.

use rustc_hash::FxHashMap;
use shakmaty::{Move, Position as _};
use slotmap::SlotMap;
use stratagem_core::Position;
use stratagem_core::exchange::balance;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_rules::pattern::Threat;

use super::effort::Effort;
use super::value::{MATE, Value};
use crate::plan::Plan;

/// No line is longer than this, in plies.
pub(crate) const DEEPEST_PLY: usize = 40;

slotmap::new_key_type! {
    pub(crate) struct NodeId;
}

/// A legal move that some rule has proposed, or that a proof had to try.
#[derive(Debug, Clone)]
pub(crate) struct Edge {
    pub chosen: Move,
    pub child: Option<NodeId>,
    /// The unfinished plans behind the move.
    pub plans: Vec<Plan>,
    /// What the move was worth when it was last tried.
    pub value: Option<Value>,
    pub is_proposed: bool,
}

/// A move in a ranked list.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub edge: usize,
    /// How unlikely the move is to be right, in bits.
    pub cost: f32,
    /// The most that its plans hope to win.
    pub gain: i32,
    /// The most that its free rules hope to win, if it has any.
    pub free_gain: Option<i32>,
    pub is_check: bool,
    pub aims_at_mate: bool,
}

/// How the side to move reached a target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    /// He has the material, and nothing threatens it.
    Rest,
    /// By this edge, with these efforts left after it.
    Edge(usize, Effort),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Memo {
    pub target: Value,
    pub effort: Effort,
    pub value: Value,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub position: Position,
    pub material: Value,
    pub is_check: bool,
    pub legal_count: usize,
    /// Some pass has led here.
    pub is_passed: bool,
    /// A value that a pass would keep, but no move does.
    pub kept_by_passing: Option<Value>,
    /// The value of a finished game.
    pub ending: Option<Value>,
    /// The plans of the side to move that are waiting for their next step.
    pub due: Vec<Plan>,
    /// The plans of the side that has just moved.
    pub waiting: Vec<Plan>,
    /// The replies that those plans name, each with the plan after it.
    pub(super) expected: Option<Vec<(Move, Plan)>>,
    pub(super) danger: Option<Value>,
    pub(super) sure_gain: Option<Value>,
    pub edges: Vec<Edge>,
    /// The attacking moves, or in check the evasions, likeliest first.
    pub(super) attacks: Option<Vec<Candidate>>,
    pub parries: Vec<(Threat, Vec<Candidate>)>,
    pub pass: Option<NodeId>,
    /// The last way that a target was reached here, with the value that it gave.
    pub best: Option<(Choice, Value)>,
    /// A mate for either side that holds against every legal move.
    pub proof: Option<Value>,
    pub(super) memo: Option<Memo>,
}

impl Node {
    fn new(position: Position) -> Node {
        let chess = position.chess();
        let is_check = chess.is_check();
        let legal_count = chess.legal_moves().len();
        let ending = if legal_count == 0 {
            Some(if is_check { -MATE } else { 0 })
        } else {
            (chess.is_insufficient_material() || chess.halfmoves() >= FIFTY_MOVES).then_some(0)
        };
        Node {
            material: balance(chess.board(), chess.turn()),
            is_check,
            legal_count,
            ending,
            position,
            due: Vec::new(),
            waiting: Vec::new(),
            expected: None,
            danger: None,
            is_passed: false,
            kept_by_passing: None,
            sure_gain: None,
            edges: Vec::new(),
            attacks: None,
            parries: Vec::new(),
            pass: None,
            best: None,
            proof: None,
            memo: None,
        }
    }

    /// The index of the edge for a legal move, which is added if it is new.
    pub fn edge_for(&mut self, chosen: Move) -> usize {
        self.edges.iter().position(|edge| edge.chosen == chosen).unwrap_or_else(|| {
            self.edges.push(Edge {
                chosen,
                child: None,
                plans: Vec::new(),
                value: None,
                is_proposed: false,
            });
            self.edges.len() - 1
        })
    }

    pub fn best_edge(&self) -> Option<usize> {
        if let Some((Choice::Edge(edge, _), _)) = self.best { Some(edge) } else { None }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: SlotMap<NodeId, Node>,
    by_key: FxHashMap<(u64, u32), NodeId>,
}

impl Tree {
    /// The node for a position, and whether it is new.
    pub fn insert(&mut self, position: Position) -> (NodeId, bool) {
        // Within reach of the fifty-move rule, the same men with another clock are another position.
        let clock = position.chess().halfmoves().saturating_sub(FIFTY_MOVES - DEEPEST_PLY as u32);
        let before = self.nodes.len();
        let entry = self.by_key.entry((position.key(), clock));
        let id = *entry.or_insert_with(|| self.nodes.insert(Node::new(position)));
        (id, self.nodes.len() > before)
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

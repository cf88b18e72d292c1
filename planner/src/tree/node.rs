//! A position of the tree, and its moves.

use shakmaty::{Move, Position as _};
use stratagem_core::Position;
use stratagem_core::exchange::balance;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_rules::pattern::Threat;

use super::NodeId;
use crate::Plan;
use crate::propose::Stage;
use crate::search::Depth;
use crate::value::{MATE, Value};

/// A legal move that some rule has proposed, or that a proof had to try.
#[derive(Debug, Clone)]
pub struct Edge {
    pub chosen: Move,
    pub child: Option<NodeId>,
    /// The unfinished plans behind the move.
    pub plans: Vec<Plan>,
    /// The bound that the move had when it was last tried.
    pub value: Option<Value>,
    pub is_proposed: bool,
}

/// A move in an ordered list.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub edge: usize,
    /// The negative of the binary logarithm of its prior.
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
    /// It has the material, and nothing threatens it.
    StandPat,
    /// By this edge, with this depth left after it.
    Edge(usize, Depth),
}

/// The answer to the last zero-window search of a node.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LastResult {
    pub target: Value,
    pub depth: Depth,
    pub value: Value,
}

#[derive(Debug)]
pub struct Node {
    pub position: Position,
    pub material: Value,
    pub is_check: bool,
    pub legal_count: usize,
    /// The value of a finished game.
    pub ending: Option<Value>,
    /// A mate for either side that holds against every legal move.
    pub proof: Option<Value>,
    pub edges: Vec<Edge>,
    /// The node after a null move.
    pub pass: Option<NodeId>,
    /// Some null move has led here.
    pub(crate) is_passed: bool,
    /// A value that a null move would keep, but no move does.
    pub(crate) kept_by_passing: Option<Value>,
    /// The plans of the side to move that are waiting for their next step.
    pub(crate) due: Vec<Plan>,
    /// The plans of the side that has just moved.
    pub(crate) waiting: Vec<Plan>,
    /// The replies that those plans name, each with the plan after it.
    pub(super) expected: Option<Vec<(Move, Plan)>>,
    pub(super) danger: Option<Value>,
    pub(super) sure_gain: Option<Value>,
    /// The attacking moves, or in check the evasions, likeliest first.
    pub(crate) attacks: Option<Vec<Candidate>>,
    /// The stage up to which they were generated.
    pub(crate) stage: Stage,
    pub(crate) defences: Vec<(Threat, Vec<Candidate>)>,
    /// The last way that a target was reached here, with the value that it gave.
    pub(crate) best: Option<(Choice, Value)>,
    pub(crate) last_result: Option<LastResult>,
}

impl Node {
    pub(super) fn new(position: Position) -> Node {
        let chess = position.chess();
        let (is_check, legal_count) = (chess.is_check(), chess.legal_moves().len());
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
            stage: Stage::Free,
            defences: Vec::new(),
            pass: None,
            best: None,
            proof: None,
            last_result: None,
        }
    }

    /// The threat against which defences were last proposed here.
    pub(crate) fn last_threat(&self) -> Option<Threat> {
        self.defences.last().map(|(threat, _)| threat.clone())
    }

    /// The index of the edge for a legal move, which is added if it is new.
    pub(crate) fn edge_for(&mut self, chosen: Move) -> usize {
        self.edges.iter().position(|edge| edge.chosen == chosen).unwrap_or_else(|| {
            let plans = Vec::new();
            self.edges.push(Edge { chosen, child: None, plans, value: None, is_proposed: false });
            self.edges.len() - 1
        })
    }

    /// Whether a plan of the side that has just moved names a reply.
    pub(crate) fn expects(&self, reply: Move) -> bool {
        self.expected.iter().flatten().any(|(named, _)| *named == reply)
    }

    pub(crate) fn best_edge(&self) -> Option<usize> {
        if let Some((Choice::Edge(edge, _), _)) = self.best { Some(edge) } else { None }
    }

    /// In check the threat is to take the king.
    pub(crate) fn check_threat(&self) -> Threat {
        let chess = self.position.chess();
        let king = chess.board().king_of(chess.turn());
        let moves = chess.checkers().into_iter().zip(king.into_iter().cycle()).collect();
        Threat { moves, ..Threat::default() }
    }
}

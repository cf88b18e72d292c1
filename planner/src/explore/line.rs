//! Draws the main line out of the tree: best play for both sides at a settled value.

use shakmaty::Move;
use stratagem_core::exchange::immediate_gain;

use super::Explorer;
use super::tree::{Choice, DEEPEST_PLY, Effort, NodeId};
use super::value::{self, Value};

/// How many moves that no rule proposed are tried when the loser has nothing better than to wait.
const WAITING_MOVES: usize = 4;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ply {
    pub from: NodeId,
    pub chosen: Move,
    pub to: NodeId,
}

#[derive(Debug, Clone)]
pub(crate) struct Line {
    /// For the side that moves first.
    pub value: Value,
    pub plies: Vec<Ply>,
}

impl Line {
    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.chosen).collect()
    }

    /// What the first mover has won by the end of the line, in pawns.
    pub fn gain(&self) -> i32 {
        let signs = [1, -1].into_iter().cycle();
        self.plies.iter().zip(signs).map(|(ply, sign)| sign * immediate_gain(ply.chosen)).sum()
    }
}

impl Explorer<'_> {
    /// The line that starts with a move of the root, which has been tried.
    pub(super) fn line_from(&mut self, edge: usize, value: Value, after: Effort) -> Line {
        let mut line = Line { value, plies: Vec::new() };
        self.is_drawing = true;
        self.extend(self.root, edge, value, after, &mut line.plies);
        self.is_drawing = false;
        self.trimmed(line)
    }

    pub(super) fn line_at(&mut self, id: NodeId, value: Value, effort: Effort) -> Line {
        let mut line = Line { value, plies: Vec::new() };
        self.is_drawing = true;
        if let Some((edge, after)) = self.next_move(id, value, effort) {
            self.extend(id, edge, value, after, &mut line.plies);
        }
        self.is_drawing = false;
        self.trimmed(line)
    }

    fn extend(
        &mut self,
        from: NodeId,
        edge: usize,
        value: Value,
        after: Effort,
        plies: &mut Vec<Ply>,
    ) {
        let edge = &self.tree[from].edges[edge];
        let Some(to) = edge.child else { return };
        plies.push(Ply { from, chosen: edge.chosen, to });
        self.on_path(from, |explorer| {
            let node = &explorer.tree[to];
            if node.ending.is_some()
                || explorer.ply() >= DEEPEST_PLY
                || explorer.path.contains(&node.position.key())
            {
                return;
            }
            let value = value::denial(value) - 1;
            if let Some((edge, next)) = explorer.next_move(to, value, after) {
                explorer.extend(to, edge, value, next, plies);
            }
        });
    }

    /// The move by which the side to move gets the value, unless he can rest on it.
    fn next_move(&mut self, id: NodeId, value: Value, effort: Effort) -> Option<(usize, Effort)> {
        if value::is_mate(value) {
            return self.mating_move(id, value).map(|edge| (edge, effort));
        }
        if value.abs() == value::LIKELY_MATE {
            let node = &self.tree[id];
            let tried =
                (0..node.edges.len()).rev().filter(|&edge| node.edges[edge].value.is_some());
            let toughest = tried.max_by_key(|&edge| node.edges[edge].value);
            return node.best_edge().filter(|_| value > 0).or(toughest).map(|edge| (edge, effort));
        }
        self.tree[id].memo = None;
        let is_reached = self.reach(id, value, effort).map(|reached| reached >= value);
        let node = &self.tree[id];
        match (node.best, is_reached) {
            (Some((Choice::Edge(edge, after), _)), Ok(true) | Err(_)) => Some((edge, after)),
            _ if node.material <= value && !node.is_check => None,
            _ => self
                .on_path(id, |explorer| explorer.losing_move(id, value, effort))
                .map(|edge| (edge, effort.after(0.0))),
        }
    }

    /// In a proved mate: the winner's move, or the loser's longest defence.
    fn mating_move(&self, id: NodeId, value: Value) -> Option<usize> {
        let edges = self.tree[id].edges.iter().enumerate().rev();
        let proved = edges.filter_map(|(index, edge)| {
            let child = &self.tree[edge.child?];
            let worth = value::backed_up(child.ending.or(child.proof)?);
            (value::is_mate(worth) && (worth > 0) == (value > 0)).then_some((
                worth,
                edge.chosen.is_capture(),
                index,
            ))
        });
        proved.max_by_key(|&(worth, is_capture, _)| (worth, is_capture)).map(|(.., index)| index)
    }

    /// A real move for a side that loses as much whatever he does. A pass will not do in a line.
    fn losing_move(&mut self, id: NodeId, value: Value, effort: Effort) -> Option<usize> {
        let node = &self.tree[id];
        let ranked = node.parries.last().map(|(_, parries)| parries).or(node.attacks.as_ref());
        let ranked = ranked.into_iter().flatten().map(|candidate| candidate.edge);
        let mut edges: Vec<usize> =
            ranked.filter(|&edge| node.edges[edge].child.is_some()).collect();
        let waiting = self.quiet_order(id).into_iter().take(WAITING_MOVES);
        edges.extend(waiting.map(|(chosen, _)| self.tree[id].edge_for(chosen)));
        for &edge in &edges {
            match self.try_edge(id, edge, value, effort.after(0.0)) {
                Ok(reached) if reached >= value => return Some(edge),
                Ok(_) => {}
                Err(_) => break,
            }
        }
        let node = &self.tree[id];
        edges
            .into_iter()
            .rev()
            .filter(|&edge| node.edges[edge].value.is_some())
            .max_by_key(|&edge| node.edges[edge].value)
    }

    /// Cuts off the moves after the last that wins anything, unless they end the game.
    fn trimmed(&self, mut line: Line) -> Line {
        let ends_game = line.plies.last().is_some_and(|ply| self.tree[ply.to].ending.is_some());
        if !ends_game && !self.repeats(&line) {
            let last_gain = line.plies.iter().rposition(|ply| immediate_gain(ply.chosen) > 0);
            line.plies.truncate(last_gain.unwrap_or(0) + 1);
        }
        line
    }

    /// Whether a line ends in a position that it has been through.
    pub(crate) fn repeats(&self, line: &Line) -> bool {
        let key = |id: NodeId| self.tree[id].position.key();
        line.plies
            .last()
            .is_some_and(|last| line.plies.iter().any(|ply| key(ply.from) == key(last.to)))
    }
}

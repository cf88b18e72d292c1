//! Draws the main line out of the tree: best play for both sides at a settled value.

use shakmaty::{Chess, Move, Position as _};
use stratagem_core::Position;
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::is_underpromotion;

use super::Explorer;
use super::effort::Effort;
use super::tree::{Choice, DEEPEST_PLY, NodeId};
use super::value::{self, Value};

/// How many moves that no rule proposed are tried when the loser has nothing better than to wait.
const WAITING_MOVES: usize = 3;
/// Each move of a line may use this share of the nodes that are left, so that the line can end.
const PERCENT_FOR_A_MOVE: u32 = 40;
/// A gain that takes more plies than this to show is told as far as it gets.
const LONGEST_LINE: usize = 15;
/// With which a move is found when the effort that settled the value would now cost too much.
const SLIGHT_EFFORT: Effort = Effort { mover: 3.0, opponent: 1.0 };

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

    pub fn gain(&self) -> i32 {
        net_gain(&self.moves())
    }

    /// Whether the first mover is left two pawns down even after a move of his own.
    pub fn is_sacrifice(&self) -> bool {
        let moves = self.moves();
        (1..=moves.len()).step_by(2).any(|plies| net_gain(&moves[..plies]) <= -2)
    }
}

impl Explorer<'_> {
    /// The line that starts with a move of the root, which has been tried.
    pub(super) fn line_from(&mut self, edge: usize, value: Value, after: Effort) -> Line {
        let mut line = Line { value, plies: Vec::new() };
        self.extend(self.root, edge, value, after, &mut line);
        self.trimmed(line)
    }

    /// When the main line declines an offer, the line in which it is taken. The offer is sound only
    /// because of that line, so it belongs to the explanation.
    pub(crate) fn accepted_line(&mut self, main: &Line) -> Option<Line> {
        let first = *main.plies.first()?;
        let takes_offer = |reply: Move| reply.is_capture() && reply.to() == first.chosen.to();
        let node = &self.tree[first.to];
        let (capture, _) = winning_captures(&node.position)
            .into_iter()
            .find(|&(capture, _)| takes_offer(capture))?;
        let edge = node.edges.iter().position(|edge| edge.chosen == capture)?;
        let answered = &self.tree[node.edges[edge].child?];
        let value = answered
            .proof
            .or(answered.best.map(|(_, value)| value))
            .filter(|&value| value >= main.value)?;
        if main.plies.get(1).is_some_and(|ply| takes_offer(ply.chosen)) {
            return None;
        }
        let mut line =
            Line { value: value::backed_up(value::backed_up(value)), plies: vec![first] };
        self.on_path(self.root, |explorer| {
            explorer.extend(first.to, edge, value::backed_up(value), SLIGHT_EFFORT, &mut line)
        });
        Some(self.trimmed(line)).filter(|line| line.plies.len() > 2)
    }

    pub(super) fn line_at(&mut self, id: NodeId, value: Value, effort: Effort) -> Line {
        let mut line = Line { value, plies: Vec::new() };
        if let Some((edge, after)) = self.next_move(id, value, effort, true) {
            self.extend(id, edge, value, after, &mut line);
        }
        self.trimmed(line)
    }

    fn extend(&mut self, from: NodeId, edge: usize, value: Value, after: Effort, line: &mut Line) {
        let Ok(to) = self.child(from, edge) else { return };
        line.plies.push(Ply { from, chosen: self.tree[from].edges[edge].chosen, to });
        self.on_path(from, |explorer| {
            let node = &explorer.tree[to];
            let longest = if value.abs() < value::LIKELY_MATE { LONGEST_LINE } else { DEEPEST_PLY };
            let is_over = node.ending.is_some()
                || line.plies.len() >= longest
                || explorer.path.contains(&node.position.key());
            let is_winners_move = (line.value > explorer.tree[line.plies[0].from].material)
                == line.plies.len().is_multiple_of(2);
            let value = value::denial(value) - 1;
            if !is_over
                && !explorer.has_made_its_point(line)
                && let Some((edge, next)) = explorer.next_move(to, value, after, is_winners_move)
            {
                explorer.extend(to, edge, value, next, line);
            }
        });
    }

    /// Whether the bulk of a gain or a loss is on the board, and the loser can take nothing back.
    /// Going on for a last pawn would bury the point.
    fn has_made_its_point(&self, line: &Line) -> bool {
        let Some((first, last)) = line.plies.first().zip(line.plies.last()) else { return false };
        let (found, shown) = (line.value - self.tree[first.from].material, line.gain());
        let is_bulk = found * shown > 0
            && shown.abs() <= found.abs() + 1
            && 5 * shown.abs() >= 3 * found.abs();
        let is_checked =
            self.tree[last.to].is_check && line.plies.len() % 2 != usize::from(found > 0);
        line.value.abs() < value::LIKELY_MATE
            && is_bulk
            && !is_checked
            && self.loose_ends(&line.plies) == 0
    }

    /// The move by which the side to move gets the value, unless he can rest on it. The winner
    /// keeps to the move that was proved; the loser plays the likeliest of those that lose least.
    fn next_move(
        &mut self,
        id: NodeId,
        value: Value,
        effort: Effort,
        is_winner: bool,
    ) -> Option<(usize, Effort)> {
        if value::is_mate(value) {
            return self.mating_move(id, value).map(|edge| (edge, effort));
        }
        let proved = self.tree[id]
            .best
            .filter(|&(choice, reached)| reached >= value && choice != Choice::Rest)
            .map(|(choice, _)| choice);
        let mut search = |effort| {
            self.within(self.budget.share(PERCENT_FOR_A_MOVE), |explorer| {
                explorer.move_that_holds(id, value, effort, is_winner)
            })
        };
        let found = match is_winner {
            true => proved.or_else(|| search(effort)).or_else(|| search(SLIGHT_EFFORT)),
            false if value == -value::LIKELY_MATE => None,
            false => search(effort).or(proved),
        };
        match found {
            Some(Choice::Edge(edge, after)) => Some((edge, after)),
            None if !is_winner => {
                let ranked = self.ranked_edges(id).into_iter().rev();
                ranked
                    .max_by_key(|&edge| self.tree[id].edges[edge].value)
                    .map(|edge| (edge, effort.after(0.0)))
            }
            _ => None,
        }
    }

    /// The likeliest move that reaches the value. A pass will not do in a line, and the loser does
    /// not rest while he seems to have something to take.
    fn move_that_holds(
        &mut self,
        id: NodeId,
        value: Value,
        effort: Effort,
        is_winner: bool,
    ) -> Option<Choice> {
        (self.tree[id].memo, self.drawn) = (None, Some(id));
        let reached = self.reach(id, value, effort);
        self.drawn = None;
        let node = &self.tree[id];
        let tempting = if is_winner { Vec::new() } else { winning_captures(&node.position) };
        match node.best.filter(|_| reached.is_ok_and(|reached| reached >= value))?.0 {
            Choice::Rest if !is_winner && (node.material > value || !tempting.is_empty()) => {}
            choice => return Some(choice),
        }
        let mut edges: Vec<usize> =
            tempting.into_iter().map(|(capture, _)| self.tree[id].edge_for(capture)).collect();
        edges.extend(
            self.ranked_edges(id)
                .into_iter()
                .filter(|&edge| self.tree[id].edges[edge].child.is_some()),
        );
        let waiting = self
            .quiet_order(id)
            .into_iter()
            .filter(|&(chosen, _)| immediate_gain(chosen) == 0)
            .take(WAITING_MOVES);
        edges.extend(waiting.map(|(chosen, _)| self.tree[id].edge_for(chosen)));
        let after =
            Effort { opponent: effort.mover.min(SLIGHT_EFFORT.opponent), mover: effort.opponent };
        let mut holds = |edge| {
            self.on_path(id, |explorer| explorer.try_edge(id, edge, value, after))
                .is_ok_and(|reached| reached >= value)
        };
        edges.into_iter().find(|&edge| holds(edge)).map(|edge| Choice::Edge(edge, after))
    }

    /// The parries of a node if it has any, or else its attacks, and then what else was tried.
    fn ranked_edges(&mut self, id: NodeId) -> Vec<usize> {
        let attacks = self.attacks(id);
        let node = &self.tree[id];
        let mut edges: Vec<usize> = node
            .parries
            .last()
            .map_or(&attacks, |(_, parries)| parries)
            .iter()
            .map(|candidate| candidate.edge)
            .collect();
        let others: Vec<usize> = (0..node.edges.len())
            .filter(|edge| !edges.contains(edge) && node.edges[*edge].value.is_some())
            .collect();
        edges.extend(others);
        edges
    }

    /// In a proved mate: the winner's move, or the loser's longest defence.
    fn mating_move(&mut self, id: NodeId, value: Value) -> Option<usize> {
        let proved = self.ranked_edges(id).into_iter().rev().filter_map(|edge| {
            let child = &self.tree[self.tree[id].edges[edge].child?];
            let worth = value::backed_up(child.ending.or(child.proof)?);
            (value::is_mate(worth) && (worth > 0) == (value > 0)).then_some((worth, edge))
        });
        proved.max_by_key(|&(worth, _)| worth).map(|(_, edge)| edge)
    }

    /// Cuts off the moves after the last that wins anything, unless they end the game.
    fn trimmed(&self, mut line: Line) -> Line {
        let ends_game = line.plies.last().is_some_and(|ply| self.tree[ply.to].ending.is_some());
        if !ends_game && !self.repeats(&line) {
            let last_gain = line.plies.iter().rposition(|ply| immediate_gain(ply.chosen) > 0);
            let length = last_gain.unwrap_or(0) + 1;
            // A reply stays if it shows that the loser does best not to take.
            let is_declined = self.loose_ends(&line.plies[..length.min(line.plies.len())]) > 0;
            line.plies.truncate(length + usize::from(is_declined));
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

    /// What the loser of a line seems able to win back by one capture at its end.
    pub(crate) fn loose_ends(&self, plies: &[Ply]) -> i32 {
        let gain = net_gain(&plies.iter().map(|ply| ply.chosen).collect::<Vec<_>>());
        let last = plies.last().filter(|_| plies.len() % 2 == usize::from(gain > 0));
        last.and_then(|ply| {
            winning_captures(&self.tree[ply.to].position).first().map(|&(_, wins)| wins)
        })
        .unwrap_or(0)
    }

    /// The board at a ply of a line, with its true move number: a shared node has that of the
    /// line that reached it first.
    pub(crate) fn numbered_at(&self, plies: &[Ply], index: usize) -> Chess {
        let mut chess =
            self.tree[plies.first().map_or(self.root, |ply| ply.from)].position.chess().clone();
        plies[..index].iter().for_each(|ply| chess.play_unchecked(ply.chosen));
        chess
    }
}

/// The captures and queenings that win their exchange, each with what it wins, best first.
fn winning_captures(position: &Position) -> Vec<(Move, i32)> {
    let wins = |legal: Move| exchange::of_legal(position.board(), legal);

    let captures = position
        .legal_moves()
        .into_iter()
        .filter(|&legal| immediate_gain(legal) > 0 && !is_underpromotion(legal));
    let mut winning: Vec<(Move, i32)> =
        captures.map(|legal| (legal, wins(legal))).filter(|&(_, wins)| wins > 0).collect();
    winning.sort_by_key(|&(_, wins)| -wins);
    winning
}

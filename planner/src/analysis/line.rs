//! Lines through the tree, and what can be read off them with no search.

use shakmaty::{Chess, Move, Position as _};
use stratagem_core::Position;
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::is_underpromotion;

use crate::parameters::lines::LONGEST_CAPTURE_LINE;
use crate::value::{self, LIKELY_MATE, Value};
use crate::{Edge, NodeId, Tree};

#[derive(Debug, Clone, Copy)]
pub struct Ply {
    pub from: NodeId,
    pub chosen: Move,
    pub to: NodeId,
}

#[derive(Debug, Clone)]
pub struct Line {
    /// For the side that moves first.
    pub value: Value,
    pub plies: Vec<Ply>,
}

/// A reply off a line, and the answer that the search found to it.
pub struct SideLine {
    pub reply: Move,
    pub after: NodeId,
    pub answer: Move,
    pub value: Value,
}

impl Line {
    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.chosen).collect()
    }

    pub fn gain(&self) -> i32 {
        net_gain(&self.moves())
    }

    /// Whether the first mover is left two pawns down even after a move of its own.
    pub fn is_sacrifice(&self) -> bool {
        let moves = self.moves();
        (1..=moves.len()).step_by(2).any(|plies| net_gain(&moves[..plies]) <= -2)
    }

    /// Whether a plan that begins at a ply only gathers what earlier moves have made safe: it comes
    /// late in a line that does not mate, with no material to win back.
    pub fn only_gathers(&self, start: usize) -> bool {
        let gain = net_gain(&self.moves()[..start]);
        self.value < LIKELY_MATE && (start >= 6 && gain >= 0 || start >= 4 && gain > 0)
    }

    /// Whether it ends in a position that it has been through.
    pub(crate) fn repeats(&self, tree: &Tree) -> bool {
        let key = |id: NodeId| tree[id].position.key();
        self.plies
            .last()
            .is_some_and(|last| self.plies.iter().any(|it| key(it.from) == key(last.to)))
    }

    /// What its loser seems able to win back by one capture at its end.
    pub(crate) fn recapture(&self, tree: &Tree) -> i32 {
        let last =
            self.plies.last().filter(|_| self.plies.len() % 2 == usize::from(self.gain() > 0));
        last.and_then(|ply| Some(winning_captures(&tree[ply.to].position).first()?.1)).unwrap_or(0)
    }

    /// Cuts off the moves after the last that wins anything, unless they end the game.
    pub(crate) fn trimmed(mut self, tree: &Tree) -> Line {
        let ends_game = self.plies.last().is_some_and(|ply| tree[ply.to].ending.is_some());
        if !ends_game && !self.repeats(tree) {
            let last_gain = self.plies.iter().rposition(|ply| immediate_gain(ply.chosen) > 0);
            let length = last_gain.unwrap_or(0) + 1;
            let reply = self.plies.get(length).copied();
            self.plies.truncate(length);
            // A reply stays if it shows that the loser does best not to take.
            self.plies.extend(reply.filter(|_| self.recapture(tree) > 0));
        }
        self
    }

    /// The answered replies that take the piece that has moved, as far as the tree has their lines.
    pub(crate) fn answered_captures(&self, tree: &Tree) -> Vec<Line> {
        let Some(&first) = self.plies.first() else { return Vec::new() };
        let reply = self.plies.get(1).copied().unwrap_or(Ply { from: first.to, ..first });
        let is_answered = |side: &SideLine| {
            side.reply.to() == first.chosen.to() && side.value >= self.value.min(LIKELY_MATE)
        };
        let as_line = |side: SideLine| {
            let mut plies = vec![first, Ply { from: first.to, chosen: side.reply, to: side.after }];
            plies.extend(tree.known_line(side.after).take(LONGEST_CAPTURE_LINE));
            Line { value: side.value, plies }
        };
        tree.side_lines(reply).filter(is_answered).map(as_line).collect()
    }
}

impl Tree {
    /// The board at a ply of a line, with its true move number: a shared node has that of the
    /// line that reached it first.
    pub fn numbered_at(&self, plies: &[Ply], index: usize) -> Chess {
        let mut chess =
            self[plies.first().map_or(self.root, |ply| ply.from)].position.chess().clone();
        plies[..index].iter().for_each(|ply| chess.play_unchecked(ply.chosen));
        chess
    }

    /// The other moves of a ply that have been answered.
    pub fn side_lines(&self, ply: Ply) -> impl Iterator<Item = SideLine> {
        let others = self[ply.from].edges.iter().filter(move |edge| edge.chosen != ply.chosen);
        others.filter_map(|edge| {
            let (after, node) = (edge.child?, &self[edge.child?]);
            let answer = node.edges[node.best_edge()?].chosen;
            Some(SideLine { reply: edge.chosen, after, answer, value: node.best?.1 })
        })
    }

    /// Whether the loser of a line would have kept more by a null move here. Before a long mate
    /// that is a nicety, and not the point.
    pub fn is_zugzwang(&self, id: NodeId, winners_value: Value) -> bool {
        let is_long_mate = winners_value >= LIKELY_MATE
            && self[id].proof.is_none_or(|proof| value::moves_to_mate(proof) > 1);
        self[id].kept_by_passing.is_some_and(|kept| kept > -winners_value) && !is_long_mate
    }

    /// The mate that was proved after a null move by the side to move: its node, first move and length.
    pub fn mating_threat(&self, id: NodeId) -> Option<(NodeId, Move, u32)> {
        let passed = self[id].pass?;
        let proof = self[passed].proof.filter(|&proof| proof > 0)?;
        let worth = |edge: &Edge| self[edge.child?].ending.or(self[edge.child?].proof);
        let first =
            self[passed].edges.iter().find(|it| worth(it).map(value::backed_up) == Some(proof))?;
        Some((passed, first.chosen, value::moves_to_mate(proof)))
    }

    /// From a node of the winner's: its proved moves, and the replies that held out best.
    fn known_line(&self, start: NodeId) -> impl Iterator<Item = Ply> {
        (0..).scan(start, |from, index| {
            let node = &self[*from];
            let tried = node.edges.iter().rev().filter(|edge| edge.child.is_some());
            let edge = match index % 2 {
                0 => &node.edges[node.best_edge()?],
                _ => tried.max_by_key(|edge| edge.value)?,
            };
            let to = edge.child?;
            Some(Ply { from: std::mem::replace(from, to), chosen: edge.chosen, to })
        })
    }
}

/// The captures and queenings that win their exchange, each with what it wins, best first.
pub(crate) fn winning_captures(position: &Position) -> Vec<(Move, i32)> {
    let legal = position.legal_moves().into_iter();
    let captures = legal.filter(|&legal| immediate_gain(legal) > 0 && !is_underpromotion(legal));
    let rated = captures.map(|legal| (legal, exchange::of_legal(position.board(), legal)));
    let mut winning: Vec<(Move, i32)> = rated.filter(|&(_, wins)| wins > 0).collect();
    winning.sort_by_key(|&(_, wins)| -wins);
    winning
}

#[cfg(test)]
mod tests {
    use stratagem_core::notation::read_move;

    use super::*;

    fn line(moves: &str, value: Value) -> Line {
        let mut position = Position::default();
        let play = |san| {
            let chosen = read_move(position.chess(), san).unwrap();
            position = position.play(chosen);
            Ply { from: NodeId::default(), chosen, to: NodeId::default() }
        };
        Line { value, plies: moves.split(' ').map(play).collect() }
    }

    #[test]
    fn a_late_plan_only_gathers_unless_it_mates_or_wins_material_back() {
        let (queen_won, pawn_given) = ("Nf3 e5 d3 Qh4 Nxh4 Be7", "e4 e5 f4 exf4 Nf3 Be7");
        assert_eq!([4, 6].map(|ply| line(queen_won, 900).only_gathers(ply)), [false, true]);
        assert!(!line(queen_won, LIKELY_MATE).only_gathers(6));
        assert!(!line(pawn_given, 100).only_gathers(6));
    }
}

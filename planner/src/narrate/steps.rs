//! The plan, move by move: what each of our moves does, and what the opponent can try.

use shakmaty::{Chess, Move, Position as _, Role};
use stratagem_core::exchange::immediate_gain;
use stratagem_core::notation::{
    destination, numbered, numbered_line, origin, role_name, san, unnumbered, victim_square,
};
use stratagem_core::{Position, Tracker};

use super::thread::{self, Thread};
use super::{Actor, Telling};
use crate::explore::value::{self, Value};
use crate::explore::{Branch, Edge, Explorer, Line, NodeId, Ply};
use crate::plan::Stage;
use crate::rules::man_name;

/// Other replies that are answered beside the main line.
const MOST_SIDE_LINES: usize = 2;
/// The plies after a capture of the first move that are read for motifs.
const LONGEST_DEFENCE: usize = 5;

/// A reply off the main line, and the answer that the explorer found to it.
struct SideLine {
    reply: Move,
    after: NodeId,
    answer: Move,
    value: Value,
}

impl Explorer<'_> {
    pub(super) fn first_step(&self, chosen: Move, threads: &[Thread]) -> Telling {
        self.telling(
            self.root,
            chosen,
            0,
            threads,
            &Tracker::of_game(&self.tree[self.root].position),
        )
    }

    /// A first reply that is told apart is left out of the side lines.
    pub(super) fn steps(
        &self,
        line: &Line,
        threads: &[Thread],
        told: Option<Move>,
    ) -> Vec<Telling> {
        let mut tracker = Tracker::of_game(&self.tree[self.root].position);
        let mut steps: Vec<Telling> = Vec::new();
        for (index, ply) in line.plies.iter().enumerate() {
            let chess = self.numbered_at(&line.plies, index);
            if index % 2 == 0 {
                let mut step = self.telling(ply.from, ply.chosen, index, threads, &tracker);
                step.numbered = numbered(&chess, ply.chosen);
                if index > 0
                    && ply.chosen.is_capture()
                    && !step.words.contains([',', ':'])
                    && self.is_answer_to_all(&line.plies[index - 1], ply.chosen)
                {
                    step.words += ", wherever the king went";
                }
                step.words += &self
                    .mating_threat(ply.to)
                    .map_or_else(String::new, |mate| format!(", and threatens {mate}"));
                steps.push(step);
            } else if let Some(step) = steps
                .last_mut()
                .filter(|_| !(told.is_some() && line.plies.len() == 2 && !ply.chosen.is_capture()))
            {
                step.replies = Some(self.replies(
                    &chess,
                    ply,
                    line.plies.get(index + 1),
                    line.value,
                    told.filter(|_| index == 1),
                ));
            }
            tracker.play(ply.chosen);
        }
        steps
    }

    /// The steps of a line in which the replies are only expected.
    pub(super) fn expected_steps(&self, line: &Line, threads: &[Thread]) -> Vec<Telling> {
        self.plain_steps(&line.plies, "Then perhaps", |index, ply, tracker| {
            self.telling(ply.from, ply.chosen, index, threads, tracker)
        })
    }

    /// Our moves of a line as `tell` has them, given their ply, each with the one reply that follows.
    pub(super) fn plain_steps(
        &self,
        plies: &[Ply],
        lead: &str,
        tell: impl Fn(usize, Ply, &Tracker) -> Telling,
    ) -> Vec<Telling> {
        let mut tracker = Tracker::of_game(&self.tree[self.root].position);
        let step = |(index, pair): (usize, &[Ply])| {
            let name = |offset: usize| {
                numbered(&self.numbered_at(plies, 2 * index + offset), pair[offset].chosen)
            };
            let step = tell(2 * index, pair[0], &tracker);
            pair.iter().for_each(|ply| tracker.play(ply.chosen));
            let replies = pair.get(1).map(|reply| match self.tree[reply.from].legal_count {
                1 => format!("{} is the only move.", name(1)),
                _ => format!("{lead} {}.", name(1)),
            });
            Telling { numbered: name(0), replies, ..step }
        };
        plies.chunks(2).enumerate().map(step).collect()
    }

    fn telling(
        &self,
        from: NodeId,
        chosen: Move,
        index: usize,
        threads: &[Thread],
        tracker: &Tracker,
    ) -> Telling {
        self.told_by(
            from,
            chosen,
            thread::speaker(self.book, threads, index, &self.scene(from).0),
            tracker,
        )
    }

    /// A move in the words of the stage that makes it, if one does.
    pub(super) fn told_by(
        &self,
        from: NodeId,
        chosen: Move,
        stage: Option<&Stage>,
        tracker: &Tracker,
    ) -> Telling {
        let position = &self.tree[from].position;
        let of_rule = stage.and_then(|stage| stage.words(self.book, &self.scene(from).0));
        Telling {
            chosen,
            numbered: numbered(position.chess(), chosen),
            words: words(position, chosen, of_rule),
            rule: stage.map(|stage| stage.rule(self.book).name.clone()),
            men: stage
                .into_iter()
                .flat_map(|stage| stage.men(self.book))
                .filter_map(|square| Actor::new(tracker, square))
                .collect(),
            replies: None,
        }
    }

    /// Whether the loser of a line would have kept more by passing here. Before a long mate that
    /// is a nicety, and not the point.
    pub(super) fn is_zugzwang(&self, id: NodeId, winners_value: Value) -> bool {
        let is_long_mate = winners_value >= value::LIKELY_MATE
            && self.tree[id].proof.is_none_or(|proof| value::moves_to_mate(proof) > 1);
        self.tree[id].kept_by_passing.is_some_and(|kept| kept > -winners_value) && !is_long_mate
    }

    /// The mate that was found after a pass by the side to move.
    fn mating_threat(&self, id: NodeId) -> Option<String> {
        let passed = &self.tree[self.tree[id].pass?];
        let moves = value::moves_to_mate(passed.proof.filter(|&proof| proof > 0)?);
        let mates = |edge: &&Edge| {
            edge.child
                .and_then(|child| self.tree[child].ending.or(self.tree[child].proof))
                .map(value::backed_up)
                == passed.proof
        };
        let chess = passed.position.chess();
        let first = unnumbered(chess, passed.edges.iter().find(mates)?.chosen);
        Some(if moves == 1 { first } else { format!("{first} with mate in {moves}") })
    }

    /// The answered replies that take the man who has moved, as far as the tree has their lines.
    pub(super) fn captures_answered(&self, main: &Line) -> Vec<Line> {
        let Some(&first) = main.plies.first() else { return Vec::new() };
        let reply = main.plies.get(1).copied().unwrap_or(Ply { from: first.to, ..first });
        let is_answered = |side: &SideLine| {
            side.reply.to() == first.chosen.to() && side.value >= main.value.min(value::LIKELY_MATE)
        };
        let as_line = |side: SideLine| {
            let mut plies = vec![first, Ply { from: first.to, chosen: side.reply, to: side.after }];
            plies.extend(self.known_line(side.after).take(LONGEST_DEFENCE));
            Line { value: side.value, plies }
        };
        self.side_lines(&reply).filter(is_answered).map(as_line).collect()
    }

    /// From a node of the winner's: his proved moves, and the replies that held out best.
    fn known_line(&self, start: NodeId) -> impl Iterator<Item = Ply> {
        (0..).scan(start, |from, index| {
            let node = &self.tree[*from];
            let tried = node.edges.iter().rev().filter(|edge| edge.child.is_some());
            let edge = match index % 2 {
                0 => &node.edges[node.best_edge()?],
                _ => tried.max_by_key(|edge| edge.value)?,
            };
            Some(Ply {
                from: std::mem::replace(from, edge.child?),
                chosen: edge.chosen,
                to: edge.child?,
            })
        })
    }

    fn side_lines(&self, ply: &Ply) -> impl Iterator<Item = SideLine> {
        let others = self.tree[ply.from].edges.iter().filter(|edge| edge.chosen != ply.chosen);
        others.filter_map(|edge| {
            let node = &self.tree[edge.child?];
            Some(SideLine {
                reply: edge.chosen,
                after: edge.child?,
                answer: node.edges[node.best_edge()?].chosen,
                value: node.best?.1,
            })
        })
    }

    /// Whether the king had several moves and nothing else, and one answer met them all.
    fn is_answer_to_all(&self, reply: &Ply, answer: Move) -> bool {
        let legal = self.tree[reply.from].position.legal_moves();
        let same = self.side_lines(reply).filter(|side| is_same(side.answer, answer)).count();
        same > 0 && same + 1 == legal.len() && legal.iter().all(|legal| legal.role() == Role::King)
    }

    /// The main reply in a sentence, and the best other tries that need another answer.
    fn replies(
        &self,
        chess: &Chess,
        ply: &Ply,
        answer: Option<&Ply>,
        value: Value,
        told: Option<Move>,
    ) -> String {
        let main = numbered(chess, ply.chosen);
        if chess.legal_moves().len() == 1 {
            return format!("{main} is the only move.");
        }
        let enough =
            if value::is_mate(value) { value::next_above(value::LIKELY_MATE) } else { value };
        let is_news = |side: &SideLine| {
            Some(side.reply) != told
                && side.value >= enough
                && answer.map_or(side.reply.is_capture(), |main| !is_same(side.answer, main.chosen))
        };
        let mut others: Vec<SideLine> = self.side_lines(ply).filter(is_news).collect();
        others.sort_by_key(|side| -immediate_gain(side.reply));
        let others: Vec<String> = others
            .iter()
            .take(MOST_SIDE_LINES)
            .map(|side| numbered_line(chess, &[side.reply, side.answer]))
            .collect();
        let lead = if self.is_zugzwang(ply.from, value) {
            "Every move now loses something:"
        } else {
            "Then"
        };
        match others.is_empty() {
            true => format!("{lead} {main}."),
            false => format!("{lead} {main} (or {}).", others.join(", or ")),
        }
    }

    /// A line as a tree with no side branch.
    pub(super) fn bare_tree(&self, plies: &[Ply]) -> Branch {
        let replies = plies.get(1).map(|_| self.bare_tree(&plies[1..]));
        self.branch(plies[0].from, plies[0].chosen, replies.into_iter().collect())
    }

    /// The main line as a tree, with each other reply that was answered beside it.
    pub(super) fn proof_tree(&self, plies: &[Ply]) -> Branch {
        let mut replies = Vec::new();
        if let Some(reply) = plies.get(1) {
            let answer = plies.get(2).map(|_| self.proof_tree(&plies[2..]));
            replies.push(self.branch(reply.from, reply.chosen, answer.into_iter().collect()));
            let answered = |side: SideLine| {
                self.branch(
                    reply.from,
                    side.reply,
                    vec![self.branch(side.after, side.answer, Vec::new())],
                )
            };
            replies.extend(self.side_lines(reply).map(answered));
        }
        self.branch(plies[0].from, plies[0].chosen, replies)
    }
}

fn is_same(first: Move, second: Move) -> bool {
    origin(first) == origin(second) && first.to() == second.to()
}

/// A rule's words for a move, with what anyone can see that it does and they leave out.
fn words(position: &Position, chosen: Move, of_rule: Option<String>) -> String {
    let victim = victim_square(chosen).map(|square| man_name(position.board(), square));
    let is_check = san(position.chess(), chosen).ends_with('+');
    let words = match (victim, of_rule) {
        (Some(victim), Some(words)) if !words.contains(&victim) && !chosen.is_en_passant() => {
            format!("takes {victim}{} and {words}", if words.contains(" and ") { "," } else { "" })
        }
        (_, Some(words)) => words,
        (Some(victim), None) => {
            format!("takes {victim}{}", if is_check { " with check" } else { "" })
        }
        (None, None) if is_check => "gives check".to_owned(),
        (None, None) if chosen.is_castle() => "castles".to_owned(),
        (None, None) => {
            format!("brings the {} to {}", role_name(chosen.role()), destination(chosen))
        }
    };
    match chosen
        .promotion()
        .map(role_name)
        .filter(|role| !words.contains(&format!("makes a {role}")))
    {
        Some(role) => format!("{words}, and makes a {role}"),
        None => words,
    }
}

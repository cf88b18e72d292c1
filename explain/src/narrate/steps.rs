//! The plan, move by move: what each of our moves does, and what the opponent can try.

use shakmaty::{Bitboard, Move, Position as _, Role};
use stratagem_core::exchange::{self, immediate_gain};
use stratagem_core::notation::origin;
use stratagem_core::{Position, Tracker};
use stratagem_planner::value::{self, Value};
use stratagem_planner::{Line, LinePlans, NodeId, Ply, RuleInstance, SideLine};

use super::{NarratedStep, Narrator, PlanPiece, Replies, ReplyStanding, RuleWords, Wording};

/// Other replies that are answered beside the main line.
const MOST_SIDE_LINES: usize = 2;

impl Narrator<'_> {
    pub(super) fn first_step(&self, chosen: Move, plans: &LinePlans) -> NarratedStep {
        self.step_at(
            self.tree.root,
            chosen,
            0,
            plans,
            &Tracker::of_game(&self.tree.root().position),
        )
    }

    /// A first reply that is told apart is left out of the side lines.
    pub(super) fn steps(
        &self,
        line: &Line,
        plans: &LinePlans,
        told: Option<Move>,
    ) -> Vec<NarratedStep> {
        let mut steps =
            self.plain_steps(&line.plies, ReplyStanding::Best, |index, ply, tracker| {
                let is_later_capture = index > 0 && ply.chosen.is_capture();
                NarratedStep {
                    answers_all: is_later_capture
                        && self.is_answer_to_all(&line.plies[index - 1], ply.chosen),
                    mate_threat: self
                        .tree
                        .mating_threat(ply.to)
                        .map(|(_, first, moves)| (first, moves)),
                    ..self.step_at(ply.from, ply.chosen, index, plans, tracker)
                }
            });
        for (step, index) in steps.iter_mut().zip((1..line.plies.len()).step_by(2)) {
            let (reply, answer) = (&line.plies[index], line.plies.get(index + 1));
            let is_idle = told.is_some() && line.plies.len() == 2 && !reply.chosen.is_capture();
            let after = step.position.play(step.chosen);
            step.replies = (!is_idle).then(|| {
                self.replies(&after, reply, answer, line.value, told.filter(|_| index == 1))
            });
        }
        steps
    }

    /// The steps of a line in which the replies are only expected.
    pub(super) fn expected_steps(&self, line: &Line, plans: &LinePlans) -> Vec<NarratedStep> {
        self.plain_steps(&line.plies, ReplyStanding::Likely, |index, ply, tracker| {
            self.step_at(ply.from, ply.chosen, index, plans, tracker)
        })
    }

    /// Our moves of a line as `tell` has them, given their ply, each with the one reply that follows.
    pub(super) fn plain_steps(
        &self,
        plies: &[Ply],
        standing: ReplyStanding,
        tell: impl Fn(usize, Ply, &Tracker) -> NarratedStep,
    ) -> Vec<NarratedStep> {
        // A node that was reached by transposition has another line's move number.
        let mut position = self.tree.root().position.clone();
        let mut tracker = Tracker::of_game(&position);
        let step = |(index, pair): (usize, &[Ply])| {
            let replies =
                pair.get(1).map(|it| Replies { main: it.chosen, standing, others: Vec::new() });
            let step = NarratedStep {
                position: position.clone(),
                replies,
                ..tell(2 * index, pair[0], &tracker)
            };
            for ply in pair {
                tracker.play(ply.chosen);
                position = position.play(ply.chosen);
            }
            step
        };
        plies.chunks(2).enumerate().map(step).collect()
    }

    fn step_at(
        &self,
        from: NodeId,
        chosen: Move,
        index: usize,
        plans: &LinePlans,
        tracker: &Tracker,
    ) -> NarratedStep {
        self.told_by(from, chosen, self.speaker(plans, index, from), tracker)
    }

    /// A move in the words of the rule that makes it, if one does.
    pub(super) fn told_by(
        &self,
        from: NodeId,
        chosen: Move,
        instance: Option<&RuleInstance>,
        tracker: &Tracker,
    ) -> NarratedStep {
        let said = self.tree.script_words(from, chosen).filter(|it| !it.words.is_empty());
        // A script's words are taken as whole, so nothing is added to them.
        let own = said.map(|it| RuleWords { text: it.words.clone(), named: Bitboard::FULL });
        NarratedStep {
            is_scripted: said.is_some(),
            position: self.tree[from].position.clone(),
            chosen,
            words: own.or_else(|| instance?.words(self.book, &self.tree.tables(from))),
            rule: said
                .map(|it| &it.author)
                .or(instance.map(|it| &it.rule(self.book).name))
                .cloned(),
            pieces: instance
                .into_iter()
                .flat_map(|instance| instance.pieces(self.book))
                .filter_map(|square| PlanPiece::new(tracker, square))
                .collect(),
            answers_all: false,
            mate_threat: None,
            replies: None,
        }
    }

    /// Of the rules that make the move of a ply from a node, the first that has words for it.
    pub fn speaker<'p>(
        &self,
        plans: &'p LinePlans,
        index: usize,
        from: NodeId,
    ) -> Option<&'p RuleInstance> {
        let tables = self.tree.tables(from);
        plans.at(index).find(|instance| instance.words(self.book, &tables).is_some())
    }

    /// Whether the king had several moves and nothing else, and one answer met them all.
    fn is_answer_to_all(&self, reply: &Ply, answer: Move) -> bool {
        let legal = self.tree[reply.from].position.legal_moves();
        let same = self.tree.side_lines(*reply).filter(|side| is_same(side.answer, answer)).count();
        same > 0 && same + 1 == legal.len() && legal.iter().all(|legal| legal.role() == Role::King)
    }

    /// The main reply, and the best other tries that need another answer.
    fn replies(
        &self,
        position: &Position,
        ply: &Ply,
        answer: Option<&Ply>,
        value: Value,
        told: Option<Move>,
    ) -> Replies {
        let enough =
            if value::is_mate(value) { value::next_above(value::LIKELY_MATE) } else { value };
        let is_news = |side: &SideLine| {
            Some(side.reply) != told
                && side.value >= enough
                && is_natural(position, side)
                && answer.map_or(side.reply.is_capture(), |main| !is_same(side.answer, main.chosen))
        };
        let mut others: Vec<SideLine> = self.tree.side_lines(*ply).filter(is_news).collect();
        others.sort_by_key(|side| -immediate_gain(side.reply));
        let is_zugzwang = self.tree.is_zugzwang(ply.from, value);
        Replies {
            main: ply.chosen,
            standing: if is_zugzwang { ReplyStanding::Zugzwang } else { ReplyStanding::Best },
            others: others.iter().take(MOST_SIDE_LINES).map(|it| [it.reply, it.answer]).collect(),
        }
    }
}

/// A try takes, checks, or moves what is attacked, and does not simply give a piece away.
fn is_natural(position: &Position, side: &SideLine) -> bool {
    let (reply, board) = (side.reply, position.board());
    let is_gift = side.answer.to() == reply.to() && exchange::of_legal(board, reply) < 0;
    let is_flight = exchange::loss(board, origin(reply)) > 0;
    !is_gift
        && (reply.is_capture()
            || is_flight
            || position.chess().is_check()
            || position.play(reply).chess().is_check())
}

fn is_same(first: Move, second: Move) -> bool {
    origin(first) == origin(second) && first.to() == second.to()
}

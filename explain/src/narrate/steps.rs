//! The plan, move by move: what each of our moves does, and what the opponent can try.

use shakmaty::{Chess, Move, Position as _, Role};
use stratagem_core::exchange::immediate_gain;
use stratagem_core::notation::{
    destination, numbered, numbered_line, origin, role_name, san, unnumbered, victim_square,
};
use stratagem_core::{Position, Tracker};

use stratagem_planner::value::{self, Value};
use stratagem_planner::{Line, LinePlans, NodeId, Ply, RuleInstance, SideLine};
use stratagem_rules::piece_name;

use super::{NarratedStep, Narrator, PlanPiece, Wording};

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
        let mut tracker = Tracker::of_game(&self.tree.root().position);
        let mut steps: Vec<NarratedStep> = Vec::new();
        for (index, ply) in line.plies.iter().enumerate() {
            let chess = self.tree.numbered_at(&line.plies, index);
            if index % 2 == 0 {
                let mut step = self.step_at(ply.from, ply.chosen, index, plans, &tracker);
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
    pub fn expected_steps(&self, line: &Line, plans: &LinePlans) -> Vec<NarratedStep> {
        self.plain_steps(&line.plies, "Then perhaps", |index, ply, tracker| {
            self.step_at(ply.from, ply.chosen, index, plans, tracker)
        })
    }

    /// Our moves of a line as `tell` has them, given their ply, each with the one reply that follows.
    pub(super) fn plain_steps(
        &self,
        plies: &[Ply],
        lead: &str,
        tell: impl Fn(usize, Ply, &Tracker) -> NarratedStep,
    ) -> Vec<NarratedStep> {
        let mut tracker = Tracker::of_game(&self.tree.root().position);
        let step = |(index, pair): (usize, &[Ply])| {
            let name = |offset: usize| {
                numbered(&self.tree.numbered_at(plies, 2 * index + offset), pair[offset].chosen)
            };
            let step = tell(2 * index, pair[0], &tracker);
            pair.iter().for_each(|ply| tracker.play(ply.chosen));
            let replies = pair.get(1).map(|reply| match self.tree[reply.from].legal_count {
                1 => format!("{} is the only move.", name(1)),
                _ => format!("{lead} {}.", name(1)),
            });
            NarratedStep { numbered: name(0), replies, ..step }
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
        let position = &self.tree[from].position;
        let of_rule =
            instance.and_then(|instance| instance.words(self.book, &self.tree.tables(from)));
        NarratedStep {
            chosen,
            numbered: numbered(position.chess(), chosen),
            words: words(position, chosen, of_rule),
            rule: instance.map(|instance| instance.rule(self.book).name.clone()),
            pieces: instance
                .into_iter()
                .flat_map(|instance| instance.pieces(self.book))
                .filter_map(|square| PlanPiece::new(tracker, square))
                .collect(),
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

    /// The mate that was found after a null move by the side to move.
    fn mating_threat(&self, id: NodeId) -> Option<String> {
        let (passed, first, moves) = self.tree.mating_threat(id)?;
        let first = unnumbered(self.tree[passed].position.chess(), first);
        Some(if moves == 1 { first } else { format!("{first} with mate in {moves}") })
    }

    /// Whether the king had several moves and nothing else, and one answer met them all.
    fn is_answer_to_all(&self, reply: &Ply, answer: Move) -> bool {
        let legal = self.tree[reply.from].position.legal_moves();
        let same = self.tree.side_lines(*reply).filter(|side| is_same(side.answer, answer)).count();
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
        let mut others: Vec<SideLine> = self.tree.side_lines(*ply).filter(is_news).collect();
        others.sort_by_key(|side| -immediate_gain(side.reply));
        let others: Vec<String> = others
            .iter()
            .take(MOST_SIDE_LINES)
            .map(|side| numbered_line(chess, &[side.reply, side.answer]))
            .collect();
        let lead = if self.tree.is_zugzwang(ply.from, value) {
            "Every move now loses something:"
        } else {
            "Then"
        };
        match others.is_empty() {
            true => format!("{lead} {main}."),
            false => format!("{lead} {main} (or {}).", others.join(", or ")),
        }
    }
}

fn is_same(first: Move, second: Move) -> bool {
    origin(first) == origin(second) && first.to() == second.to()
}

/// A rule's words for a move, with what anyone can see that it does and they leave out.
fn words(position: &Position, chosen: Move, of_rule: Option<String>) -> String {
    let victim = victim_square(chosen).map(|square| piece_name(position.board(), square));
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

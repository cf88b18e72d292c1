//! Finds the rules' words for a line that search has found. Nothing is explored, and nothing claimed.

use shakmaty::{Move, Position as _};
use stratagem_core::exchange::net_gain;
use stratagem_core::notation::{origin, unnumbered};

use super::{Telling, thread};
use crate::explore::value::{MATE, Value};
use crate::explore::{Explorer, Line, NodeId, Ply};
use crate::plan::Table;
use crate::rules::Purpose;

/// A move of a line with which a motif begins.
#[derive(Debug, Clone)]
pub struct Point {
    /// Into the line.
    pub index: usize,
    /// What the move does.
    pub words: String,
    pub motifs: Vec<String>,
}

impl Explorer<'_> {
    /// The points of the plans that a line bears out. It must start at the root, and end where its
    /// first mover has mated or won something.
    pub fn recount(&mut self, moves: &[Move]) -> Vec<Point> {
        let plies = self.follow(moves);
        let Some(last) = plies.last() else { return Vec::new() };
        let value = match self.tree[last.to].position.chess().is_checkmate() {
            true => MATE - plies.len() as Value,
            false => self.tree[self.root].material + net_gain(moves),
        };
        let line = Line { value, plies };
        let threads = self.threads(moves[0], Some(&line), None);
        let steps = self.expected_steps(&line, &threads).into_iter().zip((0..).step_by(2));
        let point = |(step, index): (Telling, usize)| {
            let scene = self.scene(line.plies[index].from).0;
            let speaker = thread::speaker(self.book, &threads, index, &scene)?;
            let motifs = speaker.rule(self.book).motifs.clone();
            let begins = speaker.has_just_begun(self.book) && !motifs.is_empty();
            begins.then_some(Point { index, words: step.words, motifs })
        };
        steps.filter_map(point).collect()
    }

    /// Each move of a line's first mover that has a point by itself, whatever follows.
    pub fn remarks(&mut self, moves: &[Move]) -> Vec<Point> {
        let plies = self.follow(moves).into_iter().enumerate().step_by(2);
        plies.filter_map(|(index, ply)| self.remark_on(index, ply)).collect()
    }

    fn remark_on(&mut self, index: usize, ply: Ply) -> Option<Point> {
        let of_rule = self.comment_on(ply.from, ply.chosen, Purpose::Review);
        let (words, motifs) = of_rule.or_else(|| {
            Some((
                format!("threatens {}", self.mate_after_pass(ply.to)?),
                vec!["mateThreat".to_owned()],
            ))
        })?;
        Some(Point { index, words, motifs })
    }

    fn mate_after_pass(&mut self, id: NodeId) -> Option<String> {
        let passed = self.passed(id).ok()??;
        let (scene, legal) = self.scene(passed);
        let chess = self.tree[passed].position.chess();
        let mates = |&check: &Move| {
            scene.checking_squares(origin(check)).contains(check.to())
                && self.budget.play(chess, check).is_ok_and(|after| after.is_checkmate())
        };
        legal.into_iter().find(mates).map(|mate| unnumbered(chess, mate))
    }

    /// What a move of the root is for, as ", to develop the knight" or ": it guards f7". A capture
    /// or a check is seldom played for what the rules would say of it.
    pub fn purpose_of(&mut self, chosen: Move, threat: Option<&[Move]>) -> Option<String> {
        let scene = self.scene(self.root).0;
        if chosen.is_capture() || scene.checking_squares(origin(chosen)).contains(chosen.to()) {
            return None;
        }
        let threads = self.threads(chosen, None, threat);
        let speaker = thread::speaker(self.book, &threads, 0, &scene);
        let is_defence = speaker.is_some_and(|it| it.rule(self.book).purpose == Purpose::Defence);
        let deed = speaker.and_then(|stage| stage.words(self.book, &scene));
        let aim = self.strategy_behind(chosen).map(|(_, campaign)| campaign.aim);
        // "Nd4, to bring the knight to d4" says nothing.
        let aim = aim.filter(|aim| !is_defence && !aim.ends_with(&format!(" to {}", chosen.to())));
        aim.map(|aim| format!(", to {aim}")).or(deed.map(|deed| format!(": it {deed}")))
    }

    /// What the last move did to allow a move of the root, if a rule can say.
    pub fn blame_for(&mut self, reply: Move) -> Option<String> {
        self.comment_on(self.root, reply, Purpose::Blame).map(|(words, _)| words)
    }

    /// The words and the motifs of the last rule of a purpose that matches a move.
    fn comment_on(
        &mut self,
        id: NodeId,
        chosen: Move,
        purpose: Purpose,
    ) -> Option<(String, Vec<String>)> {
        let (scene, legal) = self.scene(id);
        let proposals = self.proposals(id, &Table { scene: &scene, legal: &legal }, purpose);
        proposals.iter().rev().filter(|proposal| proposal.chosen == chosen).find_map(|proposal| {
            let stage = proposal.plan.current();
            Some((stage.words(self.book, &scene)?, stage.rule(self.book).motifs.clone()))
        })
    }
}

//! Finds the rules' words for a line that search has found. Nothing is searched, and nothing claimed.

use shakmaty::Move;
use stratagem_core::notation::{origin, unnumbered};
use stratagem_planner::{Inspector, NodeId, Ply};
use stratagem_rules::Purpose;

use crate::narrate::{NarratedStep, Narrator, Wording, aim_of};

/// A move of a line with which a motif begins.
#[derive(Debug, Clone)]
pub struct Point {
    /// Into the line.
    pub index: usize,
    /// What the move does.
    pub words: String,
    pub motifs: Vec<String>,
}

/// Lines start at the inspector's root.
pub struct LineReader<'a>(pub Inspector<'a>);

impl LineReader<'_> {
    fn narrator(&self) -> Narrator<'_> {
        Narrator { book: self.0.book(), tree: self.0.tree() }
    }

    /// The points of the plans that a line bears out. It must end where its first mover has mated
    /// or won something.
    pub fn points(&mut self, moves: &[Move]) -> Vec<Point> {
        let Some((line, plans)) = self.0.plans_along(moves) else { return Vec::new() };
        let (narrator, book) = (self.narrator(), self.0.book());
        let point = |(step, index): (NarratedStep, usize)| {
            let speaker = narrator.speaker(&plans, index, line.plies[index].from)?;
            let motifs = speaker.rule(book).motifs.clone();
            let begins = speaker.has_just_begun(book) && !motifs.is_empty();
            begins.then_some(Point { index, words: step.words, motifs })
        };
        narrator
            .expected_steps(&line, &plans)
            .into_iter()
            .zip((0..).step_by(2))
            .filter_map(point)
            .collect()
    }

    /// Each move of a line's first mover that has a point by itself, whatever follows.
    pub fn remarks(&mut self, moves: &[Move]) -> Vec<Point> {
        let plies = self.0.follow(moves).into_iter().enumerate().step_by(2);
        plies.filter_map(|(index, ply)| self.remark_on(index, ply)).collect()
    }

    fn remark_on(&mut self, index: usize, ply: Ply) -> Option<Point> {
        let (words, motifs) =
            self.comment_on(ply.from, ply.chosen, Purpose::Review).or_else(|| {
                let (passed, mate) = self.0.mate_after_pass(ply.to)?;
                let mate = unnumbered(self.0.tree()[passed].position.chess(), mate);
                Some((format!("threatens {mate}"), vec!["mateThreat".to_owned()]))
            })?;
        Some(Point { index, words, motifs })
    }

    /// What a move of the root is for, as ", to develop the knight" or ": it guards f7". A capture
    /// or a check is seldom played for what the rules would say of it.
    pub fn purpose_of(&mut self, chosen: Move, threat: Option<&[Move]>) -> Option<String> {
        let (book, root) = (self.0.book(), self.0.tree().root);
        let tables = self.0.tree().tables(root);
        if chosen.is_capture() || tables.checking_squares(origin(chosen)).contains(chosen.to()) {
            return None;
        }
        let plans = self.0.plans_of(chosen, threat);
        let speaker = self.narrator().speaker(&plans, 0, root);
        let is_defence = speaker.is_some_and(|it| it.rule(book).purpose == Purpose::Defence);
        let deed = speaker.and_then(|instance| instance.words(book, &tables));
        let aim = self.0.strategy_behind(chosen).map(|ongoing| aim_of(book, &ongoing));
        // "Nd4, to bring the knight to d4" says nothing.
        let aim = aim.filter(|aim| !is_defence && !aim.ends_with(&format!(" to {}", chosen.to())));
        aim.map(|aim| format!(", to {aim}")).or(deed.map(|deed| format!(": it {deed}")))
    }

    /// What the last move did to allow a move of the root, if a rule can say.
    pub fn blame_for(&mut self, reply: Move) -> Option<String> {
        self.comment_on(self.0.tree().root, reply, Purpose::Blame).map(|(words, _)| words)
    }

    /// The words and the motifs of the last rule of a purpose that matches a move.
    fn comment_on(
        &mut self,
        id: NodeId,
        chosen: Move,
        purpose: Purpose,
    ) -> Option<(String, Vec<String>)> {
        let (book, tables, proposals) =
            (self.0.book(), self.0.tree().tables(id), self.0.proposals(id, purpose));
        proposals.iter().rev().filter(|proposal| proposal.chosen == chosen).find_map(|proposal| {
            let instance = proposal.plan.current();
            Some((instance.words(book, &tables)?, instance.rule(book).motifs.clone()))
        })
    }
}

//! The reasons around a plan: the threat, the idea, the motifs, and the move that fails.

use shakmaty::{Move, Position as _};
use stratagem_core::notation::{numbered, origin, side_name, unnumbered};

use super::thread::{self, Thread};
use super::{Outcome, Remark, Story};
use crate::explore::{Explorer, Line};
use crate::plan::Table;
use crate::propose::{arguments_of, unmet_needs};

/// Moves that are looked at for one that tempts and fails.
const MOST_TEMPTATIONS: usize = 2;
/// A move tempts if the ranking finds it no more unlikely than this, in bits.
const TEMPTING_COST: f32 = 5.0;
/// A longer refutation teaches nothing at a glance.
const LONGEST_REFUTATION: usize = 6;

impl Explorer<'_> {
    /// The threat, unless it is a trifle beside what our move wins.
    pub(super) fn threat_remark(&self, story: &Story) -> Option<Remark> {
        let line = story.findings.threat.as_ref().filter(|_| story.outcome != Outcome::Mates(1))?;
        let first = line.plies.first()?;
        let chess = self.tree[first.from].position.chess();
        let played = unnumbered(chess, first.chosen);
        let side = side_name(chess.turn());
        let text = match self.outcome(line) {
            Outcome::Mates(1) => format!("{side} threatens {played}."),
            Outcome::Wins(_) if line.gain() == 1 && story.outcome.is_success() => return None,
            outcome @ (Outcome::Mates(_) | Outcome::Wins(_)) => {
                format!("{side} threatens {played}, which {outcome}.")
            }
            Outcome::Attacks => format!("{side} threatens {played}, with a mating attack."),
            _ => return None,
        };
        Some(Remark { line: line.moves(), text })
    }

    /// The motifs of the plans that the line bears out, and those that the line itself shows.
    pub(super) fn motifs(&self, threads: &[Thread], line: &Line) -> Vec<String> {
        let stages = thread::telling(self.book, threads)
            .flat_map(|thread| thread.proposal.plan.stages.iter().rev());
        let of_rules =
            stages.flat_map(|stage| stage.rule(self.book).motifs.iter().map(String::as_str));
        let is_zugzwang =
            line.plies.iter().skip(1).step_by(2).any(|ply| self.is_zugzwang(ply.from, line.value));
        let shown = [is_zugzwang.then_some("zugzwang"), line.is_sacrifice().then_some("sacrifice")];
        let mut motifs = Vec::new();
        super::add_new(&mut motifs, of_rules.chain(shown.into_iter().flatten()));
        motifs
    }

    /// The aim of the plan behind the first move, and what stands in its way.
    pub(super) fn idea(&self, threads: &[Thread]) -> Option<String> {
        let plan = &thread::leading(threads, 0)?.proposal.plan;
        let (scene, legal) = self.scene(self.root);
        let table = Table { scene: &scene, legal: &legal };
        let mut sentences = Vec::new();
        for stage in &plan.stages {
            let Some(idea) = stage.idea(self.book, &scene) else { continue };
            sentences.push(capitalised(&idea));
            let needs =
                unmet_needs(self.book, &table, stage).filter(|_| stage.step(self.book).is_none());
            let obstacles = needs.map(|need| {
                self.book.goals[need.goal].obstacle.render(&scene, &arguments_of(need, stage))
            });
            let obstacles = joined(obstacles.collect());
            sentences.extend((!obstacles.is_empty()).then(|| format!("But {obstacles}.")));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// A move that tempts and fails: the plan's own point played too soon, or the likeliest other.
    pub(super) fn temptation(&mut self, line: &Line, threads: &[Thread]) -> Option<Remark> {
        let root = self.tree[self.root].position.clone();
        let is_prepared =
            thread::leading(threads, 0).is_some_and(|thread| thread.proposal.plan.stages.len() > 1);
        let at_once = |later: Move| {
            root.legal_moves()
                .into_iter()
                .find(|&legal| origin(legal) == origin(later) && legal.to() == later.to())
        };
        let hasty = line.plies.get(2).filter(|_| is_prepared).and_then(|ply| at_once(ply.chosen));
        let others = self
            .likely_moves(TEMPTING_COST)
            .into_iter()
            .filter(|&other| line.plies.len() > 1 && Some(other) != hasty);
        let tempting =
            hasty.into_iter().chain(others).filter(|&other| other != line.plies[0].chosen);
        tempting.take(MOST_TEMPTATIONS).collect::<Vec<_>>().into_iter().find_map(|other| {
            let failure =
                self.glance_at(other).filter(|line| line.plies.len() <= LONGEST_REFUTATION)?;
            let outcome = Some(self.outcome(&failure))
                .filter(|outcome| matches!(outcome, Outcome::Loses(_) | Outcome::IsMated(_)))?;
            let when = if hasty == Some(other) { " at once" } else { "" };
            let text = format!(
                "{}?{when} {}.",
                numbered(root.chess(), other),
                self.failure(Some(&failure), &outcome)
            );
            Some(Remark { line: failure.moves(), text })
        })
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Joins obstacles, and names a man only once: "the king is on g8, and guards f7".
fn joined(obstacles: Vec<String>) -> String {
    let Some((first, rest)) = obstacles.split_first() else { return String::new() };
    let words: Vec<&str> = first.split(' ').collect();
    let length = if words.get(2) == Some(&"on") { 4 } else { 2 };
    let subject = words[..length.min(words.len())].join(" ") + " ";
    rest.iter().fold(first.clone(), |all, next| {
        format!("{all}, and {}", next.strip_prefix(&subject).unwrap_or(next))
    })
}

//! The narrator: tells what the explorer checked, in the words of the rules that were borne out.

mod account;
mod outcome;
mod thread;

use shakmaty::{Move, Position as _};
use stratagem_core::Tracker;
use stratagem_core::exchange::immediate_gain;
use stratagem_core::notation::{destination, numbered, numbered_line, origin, san, side_name};
use stratagem_core::pattern::Threat;

pub use account::{Account, Actor, Claim, Remark, Telling};
use outcome::{Outcome, plain_words};
use thread::Thread;

use crate::explore::value::{self, Value};
use crate::explore::{Branch, Explorer, Findings, Footing, Line, NodeId, Ply};
use crate::plan::Table;
use crate::propose::{arguments_of, unmet_needs};

/// Other replies that are answered beside the main line.
const MOST_SIDE_LINES: usize = 2;
/// Moves that are looked at for one that tempts and fails.
const MOST_TEMPTATIONS: usize = 2;
/// A move tempts if the ranking finds it no more unlikely than this, in bits.
const TEMPTING_COST: f32 = 5.0;

impl Explorer<'_> {
    /// Chooses a move and accounts for it. The position must have a legal move.
    pub fn choose_move(&mut self) -> Account {
        let findings = self.find();
        self.narrate(&findings)
    }

    /// Accounts for a given legal move, good or bad.
    pub fn account_for(&mut self, chosen: Move) -> Account {
        let findings = self.examine(chosen);
        self.narrate(&findings)
    }

    fn narrate(&mut self, findings: &Findings) -> Account {
        let position = self.tree[self.root].position.clone();
        let outcome = findings.line.as_ref().map_or(Outcome::Unknown, |line| self.outcome(line));
        let threat = findings.threat.as_ref().map(|line| self.as_threat(line));
        let line = findings.line.as_ref().filter(|_| outcome != Outcome::Unknown);
        let threads = self.threads(findings.chosen, line, threat);
        let (claim, is_success) = (outcome.claim(), outcome.is_success());
        let sacrifices = is_success && line.is_some_and(is_sacrifice);
        let is_planned = findings.footing == Footing::Plan
            && (threads.iter().any(|thread| thread.start == 0) || self.is_advised(findings.chosen));
        let mut account = Account::bare(findings.chosen);
        account.headline = self.headline(findings, &outcome, &threads, sacrifices);
        account.threat = findings.threat.as_ref().and_then(|line| self.threat_remark(line));
        account.is_planned = is_planned;
        account.claim = claim;
        if let Some(line) = line {
            (account.line, account.value) = (line.moves(), Some(line.value));
            account.tree = Some(self.proof_tree(&line.plies));
        }
        if let Some(line) = line.filter(|_| is_success) {
            account.motifs = self.motifs(&threads, sacrifices);
            account.idea = self.idea(&threads);
            account.steps = self.steps(line, &threads, &mut Tracker::of_game(&position));
            account.rejected = self.temptation(line, &threads);
        } else if let Some(thread) = thread::leading(&threads, 0).filter(|_| is_planned) {
            let rule = thread.proposal.plan.stages[0].rule(self.book);
            account.steps = vec![self.telling(
                self.root,
                findings.chosen,
                0,
                &threads,
                &Tracker::of_game(&position),
            )];
            if rule.purpose == crate::rules::Purpose::Quiet {
                (account.motifs, account.claim) = (rule.motifs.clone(), Claim::Positional);
            }
        }
        account
    }

    fn is_advised(&self, chosen: Move) -> bool {
        !self.book.sources.is_empty()
            && self.tree[self.root].edges.iter().any(|edge| edge.chosen == chosen)
    }

    fn headline(
        &self,
        findings: &Findings,
        outcome: &Outcome,
        threads: &[Thread],
        sacrifices: bool,
    ) -> String {
        let root = &self.tree[self.root];
        let played = numbered(root.position.chess(), findings.chosen);
        let answer = findings
            .line
            .as_ref()
            .and_then(|line| self.continuation(line))
            .map_or_else(String::new, |moves| format!(" to {moves}"));
        let is_planned = threads.iter().any(|thread| thread.start == 0);
        match (findings.footing, outcome) {
            (Footing::Safe, _) if findings.threat.is_some() => {
                format!("No plan stands. {played} is a safe move, and meets the threat.")
            }
            (Footing::Safe, _) => format!("No plan stands. {played} is a safe move."),
            (Footing::Unchecked, _) => {
                format!("No plan stands. {played} looks safe, but was not checked.")
            }
            (_, outcome) if outcome.is_success() => {
                format!("{played}{} {outcome}.", if sacrifices { "!" } else { "" })
            }
            (Footing::Asked, Outcome::Loses(_) | Outcome::IsMated(_)) => {
                format!("{played} {outcome}{answer}.")
            }
            (Footing::Asked, Outcome::Even) => {
                format!("{played} wins nothing and loses nothing, as far as the rules see.")
            }
            (_, Outcome::Loses(_) | Outcome::IsMated(_)) => {
                format!("{played} {outcome}{answer}, and the rules found nothing better.")
            }
            (_, Outcome::Even) if root.is_check => {
                format!("{played} gets out of check and keeps the material.")
            }
            (_, Outcome::Even) if findings.threat.is_some() => {
                format!("{played} meets the threat.")
            }
            (Footing::Plan, Outcome::Unknown) if findings.line.is_none() && is_planned => {
                format!("{played} is the plan's move; no win is claimed for it.")
            }
            _ => format!("{played} was not worked out to the end."),
        }
    }

    /// The moves of a line after its first.
    fn continuation(&self, line: &Line) -> Option<String> {
        Some(numbered_line(self.tree[line.plies.get(1)?.from].position.chess(), &line.moves()[1..]))
    }

    fn as_threat(&self, line: &Line) -> Threat {
        let moves =
            line.plies.iter().step_by(2).map(|ply| (origin(ply.chosen), destination(ply.chosen)));
        Threat { moves: moves.collect(), is_mate: line.value >= value::LIKELY_MATE }
    }

    fn threat_remark(&self, line: &Line) -> Option<Remark> {
        let first = line.plies.first()?;
        let chess = self.tree[first.from].position.chess();
        let played = format!("{}{}", chess.turn().fold_wb("", "..."), san(chess, first.chosen));
        let side = side_name(chess.turn());
        let text = match self.outcome(line) {
            Outcome::Mates(1) => format!("{side} threatens {played}."),
            outcome @ (Outcome::Mates(_) | Outcome::Wins(_) | Outcome::Attacks) => {
                format!("{side} threatens {played}, which {outcome}.")
            }
            _ => return None,
        };
        Some(Remark { line: line.moves(), text })
    }

    fn motifs(&self, threads: &[Thread], sacrifices: bool) -> Vec<String> {
        let stages = threads.iter().flat_map(|thread| thread.proposal.plan.stages.iter().rev());
        let mut motifs: Vec<String> = Vec::new();
        let named = stages.flat_map(|stage| stage.rule(self.book).motifs.iter().cloned());
        for motif in named.chain(sacrifices.then(|| "sacrifice".to_owned())) {
            motifs.extend((!motifs.contains(&motif)).then_some(motif));
        }
        motifs
    }

    /// The aim of the plan behind the first move, and what stands in its way.
    fn idea(&self, threads: &[Thread]) -> Option<String> {
        let plan = &thread::leading(threads, 0)?.proposal.plan;
        let (scene, legal) = self.scene(self.root);
        let table = Table { scene: &scene, legal: &legal };
        let mut sentences = Vec::new();
        for stage in &plan.stages {
            let idea = stage.rule(self.book).idea.as_ref();
            sentences.extend(idea.map(|idea| {
                capitalised(&idea.render(&scene.board, &stage.first_squares(self.book)))
            }));
            let needs =
                unmet_needs(self.book, &table, stage).filter(|_| stage.step(self.book).is_none());
            let obstacles = needs.map(|need| {
                self.book.goals[need.goal].obstacle.render(&scene.board, &arguments_of(need, stage))
            });
            let obstacles = joined(obstacles.collect());
            sentences.extend((!obstacles.is_empty()).then(|| format!("But {obstacles}.")));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn steps(&self, line: &Line, threads: &[Thread], tracker: &mut Tracker) -> Vec<Telling> {
        let mut steps: Vec<Telling> = Vec::new();
        for (index, ply) in line.plies.iter().enumerate() {
            if index % 2 == 0 {
                steps.push(self.telling(ply.from, ply.chosen, index, threads, tracker));
            } else if let Some(step) = steps.last_mut() {
                step.replies = Some(self.replies(ply, line.value));
            }
            tracker.play(ply.chosen);
        }
        steps
    }

    fn telling(
        &self,
        from: NodeId,
        chosen: Move,
        index: usize,
        threads: &[Thread],
        tracker: &Tracker,
    ) -> Telling {
        let position = &self.tree[from].position;
        let stage = thread::speaker(self.book, threads, index, position.board());
        let actor = |square| Actor::new(tracker, square);
        Telling {
            chosen,
            numbered: numbered(position.chess(), chosen),
            words: stage
                .and_then(|stage| stage.words(self.book, position.board()))
                .unwrap_or_else(|| plain_words(position, chosen)),
            rule: stage.map(|stage| stage.rule(self.book).name.clone()),
            men: stage
                .into_iter()
                .flat_map(|stage| stage.men(self.book))
                .filter_map(actor)
                .collect(),
            replies: None,
        }
    }

    /// The other replies at a node that were tried and answered, each with its answer.
    fn answered(&self, ply: &Ply) -> impl Iterator<Item = (Move, NodeId, Move, Value)> {
        let others = self.tree[ply.from].edges.iter().filter(|edge| edge.chosen != ply.chosen);
        others.filter_map(|edge| {
            let child = &self.tree[edge.child?];
            Some((edge.chosen, edge.child?, child.edges[child.best_edge()?].chosen, child.best?.1))
        })
    }

    /// The main reply in a sentence, and the answers to the best other tries.
    fn replies(&self, ply: &Ply, value: Value) -> String {
        let position = &self.tree[ply.from].position;
        let main = numbered(position.chess(), ply.chosen);
        if position.legal_moves().len() == 1 {
            return format!("{main} is the only move.");
        }
        let enough =
            if value::is_mate(value) { value::next_above(value::LIKELY_MATE) } else { value };
        let mut others: Vec<_> =
            self.answered(ply).filter(|&(.., reached)| reached >= enough).collect();
        others.sort_by_key(|&(reply, ..)| {
            (-immediate_gain(reply), origin(reply) == origin(ply.chosen))
        });
        let side_line = |&(reply, child, answer, _): &(Move, NodeId, Move, Value)| {
            format!(
                "{} {}",
                numbered(position.chess(), reply),
                numbered(self.tree[child].position.chess(), answer)
            )
        };
        let side_lines: Vec<String> = others.iter().take(MOST_SIDE_LINES).map(side_line).collect();
        match side_lines.is_empty() {
            true => format!("Then {main}."),
            false => format!("Then {main} (or {}).", side_lines.join(", or ")),
        }
    }

    /// The main line as a tree, with each other reply that was answered beside it.
    fn proof_tree(&self, plies: &[Ply]) -> Branch {
        let mut replies = Vec::new();
        if let Some(reply) = plies.get(1) {
            let answer = plies.get(2).map(|_| self.proof_tree(&plies[2..]));
            replies.push(self.branch(reply.from, reply.chosen, answer.into_iter().collect()));
            let others = self.answered(reply).map(|(other, child, answer, _)| {
                self.branch(reply.from, other, vec![self.branch(child, answer, Vec::new())])
            });
            replies.extend(others);
        }
        self.branch(plies[0].from, plies[0].chosen, replies)
    }

    /// A move that tempts and fails: the plan's own point played too soon, or the likeliest other.
    fn temptation(&mut self, line: &Line, threads: &[Thread]) -> Option<Remark> {
        let root = self.tree[self.root].position.clone();
        let is_prepared =
            thread::leading(threads, 0).is_some_and(|thread| thread.proposal.plan.stages.len() > 1);
        let same_move = |later: Move| {
            root.legal_moves()
                .into_iter()
                .find(|&legal| origin(legal) == origin(later) && legal.to() == later.to())
        };
        let hasty = line.plies.get(2).filter(|_| is_prepared).and_then(|ply| same_move(ply.chosen));
        let others = self.likely_moves(TEMPTING_COST).into_iter().filter(|_| line.plies.len() > 1);
        let tempting =
            hasty.into_iter().chain(others).filter(|&other| other != line.plies[0].chosen);
        tempting.take(MOST_TEMPTATIONS).collect::<Vec<_>>().into_iter().find_map(|other| {
            let failure = self.glance_at(other)?;
            let outcome = Some(self.outcome(&failure))
                .filter(|outcome| matches!(outcome, Outcome::Loses(_) | Outcome::IsMated(_)))?;
            let when = if hasty == Some(other) { " at once" } else { "" };
            let text = format!(
                "{}?{when} {outcome} to {}.",
                numbered(root.chess(), other),
                self.continuation(&failure)?
            );
            Some(Remark { line: failure.moves(), text })
        })
    }
}

/// Whether a line leaves its first mover two pawns down with no capture that makes up for it.
fn is_sacrifice(line: &Line) -> bool {
    let mut balance = 0;
    line.plies.iter().enumerate().any(|(index, ply)| {
        balance += immediate_gain(ply.chosen) * if index % 2 == 0 { 1 } else { -1 };
        index > 0 && index % 2 == 0 && balance <= -2
    })
}

fn capitalised(text: &str) -> String {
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

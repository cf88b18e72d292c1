//! Has search compare each move of a game with the best.

use std::time::Duration;

use shakmaty::{Move, Position as _};
use stratagem_core::budget::deadline_after;
use stratagem_core::{Budget, Position, Stop};
use stratagem_search::endgame::Tablebases;
use stratagem_search::{Request, Score, Searcher, Weights};

use super::scale::{Judgement, chances};

/// For each position, unless the settings have a limit.
const DEFAULT_NODES: u64 = 50_000;
/// A move that seems to lose so many points gets a second look, with so many times the effort.
const SUSPICIOUS_LOSS: f64 = 3.5;
const SECOND_LOOK: u32 = 6;
/// However small the limit, search looks so many plies ahead. Less would call a move sound unseen.
const LEAST_DEPTH: u8 = 4;
/// In plies.
const FULL_LINE: usize = 12;
const TABLE_MEGABYTES: usize = 16;

pub struct ReviewSettings {
    /// The limits for each position.
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub weights: Weights,
    pub tablebases: Tablebases,
    pub stop: Stop,
}

/// A line, and its score for the side that begins it.
#[derive(Debug, Clone)]
pub struct Look {
    pub score: Score,
    pub line: Vec<Move>,
}

#[derive(Debug, Clone)]
pub struct Comparison {
    pub best: Look,
    pub played: Look,
}

impl Comparison {
    /// In points of winning chances.
    pub fn loss(&self) -> f64 {
        (chances(self.best.score) - chances(self.played.score)).max(0.0)
    }

    pub fn judgement(&self) -> Judgement {
        let is_other = self.best.line[0] != self.played.line[0];
        let least = if is_other { Judgement::Good } else { Judgement::Best };
        Judgement::of(self.best.score, self.played.score).max(least)
    }
}

/// One is made for each game, so that no game's review depends on another's.
pub struct Analyst<'a> {
    pub settings: &'a ReviewSettings,
    searcher: Searcher,
}

impl<'a> Analyst<'a> {
    pub fn new(settings: &'a ReviewSettings) -> Analyst<'a> {
        let room = Budget::of_nodes((TABLE_MEGABYTES as u64) << 20);
        Analyst { settings, searcher: Searcher::for_budget(settings.weights.clone(), &room) }
    }

    /// The best of some legal moves, with a multiple of the usual effort.
    pub fn look(&mut self, position: &Position, moves: &[Move], effort: u32) -> Look {
        let ReviewSettings { nodes, time, tablebases, stop, .. } = self.settings;
        let nodes = nodes.or(time.is_none().then_some(DEFAULT_NODES));
        let deadline = time.and_then(|time| deadline_after(time.saturating_mul(effort)));
        let nodes = nodes.map(|nodes| nodes.saturating_mul(effort.into()));
        let mut budget = Budget::new(nodes, deadline, stop.clone());
        let request = Request { tablebases: Some(tablebases), ..Request::new(position, moves) };
        let mut finished = 0;
        let mut report = self.searcher.search(&request, &mut budget, &mut |it| finished = it.depth);
        if finished < LEAST_DEPTH && report.score.mate().is_none() {
            let request = Request { depth: Some(LEAST_DEPTH), ..request };
            report =
                self.searcher.search(&request, &mut Budget::of_nodes(DEFAULT_NODES), &mut |_| {});
        }
        Look { score: report.score, line: report.line }
    }

    /// The best play from a position, which has no line if it has no move.
    pub fn first_look(&mut self, position: &Position) -> Look {
        let moves = position.legal_moves();
        if !moves.is_empty() {
            return self.look(position, &moves, 1);
        }
        let mated = Score(-Score::mating_in(1).0 - 1);
        Look { score: if position.chess().is_check() { mated } else { Score(0) }, line: Vec::new() }
    }

    /// A second look, if the first leaves any doubt about a move.
    pub fn settle(&mut self, position: &Position, first: Comparison) -> Comparison {
        let (moves, chosen) = (position.legal_moves(), first.played.line[0]);
        if (first.loss() < SUSPICIOUS_LOSS && !first.judgement().is_error()) || moves.len() == 1 {
            return first.made_consistent();
        }
        let played = self.look(position, &[chosen], SECOND_LOOK / 2);
        let best = self.look(position, &moves, SECOND_LOOK);
        let second = Comparison { best, played }.made_consistent();
        match second.judgement().is_error() {
            true => Comparison {
                best: self.drawn_out(position, second.best),
                played: self.drawn_out(position, second.played),
            },
            false => second,
        }
    }

    /// A search that is broken off, or finds the rest in its table, leaves a line too short to show anything.
    fn drawn_out(&mut self, start: &Position, mut look: Look) -> Look {
        while look.line.len() < FULL_LINE {
            let end = look.line.iter().fold(start.clone(), |position, &legal| position.play(legal));
            if end.ending().is_some() {
                break;
            }
            look.line.extend(self.first_look(&end).line);
        }
        look
    }
}

impl Comparison {
    /// From the best play before a move and after it.
    pub fn new(best: Look, played: Move, after: &Look) -> Comparison {
        let further = after.score.mate().map_or(0, |_| after.score.0.signum());
        let line = [&[played], &after.line[..]].concat();
        Comparison { best, played: Look { score: Score(further - after.score.0), line } }
    }

    /// Search's own move loses nothing, and neither does one that turns out better.
    fn made_consistent(self) -> Comparison {
        match self.best.line[0] == self.played.line[0] || self.played.score > self.best.score {
            true => Comparison { best: self.played.clone(), ..self },
            false => self,
        }
    }
}

//! Iterative deepening over alpha-beta.

use shakmaty::{Chess, Move, MoveList, Position as _};
use stratagem_core::exchange::immediate_gain;
use stratagem_core::position::{FIFTY_MOVES, key_of};
use stratagem_core::{Budget, Exhausted, Position};

use crate::evaluate;
use crate::order::{History, loses_material};
use crate::table::{Bound, Entry, Table};

const MATE: i32 = 30_000;
const DEEPEST_PLY: usize = 100;
const DEEPEST_ITERATION: u8 = 64;

/// In centipawns for the side to move, or a mate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// The moves to mate: negative when the side to move is the one mated.
    pub fn mate(self) -> Option<i32> {
        let plies = MATE - self.0.abs();
        (plies <= 2 * DEEPEST_PLY as i32).then_some(self.0.signum() * (plies + 1) / 2)
    }
}

/// The result of the deepest iteration so far.
#[derive(Debug, Clone)]
pub struct Report {
    /// 0 when the budget did not cover one iteration: the move is then a guess.
    pub depth: u8,
    pub score: Score,
    /// Never empty.
    pub line: Vec<Move>,
    pub nodes: u64,
}

pub struct Searcher {
    root: Chess,
    budget: Budget,
    table: Table,
    history: History,
    /// The keys of the positions before the one being searched.
    path: Vec<u64>,
    game_length: usize,
    /// The best line from each ply.
    lines: Vec<Vec<Move>>,
}

impl Searcher {
    pub fn new(position: &Position, budget: Budget) -> Searcher {
        let path = position.repeatable_keys();
        Searcher {
            root: position.chess().clone(),
            table: Table::for_budget(&budget),
            history: History::new(),
            game_length: path.len(),
            lines: vec![Vec::new(); DEEPEST_PLY + 2],
            path,
            budget,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.budget.spent()
    }

    /// The best of some legal moves, of which there must be one. Each finished iteration is reported.
    pub fn best_of(
        &mut self,
        moves: &[Move],
        depth: Option<u8>,
        mut report: impl FnMut(&Report),
    ) -> Report {
        let mut moves: MoveList = moves.iter().copied().collect();
        self.history.sort(&self.root, &mut moves, None);
        let mut best =
            Report { depth: 0, score: Score(evaluate(&self.root)), line: vec![moves[0]], nodes: 0 };
        for depth in 1..=depth.unwrap_or(DEEPEST_ITERATION).clamp(1, DEEPEST_ITERATION) {
            let finished = self.iterate(&moves, depth, &mut best);
            best.nodes = self.nodes();
            if finished.is_err() {
                break;
            }
            report(&best);
            if best.score.mate().is_some_and(|moves| 2 * moves.abs() <= i32::from(depth) + 1) {
                break;
            }
            let first = moves.iter().position(|&legal| legal == best.line[0]).unwrap_or(0);
            moves[..=first].rotate_right(1);
        }
        best
    }

    /// The previous best goes first, so a move that beats it counts even if time then runs out.
    fn iterate(&mut self, moves: &[Move], depth: u8, best: &mut Report) -> Result<(), Exhausted> {
        self.path.truncate(self.game_length);
        self.path.push(key_of(&self.root));
        let mut alpha = -MATE;
        for &legal in moves {
            let next = self.budget.play(&self.root, legal)?;
            let score = -self.search(&next, depth - 1, 1, -MATE, -alpha)?;
            if score > alpha {
                alpha = score;
                let line = std::iter::once(legal).chain(self.lines[1].iter().copied()).collect();
                *best = Report { depth, score: Score(score), line, nodes: self.nodes() };
            }
        }
        Ok(())
    }

    fn search(
        &mut self,
        chess: &Chess,
        depth: u8,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Exhausted> {
        self.lines[ply].clear();
        let (key, mut moves) = (key_of(chess), chess.legal_moves());
        if moves.is_empty() {
            return Ok(if chess.is_check() { ply as i32 - MATE } else { 0 });
        } else if self.is_drawn(chess, key) {
            return Ok(0);
        } else if ply >= DEEPEST_PLY || (depth == 0 && !chess.is_check()) {
            return self.quiesce(chess, moves, ply, alpha, beta);
        }
        let known = self.table.get(key);
        // A mate score depends on the ply at which it was stored, so it only lends its move.
        let is_usable = |entry: &Entry| {
            entry.depth >= depth
                && entry.settles(alpha, beta)
                && Score(entry.score).mate().is_none()
        };
        if let Some(entry) =
            known.filter(is_usable).filter(|entry| entry.score <= alpha || entry.score >= beta)
        {
            return Ok(entry.score);
        }
        self.history.sort(chess, &mut moves, known.and_then(|entry| entry.best));
        self.path.push(key);
        let (score, best) = self.search_moves(chess, &moves, depth, ply, alpha, beta)?;
        self.path.pop();
        let bound = if score >= beta {
            Bound::Lower
        } else if score <= alpha {
            Bound::Upper
        } else {
            Bound::Exact
        };
        self.table.put(Entry { key, best, score, depth, bound });
        Ok(score)
    }

    fn search_moves(
        &mut self,
        chess: &Chess,
        moves: &[Move],
        depth: u8,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, Option<Move>), Exhausted> {
        // Getting out of check costs no depth.
        let remaining = if chess.is_check() { depth } else { depth - 1 };
        let (mut best_score, mut best) = (-MATE, None);
        for &legal in moves {
            let next = self.budget.play(chess, legal)?;
            let score = -self.search(&next, remaining, ply + 1, -beta, -alpha)?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(legal));
                self.extend_line(ply, legal);
            }
            if score >= beta {
                if !legal.is_capture() {
                    self.history.reward(legal, depth);
                }
                break;
            }
        }
        Ok((best_score, best))
    }

    fn quiesce(
        &mut self,
        chess: &Chess,
        mut moves: MoveList,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Exhausted> {
        let mut best = evaluate(chess);
        if best >= beta || ply >= DEEPEST_PLY {
            return Ok(best);
        }
        moves.retain(|legal| immediate_gain(*legal) > 0 && !loses_material(chess, *legal));
        self.history.sort(chess, &mut moves, None);
        for legal in moves {
            alpha = alpha.max(best);
            let next = self.budget.play(chess, legal)?;
            best = best.max(-self.search(&next, 0, ply + 1, -beta, -alpha)?);
            if best > alpha {
                self.extend_line(ply, legal);
            }
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    fn extend_line(&mut self, ply: usize, first: Move) {
        let (here, deeper) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(first);
        here[ply].extend_from_slice(&deeper[0]);
    }

    /// One repetition counts as a draw: what was best once is best again.
    fn is_drawn(&self, chess: &Chess, key: u64) -> bool {
        let mut reversible = self.path.iter().rev().take(chess.halfmoves() as usize);
        chess.halfmoves() >= FIFTY_MOVES
            || chess.is_insufficient_material()
            || reversible.any(|&earlier| earlier == key)
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.mate() {
            Some(moves @ 1..) => write!(out, "mate in {moves}"),
            Some(moves) => write!(out, "mated in {}", -moves),
            None => write!(out, "{:+.2}", f64::from(self.0) / 100.0),
        }
    }
}

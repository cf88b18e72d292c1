//! The root: deeper and deeper iterations, each begun with a narrow window around the last score.

use std::cmp::Reverse;
use std::sync::atomic::Ordering;

use stratagem_core::Exhausted;

use super::node::Query;
use super::picker::Picker;
use super::{Line, NODES_PER_LOT, Scored, Worker};
use crate::board::PackedMove;
use crate::endgame::Ranked;
use crate::pace::Confidence;
use crate::score::{INFINITE, MATE, SLOWEST_WIN, is_mate};
use crate::{Report, Request, Score};

const DEEPEST_ITERATION: u8 = 100;
/// Before this depth the scores swing too much for a narrow window.
const ASPIRATION_DEPTH: i32 = 4;
const ASPIRATION_WINDOW: i32 = 14;
/// A mate is final once the iterations have gone this many plies past it.
const PLIES_PAST_MATE: i32 = 6;

/// Beyond this score no move is favoured, since the quickest win matters more than its plan.
const DECIDED_SCORE: i32 = 600;

struct RootMove {
    /// Begins with the move.
    line: Line,
    /// With the iteration that gave it, the last score by which this move led the rest.
    score: i32,
    depth: u8,
    nodes: u64,
    /// What is added to its score when it is compared with the others.
    head_start: i32,
    /// By the endgame tables. No score lifts a move above one of a better rank.
    ranked: Ranked,
}

impl Worker<'_> {
    /// Searches until the depth, the pace or the budget says stop.
    pub fn deepen(mut self, request: &Request, observer: &mut dyn FnMut(&Report)) -> Report {
        self.pawn_trade_bonus = request.pawn_trade_bonus;
        let mut moves = self.root_moves(request);
        // Running out is a usual way for the iterations to end.
        let _ = self.iterate(request, &mut moves, observer);
        let report = self.report(request, &moves, 0);
        self.shared.nodes.fetch_add(self.budget.spent() % NODES_PER_LOT, Ordering::Relaxed);
        report
    }

    fn root_moves(&mut self, request: &Request) -> Vec<RootMove> {
        let hashed = self.table.get(self.root.key, 0).map(|entry| entry.best);
        let mut picker =
            Picker::new(hashed.unwrap_or_default(), PackedMove::NONE, self.frames[0].context);
        let score = self.memory.evaluator.evaluate(&self.root);
        let asked =
            |packed| request.moves.iter().copied().find(|&it| PackedMove::pack(it) == packed);
        let mut moves: Vec<RootMove> =
            std::iter::from_fn(|| picker.next(&self.root, &self.memory.history))
                .filter_map(asked)
                .map(|legal| RootMove {
                    line: Line::from_iter([PackedMove::pack(legal)]),
                    score,
                    depth: 0,
                    nodes: 0,
                    head_start: 0,
                    ranked: self.shared.ranking.as_ref().map(|it| it.of(legal)).unwrap_or_default(),
                })
                .collect();
        moves.sort_by_key(|root| Reverse(root.ranked.rank));
        moves
    }

    fn iterate(
        &mut self,
        request: &Request,
        moves: &mut [RootMove],
        observer: &mut dyn FnMut(&Report),
    ) -> Result<(), Exhausted> {
        let lines = request.lines.clamp(1, moves.len());
        let (mut steady_iterations, mut usual_score) = (0, moves[0].score);
        for depth in 1..=request.depth.unwrap_or(DEEPEST_ITERATION).clamp(1, DEEPEST_ITERATION) {
            let leader = moves[0].line[0];
            (self.iteration, self.deepest) = (i32::from(depth), 0);
            favour(moves, request);
            for rank in 0..lines {
                let equals =
                    moves[rank..].partition_point(|it| it.ranked.rank == moves[rank].ranked.rank);
                self.aspire(&mut moves[rank..rank + equals])?;
                moves[..=rank].sort_by_key(|found| Reverse((found.ranked.rank, found.score)));
            }
            (0..lines).for_each(|rank| observer(&self.report(request, moves, rank)));
            let best = &moves[0];
            steady_iterations = if best.line[0] == leader { steady_iterations + 1 } else { 0 };
            let confidence = Confidence {
                steady_iterations,
                best_share: best.nodes as f64 / self.budget.spent() as f64,
                fall: usual_score - best.score,
                is_only_move: moves.len() == 1 && self.iteration >= ASPIRATION_DEPTH,
            };
            usual_score = (usual_score + best.score) / 2;
            let is_final =
                is_mate(best.score) && self.iteration >= MATE - best.score.abs() + PLIES_PAST_MATE;
            let is_enough = self.budget.spent() >= request.enough_nodes;
            if (is_final && request.stops_at_mate) || is_enough || request.pace.is_spent(confidence)
            {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best of some moves to the front, widening the window until its score is inside.
    fn aspire(&mut self, moves: &mut [RootMove]) -> Result<(), Exhausted> {
        let is_narrow =
            self.is_selective && self.iteration >= ASPIRATION_DEPTH && moves[0].depth > 0;
        let mut window =
            if is_narrow { ASPIRATION_WINDOW + moves[0].score.abs() / 32 } else { 2 * INFINITE };
        let expected = moves[0].score + moves[0].head_start;
        let (mut alpha, mut beta) = (expected - window, expected + window);
        let mut depth = self.iteration;
        loop {
            let (low, high, excluded) =
                (alpha.max(-INFINITE), beta.min(INFINITE), PackedMove::NONE);
            let query =
                Query { ply: 0, depth, alpha: low, beta: high, expects_cutoff: false, excluded };
            let score = self.search_root(moves, query)?;
            if score <= low {
                (alpha, beta, depth) = (score - window, (low + high) / 2, self.iteration);
            } else if score >= high {
                // A move that is better than thought is confirmed with less depth, to save time.
                (beta, depth) = (score + window, (depth - 1).max(self.iteration - 3).max(1));
            } else {
                return Ok(());
            }
            window += window / 2;
        }
    }

    /// The leader goes first, so a move that beats him counts even if time then runs out.
    fn search_root(&mut self, moves: &mut [RootMove], mut query: Query) -> Scored {
        let (root, mut best) = (self.root, -INFINITE);
        let mut node = self.appraise(&root, query, None);
        node.is_improving = true;
        for index in 0..moves.len() {
            let (legal, before) = (moves[index].line[0], self.budget.spent());
            let turn = self.turn_of(&node, legal, index as i32 + 1);
            let head_start = moves[index].head_start;
            let [alpha, beta] = [query.alpha, query.beta].map(|bound| raised(bound, -head_start));
            let own_score = self.search_move(&node, Query { alpha, beta, ..query }, &turn, 0)?;
            let score = raised(own_score, head_start);
            moves[index].nodes += self.budget.spent() - before;
            best = best.max(score);
            if score > query.alpha {
                query.alpha = score;
                self.extend_line(0, legal);
                // A fail high has no line beyond its move, and the last one still has a reply to ponder on.
                let is_bare = self.lines[0].len() == 1 && score >= query.beta;
                let line = if is_bare { &moves[index].line } else { &self.lines[0] }.clone();
                let depth = self.iteration as u8;
                moves[index] = RootMove { line, score: own_score, depth, ..moves[index] };
                moves[..=index].rotate_right(1);
            }
            if score >= query.beta {
                break;
            }
        }
        Ok(best)
    }

    fn report(&self, request: &Request, moves: &[RootMove], rank: usize) -> Report {
        Report {
            depth: moves[rank].depth,
            deepest: self.deepest,
            rank: rank + 1,
            score: moves[rank].ranked.agreeing(Score(moves[rank].score)),
            line: PackedMove::unpack(request.position.chess(), &moves[rank].line),
            nodes: self.nodes(),
            table_use: self.table.usage(),
            endgame_hits: self.shared.endgame_hits.load(Ordering::Relaxed),
        }
    }
}

/// The distance to a forced win stays what it is.
fn raised(score: i32, centipawns: i32) -> i32 {
    if score.abs() < SLOWEST_WIN { score + centipawns } else { score }
}

fn favour(moves: &mut [RootMove], request: &Request) {
    let is_open = request.lines <= 1 && moves[0].score.abs() < DECIDED_SCORE;
    for root in moves {
        let given =
            request.head_starts.iter().find(|(legal, _)| PackedMove::pack(*legal) == root.line[0]);
        root.head_start = given.filter(|_| is_open).map_or(0, |&(_, centipawns)| centipawns);
    }
}

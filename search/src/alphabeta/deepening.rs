//! The root: iterative deepening with aspiration windows, and MultiPV.

use std::cmp::Reverse;
use std::sync::atomic::Ordering;

use stratagem_core::Exhausted;

use super::node::NodeParams;
use super::picker::MovePicker;
use super::{NODES_PER_BATCH, PvLine, SearchResult, Worker};
use crate::board::PackedMove;
use crate::endgame::RootRank;
use crate::score::{INFINITE, MATE, MIN_TABLEBASE_WIN, is_mate};
use crate::time_limit::Stability;
use crate::{Report, Request, Score, tuning};

const MAX_DEPTH: u8 = 100;
/// Before this depth the scores swing too much for a narrow window.
const ASPIRATION_DEPTH: i32 = 4;
/// A mate is final at twice its length and so many plies, since a quicker one may begin with moves
/// that are reduced.
const PLIES_PAST_MATE: i32 = 5;

struct RootMove {
    /// Begins with the move.
    line: PvLine,
    /// With the iteration that gave it, the last score by which this move led the rest.
    score: i32,
    depth: u8,
    nodes: u64,
    /// What is added to its score when it is compared with the others.
    root_bonus: i32,
    /// By the Syzygy tablebases. No score lifts a move above one of a better rank.
    root_rank: RootRank,
}

impl Worker<'_> {
    /// Searches until the depth limit, a soft limit or the budget ends it.
    pub fn iterative_deepening(
        mut self,
        request: &Request,
        observer: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut moves = self.root_moves(request);
        // Running out is a usual way for the iterations to end.
        let _ = self.iterate(request, &mut moves, observer);
        let report = self.report(request, &moves, 0);
        self.shared.nodes.fetch_add(self.budget.spent() % NODES_PER_BATCH, Ordering::Relaxed);
        report
    }

    fn root_moves(&mut self, request: &Request) -> Vec<RootMove> {
        let tt_move = self.table.probe(self.root.key, 0).map(|entry| entry.best);
        let root = self.root;
        let threats = self.set_context(&root, 0);
        let mut picker = MovePicker::new(
            tt_move.unwrap_or_default(),
            PackedMove::NONE,
            self.stack[0].context,
            &threats,
        );
        let score = self.thread_data.evaluator.evaluate(&self.root);
        let asked =
            |packed| request.moves.iter().copied().find(|&it| PackedMove::pack(it) == packed);
        let mut moves: Vec<RootMove> =
            std::iter::from_fn(|| picker.next(&self.root, &self.thread_data.history))
                .filter_map(asked)
                .map(|legal| RootMove {
                    line: PvLine::from_iter([PackedMove::pack(legal)]),
                    score,
                    depth: 0,
                    nodes: 0,
                    root_bonus: 0,
                    root_rank: self
                        .shared
                        .ranking
                        .as_ref()
                        .map(|it| it.of(legal))
                        .unwrap_or_default(),
                })
                .collect();
        moves.sort_by_key(|root| Reverse(root.root_rank.rank));
        moves
    }

    fn iterate(
        &mut self,
        request: &Request,
        moves: &mut [RootMove],
        observer: &mut dyn FnMut(&Report),
    ) -> Result<(), Exhausted> {
        let lines = request.lines.clamp(1, moves.len());
        let (mut stable_iterations, mut average_score) = (0, moves[0].score);
        for depth in 1..=request.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let previous_best = moves[0].line[0];
            (self.root_depth, self.seldepth) = (i32::from(depth), 0);
            assign_root_bonuses(moves, request);
            for rank in 0..lines {
                let equals = moves[rank..]
                    .partition_point(|it| it.root_rank.rank == moves[rank].root_rank.rank);
                self.aspiration_search(&mut moves[rank..rank + equals])?;
                moves[..=rank].sort_by_key(|found| Reverse((found.root_rank.rank, found.score)));
            }
            (0..lines).for_each(|rank| observer(&self.report(request, moves, rank)));
            let best = &moves[0];
            stable_iterations =
                if best.line[0] == previous_best { stable_iterations + 1 } else { 0 };
            let stability = Stability {
                stable_iterations,
                best_move_node_share: best.nodes as f64 / self.budget.spent() as f64,
                score_drop: average_score - best.score,
                is_only_move: moves.len() == 1 && self.root_depth >= ASPIRATION_DEPTH,
            };
            average_score = (average_score + best.score) / 2;
            let is_final = is_mate(best.score)
                && self.root_depth >= 2 * (MATE - best.score.abs()) + PLIES_PAST_MATE;
            let is_limit_reached = self.budget.spent() >= request.soft_node_limit;
            if (is_final && request.stops_at_mate)
                || is_limit_reached
                || request.soft_time_limit.is_reached(stability)
            {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best of some moves to the front, widening the aspiration window on each fail low
    /// or fail high until the score is inside.
    fn aspiration_search(&mut self, moves: &mut [RootMove]) -> Result<(), Exhausted> {
        let is_narrow =
            self.is_selective && self.root_depth >= ASPIRATION_DEPTH && moves[0].depth > 0;
        let mut window = if is_narrow {
            tuning::aspiration_window() + moves[0].score.abs() / 32
        } else {
            2 * INFINITE
        };
        let expected = moves[0].score + moves[0].root_bonus;
        let (mut alpha, mut beta) = (expected - window, expected + window);
        let mut depth = self.root_depth;
        loop {
            let (low, high, excluded) =
                (alpha.max(-INFINITE), beta.min(INFINITE), PackedMove::NONE);
            let params =
                NodeParams { ply: 0, depth, alpha: low, beta: high, is_cut_node: false, excluded };
            let score = self.search_root(moves, params)?;
            if score <= low {
                (alpha, beta, depth) = (score - window, (low + high) / 2, self.root_depth);
            } else if score >= high {
                // A fail high is re-searched with less depth, to save time.
                (beta, depth) = (score + window, (depth - 1).max(self.root_depth - 3).max(1));
            } else {
                return Ok(());
            }
            window += window / 2;
        }
    }

    /// The previous best move goes first, so a move that beats it counts even if time then runs
    /// out.
    fn search_root(&mut self, moves: &mut [RootMove], mut params: NodeParams) -> SearchResult {
        let (root, mut best) = (self.root, -INFINITE);
        let mut node = self.evaluate_node(&root, params, None);
        node.is_improving = true;
        (self.stack[1].killer, self.stack[2].cutoffs) = (PackedMove::NONE, 0);
        for index in 0..moves.len() {
            let (legal, before) = (moves[index].line[0], self.budget.spent());
            let move_info = self.move_info(&node, legal, index as i32 + 1);
            let root_bonus = moves[index].root_bonus;
            let [alpha, beta] =
                [params.alpha, params.beta].map(|bound| with_bonus(bound, -root_bonus));
            let own_score =
                self.search_move(&node, NodeParams { alpha, beta, ..params }, &move_info, 0)?;
            let score = with_bonus(own_score, root_bonus);
            moves[index].nodes += self.budget.spent() - before;
            best = best.max(score);
            if score > params.alpha {
                params.alpha = score;
                self.update_pv(0, legal);
                // A fail high has no line beyond its move, and the last one still has a reply to ponder on.
                let has_no_reply = self.pv_table[0].len() == 1 && score >= params.beta;
                let line =
                    if has_no_reply { &moves[index].line } else { &self.pv_table[0] }.clone();
                let depth = self.root_depth as u8;
                moves[index] = RootMove { line, score: own_score, depth, ..moves[index] };
                moves[..=index].rotate_right(1);
            }
            if score >= params.beta {
                break;
            }
        }
        Ok(best)
    }

    fn report(&self, request: &Request, moves: &[RootMove], rank: usize) -> Report {
        Report {
            depth: moves[rank].depth,
            seldepth: self.seldepth,
            rank: rank + 1,
            score: moves[rank].root_rank.adjusted_score(Score(moves[rank].score)),
            line: PackedMove::unpack(request.position.chess(), &moves[rank].line),
            nodes: self.nodes(),
            hashfull: self.table.usage(),
            tablebase_hits: self.shared.tablebase_hits.load(Ordering::Relaxed),
        }
    }
}

/// Mate and tablebase scores are left alone, since they encode a distance.
fn with_bonus(score: i32, centipawns: i32) -> i32 {
    if score.abs() < MIN_TABLEBASE_WIN { score + centipawns } else { score }
}

fn assign_root_bonuses(moves: &mut [RootMove], request: &Request) {
    let is_open = Request::heeds_root_bonuses(request.lines, Score(moves[0].score));
    for root in moves {
        let given =
            request.root_bonuses.iter().find(|(legal, _)| PackedMove::pack(*legal) == root.line[0]);
        root.root_bonus = given.filter(|_| is_open).map_or(0, |&(_, centipawns)| centipawns);
    }
}

//! The loop over a position's moves, and how deep each goes.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use stratagem_core::Exhausted;

use super::node::{Node, Query};
use super::picker::Picker;
use super::pruning::{Turn, is_hopeless};
use super::table::Bound;
use super::{Scored, Worker};
use crate::board::{Board, PackedMove};
use crate::score::{INFINITE, SLOWEST_MATE, is_mate, mated_at};

/// Reductions are counted in these parts of a ply.
const PLY: i32 = 1024;
const HISTORY_PER_PLY: i32 = 5500;
const SINGULAR_DEPTH: i32 = 6;
/// The hashed move is extended twice if the others fall this much further short of it.
const DOUBLE_EXTENSION_MARGIN: i32 = 20;
const MOST_DOUBLE_EXTENSIONS: u8 = 6;
/// A reduced move that beats the best by this much is searched again one ply deeper than usual.
const SURPRISE_MARGIN: i32 = 50;
const LARGEST_BONUS: i32 = 1200;
const REMEMBERED_FAILURES: usize = 32;

/// The logarithm of each depth or move number, in 32nds.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

pub(super) struct Outcome {
    pub score: i32,
    /// None unless a move beat alpha.
    pub best: PackedMove,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &Node) -> Result<Outcome, Exhausted> {
        let (board, mut query, frame) = (node.board, node.query, self.frames[node.query.ply]);
        let mut picker = Picker::new(node.hashed_move(), frame.killer, frame.context);
        let mut outcome = Outcome { score: -INFINITE, best: PackedMove::NONE };
        let (mut failures, mut number) = (ArrayVec::<_, REMEMBERED_FAILURES>::new(), 0);
        // Near the leaves only the first few moves escape pruning. If those were all bad, the
        // principal variation would hold a blunder, and its score be far off.
        let may_prune = self.is_selective && !query.is_principal();
        while let Some(legal) = picker.next(board, &self.memory.history) {
            if legal == query.excluded {
                continue;
            }
            number += 1;
            self.table.prefetch(board.likely_key(legal));
            let turn = self.turn_of(node, legal, number);
            let may_skip = may_prune && outcome.score > -SLOWEST_MATE;
            if may_skip && is_hopeless(node, &turn, query.alpha, &mut picker) {
                continue;
            }
            let extension = match self.singular_extension(node, legal)? {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(score) => return Ok(Outcome { score, ..outcome }),
            };
            let score = self.search_move(node, query, &turn, extension)?;
            outcome.score = outcome.score.max(score);
            if score > query.alpha {
                (query.alpha, outcome.best) = (score, legal);
                if node.query.is_principal() {
                    self.extend_line(query.ply, legal);
                }
            }
            if score >= query.beta {
                self.learn_from_cutoff(node, &turn, &failures);
                break;
            }
            let _ = failures.try_push(legal);
        }
        Ok(if number == 0 {
            Outcome { score: score_without_moves(node), ..outcome }
        } else {
            outcome
        })
    }

    #[inline(always)]
    pub(super) fn turn_of(&self, node: &Node, legal: PackedMove, number: i32) -> Turn {
        let (board, history) = (node.board, &self.memory.history);
        let is_quiet = !board.is_noisy(legal);
        let lateness =
            LOGARITHMS[node.query.depth.min(63) as usize] * LOGARITHMS[number.min(63) as usize];
        let (history, reduction) = match is_quiet {
            true => (
                history.of_quiet(board, self.frames[node.query.ply].context, legal),
                800 + lateness * 7 / 16,
            ),
            false => (history.of_noisy(board, legal), lateness * 5 / 16),
        };
        Turn {
            legal,
            number,
            is_quiet,
            history,
            reduction: reduction - history * PLY / HISTORY_PER_PLY,
        }
    }

    /// The first move gets the whole window. A later one is first asked, at less depth, whether it
    /// beats alpha at all.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        node: &Node,
        query: Query,
        turn: &Turn,
        extension: i32,
    ) -> Scored {
        let next = self.play(node.board, query.ply, Some(turn.legal))?;
        self.frames[query.ply + 1].double_extensions += u8::from(extension > 1);
        let mut depth =
            query.depth - 1 + extension.max(self.check_extension(node, &next, extension));
        let is_principal = node.query.is_principal();
        let mut score = query.alpha + 1;
        let reduced = (depth - self.reduction(node, turn, &next)).max(1).min(depth);
        if reduced < depth {
            score = -self.search(&next, query.probe(query.alpha, reduced, true))?;
            depth += i32::from(score > query.alpha + SURPRISE_MARGIN + 2 * depth);
        }
        if score > query.alpha && (turn.number > 1 || !is_principal) {
            score = -self.search(&next, query.probe(query.alpha, depth, !query.expects_cutoff))?;
        }
        if is_principal && (turn.number == 1 || score > query.alpha) {
            let whole = Query { alpha: -query.beta, ..query.probe(query.alpha, depth, false) };
            score = -self.search(&next, whole)?;
        }
        Ok(score)
    }

    /// A check at the horizon is followed up, since quiescence would overlook what it prepares.
    #[inline(always)]
    fn check_extension(&self, node: &Node, next: &Board, otherwise: i32) -> i32 {
        let is_due = self.is_selective && next.is_check() && node.query.depth == 1;
        if is_due && (node.query.ply as i32) < 2 * self.iteration { 1 } else { otherwise }
    }

    /// Late moves seldom matter, least of all where a cutoff by an early one was expected.
    #[inline(always)]
    fn reduction(&self, node: &Node, turn: &Turn, next: &Board) -> i32 {
        let query = &node.query;
        if !self.is_selective
            || query.depth < 2
            || turn.number <= 1 + i32::from(query.is_principal())
        {
            return 0;
        }
        let hashed = node.hashed_move();
        let is_tactical =
            hashed != PackedMove::NONE && node.board.is_noisy(hashed) && turn.is_quiet;
        let more = 3 * i32::from(query.expects_cutoff)
            + i32::from(!node.is_improving)
            + 2 * i32::from(is_tactical);
        let is_killer = turn.legal == self.frames[query.ply].killer;
        let less =
            2 * (i32::from(node.was_principal) + i32::from(next.is_check()) + i32::from(is_killer));
        (turn.reduction + (more - less) * PLY / 2) / PLY
    }

    /// The hashed move gets more depth if no other comes near it, for then all hangs on it. If
    /// others reach beta as well, that settles the position.
    #[inline(always)]
    fn singular_extension(
        &mut self,
        node: &Node,
        legal: PackedMove,
    ) -> Result<ControlFlow<i32, i32>, Exhausted> {
        let query = node.query;
        let may_extend = self.is_selective
            && query.depth >= SINGULAR_DEPTH
            && query.excluded == PackedMove::NONE
            && (query.ply as i32) < 2 * self.iteration;
        let Some(entry) = node.known.filter(|entry| {
            let is_good =
                matches!(entry.bound, Bound::Lower | Bound::Exact) && !is_mate(entry.score);
            may_extend && entry.best == legal && entry.depth >= query.depth - 3 && is_good
        }) else {
            return Ok(ControlFlow::Continue(0));
        };
        let beta = entry.score - 3 * query.depth / 2;
        let others =
            Query { depth: (query.depth - 1) / 2, alpha: beta - 1, beta, excluded: legal, ..query };
        let score = self.search(node.board, others)?;
        let may_double = !query.is_principal()
            && self.frames[query.ply].double_extensions < MOST_DOUBLE_EXTENSIONS;
        Ok(match score {
            _ if score < beta - DOUBLE_EXTENSION_MARGIN && may_double => ControlFlow::Continue(2),
            _ if score < beta => ControlFlow::Continue(1),
            _ if beta >= query.beta => ControlFlow::Break(beta),
            _ if entry.score >= query.beta => ControlFlow::Continue(-2),
            _ => ControlFlow::Continue(-i32::from(query.expects_cutoff)),
        })
    }

    fn learn_from_cutoff(&mut self, node: &Node, turn: &Turn, failures: &[PackedMove]) {
        let (board, frame) = (node.board, &mut self.frames[node.query.ply]);
        let depth = node.query.depth + i32::from(node.evaluation <= node.query.alpha);
        let bonus = (140 * depth - 70).min(LARGEST_BONUS);
        if turn.is_quiet {
            frame.killer = turn.legal;
        }
        self.memory.history.reward(board, frame.context, turn.legal, bonus);
        // A quiet move is not to blame for being worse than a capture.
        for &failure in failures.iter().filter(|&&failure| turn.is_quiet || board.is_noisy(failure))
        {
            self.memory.history.reward(board, frame.context, failure, -bonus);
        }
    }
}

fn score_without_moves(node: &Node) -> i32 {
    match node.query.excluded {
        PackedMove::NONE if node.board.is_check() => mated_at(node.query.ply),
        PackedMove::NONE => 0,
        _ => node.query.alpha,
    }
}

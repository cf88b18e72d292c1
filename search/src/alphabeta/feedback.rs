//! What the histories learn from a node: which moves get a bonus or a malus, and how much.

use super::Worker;
use super::history::PieceTo;
use super::node::SearchNode;
use crate::board::{Board, PackedMove};
use crate::tuning;

/// What it is worth to be the side to move, which every move gives up.
const TEMPO: i32 = 12;
const MAX_EVALUATION_GAIN: i32 = 80;
/// A score this far below a static evaluation is a surprise.
const SURPRISE: i32 = 70;
const LATE_MOVE: i32 = 8;
const EASY_CUTOFF_DEPTH: i32 = 3;

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (tuning::history_bonus() * (2 * depth - 1) / 2).min(tuning::max_history_bonus())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    -(tuning::history_malus() * (2 * depth - 1) / 2).min(tuning::max_history_malus())
}

impl Worker<'_> {
    /// Sets the killer, and gives the move a bonus and the earlier ones a malus.
    #[inline(always)]
    pub(super) fn learn_from_cutoff(
        &mut self,
        node: &SearchNode,
        best: PackedMove,
        searched: &[PackedMove],
    ) {
        let (board, ply) = (node.board, node.params.ply);
        let depth = node.params.depth + i32::from(node.evaluation <= node.params.alpha);
        let is_quiet = !board.is_noisy(best);
        self.stack[ply].cutoffs += 1;
        if is_quiet {
            self.stack[ply].killer = best;
        }
        // A first move that cuts off near the leaves shows little, since most others would too.
        if !searched.is_empty() || depth > EASY_CUTOFF_DEPTH {
            self.update_history(board, ply, best, bonus(depth));
        }
        // A quiet move is not to blame for being worse than a capture.
        for &earlier in searched.iter().filter(|&&earlier| is_quiet || board.is_noisy(earlier)) {
            self.update_history(board, ply, earlier, malus(depth));
        }
    }

    /// A quiet TT move that cuts off has proved itself once more.
    #[inline(always)]
    pub(super) fn learn_from_tt_cutoff(
        &mut self,
        board: &Board,
        ply: usize,
        best: PackedMove,
        depth: i32,
    ) {
        if best != PackedMove::NONE && !board.is_noisy(best) {
            self.set_context(board, ply);
            self.update_history(board, ply, best, bonus(depth) * tuning::tt_cutoff_bonus() / 128);
        }
    }

    /// The quiet move that left us no answer was good, and the more so if nobody expected it.
    #[inline(always)]
    pub(super) fn learn_from_fail_low(&mut self, node: &SearchNode, score: i32) {
        let (here, parent) = (&self.stack[node.params.ply], &self.stack[node.params.ply - 1]);
        let Some(quiet) = here.last_quiet else { return };
        let surprises = i32::from(here.move_number > LATE_MOVE)
            + i32::from(here.evaluation.is_some_and(|ours| score < ours - SURPRISE))
            + i32::from(parent.evaluation.is_some_and(|theirs| score < -theirs - SURPRISE));
        let bonus = bonus(node.params.depth) * surprises * tuning::fail_low_bonus() / 128;
        if bonus > 0 {
            let history = &mut self.thread_data.history;
            history.update_quiet(&parent.context, quiet, here.previous_moves[0], bonus);
        }
    }

    /// A quiet move that raised the static evaluation is likely to do so again.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, ply: usize) {
        if let (Some(quiet), Some(loss)) = (self.stack[ply].last_quiet, self.loss_by_last_move(ply))
        {
            let gain = (2 * TEMPO - loss).clamp(-MAX_EVALUATION_GAIN, MAX_EVALUATION_GAIN);
            let (context, bonus) =
                (&self.stack[ply - 1].context, gain * tuning::evaluation_bonus() / 16);
            self.thread_data.history.update_butterfly(context, quiet, bonus);
        }
    }

    #[inline(always)]
    fn update_history(&mut self, board: &Board, ply: usize, legal: PackedMove, bonus: i32) {
        let history = &mut self.thread_data.history;
        if board.is_noisy(legal) {
            history.update_noisy(board, legal, bonus);
        } else {
            history.update_quiet(&self.stack[ply].context, legal, PieceTo::of(board, legal), bonus);
        }
    }
}

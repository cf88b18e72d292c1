//! Past the horizon only captures, queenings and evasions are tried, until the position is quiet.

use super::moves::Outcome;
use super::node::{Node, Query};
use super::picker::{Picker, Stage};
use super::table::Bound;
use super::{Scored, Worker};
use crate::board::{Board, PackedMove, value_of};
use crate::score::{SLOWEST_MATE, mated_at};

/// What a capture may gain in position, beside its victim.
const CAPTURE_MARGIN: i32 = 150;

impl Worker<'_> {
    #[inline(never)]
    pub(super) fn quiesce(&mut self, board: &Board, query: Query) -> Scored {
        self.vectors.run(
            #[inline(always)]
            || self.quiesce_inline(board, query),
        )
    }

    #[inline(always)]
    fn quiesce_inline(&mut self, board: &Board, query: Query) -> Scored {
        let query = Query { depth: 0, ..query };
        if let Some(score) = self.verdict(board, &query) {
            return Ok(score);
        }
        let known = self.recall(board, &query);
        if let Some(score) = self.settled_score(board, known, &query) {
            return Ok(score);
        }
        let node = self.appraise(board, query, known);
        // Out of check the side to move need not capture at all.
        let standing = if board.is_check() { mated_at(query.ply) } else { node.estimate };
        let mut outcome = Outcome { score: standing, best: PackedMove::NONE };
        if standing >= query.beta {
            if known.is_none() {
                self.store(&node, &outcome, Bound::None, 0);
            }
            return Ok(standing);
        }
        self.search_captures(&node, &mut outcome)?;
        let bound = if outcome.score >= query.beta { Bound::Lower } else { Bound::Upper };
        self.store(&node, &outcome, bound, 0);
        Ok(outcome.score)
    }

    #[inline(always)]
    fn search_captures(
        &mut self,
        node: &Node,
        outcome: &mut Outcome,
    ) -> Result<(), stratagem_core::Exhausted> {
        let (board, query) = (node.board, node.query);
        let hashed =
            Some(node.hashed_move()).filter(|&hashed| self.is_selective && board.is_noisy(hashed));
        let mut picker = Picker::new(
            hashed.unwrap_or_default(),
            PackedMove::NONE,
            self.frames[query.ply].context,
        );
        picker.skips_quiets = !board.is_check();
        while let Some(legal) = picker.next(board, &self.memory.history) {
            self.table.prefetch(board.likely_key(legal));
            let alpha = query.alpha.max(outcome.score);
            if self.is_selective && outcome.score > -SLOWEST_MATE {
                if picker.stage > Stage::Noisy {
                    break;
                } else if is_too_little(node, legal, alpha) {
                    continue;
                }
            } else if !board.is_check() && !board.wins_at_least(legal, 0) {
                continue;
            }
            let next = self.play(board, query.ply, Some(legal))?;
            let score = -self
                .quiesce(&next, Query { alpha: -query.beta, ..query.probe(alpha, 0, false) })?;
            outcome.score = outcome.score.max(score);
            if score > alpha {
                outcome.best = legal;
                if query.is_principal() {
                    self.extend_line(query.ply, legal);
                }
            }
            if score >= query.beta {
                break;
            }
            picker.skips_quiets |= self.is_selective && outcome.score > -SLOWEST_MATE;
        }
        Ok(())
    }
}

/// Whether a capture falls short of alpha by its victim alone, or trades when a gain is needed.
#[inline(always)]
fn is_too_little(node: &Node, legal: PackedMove, alpha: i32) -> bool {
    let (board, hope) = (node.board, node.evaluation + CAPTURE_MARGIN);
    !board.is_check()
        && hope <= alpha
        && legal.promotion().is_none()
        && (hope + value_of(board.victim(legal)) <= alpha || !board.wins_at_least(legal, 1))
}

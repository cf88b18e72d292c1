//! Reasons not to search a position, or a move. Margins are in centipawns.

use stratagem_core::Exhausted;

use super::Worker;
use super::node::{Node, Query};
use super::picker::{Picker, Stage};
use crate::board::PackedMove;
use crate::score::is_mate;

const STAND_PAT_DEPTH: i32 = 8;
const STAND_PAT_MARGIN: i32 = 70;
const RAZOR_DEPTH: i32 = 3;
const RAZOR_MARGIN: i32 = 220;
const PASS_DEPTH: i32 = 3;
const PASS_REDUCTION: i32 = 4;
/// A pass is searched one ply less for each such surplus over beta, up to three.
const SURPLUS_PER_PLY: i32 = 170;
const PASS_VERIFICATION_DEPTH: i32 = 10;
const FUTILITY_DEPTH: i32 = 7;
const FUTILITY_BASE: i32 = 90;
const FUTILITY_MARGIN: i32 = 85;
const HISTORY_DEPTH: i32 = 4;
const HISTORY_MARGIN: i32 = 2000;
/// What a quiet move may lose in an exchange, by the square of its depth, and a capture by its depth.
const QUIET_LOSS_MARGIN: i32 = 22;
const CAPTURE_LOSS_MARGIN: i32 = 95;

type Pruned = Result<Option<i32>, Exhausted>;

/// A move whose turn has come.
pub(super) struct Turn {
    pub legal: PackedMove,
    /// From 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
    /// By its lateness and its history, in 1024ths of a ply.
    pub reduction: i32,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Pruned {
        let query = &node.query;
        let is_plain = !query.is_principal() && query.excluded == PackedMove::NONE;
        if !self.is_selective || !is_plain || node.board.is_check() || is_mate(query.beta) {
            return Ok(None);
        }
        if is_far_above_beta(node) {
            return Ok(Some((node.estimate + query.beta) / 2));
        }
        if let Some(score) = self.razor(node)? {
            return Ok(Some(score));
        }
        self.try_passing(node)
    }

    /// Far below alpha near the leaves, only a capture could help.
    #[inline(always)]
    fn razor(&mut self, node: &Node) -> Pruned {
        let query = node.query;
        if query.depth > RAZOR_DEPTH || node.estimate + RAZOR_MARGIN * query.depth >= query.alpha {
            return Ok(None);
        }
        Ok(Some(self.quiesce(node.board, query)?).filter(|&score| score <= query.alpha))
    }

    /// The null move: if even a pass reaches beta, some move will. That is false in zugzwang, so a
    /// side with only pawns never passes. A pass with one piece, or a deep one, is verified by a
    /// search of real moves.
    #[inline(always)]
    fn try_passing(&mut self, node: &Node) -> Pruned {
        let (board, query) = (node.board, node.query);
        let has_just_passed = self.frames[query.ply].passed_at == self.game_length + query.ply;
        let may_pass =
            query.depth >= PASS_DEPTH && query.ply >= self.first_ply_to_pass && !has_just_passed;
        if !may_pass
            || node.estimate.min(node.evaluation + 20 * query.depth - 60) < query.beta
            || board.pieces(board.turn).is_empty()
        {
            return Ok(None);
        }
        let surplus = ((node.estimate - query.beta) / SURPLUS_PER_PLY).min(3);
        let depth = query.depth - PASS_REDUCTION - query.depth / 4 - surplus;
        let passed = self.play(board, query.ply, None)?;
        let score =
            -self.search(&passed, query.probe(query.alpha, depth, !query.expects_cutoff))?;
        let is_doubtful =
            query.depth >= PASS_VERIFICATION_DEPTH || !board.pieces(board.turn).more_than_one();
        if score < query.beta || (is_doubtful && !self.verify(node, depth)?) {
            return Ok(None);
        }
        // A mate after a pass is no proof of one.
        Ok(Some(if is_mate(score) { query.beta } else { score }))
    }

    fn verify(&mut self, node: &Node, depth: i32) -> Result<bool, Exhausted> {
        let (query, depth) = (node.query, depth.max(2));
        let barrier = std::mem::replace(&mut self.first_ply_to_pass, query.ply + depth as usize);
        let score = self.search(node.board, Query { depth, ..query })?;
        self.first_ply_to_pass = barrier;
        Ok(score >= query.beta)
    }
}

/// Near the leaves, a position well above beta is unlikely to fall below it.
#[inline(always)]
fn is_far_above_beta(node: &Node) -> bool {
    let margin = STAND_PAT_MARGIN * (node.query.depth - i32::from(node.is_improving));
    node.query.depth <= STAND_PAT_DEPTH
        && !is_mate(node.estimate)
        && node.estimate - margin.max(20) >= node.query.beta
}

/// Whether to skip a move, once another has shown that we are not mated. May end the quiet moves.
#[inline(always)]
pub(super) fn is_hopeless(node: &Node, turn: &Turn, alpha: i32, picker: &mut Picker) -> bool {
    let (board, depth) = (node.board, node.query.depth);
    if !turn.is_quiet {
        let loss = CAPTURE_LOSS_MARGIN * depth;
        return picker.stage == Stage::Losing && !board.wins_at_least(turn.legal, -loss);
    }
    let reduced = (depth - 1 - turn.reduction / 1024).max(0);
    let is_late = turn.number > (3 + depth * depth) / (2 - i32::from(node.is_improving));
    let is_futile = reduced <= FUTILITY_DEPTH
        && !board.is_check()
        && !is_mate(alpha)
        && node.evaluation + FUTILITY_BASE + FUTILITY_MARGIN * reduced <= alpha;
    picker.skips_quiets |= is_late;
    is_late
        || (is_futile && !board.checks_directly(turn.legal))
        || (reduced <= HISTORY_DEPTH && turn.history < -HISTORY_MARGIN * depth)
        || (!is_mate(alpha)
            && !board.wins_at_least(turn.legal, -QUIET_LOSS_MARGIN * reduced * reduced))
}

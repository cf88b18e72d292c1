//! Late move reductions (LMR): late moves seldom matter, so they are first searched less deep.

use super::Worker;
use super::moves::MoveInfo;
use super::node::{NodeParams, SearchNode};
use crate::board::{Board, PackedMove};
use crate::tuning;

/// Reductions are fractional, in these parts of a ply.
pub(super) const PLY: i32 = 1024;
const MANY_CUTOFFS: u32 = 3;
/// In moves. Mate distance pruning keeps the search for such a mate small, so it is hardly reduced.
const SHORT_MATE: i32 = 2;
/// With such a lead the moves that matter are those that mate, and they hem the king in.
const MATING_LEAD: i32 = 600;
const USUAL_FLIGHTS: i32 = 3;
const REDUCTION_PER_FLIGHT: i32 = 1400;

/// The natural logarithm of each depth or move number, in 32nds.
static LOGARITHMS: [u8; 64] = {
    let (mut table, mut number, mut logarithm) = ([0; 64], 2, 0.0);
    while number < 64 {
        // Simpson's rule for the integral of 1/x over one step, since `ln` is not const.
        let x = number as f64;
        logarithm += (1.0 / (x - 1.0) + 4.0 / (x - 0.5) + 1.0 / x) / 6.0;
        table[number] = (32.0 * logarithm + 0.5) as u8;
        number += 1;
    }
    table
};

/// The part that is known before the move is made, which pruning uses too.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, number: i32, is_quiet: bool, history: i32) -> i32 {
    let logarithm = |number: i32| i32::from(LOGARITHMS[number.min(63) as usize & 63]);
    let (base, growth) = match is_quiet {
        true => (tuning::quiet_reduction_base(), tuning::quiet_reduction_growth()),
        false => (tuning::noisy_reduction_base(), tuning::noisy_reduction_growth()),
    };
    base + (logarithm(depth) * logarithm(number) * growth - history * tuning::history_reduction())
        / 1024
}

/// The plies to add when a reduced move that has passed alpha by a margin is searched again.
#[inline(always)]
pub(super) fn research_adjustment(margin: i32, depth: i32, ply: usize) -> i32 {
    i32::from(margin > tuning::deeper_research_margin() + 2 * depth)
        - i32::from(ply > 0 && margin < tuning::shallower_research_margin())
}

/// How much less a move is reduced for the flight squares that it leaves the enemy king.
#[inline(always)]
fn for_mating_net(params: &NodeParams, next: &Board) -> i32 {
    if params.alpha < MATING_LEAD {
        return 0;
    }
    (USUAL_FLIGHTS - next.flights().count() as i32).max(-1) * REDUCTION_PER_FLIGHT
}

impl Worker<'_> {
    /// In plies.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &SearchNode,
        params: &NodeParams,
        move_info: &MoveInfo,
        next: &Board,
    ) -> i32 {
        if !self.is_selective
            || params.depth < 2
            || move_info.number <= 1 + i32::from(node.params.is_pv())
        {
            return 0;
        }
        let (tt_move, child) = (node.tt_move(), &self.stack[params.ply + 1]);
        let is_tactical =
            tt_move != PackedMove::NONE && node.board.is_noisy(tt_move) && move_info.is_quiet;
        let is_killer = move_info.legal == self.stack[params.ply].killer;
        let more = if node.params.is_pv() { -1 } else { 1 } * tuning::node_type_reduction()
            + i32::from(params.is_cut_node) * tuning::cut_node_reduction()
            + i32::from(!node.is_improving) * tuning::worsening_reduction()
            + i32::from(is_tactical) * tuning::noisy_tt_move_reduction()
            + i32::from(child.cutoffs >= MANY_CUTOFFS) * tuning::cutoffs_reduction();
        let less = i32::from(node.was_pv) * tuning::pv_reduction()
            + i32::from(next.is_check()) * tuning::check_reduction()
            + i32::from(is_killer) * tuning::killer_reduction()
            + node.complexity * tuning::complexity_reduction()
            + i32::from(move_info.is_quiet && next.attacks_dearer_piece(move_info.legal.to()))
                * tuning::threat_reduction()
            + for_mating_net(params, next);
        let plies = (move_info.reduction + more - less) / PLY;
        if params.needs_mate_in(SHORT_MATE) { plies.min(1) } else { plies }
    }

    /// The plies to add to a node, now that the static evaluation shows what the reduced move to it
    /// has done: one back if it gained, and one less if it lost.
    #[inline(always)]
    pub(super) fn hindsight(&mut self, node: &SearchNode) -> i32 {
        let reduction = std::mem::take(&mut self.stack[node.params.ply].reduction);
        match self.loss_by_last_move(node.params.ply) {
            Some(..0) if reduction >= tuning::hindsight_plies() => 1,
            Some(loss) if reduction > 0 && node.params.depth >= 2 && !node.was_pv => {
                -i32::from(loss > tuning::hindsight_margin())
            }
            _ => 0,
        }
    }
}

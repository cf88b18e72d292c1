//! Move ordering with staged move generation: the TT move, good captures by MVV and capture
//! history, the killer, quiet moves by history, and bad captures. Each stage is generated only if
//! the earlier ones did not cut off.

use arrayvec::ArrayVec;

use shakmaty::Role;

use super::history::{History, HistoryContext, PieceTo};
use crate::board::{Board, PackedMove, Threats, value_of};
use crate::tuning;

/// More than any position has, even with more queens than a game allows.
const MAX_MOVES: usize = 400;
/// A capture still counts as good if its SEE loses a centipawn for each so much of its history.
const HISTORY_PER_CENTIPAWN: i32 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PickerStage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    /// Captures that lose material by SEE.
    BadNoisy,
}

pub(super) struct MovePicker<'a> {
    pub stage: PickerStage,
    pub skips_quiets: bool,
    tt_move: PackedMove,
    killer: PackedMove,
    context: HistoryContext,
    threats: &'a Threats,
    /// Each move has its score in the high half. The bad captures gather at the front.
    scored: ArrayVec<i32, MAX_MOVES>,
    bad_noisy: std::ops::Range<usize>,
}

impl<'a> MovePicker<'a> {
    #[inline(always)]
    pub fn new(
        tt_move: PackedMove,
        killer: PackedMove,
        context: HistoryContext,
        threats: &'a Threats,
    ) -> MovePicker<'a> {
        let scored = ArrayVec::new();
        MovePicker {
            stage: PickerStage::TtMove,
            skips_quiets: false,
            tt_move,
            killer,
            context,
            threats,
            scored,
            bad_noisy: 0..0,
        }
    }

    /// For captures and queen promotions alone.
    #[inline(always)]
    pub fn noisy(board: &Board, tt_move: PackedMove) -> MovePicker<'a> {
        let tt_move = if board.is_noisy(tt_move) { tt_move } else { PackedMove::NONE };
        let mut picker =
            MovePicker::new(tt_move, PackedMove::NONE, HistoryContext::default(), &Threats::NONE);
        picker.skips_quiets = true;
        picker
    }

    /// For evading a check in quiescence search.
    #[inline(always)]
    pub fn add_quiets(&mut self, context: HistoryContext) {
        (self.context, self.skips_quiets) = (context, false);
    }

    #[inline(always)]
    pub fn next(&mut self, board: &Board, history: &History) -> Option<PackedMove> {
        loop {
            let candidate = self.next_candidate(board, history)?;
            if board.is_legal(candidate) {
                return Some(candidate);
            }
        }
    }

    #[inline(always)]
    fn next_candidate(&mut self, board: &Board, history: &History) -> Option<PackedMove> {
        if self.stage == PickerStage::TtMove {
            self.stage = PickerStage::GenerateNoisy;
            if self.tt_move != PackedMove::NONE && board.is_pseudo_legal(self.tt_move) {
                return Some(self.tt_move);
            }
        }
        if self.stage == PickerStage::GenerateNoisy {
            self.stage = PickerStage::GoodNoisy;
            board.noisy_moves(
                #[inline(always)]
                |noisy| {
                    let gain = value_of(board.victim(noisy)) + value_of(noisy.promotion());
                    self.push(
                        noisy,
                        tuning::victim_order() * gain + history.of_noisy(board, noisy) / 2,
                    );
                },
            );
        }
        if self.stage == PickerStage::GoodNoisy {
            if let Some(good) = self.next_good_noisy(board, history) {
                return Some(good);
            }
            self.stage = PickerStage::GenerateQuiet;
            if !self.skips_quiets && self.is_killer_playable(board) {
                return Some(self.killer);
            }
        }
        if self.stage == PickerStage::GenerateQuiet && !self.skips_quiets {
            self.stage = PickerStage::Quiet;
            self.generate_quiets(board, history);
        }
        while self.stage == PickerStage::Quiet
            && !self.skips_quiets
            && let Some(quiet) = self.pop_best()
        {
            if quiet != self.killer {
                return Some(quiet);
            }
        }
        self.stage = PickerStage::BadNoisy;
        self.bad_noisy.next().map(|index| PackedMove(self.scored[index] as u16))
    }

    /// Beside history, it counts to check from a safe square, and to keep a piece from cheaper ones.
    #[inline(always)]
    fn generate_quiets(&mut self, board: &Board, history: &History) {
        let checks = board.check_squares();
        board.quiet_moves(
            #[inline(always)]
            |quiet| {
                let role = board.role_at(quiet.from()).unwrap_or(Role::King);
                let danger = |square| i32::from(self.threats.to(role).contains(square));
                let is_check =
                    (checks[role as usize - 1] & !self.threats.all()).contains(quiet.to());
                let order = history.quiet_order(&self.context, quiet, PieceTo::of(board, quiet))
                    + tuning::check_order() * i32::from(is_check)
                    + tuning::threat_order() * (danger(quiet.from()) - danger(quiet.to()));
                self.push(quiet, order / 2)
            },
        );
    }

    #[inline(always)]
    fn is_killer_playable(&self, board: &Board) -> bool {
        self.killer != self.tt_move
            && board.is_pseudo_legal(self.killer)
            && !board.is_noisy(self.killer)
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, board: &Board, history: &History) -> Option<PackedMove> {
        while let Some(noisy) = self.pop_best() {
            if board
                .see_at_least(noisy, -history.of_noisy(board, noisy).max(0) / HISTORY_PER_CENTIPAWN)
            {
                return Some(noisy);
            }
            self.scored.push(i32::from(noisy.0));
            let last = self.scored.len() - 1;
            self.scored.swap(self.bad_noisy.end, last);
            self.bad_noisy.end += 1;
        }
        None
    }

    #[inline(always)]
    fn push(&mut self, candidate: PackedMove, score: i32) {
        if candidate != self.tt_move {
            self.scored.push(score << 16 | i32::from(candidate.0));
        }
    }

    /// Selection sort: most nodes need only a few moves, so picking each is quicker than sorting
    /// all.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<PackedMove> {
        let waiting = &self.scored[self.bad_noisy.end..];
        let best = waiting.iter().copied().max()?;
        let index = waiting.iter().position(|&scored| scored == best)?;
        Some(PackedMove(self.scored.swap_remove(self.bad_noisy.end + index) as u16))
    }
}

//! Hands out the legal moves, likeliest first. Each stage is generated only if the earlier ones
//! did not cut off.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use crate::board::{Board, PackedMove, value_of};

/// More than any position has, even with more queens than a game allows.
const MOST_MOVES: usize = 400;
/// A centipawn of the victim counts for this much history.
const VICTIM_FACTOR: i32 = 8;
/// A capture with a good history may lose a centipawn for each so much of it.
const HISTORY_PER_CENTIPAWN: i32 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Hashed,
    FindNoisy,
    Noisy,
    FindQuiet,
    Quiet,
    /// Captures that lose material.
    Losing,
}

pub(super) struct Picker {
    pub stage: Stage,
    pub skips_quiets: bool,
    hashed: PackedMove,
    killer: PackedMove,
    context: Context,
    /// Each move has its score in the high half. The losing captures gather at the front.
    scored: ArrayVec<i32, MOST_MOVES>,
    losing: std::ops::Range<usize>,
}

impl Picker {
    #[inline(always)]
    pub fn new(hashed: PackedMove, killer: PackedMove, context: Context) -> Picker {
        let scored = ArrayVec::new();
        Picker {
            stage: Stage::Hashed,
            skips_quiets: false,
            hashed,
            killer,
            context,
            scored,
            losing: 0..0,
        }
    }

    #[inline(always)]
    pub fn next(&mut self, board: &Board, history: &History) -> Option<PackedMove> {
        loop {
            let candidate = self.next_candidate(board, history)?;
            if board.is_safe(candidate) {
                return Some(candidate);
            }
        }
    }

    #[inline(always)]
    fn next_candidate(&mut self, board: &Board, history: &History) -> Option<PackedMove> {
        if self.stage == Stage::Hashed {
            self.stage = Stage::FindNoisy;
            if board.would_generate(self.hashed) {
                return Some(self.hashed);
            }
        }
        if self.stage == Stage::FindNoisy {
            self.stage = Stage::Noisy;
            board.noisy_moves(|noisy| {
                let prize = value_of(board.victim(noisy)) + value_of(noisy.promotion());
                self.push(noisy, VICTIM_FACTOR * prize + history.of_noisy(board, noisy) / 2);
            });
        }
        if self.stage == Stage::Noisy {
            if let Some(sound) = self.next_sound_capture(board, history) {
                return Some(sound);
            }
            self.stage = Stage::FindQuiet;
            if !self.skips_quiets && self.is_killer_due(board) {
                return Some(self.killer);
            }
        }
        if self.stage == Stage::FindQuiet && !self.skips_quiets {
            self.stage = Stage::Quiet;
            board.quiet_moves(|quiet| {
                self.push(quiet, history.of_quiet(board, self.context, quiet))
            });
        }
        while self.stage == Stage::Quiet
            && !self.skips_quiets
            && let Some(quiet) = self.pop_best()
        {
            if quiet != self.killer {
                return Some(quiet);
            }
        }
        self.stage = Stage::Losing;
        self.losing.next().map(|index| PackedMove(self.scored[index] as u16))
    }

    fn is_killer_due(&self, board: &Board) -> bool {
        self.killer != self.hashed
            && board.would_generate(self.killer)
            && !board.is_noisy(self.killer)
    }

    #[inline(always)]
    fn next_sound_capture(&mut self, board: &Board, history: &History) -> Option<PackedMove> {
        while let Some(noisy) = self.pop_best() {
            if board.wins_at_least(
                noisy,
                -history.of_noisy(board, noisy).max(0) / HISTORY_PER_CENTIPAWN,
            ) {
                return Some(noisy);
            }
            self.scored.push(i32::from(noisy.0));
            let last = self.scored.len() - 1;
            self.scored.swap(self.losing.end, last);
            self.losing.end += 1;
        }
        None
    }

    #[inline(always)]
    fn push(&mut self, candidate: PackedMove, score: i32) {
        if candidate != self.hashed {
            self.scored.push(score << 16 | i32::from(candidate.0));
        }
    }

    /// Most nodes want only a few moves, so picking each is quicker than sorting all.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<PackedMove> {
        let waiting = &self.scored[self.losing.end..];
        let best = waiting.iter().copied().max()?;
        let index = waiting.iter().position(|&scored| scored == best)?;
        Some(PackedMove(self.scored.swap_remove(self.losing.end + index) as u16))
    }
}

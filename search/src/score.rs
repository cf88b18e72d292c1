//! Scores.

use std::fmt;

/// Being checkmated is worth `-MATE`, and each ply on the way to a mate takes one off.
pub(crate) const MATE: i32 = 30_000;
pub(crate) const MIN_MATE: i32 = MATE - 1_000;
/// A tablebase win, with no distance to mate. Each ply on the way to it takes one off.
pub(crate) const TABLEBASE_WIN: i32 = 25_000;
pub(crate) const MIN_TABLEBASE_WIN: i32 = TABLEBASE_WIN - 1_000;
pub(crate) const INFINITE: i32 = MATE + 1;

pub(crate) fn is_mate(score: i32) -> bool {
    score.abs() >= MIN_MATE
}

pub(crate) fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// In centipawns for the side to move, or a mate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// The side to move mates in so many moves.
    pub fn mating_in(moves: u32) -> Score {
        Score((MATE + 1 - 2 * moves.min(MATE as u32) as i32).max(MIN_MATE))
    }

    /// The moves to mate: negative when the side to move is the one mated.
    pub fn mate(self) -> Option<i32> {
        is_mate(self.0).then_some(self.0.signum() * (MATE - self.0.abs() + 1) / 2)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate() {
            Some(moves @ 1..) => write!(out, "mate in {moves}"),
            Some(moves) => write!(out, "mated in {}", -moves),
            None if self.0 >= MIN_TABLEBASE_WIN => write!(out, "a win by the tables"),
            None if self.0 <= -MIN_TABLEBASE_WIN => write!(out, "a loss by the tables"),
            None => write!(out, "{:+.2}", f64::from(self.0) / 100.0),
        }
    }
}

//! What a table says of a position.

use std::cmp::Ordering;

use crate::Score;
use crate::score::mated_at;

/// For the side to move, with the plies to mate under best play. A better one is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Win(u8),
    Draw,
    Loss(u8),
}

/// In a table a position is one byte: 0 for a draw, and otherwise its plies plus one. The mover
/// wins if the plies are odd.
pub(super) const DRAWN: u8 = 0;
pub(super) const ILLEGAL: u8 = u8::MAX;

impl Verdict {
    pub(super) fn from_byte(byte: u8) -> Option<Verdict> {
        match byte {
            ILLEGAL => None,
            DRAWN => Some(Verdict::Draw),
            _ if byte.is_multiple_of(2) => Some(Verdict::Win(byte - 1)),
            _ => Some(Verdict::Loss(byte - 1)),
        }
    }

    pub(super) fn byte(self) -> u8 {
        self.plies().map_or(DRAWN, |plies| plies + 1)
    }

    pub fn plies(self) -> Option<u8> {
        match self {
            Verdict::Win(plies) | Verdict::Loss(plies) => Some(plies),
            Verdict::Draw => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Win(_) => "win",
            Verdict::Draw => "draw",
            Verdict::Loss(_) => "loss",
        }
    }

    /// What the move that leads to this position is worth to the side that makes it.
    pub fn before(self) -> Verdict {
        match self {
            Verdict::Win(plies) => Verdict::Loss(plies.saturating_add(1)),
            Verdict::Draw => Verdict::Draw,
            Verdict::Loss(plies) => Verdict::Win(plies.saturating_add(1)),
        }
    }

    /// As a search would score it at a ply.
    pub fn score(self, ply: usize) -> Score {
        Score(match self {
            Verdict::Win(plies) => -mated_at(ply + usize::from(plies)),
            Verdict::Draw => 0,
            Verdict::Loss(plies) => mated_at(ply + usize::from(plies)),
        })
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Verdict) -> Ordering {
        self.score(0).cmp(&other.score(0))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Verdict) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

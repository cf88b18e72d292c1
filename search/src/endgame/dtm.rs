//! Distance to mate (DTM): the value of a position in our own tablebases.

use std::cmp::Ordering;

use crate::Score;
use crate::score::mated_at;

/// For the side to move, with the plies to mate under best play. A better one is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dtm {
    Win(u8),
    Draw,
    Loss(u8),
}

/// In a table a position is one byte: 0 for a draw, and otherwise its plies plus one. The mover
/// wins if the plies are odd.
pub(super) const DRAWN: u8 = 0;
pub(super) const ILLEGAL: u8 = u8::MAX;

impl Dtm {
    pub(super) fn from_byte(byte: u8) -> Option<Dtm> {
        match byte {
            ILLEGAL => None,
            DRAWN => Some(Dtm::Draw),
            _ if byte.is_multiple_of(2) => Some(Dtm::Win(byte - 1)),
            _ => Some(Dtm::Loss(byte - 1)),
        }
    }

    pub(super) fn byte(self) -> u8 {
        self.plies().map_or(DRAWN, |plies| plies + 1)
    }

    pub fn plies(self) -> Option<u8> {
        match self {
            Dtm::Win(plies) | Dtm::Loss(plies) => Some(plies),
            Dtm::Draw => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Dtm::Win(_) => "win",
            Dtm::Draw => "draw",
            Dtm::Loss(_) => "loss",
        }
    }

    /// What the move that leads to this position is worth to the side that makes it.
    pub fn before(self) -> Dtm {
        match self {
            Dtm::Win(plies) => Dtm::Loss(plies.saturating_add(1)),
            Dtm::Draw => Dtm::Draw,
            Dtm::Loss(plies) => Dtm::Win(plies.saturating_add(1)),
        }
    }

    /// As a search would score it at a ply.
    pub fn score(self, ply: usize) -> Score {
        Score(match self {
            Dtm::Win(plies) => -mated_at(ply + usize::from(plies)),
            Dtm::Draw => 0,
            Dtm::Loss(plies) => mated_at(ply + usize::from(plies)),
        })
    }
}

impl Ord for Dtm {
    fn cmp(&self, other: &Dtm) -> Ordering {
        self.score(0).cmp(&other.score(0))
    }
}

impl PartialOrd for Dtm {
    fn partial_cmp(&self, other: &Dtm) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

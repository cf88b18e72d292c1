//! What a line comes to.

use serde::Serialize;
use shakmaty::Position as _;

use crate::value::{self, LIKELY_MATE};
use crate::{Line, Tree};

/// What a move is said to achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Claim {
    /// Mate in at most this many moves, against every legal reply.
    Mate { moves: u32 },
    /// A net gain, counting 1, 3, 3, 5 and 9, against every defence that was tried.
    Material { pawns: u32 },
    /// A draw by perpetual check, stalemate or dead material.
    Draw,
    /// The move serves a plan that wins nothing at once.
    Positional,
    /// Nothing is claimed.
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Draw {
    PerpetualCheck,
    Stalemate,
    InsufficientMaterial,
}

/// For the side that moves first. Mates are in moves, and material is in pawns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Mates(u32),
    /// Mates against the defences that the rules know. Other moves were not all tried.
    MatingAttack,
    Wins(u32),
    Draws(Draw),
    Even,
    Loses(u32),
    IsMated(Option<u32>),
    /// The line does not show what the value says.
    Unknown,
}

impl Claim {
    /// Whether it is of mate, material or a draw.
    pub fn is_tactical(self) -> bool {
        !matches!(self, Claim::None | Claim::Positional)
    }
}

impl Outcome {
    /// The lesser of what the search found and what the line itself shows.
    pub(crate) fn of(tree: &Tree, line: &Line) -> Outcome {
        let Some((first, last)) = line.plies.first().zip(line.plies.last()) else {
            return Outcome::Unknown;
        };
        let is_mate = tree[last.to].ending.is_some_and(value::is_mate);
        let found = line.value - tree[first.from].material;
        let shown = line.gain().signum() * (line.gain().abs() - line.recapture(tree)).max(0);
        let moves = value::moves_to_mate(line.value);
        match line.value {
            won if value::is_mate(won) && won > 0 && is_mate => Outcome::Mates(moves),
            lost if lost <= -LIKELY_MATE && is_mate => {
                Outcome::IsMated(value::is_mate(lost).then_some(moves))
            }
            LIKELY_MATE.. if is_mate => Outcome::MatingAttack,
            0 if found > 1
                && let Some(draw) = Draw::of(tree, line) =>
            {
                Outcome::Draws(draw)
            }
            _ if found > 0 && shown > 0 => Outcome::Wins(found.min(shown).unsigned_abs()),
            _ if found < 0 && shown < 0 => Outcome::Loses(found.max(shown).unsigned_abs()),
            _ if found == 0 => Outcome::Even,
            _ => Outcome::Unknown,
        }
    }

    pub fn claim(self) -> Claim {
        match self {
            Outcome::Mates(moves) => Claim::Mate { moves },
            Outcome::Wins(pawns) => Claim::Material { pawns },
            Outcome::Draws(_) => Claim::Draw,
            _ => Claim::None,
        }
    }

    pub fn is_success(self) -> bool {
        self.claim() != Claim::None || self == Outcome::MatingAttack
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Outcome::Loses(_) | Outcome::IsMated(_))
    }
}

impl Draw {
    fn of(tree: &Tree, line: &Line) -> Option<Draw> {
        let chess = tree[line.plies.last()?.to].position.chess();
        let always_checks = line.plies.iter().step_by(2).all(|ply| tree[ply.to].is_check);
        if chess.is_stalemate() {
            Some(Draw::Stalemate)
        } else if chess.is_insufficient_material() {
            Some(Draw::InsufficientMaterial)
        } else {
            (always_checks && line.repeats(tree)).then_some(Draw::PerpetualCheck)
        }
    }
}

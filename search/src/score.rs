//! Scores.

use std::fmt;

/// Being checkmated is worth `-MATE`, and each ply on the way to a mate takes one off.
pub(crate) const MATE: i32 = 30_000;
pub(crate) const MIN_MATE: i32 = MATE - 1_000;
/// A tablebase win, with no distance to mate. Each ply on the way to it takes one off.
pub(crate) const TABLEBASE_WIN: i32 = 25_000;
pub(crate) const MIN_TABLEBASE_WIN: i32 = TABLEBASE_WIN - 1_000;
pub(crate) const INFINITE: i32 = MATE + 1;

/// A score s is shown as `STRETCH * ln(1 + s / KNEE)`, which is fitted to Stockfish's scores as
/// `docs/search.md` says.
const STRETCH: f64 = 315.0;
const KNEE: f64 = 147.0;
/// Another engine's score is cut here, so that none is taken for a win by the tables.
const MAX_NORMALISED: i32 = 1_600;

pub(crate) fn is_mate(score: i32) -> bool {
    score.abs() >= MIN_MATE
}

pub(crate) fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// In the evaluation's centipawns for the side to move, or a mate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// The side to move mates in so many moves.
    pub fn mating_in(moves: u32) -> Score {
        Score((MATE + 1 - 2 * moves.min(MATE as u32) as i32).max(MIN_MATE))
    }

    /// In the centipawns that users see, which mean what Stockfish's do. A mate or a win by the
    /// tables stays as it is.
    pub fn normalised(self) -> i32 {
        let shown = STRETCH * (f64::from(self.0.abs()) / KNEE).ln_1p();
        if self.0.abs() >= MIN_TABLEBASE_WIN {
            self.0
        } else {
            self.0.signum() * shown.round() as i32
        }
    }

    /// The score that is shown as so many centipawns, or as nearly so as any.
    pub fn from_normalised(centipawns: i32) -> Score {
        let shown = f64::from(centipawns.saturating_abs().min(MAX_NORMALISED));
        Score(centipawns.signum() * (KNEE * (shown / STRETCH).exp_m1()).round() as i32)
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
            None => write!(out, "{:+.2}", f64::from(self.normalised()) / 100.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalising_keeps_the_order_of_scores_and_leaves_mates_alone() {
        assert!((-MATE..=MATE).map(|score| Score(score).normalised()).is_sorted());
        for score in [0, TABLEBASE_WIN - 9, -Score::mating_in(3).0] {
            assert_eq!(Score(score).normalised(), score);
        }
    }

    #[test]
    fn another_engines_score_is_shown_as_it_was_given() {
        for given in -1500..=1500 {
            assert!((Score::from_normalised(given).normalised() - given).abs() <= 1, "{given}");
        }
        assert!(Score::from_normalised(i32::MIN).0 > -MIN_TABLEBASE_WIN);
    }
}

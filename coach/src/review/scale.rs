//! Lichess's scale: winning chances, the names of errors, and accuracy.

use serde::Serialize;
use stratagem_search::Score;

const STEEPNESS: f64 = 0.003_682_08;
/// The scale was made for Stockfish, whose small scores are so many times ours, and whose large ones
/// flatten out. `docs/review.md` says how these two were chosen.
const STRETCH: f64 = 1.4;
const HALVING_SCORE: f64 = 1400.0;
/// A mate counts as so many.
const MOST_CENTIPAWNS: f64 = 1500.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ERRORS: [Judgement; 3] =
        [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    /// By the points of winning chances that a move loses.
    pub fn of(loss: f64) -> Judgement {
        match loss {
            15.0.. => Judgement::Blunder,
            10.0.. => Judgement::Mistake,
            5.0.. => Judgement::Inaccuracy,
            ..=0.0 => Judgement::Best,
            _ => Judgement::Good,
        }
    }

    pub fn is_error(self) -> bool {
        self >= Judgement::Inaccuracy
    }

    /// The numeric glyph of an error.
    pub fn glyph(self) -> Option<u8> {
        match self {
            Judgement::Inaccuracy => Some(6),
            Judgement::Mistake => Some(2),
            Judgement::Blunder => Some(4),
            _ => None,
        }
    }
}

/// A score in the centipawns of the scale.
pub fn centipawns(score: Score) -> f64 {
    let own = f64::from(score.0);
    (STRETCH * own / (1.0 + own.abs() / HALVING_SCORE)).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS)
}

/// From 0 to 100, for the side whose score it is.
pub fn chances(score: Score) -> f64 {
    100.0 / (1.0 + (-STEEPNESS * centipawns(score)).exp())
}

/// From 0 to 100, by the points that a move loses.
pub fn accuracy(loss: f64) -> f64 {
    (103.1668 * (-0.043_544 * loss).exp() - 3.1669).clamp(0.0, 100.0)
}

/// How a side stands, by its winning chances.
pub fn standing(chances: f64) -> &'static str {
    match chances {
        75.0.. => "winning",
        58.0.. => "better",
        42.0.. => "level",
        25.0.. => "worse",
        _ => "lost",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_named_at_five_ten_and_fifteen_points() {
        use Judgement::*;
        let names = [0.0, 4.9, 5.0, 9.9, 10.0, 15.0].map(Judgement::of);
        assert_eq!(names, [Best, Good, Inaccuracy, Inaccuracy, Mistake, Blunder]);
        assert_eq!([0.0, 10.0, 100.0].map(|loss| accuracy(loss).round()), [100.0, 64.0, 0.0]);
        assert_eq!((chances(Score(0)), chances(Score::mating_in(3)).round()), (50.0, 100.0));
    }
}

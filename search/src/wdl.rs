//! The chances of a win, a draw and a loss that a score stands for.

use crate::Score;
use crate::score::MIN_TABLEBASE_WIN;

/// The chance of a win is a logistic curve of the score, and that of a loss its mirror image. Each
/// pair is in the evaluation's centipawns, for an empty board and a full one. Between them it goes by the pieces.
#[derive(Debug, Clone, Copy)]
pub struct WdlModel {
    /// The lead that wins half of its games.
    pub half_won: [f64; 2],
    /// The further lead that multiplies the odds of winning by e.
    pub spread: [f64; 2],
}

impl WdlModel {
    /// `models/README.md` says how it was fitted.
    pub const BUILT_IN: WdlModel = WdlModel { half_won: [243.0, 43.0], spread: [56.0, 50.0] };

    /// Of a win, a draw and a loss. They add up to 1.
    pub fn chances(&self, score: Score, pieces: usize) -> [f64; 3] {
        let at = |[empty, full]: [f64; 2]| empty + (full - empty) * pieces.min(32) as f64 / 32.0;
        let of_winning = |lead: i32| match lead {
            _ if lead.abs() >= MIN_TABLEBASE_WIN => f64::from(lead > 0),
            _ => 1.0 / (1.0 + ((at(self.half_won) - f64::from(lead)) / at(self.spread)).exp()),
        };
        let (win, loss) = (of_winning(score.0), of_winning(-score.0));
        [win, 1.0 - win - loss, loss]
    }

    /// The same in thousandths, which add up to 1000.
    pub fn permille(&self, score: Score, pieces: usize) -> [i32; 3] {
        let [win, _, loss] = self.chances(score, pieces).map(|it| (1000.0 * it).round() as i32);
        [win, 1000 - win - loss, loss]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lead_that_wins_half_depends_on_the_pieces() {
        let model = WdlModel { half_won: [200.0, 100.0], spread: [20.0, 20.0] };
        assert_eq!(model.permille(Score(150), 16), [500, 500, 0]);
        assert_eq!(model.permille(Score(-100), 32), [0, 500, 500]);
    }

    #[test]
    fn no_chance_is_negative_and_a_mate_is_certain() {
        for (score, pieces) in (-2000..2000).step_by(7).zip((2..=40).cycle()) {
            assert!(WdlModel::BUILT_IN.permille(Score(score), pieces).iter().all(|&it| it >= 0));
        }
        assert_eq!(WdlModel::BUILT_IN.permille(Score::mating_in(9), 32), [1000, 0, 0]);
    }
}

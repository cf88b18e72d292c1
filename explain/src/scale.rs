//! Lichess's scale: winning chances, the names of errors, and accuracy.

use serde::Serialize;
use stratagem_search::Score;

const STEEPNESS: f64 = 0.003_682_08;
/// A mate counts as so many.
const MOST_CENTIPAWNS: f64 = 1500.0;
/// For winning chances, scores are cut at this.
const DECIDED_CENTIPAWNS: f64 = 1000.0;
/// In moves. Whether a search sees a longer mate or only a great lead is an accident of its depth.
const FURTHEST_MATE: i32 = 7;
/// The least and the most positions in the window by which a move's accuracy is weighed.
const WINDOW: (usize, usize) = (2, 8);
/// The least and the most that such a weight can be.
const WEIGHT: (f64, f64) = (0.5, 12.0);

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

    /// By the mover's score with the best move and with its own. Losing a forced mate or allowing one
    /// is judged by what is left, or by what there was to lose, unless it is far off. A slower mate is no error.
    pub fn of(best: Score, played: Score) -> Judgement {
        let by_lead = |lead: f64| match lead {
            _ if lead > 999.0 => Judgement::Inaccuracy,
            _ if lead > 700.0 => Judgement::Mistake,
            _ => Judgement::Blunder,
        };
        let by_loss = Judgement::of_loss(chances(best) - chances(played));
        let (moves, lead) = match (best.mate(), played.mate()) {
            (Some(moves @ 1..), None | Some(..=0)) => (moves, centipawns(played)),
            (None, Some(moves @ ..=0)) => (-moves, -centipawns(best)),
            _ => return by_loss,
        };
        if moves > FURTHEST_MATE { by_loss.max(Judgement::Inaccuracy) } else { by_lead(lead) }
    }

    /// By the points of winning chances that a move loses.
    fn of_loss(loss: f64) -> Judgement {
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

/// Normalised, since the scale was made for Stockfish, and with mates and huge leads cut down.
pub fn centipawns(score: Score) -> f64 {
    f64::from(score.normalised()).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS)
}

/// From 0 to 100, for the side whose score it is.
pub fn chances(score: Score) -> f64 {
    100.0
        / (1.0
            + (-STEEPNESS * centipawns(score).clamp(-DECIDED_CENTIPAWNS, DECIDED_CENTIPAWNS)).exp())
}

/// From 0 to 100, by the points that a move loses.
pub fn accuracy(loss: f64) -> f64 {
    (103.1668 * (-0.043_544 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// How sharp a game was at each move: the standard deviation of the chances in the window of
/// positions that ends after it. `chances` has one side's, from the start on.
pub fn volatilities(chances: &[f64]) -> Vec<f64> {
    let plies = chances.len().saturating_sub(1);
    let size = (plies / 10).clamp(WINDOW.0, WINDOW.1);
    let volatility = |ply: usize| {
        let end = (ply + 2).max(size);
        let window = &chances[end - size..end];
        let mean = window.iter().sum::<f64>() / size as f64;
        let variance = window.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / size as f64;
        variance.sqrt().clamp(WEIGHT.0, WEIGHT.1)
    };
    (0..plies).map(volatility).collect()
}

/// A player's accuracy in a game, from each move's and its volatility: halfway between their
/// harmonic mean and their weighted one, so that a blunder is not lost among easy moves.
pub fn game_accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let sum = |term: fn(f64, f64) -> f64| {
        moves.iter().map(|&(own, weight)| term(own, weight)).sum::<f64>()
    };
    let weighted = sum(|own, weight| own * weight) / sum(|_, weight| weight);
    let harmonic = moves.len() as f64 / sum(|own, _| 1.0 / own.max(1.0));
    (!moves.is_empty()).then(|| f64::midpoint(weighted, harmonic))
}

/// How a side stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Lost,
    Worse,
    Level,
    Better,
    Winning,
}

impl Standing {
    pub fn of(score: Score) -> Standing {
        match chances(score) {
            75.0.. => Standing::Winning,
            58.0.. => Standing::Better,
            42.0.. => Standing::Level,
            25.0.. => Standing::Worse,
            _ => Standing::Lost,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_named_at_five_ten_and_fifteen_points() {
        use Judgement::*;
        let names = [0.0, 4.9, 5.0, 9.9, 10.0, 15.0].map(Judgement::of_loss);
        assert_eq!(names, [Best, Good, Inaccuracy, Inaccuracy, Mistake, Blunder]);
        assert_eq!([0.0, 10.0, 100.0].map(|loss| accuracy(loss).round()), [100.0, 65.0, 0.0]);
        assert_eq!((chances(Score(0)), chances(Score::mating_in(3)).round()), (50.0, 98.0));
    }

    #[test]
    fn a_mate_that_is_lost_or_allowed_is_judged_by_the_lead_beside_it() {
        use Judgement::*;
        let (mate, mated) = (Score::mating_in(2), Score(-Score::mating_in(2).0));
        let leads = [700, 999, 1000].map(Score::from_normalised);
        assert_eq!(leads.map(|lead| Judgement::of(mate, lead)), [Blunder, Mistake, Inaccuracy]);
        assert_eq!(
            leads.map(|lead| Judgement::of(Score(-lead.0), mated)),
            [Blunder, Mistake, Inaccuracy]
        );
        assert_eq!(Judgement::of(mate, mated), Blunder);
        assert!(!Judgement::of(mate, Score::mating_in(9)).is_error());
    }

    #[test]
    fn a_distant_mate_is_judged_by_the_chances_that_it_changes() {
        use Judgement::*;
        let judged = |moves, lead| {
            let (mate, lead) = (Score::mating_in(moves), Score::from_normalised(lead));
            [Judgement::of(mate, lead), Judgement::of(Score(-lead.0), Score(-mate.0 + 1))]
        };
        assert_eq!(judged(7, 800), [Mistake; 2]);
        assert_eq!(judged(8, 800), [Inaccuracy; 2]);
        assert_eq!(judged(8, 100), [Blunder; 2]);
    }

    #[test]
    fn one_blunder_weighs_on_a_game_of_easy_moves() {
        let chances = [[50.0; 30].as_slice(), &[20.0]].concat();
        let weights = volatilities(&chances);
        assert_eq!((weights.len(), weights[0], weights[28], weights[29]), (30, 0.5, 0.5, 12.0));
        // The weighted mean is (9 × 50 + 240) / 16.5, and the harmonic one 10 / 0.14.
        let moves = [[(100.0, 0.5); 9].as_slice(), &[(20.0, 12.0)]].concat();
        assert_eq!(game_accuracy(&moves).map(|it| (it * 10.0).round()), Some(566.0));
        assert_eq!(game_accuracy(&[]), None);
    }
}

//! Elo and the sequential test, both from pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent: a lopsided opening
//! gives a win and a loss whoever is stronger. The pair is therefore the unit of sampling.

use std::str::FromStr;

use serde::Serialize;
use stratagem_core::text::quoted;

/// The standard deviations on each side of a mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
/// The probability that the test accepts the wrong one of its hypotheses, either way.
const ERROR_RATE: f64 = 0.05;
/// The count given to a kind of pair not yet seen, so that none is held impossible.
const UNSEEN: f64 = 1e-3;
/// Past this, a hypothesis expects a score too near 0 or 1 to be tested.
const LARGEST_ELO: f64 = 1000.0;
/// The first player's share of the points, for each kind of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Pentanomial {
    fn count(&self) -> f64 {
        self.0.iter().sum::<u64>() as f64
    }

    fn average(&self, value: impl Fn(f64) -> f64) -> f64 {
        let terms = self.0.iter().zip(SCORES).map(|(&count, score)| count as f64 * value(score));
        terms.sum::<f64>() / self.count()
    }

    /// None without pairs, or when one player has every point.
    pub fn elo(&self) -> Option<f64> {
        elo_of(self.average(|score| score))
    }

    /// Half the width of the 95% interval. None if that is unbounded, or if all pairs are alike
    /// and so say nothing of the spread.
    pub fn elo_error(&self) -> Option<f64> {
        let mean = self.average(|score| score);
        let variance = self.average(|score| (score - mean).powi(2));
        let margin = Z_95 * (variance / self.count()).sqrt();
        let width = elo_of(mean + margin)? - elo_of(mean - margin)?;
        (variance > 0.0).then_some(width / 2.0)
    }

    /// Up to a constant, the log-likelihood of the likeliest distribution of pairs with this mean.
    ///
    /// By Lagrange, it gives each kind its frequency divided by `1 + multiplier * (score - mean)`,
    /// for the one multiplier that makes the mean right. The usual normal approximation is cheaper, but
    /// decides far too soon when the first few pairs happen to be alike.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            let kinds = self.0.iter().zip(SCORES);
            kinds.map(|(&count, score)| (count as f64).max(UNSEEN) * term(score - mean)).sum()
        };
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..f64::MANTISSA_DIGITS {
            let multiplier = f64::midpoint(low, high);
            let is_too_low = sum(&|excess| excess / (1.0 + multiplier * excess)) > 0.0;
            (low, high) = if is_too_low { (multiplier, high) } else { (low, multiplier) };
        }
        -sum(&|excess| (f64::midpoint(low, high) * excess).ln_1p())
    }
}

/// A sequential probability ratio test: is the first player `elo0` stronger, or `elo1`?
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub fn log_likelihood_ratio(&self, pairs: &Pentanomial) -> f64 {
        pairs.log_likelihood(expected_score(self.elo1))
            - pairs.log_likelihood(expected_score(self.elo0))
    }

    pub fn accepted(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let ratio = self.log_likelihood_ratio(pairs);
        let favoured = if ratio > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        (ratio.abs() >= Sprt::bound()).then_some(favoured)
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        let elo = |text: &str| text.parse().ok().filter(|elo: &f64| elo.abs() <= LARGEST_ELO);
        let read = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        match read {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
            _ => Err(format!("{} is not two rising Elos within ±1000, such as 0,5", quoted(text))),
        }
    }
}

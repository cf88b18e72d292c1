//! Ends a game early when both players' scores agree on its result.

use std::num::NonZeroUsize;
use std::str::FromStr;

use shakmaty::{Color, KnownOutcome};
use stratagem_core::pgn::Score;
use stratagem_core::text::quoted;

/// A score that both players must report for some moves running: `CENTIPAWNS,MOVES`.
#[derive(Debug, Clone, Copy)]
pub struct Streak {
    centipawns: i32,
    plies: usize,
}

impl FromStr for Streak {
    type Err = String;

    fn from_str(text: &str) -> Result<Streak, String> {
        let read = || {
            let (centipawns, moves) = text.split_once(',')?;
            let plies = moves.parse::<NonZeroUsize>().ok()?.get().checked_mul(2)?;
            Some(Streak { centipawns: centipawns.parse::<u16>().ok()?.into(), plies })
        };
        read().ok_or_else(|| format!("{} is not CENTIPAWNS,MOVES such as 600,4", quoted(text)))
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Adjudication {
    pub resign: Option<Streak>,
    pub draw: Option<Streak>,
    /// The moves that each player must make itself before a draw is given.
    pub draw_after: usize,
}

impl Adjudication {
    /// `scores` has White's view for each ply since the opening, where the mover gave one.
    pub(super) fn verdict(&self, scores: &[Option<i32>]) -> Option<KnownOutcome> {
        let holds = |streak: Option<Streak>, test: &dyn Fn(i32, i32) -> bool| {
            streak.is_some_and(|Streak { centipawns, plies }| {
                let passes = |score: &&Option<i32>| score.is_some_and(|it| test(it, centipawns));
                scores.iter().rev().take(plies).filter(passes).count() == plies
            })
        };
        let is_late = scores.len() / 2 >= self.draw_after;
        let wins = |side: &Color| {
            holds(self.resign, &|score, least| side.fold_wb(score, -score) >= least.max(1))
        };
        match Color::ALL.into_iter().find(wins) {
            Some(winner) => Some(KnownOutcome::Decisive { winner }),
            None => (is_late && holds(self.draw, &|score, most| score.abs() <= most))
                .then_some(KnownOutcome::Draw),
        }
    }
}

/// A mover's score in centipawns from White's side.
pub(super) fn for_white(score: Score, mover: Color) -> i32 {
    mover.fold_wb(score.centipawns(), -score.centipawns())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_players_must_agree_for_the_whole_streak() {
        let (resign, draw) = ("500,2".parse().ok(), "10,1".parse().ok());
        let verdict = |scores: &[Option<i32>]| {
            Adjudication { resign, draw, draw_after: 2 }.verdict(scores).map(KnownOutcome::as_str)
        };
        assert_eq!(verdict(&[0, -500, -600, -500, -900].map(Some)), Some("0-1"));
        assert_eq!(verdict(&[500, 500, 500].map(Some)), None);
        assert_eq!(verdict(&[500, -500, 500, -500].map(Some)), None);
        assert_eq!(verdict(&[Some(500), None, Some(500), Some(500)]), None);
        assert_eq!(verdict(&[0, 0, 0].map(Some)), None);
        assert_eq!(verdict(&[99, 99, -10, 10].map(Some)), Some("1/2-1/2"));
    }
}

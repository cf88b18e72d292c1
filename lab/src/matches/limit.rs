//! What limits a player's thinking, and the clock that a game keeps for it.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use stratagem_core::text::quoted;

/// About eleven days. Refusing more keeps every sum of times from overflowing.
const MOST_SECONDS: f64 = 1e6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Clock(TimeControl),
    /// For each move.
    Nodes(NonZeroU64),
}

/// A time control, written as in PGN: `[MOVES/]SECONDS[+INCREMENT]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeControl {
    /// The base is given again after each run of this many moves.
    pub period: Option<NonZeroU32>,
    pub base: Duration,
    pub increment: Duration,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    let refusal = || format!("{} is not a number of seconds from 0 to a million", quoted(text));
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let refusal = || format!("{} is not a clock such as 60, 5+0.05 or 40/10", quoted(text));
        let (period, times) = match text.split_once('/') {
            Some((moves, times)) => (Some(moves.parse().map_err(|_| refusal())?), times),
            None => (None, text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let base = seconds(base).ok().filter(|base| !base.is_zero()).ok_or_else(refusal)?;
        Ok(TimeControl { period, base, increment: seconds(increment).map_err(|_| refusal())? })
    }
}

impl fmt::Display for Limit {
    /// As the value of PGN's `TimeControl` tag.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Limit::Clock(control) = self else { return out.write_str("-") };
        if let Some(moves) = control.period {
            write!(out, "{moves}/")?;
        }
        write!(out, "{}", control.base.as_secs_f64())?;
        if !control.increment.is_zero() {
            write!(out, "+{}", control.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

/// One side's clock in a game.
#[derive(Debug, Clone, Copy)]
pub(super) struct RefereeClock {
    pub control: TimeControl,
    pub remaining: Duration,
    moves: u32,
}

impl RefereeClock {
    pub fn new(control: TimeControl) -> RefereeClock {
        RefereeClock { control, remaining: control.base, moves: 0 }
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.period.map(|period| period.get() - self.moves % period)
    }

    /// A move of the opening earns no time, but counts towards the period as xboard counts it.
    pub fn record_opening_move(&mut self) {
        self.moves += 1;
    }

    pub fn record_move(&mut self, spent: Duration) {
        self.remaining = self.remaining.saturating_sub(spent) + self.control.increment;
        if self.moves_to_go() == Some(1) {
            self.remaining += self.control.base;
        }
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_written_as_they_are_read() {
        for text in ["60", "5+0.05", "40/10", "40/0.5+1"] {
            assert_eq!(Limit::Clock(text.parse().unwrap()).to_string(), text);
        }
        for text in ["", "0+1", "0/10", "5+", "-1", "1e99", "nan", "1:30"] {
            assert!(text.parse::<TimeControl>().unwrap_err().contains("is not a clock"), "{text}");
        }
    }

    #[test]
    fn a_period_counts_the_opening_and_gives_the_base_again() {
        let mut clock = RefereeClock::new("3/10+1".parse().unwrap());
        clock.record_opening_move();
        clock.record_move(Duration::from_secs(4));
        assert_eq!((clock.remaining.as_secs(), clock.moves_to_go()), (7, Some(1)));
        clock.record_move(Duration::from_secs(2));
        assert_eq!((clock.remaining.as_secs(), clock.moves_to_go()), (16, Some(3)));
    }
}

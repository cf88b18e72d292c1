//! How much of the clock one move may use.

use std::time::Duration;

use stratagem_core::budget;
use stratagem_engine::SHORTEST;

/// With no move count, each move gets this part of the clock.
const HORIZON: u32 = 20;
const LONGEST_PERIOD: u32 = 30;
/// A move that is hard to decide may take this many times the usual time.
const STRETCH: u32 = 4;
/// Never planned for, since a busy machine can hold a process up for so long.
const CUSHION: Duration = Duration::from_millis(100);

/// A time as a client sends it. A clock that has run out is negative.
pub fn duration(seconds: f64) -> Option<Duration> {
    budget::duration(seconds.clamp(0.0, f64::INFINITY))
}

/// The time that the rules give a player who is to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Time {
    /// For this move, with nothing carried over.
    Fixed(Duration),
    Running {
        remaining: Duration,
        increment: Duration,
        moves_to_go: Option<u32>,
    },
}

/// The time that the player gives the move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allotment {
    /// What the move should take.
    pub soft: Duration,
    /// When the thinking is broken off.
    pub hard: Duration,
    /// Whether time that is not used is kept for later moves.
    pub is_saved: bool,
    /// The clock cannot afford the wait for a script that has to be interrupted.
    pub is_scramble: bool,
}

impl Time {
    /// `overhead` is what each move loses between the engine and the clock.
    pub fn allot(self, overhead: Duration) -> Allotment {
        match self {
            Time::Fixed(limit) => {
                let hard = limit.saturating_sub(overhead).max(limit / 2).max(SHORTEST);
                Allotment { soft: hard, hard, is_saved: false, is_scramble: false }
            }
            Time::Running { remaining, increment, moves_to_go } => {
                let spare = remaining.saturating_sub(overhead + CUSHION);
                let moves = moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, LONGEST_PERIOD) + 1);
                let least = (spare / 100).max(SHORTEST);
                let soft = (spare / moves + increment * 3 / 4).saturating_sub(overhead).max(least);
                // The increment arrives only after the move.
                let hard = (soft * STRETCH).min(spare / 2).max(SHORTEST);
                Allotment {
                    soft: soft.min(hard),
                    hard,
                    is_saved: true,
                    is_scramble: spare < CUSHION,
                }
            }
        }
    }
}

impl Allotment {
    /// Keeps both limits.
    pub fn and(self, other: Allotment) -> Allotment {
        Allotment {
            soft: self.soft.min(other.soft),
            hard: self.hard.min(other.hard),
            is_saved: self.is_saved || other.is_saved,
            is_scramble: self.is_scramble || other.is_scramble,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn allot(remaining: Duration, increment: u64, moves_to_go: Option<u32>) -> Allotment {
        let increment = Duration::from_millis(increment);
        Time::Running { remaining, increment, moves_to_go }.allot(OVERHEAD)
    }

    #[test]
    fn a_move_gets_a_twentieth_of_the_clock_and_most_of_the_increment() {
        let Allotment { soft, hard, .. } = allot(Duration::from_millis(60_110), 1000, None);
        assert_eq!((soft.as_millis(), hard.as_millis()), (3740, 14_960));
    }

    #[test]
    fn the_increment_is_not_spent_before_it_arrives() {
        for remaining in [0, 10, 100, 1000].map(Duration::from_millis) {
            assert!(allot(remaining, 10_000, Some(1)).hard <= (remaining / 2).max(SHORTEST));
        }
    }

    #[test]
    fn a_player_that_always_runs_to_the_hard_limit_keeps_time_in_hand() {
        let spend = |left: Duration, increment, moves_to_go| {
            left - allot(left, increment, moves_to_go).hard - Duration::from_millis(2)
        };
        let increment = Duration::from_millis(10);
        let blitz =
            (0..500).fold(Duration::from_secs(1), |left, _| spend(left, 10, None) + increment);
        let period =
            (1..=40).rev().fold(Duration::from_secs(10), |left, to_go| spend(left, 0, Some(to_go)));
        assert!(blitz > CUSHION && period > CUSHION / 2, "{blitz:?} {period:?}");
    }
}

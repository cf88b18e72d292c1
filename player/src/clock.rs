//! How much of the clock one move may use.

use std::time::Duration;

/// Kept back from each move for the pipe, the interface and a busy machine.
const OVERHEAD: Duration = Duration::from_millis(25);
/// With no move count, the rest of the game is taken to last this many moves.
const HORIZON: u32 = 28;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// So long for each move, with nothing carried over.
    PerMove(Duration),
    /// `base` for each `moves` moves, or for the game if that is 0, and `increment` for each move.
    Periods { moves: u32, base: Duration, increment: Duration },
}

#[derive(Debug, Clone)]
pub struct Clock {
    control: Control,
    /// As the interface last told it, less what has been used since.
    remaining: Option<Duration>,
    /// The ply of the game at which the periods began.
    first_ply: usize,
}

impl Clock {
    pub fn new(control: Control, ply: usize) -> Clock {
        Clock { control, remaining: None, first_ply: ply }
    }

    pub fn restarted(&self) -> Clock {
        Clock::new(self.control, 0)
    }

    pub fn set_remaining(&mut self, remaining: Duration) {
        self.remaining = Some(remaining);
    }

    /// Keeps the clock for interfaces that never send the time.
    pub fn record_move(&mut self, used: Duration, ply: usize) {
        if let Control::Periods { base, increment, .. } = self.control {
            let renewal = if self.moves_to_go(ply) == Some(1) { base } else { Duration::ZERO };
            self.remaining =
                Some(self.remaining.unwrap_or(base).saturating_sub(used) + increment + renewal);
        }
    }

    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let Control::Periods { moves: moves @ 1.., .. } = self.control else { return None };
        Some(moves - (ply.saturating_sub(self.first_ply) / 2) as u32 % moves)
    }

    /// The time for the move at a ply of the game.
    pub fn allotment(&self, ply: usize) -> Duration {
        match self.control {
            Control::PerMove(limit) => {
                // Some interfaces round a limit under a second down to nothing.
                let limit = if limit.is_zero() { self.remaining.unwrap_or(limit) } else { limit };
                limit.saturating_sub(OVERHEAD).max(limit / 2) * 9 / 10
            }
            Control::Periods { base, increment, .. } => {
                let usable = self.remaining.unwrap_or(base).saturating_sub(2 * OVERHEAD);
                let share =
                    usable / self.moves_to_go(ply).map_or(HORIZON, |moves| moves.min(HORIZON) + 1);
                // The increment arrives only after the move.
                (share + increment * 3 / 5).min(usable / 2)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn periods(moves: u32, base: u64, increment: u64) -> Clock {
        Clock::new(
            Control::Periods {
                moves,
                base: Duration::from_secs(base),
                increment: Duration::from_secs(increment),
            },
            0,
        )
    }

    #[test]
    fn the_increment_is_not_spent_before_it_arrives() {
        let mut clock = periods(0, 60, 10);
        for millis in [0, 10, 100, 1000] {
            clock.set_remaining(Duration::from_millis(millis));
            assert!(clock.allotment(20) <= Duration::from_millis(millis / 2));
        }
    }

    #[test]
    fn the_last_move_of_a_period_may_use_more_than_the_first() {
        let clock = periods(40, 60, 0);
        assert!(clock.allotment(78) > 5 * clock.allotment(0));
        assert_eq!(clock.allotment(80), clock.allotment(0));
    }
}

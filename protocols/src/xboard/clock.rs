//! The time control, which over xboard the engine has to remember.

use std::time::Duration;

use crate::clock::Time;
use crate::driver::SearchLimits;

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
    pub remaining: Option<Duration>,
    /// The ply of the game at which the periods began.
    pub first_ply: usize,
    /// So many nodes count as a second, and real time does not count.
    pub node_rate: Option<u64>,
}

impl Default for Clock {
    /// xboard's own default: 40 moves in 5 minutes.
    fn default() -> Clock {
        let control = Control::Periods {
            moves: 40,
            base: Duration::from_secs(300),
            increment: Duration::ZERO,
        };
        Clock { control, remaining: None, first_ply: 0, node_rate: None }
    }
}

impl Clock {
    pub fn set_control(&mut self, control: Control, ply: usize) {
        (self.control, self.remaining, self.first_ply) = (control, None, ply);
    }

    pub fn restart(&mut self) {
        *self = Clock { control: self.control, ..Clock::default() };
    }

    /// Keeps the clock for interfaces that never send the time.
    pub fn record_move(&mut self, time: Duration, nodes: u64, ply: usize) {
        let Control::Periods { base, increment, .. } = self.control else { return };
        let by_nodes = |rate| crate::clock::duration(nodes as f64 / rate as f64);
        let used = self.node_rate.and_then(by_nodes).unwrap_or(time);
        let renewal = if self.moves_to_go(ply) == Some(1) { base } else { Duration::ZERO };
        self.remaining =
            Some(self.remaining.unwrap_or(base).saturating_sub(used) + increment + renewal);
    }

    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let Control::Periods { moves: moves @ 1.., .. } = self.control else { return None };
        Some(moves - (ply.saturating_sub(self.first_ply) / 2) as u32 % moves)
    }

    fn time(&self, ply: usize) -> Time {
        match self.control {
            // Some interfaces round a limit under a second down to nothing.
            Control::PerMove(Duration::ZERO) => Time::Fixed(self.remaining.unwrap_or_default()),
            Control::PerMove(limit) => Time::Fixed(limit),
            Control::Periods { base, increment, .. } => {
                let remaining = self.remaining.unwrap_or(base);
                Time::Running { remaining, increment, moves_to_go: self.moves_to_go(ply) }
            }
        }
    }

    /// The limit of time, or of nodes, for the move at a ply of the game.
    pub fn limits(&self, ply: usize, overhead: Duration) -> SearchLimits {
        let time = self.time(ply);
        let Some(rate) = self.node_rate else {
            // xboard's own timer is coarse, and a fixed time has no cushion of its own.
            let overhead =
                if let Time::Fixed(limit) = time { overhead + limit / 20 } else { overhead };
            return SearchLimits { time: Some(time.allot(overhead)), ..SearchLimits::default() };
        };
        let nodes = time.allot(Duration::ZERO).soft.as_secs_f64() * rate as f64;
        SearchLimits { nodes: Some(nodes as u64), ..SearchLimits::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_counts_its_moves_from_when_it_was_set() {
        let (mut clock, base) = (Clock::default(), Duration::from_secs(60));
        clock.set_control(Control::Periods { moves: 40, base, increment: Duration::ZERO }, 10);
        assert_eq!([10, 11, 88, 90].map(|ply| clock.moves_to_go(ply)), [40, 40, 1, 40].map(Some));
        clock.record_move(Duration::from_secs(50), 0, 88);
        assert_eq!(clock.remaining, Some(Duration::from_secs(70)));
    }
}

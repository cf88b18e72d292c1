//! Node and time limits. Every search makes its moves through a budget, so nodes are counted in one
//! place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use shakmaty::{Chess, Move, Position as _};

use crate::Position;

/// Reading the clock costs as much as a node of search, so it is read once in this many nodes.
const NODES_BETWEEN_CLOCK_READS: u64 = 16;

/// Longer times, of thousands of years, are cut to this so that sums cannot overflow. It is so
/// large because some clients send a number of nodes as seconds.
const MAX_TIME: Duration = Duration::from_secs(100_000_000_000);

/// A number of seconds as a limit. None if it is negative, or no number.
pub fn duration(seconds: f64) -> Option<Duration> {
    (seconds >= 0.0).then(|| Duration::from_secs_f64(seconds.min(MAX_TIME.as_secs_f64())))
}

/// The moment at which a time that begins now ends. There is none if it is as good as endless.
pub fn deadline_after(time: Duration) -> Option<Instant> {
    Instant::now().checked_add(time).filter(|_| time < MAX_TIME)
}

/// The nodes or the time ran out, or someone asked the player to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Exhausted;

/// A flag by which another thread stops the search.
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn lower(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The hard limits of a search. A node is every position reached by a move or a null move.
#[derive(Debug, Clone)]
pub struct Budget {
    spent: u64,
    limit: u64,
    deadline: Option<Instant>,
    stop: Stop,
}

impl Budget {
    pub fn new(nodes: Option<u64>, deadline: Option<Instant>, stop: Stop) -> Budget {
        Budget { spent: 0, limit: nodes.unwrap_or(u64::MAX), deadline, stop }
    }

    pub fn of_nodes(nodes: u64) -> Budget {
        Budget::new(Some(nodes), None, Stop::default())
    }

    /// A new budget with a percentage of the nodes and time that are left. The caller adds what it
    /// spent with [`Budget::charge`].
    pub fn share(&self, percent: u32) -> Budget {
        let now = Instant::now();
        let nodes = u128::from(self.remaining()) * u128::from(percent.min(100)) / 100;
        let shorten = |end: Instant| now + end.saturating_duration_since(now) * percent / 100;
        Budget::new(u64::try_from(nodes).ok(), self.deadline.map(shorten), self.stop.clone())
    }

    pub fn at_most(mut self, nodes: u64) -> Budget {
        self.limit = self.limit.min(nodes);
        self
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn remaining(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    pub fn is_out_of_time(&self) -> bool {
        self.stop.is_raised() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Records nodes that were counted by a share of this budget.
    pub fn charge(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Counts one node, unless a limit has been reached.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Exhausted> {
        let read_clock = self.spent.is_multiple_of(NODES_BETWEEN_CLOCK_READS);
        if self.spent >= self.limit || (read_clock && self.is_out_of_time()) {
            return Err(Exhausted);
        }
        self.spent += 1;
        Ok(())
    }

    /// The position after a legal move, for one node.
    pub fn play(&mut self, chess: &Chess, legal: Move) -> Result<Chess, Exhausted> {
        self.spend()?;
        let mut next = chess.clone();
        next.play_unchecked(legal);
        Ok(next)
    }

    /// The same for a position that keeps its history.
    pub fn advance(&mut self, position: &Position, legal: Move) -> Result<Position, Exhausted> {
        self.spend()?;
        Ok(position.play(legal))
    }

    /// The position after a null move, for one node. There is none in check.
    pub fn pass(&mut self, position: &Position) -> Result<Option<Position>, Exhausted> {
        self.spend()?;
        Ok(position.pass())
    }
}

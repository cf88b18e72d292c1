//! What matching each rule costs.

use std::cell::RefCell;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, Default)]
pub struct RuleCost {
    pub time: Duration,
    /// The boards on which it was asked, and its matches on them.
    pub calls: u64,
    pub matches: u64,
}

/// A cost for each rule of the book, or none if nobody has asked for them.
#[derive(Debug, Default)]
pub(crate) struct Profile(pub RefCell<Vec<RuleCost>>);

impl Profile {
    pub fn start(&self) -> Option<Instant> {
        (!self.0.borrow().is_empty()).then(Instant::now)
    }

    pub fn record(&self, rule: usize, started: Instant, matches: usize) {
        let cost = &mut self.0.borrow_mut()[rule];
        (cost.time, cost.calls) = (cost.time + started.elapsed(), cost.calls + 1);
        cost.matches += matches as u64;
    }
}

//! Bounds on matching, so that no pattern can run for ever or outlast a player's clock.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use shakmaty::Bitboard;
use stratagem_core::Budget;

/// The squares that one pattern may try on one board: a second or so.
pub(super) const MOST_TRIES: u32 = 300 * TRIES_BETWEEN_CLOCK_READS - 1;
/// The built-in patterns need fewer, so they are never cut short and never read the clock.
const TRIES_BETWEEN_CLOCK_READS: u32 = 1 << 16;

/// What the boards of one search share.
#[derive(Debug)]
pub struct Limits {
    clock: Budget,
    /// By their addresses. A pattern that was cut short on one board is not tried on the next.
    abandoned: RefCell<Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Fuel {
    left: Cell<u32>,
    spent: Cell<u64>,
    has_run_out: Cell<bool>,
    pub limits: Option<Rc<Limits>>,
}

impl Limits {
    /// The deadline and the stop flag of a budget.
    pub fn of(budget: &Budget) -> Rc<Limits> {
        Rc::new(Limits { clock: budget.clone(), abandoned: RefCell::default() })
    }
}

impl Fuel {
    /// Does the matching of one pattern, with a full tank.
    #[inline]
    pub fn allow<P, T>(&self, pattern: &P, matching: impl FnOnce() -> T) -> T {
        let address = std::ptr::from_ref(pattern).addr();
        let is_abandoned =
            self.limits.as_ref().is_some_and(|it| it.abandoned.borrow().contains(&address));
        let tank = if is_abandoned { 0 } else { MOST_TRIES };
        let outer = self.left.replace(tank);
        let result = matching();
        let left = self.left.replace(outer);
        self.spent.set(self.spent.get() + u64::from(tank - left));
        if left == 0 && !is_abandoned {
            self.has_run_out.set(true);
            self.limits.iter().for_each(|limits| limits.abandoned.borrow_mut().push(address));
        }
        result
    }

    /// Pays for a loop over some squares, if there are any and it can. Most loops are short, and
    /// counting bits is slow on processors that may lack an instruction for it.
    #[inline]
    pub fn burn_for(&self, squares: Bitboard) -> bool {
        let beyond_two = squares.without_first().without_first();
        squares.any() && self.burn(if beyond_two.any() { squares.count() } else { 2 })
    }

    /// Pays for so many tries, if it can.
    #[inline]
    pub fn burn(&self, tries: usize) -> bool {
        let left = self.left.get();
        let is_before_reading = left % TRIES_BETWEEN_CLOCK_READS > tries as u32;
        if is_before_reading {
            self.left.set(left - tries as u32);
        }
        is_before_reading || self.burn_by_the_clock(tries)
    }

    #[cold]
    fn burn_by_the_clock(&self, tries: usize) -> bool {
        let left = self.left.get().saturating_sub(tries as u32);
        let is_late = self.limits.as_ref().is_some_and(|limits| limits.clock.is_out_of_time());
        self.left.set(if is_late { 0 } else { left });
        self.left.get() > 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.left.get() == 0
    }

    /// The tries since this was last asked.
    pub fn take_spent(&self) -> u64 {
        self.spent.take()
    }

    pub fn take_has_run_out(&self) -> bool {
        self.has_run_out.take()
    }
}

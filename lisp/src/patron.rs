//! The player for whom a script runs. Several players may share one interpreter, so whatever is a
//! player's own travels with each call. Only the crates that bind such things know its type.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use crate::{allowance, with_world};

pub(crate) type Patron = Arc<dyn Any + Send + Sync>;

thread_local! {
    static PATRON: RefCell<Option<Patron>> = const { RefCell::new(None) };
}

/// Names the patron of every script that this thread calls during some work.
pub fn on_behalf_of<T>(patron: Option<Patron>, work: impl FnOnce() -> T) -> T {
    let outer = PATRON.replace(patron);
    let result = work();
    PATRON.set(outer);
    result
}

pub(crate) fn of_thread() -> Option<Patron> {
    PATRON.with_borrow(Clone::clone)
}

/// For a native function: the patron of the script that is running, or else the world's.
pub fn patron<T: Any + Send + Sync>() -> Option<Arc<T>> {
    allowance::patron().or_else(|| with_world(|world| world.patron.clone()))?.downcast().ok()
}

//! The player for whom a script runs. Several players may share one interpreter, so whatever is a
//! player's own travels with each call. Only the crates that bind such things know its type.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use crate::{allowance, with_world};

pub trait Patronage: Any + Send + Sync {
    /// The values that the player's weights give a gene.
    fn gene(&self, name: &str) -> Option<&[f32]>;
}

pub(crate) type Patron = Arc<dyn Patronage>;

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

/// The patron of the script that is running, or else the world's.
pub(crate) fn of_script() -> Option<Patron> {
    allowance::patron().or_else(|| with_world(|world| world.patron.clone()))
}

/// The same for a native function of another crate.
pub fn patron<T: Patronage>() -> Option<Arc<T>> {
    (of_script()? as Arc<dyn Any + Send + Sync>).downcast().ok()
}

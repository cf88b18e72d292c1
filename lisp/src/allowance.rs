//! The budget of the player for whom a script is running. Outside a player there is none.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stratagem_core::Budget;

use stratagem_engine::PlayerContext;

pub(crate) struct Allowance {
    pub budget: Budget,
    /// The caller reads this even if the script never returns.
    pub spent: Arc<AtomicU64>,
    pub player: Option<Arc<PlayerContext>>,
}

thread_local! {
    static ALLOWANCE: RefCell<Option<Allowance>> = const { RefCell::new(None) };
}

pub(crate) fn replace(allowance: Option<Allowance>) -> Option<Allowance> {
    ALLOWANCE.replace(allowance)
}

/// What is left, as a fresh budget.
pub(crate) fn left() -> Option<Budget> {
    ALLOWANCE.with_borrow(|allowance| Some(allowance.as_ref()?.budget.share(100)))
}

/// The player for whom the script is running, or else the world's.
pub(crate) fn player() -> Arc<PlayerContext> {
    let own = ALLOWANCE.with_borrow(|allowance| allowance.as_ref()?.player.clone());
    own.unwrap_or_else(|| crate::with_world(|world| world.player.clone()))
}

/// Pays for a move that a script makes.
pub(crate) fn spend() -> Result<(), String> {
    ALLOWANCE.with_borrow_mut(|allowance| {
        let Some(Allowance { budget, spent, .. }) = allowance else { return Ok(()) };
        budget.spend().map_err(|_| {
            "the nodes or the time for this move have run out; see nodes-left".to_owned()
        })?;
        spent.fetch_add(1, Ordering::Relaxed);
        Ok(())
    })
}

/// Pays for the nodes of an exploration that a script asked for.
pub(crate) fn charge(nodes: u64) {
    ALLOWANCE.with_borrow_mut(|allowance| {
        if let Some(Allowance { budget, spent, .. }) = allowance {
            budget.charge(nodes);
            spent.fetch_add(nodes, Ordering::Relaxed);
        }
    });
}

//! The player: the arbiter between plans and search, the clock, and the xboard protocol.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod arbiter;
mod clock;
mod decision;
mod settings;
pub mod xboard;

pub use arbiter::Arbiter;
pub use decision::{Decision, Nodes, Source};
pub use settings::{Mode, Settings};
pub use stratagem_search::{Report, Score, Weights};

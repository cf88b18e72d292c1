//! The player: the arbiter between books, plans and search, the clock, and the two protocols.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod arbiter;
mod bindings;
mod books;
mod clock;
mod decision;
mod engine;
mod patron;
mod settings;
pub mod uci;
pub mod xboard;

pub use arbiter::Arbiter;
pub use bindings::SECTION;
pub use books::Books;
pub use decision::{Decision, Nodes, Progress, Source, Survey};
pub use engine::Input;
pub use patron::Patron;
pub use settings::{Mode, Settings};
pub use stratagem_search::evaluation::Breakdown;
pub use stratagem_search::{Report, Score, Weights};

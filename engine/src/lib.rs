//! One [`Session`] for every front end: it chooses and judges moves, reviews games and finds positions.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod books;
mod choose;
pub mod external;
pub mod find;
pub mod parallel;
mod player;
mod session;
mod settings;

pub use books::Books;
pub use player::{PlayerContext, ScriptHost};
pub use session::{Job, Progress, Session};
pub use settings::{Level, Mode, SHORTEST, Settings};
use stratagem_explain::{Decision, Nodes, Note, Source, Survey};

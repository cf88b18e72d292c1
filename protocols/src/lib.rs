//! The two protocols, UCI and xboard, and the clock.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod clock;
mod driver;
pub mod uci;
pub mod xboard;

pub use driver::Input;
use stratagem_engine::{Books, Mode, Progress, Settings};
use stratagem_explain::{Decision, Source};
use stratagem_search::{Report, Score, Weights};

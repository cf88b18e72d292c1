//! Measuring and fitting: test suites, puzzles, matches, the ranking of moves, and evolution.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod evolve;
pub mod fit;
pub mod matches;
pub mod plot;
pub mod solve;
pub mod study;
pub mod suite;
pub mod tally;
pub mod tune;

//! Measuring and fitting: test suites, puzzles, matches, and the ranking of moves.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod fit;
pub mod matches;

pub mod solve;
pub mod study;
pub mod suite;
pub mod tally;
pub mod tune;

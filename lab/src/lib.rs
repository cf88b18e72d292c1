//! Measuring and fitting: test suites, matches, policies, evaluation, evolution and networks.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod discover;
pub mod evolve;
pub mod fit;
pub mod masters;
pub mod matches;
mod optimiser;
pub mod plot;
pub mod refit;
pub mod runs;
pub mod solve;
pub mod study;
pub mod suite;
pub mod tally;
pub mod training;
pub mod tune;

//! The languages in which chess knowledge is written: patterns over pieces and squares, and maps
//! with a number for each square.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod atlas;
pub mod pattern;

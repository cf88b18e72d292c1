//! The languages in which chess knowledge is written: patterns over pieces and squares, maps with a
//! number for each square, and rules; and the linear models that weigh them.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod maps;
pub mod model;
pub mod pattern;
pub mod reader;
mod rulebook;

pub use rulebook::*;

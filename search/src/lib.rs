//! The fallback: iterative alpha-beta with quiescence and a hash table. It knows no Scheme.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod book;
mod evaluate;
mod order;
mod search;
mod table;

pub use evaluate::evaluate;
pub use search::{Report, Score, Searcher};

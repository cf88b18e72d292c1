//! The fallback: an alpha-beta search with a fitted evaluation. It knows no Scheme.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod alphabeta;
pub mod bench;
mod board;
pub mod book;
pub mod endgame;
pub mod evaluation;
mod pace;
mod processor;
mod score;
mod searcher;
#[cfg(test)]
mod testing;

pub use evaluation::Weights;
pub use pace::Pace;
pub use score::Score;
pub use searcher::{Report, Request, Searcher};

/// An index of so many bits that depends on all bits of a word.
#[inline(always)]
fn scatter(word: u64, bits: u32) -> usize {
    ((word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}

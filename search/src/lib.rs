//! The searches: alpha-beta, PUCT and expectimax, with their evaluations. They know no Scheme.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod alphabeta;
pub mod bench;
pub mod block;
pub mod board;
pub mod book;
pub mod endgame;
pub mod evaluation;
pub mod mcts;
pub mod network;
pub mod practical;
mod processor;
mod score;
mod searcher;
#[cfg(test)]
mod testing;
mod time_limit;
mod tuning;
mod wdl;
mod weights;

pub use processor::Simd;
pub use score::Score;
pub use searcher::{Report, Request, Searcher};
pub use time_limit::SoftTimeLimit;
pub use tuning::Tunable;
pub use wdl::WdlModel;
pub use weights::Weights;

/// An index of so many bits that depends on all bits of a word.
#[inline(always)]
fn hash_index(word: u64, bits: u32) -> usize {
    ((word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}

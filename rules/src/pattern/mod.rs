//! The pattern language: conjunctions of relations over men and squares, compiled once to a
//! native matcher that holds for either colour. `docs/language.md` is its manual.
//!
//! Every variable holds a square, and a man is known by the square that he stands on. So each
//! relation is a function to a bitboard, and matching is a nest of loops over set bits.

mod cache;
mod compile;
mod datum;
mod fuel;
mod library;
mod matcher;
mod measures;
mod moves;
mod optimise;
mod prefilter;
mod program;
mod read;
mod relations;
mod scene;
mod terms;

pub use compile::{Compiler, Kind, Variable};
pub use datum::Datum;
pub use fuel::Limits;
pub use library::{Body, Definition, Library, PatternError, primitives};
pub use matcher::Frame;
pub use moves::Moves;
pub use prefilter::{Moment, Prefilter};
pub use program::{Formula, Query};
pub use read::{read, read_with_spans};
pub use scene::{Scene, Threat};

//! The pattern language: conjunctions of relations over pieces and squares, compiled once to a
//! native matcher that holds for either colour. `docs/language.md` is its manual.
//!
//! Every variable holds a square, and a piece is known by the square that it stands on. So each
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
mod relations;
mod sequence;
mod tables;
mod terms;

pub use compile::{Compiler, Kind, Variable};
pub use datum::Datum;
pub use fuel::Limits;
pub use library::{Body, Definition, Library, PatternError, primitives};
pub use matcher::Frame;
pub use moves::Moves;
pub use prefilter::Prefilter;
pub use program::{Formula, Query};
pub use sequence::{Moment, Timeline};
pub use tables::{AttackTables, Threat};

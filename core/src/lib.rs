//! The chess core of Stratagem: positions with history, their text forms, SymBoards, the tracker
//! of pieces, and static board facts.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod budget;
pub mod epd;
pub mod exchange;
pub mod fen;
pub mod files;
pub mod lines;
pub mod maps;
pub mod messages;
pub mod notation;
pub mod parallel;
pub mod perft;
pub mod pgn;
pub mod position;
pub mod records;
pub mod routes;
pub mod sealed;
pub mod symboard;
pub mod text;
pub mod tracker;
pub mod unpack;

pub use budget::{Budget, Exhausted, Stop};
pub use position::{Ending, Position};
pub use symboard::SymBoard;
pub use tracker::{ManId, Tracker};

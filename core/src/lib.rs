//! The chess core of Stratagem: positions with history, FEN, EPD and PGN, SymBoards (a number for
//! each square), piece tracking, SEE, pins and attack maps.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod budget;
pub mod checksummed;
pub mod epd;
pub mod exchange;
pub mod fen;
pub mod files;
pub mod lines;
pub mod maps;
pub mod messages;
pub mod notation;
pub mod perft;
pub mod pgn;
pub mod position;
pub mod records;
pub mod routes;
pub mod symboard;
pub mod text;
pub mod tracker;
pub mod unpack;

pub use budget::{Budget, Exhausted, Stop};
pub use position::{Ending, Position};
pub use symboard::SymBoard;
pub use tracker::{PieceId, Tracker};

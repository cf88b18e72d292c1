//! Why a move is played: evidence, reasons and their tests; reviews of games; and their rendering as
//! text, JSON, PGN, SVG and the data of pages.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod assess;
mod branch;
pub mod checksum;
mod decision;
pub mod diagnosis;
mod diagram;
mod english;
pub mod evidence;
pub mod examples;
mod explanation;
pub mod games;
pub mod narrate;
pub mod opening;
pub mod players;
pub mod profile;
pub mod reasons;
pub mod review;
pub mod scale;
pub mod spans;
mod survey;
mod svg;
mod terminal;
pub mod views;

pub use assess::Assessment;
pub use branch::Branch;
pub use decision::{Decision, Nodes, Note, Source, Survey};
pub use english::{filled, in_words};
pub use explanation::Explanation;
pub use narrate::{Narration, narrate};
pub use svg::{PIECES, is_board_picture};
pub use terminal::{Style, draw_board, heat_map};

//! Why a move is played: evidence, reasons and their tests; reviews of games; and their rendering as
//! text, JSON, PGN, SVG and a page.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod assess;
mod branch;
mod checksum;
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
mod survey;
mod svg;
mod terminal;

pub use assess::Assessment;
pub use branch::Branch;
pub use decision::{Decision, Nodes, Note, Source, Survey};
pub use explanation::Explanation;
pub use narrate::{Narration, narrate};
pub use svg::is_board_picture;
pub use terminal::{Style, draw_board, heat_map};

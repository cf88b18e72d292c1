//! Words and pictures: the narrator of the planner's analyses, reviews of games, and their rendering
//! as text, JSON, PGN, SVG and a page.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod branch;
mod checksum;
mod decision;
pub mod diagnosis;
pub mod examples;
mod explanation;
pub mod games;
mod narrate;
pub mod players;
pub mod review;
mod survey;
mod svg;
mod terminal;
mod text;

pub use branch::Branch;
pub use decision::{Decision, Nodes, Source, Survey};
pub use explanation::Explanation;
pub use narrate::{Narration, Remark, narrate};
pub use svg::is_board_picture;
pub use terminal::{Style, draw_board, heat_map};

//! Explanations, reviews of games and the search for patterns in them; boards for the terminal,
//! as SVG and on a page.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod bindings;
mod checksum;
mod explanation;
pub mod find;
pub mod games;
pub mod players;
pub mod review;
mod survey;
mod svg;
mod terminal;
mod text;

pub use bindings::SECTION;
pub use explanation::{Explanation, Question};
pub use svg::is_board_picture;
pub use terminal::{Style, draw_board};

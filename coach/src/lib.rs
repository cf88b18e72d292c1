//! Explanations as text and JSON, and boards for the terminal and as SVG.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod bindings;
mod explanation;
mod svg;
mod terminal;
mod text;

pub use bindings::SECTION;
pub use explanation::{Explanation, Question};
pub use terminal::{Style, draw_board};

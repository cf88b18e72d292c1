//! Rendering in English. It is the last step, and nothing reads what it writes. With the words that
//! scripts carry, this is all that another language would have to supply for a move.

pub mod assessment;
mod layout;
pub mod lines;
mod material;
mod notes;
pub mod plan;
mod reasons;
pub mod story;
pub mod verdict;

pub use layout::{Row, filled, in_words, rows, sentences, text};
pub use reasons::reason;

/// "this, that and the other".
pub fn joined(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

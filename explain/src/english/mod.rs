//! Rendering in English. It is the last step, and nothing reads what it writes. With the words that
//! scripts carry, this is all that another language would have to supply for a move.

mod layout;
pub mod lines;
mod material;
mod notes;
pub mod plan;
mod reasons;
pub mod verdict;

pub use layout::{filled, in_words, sentences, text};
pub use reasons::reason;

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

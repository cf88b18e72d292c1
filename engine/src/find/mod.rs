//! Finds the positions of games that match a pattern. No Scheme runs, so all cores can work.

mod finder;
mod matcher;
mod output;
mod source;
mod trial;
mod wanted;

pub(crate) use finder::batches;
pub use finder::{Batch, Finder, Scope};
use matcher::{Hit, Matcher};
pub use output::{Exercise, Format};
pub use source::{Entry, Subject, entries};
pub use wanted::Wanted;

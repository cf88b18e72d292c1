//! Rules, plans, the explorer that checks them and the narrator that tells them.
//!
//! Scripts define rules as data. This crate compiles and runs them without the interpreter, and
//! calls back through [`Scripts`] only for guards and knowledge sources.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod campaign;
mod diagnosis;
pub mod examples;
pub mod explore;
pub mod goals;
pub mod narrate;
mod plan;
mod propose;
pub mod rank;
pub mod rules;
mod scripts;

pub use rules::{Knowledge, Rulebook};
pub use scripts::{Advice, GOAL_PLAYER, NoScripts, Scripts};

//! The Scheme host: Steel on a thread of its own, with the core and the planner bound into it.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod allowance;
mod bindings;
mod caller;
mod help;
mod host;
mod interpreter;
mod native;
mod patron;
mod printing;
pub mod source;
mod symbols;
mod task;
mod values;
mod world;

pub use bindings::{DeclaredGene, limits};
pub use caller::Caller;
pub use help::about as help_about;
pub use host::{Host, ScriptError};
pub use native::{Arguments, Native, Outcome, Section, native};
pub use patron::{Patronage, on_behalf_of, patron};
pub use printing::set_printing_is_result;
pub use steel::SteelVal;
pub use task::start_task;
pub use values::{ScriptValue, list, move_value, number, symbol, text, wrap};
pub use world::with_world;

/// The built-in scripts, each with its file name, in the order of loading.
pub fn built_in_scripts() -> impl Iterator<Item = (&'static str, &'static str)> {
    [stratagem_knowledge::SCRIPTS, stratagem_plans::SCRIPTS, stratagem_plans::PLANNERS]
        .into_iter()
        .flatten()
        .copied()
}

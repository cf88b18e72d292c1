//! The Scheme host: Steel on a thread of its own, and all the bindings.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod allowance;
mod bindings;
mod caller;
mod evaluation;
mod faults;
mod help;
mod host;
mod interpreter;
mod loading;
mod native;
mod plan_value;
mod printing;
mod symbols;
mod task;
mod values;
mod world;

pub use bindings::DeclaredGene;
pub use caller::Caller;
pub use host::{Host, ScriptError};
pub use native::{Arguments, Native, NativeResult, Section, native};
pub use printing::{set_printing_is_result, take_open_line};
pub use steel::SteelVal;
use task::start_task;
pub use values::wrap;
use values::{ScriptValue, list, move_value, number, symbol, text};
pub use world::{Origin, with_world};

/// The built-in scripts, each with its file name, in the order of loading.
pub fn built_in_scripts() -> impl Iterator<Item = (&'static str, &'static str)> {
    [
        stratagem_knowledge::SCRIPTS,
        stratagem_plans::SCRIPTS,
        stratagem_models::SCRIPTS,
        stratagem_plans::PLANNERS,
    ]
    .into_iter()
    .flatten()
    .copied()
}

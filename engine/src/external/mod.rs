//! Other engines, as child processes: the judge of `--judge`, and the players of a match.

mod fault;
mod judge;
mod process;
pub mod uci;

pub use fault::{Fault, FaultKind};
pub use judge::ExternalJudge;
pub(crate) use judge::Hired;
pub use process::Process;

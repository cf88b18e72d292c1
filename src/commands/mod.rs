//! The subcommands, and what several of them share.

pub mod assess;
pub mod bench;
pub mod book;
pub mod discover;
pub mod endgame;
pub mod eval;
pub mod evolve;
pub mod explain;
pub mod export;
pub mod find;
pub mod fit;
pub mod games;
pub mod genfens;
pub mod import;
pub mod insights;
pub mod library;
pub mod masters;
pub mod matches;
pub mod mcp;
pub mod perft;
pub mod profile;
pub mod prompt;
pub mod refit;
pub mod review;
pub mod run;
pub mod selfplay;
pub mod serve;
pub mod setup;
pub mod solve;
pub mod study;
pub mod test;
pub mod train;
pub mod tune;
pub mod uci;
pub mod worksheet;
pub mod xboard;

mod batch;
mod input;
mod journal;
mod long_run;
mod output;
mod parallel;
mod positions;
mod stdout;

/// The exit status, or the fault that ends the command.
pub type Status = anyhow::Result<std::process::ExitCode>;

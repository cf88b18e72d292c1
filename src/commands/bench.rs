//! `stratagem bench`.

use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use clap::Args;
use stratagem_search::bench;

use super::Status;

/// The count of nodes is the same on every machine, and changes only when the search does.
#[derive(Args)]
pub struct Options {
    /// The last iteration for each position
    #[arg(default_value_t = bench::DEPTH, value_parser = clap::value_parser!(u8).range(1..=30))]
    depth: u8,
}

pub fn run(options: &Options) -> Status {
    let started = Instant::now();
    let nodes = bench::run(options.depth);
    let speed = nodes as f64 / started.elapsed().as_secs_f64();
    writeln!(std::io::stdout(), "{nodes} nodes {speed:.0} nps")?;
    Ok(ExitCode::SUCCESS)
}

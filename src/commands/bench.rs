//! `stratagem bench`.

use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, ValueEnum};
use stratagem_engine::{Job, Session, Settings};
use stratagem_lisp::Host;
use stratagem_rules::Rulebook;
use stratagem_search::bench;

use super::Status;
use super::setup::WrongCall;

const PLANNER_NODES: u64 = 1_000;
/// Every so many of the rules' examples is a position of the planner's bench.
const EXAMPLE_STRIDE: usize = 4;

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Alpha-beta, on fixed positions to a fixed depth
    Search,
    /// The planner, on examples of the built-in rules
    Plans,
}

/// The count of nodes is the same on every machine, and changes only when the search or the
/// planner does.
#[derive(Args)]
pub struct Options {
    /// The last iteration of the search for each position [default: 14]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=30))]
    depth: Option<u8>,
    /// What is measured
    #[arg(long, value_enum, default_value_t = Mode::Search)]
    mode: Mode,
}

pub fn run(options: &Options) -> Status {
    match (options.mode, options.depth) {
        (Mode::Search, depth) => timed(|| bench::run(depth.unwrap_or(bench::DEPTH)))?,
        (Mode::Plans, None) => {
            let host = Host::start(&[])?;
            host.wake()?;
            let book = host.rulebook();
            timed(|| plan_examples(&host, &book))?
        }
        (Mode::Plans, Some(_)) => Err(WrongCall("a depth goes with --mode search".to_owned()))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn timed(work: impl FnOnce() -> u64) -> Result<()> {
    let started = Instant::now();
    let nodes = work();
    let speed = nodes as f64 / started.elapsed().as_secs_f64();
    Ok(writeln!(std::io::stdout(), "{nodes} nodes {speed:.0} nps")?)
}

fn plan_examples(host: &Host, book: &Rulebook) -> u64 {
    let mode = stratagem_engine::Mode::Plans;
    let settings = Settings { mode, nodes: Some(PLANNER_NODES), ..Settings::default() };
    let examples = book.rules.iter().flat_map(|rule| &rule.examples).step_by(EXAMPLE_STRIDE);
    let mut session = Session::new(host.clone(), settings);
    let decisions =
        examples.filter_map(|example| session.choose(&example.position, Job::default()));
    decisions.map(|decision| decision.nodes.planner).sum()
}

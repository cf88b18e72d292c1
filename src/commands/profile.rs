//! `stratagem profile`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use stratagem_core::Budget;
use stratagem_engine::find;
use stratagem_explain::profile::Profile;
use stratagem_planner::Planner;

use super::Status;
use super::journal::Journal;
use super::setup::ScriptOptions;

#[derive(Args)]
pub struct Options {
    /// Positions, puzzles or games; - reads the standard input
    file: PathBuf,
    /// The planner's nodes for each position
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    nodes: u64,
    /// Stop after so many positions
    #[arg(long, value_name = "N", default_value_t = 500)]
    limit: usize,
    /// Write one JSON object for each rule
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let (host, journal) = (options.scripts.start()?, Journal::counting("positions"));
    let (book, mut scripts) = (host.rulebook(), host.caller());
    let tell = |fault: &String| journal.error(format!("{}, {fault}", options.file.display()));
    let entries = journal.open(&options.file).into_iter().flat_map(find::entries);
    let games = entries.filter_map(|entry| entry.read().inspect_err(tell).ok());
    let positions = games.flat_map(|it| it.game.positions()).filter(|it| it.ending().is_none());
    let mut profile = Profile::new(&book);
    for position in positions.take(options.limit) {
        let planner = Planner::new(&book, &mut scripts, &position, Budget::of_nodes(options.nodes));
        profile.add(&planner.profiled().choose(0));
        journal.progress.inc(1);
    }
    scripts.warn();
    let status = journal.finish();
    match options.json {
        true => profile
            .rows()
            .iter()
            .try_for_each(|row| writeln!(output, "{}", serde_json::json!(row)))?,
        false => write!(output, "{profile}")?,
    }
    Ok(status)
}

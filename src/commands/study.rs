//! `stratagem study`.

use std::io::Write;

use clap::Args;
use stratagem_lab::study::Student;

use super::Status;
use super::batch::BatchOptions;
use super::setup::ScriptOptions;

/// The studies go to the standard output, as EPD that `stratagem fit` reads.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// The nodes of search for each position
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    nodes: u64,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let book = host.rulebook();
    options.batch.run_scripted(
        &host,
        |problem, scripts| Student::new(&book, scripts, options.nodes).study(problem),
        |studies| Ok(studies.iter().try_for_each(|study| writeln!(output, "{study}"))?),
    )
}

//! `stratagem study`.

use std::io::Write;

use clap::Args;
use stratagem_lab::study::Labeller;

use super::Status;
use super::batch::BatchOptions;
use super::setup::ScriptOptions;

/// The studies go to the standard output, as EPD that `stratagem fit` reads.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// The nodes of search for each position: no iteration begins past half of them, and none runs past three times as many
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    nodes: u64,
    /// Study no positions but the problems' own, and keep those whose move search finds better than every other by so many of the evaluation's own centipawns
    #[arg(long, value_name = "CP")]
    margin: Option<u16>,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let book = host.rulebook();
    options.batch.run_scripted(
        &host,
        |problem, scripts| {
            let labeller = Labeller::new(&book, scripts, options.nodes);
            match options.margin {
                Some(margin) => Vec::from_iter(labeller.clearly_best(problem, margin.into())),
                None => labeller.study(problem),
            }
        },
        |studies| Ok(studies.iter().try_for_each(|study| writeln!(output, "{study}"))?),
    )
}

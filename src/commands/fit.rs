//! `stratagem fit`.

use std::io::Write;

use clap::Args;
use stratagem_lab::fit;

use super::Status;
use super::batch::BatchOptions;
use super::setup::ScriptOptions;

/// The weights go to the standard output, as a script that --load reads.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let (book, mut lessons) = (host.rulebook(), Vec::new());
    let status = options.batch.run_scripted(
        &host,
        |problem, scripts| fit::lessons(&book, scripts, problem),
        |more| {
            lessons.extend(more);
            Ok(())
        },
    )?;
    anyhow::ensure!(
        !lessons.is_empty(),
        "{} holds no problem to learn from",
        options.batch.file.display()
    );
    write!(output, "{}", fit::fit(&book, &lessons))?;
    Ok(status)
}

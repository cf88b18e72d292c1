//! `stratagem fit`.

use std::io::Write;
use std::process::ExitCode;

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
    let (book, mut lessons, mut status) = (host.rulebook(), Vec::new(), ExitCode::SUCCESS);
    let learn = |problem| {
        let mut scripts = host.caller();
        let lessons = fit::lessons(&book, &mut scripts, &problem);
        scripts
            .into_complaints()
            .iter()
            .for_each(|complaint| eprintln!("warning: {}: {complaint}", problem.id));
        lessons
    };
    options.batch.run(false, learn, |result| {
        match result {
            Ok(more) => lessons.extend(more),
            Err(fault) => {
                eprintln!("error: {fault}");
                status = ExitCode::FAILURE;
            }
        }
        Ok(())
    })?;
    anyhow::ensure!(
        !lessons.is_empty(),
        "{} holds no problem to learn from",
        options.batch.file.display()
    );
    write!(output, "{}", fit::fit(&book, &lessons))?;
    Ok(status)
}

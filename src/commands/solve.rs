//! `stratagem solve`.

use std::io::Write;
use std::process::ExitCode;

use clap::Args;
use stratagem_lab::solve::{Attempt, Solver};
use stratagem_lab::tally::{Tally, cause_in_words};

use super::Status;
use super::batch::BatchOptions;
use super::setup::PlayerOptions;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// Write one JSON object for each problem, and a last one with the totals
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let (host, settings) = options.player.start()?;
    let (book, mut tally, mut status) = (host.rulebook(), Tally::default(), ExitCode::SUCCESS);
    let attempt = |problem| {
        let mut scripts = host.caller();
        let attempt =
            Solver { book: &book, scripts: &mut scripts, settings: &settings }.attempt(problem);
        scripts
            .into_complaints()
            .iter()
            .for_each(|complaint| eprintln!("warning: {}: {complaint}", attempt.id));
        attempt
    };
    options.batch.run(settings.time_limit().is_some(), attempt, |result| {
        let line = match result {
            Ok(attempt) => {
                tally.add(&attempt);
                if options.json {
                    Some(serde_json::to_string(&attempt)?)
                } else {
                    miss_in_words(&attempt)
                }
            }
            Err(fault) => {
                eprintln!("error: {fault}");
                status = ExitCode::FAILURE;
                options.json.then(|| serde_json::json!({ "error": fault }).to_string())
            }
        };
        Ok(line.into_iter().try_for_each(|line| writeln!(output, "{line}"))?)
    })?;
    anyhow::ensure!(
        tally.all.total > 0,
        "{} holds no problem to solve",
        options.batch.file.display()
    );
    let totals = if options.json {
        serde_json::json!({ "totals": tally }).to_string()
    } else {
        tally.to_string()
    };
    writeln!(output, "{totals}")?;
    Ok(status)
}

fn miss_in_words(attempt: &Attempt) -> Option<String> {
    let miss = attempt.miss.as_ref()?;
    let cause =
        miss.cause.map_or_else(String::new, |cause| format!(" ({})", cause_in_words(cause)));
    let played = miss.played.as_deref().unwrap_or("nothing");
    Some(format!(
        "{}: played {played}, not {}{cause}, in {}",
        attempt.id.escape_debug(),
        miss.expected,
        miss.fen
    ))
}

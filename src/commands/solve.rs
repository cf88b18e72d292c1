//! `stratagem solve`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use stratagem_core::messages;
use stratagem_core::text::printable;
use stratagem_engine::{Mode, Session, Settings};
use stratagem_lab::solve::{Attempt, Solver};
use stratagem_lab::suite::Problem;
use stratagem_lab::tally::{Tally, cause_in_words};
use stratagem_lisp::Host;

use super::Status;
use super::batch::BatchOptions;
use super::setup::PlayerOptions;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// Solve each problem with this script and without, and list those that it wins and loses
    #[arg(long, value_name = "SCRIPT")]
    compare: Option<PathBuf>,
    /// Write one JSON object for each problem, and a last one with the totals
    #[arg(long)]
    json: bool,
    /// Write only the misses, as EPD that discover reads; the totals go to the standard error
    #[arg(long, conflicts_with_all = ["json", "compare"])]
    epd: bool,
    #[command(flatten)]
    player: PlayerOptions,
}

/// The problems that a script has changed.
#[derive(Default, serde::Serialize)]
struct Changes {
    won: Vec<String>,
    lost: Vec<String>,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let player = options.player.start_with(options.compare.as_deref())?;
    if player.1.mode == Mode::Plans {
        // The goal player is asked as soon as a position is calm.
        player.0.wake_in_background();
    }
    let plain = options.compare.as_ref().map(|_| options.player.start()).transpose()?;
    let (mut tally, mut changes, mut status) =
        (Tally::default(), Changes::default(), ExitCode::SUCCESS);
    let both = |problem: Problem| {
        let without = plain.as_ref().map(|plain| attempt(plain, problem.clone()));
        (attempt(&player, problem), without)
    };
    options.batch.run(player.1.time_limit().is_some(), both, |result| {
        let line = match result {
            Ok((attempt, without)) => {
                tally.add(&attempt);
                let change = without.as_ref().and_then(|without| changes.add(&attempt, without));
                options.line(&attempt, without.as_ref(), change)?
            }
            Err(fault) => {
                messages::error(&fault);
                status = ExitCode::FAILURE;
                options.json.then(|| json!({ "error": fault }).to_string())
            }
        };
        Ok(line.into_iter().try_for_each(|line| writeln!(output, "{line}"))?)
    })?;
    let file = options.batch.file.display();
    anyhow::ensure!(tally.all.total > 0, "{file} holds no problem to solve");
    match options.totals(&tally, &changes) {
        totals if options.epd => messages::tell(&totals),
        totals => writeln!(output, "{totals}")?,
    }
    Ok(status)
}

fn attempt((host, settings): &(Host, Settings), problem: Problem) -> Attempt {
    let mut session = Session::new(host.clone(), settings.clone());
    let attempt = Solver::new(&mut session).attempt(problem);
    session
        .take_warnings()
        .iter()
        .for_each(|it| messages::warn(format_args!("{}: {it}", attempt.id)));
    attempt
}

impl Options {
    fn line(
        &self,
        attempt: &Attempt,
        without: Option<&Attempt>,
        change: Option<String>,
    ) -> Result<Option<String>> {
        Ok(match (self.json, without) {
            (false, None) if self.epd => attempt.miss.as_ref().and_then(|miss| miss.record.clone()),
            (false, None) => miss_in_words(attempt),
            (false, Some(_)) => change,
            (true, None) => Some(serde_json::to_string(attempt)?),
            (true, Some(without)) => {
                let mut record = serde_json::to_value(attempt)?;
                record["without"] = serde_json::to_value(without)?;
                Some(record.to_string())
            }
        })
    }

    fn totals(&self, tally: &Tally, changes: &Changes) -> String {
        match (self.json, &self.compare) {
            (false, None) => tally.to_string(),
            (false, Some(script)) => format!("{tally}\n{}", changes.in_words(script)),
            (true, None) => json!({ "totals": tally }).to_string(),
            (true, Some(_)) => json!({ "totals": tally, "changes": changes }).to_string(),
        }
    }
}

impl Changes {
    /// A line about the miss, if only one of the two runs has solved a problem.
    fn add(&mut self, with: &Attempt, without: &Attempt) -> Option<String> {
        let (list, verdict, miss) = match (with.solved, without.solved) {
            (true, false) => (&mut self.won, "won ", without),
            (false, true) => (&mut self.lost, "lost", with),
            _ => return None,
        };
        list.push(with.id.clone());
        Some(format!("{verdict} {}", miss_in_words(miss)?))
    }

    fn in_words(&self, script: &Path) -> String {
        format!(
            "{} wins {} and loses {}.",
            printable(&script.to_string_lossy()),
            self.won.len(),
            self.lost.len()
        )
    }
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

//! Works through the problems of a file on several threads, in order and with progress.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use stratagem_core::messages;
use stratagem_lab::suite::{self, Problem};
use stratagem_lisp::Host;
use stratagem_planner::Scripts;

use super::journal::Journal;
use super::{input, parallel};

#[derive(Args)]
pub struct BatchOptions {
    /// An EPD suite, a Lichess puzzle CSV, or games; - reads the standard input
    pub file: PathBuf,
    /// Stop after this many problems
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Of games, take about one move in so many
    #[arg(long, value_name = "N", default_value = "10")]
    every: NonZeroU64,
    /// The threads to use [default: all cores, or one under a time limit]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl BatchOptions {
    /// The same options for another file, with a limit unless one was given.
    pub fn for_file(&self, file: PathBuf, limit: usize) -> BatchOptions {
        BatchOptions { file, limit: self.limit.or(Some(limit)), ..*self }
    }

    /// Hands each result, or the message for a bad line, to `consume` in the order of the file.
    pub fn run<T: Send>(
        &self,
        is_timed: bool,
        work: impl Fn(Problem) -> T + Sync,
        mut consume: impl FnMut(Result<T, String>) -> Result<()>,
    ) -> Result<()> {
        let problems = suite::read(input::lines(&self.file)?, self.every.get())
            .take(self.limit.unwrap_or(usize::MAX));
        let jobs =
            self.jobs.map_or(if is_timed { 1 } else { parallel::cores() }, NonZeroUsize::get);
        let journal = Journal::counting("done");
        parallel::in_order(
            problems,
            jobs,
            |entry| entry.map(|(problem, warnings)| (work(problem), warnings)),
            |result| {
                journal.progress.inc(1);
                result.iter().for_each(|(_, warnings)| journal.warn(&self.file, warnings));
                let result = result
                    .map(|(done, _)| done)
                    .map_err(|fault| format!("{}, {fault}", self.file.display()));
                journal.progress.suspend(|| consume(result))
            },
        )
    }

    /// The same for untimed work that runs scripts. It reports their complaints and the bad lines.
    pub fn run_scripted<T: Send>(
        &self,
        host: &Host,
        work: impl Fn(&Problem, &mut dyn Scripts) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<ExitCode> {
        let mut status = ExitCode::SUCCESS;
        let work = |problem: Problem| {
            let mut scripts = host.caller();
            let result = work(&problem, &mut scripts);
            let warn = |complaint| messages::warn(format_args!("{}: {complaint}", problem.id));
            scripts.take_complaints().into_iter().for_each(warn);
            result
        };
        self.run(false, work, |result| {
            result.map(&mut consume).unwrap_or_else(|fault| {
                messages::error(fault);
                status = ExitCode::FAILURE;
                Ok(())
            })
        })?;
        Ok(status)
    }
}

//! Works through the problems of a file on several threads, in order and with progress.

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use stratagem_lab::suite::{self, Problem};
use stratagem_lisp::Host;
use stratagem_planner::Scripts;

use super::files;

#[derive(Args)]
pub struct BatchOptions {
    /// An EPD suite, a Lichess puzzle CSV, or games in a file whose name ends in .pgn; - reads the standard input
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
    fn problems(&self) -> Result<Box<dyn Iterator<Item = Result<Problem, String>> + Send>> {
        let lines = files::lines(&self.file)?;
        Ok(match self.file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn")) {
            true => Box::new(suite::read_games(lines, self.every.get())),
            false => Box::new(suite::read(lines)),
        })
    }

    /// Hands each result, or the message for a bad line, to `consume` in the order of the file.
    pub fn run<T: Send>(
        &self,
        is_timed: bool,
        work: impl Fn(Problem) -> T + Sync,
        mut consume: impl FnMut(Result<T, String>) -> Result<()>,
    ) -> Result<()> {
        let problems =
            Mutex::new(self.problems()?.take(self.limit.unwrap_or(usize::MAX)).enumerate());
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs =
            self.jobs.map_or(if is_timed { 1 } else { cores }, NonZeroUsize::get).min(4 * cores);
        let progress = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{spinner} {pos} done in {elapsed}")?);
        let next = || problems.lock().ok()?.next();
        let result = std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; jobs] {
                let (next, work) = (&next, &work);
                scope.spawn(move || {
                    std::iter::from_fn(next)
                        .try_for_each(|(index, problem)| sender.send((index, problem.map(work))))
                });
            }
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (index, result) in results {
                waiting.insert(index, result);
                while let Some(result) = waiting.remove(&due) {
                    progress.suspend(|| {
                        consume(result.map_err(|fault| format!("{}, {fault}", self.file.display())))
                    })?;
                    progress.inc(1);
                    due += 1;
                }
            }
            Ok(())
        });
        progress.finish_and_clear();
        result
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
            let warn = |complaint| eprintln!("warning: {}: {complaint}", problem.id);
            scripts.into_complaints().into_iter().for_each(warn);
            result
        };
        self.run(false, work, |result| {
            result.map(&mut consume).unwrap_or_else(|fault| {
                eprintln!("error: {fault}");
                status = ExitCode::FAILURE;
                Ok(())
            })
        })?;
        Ok(status)
    }
}

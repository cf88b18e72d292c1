//! `stratagem refit`.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use stratagem_core::messages;
use stratagem_lab::fit::HEADER;
use stratagem_lab::refit::{FILES, InputFile, Refit, RefitConfig, RefitEvent};
use tempfile::NamedTempFile;

use super::journal::Journal;
use super::output::{Force, Kind, Output, cannot_write, start_of};
use super::parallel::cores;
use super::setup::ScriptOptions;
use super::{Status, input};

const WEIGHTS: Kind =
    Kind { name: "a script of fitted weights", is_own: |path| start_of(path).starts_with(HEADER) };

/// It writes six scripts that --load reads, each as its stage ends. Later stages use the weights of
/// earlier ones.
#[derive(Args)]
pub struct Options {
    /// A Lichess puzzle CSV, with ratings and themes
    puzzles: PathBuf,
    /// A PGN file of strong players' games
    games: PathBuf,
    /// The folder to write to; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// For a quick trial: each stage takes at most so many puzzles, moves or studies
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let copies = [input::copy_of_pipe(&options.puzzles)?, input::copy_of_pipe(&options.games)?];
    let mut outputs = options.claim_outputs()?;
    let config = RefitConfig {
        puzzles: input_file(&options.puzzles, &copies[0]),
        games: input_file(&options.games, &copies[1]),
        limit: options.limit.map_or(usize::MAX, NonZeroUsize::get),
        threads: options.jobs.map_or_else(cores, NonZeroUsize::get),
    };
    let (host, journal) = (options.scripts.start()?, Journal::counting("done"));
    Refit::new(&host, config, &mut |event| show(event, &journal)).run(|file, script| {
        let output = outputs.get_mut(file).expect("every file was claimed");
        output.write(script.as_bytes())?;
        let path = output.path().display();
        journal.progress.suspend(|| messages::tell(format_args!("wrote {path}")));
        anyhow::Ok(())
    })?;
    Ok(journal.finish())
}

impl Options {
    /// All at the start, so that an hour's work is not lost to a file that may not be replaced.
    fn claim_outputs(&self) -> Result<HashMap<&'static str, Output>> {
        let inputs = [self.puzzles.clone(), self.games.clone()];
        let mut outputs = self.force.outputs([&inputs[..], &self.scripts.scripts()].concat());
        std::fs::create_dir_all(&self.out).with_context(|| cannot_write(&self.out))?;
        let claim = |file| Ok((file, outputs.claim(&self.out.join(file), WEIGHTS)?.held()?));
        FILES.into_iter().map(claim).collect()
    }
}

fn input_file<'a>(name: &'a Path, copy: &'a Option<NamedTempFile>) -> InputFile<'a> {
    InputFile { name, path: copy.as_ref().map_or(name, NamedTempFile::path) }
}

/// Each piece of work gets a whole line, so that a log shows the progress as well as a terminal.
fn show(event: RefitEvent, journal: &Journal) {
    match event {
        RefitEvent::Begun(work) => {
            journal.progress.suspend(|| messages::tell(work));
            journal.progress.reset();
        }
        RefitEvent::ProblemDone => journal.progress.inc(1),
        RefitEvent::Warning(warning) => journal.progress.suspend(|| messages::warn(warning)),
        RefitEvent::BadInput(fault) => journal.error(fault),
    }
}

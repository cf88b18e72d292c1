//! `stratagem worksheet`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use stratagem_app::worksheet::Worksheet;
use stratagem_app::{Coach, pages};
use stratagem_core::messages;
use stratagem_engine::Settings;
use tempfile::NamedTempFile;

use super::journal::Journal;
use super::library::LibraryOptions;
use super::output::{Force, Kind};
use super::setup::{ScriptOptions, WrongCall};
use super::{Status, input};

const WORKSHEET: Kind = Kind {
    name: "an unedited worksheet",
    is_own: |path| std::fs::read_to_string(path).is_ok_and(|it| pages::is_worksheet(&it)),
};

#[derive(Args)]
pub struct Options {
    /// Such as fork, pin or backRankMate
    motif: String,
    /// PGN files to take the positions from [default: the library]
    files: Vec<PathBuf>,
    /// How many diagrams
    #[arg(long, value_name = "N", default_value_t = 6)]
    count: usize,
    /// Write the page to this file [default: the standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    library: LibraryOptions,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let inputs = [
        options.files.clone(),
        options.scripts.scripts(),
        Vec::from_iter(options.library.path().ok()),
    ]
    .concat();
    let file = options
        .out
        .as_ref()
        .map(|it| options.force.outputs(inputs).claim(it, WORKSHEET))
        .transpose()?;
    let mut output = crate::platform::claim_stdout()?;
    let (coach, journal) =
        (Coach::new(options.scripts.start()?, Settings::default()), Journal::counting("diagrams"));
    let mut sheet = Worksheet::on(&coach, &options.motif, options.count)
        .map_err(|it| WrongCall(it.to_string()))?;
    let sources = options.sources()?;
    for (is_missed, (name, copy)) in
        [false, true].into_iter().flat_map(|it| sources.iter().map(move |source| (it, source)))
    {
        if !sheet.is_full() {
            sheet.fill(
                &coach,
                input::lines(copy.as_ref().map_or(name, |it| it.path()))?,
                is_missed,
            )?;
            sheet
                .faults
                .drain(..)
                .for_each(|fault| journal.error(format!("{}, {fault}", name.display())));
            journal.progress.set_position(sheet.problems.len() as u64);
        }
    }
    let (status, page) = (journal.finish(), pages::worksheet(&sheet));
    ensure!(
        !sheet.problems.is_empty(),
        "the games have no position in which {} works",
        options.motif
    );
    match file {
        Some(mut file) => file.write(page.as_bytes())?,
        None => output.write_all(page.as_bytes())?,
    }
    if !sheet.is_full() {
        messages::tell(format_args!(
            "The games have only {} of the {} positions.",
            sheet.problems.len(),
            options.count
        ));
    }
    Ok(status)
}

impl Options {
    /// Each is read twice, so a pipe and the library have a copy.
    fn sources(&self) -> Result<Vec<(PathBuf, Option<NamedTempFile>)>> {
        if !self.files.is_empty() {
            return self
                .files
                .iter()
                .map(|it| Ok((it.clone(), input::copy_of_pipe(it)?)))
                .collect();
        }
        let mut copy = NamedTempFile::new()?;
        self.library.existing()?.export(&mut copy)?;
        Ok(vec![(self.library.path()?, Some(copy))])
    }
}

//! `stratagem run`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::Status;
use super::setup::ScriptOptions;

#[derive(Args)]
pub struct Options {
    file: PathBuf,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    options.scripts.start()?.load(&options.file)?;
    Ok(ExitCode::SUCCESS)
}

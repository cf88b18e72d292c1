//! `stratagem run`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::Status;
use super::setup::ScriptOptions;

#[derive(Args)]
pub struct Options {
    file: PathBuf,
    /// What the script gets from (command-line); put -- before any that start with a dash
    arguments: Vec<String>,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let (host, script) = (options.scripts.start()?, options.file.display().to_string());
    host.with_world(|world| world.command_line = [&[script], &options.arguments[..]].concat());
    host.load(&options.file)?;
    Ok(ExitCode::SUCCESS)
}

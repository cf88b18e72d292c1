//! `stratagem eval`.

use std::io::Write;
use std::process::ExitCode;

use clap::Args;

use super::Status;
use super::setup::ScriptOptions;

#[derive(Args)]
pub struct Options {
    #[arg(allow_negative_numbers = true)]
    expression: String,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    if let Some(value) = options.scripts.start()?.evaluate("expression", &options.expression)? {
        writeln!(std::io::stdout(), "{value}")?;
    }
    Ok(ExitCode::SUCCESS)
}

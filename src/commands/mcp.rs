//! `stratagem mcp`.

use std::process::ExitCode;

use clap::Args;
use stratagem_app::Coach;

use super::Status;
use super::setup::{EngineOptions, JudgeOptions};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    judge: JudgeOptions,
}

pub fn run(options: &Options) -> Status {
    let output = crate::platform::claim_stdout()?;
    let (host, settings) = options.engine.start()?;
    stratagem_app::mcp::serve(
        Coach::new(host, options.judge.added_to(settings)?),
        output.as_file()?,
    )?;
    Ok(ExitCode::SUCCESS)
}

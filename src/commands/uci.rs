//! `stratagem uci`.

use std::io::{self, Write};
use std::process::ExitCode;

use stratagem_core::text::Lines;
use stratagem_protocols::{Input, uci};

use super::Status;
use super::setup::PlayerOptions;

pub fn run(options: &PlayerOptions) -> Status {
    serve(options, Lines::interactive(io::stdin()), crate::platform::claim_stdout()?)
}

pub fn serve(options: &PlayerOptions, input: impl Input, output: impl Write) -> Status {
    let (host, settings) = options.start_awake()?;
    uci::serve(host, settings, input, output)?;
    Ok(ExitCode::SUCCESS)
}

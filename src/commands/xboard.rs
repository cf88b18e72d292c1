//! `stratagem xboard`.

use std::process::ExitCode;

use stratagem_core::text::Lines;
use stratagem_player::xboard;

use super::Status;
use super::setup::PlayerOptions;

pub fn run(options: &PlayerOptions) -> Status {
    let output = crate::platform::claim_stdout()?;
    let (host, settings) = options.start()?;
    xboard::serve(host, settings, Lines::undecoded(std::io::stdin()), output)?;
    Ok(ExitCode::SUCCESS)
}

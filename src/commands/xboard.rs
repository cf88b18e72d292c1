//! `stratagem xboard`.

use std::io::{self, Write};
use std::iter::Peekable;
use std::process::ExitCode;

use stratagem_core::text::Lines;
use stratagem_protocols::xboard;

use super::Status;
use super::setup::PlayerOptions;
use crate::platform::{MessageFilter, claim_stdout};

pub fn run(options: &PlayerOptions) -> Status {
    serve(options, Lines::interactive(io::stdin()).peekable(), claim_stdout()?)
}

pub fn serve(
    options: &PlayerOptions,
    mut input: Peekable<Lines>,
    mut output: impl Write,
) -> Status {
    // xboard reads the error output as protocol, so a script's printing could resign the game.
    let _filter = MessageFilter::start(xboard::comment)?;
    xboard::ask_for_patience(&mut input, &mut output)?;
    let (host, settings) = options.start_awake()?;
    xboard::serve(host, settings, input, output)?;
    Ok(ExitCode::SUCCESS)
}

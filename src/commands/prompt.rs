//! `stratagem` alone: the prompt, or the protocol that its first line names.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use stratagem_core::text::Lines;
use stratagem_protocols::{uci, xboard};
use stratagem_repl::{Exit, Prompt, protocol_of, run_in_terminal, run_piped};

use super::Status;
use super::setup::PlayerOptions;
use crate::platform::{claim_stdout, release_stdout};

pub fn run(options: &PlayerOptions) -> Status {
    if io::stdin().is_terminal() { in_terminal(options) } else { piped(options) }
}

fn in_terminal(options: &PlayerOptions) -> Status {
    let (host, settings) = options.start_awake()?;
    let mut prompt = Prompt::new(host.clone(), settings.clone(), options.engine.scripts.scripts());
    let lines = Lines::interactive(io::stdin());
    match run_in_terminal(&mut prompt)? {
        Exit::Finished => {}
        Exit::Xboard => xboard::serve(host, settings, lines, claim_stdout()?)?,
        Exit::Uci => {
            // The line editor has taken the line that wants an answer.
            let input = std::iter::once((0, Ok("uci".to_owned()))).chain(lines);
            uci::serve(host, settings, input, claim_stdout()?)?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The first line is read before anything is loaded, since xboard does not wait long for an answer.
fn piped(options: &PlayerOptions) -> Status {
    let (output, mut lines) = (claim_stdout()?, Lines::new(io::stdin()).peekable());
    match protocol_of(&mut lines) {
        Some(Exit::Xboard) => super::xboard::serve(options, lines, output),
        Some(Exit::Uci) => super::uci::serve(options, lines, output),
        _ => {
            let (host, settings) = options.start_awake()?;
            release_stdout(output)?;
            run_piped(&mut Prompt::new(host, settings, options.engine.scripts.scripts()), lines)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

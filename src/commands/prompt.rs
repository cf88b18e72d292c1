//! `stratagem` alone: the prompt, or the protocol that its first line names.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use stratagem_core::text::Lines;
use stratagem_player::xboard;
use stratagem_repl::{Exit, Prompt, run_in_terminal, run_piped};

use super::Status;
use super::setup::PlayerOptions;

pub fn run(options: &PlayerOptions) -> Status {
    let is_terminal = io::stdin().is_terminal();
    // Until the first line is read, the reader may be an interface that must not see a script print.
    let output = (!is_terminal).then(crate::platform::claim_stdout).transpose()?;
    let (host, settings) = options.start()?;
    output.map(crate::platform::release_stdout).transpose()?;
    let mut prompt = Prompt::new(host.clone(), settings.clone(), options.scripts.scripts());
    let mut lines = Lines::new(io::stdin());
    match if is_terminal {
        run_in_terminal(&mut prompt)?
    } else {
        run_piped(&mut prompt, &mut lines)?
    } {
        Exit::Finished => {}
        Exit::Xboard => xboard::serve(host, settings, lines, crate::platform::claim_stdout()?)?,
        Exit::Uci => anyhow::bail!("Stratagem speaks the xboard protocol, not UCI"),
    }
    Ok(ExitCode::SUCCESS)
}

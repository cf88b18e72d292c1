//! `stratagem serve`.

use std::io::Write;
use std::process::ExitCode;

use clap::Args;
use stratagem_app::Coach;
use stratagem_app::server::Server;
use stratagem_core::messages;

use super::Status;
use super::library::LibraryOptions;
use super::setup::{EngineOptions, JudgeOptions};

#[derive(Args)]
pub struct Options {
    /// The port on this machine; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    #[command(flatten)]
    library: LibraryOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    judge: JudgeOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let (host, settings) = options.engine.start()?;
    // Compiling the rules now keeps it out of the first answer.
    host.rulebook();
    let coach = Coach::new(host, options.judge.added_to(settings)?);
    let server = Server::bind(
        options.port,
        options.library.place()?,
        coach,
        options.engine.scripts.scripts(),
    )?;
    writeln!(output, "{}", server.address())?;
    messages::tell("Stratagem is at that address until you press Ctrl-C.");
    if !options.no_browser && open::that_detached(server.address()).is_err() {
        messages::warn("no browser could be started, so open the address yourself");
    }
    server.run()?;
    Ok(ExitCode::SUCCESS)
}

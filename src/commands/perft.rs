//! `stratagem perft`.

use std::io::Write;
use std::process::ExitCode;

use clap::Args;
use stratagem_core::notation::coordinates;
use stratagem_core::perft;

use super::Status;
use super::setup::position_from;

#[derive(Args)]
pub struct Options {
    /// In plies; past 12 the count would take years
    #[arg(value_parser = clap::value_parser!(u32).range(..=12))]
    depth: u32,
    /// A FEN, quoted or not [default: the start position]
    fen: Vec<String>,
}

/// The count for each move is printed as it is known, which shows the progress.
pub fn run(options: &Options) -> Status {
    let position = position_from(&options.fen)?;
    let mut total = u64::from(options.depth == 0);
    for (legal, count) in perft::divide(position.chess(), options.depth) {
        writeln!(std::io::stdout(), "{} {count}", coordinates(position.chess(), legal))?;
        total += count;
    }
    writeln!(std::io::stdout(), "{total}")?;
    Ok(ExitCode::SUCCESS)
}

//! `stratagem export`.

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use stratagem_app::Fault;

use super::Status;
use super::library::LibraryOptions;

pub fn run(options: &LibraryOptions) -> Status {
    let mut output = BufWriter::new(std::io::stdout().lock());
    match options.existing()?.export(&mut output) {
        // As it is, so that a reader who has seen enough is known as one.
        Err(Fault::Io(fault)) => Err(fault)?,
        result => result?,
    }
    output.flush()?;
    Ok(ExitCode::SUCCESS)
}

//! The Universal Chess Interface.

mod command;
mod dialogue;
mod output;

use std::io::{self, Write};

use stratagem_lisp::Host;

use crate::driver::Engine;
use crate::{Input, Settings};

/// Plays until `quit` or the end of the input.
pub fn serve(
    host: Host,
    settings: Settings,
    input: impl Input,
    output: impl Write,
) -> io::Result<()> {
    dialogue::Dialogue::new(Engine::new(host, settings, input)?, output).run()
}

//! Messages on the error output. A closed one costs the message and not the work, and no control
//! character of a file's name or text reaches the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::printable_lines;

pub fn tell(message: impl Display) {
    let text = printable_lines(&message.to_string()) + "\n";
    // There is nowhere left to report this failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

pub fn error(message: impl Display) {
    tell(format_args!("error: {message}"));
}

//! The xboard protocol (CECP version 2).

mod clock;
mod command;
mod dialogue;
mod editor;
mod game;
mod output;
mod play;

use std::io::{self, Write};
use std::iter::Peekable;

use stratagem_core::text::Lines;
use stratagem_lisp::Host;

use crate::driver::{Engine, send_line, split_word};
use crate::{Input, Settings};

pub use output::comment;

/// Call this before loading anything: an interface waits only two seconds for the features.
pub fn ask_for_patience(input: &mut Peekable<Lines>, output: &mut impl Write) -> io::Result<()> {
    let starts = |(_, line): &(usize, io::Result<String>), words: &[&str]| {
        line.as_ref().is_ok_and(|line| words.contains(&split_word(line).0))
    };
    while input.next_if(|line| starts(line, &["", "xboard"])).is_some() {}
    match input.peek().is_some_and(|line| starts(line, &["protover"])) {
        true => send_line(output, "feature done=0"),
        false => Ok(()),
    }
}

/// Plays until `quit` or the end of the input.
pub fn serve(
    host: Host,
    settings: Settings,
    input: impl Input,
    output: impl Write,
) -> io::Result<()> {
    dialogue::Dialogue::new(Engine::new(host, settings, input)?, output).run()
}

//! The xboard protocol (CECP version 2).
//!
//! Input, thinking and the session each have a thread, and the first two report to the last.

mod command;
mod session;
mod thinker;

use std::io::{self, Write};
use std::sync::mpsc;

use stratagem_core::text::Lines;
use stratagem_lisp::Host;

use crate::{Decision, Report, Settings};

enum Event {
    Line(String),
    EndOfInput,
    Progress(Report),
    Decided(Box<Option<Decision>>),
}

/// Plays until `quit` or the end of the input.
pub fn serve(host: Host, settings: Settings, input: Lines, output: impl Write) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let reader = sender.clone();
    std::thread::spawn(move || {
        let mut lines =
            input.map_while(|(_, line)| line.inspect_err(|error| eprintln!("error: {error}")).ok());
        let _ = lines
            .try_for_each(|line| reader.send(Event::Line(line)))
            .and_then(|()| reader.send(Event::EndOfInput));
    });
    session::Session::new(host, settings, sender, output).run(&events)
}

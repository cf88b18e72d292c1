//! The interactive prompt: a game to play with, and Scheme.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod commands;
mod editor;
mod playing;
mod prompt;
mod replay;

use std::io::{self, Write};
use std::iter::Peekable;

use stratagem_core::messages;
use stratagem_core::text::Lines;
use stratagem_lisp::{Section, SteelVal, native, with_world, wrap};

pub use editor::run_in_terminal;
pub use prompt::Prompt;

/// Why the prompt ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Finished,
    /// The first line was `xboard`.
    Xboard,
    /// The first line was `uci`.
    Uci,
}

fn protocol(first_line: &str) -> Option<Exit> {
    match first_line.trim() {
        "xboard" => Some(Exit::Xboard),
        "uci" => Some(Exit::Uci),
        _ => None,
    }
}

/// The protocol that the first line with any text names. That line is left to be read.
pub fn protocol_of(lines: &mut Peekable<Lines>) -> Option<Exit> {
    while lines
        .next_if(|(_, line)| line.as_ref().is_ok_and(|line| line.trim().is_empty()))
        .is_some()
    {}
    protocol(lines.peek()?.1.as_ref().ok()?)
}

/// Reads from a pipe or a file, with no prompt and no editing. A fault does not end it.
pub fn run_piped(prompt: &mut Prompt, lines: Peekable<Lines>) -> io::Result<()> {
    let mut entry = String::new();
    for (number, line) in lines {
        let Ok(line) =
            line.map_err(|fault| messages::error(format_args!("line {number}: {fault}")))
        else {
            entry.clear();
            continue;
        };
        entry = entry + &line + "\n";
        if prompt::is_complete(&entry) && !prompt.respond(&std::mem::take(&mut entry))? {
            return Ok(());
        }
    }
    prompt.respond(&entry)?;
    io::stdout().flush()
}

#[rustfmt::skip]
pub const SECTION: Section = Section { title: "The game at the prompt", natives: &[
    native("(current-position)", "The position of the game at the prompt.", |_| Ok(wrap(with_world(|world| world.game.clone())))),
    native("(set-current-position! position)", "Makes a position the game at the prompt.", |arguments| {
        let position = arguments.position(0)?;
        with_world(|world| world.game = position);
        Ok(SteelVal::Void)
    }),
]};

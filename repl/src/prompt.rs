//! Tells what an entry is (a command, a FEN, moves or Scheme) and answers it.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use stratagem_core::notation::{MoveError, play_moves};
use stratagem_core::text::suggestion;
use stratagem_core::{Position, fen, messages};
use stratagem_engine::Settings;
use stratagem_explain::{Style, draw_board};
use stratagem_lisp::Host;
use stratagem_rules::reader;

use crate::commands::{COMMANDS, Command};
use crate::playing::{self, Playing};
use crate::replay::Replay;

/// The text to show, or what went wrong.
pub(crate) type Reply = Result<String, String>;

pub struct Prompt {
    pub(crate) host: Host,
    pub(crate) settings: Settings,
    pub(crate) style: Style,
    /// The scripts that `reload` loads again.
    pub(crate) scripts: Vec<PathBuf>,
    /// The game that `open` has read.
    pub(crate) replay: Option<Replay>,
    pub(crate) playing: Playing,
    /// The entries that have changed the knowledge, which `reload` must not lose.
    typed: Vec<String>,
    /// The Scheme names that the user did not define. Commands and moves go before these.
    given_names: HashSet<String>,
}

fn is_scheme(entry: &str) -> bool {
    entry.trim_start().starts_with(['(', '\'', '`', '#', ';', '"', '[']) && !is_fen(entry)
}

fn is_fen(entry: &str) -> bool {
    let entry = entry.trim_start().trim_start_matches("[FEN").trim_start_matches([' ', '"', '\'']);
    let first = entry.split_whitespace().next().unwrap_or_default();
    first.matches('/').count() >= 4 && first.starts_with(char::is_alphanumeric)
}

/// Scheme goes on over lines until its brackets close.
pub(crate) fn is_complete(entry: &str) -> bool {
    !is_scheme(entry) || reader::shape(entry).unclosed.is_none()
}

impl Prompt {
    pub fn new(host: Host, mut settings: Settings, scripts: Vec<PathBuf>) -> Prompt {
        let given_names = host.names().into_iter().collect();
        let (replay, mut playing, typed): (_, Playing, _) = Default::default();
        playing.level = settings.level.take();
        Prompt {
            host,
            settings,
            style: Style::for_stdout(),
            scripts,
            replay,
            playing,
            typed,
            given_names,
        }
    }

    /// Answers one entry, and tells whether to go on.
    pub(crate) fn respond(&mut self, entry: &str) -> io::Result<bool> {
        let entry = entry.trim();
        if matches!(entry, "quit" | "exit" | ":quit" | "(quit)" | "(exit)") {
            return Ok(false);
        }
        self.host.interruption().lower();
        let reply = self.reply(entry);
        // The next prompt would wipe out an unfinished line.
        if stratagem_lisp::take_open_line() {
            writeln!(io::stdout())?;
        }
        match reply {
            Ok(text) if text.is_empty() => {}
            Ok(text) => writeln!(io::stdout(), "{text}")?,
            Err(fault) => messages::error(fault),
        }
        Ok(true)
    }

    fn reply(&mut self, entry: &str) -> Reply {
        let (word, rest) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        let is_users_name = || {
            rest.is_empty()
                && !self.given_names.contains(word)
                && self.host.names().iter().any(|name| name == word)
        };
        if entry.is_empty() {
            Ok(String::new())
        } else if is_fen(entry) {
            self.set_up(entry)
        } else if is_scheme(entry) || entry.parse::<f64>().is_ok() {
            self.evaluate_and_keep(entry)
        } else if is_users_name() {
            self.value_or_help(entry)
        } else if let Some(command) = Command::named(word.strip_prefix(':').unwrap_or(word)) {
            command.run(self, rest.trim())
        } else {
            self.play_or_evaluate(entry, word)
        }
    }

    fn play_or_evaluate(&mut self, entry: &str, word: &str) -> Reply {
        let game = self.game();
        match play_moves(&game, entry) {
            Ok(after) => Ok(playing::moved_to(self, after)),
            Err(_) if self.given_names.contains(entry) => self.value_or_help(entry),
            Err(MoveError::Unreadable { text, .. }) if play_moves(&game, word).is_err() => {
                if let Ok(help) = self.host.help(entry) {
                    return Ok(help);
                }
                let nearest = suggestion(word, COMMANDS.iter().map(Command::name));
                Err(format!(
                    "{text} is no command, move or Scheme name (help lists the commands){nearest}"
                ))
            }
            Err(fault) => Err(fault.to_string()),
        }
    }

    /// A function or a form has no value worth printing.
    fn value_or_help(&self, name: &str) -> Reply {
        self.evaluate(name)
            .ok()
            .filter(|value| !value.starts_with("#<") || value.contains('='))
            .map_or_else(|| self.host.help(name), Ok)
    }

    fn evaluate_and_keep(&mut self, entry: &str) -> Reply {
        let revision = self.host.with_world(|world| world.revision);
        let value = self.evaluate(entry)?;
        if self.host.with_world(|world| world.revision) != revision {
            self.typed.retain(|earlier| earlier != entry);
            self.typed.push(entry.to_owned());
        }
        Ok(value)
    }

    /// After the scripts have been loaded afresh. What one of them now defines is left to it.
    pub(crate) fn retype_definitions(&mut self) {
        let is_in_script = |entry: &String| match reader::first_words(entry).collect::<Vec<_>>()[..]
        {
            [definer, name] => self.host.with_world(|world| world.is_users(definer, name)),
            _ => false,
        };
        let mut typed = self.typed.clone();
        typed.retain(|entry| !is_in_script(entry));
        typed.retain(|entry| {
            self.evaluate(entry).inspect_err(|fault| messages::warn(fault)).is_ok()
        });
        self.typed = typed;
    }

    pub(crate) fn evaluate(&self, text: &str) -> Reply {
        self.host
            .evaluate("input", text)
            .map(Option::unwrap_or_default)
            .map_err(|fault| fault.to_string())
    }

    pub(crate) fn set_up(&self, text: &str) -> Reply {
        let reading = fen::read(text).map_err(|fault| fault.to_string())?;
        reading.warnings.iter().for_each(messages::warn);
        Ok(self.show(reading.position))
    }

    pub(crate) fn game(&self) -> Position {
        self.host.with_world(|world| world.game.clone())
    }

    /// Makes a position the current one, and draws it.
    pub(crate) fn show(&self, position: Position) -> String {
        let ending = position.ending().map_or_else(String::new, |ending| format!("\n{ending}."));
        let board = draw_board(&position, self.style) + &ending;
        self.host.with_world(|world| world.game = position);
        board
    }
}

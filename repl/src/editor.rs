//! The prompt in a terminal: line editing, history and completion.

use std::io::{self, Write};
use std::path::PathBuf;

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor, Helper};
use stratagem_core::notation::san;
use stratagem_lisp::Host;

use crate::commands::{COMMANDS, Command};
use crate::prompt::{Prompt, is_complete};
use crate::{Exit, protocol};

const GREETING: &str = concat!(
    "Stratagem ",
    env!("CARGO_PKG_VERSION"),
    ". Paste a FEN or type moves, then ask: plan, threat, why Nf3. help lists the rest."
);

struct Assistant {
    host: Host,
    files: FilenameCompleter,
}

impl Assistant {
    fn scheme_names(&self) -> Vec<String> {
        let mut names = self.host.names();
        self.host.with_world(|world| {
            names.extend(world.knowledge().library().names().map(str::to_owned));
            names.extend(world.knowledge().rules().iter().map(|rule| rule.name.clone()));
        });
        names
    }

    fn plain_words(&self) -> Vec<String> {
        let game = self.host.with_world(|world| world.game.clone());
        let moves = game.legal_moves().into_iter().map(|legal| san(game.chess(), legal));
        COMMANDS.iter().map(Command::name).map(str::to_owned).chain(moves).collect()
    }
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        if line.starts_with("load ") {
            let (start, files) = self.files.complete_path(line, cursor)?;
            return Ok((start, files.into_iter().map(|file| file.replacement).collect()));
        }
        let start = line[..cursor]
            .rfind([' ', '\n', '\t', '(', '[', '\'', '"'])
            .map_or(0, |before| before + 1);
        let mut words = if line.contains('(') || line.starts_with("help ") {
            self.scheme_names()
        } else {
            self.plain_words()
        };
        words.retain(|word| word.starts_with(&line[start..cursor]));
        words.sort();
        words.dedup();
        Ok((start, words))
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if is_complete(context.input()) {
            ValidationResult::Valid(None)
        } else {
            ValidationResult::Incomplete
        })
    }
}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Assistant {}

impl Helper for Assistant {}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_dir()?.join("stratagem");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

pub fn run_in_terminal(prompt: &mut Prompt) -> io::Result<Exit> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(1000);
    let config = config.map_err(io::Error::other)?.build();
    let mut editor: Editor<Assistant, DefaultHistory> =
        Editor::with_config(config).map_err(io::Error::other)?;
    editor
        .set_helper(Some(Assistant { host: prompt.host.clone(), files: FilenameCompleter::new() }));
    let (host, history) = (prompt.host.clone(), history_file());
    ctrlc::set_handler(move || host.interrupt()).map_err(io::Error::other)?;
    // The prompt works without its history, so failing to read or write that is no fault.
    let _ = history.as_ref().map(|file| editor.load_history(file));
    writeln!(io::stdout(), "{GREETING}")?;
    let mut is_first = true;
    loop {
        let entry = match editor.readline("> ") {
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Exit::Finished),
            Err(error) => return Err(io::Error::other(error)),
        };
        if let Some(exit) = protocol(&entry).filter(|_| std::mem::take(&mut is_first)) {
            return Ok(exit);
        }
        is_first = false;
        let _ = history.as_ref().map(|file| editor.append_history(file));
        if !prompt.respond(&entry)? {
            return Ok(Exit::Finished);
        }
    }
}

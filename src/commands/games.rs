//! `stratagem games`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Map, Value, json};
use stratagem_core::pgn::{self, Game, GameText, PgnError};
use stratagem_core::text::printable;
use stratagem_explain::games::heading;

use super::Status;
use super::journal::Journal;

#[derive(Args)]
pub struct Options {
    /// PGN files, plain or packed with gzip or zstd; - reads the standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Write the games again as standard PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

pub fn run(options: &Options) -> Status {
    let (journal, mut output) = (Journal::counting("games"), io::stdout().lock());
    for file in &options.files {
        let Some(lines) = journal.open(file) else { continue };
        for (game, number) in pgn::split(lines).map(GameText::parse).zip(1..) {
            let text = match &game {
                _ if options.json => format!("{}\n", record(file, number, &game)),
                Ok(game) if options.pgn => game.to_string(),
                Ok(game) => {
                    listed(Some(file.as_path()).filter(|_| options.files.len() > 1), number, game)
                }
                Err(_) => String::new(),
            };
            journal.admit(file, game);
            journal.write(&mut output, &text)?;
            journal.progress.inc(1);
        }
    }
    Ok(journal.finish())
}

fn listed(file: Option<&Path>, number: usize, game: &Game) -> String {
    let file = file.map_or_else(String::new, |file| format!("{} ", file.display()));
    let moves = game.plies.len().div_ceil(2);
    let unit = if moves == 1 { "move" } else { "moves" };
    printable(&format!("{file}{number:>4}  {} ({moves} {unit})", heading(game))) + "\n"
}

fn record(file: &Path, number: usize, game: &Result<Game, PgnError>) -> Value {
    let file = file.display().to_string();
    match game {
        Ok(game) => {
            let tags = game.tags.iter().rev().map(|(name, value)| (name.clone(), json!(value)));
            json!({
                "file": file, "number": number, "tags": tags.collect::<Map<_, _>>(),
                "plies": game.plies.len(), "fen": game.end().fen(), "result": game.outcome.as_str(),
            })
        }
        // Quotation marks of one kind are easier to read inside those of JSON.
        Err(PgnError { line, cause, .. }) => {
            let error = format!("line {line}: {}", cause.replace('"', "'"));
            json!({ "file": file, "number": number, "error": error })
        }
    }
}

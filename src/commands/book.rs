//! `stratagem book`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use clap::{Args, Subcommand};

use serde_json::{Value, json};
use stratagem_core::Position;
use stratagem_core::messages;
use stratagem_core::notation::{coordinates, numbered, play_moves, san};
use stratagem_core::pgn::{self, Game};
use stratagem_core::text::quoted;
use stratagem_explain::players::PlayerFilter;
use stratagem_search::book::{AntiBook, Book, Builder, blamed_move, loser};

use super::journal::Journal;
use super::output::{Force, Kind, refusal};
use super::setup::position_from;
use super::stdout::print;
use super::{Status, input};

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Build a Polyglot book from games
    Build(Build),
    /// Show a position's entries in a Polyglot book or an anti-book
    Show(Show),
    /// Add to an anti-book one move from each game that a player lost
    Avoid(Avoid),
}

#[derive(Args)]
struct Games {
    /// PGN files; - reads the standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Look at so many plies of each game
    #[arg(long, value_name = "N", default_value_t = 30)]
    plies: usize,
}

#[derive(Args)]
struct Build {
    #[command(flatten)]
    games: Games,
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave out a move that was played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    #[command(flatten)]
    force: Force,
}

#[derive(Args)]
struct Show {
    /// A Polyglot book or an anti-book
    book: PathBuf,
    /// A FEN, quoted or not [default: the start position]
    fen: Vec<String>,
    /// Play these moves first
    #[arg(long)]
    moves: Option<String>,
    /// Write one JSON object for each entry
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
struct Avoid {
    #[command(flatten)]
    games: Games,
    /// The loser's name
    #[arg(long, value_name = "NAME")]
    player: String,
    /// The anti-book to add to, or to start
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options) -> Status {
    match &options.action {
        Action::Build(options) => build(options),
        Action::Show(options) => show(options),
        Action::Avoid(options) => avoid(options),
    }
}

impl Games {
    /// Hands over each game with its place. A broken one is reported, and fails the status.
    fn read(&self, mut consume: impl FnMut(&Game, &Path, usize)) -> Status {
        let journal = Journal::counting("games");
        for path in &self.files {
            for (game, number) in pgn::read(input::lines(path)?).zip(1..) {
                journal.admit(path, game).iter().for_each(|game| consume(game, path, number));
                journal.progress.inc(1);
            }
        }
        Ok(journal.finish())
    }
}

const BOOK: Kind = Kind { name: "a Polyglot book", is_own: |path| Book::open(path).is_ok() };
const ANTI_BOOK: Kind = Kind { name: "an anti-book", is_own: AntiBook::is_at };

fn build(Build { games, out, min_games, force }: &Build) -> Status {
    let mut output = force.outputs(games.files.clone()).claim(out, BOOK)?;
    let (mut builder, mut count) = (Builder::new(games.plies), 0);
    let status = games.read(|game, _, _| {
        builder.add(game);
        count += 1;
    })?;
    let book = builder.finish(*min_games);
    let entries = book.entry_count();
    ensure!(entries > 0, "no move qualifies for a book (games read: {count})");
    // A Polyglot book does not say who made it, so only its moves can show that nothing is lost.
    output.wait()?;
    if output.is_protected() && Book::open(out).is_ok_and(|old| !book.covers(&old)) {
        return Err(refusal(out, "it has moves that the new book lacks"));
    }
    output.write(book.as_bytes())?;
    print(format_args!("{}: entries {entries}, games {count}", out.display()))?;
    Ok(status)
}

fn avoid(Avoid { games, player, out, force }: &Avoid) -> Status {
    let mut output = force.outputs(games.files.clone()).claim(out, ANTI_BOOK)?;
    let (filter, mut losses, mut blamed) = (PlayerFilter::new(player), 0, Vec::new());
    let status = games.read(|game, path, number| {
        if loser(game).is_some_and(|loser| filter.sides(game).contains(&loser)) {
            losses += 1;
            let file = path.file_name().unwrap_or_default().display();
            blamed.extend(blamed_move(game, games.plies).map(|(position, played)| {
                let note =
                    format!("{} lost game {number} of {file}", numbered(position.chess(), played));
                (Position::from(position.chess().clone()), played, note)
            }));
        }
    })?;
    ensure!(losses > 0, "no game was lost on the board by a player named {}", quoted(player));
    messages::tell(filter.report());
    // It is read only now, and under the lock, since another run may have added to it.
    output.wait()?;
    let mut book = output.earlier().map(AntiBook::open).transpose()?.unwrap_or_default();
    blamed.retain(|(position, played, note)| {
        book.allowed(position).len() > 1 && book.forbid(position, *played, note)
    });
    output.write(book.to_string().as_bytes())?;
    blamed.iter().try_for_each(|(.., note)| print(note))?;
    print(format_args!("{}: moves added {}, losses {losses}", out.display(), blamed.len()))?;
    Ok(status)
}

fn show(options: &Show) -> Status {
    let moves = options.moves.as_deref().unwrap_or_default();
    let position = play_moves(&position_from(&options.fen)?, moves)?;
    let rows = if AntiBook::is_at(&options.book) {
        forbidden_rows(&AntiBook::open(&options.book)?, &position)
    } else {
        entry_rows(&Book::open(&options.book)?, &position)
    };
    if rows.is_empty() {
        messages::tell(format_args!(
            "{} has no entry for {}",
            options.book.display(),
            position.fen()
        ));
    }
    for (text, object) in rows {
        writeln!(std::io::stdout(), "{}", if options.json { object.to_string() } else { text })?;
    }
    Ok(ExitCode::SUCCESS)
}

/// An entry as text and as JSON.
type Row = (String, Value);

fn forbidden_rows(book: &AntiBook, position: &Position) -> Vec<Row> {
    let rows = book.forbidden(position).iter().map(|&played| {
        let (san, code) = (san(position.chess(), played), coordinates(position.chess(), played));
        (format!("{san:<7} forbidden"), json!({ "move": code, "san": san, "forbidden": true }))
    });
    rows.collect()
}

fn entry_rows(book: &Book, position: &Position) -> Vec<Row> {
    if let count @ 1.. = book.illegal_entries(position) {
        messages::warn(format_args!(
            "the book may be damaged: illegal moves for this position: {count}"
        ));
    }
    let (entries, chess) = (book.entries(position), position.chess());
    let total: f64 = entries.iter().map(|entry| f64::from(entry.weight)).sum();
    let rows = entries.iter().map(|entry| {
        let (san, code) = (san(chess, entry.played), coordinates(chess, entry.played));
        let (weight, share) = (entry.weight, 100.0 * f64::from(entry.weight) / total.max(1.0));
        let text = format!("{san:<7} {weight:>5} {share:>5.1}%");
        (text, json!({ "move": code, "san": san, "weight": weight }))
    });
    rows.collect()
}

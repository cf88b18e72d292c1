//! `stratagem find`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use stratagem_core::messages;
use stratagem_engine::find::{self, Finder, Format, Scope, Wanted};
use stratagem_engine::{Session, Settings};
use stratagem_explain::games::TagFilter;
use stratagem_explain::players::PlayerFilter;
use stratagem_lisp::{Host, Origin};

use super::Status;
use super::journal::Journal;
use super::parallel::ShareOptions;
use super::setup::ScriptOptions;

#[derive(Args)]
pub struct Options {
    /// The name of a pattern, a structure, a rule, a motif or a plan, or clauses such as '(passed-pawn ?p) (= (rank ?p) 7)'
    pattern: String,
    /// PGN or EPD files, plain or packed with gzip or zstd; - reads the standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Only games whose tag fits, as ECO=B9, Result==1-0, Event!=blitz or 'Date>=1960'; may be repeated
    #[arg(long = "tag", value_name = "CONDITION")]
    tags: Vec<TagFilter>,
    /// Only this player's games, with the player's side as "ours"
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the first match of each game
    #[arg(long)]
    first: bool,
    /// For a rule or a motif: find where it would have worked, and the game went otherwise
    #[arg(long)]
    missed: bool,
    /// Search the variations too
    #[arg(long)]
    variations: bool,
    /// Write one JSON object for each position
    #[arg(long, group = "format")]
    json: bool,
    /// Write only the number of games that match
    #[arg(long, group = "format")]
    count: bool,
    /// Write the games, with a comment at each match
    #[arg(long, group = "format")]
    pgn: bool,
    /// Write the positions
    #[arg(long, group = "format")]
    epd: bool,
    #[command(flatten)]
    share: ShareOptions,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let player = options.player.as_deref().map(PlayerFilter::new);
    let (host, wanted) = options.wanted()?;
    let (session, tags) = (Session::new(host, Settings::default()), options.tags.clone());
    let scope = Scope { is_first_only: options.first, has_variations: options.variations };
    let finder = Finder::new(wanted, tags, player, scope, options.format());
    let (journal, mut matches, mut searched) = (Journal::counting("games"), 0, 0);
    for file in &options.files {
        let Some(lines) = journal.open(file) else { continue };
        let own = find::entries(lines).filter(|entry| options.share.has(entry.number()));
        let name = file.display().to_string();
        session.find(&finder, &name, own, options.share.threads(), |batch| {
            journal.warn(file, &batch.warnings);
            batch.faults.iter().for_each(|fault| journal.error(format!("{name}, {fault}")));
            (matches, searched) = (matches + batch.matches, searched + batch.searched);
            journal.progress.inc(batch.games);
            anyhow::Ok(journal.write(&mut output, &batch.text)?)
        })?;
    }
    let status = journal.finish();
    finder.player.iter().for_each(|player| messages::tell(player.report()));
    match options.format() {
        Format::Count => writeln!(output, "{matches}")?,
        Format::List if searched == 0 => messages::tell("No game was searched."),
        Format::List if matches == 0 => messages::tell("Nothing matches."),
        _ => {}
    }
    Ok(status)
}

impl Options {
    /// The rules take longest to read, and no motif shares its name with a pattern that was written for `find`.
    fn wanted(&self) -> Result<(Host, Wanted)> {
        let is_for_find = |origin: &Origin| origin.file.ends_with("collections.scm");
        if self.scripts.scripts().is_empty()
            && let host = Host::without_plans()?
            && (self.pattern.contains('(')
                || host.with_world(|world| {
                    world.origin("define-pattern", &self.pattern).is_some_and(is_for_find)
                }))
            && let Ok(wanted) = Wanted::read(&self.pattern, &host.rulebook(), self.missed)
        {
            return Ok((host, wanted));
        }
        let host = self.scripts.start()?;
        let wanted = Wanted::read(&self.pattern, &host.rulebook(), self.missed)?;
        Ok((host, wanted))
    }

    fn format(&self) -> Format {
        let flags = [
            (self.json, Format::Json),
            (self.count, Format::Count),
            (self.pgn, Format::Pgn),
            (self.epd, Format::Epd),
        ];
        flags.into_iter().find(|(is_set, _)| *is_set).map_or(Format::List, |(_, format)| format)
    }
}

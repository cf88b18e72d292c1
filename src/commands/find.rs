//! `stratagem find`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use clap::Args;
use stratagem_coach::find::{self, Entry, Finding, Format, Seeker, Subject, Wanted};
use stratagem_coach::games::TagFilter;
use stratagem_coach::players::{PlayerFilter, sides_of};
use stratagem_core::messages;
use stratagem_core::pgn::Game;
use stratagem_lisp::Host;

use super::Status;
use super::journal::Journal;
use super::parallel::{self, ShareOptions};
use super::setup::ScriptOptions;

/// A thread takes about so many bytes of games at a time.
const BATCH_BYTES: usize = 64 << 10;

#[derive(Args)]
pub struct Options {
    /// The name of a pattern, a rule or a motif, or clauses such as '(passed-pawn ?p) (= (rank ?p) 7)'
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

/// What came of some games.
#[derive(Default)]
struct Harvest {
    games: u64,
    /// Those that the filters have let through.
    searched: usize,
    matches: usize,
    text: String,
    warnings: Vec<String>,
    faults: Vec<String>,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let player = options.player.as_deref().map(PlayerFilter::new);
    let search = Search { options, wanted: options.wanted()?, player, failure: OnceLock::new() };
    let (journal, mut matches, mut searched) = (Journal::counting("games"), 0, 0);
    for file in &options.files {
        let Some(lines) = journal.open(file) else { continue };
        let own = find::entries(lines).filter(|entry| options.share.has(entry.number()));
        let work = |batch| search.sift(file, batch);
        parallel::in_order(batches(own), options.share.threads(), work, |harvest| {
            let harvest = harvest?;
            journal.warn(file, &harvest.warnings);
            harvest.faults.iter().for_each(|it| journal.error(format!("{}, {it}", file.display())));
            (matches, searched) = (matches + harvest.matches, searched + harvest.searched);
            journal.progress.inc(harvest.games);
            Ok(journal.write(&mut output, &harvest.text)?)
        })?;
    }
    let status = journal.finish();
    search.player.iter().for_each(|player| messages::tell(player.report()));
    match options.format() {
        Format::Count => writeln!(output, "{matches}")?,
        Format::List if searched == 0 => messages::tell("No game was searched."),
        Format::List if matches == 0 => messages::tell("Nothing matches."),
        _ => {}
    }
    Ok(status)
}

fn batches(mut entries: impl Iterator<Item = Entry>) -> impl Iterator<Item = Vec<Entry>> {
    std::iter::from_fn(move || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(entry) = entries.next()
        {
            bytes += entry.size() + size_of::<Entry>();
            batch.push(entry);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

impl Options {
    fn wanted(&self) -> Result<Wanted> {
        let is_plain = self.scripts.scripts().is_empty();
        let knowledge = is_plain.then(Host::without_plans).transpose()?;
        match knowledge.and_then(|host| Wanted::of_patterns(&self.pattern, &host.rulebook())) {
            Some(wanted) => Ok(wanted),
            None => Ok(Wanted::read(&self.pattern, &self.scripts.start()?.rulebook())?),
        }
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

/// What the threads share.
struct Search<'a> {
    options: &'a Options,
    wanted: Wanted,
    player: Option<PlayerFilter>,
    /// Once the pattern has proved too slow, no thread spends more time on it.
    failure: OnceLock<String>,
}

impl Search<'_> {
    fn sift(&self, file: &Path, batch: Vec<Entry>) -> Result<Harvest> {
        let (mut harvest, mut seeker, file) =
            (Harvest::default(), self.wanted.seeker(), file.display().to_string());
        for entry in batch {
            self.search(&mut seeker, &file, entry, &mut harvest);
            if let Some(failure) = self.failure.get() {
                bail!("{failure}");
            }
        }
        Ok(harvest)
    }

    fn search(&self, seeker: &mut Seeker, file: &str, entry: Entry, harvest: &mut Harvest) {
        let (number, options) = (entry.number(), self.options);
        harvest.games += 1;
        let Ok(mut subject) = entry.read().map_err(|fault| harvest.faults.push(fault)) else {
            return;
        };
        harvest.warnings.append(&mut subject.game.warnings);
        if self.failure.get().is_some() || !self.admits(&subject.game, number, harvest) {
            return;
        }
        let sides = sides_of(&subject.game, self.player.as_ref());
        if sides.is_empty() {
            return;
        }
        harvest.searched += 1;
        let most = if options.first || options.count { 1 } else { usize::MAX };
        match seeker.hits(&subject, &sides, most) {
            Err(fault) => drop(self.failure.set(format!("{file}, game {number}: {fault}"))),
            Ok(hits) if hits.is_empty() => {}
            Ok(hits) => {
                harvest.matches += 1;
                let Subject { game, record, .. } = subject;
                harvest.text +=
                    &Finding { file, number, game, record, hits }.written(options.format());
            }
        }
    }

    fn admits(&self, game: &Game, number: usize, harvest: &mut Harvest) -> bool {
        self.options.tags.iter().all(|filter| {
            let warn = |doubt| harvest.warnings.push(format!("game {number}: {doubt}"));
            filter.admits(game).map_err(warn).unwrap_or(false)
        })
    }
}

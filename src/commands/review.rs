//! `stratagem review`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use indicatif::ProgressBar;
use stratagem_coach::games::sides_of;
use stratagem_coach::review::{Page, Review, Reviewer, Summary};
use stratagem_core::pgn::{self, GameText, PgnError};
use stratagem_core::text::quoted;
use stratagem_lisp::Host;
use stratagem_player::Settings;

use super::Status;
use super::files::{self, GrowingFile};
use super::journal::Journal;
use super::parallel::{self, ShareOptions};
use super::setup::{EngineOptions, WrongCall};

#[derive(Args)]
#[command(
    mut_arg("nodes", |it| it.help("The nodes for each position; a doubtful move gets nine times as many more [default: 50000]")),
    mut_arg("time", |it| it.help("The time for each position instead, which makes answers vary")),
)]
pub struct Options {
    /// A PGN file, plain or packed with gzip or zstd; - reads the standard input
    file: PathBuf,
    /// Only this game, numbered as `stratagem games` lists it; may be repeated
    #[arg(long = "game", value_name = "N")]
    games: Vec<NonZeroUsize>,
    /// Only this player's games and moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write the annotated games to this PGN file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the review as a web page that needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write one JSON object for each move, or with --summary for each player
    #[arg(long)]
    json: bool,
    /// Print only the summary of each player
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    share: ShareOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// The review of a game that is wanted, and the warnings about it.
type Reviewed = Result<(Option<Review>, Vec<String>), PgnError>;

pub fn run(options: &Options) -> Status {
    let lines = files::lines(&options.file)?;
    options.check_targets()?;
    let mut output = crate::platform::claim_stdout()?;
    let ((host, settings), journal) = (options.engine.start()?, Journal::counting("moves"));
    let last = options.games.iter().max().map_or(usize::MAX, |last| last.get());
    let (mut results, mut games, progress) = (Results::new(options), 0, &journal.progress);
    let texts = pgn::split(lines)
        .take(last)
        .inspect(|_| games += 1)
        .filter(|text| options.has(text.number));
    let work = |text| options.review(&host, &settings, text, progress);
    parallel::in_order(texts, options.share.threads(), work, |reviewed| {
        Ok(journal.write(&mut output, &results.add(reviewed, &journal)?)?)
    })?;
    let status = journal.finish();
    results.finish(&mut output)?;
    options.check_found(games, &results).map(|()| status)
}

impl Options {
    fn has(&self, number: usize) -> bool {
        self.share.has(number)
            && (self.games.is_empty() || self.games.iter().any(|it| it.get() == number))
    }

    /// Before any work, so that an hour of it is not lost to a mistyped folder.
    fn check_targets(&self) -> Result<()> {
        for target in self.out.iter().chain(&self.html) {
            if files::is_same(&self.file, target) {
                let fault = format!("{} is the file under review; name another", target.display());
                return Err(WrongCall(fault).into());
            }
            files::check_writable(target)?;
        }
        match (&self.out, &self.html) {
            (Some(out), Some(html)) if files::is_same(out, html) => {
                Err(WrongCall("--out and --html name the same file".to_owned()).into())
            }
            _ => Ok(()),
        }
    }

    fn check_found(&self, games: usize, results: &Results) -> Result<()> {
        let file = self.file.display();
        if games == 0 {
            bail!("{file} holds no game");
        } else if let Some(missing) = self.games.iter().find(|wanted| wanted.get() > games) {
            bail!("{file} has no game {missing}: the last is {games}");
        }
        match self.player.as_deref().filter(|_| results.count == 0 && self.share.is_whole()) {
            Some(name) => {
                bail!("no game is by {}; `stratagem games` lists the players", quoted(name))
            }
            None => Ok(()),
        }
    }

    fn review(
        &self,
        host: &Host,
        settings: &Settings,
        text: GameText,
        progress: &ProgressBar,
    ) -> Reviewed {
        let (number, mut game) = (text.number, text.parse()?);
        let (sides, mut warnings) =
            (sides_of(&game, self.player.as_deref()), std::mem::take(&mut game.warnings));
        let (book, mut scripts) = (host.rulebook(), host.caller());
        let mut reviewer = Reviewer { book: &book, scripts: &mut scripts, settings };
        let review =
            (!sides.is_empty()).then(|| reviewer.review(number, game, sides, || progress.inc(1)));
        warnings.extend(
            scripts.into_complaints().iter().map(|complaint| format!("game {number}: {complaint}")),
        );
        Ok((review, warnings))
    }
}

/// All that the reviews go into.
struct Results<'a> {
    options: &'a Options,
    annotated: Option<GrowingFile<'a>>,
    page: Option<(&'a Path, Page)>,
    summary: Summary,
    count: usize,
}

impl<'a> Results<'a> {
    fn new(options: &'a Options) -> Results<'a> {
        Results {
            options,
            annotated: options.out.as_deref().map(GrowingFile::new),
            page: options.html.as_deref().map(|path| (path, Page::default())),
            summary: Summary::default(),
            count: 0,
        }
    }

    /// Returns the text for the standard output.
    fn add(&mut self, reviewed: Reviewed, journal: &Journal) -> Result<String> {
        let Options { file, json, summary, .. } = self.options;
        let (review, warnings) = match reviewed {
            Ok(reviewed) => reviewed,
            Err(fault) => {
                journal.error(format!("{}, {fault}", file.display()));
                let record = serde_json::json!({ "game": fault.game, "error": fault.to_string() });
                return Ok(if *json { format!("{record}\n") } else { String::new() });
            }
        };
        journal.warn(file, &warnings);
        let Some(review) = review else { return Ok(String::new()) };
        self.count += 1;
        journal.progress.set_message(format!("({} games done)", self.count));
        self.summary.add(&review);
        self.page.iter_mut().for_each(|(_, page)| page.add(&review));
        self.annotated
            .iter_mut()
            .try_for_each(|file| file.append(&review.annotated().to_string()))?;
        Ok(match (summary, json) {
            (true, _) => String::new(),
            (_, true) => review.json_lines()?,
            _ => review.for_terminal(),
        })
    }

    fn finish(&mut self, output: &mut impl Write) -> Result<()> {
        let Options { file, json, summary, share, .. } = self.options;
        // A shard may have no game, and whoever joins the files expects one of each.
        if !share.is_whole() {
            self.annotated.iter_mut().try_for_each(|file| file.append(""))?;
        }
        if let Some((path, page)) = self.page.as_ref().filter(|_| self.count > 0) {
            let name =
                file.file_name().filter(|name| *name != "-").map(|name| name.to_string_lossy());
            let title = format!("Review of {}", name.as_deref().unwrap_or("games"));
            files::replace(path, page.html(&title, &self.summary).as_bytes())?;
        }
        for standing in self.summary.players().iter().filter(|_| *summary || !*json) {
            let text = if *json { serde_json::to_string(standing)? } else { standing.to_string() };
            writeln!(output, "{text}")?;
        }
        Ok(())
    }
}

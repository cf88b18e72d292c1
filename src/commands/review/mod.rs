//! `stratagem review`.

mod files;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use indicatif::ProgressBar;
use stratagem_core::messages;
use stratagem_core::pgn::{self, GameText, PgnError};
use stratagem_core::text::{Lines, quoted};
use stratagem_engine::{Session, Settings};
use stratagem_explain::players::{PlayerFilter, sides_of};
use stratagem_explain::review::{Review, Summary};
use stratagem_lisp::Host;

use super::journal::Journal;
use super::output::Force;
use super::parallel::{self, ShareOptions};
use super::setup::{EngineOptions, JudgeOptions};
use super::stdout::Stdout;
use super::{Status, input};
use files::Files;

#[derive(Args)]
#[command(
    mut_arg("nodes", |it| it.help("The nodes for each position; a doubtful move is searched again with up to sixteen times as many [default: 30000]")),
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
    #[command(flatten)]
    force: Force,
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
    #[command(flatten)]
    judge: JudgeOptions,
}

/// The review of a game that is wanted, and the warnings about it.
type Reviewed = Result<(Option<Review>, Vec<String>), PgnError>;

pub fn run(options: &Options) -> Status {
    let player = options.player.as_deref().map(PlayerFilter::new);
    let (lines, files) = options.open(player.as_ref())?;
    let mut output = Stdout::new(crate::platform::claim_stdout()?, !files.is_empty());
    let ((host, settings), journal) = (options.engine.start()?, Journal::counting("moves"));
    let settings =
        Settings { finds_sound_moves: options.html.is_some(), ..options.judge.added_to(settings)? };
    let (mut results, mut games, progress) = (Results::new(options, files), 0, &journal.progress);
    let work = |text| review(&host, &settings, player.as_ref(), text, progress);
    parallel::in_order(
        options.chosen(lines, &mut games),
        options.share.threads(),
        work,
        |reviewed| Ok(journal.write(&mut output, &results.add(reviewed?, &journal)?)?),
    )?;
    let status = journal.finish();
    results.finish(&mut output)?;
    output.finish()?;
    options.check_found(games, &results)?;
    player.iter().for_each(|player| messages::tell(player.report()));
    Ok(status)
}

impl Options {
    /// Where an earlier review would be replaced, the games are read once beforehand to compare.
    fn open(&self, player: Option<&PlayerFilter>) -> Result<(Lines, Files)> {
        let outputs = self.force.outputs([vec![self.file.clone()], self.engine.inputs()].concat());
        let files = Files::claim(outputs, self.out.as_deref(), self.html.as_deref())?;
        if !files.would_replace() {
            return Ok((input::lines(&self.file)?, files));
        }
        let copy = input::copy_of_pipe(&self.file)?;
        let lines = || input::lines(copy.as_ref().map_or(&self.file, |copy| copy.path()));
        let mut count = 0;
        let games = self.chosen(lines()?, &mut count).filter_map(|text| text.parse().ok());
        let with_sides = games.map(|game| (sides_of(&game, player), game));
        files.check(with_sides.filter(|(sides, _)| !sides.is_empty()))?;
        Ok((lines()?, files))
    }

    /// The games that are asked for by number, and any at which the file had to be given up.
    /// `count` is kept at the number of those that have been looked at.
    fn chosen(&self, lines: Lines, count: &mut usize) -> impl Iterator<Item = GameText> + Send {
        let last = self.games.iter().max().map_or(usize::MAX, |last| last.get());
        let is_named =
            |number| self.games.is_empty() || self.games.iter().any(|it| it.get() == number);
        let texts = pgn::split(lines).take(last).inspect(|text| *count = text.number);
        texts.filter(move |text| {
            self.share.has(text.number) && (is_named(text.number) || text.is_given_up)
        })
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
}

/// It fails only if the external judge does, which ends the run.
fn review(
    host: &Host,
    settings: &Settings,
    player: Option<&PlayerFilter>,
    text: GameText,
    progress: &ProgressBar,
) -> Result<Reviewed> {
    let number = text.number;
    let mut game = match text.parse() {
        Ok(game) => game,
        Err(fault) => return Ok(Err(fault)),
    };
    let (sides, mut warnings) = (sides_of(&game, player), std::mem::take(&mut game.warnings));
    let mut session = Session::new(host.clone(), settings.clone());
    let review = (!sides.is_empty())
        .then(|| session.review(number, game, sides, || progress.inc(1)))
        .flatten();
    warnings
        .extend(session.take_warnings().iter().map(|warning| format!("game {number}: {warning}")));
    session.check_judge().map_err(|fault| anyhow::anyhow!("game {number}: {fault}"))?;
    Ok(Ok((review, warnings)))
}

/// All that the reviews go into.
struct Results<'a> {
    options: &'a Options,
    files: Files,
    summary: Summary,
    count: usize,
}

impl<'a> Results<'a> {
    fn new(options: &'a Options, files: Files) -> Results<'a> {
        let summary = options.player.as_ref().map(|_| Summary::of_one_player());
        Results { options, files, summary: summary.unwrap_or_default(), count: 0 }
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
        self.files.add(&review)?;
        Ok(match (summary, json) {
            (true, _) => String::new(),
            (_, true) => review.json_lines()?,
            _ => review.for_terminal(),
        })
    }

    fn finish(&mut self, output: &mut impl Write) -> Result<()> {
        let Options { file, json, summary, share, .. } = self.options;
        let name = file.file_name().filter(|name| *name != "-").map(|name| name.to_string_lossy());
        let title = format!("Review of {}", name.as_deref().unwrap_or("games"));
        self.files.finish(&title, &self.summary, !share.is_whole())?;
        for standing in self.summary.players().iter().filter(|_| *summary || !*json) {
            let text = if *json { serde_json::to_string(standing)? } else { standing.to_string() };
            writeln!(output, "{text}")?;
        }
        Ok(())
    }
}

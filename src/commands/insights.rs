//! `stratagem insights`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use stratagem_app::Coach;
use stratagem_app::insights::Insights;
use stratagem_core::messages;
use stratagem_engine::parallel;

use super::Status;
use super::journal::Journal;
use super::library::LibraryOptions;
use super::setup::{EngineOptions, JudgeOptions};

#[derive(Args)]
#[command(
    mut_arg("nodes", |it| it.help("The nodes for each position of a review [default: 30000]")),
    mut_arg("time", |it| it.help("The time for each position instead")),
)]
pub struct Options {
    /// Another player of the library, such as your next opponent
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// First see to it that so many of the latest games are reviewed
    #[arg(long, value_name = "N", default_value_t = 0)]
    review: u32,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    library: LibraryOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    judge: JudgeOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let (library, player) = (options.library.existing()?, options.player.as_deref());
    let waiting = library.unreviewed(player, options.review)?;
    if !waiting.is_empty() {
        review(options, waiting)?;
    }
    let insights = Insights::of(&library, player)?;
    ensure!(
        insights.games > 0,
        "no game of the library is yours; name yourself with `stratagem import --me NAME`, or give --player"
    );
    match options.json {
        true => writeln!(output, "{}", serde_json::to_string(&insights)?)?,
        false => write!(output, "{insights}")?,
    }
    if insights.reviewed < insights.games && options.review == 0 {
        messages::tell(
            "Not all games are reviewed. --review 30 does the latest thirty, and `stratagem serve` all of yours.",
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// Each is kept as soon as it is done.
fn review(options: &Options, games: Vec<i64>) -> Result<()> {
    let ((host, settings), journal) = (options.engine.start()?, Journal::counting("moves"));
    let (coach, progress) =
        (Coach::new(host, options.judge.added_to(settings)?), &journal.progress);
    let work = |id| Ok(options.library.existing()?.review(&coach, id, |_, _| progress.inc(1))?);
    parallel::in_order(games.into_iter(), parallel::cores(), work, |result| result)
}

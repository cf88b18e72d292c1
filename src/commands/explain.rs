//! `stratagem explain`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::ProgressBar;
use stratagem_core::notation::{play_moves, read_move};
use stratagem_engine::{Job, Session, Settings};
use stratagem_explain::{Explanation, Style, is_board_picture};
use stratagem_lisp::Host;

use super::output::{Force, Kind, Output, Outputs, start_of};
use super::positions::Question;
use super::setup::{JudgeOptions, PlayerOptions, WrongCall};
use super::{Status, positions};

/// Thinking that may last longer than this shows that it is still going on.
const LONG_TIME: Duration = Duration::from_secs(2);
const MANY_NODES: u64 = 1_000_000;
const PICTURE: Kind =
    Kind { name: "an unedited picture of ours", is_own: |path| is_board_picture(&start_of(path)) };

#[derive(Args)]
pub struct Options {
    /// A FEN, quoted or not; - reads one FEN, EPD record or JSON request from each line of the standard input
    #[arg(value_name = "FEN", required_unless_present_any = ["moves", "asked"])]
    fen: Vec<String>,
    /// Play these moves first, from the start position if no FEN is given
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Judge this move instead of choosing one
    #[arg(long = "move", value_name = "MOVE")]
    asked: Option<String>,
    /// Write one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Draw the plan in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(flatten)]
    judge: JudgeOptions,
}

/// The file of `--svg`, if one is asked for.
pub(super) fn claim_picture(
    outputs: &mut Outputs,
    path: Option<&Path>,
    fen: &[String],
) -> Result<Option<Output>> {
    if positions::is_stream(fen) && path.is_some() {
        return Err(
            WrongCall("--svg draws one position, so it does not go with -".to_owned()).into()
        );
    }
    path.map(|path| outputs.claim(path, PICTURE)).transpose()
}

pub fn run(options: &Options) -> Status {
    let is_stream = positions::is_stream(&options.fen);
    let mut outputs = options.force.outputs(options.player.inputs());
    let mut picture = claim_picture(&mut outputs, options.svg.as_deref(), &options.fen)?;
    let style = Style::for_stdout();
    let mut output = crate::platform::claim_stdout()?;
    let (host, settings) = options.player.start()?;
    let settings = options.judge.added_to(settings)?;
    positions::answer_each(&options.fen, options.json, &mut output, |question| {
        let explanation = answer(options, &host, &settings, question)?;
        picture.iter_mut().try_for_each(|file| file.write(explanation.svg().as_bytes()))?;
        Ok(match options.json {
            true => serde_json::to_string(&explanation)?,
            false => explanation.for_terminal(style) + if is_stream { "\n" } else { "" },
        })
    })
}

fn answer(
    options: &Options,
    host: &Host,
    settings: &Settings,
    question: &Question,
) -> Result<Explanation> {
    let position = play_moves(&question.position, options.moves.as_deref().unwrap_or_default())
        .context("in --moves")?;
    let asked = question.asked.as_ref().map(|text| (text, "in the request's move"));
    let asked = asked.or(options.asked.as_ref().map(|text| (text, "in --move")));
    let asked =
        asked.map(|(text, place)| read_move(position.chess(), text).context(place)).transpose()?;
    let is_long = settings.time_limit().is_none_or(|time| time > LONG_TIME)
        && settings.nodes.is_none_or(|nodes| nodes > MANY_NODES);
    let spinner = is_long.then(|| ProgressBar::new_spinner().with_message("thinking"));
    spinner.iter().for_each(|spinner| spinner.enable_steady_tick(Duration::from_millis(200)));
    let mut session = Session::new(host.clone(), settings.clone());
    let explanation = session.explain(&position, asked, Job::default());
    session.warn();
    spinner.iter().for_each(ProgressBar::finish_and_clear);
    session.check_judge().map_err(anyhow::Error::msg)?;
    Ok(explanation)
}

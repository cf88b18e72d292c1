//! `stratagem assess`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, ValueEnum};
use shakmaty::Color;
use stratagem_core::notation::play_moves;
use stratagem_engine::Session;
use stratagem_explain::Style;

use super::output::Force;
use super::setup::{EngineOptions, JudgeOptions};
use super::{Status, explain, positions};

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(Args)]
pub struct Options {
    /// A FEN, quoted or not; - reads one FEN, EPD record or JSON request from each line of the standard input
    #[arg(value_name = "FEN")]
    fen: Vec<String>,
    /// Play these moves first, from the start position if no FEN is given
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Keep to one side's assets and plans
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// Write one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Draw the plans in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    judge: JudgeOptions,
}

pub fn run(options: &Options) -> Status {
    let mut outputs = options.force.outputs(options.engine.inputs());
    let mut picture = explain::claim_picture(&mut outputs, options.svg.as_deref(), &options.fen)?;
    let (style, mut output) = (Style::for_stdout(), crate::platform::claim_stdout()?);
    let (host, settings) = options.engine.start()?;
    let mut session = Session::new(host, options.judge.added_to(settings)?);
    let side = options.side.map(|side| Color::from_white(matches!(side, Side::White)));
    let gap = if positions::is_stream(&options.fen) { "\n" } else { "" };
    positions::answer_each(&options.fen, options.json, &mut output, |question| {
        let asked = question.asked.as_deref().unwrap_or_default();
        let position = play_moves(&question.position, options.moves.as_deref().unwrap_or_default())
            .context("in --moves")?;
        let assessment = session.assess(
            &play_moves(&position, asked).context("in the request's move")?,
            side,
            None,
        );
        session.warn();
        session.check_judge().map_err(anyhow::Error::msg)?;
        picture.iter_mut().try_for_each(|file| file.write(assessment.svg().as_bytes()))?;
        Ok(match options.json {
            true => serde_json::to_string(&assessment)?,
            false => assessment.for_terminal(style) + gap,
        })
    })
}

//! `stratagem endgame`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use shakmaty::Move;
use stratagem_core::notation::{coordinates, numbered, numbered_line, side_name};
use stratagem_core::{Budget, Ending, Position, messages};
use stratagem_search::endgame::{self, BuiltTable, Dtm, DtmTables, Material, TableError};

use super::Status;
use super::output::{self, Force};
use super::positions;
use super::setup::tables_folder;

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
    /// The folder of the tables [default: stratagem/tables in your data folder]
    #[arg(long, value_name = "DIR", global = true)]
    tables: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Action {
    /// Make the tables that the folder lacks, and replace damaged ones
    Build {
        /// Endings such as KQvKR. Those that they can turn into are made too [default: all of three and four pieces]
        #[arg(value_name = "ENDING")]
        endings: Vec<Material>,
        /// The tables to make at once [default: one for each core]
        #[arg(long, value_name = "N")]
        jobs: Option<NonZeroUsize>,
        #[command(flatten)]
        force: Force,
    },
    /// Say who wins a position, how soon, and by which move
    Probe {
        /// A FEN, quoted or not; - reads one FEN or EPD record from each line of the standard input
        #[arg(value_name = "FEN", required = true)]
        fen: Vec<String>,
        /// Write one JSON object for each position
        #[arg(long)]
        json: bool,
    },
}

pub fn run(options: &Options) -> Status {
    let folder = options.tables.clone().or_else(tables_folder);
    let folder = folder.context("there is no data folder: name one with --tables")?;
    match &options.action {
        Action::Build { endings, jobs, force } => build(&folder, endings, *jobs, force),
        Action::Probe { fen, json } => {
            let (tables, mut output) = (DtmTables::in_folder(&folder), std::io::stdout());
            positions::answer_each(
                fen,
                *json,
                &mut output,
                |positions::Question { position, .. }| probe(&tables, position, *json),
            )
        }
    }
}

fn build(folder: &Path, endings: &[Material], jobs: Option<NonZeroUsize>, force: &Force) -> Status {
    let materials =
        if endings.is_empty() { Material::all() } else { Material::with_successors(endings) };
    let jobs =
        jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} tables in {elapsed}")?;
    let progress = ProgressBar::new(materials.len() as u64).with_style(style);
    let built = endgame::build(folder, &materials, jobs, force.is_given, &|finished| {
        progress.suspend(|| report(&finished));
        progress.inc(1);
    });
    progress.finish_and_clear();
    if let Err(TableError::Foreign(path)) = &built {
        return Err(output::refusal(path, "it is no table of ours"));
    }
    built?;
    messages::tell(format_args!("The tables are in {}.", folder.display()));
    Ok(ExitCode::SUCCESS)
}

fn report(BuiltTable { material, longest_mate, was_there, damage }: &BuiltTable) {
    damage.iter().for_each(|damage| messages::warn(format_args!("{damage}; it was made again")));
    let longest = match longest_mate {
        0 => "no position is won".to_owned(),
        moves => format!("the longest mate is in {moves}"),
    };
    let state = if *was_there { "found" } else { "built" };
    // The work is worth finishing even if nobody reads on.
    let _ = writeln!(std::io::stdout(), "{:6} {state}: {longest}", material.to_string());
}

fn probe(tables: &DtmTables, position: &Position, json: bool) -> Result<String> {
    let (chess, moves, budget) =
        (position.chess(), position.legal_moves(), &mut Budget::of_nodes(u64::MAX));
    let excuse = || tables.why_missing(chess);
    let verdict = tables.probe(chess, budget).ok().flatten().with_context(excuse)?;
    let best = tables.best_move(chess, &moves, budget).ok().flatten().map(|(best, _)| best);
    anyhow::ensure!(best.is_some() || moves.is_empty(), excuse());
    let line = tables.line(chess.clone(), verdict, budget);
    let cut_short = plies_to_fifty_moves(position, &line);
    if json {
        let best = best.map(|best| coordinates(chess, best));
        let mut record =
            serde_json::json!({ "result": verdict.name(), "plies": verdict.plies(), "move": best });
        if let Some(plies) = cut_short {
            record["fifty_move_draw_in"] = plies.into();
        }
        return Ok(record.to_string());
    }
    let (mover, moves) = (side_name(position.turn()), numbered_line(chess, &line));
    let words = match (verdict, best) {
        (Dtm::Win(plies), _) => format!("{mover} mates in {}: {moves}", plies.div_ceil(2)),
        (Dtm::Loss(0), _) => format!("{mover} is checkmated."),
        (Dtm::Loss(plies), _) => format!("{mover} is mated in {}: {moves}", plies / 2),
        (Dtm::Draw, Some(best)) => format!("A draw, as after {}.", numbered(chess, best)),
        (Dtm::Draw, None) => "A draw by stalemate.".to_owned(),
    };
    Ok(match cut_short {
        Some(plies) => format!(
            "The fifty-move rule comes first, after {plies} plies of this line. But for that, {words}"
        ),
        None => words,
    })
}

/// Where the rule ends a line before its mate. A capture or a pawn move starts the count again.
fn plies_to_fifty_moves(start: &Position, line: &[Move]) -> Option<usize> {
    let mut position = start.clone();
    line.iter().position(|&legal| {
        let is_drawn = position.ending() == Some(Ending::FiftyMoves);
        position = position.play(legal);
        is_drawn
    })
}

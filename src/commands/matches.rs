//! `stratagem match`.

use std::io::{Cursor, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde_json::json;
use stratagem_core::text::Lines;
use stratagem_core::{messages, pgn, records};
use stratagem_lab::matches::adjudication::{Adjudication, Streak};
use stratagem_lab::matches::limit::{Limit, TimeControl, seconds};
use stratagem_lab::matches::openings::Opening;
use stratagem_lab::matches::spec::PlayerSpec;
use stratagem_lab::matches::statistics::Sprt;
use stratagem_lab::matches::summary::MatchSummary;
use stratagem_lab::matches::{FinishedGame, Match, MatchRules};

use super::output::{self, Force, Kind};
use super::setup::WrongCall;
use super::stdout::Stdout;
use super::{Status, input};

const DEFAULT_GAMES: usize = 100;
const GAMES: Kind = Kind { name: "plain PGN", is_own: is_plain_pgn };

#[derive(Args)]
pub struct Options {
    /// The player whose score is counted: MODE, uci:PATH or xboard:PATH, then any ,Option=Value
    first: String,
    /// Its opponent, in the same form
    second: String,
    /// The games to play, an even number [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = even)]
    games: Option<usize>,
    /// The games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    jobs: u16,
    /// Stop once it is clear whether the first player is ELO0 stronger or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Add each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Write one JSON object for each game, and a last one with the totals
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    openings: OpeningOptions,
    #[command(flatten)]
    rules: GameOptions,
}

#[derive(Args)]
struct OpeningOptions {
    /// Openings, each played with both colours: positions or games
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take only so many plies of each PGN opening
    #[arg(long, value_name = "N", requires = "openings")]
    plies: Option<usize>,
    /// Sets the order of the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Args)]
struct GameOptions {
    /// The time control in seconds: [MOVES/]BASE[+INCREMENT]
    #[arg(long, value_name = "CONTROL", default_value = "5+0.05")]
    clock: TimeControl,
    /// Limit the nodes for each move, with no clock
    #[arg(long, value_name = "N", conflicts_with = "clock")]
    nodes: Option<NonZeroU64>,
    /// Let the players think on the opponent's time
    #[arg(long, conflicts_with = "nodes")]
    ponder: bool,
    /// How far a clock may run over before the game is lost
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    margin: Duration,
    /// How long to wait for an answer that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    patience: Duration,
    /// Give the win when both players see such a lead for so many moves running
    #[arg(long, value_name = "CENTIPAWNS,MOVES")]
    resign: Option<Streak>,
    /// Give a draw when both players' scores stay so near zero for so many moves running
    #[arg(long, value_name = "CENTIPAWNS,MOVES")]
    draw: Option<Streak>,
    /// Give no draw until each player has made so many moves of its own
    #[arg(long, value_name = "MOVES", default_value_t = 30, requires = "draw")]
    draw_after: usize,
}

fn even(text: &str) -> Result<usize, &'static str> {
    let games = text.parse().ok().map(NonZeroUsize::get).filter(|games| games.is_multiple_of(2));
    games.ok_or("expected an even number from 2 up, since each opening is played with both colours")
}

pub fn run(options: &Options) -> Status {
    let engine_match = options.engine_match()?;
    let mut outputs = options.force.outputs(options.inputs(&engine_match));
    let mut record = options.pgn.as_deref().map(|path| outputs.claim(path, GAMES)).transpose()?;
    let mut results = Stdout::new(std::io::stdout(), record.is_some());
    let summary = engine_match.play(|played, summary| -> Result<()> {
        record.iter_mut().try_for_each(|file| file.append(&played.game.to_string()))?;
        report(played, summary, options.json.then_some(&mut results))
    })?;
    let totals =
        if options.json { json!({ "totals": summary }).to_string() } else { summary.to_string() };
    writeln!(results, "{totals}")?;
    results.finish()?;
    Ok(ExitCode::SUCCESS)
}

impl Options {
    /// The openings, the programs, and whatever file their options may name.
    fn inputs(&self, engine_match: &Match) -> Vec<PathBuf> {
        let specs = [&self.first, &self.second].into_iter().flat_map(|spec| spec.split(','));
        let values =
            specs.filter_map(|field| field.split_once('=')).filter(|(key, _)| *key != "name");
        let named = values.map(|(_, value)| PathBuf::from(value)).filter(|path| path.is_file());
        let programs = engine_match.players.iter().map(|player| player.program.clone());
        named.chain(programs).chain(self.openings.openings.clone()).collect()
    }

    fn engine_match(&self) -> Result<Match> {
        let own_program = std::env::current_exe().context("cannot find our own executable")?;
        let player = |text| PlayerSpec::read(text, &own_program).map_err(WrongCall);
        let players = [player(&self.first)?, player(&self.second)?];
        let openings = self.openings.read()?;
        let games = self.games.unwrap_or(self.sprt.map_or(DEFAULT_GAMES, |_| usize::MAX));
        let (rules, jobs) = (self.rules.rules(), self.jobs.into());
        Ok(Match { players, rules, openings, games, jobs, sprt: self.sprt })
    }
}

impl OpeningOptions {
    fn read(&self) -> Result<Vec<Opening>> {
        let Some(path) = &self.openings else { return Ok(vec![Opening::default()]) };
        input::openings(path, self.plies.unwrap_or(usize::MAX), self.seed)
    }
}

impl GameOptions {
    fn rules(&self) -> MatchRules {
        let GameOptions { margin, patience, resign, draw, draw_after, .. } = *self;
        MatchRules {
            limit: self.nodes.map_or(Limit::Clock(self.clock), Limit::Nodes),
            ponders: self.ponder,
            margin,
            timeout: patience,
            adjudication: Adjudication { resign, draw, draw_after },
        }
    }
}

/// Text may be added to a file that begins with a game, and is neither packed nor UTF-16.
fn is_plain_pgn(path: &Path) -> bool {
    let start = output::start_of(path);
    let first = pgn::read(Lines::new(Cursor::new(start.clone()))).next();
    let has_tags = start.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).starts_with("[Event ");
    !start.contains('\0')
        && records::holds_games(&mut Lines::new(Cursor::new(start)))
        && (has_tags || first.is_some_and(|game| game.is_ok_and(|game| !game.plies.is_empty())))
}

fn report(
    played: &FinishedGame,
    summary: &MatchSummary,
    json: Option<&mut impl Write>,
) -> Result<()> {
    let FinishedGame { number, game, reason, .. } = played;
    let [white, black] = ["White", "Black"].map(|side| game.tag(side).unwrap_or_default());
    let (result, standings) = (game.outcome.as_str(), summary.progress());
    let warning = if played.is_forfeit() { "warning: " } else { "" };
    let line = format!("Game {number}, {white} - {black}: {result}, {reason}");
    messages::tell(format_args!("{warning}{line}\n    {standings}"));
    if let Some(results) = json {
        let object = json!({
            "game": number, "white": white, "black": black, "result": result, "reason": reason,
            "termination": game.tag("Termination"), "plies": game.plies.len(),
        });
        writeln!(results, "{object}")?;
    }
    Ok(())
}

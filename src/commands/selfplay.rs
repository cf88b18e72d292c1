//! `stratagem selfplay`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use stratagem_core::checksummed;
use stratagem_lab::runs::random_for;
use stratagem_lab::training::game_file::{
    self, DatagenConfig, DatagenMode, GameReader, GameWriter,
};
use stratagem_lab::training::{datagen, mcts_datagen};
use stratagem_search::Weights;

use super::Status;
use super::long_run::{Ticker, minutes, whole};
use super::output::{Force, Kind};
use super::parallel::{self, ShareOptions};
use super::setup::weights_file;
use super::stdout::print;

pub const USUAL_PLAYOUTS: usize = 64;
const USUAL_NODES: usize = 300;
const GAMES: Kind =
    Kind { name: "a file of self-play", is_own: |path| game_file::FORMAT.is_claimed_by(path) };

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Alpha-beta, for the network that evaluates
    Search,
    /// Tree search, for its own network
    Mcts,
}

/// After a kill, the same call goes on where it was. More --games add to the file.
#[derive(Args)]
pub struct Options {
    /// The file of games, for `train`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Who plays
    #[arg(long, default_value = "search")]
    mode: Mode,
    /// How many, of all shards together
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: usize,
    /// Stop after so long, even if games are left
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// For each move: the nodes past which search begins no iteration, or the playouts of mcts [default: 300, 64]
    #[arg(long, visible_alias = "playouts", value_name = "N", value_parser = whole(1..=1 << 30, 1))]
    nodes: Option<usize>,
    /// What plays: a file of weights or a network, network (the built-in ones), terms or material
    #[arg(long, default_value = "network")]
    weights: String,
    /// Each seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    share: ShareOptions,
}

pub fn run(options: &Options) -> Status {
    let inputs = Vec::from_iter(weights_file(&options.weights));
    let mut output = options.force.outputs(inputs).claim(&options.out, GAMES)?;
    let (weights, started) = (Weights::named(&options.weights)?, Instant::now());
    let network = (options.mode == Mode::Mcts).then(|| weights.policy_value_network());
    let (player, usual, fingerprint) = match &network {
        Some(network) => (DatagenMode::Mcts, USUAL_PLAYOUTS, checksummed::fingerprint(&**network)),
        None => (DatagenMode::Search, USUAL_NODES, weights.fingerprint()),
    };
    let (seed, nodes) = (options.seed, options.nodes.unwrap_or(usual) as u64);
    let config =
        DatagenConfig { player, seed, nodes, shard: options.share.part(), weights: fingerprint };
    let is_other = |path: &Path| GameReader::open(path).is_ok_and(|(_, found)| found != config);
    let path = output.in_place(is_other)?;
    let (mut writer, mut ticker) = (GameWriter::open(&path, &config)?, Ticker::default());
    let numbers =
        (1..=options.games).filter(|&number| options.share.has(number)).skip(writer.games as usize);
    let in_time =
        numbers.take_while(|_| options.minutes.is_none_or(|limit| started.elapsed() < limit));
    let play = |number: usize| match &network {
        Some(network) => mcts_datagen::play(network, nodes, &mut random_for(seed, number as u64)),
        None => datagen::play(&weights, nodes, &mut random_for(seed, number as u64)),
    };
    let count = |writer: &GameWriter| {
        format!("{}: games {}, positions {}", options.out.display(), writer.games, writer.positions)
    };
    parallel::in_order(in_time, options.share.threads(), play, |game| {
        writer.append(&game)?;
        ticker.tell(|| count(&writer));
        anyhow::Ok(())
    })?;
    writer.sync()?;
    output.finish_in_place()?;
    print(count(&writer))?;
    Ok(ExitCode::SUCCESS)
}

//! `stratagem train`.

mod mcts_rounds;
mod nnue_rounds;
mod opponent;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use stratagem_core::checksummed::Format;
use stratagem_core::messages;
use stratagem_lab::runs::{Rng, random_for};
use stratagem_lab::training::game_file::{DatagenMode, GameRecord};
use stratagem_lab::training::supervised::{Dataset, EpochReport, SupervisedConfig, SupervisedRun};
use stratagem_lab::training::{nnue, policy_value};
use stratagem_search::Weights;
use stratagem_search::block::{Block, LANES};
use stratagem_search::mcts::PolicyValueNetwork;
use stratagem_search::network::{self, MAX_BLOCKS, Network, WIDTH_STEP};

use super::Status;
use super::long_run::{minutes, up_to, whole};
use super::output::{Force, Kind, Outputs};
use super::parallel::cores;
use super::setup::{WrongCall, weights_file};
use super::stdout::print;

const USUAL_WIDTH: usize = 128;
const NETWORK: Kind =
    Kind { name: "a network of the search", is_own: |path| network::FORMAT.is_claimed_by(path) };
const MCTS_NETWORK: Kind = Kind {
    name: "a network of the tree search",
    is_own: |path| stratagem_search::mcts::policy_value::FORMAT.is_claimed_by(path),
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// The network that evaluates, from files of `selfplay` or, with none, from its own games in rounds
    Search,
    /// The network of the tree search, in the same two ways
    Mcts,
    /// The model of the opponent, from PGN files with ratings
    Practical,
}

/// It writes a file that --weights loads. After a kill, the same call goes on where it was.
#[derive(Args)]
pub struct Options {
    /// The games to learn from
    files: Vec<PathBuf>,
    /// The file to write; its name begins that of the checkpoint too
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// What learns [default: what played the games]
    #[arg(long, required_unless_present = "files")]
    mode: Option<Mode>,
    /// The network to go on from: a file, or network for the built-in one [default: random weights, but network for search in rounds]
    #[arg(long, value_name = "NETWORK")]
    start: Option<String>,
    /// Chooses the random weights, and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = whole(1..=1024, 1))]
    jobs: Option<usize>,
    /// Learn from only the last so many games [default: all of the files; of its own, 120000 for search and 20000 for mcts]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 30, 1))]
    window: Option<usize>,
    /// The positions for each step [default: 8192 for search, 2048 for it in rounds, 1024 for mcts]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 20, 1))]
    batch: Option<usize>,
    /// The first rate of learning [default: 0.008 for search, 0.0005 for it in rounds, 0.002 for mcts]
    #[arg(long, value_parser = up_to(1.0))]
    rate: Option<f32>,
    /// The c of c‖θ‖² in the loss [default: 2e-7 for search, 2e-8 for it in rounds, 1e-5 for mcts]
    #[arg(long, value_name = "C", value_parser = up_to(1.0))]
    penalty: Option<f32>,
    /// Passes through the files, or for search through each round's window [default: 12 for search, 2 for it in rounds, 1 for mcts]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 20, 1))]
    epochs: Option<usize>,
    /// For search: start from random weights, with accumulators so wide [default: 128]
    #[arg(long, value_name = "N", value_parser = whole(WIDTH_STEP..=LANES * MAX_BLOCKS, WIDTH_STEP), conflicts_with = "start")]
    width: Option<usize>,
    /// For search: the share of each target that is the next position's, from 0 (only the score) to 1 (only the result) [default: 0.5, or 0.65 in rounds]
    #[arg(long, value_name = "SHARE", value_parser = up_to(1.0))]
    foresight: Option<f32>,
    /// For search: multiply the finished network's scores by this, from 0 to 1, since training on files makes them grow
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = up_to(1.0))]
    shrink: f32,
    /// On its own games: stop after so many rounds, earlier runs included [default without --minutes: 10 for search, 100 for mcts]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    rounds: Option<u64>,
    /// The same: begin no round after so long. For mcts, earlier runs count too
    #[arg(long, value_name = "N", value_parser = minutes, conflicts_with = "files")]
    minutes: Option<Duration>,
    /// The same: the games of each round [default: 20000 for search, 200 for mcts]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 20, 1), conflicts_with = "files")]
    games: Option<usize>,
    /// The same: the nodes of search for each move, or the playouts of mcts [default: 200, 64]
    #[arg(long, visible_alias = "nodes", value_name = "N", value_parser = whole(1..=1 << 20, 1), conflicts_with = "files")]
    playouts: Option<usize>,
}

pub fn run(options: &Options) -> Status {
    match (options.mode, options.files.is_empty()) {
        (Some(Mode::Search), true) => options.train_nnue_in_rounds()?,
        (Some(Mode::Mcts), true) if options.epochs.is_some() => {
            bail!(WrongCall("for mcts, --epochs needs files of games".to_owned()))
        }
        (Some(Mode::Mcts), true) => options.train_mcts_in_rounds()?,
        (_, true) => bail!(WrongCall("name the files of games to learn from".to_owned())),
        (Some(Mode::Practical), false) => return options.fit_opponent(),
        (_, false) => options.train_on_files()?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn outputs(&self) -> Outputs {
        let start = self.start.as_deref().and_then(weights_file);
        self.force.outputs(self.files.iter().cloned().chain(start).collect())
    }

    fn threads(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    fn random(&self) -> Rng {
        random_for(self.seed, u64::MAX)
    }

    fn last_round(&self, usual: u64) -> u64 {
        self.rounds.unwrap_or(if self.minutes.is_some() { u64::MAX } else { usual })
    }

    fn initial_parameters(&self, player: DatagenMode) -> Result<Vec<Block<f32>>> {
        let random = &mut self.random();
        Ok(match (player, self.start.as_deref()) {
            (DatagenMode::Search, None) => {
                nnue::random_network(self.width.unwrap_or(USUAL_WIDTH), random)
            }
            (DatagenMode::Mcts, None) => policy_value::random_network(random),
            (DatagenMode::Search, Some(name)) => nnue::continued(&named_network(name)?, random),
            (DatagenMode::Mcts, Some(name)) => {
                named_weights(stratagem_search::mcts::policy_value::FORMAT, name)?
                    .policy_value_network()
                    .parameters()
                    .to_vec()
            }
        })
    }

    fn config(&self, player: DatagenMode) -> SupervisedConfig {
        let (epochs, batch, rate, penalty, chunks_per_buffer) = match player {
            DatagenMode::Search => (12, 8192, 0.008, 2e-7, 1024),
            DatagenMode::Mcts => (1, 1024, 0.002, 1e-5, 32),
        };
        SupervisedConfig {
            seed: self.seed,
            epochs: self.epochs.unwrap_or(epochs) as u32,
            batch: self.batch.unwrap_or(batch),
            rate: self.rate.unwrap_or(rate),
            penalty: self.penalty.unwrap_or(penalty),
            lambda: self.foresight.unwrap_or(0.5),
            chunks_per_buffer,
        }
    }

    fn train_on_files(&self) -> Result<()> {
        let dataset = &Dataset::open(&self.files, self.window.map(|games| games as u64))?;
        let is_of_mode = |mode| (mode == Mode::Mcts) == (dataset.player == DatagenMode::Mcts);
        ensure!(
            self.mode.is_none_or(is_of_mode),
            "{}: its games are of another mode",
            self.files[0].display()
        );
        let (config, start) =
            (&self.config(dataset.player), self.initial_parameters(dataset.player)?);
        let kind = if dataset.player == DatagenMode::Search { NETWORK } else { MCTS_NETWORK };
        let mut output = self.outputs().claim(&self.out, kind)?.held()?;
        let (checkpoint, threads) = (&output.beside("checkpoint"), self.threads());
        messages::tell(format_args!("games {}, positions {}", dataset.games, dataset.positions));
        let tell = |report| messages::tell(epoch_line(&report, config));
        if dataset.player == DatagenMode::Search {
            let samples =
                |game: &GameRecord, _: &mut _| nnue::samples(game, config.lambda).collect();
            let trained =
                SupervisedRun { dataset, config, samples, checkpoint, threads }.run(start, tell)?;
            let scaled = Network::rounded(&nnue::scaled(trained, self.shrink));
            output.write(&network::FORMAT.encode(&scaled)[..])?;
        } else {
            let samples =
                |game: &GameRecord, random: &mut _| policy_value::samples(game, 1.0, random);
            let trained =
                SupervisedRun { dataset, config, samples, checkpoint, threads }.run(start, tell)?;
            output.write(
                &stratagem_search::mcts::policy_value::FORMAT
                    .encode(&PolicyValueNetwork::rounded(&trained))[..],
            )?;
        }
        std::fs::remove_file(checkpoint)?;
        print(format_args!("{}: trained on {} positions", self.out.display(), dataset.positions))?;
        Ok(())
    }
}

/// `network` is the built-in one.
fn named_weights(format: Format, name: &str) -> Result<Weights> {
    ensure!(
        name == "network" || format.is_claimed_by(name.as_ref()),
        "--start: {name} is no {}",
        format.name
    );
    Ok(Weights::named(name)?)
}

fn named_network(name: &str) -> Result<Network> {
    let network = named_weights(network::FORMAT, name)?.network;
    network.map(Arc::unwrap_or_clone).with_context(|| format!("--start: {name} has no network"))
}

fn epoch_line(report: &EpochReport, config: &SupervisedConfig) -> String {
    let EpochReport { number, samples, loss, held_out } = report;
    let held_out =
        held_out.map_or_else(String::new, |loss| format!(", and {loss:.6} on games held out"));
    format!("epoch {number} of {}: loss {loss:.6} on {samples} positions{held_out}", config.epochs)
}

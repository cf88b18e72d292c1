//! `stratagem train`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use stratagem_core::checksummed::Format;
use stratagem_core::messages;
use stratagem_core::pgn;
use stratagem_lab::plot::Plot;
use stratagem_lab::runs::random_for;
use stratagem_lab::training::game_file::{DatagenMode, GameRecord};
use stratagem_lab::training::reinforcement::{ReinforcementConfig, ReinforcementRun};
use stratagem_lab::training::supervised::{Dataset, EpochReport, SupervisedConfig, SupervisedRun};
use stratagem_lab::training::{nnue, opponent_model, policy_value};
use stratagem_search::Weights;
use stratagem_search::block::{Block, LANES};
use stratagem_search::mcts::PolicyValueNetwork;
use stratagem_search::network::{self, MAX_BLOCKS, Network, WIDTH_STEP};
use stratagem_search::practical::opponent;

use super::journal::Journal;
use super::long_run::{PLOT, Ticker, minutes, up_to, whole};
use super::output::{Force, Kind, Output, Outputs};
use super::parallel::{self, cores};
use super::selfplay::USUAL_PLAYOUTS;
use super::setup::{WrongCall, weights_file};
use super::stdout::print;
use super::{Status, input};

const USUAL_WINDOW: usize = 20_000;
const USUAL_ROUNDS: u64 = 100;
/// The opponent's few weights need no more, and these take 200 MB.
const MOST_OPPONENT_SAMPLES: usize = 100_000;
const NETWORK: Kind =
    Kind { name: "a network of the search", is_own: |path| network::FORMAT.is_claimed_by(path) };
const MCTS_NETWORK: Kind = Kind {
    name: "a network of the tree search",
    is_own: |path| stratagem_search::mcts::policy_value::FORMAT.is_claimed_by(path),
};
const OPPONENT: Kind =
    Kind { name: "a model of the opponent", is_own: |path| opponent::FORMAT.is_claimed_by(path) };

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// The network that evaluates, from files of `selfplay`
    Search,
    /// The network of the tree search, from such files or, with none, from its own games as it goes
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
    /// The network to go on from: a file, or network for the built-in one [default: random weights]
    #[arg(long, value_name = "NETWORK")]
    start: Option<String>,
    /// Chooses the random weights, and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = whole(1..=1024, 1))]
    jobs: Option<usize>,
    /// Learn from only the last so many games [default: all of the files, or 20000 of its own]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 30, 1))]
    window: Option<usize>,
    /// The positions for each step [default: 8192 for search, 1024 for mcts]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 20, 1))]
    batch: Option<usize>,
    /// The first rate of learning [default: 0.008 for search, 0.002 for mcts]
    #[arg(long, value_parser = up_to(1.0))]
    rate: Option<f32>,
    /// The c of c‖θ‖² in the loss [default: 2e-7 for search, 1e-5 for mcts]
    #[arg(long, value_name = "C", value_parser = up_to(1.0))]
    penalty: Option<f32>,
    /// Passes through the files [default: 12 for search, 1 for mcts]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 20, 1), requires = "files")]
    epochs: Option<usize>,
    /// For search: the sums in each side's view
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = whole(WIDTH_STEP..=LANES * MAX_BLOCKS, WIDTH_STEP), conflicts_with = "start")]
    width: usize,
    /// For search: the share of each target that is the next position's, from 0 (only the score) to 1 (only the result)
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = up_to(1.0))]
    foresight: f32,
    /// For search: multiply the finished network's scores by this, from 0 to 1, since they grow with each round of self-play
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = up_to(1.0))]
    shrink: f32,
    /// For mcts on its own games: stop after so many rounds, earlier runs included [default without --minutes: 100]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    rounds: Option<u64>,
    /// The same: stop after so long
    #[arg(long, value_name = "N", value_parser = minutes, conflicts_with = "files")]
    minutes: Option<Duration>,
    /// The same: the games of each round
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = whole(1..=1 << 20, 1), conflicts_with = "files")]
    games: usize,
    /// The same: the playouts for each move
    #[arg(long, value_name = "N", default_value_t = USUAL_PLAYOUTS, value_parser = whole(1..=1 << 20, 1), conflicts_with = "files")]
    playouts: usize,
}

pub fn run(options: &Options) -> Status {
    match (options.mode, options.files.is_empty()) {
        (Some(Mode::Mcts), true) => options.train_by_self_play()?,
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

    fn initial_parameters(&self, player: DatagenMode) -> Result<Vec<Block<f32>>> {
        let random = &mut random_for(self.seed, u64::MAX);
        let named = |format: Format, name: &str| {
            ensure!(
                name == "network" || format.is_claimed_by(name.as_ref()),
                "--start: {name} is no {}",
                format.name
            );
            Ok(Weights::named(name)?)
        };
        Ok(match (player, self.start.as_deref()) {
            (DatagenMode::Search, None) => nnue::random_network(self.width, random),
            (DatagenMode::Mcts, None) => policy_value::random_network(random),
            (DatagenMode::Search, Some(name)) => named(network::FORMAT, name)?
                .network
                .iter()
                .flat_map(|it| it.parameters())
                .collect(),
            (DatagenMode::Mcts, Some(name)) => {
                named(stratagem_search::mcts::policy_value::FORMAT, name)?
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
            lambda: self.foresight,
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
        let tell = |EpochReport { number, samples, loss, held_out }| {
            let held_out = held_out
                .map_or_else(String::new, |loss| format!(", and {loss:.6} on games held out"));
            messages::tell(format_args!(
                "epoch {number} of {}: loss {loss:.6} on {samples} positions{held_out}",
                config.epochs
            ));
        };
        if dataset.player == DatagenMode::Search {
            let samples =
                |game: &GameRecord, _: &mut _| nnue::samples(game, config.lambda).collect();
            let mut trained =
                SupervisedRun { dataset, config, samples, checkpoint, threads }.run(start, tell)?;
            nnue::shrink(&mut trained, self.shrink);
            output.write(&network::FORMAT.encode(&Network::rounded(&trained))[..])?;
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

    fn train_by_self_play(&self) -> Result<()> {
        let mut outputs = self.outputs();
        let mut output = outputs.claim(&self.out, MCTS_NETWORK)?.held()?;
        let mut plot = outputs.claim(&output.beside("svg"), PLOT)?;
        let SupervisedConfig { seed, batch, rate, penalty, .. } = self.config(DatagenMode::Mcts);
        let [games_per_round, playouts, window] =
            [self.games, self.playouts, self.window.unwrap_or(USUAL_WINDOW)].map(|it| it as u64);
        let config =
            ReinforcementConfig { seed, games_per_round, playouts, window, batch, rate, penalty };
        let (checkpoint, games) = (output.beside("checkpoint"), output.beside("games"));
        let mut rounds = ReinforcementRun::open(
            &config,
            self.initial_parameters(DatagenMode::Mcts)?,
            [&checkpoint, &games],
            self.threads(),
        )?;
        let last =
            self.rounds.unwrap_or(if self.minutes.is_some() { u64::MAX } else { USUAL_ROUNDS });
        let mut ticker = Ticker::default();
        while rounds.state.rounds < last
            && self.minutes.is_none_or(|limit| rounds.state.elapsed < limit)
        {
            rounds.play_round()?;
            ticker.tell(|| progress(&rounds));
            publish(&rounds, &mut output, &mut plot)?;
        }
        publish(&rounds, &mut output, &mut plot)?;
        output.finish_in_place()?;
        Ok(print(format_args!("{}: {}", self.out.display(), progress(&rounds)))?)
    }

    fn fit_opponent(&self) -> Status {
        let mut output = self.outputs().claim(&self.out, OPPONENT)?.held()?;
        let (journal, weights, mut samples) =
            (Journal::counting("games"), Weights::default(), Vec::new());
        for path in &self.files {
            let extract = |text: pgn::GameText| {
                text.parse().map(|game| (opponent_model::samples(&game, &weights), game.warnings))
            };
            let is_full =
                std::sync::atomic::AtomicBool::new(samples.len() >= MOST_OPPONENT_SAMPLES);
            let games = pgn::split(input::lines(path)?)
                .take_while(|_| !is_full.load(std::sync::atomic::Ordering::Relaxed));
            parallel::in_order(games, self.threads(), extract, |found| {
                match found {
                    Ok((found, warnings)) => {
                        journal.warn(path, &warnings);
                        samples
                            .extend(found.into_iter().take(MOST_OPPONENT_SAMPLES - samples.len()))
                    }
                    Err(fault) => journal.error(format!("{}, {fault}", path.display())),
                }
                is_full.store(
                    samples.len() >= MOST_OPPONENT_SAMPLES,
                    std::sync::atomic::Ordering::Relaxed,
                );
                journal.progress.inc(1);
                anyhow::Ok(())
            })?;
        }
        let status = journal.finish();
        ensure!(
            samples.len() >= 10,
            "the games have too few moves by players with a WhiteElo or BlackElo tag"
        );
        let opponent_model::OpponentFit { opponent: model, bits: (before, after) } =
            opponent_model::fit(&samples, self.threads());
        output.write(&opponent::FORMAT.encode(&model)[..])?;
        print(format_args!(
            "{} moves; one of the last tenth takes {after:.2} bits to tell, against {before:.2} by chance",
            samples.len()
        ))?;
        for (index, name) in opponent::FEATURE_NAMES.iter().enumerate() {
            let [usual, slope] = model.weights.map(|weights| weights[index]);
            print(format_args!("{name:42}{usual:+.2} at 1500, {slope:+.2} for each 500 more"))?;
        }
        Ok(status)
    }
}

fn publish(rounds: &ReinforcementRun, network: &mut Output, picture: &mut Output) -> Result<()> {
    network.update(&stratagem_search::mcts::policy_value::FORMAT.encode(&rounds.network()))?;
    let plot = Plot {
        title: "The tree search's strength, each network against the one before",
        labels: ["Games of self-play", "Elo over the first network"],
        points: rounds.state.ratings.iter().map(|&(games, elo)| (games as f64, elo)).collect(),
    };
    picture.write(plot.to_string().as_bytes())
}

fn progress(rounds: &ReinforcementRun) -> String {
    let (state, elo) = (&rounds.state, rounds.state.ratings.last().map_or(0.0, |&(_, elo)| elo));
    format!(
        "round {}, games {}, loss {:.3}, {elo:+.0} Elo when last gauged",
        state.rounds,
        rounds.games(),
        state.loss
    )
}

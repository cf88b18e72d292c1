//! AlphaZero's loop: the latest network plays a round of games, learns from a window of the last
//! ones, and plays the next round. No match decides whether it may.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stratagem_core::checksummed::{self, FileError, Format};
use stratagem_engine::parallel::in_order;
use stratagem_search::block::Block;
use stratagem_search::mcts::PolicyValueNetwork;

use crate::optimiser::inverse_root_decay;
use crate::runs::{RunError, random_for, read_checkpoint};
use crate::training::game_file::{DatagenConfig, DatagenMode, GameReader, GameWriter};
use crate::training::mcts_datagen;
use crate::training::policy_value::{self, PolicyValueSample};
use crate::training::trainer::{StepConfig, Trainer};

const CHECKPOINT: Format = Format { name: "rounds-checkpoint", version: 1 };
/// For each game that is played, so many are drawn from the window, and this fraction of their
/// positions is trained on. Few from each, since they all have the same result.
const GAMES_DRAWN: u64 = 24;
const SAMPLED_FRACTION: f32 = 0.1;
const GAMES_PER_BUFFER: u64 = 2048;
/// After so many games the rate has fallen by the root of 2.
const DECAY_GAMES: f32 = 8000.0;
/// The window is at most this share of all games so far, so that the first, random ones soon leave.
const LARGEST_WINDOW_PERCENT: u64 = 60;
/// The network is rated whenever its rounds have grown by half.
const RATING_GAMES: u64 = 100;

/// All that decides the result, beside the initial weights and the number of rounds.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct ReinforcementConfig {
    pub seed: u64,
    pub games_per_round: u64,
    pub playouts: u64,
    pub window: u64,
    pub batch: usize,
    pub rate: f32,
    pub penalty: f32,
}

#[derive(Serialize, Deserialize)]
pub struct ReinforcementState {
    trainer: Trainer,
    pub rounds: u64,
    pub elapsed: Duration,
    /// The mean of the last round.
    pub loss: f64,
    last_rated: PolicyValueNetwork,
    /// For each network that was rated: the games that it had learned from, and its Elo over the
    /// first, as the sum of each one's lead over the one before.
    pub ratings: Vec<(u64, f64)>,
}

pub struct ReinforcementRun<'a> {
    config: &'a ReinforcementConfig,
    checkpoint: &'a Path,
    threads: usize,
    fingerprint: u32,
    writer: GameWriter,
    reader: GameReader,
    /// Where the last games begin in their file.
    window: VecDeque<u64>,
    pub state: ReinforcementState,
}

impl<'a> ReinforcementRun<'a> {
    /// Goes on from the checkpoint and the games, if there are any.
    pub fn open(
        config: &'a ReinforcementConfig,
        start: Vec<Block<f32>>,
        [checkpoint, games]: [&'a Path; 2],
        threads: usize,
    ) -> Result<ReinforcementRun<'a>, RunError> {
        let fingerprint = checksummed::fingerprint(&(config, &start));
        let state = read_checkpoint(CHECKPOINT, checkpoint, |_| fingerprint)?
            .unwrap_or_else(|| ReinforcementState::new(start));
        let header = DatagenConfig {
            player: DatagenMode::Mcts,
            seed: config.seed,
            nodes: config.playouts,
            shard: (1, 1),
            weights: fingerprint,
        };
        let (writer, (mut reader, _)) =
            (GameWriter::open(games, &header)?, GameReader::open(games)?);
        let (learned, mut window) = (state.rounds * config.games_per_round, VecDeque::new());
        if writer.games < learned {
            return Err(FileError::new(
                games,
                "it lacks games that the checkpoint has learned from",
            )
            .into());
        }
        for _ in 0..writer.games {
            window.push_back(reader.offset());
            reader.next_game()?;
            window.drain(
                ..(window.len() as u64).saturating_sub(config.window + writer.games - learned)
                    as usize,
            );
        }
        Ok(ReinforcementRun {
            config,
            checkpoint,
            threads,
            fingerprint,
            writer,
            reader,
            window,
            state,
        })
    }

    pub fn network(&self) -> PolicyValueNetwork {
        PolicyValueNetwork::rounded(&self.state.trainer.parameters)
    }

    pub fn games(&self) -> u64 {
        self.state.rounds * self.config.games_per_round
    }

    pub fn play_round(&mut self) -> Result<(), RunError> {
        let (started, network, ReinforcementConfig { seed, playouts, .. }) =
            (Instant::now(), self.network(), *self.config);
        self.state.rounds += 1;
        let play = |number| mcts_datagen::play(&network, playouts, &mut random_for(seed, number));
        in_order(self.writer.games + 1..=self.games(), self.threads, play, |game| {
            self.window.push_back(self.writer.append(&game)?);
            Ok::<(), RunError>(())
        })?;
        self.writer.sync()?;
        self.train()?;
        if self.state.ratings.last().is_some_and(|&(games, _)| 2 * self.games() >= 3 * games) {
            self.rate_network()?;
        }
        self.state.elapsed += started.elapsed();
        Ok(CHECKPOINT.write(self.checkpoint, &(self.fingerprint, &self.state))?)
    }

    fn train(&mut self) -> Result<(), FileError> {
        let ReinforcementConfig { seed, games_per_round, window, batch, rate, penalty, .. } =
            *self.config;
        let (mut random, ahead) =
            (random_for(!seed, self.state.rounds), self.writer.games - self.games());
        let size = window.min((self.games() * LARGEST_WINDOW_PERCENT / 100).max(games_per_round));
        self.window.drain(..(self.window.len() as u64).saturating_sub(size + ahead) as usize);
        let rate = inverse_root_decay(rate, self.games() as f32 / DECAY_GAMES);
        let (step, mut loss, mut count) =
            (StepConfig { rate, penalty, threads: self.threads }, 0.0, 0);
        let drawn = games_per_round * GAMES_DRAWN;
        for _ in 0..drawn.div_ceil(GAMES_PER_BUFFER) {
            let mut buffer: Vec<PolicyValueSample> = Vec::new();
            for _ in 0..drawn / drawn.div_ceil(GAMES_PER_BUFFER) {
                let game = self.reader.game_at(Some(self.window[random.u64(..size) as usize]))?;
                buffer.extend(policy_value::samples(&game, SAMPLED_FRACTION, &mut random));
            }
            random.shuffle(&mut buffer);
            for batch in buffer.chunks_exact(batch.min(buffer.len()).max(1)) {
                (loss, count) = (loss + self.state.trainer.step(batch, step), count + batch.len());
            }
        }
        self.state.loss = loss / count.max(1) as f64;
        Ok(())
    }

    /// Only for the plot. Each opening is played with both colours.
    fn rate_network(&mut self) -> Result<(), RunError> {
        let (network, games, mut lead) =
            (self.network(), RATING_GAMES.min(2 * self.config.games_per_round), 0);
        let (earlier, seed, playouts) =
            (&self.state.last_rated, self.games(), self.config.playouts);
        let play = |number: u64| match number % 2 {
            0 => mcts_datagen::rating_game(
                [&network, earlier],
                playouts,
                &mut random_for(seed, number / 2),
            ),
            _ => -mcts_datagen::rating_game(
                [earlier, &network],
                playouts,
                &mut random_for(seed, number / 2),
            ),
        };
        in_order(0..games, self.threads, play, |result| {
            lead += i64::from(result);
            Ok::<(), RunError>(())
        })?;
        // One more draw keeps a clean sweep finite.
        let share = 0.5 + lead as f64 / (games + 1) as f64 / 2.0;
        let before = self.state.ratings.last().map_or(0.0, |&(_, elo)| elo);
        self.state.ratings.push((self.games(), before + 400.0 * (share / (1.0 - share)).log10()));
        self.state.last_rated = network;
        Ok(())
    }
}

impl ReinforcementState {
    fn new(start: Vec<Block<f32>>) -> ReinforcementState {
        let (last_rated, trainer) = (PolicyValueNetwork::rounded(&start), Trainer::new(start));
        ReinforcementState {
            trainer,
            rounds: 0,
            elapsed: Duration::ZERO,
            loss: 0.0,
            last_rated,
            ratings: vec![(0, 0.0)],
        }
    }
}

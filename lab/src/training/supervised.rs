//! Supervised training on files of games, epoch by epoch.
//!
//! Only the offsets of chunks of games are kept in memory. An epoch takes the chunks in a new
//! order, and fills one shuffle buffer at a time with their positions.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use stratagem_core::checksummed::{self, FileError, Format};
use stratagem_engine::parallel::in_order;
use stratagem_search::block::Block;

use crate::optimiser::cosine_decay;
use crate::runs::{RunError, random_for, read_checkpoint};
use crate::training::game_file::{DatagenMode, GameReader, GameRecord};
use crate::training::trainer::{StepConfig, Trainer, TrainingSample};

const CHECKPOINT: Format = Format { name: "course-checkpoint", version: 1 };
const GAMES_PER_CHUNK: u64 = 32;
/// One chunk in so many is held out for validation, up to a quarter of a buffer.
const CHUNKS_PER_HELD_OUT: usize = 50;
/// The rate falls along a cosine to this fraction of itself.
const FINAL_RATE_FRACTION: f32 = 0.01;

#[derive(Debug, Clone, Copy, Serialize)]
struct GameChunk {
    file: usize,
    offset: u64,
    games: u64,
}

/// Files of one kind of games, each of which has been read through and found whole.
pub struct Dataset {
    paths: Vec<PathBuf>,
    chunks: Vec<GameChunk>,
    pub player: DatagenMode,
    pub games: u64,
    pub positions: u64,
}

impl Dataset {
    /// With a window, only about so many of the last games are used, an equal share from each file.
    pub fn open(paths: &[PathBuf], window: Option<u64>) -> Result<Dataset, RunError> {
        let (mut configs, chunks) = (Vec::new(), Vec::new());
        let mut dataset = Dataset {
            paths: paths.to_vec(),
            chunks,
            player: DatagenMode::Search,
            games: 0,
            positions: 0,
        };
        let most =
            window.map_or(u64::MAX, |games| games.div_ceil(GAMES_PER_CHUNK * paths.len() as u64));
        for (file, path) in paths.iter().enumerate() {
            let (reader, config) = GameReader::open(path)?;
            if configs.contains(&config) {
                return Err(FileError::new(
                    path,
                    "an earlier file has the same games; give each run its own seed or shard",
                )
                .into());
            } else if file > 0 && config.player != dataset.player {
                return Err(FileError::new(
                    path,
                    "its games are of another mode than the first file's",
                )
                .into());
            }
            dataset.player = config.player;
            dataset.index(file, reader, most)?;
            configs.push(config);
        }
        if dataset.games == 0 { Err(RunError::new("the files hold no game")) } else { Ok(dataset) }
    }

    fn index(&mut self, file: usize, mut reader: GameReader, most: u64) -> Result<(), FileError> {
        let mut found = Vec::new();
        loop {
            let (mut chunk, mut positions) =
                (GameChunk { file, offset: reader.offset(), games: 0 }, 0);
            while chunk.games < GAMES_PER_CHUNK
                && let Some(game) = reader.next_game()?
            {
                (chunk.games, positions) = (chunk.games + 1, positions + game.turns.len() as u64);
            }
            found.extend((chunk.games > 0).then_some((chunk, positions)));
            if chunk.games < GAMES_PER_CHUNK {
                break;
            }
        }
        for &(chunk, positions) in &found[(found.len() as u64).saturating_sub(most) as usize..] {
            self.chunks.push(chunk);
            (self.games, self.positions) = (self.games + chunk.games, self.positions + positions);
        }
        Ok(())
    }

    fn read(&self, chunk: GameChunk) -> Result<Vec<GameRecord>, FileError> {
        let (mut reader, _) = GameReader::open(&self.paths[chunk.file])?;
        (0..chunk.games).map(|game| reader.game_at((game == 0).then_some(chunk.offset))).collect()
    }
}

/// All that decides a run's result, beside its games and its initial weights.
#[derive(Debug, Clone, Serialize)]
pub struct SupervisedConfig {
    pub seed: u64,
    pub epochs: u32,
    pub batch: usize,
    pub rate: f32,
    pub penalty: f32,
    pub lambda: f32,
    pub chunks_per_buffer: usize,
}

pub struct SupervisedRun<'a, F> {
    pub dataset: &'a Dataset,
    pub config: &'a SupervisedConfig,
    pub samples: F,
    pub checkpoint: &'a Path,
    pub threads: usize,
}

/// Mean losses.
pub struct EpochReport {
    pub number: u32,
    pub samples: u64,
    pub loss: f64,
    pub held_out: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct SupervisedState {
    trainer: Trainer,
    /// Counted through all the epochs.
    buffers: u64,
    /// Those of the epoch so far, and the sum of their losses.
    samples: u64,
    loss: f64,
}

impl<L: TrainingSample, F: Fn(&GameRecord, &mut Rng) -> Vec<L> + Sync> SupervisedRun<'_, F> {
    /// Goes on from the checkpoint, if there is one, and writes it after each buffer.
    pub fn run(
        &self,
        start: Vec<Block<f32>>,
        mut report: impl FnMut(EpochReport),
    ) -> Result<Vec<Block<f32>>, RunError> {
        let (fingerprint, mut state) = (self.fingerprint(&start), self.resumed(start)?);
        let (held_out, training) = self.split();
        let validation = self.buffer(&held_out, u64::MAX)?;
        let buffers_per_epoch = training.len().div_ceil(self.config.chunks_per_buffer) as u64;
        let all = buffers_per_epoch * u64::from(self.config.epochs);
        while state.buffers < all {
            let (epoch, mut order) = (state.buffers / buffers_per_epoch, training.clone());
            random_for(self.config.seed, epoch).shuffle(&mut order);
            let own = order
                .into_iter()
                .skip((state.buffers % buffers_per_epoch) as usize)
                .step_by(buffers_per_epoch as usize);
            self.train_on(&self.buffer(&own.collect::<Vec<_>>(), state.buffers)?, &mut state, all);
            if state.buffers.is_multiple_of(buffers_per_epoch) {
                let held_out =
                    (!validation.is_empty()).then(|| state.trainer.loss(&validation, self.threads));
                let (samples, loss) =
                    (std::mem::take(&mut state.samples), std::mem::take(&mut state.loss));
                report(EpochReport {
                    number: epoch as u32 + 1,
                    samples,
                    loss: loss / samples.max(1) as f64,
                    held_out,
                });
            }
            CHECKPOINT.write(self.checkpoint, &(fingerprint, &state))?;
        }
        Ok(state.trainer.parameters)
    }

    fn fingerprint(&self, start: &[Block<f32>]) -> u32 {
        checksummed::fingerprint(&(self.config, &self.dataset.chunks, start))
    }

    /// The checkpoint of an NNUE with no term layer holds only the first of the parameters.
    fn resumed(&self, start: Vec<Block<f32>>) -> Result<SupervisedState, FileError> {
        let known = |state: &SupervisedState| state.trainer.parameters.len().min(start.len());
        let run = |state: &SupervisedState| self.fingerprint(&start[..known(state)]);
        let fresh = SupervisedState {
            trainer: Trainer::new(Vec::new()),
            buffers: 0,
            samples: 0,
            loss: 0.0,
        };
        let mut state = read_checkpoint(CHECKPOINT, self.checkpoint, run)?.unwrap_or(fresh);
        state.trainer.extend(&start[known(&state)..]);
        Ok(state)
    }

    fn split(&self) -> (Vec<GameChunk>, Vec<GameChunk>) {
        let mut chunks = self.dataset.chunks.clone();
        random_for(0, 0).shuffle(&mut chunks);
        let training = chunks
            .split_off((chunks.len() / CHUNKS_PER_HELD_OUT).min(self.config.chunks_per_buffer / 4));
        (chunks, training)
    }

    fn buffer(&self, chunks: &[GameChunk], number: u64) -> Result<Vec<L>, RunError> {
        let (mut buffer, seed) = (Vec::new(), random_for(!self.config.seed, number).u64(..));
        let work = |(&chunk, index)| {
            let (games, mut random) = (self.dataset.read(chunk)?, random_for(seed, index));
            Ok::<Vec<L>, FileError>(
                games.iter().flat_map(|game| (self.samples)(game, &mut random)).collect(),
            )
        };
        in_order(chunks.iter().zip(1..), self.threads, work, |samples| {
            buffer.append(&mut samples?);
            Ok::<(), RunError>(())
        })?;
        random_for(seed, 0).shuffle(&mut buffer);
        Ok(buffer)
    }

    fn train_on(&self, buffer: &[L], state: &mut SupervisedState, all_buffers: u64) {
        let SupervisedConfig { batch, rate, penalty, .. } = *self.config;
        // Batches of equal size, since a small last one would take a step as long as the others'.
        let batches =
            buffer.chunks(buffer.len().div_ceil(buffer.len().div_ceil(batch).max(1)).max(1));
        let count = batches.len() as f32;
        for (index, batch) in batches.enumerate() {
            let done = (state.buffers as f32 + index as f32 / count) / all_buffers as f32;
            let rate = cosine_decay(rate, done, FINAL_RATE_FRACTION);
            state.loss +=
                state.trainer.step(batch, StepConfig { rate, penalty, threads: self.threads });
        }
        state.samples += buffer.len() as u64;
        state.buffers += 1;
    }
}

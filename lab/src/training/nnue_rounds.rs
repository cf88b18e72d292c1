//! The recipe for the NNUE: the latest network plays a round of games, and the next one goes on
//! from it with the games of the last few rounds. The last one is trained once more, on all of them.
//!
//! A folder holds each round's games and network, and those are all the state that there is. So a
//! run goes on after a kill, or for more rounds, with the result of an unbroken one.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Serialize;
use stratagem_core::checksummed::{self, FileError, Format};
use stratagem_engine::parallel::in_order;
use stratagem_search::evaluation::Evaluator;
use stratagem_search::network::{self, Network};
use stratagem_search::{Simd, Weights};

use crate::runs::{RunError, random_for};
use crate::training::game_file::{DatagenConfig, DatagenMode, GameReader, GameRecord, GameWriter};
use crate::training::supervised::{Dataset, EpochReport, SupervisedConfig, SupervisedRun};
use crate::training::{datagen, nnue};

/// A checksum of all that decides a folder's files.
const SETTINGS: Format = Format { name: "nnue-rounds", version: 1 };

/// The scale of a network is measured on so many of its round's games.
const GAMES_FOR_SCALE: usize = 1000;

/// The last training has so many times the epochs of a round.
const FINISHING_FACTOR: u32 = 2;

/// All that decides a round, beside the first network.
#[derive(Debug, Clone, Serialize)]
pub struct RoundsConfig {
    pub games_per_round: u64,
    pub nodes: u64,
    /// In games, rounded up to whole rounds.
    pub window: u64,
    pub training: SupervisedConfig,
}

pub enum RoundProgress {
    Games(u64),
    Epoch(EpochReport),
}

pub struct NnueRounds<'a> {
    pub config: &'a RoundsConfig,
    pub first: &'a Network,
    pub folder: &'a Path,
    pub threads: usize,
}

impl NnueRounds<'_> {
    /// It refuses the folder of a run with other settings, whose networks would pass for this one's.
    pub fn claim_folder(&self) -> Result<(), FileError> {
        let path = self.folder.join("settings");
        if !path.exists() {
            SETTINGS.write(&path, &self.fingerprint())?;
        }
        if SETTINGS.read::<u32>(&path)? != self.fingerprint() {
            let cause = "it belongs to a run with other settings or another first network; \
                repeat that call, or choose another --out";
            return Err(FileError::new(self.folder, cause));
        }
        Ok(())
    }

    fn fingerprint(&self) -> u32 {
        checksummed::fingerprint(&(self.config, self.first))
    }

    /// The network of a round, from that of the one before. Rounds count from 1.
    pub fn round(
        &self,
        number: u64,
        latest: &Network,
        mut report: impl FnMut(RoundProgress),
    ) -> Result<Network, RunError> {
        // Later rounds need the games too, so any that were deleted are played again.
        self.play(number, latest, &mut report)?;
        self.kept(self.path(number, "net"), |checkpoint| {
            let rounds = self.config.window.div_ceil(self.config.games_per_round).min(number);
            let config =
                SupervisedConfig { seed: self.seed(number), ..self.config.training.clone() };
            let report = |epoch| report(RoundProgress::Epoch(epoch));
            self.train(number + 1 - rounds..=number, latest, &config, checkpoint, report)
        })
    }

    /// The last round's network, after a longer schedule over the games of all rounds.
    pub fn finish(
        &self,
        rounds: u64,
        latest: &Network,
        report: impl FnMut(EpochReport),
    ) -> Result<Network, RunError> {
        self.kept(self.path(rounds, "finished.net"), |checkpoint| {
            self.train(1..=rounds, latest, &self.finishing_config(), checkpoint, report)
        })
    }

    pub fn finishing_config(&self) -> SupervisedConfig {
        let usual = &self.config.training;
        SupervisedConfig { epochs: usual.epochs * FINISHING_FACTOR, ..usual.clone() }
    }

    /// The network in a file, which is made if it is not there. `make` is given a checkpoint's path.
    fn kept(
        &self,
        path: PathBuf,
        make: impl FnOnce(&Path) -> Result<Network, RunError>,
    ) -> Result<Network, RunError> {
        if !path.exists() {
            let checkpoint = path.with_extension("checkpoint");
            network::FORMAT.write(&path, &make(&checkpoint)?)?;
            std::fs::remove_file(checkpoint)?;
        }
        Ok(Network::read(&path)?)
    }

    pub fn is_done(&self, round: u64) -> bool {
        self.path(round, "net").exists()
    }

    fn path(&self, round: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("{round}.{extension}"))
    }

    fn seed(&self, round: u64) -> u64 {
        random_for(self.config.training.seed, round).u64(..)
    }

    fn writer(&self, round: u64) -> Result<GameWriter, RunError> {
        let config = DatagenConfig {
            player: DatagenMode::Search,
            seed: self.seed(round),
            nodes: self.config.nodes,
            shard: (1, 1),
            weights: self.fingerprint(),
        };
        Ok(GameWriter::open(&self.path(round, "games"), &config)?)
    }

    fn play(
        &self,
        round: u64,
        latest: &Network,
        report: &mut impl FnMut(RoundProgress),
    ) -> Result<(), RunError> {
        let mut writer = self.writer(round)?;
        let (weights, seed) = (Weights::from(latest.clone()), self.seed(round));
        let play =
            |number| datagen::play(&weights, self.config.nodes, &mut random_for(seed, number));
        in_order(writer.games + 1..=self.config.games_per_round, self.threads, play, |game| {
            writer.append(&game)?;
            report(RoundProgress::Games(writer.games));
            Ok::<(), RunError>(())
        })?;
        Ok(writer.sync()?)
    }

    fn train(
        &self,
        rounds: RangeInclusive<u64>,
        latest: &Network,
        config: &SupervisedConfig,
        checkpoint: &Path,
        report: impl FnMut(EpochReport),
    ) -> Result<Network, RunError> {
        let round = *rounds.end();
        let paths: Vec<_> = rounds.map(|it| self.path(it, "games")).collect();
        let run = SupervisedRun {
            dataset: &Dataset::open(&paths, None)?,
            config,
            samples: |game: &GameRecord, _: &mut _| nnue::samples(game, config.lambda).collect(),
            checkpoint,
            threads: self.threads,
        };
        let trained =
            run.run(nnue::continued(latest, &mut random_for(config.seed, u64::MAX)), report)?;
        // Fitting to results makes the scores grow, while the search's margins stay as they are.
        let grown = self.median_lead(round, &Network::rounded(&trained))?;
        Ok(Network::rounded(&nnue::scaled(trained, self.median_lead(round, self.first)? / grown)))
    }

    fn median_lead(&self, round: u64, network: &Network) -> Result<f32, RunError> {
        let (mut reader, _) = GameReader::open(&self.path(round, "games"))?;
        let (mut evaluator, mut leads) =
            (Evaluator::new(network.clone().into(), Simd::best()), vec![1]);
        for _ in 0..GAMES_FOR_SCALE {
            let Some(game) = reader.next_game()? else { break };
            leads.extend(game.boards().map(|board| evaluator.evaluate(&board).abs().max(1)));
        }
        let middle = leads.len() / 2;
        Ok(*leads.select_nth_unstable(middle).1 as f32)
    }
}

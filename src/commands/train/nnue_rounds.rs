//! `train --mode search` on its own games.

use std::time::Instant;

use anyhow::{Context, Result};
use stratagem_core::messages;
use stratagem_lab::training::game_file::DatagenMode;
use stratagem_lab::training::nnue;
use stratagem_lab::training::nnue_rounds::{NnueRounds, RoundProgress, RoundsConfig};
use stratagem_lab::training::supervised::SupervisedConfig;
use stratagem_search::network::{self, Network};

use super::{NETWORK, Options, epoch_line};
use crate::commands::long_run::Ticker;
use crate::commands::output::cannot_write;
use crate::commands::stdout::print;

const USUAL_ROUNDS: u64 = 10;

impl Options {
    pub(super) fn train_nnue_in_rounds(&self) -> Result<()> {
        let mut output = self.outputs().claim(&self.out, NETWORK)?.held()?;
        let (config, first) = (&self.rounds_config(), &self.first_network()?);
        let folder = &output.beside("rounds");
        std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        let rounds = NnueRounds { config, first, folder, threads: self.threads() };
        rounds.claim_folder()?;
        let (started, mut ticker) = (Instant::now(), Ticker::default());
        let (mut latest, mut done) = (first.clone(), 0);
        let has_time = || self.minutes.is_none_or(|limit| started.elapsed() < limit);
        while done < self.last_round(USUAL_ROUNDS) && (has_time() || rounds.is_done(done + 1)) {
            done += 1;
            latest = rounds.round(done, &latest, |progress| match progress {
                RoundProgress::Games(games) => {
                    ticker.tell(|| format!("round {done}, games {games}"))
                }
                RoundProgress::Epoch(epoch) => messages::tell(format_args!(
                    "round {done}, {}",
                    epoch_line(&epoch, &config.training)
                )),
            })?;
        }
        if done > 0 {
            let config = rounds.finishing_config();
            latest = rounds.finish(done, &latest, |epoch| {
                messages::tell(format_args!("all rounds, {}", epoch_line(&epoch, &config)))
            })?;
        }
        let scaled = Network::rounded(&nnue::scaled(
            nnue::continued(&latest, &mut self.random()),
            self.shrink,
        ));
        output.write(&network::FORMAT.encode(&scaled)[..])?;
        let games = done * config.games_per_round;
        Ok(print(format_args!("{}: round {done}, games {games}", self.out.display()))?)
    }

    fn rounds_config(&self) -> RoundsConfig {
        RoundsConfig {
            games_per_round: self.games.unwrap_or(20_000) as u64,
            nodes: self.playouts.unwrap_or(200) as u64,
            window: self.window.unwrap_or(120_000) as u64,
            training: SupervisedConfig {
                epochs: self.epochs.unwrap_or(2) as u32,
                batch: self.batch.unwrap_or(2048),
                rate: self.rate.unwrap_or(0.0005),
                penalty: self.penalty.unwrap_or(2e-8),
                lambda: self.foresight.unwrap_or(0.65),
                ..self.config(DatagenMode::Search)
            },
        }
    }

    fn first_network(&self) -> Result<Network> {
        match self.width {
            Some(width) => Ok(Network::rounded(&nnue::random_network(width, &mut self.random()))),
            None => super::named_network(self.start.as_deref().unwrap_or("network")),
        }
    }
}

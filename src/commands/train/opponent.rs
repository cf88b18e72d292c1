//! `train --mode practical`.

use anyhow::ensure;
use stratagem_core::pgn;
use stratagem_lab::training::opponent_model;
use stratagem_search::Weights;
use stratagem_search::practical::opponent;

use super::Options;
use crate::commands::journal::Journal;
use crate::commands::output::Kind;
use crate::commands::stdout::print;
use crate::commands::{Status, input, parallel};

/// The opponent's few weights need no more, and these take 200 MB.
const MOST_OPPONENT_SAMPLES: usize = 100_000;
const OPPONENT: Kind =
    Kind { name: "a model of the opponent", is_own: |path| opponent::FORMAT.is_claimed_by(path) };

impl Options {
    pub(super) fn fit_opponent(&self) -> Status {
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

//! `train --mode mcts` on its own games.

use anyhow::Result;
use stratagem_lab::plot::Plot;
use stratagem_lab::training::game_file::DatagenMode;
use stratagem_lab::training::reinforcement::{ReinforcementConfig, ReinforcementRun};
use stratagem_lab::training::supervised::SupervisedConfig;

use super::{MCTS_NETWORK, Options};
use crate::commands::long_run::{PLOT, Ticker};
use crate::commands::output::Output;
use crate::commands::selfplay::USUAL_PLAYOUTS;
use crate::commands::stdout::print;

const USUAL_GAMES: usize = 200;
const USUAL_WINDOW: usize = 20_000;
const USUAL_ROUNDS: u64 = 100;

impl Options {
    pub(super) fn train_mcts_in_rounds(&self) -> Result<()> {
        let mut outputs = self.outputs();
        let mut output = outputs.claim(&self.out, MCTS_NETWORK)?.held()?;
        let mut plot = outputs.claim(&output.beside("svg"), PLOT)?;
        let SupervisedConfig { seed, batch, rate, penalty, .. } = self.config(DatagenMode::Mcts);
        let [games_per_round, playouts, window] = [
            self.games.unwrap_or(USUAL_GAMES),
            self.playouts.unwrap_or(USUAL_PLAYOUTS),
            self.window.unwrap_or(USUAL_WINDOW),
        ]
        .map(|it| it as u64);
        let config =
            ReinforcementConfig { seed, games_per_round, playouts, window, batch, rate, penalty };
        let (checkpoint, games) = (output.beside("checkpoint"), output.beside("games"));
        let mut rounds = ReinforcementRun::open(
            &config,
            self.initial_parameters(DatagenMode::Mcts)?,
            [&checkpoint, &games],
            self.threads(),
        )?;
        let last = self.last_round(USUAL_ROUNDS);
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

//! AlphaZero's loop: the latest network plays a round of games, learns from a window of the last
//! ones, and plays the next round. No match decides whether it may.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stratagem_core::parallel::in_order;
use stratagem_core::sealed::{self, FileError, Format};
use stratagem_search::block::Block;
use stratagem_search::mcts::Guide;

use crate::descent::{Descent, Stride};
use crate::games::{Origin, Player, Reader, Writer};
use crate::guidance::{self, Guidance};
use crate::{Fault, exploring, random_for, resumed};

const CHECKPOINT: Format = Format { name: "rounds-checkpoint", version: 1 };
/// For each game that is played, so many are drawn from the window, and this share of their
/// positions is taught. Few from each, since they all have the same result.
const GAMES_DRAWN: u64 = 24;
const SHARE_TAUGHT: f32 = 0.1;
const GAMES_PER_POOL: u64 = 2048;
/// After so many games the rate has fallen by the root of 2.
const GAMES_TO_SETTLE: f32 = 8000.0;
/// The window is at most this share of all games so far, so that the first, random ones soon leave.
const LARGEST_WINDOW_PERCENT: u64 = 60;
/// The network is gauged whenever its rounds have grown by half.
const GAUGING_GAMES: u64 = 100;

/// All that decides the result, beside the first weights and the number of rounds.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Regimen {
    pub seed: u64,
    pub games_per_round: u64,
    pub playouts: u64,
    pub window: u64,
    pub batch: usize,
    pub rate: f32,
    pub penalty: f32,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    descent: Descent,
    pub rounds: u64,
    pub elapsed: Duration,
    /// The mean of the last round.
    pub loss: f64,
    last_gauged: Guide,
    /// For each network that was gauged: the games that it had learned from, and its Elo over the
    /// first, as the sum of each one's lead over the one before.
    pub strengths: Vec<(u64, f64)>,
}

pub struct Rounds<'a> {
    regimen: &'a Regimen,
    checkpoint: &'a Path,
    threads: usize,
    identity: u32,
    writer: Writer,
    reader: Reader,
    /// Where the last games begin in their file.
    window: VecDeque<u64>,
    pub state: State,
}

impl<'a> Rounds<'a> {
    /// Goes on from the checkpoint and the games, if there are any.
    pub fn open(
        regimen: &'a Regimen,
        start: Vec<Block<f32>>,
        [checkpoint, games]: [&'a Path; 2],
        threads: usize,
    ) -> Result<Rounds<'a>, Fault> {
        let identity = sealed::fingerprint(&(regimen, &start));
        let state = resumed(CHECKPOINT, checkpoint, identity)?.unwrap_or_else(|| State::new(start));
        let origin = Origin {
            player: Player::Mcts,
            seed: regimen.seed,
            nodes: regimen.playouts,
            shard: (1, 1),
            weights: identity,
        };
        let (writer, (mut reader, _)) = (Writer::open(games, &origin)?, Reader::open(games)?);
        let (learned, mut window) = (state.rounds * regimen.games_per_round, VecDeque::new());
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
                ..(window.len() as u64).saturating_sub(regimen.window + writer.games - learned)
                    as usize,
            );
        }
        Ok(Rounds { regimen, checkpoint, threads, identity, writer, reader, window, state })
    }

    pub fn guide(&self) -> Guide {
        Guide::rounded(&self.state.descent.parameters)
    }

    pub fn games(&self) -> u64 {
        self.state.rounds * self.regimen.games_per_round
    }

    pub fn play_round(&mut self) -> Result<(), Fault> {
        let (started, guide, Regimen { seed, playouts, .. }) =
            (Instant::now(), self.guide(), *self.regimen);
        self.state.rounds += 1;
        let play = |number| exploring::play(&guide, playouts, &mut random_for(seed, number));
        in_order(self.writer.games + 1..=self.games(), self.threads, play, |game| {
            self.window.push_back(self.writer.append(&game)?);
            Ok::<(), Fault>(())
        })?;
        self.writer.sync()?;
        self.learn()?;
        if self.state.strengths.last().is_some_and(|&(games, _)| 2 * self.games() >= 3 * games) {
            self.gauge()?;
        }
        self.state.elapsed += started.elapsed();
        Ok(CHECKPOINT.write(self.checkpoint, &(self.identity, &self.state))?)
    }

    fn learn(&mut self) -> Result<(), FileError> {
        let Regimen { seed, games_per_round, window, batch, rate, penalty, .. } = *self.regimen;
        let (mut random, ahead) =
            (random_for(!seed, self.state.rounds), self.writer.games - self.games());
        let size = window.min((self.games() * LARGEST_WINDOW_PERCENT / 100).max(games_per_round));
        self.window.drain(..(self.window.len() as u64).saturating_sub(size + ahead) as usize);
        let rate = rate / (1.0 + self.games() as f32 / GAMES_TO_SETTLE).sqrt();
        let (stride, mut loss, mut count) =
            (Stride { rate, penalty, threads: self.threads }, 0.0, 0);
        let drawn = games_per_round * GAMES_DRAWN;
        for _ in 0..drawn.div_ceil(GAMES_PER_POOL) {
            let mut pool: Vec<Guidance> = Vec::new();
            for _ in 0..drawn / drawn.div_ceil(GAMES_PER_POOL) {
                let game = self.reader.game_at(Some(self.window[random.u64(..size) as usize]))?;
                pool.extend(guidance::lessons(&game, SHARE_TAUGHT, &mut random));
            }
            random.shuffle(&mut pool);
            for batch in pool.chunks_exact(batch.min(pool.len()).max(1)) {
                (loss, count) =
                    (loss + self.state.descent.step(batch, stride), count + batch.len());
            }
        }
        self.state.loss = loss / count.max(1) as f64;
        Ok(())
    }

    /// Only for the plot. Each opening is played with both colours.
    fn gauge(&mut self) -> Result<(), Fault> {
        let (guide, games, mut lead) =
            (self.guide(), GAUGING_GAMES.min(2 * self.regimen.games_per_round), 0);
        let (earlier, seed, playouts) =
            (&self.state.last_gauged, self.games(), self.regimen.playouts);
        let play = |number: u64| match number % 2 {
            0 => exploring::gauge([&guide, earlier], playouts, &mut random_for(seed, number / 2)),
            _ => -exploring::gauge([earlier, &guide], playouts, &mut random_for(seed, number / 2)),
        };
        in_order(0..games, self.threads, play, |result| {
            lead += i64::from(result);
            Ok::<(), Fault>(())
        })?;
        // One more draw keeps a clean sweep finite.
        let share = 0.5 + lead as f64 / (games + 1) as f64 / 2.0;
        let before = self.state.strengths.last().map_or(0.0, |&(_, elo)| elo);
        self.state.strengths.push((self.games(), before + 400.0 * (share / (1.0 - share)).log10()));
        self.state.last_gauged = guide;
        Ok(())
    }
}

impl State {
    fn new(start: Vec<Block<f32>>) -> State {
        let (last_gauged, descent) = (Guide::rounded(&start), Descent::new(start));
        State {
            descent,
            rounds: 0,
            elapsed: Duration::ZERO,
            loss: 0.0,
            last_gauged,
            strengths: vec![(0, 0.0)],
        }
    }
}

//! Training on files of games, epoch by epoch.
//!
//! Only the places of bundles of games are kept in memory. An epoch takes the bundles in a new
//! order, a pool of them at a time, and shuffles each pool's positions.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use stratagem_core::parallel::in_order;
use stratagem_core::sealed::{self, FileError, Format};
use stratagem_search::block::Block;

use crate::descent::{Descent, Lesson, Stride};
use crate::games::{Game, Player, Reader};
use crate::{Fault, random_for, resumed};

const CHECKPOINT: Format = Format { name: "course-checkpoint", version: 1 };
const GAMES_PER_BUNDLE: u64 = 32;
/// One bundle in so many is held out to measure by, up to a pool's quarter.
const BUNDLES_PER_TEST: usize = 50;
/// The rate falls along a cosine to this share of itself.
const LAST_RATE: f32 = 0.01;

#[derive(Debug, Clone, Copy, Serialize)]
struct Bundle {
    file: usize,
    offset: u64,
    games: u64,
}

/// Files of one kind of games, each of which has been read through and found whole.
pub struct Corpus {
    paths: Vec<PathBuf>,
    bundles: Vec<Bundle>,
    pub player: Player,
    pub games: u64,
    pub positions: u64,
}

impl Corpus {
    /// With a window, only about so many of the last games are used, an equal share from each file.
    pub fn open(paths: &[PathBuf], window: Option<u64>) -> Result<Corpus, Fault> {
        let (mut origins, bundles) = (Vec::new(), Vec::new());
        let mut corpus = Corpus {
            paths: paths.to_vec(),
            bundles,
            player: Player::Search,
            games: 0,
            positions: 0,
        };
        let most =
            window.map_or(u64::MAX, |games| games.div_ceil(GAMES_PER_BUNDLE * paths.len() as u64));
        for (file, path) in paths.iter().enumerate() {
            let (reader, origin) = Reader::open(path)?;
            if origins.contains(&origin) {
                return Err(FileError::new(
                    path,
                    "an earlier file has the same games; give each run its own seed or shard",
                )
                .into());
            } else if file > 0 && origin.player != corpus.player {
                return Err(FileError::new(
                    path,
                    "its games are of another mode than the first file's",
                )
                .into());
            }
            corpus.player = origin.player;
            corpus.index(file, reader, most)?;
            origins.push(origin);
        }
        if corpus.games == 0 { Err(Fault::new("the files hold no game")) } else { Ok(corpus) }
    }

    fn index(&mut self, file: usize, mut reader: Reader, most: u64) -> Result<(), FileError> {
        let mut found = Vec::new();
        loop {
            let (mut bundle, mut positions) =
                (Bundle { file, offset: reader.offset(), games: 0 }, 0);
            while bundle.games < GAMES_PER_BUNDLE
                && let Some(game) = reader.next_game()?
            {
                (bundle.games, positions) = (bundle.games + 1, positions + game.turns.len() as u64);
            }
            found.extend((bundle.games > 0).then_some((bundle, positions)));
            if bundle.games < GAMES_PER_BUNDLE {
                break;
            }
        }
        for &(bundle, positions) in &found[(found.len() as u64).saturating_sub(most) as usize..] {
            self.bundles.push(bundle);
            (self.games, self.positions) = (self.games + bundle.games, self.positions + positions);
        }
        Ok(())
    }

    fn read(&self, bundle: Bundle) -> Result<Vec<Game>, FileError> {
        let (mut reader, _) = Reader::open(&self.paths[bundle.file])?;
        (0..bundle.games).map(|game| reader.game_at((game == 0).then_some(bundle.offset))).collect()
    }
}

/// All that decides a course's result, beside its games and its first weights.
#[derive(Debug, Clone, Serialize)]
pub struct Syllabus {
    pub seed: u64,
    pub epochs: u32,
    pub batch: usize,
    pub rate: f32,
    pub penalty: f32,
    pub foresight: f32,
    pub bundles_per_pool: usize,
}

pub struct Course<'a, F> {
    pub corpus: &'a Corpus,
    pub syllabus: &'a Syllabus,
    pub lessons: F,
    pub checkpoint: &'a Path,
    pub threads: usize,
}

/// Mean losses.
pub struct Epoch {
    pub number: u32,
    pub lessons: u64,
    pub loss: f64,
    pub held_out: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct State {
    descent: Descent,
    /// Counted through all the epochs.
    pools: u64,
    /// Those of the epoch so far, and the sum of their losses.
    lessons: u64,
    loss: f64,
}

impl<L: Lesson, F: Fn(&Game, &mut Rng) -> Vec<L> + Sync> Course<'_, F> {
    /// Goes on from the checkpoint, if there is one, and writes it after each pool.
    pub fn run(
        &self,
        start: Vec<Block<f32>>,
        mut tell: impl FnMut(Epoch),
    ) -> Result<Vec<Block<f32>>, Fault> {
        let identity = sealed::fingerprint(&(self.syllabus, &self.corpus.bundles, &start));
        let fresh = || State { descent: Descent::new(start), pools: 0, lessons: 0, loss: 0.0 };
        let mut state = resumed(CHECKPOINT, self.checkpoint, identity)?.unwrap_or_else(fresh);
        let (tested, taught) = self.divided();
        let tests = self.pool(&tested, u64::MAX)?;
        let pools_per_epoch = taught.len().div_ceil(self.syllabus.bundles_per_pool) as u64;
        let all = pools_per_epoch * u64::from(self.syllabus.epochs);
        while state.pools < all {
            let (epoch, mut order) = (state.pools / pools_per_epoch, taught.clone());
            random_for(self.syllabus.seed, epoch).shuffle(&mut order);
            let own = order
                .into_iter()
                .skip((state.pools % pools_per_epoch) as usize)
                .step_by(pools_per_epoch as usize);
            self.teach(&self.pool(&own.collect::<Vec<_>>(), state.pools)?, &mut state, all);
            if state.pools.is_multiple_of(pools_per_epoch) {
                let held_out =
                    (!tests.is_empty()).then(|| state.descent.loss(&tests, self.threads));
                let (lessons, loss) =
                    (std::mem::take(&mut state.lessons), std::mem::take(&mut state.loss));
                tell(Epoch {
                    number: epoch as u32 + 1,
                    lessons,
                    loss: loss / lessons.max(1) as f64,
                    held_out,
                });
            }
            CHECKPOINT.write(self.checkpoint, &(identity, &state))?;
        }
        Ok(state.descent.parameters)
    }

    fn divided(&self) -> (Vec<Bundle>, Vec<Bundle>) {
        let mut bundles = self.corpus.bundles.clone();
        random_for(0, 0).shuffle(&mut bundles);
        let taught = bundles
            .split_off((bundles.len() / BUNDLES_PER_TEST).min(self.syllabus.bundles_per_pool / 4));
        (bundles, taught)
    }

    fn pool(&self, bundles: &[Bundle], number: u64) -> Result<Vec<L>, Fault> {
        let (mut pool, seed) = (Vec::new(), random_for(!self.syllabus.seed, number).u64(..));
        let work = |(&bundle, index)| {
            let (games, mut random) = (self.corpus.read(bundle)?, random_for(seed, index));
            Ok::<Vec<L>, FileError>(
                games.iter().flat_map(|game| (self.lessons)(game, &mut random)).collect(),
            )
        };
        in_order(bundles.iter().zip(1..), self.threads, work, |lessons| {
            pool.append(&mut lessons?);
            Ok::<(), Fault>(())
        })?;
        random_for(seed, 0).shuffle(&mut pool);
        Ok(pool)
    }

    fn teach(&self, pool: &[L], state: &mut State, all_pools: u64) {
        let Syllabus { batch, rate, penalty, .. } = *self.syllabus;
        // Batches of equal size, since a small last one would take a step as long as the others'.
        let batches = pool.chunks(pool.len().div_ceil(pool.len().div_ceil(batch).max(1)).max(1));
        let count = batches.len() as f32;
        for (index, batch) in batches.enumerate() {
            let done = (state.pools as f32 + index as f32 / count) / all_pools as f32;
            let share =
                LAST_RATE + (1.0 - LAST_RATE) * (1.0 + (done * std::f32::consts::PI).cos()) / 2.0;
            state.loss += state
                .descent
                .step(batch, Stride { rate: rate * share, penalty, threads: self.threads });
        }
        state.lessons += pool.len() as u64;
        state.pools += 1;
    }
}

//! An island genetic algorithm, after Benjamin Rhew's.
//!
//! All state is in a folder: a file for each island, and one for each migrant on its way. So one
//! process can run all the islands, or several can share them, with the same result.

mod breeding;
mod fitness;
mod genome;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stratagem_core::checksummed::{self, FileError, Format};
use stratagem_core::files::Lock;
use stratagem_search::Weights;

use crate::runs::{RunError, random_for, read_checkpoint};
pub use fitness::Arena;
pub use genome::Genome;
use genome::Individual;

const ISLAND: Format = Format { name: "island", version: 1 };
const MIGRANT: Format = Format { name: "migrant", version: 1 };
const POLL: Duration = Duration::from_millis(20);

/// All that decides an evolution, beside its genome and its mode.
#[derive(Debug, Clone, Serialize)]
pub struct EvolutionConfig {
    pub seed: u64,
    pub islands: usize,
    /// On each island. At least two.
    pub population: usize,
    /// The generations from one migration to the next.
    pub migration: usize,
    /// Each individual's, against the original: a multiple of 2.
    pub games: usize,
    /// Each individual's, against others of its island: a multiple of 4.
    pub rival_games: usize,
    pub nodes: u64,
    /// The probability that a gene comes from the second parent.
    pub crossover: f32,
    /// Of n genes, each mutates with this probability over n.
    pub mutations: f32,
    /// Multiplies each gene's own spread.
    pub spread: f32,
    /// A parent is the fittest of so many, drawn at random.
    pub tournament: usize,
    /// So many of the fittest pass on unchanged.
    pub elite: usize,
    pub pairs: bool,
    pub mirrors: bool,
}

impl EvolutionConfig {
    pub const DEFAULT: EvolutionConfig = EvolutionConfig {
        seed: 0,
        islands: 10,
        population: 10,
        migration: 10,
        games: 2,
        rival_games: 8,
        nodes: 100,
        crossover: 0.5,
        mutations: 1.0,
        spread: 1.0,
        tournament: 3,
        elite: 1,
        pairs: true,
        mirrors: true,
    };
}

#[derive(Serialize, Deserialize)]
struct Island {
    /// They have not played yet. The first is the fittest of the last generation, if any is kept.
    individuals: Vec<Individual>,
    /// For each generation that has played, its share of the points against the original.
    scores: Vec<f32>,
    /// That of the whole process, when this was written.
    elapsed: Duration,
}

pub struct Evolution<'a> {
    genome: &'a Genome,
    config: &'a EvolutionConfig,
    arena: &'a Arena,
    folder: &'a Path,
    fingerprint: u32,
    /// The islands of this process, with their numbers from 0.
    own: Vec<(usize, Island)>,
    /// When this run began, and what earlier ones had taken.
    clock: (Instant, Duration),
}

/// What all the islands in the folder have come to.
pub struct EvolutionResult {
    /// The mean of the individuals, in which the luck of each one's games cancels out.
    pub weights: Weights,
    /// For each generation, its share of the points against the original.
    pub scores: Vec<f32>,
    /// Until it is dropped, no other process collects a result, so that the last one to write has seen most.
    _lock: Lock,
}

impl<'a> Evolution<'a> {
    pub fn open(
        genome: &'a Genome,
        config: &'a EvolutionConfig,
        arena: &'a Arena,
        folder: &'a Path,
        own: &[usize],
    ) -> Result<Evolution<'a>, RunError> {
        fs::create_dir_all(folder).map_err(|fault| FileError::new(folder, fault))?;
        let fingerprint = checksummed::fingerprint(&(
            config,
            &genome.genes,
            genome.start.fingerprint(),
            arena.mode.to_string(),
        ));
        let clock = (Instant::now(), Duration::ZERO);
        let mut evolution =
            Evolution { genome, config, arena, folder, fingerprint, own: Vec::new(), clock };
        for &number in own {
            let island =
                evolution.stored(number)?.unwrap_or_else(|| evolution.initial_island(number));
            evolution.clock.1 = evolution.clock.1.max(island.elapsed);
            evolution.own.push((number, island));
        }
        Ok(evolution)
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.1 + self.clock.0.elapsed()
    }

    /// Those that all our islands have played.
    pub fn generations(&self) -> usize {
        self.own.iter().map(|(_, island)| island.scores.len()).min().unwrap_or(0)
    }

    /// Plays the next generation, and returns its share of the points against the original. A
    /// migrant from another process is waited for so long, and then done without.
    pub fn advance(&mut self, timeout: Duration) -> Result<f32, RunError> {
        let (generation, asked) = (self.generations(), Instant::now());
        for index in 0..self.own.len() {
            if self.own[index].1.scores.len() == generation {
                let number = self.own[index].0;
                let migrant = self.migrant_for(number, generation, || asked.elapsed() < timeout)?;
                self.own[index].1 = self.after_generation(number, &self.own[index].1, migrant)?;
                ISLAND.write(&self.island_path(number), &(self.fingerprint, &self.own[index].1))?;
                // There is none unless a migration was due.
                let _ = fs::remove_file(self.migrant_path(number, generation));
            }
        }
        Ok(self.own.iter().map(|(_, island)| island.scores[generation]).sum::<f32>()
            / self.own.len() as f32)
    }

    fn after_generation(
        &self,
        number: usize,
        island: &Island,
        migrant: Option<Individual>,
    ) -> Result<Island, RunError> {
        let (mut individuals, generation) = (island.individuals.clone(), island.scores.len() + 1);
        let mut random =
            random_for(self.config.seed, (generation * self.config.islands + number) as u64);
        if let Some(migrant) = migrant {
            individuals[self.config.population - 1] = migrant;
        }
        let original = self.genome.original();
        let players: Vec<Weights> =
            individuals.iter().chain([&original]).map(|it| self.genome.weights(it)).collect();
        let standings = self.arena.rank(&players, self.config, &mut random)?;
        let individuals = breeding::next_generation(
            &individuals,
            &standings.fitness,
            &self.genome.genes,
            self.config,
            &mut random,
        );
        if self.is_migration(generation) {
            // Every island sends as far round the ring, so each gets one.
            let shift =
                random_for(!self.config.seed, generation as u64).u32(1..self.config.islands as u32);
            let path =
                self.migrant_path((number + shift as usize) % self.config.islands, generation);
            MIGRANT.write(
                &path,
                &(self.fingerprint, &individuals[random.u32(..individuals.len() as u32) as usize]),
            )?;
        }
        let scores = island.scores.iter().copied().chain([standings.against_original]).collect();
        Ok(Island { individuals, scores, elapsed: self.elapsed() })
    }

    fn is_migration(&self, generation: usize) -> bool {
        self.config.islands > 1
            && generation > 0
            && generation.is_multiple_of(self.config.migration)
    }

    fn migrant_for(
        &self,
        number: usize,
        generation: usize,
        may_wait: impl Fn() -> bool,
    ) -> Result<Option<Individual>, FileError> {
        let path = self.migrant_path(number, generation);
        while self.is_migration(generation) && !path.exists() && may_wait() {
            std::thread::sleep(POLL);
        }
        read_checkpoint(MIGRANT, &path, |_| self.fingerprint)
    }

    fn initial_island(&self, number: usize) -> Island {
        let mut random = random_for(self.config.seed, number as u64);
        let mutant = |_| {
            breeding::mutated(self.genome.original(), &self.genome.genes, self.config, &mut random)
        };
        Island {
            individuals: (0..self.config.population).map(mutant).collect(),
            scores: Vec::new(),
            elapsed: Duration::ZERO,
        }
    }

    fn stored(&self, number: usize) -> Result<Option<Island>, FileError> {
        read_checkpoint(ISLAND, &self.island_path(number), |_| self.fingerprint)
    }

    fn island_path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("island-{}", number + 1))
    }

    fn migrant_path(&self, to: usize, generation: usize) -> PathBuf {
        self.folder.join(format!("migrant-{}-{generation}", to + 1))
    }

    pub fn result(&self) -> Result<EvolutionResult, RunError> {
        let lock = Lock::wait(&self.folder.join("harvest"));
        let lock = lock.map_err(|fault| FileError::new(self.folder, fault))?;
        let stored: Vec<_> =
            (0..self.config.islands).map(|number| self.stored(number)).collect::<Result<_, _>>()?;
        let (islands, original) = (|| stored.iter().flatten(), self.genome.original());
        let mut individuals: Vec<&Individual> =
            islands().flat_map(|island| &island.individuals).collect();
        individuals.extend(individuals.is_empty().then_some(&original));
        let score = |generation: usize| {
            let scores: Vec<f32> =
                islands().filter_map(|island| island.scores.get(generation).copied()).collect();
            (!scores.is_empty()).then(|| scores.iter().sum::<f32>() / scores.len() as f32)
        };
        let weights = self.genome.weights(&breeding::mean(&individuals));
        Ok(EvolutionResult { weights, scores: (0..).map_while(score).collect(), _lock: lock })
    }
}

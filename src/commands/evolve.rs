//! `stratagem evolve`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use stratagem_engine::Mode;
use stratagem_lab::evolve::{Arena, Evolution, EvolutionConfig, Genome};
use stratagem_lab::plot::Plot;
use stratagem_lisp::Host;
use stratagem_search::Weights;

use super::Status;
use super::long_run::{PLOT, Ticker, minutes, up_to, whole};
use super::output::{Force, Kind, Output, start_of};
use super::parallel::ShareOptions;
use super::setup::{ScriptOptions, WrongCall, weights_file};
use super::stdout::print;

const USUAL_GENERATIONS: usize = 100;
/// A script needs a node for each move that it tries.
const USUAL_SCRIPT_NODES: usize = 1000;
/// The names of the goal player's genes begin so.
const GOAL_GENES: &str = "goals/";
/// Weights that were tuned or typed look the same, but have no islands beside them.
const WEIGHTS: Kind = Kind {
    name: "the weights of an earlier evolution",
    is_own: |path| {
        start_of(path).starts_with("stratagem weights")
            && path.with_added_extension("islands").is_dir()
    },
};

/// Beside FILE it writes FILE.svg, a plot of the progress, and the folder FILE.islands. After a
/// kill the same call goes on from there, and so does one with more minutes or generations.
#[derive(Args)]
pub struct Options {
    /// The original heuristic: a file of weights, terms or material
    #[arg(long, value_name = "WEIGHTS", default_value = "terms")]
    start: String,
    /// The weights to write, for --weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Stop after so long, earlier runs included
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Stop after so many [default without --minutes: 100]
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Who plays. In search the evaluation's terms evolve, in goals the goal player's genes, and in any other mode those of your scripts
    #[arg(long, default_value = "search")]
    mode: String,
    /// Of those genes, only the ones whose names begin so; may be repeated
    #[arg(long = "gene", value_name = "NAME")]
    genes: Vec<String>,
    /// For each move [default: 100 in search, which finishes its iteration; otherwise 1000]
    #[arg(long, value_name = "N", value_parser = whole(1..=1 << 30, 1))]
    nodes: Option<usize>,
    /// How long to wait for a migrant from another shard before going on without
    #[arg(long, value_name = "MINUTES", default_value = "1", value_parser = minutes)]
    patience: Duration,
    #[command(flatten)]
    share: ShareOptions,
    #[command(flatten)]
    scripts: ScriptOptions,
    #[command(flatten)]
    algorithm: AlgorithmOptions,
}

#[derive(Args)]
#[command(next_help_heading = "The algorithm")]
struct AlgorithmOptions {
    /// Chooses all that is random
    #[arg(long, default_value_t = EvolutionConfig::DEFAULT.seed)]
    seed: u64,
    /// How many
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.islands, value_parser = whole(1..=1000, 1))]
    islands: usize,
    /// The individuals on each
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.population, value_parser = whole(2..=1000, 1))]
    population: usize,
    /// Each island passes on an individual every so many generations
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.migration, value_parser = whole(1..=1 << 30, 1))]
    migration: usize,
    /// Each individual's games against the original
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.games, value_parser = whole(2..=1000, 2))]
    games: usize,
    /// Its games against others of its island
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.rival_games, value_parser = whole(0..=1000, 4))]
    rival_games: usize,
    /// The chance that a gene comes from the second parent
    #[arg(long, value_name = "CHANCE", default_value_t = EvolutionConfig::DEFAULT.crossover, value_parser = up_to(1.0))]
    crossover: f32,
    /// Each of n genes mutates with chance M/n
    #[arg(long, value_name = "M", default_value_t = EvolutionConfig::DEFAULT.mutations, value_parser = up_to(1e6))]
    mutations: f32,
    /// Multiplies the noise of a mutation
    #[arg(long, value_name = "FACTOR", default_value_t = EvolutionConfig::DEFAULT.spread, value_parser = up_to(1000.0))]
    spread: f32,
    /// A parent is the fittest of so many, drawn at random
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.tournament, value_parser = whole(1..=1000, 1))]
    tournament: usize,
    /// So many of the fittest pass on unchanged
    #[arg(long, value_name = "N", default_value_t = EvolutionConfig::DEFAULT.elite)]
    elite: usize,
    /// Give each game its own opening, rather than play the same ones with both colours
    #[arg(long)]
    no_pairs: bool,
    /// Let the two wings of a table mutate apart
    #[arg(long)]
    no_mirror: bool,
}

pub fn run(options: &Options) -> Status {
    let inputs = options.scripts.scripts().into_iter().chain(weights_file(&options.start));
    let mut outputs = options.force.outputs(inputs.collect());
    let mut weights = outputs.claim(&options.out, WEIGHTS)?;
    let mut plot = outputs.claim(&weights.beside("svg"), PLOT)?;
    let (arena, genome) = options.players()?;
    let (config, folder) = (options.config(&arena.mode), weights.beside("islands"));
    let own: Vec<usize> =
        (0..config.islands).filter(|index| options.share.has(index + 1)).collect();
    options.check(&genome, &own).map_err(|fault| WrongCall(fault.to_owned()))?;
    let (mut evolution, mut ticker) =
        (Evolution::open(&genome, &config, &arena, &folder, &own)?, Ticker::default());
    let last = options.generations.unwrap_or(if options.minutes.is_some() {
        usize::MAX
    } else {
        USUAL_GENERATIONS
    });
    let left = |evolution: &Evolution| {
        options.minutes.map_or(Duration::MAX, |limit| limit.saturating_sub(evolution.elapsed()))
    };
    while evolution.generations() < last && !left(&evolution).is_zero() {
        let share = evolution.advance(options.patience.min(left(&evolution)))?;
        ticker.tell(|| standing(evolution.generations(), share));
        publish(&evolution, &mut weights, &mut plot)?;
    }
    let scores = publish(&evolution, &mut weights, &mut plot)?;
    weights.finish_in_place()?;
    let last = scores
        .last()
        .map_or("no generation has played".to_owned(), |&share| standing(scores.len(), share));
    print(format_args!("{}: genes {}; {last}", options.out.display(), genome.genes.len()))?;
    Ok(ExitCode::SUCCESS)
}

fn standing(generation: usize, share: f32) -> String {
    format!("generation {generation} scores {:.1}% against the original", 100.0 * share)
}

impl Options {
    fn players(&self) -> Result<(Arena, Genome)> {
        let (mode, start, threads) =
            (Mode::named(&self.mode), Weights::named(&self.start)?, self.share.threads());
        if start.network.is_some() {
            bail!(WrongCall(
                "a network does not evolve; start from terms, material or a file of weights"
                    .to_owned()
            ));
        }
        let hosts: Vec<Host> = (0..threads)
            .filter(|_| mode != Mode::Search)
            .map(|_| self.scripts.start().and_then(|host| Ok(host.wake().map(|()| host)?)))
            .collect::<Result<_>>()?;
        let mut genome = match hosts.first() {
            None => Genome::of_terms(start),
            Some(host) => {
                mode.check(&host.rulebook()).map_err(WrongCall)?;
                let mut declared = host.with_world(|world| world.genes.clone());
                declared.retain(|name, _| name.starts_with(GOAL_GENES) == (mode == Mode::Goals));
                Genome::of_scripts(start, &declared).map_err(anyhow::Error::msg)?
            }
        };
        genome.genes.retain(|gene| {
            self.genes.is_empty() || self.genes.iter().any(|name| gene.name.starts_with(name))
        });
        Ok((Arena { mode, threads, hosts: Mutex::new(hosts) }, genome))
    }

    fn check(&self, genome: &Genome, own: &[usize]) -> Result<(), &'static str> {
        let faults = [
            (
                genome.genes.is_empty(),
                "there is no gene to evolve; a script declares one with register-gene!, and --gene must fit its name",
            ),
            (own.is_empty(), "this shard has no island"),
            (
                self.algorithm.elite >= self.algorithm.population,
                "--elite must be less than --population",
            ),
        ];
        faults.into_iter().find(|(is_so, _)| *is_so).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    fn config(&self, mode: &Mode) -> EvolutionConfig {
        let AlgorithmOptions {
            seed,
            islands,
            population,
            migration,
            games,
            rival_games,
            crossover,
            mutations,
            spread,
            tournament,
            elite,
            no_pairs,
            no_mirror,
        } = self.algorithm;
        let usual = if *mode == Mode::Search {
            EvolutionConfig::DEFAULT.nodes
        } else {
            USUAL_SCRIPT_NODES as u64
        };
        let (nodes, pairs, mirrors) =
            (self.nodes.map_or(usual, |nodes| nodes as u64), !no_pairs, !no_mirror);
        EvolutionConfig {
            seed,
            islands,
            population,
            migration,
            games,
            rival_games,
            nodes,
            crossover,
            mutations,
            spread,
            tournament,
            elite,
            pairs,
            mirrors,
        }
    }
}

/// Returns each generation's share of the points against the original.
fn publish(evolution: &Evolution, weights: &mut Output, picture: &mut Output) -> Result<Vec<f32>> {
    let result = evolution.result()?;
    weights.update(result.weights.to_string().as_bytes())?;
    let points = result.scores.iter().zip(1..);
    let plot = Plot {
        title: "Evolution",
        labels: ["Generation", "Score against the original, in %"],
        points: points
            .map(|(&share, number)| (f64::from(number), 100.0 * f64::from(share)))
            .collect(),
    };
    picture.write(plot.to_string().as_bytes())?;
    Ok(result.scores)
}

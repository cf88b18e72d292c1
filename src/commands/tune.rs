//! `stratagem tune`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use stratagem_core::messages;
use stratagem_core::pgn;

use stratagem_lab::tune::{self, TexelSampler};
use stratagem_search::Weights;

use super::journal::Journal;
use super::{Status, input};

/// The weights go to the standard output, as a file that --weights reads.
#[derive(Args)]
pub struct Options {
    /// PGN files of finished games
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The weights to search with and to start from: a file, terms or material
    #[arg(long, default_value = "terms")]
    weights: String,
    /// The nodes of the search that tells whether a position is quiet, and scores it
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    nodes: u64,
    /// How much of each target is that score rather than the game's result, in hundredths
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    trust: u8,
    /// Learn from this many games of the search against itself for each game of the files, each
    /// from a random position of it, and not from the game as it was played
    #[arg(long, value_name = "N", default_value_t = 0)]
    playouts: u16,
    /// Chooses those positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options) -> Status {
    let start = Weights::named(&options.weights)?;
    let mut sampler =
        TexelSampler::new(&start, options.nodes, f32::from(options.trust) / 100.0, options.seed);
    let (mut samples, journal) = (Vec::new(), Journal::counting("games read"));
    for path in &options.files {
        for game in pgn::read(input::lines(path)?).filter_map(|game| journal.admit(path, game)) {
            journal.progress.inc(1);
            match options.playouts {
                0 => samples.extend(sampler.as_played(&game)),
                count => samples.extend((0..count).flat_map(|_| sampler.played_out(&game))),
            }
        }
    }
    let status = journal.finish();
    anyhow::ensure!(!samples.is_empty(), "no finished game has a quiet position to learn from");
    let tune::TunedWeights { weights, errors: (before, after) } = tune::fit(&start, &samples);
    messages::tell(format_args!(
        "{} positions; the error on a twentieth held out went from {before:.5} to {after:.5}",
        samples.len()
    ));
    write!(std::io::stdout(), "{weights}")?;
    Ok(status)
}

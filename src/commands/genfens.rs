//! `stratagem genfens`: openings for OpenBench, which calls it as one argument.

use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use stratagem_core::Position;
use stratagem_lab::matches::openings::Opening;
use stratagem_lab::runs::random_for;
use stratagem_lab::training::datagen;
use stratagem_search::Weights;

use super::setup::WrongCall;
use super::stdout::print;
use super::{Status, input};

const SEARCHER_NODES: u64 = 400;

/// Each is a few random moves from the start, or from a position of the book, and about level.
#[derive(Args)]
pub struct Options {
    /// How many
    count: u64,
    /// seed N, and book FILE or book None; as in OpenBench, other words are passed over
    words: Vec<String>,
}

pub fn run(options: &Options) -> Status {
    let after = |key: &str| options.words.iter().skip_while(|word| *word != key).nth(1);
    let Ok(seed) = after("seed").map_or(Ok(0), |seed| seed.parse()) else {
        bail!(WrongCall("the seed should be a whole number of up to 64 bits".to_owned()));
    };
    let starts = match after("book").filter(|book| *book != "None") {
        Some(book) => {
            input::openings(Path::new(book), usize::MAX, seed)?.iter().map(Opening::end).collect()
        }
        None => vec![Position::default()],
    };
    let mut searcher = datagen::searcher_for(&Weights::default(), SEARCHER_NODES);
    for (number, start) in (0..options.count).zip(starts.iter().cycle()) {
        let (position, _) = datagen::opening(&mut searcher, start, &mut random_for(seed, number));
        print(format_args!("info string genfens {}", position.fen()))?;
    }
    Ok(ExitCode::SUCCESS)
}

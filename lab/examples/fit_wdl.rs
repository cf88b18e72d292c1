//! Fits the model of `UCI_ShowWDL` to files of `selfplay`, by maximum likelihood, and prints it.

use std::path::Path;

use stratagem_core::checksummed::FileError;
use stratagem_lab::training::game_file::GameReader;
use stratagem_search::{Score, WdlModel};

/// Larger leads say nothing of the middle of the curve, and games that have them are adjudicated.
const LARGEST_LEAD: i16 = 500;
const SMALLEST_STEP: f64 = 1.0;

struct Sample {
    score: Score,
    pieces: usize,
    /// For the mover: 0 for a win, 1 for a draw and 2 for a loss.
    outcome: usize,
}

fn samples(path: &Path) -> Result<Vec<Sample>, FileError> {
    let ((mut reader, _), mut samples) = (GameReader::open(path)?, Vec::new());
    while let Some(game) = reader.next_game()? {
        let turns = game.boards().skip(game.opening.len()).zip(&game.turns);
        samples.extend(turns.filter(|(_, turn)| turn.score.abs() <= LARGEST_LEAD).map(
            |(board, turn)| Sample {
                score: Score(turn.score.into()),
                pieces: board.occupied().count(),
                outcome: (1 - board.turn.fold_wb(game.result, -game.result)) as usize,
            },
        ));
    }
    Ok(samples)
}

fn model([a, b, c, d]: [f64; 4]) -> WdlModel {
    WdlModel { half_won: [a, b], spread: [c, d] }
}

fn mean_bits(model: WdlModel, samples: &[Sample]) -> f64 {
    let bits = |it: &Sample| -model.chances(it.score, it.pieces)[it.outcome].max(1e-6).log2();
    samples.iter().map(bits).sum::<f64>() / samples.len() as f64
}

/// Coordinate descent, since there are only four numbers.
fn fit(samples: &[Sample]) -> WdlModel {
    let (mut best, mut step) = ([100.0; 4], 32.0);
    while step >= SMALLEST_STEP {
        let before = best;
        for (index, change) in (0..4).flat_map(|index| [(index, step), (index, -step)]) {
            let mut tried = best;
            tried[index] = (tried[index] + change).max(SMALLEST_STEP);
            if mean_bits(model(tried), samples) < mean_bits(model(best), samples) {
                best = tried;
            }
        }
        if best == before {
            step /= 2.0;
        }
    }
    model(best)
}

fn main() -> Result<(), FileError> {
    let mut all = Vec::new();
    for path in std::env::args_os().skip(1) {
        all.extend(samples(path.as_ref())?);
    }
    for model in [WdlModel::BUILT_IN, fit(&all)] {
        println!("{model:?}: {:.4} bits in {} positions", mean_bits(model, &all), all.len());
    }
    Ok(())
}

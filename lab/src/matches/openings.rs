//! The openings of a match, from EPD or PGN, in a seeded order.

use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::fen::Reading;
use stratagem_core::pgn::{self, Game, PgnError};
use stratagem_core::records::{self, Row};
use stratagem_core::text::Lines;

/// A larger file is sampled evenly, since public books of openings run to millions.
const MOST_OPENINGS: usize = 100_000;

/// The default is the usual start.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Opening {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Opening {
    pub fn end(&self) -> Position {
        self.moves.iter().fold(self.start.clone(), |position, &played| position.play(played))
    }

    fn playable(self, place: impl Fn() -> String) -> Result<Opening, String> {
        let mut position = self.start.clone();
        let mut ending = position.ending();
        for &played in &self.moves {
            position = position.play(played);
            ending = ending.or_else(|| position.ending());
        }
        match ending {
            Some(ending) => Err(format!("{}: the opening ends the game ({ending})", place())),
            None => Ok(self),
        }
    }
}

/// The positions of a file, or the first plies of its games. An opening that cannot be played is
/// skipped, and `warn` is told of that and of whatever was mended.
pub fn read(mut lines: Lines, plies: usize, seed: u64, warn: impl Fn(&str)) -> Vec<Opening> {
    let entries: Box<dyn Iterator<Item = OpeningEntry>> = match records::holds_games(&mut lines) {
        true => {
            Box::new(pgn::read(lines).zip(1..).map(|(game, number)| of_game(game, number, plies)))
        }
        false => Box::new(records::read(lines).map(of_row)),
    };
    let usable = entries.filter_map(|entry| {
        let (opening, warnings) = entry.inspect_err(|fault| warn(fault)).ok()?;
        warnings.iter().for_each(|warning| warn(warning));
        Some(opening)
    });
    shuffled(usable, seed)
}

/// An opening with the warnings about it, or a fault with its place.
type OpeningEntry = Result<(Opening, Vec<String>), String>;

fn of_row(Row { line, record }: Row) -> OpeningEntry {
    let Reading { position: start, warnings } = record?.reading;
    Ok((Opening { start, moves: Vec::new() }.playable(|| format!("line {line}"))?, warnings))
}

fn of_game(game: Result<Game, PgnError>, number: usize, plies: usize) -> OpeningEntry {
    let game = game.map_err(|fault| fault.to_string())?;
    let opening = Opening { moves: game.moves().take(plies).collect(), start: game.start };
    Ok((opening.playable(|| format!("game {number}"))?, game.warnings))
}

/// The order depends on the seed and the openings alone.
fn shuffled(openings: impl Iterator<Item = Opening>, seed: u64) -> Vec<Opening> {
    let (mut random, mut kept) = (fastrand::Rng::with_seed(seed), Vec::new());
    for (index, opening) in openings.enumerate() {
        // Drawn as 64 bits, so that the order is the same on every machine.
        let place = random.u64(..=index as u64) as usize;
        if index < MOST_OPENINGS {
            kept.push(opening);
            kept.swap(place, index);
        } else if place < MOST_OPENINGS {
            kept[place] = opening;
        }
    }
    kept
}

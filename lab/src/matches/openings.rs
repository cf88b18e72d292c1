//! The openings of a match, from EPD or PGN, in a seeded order.

use shakmaty::Move;
use stratagem_core::text::Lines;
use stratagem_core::{Position, fen, pgn};

/// A larger file is sampled evenly, since public books of openings run to millions.
const MOST_OPENINGS: usize = 100_000;

/// The default is the usual start.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Opening {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Opening {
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

/// One FEN or EPD record for each line. An error names its line.
pub fn from_epd(lines: Lines) -> impl Iterator<Item = Result<Opening, String>> {
    let is_blank = |line: &str| line.trim().is_empty() || line.starts_with('#');
    lines.filter(move |(_, line)| !line.as_deref().is_ok_and(is_blank)).map(|(number, line)| {
        let place = || format!("line {number}");
        let line = line.map_err(|fault| format!("{}: {fault}", place()))?;
        let start = fen::read(&line).map_err(|fault| format!("{}: {fault}", place()))?.position;
        Opening { start, moves: Vec::new() }.playable(place)
    })
}

/// The first plies of each game. An error names its game.
pub fn from_pgn(lines: Lines, plies: usize) -> impl Iterator<Item = Result<Opening, String>> {
    pgn::read(lines).zip(1_usize..).map(move |(game, number)| {
        let game = game.map_err(|fault| fault.to_string())?;
        let moves = game.moves().take(plies).collect();
        Opening { start: game.start, moves }.playable(|| format!("game {number}"))
    })
}

/// The order depends on the seed and the openings alone.
pub fn shuffled(openings: impl Iterator<Item = Opening>, seed: u64) -> Vec<Opening> {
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

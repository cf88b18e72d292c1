//! Builds a Polyglot book from games.

use std::collections::{HashMap, HashSet};

use shakmaty::Position as _;
use stratagem_core::pgn::Game;

use super::Book;
use super::polyglot::{encode, key_of};

pub struct Builder {
    plies: usize,
    /// By the position's key and the move's code.
    moves: HashMap<(u64, u16), MoveStats>,
}

#[derive(Default)]
struct MoveStats {
    games: u32,
    half_points: u32,
}

impl Builder {
    /// A builder that takes so many plies of each game.
    pub fn new(plies: usize) -> Builder {
        Builder { plies, moves: HashMap::new() }
    }

    /// A game without a result counts as drawn, so that a repertoire of lines makes a book.
    pub fn add(&mut self, game: &Game) {
        let (mut chess, mut seen) = (game.start.chess().clone(), HashSet::new());
        for played in game.moves().take(self.plies) {
            let entry = (key_of(&chess), encode(played));
            if seen.insert(entry) {
                let stats = self.moves.entry(entry).or_default();
                let points =
                    game.outcome.winner().map_or(1, |it| 2 * u32::from(it == chess.turn()));
                stats.games = stats.games.saturating_add(1);
                stats.half_points = stats.half_points.saturating_add(points);
            }
            chess.play_unchecked(played);
        }
    }

    /// Each move weighs the half points that it scored. One that only lost is left out, and so is
    /// one played in fewer than `least_games`.
    pub fn finish(self, min_games: u32) -> Book {
        let is_kept = |stats: &MoveStats| stats.games >= min_games && stats.half_points > 0;
        let mut kept: Vec<_> = self.moves.into_iter().filter(|(_, stats)| is_kept(stats)).collect();
        kept.sort_unstable_by_key(|(entry, _)| *entry);
        let positions = kept.chunk_by(|((one, _), _), ((other, _), _)| one == other);
        let entries = positions.flat_map(|moves| {
            let most = moves.iter().map(|(_, stats)| stats.half_points).max().unwrap_or(0);
            moves.iter().map(move |((key, code), it)| (*key, *code, weight(it.half_points, most)))
        });
        Book::from_entries(entries.collect())
    }
}

/// A position's weights shrink together until the largest fits, and none shrinks to nothing.
fn weight(half_points: u32, most: u32) -> u16 {
    let limit = u64::from(u16::MAX);
    (u64::from(half_points) * limit).div_ceil(u64::from(most).max(limit)) as u16
}

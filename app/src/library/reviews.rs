//! Which games wait for a review, and what is kept of one.

use std::collections::BTreeMap;

use chrono::Utc;
use rusqlite::Transaction;
use serde_json::Value;
use shakmaty::{Color, Position as _};
use stratagem_core::Position;
use stratagem_core::notation::{coordinates, side_name};
use stratagem_core::pgn::Game;
use stratagem_explain::games::player;
use stratagem_explain::players::name_key;
use stratagem_explain::review::{MoveFacts, Review};
use stratagem_explain::scale::Judgement;

use super::{Library, Player, exercises};
use crate::{Coach, Result};

pub const PHASES: [&str; 3] = ["opening", "middlegame", "ending"];
/// By the part of its first time that a side has left.
pub const CLOCK_LEVELS: [&str; 3] = ["over half", "a tenth to a half", "under a tenth"];
const LAST_OPENING_MOVE: u32 = 12;
/// Of both sides, beside kings and pawns.
const MOST_ENDING_PIECES: usize = 6;
/// In seconds: for so long a game that another process has begun is left to the last.
const LEASE: i64 = 300;
/// A game waits if its review was asked for, or if it is the owner's.
const WAITING: &str = "FROM games WHERE NOT is_reviewed AND (wanted IS NOT NULL
    OR id IN (SELECT game FROM sides WHERE player IN (SELECT value FROM json_each(?1))))";

impl Library {
    pub(crate) fn waiting(&self) -> Result<u32> {
        self.count(&format!("SELECT count(*) {WAITING}"), [self.player(None)?.keys])
    }

    /// The next game to review, but for some that are under way: what was asked for last, and then the latest.
    pub(crate) fn begin_review(&self, others: &[i64]) -> Result<Option<i64>> {
        let query = format!(
            "SELECT id {WAITING} AND id NOT IN (SELECT value FROM json_each(?2))
            ORDER BY coalesce(begun > ?3, 0), wanted DESC, date DESC, time DESC, id DESC LIMIT 1"
        );
        let now = Utc::now().timestamp();
        let values = (self.player(None)?.keys, serde_json::to_string(others)?, now - LEASE);
        let id: Option<i64> = self.first(&query, values, |row| row.get(0))?;
        id.map(|id| self.connection.execute("UPDATE games SET begun = ? WHERE id = ?", (now, id)))
            .transpose()?;
        Ok(id)
    }

    pub(crate) fn want(&mut self, games: &[i64]) -> Result<()> {
        let query = "UPDATE games SET wanted = ? WHERE id IN (SELECT value FROM json_each(?))";
        self.connection.execute(query, (Utc::now().timestamp(), serde_json::to_string(games)?))?;
        Ok(())
    }

    /// Those of a player's latest games that have no review.
    pub fn unreviewed(&self, player: Option<&str>, latest: u32) -> Result<Vec<i64>> {
        let Player { keys, .. } = self.player(player)?;
        let query = "SELECT id FROM (SELECT id, is_reviewed FROM games WHERE id IN
            (SELECT game FROM sides WHERE player IN (SELECT value FROM json_each(?)))
            ORDER BY date DESC, time DESC, id DESC LIMIT ?) WHERE NOT is_reviewed";
        self.all(query, (keys, latest), |row| row.get(0))
    }

    /// Reviews a game and keeps that, unless the coach is stopped. `progress` gets the plies done, and all.
    pub fn review(
        &mut self,
        coach: &Coach,
        id: i64,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<()> {
        let game = self.game(id)?;
        let (plies, mut done) = (game.plies.len(), 1..);
        let review =
            coach.review(id as usize, game, || progress(done.next().unwrap_or(plies), plies))?;
        let Some(review) = review else { return Ok(()) };
        let page = zstd::encode_all(review.for_page().to_string().as_bytes(), 0)?;
        self.change(|it| {
            if it.execute(
                "UPDATE games SET is_reviewed = 1 WHERE id = ? AND NOT is_reviewed",
                [id],
            )? == 1
            {
                it.execute("INSERT INTO reviews VALUES (?, ?)", (id, page))?;
                Color::ALL.into_iter().try_for_each(|side| insert_side(it, id, &review, side))?;
            }
            Ok(())
        })
    }

    /// A game as its page draws it, with the verdicts if it has them.
    pub(crate) fn page(&self, id: i64) -> Result<Value> {
        let packed: Option<Vec<u8>> =
            self.first("SELECT page FROM reviews WHERE game = ?", [id], |row| row.get(0))?;
        match packed {
            Some(packed) => Ok(serde_json::from_slice(&zstd::decode_all(&packed[..])?)?),
            None => Ok(Review::pending(id as usize, self.game(id)?).for_page()),
        }
    }
}

fn insert_side(library: &Transaction, id: i64, review: &Review, side: Color) -> Result<()> {
    let (game, colour) = (review.game(), side_name(side));
    let (player, mut tallies) = (name_key(player(game, side)), BTreeMap::<_, (u32, u32)>::new());
    for facts in review.facts().filter(|it| it.position.turn() == side) {
        let clock = clock_level(game, facts.ply).map(|it| ("clock", it));
        let labels: Vec<_> = [("phase", phase(facts.position))].into_iter().chain(clock).collect();
        let is_error = facts.judgement >= Judgement::Mistake;
        for &label in &labels {
            let (moves, errors) = tallies.entry(label).or_default();
            (*moves, *errors) = (*moves + 1, *errors + u32::from(is_error));
        }
        if is_error {
            insert_error(library, id, &player, &facts, &labels)?;
        }
    }
    for ((topic, name), (moves, errors)) in tallies {
        library.execute(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?)",
            (&player, topic, name, id, colour, moves, errors),
        )?;
    }
    library.execute(
        "UPDATE sides SET accuracy = ? WHERE game = ? AND colour = ?",
        (review.accuracy(side), id, colour),
    )?;
    Ok(())
}

fn insert_error(
    library: &Transaction,
    id: i64,
    player: &str,
    facts: &MoveFacts,
    labels: &[(&str, &str)],
) -> Result<()> {
    let (ply, loss) = (facts.ply as i64, facts.chances[0] - facts.chances[1]);
    let [played, better] =
        [facts.played, facts.better].map(|it| coordinates(facts.position.chess(), it));
    library.execute(
        "INSERT INTO errors VALUES (?, ?, ?, ?, ?, ?)",
        (id, ply, facts.position.fen(), played, better, facts.text),
    )?;
    let motifs =
        facts.motifs.iter().map(|&it| (if facts.is_miss { "missed" } else { "allowed" }, it));
    for (topic, name) in labels.iter().copied().chain(motifs) {
        library.execute(
            "INSERT OR IGNORE INTO labels VALUES (?, ?, ?, ?, ?, ?)",
            (player, topic, name, id, ply, loss),
        )?;
    }
    exercises::insert(library, id, player, facts)
}

fn phase(position: &Position) -> &'static str {
    let board = position.board();
    let is_ending =
        (board.occupied() & !board.pawns() & !board.kings()).count() <= MOST_ENDING_PIECES;
    PHASES[if is_ending {
        2
    } else {
        usize::from(position.chess().fullmoves().get() > LAST_OPENING_MOVE)
    }]
}

/// In seconds, from a comment such as `[%clk 0:04:58]`.
fn clock_after(game: &Game, index: usize) -> Option<f64> {
    let comment = game.plies.get(index)?.comments.iter().find_map(|it| it.split_once("[%clk"))?.1;
    let mut parts = comment.split(']').next()?.split(':');
    parts.try_fold(0.0, |seconds, it| Some(60.0 * seconds + it.trim().parse::<f64>().ok()?))
}

/// Before the move of a ply, which counts from 1. A game by correspondence has none.
fn clock_level(game: &Game, ply: usize) -> Option<&'static str> {
    let control = game.tag("TimeControl").unwrap_or_default();
    let first =
        clock_after(game, (ply - 1) % 2).filter(|&it| it > 0.0 && !control.starts_with("1/"))?;
    let left = ply.checked_sub(3).map_or(Some(first), |index| clock_after(game, index))?;
    Some(CLOCK_LEVELS[[0.5, 0.1].iter().filter(|&&part| left < part * first).count()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_what_the_mover_had_before_the_move() {
        let text = "1. e4 {[%clk 0:10:00]} e5 {[%clk 0:10:00]} 2. d4 {[%clk 0:00:59.5]} d5 {[%clk 0:04:00]} 3. c4 c5 4. b4 *";
        let game = crate::variations::first_game(text.to_owned()).unwrap();
        let [plenty, some, little] = CLOCK_LEVELS.map(Some);
        assert_eq!(
            [1, 3, 4, 5, 6, 7].map(|it| clock_level(&game, it)),
            [plenty, plenty, plenty, little, some, None]
        );
    }
}

//! Exercises from the owner's errors, and when each is due again.

use chrono::{DateTime, Utc};
use rs_fsrs::{Card, FSRS, Rating};
use rusqlite::Transaction;
use serde::Deserialize;
use serde_json::{Value, json};
use stratagem_core::notation::coordinates;
use stratagem_explain::in_words;
use stratagem_explain::review::MoveFacts;

use super::Library;
use crate::hints::{Hint, hints};
use crate::{Fault, Result};

/// With more moves that would do, no idea is clearly best. Where there is no motif, it takes only one.
const MOST_SOLUTIONS: usize = 3;
/// In points of winning chances: where even the best move leaves less, there is nothing to learn.
const LEAST_CHANCES: f64 = 25.0;
const OWN: &str = "player IN (SELECT value FROM json_each(?1))";

pub struct Exercise {
    pub id: i64,
    pub game: i64,
    pub ply: usize,
    /// In coordinates, the best first.
    pub sound: Vec<String>,
    pub hints: Vec<Hint>,
    /// What the review says of the move that was played.
    pub verdict: String,
}

/// How an exercise went.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Again,
    Hard,
    Good,
}

const GRADES: [(&str, Rating); 3] =
    [("again", Rating::Again), ("hard", Rating::Hard), ("good", Rating::Good)];

/// Makes an exercise of an error, if it will serve as one.
pub(super) fn insert(
    library: &Transaction,
    game: i64,
    player: &str,
    facts: &MoveFacts,
) -> Result<()> {
    let MoveFacts { position, sound_moves, better_kind, better_motifs, .. } = *facts;
    let most = if facts.motifs.is_empty() { 1 } else { MOST_SOLUTIONS };
    if sound_moves.len() > most || facts.chances[0] < LEAST_CHANCES || better_kind.is_none() {
        return Ok(());
    }
    let motifs: String = facts.motifs.iter().map(|it| format!(" {it} ")).collect();
    let query =
        "INSERT OR IGNORE INTO exercises (player, game, ply, key, motifs) VALUES (?, ?, ?, ?, ?)";
    if library
        .execute(query, (player, game, facts.ply as i64, position.key().cast_signed(), motifs))?
        == 1
    {
        let sound: Vec<String> =
            sound_moves.iter().map(|&it| coordinates(position.chess(), it)).collect();
        let hints = serde_json::to_string(&hints(
            position,
            facts.better,
            better_kind,
            facts.better_theme,
            better_motifs,
        ))?;
        library.execute(
            "INSERT INTO solutions VALUES (last_insert_rowid(), ?, ?)",
            (sound.join(" "), hints),
        )?;
    }
    Ok(())
}

impl Library {
    /// The one that has been due for longest, or else a new one: a tactic if there is any, from the latest game.
    pub(crate) fn next_exercise(&self, motif: Option<&str>) -> Result<Option<Exercise>> {
        let query = format!(
            "SELECT exercises.id FROM exercises JOIN games ON games.id = game WHERE {OWN} AND coalesce(due, 0) <= ?2
            AND (?3 IS NULL OR instr(motifs, ' ' || ?3 || ' ')) ORDER BY due NULLS LAST, motifs = '', date DESC, time DESC, game DESC, ply LIMIT 1"
        );
        let id =
            self.first(&query, (self.player(None)?.keys, Utc::now().timestamp(), motif), |row| {
                row.get(0)
            })?;
        id.map(|id| self.exercise(id)).transpose()
    }

    pub(crate) fn exercise(&self, id: i64) -> Result<Exercise> {
        let query = "SELECT game, ply, sound, hints, text FROM exercises JOIN solutions ON exercise = id JOIN errors USING (game, ply) WHERE id = ?";
        let found: Option<(i64, u32, String, String, String)> =
            self.first(query, [id], |row| row.try_into())?;
        let (game, ply, sound, hints, verdict) =
            found.ok_or_else(|| Fault::Missing(format!("there is no exercise {id}")))?;
        let sound = sound.split(' ').map(str::to_owned).collect();
        Ok(Exercise {
            id,
            game,
            ply: ply as usize,
            sound,
            verdict,
            hints: serde_json::from_str(&hints)?,
        })
    }

    /// How many of the owner's are due, new and waiting, and how many of each motif can be tried now.
    pub(crate) fn deck(&self) -> Result<Value> {
        let values = (self.player(None)?.keys, Utc::now().timestamp());
        let query = format!(
            "SELECT count(*) FILTER (WHERE due <= ?2), count(*) - count(due), count(*) FILTER (WHERE due > ?2),
            min(due) FILTER (WHERE due > ?2) FROM exercises WHERE {OWN}"
        );
        let counts: Option<(u32, u32, u32, Option<i64>)> =
            self.first(&query, values.clone(), |row| row.try_into())?;
        let (due, new, later, next) = counts.unwrap_or_default();
        let query = format!(
            "SELECT motifs, count(*) FROM exercises WHERE {OWN} AND coalesce(due, 0) <= ?2 GROUP BY motifs"
        );
        let mut motifs = std::collections::BTreeMap::<String, u32>::new();
        for (names, count) in self.all(&query, values, |row| <(String, u32)>::try_from(row))? {
            names
                .split_whitespace()
                .for_each(|it| *motifs.entry(it.to_owned()).or_default() += count);
        }
        let motif = |(name, count): (&String, &u32)| json!({ "name": name, "words": in_words(name), "count": count });
        Ok(
            json!({ "due": due, "new": new, "later": later, "next": next, "motifs": motifs.iter().map(motif).collect::<Vec<_>>() }),
        )
    }

    /// Records an attempt, and returns when the exercise is due again, in seconds since 1970.
    pub(crate) fn grade(&mut self, id: i64, grade: Grade) -> Result<i64> {
        self.exercise(id)?;
        self.change(|it| {
            it.execute(
                "INSERT INTO attempts VALUES (?, ?, ?)",
                (id, Utc::now().timestamp(), GRADES[grade as usize].0),
            )?;
            let mut statement = it.prepare(
                "SELECT time, grade FROM attempts WHERE exercise = ? ORDER BY time, rowid",
            )?;
            let attempts =
                statement.query_map([id], |row| row.try_into())?.collect::<Result<Vec<_>, _>>()?;
            let due = due_after(&attempts);
            it.execute("UPDATE exercises SET due = ? WHERE id = ?", (due, id))?;
            Ok(due)
        })
    }
}

/// Without FSRS's steps of minutes, since a position that was just seen is remembered and not solved.
fn due_after(attempts: &[(i64, String)]) -> i64 {
    let scheduler =
        FSRS::new(rs_fsrs::Parameters { enable_short_term: false, ..Default::default() });
    let next = |card: Card, (time, grade): &(i64, String)| {
        let rating = GRADES.iter().find(|it| it.0 == grade).map_or(Rating::Again, |it| it.1);
        scheduler.next(card, DateTime::from_timestamp(*time, 0).unwrap_or_default(), rating).card
    };
    attempts.iter().fold(Card::default(), next).due.timestamp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn success_lengthens_the_interval_and_a_failure_shortens_it() {
        let (mut attempts, mut now, mut days) = (Vec::new(), 1_800_000_000, Vec::new());
        for grade in ["again", "good", "good", "good", "again"] {
            attempts.push((now, grade.to_owned()));
            days.push((due_after(&attempts) - now) / 86_400);
            now = due_after(&attempts);
        }
        assert!(
            days[0] == 1 && days[..4].is_sorted_by(|a, b| a < b) && days[4] < days[3],
            "{days:?}"
        );
    }
}

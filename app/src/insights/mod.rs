//! What a player's games have in common: the motifs that they allow and miss, and where they do well and badly.

mod advice;
mod openings;
mod text;

use serde::Serialize;
use stratagem_explain::in_words;

pub(crate) use openings::branches;

use crate::Result;
use crate::library::{CLOCK_LEVELS, Library, PHASES, Player};
use advice::Advice;

const MOST_ROWS: usize = 12;
const OWN: &str = "player IN (SELECT value FROM json_each(?1))";

/// Its fields are the JSON of `stratagem insights`, which `docs/app.md` describes.
#[derive(Debug, Serialize)]
pub struct Insights {
    player: String,
    #[serde(skip)]
    is_own: bool,
    pub games: u32,
    pub reviewed: u32,
    accuracy: Option<f64>,
    allowed: Vec<Motif>,
    missed: Vec<Motif>,
    phases: Vec<ErrorRate>,
    clock: Vec<ErrorRate>,
    colours: Vec<Score>,
    openings: Vec<Score>,
    structures: Vec<Score>,
    advice: Vec<Advice>,
    /// Why there is less advice than usual.
    caveat: Option<String>,
}

#[derive(Debug, Serialize)]
struct Motif {
    name: String,
    words: String,
    count: u32,
    games: u32,
    /// In points of winning chances, in all.
    loss: f64,
}

/// Errors are mistakes and blunders.
#[derive(Debug, Serialize)]
struct ErrorRate {
    name: String,
    moves: u32,
    errors: u32,
    games: u32,
}

/// In finished games.
#[derive(Debug, Serialize)]
struct Score {
    name: String,
    colour: String,
    games: u32,
    wins: u32,
    draws: u32,
}

impl Score {
    fn read(row: &rusqlite::Row) -> rusqlite::Result<Score> {
        let (name, colour, games, wins, draws) = row.try_into()?;
        Ok(Score { name, colour, games, wins, draws })
    }

    fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    fn percent(&self) -> f64 {
        100.0 * self.points() / f64::from(self.games)
    }
}

impl ErrorRate {
    fn percent(&self) -> f64 {
        100.0 * f64::from(self.errors) / f64::from(self.moves)
    }
}

/// The columns that [`Score::read`] takes after the name.
const SCORE: &str = "colour, count(*), total(score = 1) | 0, total(score = 0.5) | 0";

impl Insights {
    /// Of the library's owner, unless another player is named.
    pub fn of(library: &Library, player: Option<&str>) -> Result<Insights> {
        let player = library.player(player)?;
        let query = format!(
            "SELECT count(*), count(accuracy), round(avg(accuracy), 1) FROM sides WHERE {OWN}"
        );
        let (games, reviewed, accuracy) =
            library.first(&query, [&player.keys], |row| row.try_into())?.unwrap_or_default();
        let mut insights = Insights {
            games,
            reviewed,
            accuracy,
            allowed: motifs(library, &player, "allowed")?,
            missed: motifs(library, &player, "missed")?,
            phases: rates(library, &player, "phase", PHASES)?,
            clock: rates(library, &player, "clock", CLOCK_LEVELS)?,
            colours: scores(library, &player, "colour")?,
            openings: scores(library, &player, "opening")?,
            structures: scores(library, &player, "structure")?,
            advice: Vec::new(),
            caveat: None,
            is_own: player.is_own,
            player: player.name,
        };
        (insights.advice, insights.caveat) = advice::advice(&insights);
        Ok(insights)
    }
}

fn motifs(library: &Library, player: &Player, topic: &str) -> Result<Vec<Motif>> {
    let query = format!(
        "SELECT name, count(*), count(DISTINCT game), round(total(loss)) FROM labels
        WHERE {OWN} AND topic = ?2 GROUP BY name ORDER BY 2 DESC, name LIMIT {MOST_ROWS}"
    );
    library.all(&query, (&player.keys, topic), |row| {
        let (name, count, games, loss): (String, _, _, _) = row.try_into()?;
        Ok(Motif { words: in_words(&name), name, count, games, loss })
    })
}

fn rates(
    library: &Library,
    player: &Player,
    topic: &str,
    names: [&str; 3],
) -> Result<Vec<ErrorRate>> {
    let query = format!(
        "SELECT ?3, total(moves) | 0, total(errors) | 0, count(*) FROM tallies WHERE {OWN} AND topic = ?2 AND name = ?3"
    );
    let mut rates = Vec::new();
    for name in names {
        rates.extend(library.first(&query, (&player.keys, topic, name), |row| {
            let (name, moves, errors, games) = row.try_into()?;
            Ok(ErrorRate { name, moves, errors, games })
        })?);
    }
    rates.retain(|it| it.moves > 0);
    Ok(rates)
}

/// By a column of the sides, and by colour. The commonest come first.
fn scores(library: &Library, player: &Player, column: &'static str) -> Result<Vec<Score>> {
    let query = format!(
        "SELECT {column}, {SCORE} FROM sides WHERE {OWN} AND score IS NOT NULL AND {column} IS NOT NULL
        GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT {MOST_ROWS}"
    );
    library.all(&query, [&player.keys], Score::read)
}

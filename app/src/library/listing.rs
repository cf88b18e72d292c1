//! Reads games and errors out of the library.

use std::io::Write;

use rusqlite::named_params;
use serde::Deserialize;
use serde_json::{Value, json};
use stratagem_core::pgn::Game;
use stratagem_explain::players::name_key;
use stratagem_explain::views::{Step, men};

use super::{Library, Player};
use crate::place::{legal_move, start};
use crate::{Fault, Result};

const PAGE: u32 = 50;
const MOST_WORDS: usize = 8;

/// Which games are listed. Without a player, a colour, an opening or a structure, all are.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct GameFilter {
    pub search: String,
    pub player: Option<String>,
    pub colour: Option<String>,
    pub opening: Option<String>,
    pub structure: Option<String>,
    /// The first moves, with spaces between.
    pub line: Option<String>,
    pub offset: u32,
}

/// What some errors are counted under.
#[derive(Debug, Deserialize)]
pub struct Label {
    pub topic: String,
    pub name: String,
    pub player: Option<String>,
    #[serde(default)]
    pub offset: u32,
}

const FITTING: &str = "FROM games WHERE NOT EXISTS (SELECT 1 FROM json_each(:words) WHERE NOT instr(words, value))
    AND (:is_any OR id IN (SELECT game FROM sides WHERE player IN (SELECT value FROM json_each(:keys))
        AND (:colour IS NULL OR colour = :colour) AND (:opening IS NULL OR sides.opening = :opening)
        AND (:structure IS NULL OR structure = :structure) AND (:line IS NULL OR instr(line, :line || ' ') = 1)))";

impl Library {
    /// One page of them, the latest first.
    pub(crate) fn games(&self, filter: &GameFilter) -> Result<Value> {
        let GameFilter { search, player, colour, opening, structure, line, offset } = filter;
        let words = name_key(search);
        let words =
            serde_json::to_string(&words.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>())?;
        let is_any = [player, colour, opening, structure, line].iter().all(|it| it.is_none());
        let player = self.player(player.as_deref())?;
        let values = named_params! {
            ":words": words, ":is_any": is_any, ":keys": player.keys,
            ":colour": colour, ":opening": opening, ":structure": structure, ":line": line,
        };
        let query = format!("SELECT id {FITTING} ORDER BY date DESC, time DESC, id DESC");
        let ids: Vec<i64> = self.all(&query, values, |row| row.get(0))?;
        let page = ids.iter().skip(*offset as usize).take(PAGE as usize);
        let games = page.map(|&id| self.listed(id, &player)).collect::<Result<Vec<_>>>()?;
        Ok(json!({ "total": ids.len(), "games": games }))
    }

    /// With the colour, the score and the accuracy of a player who is in it.
    pub(crate) fn listed(&self, id: i64, player: &Player) -> Result<Value> {
        let query = "SELECT white, black, white_elo, black_elo, result, date, event, games.opening, colour, plies, is_reviewed, score, accuracy
            FROM games LEFT JOIN sides ON game = id AND player IN (SELECT value FROM json_each(?)) WHERE id = ?";
        let game = self.first(query, (&player.keys, id), |row| {
            let text = |index| row.get::<_, Option<String>>(index);
            Ok(json!({
                "id": id, "white": text(0)?, "black": text(1)?, "whiteElo": text(2)?, "blackElo": text(3)?,
                "result": text(4)?, "date": text(5)?, "event": text(6)?, "opening": text(7)?, "colour": text(8)?,
                "plies": row.get::<_, u32>(9)?, "isReviewed": row.get::<_, bool>(10)?,
                "score": row.get::<_, Option<f64>>(11)?, "accuracy": row.get::<_, Option<f64>>(12)?,
            }))
        })?;
        game.ok_or_else(|| no_game(id))
    }

    pub(crate) fn game(&self, id: i64) -> Result<Game> {
        let text = self.first("SELECT pgn FROM texts WHERE game = ?", [id], |row| row.get(0))?;
        crate::variations::first_game(text.ok_or_else(|| no_game(id))?)
    }

    /// Writes every game as PGN, in the order in which they were added.
    pub fn export(&self, output: &mut impl Write) -> Result<()> {
        let mut statement = self.connection.prepare("SELECT pgn FROM texts ORDER BY game")?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            output.write_all(row.get::<_, String>(0)?.as_bytes())?;
        }
        Ok(())
    }

    /// One page of the errors with a label, the gravest first.
    pub(crate) fn positions(&self, Label { topic, name, player, offset }: &Label) -> Result<Value> {
        let values = (self.player(player.as_deref())?.keys, topic, name);
        let fitting = "FROM labels WHERE player IN (SELECT value FROM json_each(?)) AND topic = ? AND name = ?";
        let total = self.count(&format!("SELECT count(*) {fitting}"), values.clone())?;
        let query =
            format!("SELECT game, ply {fitting} ORDER BY loss DESC, game, ply LIMIT ? OFFSET ?");
        let places =
            self.all(&query, (values.0, topic, name, PAGE, offset), |row| row.try_into())?;
        let positions = places
            .into_iter()
            .map(|(game, ply)| self.error(game, ply))
            .collect::<Result<Vec<_>>>()?;
        Ok(json!({ "total": total, "positions": positions }))
    }

    fn error(&self, game: i64, ply: i64) -> Result<Value> {
        let query = "SELECT fen, played, better, text, white || ' - ' || black FROM errors JOIN games ON id = game WHERE game = ? AND ply = ?";
        let found: Option<(String, String, String, String, String)> =
            self.first(query, (game, ply), |row| row.try_into())?;
        let (fen, played, better, text, heading) = found.ok_or_else(|| no_game(game))?;
        let position = start(Some(&fen))?;
        let step = |text| legal_move(&position, text).map(|it| Step::new(position.chess(), it));
        Ok(json!({
            "game": game, "ply": ply, "heading": heading, "text": text, "men": men(position.chess()),
            "isWhite": position.turn().is_white(), "played": step(&played)?, "better": step(&better)?,
        }))
    }
}

fn no_game(id: i64) -> Fault {
    Fault::Missing(format!("the library has no game {id}"))
}

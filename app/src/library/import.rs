//! Adds games to the library, each only once.

use rusqlite::{Transaction, named_params, params};
use serde::Serialize;
use shakmaty::{Color, KnownOutcome, Outcome};
use stratagem_core::Position;
use stratagem_core::notation::side_name;
use stratagem_core::pgn::{self, Game, date_readings};
use stratagem_core::text::Lines;
use stratagem_engine::parallel;
use stratagem_explain::games::{known, player};
use stratagem_explain::opening::Opening;
use stratagem_explain::players::name_key;
use stratagem_explain::review::structure_of;
use stratagem_rules::Rulebook;

use super::Library;
use crate::variations::first_game;
use crate::{Fault, Result};

/// So many games are added in one transaction, for which other writers wait.
const BATCH: usize = 500;
/// In plies, for the tree of openings.
const LINE_PLIES: usize = 30;
const MOST_FAULTS: usize = 100;

/// What has come of an import.
#[derive(Debug, Default, Clone, Serialize)]
pub struct Imported {
    pub added: usize,
    /// Those that were there already.
    pub known: usize,
    /// Those that cannot be read, and why for the first of them.
    pub broken: usize,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

/// A game with all that is worked out before the library is locked.
pub(crate) struct Entry {
    game: Game,
    pgn: String,
    identity: String,
    line: Option<String>,
    opening: Option<Opening>,
    structure: Option<String>,
}

impl Imported {
    pub(crate) fn note_broken(&mut self, fault: impl ToString) {
        self.broken += 1;
        self.faults.extend((self.broken <= MOST_FAULTS).then(|| fault.to_string()));
    }
}

impl Entry {
    pub fn new(game: Game, book: &Rulebook) -> Entry {
        let mut chess = game.start.chess().clone();
        let name = |ply: &pgn::Ply| {
            let name =
                ply.played.map_or("--".to_owned(), |it| stratagem_core::notation::san(&chess, it));
            ply.apply(&mut chess);
            name + " "
        };
        let moves: Vec<String> = game.plies.iter().map(name).collect();
        let [white, black] = [Color::White, Color::Black].map(|it| name_key(player(&game, it)));
        let is_usual = game.start.key() == Position::default().key();
        Entry {
            pgn: game.to_string(),
            identity: [white, black, game.start.fen(), moves.concat()].join("\n"),
            line: is_usual.then(|| moves[..moves.len().min(LINE_PLIES)].concat()),
            opening: Opening::of_game(&game),
            structure: structure_of(&book.coaching, &game),
            game,
        }
    }

    /// The date, the time and the round, as far as they are known.
    fn occasion(&self) -> [Option<String>; 3] {
        let tag =
            |names: &[&str]| names.iter().find_map(|it| known(&self.game, it)).map(str::to_owned);
        let date = tag(&["Date", "UTCDate"]).and_then(|it| date_readings(&it).into_iter().next());
        let date = date.map(|it| it.trim_end_matches(['?', '.']).to_owned());
        [date, tag(&["UTCTime", "StartTime", "Time"]), tag(&["Round"])]
    }

    fn checksum(&self) -> u32 {
        crc32fast::hash(self.identity.as_bytes())
    }

    /// A game with the same players and moves is this one, unless it is known to be of another occasion.
    fn twin(&self, library: &Transaction) -> Result<Option<i64>> {
        let query = "SELECT id FROM games JOIN texts ON game = id WHERE checksum = ?1 AND identity = ?2
            AND coalesce(instr(date, ?3) = 1 OR instr(?3, date) = 1, 1) AND coalesce(time = ?4, 1) AND coalesce(round = ?5, 1)
            AND (result = ?6 OR '*' IN (result, ?6))";
        let [date, time, round] = self.occasion();
        let mut statement = library.prepare_cached(query)?;
        let mut rows = statement.query_map(
            params![self.checksum(), self.identity, date, time, round, self.game.outcome.as_str()],
            |row| row.get(0),
        )?;
        let twin = rows.next().transpose()?;
        twin.iter().try_for_each(|&id| self.complete(library, id)).map(|()| twin)
    }

    /// Gives its result to a twin that has none.
    fn complete(&self, library: &Transaction, id: i64) -> Result<()> {
        let (outcome, query) = (
            self.game.outcome,
            "UPDATE games SET result = ?1 WHERE id = ?2 AND result = '*' AND ?1 <> '*'",
        );
        if library.prepare_cached(query)?.execute((outcome.as_str(), id))? == 0 {
            return Ok(());
        }
        let stored = first_game(library.query_one(
            "SELECT pgn FROM texts WHERE game = ?",
            [id],
            |row| row.get(0),
        )?)?;
        library.execute(
            "UPDATE texts SET pgn = ? WHERE game = ?",
            (Game { outcome, ..stored }.to_string(), id),
        )?;
        for side in Color::ALL {
            library.execute(
                "UPDATE sides SET score = ? WHERE game = ? AND colour = ?",
                (self.score(side), id, side_name(side)),
            )?;
        }
        Ok(())
    }

    fn score(&self, side: Color) -> Option<f64> {
        match self.game.outcome {
            Outcome::Known(KnownOutcome::Decisive { winner }) => Some(f64::from(winner == side)),
            Outcome::Known(KnownOutcome::Draw) => Some(0.5),
            Outcome::Unknown => None,
        }
    }

    fn insert(&self, library: &Transaction) -> Result<i64> {
        let (game, [date, time, round]) = (&self.game, self.occasion());
        let [white, black] = [Color::White, Color::Black].map(|it| player(game, it));
        let (opening, event) =
            (self.opening.as_ref().map(Opening::to_string), known(game, "Event"));
        let words = [
            Some(white),
            Some(black),
            event,
            opening.as_deref(),
            date.as_deref(),
            self.structure.as_deref(),
        ];
        let query = "INSERT INTO games (white, black, white_elo, black_elo, result, date, time, round, event, opening, plies, checksum, words)
            VALUES (:white, :black, :white_elo, :black_elo, :result, :date, :time, :round, :event, :opening, :plies, :checksum, :words)";
        let id = library.prepare_cached(query)?.insert(named_params! {
            ":white": white, ":black": black,
            ":white_elo": known(game, "WhiteElo"), ":black_elo": known(game, "BlackElo"),
            ":result": game.outcome.as_str(), ":date": date, ":time": time, ":round": round,
            ":event": event, ":opening": opening, ":plies": game.plies.len() as i64, ":checksum": self.checksum(),
            ":words": name_key(&words.into_iter().flatten().collect::<Vec<_>>().join(" ")),
        })?;
        library.prepare_cached("INSERT INTO texts VALUES (?, ?, ?)")?.execute((
            id,
            &self.identity,
            &self.pgn,
        ))?;
        Color::ALL.into_iter().try_for_each(|side| self.insert_side(library, id, side))?;
        Ok(id)
    }

    fn insert_side(&self, library: &Transaction, id: i64, side: Color) -> Result<()> {
        let name = player(&self.game, side);
        let family = self.opening.as_ref().and_then(|it| it.name.split([':', ',']).next());
        let values = (
            name_key(name),
            id,
            side_name(side),
            self.score(side),
            family,
            &self.structure,
            &self.line,
        );
        library
            .prepare_cached("INSERT INTO sides VALUES (?, ?, ?, ?, ?, ?, ?, NULL)")?
            .execute(values)?;
        let counted =
            "INSERT INTO players VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET games = games + 1";
        library.prepare_cached(counted)?.execute((name_key(name), name))?;
        Ok(())
    }
}

impl Library {
    /// Adds the games of a PGN stream. A broken one is told of, and the rest follow it.
    pub fn import(
        &mut self,
        lines: Lines,
        book: &Rulebook,
        total: &mut Imported,
        mut progress: impl FnMut(),
    ) -> Result<()> {
        let (mut batch, read) =
            (Vec::new(), |text: pgn::GameText| text.parse().map(|it| Entry::new(it, book)));
        parallel::in_order(pgn::split(lines), parallel::cores(), read, |entry| {
            match entry {
                Ok(entry) => batch.push(entry),
                Err(fault) => total.note_broken(fault),
            }
            progress();
            if batch.len() == BATCH {
                self.add(&std::mem::take(&mut batch), total)?;
            }
            Ok::<_, Fault>(())
        })?;
        self.add(&batch, total).map(drop)
    }

    pub(crate) fn add_games(
        &mut self,
        games: Vec<Game>,
        book: &Rulebook,
        total: &mut Imported,
    ) -> Result<Vec<i64>> {
        self.add(&games.into_iter().map(|it| Entry::new(it, book)).collect::<Vec<_>>(), total)
    }

    /// Returns the number of each, or of its twin.
    fn add(&mut self, entries: &[Entry], total: &mut Imported) -> Result<Vec<i64>> {
        let mut known = 0;
        let ids = self.change(|library| {
            let add = |entry: &Entry| {
                entry
                    .twin(library)?
                    .inspect(|_| known += 1)
                    .map_or_else(|| entry.insert(library), Ok)
            };
            entries.iter().map(add).collect()
        })?;
        (total.added, total.known) = (total.added + entries.len() - known, total.known + known);
        let room = MOST_FAULTS - total.warnings.len();
        total.warnings.extend(entries.iter().flat_map(|it| it.game.warnings.clone()).take(room));
        Ok(ids)
    }
}

//! Whose games are meant: the owner's, under any of their names, or another player's.

use serde::Serialize;
use stratagem_core::text::quoted;
use stratagem_explain::players::{PlayerFilter, name_key};

use super::Library;
use crate::{Fault, Result};

/// The owner's name in games against the engine.
pub const PLAYED_HERE: &str = "You";
const MOST_LISTED: u32 = 20;

#[derive(Debug, Clone)]
pub struct Player {
    pub name: String,
    pub is_own: bool,
    /// As a JSON array, for `json_each`.
    pub keys: String,
}

#[derive(Serialize)]
pub struct Listed {
    name: String,
    games: u32,
}

impl Library {
    pub fn own_names(&self) -> Result<Vec<String>> {
        self.all("SELECT name FROM own_names ORDER BY name", [], |row| row.get(0))
    }

    pub fn set_own_names(&mut self, names: &[String]) -> Result<()> {
        self.change(|it| {
            it.execute("DELETE FROM own_names", [])?;
            let add = |name| {
                it.execute("REPLACE INTO own_names VALUES (?, ?)", (name_key(name), name)).map(drop)
            };
            Ok(names.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).try_for_each(add)?)
        })
    }

    /// Counts a name of the library as the owner's.
    pub fn claim(&mut self, name: &str) -> Result<()> {
        let names = [self.own_names()?, self.spellings(name)?].concat();
        self.set_own_names(&names)
    }

    /// If the owner has no name yet, it is that of the one player who is in most of the games.
    pub fn guess_owner(&mut self) -> Result<()> {
        let query = "SELECT name FROM players WHERE player <> ?1 AND 2 * games >
            (SELECT count(*) FROM games) - coalesce((SELECT games FROM players WHERE player = ?1), 0) ORDER BY games DESC";
        let names: Vec<String> = self.all(query, [name_key(PLAYED_HERE)], |row| row.get(0))?;
        let most =
            |name| self.count("SELECT games FROM players WHERE player = ?", [name_key(name)]);
        let stands_out = match &names[..] {
            [first, second, ..] => most(first)? > most(second)?,
            names => names.len() == 1,
        };
        if stands_out && self.own_names()?.is_empty() {
            self.set_own_names(&names[..1])
        } else {
            Ok(())
        }
    }

    /// The name itself if the library has it, and otherwise those that may stand for it.
    fn spellings(&self, name: &str) -> Result<Vec<String>> {
        let (filter, key) = (PlayerFilter::new(name), name_key(name));
        let mut names: Vec<String> = self.all("SELECT name FROM players", [], |row| row.get(0))?;
        let has_exact = names.iter().any(|it| name_key(it) == key);
        names.retain(|it| if has_exact { name_key(it) == key } else { filter.fits(it) });
        let unknown = || Fault::Missing(format!("the library has no game by {}", quoted(name)));
        Some(names).filter(|it| !it.is_empty()).ok_or_else(unknown)
    }

    /// The owner, unless another is named.
    pub(crate) fn player(&self, name: Option<&str>) -> Result<Player> {
        let name = name.map(str::trim).filter(|it| !it.is_empty());
        let mut names = name.map_or_else(|| self.own_names(), |it| self.spellings(it))?;
        let title = if names.is_empty() { PLAYED_HERE.to_owned() } else { names.join("; ") };
        names.extend(name.is_none().then(|| PLAYED_HERE.to_owned()));
        let keys: Vec<String> = names.iter().map(|it| name_key(it)).collect();
        Ok(Player { name: title, is_own: name.is_none(), keys: serde_json::to_string(&keys)? })
    }

    /// Those with the most games whose names have a text in them.
    pub(crate) fn players(&self, search: &str) -> Result<Vec<Listed>> {
        let query =
            "SELECT name, games FROM players WHERE instr(player, ?) ORDER BY games DESC LIMIT ?";
        self.all(query, (name_key(search), MOST_LISTED), |row| {
            Ok(Listed { name: row.get(0)?, games: row.get(1)? })
        })
    }
}

//! The player's library: one SQLite file of games, reviews and exercises.
//!
//! Each change is one transaction that is on the disk before it is confirmed, and any number of
//! threads and processes may each have a [`Library`] on the same file.

mod exercises;
mod import;
mod listing;
mod players;
mod reviews;

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use exercises::{Exercise, Grade};
pub use import::Imported;
pub(crate) use listing::{GameFilter, Label};
pub(crate) use players::{PLAYED_HERE, Player};
pub(crate) use reviews::{CLOCK_LEVELS, PHASES};

use crate::{Fault, Result};

/// "STRG". SQLite keeps it in the file's header, beside the version.
const APPLICATION_ID: i32 = 0x5354_5247;
/// A library's version is the number of these that it has had. One that is released never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
/// For another process's transaction to end.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Revised {
    revision: u32,
    value: serde_json::Value,
}

pub struct Library {
    connection: Connection,
}

impl Library {
    /// Makes the file if there is none. Any other kind of file is refused, and left as it is.
    pub fn open(path: &Path) -> Result<Library> {
        let named = |fault: Fault| Fault::Input(format!("cannot open {}: {fault}", path.display()));
        Library::connect(path).map_err(named)
    }

    fn connect(path: &Path) -> Result<Library> {
        // An absolute path is never taken for a URI, or for one of SQLite's special names.
        let connection = Connection::open(std::path::absolute(path)?)?;
        connection.busy_timeout(PATIENCE)?;
        let mut library = Library { connection };
        if version(&library.connection)? < MIGRATIONS.len() {
            library.migrate(path)?;
        }
        library.connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok(library)
    }

    fn migrate(&mut self, path: &Path) -> Result<()> {
        // SQLite does not wait for its turn to change the journal's mode.
        let _turn = stratagem_core::files::Lock::wait(path)?;
        self.connection.pragma_update(None, "journal_mode", "WAL")?;
        self.change(|it| {
            MIGRATIONS[version(it)?..].iter().try_for_each(|step| it.execute_batch(step))?;
            it.pragma_update(None, "application_id", APPLICATION_ID)?;
            Ok(it.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?)
        })
    }

    /// All of it happens, or none.
    fn change<T>(&mut self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    pub(crate) fn all<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .connection
            .prepare_cached(query)?
            .query_map(values, read)?
            .collect::<Result<_, _>>()?)
    }

    pub(crate) fn first<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(query)?.query_row(values, read).optional()?)
    }

    pub(crate) fn count(&self, query: &str, values: impl Params) -> Result<u32> {
        Ok(self.first(query, values, |row| row.get(0))?.unwrap_or_default())
    }

    pub(crate) fn kept<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let text: Option<String> =
            self.first("SELECT value FROM kept WHERE name = ?", [name], |row| row.get(0))?;
        Ok(text.map(|it| serde_json::from_str(&it)).transpose()?)
    }

    pub(crate) fn keep(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.connection
            .execute("REPLACE INTO kept VALUES (?, ?)", (name, serde_json::to_string(value)?))?;
        Ok(())
    }

    /// Keeps a page's state, unless another page has kept its own since this one's revision. Returns the new one.
    pub(crate) fn revise(
        &mut self,
        name: &str,
        Revised { revision, value }: Revised,
    ) -> Result<u32> {
        let query = "REPLACE INTO kept SELECT ?1, ?2 WHERE ?3 = coalesce((SELECT value ->> 'revision' FROM kept WHERE name = ?1), 0)";
        let next = Revised { revision: revision.wrapping_add(1), value };
        let changed = self
            .change(|it| Ok(it.execute(query, (name, serde_json::to_string(&next)?, revision))?))?;
        (changed > 0).then_some(next.revision).ok_or(Fault::Stale)
    }
}

fn version(connection: &Connection) -> Result<usize> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    let header = connection.query_row(query, [], |row| <(i32, i64, i64)>::try_from(row));
    let other = || Fault::input("it is not a library of Stratagem");
    match header {
        Ok((0, 0, 0)) => Ok(0),
        Ok((APPLICATION_ID, version, _)) => {
            usize::try_from(version).ok().filter(|&it| it <= MIGRATIONS.len()).ok_or_else(|| {
                Fault::Input(format!("it has version {version}, which needs a later Stratagem"))
            })
        }
        Err(fault) if fault.sqlite_error_code() != Some(rusqlite::ErrorCode::NotADatabase) => {
            Err(fault.into())
        }
        _ => Err(other()),
    }
}

//! Generates tablebase files, several at once.

use std::path::Path;
use std::sync::Mutex;

use super::file::{self, TableError};
use super::material::Material;
use super::{Dtm, retrograde};

/// A table that is on disk and sound.
#[derive(Debug)]
pub struct BuiltTable {
    pub material: Material,
    /// The moves of the longest mate, by either side. 0 if no position is won.
    pub longest_mate: u8,
    pub was_there: bool,
    /// What was wrong with the file that this one replaces.
    pub damage: Option<TableError>,
}

/// Makes those of the tables that the folder lacks. Each must come after its successors. A file of
/// another kind with a table's name is an error, unless `replaces_any`.
pub fn build(
    folder: &Path,
    materials: &[Material],
    threads: usize,
    replaces_any: bool,
    observer: &(dyn Fn(BuiltTable) + Sync),
) -> Result<(), TableError> {
    for batch in materials.chunk_by(|a, b| a.build_order() == b.build_order()) {
        let waiting = Mutex::new(batch.iter());
        let work = || {
            let mut next = std::iter::from_fn(|| waiting.lock().ok()?.next());
            next.try_for_each(|material| ensure_built(folder, material, replaces_any).map(observer))
        };
        std::thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads.min(batch.len())).map(|_| scope.spawn(work)).collect();
            let own = work();
            helpers
                .into_iter()
                .try_for_each(|helper| helper.join().expect("building does not panic"))
                .and(own)
        })?;
    }
    Ok(())
}

fn ensure_built(
    folder: &Path,
    material: &Material,
    replaces_any: bool,
) -> Result<BuiltTable, TableError> {
    let (table, was_there, damage) = match file::open(folder, material) {
        Ok((_, table)) => (table, true, None),
        Err(TableError::Missing(_)) => (make(folder, material)?, false, None),
        Err(damage @ TableError::Damaged(..)) => (make(folder, material)?, false, Some(damage)),
        Err(TableError::Foreign(_)) if replaces_any => (make(folder, material)?, false, None),
        Err(error) => return Err(error),
    };
    let wins = table.iter().filter_map(|&byte| match Dtm::from_byte(byte)? {
        Dtm::Win(plies) => Some(plies.div_ceil(2)),
        _ => None,
    });
    Ok(BuiltTable {
        material: material.clone(),
        longest_mate: wins.max().unwrap_or(0),
        was_there,
        damage,
    })
}

fn make(folder: &Path, material: &Material) -> Result<Vec<u8>, TableError> {
    let successors = material.successors();
    let tables = successors
        .iter()
        .map(|successor| file::open(folder, successor))
        .collect::<Result<Vec<_>, _>>()?;
    let known: Vec<_> =
        successors.into_iter().zip(tables.iter().map(|(_, table)| &table[..])).collect();
    let table = retrograde::solve(material, &known);
    file::write(folder, material, &table).map(|()| table)
}

//! What the runs that can be killed and resumed share: errors, checkpoints and seeding.

use std::path::Path;

use serde::de::DeserializeOwned;
use stratagem_core::checksummed::{FileError, Format};

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Other(#[from] std::io::Error),
}

impl RunError {
    pub fn new(cause: impl ToString) -> RunError {
        RunError::Other(std::io::Error::other(cause.to_string()))
    }
}

/// The state in a checkpoint, if there is one. It was written after its run's fingerprint.
pub fn read_checkpoint<T: DeserializeOwned>(
    format: Format,
    path: &Path,
    run: u32,
) -> Result<Option<T>, FileError> {
    match path.exists().then(|| format.read::<(u32, T)>(path)).transpose()? {
        Some((other, _)) if other != run => Err(FileError::new(
            path,
            "it belongs to a run with other settings or inputs; repeat that call, or choose another --out",
        )),
        found => Ok(found.map(|(_, state)| state)),
    }
}

/// A generator for one numbered part of a run. No part depends on the one before, so threads,
/// shards and a run that was resumed all draw the same numbers.
pub fn random_for(seed: u64, part: u64) -> fastrand::Rng {
    let mixed = fastrand::Rng::with_seed(seed).u64(..) ^ part;
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(mixed).u64(..))
}

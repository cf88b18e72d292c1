//! What the runs that can be killed and resumed share: errors, checkpoints and seeding.

use std::path::Path;

pub use fastrand::Rng;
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
    run: impl FnOnce(&T) -> u32,
) -> Result<Option<T>, FileError> {
    let Some((found, state)) = path.exists().then(|| format.read::<(u32, T)>(path)).transpose()?
    else {
        return Ok(None);
    };
    let cause = "it belongs to a run with other settings or inputs; repeat that call, or choose another --out";
    if found == run(&state) { Ok(Some(state)) } else { Err(FileError::new(path, cause)) }
}

/// A generator for one numbered part of a run. No part depends on the one before, so threads,
/// shards and a run that was resumed all draw the same numbers.
pub fn random_for(seed: u64, part: u64) -> Rng {
    let mixed = Rng::with_seed(seed).u64(..) ^ part;
    Rng::with_seed(Rng::with_seed(mixed).u64(..))
}

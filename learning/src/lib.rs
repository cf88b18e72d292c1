//! Self-play, and the training of the networks on its games. It knows no Scheme.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

pub mod appraisal;
pub mod continual;
pub mod course;
pub mod descent;
pub mod exploring;
pub mod games;
pub mod guidance;
pub mod imitation;
pub mod sparring;

use std::path::Path;

use serde::de::DeserializeOwned;
use stratagem_core::sealed::{FileError, Format};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Other(#[from] std::io::Error),
}

impl Fault {
    pub fn new(cause: impl ToString) -> Fault {
        Fault::Other(std::io::Error::other(cause.to_string()))
    }
}

/// The state in a checkpoint, if there is one. It was written after its run's fingerprint.
pub fn resumed<T: DeserializeOwned>(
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

/// A generator for one numbered piece of a run. No piece depends on the one before, so threads,
/// shards and a run that was resumed all draw the same numbers.
pub fn random_for(seed: u64, piece: u64) -> fastrand::Rng {
    let mixed = fastrand::Rng::with_seed(seed).u64(..) ^ piece;
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(mixed).u64(..))
}

//! Reading and replacing the files that a call names.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use stratagem_core::text::Lines;

/// The lines of a file, or of the standard input for `-`.
pub fn lines(path: &Path) -> Result<Lines> {
    if path.as_os_str() == "-" {
        return Ok(Lines::new(io::stdin()));
    }
    Ok(Lines::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

/// Writes a whole file. If that is interrupted, the file is as it was.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    stratagem_core::files::replace(path, content)
        .with_context(|| format!("cannot write {}", path.display()))
}

//! Reads the files that a call names.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use stratagem_core::messages;
use stratagem_core::text::Lines;
use stratagem_core::unpack::unpacked;
use stratagem_lab::matches::openings::{self, Opening};
use tempfile::NamedTempFile;

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The lines of a file, or of the standard input for `-`. It may be compressed.
pub fn lines(path: &Path) -> Result<Lines> {
    let bytes = match is_standard_input(path) {
        true => unpacked(io::stdin()),
        false => File::open(path).and_then(unpacked),
    };
    Ok(Lines::new(bytes.with_context(|| format!("cannot read {}", path.display()))?))
}

/// A copy of a pipe's content, which can be read twice. A file needs none.
pub fn copy_of_pipe(path: &Path) -> Result<Option<NamedTempFile>> {
    let copy = || {
        let mut copy = NamedTempFile::new()?;
        match is_standard_input(path) {
            true => io::copy(&mut io::stdin(), &mut copy)?,
            false => io::copy(&mut File::open(path)?, &mut copy)?,
        };
        io::Result::Ok(copy)
    };
    let is_pipe = is_standard_input(path) || !path.is_file();
    is_pipe.then(copy).transpose().with_context(|| format!("cannot read {}", path.display()))
}

/// The positions of a file, or so many plies of each of its games, in a seeded order.
pub fn openings(path: &Path, plies: usize, seed: u64) -> Result<Vec<Opening>> {
    let warn = |fault: &str| messages::warn(format_args!("{}, {fault}", path.display()));
    let openings = openings::read(lines(path)?, plies, seed, warn);
    ensure!(!openings.is_empty(), "{} holds no opening to play", path.display());
    Ok(openings)
}

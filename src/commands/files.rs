//! Reading and writing the files that a call names.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use stratagem_core::text::Lines;
use stratagem_core::unpack::unpacked;

fn is_standard_input(path: &Path) -> bool {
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

/// Whether a name ends in .pgn, before any ending of a compressor.
pub fn is_named_pgn(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").trim_end_matches(".zst").ends_with(".pgn")
}

/// Whether writing a target would overwrite a file, by whatever name or link.
pub fn is_same(file: &Path, target: &Path) -> bool {
    let handle = if is_standard_input(file) { Handle::stdin() } else { Handle::from_path(file) };
    match target.is_file() {
        true => handle.is_ok_and(|handle| Handle::from_path(target).is_ok_and(|it| it == handle)),
        false => std::path::absolute(file).ok() == std::path::absolute(target).ok(),
    }
}

pub fn check_writable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let name = path.display();
    ensure!(!is_standard_input(path), "- is the standard input; name a file to write");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: there is no such folder");
    Ok(())
}

/// Writes a whole file. If that is interrupted, the file is as it was.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    stratagem_core::files::replace(path, content)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a line of results. Unlike `println!`, it does not panic when the reader has gone.
pub fn print(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// A file that is written in whole pieces. An older one stays until the first piece is ready.
pub struct GrowingFile<'a> {
    path: &'a Path,
    file: Option<File>,
    length: u64,
}

impl<'a> GrowingFile<'a> {
    pub fn new(path: &'a Path) -> GrowingFile<'a> {
        GrowingFile { path, file: None, length: 0 }
    }

    pub fn append(&mut self, piece: &str) -> Result<()> {
        self.write(piece).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn write(&mut self, piece: &str) -> io::Result<()> {
        let file = self.file.take().map_or_else(|| File::create(self.path), Ok)?;
        let file = self.file.insert(file);
        // On a full disk, half a piece is taken back.
        file.write_all(piece.as_bytes()).inspect_err(|_| drop(file.set_len(self.length)))?;
        self.length += piece.len() as u64;
        Ok(())
    }
}

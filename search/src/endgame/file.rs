//! A table on disk: a line with the version and the endgame, a byte for each position, and the
//! CRC-32 of all that.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::layout;
use super::material::Material;

const SIGNATURE: &str = "stratagem table ";
const VERSION: u32 = 1;
const CHECKSUM_BYTES: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("there is no table {}", .0.display())]
    Missing(PathBuf),
    #[error("the table {} is damaged: {}", .0.display(), .1)]
    Damaged(PathBuf, &'static str),
    #[error("{} is no table of ours", .0.display())]
    Foreign(PathBuf),
    #[error("the table {} has version {}, but this Stratagem reads version {VERSION}", .0.display(), .1)]
    Later(PathBuf, u32),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

/// A file that has been checked. Its bytes stay on disk, so a table costs no memory.
#[derive(Debug)]
pub(super) struct TableFile {
    file: Mutex<File>,
    start: usize,
}

fn path_of(folder: &Path, material: &Material) -> PathBuf {
    folder.join(format!("{material}.dtm"))
}

fn header(material: &Material) -> String {
    format!("{SIGNATURE}{VERSION} {material}\n")
}

pub(super) fn write(folder: &Path, material: &Material, table: &[u8]) -> Result<(), TableError> {
    let (path, mut content) =
        (path_of(folder, material), [header(material).as_bytes(), table].concat());
    content.extend(crc32fast::hash(&content).to_le_bytes());
    let written = std::fs::create_dir_all(folder)
        .and_then(|()| stratagem_core::files::replace(&path, &content));
    written.map_err(|error| TableError::Unwritable(path, error))
}

/// The checked file, and the bytes of its positions.
pub(super) fn open(folder: &Path, material: &Material) -> Result<(TableFile, Vec<u8>), TableError> {
    let (path, header) = (path_of(folder, material), header(material));
    let end = header.len() + layout::length(material);
    let mut content = Vec::with_capacity(end + CHECKSUM_BYTES + 1);
    let read = File::open(&path).and_then(|file| {
        (&file).take((end + CHECKSUM_BYTES + 1) as u64).read_to_end(&mut content).map(|_| file)
    });
    let file = read.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => TableError::Missing(path.clone()),
        _ => TableError::Unreadable(path.clone(), error),
    })?;
    check(&content, &header, end, path)?;
    content.truncate(end);
    content.drain(..header.len());
    Ok((TableFile { file: Mutex::new(file), start: header.len() }, content))
}

fn check(content: &[u8], header: &str, end: usize, path: PathBuf) -> Result<(), TableError> {
    let start = String::from_utf8_lossy(&content[..content.len().min(2 * header.len())]);
    let version =
        start.strip_prefix(SIGNATURE).and_then(|rest| rest.split(' ').next()?.parse().ok());
    let cause = match version {
        Some(later) if later > VERSION => return Err(TableError::Later(path, later)),
        _ if !start.starts_with(SIGNATURE) && !SIGNATURE.starts_with(start.as_ref()) => {
            return Err(TableError::Foreign(path));
        }
        _ if !start.starts_with(header) => "it does not begin as the table of this ending does",
        _ if content.len() != end + CHECKSUM_BYTES => "it has the wrong length",
        _ if content[end..] != crc32fast::hash(&content[..end]).to_le_bytes() => {
            "its checksum is wrong"
        }
        _ => return Ok(()),
    };
    Err(TableError::Damaged(path, cause))
}

impl TableFile {
    pub fn byte(&self, index: usize) -> Option<u8> {
        let (mut file, mut byte) = (self.file.lock().unwrap_or_else(PoisonError::into_inner), [0]);
        file.seek(SeekFrom::Start((self.start + index) as u64)).ok()?;
        file.read_exact(&mut byte).ok().map(|()| byte[0])
    }
}

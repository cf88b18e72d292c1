//! Checksummed binary files: the line `stratagem NAME VERSION`, a value in postcard's encoding, and
//! the CRC-32 of that value in four bytes, little-endian.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_HEADER_BYTES: u64 = 64;
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

impl FileError {
    pub fn new(path: &Path, cause: impl Display) -> FileError {
        FileError(format!("{}: {cause}", path.display()))
    }

    /// Says first what the file was meant to be.
    pub fn about(self, subject: &str) -> FileError {
        FileError(format!("{subject} {}", self.0))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

impl Format {
    pub fn header(self) -> String {
        format!("stratagem {} {}\n", self.name, self.version)
    }

    /// Whether a file says that it has this format, in whatever version.
    pub fn is_claimed_by(self, path: &Path) -> bool {
        self.version_of(path).is_some()
    }

    /// The version of this format that a file says it has.
    pub fn version_of(self, path: &Path) -> Option<u32> {
        // A look into a pipe would take its first line away.
        let file = path.is_file().then(|| File::open(path).ok())??;
        let line = first_line(&mut BufReader::new(file));
        named(&line).filter(|(name, _)| *name == self.name).map(|(_, version)| version)
    }

    pub fn read_header(self, source: &mut impl BufRead) -> Result<(), String> {
        let (line, wanted) = (first_line(source), self.name);
        match named(&line) {
            _ if line == self.header() => Ok(()),
            _ if line.is_empty() => Err("it is empty".to_owned()),
            _ if self.header().starts_with(&line) => Err("it is cut short".to_owned()),
            Some((name, version)) if name != wanted => {
                Err(format!("it is \"stratagem {name} {version}\", and not \"stratagem {wanted}\""))
            }
            Some((_, version)) if version != self.version => {
                Err(format!("it has version {version}, and only {} is known", self.version))
            }
            _ => Err(format!("it does not begin with the line \"{}\"", self.header().trim())),
        }
    }

    /// The bytes of a file: header, value and checksum.
    pub fn encode(self, value: &impl Serialize) -> Vec<u8> {
        let body = encoded(value);
        [self.header().as_bytes(), &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    pub fn decode<T: DeserializeOwned>(self, mut source: impl BufRead) -> Result<T, String> {
        self.read_header(&mut source)?;
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
        let whole = bytes
            .split_last_chunk()
            .filter(|(body, checksum)| crc32fast::hash(body) == u32::from_le_bytes(**checksum));
        let value = whole.and_then(|(body, _)| postcard::from_bytes(body).ok());
        value.ok_or_else(|| "it is cut short or damaged".to_owned())
    }

    /// If this is interrupted, the file is as it was.
    pub fn write(self, path: &Path, value: &impl Serialize) -> Result<(), FileError> {
        crate::files::replace(path, &self.encode(value))
            .map_err(|cause| FileError::new(path, cause))
    }

    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<T, FileError> {
        let file = File::open(path).map_err(|cause| FileError::new(path, cause))?;
        self.decode(BufReader::new(file)).map_err(|cause| FileError::new(path, cause))
    }
}

pub fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data with known lengths always encodes")
}

/// Tells whether two runs were given the same thing.
pub fn fingerprint(value: &impl Serialize) -> u32 {
    crc32fast::hash(&encoded(value))
}

fn first_line(source: &mut impl BufRead) -> String {
    let mut line = Vec::new();
    // What cannot be read has no header, and is refused for that.
    let _ = source.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line);
    String::from_utf8_lossy(&line).into_owned()
}

fn named(line: &str) -> Option<(&str, u32)> {
    let (name, version) = line.strip_prefix("stratagem ")?.trim_end().split_once(' ')?;
    let is_plain = name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
    Some((name, version.parse().ok().filter(|_| is_plain)?))
}

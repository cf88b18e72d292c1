//! Text files however they were saved, and small helpers for messages.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use shakmaty::{File, Rank, Square};

/// The longest line that is read, in bytes. A FEN is under a hundred.
pub const LONGEST_LINE: usize = 1 << 20;
/// How much of a user's text a message quotes, in characters.
const LONGEST_QUOTE: usize = 60;

/// The lines of a stream, numbered from 1, in UTF-8, UTF-16 (with its mark) or Windows-1252,
/// ended by LF, CRLF or CR. Each is handed over as soon as it ends, so pipes work.
pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    number: usize,
    after_return: bool,
    failed: bool,
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static) -> Lines {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Lines::undecoded(decoder)
    }

    /// Without looking for a byte order mark, which waits for three bytes of input.
    pub fn undecoded(source: impl Read + Send + 'static) -> Lines {
        let reader = Box::new(BufReader::new(source));
        Lines { reader, number: 0, after_return: false, failed: false }
    }

    /// The next line, cut a byte past the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if after_return => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() >= LONGEST_LINE => {
                    return Err(io::Error::other("the line is longer than 1 MiB"));
                }
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}

impl Iterator for Lines {
    type Item = (usize, io::Result<String>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_bytes().transpose()?;
        self.number += 1;
        self.failed = line.is_err();
        // Files that were joined end to end have a byte order mark in the middle.
        let clean = |bytes: Vec<u8>| decode(&bytes).trim_matches(['\u{feff}', '\u{1a}']).to_owned();
        Some((self.number, line.map(clean)))
    }
}

fn decode(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}

/// A whole text file, with LF line ends.
pub fn read_file(path: &std::path::Path) -> io::Result<String> {
    Lines::new(std::fs::File::open(path)?).map(|(_, line)| Ok(line? + "\n")).collect()
}

/// A user's text as a message quotes it: on one line, and not too long.
pub fn quoted(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let start: String = text.chars().take(LONGEST_QUOTE).map(printable).collect();
    let more = if text.chars().nth(LONGEST_QUOTE).is_some() { "..." } else { "" };
    format!("\"{start}{more}\"")
}

/// "; did you mean ...?" with the known name nearest to a mistyped one, or nothing.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let tolerance = (name.len() / 3).clamp(1, 6);
    known
        .into_iter()
        .filter(|other| other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| (strsim::damerau_levenshtein(name, other), other))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean {nearest}?"))
}

/// Writes 64 cells as a board, with White at the bottom.
pub fn write_grid(out: &mut impl fmt::Write, cell: impl Fn(Square) -> String) -> fmt::Result {
    let width = Square::ALL.iter().map(|&square| cell(square).len()).max().unwrap_or(1) + 1;
    for rank in Rank::ALL.into_iter().rev() {
        write!(out, "{rank} ")?;
        for file in File::ALL {
            write!(out, "{:>width$}", cell(Square::from_coords(file, rank)))?;
        }
        writeln!(out)?;
    }
    write!(out, "  ")?;
    File::ALL.iter().try_for_each(|file| write!(out, "{:>width$}", file.char()))
}

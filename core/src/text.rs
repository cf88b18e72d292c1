//! Text files however they were saved, and small helpers for messages.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use shakmaty::{File, Rank, Square};

/// The longest line that is read, in bytes. A FEN is under a hundred.
pub const LONGEST_LINE: usize = 1 << 20;
/// A longer line is an error, and the next is looked for within so many bytes.
const LONGEST_SKIP: usize = 64 << 20;
/// How much of a user's text a message quotes, in characters.
const LONGEST_QUOTE: usize = 60;

/// The lines of a stream, numbered from 1, in UTF-8, UTF-16 or Windows-1252,
/// ended by LF, CRLF or CR. Each is handed over as soon as it ends, so pipes work.
pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    number: usize,
    after_return: bool,
    is_in_long_line: bool,
    failed: bool,
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static) -> Lines {
        let source = Marked { start: None, rest: source };
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Lines::undecoded(decoder)
    }

    /// Without looking for a byte order mark, which waits for three bytes of input.
    pub fn undecoded(source: impl Read + Send + 'static) -> Lines {
        let reader = Box::new(BufReader::with_capacity(64 << 10, source));
        Lines { reader, number: 0, after_return: false, is_in_long_line: false, failed: false }
    }

    /// Hands over the bytes of a line, as far as a limit. Tells whether the line has ended.
    fn scan(&mut self, mut room: usize, mut take: impl FnMut(&[u8])) -> io::Result<Scanned> {
        loop {
            let bytes = match self.reader.fill_buf() {
                Err(fault) if fault.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(Scanned::StreamEnd),
                other => other?,
            };
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let length = end.unwrap_or(bytes.len());
            let Some(left) = room.checked_sub(length) else { return Ok(Scanned::TooLong) };
            take(&bytes[..length]);
            (room, self.after_return) = (left, bytes.get(length) == Some(&b'\r'));
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Scanned::LineEnd);
            }
        }
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        if std::mem::take(&mut self.is_in_long_line)
            && self.scan(LONGEST_SKIP, |_| {})? == Scanned::TooLong
        {
            return Err(io::Error::other("the line before has no end, so no more is read"));
        }
        let mut line = Vec::new();
        match self.scan(LONGEST_LINE, |bytes| line.extend_from_slice(bytes))? {
            Scanned::StreamEnd if line.is_empty() => Ok(None),
            Scanned::TooLong => {
                self.is_in_long_line = true;
                Err(io::Error::other("the line is longer than 1 MiB"))
            }
            _ => Ok(Some(decode(line))),
        }
    }
}

/// Supplies the byte order mark that UTF-16 may lack. Its first letters have a zero byte each.
struct Marked<R> {
    start: Option<io::Cursor<Vec<u8>>>,
    rest: R,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(start) = &mut self.start {
            return start.chain(&mut self.rest).read(buffer);
        }
        let mut first = Vec::new();
        (&mut self.rest).take(3).read_to_end(&mut first)?;
        let mark: &[u8] = match first[..] {
            [1..=255, 0, 1..=255] => b"\xff\xfe",
            [0, 1..=255, 0] => b"\xfe\xff",
            _ => b"",
        };
        self.start = Some(io::Cursor::new([mark, &first].concat()));
        self.read(buffer)
    }
}

#[derive(PartialEq, Eq)]
enum Scanned {
    LineEnd,
    StreamEnd,
    TooLong,
}

impl Iterator for Lines {
    type Item = (usize, io::Result<String>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_line().transpose()?;
        self.number += 1;
        self.failed = line.is_err() && !self.is_in_long_line;
        Some((self.number, line))
    }
}

fn decode(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|other| encoding_rs::WINDOWS_1252.decode(other.as_bytes()).0.into_owned());
    // Files that were joined end to end have a byte order mark in the middle.
    let clean = text.trim_matches(['\u{feff}', '\u{1a}']);
    if clean.len() == text.len() { text } else { clean.to_owned() }
}

/// A whole text file, with LF line ends.
pub fn read_file(path: &std::path::Path) -> io::Result<String> {
    Lines::new(std::fs::File::open(path)?).map(|(_, line)| Ok(line? + "\n")).collect()
}

/// A user's text as a message quotes it: on one line, and not too long.
pub fn quoted(text: &str) -> String {
    let start = printable(&text.chars().take(LONGEST_QUOTE).collect::<String>());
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

/// The known names that are most like a name, the likest first.
pub fn nearest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    let name: String = name.to_lowercase().chars().take(LONGEST_QUOTE).collect();
    let unlikeness = |other: &'a str| {
        let lower = other.to_lowercase();
        let distance = strsim::damerau_levenshtein(&name, &lower);
        (distance.min(if lower.contains(&name) { 2 } else { usize::MAX }), distance, other)
    };
    let ranked: std::collections::BTreeSet<_> = known.into_iter().map(unlikeness).collect();
    ranked.into_iter().take(count).map(|(.., other)| other).collect()
}

/// A user's text for a terminal, where a control character could move the cursor.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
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

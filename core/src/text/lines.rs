//! Cuts a stream into lines, and turns bytes into text.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line that is read, in bytes. A FEN is under a hundred.
const MAX_LINE_BYTES: usize = 1 << 20;
/// In a file, the end of a longer line is looked for within so many bytes.
const MAX_SKIP_BYTES: usize = 64 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// DOS ended its text files with this.
const END_OF_FILE: u8 = 0x1a;

/// A line's number, from 1, and its bytes.
pub type RawLine = (usize, io::Result<Vec<u8>>);

/// The error of a line that is too long. The lines after it are still read.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than 1 MiB")]
pub struct LongLine {
    pub first_word: String,
}

/// The lines of a stream, ended by LF, CRLF or CR. Each is handed over as soon as it ends, so pipes
/// work. As an iterator it decodes each line by itself.
pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    /// Those that have been peeked at.
    ahead: VecDeque<RawLine>,
    number: usize,
    max_skip: usize,
    after_return: bool,
    is_in_long_line: bool,
    has_text: bool,
    failed: bool,
}

#[derive(PartialEq, Eq)]
enum Scanned {
    LineEnd,
    StreamEnd,
    TooLong,
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static) -> Lines {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Lines { max_skip: MAX_SKIP_BYTES, ..Lines::interactive(decoder) }
    }

    /// For a program at the other end. No byte order mark is waited for, and no line is too long to
    /// be skipped.
    pub fn interactive(source: impl Read + Send + 'static) -> Lines {
        Lines {
            reader: Box::new(BufReader::with_capacity(64 << 10, source)),
            ahead: VecDeque::new(),
            number: 0,
            max_skip: usize::MAX,
            after_return: false,
            is_in_long_line: false,
            has_text: false,
            failed: false,
        }
    }

    pub fn next_raw(&mut self) -> Option<RawLine> {
        self.ahead.pop_front().or_else(|| self.read_raw())
    }

    /// The line that comes after so many others. It stays to be read.
    pub fn peek_raw(&mut self, index: usize) -> Option<&RawLine> {
        while self.ahead.len() <= index {
            let line = self.read_raw()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    /// Skips empty lines, and tells whether anything follows them.
    pub fn skip_empty(&mut self) -> bool {
        let is_empty =
            |(_, line): &RawLine| line.as_ref().is_ok_and(|it| it.trim_ascii().is_empty());
        while self.peek_raw(0).is_some_and(is_empty) {
            self.next_raw();
        }
        self.peek_raw(0).is_some()
    }

    /// Whether the last item was an error after which the stream cannot be read.
    pub fn is_given_up(&self) -> bool {
        self.failed && self.ahead.is_empty()
    }

    fn read_raw(&mut self) -> Option<RawLine> {
        if self.failed {
            return None;
        }
        let line = self.read_line().transpose()?;
        self.number += 1;
        Some((self.number, line))
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_in_long_line)
            && self.scan(self.max_skip, |_| {})? == Scanned::TooLong
        {
            return Err(self.give_up("the line before has no end"));
        }
        let mut line = Vec::new();
        match self.scan(MAX_LINE_BYTES, |bytes| line.extend_from_slice(bytes))? {
            Scanned::StreamEnd if line.is_empty() => Ok(None),
            Scanned::TooLong => {
                self.is_in_long_line = true;
                let start = String::from_utf8_lossy(&line[..line.len().min(32)]);
                let first_word = start.split_whitespace().next().unwrap_or_default().to_owned();
                Err(io::Error::other(LongLine { first_word }))
            }
            _ => self.cleaned(line).map(Some),
        }
    }

    /// Hands over the bytes of a line, as far as a limit. Tells whether the line has ended.
    fn scan(&mut self, mut room: usize, mut take: impl FnMut(&[u8])) -> io::Result<Scanned> {
        loop {
            let bytes = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(self.give_up(error)),
                Ok([]) => return Ok(Scanned::StreamEnd),
                Ok(bytes) => bytes,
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

    fn give_up(&mut self, cause: impl std::fmt::Display) -> io::Error {
        self.failed = true;
        io::Error::other(format!("{cause}, so the rest is not read"))
    }

    /// Without what old programs pad with, and what joining files end to end leaves in the middle.
    fn cleaned(&mut self, mut line: Vec<u8>) -> io::Result<Vec<u8>> {
        if memchr::memchr2(0, END_OF_FILE, &line).is_some() {
            if has_every_other_byte_zero(&line) {
                let cause = "the text is UTF-16 with no byte order mark; save it as UTF-8";
                self.failed = !self.has_text;
                return Err(io::Error::other(cause));
            }
            line.retain(|&byte| byte != 0 && byte != END_OF_FILE);
        }
        if line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        self.has_text |= !line.is_empty();
        Ok(line)
    }
}

/// As four ASCII characters running have in UTF-16.
fn has_every_other_byte_zero(line: &[u8]) -> bool {
    line.windows(7).any(|bytes| matches!(bytes, [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, 1..0x80]))
}

impl Iterator for Lines {
    type Item = (usize, io::Result<String>);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_raw().map(|(number, line)| (number, line.map(decode)))
    }
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|other| {
        encoding_of(other.as_bytes()).decode_without_bom_handling(other.as_bytes()).0.into_owned()
    })
}

/// A whole text file, with LF line ends.
pub fn read_file(path: &Path) -> io::Result<String> {
    let (mut lines, mut bytes) = (Lines::new(std::fs::File::open(path)?), Vec::new());
    while let Some((_, line)) = lines.next_raw() {
        bytes.extend(line?);
        bytes.push(b'\n');
    }
    Ok(decode(bytes))
}

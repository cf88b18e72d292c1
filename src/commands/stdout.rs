//! Results for a reader who may leave early, as `head` does.

use std::fmt::Display;
use std::io::{self, Write};

use stratagem_core::text::printable_lines;

/// Writes a line of results. Unlike `println!`, it does not panic when the reader has gone.
pub fn print(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable_lines(&line.to_string()))
}

/// While there are files to finish, a failure to write here does not end the work.
pub struct Stdout<W> {
    reader: W,
    has_files: bool,
    fault: Option<io::Error>,
}

impl<W: Write> Stdout<W> {
    pub fn new(reader: W, has_files: bool) -> Stdout<W> {
        Stdout { reader, has_files, fault: None }
    }

    /// The failure that was held back, unless the reader has only seen enough.
    pub fn finish(&mut self) -> io::Result<()> {
        self.fault.take_if(|fault| fault.kind() != io::ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }
}

impl<W: Write> Write for Stdout<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.has_files {
            return self.reader.write(bytes);
        } else if self.fault.is_none() {
            self.fault = self.reader.write_all(bytes).err();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.reader.flush()
    }
}

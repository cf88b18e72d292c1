//! What the process needs from its operating system.

use std::io::{self, BufRead, BufReader, LineWriter, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use filedescriptor::{AsRawFileDescriptor, FileDescriptor, Pipe, StdioDescriptor};

/// In bytes. A longer line of messages is broken.
const LONGEST_MESSAGE: u64 = 4096;
/// How long to wait for the last messages, since a script's child process may keep the pipe open.
const DRAINING_TIME: Duration = Duration::from_secs(1);

/// Takes the standard output for results alone. Whatever a script or Steel prints from then on
/// goes to the error output.
pub fn claim_stdout() -> io::Result<LineWriter<FileDescriptor>> {
    let results = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout);
    results.map(LineWriter::new).map_err(io::Error::other)
}

/// Undoes [`claim_stdout`].
pub fn release_stdout(results: LineWriter<FileDescriptor>) -> io::Result<()> {
    io::stdout().flush()?;
    FileDescriptor::redirect_stdio(results.get_ref(), StdioDescriptor::Stdout)
        .map(drop)
        .map_err(io::Error::other)
}

/// While it lives, each line of the error output is rewritten on its way, and so is whatever a
/// script prints. Call [`claim_stdout`] first.
pub struct MessageFilter {
    errors: FileDescriptor,
    drained: Receiver<()>,
}

impl MessageFilter {
    pub fn start(rewrite: fn(&str) -> String) -> io::Result<MessageFilter> {
        let copy = || FileDescriptor::dup(&io::stderr()).map_err(io::Error::other);
        let (errors, target, (done, drained)) = (copy()?, copy()?, mpsc::channel());
        let Pipe { read, write } = Pipe::new().map_err(io::Error::other)?;
        std::thread::Builder::new().spawn(move || {
            relay(read, target, rewrite);
            drop(done);
        })?;
        send_messages_to(&write)?;
        Ok(MessageFilter { errors, drained })
    }
}

impl Drop for MessageFilter {
    fn drop(&mut self) {
        if send_messages_to(&self.errors).is_ok() {
            let _ = self.drained.recv_timeout(DRAINING_TIME);
        }
    }
}

fn send_messages_to(target: &impl AsRawFileDescriptor) -> io::Result<()> {
    [StdioDescriptor::Stdout, StdioDescriptor::Stderr].into_iter().try_for_each(|stream| {
        FileDescriptor::redirect_stdio(target, stream).map(drop).map_err(io::Error::other)
    })
}

fn relay(source: impl Read, mut target: impl Write, rewrite: fn(&str) -> String) {
    let (mut source, mut line) = (BufReader::new(source), Vec::new());
    while let Ok(1..) = source.by_ref().take(LONGEST_MESSAGE).read_until(b'\n', &mut line) {
        let text = rewrite(String::from_utf8_lossy(&line).trim_end()) + "\n";
        // The pipe is emptied even if nobody reads the messages, so that no writer blocks.
        let _ = target.write_all(text.as_bytes());
        line.clear();
    }
}

/// Steel makes a cache folder in the user's home unless `STEEL_HOME` names some other path.
/// Call this before any thread is started.
#[allow(unsafe_code)]
pub fn keep_steel_off_the_disk() {
    if let (None, Ok(program)) = (std::env::var_os("STEEL_HOME"), std::env::current_exe()) {
        // SAFETY: no other thread exists yet, so none can be reading the environment.
        unsafe { std::env::set_var("STEEL_HOME", program.join("none")) };
    }
}

//! What the process needs from its operating system.

use std::io::{self, BufRead, BufReader, IsTerminal, LineWriter, Read, Write};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use filedescriptor::{AsRawFileDescriptor, FileDescriptor, Pipe, StdioDescriptor};

/// In bytes. A longer line of messages is broken.
const LONGEST_MESSAGE: u64 = 4096;
/// How long to wait for the last messages, since a script's child process may keep the pipe open.
const DRAINING_TIME: Duration = Duration::from_secs(1);

/// The standard output, while it is kept for results.
pub struct Results {
    original: FileDescriptor,
    /// None where the results go through Rust's own standard output.
    file: Option<LineWriter<FileDescriptor>>,
}

impl Results {
    /// For a writer of its own.
    pub fn as_file(&self) -> io::Result<std::fs::File> {
        self.original.as_file().map_err(io::Error::other)
    }
}

/// Takes the standard output for results alone. Whatever a script or Steel prints from then on
/// goes to the error output.
pub fn claim_stdout() -> io::Result<Results> {
    let copy = || FileDescriptor::dup(&io::stdout()).map_err(io::Error::other);
    // A Windows console shows raw bytes in its own code page, and Rust's output converts them. No
    // program reads a console, so there a script's printing may go among the results.
    let is_console = cfg!(windows) && io::stdout().is_terminal();
    let results = Results {
        original: copy()?,
        file: (!is_console).then(copy).transpose()?.map(LineWriter::new),
    };
    if !is_console {
        redirect(StdioDescriptor::Stdout, &io::stderr())?;
    }
    stratagem_lisp::set_printing_is_result(false);
    Ok(results)
}

/// Undoes [`claim_stdout`].
pub fn release_stdout(results: Results) -> io::Result<()> {
    io::stdout().flush()?;
    stratagem_lisp::set_printing_is_result(true);
    redirect(StdioDescriptor::Stdout, &results.original)
}

impl Write for Results {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_mut().map_or_else(|| io::stdout().write(bytes), |file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or_else(|| io::stdout().flush(), Write::flush)
    }
}

fn redirect(stream: StdioDescriptor, target: &impl AsRawFileDescriptor) -> io::Result<()> {
    let replaced = FileDescriptor::redirect_stdio(target, stream).map_err(io::Error::other)?;
    // On Windows that is the stream's own handle and no copy. WinBoard passes one handle for both
    // output streams, so the first ones must stay open. Ours are closed, which ends their pipes.
    static FIRST: [Once; 2] = [Once::new(), Once::new()];
    if cfg!(windows) {
        FIRST[usize::from(matches!(stream, StdioDescriptor::Stderr))]
            .call_once(|| std::mem::forget(replaced));
    }
    Ok(())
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
    [StdioDescriptor::Stdout, StdioDescriptor::Stderr]
        .into_iter()
        .try_for_each(|stream| redirect(stream, target))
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

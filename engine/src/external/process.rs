//! An engine's process. Threads work its pipes, so that nothing it does can block its user.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use stratagem_core::text::Lines;

use super::fault::{Fault, FaultKind};

/// These two bound the memory that a flood of output can take.
const MOST_UNREAD_LINES: usize = 8192;
const LONGEST_LINE: usize = 4096;
/// How many of the last lines of error output are kept, to explain a crash.
const STDERR_TAIL_LINES: usize = 8;
/// How long a process gets to end by itself.
const GRACE: Duration = Duration::from_secs(1);

pub struct Process {
    child: Child,
    input: Sender<String>,
    /// Each line with the time at which it came, so that a busy match charges nobody's clock.
    output: Receiver<(Instant, String)>,
    stderr_tail: Receiver<String>,
    timeout: Duration,
}

impl Process {
    pub fn start(
        program: &Path,
        arguments: &[String],
        timeout: Duration,
    ) -> Result<Process, Fault> {
        let mut command = Command::new(program);
        command.args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let refusal = |cause| FaultKind::Crash.because(format!("cannot be started: {cause}"));
        let mut child = command.spawn().map_err(refusal)?;
        let piped = "all three streams were asked for as pipes";
        let input = write_lines(child.stdin.take().expect(piped));
        let output = read_lines(child.stdout.take().expect(piped));
        let stderr_tail = read_stderr_tail(child.stderr.take().expect(piped));
        Ok(Process { child, input, output, stderr_tail, timeout })
    }

    /// A dead process is noticed when its answer is awaited.
    pub fn send(&self, line: impl Into<String>) {
        let _ = self.input.send(line.into() + "\n");
    }

    /// The deadline for an answer that no clock limits.
    pub fn deadline(&self) -> Instant {
        Instant::now() + self.timeout
    }

    /// The next line and when it came. `awaited` says what is missing if none comes in time.
    pub fn receive(&mut self, until: Instant, awaited: &str) -> Result<(Instant, String), Fault> {
        match self.output.recv_timeout(until.saturating_duration_since(Instant::now())) {
            Ok((came, line)) if came <= until => Ok((came, line)),
            Err(RecvTimeoutError::Disconnected) => Err(self.crash()),
            _ => Err(FaultKind::Hang.because(format!("hangs, and does not send {awaited}"))),
        }
    }

    /// The first line that starts with a word.
    pub fn skip_to(&mut self, word: &str, until: Instant) -> Result<(), Fault> {
        while self.receive(until, word)?.1.split_whitespace().next() != Some(word) {}
        Ok(())
    }

    fn crash(&mut self) -> Fault {
        let words = self.stderr_tail.recv_timeout(GRACE).unwrap_or_default();
        let status = self.wait().unwrap_or_else(|| "its output is closed".to_owned());
        let colon = if words.is_empty() { "" } else { ": " };
        FaultKind::Crash.because(format!("stops running ({status}){colon}{words}"))
    }

    /// The exit status, if the process ends within the grace.
    fn wait(&mut self) -> Option<String> {
        let until = Instant::now() + GRACE;
        loop {
            match self.child.try_wait().ok()? {
                Some(status) => return Some(status.to_string()),
                None if Instant::now() > until => return None,
                None => thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        if self.wait().is_none() && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn write_lines(mut pipe: ChildStdin) -> Sender<String> {
    let (sender, lines) = mpsc::channel::<String>();
    thread::spawn(move || lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes())));
    sender
}

fn lines_of(pipe: impl Read + Send + 'static) -> impl Iterator<Item = String> {
    let lines = Lines::interactive(pipe).filter_map(|(_, line)| line.ok());
    lines.map(|line| line[..line.floor_char_boundary(LONGEST_LINE)].trim().to_owned())
}

fn read_lines(pipe: impl Read + Send + 'static) -> Receiver<(Instant, String)> {
    let (sender, lines) = mpsc::sync_channel(MOST_UNREAD_LINES);
    thread::spawn(move || lines_of(pipe).try_for_each(|line| sender.send((Instant::now(), line))));
    lines
}

/// Yields the end of the error output, as one line, once the pipe is closed.
fn read_stderr_tail(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, words) = mpsc::channel();
    thread::spawn(move || {
        let mut last = VecDeque::new();
        for line in lines_of(pipe).filter(|line| !line.is_empty()) {
            last.push_back(line.replace(char::is_control, " "));
            last.drain(..last.len().saturating_sub(STDERR_TAIL_LINES));
        }
        sender.send(Vec::from(last).join(" "))
    });
    words
}

//! An interface's end of a conversation, for tests that must wait for an answer before going on.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::*;

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    child: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn start(folder: &Folder, arguments: &[&str]) -> Client {
        let mut child = folder.command(arguments).stderr(Stdio::null()).spawn().unwrap();
        let ((sender, lines), output) = (mpsc::channel(), child.stdout.take().unwrap());
        let mut said = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || said.try_for_each(|line| sender.send(line)));
        Client { child, lines }
    }

    /// Sends commands, divided by semicolons, and returns all lines up to one with a given start.
    #[track_caller]
    pub fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", commands.replace("; ", "\n")).unwrap();
        let mut said: Vec<String> = Vec::new();
        while !said.last().is_some_and(|line| line.starts_with(last)) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else { panic!("no {last}: {said:?}") };
            said.push(line);
        }
        said
    }

    /// The same, for the rest of that last line alone.
    #[track_caller]
    pub fn answer(&mut self, commands: &str, start: &str) -> String {
        self.ask(commands, start).pop().unwrap()[start.len()..].trim().to_owned()
    }

    /// Waits until a script has made a file, which shows how far the engine has come.
    #[track_caller]
    pub fn await_file(&self, path: &Path) {
        let started = Instant::now();
        while !path.exists() {
            assert!(started.elapsed() < PATIENCE, "no {path:?}");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The move of a UCI search.
    #[track_caller]
    pub fn best_move(&mut self, commands: &str) -> String {
        self.answer(commands, "bestmove").split(' ').next().unwrap().to_owned()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn any_starts(lines: &[String], start: &str) -> bool {
    lines.iter().any(|line| line.starts_with(start))
}

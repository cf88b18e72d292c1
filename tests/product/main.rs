//! Tests that drive the real binary.

mod advice;
mod books;
mod books_in_play;
mod client;
mod documentation;
mod explain;
mod finding;
mod fitting;
mod learning;
mod long_runs;
mod matches;
mod mock;
mod page;
mod prompt;
mod protocol_noise;
mod reviews;
mod scripts;
mod searching;
mod strategy;
mod suites;
mod tables;
mod tactics;
mod uci;
mod xboard;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const ATTRACTION: &str = "6k1/pp3pp1/3q4/4N3/8/8/PP3PP1/1K5R w";
/// A mate that is allowed, a fork that is allowed and found, and a queen that is left to be taken.
const GAMES: &str = r#"[White "Ann Lee"]
[Black "Bob"]
[WhiteElo "900"]
[Date "1999.03.??"]

1. e4 {Mine.} e5 (1... c5 $1) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Bob"]
[Black "Lee, Ann"]
[WhiteElo "1500"]
[Date "2004.01.01"]
[FEN "r3k3/pp4pp/n7/3N4/8/8/PP4PP/R3K3 b - - 0 20"]

20... Nc5 21. Nc7+ Kd7 22. Nxa8 *

[White "Cy"]
[Black "Ann Leeds"]
[FEN "3q2k1/5ppp/8/8/8/8/5PPP/2Q3K1 w - - 0 30"]

30. Qc7 h6 *
"#;
const PLANS: [&str; 4] = ["--mode", "plans", "--nodes", "1000"];

/// An empty folder that is the working and the home folder of each run.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        folder
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stratagem"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &[&str], input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A command that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The JSON explanation of each position.
    fn explain(&self, flags: &[&str], positions: &[&str]) -> Vec<Value> {
        let run = self.run(&[&["explain", "--json", "-"], flags].concat(), &positions.join("\n"));
        assert_eq!((run.status, run.json().len()), (0, positions.len()), "{run:?}");
        run.json()
    }
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run(arguments: &[&str]) -> Run {
    Folder::with(&[]).run(arguments, "")
}

fn explain(flags: &[&str], positions: &[&str]) -> Vec<Value> {
    Folder::with(&[]).explain(flags, positions)
}

fn project_file(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn names(explanation: &Value, motif: &str) -> bool {
    explanation["motifs"].as_array().unwrap().iter().any(|name| name == motif)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

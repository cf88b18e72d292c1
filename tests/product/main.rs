//! Tests that drive the real binary.

mod advice;
mod assessing;
mod books;
mod books_in_play;
mod client;
mod discovering;
mod documentation;
mod explain;
mod finding;
mod fitting;
mod folder;
mod learning;
mod levels;
mod library;
mod long_runs;
mod matches;
mod mock;
mod own_games;
mod planners;
mod prompt;
mod protocol_noise;
mod reasons;
mod released_files;
mod reviews;
mod safe_files;
mod scheme;
mod scripts;
mod searching;
mod server;
mod sites;
mod strategy;
mod suites;
mod syzygy;
mod tables;
mod tactics;
mod uci;
mod xboard;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use stratagem_core::Position;

use folder::{Folder, Run};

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

fn run(arguments: &[&str]) -> Run {
    Folder::with(&[]).run(arguments, "")
}

fn explain(flags: &[&str], positions: &[&str]) -> Vec<Value> {
    Folder::with(&[]).explain(flags, positions)
}

fn project_file(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// An explanation's text on one line.
fn prose(explanation: &Value) -> String {
    explanation["text"].as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn names(explanation: &Value, motif: &str) -> bool {
    explanation["motifs"].as_array().unwrap().iter().any(|name| name == motif)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

//! An engine for the tests of matches, over either protocol. It is this test program itself,
//! started again to run one ignored test, so it needs no shell and no second build.
//!
//! It mates if it can, and otherwise plays the first move in the order of coordinates. Options:
//! `Fault` is what it does instead of the match's first move with that option, `Score` is what it
//! reports, `Guess=wrong` spoils its ponder move, and `Log` names a file for what it is sent. With
//! the argument `old` it speaks xboard as engines once did.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Write, stdin};

use stratagem_core::notation::{coordinates, play_moves};
use stratagem_core::{Ending, Position, fen};

const OPTIONS: [&str; 6] = ["Fault", "Score", "Guess", "Log", "Ponder", "UCI_Chess960"];

/// The mock as `stratagem match` names it.
pub fn player(protocol: &str, name: &str, options: &str) -> String {
    let program = std::env::current_exe().unwrap();
    let arguments = "arg=mock::engine,arg=--exact,arg=--ignored,arg=--nocapture";
    let comma = if options.is_empty() { "" } else { "," };
    format!("{protocol}:{},{arguments},name={name}{comma}{options}", program.display())
}

#[test]
#[ignore = "this is the engine that the tests of matches start"]
fn engine() {
    // The test harness has left its line unfinished.
    println!();
    let mut mock = Mock { is_old: std::env::args().any(|it| it == "old"), ..Mock::default() };
    stdin().lines().map_while(Result::ok).for_each(|line| mock.obey(&line));
}

#[derive(Default)]
struct Mock {
    position: Position,
    options: HashMap<String, String>,
    is_uci: bool,
    is_old: bool,
    is_playing: bool,
}

impl Mock {
    fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }

    fn obey(&mut self, line: &str) {
        if let Ok(mut log) = File::options().append(true).create(true).open(self.option("Log")) {
            writeln!(log, "{line}").unwrap();
        }
        match line.split_once(' ').unwrap_or((line, "")) {
            ("uci", _) => self.greet(true),
            ("protover", _) => self.greet(false),
            ("setoption", rest) => self.set(rest["name ".len()..].split_once(" value ")),
            ("option", rest) => self.set(rest.split_once('=')),
            ("isready", _) => println!("readyok"),
            ("ping", number) => println!("pong {number}"),
            ("new", _) => self.position = Position::default(),
            ("position" | "setboard", rest) => self.set_up(rest),
            ("force", _) => self.is_playing = false,
            ("usermove", text) => self.accept(text),
            ("go", limits) if limits.starts_with("ponder") => {}
            ("go" | "ponderhit" | "stop", _) => self.answer(),
            ("nps" | "post", _) if self.is_old => println!("Illegal move: {line}"),
            ("rejected", name) if self.is_old => println!("tellusererror {name} was rejected"),
            ("quit", _) => std::process::exit(0),
            _ => {}
        }
    }

    fn greet(&mut self, is_uci: bool) {
        self.is_uci = is_uci;
        if is_uci {
            OPTIONS.iter().for_each(|name| println!("option name {name} type string default"));
            println!("uciok");
        } else {
            OPTIONS.iter().for_each(|name| println!("feature option=\"{name} -string \""));
            println!("feature variants=\"normal,fischerandom\" memory=1");
            let last = if self.is_old { "name=1" } else { "done=1" };
            println!("feature ping=1 setboard=1 usermove=1 {last}");
        }
    }

    fn set(&mut self, option: Option<(&str, &str)>) {
        self.options.extend(option.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }

    fn set_up(&mut self, text: &str) {
        let (start, moves) = text.split_once(" moves ").unwrap_or((text, ""));
        let start = fen::read(start.trim_start_matches("fen ")).map(|reading| reading.position);
        self.position = play_moves(&start.unwrap_or_default(), moves).unwrap();
    }

    fn accept(&mut self, text: &str) {
        self.position = play_moves(&self.position, text).unwrap();
        if self.is_playing {
            self.answer();
        }
    }

    fn answer(&mut self) {
        // The file tells a restarted mock that the fault has been made.
        if !self.option("Fault").is_empty() && File::create_new("faulted").is_ok() {
            return self.misbehave();
        }
        let best = choices(&self.position).remove(0);
        (self.position, self.is_playing) = (play_moves(&self.position, &best).unwrap(), true);
        let replies = choices(&self.position);
        let guess = if self.option("Guess") == "wrong" { replies.last() } else { replies.first() };
        let (guess, score) = (guess.map_or("", String::as_str), self.option("Score"));
        let score: i32 = score.parse().unwrap_or(0);
        if self.is_uci {
            println!("info depth 7 score cp {score} pv {best}\nbestmove {best} ponder {guess}");
        } else if self.is_old {
            println!("1. ... {best}");
        } else {
            println!("7 {score} 0 1 {best}\nmove {best}\nHint: {guess}");
        }
    }

    fn misbehave(&self) {
        match self.option("Fault") {
            "crash" => {
                std::io::stderr().write_all(b"out of cheese\n").unwrap();
                std::process::exit(3)
            }
            "hang" => std::thread::sleep(std::time::Duration::from_secs(600)),
            "flood" => loop {
                println!("info string chatter");
            },
            "illegal" => println!("{} h1h8", if self.is_uci { "bestmove" } else { "move" }),
            line => println!("{line}"),
        }
    }
}

/// The legal moves, mates first.
fn choices(position: &Position) -> Vec<String> {
    let mut moves = position.legal_moves();
    let text = |legal| coordinates(position.chess(), legal);
    let mates = |legal| matches!(position.play(legal).ending(), Some(Ending::Checkmate { .. }));
    moves.sort_by_cached_key(|&legal| (!mates(legal), text(legal)));
    moves.into_iter().map(text).collect()
}

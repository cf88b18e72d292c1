//! Reads the lines that an interface sends. Unknown words are skipped, as the protocol asks.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Color};
use stratagem_core::text::quoted;
use stratagem_search::Tunable;

use crate::clock::{self, Allotment, Time};
use crate::driver::split_word;

const GO_KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    /// Asks a tuning build for the input of OpenBench's SPSA.
    Spsa,
    SetOption {
        name: String,
        value: String,
    },
    /// `start` is `startpos`, or `fen` and a FEN.
    Position {
        start: String,
        moves: String,
    },
    Go(Box<Go>),
    /// A line that could not be read, and whether it was a `position`.
    Lost {
        is_position: bool,
        fault: String,
    },
    Stop,
    PonderHit,
    Quit,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Go {
    clocks: ByColor<Option<Duration>>,
    increments: ByColor<Duration>,
    moves_to_go: Option<u32>,
    move_time: Option<Duration>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    /// The search ends at a mate in so many moves or fewer.
    pub mate: Option<i32>,
    pub moves: Vec<String>,
    pub is_infinite: bool,
    pub is_pondering: bool,
    /// What could not be read, and is left out.
    pub faults: Vec<String>,
}

impl Command {
    pub fn read(line: &str) -> Option<Command> {
        let mut text = line;
        loop {
            let (word, rest) = split_word(text);
            return Some(match word {
                "" | "debug" | "register" => return None,
                "uci" => Command::Uci,
                "isready" => Command::IsReady,
                "ucinewgame" => Command::NewGame,
                "spsa" if !Tunable::all().is_empty() => Command::Spsa,
                "setoption" => {
                    let (name, value) = split_at_word(split_at_word(rest, "name").1, "value");
                    let value = if value == "<empty>" { "" } else { value };
                    Command::SetOption { name: name.to_owned(), value: value.to_owned() }
                }
                "position" => {
                    let (start, moves) = split_before_moves(rest);
                    Command::Position { start: start.to_owned(), moves: moves.to_owned() }
                }
                "go" => Command::Go(Box::new(Go::read(rest))),
                "stop" => Command::Stop,
                "ponderhit" => Command::PonderHit,
                "quit" => Command::Quit,
                _ => {
                    text = rest;
                    continue;
                }
            });
        }
    }
}

/// The text before and after the first use of a word. Each keeps the spaces within it.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let text = text.trim();
    let mut left = text;
    while !left.is_empty() {
        let (word, rest) = split_word(left);
        if word == keyword {
            return (text[..text.len() - left.len()].trim_end(), rest);
        }
        left = rest;
    }
    (text, "")
}

/// The set-up and the moves. People who type the command often leave out the word `moves`.
fn split_before_moves(text: &str) -> (&str, &str) {
    let (mut left, has_keyword) =
        (text.trim(), text.split_whitespace().any(|word| word == "moves"));
    while !left.is_empty() {
        let (word, rest) = split_word(left);
        let start = text.trim()[..text.trim().len() - left.len()].trim_end();
        if word == "moves" {
            return (start, rest);
        } else if (start == "startpos" && !has_keyword)
            || matches!(word.parse(), Ok(UciMove::Normal { .. }))
        {
            return (start, left);
        }
        left = rest;
    }
    (text.trim(), "")
}

impl Go {
    fn read(text: &str) -> Go {
        let (mut go, words) = (Go::default(), text.split_whitespace().collect::<Vec<_>>());
        for clause in words.chunk_by(|_, next| !GO_KEYWORDS.contains(next)) {
            match clause {
                ["infinite", ..] => go.is_infinite = true,
                ["ponder", ..] => go.is_pondering = true,
                ["searchmoves", moves @ ..] => {
                    go.moves.extend(moves.iter().map(|text| text.to_string()))
                }
                [keyword, rest @ ..] if GO_KEYWORDS.contains(keyword) => {
                    go.limit(keyword, rest.first().unwrap_or(&""))
                }
                _ => {}
            }
        }
        go
    }

    /// The casts saturate, so a number that is too large is the largest limit.
    fn limit(&mut self, keyword: &str, text: &str) {
        let Some(number) = text.parse::<f64>().ok().filter(|number| number.is_finite()) else {
            return self.faults.push(format!("{keyword} takes a number, not {}", quoted(text)));
        };
        let (time, side) =
            (clock::duration(number / 1000.0), Color::from_white(keyword.starts_with('w')));
        match keyword {
            "wtime" | "btime" => self.clocks[side] = time,
            "winc" | "binc" => self.increments[side] = time.unwrap_or_default(),
            "movestogo" => self.moves_to_go = Some(number as u32).filter(|&moves| moves > 0),
            "movetime" => self.move_time = time,
            "depth" => self.depth = Some(number as u8),
            "nodes" => self.nodes = Some(number as u64),
            _ => self.mate = Some(number as i32),
        }
    }

    /// With only the opponent's clock, ours is taken to stand alike.
    pub fn allotment(&self, side: Color, overhead: Duration) -> Option<Allotment> {
        let has_other_limit = self.move_time.is_some()
            || self.depth.is_some()
            || self.nodes.is_some()
            || self.mate.is_some();
        let side = if self.clocks[side].is_some() || has_other_limit { side } else { !side };
        let (increment, moves_to_go) = (self.increments[side], self.moves_to_go);
        let running =
            self.clocks[side].map(|remaining| Time::Running { remaining, increment, moves_to_go });
        let times = running.into_iter().chain(self.move_time.map(Time::Fixed));
        times.map(|time| time.allot(overhead)).reduce(Allotment::and).filter(|_| !self.is_infinite)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_values_keep_their_spaces() {
        let (name, value) = ("Move Overhead".to_owned(), "my  value  of go.bin".to_owned());
        let line = "joho setoption  name Move Overhead\tvalue my  value  of go.bin \r";
        assert_eq!(Command::read(line), Some(Command::SetOption { name, value }));
        assert_eq!(Command::read("debug on"), None);
    }

    #[test]
    fn limits_come_in_any_order_and_combine() {
        let go = Go::read(
            "btime -5 searchmoves e2e4 d2d4 depth 999 what nodes x wtime 60100 movetime 500",
        );
        assert_eq!((go.depth, go.nodes, go.moves.len()), (Some(255), None, 2));
        assert_eq!(go.faults, ["nodes takes a number, not \"x\""]);
        let hard = |side| go.allotment(side, Duration::ZERO).unwrap().hard.as_millis();
        assert_eq!((hard(Color::White), hard(Color::Black)), (500, 1));
    }
}

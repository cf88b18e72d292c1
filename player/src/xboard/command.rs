//! Reads the lines that an interface sends.

use std::time::Duration;

use crate::clock::Control;

/// Longer times than this, about a year, are cut to it so that sums cannot overflow.
const LONGEST_SECONDS: f64 = 3e7;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Protover,
    New,
    Force,
    Go,
    PlayOther,
    Move(String),
    SetBoard(String),
    Control(Control),
    Depth(u8),
    Time(Duration),
    Ping(String),
    MoveNow,
    TakeBack(usize),
    Post(bool),
    Result,
    Option(String, String),
    Quit,
    /// Needs no action and no answer.
    Silent,
    /// The kind of fault, and the line.
    Faulty(&'static str, String),
}

impl Command {
    pub fn read(line: &str) -> Command {
        let line = line.trim();
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let malformed = || Command::Faulty("bad argument", line.to_owned());
        match word {
            "" | "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating"
            | "ics" | "draw" | "otim" | "easy" | "hard" | "hint" | "." => Command::Silent,
            "variant" if rest == "normal" => Command::Silent,
            "protover" => Command::Protover,
            "new" => Command::New,
            "force" => Command::Force,
            "go" => Command::Go,
            "playother" => Command::PlayOther,
            "usermove" => Command::Move(rest.to_owned()),
            "setboard" => Command::SetBoard(rest.to_owned()),
            "level" => level(rest).map_or_else(malformed, Command::Control),
            "st" => seconds(rest).map(Control::PerMove).map_or_else(malformed, Command::Control),
            "sd" => rest
                .parse::<u64>()
                .map_or_else(|_| malformed(), |depth| Command::Depth(depth.min(255) as u8)),
            "time" => rest
                .parse()
                .ok()
                .and_then(|hundredths: f64| duration(hundredths / 100.0))
                .map_or_else(malformed, Command::Time),
            "ping" => Command::Ping(rest.to_owned()),
            "?" => Command::MoveNow,
            "undo" => Command::TakeBack(1),
            "remove" => Command::TakeBack(2),
            "post" | "nopost" => Command::Post(word == "post"),
            "result" => Command::Result,
            "option" => rest.split_once('=').map_or_else(malformed, |(name, value)| {
                Command::Option(name.trim().to_owned(), value.trim().to_owned())
            }),
            "quit" => Command::Quit,
            _ if rest.is_empty() && looks_like_move(word) => Command::Move(word.to_owned()),
            _ => Command::Faulty("unknown command", line.to_owned()),
        }
    }

    /// Whether it ends the thinking without a move.
    pub fn abandons_thinking(&self) -> bool {
        matches!(
            self,
            Command::New
                | Command::Force
                | Command::Result
                | Command::Quit
                | Command::SetBoard(_)
                | Command::TakeBack(_)
        )
    }
}

fn looks_like_move(word: &str) -> bool {
    word.parse::<shakmaty::uci::UciMove>().is_ok() || word.parse::<shakmaty::san::SanPlus>().is_ok()
}

/// Clocks that have run out are sent as negative numbers.
fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds.clamp(0.0, LONGEST_SECONDS)).ok()
}

fn seconds(text: &str) -> Option<Duration> {
    duration(text.parse().ok()?)
}

/// `MOVES MINUTES[:SECONDS] INCREMENT`. Text after the digits of the base is ignored.
fn level(text: &str) -> Option<Control> {
    let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let base = base.split(|c: char| !(c.is_ascii_digit() || c == ':' || c == '.')).next()?;
    let (minutes, extra) = base.split_once(':').unwrap_or((base, "0"));
    Some(Control::Periods {
        moves: moves.parse().ok()?,
        base: seconds(minutes)? * 60 + seconds(extra)?,
        increment: seconds(increment)?,
    })
}

//! Reads the lines that an interface sends.

use std::time::Duration;

use super::clock::Control;
use crate::clock::duration;
use crate::driver::split_word;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Protover,
    New,
    Chess960(bool),
    Force,
    Go,
    PlayOther,
    Move(String),
    SetBoard(String),
    Edit,
    Control(Control),
    Depth(u8),
    NodeRate(u64),
    Time(Duration),
    Ping(String),
    MoveNow,
    TakeBack(usize),
    Post(bool),
    Ponder(bool),
    Analyse(bool),
    /// A lone full stop: it asks how the analysis is going, or ends an `edit`.
    Status,
    Exclude(String, bool),
    Hint,
    Book,
    Draw,
    Result,
    Memory(usize),
    Cores(usize),
    Tables(String),
    Option(String, String),
    Quit,
    /// Needs no action and no answer.
    Silent,
    /// The kind of fault.
    Faulty(&'static str),
}

impl Command {
    pub fn read(line: &str) -> Command {
        let (word, rest) = split_word(line);
        match word {
            "" | "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating"
            | "ics" | "otim" => Command::Silent,
            "protover" => Command::Protover,
            "new" => Command::New,
            "variant" if matches!(rest, "normal" | "fischerandom") => {
                Command::Chess960(rest != "normal")
            }
            "variant" => Command::Faulty("unsupported variant"),
            "force" => Command::Force,
            "go" => Command::Go,
            "playother" => Command::PlayOther,
            "usermove" => Command::Move(rest.to_owned()),
            "setboard" => Command::SetBoard(rest.to_owned()),
            "edit" => Command::Edit,
            "ping" => Command::Ping(rest.to_owned()),
            "?" => Command::MoveNow,
            "undo" => Command::TakeBack(1),
            "remove" => Command::TakeBack(2),
            "post" | "nopost" => Command::Post(word == "post"),
            "hard" | "easy" => Command::Ponder(word == "hard"),
            "analyze" | "exit" => Command::Analyse(word == "analyze"),
            "." => Command::Status,
            "exclude" | "include" => Command::Exclude(rest.to_owned(), word == "exclude"),
            "hint" => Command::Hint,
            "bk" => Command::Book,
            "draw" => Command::Draw,
            "result" => Command::Result,
            "egtpath" => Command::Tables(split_word(rest).1.to_owned()),
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                Command::Option(name.trim().to_owned(), value.trim().to_owned())
            }
            "quit" => Command::Quit,
            _ => Command::with_numbers(word, rest).unwrap_or(Command::Faulty("bad argument")),
        }
    }

    /// None if the numbers cannot be read.
    fn with_numbers(word: &str, rest: &str) -> Option<Command> {
        Some(match word {
            "level" => Command::Control(level(rest)?),
            "st" => Command::Control(Control::PerMove(seconds(rest)?)),
            "sd" => Command::Depth(rest.parse::<u64>().ok()?.min(255) as u8),
            "nps" => Command::NodeRate(rest.parse().ok()?),
            "time" => Command::Time(duration(rest.parse::<f64>().ok()? / 100.0)?),
            "memory" => Command::Memory(rest.parse().ok()?),
            "cores" => Command::Cores(rest.parse().ok()?),
            _ if rest.is_empty() && looks_like_move(word) => Command::Move(word.to_owned()),
            _ => Command::Faulty("unknown command"),
        })
    }

    /// Whether it ends the thinking about a move, without the move.
    pub fn abandons_move(&self) -> bool {
        use Command::*;
        matches!(
            self,
            New | Force | Result | Quit | SetBoard(_) | Edit | TakeBack(_) | Analyse(true)
        )
    }

    /// Whether it is obeyed during that thinking. The others wait for the move.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Command::MoveNow | Command::Post(_) | Command::Ponder(_) | Command::Draw)
    }

    /// Whether it changes what pondering or analysis rests on. A move is not among these, since it
    /// may be the one pondered on.
    pub fn disturbs(&self) -> bool {
        use Command::*;
        self.abandons_move()
            || matches!(self, Go | PlayOther | Chess960(_) | Analyse(_) | Exclude(..))
            || matches!(self, Depth(_) | NodeRate(_) | Memory(_) | Cores(_) | Option(..))
    }
}

fn looks_like_move(word: &str) -> bool {
    word == "@@@@"
        || word.parse::<shakmaty::uci::UciMove>().is_ok()
        || word.parse::<shakmaty::san::SanPlus>().is_ok()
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

//! Drives an engine over the xboard protocol, in version 2 or the older forms that it allows.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess, Color, Move, Outcome};
use stratagem_core::Position;
use stratagem_core::notation::{MoveError, read_standard, san};
use stratagem_core::pgn::Score;
use stratagem_core::text::quoted;
use stratagem_engine::external::Process;
use stratagem_engine::external::uci::{is_chess960, set_up_fen};
use stratagem_engine::external::{Fault, FaultKind};

use super::engine::{EngineDriver, EngineReply, GameState, SearchInfo, unknown_option};
use super::limit::{Limit, TimeControl};

/// Mate in N moves is written as this plus N.
const MATE_SCORE: i32 = 100_000;
/// UCI's usual options, the features that offer the same, and their commands.
const COMMON_OPTIONS: [(&str, &str, &str); 2] =
    [("Hash", "memory", "memory"), ("Threads", "smp", "cores")];
/// The features that change what is sent, or that need nothing of us.
const ACCEPTED: [&str; 17] = [
    "colors", "debug", "done", "memory", "myname", "nps", "option", "ping", "reuse", "san",
    "setboard", "sigint", "sigterm", "smp", "time", "usermove", "variants",
];
/// What we send that a game can do without, if an engine refuses it. `nps` is looked for apart.
const OPTIONAL_COMMANDS: [&str; 12] = [
    "xboard", "protover", "accepted", "rejected", "post", "easy", "hard", "time", "otim", "result",
    "st", "nps",
];
const GREETING_TIME: Duration = Duration::from_secs(2);
/// How long a refusal is waited for from an engine that has no `ping`.
const REFUSING_TIME: Duration = Duration::from_millis(300);

pub struct Xboard {
    process: Process,
    features: HashMap<String, String>,
    /// Each option's name, and whether it is a check box.
    options: Vec<(String, bool)>,
    limit: Limit,
    ponders: bool,
    pings: u64,
    /// Whether the engine has left force mode, and so answers each move unasked.
    is_playing: bool,
    /// Whether it resigned after its move, which takes effect on its next turn.
    has_resigned: bool,
}

impl Xboard {
    pub fn start(
        process: Process,
        settings: &[(String, String)],
        limit: Limit,
        ponders: bool,
    ) -> Result<Xboard, Fault> {
        let (features, options, pings, is_playing, has_resigned) = Default::default();
        let mut engine =
            Xboard { process, features, options, limit, ponders, pings, is_playing, has_resigned };
        engine.handshake()?;
        // What it says of our answers to its features is no refusal of an option.
        engine.synchronise(|_| Ok(()))?;
        settings.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        engine.synchronise(|line| match line.strip_prefix("tellusererror ") {
            Some(text) => {
                Err(FaultKind::Crash.because(format!("refuses an option: {}", quoted(text))))
            }
            None => Ok(()),
        })?;
        engine.check_nodes().map(|()| engine)
    }

    /// An engine need not say `done=1`. It then has two seconds, unless it has said `done=0`.
    fn handshake(&mut self) -> Result<(), Fault> {
        self.process.send("xboard\nprotover 2");
        let latest = self.process.deadline();
        let usual = latest.min(Instant::now() + GREETING_TIME);
        while !self.has("done") {
            let is_loading = self.feature("done") == "0";
            match self.receive(if is_loading { latest } else { usual }, "feature done=1") {
                Err(Fault { kind: FaultKind::Hang, .. }) if !is_loading => break,
                other => other?,
            };
        }
        Ok(())
    }

    /// The next line. A feature is answered whenever it comes.
    fn receive(&mut self, until: Instant, awaited: &str) -> Result<(Instant, String), Fault> {
        let (came, line) = self.process.receive(until, awaited)?;
        for (name, value) in read_features(line.strip_prefix("feature ").unwrap_or_default()) {
            let answer = if ACCEPTED.contains(&name) { "accepted" } else { "rejected" };
            self.process.send(format!("{answer} {name}"));
            if let ("option", Some((option, kind))) = (name, value.split_once(" -")) {
                self.options.push((option.to_owned(), kind.starts_with("check")));
            }
            self.features.insert(name.to_owned(), value.to_owned());
        }
        match refused_command(&line) {
            Some("nps") => Err(no_nodes()),
            _ => Ok((came, line)),
        }
    }

    /// An engine that does not know `nps` would take a second for each move instead.
    fn check_nodes(&mut self) -> Result<(), Fault> {
        let Limit::Nodes(nodes) = self.limit else { return Ok(()) };
        if self.feature("nps") == "0" {
            return Err(no_nodes());
        }
        self.process.send(format!("nps {nodes}"));
        let until = Instant::now() + REFUSING_TIME;
        while !self.has("ping") {
            match self.receive(until, "nothing") {
                Err(Fault { kind: FaultKind::Hang, .. }) => break,
                other => other?,
            };
        }
        self.synchronise(|_| Ok(()))
    }

    fn feature(&self, name: &str) -> &str {
        self.features.get(name).map_or("", String::as_str)
    }

    fn has(&self, feature: &str) -> bool {
        self.feature(feature) == "1"
    }

    fn set_option(&self, name: &str, value: &str) -> Result<(), Fault> {
        let own = self.options.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let common = COMMON_OPTIONS
            .iter()
            .find(|(option, feature, _)| option.eq_ignore_ascii_case(name) && self.has(feature));
        self.process.send(match (own, common, value) {
            (Some((name, true)), _, "true") => format!("option {name}=1"),
            (Some((name, true)), _, "false") => format!("option {name}=0"),
            (Some((name, _)), _, _) => format!("option {name}={value}"),
            (None, Some((_, _, command)), _) => format!("{command} {value}"),
            _ => return Err(unknown_option(name, self.options.iter().map(|it| it.0.as_str()))),
        });
        Ok(())
    }

    /// Waits until the engine has dealt with all that was sent, if it can say so.
    fn synchronise(
        &mut self,
        mut hear: impl FnMut(&str) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if !self.has("ping") {
            return Ok(());
        }
        self.pings += 1;
        self.process.send(format!("ping {}", self.pings));
        let (pong, until) = (format!("pong {}", self.pings), self.process.deadline());
        loop {
            match self.receive(until, "pong")?.1 {
                line if line == pong => return Ok(()),
                line => hear(&line)?,
            }
        }
    }

    /// Sends the move that led to a position.
    fn send_last_move(&self, position: &Position) {
        let Some((before, played)) = position.previous().zip(position.last_move()) else { return };
        let text = match played.castling_side() {
            _ if self.has("san") => san(before.chess(), played),
            Some(side) if is_chess960(before) => San::Castle(side).to_string(),
            _ => played.to_uci(CastlingMode::Standard).to_string(),
        };
        self.process.send(if self.has("usermove") { format!("usermove {text}") } else { text });
    }

    fn send_clocks(&self, state: &GameState) {
        let side = state.position.turn();
        if let Some(own) = state.clocks[side].filter(|_| self.feature("time") != "0") {
            let clocks = [own, state.clocks[!side].unwrap_or(own)];
            let [own, other] = clocks.map(|clock| clock.remaining.as_millis() / 10);
            self.process.send(format!("time {own}\notim {other}"));
        }
    }

    fn ask_for_move(&mut self, state: &GameState) {
        if std::mem::replace(&mut self.is_playing, true) {
            self.send_clocks(state);
            self.send_last_move(&state.position);
        } else {
            let history: Vec<&Position> = state.position.history().collect();
            history.into_iter().rev().for_each(|position| self.send_last_move(position));
            self.send_clocks(state);
            self.process.send("go");
        }
    }
}

impl EngineDriver for Xboard {
    fn check(&self, start: &Position) -> Result<(), String> {
        let lack = if is_chess960(start) && !self.feature("variants").contains("fischerandom") {
            "does not play Chess960"
        } else if !self.has("setboard") && set_up_fen(start).is_some() {
            "lacks setboard, and so cannot start from a set-up position"
        } else {
            return Ok(());
        };
        Err(format!("{lack}, as in {}", quoted(&start.fen())))
    }

    fn read_move(&self, chess: &Chess, text: &str) -> Result<Move, MoveError> {
        read_standard(chess, text)
    }

    /// Without `ping`, a late line of one game could not be told from a line of the next.
    fn is_reusable(&self) -> bool {
        self.has("ping") && self.feature("reuse") != "0"
    }

    fn begin_game(&mut self, start: &Position) -> Result<(), Fault> {
        (self.is_playing, self.has_resigned) = (false, false);
        self.process.send(if is_chess960(start) { "new\nvariant fischerandom" } else { "new" });
        self.process.send("force");
        if let Some(fen) = set_up_fen(start) {
            self.process.send(format!("setboard {fen}"));
        }
        self.process.send(match self.limit {
            Limit::Clock(control) => level(control),
            Limit::Nodes(nodes) => format!("st 1\nnps {nodes}"),
        });
        self.process.send(if self.ponders { "post\nhard" } else { "post\neasy" });
        self.synchronise(|_| Ok(()))
    }

    fn think(&mut self, state: &GameState, until: Instant) -> Result<EngineReply, Fault> {
        if self.has_resigned {
            return Ok(EngineReply::Resignation);
        }
        self.ask_for_move(state);
        let mut info = SearchInfo::default();
        loop {
            let (came, line) = self.receive(until, "a move")?;
            let fault = |what| FaultKind::Illegal.because(format!("{what}: {}", quoted(&line)));
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["move", text, ..]
                | [_, "...", text, ..]
                | ["My", "move", "is", ":", text]
                | ["My", "move", "is:", text] => {
                    return Ok(EngineReply::Move { text: text.to_string(), came, info });
                }
                _ if concedes(&line, state.position.turn()) => return Ok(EngineReply::Resignation),
                // A game that is over by rule never comes this far.
                _ if is_claim(&line) => return Err(fault("makes a false claim")),
                ["Illegal", ..] if refused_command(&line).is_none() => {
                    return Err(fault("refuses a legal move"));
                }
                words => info = read_thinking_output(words).unwrap_or(info),
            }
        }
    }

    fn ponder(&mut self, state: &GameState) -> Result<Option<Move>, Fault> {
        let (position, mut guess, mut resigns) = (&state.position, None, false);
        self.synchronise(|line| {
            let hint = line.strip_prefix("Hint:");
            guess =
                hint.and_then(|text| read_standard(position.chess(), text.trim()).ok()).or(guess);
            resigns |= concedes(line, !position.turn());
            Ok(())
        })?;
        self.has_resigned = resigns;
        Ok(guess)
    }

    fn end_game(&mut self, outcome: Outcome) -> Result<(), Fault> {
        self.process.send(format!("force\nresult {outcome} {{The game is over}}"));
        self.synchronise(|_| Ok(()))
    }
}

fn no_nodes() -> Fault {
    FaultKind::Crash.because("takes no limit of nodes over xboard, since it refuses nps")
}

/// Older engines call any command that they do not know an illegal move.
fn refused_command(line: &str) -> Option<&str> {
    let is_refusal =
        ["Error", "Illegal", "Unknown", "Invalid"].iter().any(|it| line.starts_with(it));
    let mut words = line.split(|letter: char| !letter.is_ascii_alphanumeric());
    is_refusal.then(|| words.find(|word| OPTIONAL_COMMANDS.contains(word)))?
}

fn concedes(line: &str, side: Color) -> bool {
    let named = side.fold_wb(["0-1", "White resign"], ["1-0", "Black resign"]);
    named.iter().chain(&["resign", "computer resigns"]).any(|start| line.starts_with(start))
}

fn is_claim(line: &str) -> bool {
    let claims =
        ["1-0", "0-1", "1/2-1/2", "White mates", "Black mates", "White resign", "Black resign"];
    claims.iter().any(|start| line.starts_with(start))
}

/// The base is rounded up to a second, since engines divide by it; `time` gives the true clock.
fn level(control: TimeControl) -> String {
    let (moves, base) = (control.period.map_or(0, u32::from), control.base.as_secs_f64().ceil());
    let (minutes, seconds) = (base as u64 / 60, base as u64 % 60);
    let base = if seconds == 0 { minutes.to_string() } else { format!("{minutes}:{seconds:02}") };
    format!("level {moves} {base} {}", control.increment.as_secs_f64())
}

/// The pairs of `ping=1 myname="Two Words"`.
fn read_features(mut text: &str) -> Vec<(&str, &str)> {
    let mut features = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        features.push((name.trim(), value));
        text = rest;
    }
    features
}

/// Depth, score, time, nodes, and a line in any notation.
fn read_thinking_output(words: &[&str]) -> Option<SearchInfo> {
    let [depth, score, _time, _nodes, rest @ ..] = words else { return None };
    let depth = depth.trim_end_matches(['.', '&', '+', '-']).parse().ok()?;
    let score = match score.parse::<i32>().ok()? {
        mate if mate.unsigned_abs() >= MATE_SCORE as u32 => {
            Score::Mate(mate - MATE_SCORE * mate.signum())
        }
        centipawns => Score::Centipawns(centipawns),
    };
    let moves = rest.iter().filter(|word| word.contains(char::is_alphabetic));
    Some(SearchInfo {
        score: Some(score),
        depth,
        line: moves.take(2).map(|it| it.to_string()).collect(),
    })
}

//! The state of a game over xboard, and what each command does to it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use shakmaty::Color;
use stratagem_core::notation::{coordinates, numbered_line, read_move};
use stratagem_core::{Ending, Position, exchange, fen};
use stratagem_lisp::Host;
use stratagem_planner::narrate::Claim;

use super::Event;
use super::command::Command;
use super::thinker::Thinker;
use crate::clock::{Clock, Control};
use crate::{Decision, Mode, Report, Settings};

/// xboard's own default: 40 moves in 5 minutes.
const DEFAULT_CONTROL: Control =
    Control::Periods { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };
/// A script that is still loading after this long is stopped.
const LOADING_PATIENCE: Duration = Duration::from_secs(5);
const MATE_SCORE: i32 = 100_000;

pub struct Session<W> {
    host: Host,
    settings: Settings,
    output: W,
    events: Sender<Event>,
    /// None after an illegal `setboard`.
    game: Option<Position>,
    /// The side that the engine plays; none in force mode.
    side: Option<Color>,
    clock: Clock,
    posts: bool,
    thinker: Option<Thinker>,
    /// Commands that must wait for the thinking to end.
    queue: VecDeque<Command>,
}

impl<W: Write> Session<W> {
    pub fn new(host: Host, settings: Settings, events: Sender<Event>, output: W) -> Session<W> {
        let (game, side, clock) =
            (Some(Position::default()), Some(Color::Black), Clock::new(DEFAULT_CONTROL, 0));
        Session {
            host,
            settings,
            output,
            events,
            game,
            side,
            clock,
            posts: false,
            thinker: None,
            queue: VecDeque::new(),
        }
    }

    pub fn run(mut self, events: &Receiver<Event>) -> io::Result<()> {
        for event in events {
            match event {
                Event::Line(line) => self.receive(Command::read(&line)),
                // Unlike `quit`, the end of a pipe lets the thinking finish.
                Event::EndOfInput => self.queue.push_back(Command::Quit),
                Event::Progress(report) => self.post_report(&report)?,
                Event::Decided(decision) => self.conclude(*decision)?,
            }
            while let Some(command) = self.queue.pop_front_if(|_| self.thinker.is_none()) {
                if command == Command::Quit {
                    return Ok(());
                }
                self.obey(command)?;
            }
        }
        Ok(())
    }

    fn receive(&mut self, command: Command) {
        match (&mut self.thinker, command) {
            (Some(thinker), Command::MoveNow) => thinker.stop.raise(),
            (Some(_), Command::Post(posts)) => self.posts = posts,
            (thinker, command) => {
                if let Some(thinker) = thinker.as_mut().filter(|_| command.abandons_thinking()) {
                    thinker.is_abandoned = true;
                    thinker.stop.raise();
                }
                self.queue.push_back(command);
            }
        }
    }

    /// Writes one line. Whatever a user's text holds, it stays one line.
    fn send(&mut self, line: &str) -> io::Result<()> {
        let line: String =
            line.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        self.output.write_all((line + "\n").as_bytes())?;
        self.output.flush()
    }

    fn ply(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.history().count() - 1)
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Protover => return self.send_features(),
            Command::New => {
                (self.game, self.side) = (Some(Position::default()), Some(Color::Black));
                (self.clock, self.settings.depth) = (self.clock.restarted(), None);
            }
            Command::Force | Command::Result => self.side = None,
            Command::Go => {
                self.side = self.game.as_ref().map(Position::turn);
                return self.play_on();
            }
            Command::PlayOther => self.side = self.game.as_ref().map(|game| !game.turn()),
            Command::Move(text) => return self.accept_move(&text),
            Command::SetBoard(text) => return self.set_board(&text),
            Command::Control(control) => self.clock = Clock::new(control, self.ply()),
            Command::Depth(depth) => self.settings.depth = Some(depth),
            Command::Time(remaining) => self.clock.set_remaining(remaining),
            Command::Ping(number) => return self.send(&format!("pong {number}")),
            Command::TakeBack(plies) => {
                match self.game.as_ref().and_then(|game| game.history().nth(plies)) {
                    Some(earlier) => self.game = Some(earlier.clone()),
                    None => {
                        return self.send(&format!(
                            "Error (no move to take back): {}",
                            if plies == 1 { "undo" } else { "remove" }
                        ));
                    }
                }
            }
            Command::Post(posts) => self.posts = posts,
            Command::Option(name, value) => return self.set_option(&name, &value),
            Command::Faulty(kind, line) => return self.send(&format!("Error ({kind}): {line}")),
            Command::MoveNow | Command::Silent | Command::Quit => {}
        }
        Ok(())
    }

    fn send_features(&mut self) -> io::Result<()> {
        self.send(concat!(
            "feature myname=\"Stratagem ",
            env!("CARGO_PKG_VERSION"),
            "\" variants=\"normal\""
        ))?;
        self.send(
            "feature ping=1 setboard=1 usermove=1 playother=1 sigint=0 colors=0 analyze=0 nps=0",
        )?;
        self.send(&format!(
            "feature option=\"Mode -string {}\"",
            self.settings.mode.to_string().replace('"', "")
        ))?;
        self.send("feature option=\"Script -string \"")?;
        self.send("feature done=1")
    }

    /// A mode is checked when it is used, since its script may be named after it.
    fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        match (name.to_lowercase().as_str(), value) {
            ("mode", "") => self.settings.mode = Mode::default(),
            ("mode", _) => self.settings.mode = Mode::named(value),
            ("script", "") => {}
            ("script", _) => {
                if let Err(fault) = self.host.load_within(Path::new(value), LOADING_PATIENCE) {
                    eprintln!("error: {fault}");
                    // Interfaces take some phrases of system errors for a crash, so none is quoted.
                    return self.send(
                        "tellusererror The script did not load; the engine's error output says why",
                    );
                }
            }
            _ => return self.send(&format!("Error (unknown option): {name}")),
        }
        Ok(())
    }

    fn set_board(&mut self, text: &str) -> io::Result<()> {
        self.game = None;
        match fen::read(text) {
            Ok(reading) => self.game = Some(reading.position),
            Err(fault) => return self.send(&format!("tellusererror Illegal position: {fault}")),
        }
        Ok(())
    }

    fn accept_move(&mut self, text: &str) -> io::Result<()> {
        match self
            .game
            .as_ref()
            .and_then(|game| Some(game.play(read_move(game.chess(), text).ok()?)))
        {
            Some(after) => self.game = Some(after),
            None => return self.send(&format!("Illegal move: {text}")),
        }
        if self.side.is_some() { self.play_on() } else { Ok(()) }
    }

    /// Announces the result if the game is over, and otherwise thinks if it is the engine's turn.
    fn play_on(&mut self) -> io::Result<()> {
        let Some(game) = self.game.clone() else { return Ok(()) };
        if let Some(ending) = game.ending() {
            return self.send(&match ending {
                Ending::Checkmate { winner } => {
                    winner.fold_wb("1-0 {White mates}", "0-1 {Black mates}").to_owned()
                }
                _ => format!("1/2-1/2 {{{ending}}}"),
            });
        }
        if self.side == Some(game.turn()) {
            let allotted = self.clock.allotment(self.ply());
            let settings = Settings {
                time: Some(self.settings.time.map_or(allotted, |cap| cap.min(allotted))),
                ..self.settings.clone()
            };
            self.thinker =
                Some(Thinker::start(self.host.clone(), game, settings, self.events.clone()));
        }
        Ok(())
    }

    fn conclude(&mut self, decision: Option<Decision>) -> io::Result<()> {
        if let Some(decision) = &decision {
            self.post_decision(decision)?;
        }
        let thinker = self.thinker.take().filter(|thinker| !thinker.is_abandoned);
        let (Some(thinker), Some(decision), Some(game)) = (thinker, decision, self.game.clone())
        else {
            return Ok(());
        };
        self.clock.record_move(thinker.started.elapsed(), self.ply());
        let chosen = decision.account.chosen();
        let after = game.play(chosen);
        // A draw that our own move brings about is claimed by offering it first.
        if matches!(after.ending(), Some(Ending::Repetition | Ending::FiftyMoves)) {
            self.send("offer draw")?;
        }
        self.send(&format!("move {}", coordinates(game.chess(), chosen)))?;
        self.game = Some(after);
        self.play_on()
    }

    fn post_report(&mut self, report: &Report) -> io::Result<()> {
        self.post(report.depth.into(), score_of(report), report.nodes, &report.line)
    }

    /// The last thinking line is that of the move played.
    fn post_decision(&mut self, decision: &Decision) -> io::Result<()> {
        let (account, nodes) = (&decision.account, decision.nodes.planner + decision.nodes.search);
        let material =
            self.game.as_ref().map_or(0, |game| exchange::balance(game.board(), game.turn()));
        let (depth, score) = match (account.claim, &decision.report) {
            (Claim::Mate { moves }, _) => (account.line.len(), MATE_SCORE + moves as i32),
            (_, Some(report)) => (report.depth.into(), score_of(report)),
            _ => (account.line.len(), 100 * account.value.unwrap_or(material).clamp(-99, 99)),
        };
        self.post(depth, score, nodes, &account.line)
    }

    fn post(
        &mut self,
        depth: usize,
        score: i32,
        nodes: u64,
        line: &[shakmaty::Move],
    ) -> io::Result<()> {
        let thinker = self.thinker.as_ref().filter(|thinker| self.posts && !thinker.is_abandoned);
        let Some((thinker, game)) = thinker.zip(self.game.as_ref()) else { return Ok(()) };
        let hundredths = thinker.started.elapsed().as_millis() / 10;
        self.send(&format!(
            "{depth} {score} {hundredths} {nodes} {}",
            numbered_line(game.chess(), line)
        ))
    }
}

fn score_of(report: &Report) -> i32 {
    report.score.mate().map_or(report.score.0, |moves| moves + MATE_SCORE * report.score.0.signum())
}

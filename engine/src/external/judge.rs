//! Takes evidence from a UCI engine.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::notation::{coordinates, read_coordinates};
use stratagem_core::text::quoted;
use stratagem_core::{Budget, Position};
use stratagem_explain::evidence::{Judge, Look};
use stratagem_search::Score;

use super::uci::{CHESS960, after, handshake, is_chess960, position_command};
use super::{Fault, FaultKind, Process};

/// For an answer, beyond the time that the engine was given.
const PATIENCE: Duration = Duration::from_secs(20);
/// Under a limit of nodes, the engine is taken to search at least so many a second.
const SLOWEST_SPEED: u64 = 100;
/// A limit above this stands for none.
const MOST_NODES: u64 = 1 << 40;

/// An engine's command, with the processes that no session is using.
#[derive(Clone)]
pub struct ExternalJudge {
    command: String,
    idle: Arc<Mutex<Vec<Process>>>,
}

/// One process at work for one session.
pub(crate) struct Hired {
    judge: ExternalJudge,
    process: Result<Process, Fault>,
}

impl std::fmt::Debug for ExternalJudge {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.command)
    }
}

impl ExternalJudge {
    /// The command is a program's path, or a program and its arguments. It is started once, to see that it speaks UCI.
    pub fn start(command: &str) -> Result<ExternalJudge, String> {
        let judge = ExternalJudge { command: command.to_owned(), idle: Arc::default() };
        judge.hire().dismiss().map(|()| judge)
    }

    pub(crate) fn hire(&self) -> Hired {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let process = idle.map_or_else(|| self.launch(), Ok).and_then(|mut process| {
            // So that no answer depends on an earlier session's.
            process.send("ucinewgame");
            process.send("isready");
            process.skip_to("readyok", process.deadline()).map(|()| process)
        });
        Hired { judge: self.clone(), process }
    }

    fn launch(&self) -> Result<Process, Fault> {
        let words: Vec<String> = match Path::new(&self.command).is_file() {
            true => vec![self.command.clone()],
            false => self.command.split_whitespace().map(str::to_owned).collect(),
        };
        let (program, arguments) =
            words.split_first().ok_or(FaultKind::Crash.because("names no program"))?;
        let mut process = Process::start(Path::new(program), arguments, PATIENCE)?;
        handshake(&mut process).map(|_| process)
    }
}

impl Hired {
    /// Hands the process back, or says how it failed.
    pub fn dismiss(self) -> Result<(), String> {
        let Hired { judge, process } = self;
        let process =
            process.map_err(|it| format!("the judge {} {}", quoted(&judge.command), it.cause))?;
        judge.idle.lock().unwrap_or_else(PoisonError::into_inner).push(process);
        Ok(())
    }
}

impl Judge for Hired {
    fn look(&mut self, position: &Position, moves: &[Move], budget: &mut Budget) -> Option<Look> {
        // Not every engine obeys searchmoves, so one move is judged by the position after it.
        if let [only] = *moves {
            let next = position.play(only);
            let reply = match &next.legal_moves()[..] {
                _ if next.ending().is_some() => Look::of_finished(&next),
                replies => self.best_of(&next, replies, budget)?,
            };
            return Some(reply.after(only));
        }
        self.best_of(position, moves, budget)
    }
}

impl Hired {
    fn best_of(
        &mut self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Option<Look> {
        let answer = ask(self.process.as_mut().ok()?, position, moves, budget);
        let look = answer.map_err(|fault| self.process = Err(fault)).ok()?;
        Some(look).filter(|look| moves.contains(&look.line[0]))
    }
}

fn ask(
    process: &mut Process,
    position: &Position,
    moves: &[Move],
    budget: &mut Budget,
) -> Result<Look, Fault> {
    if is_chess960(position) {
        process.send(format!("setoption name {CHESS960} value true"));
    }
    process.send(position_command(position));
    let (command, time) = go_command(position, moves, budget);
    process.send(command);
    let (until, mut look, mut nodes) = (Instant::now() + PATIENCE + time, None::<Look>, 0);
    loop {
        let line = process.receive(until, "a move")?.1;
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            ["info", words @ ..] => {
                let words = words.split(|word| *word == "string").next().unwrap_or_default();
                nodes = number(words, "nodes").unwrap_or(nodes);
                // A bound has only the start of a line.
                let is_bound = words.iter().any(|word| word.ends_with("bound"));
                look = read_look(position, words).filter(|_| !is_bound || look.is_none()).or(look);
            }
            ["bestmove", ..] => break,
            _ => {}
        }
    }
    budget.charge(nodes);
    look.ok_or_else(|| {
        FaultKind::Illegal
            .because(format!("gives no score with a legal line for {}", position.fen()))
    })
}

/// With the time that the engine may take.
fn go_command(position: &Position, moves: &[Move], budget: &Budget) -> (String, Duration) {
    let time = budget.deadline().map(|end| end.saturating_duration_since(Instant::now()));
    let nodes = Some(budget.remaining().clamp(1, MOST_NODES))
        .filter(|&it| it < MOST_NODES || time.is_none());
    let mut command = "go".to_owned();
    command.extend(nodes.map(|nodes| format!(" nodes {nodes}")));
    command.extend(time.map(|time| format!(" movetime {}", time.as_millis().max(1))));
    if moves.len() < position.legal_moves().len() {
        command += " searchmoves";
        command.extend(
            moves.iter().map(|&legal| format!(" {}", coordinates(position.chess(), legal))),
        );
    }
    (command, time.unwrap_or_else(|| Duration::from_secs(nodes.unwrap_or(0) / SLOWEST_SPEED)))
}

fn number<T: std::str::FromStr>(words: &[&str], keyword: &str) -> Option<T> {
    after(words, keyword).first()?.parse().ok()
}

/// The line is read as far as it is legal.
fn read_look(start: &Position, words: &[&str]) -> Option<Look> {
    let score = match (number(words, "cp"), number::<i32>(words, "mate")) {
        (Some(centipawns), _) => Score::from_normalised(centipawns),
        (_, Some(moves @ 1..)) => Score::mating_in(moves.unsigned_abs()),
        (_, moves) => Score(1 - Score::mating_in(moves?.unsigned_abs()).0),
    };
    let play = |position: &mut Position, text: &&str| {
        let legal = read_coordinates(position.chess(), text).ok()?;
        *position = position.play(legal);
        Some(legal)
    };
    let line: Vec<Move> = after(words, "pv").iter().scan(start.clone(), play).collect();
    let is_first = number::<u32>(words, "multipv").is_none_or(|rank| rank == 1);
    let depth =
        number::<u32>(words, "depth").map_or(1, |depth| depth.clamp(1, u8::MAX.into()) as u8);
    (is_first && !line.is_empty()).then_some(Look { score, line, depth })
}

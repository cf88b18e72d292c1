//! What each command does, and when.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Duration;

use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::messages;
use stratagem_core::notation::read_coordinates;
use stratagem_core::text::quoted;
use stratagem_search::Tunable;

use super::command::{Command, Go};
use super::output;
use crate::clock::Allotment;
use crate::driver::options::Description;
use crate::driver::{
    Conclusion, Engine, Event, SearchJob, SearchLimits, board, send_line, split_word,
};
use crate::{Progress, Report};

/// The `go` that is being answered.
struct Search {
    time: Option<Allotment>,
    mate: Option<i32>,
    /// Some limit will end it.
    is_bounded: bool,
    is_infinite: bool,
    is_pondering: bool,
}

impl Search {
    /// Whether the move must wait for the client's word.
    fn is_held(&self) -> bool {
        self.is_infinite || self.is_pondering
    }
}

pub struct Dialogue<W> {
    engine: Engine,
    output: W,
    /// None after a faulty `position`.
    position: Option<Position>,
    search: Option<Search>,
    /// Commands that must wait for the search to end.
    queue: VecDeque<Command>,
    has_input: bool,
}

impl<W: Write> Dialogue<W> {
    pub fn new(engine: Engine, output: W) -> Dialogue<W> {
        let position = Some(Position::default());
        Dialogue { engine, output, position, search: None, queue: VecDeque::new(), has_input: true }
    }

    pub fn run(mut self) -> io::Result<()> {
        while self.has_input || self.search.is_some() {
            match self.engine.next_event() {
                Event::Line(line) => self.queue.extend(Command::read(&line)),
                Event::Unreadable { command, fault } => self
                    .queue
                    .push_back(Command::Lost { is_position: command == "position", fault }),
                Event::EndOfInput => self.has_input = false,
                Event::Progress(progress) => self.show(progress)?,
                Event::Finished => {}
            }
            while let Some(command) = self.next_command()? {
                if command == Command::Quit {
                    return Ok(());
                }
                self.obey(command)?;
            }
        }
        Ok(())
    }

    /// Gives the move if it is due, and then finds a command that need not wait.
    fn next_command(&mut self) -> io::Result<Option<Command>> {
        self.heed_stop();
        self.answer_if_due()?;
        if self.search.is_none() {
            return Ok(self.queue.pop_front());
        } else if self.is_stopping() {
            return Ok(None);
        }
        let ready = || self.queue.iter().position(|command| *command == Command::IsReady);
        Ok(self.queued_hit().or_else(ready).and_then(|index| self.queue.remove(index)))
    }

    /// Where this search's `ponderhit` waits. One that follows another `go` is meant for that one.
    fn queued_hit(&self) -> Option<usize> {
        let mut own = self.queue.iter().take_while(|command| !matches!(command, Command::Go(_)));
        own.position(|command| *command == Command::PonderHit)
    }

    /// A `stop` stays in the queue, and so ends every search that was asked for before it. The end
    /// of the input lets a search finish, if it ever would.
    fn heed_stop(&mut self) {
        let is_hit = self.queued_hit().is_some();
        let Some(search) = &mut self.search else { return };
        let is_told =
            self.queue.iter().any(|command| matches!(command, Command::Stop | Command::Quit));
        let is_held = search.is_infinite || (search.is_pondering && !is_hit);
        if is_told || (!self.has_input && (is_held || !search.is_bounded)) {
            (search.is_infinite, search.is_pondering) = (false, false);
            self.engine.stop();
        }
    }

    fn is_stopping(&self) -> bool {
        self.engine.job().is_some_and(SearchJob::is_stopping)
            && self.search.as_ref().is_some_and(|search| !search.is_held())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        match Tunable::all().iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name)) {
            Some(tunable) => value
                .parse()
                .map(|number| tunable.set(number))
                .map_err(|_| format!("{name} takes a whole number, not {}", quoted(value))),
            None => Description::named(name)?.set(&mut self.engine, value),
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Uci => {
                output::greeting(&self.engine).iter().try_for_each(|line| self.send(line))?
            }
            Command::IsReady => self.send("readyok")?,
            Command::NewGame => self.engine.new_game(),
            Command::SetOption { name, value } => {
                self.set_option(&name, &value).or_else(|fault| self.warn(&fault))?
            }
            Command::Spsa => {
                Tunable::all().iter().try_for_each(|it| self.send(&it.spsa_input()))?
            }
            Command::Position { start, moves } => {
                let position = read_game(&start, &moves, self.engine.options.is_chess960);
                self.position = position.as_ref().ok().cloned();
                position
                    .map(drop)
                    .or_else(|fault| self.warn(&format!("the position is refused: {fault}")))?
            }
            Command::Lost { is_position, fault } => {
                self.position.take_if(|_| is_position);
                self.warn(&fault)?
            }
            Command::Go(go) => self.go(&go)?,
            Command::PonderHit => {
                if let Some(search) = self.search.as_mut().filter(|search| search.is_pondering) {
                    search.is_pondering = false;
                    self.engine.start_clock(search.time);
                }
            }
            Command::Stop | Command::Quit => {}
        }
        Ok(())
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        go.faults.iter().try_for_each(|fault| self.warn(fault))?;
        let (position, &Go { depth, nodes, mate, is_infinite, is_pondering, .. }) =
            (self.position.clone(), go);
        let time = position
            .as_ref()
            .and_then(|position| go.allotment(position.turn(), self.engine.options.overhead));
        let is_capped = self.engine.settings.nodes.is_some() || self.engine.settings.time.is_some();
        let is_bounded =
            is_capped || time.is_some() || depth.is_some() || nodes.is_some() || mate.is_some();
        self.search = Some(Search { time, mate, is_bounded, is_infinite, is_pondering });
        let Some(position) = position else { return self.warn("there is no position to search") };
        let moves = self.read_moves(&position, &go.moves)?;
        let is_analysis = is_infinite || self.engine.options.is_analysis;
        let depth = depth.or(mate.map(depth_for_mate));
        self.engine
            .think(&position, SearchLimits { time, nodes, depth, moves, is_analysis, is_pondering })
    }

    fn read_moves(&mut self, position: &Position, texts: &[String]) -> io::Result<Vec<Move>> {
        let mut moves = Vec::new();
        // Some clients write an empty list as the null move.
        for text in texts.iter().filter(|text| *text != "0000") {
            match read_coordinates(position.chess(), text) {
                Ok(legal) => moves.push(legal),
                Err(fault) => self.warn(&format!("in searchmoves, {fault}"))?,
            }
        }
        Ok(moves)
    }

    fn show(&mut self, progress: Progress) -> io::Result<()> {
        let Some(job) = self.engine.job() else { return Ok(()) };
        let (position, elapsed) = (job.position.clone(), job.started.elapsed());
        match progress {
            Progress::Iteration(report) => {
                let wanted = self.search.as_ref().and_then(|search| search.mate);
                if report
                    .score
                    .mate()
                    .zip(wanted)
                    .is_some_and(|(moves, most)| (1..=most).contains(&moves))
                {
                    self.engine.stop();
                }
                self.inform(&report, &position, elapsed)
            }
            Progress::Proposal(proposal) => proposal
                .sentences_before_search(&position)
                .iter()
                .try_for_each(|sentence| self.say(sentence)),
        }
    }

    fn answer_if_due(&mut self) -> io::Result<()> {
        if self.search.as_ref().is_none_or(Search::is_held) {
            return Ok(());
        }
        let best_move = match self.engine.conclude() {
            Some(conclusion) => self.tell(&conclusion)?,
            None if self.engine.job().is_some() => return Ok(()),
            None => output::best_move(&[], &Position::default(), &self.engine.options),
        };
        self.search = None;
        self.send(&best_move)
    }

    /// Gives the reasons and the last line, and returns the `bestmove` that goes with them.
    fn tell(&mut self, conclusion: &Conclusion) -> io::Result<String> {
        let Conclusion { position, decision, warnings, elapsed } = conclusion;
        warnings.iter().try_for_each(|warning| self.warn(warning))?;
        let Some(decision) = decision else {
            let score =
                if shakmaty::Position::is_check(position.chess()) { "mate 0" } else { "cp 0" };
            self.send(&format!("info depth 0 score {score}"))?;
            return Ok(output::best_move(&[], position, &self.engine.options));
        };
        decision.sentences(position).iter().try_for_each(|sentence| self.say(sentence))?;
        let best = decision.as_report(position);
        for report in std::iter::once(&best).chain(&decision.alternatives) {
            let report =
                Report { nodes: best.nodes, tablebase_hits: best.tablebase_hits, ..report.clone() };
            self.inform(&report, position, *elapsed)?;
        }
        Ok(output::best_move(&best.line, position, &self.engine.options))
    }

    fn inform(
        &mut self,
        report: &Report,
        position: &Position,
        elapsed: Duration,
    ) -> io::Result<()> {
        self.send(&output::information(report, position, elapsed, &self.engine.options))
    }

    /// Many interfaces hide `info string`, so a fault goes to the error output too.
    fn warn(&mut self, fault: &str) -> io::Result<()> {
        messages::warn(fault);
        self.say(&format!("warning: {fault}"))
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        self.send(&format!("info string {text}"))
    }

    fn send(&mut self, line: &str) -> io::Result<()> {
        send_line(&mut self.output, line)
    }
}

/// When to give up looking for a mate. The search is selective, so it may need far more plies
/// than the mate has.
fn depth_for_mate(moves: i32) -> u8 {
    (4 * moves.clamp(1, 50) + 12) as u8
}

fn read_game(start: &str, moves: &str, is_chess960: bool) -> Result<Position, String> {
    let start = match split_word(start) {
        ("startpos", _) => Position::default(),
        ("fen", fen) => board::read_position(fen, is_chess960)?,
        (other, _) => return Err(format!("{} is neither startpos nor fen", quoted(other))),
    };
    moves
        .split_whitespace()
        .try_fold(start, |position, text| board::after_move(&position, text, read_coordinates))
}

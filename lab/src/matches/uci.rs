//! Drives an engine over UCI.

use std::time::Instant;

use shakmaty::{Chess, Color, Move, Outcome};
use stratagem_core::Position;
use stratagem_core::notation::{MoveError, read_coordinates};
use stratagem_core::pgn::Score;
use stratagem_core::text::quoted;
use stratagem_engine::external::Process;
use stratagem_engine::external::uci::{CHESS960, after, handshake, is_chess960, position_command};
use stratagem_engine::external::{Fault, FaultKind};

use super::engine::{EngineDriver, EngineReply, GameState, SearchInfo, unknown_option};
use super::limit::Limit;

pub struct Uci {
    process: Process,
    options: Vec<String>,
    limit: Limit,
    ponders: bool,
    /// The ponder move that came with the last best move.
    guess: Option<String>,
    /// The guess on which a search is running.
    pondering: Option<Move>,
}

impl Uci {
    pub fn start(
        mut process: Process,
        settings: &[(String, String)],
        limit: Limit,
        ponders: bool,
    ) -> Result<Uci, Fault> {
        let options = handshake(&mut process)?;
        let mut engine = Uci { process, options, limit, ponders, guess: None, pondering: None };
        engine.ponders &= engine.option("Ponder").is_some();
        engine.set_if_listed("Ponder", ponders);
        for (name, value) in settings {
            let unknown = || unknown_option(name, engine.options.iter().map(String::as_str));
            let name = engine.option(name).ok_or_else(unknown)?;
            engine.process.send(format!("setoption name {name} value {value}"));
        }
        engine.await_readiness()?;
        Ok(engine)
    }

    /// An option's name as the engine spells it.
    fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    fn set_if_listed(&self, name: &str, value: bool) {
        if let Some(name) = self.option(name) {
            self.process.send(format!("setoption name {name} value {value}"));
        }
    }

    fn await_readiness(&mut self) -> Result<(), Fault> {
        self.process.send("isready");
        self.process.skip_to("readyok", self.process.deadline())
    }

    fn search(&self, command: &str, position: &Position, state: &GameState) {
        self.process.send(position_command(position));
        self.process.send(match self.limit {
            Limit::Nodes(nodes) => format!("{command} nodes {nodes}"),
            Limit::Clock(_) => format!("{command}{}", clock_limits(state, position.turn())),
        });
    }

    fn stop_pondering(&mut self, until: Instant) -> Result<(), Fault> {
        if self.pondering.take().is_none() {
            return Ok(());
        }
        self.process.send("stop");
        self.process.skip_to("bestmove", until)
    }
}

impl EngineDriver for Uci {
    fn check(&self, start: &Position) -> Result<(), String> {
        if is_chess960(start) && self.option(CHESS960).is_none() {
            return Err(format!("does not play Chess960, as in {}", quoted(&start.fen())));
        }
        Ok(())
    }

    fn read_move(&self, chess: &Chess, text: &str) -> Result<Move, MoveError> {
        read_coordinates(chess, text)
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn begin_game(&mut self, start: &Position) -> Result<(), Fault> {
        self.set_if_listed(CHESS960, is_chess960(start));
        self.process.send("ucinewgame");
        self.await_readiness()
    }

    fn think(&mut self, state: &GameState, until: Instant) -> Result<EngineReply, Fault> {
        if self.pondering.take_if(|guess| state.position.last_move() == Some(*guess)).is_some() {
            self.process.send("ponderhit");
        } else {
            self.stop_pondering(until)?;
            self.search("go", &state.position, state);
        }
        let mut info = SearchInfo::default();
        loop {
            let (came, line) = self.process.receive(until, "a move")?;
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["info", words @ ..] => read_info(words, &mut info),
                ["bestmove"] => return Err(FaultKind::Illegal.because("sends an empty move")),
                ["bestmove", text, rest @ ..] => {
                    self.guess = after(rest, "ponder").first().map(|guess| guess.to_string());
                    return Ok(EngineReply::Move { text: text.to_string(), came, info });
                }
                _ => {}
            }
        }
    }

    fn ponder(&mut self, state: &GameState) -> Result<Option<Move>, Fault> {
        let position = &state.position;
        let guess =
            self.guess.take().and_then(|text| read_coordinates(position.chess(), &text).ok());
        let expected = guess.filter(|_| self.ponders).map(|guess| position.play(guess));
        if let Some(expected) = expected.filter(|expected| expected.ending().is_none()) {
            self.search("go ponder", &expected, state);
            self.pondering = guess;
        }
        Ok(guess)
    }

    fn end_game(&mut self, _: Outcome) -> Result<(), Fault> {
        self.stop_pondering(self.process.deadline())
    }
}

fn clock_limits(state: &GameState, side: Color) -> String {
    let mut limits = String::new();
    for colour in [Color::White, Color::Black] {
        // Engines expect both clocks, even when the opponent is limited by nodes.
        let Some(clock) = state.clocks[colour].or(state.clocks[side]) else { continue };
        let (time, increment) = (clock.remaining.as_millis(), clock.control.increment.as_millis());
        limits += &format!(" {0}time {1} {0}inc {increment}", colour.char(), time.max(1));
    }
    if let Some(moves) = state.clocks[side].and_then(|clock| clock.moves_to_go()) {
        limits += &format!(" movestogo {moves}");
    }
    limits
}

fn read_info(words: &[&str], info: &mut SearchInfo) {
    let words = words.split(|word| *word == "string").next().unwrap_or_default();
    if after(words, "multipv").first().is_some_and(|rank| *rank != "1") {
        return;
    }
    let score = match after(words, "score") {
        ["cp", value, ..] => value.parse().ok().map(Score::Centipawns),
        ["mate", moves, ..] => moves.parse().ok().map(Score::Mate),
        _ => None,
    };
    if score.is_some() {
        let depth = after(words, "depth").first().and_then(|depth| depth.parse().ok());
        (info.score, info.depth) = (score, depth.unwrap_or(info.depth));
    }
    if let line @ [_, ..] = after(words, "pv") {
        info.line = line.iter().take(2).map(|word| word.to_string()).collect();
    }
}

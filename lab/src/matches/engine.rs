//! What a match asks of an engine, whichever protocol it speaks.

use std::time::Instant;

use shakmaty::{ByColor, Chess, Move, Outcome};
use stratagem_core::Position;
use stratagem_core::notation::MoveError;
use stratagem_core::pgn::Score;
use stratagem_core::text::{quoted, suggestion};
use stratagem_engine::external::Process;
use stratagem_engine::external::{Fault, FaultKind};

use super::MatchRules;
use super::limit::{Limit, RefereeClock};
use super::openings::Opening;
use super::spec::{PlayerSpec, Protocol};
use super::uci::Uci;
use super::xboard::Xboard;

/// A game in progress.
#[derive(Clone)]
pub struct GameState {
    pub position: Position,
    /// None for a side that is limited by nodes.
    pub clocks: ByColor<Option<RefereeClock>>,
}

/// An engine's latest report on its search.
#[derive(Default)]
pub struct SearchInfo {
    pub score: Option<Score>,
    pub depth: u32,
    /// The first two moves of the line that it expects.
    pub line: Vec<String>,
}

pub enum EngineReply {
    Move { text: String, came: Instant, info: SearchInfo },
    Resignation,
}

pub trait EngineDriver: Send {
    /// Says what the engine lacks to play a game from this position.
    fn check(&self, start: &Position) -> Result<(), String>;

    /// Strictly, by the protocol.
    fn read_move(&self, chess: &Chess, text: &str) -> Result<Move, MoveError>;

    /// Whether the same process may play another game.
    fn is_reusable(&self) -> bool;

    fn begin_game(&mut self, start: &Position) -> Result<(), Fault>;

    fn think(&mut self, state: &GameState, until: Instant) -> Result<EngineReply, Fault>;

    /// Called when the engine has moved and the game goes on. Lets it ponder, and returns the
    /// reply that it expects, if it names one apart from its line.
    fn ponder(&mut self, state: &GameState) -> Result<Option<Move>, Fault>;

    fn end_game(&mut self, outcome: Outcome) -> Result<(), Fault>;
}

/// One player's place at one board. Its engine is started when needed, and again after a fault.
pub struct EngineSlot<'a> {
    pub name: String,
    pub limit: Limit,
    spec: &'a PlayerSpec,
    rules: &'a MatchRules,
    engine: Option<Box<dyn EngineDriver>>,
}

impl<'a> EngineSlot<'a> {
    pub fn new(spec: &'a PlayerSpec, name: String, rules: &'a MatchRules) -> EngineSlot<'a> {
        EngineSlot { name, limit: spec.limit.unwrap_or(rules.limit), spec, rules, engine: None }
    }

    pub fn engine(&mut self) -> Result<&mut dyn EngineDriver, Fault> {
        let engine = self.engine.take().map_or_else(|| self.start(), Ok)?;
        Ok(self.engine.insert(engine).as_mut())
    }

    fn start(&self) -> Result<Box<dyn EngineDriver>, Fault> {
        let process = Process::start(&self.spec.program, &self.spec.arguments, self.rules.timeout)?;
        let (options, ponders) = (&self.spec.options, self.rules.ponders);
        Ok(match self.spec.protocol {
            Protocol::Uci => Box::new(Uci::start(process, options, self.limit, ponders)?),
            Protocol::Xboard => Box::new(Xboard::start(process, options, self.limit, ponders)?),
        })
    }

    pub fn check(&mut self, openings: &[Opening]) -> Result<(), String> {
        let engine = self.engine().map_err(|fault| fault.cause)?;
        openings.iter().try_for_each(|opening| engine.check(&opening.start))
    }

    /// An engine that is not in a known good state is replaced for the next game.
    pub fn end_game(&mut self, outcome: Outcome, is_at_fault: bool) {
        let engine = self.engine.take().filter(|_| !is_at_fault);
        self.engine = engine.and_then(|mut engine| {
            (engine.end_game(outcome).is_ok() && engine.is_reusable()).then_some(engine)
        });
    }
}

/// The refusal of an option that an engine did not list.
pub fn unknown_option<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
    FaultKind::Crash.because(format!("has no option {}{}", quoted(name), suggestion(name, known)))
}

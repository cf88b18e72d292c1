//! One position's thinking, on a thread of its own.

use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::{Budget, Position, Stop};
use stratagem_engine::{Job, Session};
use stratagem_explain::{Narration, Note};
use stratagem_lisp::Host;
use stratagem_search::{Searcher, SoftTimeLimit};

use super::{Engine, Message, locked};
use crate::clock::{Allotment, Time};
use crate::{Decision, Mode, Settings, Source};

/// With less time than this for a move, the planner's share would buy too few nodes.
const SHORTEST_FOR_PLANS: Duration = Duration::from_millis(30);
/// The planner and the search both recurse.
const STACK_BYTES: usize = 16 << 20;

/// What a client asks for. Every limit that is given holds.
#[derive(Debug, Clone, Default)]
pub struct SearchLimits {
    pub time: Option<Allotment>,
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
    /// The moves to choose from; all, if it is empty.
    pub moves: Vec<Move>,
    pub is_analysis: bool,
    /// The time does not run until [`Engine::start_clock`].
    pub is_pondering: bool,
}

pub struct Conclusion {
    pub position: Position,
    /// None if there is no legal move.
    pub decision: Option<Decision>,
    pub warnings: Vec<String>,
    pub elapsed: Duration,
}

pub struct SearchJob {
    pub position: Position,
    pub started: Instant,
    pub(super) is_finished: bool,
    /// The hard limit of thinking that began as pondering, whose budget therefore has none.
    pub(super) alarm: Option<Instant>,
    /// The limit that the command line sets for every move.
    cap: Option<Allotment>,
    stop: Stop,
    soft_time_limit: SoftTimeLimit,
    /// Played if the thinking fails.
    in_hand: Option<Move>,
    thread: JoinHandle<(Option<Decision>, Vec<String>)>,
}

impl SearchJob {
    pub(super) fn start(
        engine: &Engine,
        position: &Position,
        mut limits: SearchLimits,
    ) -> io::Result<SearchJob> {
        let (started, stop, soft_time_limit) =
            (Instant::now(), Stop::default(), SoftTimeLimit::default());
        let cap = engine.settings.time.map(|time| Time::Fixed(time).allot(Duration::ZERO));
        limits.time = both(limits.time, cap);
        limits.nodes = limits.nodes.into_iter().chain(engine.settings.nodes).min();
        let in_hand = engine.settings.books.choices(position, &limits.moves).first().copied();
        if let Some(time) = limits.time.filter(|time| time.is_saved && !limits.is_pondering) {
            soft_time_limit.set(started, time.soft);
        }
        let work = Work {
            host: engine.host.clone(),
            settings: settings_for(engine, &limits),
            // Under --nodes an answer must not depend on what was asked before.
            searcher: engine.settings.nodes.is_none().then(|| engine.searcher.clone()),
            lines: engine.options.lines,
            position: position.clone(),
            limits,
            started,
            stop: stop.clone(),
            soft_time_limit: soft_time_limit.clone(),
            messenger: Messenger { sender: engine.sender.clone(), number: engine.jobs_begun },
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| work.run())?;
        let position = position.clone();
        Ok(SearchJob {
            position,
            started,
            is_finished: false,
            alarm: None,
            cap,
            stop,
            soft_time_limit,
            in_hand,
            thread,
        })
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.is_raised()
    }

    pub(super) fn stop(&mut self) {
        self.stop.raise();
        self.alarm = None;
    }

    /// The time that was spent on pondering counts as thinking, and so is saved on the clock.
    pub(super) fn start_clock(&mut self, time: Option<Allotment>) {
        let Some(time) = both(time, self.cap) else { return };
        if time.is_saved {
            self.soft_time_limit.set(self.started, time.soft);
        }
        let left = time.hard.saturating_sub(self.started.elapsed()).max(time.soft);
        self.alarm = Instant::now().checked_add(left);
    }

    pub(super) fn conclude(self) -> Conclusion {
        let failure = |_| (self.in_hand.map(guess), vec!["the thinking failed".to_owned()]);
        let (decision, warnings) = self.thread.join().unwrap_or_else(failure);
        Conclusion { position: self.position, decision, warnings, elapsed: self.started.elapsed() }
    }
}

fn both(first: Option<Allotment>, second: Option<Allotment>) -> Option<Allotment> {
    first.into_iter().chain(second).reduce(Allotment::and)
}

fn guess(legal: Move) -> Decision {
    Decision { notes: vec![Note::Guess], ..Decision::new(Narration::bare(legal), Source::Goal) }
}

fn settings_for(engine: &Engine, limits: &SearchLimits) -> Settings {
    let mut settings = Settings { depth: limits.depth, ..engine.settings.clone() };
    let is_varied = !engine.options.plays_best_book_move && settings.nodes.is_none();
    let seed = if settings.nodes.is_none() { engine.seed } else { 0 };
    settings.level = engine
        .options
        .limits_strength
        .then_some(stratagem_engine::Level { elo: engine.options.elo, seed });
    settings.books.seed = is_varied.then_some(engine.seed);
    if !engine.options.uses_book {
        settings.books.book = Arc::default();
    }
    settings
}

/// Tells the dialogue of a job's progress and, however it comes about, of its end.
struct Messenger {
    sender: Sender<Message>,
    number: u64,
}

impl Messenger {
    fn send(&self, message: Message) {
        // Nobody listens once the dialogue has ended.
        let _ = self.sender.send(message);
    }
}

impl Drop for Messenger {
    fn drop(&mut self) {
        self.send(Message::Finished(self.number));
    }
}

/// All that the thinking thread needs.
struct Work {
    host: Host,
    settings: Settings,
    searcher: Option<Arc<Mutex<Searcher>>>,
    lines: usize,
    position: Position,
    limits: SearchLimits,
    started: Instant,
    stop: Stop,
    soft_time_limit: SoftTimeLimit,
    messenger: Messenger,
}

impl Work {
    fn run(self) -> (Option<Decision>, Vec<String>) {
        let (time, mut settings) = (self.limits.time, self.settings.clone());
        if settings.mode == Mode::Hybrid && time.is_some_and(|time| time.soft < SHORTEST_FOR_PLANS)
        {
            settings.mode = Mode::Search;
        }
        let mut searcher = self.searcher.as_deref().map(locked);
        let job = Job {
            budget: Some(self.budget()),
            moves: &self.limits.moves,
            alternatives: self.lines - 1,
            tests_reasons: false,
            is_analysis: self.limits.is_analysis,
            clock: time.map(|time| (self.soft_time_limit.clone(), time.soft)),
            skips_scripts: time.is_some_and(|time| time.is_scramble),
            searcher: searcher.as_deref_mut(),
            observer: Some(&mut |it| {
                self.messenger.send(Message::Progress(self.messenger.number, it))
            }),
        };
        let mut session = Session::new(self.host.clone(), settings);
        (session.choose(&self.position, job), session.take_warnings())
    }

    fn budget(&self) -> Budget {
        let time = self.limits.time.filter(|_| !self.limits.is_pondering);
        let deadline = time.and_then(|time| self.started.checked_add(time.hard));
        Budget::new(self.limits.nodes, deadline, self.stop.clone())
    }
}

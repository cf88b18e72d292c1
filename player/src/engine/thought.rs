//! One position's thinking, on a thread of its own.

use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::{Budget, Position, Stop};
use stratagem_lisp::Host;
use stratagem_planner::narrate::Account;
use stratagem_planner::{NoScripts, Rulebook, Scripts};
use stratagem_search::{SoftTimeLimit, Searcher};

use super::{Engine, Message, locked};
use crate::arbiter::decided;
use crate::clock::{Allotment, Time};
use crate::{Arbiter, Decision, Mode, Settings, Source};

/// With less time than this for a move, the planner's share would buy too few nodes.
const SHORTEST_FOR_PLANS: Duration = Duration::from_millis(30);
/// The explorer and the search both recurse.
const STACK_BYTES: usize = 16 << 20;

/// What a client asks for. Every limit that is given holds.
#[derive(Debug, Clone, Default)]
pub struct Order {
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

pub struct Thought {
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

impl Thought {
    pub(super) fn start(
        engine: &Engine,
        position: &Position,
        mut order: Order,
    ) -> io::Result<Thought> {
        let (started, stop, soft_time_limit) = (Instant::now(), Stop::default(), SoftTimeLimit::default());
        let cap = engine.settings.time.map(|time| Time::Fixed(time).allot(Duration::ZERO));
        order.time = both(order.time, cap);
        order.nodes = order.nodes.into_iter().chain(engine.settings.nodes).min();
        let in_hand = engine.settings.books.choices(position, &order.moves).first().copied();
        if let Some(time) = order.time.filter(|time| time.is_saved && !order.is_pondering) {
            soft_time_limit.set(started, time.soft);
        }
        let work = Work {
            host: engine.host.clone(),
            settings: settings_for(engine, &order),
            // Under --nodes an answer must not depend on what was asked before.
            searcher: engine.settings.nodes.is_none().then(|| engine.searcher.clone()),
            lines: engine.options.lines,
            position: position.clone(),
            order,
            started,
            stop: stop.clone(),
            soft_time_limit: soft_time_limit.clone(),
            messenger: Messenger { sender: engine.sender.clone(), number: engine.thoughts_begun },
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| work.run())?;
        let position = position.clone();
        Ok(Thought {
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
    let account = Account { headline: "The move is a guess.".to_owned(), ..Account::bare(legal) };
    decided(account, Source::Goal)
}

fn settings_for(engine: &Engine, order: &Order) -> Settings {
    let mut settings = Settings { depth: order.depth, ..engine.settings.clone() };
    let is_varied = !engine.options.plays_best_book_move && settings.nodes.is_none();
    settings.books.seed = is_varied.then_some(engine.seed);
    if !engine.options.uses_book {
        settings.books.book = Arc::default();
    }
    settings
}

/// Tells the session of a thought's progress and, however it comes about, of its end.
struct Messenger {
    sender: Sender<Message>,
    number: u64,
}

impl Messenger {
    fn send(&self, message: Message) {
        // Nobody listens once the session has ended.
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
    order: Order,
    started: Instant,
    stop: Stop,
    soft_time_limit: SoftTimeLimit,
    messenger: Messenger,
}

impl Work {
    fn run(mut self) -> (Option<Decision>, Vec<String>) {
        let (book, mut caller) = (self.host.rulebook(), self.host.caller());
        // A mode is checked only now, since its script may be named after it.
        if let Err(fault) = self.settings.mode.check(&book) {
            caller.complain(&format!("{fault}; playing as hybrid"));
            self.settings.mode = Mode::Hybrid;
        }
        let time = self.order.time;
        if self.settings.mode == Mode::Hybrid
            && time.is_some_and(|time| time.soft < SHORTEST_FOR_PLANS)
        {
            self.settings.mode = Mode::Search;
        }
        let decision = match time.is_some_and(|time| time.is_scramble) {
            true => self.decide(&book, &mut NoScripts),
            false => self.decide(&book, &mut caller),
        };
        (decision, caller.into_complaints())
    }

    fn decide(&self, book: &Rulebook, scripts: &mut dyn Scripts) -> Option<Decision> {
        let mut searcher = self.searcher.as_deref().map(locked);
        let mut observer =
            |progress| self.messenger.send(Message::Progress(self.messenger.number, progress));
        let mut arbiter =
            Arbiter::new(book, scripts, &self.position, &self.settings, self.budget())
                .among(&self.order.moves)
                .with_lines(self.lines)
                .observed(&mut observer);
        if let Some(searcher) = searcher.as_deref_mut() {
            arbiter = arbiter.with_searcher(searcher);
        }
        if let Some(time) = self.order.time {
            arbiter = arbiter.paced(self.soft_time_limit.clone(), time.soft);
        }
        if self.order.is_analysis { arbiter.analyse() } else { arbiter.decide() }
    }

    fn budget(&self) -> Budget {
        let time = self.order.time.filter(|_| !self.order.is_pondering);
        let deadline = time.and_then(|time| self.started.checked_add(time.hard));
        Budget::new(self.order.nodes, deadline, self.stop.clone())
    }
}

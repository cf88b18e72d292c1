//! One move's thinking, on a thread of its own.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use stratagem_core::{Position, Stop};
use stratagem_lisp::Host;

use super::Event;
use crate::{Arbiter, Mode, Report, Settings};

/// With less time than this, setting up the planner is not worth it.
const SHORTEST_FOR_PLANS: Duration = Duration::from_millis(15);

pub struct Thinker {
    pub stop: Stop,
    pub started: Instant,
    /// Its move is not wanted any more.
    pub is_abandoned: bool,
}

impl Thinker {
    pub fn start(
        host: Host,
        position: Position,
        mut settings: Settings,
        events: Sender<Event>,
    ) -> Thinker {
        let thinker =
            Thinker { stop: Stop::default(), started: Instant::now(), is_abandoned: false };
        if settings.mode == Mode::Hybrid
            && settings.time.is_some_and(|time| time < SHORTEST_FOR_PLANS)
        {
            settings.mode = Mode::Search;
        }
        let budget = settings.budget(thinker.stop.clone());
        std::thread::spawn(move || {
            let (book, mut scripts) = (host.rulebook(), host.caller());
            if let Err(fault) = settings.mode.check(&book) {
                eprintln!("warning: {fault}; playing as hybrid");
                settings.mode = Mode::Hybrid;
            }
            // Nobody listens once the session has ended.
            let mut observer = |report: &Report| drop(events.send(Event::Progress(report.clone())));
            let decision = Arbiter::new(&book, &mut scripts, &position, &settings, budget)
                .observed(&mut observer)
                .decide();
            let _ = events.send(Event::Decided(Box::new(decision)));
            scripts.warn();
        });
        thinker
    }
}

//! The engine as the app uses it.

use std::time::Duration;

use shakmaty::{Color, Move};
use stratagem_core::pgn::Game;
use stratagem_core::{Position, Stop};
use stratagem_engine::{Job, Level, Session, Settings};
use stratagem_explain::review::Review;
use stratagem_explain::{Assessment, Explanation};
use stratagem_lisp::Host;

use crate::{Fault, Result};

/// For one question.
pub const MOST_SECONDS: f64 = 10.0;
const LEAST_SECONDS: f64 = 0.01;

/// Clones share their scripts.
#[derive(Clone)]
pub struct Coach {
    pub host: Host,
    settings: Settings,
    stop: Stop,
}

impl Coach {
    pub fn new(host: Host, settings: Settings) -> Coach {
        Coach { host, settings, stop: Stop::default() }
    }

    pub(crate) fn stopped_by(&self, stop: Stop) -> Coach {
        Coach { stop, ..self.clone() }
    }

    pub(crate) fn stop(&self) -> &Stop {
        &self.stop
    }

    /// With a request's own limit, if it has one.
    pub(crate) fn within(&self, seconds: Option<f64>) -> Result<Coach> {
        let Some(seconds) = seconds else { return Ok(self.clone()) };
        if !(LEAST_SECONDS..=MOST_SECONDS).contains(&seconds) {
            return Err(Fault::Input(format!(
                "seconds must be from {LEAST_SECONDS} to {MOST_SECONDS}"
            )));
        }
        let time = Some(Duration::from_secs_f64(seconds));
        Ok(Coach { settings: Settings { time, ..self.settings.clone() }, ..self.clone() })
    }

    /// With a limit that makes answers repeatable.
    pub(crate) fn within_nodes(&self, nodes: u64) -> Coach {
        Coach {
            settings: Settings { nodes: Some(nodes), time: None, ..self.settings.clone() },
            ..self.clone()
        }
    }

    pub(crate) fn session<T>(&self, work: impl FnOnce(&mut Session) -> T) -> Result<T> {
        self.session_with(self.settings.clone(), work)
    }

    fn session_with<T>(
        &self,
        settings: Settings,
        work: impl FnOnce(&mut Session) -> T,
    ) -> Result<T> {
        let mut session = Session::new(self.host.clone(), settings).stopped_by(self.stop.clone());
        let result = work(&mut session);
        session.warn();
        session.check_judge().map_err(Fault::Outside).map(|()| result)
    }

    pub(crate) fn explain(&self, position: &Position, asked: Option<Move>) -> Result<Explanation> {
        self.session(|it| it.explain(position, asked, Job::default()))
    }

    pub(crate) fn assess(&self, position: &Position) -> Result<Assessment> {
        self.session(|it| it.assess(position, None, None))
    }

    /// Our own move, whoever is the judge. With no level it is at full strength.
    pub(crate) fn reply(&self, position: &Position, level: Option<Level>) -> Result<Option<Move>> {
        let settings = Settings { level, judge: None, ..self.settings.clone() };
        let decision = self.session_with(settings, |it| it.choose(position, Job::default()))?;
        Ok(decision.map(|it| it.narration.chosen()))
    }

    /// Of both sides. There is none if the work is stopped.
    pub(crate) fn review(
        &self,
        number: usize,
        game: Game,
        progress: impl FnMut(),
    ) -> Result<Option<Review>> {
        let settings = Settings { finds_sound_moves: true, ..self.settings.clone() };
        self.session_with(settings, |it| {
            it.review(number, game, Color::ALL.into_iter().rev().collect(), progress)
        })
    }
}

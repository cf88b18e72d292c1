//! What both protocols drive: the options, the lasting search, and the thinking.
//!
//! Input, thinking and a protocol's dialogue each have a thread, and the first two send events to
//! the last.

pub(crate) mod board;
mod job;
pub(crate) mod options;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use stratagem_core::Position;
use stratagem_core::text::LongLine;
use stratagem_lisp::Host;
use stratagem_search::Searcher;

use crate::{Progress, Settings};
pub(crate) use job::{Conclusion, SearchJob, SearchLimits};
use options::Options;

/// The numbered lines that a client sends.
pub trait Input: Iterator<Item = (usize, io::Result<String>)> + Send + 'static {}

impl<T: Iterator<Item = (usize, io::Result<String>)> + Send + 'static> Input for T {}

pub(crate) enum Event {
    Line(String),
    /// A line that is lost but for its first word.
    Unreadable {
        command: String,
        fault: String,
    },
    EndOfInput,
    Progress(Progress),
    /// The thinking has ended, and [`Engine::conclude`] has its result.
    Finished,
}

enum Message {
    Input(Event),
    /// With the number of the job, since an abandoned one may have left messages behind.
    Progress(u64, Progress),
    Finished(u64),
}

pub(crate) struct Engine {
    host: Host,
    pub settings: Settings,
    /// As the command line gave them. An option that is set to nothing goes back to these.
    first_settings: Settings,
    pub options: Options,
    searcher: Arc<Mutex<Searcher>>,
    /// Varies the book's moves from game to game.
    seed: u64,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    job: Option<SearchJob>,
    jobs_begun: u64,
}

impl Engine {
    pub fn new(host: Host, settings: Settings, input: impl Input) -> io::Result<Engine> {
        let ((sender, messages), options) = (mpsc::channel(), Options::at_level(settings.level));
        let searcher = options.searcher(&settings.weights).map_err(io::Error::other)?;
        let reader = sender.clone();
        std::thread::Builder::new().spawn(move || forward(input, &reader))?;
        let engine = Engine {
            host,
            first_settings: settings.clone(),
            settings,
            options,
            searcher: Arc::new(Mutex::new(searcher)),
            seed: fastrand::u64(..),
            sender,
            messages,
            job: None,
            jobs_begun: 0,
        };
        engine.prepare_tables();
        Ok(engine)
    }

    pub fn next_event(&mut self) -> Event {
        loop {
            match self.next_message() {
                Some(Message::Input(event)) => return event,
                Some(Message::Progress(number, progress)) if self.current(number).is_some() => {
                    return Event::Progress(progress);
                }
                Some(Message::Finished(number)) => {
                    if let Some(job) = self.current(number) {
                        job.is_finished = true;
                        return Event::Finished;
                    }
                }
                Some(Message::Progress(..)) => {}
                None => self.stop(),
            }
        }
    }

    /// None if the thinking's alarm goes first.
    fn next_message(&self) -> Option<Message> {
        match self.job.as_ref().and_then(|job| job.alarm) {
            Some(alarm) => {
                self.messages.recv_timeout(alarm.checked_duration_since(Instant::now())?).ok()
            }
            None => self.messages.recv().ok(),
        }
    }

    fn current(&mut self, number: u64) -> Option<&mut SearchJob> {
        self.job.as_mut().filter(|_| number == self.jobs_begun)
    }

    pub fn job(&self) -> Option<&SearchJob> {
        self.job.as_ref()
    }

    pub fn think(&mut self, position: &Position, limits: SearchLimits) -> io::Result<()> {
        self.abandon();
        self.jobs_begun += 1;
        self.job = Some(SearchJob::start(self, position, limits)?);
        Ok(())
    }

    /// Asks for the conclusion at once.
    pub fn stop(&mut self) {
        self.job.iter_mut().for_each(SearchJob::stop);
    }

    /// The opponent has played the move that was pondered on, and the clock now runs.
    pub fn start_clock(&mut self, time: Option<crate::clock::Allotment>) {
        self.job.iter_mut().for_each(|job| job.start_clock(time));
    }

    /// Ends the thinking, and waits until it has let go of the search.
    pub fn abandon(&mut self) {
        self.stop();
        self.job.take().map(SearchJob::conclude);
    }

    /// The result of the thinking, once it has finished.
    pub fn conclude(&mut self) -> Option<Conclusion> {
        self.job.take_if(|job| job.is_finished).map(SearchJob::conclude)
    }

    pub fn new_game(&mut self) {
        self.abandon();
        locked(&self.searcher).clear();
        self.seed = fastrand::u64(..);
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.abandon();
    }
}

fn forward(input: impl Input, sender: &Sender<Message>) {
    let event = |(number, line): (usize, io::Result<String>)| {
        line.map(Event::Line).unwrap_or_else(|fault| {
            let long = fault.get_ref().and_then(|cause| cause.downcast_ref::<LongLine>());
            let command = long.map(|line| line.first_word.clone()).unwrap_or_default();
            Event::Unreadable { command, fault: format!("line {number}: {fault}") }
        })
    };
    let mut events = input.map(event).chain([Event::EndOfInput]);
    // Nobody listens once the dialogue has ended.
    let _ = events.try_for_each(|event| sender.send(Message::Input(event)).ok());
}

fn locked(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes one line. Whatever a user's text holds, it stays one line.
pub(crate) fn send_line(output: &mut impl Write, line: &str) -> io::Result<()> {
    let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    output.write_all((line.replace(is_break, " ") + "\n").as_bytes())?;
    output.flush()
}

/// The first word of a text, and what follows it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

//! The handle by which the rest of the program uses the interpreter's thread.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use stratagem_core::Stop;
use stratagem_planner::Rulebook;

use crate::caller::{Caller, Request};
use crate::interpreter::Interpreter;
use crate::world::{Shared, World};
use crate::{Section, bindings};

/// Steel's compiler and its printing recurse on the native stack.
const STACK_BYTES: usize = 256 << 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScriptError(pub String);

pub(crate) enum Message {
    Job(Box<dyn FnOnce(&mut Interpreter) + Send>),
    Call(Box<Request>),
}

/// A Scheme environment with the built-in knowledge loaded. Clones share it.
#[derive(Clone)]
pub struct Host {
    sender: Sender<Message>,
    shared: Arc<Shared>,
}

impl Host {
    /// Starts an interpreter with the core bindings and those of other crates.
    pub fn start(extra: &[&'static Section]) -> Result<Host, ScriptError> {
        Host::start_from(extra, crate::built_in_scripts().collect())
    }

    /// With the patterns of `knowledge/` and none of the plans, which take most of the time to load.
    pub fn without_plans() -> Result<Host, ScriptError> {
        Host::start_from(&[], stratagem_knowledge::SCRIPTS.to_vec())
    }

    fn start_from(
        extra: &[&'static Section],
        scripts: Vec<(&'static str, &'static str)>,
    ) -> Result<Host, ScriptError> {
        let sections = bindings::SECTIONS.iter().chain(extra).copied().collect();
        let ((sender, messages), (ready, started)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("scheme".to_owned()).stack_size(STACK_BYTES);
        let spawned = thread.spawn(move || {
            let interpreter = Interpreter::new(sections, &scripts);
            let _ = ready.send(
                interpreter
                    .as_ref()
                    .map(|interpreter| interpreter.shared.clone())
                    .map_err(Clone::clone),
            );
            interpreter.into_iter().for_each(|interpreter| serve(interpreter, &messages));
        });
        spawned.map_err(|error| ScriptError(format!("Scheme could not be started: {error}")))?;
        Ok(Host { sender, shared: started.recv().map_err(|_| lost())?? })
    }

    fn send<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Interpreter) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (reply, answer) = mpsc::channel();
        // If the thread is gone, the receiver says so.
        let _ = self
            .sender
            .send(Message::Job(Box::new(move |interpreter| drop(reply.send(job(interpreter))))));
        answer
    }

    /// Evaluates text, and returns how its last value prints, unless that is void.
    pub fn evaluate(&self, name: &str, text: &str) -> Result<Option<String>, ScriptError> {
        let (name, text) = (name.to_owned(), text.to_owned());
        self.send(move |interpreter| interpreter.evaluate(&name, &text, None))
            .recv()
            .map_err(|_| lost())?
    }

    pub fn load(&self, path: &Path) -> Result<(), ScriptError> {
        self.load_within(path, Duration::MAX)
    }

    /// Loads a script, and stops it if it takes too long.
    pub fn load_within(&self, path: &Path, patience: Duration) -> Result<(), ScriptError> {
        let name = path.display().to_string();
        let text = stratagem_core::text::read_file(path)
            .map_err(|error| ScriptError(format!("cannot read {name}: {error}")))?;
        let file = Some(path.to_owned());
        match self
            .send(move |interpreter| interpreter.evaluate(&name, &text, file))
            .recv_timeout(patience)
        {
            Ok(result) => result.map(drop),
            Err(RecvTimeoutError::Disconnected) => Err(lost()),
            Err(RecvTimeoutError::Timeout) => {
                self.shared.is_stuck.store(true, Ordering::Relaxed);
                self.shared.controller.interrupt();
                Err(ScriptError(format!(
                    "{} was stopped after {} s of loading",
                    path.display(),
                    patience.as_secs()
                )))
            }
        }
    }

    /// Stops the evaluation under way. Definitions made so far stay.
    pub fn interrupt(&self) {
        self.shared.interrupted.raise();
        self.shared.controller.interrupt();
    }

    /// The flag that [`Host::interrupt`] raises. Each evaluation lowers it as it starts.
    pub fn interruption(&self) -> Stop {
        self.shared.interrupted.clone()
    }

    /// Every name that Scheme code can use, in order.
    pub fn names(&self) -> Vec<String> {
        self.send(|interpreter| interpreter.names()).recv().unwrap_or_default()
    }

    pub fn with_world<T>(&self, work: impl FnOnce(&mut World) -> T) -> T {
        work(&mut self.shared.world())
    }

    pub fn rulebook(&self) -> Arc<Rulebook> {
        self.shared.world().rulebook()
    }

    pub fn caller(&self) -> Caller {
        Caller::new(self.sender.clone(), self.shared.clone(), false)
    }
}

fn lost() -> ScriptError {
    ScriptError("the Scheme interpreter has stopped".to_owned())
}

fn serve(mut interpreter: Interpreter, messages: &Receiver<Message>) {
    for message in messages {
        interpreter.shared.controller.resume();
        match message {
            Message::Job(job) => job(&mut interpreter),
            Message::Call(request) if request.abandoned.is_raised() => {}
            Message::Call(request) => interpreter.answer(*request),
        }
        interpreter.shared.is_stuck.store(false, Ordering::Relaxed);
    }
}

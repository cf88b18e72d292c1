//! The handle by which the rest of the program uses the interpreter's thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use stratagem_core::Stop;
use stratagem_engine::{PlayerContext, ScriptHost};
use stratagem_planner::Scripts;
use stratagem_rules::Rulebook;

use crate::caller::{Caller, Request};
use crate::interpreter::Interpreter;
use crate::loading::Loading;
use crate::world::{Script, Shared, World};
use crate::{Section, SteelVal, bindings, help};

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
    pub(crate) sender: Sender<Message>,
    pub(crate) shared: Arc<Shared>,
    /// It is a task's, whose calls are answered by the script that started the task.
    pub(crate) is_nested: bool,
}

impl Host {
    /// Reads the built-in knowledge. Steel, with its bindings and those of a front end,
    /// starts only when a script is evaluated or called.
    pub fn start(extra: &[&'static Section]) -> Result<Host, ScriptError> {
        let data =
            [stratagem_knowledge::SCRIPTS, stratagem_plans::SCRIPTS, stratagem_models::SCRIPTS]
                .concat();
        let host = Host::start_from(extra, &data, stratagem_plans::PLANNERS.to_vec())?;
        // A mode has to be known by name before its script has run.
        host.with_world(|world| {
            world.knowledge_mut().planners.extend(stratagem_plans::MODES.map(str::to_owned))
        });
        Ok(host)
    }

    /// With the patterns of `knowledge/` and none of the plans, which take most of the time to read.
    pub fn without_plans() -> Result<Host, ScriptError> {
        Host::start_from(&[], stratagem_knowledge::SCRIPTS, Vec::new())
    }

    fn start_from(
        extra: &[&'static Section],
        data: &[Script],
        code: Vec<Script>,
    ) -> Result<Host, ScriptError> {
        let sections = bindings::SECTIONS.iter().chain(extra).copied().collect();
        let (shared, (sender, messages)) =
            (Arc::new(Shared::new(World::new(sections, data)?)), mpsc::channel());
        let thread = std::thread::Builder::new().name("scheme".to_owned()).stack_size(STACK_BYTES);
        let own = shared.clone();
        let spawned = thread.spawn(move || serve(&own, &code, &messages));
        spawned.map_err(|error| ScriptError(format!("Scheme could not be started: {error}")))?;
        Ok(Host { sender, shared, is_nested: false })
    }

    /// Starts Steel now, so that no clock is running when it does.
    pub fn wake(&self) -> Result<(), ScriptError> {
        if self.shared.controller.get().is_none() {
            // The wait ends when the job is dropped, which it is even if Steel fails.
            let _ = self.send(|_| ()).recv();
        }
        self.shared.controller.get().ok_or_else(lost)?.as_ref().map(drop).map_err(Clone::clone)
    }

    /// Has Steel start on its own thread, for work that will need it before long.
    pub fn wake_in_background(&self) {
        self.send(|_| ());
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
        let script = Loading::new(name, text, None).map_err(ScriptError)?;
        self.wake()?;
        self.send(|interpreter| evaluate(interpreter, script)).recv().map_err(|_| lost())?
    }

    /// What a name means.
    pub fn help(&self, name: &str) -> Result<String, String> {
        self.look_up(name, help::about)
    }

    /// The names that have some words in them or in their help.
    pub fn apropos(&self, words: &str) -> Result<String, String> {
        self.look_up(words, help::apropos)
    }

    /// Steel's own help can be read only on its thread.
    fn look_up(
        &self,
        text: &str,
        answer: fn(&World, &str) -> Result<String, String>,
    ) -> Result<String, String> {
        let text = text.to_owned();
        self.send(move |it| answer(&it.shared.world(), &text)).recv().map_err(|_| lost().0)?
    }

    /// Starts again from the built-in knowledge, so that what the scripts no longer define is gone.
    /// After a fault, all is as it was.
    pub fn reload(&self, scripts: &[PathBuf], patience: Duration) -> Result<(), ScriptError> {
        self.wake()?;
        let before = self.with_world(World::forget_scripts);
        let result = scripts.iter().try_for_each(|path| self.load_within(path, patience));
        result.inspect_err(|_| self.with_world(|world| world.restore(before)))
    }

    pub fn load(&self, path: &Path) -> Result<(), ScriptError> {
        self.load_within(path, Duration::MAX)
    }

    /// Loads a script, and stops it if it takes too long.
    pub fn load_within(&self, path: &Path, patience: Duration) -> Result<(), ScriptError> {
        let script = Loading::of_file(path).map_err(ScriptError)?;
        self.wake()?;
        match self.send(|interpreter| evaluate(interpreter, script)).recv_timeout(patience) {
            Ok(result) => result.map(drop),
            Err(RecvTimeoutError::Disconnected) => Err(lost()),
            Err(RecvTimeoutError::Timeout) => {
                self.shared.is_stuck.store(true, Ordering::Relaxed);
                self.shared.interrupt();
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
        self.shared.interrupt();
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
        Caller::new(self.clone(), None)
    }
}

impl ScriptHost for Host {
    fn rulebook(&self) -> Arc<Rulebook> {
        Host::rulebook(self)
    }

    fn scripts(&self, player: Arc<PlayerContext>) -> Box<dyn Scripts> {
        Box::new(Caller::new(self.clone(), Some(player)))
    }
}

fn evaluate(interpreter: &mut Interpreter, script: Loading) -> Result<Option<String>, ScriptError> {
    interpreter.shared.interrupted.lower();
    let value = interpreter.evaluate(script).map_err(ScriptError)?;
    Ok((!matches!(value, SteelVal::Void)).then(|| interpreter.shown(value)))
}

fn lost() -> ScriptError {
    ScriptError("the Scheme interpreter has stopped".to_owned())
}

fn serve(shared: &Arc<Shared>, code: &[Script], messages: &Receiver<Message>) {
    let Ok(first) = messages.recv() else { return };
    let started = Interpreter::new(shared.clone(), code);
    let controller = shared
        .controller
        .get_or_init(|| started.as_ref().map(Interpreter::controller).map_err(Clone::clone));
    let (Ok(mut interpreter), Ok(controller)) = (started, controller) else { return };
    for message in std::iter::once(first).chain(messages) {
        controller.resume();
        match message {
            Message::Job(job) => job(&mut interpreter),
            Message::Call(request) if request.abandoned.is_raised() => {}
            Message::Call(request) => interpreter.answer(*request),
        }
        shared.is_stuck.store(false, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_scripts_read_natively_are_what_steel_makes_of_them() {
        let native = Host::start(&[]).unwrap();
        assert!(native.rulebook().rules.len() > 100 && native.shared.controller.get().is_none());
        let evaluated = Host::start_from(&[], &[], crate::built_in_scripts().collect()).unwrap();
        let [native, evaluated] = [native, evaluated].map(|host| {
            host.wake().unwrap();
            host.with_world(|world| format!("{:#?}", (world.knowledge(), &world.origins)))
        });
        assert_eq!(native.lines().zip(evaluated.lines()).find(|(one, other)| one != other), None);
        assert_eq!(native.len(), evaluated.len());
    }
}

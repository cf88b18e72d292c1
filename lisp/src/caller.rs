//! Calls scripts' functions from another thread, behind a deadline.

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use shakmaty::{Move, Square};
use steel::SteelVal;
use stratagem_core::{Budget, Position, Stop, messages};
use stratagem_planner::{ScriptPlan, Scripts};

use crate::allowance::Allowance;
use crate::host::{Host, Message};
use crate::native::number_of;
use crate::values::{self, advice_from, wrap};
use crate::world::CALLBACKS;
use stratagem_engine::PlayerContext;

/// How long one call may take when only nodes are limited.
const PATIENCE: Duration = Duration::from_secs(10);
/// How often a wait looks at the clock and the stop flag.
pub(crate) const POLL: Duration = Duration::from_millis(2);
/// How long an interrupted script is given to unwind before it counts as stuck.
const GRACE: Duration = Duration::from_millis(20);

/// A Scheme function that a script has registered.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Callback {
    Guard(String),
    Source(String),
    Planner(String),
    Opponent,
}

impl fmt::Display for Callback {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Callback::Guard(rule) => write!(out, "the guard of the rule {rule}"),
            Callback::Source(name) => write!(out, "the knowledge source {name}"),
            Callback::Planner(name) => write!(out, "the planner {name}"),
            Callback::Opponent => write!(out, "the model of the opponent"),
        }
    }
}

/// A guard that accepts answers with one empty plan.
type Answer = Result<Vec<ScriptPlan>, String>;

pub(crate) struct Request {
    callback: Callback,
    position: Position,
    bindings: Vec<(String, Square)>,
    budget: Budget,
    spent: Arc<AtomicU64>,
    player: Option<Arc<PlayerContext>>,
    pub abandoned: Stop,
    reply: Sender<Answer>,
}

impl Request {
    pub fn allowance(&self) -> Allowance {
        Allowance {
            budget: self.budget.clone(),
            spent: self.spent.clone(),
            player: self.player.clone(),
        }
    }

    /// The function to call, and its arguments.
    pub fn call(&self) -> (SteelVal, Vec<SteelVal>) {
        let function = CALLBACKS.with_borrow(|callbacks| callbacks.get(&self.callback).cloned());
        let mut arguments = vec![wrap(self.position.clone())];
        if matches!(self.callback, Callback::Guard(_)) {
            arguments.push(values::bindings(&self.bindings));
        }
        (function.unwrap_or(SteelVal::Void), arguments)
    }

    pub fn answer(self, result: Result<SteelVal, String>) {
        let advice = |value: &SteelVal| {
            advice_from(value, &self.position)
                .map_err(|fault| format!("its answer is wrong: {fault}"))
        };
        let answer = result.and_then(|value| match (&self.callback, &value) {
            (_, SteelVal::BoolV(false)) => Ok(Vec::new()),
            (Callback::Guard(_), _) => Ok(vec![ScriptPlan::default()]),
            (Callback::Source(_), SteelVal::ListV(items)) => items.iter().map(advice).collect(),
            (Callback::Opponent, _) => likely_moves(&value, &self.position)
                .map_err(|fault| format!("its answer is wrong: {fault}")),
            _ => Ok(vec![advice(&value)?]),
        });
        // Nobody listens once the deadline has passed.
        let _ = self.reply.send(answer);
    }
}

fn likely_moves(value: &SteelVal, position: &Position) -> Answer {
    let malformed = |value| {
        format!("{} is not (move likelihood), with a number from 0 up", values::described(value))
    };
    let items = value.list().ok_or("it should be a list of (move likelihood)")?;
    let likely_move = |item| {
        let Some([played, number]) = SteelVal::list(item)
            .map(|pair| pair.iter().collect::<Vec<_>>())
            .and_then(|pair| <[_; 2]>::try_from(pair).ok())
        else {
            return Err(malformed(item));
        };
        let likelihood = number_of(number)
            .filter(|number| (0.0..1e30).contains(number))
            .ok_or_else(|| malformed(item))?;
        Ok(ScriptPlan { likelihood: likelihood as f32, ..advice_from(played, position)? })
    };
    items.iter().map(likely_move).collect()
}

/// The scripts as one decision sees them. A function that fails is reported once, and is not
/// called again for this decision.
pub struct Caller {
    host: Host,
    /// With none, scripts run for the world's player.
    player: Option<Arc<PlayerContext>>,
    failed: HashSet<Callback>,
    complaints: Vec<String>,
}

impl Caller {
    pub(crate) fn new(host: Host, player: Option<Arc<PlayerContext>>) -> Caller {
        Caller { host, player, failed: HashSet::new(), complaints: Vec::new() }
    }

    /// Writes what went wrong in scripts to the error output.
    pub fn warn(self) {
        self.complaints.iter().for_each(messages::warn);
    }

    fn ask(
        &mut self,
        callback: Callback,
        position: &Position,
        bindings: &[(String, Square)],
        budget: &mut Budget,
    ) -> Vec<ScriptPlan> {
        if self.failed.contains(&callback) || budget.is_out_of_time() {
            return Vec::new();
        }
        let (reply, answers) = mpsc::channel();
        let (spent, abandoned) = (Arc::new(AtomicU64::new(0)), Stop::default());
        let request = Request {
            callback: callback.clone(),
            position: position.clone(),
            bindings: bindings.to_vec(),
            budget: budget.share(100),
            spent: spent.clone(),
            player: self.player.clone(),
            abandoned: abandoned.clone(),
            reply,
        };
        let answer = self.exchange(request, &answers, &abandoned, budget);
        budget.charge(spent.load(Ordering::Relaxed));
        answer.unwrap_or_else(|fault| {
            self.complain(&format!("{callback}{} failed: {fault}", self.place_of(&callback)));
            self.failed.insert(callback);
            Vec::new()
        })
    }

    fn exchange(
        &self,
        request: Request,
        answers: &Receiver<Answer>,
        abandoned: &Stop,
        budget: &Budget,
    ) -> Answer {
        let _turn = (!self.host.is_nested)
            .then(|| self.host.shared.turn.lock().unwrap_or_else(PoisonError::into_inner));
        if self.host.shared.is_stuck.load(Ordering::Relaxed) {
            return Err("Scheme is still busy with a call that ran out of time".to_owned());
        }
        self.host.wake().map_err(|fault| fault.0)?;
        let gone = || "the evaluation was stopped".to_owned();
        let (started, is_planner) =
            (Instant::now(), matches!(request.callback, Callback::Planner(_)));
        self.host.sender.send(Message::Call(Box::new(request))).map_err(|_| gone())?;
        // A guard that happens to be running when the time ends has done nothing wrong.
        let is_late = || budget.is_out_of_time() && (is_planner || started.elapsed() > GRACE);
        while !(is_late() || (budget.deadline().is_none() && started.elapsed() > PATIENCE)) {
            match answers.recv_timeout(POLL) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(gone()),
            }
        }
        abandoned.raise();
        self.host.shared.is_stuck.store(true, Ordering::Relaxed);
        self.host.shared.interrupt();
        if answers.recv_timeout(GRACE) != Err(RecvTimeoutError::Timeout) {
            self.host.shared.is_stuck.store(false, Ordering::Relaxed);
        }
        Err("it ran out of time".to_owned())
    }

    fn place_of(&self, callback: &Callback) -> String {
        let (definer, name) = match callback {
            Callback::Guard(name) => ("define-rule", name),
            Callback::Source(name) => ("register-source!", name),
            Callback::Planner(name) => ("register-planner!", name),
            Callback::Opponent => return String::new(),
        };
        let world = self.host.shared.world();
        world
            .origin(definer, name)
            .map_or_else(String::new, |origin| format!(" ({}:{})", origin.file, origin.line))
    }
}

impl Scripts for Caller {
    fn guard(
        &mut self,
        rule: &str,
        position: &Position,
        bindings: &[(String, Square)],
        budget: &mut Budget,
    ) -> bool {
        !self.ask(Callback::Guard(rule.to_owned()), position, bindings, budget).is_empty()
    }

    fn source(&mut self, name: &str, position: &Position, budget: &mut Budget) -> Vec<ScriptPlan> {
        self.ask(Callback::Source(name.to_owned()), position, &[], budget)
    }

    fn planner(
        &mut self,
        name: &str,
        position: &Position,
        budget: &mut Budget,
    ) -> Option<ScriptPlan> {
        self.ask(Callback::Planner(name.to_owned()), position, &[], budget).pop()
    }

    fn has_opponent(&self) -> bool {
        self.host.shared.world().has_opponent
    }

    fn opponent(&mut self, position: &Position, budget: &mut Budget) -> Option<Vec<(Move, f32)>> {
        let advice =
            self.has_opponent().then(|| self.ask(Callback::Opponent, position, &[], budget))?;
        let likely: Vec<_> =
            advice.iter().map(|it| (it.line[0], it.likelihood)).filter(|it| it.1 > 0.0).collect();
        (!likely.is_empty()).then_some(likely)
    }

    fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    fn complain(&mut self, message: &str) {
        if !self.complaints.iter().any(|known| known == message) {
            self.complaints.push(message.to_owned());
        }
    }
}

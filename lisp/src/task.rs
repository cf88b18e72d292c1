//! Work that a script starts and that may call scripts in turn, such as `explain`. It runs on a
//! thread of its own while `#%drive` in the prelude answers its calls.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use steel::SteelVal;
use stratagem_core::{Budget, Position, Stop, messages};
use stratagem_engine::ScriptHost;
use stratagem_planner::{Inspector, NoScripts, Planner};
use stratagem_rules::Rulebook;

use crate::allowance::{self, Allowance};
use crate::caller::{POLL, Request};
use crate::host::{Host, Message};
use crate::values::{displayed, list, unwrap, wrap};
use crate::world::shared;
use crate::{Arguments, Native, NativeResult, ScriptValue, native};

/// Tasks inside tasks, as when a knowledge source explores. Each holds a thread.
const DEEPEST_TASKS: usize = 8;
const STACK_BYTES: usize = 16 << 20;

/// Makes the task's value. Scheme values cannot cross threads.
type Finish = Box<dyn FnOnce() -> NativeResult + Send>;

struct Running {
    calls: Receiver<Message>,
    worker: Option<JoinHandle<(u64, Finish)>>,
    /// The call being answered, and the allowance to go back to after it.
    pending: Option<(Box<Request>, Option<Allowance>)>,
    stop: Stop,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

#[derive(Clone)]
struct Task {
    running: Rc<RefCell<Running>>,
    _census: Rc<()>,
}

thread_local! {
    static CENSUS: Rc<()> = Rc::new(());
}

impl PartialEq for Task {
    fn eq(&self, other: &Task) -> bool {
        Rc::ptr_eq(&self.running, &other.running)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("#<task>")
    }
}

impl ScriptValue for Task {
    const KIND: &'static str = "a task";
}

/// Starts work within the given limits, and within what the player on move has left. The work
/// returns the nodes that it spent, and a function that makes its Scheme value.
pub(crate) fn start_task<F>(
    nodes: Option<u64>,
    time: Option<Duration>,
    work: impl FnOnce(Host, Budget) -> (u64, F) + Send + 'static,
) -> NativeResult
where
    F: FnOnce() -> NativeResult + Send + 'static,
{
    let census = CENSUS.with(Rc::clone);
    let left = allowance::left();
    if left.is_some() && Rc::strong_count(&census) > DEEPEST_TASKS + 1 {
        return Err(format!("explorations are nested more than {DEEPEST_TASKS} deep"));
    }
    // The script needs a little of the player's time after the task has ended.
    let outer_deadline = left.as_ref().and_then(|left| left.share(90).deadline());
    let deadline = time
        .and_then(|time| Instant::now().checked_add(time))
        .into_iter()
        .chain(outer_deadline)
        .min();
    let stop = Stop::default();
    let budget = Budget::new(nodes, deadline, stop.clone())
        .at_most(left.map_or(u64::MAX, |left| left.remaining()));
    let (sender, calls) = mpsc::channel();
    let host = Host { sender, shared: shared(), is_nested: true };
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let (spent, finish) = work(host, budget);
        (spent, Box::new(finish) as Finish)
    });
    let worker = Some(worker.map_err(|error| error.to_string())?);
    Ok(wrap(Task {
        running: Rc::new(RefCell::new(Running { calls, worker, pending: None, stop })),
        _census: census,
    }))
}

/// Starts a task of the planner's on a position.
pub(crate) fn start_planner<F>(
    position: Position,
    (nodes, time): (Option<u64>, Option<Duration>),
    work: impl FnOnce(&Rulebook, Planner) -> (u64, F) + Send + 'static,
) -> NativeResult
where
    F: FnOnce() -> NativeResult + Send + 'static,
{
    let player = allowance::player();
    start_task(nodes, time, move |host, budget| {
        let (book, mut scripts) = (host.rulebook(), host.scripts(player));
        let result = work(&book, Planner::new(&book, &mut *scripts, &position, budget));
        scripts.take_complaints().iter().for_each(messages::warn);
        result
    })
}

/// Puts a short question to the rules. Unless they may call Scheme, that needs no thread, and
/// the answer stands in for its task.
pub(crate) fn start_glance<F>(
    position: Position,
    nodes: u64,
    work: impl FnOnce(Inspector) -> (u64, F) + Send + 'static,
) -> NativeResult
where
    F: FnOnce() -> NativeResult + Send + 'static,
{
    let book = shared().world().rulebook();
    if book.calls_scripts() {
        return start_planner(position, (Some(nodes), None), |_, planner| work(planner.into()));
    }
    let unlimited = || Budget::new(None, None, shared().interrupted.clone());
    let budget = allowance::left().unwrap_or_else(unlimited).at_most(nodes);
    let (spent, finish) = work(Planner::new(&book, &mut NoScripts, &position, budget).into());
    allowance::charge(spent);
    finish()
}

fn next_call(arguments: &Arguments) -> NativeResult {
    let Some(task) = unwrap::<Task>(&arguments.0[0]) else { return Ok(SteelVal::BoolV(false)) };
    let mut running = task.running.borrow_mut();
    loop {
        if shared().interrupted.is_raised()
            || allowance::left().is_some_and(|left| left.is_out_of_time())
        {
            running.stop.raise();
        }
        match running.calls.recv_timeout(POLL) {
            Ok(Message::Call(request)) => {
                let (function, arguments) = request.call();
                let outer = allowance::replace(Some(request.allowance()));
                running.pending = Some((request, outer));
                return Ok(list(std::iter::once(function).chain(arguments)));
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(SteelVal::BoolV(false)),
            Ok(Message::Job(_)) | Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

fn finish_call(arguments: &Arguments, result: NativeResult) -> NativeResult {
    if let Some((request, outer)) = arguments.value::<Task>(0)?.running.borrow_mut().pending.take()
    {
        allowance::replace(outer);
        request.answer(result);
    }
    Ok(SteelVal::Void)
}

fn result(arguments: &Arguments) -> NativeResult {
    let Some(task) = unwrap::<Task>(&arguments.0[0]) else { return Ok(arguments.0[0].clone()) };
    let worker = task.running.borrow_mut().worker.take();
    let (spent, finish) = worker.and_then(|worker| worker.join().ok()).ok_or("internal fault")?;
    allowance::charge(spent);
    finish()
}

pub(crate) const NATIVES: &[Native] = &[
    native("(#%next-call task)", "", next_call),
    native("(#%answer-call task value)", "", |arguments| {
        finish_call(arguments, Ok(arguments.0[1].clone()))
    }),
    native("(#%fail-call task message)", "", |arguments| {
        finish_call(arguments, Err(displayed(&arguments.0[1])))
    }),
    native("(#%task-result task)", "", result),
];

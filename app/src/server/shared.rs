//! What all requests share, and how their work gets off the server's thread.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Json;
use axum::extract::State;
use serde_json::Value;
use stratagem_core::Stop;
use stratagem_engine::parallel;
use tokio::sync::Semaphore;

use super::background::Activity;
use crate::library::Library;
use crate::{Coach, Fault, Result};

/// Questions that are being thought about, or wait for that.
const MOST_QUESTIONS: usize = 16;
const MOST_IDLE_CONNECTIONS: usize = 4;

pub type App = State<Arc<Shared>>;
pub type Reply = Result<Json<Value>>;

pub struct Shared {
    path: PathBuf,
    pub coach: Coach,
    pub scripts: Vec<PathBuf>,
    idle: Mutex<Vec<Library>>,
    activity: Mutex<Activity>,
    queue: Arc<Semaphore>,
    thinkers: Arc<Semaphore>,
    /// For work that holds a whole collection in memory.
    bulk: Arc<Semaphore>,
}

/// A request's future is dropped when its client goes away, and this with it.
struct Cancel(Stop);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.raise();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(std::io::Error::other)?
}

impl Shared {
    pub fn new(path: PathBuf, coach: Coach, scripts: Vec<PathBuf>) -> Result<Shared> {
        let (idle, activity) = (Mutex::new(vec![Library::open(&path)?]), Mutex::default());
        let [queue, thinkers, bulk] = [MOST_QUESTIONS, parallel::cores().clamp(3, 4), 1]
            .map(|it| Arc::new(Semaphore::new(it)));
        Ok(Shared { path, coach, scripts, idle, activity, queue, thinkers, bulk })
    }

    pub fn activity(&self) -> MutexGuard<'_, Activity> {
        locked(&self.activity)
    }

    /// Whether a person is waiting for the engine.
    pub fn is_thinking(&self) -> bool {
        self.queue.available_permits() < MOST_QUESTIONS
    }

    pub fn with_library<T>(&self, work: impl FnOnce(&mut Library) -> Result<T>) -> Result<T> {
        let idle = locked(&self.idle).pop();
        let mut library = idle.map_or_else(|| Library::open(&self.path), Ok)?;
        let (result, mut idle) = (work(&mut library), locked(&self.idle));
        idle.push(library);
        idle.truncate(MOST_IDLE_CONNECTIONS);
        result
    }

    pub async fn library<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Library) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let shared = self.clone();
        blocking(move || shared.with_library(work)).await
    }

    /// Work for the engine, which stops when nobody waits for it any more.
    pub async fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Coach) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let full = |_| Fault::Busy("too many questions are waiting; ask again in a moment");
        let place = self.queue.clone().try_acquire_owned().map_err(full)?;
        let (turn, cancel) = (self.thinkers.clone().acquire_owned().await, Cancel(Stop::default()));
        let coach = self.coach.stopped_by(cancel.0.clone());
        blocking(move || {
            let _held = (place, turn);
            work(&coach)
        })
        .await
    }

    pub fn bulk_turn(&self) -> Result<tokio::sync::OwnedSemaphorePermit> {
        self.bulk.clone().try_acquire_owned().map_err(|_| {
            Fault::Busy(
                "an import, an export or a worksheet is under way; try again when it is done",
            )
        })
    }
}

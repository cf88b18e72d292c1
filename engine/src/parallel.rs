//! Divides work among threads, with results that do not depend on how many there are.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};

/// So many results for each thread may wait for an earlier one, which bounds the memory.
const WAITING_PER_THREAD: usize = 8;
/// The planner and the search both recurse.
const STACK_BYTES: usize = 16 << 20;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Works on items in several threads, and hands over the results in the order of the items.
pub fn in_order<I, T: Send, E: From<io::Error>>(
    items: impl Iterator<Item = I> + Send,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (items, threads) = (Mutex::new(items.fuse()), threads.clamp(1, 4 * cores()));
    std::thread::scope(|scope| {
        let (queue, promises) = mpsc::sync_channel(threads * WAITING_PER_THREAD);
        for queue in vec![queue; threads] {
            let (items, work) = (&items, &work);
            let next = move || {
                // The place in the queue is taken under the same lock as the item.
                let mut items = items.lock().ok()?;
                let (item, (result, promise)) = (items.next()?, mpsc::sync_channel(1));
                queue.send(promise).ok().map(|()| (item, result))
            };
            let serve = move || {
                std::iter::from_fn(next).all(|(item, result)| result.send(work(item)).is_ok())
            };
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve)?;
        }
        promises
            .into_iter()
            .try_for_each(|promise| consume(promise.recv().map_err(io::Error::other)?))
    })
}

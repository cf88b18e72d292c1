//! Divides work among threads and among processes.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::{Mutex, mpsc};

use anyhow::Result;
use clap::Args;

/// So many results for each thread may wait for an earlier one, which bounds the memory.
const WAITING_PER_THREAD: usize = 8;
/// The explorer and the search both recurse.
const STACK_BYTES: usize = 16 << 20;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Works on items in several threads, and hands over the results in the order of the items.
pub fn in_order<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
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
        promises.into_iter().try_for_each(|promise| consume(promise.recv()?))
    })
}

#[derive(Args)]
pub struct ShareOptions {
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do only the Kth of N parts of the work: games K, K+N, K+2N and so on of each file
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl ShareOptions {
    pub fn threads(&self) -> usize {
        self.jobs.map_or_else(cores, NonZeroUsize::get)
    }

    /// Whether a game, numbered from 1, belongs to this process.
    pub fn has(&self, number: usize) -> bool {
        self.shard.is_none_or(|Shard { part, parts }| (number - 1) % parts == part - 1)
    }

    pub fn is_whole(&self) -> bool {
        self.shard.is_none()
    }
}

#[derive(Clone, Copy)]
struct Shard {
    part: usize,
    parts: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
        let numbers = numbers.filter(|&(part, parts)| (1..=parts).contains(&part));
        numbers.map(|(part, parts)| Shard { part, parts }).ok_or("expected K/N, with K from 1 to N")
    }
}

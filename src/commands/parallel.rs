//! Divides work among threads and among processes.

use std::num::NonZeroUsize;
use std::str::FromStr;

use clap::Args;
pub use stratagem_engine::parallel::cores;

/// Works on items in several threads, and hands over the results in the order of the items.
pub fn in_order<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
    consume: impl FnMut(T) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    stratagem_engine::parallel::in_order(items, threads, work, consume)
}

#[derive(Args)]
pub struct ShareOptions {
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do only the Kth of N parts of the work: the games of each file, or the islands, with the numbers K, K+N, K+2N and so on
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl ShareOptions {
    pub fn threads(&self) -> usize {
        self.jobs.map_or_else(cores, NonZeroUsize::get).min(4 * cores())
    }

    /// Whether a game, numbered from 1, belongs to this process.
    pub fn has(&self, number: usize) -> bool {
        self.shard.is_none_or(|Shard { part, parts }| (number - 1) % parts == part - 1)
    }

    pub fn part(&self) -> (u64, u64) {
        self.shard.map_or((1, 1), |Shard { part, parts }| (part as u64, parts as u64))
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

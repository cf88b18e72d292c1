//! The hash table of positions already searched.

use std::time::Instant;

use shakmaty::Move;
use stratagem_core::Budget;

const ENTRIES_PER_SECOND: f64 = 400_000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Upper,
    Exact,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub best: Option<Move>,
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }
}

pub struct Table(Vec<Option<Entry>>);

impl Table {
    /// A table big enough for a budget, up to 24 MB. Clearing a larger one would waste its time.
    pub fn for_budget(budget: &Budget) -> Table {
        let time = budget.deadline().map(|end| end.saturating_duration_since(Instant::now()));
        let in_time =
            time.map_or(u64::MAX, |time| (time.as_secs_f64() * ENTRIES_PER_SECOND) as u64);
        let nodes = budget.remaining().min(in_time);
        Table(vec![None; nodes.clamp(1 << 8, 1 << 20).next_power_of_two() as usize])
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.index(key)].filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        self.0[index] = Some(entry);
    }
}

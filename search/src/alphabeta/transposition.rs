//! The transposition table (TT). Threads share it without locks: a torn entry is no worse than a
//! collision, and its move is checked for legality before it is played.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use crate::board::PackedMove;
use crate::score::MIN_TABLEBASE_WIN;

const BUCKET_SIZE: usize = 3;
const AGES: u8 = 32;
/// For replacement, an entry loses this much depth with each search since it was stored.
const DEPTH_PER_AGE: i32 = 4;
/// A new result replaces one for the same position unless it is this much shallower.
const REPLACEMENT_DEPTH_MARGIN: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Only the static evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct TtEntry {
    pub best: PackedMove,
    pub score: i32,
    pub evaluation: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on the principal variation.
    pub was_pv: bool,
}

impl Bound {
    pub fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }

    /// Whether a score with this bound tells on which side of a value the truth lies.
    #[inline(always)]
    pub fn decides(self, score: i32, value: i32) -> bool {
        let needed = if score >= value { Bound::Lower } else { Bound::Upper };
        self as u8 & needed as u8 != 0
    }
}

/// Half a cache line.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    entries: [AtomicU64; BUCKET_SIZE],
    key_checks: [AtomicU16; BUCKET_SIZE],
}

impl Bucket {
    /// All checks are compared, since which one fits cannot be predicted.
    #[inline(always)]
    fn slot_of(&self, key: u64) -> Option<usize> {
        let fits =
            |slot: usize| u32::from(self.key_checks[slot].load(Relaxed) == key as u16) << slot;
        let slot = (0..BUCKET_SIZE).map(fits).sum::<u32>().trailing_zeros() as usize;
        (slot < BUCKET_SIZE).then_some(slot)
    }
}

pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Default for TranspositionTable {
    fn default() -> TranspositionTable {
        TranspositionTable { buckets: vec![Bucket::default()], age: 1 }
    }
}

impl TranspositionTable {
    pub fn of_bytes(bytes: usize) -> Option<TranspositionTable> {
        let (mut table, count) =
            (TranspositionTable::default(), (bytes / size_of::<Bucket>()).max(1));
        table.buckets.try_reserve_exact(count - 1).ok()?;
        crate::processor::prefer_large_pages(table.buckets.spare_capacity_mut());
        table.buckets.resize_with(count, Bucket::default);
        Some(table)
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 1;
    }

    pub fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// UCI's `hashfull`: the thousandths that the present search has written, from a sample.
    pub fn usage(&self) -> usize {
        let sample = &self.buckets[..self.buckets.len().min(300)];
        let words = sample.iter().flat_map(|bucket| &bucket.entries).map(|word| word.load(Relaxed));
        1000 * words.filter(|&word| word != 0 && self.relative_age(word) == 0).count()
            / (BUCKET_SIZE * sample.len())
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::processor::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let bucket = self.bucket(key);
        let slot = bucket.slot_of(key)?;
        let word = bucket.entries[slot].load(Relaxed);
        (word != 0).then(|| TtEntry {
            best: PackedMove(word as u16),
            score: with_mate_distance_shifted(i32::from((word >> 16) as i16), -(ply as i32)),
            evaluation: i32::from((word >> 32) as i16),
            depth: depth_of(word),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(word >> 56) as usize & 3],
            was_pv: word >> 58 & 1 == 1,
        })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let word = |slot: usize| bucket.entries[slot].load(Relaxed);
        let priority =
            |&slot: &usize| depth_of(word(slot)) - DEPTH_PER_AGE * self.relative_age(word(slot));
        let same = bucket.slot_of(key);
        if let Some(old) = same.map(word) {
            let is_deeper = depth_of(old)
                >= entry.depth + REPLACEMENT_DEPTH_MARGIN + 2 * i32::from(entry.was_pv);
            if is_deeper && entry.bound != Bound::Exact && self.relative_age(old) == 0 {
                return;
            } else if entry.best == PackedMove::NONE {
                entry.best = PackedMove(old as u16);
            }
        }
        let slot = same.or_else(|| (0..BUCKET_SIZE).min_by_key(priority)).unwrap_or(0);
        let flags = entry.bound as u8 | u8::from(entry.was_pv) << 2 | self.age << 3;
        let word = u64::from(entry.best.0)
            | u64::from(with_mate_distance_shifted(entry.score, ply as i32) as u16) << 16
            | u64::from(entry.evaluation as u16) << 32
            | u64::from(entry.depth as u8) << 48
            | u64::from(flags) << 56;
        bucket.entries[slot].store(word, Relaxed);
        bucket.key_checks[slot].store(key as u16, Relaxed);
    }

    #[inline(always)]
    fn relative_age(&self, word: u64) -> i32 {
        i32::from(self.age.wrapping_sub((word >> 59) as u8) % AGES)
    }
}

#[inline(always)]
fn depth_of(word: u64) -> i32 {
    i32::from((word >> 48) as u8)
}

/// Mate score adjustment: the table counts the distance to a win from the node, and the search from
/// the root.
#[inline(always)]
fn with_mate_distance_shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= MIN_TABLEBASE_WIN { score + plies * score.signum() } else { score }
}

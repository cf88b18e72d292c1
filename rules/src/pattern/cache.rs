//! Memoises what patterns work out on one board, so that rules and moves share it.
//!
//! It works like a transposition table: entries are found by a 64-bit key, and a new one replaces
//! whatever was in its place. The board's number is part of the key, so nothing is ever cleared.

use std::cell::Cell;
use std::rc::Rc;

use shakmaty::Bitboard;

use super::AttackTables;

/// Enough for the entries of a board, and small enough to stay near the processor.
const INDEX_BITS: u32 = 11;
/// An odd number with well-mixed bits: 2⁶⁴ over the golden ratio.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// For a set, the squares that have been asked about.
    known: Bitboard,
    value: u64,
}

struct CacheTable {
    entries: [Cell<Entry>; 1 << INDEX_BITS],
    boards: Cell<u64>,
}

/// One board's view of its thread's table.
pub(super) struct Cache {
    table: Rc<CacheTable>,
    tables: u64,
}

thread_local! {
    static TABLE: Rc<CacheTable> =
        Rc::new(CacheTable { entries: std::array::from_fn(|_| Cell::default()), boards: Cell::new(0) });
}

impl Cache {
    pub fn new() -> Cache {
        let mut cache = Cache { table: TABLE.with(Rc::clone), tables: 0 };
        cache.forget();
        cache
    }

    #[inline]
    pub fn forget(&mut self) {
        self.tables = self.table.boards.get().wrapping_add(MIXER);
        self.table.boards.set(self.tables);
    }

    #[inline]
    fn probe(&self, key: u64) -> (&Cell<Entry>, Entry) {
        let key = key ^ self.tables;
        let place = &self.table.entries[(key.wrapping_mul(MIXER) >> (64 - INDEX_BITS)) as usize];
        (
            place,
            if place.get().key == key { place.get() } else { Entry { key, ..Entry::default() } },
        )
    }
}

impl AttackTables {
    #[inline]
    pub(super) fn cached(&self, key: u64, work_out: impl FnOnce() -> i32) -> i32 {
        let (place, entry) = self.cache.probe(key);
        if entry.known.any() {
            return entry.value as i32;
        }
        let value = work_out();
        self.store(place, Entry { known: Bitboard::FULL, value: value as u64, ..entry });
        value
    }

    /// The candidates that are in a set, of which only those not yet asked about are worked out.
    #[inline]
    pub(super) fn cached_set(
        &self,
        key: u64,
        candidates: Bitboard,
        work_out: impl FnOnce(Bitboard) -> Bitboard,
    ) -> Bitboard {
        let (place, mut entry) = self.cache.probe(key);
        let new = candidates & !entry.known;
        if new.any() {
            entry.value |= work_out(new).0;
            self.store(place, Entry { known: entry.known | new, ..entry });
        }
        candidates & Bitboard(entry.value)
    }

    /// The answer of a pattern that was cut short would mislead the others.
    #[inline]
    fn store(&self, place: &Cell<Entry>, entry: Entry) {
        if !self.fuel.is_empty() {
            place.set(entry);
        }
    }
}

//! Polyglot's format: records of 16 bytes, sorted by the hash of their position.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position as _, Role, Square};
use stratagem_core::Position;
use stratagem_core::notation::origin;

use super::BookError;

const RECORD_BYTES: usize = 16;
/// A book is checked whole and kept in memory. Large public books have a few hundred megabytes.
const MAX_FILE_BYTES: u64 = 1 << 30;
const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];

/// The key, the move and the weight, all big-endian, and four bytes that nobody uses.
type Record = [u8; RECORD_BYTES];

/// The default is an empty book.
#[derive(Debug, Default)]
pub struct Book {
    bytes: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BookEntry {
    pub played: Move,
    /// A move of no weight is never picked.
    pub weight: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    /// The move of most weight.
    Best,
    /// At random, in proportion to weight. The same seed and position give the same move.
    Weighted { seed: u64 },
}

impl Book {
    pub fn open(path: &Path) -> Result<Book, BookError> {
        let book = read_bytes(path).and_then(Book::from_bytes);
        book.map_err(|cause| BookError::new("book", path, cause))
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, String> {
        let damaged = |sign| Err(format!("it is damaged or no Polyglot book: {sign}"));
        let (records, rest) = bytes.as_chunks::<RECORD_BYTES>();
        if bytes.is_empty() {
            damaged("it is empty".to_owned())
        } else if !rest.is_empty() {
            damaged(format!("its {} bytes are not whole entries of 16", bytes.len()))
        } else if let Some(index) = records.windows(2).position(|two| key(&two[0]) > key(&two[1])) {
            damaged(format!("entry {} is out of order", index + 2))
        } else {
            Ok(Book { bytes })
        }
    }

    /// From each entry's key, move code and weight.
    pub(super) fn from_entries(mut entries: Vec<(u64, u16, u16)>) -> Book {
        entries.sort_unstable_by_key(|&(key, code, weight)| (key, Reverse(weight), code));
        let record = |(key, code, weight): (u64, u16, u16)| {
            (u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight) << 32)
                .to_be_bytes()
        };
        Book { bytes: entries.into_iter().flat_map(record).collect() }
    }

    /// The content of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it lists each move of another book, at whatever weight.
    pub fn covers(&self, other: &Book) -> bool {
        let own: HashSet<&[u8]> = self.keys_and_moves().collect();
        other.keys_and_moves().all(|entry| own.contains(entry))
    }

    fn keys_and_moves(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(RECORD_BYTES).map(|record| &record[..10])
    }

    pub fn entry_count(&self) -> usize {
        self.bytes.len() / RECORD_BYTES
    }

    /// The legal moves that the book has for a position, most weight first.
    pub fn entries(&self, position: &Position) -> Vec<BookEntry> {
        let mut entries: Vec<BookEntry> = self.decoded(position).flatten().collect();
        entries.sort_by_key(|entry| Reverse(entry.weight));
        entries
    }

    /// How many of a position's entries are no legal move: a sign of damage.
    pub fn illegal_entries(&self, position: &Position) -> usize {
        self.decoded(position).filter(Option::is_none).count()
    }

    /// A move of the book that is among the `allowed`, if there is one.
    pub fn pick(&self, position: &Position, allowed: &[Move], pick: Pick) -> Option<Move> {
        let mut entries = self.entries(position);
        entries.retain(|entry| entry.weight > 0 && allowed.contains(&entry.played));
        let total: u64 = entries.iter().map(|entry| u64::from(entry.weight)).sum();
        let ticket = match pick {
            Pick::Weighted { seed } if total > 0 => {
                fastrand::Rng::with_seed(seed ^ position.key()).u64(..total)
            }
            _ => 0,
        };
        let mut passed = 0;
        let holder = entries.into_iter().find(|entry| {
            passed += u64::from(entry.weight);
            ticket < passed
        });
        holder.map(|entry| entry.played)
    }

    fn decoded(&self, position: &Position) -> impl Iterator<Item = Option<BookEntry>> {
        let (records, wanted) = (self.bytes.as_chunks().0, key_of(position.chess()));
        let first = records.partition_point(|record| key(record) < wanted);
        records[first..].iter().take_while(move |record| key(record) == wanted).map(|record| {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([record[at], record[at + 1]]));
            Some(BookEntry { played: decode(position.chess(), code)?, weight })
        })
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let read = || -> std::io::Result<Option<Vec<u8>>> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let size = file.metadata()?.len();
        if size > MAX_FILE_BYTES {
            return Ok(None);
        }
        // A device has no size, and might never end.
        file.take(size).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    };
    read().map_err(|error| error.to_string())?.ok_or_else(|| "it is larger than 1 GiB".to_owned())
}

fn key(record: &Record) -> u64 {
    (u128::from_be_bytes(*record) >> 64) as u64
}

/// Unlike the repetition rule, Polyglot counts an en passant capture even by a pinned pawn.
pub(super) fn key_of(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// Polyglot writes castling as the king taking its rook, which is shakmaty's `to` as well.
pub(super) fn encode(played: Move) -> u16 {
    let promotion = PROMOTIONS.iter().position(|&role| role == played.promotion()).unwrap_or(0);
    (promotion as u16) << 12 | (origin(played) as u16) << 6 | played.to() as u16
}

/// Some books write castling as the king's own step, so that is read too.
fn decode(chess: &Chess, code: u16) -> Option<Move> {
    let [from, to] = [code >> 6, code].map(|bits| Square::new(u32::from(bits) % 64));
    let promotion = *PROMOTIONS.get(usize::from(code >> 12))?;
    UciMove::Normal { from, to, promotion }.to_move(chess).ok()
}

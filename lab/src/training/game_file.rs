//! Games of self-play, and their file.
//!
//! The file is the line `stratagem games 1`, the length that has reached the disk (8 bytes), and
//! records: first the [`DatagenConfig`], then the games. A record is its length and CRC-32 (4 bytes each)
//! and its value in postcard's encoding. Numbers are little-endian. A file that ends before the
//! stated length was cut short, and is refused. Past it, only a record that a kill tore is dropped.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shakmaty::Chess;
use stratagem_core::checksummed::{FileError, Format};
use stratagem_core::files::Lock;
use stratagem_search::board::{Board, PackedMove};

pub const FORMAT: Format = Format { name: "games", version: 1 };
/// Far above a game that runs to the limit of plies with every move's visits.
const LARGEST_RECORD: u32 = 1 << 22;
const TIME_BETWEEN_SYNCS: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DatagenMode {
    Search,
    Mcts,
}

/// All that decides the games of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DatagenConfig {
    pub player: DatagenMode,
    pub seed: u64,
    pub nodes: u64,
    /// The Kth of N.
    pub shard: (u64, u64),
    /// A checksum of the weights or the network that played.
    pub weights: u32,
}

/// From the usual start. Moves are packed as the search packs them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Moves that were drawn at random.
    pub opening: Vec<u16>,
    pub turns: Vec<MoveRecord>,
    /// For White: 1, 0 or -1.
    pub result: i8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveRecord {
    pub played: u16,
    /// For the mover: centipawns from the search, or thousandths of a win from the tree search.
    pub score: i16,
    /// The moves that the tree search visited, and how often.
    pub visits: Vec<(u16, u32)>,
}

impl GameRecord {
    /// The board before each move, those of the opening included, as far as the moves are legal.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let moves = self.opening.iter().copied().chain(self.turns.iter().map(|turn| turn.played));
        moves.map(PackedMove).scan(Board::from(&Chess::default()), |board, played| {
            let before = Some(*board)
                .filter(|board| board.is_pseudo_legal(played) && board.is_legal(played))?;
            board.play(played);
            Some(before)
        })
    }
}

pub struct GameReader {
    path: PathBuf,
    source: BufReader<File>,
    /// Where the next record begins.
    offset: u64,
    synced: u64,
}

impl GameReader {
    pub fn open(path: &Path) -> Result<(GameReader, DatagenConfig), FileError> {
        let fault = |cause: String| FileError::new(path, cause);
        let file = File::open(path).map_err(|cause| fault(cause.to_string()))?;
        let length = file.metadata().map_err(|cause| fault(cause.to_string()))?.len();
        let (mut source, mut synced) = (BufReader::new(file), [0; 8]);
        FORMAT.read_header(&mut source).map_err(fault)?;
        if source.read_exact(&mut synced).is_err() || length < u64::from_le_bytes(synced) {
            return Err(fault("it is cut short".to_owned()));
        }
        let (offset, synced) = (FORMAT.header().len() as u64 + 8, u64::from_le_bytes(synced));
        let mut reader = GameReader { path: path.to_owned(), source, offset, synced };
        let config = reader.record().ok_or_else(|| reader.damage())?;
        Ok((reader, config))
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The game at an offset that this file has given, or else the next. It must be there.
    pub fn game_at(&mut self, offset: Option<u64>) -> Result<GameRecord, FileError> {
        if let Some(offset) = offset {
            self.source
                .seek(SeekFrom::Start(offset))
                .map_err(|cause| FileError::new(&self.path, cause))?;
            self.offset = offset;
        }
        self.record().ok_or_else(|| self.damage())
    }

    pub fn next_game(&mut self) -> Result<Option<GameRecord>, FileError> {
        match self.record() {
            None if self.offset < self.synced => Err(self.damage()),
            game => Ok(game),
        }
    }

    fn damage(&self) -> FileError {
        FileError::new(&self.path, format!("it is damaged near byte {}", self.offset))
    }

    fn record<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut words = [[0; 4]; 2];
        self.source.read_exact(words.as_flattened_mut()).ok()?;
        let [length, checksum] = words.map(u32::from_le_bytes);
        let mut bytes = vec![0; (length <= LARGEST_RECORD).then_some(length)? as usize];
        self.source.read_exact(&mut bytes).ok().filter(|()| crc32fast::hash(&bytes) == checksum)?;
        let value = postcard::from_bytes(&bytes).ok()?;
        self.offset += 8 + u64::from(length);
        Some(value)
    }
}

/// Adds games to a file, which it holds against other writers.
pub struct GameWriter {
    path: PathBuf,
    file: File,
    _lock: Lock,
    last_sync: Instant,
    pub games: u64,
    pub positions: u64,
}

impl GameWriter {
    /// Makes the file, or goes on after the last whole game of one with the same origin.
    pub fn open(path: &Path, config: &DatagenConfig) -> Result<GameWriter, FileError> {
        let fault = |cause: io::Error| FileError::new(path, cause);
        let lock = Lock::take(path).map_err(fault)?;
        if path.metadata().map_or(true, |file| file.len() == 0) {
            let (header, first) = (FORMAT.header().into_bytes(), framed(config));
            let length = ((header.len() + 8 + first.len()) as u64).to_le_bytes().to_vec();
            lock.replace(&[header, length, first].concat()[..]).map_err(fault)?;
        }
        let file = OpenOptions::new().write(true).open(path).map_err(fault)?;
        let (mut reader, found) = GameReader::open(path)?;
        if found != *config {
            let cause = "its games have another mode, seed, shard, weights or number of nodes; \
                repeat that call, or choose another --out";
            return Err(FileError::new(path, cause));
        }
        let (mut games, mut positions) = (0, 0);
        while let Some(game) = reader.next_game()? {
            (games, positions) = (games + 1, positions + game.turns.len() as u64);
        }
        file.set_len(reader.offset).map_err(fault)?;
        Ok(GameWriter {
            path: path.to_owned(),
            file,
            _lock: lock,
            last_sync: Instant::now(),
            games,
            positions,
        })
    }

    /// Returns the game's offset.
    pub fn append(&mut self, game: &GameRecord) -> Result<u64, FileError> {
        let fault = |cause| FileError::new(&self.path, cause);
        let offset = self.file.seek(SeekFrom::End(0)).map_err(fault)?;
        self.file.write_all(&framed(game)).map_err(fault)?;
        self.games += 1;
        self.positions += game.turns.len() as u64;
        if self.last_sync.elapsed() >= TIME_BETWEEN_SYNCS {
            self.sync()?;
        }
        Ok(offset)
    }

    /// The games go to the disk before the length that vouches for them.
    pub fn sync(&mut self) -> Result<(), FileError> {
        self.last_sync = Instant::now();
        let mut commit = || {
            self.file.sync_data()?;
            let length = self.file.seek(SeekFrom::End(0))?;
            self.file.seek(SeekFrom::Start(FORMAT.header().len() as u64))?;
            self.file.write_all(&length.to_le_bytes())
        };
        commit().map_err(|cause| FileError::new(&self.path, cause))
    }
}

fn framed(value: &impl Serialize) -> Vec<u8> {
    let bytes = stratagem_core::checksummed::encoded(value);
    let words = [bytes.len() as u32, crc32fast::hash(&bytes)].map(u32::to_le_bytes);
    [words.as_flattened(), &bytes].concat()
}

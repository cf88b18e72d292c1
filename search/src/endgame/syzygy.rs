//! A user's Syzygy tables. They know who wins under the fifty-move rule, but not how soon.

use std::collections::HashSet;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use shakmaty::{Chess, Move, Position as _};
use shakmaty_syzygy::{AmbiguousWdl, Metric, ProbeError, SyzygyError, Tablebase, Wdl};
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Position, messages};

use super::ranking::{Ranked, Ranking};

/// Search may choose freely among winning moves while so many plies are to spare on the clock.
const SPARE_PLIES: u32 = 20;
const ENDINGS: [&str; 2] = ["rtbw", "rtbz"];

pub struct Syzygy {
    tablebase: Tablebase<Chess>,
    /// The names of the files that have proved to be damaged.
    damaged: Mutex<HashSet<String>>,
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Syzygy tables of up to {} men", self.most_men())
    }
}

/// What the tables say of a move.
#[derive(Debug, Clone, Copy)]
struct Rating {
    result: AmbiguousWdl,
    /// The plies to the next capture or pawn move, negative for a winner, who wants few. None if only
    /// the `.rtbw` file could be read.
    progress: Option<i32>,
    has_fresh_clock: bool,
}

impl Syzygy {
    /// Opens the folders of a list such as `PATH` holds. A folder or a file that cannot be used
    /// costs only itself, and is named in one of the messages.
    pub fn open(folders: &str) -> (Option<Syzygy>, Vec<String>) {
        let (mut tablebase, mut faults) = (Tablebase::new(), Vec::new());
        for folder in std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()) {
            let (files, place) = (table_files(&folder), folder.display());
            match &files {
                Err(cause) => {
                    faults.push(format!("cannot read the Syzygy tables in {place}: {cause}"))
                }
                Ok(files) if files.is_empty() => {
                    faults.push(format!("{place} holds no Syzygy table"))
                }
                Ok(_) => {}
            }
            for file in files.unwrap_or_default() {
                let fault = tablebase.add_file(&file).err();
                faults.extend(fault.map(|cause| {
                    format!("the Syzygy table {} is not used: {cause}", file.display())
                }));
            }
        }
        let syzygy = Syzygy { tablebase, damaged: Mutex::default() };
        (Some(syzygy).filter(|it| it.most_men() > 0), faults)
    }

    pub fn most_men(&self) -> usize {
        self.tablebase.max_pieces()
    }

    /// A missing table is no fault. A damaged one is named, once.
    fn answer<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { metric, material, error }) = &probed {
            let name = format!("{material}.{}", ENDINGS[usize::from(*metric == Metric::Dtz)]);
            if self.damaged.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone()) {
                // The library's own words for this end in a backtrace.
                let is_damaged = matches!(**error, ProbeError::CorruptedTable { .. });
                let cause = if is_damaged { "it is damaged".to_owned() } else { error.to_string() };
                messages::warn(format_args!("the Syzygy table {name} is not used: {cause}"));
            }
        }
        probed.ok()
    }

    /// 1, 0 or -1 for the side to move, just after a capture or a pawn move.
    pub(super) fn result_with_fresh_clock(&self, chess: &Chess) -> Option<i32> {
        let result = self.answer(self.tablebase.probe_wdl_after_zeroing(chess))?;
        Some(i32::from(result == Wdl::Win) - i32::from(result == Wdl::Loss))
    }

    /// None if the tables know none of the moves that play on, or the nodes run out.
    pub(super) fn rank(
        &self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Option<Ranking> {
        // A mate or a dead draw by itself says nothing of the tables.
        self.result_with_fresh_clock(position.chess())?;
        let rate = |&legal: &Move| Some(self.rating(&budget.advance(position, legal).ok()?));
        let ratings: Vec<Option<Rating>> = moves.iter().map(rate).collect::<Option<_>>()?;
        // Once a position has come twice, search has shown that it does not get on by itself.
        let room = FIFTY_MOVES.saturating_sub(position.chess().halfmoves() + SPARE_PLIES);
        let room = if position.has_repeated() { 0 } else { room };
        let ranked = |rating: Rating| Ranked {
            result: Some(sign(rating.result)),
            rank: (
                rating.result as i32,
                rating.progress.filter(|it| it.unsigned_abs() > room).unwrap_or(0),
            ),
            progress: rating.progress.unwrap_or(0),
            is_sure: rating.progress.is_some() || rating.has_fresh_clock,
        };
        let is_exact = ratings.iter().all(|rating| rating.is_some_and(|it| it.progress.is_some()));
        let rated = moves.iter().zip(ratings).map(|(&legal, rating)| (legal, rating.map(ranked)));
        Ranking::new(rated.collect(), is_exact)
    }

    /// The rating of the move that led to a position.
    fn rating(&self, after: &Position) -> Option<Rating> {
        let (chess, has_fresh_clock) = (after.chess(), after.chess().halfmoves() == 0);
        if after.ending().is_some() {
            let result = if chess.is_checkmate() { AmbiguousWdl::Win } else { AmbiguousWdl::Draw };
            return Some(Rating { result, progress: Some(0), has_fresh_clock });
        }
        let Some(plies) = self.answer(self.tablebase.probe_dtz(chess)) else {
            let result =
                -AmbiguousWdl::from(self.answer(self.tablebase.probe_wdl_after_zeroing(chess))?);
            return Some(Rating { result, progress: None, has_fresh_clock });
        };
        let result = -AmbiguousWdl::from_dtz_and_halfmoves(plies, chess.halfmoves());
        let progress = plies.signum() + if has_fresh_clock { 0 } else { plies.ignore_rounding().0 };
        Some(Rating { result, progress: Some(progress), has_fresh_clock })
    }
}

fn table_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    // macOS leaves a hidden file beside each one that it copies.
    let is_shown =
        |path: &Path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    files.retain(|path| {
        is_shown(path)
            && path.extension().is_some_and(|it| ENDINGS.iter().any(|known| it == *known))
    });
    files.sort();
    Ok(files)
}

/// A win that the fifty-move rule spoils, or may spoil, counts as a draw.
fn sign(result: AmbiguousWdl) -> i32 {
    i32::from(result == AmbiguousWdl::Win) - i32::from(result == AmbiguousWdl::Loss)
}

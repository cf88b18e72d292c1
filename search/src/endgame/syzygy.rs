//! A user's Syzygy tablebases. They hold WDL and DTZ: who wins under the fifty-move rule, but not
//! how soon.

use std::collections::HashSet;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use shakmaty::{Chess, Move, Position as _};
use shakmaty_syzygy::{AmbiguousWdl, Metric, ProbeError, SyzygyError, Tablebase, Wdl};
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Position, messages};

use super::ranking::{RootRank, RootRanking};

/// Search may choose freely among winning moves while so many plies are to spare on the clock.
const SPARE_PLIES: u32 = 20;
const EXTENSIONS: [&str; 2] = ["rtbw", "rtbz"];

pub struct Syzygy {
    tablebase: Tablebase<Chess>,
    /// The names of the files that have proved to be damaged.
    damaged: Mutex<HashSet<String>>,
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Syzygy tables of up to {} men", self.max_pieces())
    }
}

/// What the tables say of a move.
#[derive(Debug, Clone, Copy)]
struct MoveProbe {
    result: AmbiguousWdl,
    /// The DTZ in plies, negative for the winning side, which wants few. None if only the WDL
    /// (`.rtbw`) file could be read.
    progress: Option<i32>,
    is_zeroing: bool,
}

impl Syzygy {
    /// Opens the folders of a list such as `PATH` holds. A folder or a file that cannot be used
    /// costs only itself, and is named in one of the messages.
    pub fn open(folders: &str) -> (Option<Syzygy>, Vec<String>) {
        let (mut tablebase, mut errors) = (Tablebase::new(), Vec::new());
        for folder in std::env::split_paths(folders).filter(|it| !it.as_os_str().is_empty()) {
            let (files, place) = (table_files(&folder), folder.display());
            match &files {
                Err(cause) => {
                    errors.push(format!("cannot read the Syzygy tables in {place}: {cause}"))
                }
                Ok(files) if files.is_empty() => {
                    errors.push(format!("{place} holds no Syzygy table"))
                }
                Ok(_) => {}
            }
            for file in files.unwrap_or_default() {
                let error = tablebase.add_file(&file).err();
                errors.extend(error.map(|cause| {
                    format!("the Syzygy table {} is not used: {cause}", file.display())
                }));
            }
        }
        let syzygy = Syzygy { tablebase, damaged: Mutex::default() };
        (Some(syzygy).filter(|it| it.max_pieces() > 0), errors)
    }

    pub fn max_pieces(&self) -> usize {
        self.tablebase.max_pieces()
    }

    /// A missing table is no error. A damaged one is named, once.
    fn answer<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { metric, material, error }) = &probed {
            let name = format!("{material}.{}", EXTENSIONS[usize::from(*metric == Metric::Dtz)]);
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
    pub(super) fn wdl_after_zeroing(&self, chess: &Chess) -> Option<i32> {
        let result = self.answer(self.tablebase.probe_wdl_after_zeroing(chess))?;
        Some(i32::from(result == Wdl::Win) - i32::from(result == Wdl::Loss))
    }

    /// None if the tables know none of the moves that play on, or the nodes run out.
    pub(super) fn rank(
        &self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Option<RootRanking> {
        // A mate or a dead draw by itself says nothing of the tables.
        self.wdl_after_zeroing(position.chess())?;
        let probe_one =
            |&legal: &Move| Some(self.probe_move(&budget.advance(position, legal).ok()?));
        let probes: Vec<Option<MoveProbe>> = moves.iter().map(probe_one).collect::<Option<_>>()?;
        // Once a position has repeated, the search has shown that it makes no progress by itself.
        let spare_plies = FIFTY_MOVES.saturating_sub(position.chess().halfmoves() + SPARE_PLIES);
        let spare_plies = if position.has_repeated() { 0 } else { spare_plies };
        let root_rank = |move_probe: MoveProbe| RootRank {
            result: Some(sign(move_probe.result)),
            rank: (
                move_probe.result as i32,
                move_probe.progress.filter(|it| it.unsigned_abs() > spare_plies).unwrap_or(0),
            ),
            progress: move_probe.progress.unwrap_or(0),
            respects_fifty_move_rule: move_probe.progress.is_some() || move_probe.is_zeroing,
        };
        let is_exact =
            probes.iter().all(|move_probe| move_probe.is_some_and(|it| it.progress.is_some()));
        let rated =
            moves.iter().zip(probes).map(|(&legal, move_probe)| (legal, move_probe.map(root_rank)));
        RootRanking::new(rated.collect(), is_exact)
    }

    /// What the tables say of the move that led to a position.
    fn probe_move(&self, after: &Position) -> Option<MoveProbe> {
        let (chess, is_zeroing) = (after.chess(), after.chess().halfmoves() == 0);
        if after.ending().is_some() {
            let result = if chess.is_checkmate() { AmbiguousWdl::Win } else { AmbiguousWdl::Draw };
            return Some(MoveProbe { result, progress: Some(0), is_zeroing });
        }
        let Some(plies) = self.answer(self.tablebase.probe_dtz(chess)) else {
            let result =
                -AmbiguousWdl::from(self.answer(self.tablebase.probe_wdl_after_zeroing(chess))?);
            return Some(MoveProbe { result, progress: None, is_zeroing });
        };
        let result = -AmbiguousWdl::from_dtz_and_halfmoves(plies, chess.halfmoves());
        let progress = plies.signum() + if is_zeroing { 0 } else { plies.ignore_rounding().0 };
        Some(MoveProbe { result, progress: Some(progress), is_zeroing })
    }
}

fn table_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    // macOS leaves a hidden file beside each one that it copies.
    let is_shown =
        |path: &Path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    files.retain(|path| {
        is_shown(path)
            && path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known))
    });
    files.sort();
    Ok(files)
}

/// A win that the fifty-move rule spoils, or may spoil, counts as a draw.
fn sign(result: AmbiguousWdl) -> i32 {
    i32::from(result == AmbiguousWdl::Win) - i32::from(result == AmbiguousWdl::Loss)
}

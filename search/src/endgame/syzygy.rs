//! A user's Syzygy tables. They know who wins under the fifty-move rule, but not how soon.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use shakmaty::{Chess, Move, Position as _};
use shakmaty_syzygy::{AmbiguousWdl, SyzygyError, Tablebase, Wdl};
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Position};

/// Search may choose freely among winning moves while so many plies are to spare on the clock.
const SPARE_PLIES: u32 = 20;

pub struct Syzygy {
    tablebase: Tablebase<Chess>,
    has_complained: AtomicBool,
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Syzygy tables of up to {} men", self.most_men())
    }
}

/// A move by its result, and then by how it gets on: a winner wants few plies to the next capture
/// or pawn move, and a loser many.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    result: AmbiguousWdl,
    progress: i32,
}

impl Syzygy {
    /// Opens the folders of a list such as `PATH` holds.
    pub fn open(folders: &str) -> Result<Syzygy, String> {
        let mut tablebase = Tablebase::new();
        for folder in std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty())
        {
            let place = folder.display();
            match tablebase.add_directory(&folder) {
                Ok(0) => return Err(format!("{place} holds no Syzygy table")),
                Ok(_) => {}
                Err(error) => {
                    return Err(format!("cannot read the Syzygy tables in {place}: {error}"));
                }
            }
        }
        Ok(Syzygy { tablebase, has_complained: AtomicBool::new(false) })
    }

    pub fn most_men(&self) -> usize {
        self.tablebase.max_pieces()
    }

    /// A missing table is no fault. A damaged one is named, once.
    fn answer<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(fault @ SyzygyError::ProbeFailed { .. }) = &probed
            && !self.has_complained.swap(true, Ordering::Relaxed)
        {
            eprintln!("warning: Syzygy: {fault}; it is not used");
        }
        probed.ok()
    }

    /// 1, 0 or -1 for the side to move, just after a capture or a pawn move.
    pub(super) fn result_with_fresh_clock(&self, chess: &Chess) -> Option<i32> {
        let result = self.answer(self.tablebase.probe_wdl_after_zeroing(chess))?;
        Some(i32::from(result == Wdl::Win) - i32::from(result == Wdl::Loss))
    }

    /// The best result that some moves give, as 1, 0 or -1, and those of them that are sure to keep
    /// it, best first.
    pub fn best_moves(
        &self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Option<(i32, Vec<Move>)> {
        if position.board().occupied().count() > self.most_men() {
            return None;
        }
        let rate =
            |&legal: &Move| Some((legal, self.rating(&budget.advance(position, legal).ok()?)?));
        // All are asked, so that a missing table does not hide a damaged one.
        let answers: Vec<_> = moves.iter().map(rate).collect();
        let mut rated: Vec<(Move, Rating)> = answers.into_iter().collect::<Option<_>>()?;
        rated.sort_by_key(|&(_, rating)| std::cmp::Reverse(rating));
        let best = rated.first()?.1;
        // Once a position has come twice, search has shown that it does not get on by itself.
        let has_repeated = position.has_repeated();
        let is_leisurely = |rating: Rating| {
            let plies = position.chess().halfmoves() + rating.progress.unsigned_abs();
            !has_repeated && plies + SPARE_PLIES <= FIFTY_MOVES
        };
        let keeps = |rating: Rating| {
            rating == best || (rating.result == best.result && is_leisurely(rating))
        };
        let kept = rated.into_iter().filter(|&(_, rating)| keeps(rating)).map(|(legal, _)| legal);
        Some((sign(best.result), kept.collect()))
    }

    /// The rating of the move that led to a position.
    fn rating(&self, after: &Position) -> Option<Rating> {
        let chess = after.chess();
        if after.ending().is_some() {
            let result = if chess.is_checkmate() { AmbiguousWdl::Win } else { AmbiguousWdl::Draw };
            return Some(Rating { result, progress: 0 });
        }
        let plies = self.answer(self.tablebase.probe_dtz(chess))?;
        let result = -AmbiguousWdl::from_dtz_and_halfmoves(plies, chess.halfmoves());
        let progress = match chess.halfmoves() {
            0 => plies.signum(),
            _ => plies.ignore_rounding().0 + plies.signum(),
        };
        Some(Rating { result, progress })
    }
}

/// A win that the fifty-move rule spoils, or may spoil, counts as a draw.
fn sign(result: AmbiguousWdl) -> i32 {
    i32::from(result == AmbiguousWdl::Win) - i32::from(result == AmbiguousWdl::Loss)
}

//! The moves of a root in the order of the Syzygy tables. Search chooses only among equals.

use shakmaty::Move;

use crate::Score;
use crate::score::{SLOWEST_WIN, is_mate};

/// A won position's score rises by one for so many centipawns, so that search's view still shows.
const CENTIPAWNS_PER_STEP: i32 = 4;
const MOST_CENTIPAWNS: i32 = 3000;

#[derive(Debug, Clone, Copy, Default)]
pub struct Ranked {
    /// 1, 0 or -1 for the mover. None if a table is missing.
    pub result: Option<i32>,
    /// The greater is better.
    pub rank: (i32, i32),
    /// Among moves of one rank, the greater is the quicker win or the longer defence.
    pub progress: i32,
    /// Without the `.rtbz` file it is not known whether the fifty-move rule comes first.
    pub is_sure: bool,
}

#[derive(Debug, Clone)]
pub struct Ranking {
    moves: Vec<(Move, Ranked)>,
    /// Every move's distance is known, so search need not ask the tables, by which all wins look alike.
    pub is_exact: bool,
}

impl Ranking {
    /// A move that the tables do not know ranks below a win, and beside the best of the others.
    pub(super) fn new(moves: Vec<(Move, Option<Ranked>)>, is_exact: bool) -> Option<Ranking> {
        let known = || moves.iter().filter_map(|(_, ranked)| *ranked);
        known().next()?;
        let rank =
            known().filter(|it| it.result < Some(1)).map(|it| it.rank).max().unwrap_or_default();
        let unknown = Ranked { rank, ..Ranked::default() };
        let moves = moves.into_iter().map(|(legal, ranked)| (legal, ranked.unwrap_or(unknown)));
        Some(Ranking { moves: moves.collect(), is_exact })
    }

    pub fn of(&self, legal: Move) -> Ranked {
        self.moves.iter().find(|(known, _)| *known == legal).map_or_else(Ranked::default, |it| it.1)
    }

    pub fn best_moves(&self) -> impl Iterator<Item = Move> {
        let best = self.moves.iter().map(|(_, ranked)| ranked.rank).max();
        self.moves.iter().filter(move |(_, ranked)| Some(ranked.rank) == best).map(|it| it.0)
    }

    /// Always playing this move keeps the result, even with no search to choose.
    pub fn quickest(&self) -> Option<Move> {
        self.moves.iter().max_by_key(|(_, it)| (it.rank, it.result, it.progress)).map(|it| it.0)
    }

    /// The best result of all the moves, unless one that is not known might do better.
    pub fn result(&self) -> Option<i32> {
        let results = || self.moves.iter().map(|(_, ranked)| ranked.result);
        results().max()?.filter(|&best| best == 1 || results().all(|it| it.is_some()))
    }

    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }
}

impl Ranked {
    /// Search's score of the move, made to agree with the tables, since clients resign and adjudicate by it.
    pub fn agreeing(self, Score(own): Score) -> Score {
        let Some(result) = self.result else { return Score(own) };
        // Search does count the fifty moves.
        let is_drawn_by_rule = own == 0 && !self.is_sure;
        let is_borne_out = result * own >= SLOWEST_WIN || (result == 0 && is_mate(own));
        let lead = (result * own).clamp(0, MOST_CENTIPAWNS) / CENTIPAWNS_PER_STEP;
        Score(if is_drawn_by_rule || is_borne_out { own } else { result * (SLOWEST_WIN + lead) })
    }
}

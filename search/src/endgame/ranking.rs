//! Root move ranking by the Syzygy tables. The search chooses only among equals.

use shakmaty::Move;

use crate::Score;
use crate::score::{MIN_TABLEBASE_WIN, is_mate};

/// A won position's score rises by one for so many centipawns, so that search's view still shows.
const CENTIPAWNS_PER_STEP: i32 = 4;
const MAX_CENTIPAWNS: i32 = 3000;

#[derive(Debug, Clone, Copy, Default)]
pub struct RootRank {
    /// 1, 0 or -1 for the mover. None if a table is missing.
    pub result: Option<i32>,
    /// The greater is better.
    pub rank: (i32, i32),
    /// Among moves of one rank, the greater is the quicker win or the longer defence.
    pub progress: i32,
    /// False where, for lack of the DTZ (`.rtbz`) file, the fifty-move rule may come first.
    pub respects_fifty_move_rule: bool,
}

#[derive(Debug, Clone)]
pub struct RootRanking {
    moves: Vec<(Move, RootRank)>,
    /// Every move's DTZ is known, so the search need not probe WDL, by which all wins look alike.
    pub is_exact: bool,
}

impl RootRanking {
    /// A move that the tables do not know ranks below a win, and beside the best of the others.
    pub(super) fn new(moves: Vec<(Move, Option<RootRank>)>, is_exact: bool) -> Option<RootRanking> {
        let known = || moves.iter().filter_map(|(_, root_rank)| *root_rank);
        known().next()?;
        let rank =
            known().filter(|it| it.result < Some(1)).map(|it| it.rank).max().unwrap_or_default();
        let unknown = RootRank { rank, ..RootRank::default() };
        let moves =
            moves.into_iter().map(|(legal, root_rank)| (legal, root_rank.unwrap_or(unknown)));
        Some(RootRanking { moves: moves.collect(), is_exact })
    }

    pub fn of(&self, legal: Move) -> RootRank {
        self.moves
            .iter()
            .find(|(known, _)| *known == legal)
            .map_or_else(RootRank::default, |it| it.1)
    }

    pub fn best_moves(&self) -> impl Iterator<Item = Move> {
        let best = self.moves.iter().map(|(_, root_rank)| root_rank.rank).max();
        self.moves.iter().filter(move |(_, root_rank)| Some(root_rank.rank) == best).map(|it| it.0)
    }

    /// Always playing this move keeps the result, even with no search to choose.
    pub fn quickest(&self) -> Option<Move> {
        self.moves.iter().max_by_key(|(_, it)| (it.rank, it.result, it.progress)).map(|it| it.0)
    }

    /// The best result of all the moves, unless one that is not known might do better.
    pub fn result(&self) -> Option<i32> {
        let results = || self.moves.iter().map(|(_, root_rank)| root_rank.result);
        results().max()?.filter(|&best| best == 1 || results().all(|it| it.is_some()))
    }

    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }
}

impl RootRank {
    /// Search's score of the move, made to agree with the tables, since clients resign and adjudicate by it.
    pub fn adjusted_score(self, Score(own): Score) -> Score {
        let Some(result) = self.result else { return Score(own) };
        // Search does count the fifty moves.
        let is_drawn_by_rule = own == 0 && !self.respects_fifty_move_rule;
        let is_confirmed = result * own >= MIN_TABLEBASE_WIN || (result == 0 && is_mate(own));
        let lead = (result * own).clamp(0, MAX_CENTIPAWNS) / CENTIPAWNS_PER_STEP;
        Score(if is_drawn_by_rule || is_confirmed {
            own
        } else {
            result * (MIN_TABLEBASE_WIN + lead)
        })
    }
}

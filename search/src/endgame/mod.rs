//! Perfect endings: our own tables of distances to mate, and users' Syzygy tables.
//! `docs/endings.md` describes both.

mod build;
mod file;
mod layout;
mod material;
mod placement;
mod ranking;
mod retrograde;
mod syzygy;
mod tables;
mod verdict;

use std::sync::Arc;

use shakmaty::Move;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Position};

pub use build::{Finished, build};
pub use file::TableError;
use material::MOST_MEN;
pub use material::Material;
use placement::Placement;
pub use ranking::{Ranked, Ranking};
pub use syzygy::Syzygy;
pub use tables::Tables;
pub use verdict::Verdict;

use crate::board::Board;
use crate::score::TABLE_WIN;

/// All the tables that a player has. Cloning is cheap. The default has those of three men.
#[derive(Debug, Clone, Default)]
pub struct Endgames {
    pub tables: Arc<Tables>,
    pub syzygy: Option<Arc<Syzygy>>,
    /// Syzygy is not asked about positions with more men.
    pub probe_limit: Option<usize>,
}

/// What some table says of a position, for the side to move.
#[derive(Debug, Clone, Copy)]
pub struct Probe {
    /// "win", "draw" or "loss".
    pub result: &'static str,
    pub plies: Option<u8>,
    pub best: Option<Move>,
}

impl Verdict {
    /// Whether the fifty-move rule cannot come before the mate, with the clock at so many plies.
    pub fn is_in_time(self, halfmoves: u32) -> bool {
        self.plies().is_none_or(|plies| halfmoves + u32::from(plies) <= FIFTY_MOVES)
    }
}

impl Endgames {
    /// Asks our own tables, and then Syzygy's.
    pub fn probe(&self, position: &Position, budget: &mut Budget) -> Option<Probe> {
        let (chess, moves) = (position.chess(), position.legal_moves());
        if let Some(verdict) = self.tables.verdict(chess, budget).ok()? {
            let best = self.tables.best_move(chess, &moves, budget).ok()?.map(|(best, _)| best);
            return Some(Probe { result: verdict.name(), plies: verdict.plies(), best });
        }
        let ranking = self.ranking(position, &moves, budget)?;
        let result = ["loss", "draw", "win"][(ranking.result()? + 1) as usize];
        Some(Probe { result, plies: None, best: ranking.quickest() })
    }

    /// What Syzygy says of some moves. Each costs a node, but the clock is not asked: a player who
    /// must move at once needs this most.
    pub fn ranking(
        &self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Option<Ranking> {
        let mut nodes = Budget::of_nodes(budget.remaining());
        let ranking =
            self.syzygy_for(position.board().occupied().count())?.rank(position, moves, &mut nodes);
        budget.charge(nodes.spent());
        ranking
    }

    fn syzygy_for(&self, men: usize) -> Option<&Syzygy> {
        self.syzygy.as_deref().filter(|_| men <= self.most_men_of_syzygy())
    }

    fn most_men_of_syzygy(&self) -> usize {
        self.syzygy
            .as_ref()
            .map_or(0, |it| it.most_men())
            .min(self.probe_limit.unwrap_or(usize::MAX))
    }

    pub(crate) fn most_men(&self) -> usize {
        self.most_men_of_syzygy().max(MOST_MEN)
    }

    /// The score of a position at a ply of a search, if a table settles it.
    pub(crate) fn score(&self, board: &Board, ply: usize) -> Option<i32> {
        if board.has_special_moves() {
            return None;
        }
        let is_small = board.occupied().count() <= MOST_MEN;
        let verdict =
            is_small.then(|| self.tables.look_up(Placement::of(board.placed_men(), board.turn)));
        if let Some(verdict) =
            verdict.flatten().filter(|verdict| verdict.is_in_time(board.halfmoves.into()))
        {
            return Some(verdict.score(ply).0);
        }
        let syzygy = self.syzygy_for(board.occupied().count()).filter(|_| board.halfmoves == 0)?;
        Some(syzygy.result_with_fresh_clock(&board.to_chess()?)? * (TABLE_WIN - ply as i32))
    }
}

#[cfg(test)]
mod tests;

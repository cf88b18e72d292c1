//! Endgame tablebases: our own, of distance to mate (DTM), and users' Syzygy tables.
//! `docs/endings.md` describes both.

mod build;
mod dtm;
mod file;
mod layout;
mod material;
mod placement;
mod ranking;
mod retrograde;
mod syzygy;
mod tables;

use std::sync::Arc;

use shakmaty::Move;
use stratagem_core::position::FIFTY_MOVES;
use stratagem_core::{Budget, Position};

pub use build::{BuiltTable, build};
pub use dtm::Dtm;
pub use file::TableError;
use material::MAX_PIECES;
pub use material::Material;
use placement::Placement;
pub use ranking::{RootRank, RootRanking};
pub use syzygy::Syzygy;
pub use tables::DtmTables;

use crate::board::Board;
use crate::score::TABLEBASE_WIN;

/// All the tables that a player has. Cloning is cheap. The default has those of three pieces.
#[derive(Debug, Clone, Default)]
pub struct Tablebases {
    pub tables: Arc<DtmTables>,
    pub syzygy: Option<Arc<Syzygy>>,
    /// Syzygy is not probed in positions with more pieces.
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

impl Dtm {
    /// Whether the fifty-move rule cannot come before the mate, with the clock at so many plies.
    pub fn beats_fifty_move_rule(self, halfmoves: u32) -> bool {
        self.plies().is_none_or(|plies| halfmoves + u32::from(plies) <= FIFTY_MOVES)
    }
}

impl Tablebases {
    /// Probes our own tables, and then Syzygy's.
    pub fn probe(&self, position: &Position, budget: &mut Budget) -> Option<Probe> {
        let (chess, moves) = (position.chess(), position.legal_moves());
        if let Some(dtm) = self.tables.probe(chess, budget).ok()? {
            let best = self.tables.best_move(chess, &moves, budget).ok()?.map(|(best, _)| best);
            return Some(Probe { result: dtm.name(), plies: dtm.plies(), best });
        }
        let ranking = self.rank_root_moves(position, &moves, budget)?;
        let result = ["loss", "draw", "win"][(ranking.result()? + 1) as usize];
        Some(Probe { result, plies: None, best: ranking.quickest() })
    }

    /// Ranks the root moves by Syzygy. Each costs a node, but the clock is not read: a player that
    /// must move at once needs this most.
    pub fn rank_root_moves(
        &self,
        position: &Position,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Option<RootRanking> {
        let mut nodes = Budget::of_nodes(budget.remaining());
        let ranking =
            self.syzygy_for(position.board().occupied().count())?.rank(position, moves, &mut nodes);
        budget.charge(nodes.spent());
        ranking
    }

    fn syzygy_for(&self, pieces: usize) -> Option<&Syzygy> {
        self.syzygy.as_deref().filter(|_| pieces <= self.max_syzygy_pieces())
    }

    fn max_syzygy_pieces(&self) -> usize {
        self.syzygy
            .as_ref()
            .map_or(0, |it| it.max_pieces())
            .min(self.probe_limit.unwrap_or(usize::MAX))
    }

    pub(crate) fn max_pieces(&self) -> usize {
        self.max_syzygy_pieces().max(MAX_PIECES)
    }

    /// The score of a position at a ply of a search, on a tablebase hit.
    pub(crate) fn score(&self, board: &Board, ply: usize) -> Option<i32> {
        if board.has_special_moves() {
            return None;
        }
        let is_small = board.occupied().count() <= MAX_PIECES;
        let dtm =
            is_small.then(|| self.tables.look_up(Placement::of(board.placed_pieces(), board.turn)));
        if let Some(dtm) =
            dtm.flatten().filter(|dtm| dtm.beats_fifty_move_rule(board.halfmoves.into()))
        {
            return Some(dtm.score(ply).0);
        }
        let syzygy = self.syzygy_for(board.occupied().count()).filter(|_| board.halfmoves == 0)?;
        Some(syzygy.wdl_after_zeroing(&board.to_chess()?)? * (TABLEBASE_WIN - ply as i32))
    }
}

#[cfg(test)]
mod tests;

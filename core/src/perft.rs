//! Counts the leaves of the tree of legal moves, to check the rules against other programs.

use shakmaty::{Chess, Move, Position as _};

/// Each legal move with the number of positions `depth` plies from here that begin with it.
pub fn divide(chess: &Chess, depth: u32) -> impl Iterator<Item = (Move, u64)> + '_ {
    chess.legal_moves().into_iter().filter(move |_| depth > 0).map(move |legal| {
        let mut next = chess.clone();
        next.play_unchecked(legal);
        (legal, shakmaty::perft(&next, depth - 1))
    })
}

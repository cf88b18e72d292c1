//! Routes of one piece while all others stand still, by flood fill.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Role, Square, attacks};

use crate::exchange;

/// A longer route is not worth planning.
const MAX_ROUTE_MOVES: usize = 12;

/// The empty squares on which the piece on `at` could stop with an SEE of 0 or more.
pub fn safe_stops(board: &Board, at: Square) -> Bitboard {
    (!board.occupied()).into_iter().filter(|&to| exchange::of_move(board, at, to) >= 0).collect()
}

/// A breadth-first search back from a goal, one bitboard for each distance: first the goal itself,
/// and last the squares to which the piece can go at once from `start`. A pawn has no routes.
pub fn distance_layers(
    board: &Board,
    at: Square,
    safe_stops: Bitboard,
    (start, goal): (Square, Square),
) -> Option<ArrayVec<Bitboard, MAX_ROUTE_MOVES>> {
    let piece = board.piece_at(at).filter(|piece| piece.role != Role::Pawn)?;
    let steps = |from| attacks::attacks(from, piece, board.occupied().without(at));
    let (mut layers, mut frontier, mut seen) =
        (ArrayVec::new(), safe_stops & goal, Bitboard::from(goal));
    while start != goal && frontier.any() {
        if frontier.intersects(steps(start)) {
            return layers.try_push(frontier & steps(start)).ok().map(|()| layers);
        }
        layers.try_push(frontier).ok()?;
        frontier = frontier.into_iter().fold(Bitboard::EMPTY, |all, from| all | steps(from))
            & safe_stops
            & !seen;
        seen |= frontier;
    }
    (start == goal).then_some(layers)
}

/// The stops of a shortest safe way from one square to another, without the first. Of equal ways,
/// both colours take the one that looks the same from their side.
pub fn route(board: &Board, at: Square, (start, goal): (Square, Square)) -> Option<Vec<Square>> {
    let (piece, mut here) = (board.piece_at(at)?, start);
    let stop = |layer: Bitboard| {
        let open = layer & attacks::attacks(here, piece, board.occupied().without(at));
        here = open
            .into_iter()
            .min_by_key(|square| (piece.color.relative_rank(square.rank()), square.file()))?;
        Some(here)
    };
    distance_layers(board, at, safe_stops(board, at), (start, goal))?
        .into_iter()
        .rev()
        .map(stop)
        .collect()
}

/// The squares that a king could walk to without capturing, with its own unless it is attacked.
pub fn king_region(board: &Board, king: Square) -> Bitboard {
    let Some(side) = board.color_at(king) else { return Bitboard::EMPTY };
    let others = board.occupied().without(king);
    let enemies =
        board.by_color(!side).into_iter().filter_map(|from| Some((from, board.piece_at(from)?)));
    let blocked = enemies
        .fold(others, |blocked, (from, piece)| blocked | attacks::attacks(from, piece, others));
    let (mut region, mut frontier) = (Bitboard::EMPTY, Bitboard::from(king));
    while frontier.any() {
        region |= frontier;
        frontier = frontier
            .into_iter()
            .fold(Bitboard::EMPTY, |all, from| all | attacks::king_attacks(from))
            & !blocked
            & !region;
    }
    region & !blocked
}

//! Journeys of one man while all others stand still.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Role, Square, attacks};

use crate::exchange;

/// No journey on a board is worth planning that takes more moves than this.
const LONGEST_JOURNEY: usize = 12;

/// The empty squares on which a man could stop without loss.
pub fn havens(board: &Board, man: Square) -> Bitboard {
    (!board.occupied()).into_iter().filter(|&to| exchange::of_move(board, man, to) >= 0).collect()
}

/// The squares on the way to a goal, by the moves that are left from them: first the goal itself,
/// and last the squares to which the man can go at once from `start`. A pawn has no journeys.
pub fn stages(
    board: &Board,
    man: Square,
    havens: Bitboard,
    (start, goal): (Square, Square),
) -> Option<ArrayVec<Bitboard, LONGEST_JOURNEY>> {
    let piece = board.piece_at(man).filter(|piece| piece.role != Role::Pawn)?;
    let steps = |from| attacks::attacks(from, piece, board.occupied().without(man));
    let (mut stages, mut ring, mut seen) = (ArrayVec::new(), havens & goal, Bitboard::from(goal));
    while start != goal && ring.any() {
        if ring.intersects(steps(start)) {
            return stages.try_push(ring & steps(start)).ok().map(|()| stages);
        }
        stages.try_push(ring).ok()?;
        ring =
            ring.into_iter().fold(Bitboard::EMPTY, |all, from| all | steps(from)) & havens & !seen;
        seen |= ring;
    }
    (start == goal).then_some(stages)
}

/// The stops of a shortest safe way from one square to another, without the first. Of equal ways,
/// both colours take the one that looks the same from their side.
pub fn route(board: &Board, man: Square, (start, goal): (Square, Square)) -> Option<Vec<Square>> {
    let (piece, mut here) = (board.piece_at(man)?, start);
    let stop = |stage: Bitboard| {
        let open = stage & attacks::attacks(here, piece, board.occupied().without(man));
        here = open
            .into_iter()
            .min_by_key(|square| (piece.color.relative_rank(square.rank()), square.file()))?;
        Some(here)
    };
    stages(board, man, havens(board, man), (start, goal))?.into_iter().rev().map(stop).collect()
}

/// The squares that a king could walk to without taking anything, with his own unless it is attacked.
pub fn room(board: &Board, king: Square) -> Bitboard {
    let Some(side) = board.color_at(king) else { return Bitboard::EMPTY };
    let others = board.occupied().without(king);
    let enemies =
        board.by_color(!side).into_iter().filter_map(|man| Some((man, board.piece_at(man)?)));
    let walls =
        enemies.fold(others, |walls, (man, piece)| walls | attacks::attacks(man, piece, others));
    let (mut room, mut ring) = (Bitboard::EMPTY, Bitboard::from(king));
    while ring.any() {
        room |= ring;
        ring =
            ring.into_iter().fold(Bitboard::EMPTY, |all, from| all | attacks::king_attacks(from))
                & !walls
                & !room;
    }
    room & !walls
}

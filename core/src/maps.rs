//! Attack, control and distance maps of a position, as SymBoards, and pawn spans as bitboards.

use shakmaty::{Bitboard, Board, Color, Piece, Rank, Role, Square, attacks};

use crate::SymBoard;
use crate::exchange::{least_valuable_attacker, value};

/// What a distance map holds for a square that the piece cannot reach.
pub const UNREACHABLE: f32 = 99.0;

fn attackers(board: &Board, side: Color, square: Square) -> Bitboard {
    board.attacks_to(square, side, board.occupied())
}

/// How many pieces of a side attack or guard each square.
pub fn attack_counts(board: &Board, side: Color) -> SymBoard {
    attacks_by(board, board.by_color(side))
}

/// How many of some pieces attack or guard each square.
pub fn attacks_by(board: &Board, pieces: Bitboard) -> SymBoard {
    let mut counts = SymBoard::filled(0.0);
    pieces
        .into_iter()
        .flat_map(|from| board.attacks_from(from))
        .for_each(|square| counts[square] += 1.0);
    counts
}

/// What each piece of a side stands to lose by SEE on its square. The king loses nothing.
pub fn losses(board: &Board, side: Color) -> SymBoard {
    let mut losses = SymBoard::filled(0.0);
    (board.by_color(side) & !board.kings())
        .for_each(|from| losses[from] = crate::exchange::loss(board, from) as f32);
    losses
}

/// The value of a side's least valuable attacker of each square, or 0.
pub fn cheapest_attackers(board: &Board, side: Color) -> SymBoard {
    SymBoard::from_fn(|square| {
        least_valuable_attacker(board, attackers(board, side, square), side)
            .map_or(0.0, |(_, role)| value(role) as f32)
    })
}

/// A side's attackers of each square less the other side's.
pub fn control(board: &Board, side: Color) -> SymBoard {
    attack_counts(board, side) - attack_counts(board, !side)
}

/// 1 on each square where the piece on `from` could stand without losing material, whether or not
/// it can get there in one move.
pub fn safe_squares(board: &Board, from: Square) -> SymBoard {
    let Some(side) = board.color_at(from) else { return SymBoard::filled(0.0) };
    let open = (!board.by_color(side) | from) & !(board.kings() & board.by_color(!side));
    let is_safe = |to| match to == from {
        true => crate::exchange::loss(board, from) == 0,
        false => crate::exchange::of_move(board, from, to) >= 0,
    };
    SymBoard::from(open.into_iter().filter(|&to| is_safe(to)).collect::<Bitboard>())
}

/// The squares from which the piece on `from` would attack a target, with all others where they stand.
pub fn vantages(board: &Board, from: Square, target: Square) -> SymBoard {
    let (piece, others) = (board.piece_at(from), board.occupied().without(from));
    // A pawn attacks a square from where a pawn of the other colour on that square would attack.
    let squares = piece.map(|it| shakmaty::attacks::attacks(target, it.role.of(!it.color), others));
    SymBoard::from(squares.unwrap_or_default())
}

/// The fewest moves that the piece on `from` needs to reach each square while all other pieces
/// stand still. It may end on another piece's square, but not go on from it.
pub fn distances(board: &Board, from: Square) -> SymBoard {
    let mut map = SymBoard::filled(UNREACHABLE);
    let Some(piece) = board.piece_at(from) else { return map };
    let others = board.occupied().without(from);
    let (mut frontier, mut seen, mut moves) = (Bitboard::from(from), Bitboard::EMPTY, 0.0);
    while frontier.any() {
        frontier.for_each(|square| map[square] = moves);
        seen |= frontier;
        let steps = (frontier & !others).into_iter().map(|square| steps(piece, square, others));
        frontier = steps.fold(Bitboard::EMPTY, |all, step| all | step) & !seen;
        moves += 1.0;
    }
    map
}

fn steps(piece: Piece, from: Square, others: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => {
            pawn_pushes(piece.color, from, others)
                | (attacks::pawn_attacks(piece.color, from) & others)
        }
        _ => attacks::attacks(from, piece, others),
    }
}

/// The squares to which a pawn can advance.
pub fn pawn_pushes(side: Color, from: Square, occupied: Bitboard) -> Bitboard {
    let forward = side.fold_wb(8, -8);
    let single = Bitboard::from(from).shift(forward) & !occupied;
    let double = (single & side.relative_rank(Rank::Third)).shift(forward) & !occupied;
    single | double
}

/// The king's square, its neighbours, and the three squares in front of those.
pub fn king_zone(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(side) else { return Bitboard::EMPTY };
    let ring = attacks::king_attacks(king).with(king);
    ring | ring.shift(side.fold_wb(8, -8))
}

/// The squares in front of the given ones, as a side sees the board.
pub fn front_span(side: Color, squares: Bitboard) -> Bitboard {
    let forward = side.fold_wb(8, -8);
    (1..8).fold(Bitboard::EMPTY, |span, ranks| span | squares.shift(forward * ranks))
}

/// The squares that the given pawns attack now or could attack after advancing.
pub fn attack_span(side: Color, pawns: Bitboard) -> Bitboard {
    let attacked = pawns.into_iter().map(|pawn| attacks::pawn_attacks(side, pawn));
    let attacked = attacked.fold(Bitboard::EMPTY, |all, squares| all | squares);
    attacked | front_span(side, attacked)
}

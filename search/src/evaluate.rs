//! Material and square tables, blended from the middlegame to the ending.

use std::sync::LazyLock;

use shakmaty::{Chess, Position as _, Role, Square};

const MATERIAL: [i32; 6] = [100, 315, 330, 510, 950, 0];
/// How much of the middlegame each kind of man keeps alive, of `FULL_PHASE` at the start.
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;
const TEMPO: i32 = 10;

/// The middlegame and ending bonus of a White man on each square.
static SQUARE_TABLES: LazyLock<[[(i32, i32); 64]; 6]> =
    LazyLock::new(|| Role::ALL.map(|role| Square::ALL.map(|square| placement(role, square))));

fn placement(role: Role, square: Square) -> (i32, i32) {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let file_centre = file.min(7 - file);
    let centre = file_centre + rank.min(7 - rank) - 3;
    let undeveloped = if rank == 0 { -12 } else { 0 };
    match role {
        Role::Pawn => (
            (rank - 1).min(2) * (file_centre * file_centre * 2 - 3) + 2 * rank,
            3 * (rank - 1) * (rank - 1),
        ),
        Role::Knight => (9 * centre + undeveloped, 7 * centre),
        Role::Bishop => (4 * centre + undeveloped, 4 * centre),
        Role::Rook => (3 * file_centre + if rank == 6 { 20 } else { 0 }, 2 * rank),
        Role::Queen => (centre, 5 * centre),
        Role::King => ([20, 30, 10, -10][file_centre as usize] - 25 * rank.min(3), 10 * centre),
    }
}

/// In centipawns, for the side to move.
pub fn evaluate(chess: &Chess) -> i32 {
    let (mut middlegame, mut ending, mut phase) = (0, 0, 0);
    for (square, piece) in chess.board().iter() {
        let kind = piece.role as usize - 1;
        let (early, late) =
            SQUARE_TABLES[kind][piece.color.fold_wb(square, square.flip_vertical()) as usize];
        let sign = if piece.color == chess.turn() { 1 } else { -1 };
        middlegame += sign * (MATERIAL[kind] + early);
        ending += sign * (MATERIAL[kind] + late);
        phase += PHASE[kind];
    }
    let phase = phase.min(FULL_PHASE);
    (middlegame * phase + ending * (FULL_PHASE - phase)) / FULL_PHASE + TEMPO
}

//! Finds the move that algebraic notation names.

use std::sync::LazyLock;

use shakmaty::san::San;
use shakmaty::{Bitboard, Chess, Color, Move, Position as _, Role, Square, attacks};

/// By side, role and square: where such a piece would attack that square from, on an empty board.
/// It fits in the L1 cache, as the magic bitboard tables do not.
static EMPTY_BOARD_ATTACKS: LazyLock<[[[Bitboard; 64]; 6]; 2]> = LazyLock::new(|| {
    let origins =
        |piece| Square::ALL.map(|square| attacks::attacks(square, piece, Bitboard::EMPTY));
    [Color::Black, Color::White].map(|side| Role::ALL.map(|role| origins(role.of(!side))))
});

/// The legal move, if there is exactly one.
#[inline]
pub(super) fn resolve(chess: &Chess, san: San) -> Option<Move> {
    fast_path(chess, san).or_else(|| san.to_move(chess).ok())
}

/// Most moves can be made by only one piece, and for those no list of moves need be generated. That
/// takes a fifth off the time to read a game.
#[inline]
fn fast_path(chess: &Chess, san: San) -> Option<Move> {
    let San::Normal { role, file, rank, capture, to, promotion: None } = san else {
        return None;
    };
    let (board, side) = (chess.board(), chess.turn());
    let origins = match (role, capture) {
        (Role::Pawn, _) if Bitboard::BACKRANKS.contains(to) || capture != file.is_some() => {
            return None;
        }
        (Role::Pawn, false) => pushed_from(chess, to)?.into(),
        _ => EMPTY_BOARD_ATTACKS[side as usize][role as usize - 1][to as usize],
    };
    let named = file.map_or(Bitboard::FULL, Bitboard::from_file)
        & rank.map_or(Bitboard::FULL, Bitboard::from_rank);
    let pieces = origins & named & board.by_piece(role.of(side));
    let from = unblocked(pieces, to, board.occupied()).single_square()?;
    let king = if role == Role::King { to } else { board.king_of(side)? };
    let origins = &EMPTY_BOARD_ATTACKS[!side as usize];
    let potential_checkers =
        Role::ALL.map(|role| origins[role as usize - 1][king as usize] & board.by_role(role));
    let potential_checkers =
        potential_checkers.into_iter().fold(Bitboard::EMPTY, |all, pieces| all | pieces)
            & chess.them();
    let checkers =
        unblocked(potential_checkers.without(to), king, board.occupied().without(from).with(to));
    let fits = if capture { chess.them().contains(to) } else { !board.occupied().contains(to) };
    let capture = if capture { board.role_at(to) } else { None };
    (fits && checkers.is_empty()).then_some(Move::Normal {
        role,
        from,
        capture,
        to,
        promotion: None,
    })
}

#[inline]
fn unblocked(pieces: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
    pieces
        .into_iter()
        .filter(|&piece| (attacks::between(piece, target) & occupied).is_empty())
        .collect()
}

/// Where a pawn would have to stand to advance to a square.
#[inline]
fn pushed_from(chess: &Chess, to: Square) -> Option<Square> {
    let (side, back) = (chess.turn(), chess.turn().fold_wb(-8, 8));
    let behind = to.offset(back)?;
    let is_double = side.relative_rank(to.rank()) == shakmaty::Rank::Fourth;
    if is_double && !chess.board().occupied().contains(behind) {
        behind.offset(back)
    } else {
        Some(behind)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{File, Rank};

    use super::*;

    #[test]
    fn the_short_way_agrees_with_the_list_of_moves() {
        let (mut chess, mut found) = (Chess::default(), 0);
        for turn in 0..300 {
            for (role, to) in
                Role::ALL.into_iter().flat_map(|role| Square::ALL.map(|to| (role, to)))
            {
                let files = File::ALL.map(Some).into_iter().chain([None]);
                let ranks = Rank::ALL.map(|rank| (None, Some(rank)));
                let origins = files.map(|file| (file, None)).chain(ranks);
                for ((file, rank), capture) in origins.flat_map(|it| [(it, false), (it, true)]) {
                    let san = San::Normal { role, file, rank, capture, to, promotion: None };
                    let Some(usual) = fast_path(&chess, san) else { continue };
                    assert_eq!(san.to_move(&chess), Ok(usual), "{san} in {chess:?}");
                    found += 1;
                }
            }
            let moves = chess.legal_moves();
            match moves.get(turn * turn * 7 % 101 % moves.len().max(1)) {
                Some(&legal) => chess.play_unchecked(legal),
                None => chess = Chess::default(),
            }
        }
        assert!(found > 5000, "{found}");
    }
}

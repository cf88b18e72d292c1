//! The squares that the opponent attacks, and those from which we would check, for move ordering.

use shakmaty::{Bitboard, Role, attacks};

use super::{Board, ahead, beside};

/// For each of our piece types, the squares that a cheaper enemy piece attacks. The king is dearer
/// than all.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Threats([Bitboard; 6]);

impl Threats {
    pub const NONE: Threats = Threats([Bitboard::EMPTY; 6]);

    #[inline(always)]
    pub fn all(&self) -> Bitboard {
        self.to(Role::King)
    }

    #[inline(always)]
    pub fn to(&self, role: Role) -> Bitboard {
        self.0[role as usize - 1]
    }
}

impl Board {
    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats {
        let (them, occupied) = (!self.turn, self.occupied());
        let pawns = ahead(them, beside(self.pieces(them, Role::Pawn)));
        let mut minors = pawns;
        for square in self.pieces(them, Role::Knight) {
            minors |= attacks::knight_attacks(square);
        }
        for square in self.pieces(them, Role::Bishop) {
            minors |= attacks::bishop_attacks(square, occupied);
        }
        let mut rooks = minors;
        for square in self.pieces(them, Role::Rook) {
            rooks |= attacks::rook_attacks(square, occupied);
        }
        let mut all = rooks | attacks::king_attacks(self.king(them));
        for square in self.pieces(them, Role::Queen) {
            all |= attacks::queen_attacks(square, occupied);
        }
        Threats([Bitboard::EMPTY, pawns, pawns, minors, rooks, all])
    }

    /// For each piece type, the squares from which it would attack the enemy king.
    #[inline(always)]
    pub(crate) fn check_squares(&self) -> [Bitboard; 6] {
        let king = self.king(!self.turn);
        let diagonals = attacks::bishop_attacks(king, self.occupied());
        let lines = attacks::rook_attacks(king, self.occupied());
        let (pawns, knights) =
            (attacks::pawn_attacks(!self.turn, king), attacks::knight_attacks(king));
        [pawns, knights, diagonals, lines, diagonals | lines, Bitboard::EMPTY]
    }
}

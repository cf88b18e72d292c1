//! Threats and checks, by which moves are ordered, reduced and pruned.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{Board, MoveKind, PackedMove, ahead, beside};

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

    /// The squares beside our king that are free and not attacked.
    #[inline(always)]
    pub(crate) fn flights(&self) -> Bitboard {
        attacks::king_attacks(self.king(self.turn)) & !self.side(self.turn) & !self.threats().all()
    }

    /// Whether the enemy piece on a square attacks one of ours that is worth more.
    #[inline(always)]
    pub(crate) fn attacks_dearer_piece(&self, square: Square) -> bool {
        let (us, queens) = (self.turn, self.role(Role::Queen));
        let majors = self.role(Role::Rook) | queens;
        let victims = match self.role_at(square) {
            Some(Role::Pawn) => attacks::pawn_attacks(!us, square) & self.non_pawn_pieces(us),
            Some(Role::Knight) => attacks::knight_attacks(square) & majors,
            Some(Role::Bishop) => attacks::bishop_attacks(square, self.occupied()) & majors,
            Some(Role::Rook) => attacks::rook_attacks(square, self.occupied()) & queens,
            _ => Bitboard::EMPTY,
        };
        (victims & self.side(us)).any()
    }

    /// True of every move that gives check, and of few others.
    #[inline(always)]
    pub(crate) fn may_give_check(&self, legal: PackedMove) -> bool {
        let sliders = self.side(self.turn) & (self.diagonal_sliders() | self.orthogonal_sliders());
        let in_line = attacks::ray(self.king(!self.turn), legal.from()) & sliders;
        legal.kind() != MoveKind::Normal
            || in_line.without(legal.from()).any()
            || self.gives_direct_check(legal)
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

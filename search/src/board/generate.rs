//! Pseudo-legal move generation in two stages, noisy and quiet. Legality is tested only when a move
//! is about to be searched, since most never are.

use shakmaty::{Bitboard, Rank, Role, Square, attacks};

use super::packed::{MoveKind, PackedMove};
use super::{Board, ahead, castled_squares};

impl Board {
    /// Captures and queen promotions.
    #[inline(always)]
    pub fn noisy_moves(&self, mut visit: impl FnMut(PackedMove)) {
        let (us, theirs) = (self.turn, self.side(!self.turn));
        let (pawns, targets) = (self.pieces(us, Role::Pawn), theirs & self.check_mask());
        for to in ahead(us, super::beside(pawns)) & targets & !Bitboard::BACKRANKS {
            for from in attacks::pawn_attacks(!us, to) & pawns {
                visit(PackedMove::new(from, to, MoveKind::Normal));
            }
        }
        self.promotions(|from, to| visit(PackedMove::promoting(from, to, Role::Queen)));
        if let Some(to) = self.en_passant {
            for from in attacks::pawn_attacks(!us, to) & pawns {
                visit(PackedMove::en_passant(from, to));
            }
        }
        self.piece_moves(theirs, &mut visit);
    }

    /// All the others, with the underpromotions.
    #[inline(always)]
    pub fn quiet_moves(&self, mut visit: impl FnMut(PackedMove)) {
        let (us, empty) = (self.turn, !self.occupied());
        let single = ahead(us, self.pieces(us, Role::Pawn)) & empty;
        let double = ahead(us, single) & empty & us.relative_rank(Rank::Fourth);
        for (squares, distance) in [(single & !Bitboard::BACKRANKS, 8), (double, 16)] {
            for to in squares & self.check_mask() {
                let from = Square::new((to as i32 - us.fold_wb(distance, -distance)) as u32 & 63);
                visit(PackedMove::new(from, to, MoveKind::Normal));
            }
        }
        self.promotions(|from, to| {
            for role in [Role::Knight, Role::Rook, Role::Bishop] {
                visit(PackedMove::promoting(from, to, role));
            }
        });
        for rook in self.castling & self.side(us) {
            if self.may_castle(rook) {
                visit(PackedMove::new(self.king(us), rook, MoveKind::Castle));
            }
        }
        self.piece_moves(empty, &mut visit);
    }

    /// Where a piece other than the king may go: in check, onto the checker or between it and the
    /// king.
    #[inline(always)]
    fn check_mask(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.more_than_one() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker).with(checker),
        }
    }

    #[inline(always)]
    fn promotions(&self, mut visit: impl FnMut(Square, Square)) {
        for from in self.pieces(self.turn, Role::Pawn) & self.turn.relative_rank(Rank::Seventh) {
            for to in self.pawn_targets(from) & self.check_mask() {
                visit(from, to);
            }
        }
    }

    fn pawn_targets(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.turn, !self.occupied());
        let single = ahead(us, from.into()) & empty;
        let double = ahead(us, single) & empty & us.relative_rank(Rank::Fourth);
        single | double | (attacks::pawn_attacks(us, from) & self.side(!us))
    }

    #[inline(always)]
    fn piece_moves(&self, squares: Bitboard, visit: &mut impl FnMut(PackedMove)) {
        let (ours, occupied, king) = (self.side(self.turn), self.occupied(), self.king(self.turn));
        let targets = squares & self.check_mask();
        for from in ours & self.role(Role::Knight) {
            moves_from(from, attacks::knight_attacks(from) & targets, visit);
        }
        for from in ours & self.diagonal_sliders() {
            moves_from(from, attacks::bishop_attacks(from, occupied) & targets, visit);
        }
        for from in ours & self.orthogonal_sliders() {
            moves_from(from, attacks::rook_attacks(from, occupied) & targets, visit);
        }
        moves_from(king, attacks::king_attacks(king) & squares, visit);
    }

    fn may_castle(&self, rook: Square) -> bool {
        let king = self.king(self.turn);
        let (king_to, rook_to) = castled_squares(king, rook);
        let walk = attacks::between(king, king_to).with(king_to);
        let others = self.occupied().without(king).without(rook);
        !self.is_check()
            && (others & (walk | attacks::between(rook, rook_to).with(rook_to))).is_empty()
            && walk.into_iter().all(|square| self.attackers(square, !self.turn, others).is_empty())
    }

    /// Whether a pseudo-legal move leaves the king out of check.
    #[inline(always)]
    pub fn is_legal(&self, candidate: PackedMove) -> bool {
        let (from, to, king) = (candidate.from(), candidate.to(), self.king(self.turn));
        match candidate.kind() {
            MoveKind::Castle => true,
            MoveKind::EnPassant => {
                let after = self.occupied().without(from).without(candidate.victim_square());
                (self.attackers(king, !self.turn, after.with(to)) & after).is_empty()
            }
            _ if from == king => {
                self.attackers(to, !self.turn, self.occupied().without(king)).is_empty()
            }
            _ => !self.pinned.contains(from) || attacks::aligned(king, from, to),
        }
    }

    /// Whether a move from some other position, such as a TT move or a killer, would be generated
    /// here.
    #[inline(always)]
    pub fn is_pseudo_legal(&self, candidate: PackedMove) -> bool {
        let (from, to, ours) = (candidate.from(), candidate.to(), self.side(self.turn));
        let Some(role) = self.role_at(from).filter(|_| ours.contains(from)) else { return false };
        match (candidate.kind(), role) {
            (MoveKind::Castle, Role::King) => {
                (self.castling & ours).contains(to) && self.may_castle(to)
            }
            (MoveKind::EnPassant, Role::Pawn) => {
                self.en_passant == Some(to) && attacks::pawn_attacks(self.turn, from).contains(to)
            }
            (kind @ (MoveKind::Normal | MoveKind::Promotion), Role::Pawn) => {
                (self.pawn_targets(from) & self.check_mask()).contains(to)
                    && Bitboard::BACKRANKS.contains(to) == (kind == MoveKind::Promotion)
            }
            (MoveKind::Normal, Role::King) => (attacks::king_attacks(from) & !ours).contains(to),
            (MoveKind::Normal, _) => {
                let attacked = attacks::attacks(from, role.of(self.turn), self.occupied());
                (attacked & !ours & self.check_mask()).contains(to)
            }
            _ => false,
        }
    }

    pub fn legal_moves(&self) -> Vec<PackedMove> {
        let mut moves = Vec::with_capacity(64);
        self.noisy_moves(|candidate| moves.push(candidate));
        self.quiet_moves(|candidate| moves.push(candidate));
        moves.retain(|&candidate| self.is_legal(candidate));
        moves
    }
}

#[inline(always)]
fn moves_from(from: Square, targets: Bitboard, visit: &mut impl FnMut(PackedMove)) {
    for to in targets {
        visit(PackedMove::new(from, to, MoveKind::Normal));
    }
}

//! A position of four pieces at most, with its moves and un-moves.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, Piece, Role, Square, attacks};
use stratagem_core::maps::pawn_pushes;

use super::material::{MAX_PIECES, Material, precedence};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// It knows neither castling nor en passant. The white king is the first piece, and the black the
/// second.
#[derive(Debug, Clone)]
pub(super) struct Placement {
    pub pieces: ArrayVec<(Piece, Square), MAX_PIECES>,
    pub turn: Color,
}

impl Placement {
    /// There must be two kings, and four pieces at most.
    pub fn of(pieces: impl Iterator<Item = (Square, Piece)>, turn: Color) -> Placement {
        let mut pieces: ArrayVec<_, MAX_PIECES> =
            pieces.map(|(square, piece)| (piece, square)).collect();
        pieces.sort_by_key(|&(piece, _)| precedence(piece));
        Placement { pieces, turn }
    }

    /// The same position with its pieces and colours as its table has them.
    pub fn normalised(mut self) -> Placement {
        self.pieces.sort_by_key(|&(piece, _)| precedence(piece));
        if self.pieces.get(2).is_some_and(|(piece, _)| piece.color.is_black()) {
            for (piece, square) in &mut self.pieces {
                (piece.color, *square) = (!piece.color, square.flip_vertical());
            }
            self.pieces.swap(0, 1);
            self.turn = !self.turn;
        }
        self
    }

    pub fn material(&self) -> Material {
        Material::of(self.pieces[2..].iter().map(|&(piece, _)| piece))
    }

    fn occupied(&self) -> Bitboard {
        self.pieces.iter().map(|&(_, square)| square).collect()
    }

    pub fn is_in_check(&self, side: Color) -> bool {
        let (king, occupied) = (self.pieces[side.fold_wb(0, 1)].1, self.occupied());
        let mut enemies = self.pieces.iter().filter(|(piece, _)| piece.color != side);
        enemies.any(|&(piece, square)| attacks::attacks(square, piece, occupied).contains(king))
    }

    pub fn is_legal(&self) -> bool {
        self.occupied().count() == self.pieces.len() && !self.is_in_check(!self.turn)
    }

    fn pieces_of(&self, side: Color) -> impl Iterator<Item = (usize, Piece, Square)> {
        let numbered =
            self.pieces.iter().enumerate().map(|(index, &(piece, square))| (index, piece, square));
        numbered.filter(move |(_, piece, _)| piece.color == side)
    }

    fn moved(&self, index: usize, to: Square) -> Placement {
        let mut next = Placement { pieces: self.pieces.clone(), turn: !self.turn };
        next.pieces[index].1 = to;
        next
    }

    /// The positions after a side's reversible moves: no capture and no pawn move. For the side
    /// that has just moved they are the un-moves, which give the positions before. Some are
    /// illegal.
    #[inline]
    pub fn reversible_moves(&self, side: Color) -> impl Iterator<Item = Placement> {
        let occupied = self.occupied();
        let non_pawns = self.pieces_of(side).filter(|(_, piece, _)| piece.role != Role::Pawn);
        non_pawns.flat_map(move |(index, piece, from)| {
            let reach = attacks::attacks(from, piece, occupied) & !occupied;
            reach.into_iter().map(move |to| self.moved(index, to))
        })
    }

    /// Visits the position after each legal capture and pawn move, with the en passant square of a
    /// double push.
    pub fn zeroing_moves(&self, mut visit: impl FnMut(Placement, Option<Square>)) {
        let (occupied, enemies) = (self.occupied(), self.pieces_of(!self.turn).skip(1));
        let enemies: Bitboard = enemies.map(|(.., square)| square).collect();
        for (index, piece, from) in self.pieces_of(self.turn) {
            let is_pawn = piece.role == Role::Pawn;
            let pushes =
                if is_pawn { pawn_pushes(piece.color, from, occupied) } else { Bitboard::EMPTY };
            for to in pushes | (attacks::attacks(from, piece, occupied) & enemies) {
                let passed = attacks::between(from, to).first().filter(|_| is_pawn);
                let promotes = is_pawn && Bitboard::BACKRANKS.contains(to);
                for &role in
                    if promotes { &PROMOTIONS[..] } else { std::slice::from_ref(&piece.role) }
                {
                    let mut next = self.moved(index, to);
                    next.pieces[index].0.role = role;
                    next.pieces
                        .retain(|&mut (other, square)| square != to || other.color == piece.color);
                    if !next.is_in_check(self.turn) {
                        visit(next, passed);
                    }
                }
            }
        }
    }

    /// The position after an en passant capture on a square, if that is legal.
    pub fn en_passant(&self, passed: Square) -> Option<Placement> {
        let (index, ..) = self.pieces_of(self.turn).find(|&(_, piece, from)| {
            piece.role == Role::Pawn && attacks::pawn_attacks(piece.color, from).contains(passed)
        })?;
        let mut next = self.moved(index, passed);
        next.pieces.retain(|(piece, _)| *piece != (!self.turn).pawn());
        (!next.is_in_check(self.turn)).then_some(next)
    }
}

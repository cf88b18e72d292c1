//! A position of four men at most, with its moves forwards and backwards.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, Piece, Role, Square, attacks};
use stratagem_core::maps::pawn_pushes;

use super::material::{MOST_MEN, Material, precedence};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// It knows neither castling nor en passant. The white king is the first man, and the black the second.
#[derive(Debug, Clone)]
pub(super) struct Placement {
    pub men: ArrayVec<(Piece, Square), MOST_MEN>,
    pub turn: Color,
}

impl Placement {
    /// There must be two kings, and four men at most.
    pub fn of(men: impl Iterator<Item = (Square, Piece)>, turn: Color) -> Placement {
        let mut men: ArrayVec<_, MOST_MEN> = men.map(|(square, man)| (man, square)).collect();
        men.sort_by_key(|&(man, _)| precedence(man));
        Placement { men, turn }
    }

    /// The same position with its men and colours as its table has them.
    pub fn normalised(mut self) -> Placement {
        self.men.sort_by_key(|&(man, _)| precedence(man));
        if self.men.get(2).is_some_and(|(man, _)| man.color.is_black()) {
            for (man, square) in &mut self.men {
                (man.color, *square) = (!man.color, square.flip_vertical());
            }
            self.men.swap(0, 1);
            self.turn = !self.turn;
        }
        self
    }

    pub fn material(&self) -> Material {
        Material::of(self.men[2..].iter().map(|&(man, _)| man))
    }

    fn occupied(&self) -> Bitboard {
        self.men.iter().map(|&(_, square)| square).collect()
    }

    pub fn is_in_check(&self, side: Color) -> bool {
        let (king, occupied) = (self.men[side.fold_wb(0, 1)].1, self.occupied());
        let mut enemies = self.men.iter().filter(|(man, _)| man.color != side);
        enemies.any(|&(man, square)| attacks::attacks(square, man, occupied).contains(king))
    }

    pub fn is_legal(&self) -> bool {
        self.occupied().count() == self.men.len() && !self.is_in_check(!self.turn)
    }

    fn men_of(&self, side: Color) -> impl Iterator<Item = (usize, Piece, Square)> {
        let numbered =
            self.men.iter().enumerate().map(|(index, &(man, square))| (index, man, square));
        numbered.filter(move |(_, man, _)| man.color == side)
    }

    fn moved(&self, index: usize, to: Square) -> Placement {
        let mut next = Placement { men: self.men.clone(), turn: !self.turn };
        next.men[index].1 = to;
        next
    }

    /// The positions after the moves of a side that can be taken back: no capture and no pawn
    /// move. For the side that has just moved, they are the positions before. Some are illegal.
    #[inline]
    pub fn steps(&self, side: Color) -> impl Iterator<Item = Placement> {
        let occupied = self.occupied();
        let pieces = self.men_of(side).filter(|(_, man, _)| man.role != Role::Pawn);
        pieces.flat_map(move |(index, man, from)| {
            let reach = attacks::attacks(from, man, occupied) & !occupied;
            reach.into_iter().map(move |to| self.moved(index, to))
        })
    }

    /// Visits the position after each legal capture and pawn move, with the square that a pawn has
    /// passed over.
    pub fn exits(&self, mut visit: impl FnMut(Placement, Option<Square>)) {
        let (occupied, enemies) = (self.occupied(), self.men_of(!self.turn).skip(1));
        let enemies: Bitboard = enemies.map(|(.., square)| square).collect();
        for (index, man, from) in self.men_of(self.turn) {
            let is_pawn = man.role == Role::Pawn;
            let pushes =
                if is_pawn { pawn_pushes(man.color, from, occupied) } else { Bitboard::EMPTY };
            for to in pushes | (attacks::attacks(from, man, occupied) & enemies) {
                let passed = attacks::between(from, to).first().filter(|_| is_pawn);
                let promotes = is_pawn && Bitboard::BACKRANKS.contains(to);
                for &role in
                    if promotes { &PROMOTIONS[..] } else { std::slice::from_ref(&man.role) }
                {
                    let mut next = self.moved(index, to);
                    next.men[index].0.role = role;
                    next.men
                        .retain(|&mut (other, square)| square != to || other.color == man.color);
                    if !next.is_in_check(self.turn) {
                        visit(next, passed);
                    }
                }
            }
        }
    }

    /// The position after taking the pawn that has passed over a square, if that is legal.
    pub fn en_passant(&self, passed: Square) -> Option<Placement> {
        let (index, ..) = self.men_of(self.turn).find(|&(_, man, from)| {
            man.role == Role::Pawn && attacks::pawn_attacks(man.color, from).contains(passed)
        })?;
        let mut next = self.moved(index, passed);
        next.men.retain(|(man, _)| *man != (!self.turn).pawn());
        (!next.is_in_check(self.turn)).then_some(next)
    }
}

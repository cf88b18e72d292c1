//! A move in sixteen bits.

use shakmaty::{Chess, Move, Position as _, Role, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveKind {
    Normal,
    /// Written as the king moving onto its rook.
    Castle,
    EnPassant,
    Promotion,
}

const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PackedMove(pub u16);

impl PackedMove {
    /// From a1 to a1, which is never legal.
    pub const NONE: PackedMove = PackedMove(0);

    #[inline(always)]
    pub(super) fn new(from: Square, to: Square, kind: MoveKind) -> PackedMove {
        PackedMove(from as u16 | (to as u16) << 6 | (kind as u16) << 12)
    }

    #[inline(always)]
    pub(super) fn en_passant(from: Square, to: Square) -> PackedMove {
        PackedMove::new(from, to, MoveKind::EnPassant)
    }

    #[inline(always)]
    pub(super) fn promoting(from: Square, to: Square, role: Role) -> PackedMove {
        PackedMove(PackedMove::new(from, to, MoveKind::Promotion).0 | (role as u16 - 2) << 14)
    }

    #[inline(always)]
    pub fn from(self) -> Square {
        Square::new(u32::from(self.0 & 63))
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        Square::new(u32::from(self.0 >> 6 & 63))
    }

    #[inline(always)]
    pub(super) fn kind(self) -> MoveKind {
        match self.0 >> 12 & 3 {
            0 => MoveKind::Normal,
            1 => MoveKind::Castle,
            2 => MoveKind::EnPassant,
            _ => MoveKind::Promotion,
        }
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        (self.kind() == MoveKind::Promotion).then(|| PROMOTIONS[usize::from(self.0 >> 14)])
    }

    /// Where the piece that it takes would stand.
    #[inline(always)]
    pub(super) fn victim_square(self) -> Square {
        if self.kind() == MoveKind::EnPassant { self.to().xor(Square::A2) } else { self.to() }
    }

    pub fn pack(legal: Move) -> PackedMove {
        let (from, to) = (stratagem_core::notation::origin(legal), legal.to());
        match legal {
            Move::Castle { .. } => PackedMove::new(from, to, MoveKind::Castle),
            Move::EnPassant { .. } => PackedMove::en_passant(from, to),
            Move::Normal { promotion: Some(role), .. } => PackedMove::promoting(from, to, role),
            _ => PackedMove::new(from, to, MoveKind::Normal),
        }
    }

    /// As much of a line as is legal.
    pub fn unpack(chess: &Chess, line: &[PackedMove]) -> Vec<Move> {
        let mut chess = chess.clone();
        let moves = line.iter().map_while(|&packed| {
            let legal = *chess.legal_moves().iter().find(|&&m| PackedMove::pack(m) == packed)?;
            chess.play_unchecked(legal);
            Some(legal)
        });
        moves.collect()
    }
}

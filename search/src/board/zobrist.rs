//! Zobrist keys, from a SplitMix64 sequence.

use shakmaty::{Bitboard, Color, Role, Square};

const EN_PASSANT: usize = 12;
const CASTLING: usize = 13;
pub(super) const TURN: u64 = random(14 * 64);

static KEYS: [[u64; 64]; 14] = {
    let (mut zobrist, mut index) = ([[0; 64]; 14], 0);
    while index < 14 * 64 {
        zobrist[index / 64][index % 64] = random(index as u64);
        index += 1;
    }
    zobrist
};

const fn random(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline(always)]
pub(super) fn piece(side: Color, role: Role, square: Square) -> u64 {
    KEYS[side as usize * 6 + role as usize - 1][square as usize]
}

/// A piece's key, in those quarters of the word that stand for a group that it belongs to.
#[inline(always)]
pub(super) fn partial(side: Color, role: Role, square: Square) -> u64 {
    const GROUPS: [[u64; 6]; 2] = {
        let (pawns, black, white, minor) = (0xffff, 0xffff << 16, 0xffff << 32, 0xffff << 48);
        [
            [pawns, black | minor, black | minor, black, black, black | minor],
            [pawns, white | minor, white | minor, white, white, white | minor],
        ]
    };
    piece(side, role, square) & GROUPS[side as usize][role as usize - 1]
}

#[inline(always)]
pub(super) fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT][square as usize]
}

#[inline(always)]
pub(super) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[CASTLING][rook as usize])
}

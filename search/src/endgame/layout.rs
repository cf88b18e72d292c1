//! Tablebase indexing: where each position lies in its table.
//!
//! Without pawns the board is turned and mirrored until the kings are one of 462 pairs. With pawns
//! it is mirrored until the last pawn is on the queen's side, and the pawns' squares count most, so
//! that the positions with the same pawns lie together.

use std::ops::Range;
use std::sync::LazyLock;

use shakmaty::{Bitboard, Color, File, Role, Square};

use super::material::Material;
use super::placement::Placement;

/// A pawn stands on one of six ranks.
const PAWN_SQUARES: usize = 48;
const FIRST_PAWN_SQUARE: usize = 8;

struct KingPairs {
    pairs: Vec<[Square; 2]>,
    numbers: [[Option<u16>; 64]; 64],
}

static KING_PAIRS: LazyLock<KingPairs> = LazyLock::new(|| {
    let mut kings = KingPairs { pairs: Vec::new(), numbers: [[None; 64]; 64] };
    let in_corner = |square: &Square| square.file() <= File::D && !is_above_diagonal(*square);
    for white in Square::ALL.into_iter().filter(in_corner) {
        for black in Square::ALL.into_iter().filter(|&black| white.distance(black) > 1) {
            if !(is_on_diagonal(white) && is_above_diagonal(black)) {
                kings.numbers[white as usize][black as usize] = Some(kings.pairs.len() as u16);
                kings.pairs.push([white, black]);
            }
        }
    }
    kings
});

fn is_on_diagonal(square: Square) -> bool {
    square.rank() as u8 == square.file() as u8
}

fn is_above_diagonal(square: Square) -> bool {
    square.rank() as u8 > square.file() as u8
}

pub(super) fn length(material: &Material) -> usize {
    let non_pawns = material.count() - material.pawns();
    2 * match material.pawns() {
        0 => KING_PAIRS.pairs.len() << (6 * (non_pawns - 2)),
        pawns => (PAWN_SQUARES.pow(pawns as u32) / 2) << (6 * non_pawns),
    }
}

/// The index of a normalised position. There may be none for an illegal one.
#[inline]
pub(super) fn index(placement: &Placement) -> Option<usize> {
    let &(last, _) = placement.pieces.last()?;
    let index = match last.role {
        Role::Pawn => index_with_pawns(placement),
        _ => index_without_pawns(placement)?,
    };
    Some(2 * index + usize::from(placement.turn.is_black()))
}

#[inline]
fn index_without_pawns(placement: &Placement) -> Option<usize> {
    let white = placement.pieces[0].1 as u32;
    let mirror = if white & 4 == 0 { 0 } else { 7 } | if white & 32 == 0 { 0 } else { 56 };
    let mirrored = |slot: usize| Square::new(placement.pieces[slot].1 as u32 ^ mirror);
    let pieces = 0..placement.pieces.len();
    let first_aside = pieces.clone().map(mirrored).find(|&square| !is_on_diagonal(square));
    let is_turned = first_aside.is_some_and(is_above_diagonal);
    let square =
        |slot| if is_turned { mirrored(slot).flip_diagonal() } else { mirrored(slot) } as usize;
    let kings = usize::from(KING_PAIRS.numbers[square(0)][square(1)]?);
    Some(pieces.skip(2).fold(kings, |index, slot| 64 * index + square(slot)))
}

#[inline]
fn index_with_pawns(placement: &Placement) -> usize {
    let last = placement.pieces[placement.pieces.len() - 1].1 as usize;
    let mirror = if last & 4 == 0 { 0 } else { 7 };
    let first_digit = (last / 8 - 1) * 4 + (last ^ mirror) % 8;
    placement.pieces.iter().rev().skip(1).fold(first_digit, |index, &(piece, square)| {
        match piece.role {
            Role::Pawn => PAWN_SQUARES * index + (square as usize ^ mirror) - FIRST_PAWN_SQUARE,
            _ => 64 * index + (square as usize ^ mirror),
        }
    })
}

/// The position at an index. It may be illegal, or a mirror image of one that lies elsewhere.
pub(super) fn placement(material: &Material, index: usize) -> Placement {
    let mut rest = index / 2;
    let mut digit = |base: usize| {
        let digit = rest % base;
        rest /= base;
        digit as u32
    };
    let pieces = Color::ALL.map(Color::king).into_iter().chain(material.pieces().iter().copied());
    let turn = Color::from_white(index.is_multiple_of(2));
    let mut placement =
        Placement { pieces: pieces.map(|piece| (piece, Square::A1)).collect(), turn };
    if material.pawns() == 0 {
        placement.pieces[2..]
            .iter_mut()
            .rev()
            .for_each(|(_, square)| *square = Square::new(digit(64)));
        [placement.pieces[0].1, placement.pieces[1].1] = KING_PAIRS.pairs[rest];
        return placement;
    }
    for (number, (piece, square)) in placement.pieces.iter_mut().enumerate() {
        *square = Square::new(match piece.role {
            Role::Pawn if number + 1 == material.count() => digit(4) + 8 * (digit(6) + 1),
            Role::Pawn => digit(PAWN_SQUARES) + FIRST_PAWN_SQUARE as u32,
            _ => digit(64),
        });
    }
    placement
}

/// The pawn slices of a table (positions with the same pawns), each after those that a pawn move
/// leads to.
pub(super) fn slices(material: &Material) -> Vec<Range<usize>> {
    let size = match material.pawns() {
        0 => length(material),
        pawns => 2 << (6 * (material.count() - pawns)),
    };
    let steps_left = |start: &usize| -> usize {
        let pieces = placement(material, *start).pieces;
        let pawns = pieces.iter().filter(|(piece, _)| piece.role == Role::Pawn);
        let way = |side, pawn: Square| stratagem_core::maps::front_span(side, Bitboard::from(pawn));
        pawns.map(|&(pawn, square)| way(pawn.color, square).count()).sum()
    };
    let mut starts: Vec<usize> = (0..length(material)).step_by(size).collect();
    starts.sort_by_cached_key(steps_left);
    starts.into_iter().map(|start| start..start + size).collect()
}

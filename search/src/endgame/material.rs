//! The material signature of an endgame, such as KQvKR.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use shakmaty::{Color, Piece, Role};
use stratagem_core::text::quoted;

/// With the kings.
pub const MAX_PIECES: usize = 4;
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// The pieces beside the kings. The most valuable comes first, and is White's: the colours are
/// flipped to make it so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Material(ArrayVec<Piece, { MAX_PIECES - 2 }>);

/// The order of the pieces in a table.
pub(super) fn precedence(piece: Piece) -> impl Ord {
    (Reverse(piece.role), piece.color.is_black())
}

impl Material {
    /// No endgame has this number or a higher one.
    pub(super) const INDEX_COUNT: usize = 11 * 11;

    pub(super) fn of(pieces: impl Iterator<Item = Piece>) -> Material {
        let mut pieces: ArrayVec<Piece, { MAX_PIECES - 2 }> = pieces.collect();
        pieces.sort_by_key(|&piece| precedence(piece));
        if pieces.first().is_some_and(|piece| piece.color.is_black()) {
            pieces.iter_mut().for_each(|piece| piece.color = !piece.color);
        }
        Material(pieces)
    }

    /// Every endgame of three and four pieces, each after those that it can turn into.
    pub fn all() -> Vec<Material> {
        let mut all = Vec::new();
        for (index, first) in ROLES.map(|role| role.of(Color::White)).into_iter().enumerate() {
            let seconds =
                ROLES[index..].iter().flat_map(|role| Color::ALL.map(|side| role.of(side)));
            all.push(Material::of([first].into_iter()));
            all.extend(seconds.map(|second| Material::of([first, second].into_iter())));
        }
        all.sort_by_key(Material::build_order);
        all
    }

    pub(super) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn count(&self) -> usize {
        self.0.len() + 2
    }

    pub(super) fn pawns(&self) -> usize {
        self.0.iter().filter(|piece| piece.role == Role::Pawn).count()
    }

    /// An endgame converts only into those that come earlier in this order.
    pub fn build_order(&self) -> (usize, usize) {
        (self.count(), self.pawns())
    }

    pub(super) fn number(&self) -> usize {
        let digit = |piece: &Piece| piece.role as usize + piece.color.fold_wb(0, ROLES.len());
        self.0.iter().fold(0, |number, piece| 11 * number + digit(piece))
    }

    /// The endgames that one move can lead to, bare kings aside.
    pub fn successors(&self) -> Vec<Material> {
        let mut successors = Vec::new();
        for (index, piece) in self.0.iter().enumerate() {
            let others = || self.0.iter().take(index).chain(self.0.iter().skip(index + 1)).copied();
            successors.push(Material::of(others()));
            for role in ROLES[..4].iter().filter(|_| piece.role == Role::Pawn) {
                let promoted = [role.of(piece.color)];
                successors.push(Material::of(others().chain(promoted)));
                let friends = others().filter(|other| other.color == piece.color);
                successors.push(Material::of(friends.chain(promoted)));
            }
        }
        Material::all().into_iter().filter(|material| successors.contains(material)).collect()
    }

    /// These endgames and all that they can turn into, each after its successors.
    pub fn with_successors(wanted: &[Material]) -> Vec<Material> {
        let mut needed = wanted.to_vec();
        for material in Material::all().iter().rev() {
            if needed.contains(material) {
                needed.extend(material.successors());
            }
        }
        Material::all().into_iter().filter(|material| needed.contains(material)).collect()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side| -> String {
            self.0
                .iter()
                .filter(|piece| piece.color == side)
                .map(|piece| piece.role.upper_char())
                .collect()
        };
        write!(out, "K{}vK{}", letters(Color::White), letters(Color::Black))
    }
}

impl FromStr for Material {
    type Err = String;

    /// Either side may come first, the v may be left out, and case does not count.
    fn from_str(name: &str) -> Result<Material, String> {
        let letters = name.to_uppercase().replace("VK", "K");
        let pieces =
            letters.strip_prefix('K').and_then(|rest| rest.split_once('K')).and_then(|sides| {
                let piece = |side, letter| Role::from_char(letter).map(|role| role.of(side));
                let white = sides.0.chars().map(|letter| piece(Color::White, letter));
                let black = sides.1.chars().map(|letter| piece(Color::Black, letter));
                white.chain(black).collect::<Option<Vec<Piece>>>()
            });
        match pieces.filter(|pieces| pieces.iter().all(|piece| piece.role != Role::King)) {
            Some(pieces) if (1..=MAX_PIECES - 2).contains(&pieces.len()) => {
                Ok(Material::of(pieces.into_iter()))
            }
            Some(pieces) => Err(format!(
                "{} has {} men, but a table has 3 or 4",
                quoted(name),
                pieces.len() + 2
            )),
            None => Err(format!("{} names no ending: write one such as KQvKR", quoted(name))),
        }
    }
}

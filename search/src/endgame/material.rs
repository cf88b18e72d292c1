//! The men that an ending has beside its kings, and its name.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use shakmaty::{Color, Piece, Role};
use stratagem_core::text::quoted;

/// With the kings.
pub const MOST_MEN: usize = 4;
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// The dearest man comes first, and is White's: the colours are exchanged to make it so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Material(ArrayVec<Piece, { MOST_MEN - 2 }>);

/// The order of the men in a table.
pub(super) fn precedence(man: Piece) -> impl Ord {
    (Reverse(man.role), man.color.is_black())
}

impl Material {
    /// No ending has this number or a higher one.
    pub(super) const NUMBERS: usize = 11 * 11;

    pub(super) fn of(men: impl Iterator<Item = Piece>) -> Material {
        let mut men: ArrayVec<Piece, { MOST_MEN - 2 }> = men.collect();
        men.sort_by_key(|&man| precedence(man));
        if men.first().is_some_and(|man| man.color.is_black()) {
            men.iter_mut().for_each(|man| man.color = !man.color);
        }
        Material(men)
    }

    /// Every ending of three and four men, each after those that it can turn into.
    pub fn all() -> Vec<Material> {
        let mut all = Vec::new();
        for (index, first) in ROLES.map(|role| role.of(Color::White)).into_iter().enumerate() {
            let seconds =
                ROLES[index..].iter().flat_map(|role| Color::ALL.map(|side| role.of(side)));
            all.push(Material::of([first].into_iter()));
            all.extend(seconds.map(|second| Material::of([first, second].into_iter())));
        }
        all.sort_by_key(Material::stage);
        all
    }

    pub(super) fn men(&self) -> &[Piece] {
        &self.0
    }

    pub fn count(&self) -> usize {
        self.0.len() + 2
    }

    pub(super) fn pawns(&self) -> usize {
        self.0.iter().filter(|man| man.role == Role::Pawn).count()
    }

    /// An ending turns only into those of an earlier stage.
    pub fn stage(&self) -> (usize, usize) {
        (self.count(), self.pawns())
    }

    pub(super) fn number(&self) -> usize {
        let digit = |man: &Piece| man.role as usize + man.color.fold_wb(0, ROLES.len());
        self.0.iter().fold(0, |number, man| 11 * number + digit(man))
    }

    /// The endings that one move can lead to, bare kings aside.
    pub fn sequels(&self) -> Vec<Material> {
        let mut sequels = Vec::new();
        for (index, man) in self.0.iter().enumerate() {
            let others = || self.0.iter().take(index).chain(self.0.iter().skip(index + 1)).copied();
            sequels.push(Material::of(others()));
            for role in ROLES[..4].iter().filter(|_| man.role == Role::Pawn) {
                let promoted = [role.of(man.color)];
                sequels.push(Material::of(others().chain(promoted)));
                let friends = others().filter(|other| other.color == man.color);
                sequels.push(Material::of(friends.chain(promoted)));
            }
        }
        Material::all().into_iter().filter(|material| sequels.contains(material)).collect()
    }

    /// These endings and all that they can turn into, each after its sequels.
    pub fn with_sequels(wanted: &[Material]) -> Vec<Material> {
        let mut needed = wanted.to_vec();
        for material in Material::all().iter().rev() {
            if needed.contains(material) {
                needed.extend(material.sequels());
            }
        }
        Material::all().into_iter().filter(|material| needed.contains(material)).collect()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side| -> String {
            self.0.iter().filter(|man| man.color == side).map(|man| man.role.upper_char()).collect()
        };
        write!(out, "K{}vK{}", letters(Color::White), letters(Color::Black))
    }
}

impl FromStr for Material {
    type Err = String;

    /// Either side may come first, the v may be left out, and case does not count.
    fn from_str(name: &str) -> Result<Material, String> {
        let letters = name.to_uppercase().replace("VK", "K");
        let men =
            letters.strip_prefix('K').and_then(|rest| rest.split_once('K')).and_then(|sides| {
                let man = |side, letter| Role::from_char(letter).map(|role| role.of(side));
                let white = sides.0.chars().map(|letter| man(Color::White, letter));
                let black = sides.1.chars().map(|letter| man(Color::Black, letter));
                white.chain(black).collect::<Option<Vec<Piece>>>()
            });
        match men.filter(|men| men.iter().all(|man| man.role != Role::King)) {
            Some(men) if (1..=MOST_MEN - 2).contains(&men.len()) => {
                Ok(Material::of(men.into_iter()))
            }
            Some(men) => {
                Err(format!("{} has {} men, but a table has 3 or 4", quoted(name), men.len() + 2))
            }
            None => Err(format!("{} names no ending: write one such as KQvKR", quoted(name))),
        }
    }
}

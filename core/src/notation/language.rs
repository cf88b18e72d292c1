//! The letters that other languages have for the pieces.

use std::borrow::Cow;

use shakmaty::{Chess, Move};

use super::read::{self, MoveError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    /// Each with its English letter. Where one begins another, the longer comes first.
    letters: &'static [(&'static str, &'static str)],
}

const fn language(name: &'static str, letters: &'static [(&str, &str)]) -> Language {
    Language { name, letters }
}

/// Russian is typed with Latin and Cyrillic letters that look alike, in any mixture.
#[rustfmt::skip]
const RUSSIAN: Language = language("Russian", &[
    ("Кр", "K"), ("Кp", "K"), ("Kр", "K"), ("Kp", "K"), ("Ф", "Q"), ("Л", "R"),
    ("С", "B"), ("C", "B"), ("К", "N"), ("K", "N"),
]);
const LOOK_ALIKES: [(char, char); 5] = [('а', 'a'), ('с', 'c'), ('е', 'e'), ('х', 'x'), ('О', 'O')];

impl Language {
    pub const ENGLISH: Language = language("English", &[]);

    pub const FOREIGN: [Language; 5] = [
        language("German", &[("K", "K"), ("D", "Q"), ("T", "R"), ("L", "B"), ("S", "N")]),
        language("French", &[("R", "K"), ("D", "Q"), ("T", "R"), ("F", "B"), ("C", "N")]),
        language(
            "Spanish or Italian",
            &[("R", "K"), ("D", "Q"), ("T", "R"), ("A", "B"), ("C", "N")],
        ),
        language("Dutch", &[("K", "K"), ("D", "Q"), ("T", "R"), ("L", "B"), ("P", "N")]),
        RUSSIAN,
    ];

    /// The last resort, since `Pf3` is more often a Dutch knight's move.
    pub const ENGLISH_WITH_PAWNS: Language = language(
        "English with P for a pawn",
        &[("K", "K"), ("Q", "Q"), ("R", "R"), ("B", "B"), ("N", "N"), ("P", "")],
    );

    pub fn is_english(self) -> bool {
        self.letters.is_empty()
    }

    /// As [`super::read_move`] does for English.
    pub fn read_move(self, chess: &Chess, text: &str) -> Result<Move, MoveError> {
        read::read_in(self, chess, text)
    }

    /// Whether that would take a text in some position.
    pub fn looks_like_move(self, text: &str) -> bool {
        read::spellings(self, text).any(|spelling| read::algebraic(&spelling).is_some())
    }

    /// A move with the English letters for its piece and its promotion. None if it has a letter
    /// that this language lacks.
    pub(super) fn in_english(self, text: &str) -> Option<Cow<'_, str>> {
        if self.is_english() {
            return Some(Cow::Borrowed(text));
        }
        let latin = |letter| LOOK_ALIKES.iter().find(|(cyrillic, _)| *cyrillic == letter);
        let text: String = text.chars().map(|it| latin(it).map_or(it, |pair| pair.1)).collect();
        let (mut rest, mut english) = (text.as_str(), String::new());
        while let Some(first) = rest.chars().next() {
            let (own, letter) = match self.letters.iter().find(|(own, _)| rest.starts_with(own)) {
                Some(&pair) => pair,
                None if first.is_uppercase() && !matches!(first, 'O' | 'X') => return None,
                None => (&rest[..first.len_utf8()], &rest[..first.len_utf8()]),
            };
            english.push_str(letter);
            rest = &rest[own.len()..];
        }
        Some(Cow::Owned(english))
    }
}

//! What an earlier review's file holds, so that a new one replaces it only if nothing is lost.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Read;
use std::path::Path;

use shakmaty::Color;
use stratagem_core::pgn::{self, Game, variation_text};
use stratagem_core::text::Lines;

use super::{ledger, page};
use crate::checksum;
use crate::games::heading;

/// A game as a file has it, without any review's verdicts.
#[derive(Debug, Clone)]
pub struct Identity {
    play: u64,
    /// Its tags, and the user's comments, glyphs and variations; and the sides that are judged.
    notes: HashSet<u64>,
}

/// The games of a file that no new game has accounted for, with their numbers and headings.
#[derive(Default)]
pub struct Holdings(HashMap<u64, Vec<(usize, Identity, String)>>);

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Identity {
    pub(super) fn of_words(words: &[&str]) -> Identity {
        Identity { play: hash(words), notes: HashSet::new() }
    }

    /// A review of one side cannot stand for one of the other, or of both.
    pub fn judging(mut self, sides: &[Color]) -> Identity {
        self.notes.extend(sides.iter().map(hash));
        self
    }

    pub fn on_page(game: &Game) -> Identity {
        page::identity(game)
    }

    pub fn in_pgn(game: &Game) -> Identity {
        let mut game = game.clone();
        ledger::remove_review(&mut game);
        // Writing a comment may change its spaces and brackets.
        let letters = |text: &str| {
            text.replace(
                |it: char| it.is_whitespace() || it.is_control() || "{}()".contains(it),
                "",
            )
        };
        let tags = game
            .exported_tags()
            .into_iter()
            .filter(|(_, value)| value.contains(char::is_alphanumeric));
        let tags = tags.filter(|(_, value)| value != "Stratagem");
        let mut notes: HashSet<u64> =
            tags.map(hash).chain(game.comments.iter().map(|it| hash(letters(it)))).collect();
        for (index, (ply, position)) in game.plies.iter().zip(game.positions()).enumerate() {
            let variations = ply.variations.iter().map(|it| variation_text(position.chess(), it));
            let texts = variations
                .chain(ply.comments.iter().cloned())
                .chain(ply.glyphs.iter().map(u8::to_string));
            notes.extend(texts.map(|text| hash((index, letters(&text)))));
        }
        let moves: Vec<_> = game.plies.iter().map(|ply| ply.played).collect();
        Identity { play: hash((game.start.fen(), moves)), notes }
    }
}

impl Holdings {
    /// None unless a review has written every game of the file, and there is nothing between them.
    pub fn of_pgn(path: &Path) -> Option<Holdings> {
        let games = pgn::read(Lines::new(File::open(path).ok()?)).map(|game| {
            let mut game = game.ok().filter(|game| game.warnings.is_empty())?;
            let sides = ledger::remove_review(&mut game)?;
            Some((Identity::in_pgn(&game).judging(&sides), heading(&game)))
        });
        games.collect::<Option<_>>().map(Holdings::new)
    }

    /// None unless the file is a review's page, as it was written.
    pub fn of_page(path: &Path) -> Option<Holdings> {
        let (mut file, mut html) = (File::open(path).ok()?, String::new());
        (&mut file).take(page::OPENING.len() as u64).read_to_string(&mut html).ok()?;
        (html == page::OPENING).then(|| file.read_to_string(&mut html).ok())??;
        page::identities(&html).filter(|_| checksum::is_intact(&html)).map(Holdings::new)
    }

    fn new(games: Vec<(Identity, String)>) -> Holdings {
        let mut holdings = Holdings::default();
        for ((identity, heading), number) in games.into_iter().zip(1..) {
            holdings.0.entry(identity.play).or_default().push((number, identity, heading));
        }
        holdings
    }

    /// Strikes off a game of which the new one has all.
    pub fn account_for(&mut self, new: &Identity) {
        let Some(alike) = self.0.get_mut(&new.play) else { return };
        if let Some(index) = alike.iter().position(|(_, old, _)| old.notes.is_subset(&new.notes)) {
            alike.remove(index);
        }
    }

    /// The first game that is left, by its number and heading.
    pub fn first_left(&self) -> Option<String> {
        let first = self.0.values().flatten().min_by_key(|(number, ..)| number);
        first.map(|(number, _, heading)| format!("game {number} ({heading})"))
    }
}

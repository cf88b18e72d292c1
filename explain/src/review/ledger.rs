//! Tells what a review wrote into a game from what its user did.
//!
//! The game's last comment is a command such as `[%stratagem 1 1-40 #5c0ffee5 6:1a2b3c4d]`: the
//! version; the plies whose `[%eval]` is ours, with one checksum of them all; and a ply and a
//! checksum for each other thing. A review of one side's moves adds `white` or `black`. What the user has changed no longer fits, and so is the user's.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crc32fast::Hasher;
use shakmaty::{Color, Move};
use stratagem_core::pgn::{Game, Ply, Variation};

const OPENING: &str = "[%stratagem 1";
const ANNOTATOR: (&str, &str) = ("Annotator", "Stratagem");
/// No note of ours has more words.
const LONGEST_NOTE: usize = 300;

/// Plies are indices here, and count from 1 in the command.
#[derive(Default)]
pub struct Ledger {
    /// The side whose moves were judged, unless both were.
    side: Option<Color>,
    evaluated: Vec<Range<usize>>,
    evaluations: Hasher,
    notes: BTreeMap<usize, BTreeSet<u32>>,
}

impl Ledger {
    pub fn new(sides: &[Color]) -> Ledger {
        Ledger { side: sides.first().copied().filter(|_| sides.len() == 1), ..Ledger::default() }
    }

    /// In the order of the plies.
    pub fn add_evaluation(&mut self, ply: usize, command: &str) {
        match self.evaluated.last_mut().filter(|last| last.end == ply) {
            Some(last) => last.end += 1,
            None => self.evaluated.push(ply..ply + 1),
        }
        feed(&mut self.evaluations, command);
    }

    pub fn add_words(&mut self, ply: usize, text: &str) {
        self.notes.entry(ply).or_default().insert(checksum(text));
    }

    pub fn add_glyph(&mut self, ply: usize, glyph: u8) {
        self.add_words(ply, &glyph_words(glyph));
    }

    pub fn add_line(&mut self, ply: usize, line: &[Move]) {
        self.add_words(ply, &line_words(line.iter().copied()));
    }

    pub fn write_into(self, game: &mut Game) {
        if game.tag(ANNOTATOR.0).is_none() {
            game.set_tag(ANNOTATOR.0, ANNOTATOR.1);
        }
        let ranges =
            self.evaluated.iter().map(|plies| format!(" {}-{}", plies.start + 1, plies.end));
        let notes = self
            .notes
            .iter()
            .flat_map(|(ply, sums)| sums.iter().map(move |sum| format!(" {}:{sum:x}", ply + 1)));
        let (ranges, notes): (String, String) = (ranges.collect(), notes.collect());
        let side = self.side.map(|side| format!(" {side}")).unwrap_or_default();
        let command = format!("{OPENING}{side}{ranges} #{:x}{notes}]", self.evaluations.finalize());
        game.plies.last_mut().map_or(&mut game.comments, |ply| &mut ply.comments).push(command);
    }

    /// With the checksum of the evaluations.
    fn read(command: &str) -> (Ledger, Option<u32>) {
        let (mut ledger, mut sum) = (Ledger::default(), None);
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let hexadecimal = |digits: &str| u32::from_str_radix(digits, 16).ok();
        for word in command.trim_end_matches(']').split_whitespace() {
            if let Some((first, last)) = word.split_once('-') {
                ledger
                    .evaluated
                    .extend(index(first).zip(index(last)).map(|(first, last)| first..last + 1));
            } else if let Some((ply, note)) =
                word.split_once(':').and_then(|(ply, note)| index(ply).zip(hexadecimal(note)))
            {
                ledger.notes.entry(ply).or_default().insert(note);
            } else if let Some(digits) = word.strip_prefix('#') {
                sum = hexadecimal(digits);
            } else if let Ok(side) = word.parse() {
                ledger.side = Some(side);
            }
        }
        (ledger, sum)
    }
}

/// Takes out what a review has written into a game, and if one had, tells the sides that it judged.
pub fn remove_review(game: &mut Game) -> Option<Vec<Color>> {
    let comments = game.plies.iter_mut().map(|ply| &mut ply.comments).rev();
    let command = comments.chain([&mut game.comments]).find_map(|it| take_command(it, OPENING));
    let (ledger, sum) = Ledger::read(&command?);
    game.tags.retain(|(name, value)| (name.as_str(), value.as_str()) != ANNOTATOR);
    let (mut plies, mut evaluations) = (game.plies.clone(), Hasher::new());
    for index in ledger.evaluated.into_iter().flatten().take(plies.len()) {
        let command =
            plies.get_mut(index).and_then(|ply| take_command(&mut ply.comments, "[%eval"));
        feed(&mut evaluations, &command.unwrap_or_default());
    }
    if Some(evaluations.finalize()) == sum {
        game.plies = plies;
    }
    for (&index, notes) in &ledger.notes {
        game.plies.get_mut(index).into_iter().for_each(|ply| remove_notes(ply, notes));
    }
    Some(ledger.side.map_or(Color::ALL.to_vec(), |side| vec![side]))
}

fn remove_notes(ply: &mut Ply, notes: &BTreeSet<u32>) {
    ply.glyphs.retain(|&glyph| !notes.contains(&checksum(&glyph_words(glyph))));
    ply.variations.retain(|it| !bare_line(it).is_some_and(|line| notes.contains(&checksum(&line))));
    // Editors join a move's comments, so ours may stand among the user's words.
    for _ in notes {
        take_last(&mut ply.comments, |comment| find_note(comment, notes));
    }
}

fn take_command(comments: &mut Vec<String>, opening: &str) -> Option<String> {
    take_last(comments, |comment| {
        // A line may have been broken at any space.
        let start = comment.replace('\n', " ").rfind(opening)?;
        Some(start..start + comment[start..].find(']')? + 1)
    })
}

/// Cuts a part out of the last comment that has one. A comment with nothing else goes too.
fn take_last(
    comments: &mut Vec<String>,
    find: impl Fn(&str) -> Option<Range<usize>>,
) -> Option<String> {
    let (index, part) =
        comments.iter().enumerate().rev().find_map(|(index, it)| Some((index, find(it)?)))?;
    let comment = comments.remove(index);
    let rest = [comment[..part.start].trim_end(), comment[part.end..].trim_start()].join(" ");
    comments.splice(index..index, Some(rest.trim().to_owned()).filter(|rest| !rest.is_empty()));
    Some(comment[part].to_owned())
}

/// A run of words that has one of some checksums.
fn find_note(comment: &str, notes: &BTreeSet<u32>) -> Option<Range<usize>> {
    let mut end = 0;
    let pieces = comment.split_inclusive(|letter: char| letter.is_whitespace() || letter == ']');
    let words: Vec<Range<usize>> = pieces
        .map(|piece| {
            end += piece.len();
            end - piece.len()..end
        })
        .collect();
    (0..words.len()).find_map(|first| {
        let mut hasher = Hasher::new();
        let last = words[first..].iter().take(LONGEST_NOTE).find(|word| {
            feed(&mut hasher, &comment[(*word).clone()]);
            notes.contains(&hasher.clone().finalize())
        })?;
        Some(words[first].start..last.end)
    })
}

/// The moves of a variation that has nothing but moves.
fn bare_line(variation: &Variation) -> Option<String> {
    let moves: Vec<Move> = variation.plies.iter().map_while(|ply| ply.played).collect();
    let bare =
        Variation { plies: moves.iter().copied().map(Ply::from).collect(), ..Variation::default() };
    (*variation == bare).then(|| line_words(moves.into_iter()))
}

fn line_words(line: impl Iterator<Item = Move>) -> String {
    line.map(|played| format!("/{played}")).collect()
}

fn glyph_words(glyph: u8) -> String {
    format!("glyph${glyph}")
}

fn checksum(text: &str) -> u32 {
    let mut hasher = Hasher::new();
    feed(&mut hasher, text);
    hasher.finalize()
}

/// Without the spaces and brackets, which writing a comment may change.
fn feed(hasher: &mut Hasher, text: &str) {
    let is_changed =
        |letter: char| letter.is_whitespace() || letter.is_control() || "{}()".contains(letter);
    text.split(is_changed).for_each(|part| hasher.update(part.as_bytes()));
}

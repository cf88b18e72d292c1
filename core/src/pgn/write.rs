//! Writes a game in PGN's export format. No tag value or comment can pass for anything but text.

use std::collections::{HashMap, HashSet};
use std::fmt;

use shakmaty::{CastlingMode, Chess, Position as _};

use super::date::{date_readings, standard_date};
use super::{Game, Ply, Variation, tags, words};
use crate::{Position, notation};

const LINE_WIDTH: usize = 79;
/// The tags that every game starts with, and their values when unknown.
const SEVEN_TAG_ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

type Tag = (String, String);

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.exported_tags() {
            writeln!(out, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        let mut words =
            line(self.start.chess(), &self.comments, &self.plies, |it| format!("${it}"));
        words.push(self.outcome.to_string());
        write!(out, "\n{}\n\n", wrapped(&words))
    }
}

impl Game {
    /// The tags as they are written: the standard's seven first, and no name twice. A value that
    /// has to give way is kept, as `OtherDate` or the like.
    pub fn exported_tags(&self) -> Vec<Tag> {
        let plain = |(name, value): &Tag| {
            let name = name.replace(|letter: char| !tags::is_in_name(letter), "_");
            (name, value.replace(char::is_control, " "))
        };
        let mut own: Vec<Tag> = self.tags.iter().map(plain).collect();
        own.retain(|(name, value)| {
            !name.eq_ignore_ascii_case("Result") || is_remarkable_result(value)
        });
        let roster = SEVEN_TAG_ROSTER.map(|(name, unknown)| {
            let index = own.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
            let value = match (name, index) {
                ("Result", _) => self.outcome.to_string(),
                (_, None) => unknown.to_owned(),
                ("Date", Some(index)) if is_unclear_date(&own[index].1) => {
                    standard_date(&own[index].1)
                }
                ("Date", Some(index)) => standard_date(&own.remove(index).1),
                (_, Some(index)) => own.remove(index).1,
            };
            (name.to_owned(), value)
        });
        with_unique_names(roster.into_iter().chain(with_start(own, &self.start)))
    }
}

/// Such as `0-0` or `+:-`, which say more than PGN's four results can.
fn is_remarkable_result(value: &str) -> bool {
    words::result(value.trim()).is_none() && !matches!(value.trim(), "" | "?")
}

fn is_unclear_date(value: &str) -> bool {
    value.contains(char::is_alphanumeric) && date_readings(value).len() != 1
}

fn with_unique_names(tags: impl Iterator<Item = Tag>) -> Vec<Tag> {
    let (mut seen, mut names, mut repeats) = (HashSet::new(), HashSet::new(), HashMap::new());
    let renamed = |(name, value): Tag| {
        let mut unique = name.clone();
        while !names.insert(unique.to_lowercase()) {
            let count = *repeats.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            unique =
                if count == 1 { format!("Other{name}") } else { format!("Other{name}{count}") };
        }
        (unique, value)
    };
    tags.filter(|tag| seen.insert(tag.clone())).map(renamed).collect()
}

/// The tags, repaired if any other reader would set up another position from them.
fn with_start(mut tags: Vec<Tag>, start: &Position) -> Vec<Tag> {
    let is_chess960 = start.castling_mode() == CastlingMode::Chess960;
    if is_chess960 && !tags::says_chess960(&tags) {
        tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Variant"));
        tags.push(("Variant".to_owned(), "Chess960".to_owned()));
    }
    let is_standard =
        |text: &&str| text.is_ascii() && text.split(' ').count() == 6 && !text.ends_with(" 0");
    let is_right = tags::start(&tags)
        .is_ok_and(|(read, repairs)| read.fen() == start.fen() && repairs.is_empty());
    let own = tags::fen(&tags).filter(is_standard).filter(|_| is_right).map(str::to_owned);
    let fen = own.or_else(|| Some(start.fen()).filter(|fen| *fen != Position::default().fen()));
    let is_set_up = |(name, _): &Tag| ["setup", "fen"].contains(&name.to_lowercase().as_str());
    let place = tags.iter().position(is_set_up).unwrap_or(tags.len());
    tags.retain(|tag| !is_set_up(tag));
    let pair = fen.map(|fen| [("SetUp".to_owned(), "1".to_owned()), ("FEN".to_owned(), fen)]);
    tags.splice(place..place, pair.into_iter().flatten());
    tags
}

/// A glyph as players write it, where it has a sign.
pub fn glyph_sign(number: u8) -> String {
    let sign = words::SIGNS.iter().find(|(_, known)| *known == number);
    sign.map_or_else(|| format!("${number}"), |(sign, _)| (*sign).to_owned())
}

/// A variation for a person to read, from the board at which it begins.
pub fn variation_text(start: &Chess, variation: &Variation) -> String {
    bracketed(start, variation, glyph_sign).join(" ")
}

/// The pieces of the movetext, between which a line may end.
fn line(start: &Chess, comments: &[String], plies: &[Ply], sign: fn(u8) -> String) -> Vec<String> {
    let mut words: Vec<String> = comments.iter().flat_map(|text| comment(text)).collect();
    let (mut chess, mut is_interrupted) = (start.clone(), true);
    for ply in plies {
        let name = ply.played.map_or("--".to_owned(), |played| notation::san(&chess, played));
        let is_numbered = is_interrupted || chess.turn().is_white();
        words.push(if is_numbered { format!("{} {name}", notation::number(&chess)) } else { name });
        words.extend(ply.glyphs.iter().copied().map(sign));
        words.extend(ply.comments.iter().flat_map(|text| comment(text)));
        words.extend(ply.variations.iter().flat_map(|other| bracketed(&chess, other, sign)));
        ply.apply(&mut chess);
        is_interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
    }
    words
}

fn bracketed(start: &Chess, variation: &Variation, sign: fn(u8) -> String) -> Vec<String> {
    let mut words = line(start, &variation.comments, &variation.plies, sign);
    words.resize(words.len().max(1), String::new());
    words[0].insert(0, '(');
    if words.last().is_some_and(|last| last.ends_with("))))))))")) {
        words.push(String::new());
    }
    words.last_mut().into_iter().for_each(|last| last.push(')'));
    words.extend(variation.trailing_comments.iter().flat_map(|text| comment(text)));
    words
}

/// The pieces of a comment, which keeps its own line breaks. PGN has no escape for a brace, and at
/// the start of a line readers look for tags and for `%`.
fn comment(text: &str) -> Vec<String> {
    let is_unsafe = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    let text = text.trim().replace('{', "(").replace('}', ")").replace(is_unsafe, " ");
    let is_special = |start: &str| {
        start.starts_with('%') || (start.starts_with('[') && !start.starts_with("[%"))
    };
    let lines = text.split('\n').map(|line| [if is_special(line) { " " } else { "\n" }, line]);
    let text = format!("{{{}}}", lines.flatten().skip(1).collect::<String>());
    let mut chunks: Vec<String> = Vec::new();
    for word in text.split(' ') {
        // A command such as `[%eval 0.31]` stays on one line if it can, for readers that go by lines.
        let is_in_command = |last: &str| {
            last.len() + word.len() < LINE_WIDTH / 2 && last.contains("[%") && !last.contains(']')
        };
        match chunks.last_mut().filter(|last| is_special(word) || is_in_command(last)) {
            Some(last) => last.extend([" ", word]),
            None => chunks.push(word.to_owned()),
        }
    }
    chunks
}

fn wrapped(words: &[String]) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for (index, word) in words.iter().enumerate() {
        let first_line = word.split('\n').next().unwrap_or_default();
        let is_full =
            column > 0 && !first_line.is_empty() && column + 1 + first_line.len() > LINE_WIDTH;
        if index > 0 {
            text.push(if is_full { '\n' } else { ' ' });
            column = if is_full { 0 } else { column + 1 };
        }
        text.push_str(word);
        column = word.rfind('\n').map_or(column + word.len(), |at| word.len() - at - 1);
    }
    text
}

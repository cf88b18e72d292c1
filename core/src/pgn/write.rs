//! Writes a game in PGN's export format. No tag value or comment can pass for anything but text.

use std::fmt;

use shakmaty::{CastlingMode, Chess, Position as _};

use super::{Game, Ply, Variation, tags, words};
use crate::{Position, notation};

const LINE_WIDTH: usize = 79;
/// The tags that every game starts with, before `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut others = tags_with_start(self);
        for (name, unknown) in ROSTER.into_iter().chain([("Result", self.outcome.as_str())]) {
            let own = others.iter().position(|(known, _)| known == name);
            write_tag(out, name, own.map(|at| others.remove(at).1).as_deref().unwrap_or(unknown))?;
        }
        for (name, value) in &others {
            // A second Event would begin another game.
            write_tag(out, if name == "Event" { "OtherEvent" } else { name }, value)?;
        }
        let mut words =
            line(self.start.chess(), &self.comments, &self.plies, |it| format!("${it}"));
        words.push(self.outcome.to_string());
        write!(out, "\n{}\n\n", wrapped(&words))
    }
}

/// The game's own tags, mended if any other reader would set up another position from them.
fn tags_with_start(game: &Game) -> Vec<(String, String)> {
    let (mut tags, fen) = (game.tags.clone(), game.start.fen());
    if game.start.castling_mode() == CastlingMode::Chess960 && game.tag("Variant").is_none() {
        tags.push(("Variant".to_owned(), "Chess960".to_owned()));
    }
    let is_standard = |text: &str| text.is_ascii() && text.split(' ').count() == 6;
    let is_right = game.tag("FEN").map_or(fen == Position::default().fen(), is_standard)
        && tags::start(&tags).is_ok_and(|(start, mended)| start.fen() == fen && mended.is_empty());
    if !is_right {
        tags.retain(|(name, _)| !["setup", "fen"].contains(&name.to_lowercase().as_str()));
        tags.extend([("SetUp".to_owned(), "1".to_owned()), ("FEN".to_owned(), fen)]);
    }
    tags
}

fn write_tag(out: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|letter: char| !tags::is_in_name(letter), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(out, "[{name} \"{value}\"]")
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
    let mut words: Vec<String> = comments.iter().map(|text| comment(text)).collect();
    let (mut chess, mut is_interrupted) = (start.clone(), true);
    for ply in plies {
        let name = ply.played.map_or("--".to_owned(), |played| notation::san(&chess, played));
        let is_numbered = is_interrupted || chess.turn().is_white();
        words.push(if is_numbered { format!("{} {name}", notation::number(&chess)) } else { name });
        words.extend(ply.glyphs.iter().copied().map(sign));
        words.extend(ply.comments.iter().map(|text| comment(text)));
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
    words.last_mut().into_iter().for_each(|last| last.push(')'));
    words.extend(variation.afterwords.iter().map(|text| comment(text)));
    words
}

/// A comment keeps its own line breaks and gets no others, so that it reads back the same. PGN has
/// no escape for a closing brace, and at the start of a line readers look for tags.
fn comment(text: &str) -> String {
    let is_unsafe = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    let text = text.trim().replace('}', ")").replace(is_unsafe, " ");
    let is_tag = |line: &str| line.starts_with("[Event ");
    let lines = text.split('\n').map(|line| [if is_tag(line) { " " } else { "\n" }, line]);
    format!("{{{}}}", lines.flatten().skip(1).collect::<String>())
}

fn wrapped(words: &[String]) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for word in words {
        if !text.is_empty() && text.len() - line_start + 1 + word.len() > LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        } else if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}

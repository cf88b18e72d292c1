//! Writes a game in PGN's export format. No tag value or comment can pass for anything but text.

use std::fmt;

use shakmaty::{CastlingMode, Position as _};

use super::Game;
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
/// The tags that are written from the game itself, so that they cannot contradict it.
const DERIVED: [&str; 3] = ["Result", "SetUp", "FEN"];

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(out, name, self.tag(name).unwrap_or(unknown))?;
        }
        write_tag(out, "Result", self.outcome.as_str())?;
        write_start(out, self)?;
        for (name, value) in &self.tags {
            if !DERIVED.contains(&name.as_str()) && ROSTER.iter().all(|(known, _)| known != name) {
                write_tag(out, name, value)?;
            }
        }
        write!(out, "\n{}\n\n", wrapped(&movetext(self)))
    }
}

fn write_start(out: &mut fmt::Formatter<'_>, game: &Game) -> fmt::Result {
    let (fen, is_shuffled) =
        (game.start.fen(), game.start.castling_mode() == CastlingMode::Chess960);
    if is_shuffled && game.tag("Variant").is_none() {
        write_tag(out, "Variant", "Chess960")?;
    }
    if fen != Position::default().fen() {
        write_tag(out, "SetUp", "1")?;
        write_tag(out, "FEN", &fen)?;
    }
    Ok(())
}

fn write_tag(out: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(out, "[{name} \"{value}\"]")
}

/// The pieces of the movetext, between which a line may end.
fn movetext(game: &Game) -> Vec<String> {
    let mut words: Vec<String> = game.comments.iter().flat_map(|text| comment(text)).collect();
    let (mut chess, mut is_interrupted) = (game.start.chess().clone(), true);
    for ply in &game.plies {
        let is_numbered = is_interrupted || chess.turn().is_white();
        let write = if is_numbered { notation::numbered } else { notation::san };
        words.push(write(&chess, ply.played));
        words.extend(ply.glyphs.iter().map(|glyph| format!("${glyph}")));
        words.extend(ply.comments.iter().flat_map(|text| comment(text)));
        chess.play_unchecked(ply.played);
        is_interrupted = !ply.comments.is_empty();
    }
    words.push(game.outcome.to_string());
    words
}

/// PGN has no escape for a brace in a comment, so round brackets stand in.
fn comment(text: &str) -> Vec<String> {
    let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
    format!("{{{}}}", text.trim()).split_whitespace().map(str::to_owned).collect()
}

fn wrapped(words: &[String]) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for word in words {
        // At the start of a line, readers take [ for a tag and % for an escape.
        if text.len() - line_start + 1 + word.len() > LINE_WIDTH
            && !text.is_empty()
            && !word.starts_with(['[', '%'])
        {
            text.push('\n');
            line_start = text.len();
        } else if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}

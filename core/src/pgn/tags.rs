//! The tags of a game, and the position that they set up.

use shakmaty::Outcome;

use super::source::{Diagnostic, Source, Warnings};
use super::{Game, words};
use crate::text::quoted;
use crate::{Position, fen};

/// After an escaped `"]`, the true end of a value is looked for within so many bytes.
const MAX_LOOKAHEAD_BYTES: usize = 255;
/// Word processors and web pages curl them.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '+' | '#' | '=' | ':' | '-')
}

/// The name of the tag at the start of a text, and what follows it.
pub(super) fn name(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|letter| !is_in_name(letter))?);
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

pub(super) fn starts_with_tag(text: &str) -> bool {
    name(text).is_some_and(|(_, rest)| rest.starts_with(QUOTES))
}

/// A value as far as the first quotation mark that a bracket follows, and the text after that.
fn quoted_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(QUOTES)?;
    let first = value_ends(inside, inside.len()).next()?;
    let is_unescaped = |(value, _): &(&str, &str)| {
        value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0
    };
    // A value may end in a backslash that escapes nothing, as a folder of Windows does.
    let later = || value_ends(inside, first.0.len() + MAX_LOOKAHEAD_BYTES).find(is_unescaped);
    Some(first).filter(is_unescaped).or_else(later).or(Some(first))
}

/// Each way to cut a text into a value of at most so many bytes, a `"]`, and what follows.
fn value_ends(inside: &str, longest: usize) -> impl Iterator<Item = (&str, &str)> {
    inside[..inside.floor_char_boundary(longest)].match_indices(QUOTES).filter_map(|(at, quote)| {
        Some((&inside[..at], inside[at + quote.len()..].trim_start().strip_prefix(']')?))
    })
}

/// The bytes at the start of a line that are tags, or are meant to be.
pub(super) fn length(line: &str) -> usize {
    if line.len() < MAX_LOOKAHEAD_BYTES && line.ends_with("\"]") && !line.contains('.') {
        return line.len();
    }
    let mut rest = line;
    while rest.trim_start().starts_with('[') {
        rest = name(rest).and_then(|(_, value)| quoted_value(value)).map_or("", |(_, rest)| rest);
    }
    line.len() - rest.len()
}

fn unescaped(value: &str) -> String {
    if !value.bytes().any(|byte| byte == b'\\') {
        return value.to_owned();
    }
    let parts: Vec<String> = value.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
    parts.join(r"\")
}

/// A game with the tags of a text, and no moves yet.
pub(super) fn read(source: &Source, warnings: &mut Warnings) -> Result<Game, Diagnostic> {
    let (mut tags, mut places, mut at) = (Vec::with_capacity(12), Vec::with_capacity(12), 0);
    for line in source.text[..source.movetext].split('\n') {
        let mut rest = line.trim();
        while !rest.is_empty() {
            let (name, value, after) = first_tag(rest, at, warnings)?;
            tags.push((name.to_owned(), unescaped(value)));
            places.push((name, at));
            rest = after.trim_start();
        }
        at += line.len() + 1;
    }
    places.sort_unstable();
    for repeated in places.chunk_by(|one, other| one.0 == other.0).filter_map(|same| same.get(1)) {
        warnings.add(repeated.1, format_args!("of two tags {}, the first counts", repeated.0));
    }
    let place =
        |tag: &str| places.iter().find(|it| it.0.eq_ignore_ascii_case(tag)).map_or(0, |it| it.1);
    let (start, repairs) =
        start(&tags).map_err(|(tag, cause)| Diagnostic::new(place(tag), cause))?;
    repairs.iter().for_each(|cause| warnings.add(place("FEN"), cause));
    let outcome = value_of(&tags, "Result").and_then(words::result).unwrap_or(Outcome::Unknown);
    Ok(Game { tags, outcome, ..Game::new(start) })
}

/// Its name, its value, and the text after it.
fn first_tag<'a>(
    text: &'a str,
    at: usize,
    warnings: &mut Warnings,
) -> Result<(&'a str, &'a str, &'a str), Diagnostic> {
    if let Some((name, value)) = plain_tag(text) {
        return Ok((name, value, ""));
    }
    let malformed =
        || Diagnostic::new(at, format!("{} is not a tag like [Name \"value\"]", quoted(text)));
    let (name, rest) = name(text).ok_or_else(malformed)?;
    if let Some((value, after)) = quoted_value(rest) {
        return Ok((name, value, after));
    }
    let value = rest.trim_end_matches(']').trim().trim_matches(QUOTES);
    if value.is_empty() || value.contains([']', '"']) {
        return Err(malformed());
    }
    warnings.add(at, format!("the tag {} is read as {}", quoted(text), quoted(value)));
    Ok((name, value, ""))
}

/// A line that is one tag in the export format, with no escapes.
fn plain_tag(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_prefix('[')?.strip_suffix("\"]")?;
    let length = inside.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let value = inside[length..].strip_prefix(" \"")?;
    (length > 0 && !value.bytes().any(|byte| byte == b']' || byte == b'\\'))
        .then(|| (&inside[..length], value))
}

fn value_of<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

pub(super) fn fen(tags: &[(String, String)]) -> Option<&str> {
    value_of(tags, "FEN").filter(|text| !matches!(*text, "" | "?"))
}

pub(super) fn says_chess960(tags: &[(String, String)]) -> bool {
    value_of(tags, "Variant").map(is_chess960) == Some(Ok(true))
}

/// The first position, with what had to be repaired in it. An error names the tag at fault.
pub(super) fn start(
    tags: &[(String, String)],
) -> Result<(Position, Vec<String>), (&'static str, String)> {
    value_of(tags, "Variant").map(is_chess960).transpose().map_err(|cause| ("Variant", cause))?;
    let Some(text) = fen(tags) else { return Ok((Position::default(), Vec::new())) };
    let reading = if says_chess960(tags) { fen::read_chess960(text) } else { fen::read(text) };
    let reading = reading.map_err(|error| ("FEN", format!("in the FEN tag, {error}")))?;
    Ok((reading.position, reading.warnings))
}

fn is_chess960(variant: &str) -> Result<bool, String> {
    match variant.to_lowercase().replace([' ', '-'], "").as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "classical" | "fromposition" | "oddschess"
        | "thematic" => Ok(false),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess"
        | "freestyle" | "frc" | "dfrc" | "wild/fr" => Ok(true),
        _ => Err(format!("the variant {} is neither chess nor Chess960", quoted(variant))),
    }
}

//! The tags of a game, and the position that they set up.
//!
//! pgn-reader drops a malformed tag in silence, and cuts a value at a quotation mark that its
//! writer did not escape. So tags are read here.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Outcome};

use super::{Game, GameText, PgnError, words};
use crate::text::quoted;
use crate::{Position, fen};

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
    let mut ends = inside.match_indices(QUOTES).filter_map(|(at, quote)| {
        Some((&inside[..at], inside[at + quote.len()..].trim_start().strip_prefix(']')?))
    });
    let is_unescaped = |(value, _): &(&str, &str)| {
        value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0
    };
    // A value may end in a backslash that escapes nothing, as a folder of Windows does.
    let first = ends.next()?;
    Some(first).filter(is_unescaped).or_else(|| ends.find(is_unescaped)).or(Some(first))
}

/// The bytes at the start of a line that are tags, or are meant to be.
pub(super) fn length(line: &str) -> usize {
    if line.ends_with("\"]") && !line.contains('.') {
        return line.len();
    }
    let mut rest = line;
    while rest.trim_start().starts_with('[') {
        rest = name(rest).and_then(|(_, value)| quoted_value(value)).map_or("", |(_, rest)| rest);
    }
    line.len() - rest.len()
}

fn unescaped(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    let parts: Vec<String> = value.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
    parts.join(r"\")
}

/// A game with the tags of a text, and no moves yet.
pub(super) fn read(source: &GameText) -> Result<Game, PgnError> {
    let (mut tags, mut warnings, mut at) = (Vec::with_capacity(12), source.warnings.clone(), 0);
    for line in source.text[..source.movetext].split('\n') {
        let mut rest = line.trim();
        while !rest.is_empty() {
            let malformed = || format!("{} is not a tag like [Name \"value\"]", quoted(rest));
            let (name, text) = name(rest).ok_or_else(|| source.error_at(at, malformed()))?;
            let (value, after) = match quoted_value(text) {
                Some(found) => found,
                None => {
                    let value = text.trim_end_matches(']').trim().trim_matches(QUOTES);
                    if value.is_empty() || value.contains([']', '"']) {
                        return Err(source.error_at(at, malformed()));
                    }
                    let cause = format!("the tag {} is read as {}", quoted(rest), quoted(value));
                    source.warn_at(at, &mut warnings, &cause);
                    (value, "")
                }
            };
            if tags.iter().any(|(known, _)| known == name) {
                source.warn_at(at, &mut warnings, &format!("of two tags {name}, the first counts"));
            }
            tags.push((name.to_owned(), unescaped(value)));
            rest = after.trim_start();
        }
        at += line.len() + 1;
    }
    let place = |tag: &str| source.text.find(&format!("[{tag} ")).unwrap_or(0);
    let (start, mended) =
        start(&tags).map_err(|(tag, cause)| source.error_at(place(tag), cause))?;
    mended.iter().for_each(|cause| source.warn_at(place("FEN"), &mut warnings, cause));
    let outcome = value_of(&tags, "Result").and_then(words::result).unwrap_or(Outcome::Unknown);
    Ok(Game { tags, warnings, outcome, ..Game::new(start) })
}

fn value_of<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}

/// The first position, with what had to be mended in it. An error names the tag at fault.
pub(super) fn start(
    tags: &[(String, String)],
) -> Result<(Position, Vec<String>), (&'static str, String)> {
    let variant = value_of(tags, "Variant").map(is_chess960).transpose();
    let is_shuffled = variant.map_err(|cause| ("Variant", cause))? == Some(true);
    let Some(text) = value_of(tags, "FEN").filter(|text| !matches!(*text, "" | "?")) else {
        return Ok((Position::default(), Vec::new()));
    };
    // The tag settles what `KQkq` means, which `fen::read` has to guess.
    let shuffled = text.parse::<Fen>().ok().filter(|_| is_shuffled);
    match shuffled.and_then(|fen| fen.into_position::<Chess>(CastlingMode::Chess960).ok()) {
        Some(chess) => Ok((Position::from(chess), Vec::new())),
        None => fen::read(text)
            .map(|reading| (reading.position, reading.warnings))
            .map_err(|fault| ("FEN", format!("in the FEN tag, {fault}"))),
    }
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

//! Text files however they were saved, and small helpers for messages.

mod lines;

use std::fmt;

use shakmaty::{File, Rank, Square};

pub use lines::{Lines, LongLine, RawLine, decode, encoding_of, read_file};

/// How much of a user's text a message quotes, in characters.
const MAX_QUOTE_CHARS: usize = 60;

/// A user's text as a message quotes it: on one line, and not too long.
pub fn quoted(text: &str) -> String {
    let start = printable(&text.chars().take(MAX_QUOTE_CHARS).collect::<String>());
    let more = if text.chars().nth(MAX_QUOTE_CHARS).is_some() { "..." } else { "" };
    format!("\"{start}{more}\"")
}

/// "; did you mean ...?" with the known name nearest to a mistyped one, or nothing.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let tolerance = (name.len() / 3).clamp(1, 6);
    known
        .into_iter()
        .filter(|other| other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| (strsim::damerau_levenshtein(name, other), other))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean {nearest}?"))
}

/// The known names that are most like a name, the likest first.
pub fn nearest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    let name: String = name.to_lowercase().chars().take(MAX_QUOTE_CHARS).collect();
    let unlikeness = |other: &'a str| {
        let lower = other.to_lowercase();
        let distance = strsim::damerau_levenshtein(&name, &lower);
        (distance.min(if lower.contains(&name) { 2 } else { usize::MAX }), distance, other)
    };
    let ranked: std::collections::BTreeSet<_> = known.into_iter().map(unlikeness).collect();
    ranked.into_iter().take(count).map(|(.., other)| other).collect()
}

/// A user's text for a terminal, where a control character could move the cursor.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The same for a text that has line breaks of its own.
pub fn printable_lines(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Writes 64 cells as a board, with White at the bottom.
pub fn write_grid(out: &mut impl fmt::Write, cell: impl Fn(Square) -> String) -> fmt::Result {
    let width = Square::ALL.iter().map(|&square| cell(square).len()).max().unwrap_or(1) + 1;
    for rank in Rank::ALL.into_iter().rev() {
        write!(out, "{rank} ")?;
        for file in File::ALL {
            write!(out, "{:>width$}", cell(Square::from_coords(file, rank)))?;
        }
        writeln!(out)?;
    }
    write!(out, "  ")?;
    File::ALL.iter().try_for_each(|file| write!(out, "{:>width$}", file.char()))
}

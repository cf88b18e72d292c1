//! The words of movetext in the forms that people and programs write.

use shakmaty::Outcome;

use crate::notation;

const DASHES: [char; 6] = ['-', '–', '—', '‑', '−', ':'];
const HALVES: [&str; 4] = ["1/2", "½", "0.5", "0,5"];

/// The signs that stand for numeric glyphs. The first for each number is the one that is shown.
#[rustfmt::skip]
pub(super) const SIGNS: [(&str, u8); 35] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5),
    ("⁈", 6), ("□", 7), ("=", 10), ("∞", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15),
    ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18),
    ("+–", 18), ("-+", 19), ("−+", 19), ("–+", 19), ("=/∞", 44), ("↑", 36), ("→", 40), ("⇆", 132),
    ("N", 146), ("TN", 146),
];

pub(super) fn glyph(word: &str) -> Option<u8> {
    SIGNS.iter().find(|(sign, _)| *sign == word).map(|(_, number)| *number)
}

pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// The result at the start of a text, and its length in bytes.
pub(super) fn result_length(text: &str) -> Option<(Outcome, usize)> {
    if text.starts_with('*') {
        return Some((Outcome::Unknown, 1));
    }
    let (white, rest) = points(text)?;
    let (black, rest) = match rest.trim_start_matches(' ').strip_prefix(DASHES) {
        Some(rest) => points(rest.trim_start_matches(' '))?,
        None if white == 1 => (1, rest),
        None => return None,
    };
    let is_whole = !rest.starts_with(|next: char| next.is_alphanumeric() || next == '-');
    let name = ["0-1", "1/2-1/2", "1-0"][white];
    (white + black == 2 && is_whole).then(|| Some((name.parse().ok()?, text.len() - rest.len())))?
}

/// One side's score in half points, and the text after it.
fn points(text: &str) -> Option<(usize, &str)> {
    let half = HALVES.iter().find_map(|half| text.strip_prefix(half)).map(|rest| (1, rest));
    let whole = |digit, points| text.strip_prefix(digit).map(|rest| (points, rest));
    half.or_else(|| whole('0', 0)).or_else(|| whole('1', 2))
}

pub(super) fn result(text: &str) -> Option<Outcome> {
    result_length(text).filter(|(_, length)| *length == text.len()).map(|(outcome, _)| outcome)
}

/// Whether a result is among some words.
pub(super) fn has_result(text: &str) -> bool {
    let bytes = text.as_bytes();
    // Nearly every word is a move or its number, which the first two bytes rule out.
    let may_start = |at: usize| match bytes[at] {
        b'*' => true,
        b'0' | b'1' | 0xc2 => {
            (at == 0 || matches!(bytes[at - 1], b' ' | b'\t' | b'#' | b'+' | 0xa0))
                && !bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
        }
        _ => false,
    };
    let is_result = |at| may_start(at) && result_length(&text[at..]).is_some();
    memchr::memchr2_iter(b'0', b'1', bytes).rev().any(is_result)
        || memchr::memchr2_iter(b'*', 0xc2, bytes).any(is_result)
}

/// Whether a line has a first move and a result, whatever words come before them.
pub(super) fn holds_game(line: &str) -> bool {
    let first = line.split_once(" 1.").and_then(|(_, rest)| rest.split_whitespace().next());
    first.is_some_and(notation::looks_like_move) && has_result(line)
}

/// Whether a text begins with the number of a move, and the move.
pub(super) fn starts_numbered(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit()) && starts_movetext(text)
}

/// Whether a line outside a game begins like moves, and not like a heading.
pub(super) fn starts_movetext(line: &str) -> bool {
    let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = rest.len() < line.len() && rest.starts_with(['.', '…', ')']);
    let first =
        rest.trim_start_matches(['.', '…', ')']).split_whitespace().next().unwrap_or_default();
    // A numbered heading or a date begins with a longer word than any move.
    let is_meant = is_numbered && first.chars().count() <= 4 && first.parse::<u32>().is_err();
    line.starts_with(['{', ';'])
        || is_meant
        || notation::looks_like_move(first.trim_end_matches(','))
        || result(line.trim_end()).is_some()
}

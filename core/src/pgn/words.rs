//! The words of movetext in the forms that people and programs write.

use shakmaty::Outcome;

use super::tags;
use crate::notation::{self, Language};

const DASHES: [char; 6] = ['-', '–', '—', '‑', '−', ':'];
/// In bytes, with its signs and in any alphabet.
const MAX_MOVE_BYTES: usize = 24;
const HALVES: [&str; 4] = ["1/2", "½", "0.5", "0,5"];

/// The signs that stand for numeric glyphs. The first for each number is the one that is shown.
#[rustfmt::skip]
pub(super) const SIGNS: &[(&str, u8)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5),
    ("⁈", 6), ("□", 7), ("=", 10), ("∞", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15),
    ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18),
    ("+–", 18), ("-+", 19), ("−+", 19), ("–+", 19), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40),
    ("=/∞", 44), ("=∞", 44), ("⇆", 132), ("⨁", 138), ("∆", 140), ("Δ", 140), ("⌓", 142),
    ("N", 146), ("TN", 146),
    // Scid writes these in ASCII.
    ("~", 13), ("~~", 13), ("+--", 20), ("++-", 20), ("++--", 20), ("--+", 21), ("-++", 21),
    ("--++", 21), ("|^", 36), ("->", 40), ("~=", 44), ("=~", 44), ("=/~", 44), ("~/=", 44),
    ("<=>", 132), ("/\\", 140), (">=", 142), ("<=", 143), ("RR", 145), ("D", 201),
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

/// The length of the words up to the next bracket or `;`, or to the end of a result if one comes
/// first; and whether one does. The first byte is always taken.
pub(super) fn up_to_bracket_or_result(text: &str) -> (usize, bool) {
    /// A result has a sign among its first four bytes, which moves and their numbers seldom have.
    static MAY_MATTER: [bool; 256] = {
        let (mut table, bytes, mut index) = ([false; 256], b"{();[*-/:\xc2\xe2", 0);
        while index < bytes.len() {
            table[bytes[index] as usize] = true;
            index += 1;
        }
        table
    };
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(found) = bytes[at..].iter().position(|&byte| MAY_MATTER[usize::from(byte)]) {
        at += found;
        if at > 0 && b"{();[".contains(&bytes[at]) {
            return (at, false);
        } else if let Some(end) = (at.saturating_sub(4)..=at).find_map(|it| result_end(text, it)) {
            return (end, true);
        }
        at += 1;
    }
    (text.len(), false)
}

/// The end of the result that begins a word at a byte.
fn result_end(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let begins_word = || at == 0 || matches!(bytes[at - 1], b' ' | b'\t' | b'#' | b'+' | 0xa0);
    let may_start = bytes[at] == b'*' || (matches!(bytes[at], b'0' | b'1' | 0xc2) && begins_word());
    may_start.then(|| result_length(&text[at..]))?.map(|(_, length)| at + length)
}

fn has_result(text: &str) -> bool {
    (0..text.len()).any(|at| result_end(text, at).is_some())
}

fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let is_start = move |&at: &usize| {
        !bytes[at].is_ascii_whitespace() && (at == 0 || bytes[at - 1].is_ascii_whitespace())
    };
    (0..text.len()).filter(is_start)
}

fn is_move_in_any_language(word: &str) -> bool {
    notation::looks_like_move(word) || Language::FOREIGN.iter().any(|it| it.looks_like_move(word))
}

pub(super) fn starts_with_move(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(is_move_in_any_language)
}

/// Whether a text begins with the number of a move, and the move.
pub(crate) fn starts_with_numbered_move(text: &str) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = rest.len() < text.len() && rest.starts_with(['.', '…', ')']);
    let first = || {
        let rest = rest.trim_start_matches(['.', '…', ')', ' ']);
        let ends_word = |letter: char| letter.is_whitespace() || "{()$;,".contains(letter);
        rest[..rest.floor_char_boundary(MAX_MOVE_BYTES)].split(ends_word).next().unwrap_or_default()
    };
    is_numbered
        && (is_move_in_any_language(first())
            || notation::is_short_capture(first())
            || is_null_move(first()))
}

/// Whether a text begins with White's first move.
pub(super) fn starts_game(text: &str) -> bool {
    let rest = text.strip_prefix("1.").map(str::trim_start);
    rest.is_some_and(|rest| !rest.starts_with(['.', '…', '{', '0']) && !rest.is_empty())
}

/// Whether a result or a numbered move is among some words.
pub(super) fn holds_moves(text: &str) -> bool {
    let is_play = |word: &str| starts_with_numbered_move(word) || result_length(word).is_some();
    word_starts(text).any(|at| is_play(&text[at..]))
}

/// Whether a line has a first move and a result, whatever words come before them.
pub(super) fn holds_game(line: &str) -> bool {
    line.find(" 1.").is_some_and(|at| starts_with_numbered_move(&line[at + 1..]))
        && has_result(line)
}

/// Where a tag stands, or a first move after a result. That may have ended the text before.
pub(super) fn next_game(text: &str, is_after_result: &mut bool) -> Option<usize> {
    let mut result = 0;
    for at in word_starts(text) {
        let rest = &text[at..];
        let is_first_move = *is_after_result && starts_game(rest);
        if is_first_move || tags::starts_with_tag(rest) {
            return Some(at);
        }
        result = result.max(result_end(text, at).unwrap_or(0));
        if result > at && tags::starts_with_tag(&text[result..]) {
            return Some(result);
        }
        *is_after_result = result > at;
    }
    None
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
        || starts_with_numbered_move(line)
        || notation::looks_like_move(first.trim_end_matches(','))
        || result(line.trim_end()).is_some()
}

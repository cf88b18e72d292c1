//! Rewrites movetext into the strict form that pgn-reader needs.
//!
//! That reader passes in silence over a word that it does not know. So each word is looked at
//! here, and is either mended or refused with its line.

use std::fmt::Write;
use std::ops::Range;

use shakmaty::Outcome;

use super::{GameText, PgnError, words};
use crate::notation;
use crate::text::quoted;

/// Variations are written and dropped by recursion. Real repertoires stay under fifty.
const DEEPEST_VARIATION: usize = 250;
/// Stands for a move that only its position can make sense of. The parser reads the original.
const IRREGULAR: &str = "-- ";

/// In letters. A shorter word may be a capture  such as "ed".
const SHORTEST_PROSE: usize = 3;

type Tidied<T> = Result<T, PgnError>;

pub(super) struct Movetext {
    pub text: String,
    /// Where each move stands in the source, those of variations included.
    pub moves: Vec<Range<usize>>,
    pub outcome: Option<Outcome>,
}

struct Tidier<'a> {
    source: &'a GameText,
    warnings: &'a mut Vec<String>,
    at: usize,
    /// For each open variation, where it began and how many moves had come before it.
    open: Vec<(usize, usize)>,
    done: Movetext,
}

pub(super) fn tidy(source: &GameText, warnings: &mut Vec<String>) -> Tidied<Movetext> {
    let size = source.text.len() - source.movetext;
    let (text, moves) = (String::with_capacity(size + 330), Vec::with_capacity(size / 4));
    let done = Movetext { text, moves, outcome: None };
    let mut tidier = Tidier { source, warnings, at: source.movetext, open: Vec::new(), done };
    while let Some(&byte) = source.text.as_bytes().get(tidier.at) {
        tidier.at += tidier.token(byte)?;
    }
    match tidier.open.first() {
        Some(&(start, _)) => Err(source.error_at(start, "the variation is never closed")),
        None => Ok(tidier.done),
    }
}

/// The length of the move at the start, if it is plain algebraic and a space follows.
#[inline]
fn plain_move(bytes: &[u8]) -> Option<usize> {
    let length = bytes.iter().take(8).position(|&byte| byte <= b' ')?;
    let word = match &bytes[..length] {
        [word @ .., b'+' | b'#'] | word => word,
    };
    let is_plain = matches!(
        word,
        [b'a'..=b'h', b'1'..=b'8']
            | [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h', b'1'..=b'8']
            | [b'K' | b'Q' | b'R' | b'B' | b'N' | b'a'..=b'h', b'x', b'a'..=b'h', b'1'..=b'8']
            | [b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
            | b"O-O"
    );
    is_plain.then_some(length)
}

impl<'a> Tidier<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn fail<T>(&self, cause: impl ToString) -> Tidied<T> {
        Err(self.source.error_at(self.at, cause))
    }

    /// Takes what begins with a byte, and returns its length.
    #[inline]
    fn token(&mut self, byte: u8) -> Tidied<usize> {
        match byte {
            b' ' | b'\n' | b'\t' | b'.' | b',' => Ok(1),
            b'{' => match self.rest().find('}') {
                Some(end) => Ok(self.comment(&self.rest()[1..end]) + 2),
                None => self.fail("the comment is never closed"),
            },
            b';' => Ok(self.line_comment()),
            _ if self.done.outcome.is_some() => self.afterword(),
            b'(' => self.time_taken().map_or_else(|| self.bracket(true).map(|()| 1), Ok),
            b')' => self.bracket(false).map(|()| 1),
            b'0'..=b'9' => self.number(),
            _ => match plain_move(&self.source.text.as_bytes()[self.at..]) {
                Some(length) => {
                    self.done.text.push_str(&self.rest()[..length]);
                    self.done.text.push(' ');
                    self.done.moves.push(self.at..self.at + length);
                    Ok(length + 1)
                }
                None => self.other(),
            },
        }
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    fn comment(&mut self, text: &str) -> usize {
        let _ = write!(self.done.text, "{{{}}}", text.replace('}', ")"));
        text.len()
    }

    fn line_comment(&mut self) -> usize {
        let text = &self.rest_of_line()[1..];
        if words::starts_numbered(text.trim_start()) {
            self.source.warn_at(self.at, self.warnings, "the moves after a ; are a comment");
        }
        self.comment(text) + 1
    }

    /// A score sheet's `(15)` or `(1:05)` is kept as a comment.
    fn time_taken(&mut self) -> Option<usize> {
        let inside = &self.rest()[1..];
        let length =
            inside.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b':').count();
        (length > 0 && inside[length..].starts_with(')'))
            .then(|| self.comment(&inside[..length]) + 2)
    }

    fn glyph(&mut self, number: u8) {
        let _ = write!(self.done.text, "${number} ");
    }

    /// Words after the result, such as "White resigns", are kept as a comment.
    fn afterword(&mut self) -> Tidied<usize> {
        let text = self.rest_of_line().split('{').next().unwrap_or_default();
        if let Some((_, length)) = words::result_length(text) {
            return Ok(length);
        } else if words::starts_movetext(text) {
            return self.fail(format!("{} comes after the result", quoted(text.trim_end())));
        } else if text.contains(|letter: char| letter.is_ascii_alphanumeric()) {
            self.comment(text);
        }
        Ok(text.len())
    }

    fn bracket(&mut self, opens: bool) -> Tidied<()> {
        let moves = self.done.moves.len();
        if !opens && self.open.pop().is_none() {
            return self.fail("a ) closes no variation");
        } else if opens && self.open.last().map_or(0, |&(_, before)| before) == moves {
            return self.fail("the variation follows no move");
        } else if opens && self.open.len() == DEEPEST_VARIATION {
            return self.fail(format!("variations are nested more than {DEEPEST_VARIATION} deep"));
        }
        self.open.extend(opens.then_some((self.at, moves)));
        self.done.text.push(if opens { '(' } else { ')' });
        Ok(())
    }

    /// A move's number, unless it is a result or castling with zeros.
    fn number(&mut self) -> Tidied<usize> {
        let bytes = &self.source.text.as_bytes()[self.at..];
        let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_number = bytes[0] != b'0'
            && (bytes.get(digits) == Some(&b'.') || words::result_length(self.rest()).is_none());
        let is_bracketed = bytes.get(digits) == Some(&b')') && self.open.is_empty();
        if is_number {
            Ok(digits + usize::from(is_bracketed))
        } else if self.rest().trim_end() == "0-0" && self.source.text.contains("[Result \"0-0\"]") {
            // Both sides have forfeited.
            Ok(bytes.len())
        } else {
            self.other()
        }
    }

    fn result(&mut self, outcome: Outcome, length: usize) -> usize {
        match self.open.is_empty() {
            true => self.done.outcome = Some(outcome),
            false => drop(self.comment(&self.rest()[..length])),
        }
        length
    }

    fn other(&mut self) -> Tidied<usize> {
        let rest = self.rest();
        let first = rest.chars().next().unwrap_or(' ');
        if let Some((outcome, length)) = words::result_length(rest) {
            return Ok(self.result(outcome, length));
        } else if first.is_whitespace()
            || "…\u{200b}\u{feff}".contains(first)
            || rest.starts_with("\\$")
        {
            return Ok(first.len_utf8());
        } else if first == '}' {
            self.source.warn_at(
                self.at,
                self.warnings,
                "a } that closes no comment is passed over",
            );
            return Ok(1);
        } else if let Some(sign) =
            ["e.p", "e. p", "ep "].iter().find(|sign| rest.starts_with(**sign))
        {
            return Ok(sign.len());
        }
        let word = first_word(rest);
        match word.strip_prefix('$').map_or(words::glyph(word), |number| number.parse().ok()) {
            Some(number) => self.glyph(number),
            None => return self.irregular_move(word),
        }
        Ok(word.len())
    }

    /// A sign that clings to the move is left for the next token.
    fn irregular_move(&mut self, word: &str) -> Tidied<usize> {
        let without =
            |(sign, _): &(&str, u8)| word.strip_suffix(sign).filter(|_| !sign.contains('N'));
        let before_result = word.find(['#', '+']).map(|at| word.split_at(at + 1));
        let before_result = before_result.filter(|(_, rest)| words::result(rest).is_some());
        let readings = (words::SIGNS.iter().rev().filter_map(without))
            .chain(before_result.map(|(start, _)| start))
            .chain([word]);
        let is_move = |text: &&str| words::is_null_move(text) || notation::looks_like_move(text);
        let Some(text) = readings.filter(is_move).min_by_key(|text| text.len()) else {
            return self.prose(word);
        };
        self.done.text.push_str(IRREGULAR);
        self.done.moves.push(self.at..self.at + text.len());
        Ok(text.len())
    }

    /// Words that lack their braces are kept as a comment, as far as the next numbered move, result
    /// or bracket. A square among them is then never taken for a move.
    fn prose(&mut self, first: &str) -> Tidied<usize> {
        let is_word = first.chars().all(char::is_alphabetic) && !first.contains('x');
        if !is_word || first.chars().count() < SHORTEST_PROSE {
            return self.fail(no_move(first));
        }
        let length = self.rest().find(['\n', '(', ')', '{']).unwrap_or(self.rest().len());
        let line = &self.rest()[..length];
        let resumes = |&at: &usize| {
            let next = &line[at + 1..];
            words::starts_numbered(next) || words::result_length(next).is_some()
        };
        let text =
            &line[..line.match_indices(' ').map(|(at, _)| at).find(resumes).unwrap_or(length)];
        let cause = format!("{} is taken for a comment", quoted(text.trim_end()));
        self.source.warn_at(self.at, self.warnings, &cause);
        Ok(self.comment(text))
    }
}

fn no_move(word: &str) -> String {
    let hint = match word.chars().find(|letter| letter.is_alphabetic() && !letter.is_ascii()) {
        Some(letter) => format!(", for {letter} is U+{:04X}", u32::from(letter)),
        None if word.starts_with(char::is_uppercase) => " in English algebraic notation".to_owned(),
        None => String::new(),
    };
    format!("{} is not a move{hint}", quoted(word))
}

/// As far as a space or a sign of the grammar. A run of ! and ? is a word of its own.
fn first_word(text: &str) -> &str {
    if text.starts_with(['!', '?']) {
        return &text[..text.bytes().take(2).take_while(|byte| b"!?".contains(byte)).count()];
    }
    let ends = |&(at, letter): &(usize, char)| {
        let rest = &text[at..];
        let is_promotion =
            || matches!(rest.as_bytes(), [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..]);
        let closes_promotion = || text[..at].contains('(');
        match letter {
            _ if at == 0 => false,
            '(' => !is_promotion(),
            ')' => !closes_promotion(),
            _ => {
                letter.is_whitespace()
                    || "{}!?$;.,*\\…\u{200b}".contains(letter)
                    || rest.starts_with("e.p")
            }
        }
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

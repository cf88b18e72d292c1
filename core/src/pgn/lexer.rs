//! Splits movetext into tokens. An unknown word is never skipped silently.

use std::borrow::Cow;

use shakmaty::Outcome;

use super::plain::{self, PlainMove};
use super::source::{Diagnostic, Source, Warnings};
use super::words;
use crate::notation::{self, Language};
use crate::text::quoted;

/// In letters. A shorter word is more likely a mistyped move.
const MIN_PROSE_LETTERS: usize = 3;
/// Signs of check and of en passant that stand apart from their move.
const LOOSE_SIGNS: [&str; 8] = ["+", "++", "#", "†", "‡", "ch", "ep", "ep+"];

pub(super) enum Token<'a> {
    /// A word that stands where a move should.
    Move(&'a str),
    Number(u32),
    Glyph(u8),
    Comment(Cow<'a, str>),
    Open,
    Close,
    Result(Outcome),
    End,
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    language: Language,
    /// Where the last token began, and where it ended.
    pub start: usize,
    pub at: usize,
    /// The variations that are open.
    pub depth: usize,
    is_after_number: bool,
    is_after_result: bool,
    pub warnings: Warnings,
}

/// A token, or none for what says nothing, and its length in bytes.
type Lexed<'a> = Result<(Option<Token<'a>>, usize), Diagnostic>;

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Source, language: Language) -> Lexer<'a> {
        Lexer {
            text: &source.text,
            language,
            start: source.movetext,
            at: source.movetext,
            depth: 0,
            is_after_number: false,
            is_after_result: false,
            warnings: Warnings::default(),
        }
    }

    /// The next tokens, if they are a move in the export format. They stay to be read.
    #[inline(always)]
    pub fn peek_plain(&self) -> Option<PlainMove> {
        plain::read(self.text.as_bytes(), self.at).filter(|_| !self.is_after_result)
    }

    #[inline(always)]
    pub fn skip(&mut self, plain: &PlainMove) {
        (self.start, self.at, self.is_after_number) = (plain.start, plain.end, false);
    }

    pub fn next(&mut self) -> Result<Token<'a>, Diagnostic> {
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            if matches!(byte, b' ' | b'\n' | b'\t' | b'.' | b',') {
                self.at += 1;
                continue;
            }
            self.start = self.at;
            let (token, length) = self.token(byte)?;
            self.at += length;
            if let Some(token) = token {
                self.is_after_number = matches!(token, Token::Number(_));
                return Ok(token);
            }
        }
        Ok(Token::End)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    fn token(&mut self, byte: u8) -> Lexed<'a> {
        match byte {
            b'{' => self.comment(),
            b';' => self.line_comment(),
            _ if self.is_after_result => self.text_after_result(),
            b'(' => Ok(self.bracketed_note().unwrap_or_else(|| {
                self.depth += 1;
                (Some(Token::Open), 1)
            })),
            b')' if self.depth == 0 => Err(Diagnostic::new(self.at, "a ) closes no variation")),
            b')' => {
                self.depth -= 1;
                Ok((Some(Token::Close), 1))
            }
            b'0'..=b'9' => self.number(),
            _ => self.other(),
        }
    }

    fn comment(&mut self) -> Lexed<'a> {
        let rest = self.rest();
        let end = rest
            .find('}')
            .ok_or_else(|| Diagnostic::new(self.at, "the comment is never closed"))?;
        let text = &rest[1..end];
        let ends_in_move =
            |text: &str| text.split_whitespace().last().is_some_and(words::starts_with_move);
        if text
            .split_once('{')
            .is_some_and(|(before, _)| words::holds_moves(before) || ends_in_move(before))
        {
            let cause = "the comment runs over moves to the next {, so its own } may be missing";
            self.warnings.add(self.at, cause);
        }
        Ok((comment(text), end + 1))
    }

    fn line_comment(&mut self) -> Lexed<'a> {
        let text = self.rest()[1..].split('\n').next().unwrap_or_default();
        let first = text.split_whitespace().next().unwrap_or_default();
        if !self.is_after_result && (notation::looks_like_move(first) || words::holds_moves(text)) {
            self.warnings.add(self.at, "the moves after a ; are a comment");
        }
        Ok((comment(text), text.len() + 1))
    }

    /// A score sheet's times, as `(15)` or `(1:05)`, its offer of a draw, and `(ep)`.
    fn bracketed_note(&self) -> Option<(Option<Token<'a>>, usize)> {
        let inside = &self.rest()[1..];
        let is_in_note = |byte: &u8| byte.is_ascii_digit() || b":=ep.".contains(byte);
        let note = &inside[..inside.bytes().take_while(is_in_note).count()];
        let is_time = !note.is_empty() && note.bytes().all(|it| it.is_ascii_digit() || it == b':');
        let token = match note {
            _ if !inside[note.len()..].starts_with(')') => return None,
            "ep" | "e.p." => None,
            "=" => comment("(=)"),
            _ if is_time => comment(note),
            _ => return None,
        };
        Some((token, note.len() + 2))
    }

    /// Words after the result, such as "White resigns", are kept as a comment.
    fn text_after_result(&mut self) -> Lexed<'a> {
        if let Some((_, length)) = words::result_length(self.rest()) {
            return Ok((None, length));
        }
        let text = self.rest().split(['\n', '{']).next().unwrap_or_default();
        if words::starts_movetext(text) {
            let cause = format!("{} comes after the result", quoted(text.trim_end()));
            return Err(Diagnostic::new(self.at, cause));
        } else if words::holds_game(text) {
            self.warnings.add(self.at, "the game after the result is taken for a comment");
        }
        Ok((comment(text).filter(|_| text.contains(char::is_alphanumeric)), text.len()))
    }

    /// A move's number, unless it is a result or castling with zeros.
    #[inline]
    fn number(&mut self) -> Lexed<'a> {
        let (rest, bytes) = (self.rest(), self.rest().as_bytes());
        let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_number = match (bytes[0], bytes.get(digits)) {
            (b'1'..=b'9', Some(b'.')) => true,
            _ if words::result_length(rest).is_some() => false,
            (b'0', next) => next == Some(&b'.') || (digits == 1 && next == Some(&b' ')),
            _ => true,
        };
        if is_number {
            let is_bracketed = bytes.get(digits) == Some(&b')') && self.depth == 0;
            let number = rest[..digits].parse().unwrap_or(u32::MAX);
            Ok((Some(Token::Number(number)), digits + usize::from(is_bracketed)))
        } else if rest.strip_prefix("0-0").is_some_and(|rest| rest.trim_start().is_empty())
            && self.text.contains("[Result \"0-0\"]")
        {
            // Both sides have forfeited.
            Ok((Some(Token::Result(Outcome::Unknown)), rest.len()))
        } else {
            self.other()
        }
    }

    fn other(&mut self) -> Lexed<'a> {
        let rest = self.rest();
        let first = rest.chars().next().unwrap_or(' ');
        if let Some((outcome, length)) = words::result_length(rest) {
            self.is_after_result = self.depth == 0;
            let in_variation = || comment(&rest[..length]);
            Ok((
                self.is_after_result.then_some(Token::Result(outcome)).or_else(in_variation),
                length,
            ))
        } else if first.is_whitespace()
            || "…\u{200b}\u{feff}".contains(first)
            || rest.starts_with("\\$")
        {
            Ok((None, first.len_utf8()))
        } else if first == '}' {
            self.warnings.add(self.at, "a } that closes no comment is passed over");
            Ok((None, 1))
        } else if let Some(sign) = ["e.p", "e. p"].iter().find(|sign| rest.starts_with(**sign)) {
            Ok((None, sign.len()))
        } else {
            Ok(self.word(first_word(rest)))
        }
    }

    fn word(&mut self, word: &'a str) -> (Option<Token<'a>>, usize) {
        // In `2. N f3` the letter is no sign of a novelty.
        let is_piece =
            self.is_after_number && word.len() == 1 && word.starts_with(char::is_alphabetic);
        let glyph = word.strip_prefix('$').map_or(words::glyph(word), |number| number.parse().ok());
        if let Some(number) = glyph.filter(|_| !is_piece) {
            (Some(Token::Glyph(number)), word.len())
        } else if LOOSE_SIGNS.contains(&word) {
            (None, word.len())
        } else if let Some(text) = self.move_in(word) {
            (Some(Token::Move(text)), text.len())
        } else if is_prose(word) {
            self.prose()
        } else {
            (Some(Token::Move(word)), word.len())
        }
    }

    /// The move with which a word begins. A sign that clings to it is left for the next token.
    fn move_in(&self, word: &'a str) -> Option<&'a str> {
        let clinging = words::SIGNS.iter().filter(|(sign, _)| !sign.contains(char::is_alphabetic));
        let before_result = word.find(['#', '+']).map(|at| word.split_at(at + 1));
        let before_result = before_result.filter(|(_, rest)| words::result(rest).is_some());
        let readings = (clinging.filter_map(|(sign, _)| word.strip_suffix(sign)))
            .chain(before_result.map(|(start, _)| start))
            .chain([word]);
        let is_move = |text: &&str| {
            words::is_null_move(text)
                || self.language.looks_like_move(text)
                || notation::is_short_capture(text)
        };
        readings.filter(is_move).min_by_key(|text| text.len())
    }

    /// Words that lack their braces are kept as a comment, as far as the next numbered move, result
    /// or bracket. A square among them is then never taken for a move.
    fn prose(&mut self) -> (Option<Token<'a>>, usize) {
        let rest = self.rest();
        let resumes = |next: &str| {
            words::starts_with_numbered_move(next) || words::result_length(next).is_some()
        };
        let ends = |&(at, letter): &(usize, char)| {
            "\n(){".contains(letter) || (letter == ' ' && resumes(&rest[at + 1..]))
        };
        let text = &rest[..rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)];
        let cause = format_args!("{} is taken for a comment", quoted(text.trim_end()));
        self.warnings.add(self.at, cause);
        (comment(text), text.len())
    }
}

fn comment(text: &str) -> Option<Token<'_>> {
    let text = text.trim();
    let is_safe = !text.contains('}');
    Some(Token::Comment(if is_safe { text.into() } else { text.replace('}', ")").into() }))
}

fn is_prose(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
        && !word.contains('x')
        && word.chars().count() >= MIN_PROSE_LETTERS
}

/// As far as a space or a sign of the grammar. A run of ! and ? is a word of its own.
fn first_word(text: &str) -> &str {
    if text.starts_with(['!', '?']) {
        return &text[..text.bytes().take(2).take_while(|byte| b"!?".contains(byte)).count()];
    } else if text.starts_with("/\\") {
        return &text[..2];
    }
    let ends = |&(at, letter): &(usize, char)| {
        let (before, rest) = text.split_at(at);
        let is_promotion = || {
            before.ends_with(['1', '8']) && matches!(rest.as_bytes(), [b'(', b'A'..=b'Z', b')', ..])
        };
        match letter {
            _ if at == 0 => false,
            '(' => !is_promotion(),
            ')' => !matches!(before.as_bytes(), [.., b'(', _]),
            _ => {
                letter.is_whitespace()
                    || "{}!?$;.,*\\…\u{200b}".contains(letter)
                    || rest.starts_with("e.p")
            }
        }
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

//! Reads Scheme data without evaluating it: the built-in rules, and patterns given to a command.

use std::ops::Range;

use stratagem_core::text::quoted;

use super::{Datum, PatternError};

/// Clauses are compiled by recursion.
const DEEPEST_NESTING: usize = 100;

/// The lists, names, strings and numbers of a text. Comments and the quotation mark `'` are passed over.
pub fn read(text: &str) -> Result<Vec<Datum>, PatternError> {
    Ok(read_with_spans(text)?.into_iter().map(|(datum, _)| datum).collect())
}

/// The same, with the bytes that each takes.
pub fn read_with_spans(text: &str) -> Result<Vec<(Datum, Range<usize>)>, PatternError> {
    let (mut reader, mut forms) = (Reader { rest: text }, Vec::new());
    while reader.peek().is_some() {
        let start = text.len() - reader.rest.len();
        let datum =
            reader.datum(0).map_err(|it| PatternError(format!("{it} in {}", quoted(text))))?;
        forms.push((datum, start..text.len() - reader.rest.len()));
    }
    Ok(forms)
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    /// Goes on to the next token, and gives its first byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() || it == '\'');
            match self.rest.strip_prefix(';') {
                Some(comment) => {
                    self.rest = comment.split_once('\n').map_or("", |(_, after)| after)
                }
                None => return self.rest.bytes().next(),
            }
        }
    }

    fn datum(&mut self, depth: usize) -> Result<Datum, &'static str> {
        match self.peek().ok_or("a ( is never closed")? {
            b'(' | b'[' if depth == DEEPEST_NESTING => {
                Err("brackets are nested more than 100 deep")
            }
            b'(' | b'[' => self.list(depth + 1),
            b')' | b']' => Err("a ) closes nothing"),
            b'"' => self.string(),
            _ => Ok(self.word()),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Datum, &'static str> {
        let mut items = Vec::new();
        self.rest = &self.rest[1..];
        while !matches!(self.peek(), Some(b')' | b']')) {
            items.push(self.datum(depth)?);
        }
        self.rest = &self.rest[1..];
        Ok(Datum::List(items))
    }

    fn string(&mut self) -> Result<Datum, &'static str> {
        let (mut letters, mut text) = (self.rest[1..].chars(), String::new());
        loop {
            match letters.next().ok_or("a string is never closed")? {
                '"' => break,
                '\\' => text.extend(letters.next().map(|it| if it == 'n' { '\n' } else { it })),
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(Datum::Text(text))
    }

    fn word(&mut self) -> Datum {
        let ends =
            |it: char| it.is_whitespace() || matches!(it, '(' | ')' | '[' | ']' | '\'' | ';' | '"');
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        match word.parse::<f64>() {
            Ok(number) if number.is_finite() => Datum::Number(number),
            _ => Datum::Symbol(word.to_owned()),
        }
    }
}

//! The one reader of s-expressions. Nothing is evaluated.
//!
//! It reads the built-in rules and the patterns given to a command as data, and finds the forms and
//! the nesting of any Scheme text before Steel is given it.

use std::ops::Range;

use stratagem_core::text::quoted;

use crate::pattern::{Datum, PatternError};

/// Clauses are compiled by recursion.
const DEEPEST_DATUM: usize = 100;
/// Steel compiles by recursion too, on a larger stack.
pub const DEEPEST_NESTING: usize = 500;

/// Bytes of the text.
pub type Span = Range<usize>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token {
    Open,
    Close,
    Quote,
    Text,
    Word,
    Comment,
    /// A string or a comment that runs to the end.
    Unclosed,
}

/// All but the comments.
fn tokens(text: &str) -> impl Iterator<Item = (Token, Span)> {
    let mut end = 0;
    let next = move || {
        let rest = text[end..].trim_start();
        let (start, (token, length)) = (text.len() - rest.len(), first_token(rest)?);
        end = start + length;
        Some((token, start..end))
    };
    std::iter::from_fn(next).filter(|(token, _)| *token != Token::Comment)
}

/// With its length.
fn first_token(text: &str) -> Option<(Token, usize)> {
    let closed =
        |token, end: Option<usize>| end.map_or((Token::Unclosed, text.len()), |end| (token, end));
    let ends_word = |it: char| it.is_whitespace() || "()[]{}'`,;\"".contains(it);
    let word_from = |at: usize| at + text[at..].find(ends_word).unwrap_or(text.len() - at);
    Some(match text.as_bytes() {
        [] => return None,
        [b'(' | b'[' | b'{', ..] => (Token::Open, 1),
        [b')' | b']' | b'}', ..] => (Token::Close, 1),
        [b',', b'@', ..] => (Token::Quote, 2),
        [b'\'' | b'`' | b',', ..] => (Token::Quote, 1),
        [b';', ..] => (Token::Comment, text.find('\n').unwrap_or(text.len())),
        [b'#', b'|', ..] => closed(Token::Comment, text[2..].find("|#").map(|end| end + 4)),
        [b'"', rest @ ..] => closed(Token::Text, closing_quote(rest).map(|end| end + 2)),
        // A character, which may be a bracket.
        [b'#', b'\\', letter, ..] if letter.is_ascii() => (Token::Word, word_from(3)),
        _ => (Token::Word, word_from(0)),
    })
}

fn closing_quote(string: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    string.iter().position(|&byte| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })
}

/// The lists, names, strings and numbers of a text. Quotation marks are passed over.
pub fn read(text: &str) -> Result<Vec<Datum>, PatternError> {
    Ok(read_with_spans(text)?.into_iter().map(|(datum, _)| datum).collect())
}

/// The data of a text, each with the bytes that it takes.
pub fn read_with_spans(text: &str) -> Result<Vec<(Datum, Span)>, PatternError> {
    read_visiting(text, |_, _| {})
}

/// Every datum of a text at any depth, in the order of their beginnings, as far as it can be read.
pub fn parts(text: &str) -> Vec<(Datum, Span)> {
    let mut parts = Vec::new();
    let _ = read_visiting(text, |datum, span| parts.push((datum.clone(), span)));
    parts.sort_by_key(|(_, span)| span.start);
    parts
}

fn read_visiting(
    text: &str,
    mut visit: impl FnMut(&Datum, Span),
) -> Result<Vec<(Datum, Span)>, PatternError> {
    let fail = |fault: &str| Err(PatternError(format!("{fault} in {}", quoted(text))));
    let (mut open, mut forms) = (Vec::<(usize, Vec<Datum>)>::new(), Vec::new());
    for (token, span) in tokens(text) {
        let (start, datum) = match token {
            Token::Quote | Token::Comment => continue,
            Token::Open if open.len() == DEEPEST_DATUM => {
                return fail("brackets are nested more than 100 deep");
            }
            Token::Open => {
                open.push((span.start, Vec::new()));
                continue;
            }
            Token::Close => match open.pop() {
                Some((start, items)) => (start, Datum::List(items)),
                None => return fail("a ) closes nothing"),
            },
            Token::Text => {
                (span.start, Datum::Text(unescaped(&text[span.start + 1..span.end - 1])))
            }
            Token::Word => (span.start, word(&text[span.clone()])),
            Token::Unclosed if text[span].starts_with('"') => {
                return fail("a string is never closed");
            }
            Token::Unclosed => return fail("a comment is never closed"),
        };
        visit(&datum, start..span.end);
        match open.last_mut() {
            Some((_, items)) => items.push(datum),
            None => forms.push((datum, start..span.end)),
        }
    }
    if open.is_empty() { Ok(forms) } else { fail("a ( is never closed") }
}

fn unescaped(string: &str) -> String {
    let mut letters = string.chars();
    let next = || match letters.next()? {
        '\\' => letters.next().map(|it| if it == 'n' { '\n' } else { it }),
        letter => Some(letter),
    };
    std::iter::from_fn(next).collect()
}

fn word(word: &str) -> Datum {
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => Datum::Number(number),
        _ => Datum::Symbol(word.to_owned()),
    }
}

/// The defining word of a form, and the name that it defines or the first word of its string.
pub fn first_words(form: &str) -> impl Iterator<Item = &str> {
    let named = tokens(form).filter(|(token, _)| matches!(token, Token::Word | Token::Text));
    named.filter_map(|(_, span)| form[span].trim_matches('"').split_whitespace().next()).take(2)
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Each complete top-level list.
    pub forms: Vec<Span>,
    /// Where a list, string or comment starts that is never closed.
    pub unclosed: Option<usize>,
    /// Where a list starts that another kind of bracket closes.
    pub mismatched: Option<usize>,
    /// Where the nesting first passes the limit.
    pub too_deep: Option<usize>,
}

/// The top-level forms of any Scheme text, and its nesting.
pub fn shape(text: &str) -> Shape {
    // Each open list has its start and its depth. A quotation mark is a list too.
    let (mut forms, mut open, mut quotes) = (Vec::new(), Vec::<(usize, usize)>::new(), 0);
    for (token, span) in tokens(text) {
        let depth = open.last().map_or(0, |&(_, depth)| depth) + quotes + 1;
        match token {
            Token::Unclosed => {
                return Shape { forms, unclosed: Some(span.start), ..Shape::default() };
            }
            Token::Open | Token::Quote if depth > DEEPEST_NESTING => {
                return Shape { forms, too_deep: Some(span.start), ..Shape::default() };
            }
            Token::Open => open.push((span.start, depth)),
            Token::Close
                if let Some(&(start, _)) = open.last()
                    && (&text[start..=start] == "(") != (&text[span.clone()] == ")") =>
            {
                return Shape { forms, mismatched: Some(start), ..Shape::default() };
            }
            Token::Close => {
                forms.extend(open.pop().filter(|_| open.is_empty()).map(|it| it.0..span.end))
            }
            _ => {}
        }
        quotes = if token == Token::Quote { quotes + 1 } else { 0 };
    }
    Shape { forms, unclosed: open.first().map(|&(start, _)| start), ..Shape::default() }
}

/// The line of a byte, counted from 1.
pub fn line_of(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_comments_and_characters_do_not_count() {
        let text = "(a \")\\\"\" #\\( ; )\n #| ) |# é) '(b) (c";
        let Shape { forms, unclosed, .. } = shape(text);
        assert_eq!(
            forms.iter().map(|it| &text[it.start..it.start + 2]).collect::<Vec<_>>(),
            ["(a", "(b"]
        );
        assert_eq!(unclosed, Some(text.len() - 2));
        let data = read_with_spans(&text[..text.len() - 2]).unwrap();
        assert_eq!(data.iter().map(|(_, span)| span.clone()).collect::<Vec<_>>(), forms);
        assert_eq!(data[0].0.list().unwrap()[1].text(), Some(")\""));
    }

    #[test]
    fn quotation_marks_nest_as_lists_do() {
        assert_eq!(shape(&"'(".repeat(250)).too_deep, None);
        assert_eq!(shape(&"'(".repeat(251)).too_deep, Some(500));
    }
}

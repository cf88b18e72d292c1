//! The shape of Scheme text, read without evaluating it: its top-level forms and its nesting.

use std::ops::Range;

/// Steel compiles by recursion, so text nested deeper than this is refused.
pub const DEEPEST_NESTING: usize = 500;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// The bytes of each complete top-level list.
    pub forms: Vec<Range<usize>>,
    /// Where a list, string or comment starts that is never closed.
    pub unclosed: Option<usize>,
    /// Where the nesting first passes the limit.
    pub too_deep: Option<usize>,
}

pub fn shape(text: &str) -> Shape {
    let mut shape = Shape::default();
    let (mut open, mut quotes, mut at) = (Vec::new(), 0, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        let Some(length) = token_length(&text.as_bytes()[at..]) else {
            shape.unclosed = Some(at);
            return shape;
        };
        match byte {
            b'(' | b'[' | b'{' => {
                open.push((at, open.last().map_or(0, |&(_, depth)| depth) + quotes + 1))
            }
            b')' | b']' | b'}' => shape
                .forms
                .extend(open.pop().filter(|_| open.is_empty()).map(|(start, _)| start..at + 1)),
            _ => {}
        }
        // Each quotation mark is a list too.
        quotes = if matches!(byte, b'\'' | b'`' | b',') {
            quotes + 1
        } else if byte.is_ascii_whitespace() {
            quotes
        } else {
            0
        };
        if open.last().map_or(0, |&(_, depth)| depth) + quotes > DEEPEST_NESTING {
            shape.too_deep = Some(at);
            return shape;
        }
        at += length;
    }
    shape.unclosed = open.first().map(|&(start, _)| start);
    shape
}

/// The length of the string, comment or character at the start, or else 1. None if it never ends.
fn token_length(text: &[u8]) -> Option<usize> {
    match text {
        [b';', ..] => Some(text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len())),
        [b'#', b'\\', _, ..] => Some(3),
        [b'#', b'|', rest @ ..] => {
            rest.windows(2).position(|pair| pair == b"|#").map(|end| end + 4)
        }
        [b'"', rest @ ..] => {
            let mut is_escaped = false;
            let ends = |&byte: &u8| {
                let was_escaped = is_escaped;
                is_escaped = byte == b'\\' && !was_escaped;
                byte == b'"' && !was_escaped
            };
            rest.iter().position(ends).map(|end| end + 2)
        }
        _ => Some(1),
    }
}

/// The line of a byte, counted from 1.
pub fn line_of(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}

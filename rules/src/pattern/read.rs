//! Reads clauses from text that must not be evaluated, such as an argument of a command.

use super::{Datum, PatternError};
use stratagem_core::text::quoted;

/// Clauses are compiled by recursion.
const DEEPEST_NESTING: usize = 100;

/// The lists, names and numbers of a text. Quotation marks of Scheme and comments are passed over.
pub fn read(text: &str) -> Result<Vec<Datum>, PatternError> {
    let fail = |cause: &str| Err(PatternError(format!("{cause} in {}", quoted(text))));
    let code: Vec<&str> = text.lines().filter_map(|line| line.split(';').next()).collect();
    let spaced = code.join(" ").replace(['(', '['], " ( ").replace([')', ']'], " ) ");
    let (mut items, mut outer) = (Vec::new(), Vec::new());
    for word in
        spaced.split(|it: char| it.is_whitespace() || it == '\'').filter(|it| !it.is_empty())
    {
        match (word, outer.len()) {
            ("(", DEEPEST_NESTING) => return fail("brackets are nested more than 100 deep"),
            ("(", _) => outer.push(std::mem::take(&mut items)),
            (")", 0) => return fail("a ) closes nothing"),
            (")", _) => {
                let list = std::mem::replace(&mut items, outer.pop().unwrap_or_default());
                items.push(Datum::List(list));
            }
            _ => items.push(match word.parse::<f64>() {
                Ok(number) if number.is_finite() => Datum::Number(number),
                _ => Datum::Symbol(word.to_owned()),
            }),
        }
    }
    if outer.is_empty() { Ok(items) } else { fail("a ( is never closed") }
}

//! Black's side of a structure is written with the squares of its diagram, as a book has them. Patterns
//! see all squares as White does, so those definitions are mirrored before they are compiled.

use std::borrow::Cow;

use shakmaty::Square;

use crate::Source;
use crate::pattern::Datum;

/// Their values are neither clauses, moves nor words.
const UNTOUCHED: [&str; 4] = ["#:in", "#:theme", "#:example", "#:near-miss"];

pub(super) fn for_white(source: &Source) -> Cow<'_, Source> {
    let is_black =
        |pair: &[Datum]| pair.iter().map(Datum::symbol).eq([Some("#:side"), Some("black")]);
    if !source.options.chunks(2).any(is_black) {
        return Cow::Borrowed(source);
    }
    let option = |pair: &[Datum]| match pair[0].symbol().is_some_and(|it| UNTOUCHED.contains(&it)) {
        true => pair.to_vec(),
        false => pair.iter().map(mirrored).collect(),
    };
    Cow::Owned(Source {
        options: source.options.chunks(2).flat_map(option).collect(),
        ..source.clone()
    })
}

fn mirrored(datum: &Datum) -> Datum {
    match datum {
        Datum::Symbol(word) if super::stage::is_move(word) => {
            Datum::Symbol(with_squares_mirrored(word))
        }
        Datum::Text(text) => Datum::Text(text.split_inclusive(['{', '}']).map(in_words).collect()),
        Datum::List(items) => Datum::List(items.iter().map(mirrored).collect()),
        other => other.clone(),
    }
}

/// A part of a text that ends at a brace.
fn in_words(part: &str) -> String {
    match part {
        "light}" => "dark}".to_owned(),
        "dark}" => "light}".to_owned(),
        _ if part.ends_with('}') && !part.contains('?') => with_squares_mirrored(part),
        _ => part.to_owned(),
    }
}

fn with_squares_mirrored(text: &str) -> String {
    let mut mirrored = text.to_owned();
    for start in 0..text.len() {
        if let Some(square) = text.get(start..start + 2).and_then(|it| it.parse::<Square>().ok()) {
            mirrored.replace_range(start..start + 2, &square.flip_vertical().to_string());
        }
    }
    mirrored
}

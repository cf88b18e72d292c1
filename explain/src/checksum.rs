//! A checksum in a page or a picture, which shows whether somebody has edited it since.

const OPENING: &str = "<!-- stratagem 1 ";

/// It stands before the closing tag, so that the markup still ends as programs expect.
pub fn added_to(mut markup: String, closing_tag: &str) -> String {
    markup.insert_str(markup.rfind(closing_tag).unwrap_or(markup.len()), &comment(&markup));
    markup
}

pub fn is_intact(text: &str) -> bool {
    let parts = text.rfind(OPENING).and_then(|at| Some((at, text[at..].split_once("-->")?.1)));
    parts
        .is_some_and(|(at, after)| text[at..].starts_with(&comment(&[&text[..at], after].concat())))
}

fn comment(markup: &str) -> String {
    format!("{OPENING}{:08x} -->", crc32fast::hash(markup.as_bytes()))
}

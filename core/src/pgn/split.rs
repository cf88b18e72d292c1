//! Splits a stream into the texts of its games, without parsing the moves.

use std::borrow::Cow;
use std::collections::HashSet;

use encoding_rs::WINDOWS_1252;

use super::{PgnError, tags, words};
use crate::text::{Lines, decode, quoted};

/// The longest game that is read, in bytes.
const MAX_GAME_BYTES: usize = 4 << 20;

/// One game as it was written.
#[derive(Debug, Default)]
pub struct GameText {
    /// From 1.
    pub number: usize,
    pub(super) first_line: usize,
    /// The tags, and from the byte `movetext` on the rest, with the line breaks of the file.
    pub(super) bytes: Vec<u8>,
    pub(super) movetext: usize,
    pub(super) warnings: Vec<String>,
    pub(super) error: Option<PgnError>,
    pub(super) is_last: bool,
    /// The stream could not be read past this game, which is an error that says why.
    pub is_given_up: bool,
}

impl GameText {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

pub fn split(lines: Lines) -> impl Iterator<Item = GameText> + Send {
    Splitter { lines, carried: None, games: 0 }
}

/// A line as the splitter sees it. One that is not UTF-8 has a character for each byte, and is
/// decoded later, with the rest of its game.
struct Line {
    number: usize,
    text: String,
    is_utf8: bool,
    /// What comes before this byte belongs to earlier games.
    start: usize,
}

impl Line {
    fn new(number: usize, bytes: Vec<u8>) -> Line {
        let (text, is_utf8) = match String::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(it) => (WINDOWS_1252.decode_without_bom_handling(it.as_bytes()).0.into(), false),
        };
        Line { number, text, is_utf8, start: 0 }
    }

    fn bytes_of<'a>(&self, part: &'a str) -> Cow<'a, [u8]> {
        if self.is_utf8 { part.as_bytes().into() } else { WINDOWS_1252.encode(part).0 }
    }
}

struct Splitter {
    lines: Lines,
    /// The line with which the next game begins.
    carried: Option<Line>,
    games: usize,
}

impl Iterator for Splitter {
    type Item = GameText;

    fn next(&mut self) -> Option<GameText> {
        self.games += 1;
        let game =
            GameText { number: self.games, bytes: Vec::with_capacity(1024), ..GameText::default() };
        let mut scan = GameScan { game, ..GameScan::default() };
        while let Some(mut line) = self.carried.take().or_else(|| self.next_line(&mut scan)) {
            if let Some(next_game) = scan.take(&line, &mut self.lines) {
                line.start += next_game;
                self.carried = Some(line);
                break;
            }
        }
        scan.game.is_last = self.carried.is_none() && self.lines.peek_raw(0).is_none();
        scan.finish()
    }
}

impl Splitter {
    /// A line that cannot be read breaks the game that it is in. After a result, that is the next.
    fn next_line(&mut self, scan: &mut GameScan) -> Option<Line> {
        loop {
            if scan.section == Section::After && self.lines.peek_raw(0)?.1.is_err() {
                return None;
            }
            match self.lines.next_raw()? {
                (number, Ok(bytes)) => {
                    let line = Line::new(number, bytes);
                    let text =
                        if scan.comment.is_some() { line.text } else { unwrapped(line.text) };
                    return Some(Line { text, ..line });
                }
                (number, Err(error)) if self.lines.is_given_up() => scan.give_up(number, error),
                (number, Err(error)) => scan.fail(number, error),
            }
        }
    }
}

/// A line without what a forum, a web page or an e-mail has put around it. A bare FEN is a tag.
fn unwrapped(line: String) -> String {
    let inner = line.trim_end();
    let is_sign = || ["->", "=>"].iter().any(|sign| inner.ends_with(sign));
    if inner.starts_with('>')
        || (inner.ends_with('>') && !is_sign())
        || inner.ends_with("pgn]")
        || inner.starts_with("[pgn]")
    {
        let inner = inner.trim_start_matches(['>', ' ']).trim_start_matches("[pgn]");
        return ["<br>", "<br/>", "<br />", "[/pgn]", "[pgn]"]
            .iter()
            .fold(inner, |text, end| text.trim_end_matches(end))
            .to_owned();
    }
    let placement =
        inner.as_bytes().iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'/');
    if placement.filter(|byte| **byte == b'/').count() == 7 {
        format!("[FEN \"{inner}\"]")
    } else {
        line
    }
}

/// At the end of a file, such bytes may be all that is left of a game. So they are counted as one.
fn is_unreadable(line: &str) -> bool {
    !line.contains(|letter: char| letter.is_ascii())
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    #[default]
    Before,
    Tags,
    /// The movetext has begun, but only with comments.
    Preface,
    Moves,
    /// The result has been read.
    After,
}

/// What is known of a comment that has not ended yet.
#[derive(Clone, Copy, Default)]
struct OpenComment {
    /// Its last words were a result.
    is_after_result: bool,
    /// Its `}` has been seen ahead, before any other `{`.
    will_close: bool,
}

/// One game, as far as it has been read.
#[derive(Default)]
struct GameScan {
    game: GameText,
    section: Section,
    has_event: bool,
    /// Its move 1 is then no sign of another game.
    counts_from_zero: bool,
    /// The names of the tags before this byte. They are gathered only if a gap calls for them.
    names: (usize, HashSet<String>),
    /// The line before was empty.
    is_after_gap: bool,
    comment: Option<OpenComment>,
    open_variations: usize,
    /// The first line that is no part of a game.
    stray: Option<(usize, String)>,
    strays: usize,
}

impl GameScan {
    fn fail(&mut self, line: usize, cause: impl ToString) {
        let error = PgnError { game: self.game.number, line, cause: cause.to_string() };
        self.game.error.get_or_insert(error);
        self.section = self.section.max(Section::Tags);
    }

    /// That the rest of the stream is lost matters more than any earlier error of the game.
    fn give_up(&mut self, line: usize, cause: impl ToString) {
        (self.game.error, self.game.is_given_up) = (None, true);
        self.fail(line, cause);
    }

    /// A broken game is still scanned to find its end, but takes no more memory.
    fn keep(&mut self, line: &Line, text: &str) {
        if self.game.bytes.len() + text.len() > MAX_GAME_BYTES {
            self.fail(line.number, "the game is longer than 4 MiB");
        }
        if self.game.bytes.is_empty() {
            self.game.first_line = line.number;
        }
        if self.game.error.is_none() && self.section != Section::Before {
            self.game.bytes.extend_from_slice(&line.bytes_of(text));
        }
    }

    /// Takes what is left of a line, and returns the byte of that at which the next game begins.
    fn take(&mut self, line: &Line, ahead: &mut Lines) -> Option<usize> {
        let text = &line.text[line.start..];
        let content = text.trim_start();
        let next_game = if self.comment.is_some() {
            self.take_moves(line, text, ahead)
        } else if content.is_empty() || text.starts_with('%') {
            None
        } else if text == "-- " && self.is_after_gap && self.section == Section::Moves {
            // The signature of an e-mail follows.
            self.section = Section::After;
            None
        } else if content.starts_with('[') {
            self.take_tags(line, text, ahead)
        } else if self.section == Section::After && is_unreadable(content) {
            Some(0)
        } else if self.is_stray(content) {
            self.skip_stray(line.number, &line.bytes_of(content));
            None
        } else if self.begins_anew(content) {
            Some(0)
        } else {
            self.take_moves(line, text, ahead)
        };
        self.keep(line, "\n");
        self.is_after_gap = content.is_empty();
        next_game
    }

    fn is_stray(&self, text: &str) -> bool {
        match self.section {
            Section::Before if text.starts_with(';') => !words::holds_game(text),
            Section::Before | Section::After => {
                !words::starts_movetext(text) && !words::holds_game(text)
            }
            Section::Tags => text.starts_with(';'),
            _ => false,
        }
    }

    fn skip_stray(&mut self, number: usize, bytes: &[u8]) {
        let text = decode(bytes.to_vec());
        // A rule of dashes or stars says nothing that could be lost.
        if text.contains(char::is_alphanumeric) {
            self.stray.get_or_insert_with(|| (number, quoted(&text)));
            self.strays += 1;
        }
    }

    fn begins_anew(&self, text: &str) -> bool {
        match self.section {
            Section::After => !text.starts_with(['{', ';']) && words::result_length(text).is_none(),
            Section::Moves => {
                let is_undotted = self.is_after_gap
                    && text.strip_prefix("1 ").is_some_and(words::starts_with_move);
                self.open_variations == 0
                    && !self.counts_from_zero
                    && (words::starts_game(text) || is_undotted)
            }
            _ => false,
        }
    }

    fn take_tags(&mut self, line: &Line, text: &str, ahead: &mut Lines) -> Option<usize> {
        let is_event = text.trim_start().starts_with("[Event ");
        if self.section > Section::Tags && !tags::starts_with_tag(text) {
            return self.take_moves(line, text, ahead);
        } else if self.section > Section::Tags || self.has_had(text, is_event) {
            // A comment before the first tag is a heading, and no game.
            if self.section != Section::Preface || self.game.movetext > 0 {
                return Some(0);
            }
            let heading = std::mem::take(&mut self.game.bytes);
            self.skip_stray(self.game.first_line, &heading);
        }
        (self.section, self.has_event) = (Section::Tags, self.has_event || is_event);
        let (tags, rest) = text.split_at(tags::length(text));
        self.keep(line, tags);
        let rest = Some(rest).filter(|rest| !rest.trim_start().is_empty())?;
        Some(tags.len() + self.take_moves(line, rest, ahead)?)
    }

    /// Whether a tag belongs to the game after one that has no moves.
    fn has_had(&mut self, text: &str, is_event: bool) -> bool {
        if !self.is_after_gap || (is_event && self.has_event) {
            return is_event && self.has_event;
        }
        let (known, names) = &mut self.names;
        let new = String::from_utf8_lossy(&self.game.bytes[*known..]);
        let starts = new.match_indices('[').map(|(at, _)| &new[at..]);
        names.extend(starts.filter_map(tags::name).map(|(name, _)| name.to_owned()));
        *known = self.game.bytes.len();
        tags::name(text).is_some_and(|(name, _)| names.contains(name))
            || (is_event && names.contains("Result"))
    }

    fn take_moves(&mut self, line: &Line, text: &str, ahead: &mut Lines) -> Option<usize> {
        if self.section < Section::Preface {
            (self.section, self.game.movetext) = (Section::Preface, self.game.bytes.len());
        }
        let next_game = self.skim(text, ahead);
        self.keep(line, &text[..next_game.unwrap_or(text.len())]);
        next_game
    }

    /// Follows comments, variations and the result through a line, as far as the next game.
    fn skim(&mut self, text: &str, ahead: &mut Lines) -> Option<usize> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        loop {
            if self.comment.is_some() {
                if let Some(next_game) = self.game_in_comment(&text[at..], at == 0, ahead) {
                    return Some(at + next_game);
                }
                at += memchr::memchr(b'}', &bytes[at..])? + 1;
                self.comment = None;
            }
            at += bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            match bytes.get(at)? {
                b'{' => self.comment = Some(OpenComment::default()),
                b'(' => self.open_variations += 1,
                b')' => self.open_variations = self.open_variations.saturating_sub(1),
                b'[' if at > 0 && tags::starts_with_tag(&text[at..]) => return Some(at),
                b';' => return None,
                _ if self.section == Section::After && words::starts_game(&text[at..]) => {
                    return Some(at);
                }
                _ => {
                    at += self.skim_words(&text[at..]);
                    continue;
                }
            }
            at += 1;
        }
    }

    /// Returns the length of the words before the next bracket, or up to the end of a result.
    fn skim_words(&mut self, text: &str) -> usize {
        self.counts_from_zero |= self.section < Section::Moves && text.starts_with("0.");
        let (length, is_result) = words::up_to_bracket_or_result(text);
        let reached =
            if is_result && self.open_variations == 0 { Section::After } else { Section::Moves };
        self.section = self.section.max(reached);
        length
    }

    /// One missing `}` must not swallow the games after it. So where a tag, or move 1 after a
    /// result, stands in a comment that is not properly closed, a game begins.
    fn game_in_comment(
        &mut self,
        text: &str,
        begins_line: bool,
        ahead: &mut Lines,
    ) -> Option<usize> {
        if begins_line && text.starts_with("[Event \"") {
            return Some(0);
        }
        let brace = memchr::memchr2(b'{', b'}', text.as_bytes());
        let is_closed = brace.is_some_and(|at| text.as_bytes()[at] == b'}');
        let comment = self.comment.as_mut().filter(|it| !it.will_close && !is_closed)?;
        let inside = &text[..memchr::memchr(b'}', text.as_bytes()).unwrap_or(text.len())];
        let start = words::next_game(inside, &mut comment.is_after_result)?;
        comment.will_close = match memchr::memchr2(b'{', b'}', &text.as_bytes()[start..]) {
            Some(at) => brace >= Some(start) && text.as_bytes()[start + at] == b'}',
            None => brace.is_none() && next_brace(ahead) == Some(b'}'),
        };
        (!comment.will_close).then_some(start)
    }

    fn finish(mut self) -> Option<GameText> {
        match (self.stray.take(), self.section) {
            (None, Section::Before) => return None,
            (Some((line, text)), Section::Before) if self.game.number > 1 => {
                self.game.warnings.push(format!("line {line}: {text} is taken for an empty game"))
            }
            (Some((line, text)), Section::Before) => self.fail(line, format!("{text} is not PGN")),
            (Some((line, text)), _) => self.game.warnings.push(match self.strays {
                1 => format!("line {line}: {text} is passed over, as no part of a game"),
                more => format!(
                    "line {line}: {text} and the lines after it, {more} in all, are passed over, as no part of a game"
                ),
            }),
            (None, _) => {}
        }
        if self.section < Section::Preface {
            self.game.movetext = self.game.bytes.len();
        }
        Some(self.game)
    }
}

fn next_brace(lines: &mut Lines) -> Option<u8> {
    let mut room = MAX_GAME_BYTES;
    for index in 0.. {
        let bytes = lines.peek_raw(index)?.1.as_ref().ok()?;
        room = room.checked_sub(bytes.len() + 1)?;
        if let Some(at) = memchr::memchr2(b'{', b'}', bytes) {
            return Some(bytes[at]);
        }
    }
    None
}

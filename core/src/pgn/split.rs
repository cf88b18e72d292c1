//! Cuts a stream into the texts of its games.
//!
//! pgn-reader knows no line numbers, and ends a game at any empty line. So the bounds of games are
//! found here, with no more than a glance at the moves.

use std::iter::Peekable;

use super::{PgnError, tags, words};
use crate::text::quoted;

type Line = (usize, std::io::Result<String>);

/// The longest game that is read, in bytes.
const LONGEST_GAME: usize = 4 << 20;
/// Of lines that belong to no game, so many beside each are named.
const MOST_WARNINGS: usize = 5;

/// One game as it was written.
#[derive(Debug, Default)]
pub struct GameText {
    /// From 1.
    pub number: usize,
    pub(super) first_line: usize,
    /// The tags, and from the byte `movetext` on the rest, with the line breaks of the file.
    pub(super) text: String,
    pub(super) movetext: usize,
    pub(super) warnings: Vec<String>,
    pub(super) fault: Option<PgnError>,
}

impl GameText {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub(super) fn line_at(&self, byte: usize) -> usize {
        self.first_line + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..byte]).count()
    }

    pub(super) fn error_at(&self, byte: usize, cause: impl ToString) -> PgnError {
        PgnError { game: self.number, line: self.line_at(byte), cause: cause.to_string() }
    }

    pub(super) fn warn_at(&self, byte: usize, warnings: &mut Vec<String>, cause: &str) {
        if warnings.len() < MOST_WARNINGS {
            warnings.push(format!("line {}: {cause}", self.line_at(byte)));
        }
    }
}

pub fn split(lines: impl Iterator<Item = Line> + Send) -> impl Iterator<Item = GameText> + Send {
    Splitter { lines: lines.peekable(), carried: None, games: 0 }
}

struct Splitter<I: Iterator> {
    lines: Peekable<I>,
    /// The line, or the rest of the line, with which the next game begins.
    carried: Option<(usize, String)>,
    games: usize,
}

impl<I: Iterator<Item = Line>> Iterator for Splitter<I> {
    type Item = GameText;

    fn next(&mut self) -> Option<GameText> {
        let text = String::with_capacity(1024);
        let game = GameText { number: self.games + 1, text, ..GameText::default() };
        let mut scan = Scan { game, ..Scan::default() };
        let mut first = self.carried.take().map(|(number, line)| (number, Ok(line)));
        while self.carried.is_none() {
            let is_own = |(_, line): &Line| line.is_ok() || scan.stage != Stage::After;
            match first.take().or_else(|| self.lines.next_if(is_own)) {
                Some((number, Ok(line))) => {
                    let line = if scan.is_in_comment { line } else { unwrapped(line) };
                    let rest = scan.take(number, &line);
                    self.carried = rest.map(|start| (number, line[start..].to_owned()));
                }
                Some((number, Err(fault))) => scan.fail(number, fault),
                None => break,
            }
        }
        self.games += 1;
        scan.finish()
    }
}

/// A line without what a forum, a web page or an e-mail has put around it. A bare FEN is a tag.
fn unwrapped(line: String) -> String {
    let inner = line.trim_end();
    if inner.starts_with('>')
        || inner.ends_with('>')
        || inner.ends_with("pgn]")
        || inner.starts_with("[pgn]")
    {
        let inner = inner.trim_start_matches(['>', ' ']).trim_start_matches("[pgn]");
        return ["<br>", "<br/>", "<br />", "[/pgn]", "[pgn]"]
            .iter()
            .fold(inner, |text, end| text.trim_end_matches(end))
            .to_owned();
    }
    let men =
        inner.as_bytes().iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'/');
    if men.filter(|byte| **byte == b'/').count() == 7 { format!("[FEN \"{inner}\"]") } else { line }
}

/// At the end of a file, such bytes may be all that is left of a game. So they are counted as one.
fn is_unreadable(line: &str) -> bool {
    !line.contains(|letter: char| letter.is_ascii())
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Before,
    Tags,
    /// The movetext has begun, but only with comments.
    Preface,
    Moves,
    /// The result has been read.
    After,
}

/// One game, as far as it has been read.
#[derive(Default)]
struct Scan {
    game: GameText,
    stage: Stage,
    has_event: bool,
    /// The line before was empty.
    is_after_gap: bool,
    is_in_comment: bool,
    open_variations: usize,
    /// The first line that is no part of a game.
    stray: Option<(usize, String)>,
    strays: usize,
}

impl Scan {
    fn fail(&mut self, line: usize, cause: impl ToString) {
        let fault = PgnError { game: self.game.number, line, cause: cause.to_string() };
        self.game.fault.get_or_insert(fault);
        self.stage = self.stage.max(Stage::Tags);
    }

    /// A broken game is still scanned to find its end, but takes no more memory.
    fn keep(&mut self, number: usize, text: &str) {
        if self.game.text.len() + text.len() > LONGEST_GAME {
            self.fail(number, "the game is longer than 4 MiB");
        }
        if self.game.text.is_empty() {
            self.game.first_line = number;
        }
        if self.game.fault.is_none() && self.stage != Stage::Before {
            self.game.text.push_str(text);
        }
    }

    /// Takes a line, and returns the byte at which the next game begins, if it does.
    fn take(&mut self, number: usize, line: &str) -> Option<usize> {
        let content = line.trim_start();
        let next_game = if self.is_in_comment {
            // One missing brace must not swallow the games after it.
            if line.starts_with("[Event \"") { Some(0) } else { self.take_moves(number, line) }
        } else if content.is_empty() || line.starts_with('%') {
            None
        } else if line == "-- " && self.is_after_gap && self.stage == Stage::Moves {
            // The signature of an e-mail follows.
            self.stage = Stage::After;
            None
        } else if content.starts_with('[') {
            self.take_tags(number, line)
        } else if self.stage == Stage::After && is_unreadable(content) {
            Some(0)
        } else if self.is_stray(content) {
            self.pass_over(number, content);
            None
        } else if self.begins_anew(content) {
            Some(0)
        } else {
            self.take_moves(number, line)
        };
        self.keep(number, "\n");
        self.is_after_gap = content.is_empty();
        next_game
    }

    fn is_stray(&self, line: &str) -> bool {
        match self.stage {
            Stage::Before | Stage::After if words::holds_game(line) => false,
            Stage::Before => line.starts_with(';') || !words::starts_movetext(line),
            Stage::Tags => line.starts_with(';'),
            Stage::After => !words::starts_movetext(line),
            _ => false,
        }
    }

    fn pass_over(&mut self, number: usize, line: &str) {
        // A rule of dashes or stars says nothing that could be lost.
        if line.contains(char::is_alphanumeric) {
            self.stray.get_or_insert_with(|| (number, quoted(line)));
            self.strays += 1;
        }
    }

    fn begins_anew(&self, line: &str) -> bool {
        let is_first_move = || {
            let after_number = line.strip_prefix("1.").map(str::trim_start);
            after_number.is_some_and(|rest| !rest.starts_with(['.', '…']) && !rest.is_empty())
        };
        match self.stage {
            Stage::After => !line.starts_with(['{', ';']) && words::result_length(line).is_none(),
            Stage::Moves => self.open_variations == 0 && is_first_move(),
            _ => false,
        }
    }

    fn take_tags(&mut self, number: usize, line: &str) -> Option<usize> {
        let is_event = line.trim_start().starts_with("[Event ");
        if self.stage > Stage::Tags && !tags::starts_with_tag(line) {
            return self.take_moves(number, line);
        } else if self.stage > Stage::Tags || self.has_had(line, is_event) {
            // A comment before the first tag is a heading, and no game.
            if self.stage != Stage::Preface || self.game.movetext > 0 {
                return Some(0);
            }
            self.pass_over(self.game.first_line, &self.game.text.clone());
            self.game.text.clear();
        }
        (self.stage, self.has_event) = (Stage::Tags, self.has_event || is_event);
        let (tags, rest) = line.split_at(tags::length(line));
        self.keep(number, tags);
        let rest = Some(rest).filter(|rest| !rest.trim().is_empty())?;
        Some(tags.len() + self.take_moves(number, rest)?)
    }

    /// Whether a tag belongs to the game after one that has no moves.
    fn has_had(&self, line: &str, is_event: bool) -> bool {
        let has = |name: &str| self.game.text.contains(&format!("[{name} "));
        let is_repeated = || tags::name(line).is_some_and(|(name, _)| has(name));
        (is_event && self.has_event)
            || (self.is_after_gap && (is_repeated() || is_event && has("Result")))
    }

    fn take_moves(&mut self, number: usize, line: &str) -> Option<usize> {
        if self.stage < Stage::Preface {
            (self.stage, self.game.movetext) = (Stage::Preface, self.game.text.len());
        }
        let next_game = self.skim(line);
        self.keep(number, &line[..next_game.unwrap_or(line.len())]);
        next_game
    }

    /// Follows comments, variations and the result through a line, as far as a tag.
    fn skim(&mut self, line: &str) -> Option<usize> {
        let mut at = 0;
        loop {
            if self.is_in_comment {
                at += line[at..].find('}')? + 1;
                self.is_in_comment = false;
            }
            let rest = &line.as_bytes()[at..];
            let length = memchr::memchr3(b'{', b'(', b')', rest).unwrap_or(rest.len());
            let length = memchr::memchr2(b';', b'[', &rest[..length]).unwrap_or(length);
            self.skim_words(&line[at..at + length]);
            at += length;
            match line.as_bytes().get(at)? {
                b'{' => self.is_in_comment = true,
                b'(' => self.open_variations += 1,
                b')' => self.open_variations = self.open_variations.saturating_sub(1),
                b'[' if at > 0 && tags::starts_with_tag(&line[at..]) => return Some(at),
                b';' => return None,
                _ => {}
            }
            at += 1;
        }
    }

    fn skim_words(&mut self, text: &str) {
        if self.open_variations == 0 && words::has_result(text) {
            self.stage = Stage::After;
        } else if !text.trim_start().is_empty() {
            self.stage = self.stage.max(Stage::Moves);
        }
    }

    fn finish(mut self) -> Option<GameText> {
        match (self.stray.take(), self.stage) {
            (None, Stage::Before) => return None,
            (Some((line, text)), Stage::Before) if self.game.number > 1 => {
                self.game.warnings.push(format!("line {line}: {text} is taken for an empty game"))
            }
            (Some((line, text)), Stage::Before) => self.fail(line, format!("{text} is not PGN")),
            (Some((line, text)), _) => self.game.warnings.push(match self.strays {
                1 => format!("line {line}: {text} is passed over, as no part of a game"),
                more => format!(
                    "line {line}: {text} and the lines after it, {more} in all, are passed over, as no part of a game"
                ),
            }),
            (None, _) => {}
        }
        if self.stage < Stage::Preface {
            self.game.movetext = self.game.text.len();
        }
        Some(self.game)
    }
}

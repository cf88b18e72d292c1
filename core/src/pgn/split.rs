//! Cuts a stream into the texts of its games.
//!
//! pgn-reader knows no line numbers, ends a game at any empty line, and passes in silence over a
//! word that it cannot read. So the bounds of games, the lines of moves and such words are found
//! here, and it is handed one tidy game at a time.

use std::io;
use std::iter::Peekable;

use shakmaty::san::SanPlus;

use super::PgnError;
use crate::text::{Lines, quoted};

/// The longest game that is read, in bytes.
const LONGEST_GAME: usize = 4 << 20;
/// The longest line of tags that is read, in bytes.
pub const LONGEST_TAG_LINE: usize = 4096;

#[derive(Default)]
pub struct GameText {
    pub number: usize,
    pub first_line: usize,
    /// The lines of tags, and then the main line's movetext as one line.
    pub text: String,
    /// The line of each move of the main line.
    pub move_lines: Vec<usize>,
}

impl GameText {
    pub fn error(&self, line: usize, cause: impl ToString) -> PgnError {
        PgnError { game: self.number, line, cause: cause.to_string() }
    }
}

pub struct Splitter {
    lines: Peekable<Lines>,
    games: usize,
}

impl Splitter {
    pub fn new(lines: Lines) -> Splitter {
        Splitter { lines: lines.peekable(), games: 0 }
    }
}

impl Iterator for Splitter {
    type Item = Result<GameText, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_blank = |line: &str| line.trim().is_empty() || line.starts_with(['%', ';']);
        while self.lines.next_if(|(_, line)| line.as_deref().is_ok_and(is_blank)).is_some() {}
        let (first_line, line) = self.lines.next()?;
        self.games += 1;
        let game = GameText { number: self.games, first_line, ..GameText::default() };
        let mut scan = Scan { game, line: first_line, ..Scan::default() };
        scan.take(line);
        while let Some((number, line)) = self.lines.next_if(|(_, line)| !scan.ends_before(line)) {
            scan.line = number;
            scan.take(line);
        }
        Some(scan.finish())
    }
}

/// One game, as far as it has been read.
#[derive(Default)]
struct Scan {
    game: GameText,
    line: usize,
    size: usize,
    has_event: bool,
    has_movetext: bool,
    has_result: bool,
    /// The line on which the open comment began.
    comment: Option<usize>,
    /// How many variations are open, and the line on which the outermost began.
    depth: usize,
    variation_line: usize,
    fault: Option<PgnError>,
}

impl Scan {
    fn ends_before(&self, line: &io::Result<String>) -> bool {
        let Ok(line) = line.as_deref().map(str::trim_start) else { return self.has_result };
        // Even inside a comment, or one missing brace would swallow the games after it.
        if line.starts_with("[Event \"") {
            return self.has_event || self.has_movetext;
        }
        let starts_anew = self.has_result && line.starts_with(char::is_alphanumeric);
        self.comment.is_none() && (starts_anew || self.has_movetext && line.starts_with('['))
    }

    fn fail(&mut self, line: usize, cause: impl ToString) {
        self.fault.get_or_insert_with(|| self.game.error(line, cause));
    }

    /// A broken game is still scanned to find its end, but takes no more memory.
    fn keep(&mut self, text: &str) {
        if self.fault.is_none() && self.depth == 0 {
            self.game.text.push_str(text);
        }
    }

    fn take(&mut self, line: io::Result<String>) {
        let line = match line {
            Ok(line) => line,
            Err(fault) => return self.fail(self.line, fault),
        };
        self.size += line.len();
        if self.size > LONGEST_GAME {
            self.fail(self.line, "the game is longer than 4 MiB");
        }
        match line.trim() {
            "" => {}
            _ if self.comment.is_none() && line.starts_with('%') => {}
            note if !self.has_movetext && note.starts_with(';') => {}
            tags if !self.has_movetext && tags.starts_with('[') => self.take_tags(tags),
            movetext => self.take_movetext(movetext),
        }
    }

    fn take_tags(&mut self, line: &str) {
        self.has_event |= line.starts_with("[Event \"");
        let quotes = line.replace("\\\\", "").replace("\\\"", "").matches('"').count();
        if line.len() > LONGEST_TAG_LINE {
            self.fail(self.line, "the tag is longer than 4 KiB");
        } else if quotes != 2 || !line.ends_with(']') {
            self.fail(self.line, format!("{} is not a tag like [Name \"value\"]", quoted(line)));
        }
        self.keep(line);
        self.keep("\n");
    }

    fn take_movetext(&mut self, mut rest: &str) {
        self.has_movetext = true;
        while !rest.is_empty() {
            rest = match self.comment {
                Some(_) => self.take_comment(rest),
                None => self.take_token(rest),
            };
        }
        self.keep(" ");
    }

    fn take_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.find('}');
        self.comment = self.comment.filter(|_| end.is_none());
        let (comment, rest) = text.split_at(end.map_or(text.len(), |brace| brace + 1));
        self.keep(comment);
        rest
    }

    fn take_token<'a>(&mut self, text: &'a str) -> &'a str {
        let is_sign = |byte: u8| b" \t{}()!?$;.*".contains(&byte);
        let first = text.as_bytes()[0];
        let is_word = first == b'$' || !is_sign(first);
        let tail = text.bytes().skip(1).take_while(|&byte| is_word && !is_sign(byte)).count();
        let (token, rest) = text.split_at(1 + tail);
        match token {
            ";" => {
                self.keep(&format!("{{{}}}", rest.replace('}', ")")));
                return "";
            }
            "(" | ")" => self.take_bracket(token == "("),
            _ => self.take_word(token),
        }
        rest
    }

    fn take_bracket(&mut self, opens: bool) {
        self.keep(" ");
        match (opens, self.depth) {
            (true, 0) => (self.depth, self.variation_line) = (1, self.line),
            (true, _) => self.depth += 1,
            (false, 0) => self.fail(self.line, "a ) closes no variation"),
            (false, _) => self.depth -= 1,
        }
    }

    fn take_word(&mut self, word: &str) {
        self.keep(word);
        let is_glyph = word.strip_prefix('$').is_some_and(|glyph| glyph.parse::<u8>().is_ok());
        match word {
            "{" => self.comment = Some(self.line),
            _ if self.depth > 0 => {}
            " " | "\t" | "." | "!" | "?" => {}
            "1-0" | "0-1" | "1/2-1/2" | "*" => self.has_result = true,
            _ if is_glyph || word.bytes().all(|byte| byte.is_ascii_digit()) => {}
            _ if !is_move(word) => self.fail(self.line, format!("{} is not a move", quoted(word))),
            _ if self.has_result => self.fail(self.line, format!("{word} comes after the result")),
            _ => self.game.move_lines.extend(self.fault.is_none().then_some(self.line)),
        }
    }

    fn finish(mut self) -> Result<GameText, PgnError> {
        if let Some(line) = self.comment {
            self.fail(line, "the comment is never closed");
        } else if self.depth > 0 {
            self.fail(self.variation_line, "the variation is never closed");
        }
        self.fault.map_or(Ok(self.game), Err)
    }
}

fn is_move(word: &str) -> bool {
    let bare = word.strip_suffix(['+', '#']).unwrap_or(word);
    let is_whole = |(_, length)| length == word.len();
    matches!(bare, "0-0" | "0-0-0")
        || SanPlus::from_ascii_prefix(word.as_bytes()).is_ok_and(is_whole)
}

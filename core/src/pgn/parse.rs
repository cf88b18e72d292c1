//! Turns the text of one game into its tags and its tree of legal moves.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use pgn_reader::{Nag, RawComment, Reader, Skip, Visitor};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Outcome, Position as _};

use super::resolve::resolve;
use super::{Game, GameText, PgnError, Ply, Variation, tags, tidy, words};
use crate::notation;

/// Near the end of its input, pgn-reader shifts its buffer for every word. An empty line ends the
/// game before it gets so near.
const PADDING: [u8; 320] = [b'\n'; 320];

type Built = Result<Variation, PgnError>;

impl GameText {
    pub fn parse(self) -> Result<Game, PgnError> {
        self.parse_with_end().map(|(game, _)| game)
    }

    /// With the last position of the main line, which reading comes by at no cost.
    pub fn parse_with_end(self) -> Result<(Game, Chess), PgnError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let mut game = tags::read(&self)?;
        let mut movetext = tidy::tidy(&self, &mut game.warnings)?;
        let mut builder = Builder::new(&self, &movetext.moves, game.start.chess());
        builder.has_variations = movetext.text.contains('(');
        movetext.text.push_str(str::from_utf8(&PADDING).unwrap_or_default());
        let built = Reader::new(movetext.text.as_bytes()).read_game(&mut builder);
        let main = built.map_err(|fault| self.error_at(self.movetext, fault))?.transpose()?;
        Variation { comments: game.comments, plies: game.plies, .. } = main.unwrap_or_default();
        if let Some(written) = movetext.outcome.filter(|&written| written != Outcome::Unknown) {
            if ![Outcome::Unknown, written].contains(&game.outcome) {
                let cause =
                    format!("the moves end in {written}, and the tag says {}", game.outcome);
                self.warn_at(self.text.trim_end().len(), &mut game.warnings, &cause);
            }
            game.outcome = written;
        }
        Ok((game, builder.line.chess))
    }
}

/// A line that is being read.
struct OpenLine {
    variation: Variation,
    chess: Chess,
    /// Before the last move, where a variation would begin.
    before: Chess,
    /// Glyphs that were written before the first move.
    glyphs: Vec<u8>,
}

impl OpenLine {
    fn new(chess: &Chess, room: usize) -> OpenLine {
        let variation = Variation { plies: Vec::with_capacity(room), ..Variation::default() };
        OpenLine { variation, chess: chess.clone(), before: chess.clone(), glyphs: Vec::new() }
    }

    fn comments(&mut self) -> &mut Vec<String> {
        let Some(ply) = self.variation.plies.last_mut() else {
            return &mut self.variation.comments;
        };
        ply.variations.last_mut().map_or(&mut ply.comments, |variation| &mut variation.afterwords)
    }
}

struct Builder<'a> {
    source: &'a GameText,
    moves: std::slice::Iter<'a, Range<usize>>,
    line: OpenLine,
    /// The lines that `line` branches from, the main one first.
    outer: Vec<OpenLine>,
    has_variations: bool,
    /// A long comment arrives in pieces.
    comment: Vec<u8>,
}

impl<'a> Builder<'a> {
    fn new(source: &'a GameText, moves: &'a [Range<usize>], start: &Chess) -> Builder<'a> {
        let line = OpenLine::new(start, moves.len());
        let (outer, comment) = Default::default();
        Builder { source, moves: moves.iter(), line, outer, has_variations: true, comment }
    }

    /// The lenient reader is slower, but it knows more spellings and says what is wrong.
    fn as_written(&self, place: Range<usize>) -> Result<Option<Move>, PgnError> {
        let (word, chess) = (&self.source.text[place.clone()], &self.line.chess);
        let fail = |cause: String| self.source.error_at(place.start, cause);
        match words::is_null_move(word) {
            true if chess.is_check() => Err(fail("a side in check has no null move".to_owned())),
            true => Ok(None),
            false => notation::read_move(chess, word).map(Some).map_err(|it| fail(it.to_string())),
        }
    }
}

impl Visitor for Builder<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = Built;

    fn begin_tags(&mut self) -> ControlFlow<Built> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Built> {
        Continue(())
    }

    fn san(&mut self, (): &mut (), word: SanPlus) -> ControlFlow<Built> {
        let place = self.moves.next().cloned().unwrap_or_default();
        let strict = resolve(&self.line.chess, word.san).map(|legal| Ok(Some(legal)));
        let played = match strict.unwrap_or_else(|| self.as_written(place)) {
            Ok(played) => played,
            Err(fault) => return Break(Err(fault)),
        };
        let line = &mut self.line;
        let ply = Ply { played, glyphs: std::mem::take(&mut line.glyphs), ..Ply::default() };
        if self.has_variations {
            line.before.clone_from(&line.chess);
        }
        ply.apply(&mut line.chess);
        line.variation.plies.push(ply);
        Continue(())
    }

    fn nag(&mut self, (): &mut (), glyph: Nag) -> ControlFlow<Built> {
        let last = self.line.variation.plies.last_mut();
        last.map_or(&mut self.line.glyphs, |ply| &mut ply.glyphs).push(glyph.0);
        Continue(())
    }

    fn partial_comment(&mut self, (): &mut (), part: RawComment) -> ControlFlow<Built> {
        self.comment.extend(part.as_bytes());
        Continue(())
    }

    fn comment(&mut self, (): &mut (), end: RawComment) -> ControlFlow<Built> {
        self.comment.extend(end.as_bytes());
        let text = String::from_utf8_lossy(&self.comment).trim().to_owned();
        self.line.comments().push(text);
        self.comment.clear();
        Continue(())
    }

    fn begin_variation(&mut self, (): &mut ()) -> ControlFlow<Built, Skip> {
        let inner = OpenLine::new(&self.line.before, 0);
        self.outer.push(std::mem::replace(&mut self.line, inner));
        Continue(Skip(false))
    }

    fn end_variation(&mut self, (): &mut ()) -> ControlFlow<Built> {
        if let Some(outer) = self.outer.pop() {
            let inner = std::mem::replace(&mut self.line, outer).variation;
            if let Some(ply) = self.line.variation.plies.last_mut() {
                ply.variations.push(inner);
            }
        }
        Continue(())
    }

    fn end_game(&mut self, (): ()) -> Built {
        Ok(std::mem::take(&mut self.line.variation))
    }
}

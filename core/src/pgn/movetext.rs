//! Builds the tree of legal moves from movetext, in one language.

use shakmaty::{Chess, Move, Outcome, Position as _};

use super::lexer::{Lexer, Token};
use super::resolve::resolve;
use super::source::{Diagnostic, Source, Warnings};
use super::{Ply, Variation, words};
use crate::notation::Language;

/// Variations are read, written and dropped by recursion. Real repertoires stay under fifty.
const MAX_VARIATION_DEPTH: usize = 250;
/// A move takes about so many bytes, with its share of the numbers.
const BYTES_PER_PLY: usize = 5;

pub(super) struct Movetext {
    pub main: Variation,
    /// After the main line.
    pub end: Chess,
    pub outcome: Option<Outcome>,
    pub warnings: Warnings,
    /// Those that had an error, and were kept as comments from there on.
    pub broken_variations: usize,
}

/// After a set-up position the numbers may begin anywhere, since FENs often lack theirs.
pub(super) fn read(
    source: &Source,
    start: &Chess,
    is_set_up: bool,
    language: Language,
) -> Result<Movetext, Diagnostic> {
    let lexer = Lexer::new(source, language);
    let mut parser = Parser { source, lexer, language, outcome: None, broken_variations: 0 };
    let mut line = OpenLine::new(start, (!is_set_up).then_some(0));
    line.variation.plies.reserve(((source.text.len() - source.movetext) / BYTES_PER_PLY).min(512));
    parser.fill(&mut line)?;
    let Parser { lexer, outcome, broken_variations, .. } = parser;
    let OpenLine { variation: main, chess: end, .. } = line;
    Ok(Movetext { main, end, outcome, warnings: lexer.warnings, broken_variations })
}

/// A line that is being read.
struct OpenLine {
    variation: Variation,
    chess: Chess,
    /// The board after so many plies. It is brought up to date only where a variation begins.
    earlier: (usize, Chess),
    /// Glyphs that were written before the first move.
    glyphs: Vec<u8>,
    /// The number that has been written for the next move, and where.
    number: Option<(u32, usize)>,
    /// By how much the written numbers run ahead of the board's, once that is known.
    number_offset: Option<i64>,
}

impl OpenLine {
    fn new(start: &Chess, number_offset: Option<i64>) -> OpenLine {
        let (variation, glyphs, number) = Default::default();
        OpenLine {
            variation,
            chess: start.clone(),
            earlier: (0, start.clone()),
            glyphs,
            number,
            number_offset,
        }
    }

    fn comments(&mut self) -> &mut Vec<String> {
        let Some(ply) = self.variation.plies.last_mut() else {
            return &mut self.variation.comments;
        };
        ply.variations
            .last_mut()
            .map_or(&mut ply.comments, |variation| &mut variation.trailing_comments)
    }

    fn before_last_move(&mut self) -> Option<&Chess> {
        let (last, (plies, chess)) =
            (self.variation.plies.len().checked_sub(1)?, &mut self.earlier);
        self.variation.plies[*plies..last].iter().for_each(|ply| ply.apply(chess));
        *plies = last;
        Some(chess)
    }

    #[inline(always)]
    fn play(&mut self, played: Option<Move>) {
        let ply = Ply { played, glyphs: std::mem::take(&mut self.glyphs), ..Ply::default() };
        ply.apply(&mut self.chess);
        self.variation.plies.push(ply);
    }

    /// Where the numbers jump, moves are missing or doubled, and what follows is another game.
    #[inline]
    fn check_number(&mut self, warnings: &mut Warnings) {
        let Some((written, at)) = self.number.take() else { return };
        let own = i64::from(self.chess.fullmoves().get());
        let number_offset = i64::from(written) - own;
        let counts_from_zero = written == 0 && self.variation.plies.is_empty();
        if let Some(usual) = self
            .number_offset
            .replace(number_offset)
            .filter(|&it| it != number_offset && !counts_from_zero)
        {
            let due = own + usual;
            warnings.add(at, format!("the move number {written} stands where {due} is due"));
        }
    }
}

struct Parser<'a> {
    source: &'a Source,
    lexer: Lexer<'a>,
    language: Language,
    outcome: Option<Outcome>,
    broken_variations: usize,
}

impl Parser<'_> {
    /// Reads as far as the line's closing bracket, or the end of the game.
    fn fill(&mut self, line: &mut OpenLine) -> Result<(), Diagnostic> {
        loop {
            if self.language.is_english() {
                self.play_plain_moves(line);
            }
            match self.lexer.next()? {
                Token::Move(word) => match self.legal_move(&line.chess, word) {
                    Ok(played) => {
                        line.check_number(&mut self.lexer.warnings);
                        line.play(played);
                    }
                    Err(error) if self.lexer.depth == 0 => return Err(error),
                    Err(error) => {
                        let from = line.number.map_or(error.at, |(_, at)| at);
                        return self.keep_as_comment(line, from, error);
                    }
                },
                Token::Number(number) => line.number = Some((number, self.lexer.start)),
                Token::Glyph(number) => {
                    let last = line.variation.plies.last_mut();
                    last.map_or(&mut line.glyphs, |ply| &mut ply.glyphs).push(number);
                }
                Token::Comment(text) => line.comments().push(text.into_owned()),
                Token::Open => self.branch(line)?,
                Token::Result(outcome) => self.outcome = Some(outcome),
                Token::Close | Token::End => return Ok(()),
            }
        }
    }

    fn play_plain_moves(&mut self, line: &mut OpenLine) {
        while let Some(plain) = self.lexer.peek_plain()
            && let Some(played) = resolve(&line.chess, plain.san)
        {
            self.lexer.skip(&plain);
            line.number = plain.number.or(line.number);
            line.check_number(&mut self.lexer.warnings);
            line.play(Some(played));
        }
    }

    /// The lenient reader is slower, but it knows more spellings and says what is wrong.
    fn legal_move(&self, chess: &Chess, word: &str) -> Result<Option<Move>, Diagnostic> {
        let read = match words::is_null_move(word) {
            true if chess.is_check() => Err("a side in check has no null move".to_owned()),
            true => Ok(None),
            false => self.language.read_move(chess, word).map(Some).map_err(|it| it.to_string()),
        };
        read.map_err(|cause| Diagnostic::new(self.lexer.start, cause))
    }

    fn branch(&mut self, outer: &mut OpenLine) -> Result<(), Diagnostic> {
        let (opened, depth, number_offset) =
            (self.lexer.start, self.lexer.depth, outer.number_offset);
        if depth > MAX_VARIATION_DEPTH {
            let cause = format!("variations are nested more than {MAX_VARIATION_DEPTH} deep");
            return Err(Diagnostic::new(opened, cause));
        }
        match outer.before_last_move().map(|chess| Box::new(OpenLine::new(chess, number_offset))) {
            Some(mut inner) => {
                let broken = self.broken_variations;
                self.fill(&mut inner)?;
                let is_all_words =
                    inner.variation.plies.is_empty() && self.broken_variations > broken;
                match outer.variation.plies.last_mut().filter(|_| !is_all_words) {
                    Some(ply) => ply.variations.push(inner.variation),
                    None => outer.comments().append(&mut inner.variation.comments),
                }
            }
            None => {
                let error = Diagnostic::new(opened, "the variation follows no move");
                self.keep_as_comment(outer, opened + 1, error)?;
            }
        }
        match self.lexer.depth < depth {
            true => Ok(()),
            false => Err(Diagnostic::new(opened, "the variation is never closed")),
        }
    }

    /// An error in a variation costs neither the game nor what was written: the rest of the
    /// variation, from a byte on, becomes a comment.
    fn keep_as_comment(
        &mut self,
        line: &mut OpenLine,
        from: usize,
        error: Diagnostic,
    ) -> Result<(), Diagnostic> {
        let cause =
            format_args!("{}, so the variation is kept as a comment from there", error.cause);
        self.lexer.warnings.add(error.at, cause);
        self.broken_variations += 1;
        let depth = self.lexer.depth;
        while self.lexer.depth >= depth && !matches!(self.lexer.next()?, Token::End) {}
        let text = &self.source.text[from..self.lexer.start.max(from)];
        line.comments().push(text.trim().replace('{', "(").replace('}', ")"));
        Ok(())
    }
}

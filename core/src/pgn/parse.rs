//! Turns the text of one game into its tags and legal moves.

use std::ops::ControlFlow::{self, Break, Continue};

use pgn_reader::{Nag, RawComment, RawTag, Reader, Visitor};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Outcome, Position as _};

use super::split::{GameText, LONGEST_TAG_LINE};
use super::{Game, PgnError};
use crate::text::quoted;
use crate::{Position, fen, notation};

type Parsed = Result<Game, PgnError>;

pub fn parse(text: &GameText) -> Parsed {
    let mut reader = Reader::build(text.text.as_bytes())
        .set_supported_tag_line_length(LONGEST_TAG_LINE)
        .finish();
    match reader.read_game(&mut Parser { text, comment: Vec::new() }) {
        Ok(Some(parsed)) => parsed,
        Ok(None) => Err(text.error(text.first_line, "the game has no tags and no moves")),
        Err(fault) => Err(text.error(text.first_line, fault)),
    }
}

struct Parser<'a> {
    text: &'a GameText,
    /// A long comment arrives in pieces.
    comment: Vec<u8>,
}

impl Visitor for Parser<'_> {
    type Tags = Game;
    type Movetext = (Game, Chess);
    type Output = Parsed;

    fn begin_tags(&mut self) -> ControlFlow<Parsed, Game> {
        Continue(Game::new(Position::default()))
    }

    fn tag(&mut self, game: &mut Game, name: &[u8], value: RawTag) -> ControlFlow<Parsed> {
        let name = String::from_utf8_lossy(name).trim().to_owned();
        game.tags.push((name, unescaped(value)));
        Continue(())
    }

    fn begin_movetext(&mut self, mut game: Game) -> ControlFlow<Parsed, Self::Movetext> {
        match start_of(&game) {
            Ok(start) => game.start = start,
            Err(cause) => return Break(Err(self.text.error(self.text.first_line, cause))),
        }
        let result = game.tag("Result").and_then(|result| result.parse().ok());
        game.outcome = result.unwrap_or(Outcome::Unknown);
        let chess = game.start.chess().clone();
        Continue((game, chess))
    }

    fn san(&mut self, (game, chess): &mut Self::Movetext, word: SanPlus) -> ControlFlow<Parsed> {
        // The lenient reader is slower, but it says what is wrong.
        match word.san.to_move(chess).or_else(|_| notation::read_move(chess, &word.to_string())) {
            Ok(legal) => {
                chess.play_unchecked(legal);
                game.plies.push(legal.into());
                Continue(())
            }
            Err(cause) => {
                let line = self.text.move_lines.get(game.plies.len());
                Break(Err(self.text.error(*line.unwrap_or(&self.text.first_line), cause)))
            }
        }
    }

    fn nag(&mut self, (game, _): &mut Self::Movetext, glyph: Nag) -> ControlFlow<Parsed> {
        if let Some(ply) = game.plies.last_mut() {
            ply.glyphs.push(glyph.0);
        }
        Continue(())
    }

    fn partial_comment(&mut self, _: &mut Self::Movetext, part: RawComment) -> ControlFlow<Parsed> {
        self.comment.extend(part.as_bytes());
        Continue(())
    }

    fn comment(&mut self, (game, _): &mut Self::Movetext, end: RawComment) -> ControlFlow<Parsed> {
        self.comment.extend(end.as_bytes());
        let comments = game.plies.last_mut().map_or(&mut game.comments, |ply| &mut ply.comments);
        comments.push(String::from_utf8_lossy(&self.comment).trim().to_owned());
        self.comment.clear();
        Continue(())
    }

    fn outcome(&mut self, (game, _): &mut Self::Movetext, outcome: Outcome) -> ControlFlow<Parsed> {
        if outcome != Outcome::Unknown {
            game.outcome = outcome;
        }
        Continue(())
    }

    fn end_game(&mut self, (game, _): Self::Movetext) -> Parsed {
        Ok(game)
    }
}

/// pgn-reader's own decoding loses an escaped backslash that comes before another escape.
fn unescaped(value: RawTag) -> String {
    let text = String::from_utf8_lossy(value.as_bytes());
    let parts: Vec<String> = text.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
    parts.join(r"\")
}

fn start_of(game: &Game) -> Result<Position, String> {
    let is_shuffled = is_chess960(game.tag("Variant").unwrap_or_default())?;
    let Some(text) = game.tag("FEN") else { return Ok(Position::default()) };
    // The tag settles what `KQkq` means, which `fen::read` has to guess.
    let shuffled = text.parse::<Fen>().ok().filter(|_| is_shuffled);
    match shuffled.and_then(|fen| fen.into_position::<Chess>(CastlingMode::Chess960).ok()) {
        Some(chess) => Ok(Position::from(chess)),
        None => fen::read(text)
            .map(|reading| reading.position)
            .map_err(|fault| format!("in the FEN tag, {fault}")),
    }
}

fn is_chess960(variant: &str) -> Result<bool, String> {
    match variant.to_lowercase().replace([' ', '-'], "").as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "classical" | "fromposition" => Ok(false),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "freestyle" => Ok(true),
        _ => Err(format!("the variant {} is neither chess nor Chess960", quoted(variant))),
    }
}

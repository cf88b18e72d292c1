//! Finds the squares and the moves in a finished text, so that a page can show each on the board.
//! It reads notation and no words, so it serves any language and any script's sentences.

use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position as _, Square};
use stratagem_core::notation::number;
use stratagem_core::position::after_null_move;

use crate::views::Step;

/// A part of a text. Together they are the whole of it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Span {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Step>,
}

/// The positions that a text has reached, in which its next move may be made.
struct Reader {
    /// The latest last.
    seen: Vec<Chess>,
    /// Those from which a move without a number starts, the likeliest first.
    starts: Vec<Chess>,
    /// Whether only a space has come since the last move.
    is_in_line: bool,
}

/// For a text about a position, or about a move in it.
pub fn spans(text: &str, chess: &Chess, played: Option<Move>) -> Vec<Span> {
    let after = played.and_then(|it| chess.clone().play(it).ok());
    let seen: Vec<Chess> = [chess.clone()].into_iter().chain(after).collect();
    let with_pass = |it: &Chess| [Some(it.clone()), after_null_move(it)];
    let starts = seen.iter().rev().flat_map(with_pass).flatten().collect();
    let (mut reader, mut rest) = (Reader { seen, starts, is_in_line: false }, text);
    let mut spans: Vec<Span> = Vec::new();
    while !rest.is_empty() {
        let span = reader.next(rest);
        rest = &rest[span.text.len()..];
        match spans.last_mut().filter(|it| it.is_plain() && span.is_plain()) {
            Some(last) => last.text += &span.text,
            None => spans.push(span),
        }
    }
    spans
}

impl Span {
    fn is_plain(&self) -> bool {
        self.square.is_none() && self.step.is_none()
    }
}

impl Reader {
    fn next(&mut self, text: &str) -> Span {
        if let Some(span) = self.read_move(text) {
            self.is_in_line = true;
            return span;
        }
        let length = text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len());
        let word = &text[..text.ceil_char_boundary(length.max(1))];
        self.is_in_line &= word == " ";
        // A piece's move that cannot be placed, as one of a plan, still names its square.
        let square =
            word.get(word.len().saturating_sub(2)..).and_then(|it| it.parse::<Square>().ok());
        Span { text: word.to_owned(), square: square.map(u8::from), step: None }
    }

    fn read_move(&mut self, text: &str) -> Option<Span> {
        let digits = text.find(|it: char| !it.is_ascii_digit())?;
        let (label, rest) = text.split_at(digits + text[digits..].find(|it| it != '.')?);
        let rest = rest.strip_prefix(' ').filter(|_| digits > 0).unwrap_or(rest);
        let end = rest.find(|it: char| !it.is_ascii_alphanumeric() && !"+#=-".contains(it));
        let word = &rest[..end.unwrap_or(rest.len())];
        let written: SanPlus = word.parse().ok()?;
        let is_square = word.parse::<Square>().is_ok();
        let unnumbered = |side| self.starts.iter().filter(move |it| it.turn() == side);
        let places: Vec<&Chess> = match label {
            "" if self.is_in_line => self.seen.last().into_iter().collect(),
            "" => unnumbered(Color::White).filter(|_| !is_square).collect(),
            "..." => unnumbered(Color::Black).collect(),
            _ => self.seen.iter().rev().filter(|it| number(it) == label).collect(),
        };
        let (chess, legal) =
            places.into_iter().find_map(|it| Some((it.clone(), written.san.to_move(it).ok()?)))?;
        let step = Step::new(&chess, legal);
        self.seen.push(chess.play(legal).ok()?);
        let marks =
            rest[word.len()..].len() - rest[word.len()..].trim_start_matches(['!', '?']).len();
        let text = text[..text.len() - rest.len() + word.len() + marks].to_owned();
        Some(Span { text, square: None, step: Some(step) })
    }
}

#[cfg(test)]
mod tests {
    use stratagem_core::Position;
    use stratagem_core::notation::{play_moves, read_move};

    use super::*;

    #[test]
    fn moves_are_placed_in_their_lines_and_the_text_stays_whole() {
        let position = play_moves(&Position::default(), "e4 e5 Bc4 Nc6 Qh5").unwrap();
        let text =
            "3... Nf6?? leaves f7 to 4. Qxf7#. Better was 3... g6 4. Qf3 Nf6, é, or ...Nd4-f5.";
        let played = read_move(position.chess(), "Nf6").ok();
        let spans = spans(text, position.chess(), played);
        assert_eq!(spans.iter().map(|it| &*it.text).collect::<String>(), text);
        let moves: Vec<_> =
            spans.iter().flat_map(|it| &it.step).map(|it| &*it.coordinates).collect();
        assert_eq!(moves, ["g8f6", "h5f7", "g7g6", "h5f3", "g8f6"]);
        let squares: Vec<_> = spans.iter().filter_map(|it| it.square).collect();
        assert_eq!(squares, [Square::F7, Square::D4, Square::F5].map(u8::from));
    }
}

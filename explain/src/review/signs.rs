//! What an error's lines show where neither side mates or wins material soon.

use super::points::Point;
use shakmaty::{Move, Position as _, Role};
use stratagem_core::exchange::{self, immediate_gain};
use stratagem_core::notation::numbered_line;
use stratagem_core::{Ending, Position};

use super::analysis::Look;
use super::annotator::{Annotator, Shown};

/// In plies. What comes later is too far from the error to be its point.
const NEAREST_PLIES: usize = 3;
/// A king is exposed if it is checked and has to move so often, within so many plies.
const KING_MOVES: usize = 2;
const HUNTING_PLIES: usize = 6;
/// In centipawns from zero.
const DRAWN: i32 = 5;

/// A line with its motif, and words that follow "allows" or "misses".
type Sign = (Shown, String);

impl Annotator<'_, '_> {
    /// The first mover of the line is the one to gain. A capture counts if it wins more than `price`.
    pub(super) fn sign(&mut self, start: &Position, look: &Look, price: i32) -> Option<Sign> {
        perpetual_check(start, look)
            .or_else(|| self.blow(start, &look.line, price))
            .or_else(|| king_hunt(start, &look.line))
    }

    fn blow(&mut self, start: &Position, line: &[Move], price: i32) -> Option<Sign> {
        let line = &line[..line.len().min(NEAREST_PLIES)];
        let remarks = self.reader(start).remarks(line);
        let counts = |index: usize| match index {
            _ if immediate_gain(line[index]) == 0 => true,
            0 => exchange::of_legal(start.board(), line[0]) > price,
            _ => false,
        };
        let Point { index, words, motifs } =
            remarks.into_iter().find(|point| counts(point.index))?;
        let words = format!("{}; that {words}", numbered_line(start.chess(), &line[..=index]));
        Some((Shown { line: line[..=index].to_vec(), motifs }, words))
    }
}

fn positions(start: &Position, line: &[Move]) -> Vec<Position> {
    let play = |position: &mut Position, &legal: &Move| {
        *position = position.play(legal);
        Some(position.clone())
    };
    line.iter().scan(start.clone(), play).collect()
}

fn sign(start: &Position, line: &[Move], motif: &str, name: &str) -> Sign {
    let words = format!("{name}: {}", numbered_line(start.chess(), line));
    (Shown { line: line.to_vec(), motifs: vec![motif.to_owned()] }, words)
}

/// Search calls it a draw, and the line checks until a position comes again.
fn perpetual_check(start: &Position, look: &Look) -> Option<Sign> {
    let after = positions(start, &look.line);
    let checks = after.iter().step_by(2).take_while(|position| position.chess().is_check()).count();
    let comes_again = |(index, position): (usize, &Position)| {
        after[..index].contains(position) || position.ending() == Some(Ending::Repetition)
    };
    let end = after.iter().take(2 * checks).enumerate().position(comes_again)?;
    (look.score.0.abs() <= DRAWN && checks > 1)
        .then(|| sign(start, &look.line[..=end], "perpetualCheck", "a perpetual check"))
}

fn king_hunt(start: &Position, line: &[Move]) -> Option<Sign> {
    let (line, after) = (&line[..line.len().min(HUNTING_PLIES)], positions(start, line));
    let is_flight =
        |&reply: &usize| after[reply - 1].chess().is_check() && line[reply].role() == Role::King;
    // Without a queen against it, a king in the open is seldom in danger.
    start.chess().our(Role::Queen).first()?;
    let last = (1..line.len()).step_by(2).filter(is_flight).nth(KING_MOVES - 1)?;
    Some(sign(start, &line[..=last], "exposedKing", "checks that chase the king"))
}

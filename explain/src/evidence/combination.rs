//! The one test that a gain lasts: where in a line a side has mated, or has won material that it keeps.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::Position;
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::origin;
use stratagem_planner::Outcome;

use super::{Look, played_out};

/// In plies. Nobody can be expected to see a gain that lies further off, and a line is less sure there.
const FURTHEST_GAIN: usize = 14;
const FURTHEST_PAWN: usize = 5;
/// A gain must still be there for so many plies.
const LASTING: usize = 6;
/// Worth more than any gain.
const MATE: i32 = 1000;

/// The start of a line, as far as its point.
#[derive(Debug, Clone)]
pub struct Combination {
    pub start: Position,
    pub line: Vec<Move>,
    /// For the side that begins the line.
    pub outcome: Outcome,
    pub points: Vec<Point>,
}

/// A move of a line with which a motif begins.
#[derive(Debug, Clone)]
pub struct Point {
    /// Into the line.
    pub index: usize,
    /// What the move does, in a rule's words.
    pub words: String,
    pub motifs: Vec<String>,
}

/// Whether it takes no idea to see a motif.
pub fn is_plain_motif(motif: &str) -> bool {
    ["hangingPiece", "loosePawn", "promotion", "advancedPawn"].contains(&motif)
}

impl Point {
    pub fn is_plain(&self) -> bool {
        self.motifs.iter().all(|motif| is_plain_motif(motif))
    }
}

impl Combination {
    pub fn new(start: &Position, line: &[Move], outcome: Outcome) -> Combination {
        Combination { start: start.clone(), line: line.to_vec(), outcome, points: Vec::new() }
    }

    /// What the side that begins a line wins in it.
    pub fn won(start: &Position, look: &Look) -> Option<Combination> {
        Combination::of(start, look, true)
    }

    /// What that side loses.
    pub fn lost(start: &Position, look: &Look) -> Option<Combination> {
        Combination::of(start, look, false)
    }

    fn of(start: &Position, look: &Look, is_for_first: bool) -> Option<Combination> {
        let (line, end) = (&look.line, played_out(start, &look.line));
        if end.chess().is_checkmate() {
            // Without a mate score, the line is only one way in which the attack could end.
            let moves = (look.score.mate().is_some() || line.len() == 1)
                .then(|| line.len().div_ceil(2) as u32);
            let outcome = match (is_for_first, moves) {
                (true, Some(moves)) => Outcome::Mates(moves),
                (true, None) => Outcome::MatingAttack,
                (false, moves) => Outcome::IsMated(moves),
            };
            let is_winner = (line.len() % 2 == 1) == is_for_first;
            return is_winner.then(|| Combination::new(start, line, outcome));
        }
        let line = &line[..lasting_gain(start, line, is_for_first)?];
        let pawns = net_gain(line).unsigned_abs();
        let outcome = if is_for_first { Outcome::Wins(pawns) } else { Outcome::Loses(pawns) };
        Some(Combination::new(start, line, outcome))
    }

    /// What changes hands, in pawns.
    pub fn size(&self) -> i32 {
        match self.outcome {
            Outcome::Wins(pawns) | Outcome::Loses(pawns) => pawns as i32,
            Outcome::Mates(_) | Outcome::MatingAttack | Outcome::IsMated(_) => MATE,
            _ => 0,
        }
    }

    pub fn is_mate(&self) -> bool {
        self.size() == MATE
    }

    /// The most that a capture seems to take back where the line ends.
    pub(crate) fn at_risk(&self) -> i32 {
        let end = played_out(&self.start, &self.line);
        let captures = end
            .legal_moves()
            .into_iter()
            .filter(|it| it.is_capture() && end.turn() != self.start.turn());
        captures.map(|it| exchange::of_legal(end.board(), it)).max().unwrap_or(0).max(0)
    }

    /// Whether the loser hands over a piece or a pawn that was in no danger. That may be the lesser evil,
    /// but then it does not show what the first move achieves.
    pub(crate) fn has_gift(&self) -> bool {
        let first_loser = if matches!(self.outcome, Outcome::Wins(_)) { 1 } else { 2 };
        (first_loser..self.line.len().saturating_sub(1)).step_by(2).any(|ply| {
            let (before, made) = (played_out(&self.start, &self.line[..ply]), self.line[ply]);
            let was_safe =
                !before.chess().is_check() && exchange::loss(before.board(), origin(made)) == 0;
            was_safe
                && self.line[ply + 1].to() == made.to()
                && exchange::of_legal(before.board(), made) < 0
        })
    }

    /// The same, unless the other line has as much in it.
    pub(crate) fn beyond(self, other: Option<Combination>) -> Option<Combination> {
        other.is_none_or(|other| other.size() < self.size()).then_some(self)
    }

    pub fn motifs(&self) -> impl Iterator<Item = &str> {
        self.points.iter().flat_map(|point| &point.motifs).map(String::as_str)
    }
}

/// The plies after which a side has won most of what it wins and keeps.
fn lasting_gain(start: &Position, line: &[Move], is_for_first: bool) -> Option<usize> {
    let (end, sign) = (played_out(start, line), if is_for_first { 1 } else { -1 });
    let gain_at = |plies: usize| sign * net_gain(&line[..plies]);
    let is_quiet = |&plies: &usize| match line.get(plies) {
        Some(&next) => immediate_gain(next) == 0 && !is_amid_exchange(line, plies),
        None => end.legal_moves().iter().all(|&it| exchange::of_legal(end.board(), it) <= 0),
    };
    let kept = |plies: usize| {
        let later = (plies..=line.len().min(plies + LASTING)).filter(is_quiet).map(gain_at);
        later.min().map_or(0, |least| least.min(gain_at(plies)))
    };
    // With a capture of the winner's, or with one that answers it.
    let may_end = |&plies: &usize| {
        let (last, is_winners) = (line[plies - 1], (plies % 2 == 1) == is_for_first);
        // A line that stopped at a capture which can be taken back would look like a plain trade.
        let is_clean = || {
            plies == 1
                || exchange::of_legal(played_out(start, &line[..plies - 1]).board(), last) > 0
        };
        immediate_gain(last) > 0
            && (is_winners && is_clean()
                || (!is_winners
                    && plies > 1
                    && line[plies - 2].is_capture()
                    && (line[plies - 2].to() == last.to() || is_clean())))
    };
    let ends = (1..=line.len().min(FURTHEST_GAIN)).filter(may_end);
    // A pawn that falls late is not the point, and neither is a small part of a large gain.
    let worth = |plies: usize| match kept(plies) {
        kept if plies <= FURTHEST_PAWN => kept,
        kept if is_piece_for_pawns(&line[..plies], is_for_first) => kept,
        ..=1 => 0,
        kept => kept - 1,
    };
    let most = ends.clone().map(worth).max().filter(|&most| most > 0)?;
    let slack = |plies: usize| (most / 3).max(i32::from(plies <= 3 && most > 2));
    let excess = |plies| i32::from(most >= 2 || is_piece_for_pawns(&line[..plies], is_for_first));
    let is_taken_back =
        |plies: usize| line.get(plies).is_some_and(|next| next.to() == line[plies - 1].to());
    let point = ends.into_iter().find(|&plies| {
        worth(plies) >= (most - slack(plies)).max(1)
            && gain_at(plies) <= kept(plies) + excess(plies)
            && !is_taken_back(plies)
    });
    // A part of the gain may be given back only some moves later, as by a knight that is shut in.
    point.or_else(|| {
        (1..=line.len().min(FURTHEST_GAIN)).find(|&plies| {
            most > 1 && line[plies - 1].is_capture() && [gain_at(plies), kept(plies)] == [most; 2]
        })
    })
}

/// Whether a side has taken a piece more than the other, whatever the pawns.
fn is_piece_for_pawns(line: &[Move], is_for_first: bool) -> bool {
    let piece = |it: &Move| i32::from(it.capture().is_some_and(|role| role != Role::Pawn));
    let lead = line.iter().rev().fold(0, |later, it| piece(it) - later);
    if is_for_first { lead > 0 } else { lead < 0 }
}

/// Whether the last capture is taken back only after a move in between.
fn is_amid_exchange(line: &[Move], plies: usize) -> bool {
    let is_retaken = |capture: usize| {
        line[capture].is_capture()
            && line
                .get(capture + 3)
                .is_some_and(|it| it.is_capture() && it.to() == line[capture].to())
    };
    (plies.saturating_sub(2)..plies).any(is_retaken)
}

#[cfg(test)]
mod tests {
    use stratagem_core::notation::play_moves;
    use stratagem_search::Score;

    use super::*;

    fn gain(moves: &str, is_for_first: bool) -> Option<(usize, i32)> {
        let line = play_moves(&Position::default(), moves).unwrap().game().1;
        Combination::of(
            &Position::default(),
            &Look { score: Score(0), line, depth: 1 },
            is_for_first,
        )
        .map(|it| (it.line.len(), it.size()))
    }

    #[test]
    fn a_gain_counts_once_the_exchange_is_over_and_only_if_it_lasts() {
        assert_eq!(gain("e4 d5 exd5 Nf6 Nc3 Nxd5 Nf3 e6", true), None);
        assert_eq!(gain("e4 d5 exd5 Qxd5 Nc3 Qa5", true), None);
        assert_eq!(gain("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 d6", false), Some((6, 8)));
        assert_eq!(gain("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 d6", true), None);
        assert_eq!(gain("f3 e5 g4 Qh4#", false), Some((4, MATE)));
    }
}

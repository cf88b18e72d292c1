//! Where in a line of search a side has mated, or has won material that it keeps.

use shakmaty::{Move, Position as _};
use stratagem_core::Position;
use stratagem_core::exchange::{self, immediate_gain, net_gain};

use super::analysis::Look;

/// In plies. A player cannot be blamed for a gain that lies further off, and search's line is
/// less sure there.
const FURTHEST_GAIN: usize = 10;
const FURTHEST_PAWN: usize = 5;
const FURTHEST_MATE: usize = 14;
/// A gain must still be there for so many plies.
const LASTING: usize = 6;
/// Worth more than any gain.
const MATE: i32 = 1000;

/// The start of a line, as far as its point.
#[derive(Debug, Clone)]
pub struct Payoff {
    pub line: Vec<Move>,
    /// In pawns.
    pub gain: i32,
}

impl Payoff {
    /// For the side that begins the line, or else for the other.
    pub fn of(start: &Position, look: &Look, is_for_first: bool) -> Option<Payoff> {
        let (line, sign) = (&look.line, if is_for_first { 1 } else { -1 });
        let end = line.iter().fold(start.clone(), |position, &legal| position.play(legal));
        if end.chess().is_checkmate() && line.len() <= FURTHEST_MATE {
            let is_winner = (line.len() % 2 == 1) == is_for_first;
            return is_winner.then(|| Payoff { line: line.clone(), gain: MATE });
        }
        let gain_at = |plies: usize| sign * net_gain(&line[..plies]);
        let is_quiet = |&plies: &usize| match line.get(plies) {
            Some(&next) => immediate_gain(next) == 0,
            None => end.legal_moves().iter().all(|&it| exchange::of_legal(end.board(), it) <= 0),
        };
        let kept = |plies: usize| {
            let later = (plies..=line.len().min(plies + LASTING)).filter(is_quiet).map(gain_at);
            later.min().map_or(0, |least| least.min(gain_at(plies)))
        };
        // With a capture of the winner's, or the loser's taking back.
        let may_end = |&plies: &usize| {
            let (last, is_winners) = (line[plies - 1], (plies % 2 == 1) == is_for_first);
            immediate_gain(last) > 0
                && (is_winners || (plies > 1 && line[plies - 2].to() == last.to()))
        };
        let ends = (1..=line.len().min(FURTHEST_GAIN)).filter(may_end);
        // A pawn that falls late is not the point, and neither is a small part of a large gain.
        let worth = |plies: usize| kept(plies) - i32::from(plies > FURTHEST_PAWN);
        let most = ends.clone().map(worth).max().filter(|&most| most > 0)?;
        let (slack, excess) = (most / 3, i32::from(most >= 2));
        let is_taken_back =
            |plies: usize| line.get(plies).is_some_and(|next| next.to() == line[plies - 1].to());
        let is_point = |&plies: &usize| {
            worth(plies) >= most - slack
                && gain_at(plies) <= kept(plies) + excess
                && !is_taken_back(plies)
        };
        let plies = ends.into_iter().find(is_point)?;
        Some(Payoff { line: line[..plies].to_vec(), gain: gain_at(plies) })
    }

    pub fn is_mate(&self) -> bool {
        self.gain == MATE
    }

    /// The same, unless the other line has as much in it.
    pub fn beyond(self, other: Option<Payoff>) -> Option<Payoff> {
        other.is_none_or(|other| other.gain < self.gain).then_some(self)
    }
}

#[cfg(test)]
mod tests {
    use stratagem_core::notation::play_moves;
    use stratagem_search::Score;

    use super::*;

    fn payoff(moves: &str, is_for_first: bool) -> Option<(usize, i32)> {
        let line = play_moves(&Position::default(), moves).unwrap().game().1;
        Payoff::of(&Position::default(), &Look { score: Score(0), line }, is_for_first)
            .map(|payoff| (payoff.line.len(), payoff.gain))
    }

    #[test]
    fn a_gain_counts_once_the_exchange_is_over_and_only_if_it_lasts() {
        assert_eq!(payoff("e4 d5 exd5 Nf6 Nc3 Nxd5 Nf3 e6", true), None);
        assert_eq!(payoff("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 d6", false), Some((6, 8)));
        assert_eq!(payoff("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 d6", true), None);
        assert_eq!(payoff("f3 e5 g4 Qh4#", false), Some((4, MATE)));
    }
}

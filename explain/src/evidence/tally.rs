//! The one test that a gain lasts: where in a line a side has won material that it keeps, and how far
//! the line is forcing.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::Position;
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::origin;

use super::{is_pawn_ending, played_out};
use crate::reasons::followed;

/// In plies. Nobody can be expected to see a gain that lies further off, and a line is less sure there.
pub(super) const FURTHEST_GAIN: usize = 14;
const FURTHEST_PAWN: usize = 5;
/// In plies from the winner's first move.
const LONGEST_FORCING: usize = 9;
/// The same, for a gain that is seen at a glance, and for a pawn that is won by a quiet move.
const GLANCE: usize = 4;
const QUIET_PAWN: usize = 3;
/// In pawns: where a line goes on to win so much more, an earlier gain is not its point, unless it decides the game.
const GREATER_GAIN: i32 = 3;
const DECISIVE_GAIN: i32 = 4;
/// A gain must still be there for so many plies.
const LASTING: usize = 8;
/// In plies: a piece that is taken so soon after it moved has been handed over.
const GIFT_PLIES: usize = 3;

/// The material that one side has won at each ply of a line.
pub(super) struct Tally<'a> {
    start: &'a Position,
    line: &'a [Move],
    end: Position,
    /// The ply of that side's first move.
    first: usize,
}

impl<'a> Tally<'a> {
    pub fn new(start: &'a Position, line: &'a [Move], is_for_first: bool) -> Tally<'a> {
        Tally { start, line, end: played_out(start, line), first: usize::from(!is_for_first) }
    }

    fn signed(&self, line: &[Move]) -> i32 {
        if self.first == 0 { net_gain(line) } else { -net_gain(line) }
    }

    fn gain(&self, plies: usize) -> i32 {
        self.signed(&self.line[..plies])
    }

    fn before(&self, ply: usize) -> Position {
        played_out(self.start, &self.line[..ply])
    }

    fn exchange(&self, ply: usize) -> i32 {
        exchange::of_legal(self.before(ply).board(), self.line[ply])
    }

    fn is_quiet(&self, plies: usize) -> bool {
        let wins_nothing = |it: &Move| exchange::of_legal(self.end.board(), *it) <= 0;
        match self.line.get(plies) {
            Some(&next) => immediate_gain(next) == 0 && !is_amid_exchange(self.line, plies),
            None => self.end.legal_moves().iter().all(wins_nothing),
        }
    }

    /// The least that is left of a gain in the plies that follow.
    fn kept(&self, plies: usize) -> i32 {
        self.kept_for(plies, LASTING)
    }

    fn kept_for(&self, plies: usize, more: usize) -> i32 {
        let later = (plies..=self.line.len().min(plies + more)).filter(|&it| self.is_quiet(it));
        later.map(|it| self.gain(it)).min().map_or(0, |least| least.min(self.gain(plies)))
    }

    /// With a capture of the winner's, or with one that answers it.
    fn may_end(&self, plies: usize) -> bool {
        let (last, before) = (self.line[plies - 1], plies.checked_sub(2).map(|it| self.line[it]));
        // A line that stopped at a capture which can be taken back would look like a plain trade.
        let is_clean = || plies == 1 || self.exchange(plies - 1) > 0;
        let answers = |it: Move| it.is_capture() && (it.to() == last.to() || is_clean());
        immediate_gain(last) > 0
            && if plies % 2 != self.first { is_clean() } else { before.is_some_and(answers) }
    }

    /// Whether the winner has taken a piece more than the loser, whatever the pawns.
    fn is_piece_up(&self, plies: usize) -> bool {
        let piece = |it: &Move| i32::from(it.capture().is_some_and(|role| role != Role::Pawn));
        let lead = self.line[..plies].iter().rev().fold(0, |later, it| piece(it) - later);
        if self.first == 0 { lead > 0 } else { lead < 0 }
    }

    /// A pawn that falls late is not the point, unless only pawns are left, and neither is a small
    /// part of a large gain.
    fn worth(&self, plies: usize) -> i32 {
        match self.kept(plies) {
            kept if plies <= FURTHEST_PAWN || self.is_piece_up(plies) => kept,
            kept if is_pawn_ending(self.start) => kept,
            ..=1 => 0,
            kept => kept - 1,
        }
    }

    /// The plies after which the winner has most of what it wins and keeps within so many.
    pub fn point(&self, furthest: usize) -> Option<usize> {
        let (line, within) = (self.line, 1..=self.line.len().min(furthest));
        let ends: Vec<usize> = within.clone().filter(|&it| self.may_end(it)).collect();
        let most = ends.iter().map(|&it| self.worth(it)).max().filter(|&most| most > 0)?;
        let slack = |plies: usize| (most / 3).max(i32::from(plies <= 3 && most > 2));
        let excess = |plies| i32::from(most >= 2 || self.is_piece_up(plies));
        // A knight that has taken a rook has won it, though it may be caught in the corner much later.
        let left = |plies| {
            if self.kept(plies) > 1 { self.kept_for(plies, GLANCE) } else { self.kept(plies) }
        };
        let is_point = |&plies: &usize| {
            self.worth(plies) >= (most - slack(plies)).max(1)
                && self.gain(plies) <= left(plies) + excess(plies)
                && line.get(plies).is_none_or(|next| next.to() != line[plies - 1].to())
        };
        // A part of the gain may be given back only some moves later, as by a knight that is shut in.
        let is_what_is_left = |&plies: &usize| {
            most > 1
                && line[plies - 1].is_capture()
                && [self.gain(plies), self.kept(plies)] == [most; 2]
        };
        // Where the greatest gain is settled only out of sight, one that comes before it still stands.
        let earlier = || {
            let greatest = ends.iter().find(|&&it| self.worth(it) == most)?;
            self.point(greatest - 1).filter(|&it| self.kept(it) > 1)
        };
        let point = ends.iter().copied().find(is_point);
        point.or_else(|| within.into_iter().find(is_what_is_left)).or_else(earlier)
    }

    /// The line as far as the point that is reached by force. `eventual` is what all of it wins.
    pub fn forced_line(&self, eventual: i32) -> Option<Vec<Move>> {
        let is_enough = |gain: i32, most: i32| gain + GREATER_GAIN > most || gain >= DECISIVE_GAIN;
        let is_point = |&plies: &usize| {
            let is_near = plies <= self.first + QUIET_PAWN || self.is_blow(self.first);
            self.gain(plies) > 1 || is_near && is_enough(1, eventual)
        };
        let reach = self.forcing_plies();
        let full = self.point(reach).filter(is_point);
        let is_most = |gain: i32| gain > 1 && full.is_none_or(|it| is_enough(gain, self.gain(it)));
        let early = self.point(reach.min(self.first + GLANCE)).filter(|&it| is_most(self.gain(it)));
        let plain = self.first_exchange().filter(|it| is_most(self.signed(it)));
        plain.or_else(|| Some(self.line[..early.or(full)?].to_vec()))
    }

    /// The line to the end of the exchange with which the winner begins, if that alone wins a piece that it keeps.
    fn first_exchange(&self) -> Option<Vec<Move>> {
        let square = self.line.get(self.first).filter(|it| it.is_capture())?.to();
        let plies =
            self.first + self.line[self.first..].iter().take_while(|it| it.to() == square).count();
        let (mut line, kept) = (self.line[..plies].to_vec(), self.kept(plies));
        // The loser may sell a piece dearly instead of taking back, which is no gain for the winner.
        let recaptures =
            self.before(plies).legal_moves().into_iter().filter(|it| it.to() == square);
        let is_due = plies % 2 != self.first
            && kept < self.gain(plies)
            && self.exchange(plies - 1) < immediate_gain(line[plies - 1]);
        line.extend(recaptures.min_by_key(|it| it.role()).filter(|_| is_due));
        (self.exchange(self.first) > 1 && 3 * kept >= 2 * self.signed(&line)).then_some(line)
    }

    /// The plies for which the line is forcing: the winner takes, checks or attacks with each move after
    /// its first, and the loser hands nothing over but in answer to that.
    fn forcing_plies(&self) -> usize {
        let (mut attacks, last) = (0, self.line.len().min(self.first + LONGEST_FORCING));
        for ply in self.first + 1..last {
            if ply % 2 != self.first && self.is_gift(ply) {
                return if ply == self.first + 1 { ply + GIFT_PLIES } else { ply };
            } else if ply % 2 == self.first && !self.is_blow(ply) {
                attacks += 1;
                if attacks > 1 || !self.is_attack(ply) {
                    return ply;
                }
            }
        }
        last + 1
    }

    fn is_blow(&self, ply: usize) -> bool {
        immediate_gain(self.line[ply]) > 0 || self.before(ply + 1).chess().is_check()
    }

    /// Whether a move attacks a piece that the winner's next move takes.
    fn is_attack(&self, ply: usize) -> bool {
        let next = self.line.get(ply + 2).filter(|it| immediate_gain(**it) > 1);
        let is_new = |piece| {
            exchange::loss(self.before(ply + 1).board(), piece)
                > exchange::loss(self.before(ply).board(), piece)
        };
        let pieces = self.before(ply + 1).board().by_color(self.before(ply + 1).turn());
        next.is_some_and(|next| next.is_promotion() || pieces.into_iter().any(is_new))
    }

    /// Whether the loser puts a piece or a pawn that was in no danger where it is taken.
    pub fn is_gift(&self, ply: usize) -> bool {
        let (before, made) = (self.before(ply), self.line[ply]);
        let sequel = &self.line[ply + 1..self.line.len().min(ply + 1 + GIFT_PLIES)];
        !before.chess().is_check()
            && exchange::loss(before.board(), origin(made)) == 0
            && followed(made.to(), sequel).is_none()
            && self.exchange(ply) < 0
    }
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

//! The start of a line, as far as the mate or the gain that is its point.

use shakmaty::Move;
use shakmaty::Position as _;
use stratagem_core::Position;
use stratagem_core::exchange::{self, net_gain};
use stratagem_planner::Outcome;

use super::tally::{FURTHEST_GAIN, Tally};
use super::{Look, played_out};

/// Worth more than any gain.
const MATE: i32 = 1000;
/// In plies, for a sacrifice that a rule knows. The judge may put a check or two before the gain.
const FURTHEST_KNOWN_GAIN: usize = FURTHEST_GAIN + 4;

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

    /// What it wins by a line whose first moves are known to be forced, and which may so be longer.
    pub(crate) fn won_in_the_end(start: &Position, look: &Look) -> Option<Combination> {
        let distant = || {
            let plies = Tally::new(start, &look.line, true).point(FURTHEST_KNOWN_GAIN)?;
            let gain = Combination::of_gain(start, &look.line[..plies], true);
            // So far down a line is less sure, and the score has to bear it out.
            let material = exchange::balance(start.board(), start.turn()) + gain.size();
            (look.clamped_score() >= 100 * material).then_some(gain)
        };
        Combination::won(start, look).or_else(distant)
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
        let plies = Tally::new(start, line, is_for_first).point(FURTHEST_GAIN)?;
        Some(Combination::of_gain(start, &line[..plies], is_for_first))
    }

    fn of_gain(start: &Position, line: &[Move], is_for_first: bool) -> Combination {
        let pawns = net_gain(line).unsigned_abs();
        let outcome = if is_for_first { Outcome::Wins(pawns) } else { Outcome::Loses(pawns) };
        Combination::new(start, line, outcome)
    }

    /// The same as far as it is forced. The rest of a line is one of many ways, and what is won there
    /// tells a reader nothing.
    pub fn forced(start: &Position, look: &Look, is_for_first: bool) -> Option<Combination> {
        let whole = Combination::of(start, look, is_for_first)?;
        if matches!(whole.outcome, Outcome::Mates(_) | Outcome::IsMated(Some(_))) {
            return Some(whole);
        }
        let line = Tally::new(start, &look.line, is_for_first).forced_line(whole.size());
        line.map(|it| Combination::of_gain(start, &it, is_for_first))
    }

    /// Whether all the captures are on one square, and nothing else happens.
    pub(crate) fn is_one_exchange(&self, from: usize) -> bool {
        !self.is_mate()
            && self.line[from..].iter().all(|it| it.is_capture() && it.to() == self.line[from].to())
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
        let is_for_first = matches!(self.outcome, Outcome::Wins(_));
        let tally = Tally::new(&self.start, &self.line, is_for_first);
        (2 - usize::from(is_for_first)..self.line.len()).step_by(2).any(|ply| tally.is_gift(ply))
    }

    /// The same, unless the other line has as much in it.
    pub(crate) fn beyond(self, other: Option<Combination>) -> Option<Combination> {
        other.is_none_or(|other| other.size() < self.size()).then_some(self)
    }

    pub fn motifs(&self) -> impl Iterator<Item = &str> {
        self.points.iter().flat_map(|point| &point.motifs).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use stratagem_core::fen;
    use stratagem_core::notation::play_moves;
    use stratagem_search::Score;

    use super::*;

    fn gain(moves: &str, is_for_first: bool) -> Option<(usize, i32)> {
        let (start, look) = look("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", moves, 0);
        Combination::of(&start, &look, is_for_first).map(|it| (it.line.len(), it.size()))
    }

    #[test]
    fn a_gain_counts_once_the_exchange_is_over_and_only_if_it_lasts() {
        assert_eq!(gain("e4 d5 exd5 Nf6 Nc3 Nxd5 Nf3 e6", true), None);
        assert_eq!(gain("e4 d5 exd5 Qxd5 Nc3 Qa5", true), None);
        assert_eq!(gain("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 d6", false), Some((6, 8)));
        assert_eq!(gain("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Nf3 d6", true), None);
        assert_eq!(gain("f3 e5 g4 Qh4#", false), Some((4, MATE)));
    }

    fn look(fen: &str, moves: &str, score: i32) -> (Position, Look) {
        let start = fen::read(fen).unwrap().position;
        let line = play_moves(&start, moves).unwrap().game().1;
        (start, Look { score: Score(score), line, depth: 1 })
    }

    #[test]
    fn a_gain_is_told_though_a_greater_one_is_settled_out_of_sight() {
        let (start, look) = look(
            "r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w",
            "Rxg7+ Kh8 Rxf7+ Kg8 Rg7+ Kh8 Rxb7+ Kg8 Rg7+ Kh8 Rg5+ Kh7 Rxh5 Kg6 g4 Kxf6 Rxh6+ Kg5 Rh5+ Kf4",
            400,
        );
        let gain = Combination::forced(&start, &look, true).unwrap();
        assert_eq!((gain.line.len(), gain.size()), (7, 5));
    }

    #[test]
    fn a_distant_gain_counts_only_if_the_score_bears_it_out() {
        let gains = [500, -200].map(|score| {
            let (start, look) = look(
                "r4rk1/1b2bppp/ppq1p3/2ppB2n/5P2/1P1BP3/P1PPQ1PP/R4RK1 w",
                "Bxh7+ Kxh7 Qxh5+ Kg8 Bxg7 Kxg7 Qg4+ Kh7 Rf3 e5 Rh3+ Qh6 Qf5+ Kg7 Rxh6 Kxh6 Qd7 Rae8 Qxb7 exf4 exf4 Bd8",
                score,
            );
            assert!(Combination::won(&start, &look).is_none());
            Combination::won_in_the_end(&start, &look).map(|it| it.line.len())
        });
        assert_eq!(gains, [Some(16), None]);
    }

    #[test]
    fn only_what_is_forced_is_told() {
        let plies = |before: &str, moves: &str| {
            let start = play_moves(&Position::default(), before).unwrap();
            let line = play_moves(&start, moves).unwrap().game().1.split_off(start.game().1.len());
            let look = Look { score: Score(0), line, depth: 1 };
            [Combination::won(&start, &look), Combination::forced(&start, &look, true)]
                .map(|it| it.map(|it| it.line.len()))
        };
        // A knight that is put en prise some quiet moves later.
        assert_eq!(plies("e4 e5", "Nf3 Nf6 d3 Ng4 h3 d6 hxg4 Nc6 Nc3 h6"), [Some(7), None]);
        assert_eq!(plies("d4 e6 c4 Ba3", "Qa4 Nc6 Qxa3 d6 Nc3 h6"), [Some(3), Some(3)]);
    }
}

//! Evidence: lines with scores, and whoever gives them.

mod combination;
mod judge;
mod tally;

use std::time::{Duration, Instant};

use shakmaty::{Move, Position as _};
use stratagem_core::{Budget, Position, exchange};
use stratagem_search::{Report, Score};

pub use combination::{Combination, Point, is_plain_motif};
pub use judge::{Judge, SearchJudge};

use crate::scale::{Judgement, chances};

/// In plies: enough for a gain to show that it lasts.
const FULL_LINE: usize = 12;
/// The same, where a piece is still under attack at the end.
const LONGEST_LINE: usize = 16;
const FIRST_DOUBTFUL_PLY: usize = 2;
const LAST_CONFIRMED_PLY: usize = 10;
/// Of the usual allowance, for the look that says whether a gain lasts.
const LASTING_PERCENT: u32 = 200;
/// At so many of the loser's moves another defence is sought, which may be worse by so many centipawns.
const MOST_DEFENCES: usize = 2;
const DEFENCE_TOLERANCE: i32 = 35;
const MOST_EXTENSIONS: usize = 4;
/// With fewer nodes, a search is no test of anything.
const LEAST_NODES: u64 = 300;
/// Kept back from the judge, for the planner to name what the lines show.
const NAMING_NODES: u64 = 600;
/// In centipawns. A lead counts up to this when two moves are compared.
const DECIDED: i32 = 2500;

/// A line, and its score for the side that begins it.
#[derive(Debug, Clone)]
pub struct Look {
    pub score: Score,
    pub line: Vec<Move>,
    /// Of the alpha-beta behind it. With 0, the line is only expected.
    pub depth: u8,
}

impl From<&Report> for Look {
    fn from(report: &Report) -> Look {
        Look { score: report.score, line: report.line.clone(), depth: report.depth }
    }
}

impl Look {
    /// For a position with no legal move.
    pub fn of_finished(position: &Position) -> Look {
        let mated = Score(-Score::mating_in(1).0 - 1);
        let score = if position.chess().is_check() { mated } else { Score(0) };
        Look { score, line: Vec::new(), depth: u8::MAX }
    }

    /// The same line with the opponent's move in front of it.
    pub fn after(&self, played: Move) -> Look {
        let further = self.score.mate().map_or(0, |_| self.score.0.signum());
        let line = [&[played], &self.line[..]].concat();
        Look { score: Score(further - self.score.0), line, ..*self }
    }

    /// The line from the reply on.
    pub fn reply(&self) -> Look {
        let nearer = self.score.mate().map_or(0, |_| self.score.0.signum());
        Look { score: Score(-self.score.0 - nearer), line: self.line[1..].to_vec(), ..*self }
    }

    /// In the evaluation's own centipawns, with mates and huge leads cut down so that differences mean something.
    pub fn clamped_score(&self) -> i32 {
        self.score.0.clamp(-DECIDED, DECIDED)
    }
}

/// A move beside the best one.
#[derive(Debug, Clone)]
pub struct Comparison {
    pub best: Look,
    pub played: Look,
}

impl Comparison {
    /// The best move loses nothing, and neither does one that turns out better.
    pub fn new(best: Look, played: Look) -> Comparison {
        match best.line[0] == played.line[0] || played.score > best.score {
            true => Comparison { best: played.clone(), played },
            false => Comparison { best, played },
        }
    }

    /// In points of winning chances.
    pub fn loss(&self) -> f64 {
        (chances(self.best.score) - chances(self.played.score)).max(0.0)
    }

    pub fn judgement(&self) -> Judgement {
        let is_mate = self.played.score.mate() > Some(0) && self.played.score >= self.best.score;
        match self.best.line[0] == self.played.line[0] || is_mate {
            true => Judgement::Best,
            false => Judgement::of(self.best.score, self.played.score).max(Judgement::Good),
        }
    }
}

/// What one question to the judge may cost.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Allowance {
    /// An equal part of what is left of a budget.
    pub fn part_of(budget: &Budget, parts: u32) -> Allowance {
        let left = budget.deadline().map(|end| end.saturating_duration_since(Instant::now()));
        Allowance {
            nodes: Some(budget.remaining() / u64::from(parts)),
            time: left.map(|it| it / parts),
        }
    }

    /// So many hundredths of it.
    pub fn times(self, percent: u32) -> Allowance {
        Allowance {
            nodes: self.nodes.map(|nodes| nodes.saturating_mul(percent.into()) / 100),
            time: self.time.map(|time| time.saturating_mul(percent) / 100),
        }
    }

    /// A budget of this size that starts now, within another.
    pub fn within(self, whole: &Budget) -> Budget {
        let end = self.time.and_then(stratagem_core::budget::deadline_after);
        let nodes = self.nodes.unwrap_or(u64::MAX).min(whole.remaining());
        Budget::new(
            Some(nodes),
            end.into_iter().chain(whole.deadline()).min(),
            whole.stop().clone(),
        )
    }
}

/// Puts questions to a judge for as long as a budget lasts, and asks none twice. With no judge
/// there are no answers, and so less is said.
pub struct Evidence<'a> {
    judge: Option<&'a mut dyn Judge>,
    allowance: Allowance,
    pub(crate) budget: Budget,
    /// Those of the budget's nodes that the planner has spent.
    pub(crate) planner_nodes: u64,
    known: Vec<(u64, Vec<Move>, Look)>,
}

impl<'a> Evidence<'a> {
    pub fn new(judge: Option<&'a mut dyn Judge>, budget: Budget, allowance: Allowance) -> Self {
        Evidence { judge, allowance, budget, planner_nodes: 0, known: Vec::new() }
    }

    /// Sets what each later question may cost, and returns what they did.
    pub fn allow(&mut self, allowance: Allowance) -> Allowance {
        std::mem::replace(&mut self.allowance, allowance)
    }

    pub fn spent(&self) -> crate::Nodes {
        crate::Nodes {
            planner: self.planner_nodes,
            search: self.budget.spent() - self.planner_nodes,
        }
    }

    /// Records the best play in a position, which is known already.
    pub fn tell(&mut self, position: &Position, best: Look) {
        self.known.push((position.key(), position.legal_moves().to_vec(), best));
    }

    /// Whether questions can be answered at all.
    pub(crate) fn has_judge(&self) -> bool {
        self.judge.is_some() && self.allowance.nodes.is_none_or(|nodes| nodes >= LEAST_NODES)
    }

    /// Records the planner's line after a pass, unless a judge can be asked. It counts only material, so
    /// its score is put on the scale of `played`, the best play without the pass.
    pub(crate) fn suggest(
        &mut self,
        passed: &Position,
        threat: Look,
        played: &Look,
        position: &Position,
    ) {
        if !self.has_judge() {
            let material = 100 * exchange::balance(position.board(), position.turn());
            let offset = if played.depth > 0 && threat.score.mate().is_none() {
                material - played.clamped_score()
            } else {
                0
            };
            self.tell(passed, Look { score: Score(threat.score.0 + offset), ..threat });
        }
    }

    /// The best play, if there is a legal move.
    pub(crate) fn best(&mut self, position: &Position) -> Option<Look> {
        self.best_of(position, &position.legal_moves())
    }

    pub(crate) fn of(&mut self, position: &Position, legal: Move) -> Option<Look> {
        self.best_of(position, &[legal])
    }

    /// The best of some legal moves.
    pub(crate) fn best_of(&mut self, position: &Position, moves: &[Move]) -> Option<Look> {
        let answers = |(key, among, look): &&(u64, Vec<Move>, Look)| {
            *key == position.key()
                && moves.contains(&look.line[0])
                && moves.iter().all(|legal| among.contains(legal))
        };
        if let Some((.., look)) = self.known.iter().find(answers) {
            return Some(look.clone());
        }
        let spare = self.budget.remaining().saturating_sub(NAMING_NODES);
        let mut share = self.allowance.within(&self.budget).at_most(spare);
        if moves.is_empty() || share.remaining() < LEAST_NODES || share.is_out_of_time() {
            return None;
        }
        let look = self.judge.as_mut()?.look(position, moves, &mut share);
        self.budget.charge(share.spent());
        self.known.extend(look.clone().map(|look| (position.key(), moves.to_vec(), look)));
        look
    }

    /// The further down a line, the less search stands behind a move. So each move up to the point of a
    /// gain is looked at afresh, and so is what follows it, in which the gain has to last.
    pub(crate) fn confirmed(&mut self, start: &Position, mut look: Look) -> Look {
        let point = |look: &Look| {
            let gain =
                [true, false].into_iter().find_map(|it| Combination::forced(start, look, it));
            gain.filter(|it| !it.is_mate()).map_or(0, |it| it.line.len())
        };
        for ply in 1..=LAST_CONFIRMED_PLY {
            let point = point(&look);
            if ply > point {
                break;
            } else if ply < FIRST_DOUBTFUL_PLY.min(point) {
                continue;
            }
            let usual =
                self.allow(self.allowance.times(if ply == point { LASTING_PERCENT } else { 100 }));
            let fresh = self.best(&played_out(start, &look.line[..ply]));
            self.allow(usual);
            let Some(fresh) = fresh else { break };
            let is_news = look.line.get(ply) != fresh.line.first() || ply == point;
            if is_news && fresh.score.mate().is_none() {
                look.line.splice(ply.., fresh.line);
                look = self.drawn_out(start, look);
            }
        }
        self.best_defended(start, look)
    }

    /// A judge may let material go where keeping it is as good. Then it was not won, and the line that
    /// keeps it is the one to tell.
    fn best_defended(&mut self, start: &Position, look: Look) -> Look {
        let Some(gain) = Combination::forced(start, &look, true).filter(|it| !it.is_mate()) else {
            return look;
        };
        let is_free_choice =
            |&ply: &usize| !gain.line[ply].is_capture() && ply + 1 < gain.line.len();
        for ply in (1..gain.line.len()).step_by(2).filter(is_free_choice).take(MOST_DEFENCES) {
            let before = played_out(start, &look.line[..ply]);
            let mut others = before.legal_moves();
            others.retain(|it| *it != look.line[ply]);
            let Some((own, other)) =
                self.of(&before, look.line[ply]).zip(self.best_of(&before, &others))
            else {
                continue;
            };
            if other.clamped_score() + DEFENCE_TOLERANCE < own.clamped_score() {
                continue;
            }
            let line = [&look.line[..ply], &other.line].concat();
            let defended = self.drawn_out(start, Look { line, ..look.clone() });
            if Combination::won(start, &defended).is_none_or(|it| 2 * it.size() < gain.size()) {
                return defended;
            }
        }
        look
    }

    /// A search that is broken off, or finds the rest in its table, leaves a line too short to show anything.
    pub(crate) fn drawn_out(&mut self, start: &Position, mut look: Look) -> Look {
        for _ in 0..MOST_EXTENSIONS {
            let end = played_out(start, &look.line);
            let wanted = if is_unsettled(&end) { LONGEST_LINE } else { FULL_LINE };
            let is_short = look.line.len() < wanted || look.score.mate().is_some();
            let wants_more = is_short && end.ending().is_none();
            let Some(more) = wants_more.then(|| self.best(&end)).flatten() else { break };
            look.line.extend(more.line);
        }
        look
    }
}

/// Whether a piece of either side can be won.
fn is_unsettled(position: &Position) -> bool {
    let board = position.board();
    (board.occupied() & !board.kings()).into_iter().any(|square| exchange::loss(board, square) > 1)
}

/// The position at the end of a line that has been searched.
pub(crate) fn played_out(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(start.clone(), |position, &legal| position.play(legal))
}

/// There one pawn decides, and the kings take many quiet moves to win it.
pub(crate) fn is_pawn_ending(position: &Position) -> bool {
    let board = position.board();
    board.occupied() == board.kings() | board.pawns()
}

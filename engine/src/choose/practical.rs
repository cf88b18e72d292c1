//! The mode `practical`: of the moves that search finds sound, the one with the best expected result.

use std::time::{Duration, Instant};

use stratagem_search::practical::{Expectimax, ExpectimaxCandidate};
use stratagem_search::{Report, Request, Score};

use super::MoveChooser;
use super::alternatives::keep_latest;
use super::shares::within;
use crate::{Decision, Note, Progress, Survey};

const MOST_CANDIDATES: usize = 5;
/// A sound move is at most so many centipawns worse than the best.
const MARGIN: i32 = 50;
/// With such a lead, in centipawns, the best move is also the most practical.
const SAFE_LEAD: i32 = 300;
/// Shares of what is left at each stage: for the best move, and then for the sound ones.
const SEARCH_PERCENT: u32 = 30;
const CANDIDATES_PERCENT: u32 = 50;
/// The deeper search has preferred its move, so another must be expected to bring so many more points.
const LEAST_GAIN: f32 = 0.003;
const SCRIPT_PERCENT: u32 = 10;
/// With less time for a move, the chance nodes cost more in depth than their traps bring in.
const SHORTEST: Duration = Duration::from_millis(250);
/// A script's model is asked for as long as there is time to call it.
const SHORTEST_WITH_SCRIPT: Duration = Duration::from_millis(6);

impl MoveChooser<'_> {
    pub(super) fn by_expectimax(&mut self) -> Decision {
        if self.choices.len() == 1 {
            return self.by_search();
        }
        let shortest = if self.scripts.has_opponent() { SHORTEST_WITH_SCRIPT } else { SHORTEST };
        if self.usual_time.is_some_and(|usual| usual < shortest) {
            return self.by_search();
        }
        let started = Instant::now();
        let left = |usual: Duration| usual.saturating_sub(started.elapsed());
        let best = self.best_move();
        if best.depth == 0 || best.score.0 > SAFE_LEAD || best.score.mate().is_some() {
            return self.by_search();
        }
        let sound = sound_lines(&best, &self.best_lines(self.usual_time.map(left)));
        let best = sound[0].clone();
        let candidates = sound.into_iter().map(|report| self.candidate(report)).collect();
        let left = self.usual_time.map(left);
        let (mut share, position) = (within(self.budget.share(100), left), self.position);
        let (opponent, rating) =
            (&*self.settings.weights.opponent(), self.settings.opponent_rating());
        let mut prospects =
            Expectimax { searcher: self.searcher(), budget: &mut share, opponent, rating }
                .evaluate(position, candidates);
        self.charge_search(share.spent());
        let of_best = prospects.iter().position(|it| it.report.line[0] == best.line[0]);
        if let Some(at) =
            of_best.filter(|&at| prospects[0].expected < prospects[at].expected + LEAST_GAIN)
        {
            prospects[..=at].rotate_right(1);
        }
        let chosen = prospects.first().map_or(&best, |prospect| &prospect.report);
        let chosen = Report { rank: 1, ..chosen.clone() };
        let note =
            (chosen.line[0] != best.line[0]).then_some(Note::Practical { best: best.line[0] });
        Decision {
            survey: Survey::Prospects(prospects),
            notes: Vec::from_iter(note),
            ..self.searched(chosen)
        }
    }

    fn best_move(&mut self) -> Report {
        let (choices, mut observer) = (self.choices.clone(), self.observer.take());
        let request =
            Request { depth: self.settings.depth, ..Request::new(self.position, &choices) };
        let time = self.usual_time.map(|usual| usual * SEARCH_PERCENT / 100);
        self.run_search(&request, within(self.budget.share(SEARCH_PERCENT), time), &mut |report| {
            observer.iter_mut().for_each(|observer| observer(Progress::Iteration(report.clone())))
        })
    }

    fn best_lines(&mut self, time: Option<Duration>) -> Vec<Report> {
        let (choices, mut lines) = (self.choices.clone(), Vec::new());
        let request = Request {
            depth: self.settings.depth,
            lines: MOST_CANDIDATES,
            ..Request::new(self.position, &choices)
        };
        let time = time.map(|left| left * CANDIDATES_PERCENT / 100);
        let share = within(self.budget.share(CANDIDATES_PERCENT), time);
        self.run_search(&request, share, &mut |report| keep_latest(&mut lines, report));
        self.last_iteration.clone_from(&lines);
        lines
    }

    fn candidate(&mut self, report: Report) -> ExpectimaxCandidate {
        let (mut share, started) = (self.planning_share(SCRIPT_PERCENT), Instant::now());
        // Expectimax pays for this move when it makes it.
        let after = self.position.play(report.line[0]);
        let likelihoods =
            after.ending().is_none().then(|| self.scripts.opponent(&after, &mut share)).flatten();
        self.charge_planning(share.spent(), started);
        ExpectimaxCandidate { report, likelihoods }
    }
}

/// The best move, and then the lines of a later MultiPV search that are nearly as good. That search
/// is shallower, so only its differences between scores are used, unless it has refuted the best move.
fn sound_lines(best: &Report, lines: &[Report]) -> Vec<Report> {
    let Some(top) = lines.first() else { return vec![best.clone()] };
    let again = lines.iter().find(|line| line.line[0] == best.line[0]);
    let (best, anchor) = match again {
        Some(again) if top.score.0 - again.score.0 <= MARGIN && top.score.mate().is_none() => {
            (best, again.score.0)
        }
        _ => (top, top.score.0),
    };
    let others = lines.iter().filter(|line| line.line[0] != best.line[0]).filter_map(|line| {
        let loss = (anchor - line.score.0).max(0);
        (loss <= MARGIN).then(|| Report { score: Score(best.score.0 - loss), ..line.clone() })
    });
    std::iter::once(best.clone()).chain(others).collect()
}

#[cfg(test)]
mod tests {
    use stratagem_core::Position;

    use super::*;

    /// Moves are given by their place among the legal ones. The first search has found move 0, at 30.
    fn sound(lines: &[(usize, i32)]) -> Vec<(usize, i32)> {
        let moves = Position::default().legal_moves();
        let report =
            |&(at, score): &(usize, i32)| Report::without_search(Score(score), vec![moves[at]]);
        let lines: Vec<_> = lines.iter().map(report).collect();
        let place = |it: &Report| moves.iter().position(|legal| *legal == it.line[0]).unwrap();
        sound_lines(&report(&(0, 30)), &lines).iter().map(|it| (place(it), it.score.0)).collect()
    }

    #[test]
    fn the_shallower_search_gives_only_differences() {
        assert_eq!(sound(&[(1, 15), (0, 10), (2, -20), (3, -41)]), [(0, 30), (1, 30), (2, 0)]);
        assert_eq!(sound(&[]), [(0, 30)]);
    }

    #[test]
    fn a_move_that_the_later_search_refutes_is_not_sound() {
        assert_eq!(sound(&[(1, 15), (2, 5), (0, -200)]), [(1, 15), (2, 5)]);
        assert_eq!(sound(&[(1, 15), (2, 5)]), [(1, 15), (2, 5)]);
        let mate = Score::mating_in(4).0;
        assert_eq!(sound(&[(1, mate), (0, 30)]), [(1, mate)]);
    }
}

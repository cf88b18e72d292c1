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
        let sound = self.sound_moves(&best, self.usual_time.map(left));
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
        let chosen = prospects.first().map_or(&best, |prospect| &prospect.report).clone();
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

    /// The best move, and then those that a MultiPV search finds nearly as good. That search is
    /// shallower, so only its differences between scores are used.
    fn sound_moves(&mut self, best: &Report, time: Option<Duration>) -> Vec<Report> {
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
        let is_best = |line: &Report| line.line[0] == best.line[0];
        let level = lines.iter().find(|line| is_best(line)).map(|line| line.score.0);
        let sound = lines.into_iter().filter(|line| !is_best(line)).filter_map(|line| {
            let loss = Some((level? - line.score.0).max(0)).filter(|&loss| loss <= MARGIN)?;
            Some(Report { score: rebased(line.score, best.score.0 - loss), ..line })
        });
        std::iter::once(best.clone()).chain(sound).collect()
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

/// A score of 0 stands for a draw by rule, so no other may become it, nor it another.
fn rebased(own: Score, wanted: i32) -> Score {
    match (own.0, wanted) {
        (0, _) => own,
        (_, 0) => Score(-1),
        _ => Score(wanted),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_draw_by_rule_is_rebased_to_zero() {
        let scores =
            [(0, 15), (20, 0), (20, 35)].map(|(own, wanted)| rebased(Score(own), wanted).0);
        assert_eq!(scores, [0, -1, 35]);
    }
}

//! The mode `practical`: a search in which each root move has a bonus for what the opponent is
//! expected to lose after it.

use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::Budget;
use stratagem_search::practical::{ChanceNode, Expectimax, ExpectimaxCandidate};
use stratagem_search::{Report, Request, Score};

use super::MoveChooser;
use super::alternatives::keep_latest;
use super::shares::within;
use crate::{Decision, Note, Survey};

const MOST_CANDIDATES: usize = 8;
/// A sound move is at most so many centipawns worse than the best.
const MARGIN: i32 = 80;
/// With such a lead, in centipawns, the best move is also the most practical.
const SAFE_LEAD: i32 = 300;
/// Of what is left at each stage, and at most of the usual time.
const CANDIDATES_PERCENT: u32 = 15;
const CHANCE_PERCENT: u32 = 35;
/// Kept for the chance node of a move that only the main search finds, and the nodes that one needs.
const LATE_CHANCE_PERCENT: u32 = 5;
const LEAST_CHANCE_NODES: u64 = 8_000;
const MOST_LATE_PERCENT: u64 = 60;
/// In centipawns: a move that leads by less is not called stronger.
const LEAST_LEAD: i32 = 10;
const SCRIPT_PERCENT: u32 = 10;
/// With less time for a move, the chance nodes cost more in depth than their traps bring in.
const SHORTEST: Duration = Duration::from_millis(250);
/// A script's model is asked for as long as there is time to call it.
const SHORTEST_WITH_SCRIPT: Duration = Duration::from_millis(6);

impl MoveChooser<'_> {
    pub(super) fn by_expectimax(&mut self) -> Decision {
        let shortest = if self.scripts.has_opponent() { SHORTEST_WITH_SCRIPT } else { SHORTEST };
        let is_hurried = self.usual_time.is_some_and(|usual| usual < shortest);
        // MultiPV knows no root bonuses, so the chance nodes would be wasted.
        if self.choices.len() == 1 || self.lines > 1 || is_hurried {
            return self.by_search();
        }
        let sound = self.sound_lines();
        let Some(shallow) = sound.first().cloned() else { return self.by_search() };
        if shallow.score.0 > SAFE_LEAD || shallow.score.mate().is_some() {
            let best = self.search(100);
            return self.searched(if is_cut_short(&best, &shallow) { shallow } else { best });
        }
        let candidates = sound.into_iter().map(|report| self.candidate(report)).collect();
        let nodes = self.chance_nodes(candidates, self.stage(CHANCE_PERCENT, CHANCE_PERCENT));
        let gains: Vec<_> =
            nodes.iter().map(|it| (it.report.line[0], it.expected_gain())).collect();
        let bonuses = root_bonuses(&gains);
        let chosen = self.search_favouring(100 - self.late_percent(), &bonuses);
        if is_cut_short(&chosen, &shallow) {
            return self.with_prospects(shallow, nodes, &[]);
        }
        let is_biased = Request::heeds_root_bonuses(self.lines, chosen.score);
        self.with_prospects(chosen, nodes, if is_biased { &bonuses } else { &[] })
    }

    /// What the main search leaves over. In play a move can do without its chance node.
    fn late_percent(&self) -> u32 {
        let nodes = if self.tests_reasons { LEAST_CHANCE_NODES } else { 0 };
        let needed = 100 * nodes / self.budget.remaining().max(1);
        needed.clamp(LATE_CHANCE_PERCENT.into(), MOST_LATE_PERCENT) as u32
    }

    fn with_prospects(
        &mut self,
        chosen: Report,
        nodes: Vec<ChanceNode>,
        bonuses: &[(Move, i32)],
    ) -> Decision {
        let prospects = self.prospects(nodes, bonuses, &chosen);
        let strongest = prospects.iter().map(|it| &it.report).max_by_key(|it| it.score);
        let stronger = strongest.filter(|it| leads(it, &chosen));
        Decision {
            notes: Vec::from_iter(stronger.map(|it| Note::Practical { best: it.line[0] })),
            survey: Survey::Prospects(prospects),
            ..self.searched(chosen)
        }
    }

    /// A share of what is left, which on a clock ends after a share of the usual time.
    fn stage(&self, of_budget: u32, of_time: u32) -> Budget {
        within(self.budget.share(of_budget), self.usual_time.map(|usual| usual * of_time / 100))
    }

    /// The best lines of a short MultiPV search, as far as they are nearly as good as the first.
    fn sound_lines(&mut self) -> Vec<Report> {
        let (choices, mut lines) = (self.choices.clone(), Vec::new());
        let request = Request {
            depth: self.settings.depth,
            lines: MOST_CANDIDATES,
            ..Request::new(self.position, &choices)
        };
        let share = self.stage(CANDIDATES_PERCENT, CANDIDATES_PERCENT);
        self.run_search(&request, share, &mut |report| keep_latest(&mut lines, report));
        let best = lines.first().map_or(0, |best| best.score.0);
        lines.retain(|line| best - line.score.0 <= MARGIN);
        lines
    }

    fn chance_nodes(
        &mut self,
        candidates: Vec<ExpectimaxCandidate>,
        mut share: Budget,
    ) -> Vec<ChanceNode> {
        let (opponent, rating) =
            (&*self.settings.weights.opponent(), self.settings.opponent_rating());
        let position = self.position;
        let nodes = Expectimax { searcher: self.searcher(), budget: &mut share, opponent, rating }
            .evaluate(position, candidates);
        self.charge_search(share.spent());
        nodes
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

    /// The chosen move's chance node, and then the others.
    fn prospects(
        &mut self,
        mut nodes: Vec<ChanceNode>,
        bonuses: &[(Move, i32)],
        chosen: &Report,
    ) -> Vec<ChanceNode> {
        let at = nodes.iter().position(|it| it.report.line[0] == chosen.line[0]);
        let top = nodes.iter().map(|it| it.report.score).max();
        let anchor = at.map(|at| nodes[at].report.score).or(top).unwrap_or(chosen.score);
        let Some(mut own) = at.map(|at| nodes.remove(at)).or_else(|| self.late_chance_node(chosen))
        else {
            return Vec::new();
        };
        // Where the main search has seen something new, the shallow scores mean nothing.
        nodes.retain(|_| (chosen.score.0 - anchor.0).abs() <= MARGIN);
        for node in &mut nodes {
            node.report = beside(chosen, anchor, bonuses, &node.report);
            if leads(&node.report, chosen) {
                node.report.score = self.verified_score(&node.report, chosen);
            }
        }
        nodes.retain(|it| chosen.score.0 - it.report.score.0 <= MARGIN);
        nodes.sort_by(|first, second| second.expected().total_cmp(&first.expected()));
        own.report = chosen.clone();
        [own].into_iter().chain(nodes).collect()
    }

    /// The main search may have refuted a move that seems to lead, which its table soon shows.
    fn verified_score(&mut self, other: &Report, chosen: &Report) -> Score {
        let audit = self.audit(other.line[0], chosen).filter(|it| it.depth >= other.depth);
        other.score.min(audit.map_or(chosen.score, |it| it.score))
    }

    fn late_chance_node(&mut self, chosen: &Report) -> Option<ChanceNode> {
        let candidates = vec![self.candidate(chosen.clone())];
        self.chance_nodes(candidates, self.stage(100, LATE_CHANCE_PERCENT)).pop()
    }
}

/// A `stop` or the clock can end the main search before it knows what the first one did.
fn is_cut_short(main: &Report, shallow: &Report) -> bool {
    main.depth < shallow.depth && main.score.mate().is_none()
}

fn leads(other: &Report, chosen: &Report) -> bool {
    other.score.0 >= chosen.score.0 + LEAST_LEAD
}

/// A line of the shallow search, scored beside the chosen move, which that search put at `anchor`.
/// With its bonus it has lost to that move in the main search, which limits its lead.
fn beside(chosen: &Report, anchor: Score, bonuses: &[(Move, i32)], other: &Report) -> Report {
    let bonus =
        |report: &Report| bonuses.iter().find(|it| it.0 == report.line[0]).map_or(0, |it| it.1);
    let lead = (other.score.0 - anchor.0).min(bonus(chosen) - bonus(other));
    Report { score: Score(chosen.score.0 + lead), ..other.clone() }
}

/// From the expected gain of each move. One with no chance node is taken to be average, and no two
/// differ by more than the margin.
fn root_bonuses(gains: &[(Move, f32)]) -> Vec<(Move, i32)> {
    let mean = gains.iter().map(|it| it.1).sum::<f32>() / gains.len() as f32;
    let bonus = |gain: f32| ((gain - mean) as i32).clamp(-MARGIN / 2, MARGIN / 2);
    gains.iter().map(|&(legal, gain)| (legal, bonus(gain))).collect()
}

#[cfg(test)]
mod tests {
    use stratagem_core::Position;

    use super::*;

    fn bonuses(gains: &[f32]) -> Vec<i32> {
        let moves = Position::default().legal_moves().into_iter();
        let gains: Vec<_> = moves.zip(gains.iter().copied()).collect();
        root_bonuses(&gains).iter().map(|it| it.1).collect()
    }

    #[test]
    fn a_bonus_is_the_gain_beyond_the_mean_and_keeps_a_move_sound() {
        assert_eq!(bonuses(&[20.0, 30.0, 40.0]), [-10, 0, 10]);
        assert_eq!(bonuses(&[0.0, 900.0]), [-MARGIN / 2, MARGIN / 2]);
        assert_eq!(bonuses(&[70.0]), [0]);
    }

    #[test]
    fn a_move_that_lost_in_the_main_search_leads_by_no_more_than_the_bonuses_allow() {
        let moves = Position::default().legal_moves();
        let report = |at: usize, score| Report::without_search(Score(score), vec![moves[at]]);
        let bonuses = [(moves[0], 20), (moves[1], -10)];
        let score = |other| beside(&report(0, 100), Score(0), &bonuses, &other).score.0;
        assert_eq!([report(1, 70), report(1, 5), report(2, 70)].map(score), [130, 105, 120]);
        assert_eq!(beside(&report(0, 100), Score(0), &[], &report(1, 70)).score, Score(100));
    }
}

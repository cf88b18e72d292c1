//! The mode `practical`: of the moves that search finds sound, the one with the best expected result.

use std::time::{Duration, Instant};

use shakmaty::Role;
use stratagem_core::{Position, exchange};
use stratagem_search::practical::{Expectimax, ExpectimaxCandidate};
use stratagem_search::{Report, Request};

use super::MoveChooser;
use super::alternatives::keep_latest;
use super::shares::within;
use crate::{Decision, Note, Progress, Survey};

const MOST_CANDIDATES: usize = 5;
/// A sound move is at most so many centipawns worse than the best.
const MARGIN: i32 = 50;
/// With such a lead, in centipawns, the best move is also the most practical.
const SAFE_LEAD: i32 = 300;
const SEARCH_PERCENT: u32 = 50;
const SCRIPT_PERCENT: u32 = 10;
/// With less time for a move, the chance nodes cost more in depth than their traps bring in.
const SHORTEST: Duration = Duration::from_millis(250);
/// A script's model is asked for as long as there is time to call it.
const SHORTEST_WITH_SCRIPT: Duration = Duration::from_millis(6);
/// In centipawns, for each pawn that leaves the board.
const PAWN_TRADE_BONUS: i32 = 10;

impl MoveChooser<'_> {
    pub(super) fn by_expectimax(&mut self) -> Decision {
        if self.choices.len() == 1 {
            return self.by_search();
        }
        let shortest = if self.scripts.has_opponent() { SHORTEST_WITH_SCRIPT } else { SHORTEST };
        if self.usual_time.is_some_and(|usual| usual < shortest) {
            return self.in_haste();
        }
        let (started, sound) = (Instant::now(), self.sound_moves());
        let best = sound[0].clone();
        if best.depth == 0 || best.score.0 > SAFE_LEAD || best.score.mate().is_some() {
            return self.by_search();
        }
        let candidates = sound.into_iter().map(|report| self.candidate(report)).collect();
        let left = self.usual_time.map(|usual| usual.saturating_sub(started.elapsed()));
        let (mut share, position) = (within(self.budget.share(100), left), self.position);
        let (opponent, rating) =
            (&*self.settings.weights.opponent(), self.settings.opponent_rating());
        let prospects =
            Expectimax { searcher: self.searcher(), budget: &mut share, opponent, rating }
                .evaluate(position, candidates);
        self.charge_search(share.spent());
        let chosen = prospects.first().map_or(&best, |prospect| &prospect.report).clone();
        let note =
            (chosen.line[0] != best.line[0]).then_some(Note::Practical { best: best.line[0] });
        Decision {
            survey: Survey::Prospects(prospects),
            notes: Vec::from_iter(note),
            ..self.searched(chosen)
        }
    }

    /// A piece down, trading pawns opens the game, and leaves it fewer to win with.
    fn in_haste(&mut self) -> Decision {
        if !is_a_piece_down(self.position) {
            return self.by_search();
        }
        let report = self.search_favouring(100, &[], PAWN_TRADE_BONUS);
        Decision { notes: vec![Note::PawnTrades], ..self.searched(report) }
    }

    /// Best first, from the last iteration that was finished.
    fn sound_moves(&mut self) -> Vec<Report> {
        let (choices, mut observer, mut lines) =
            (self.choices.clone(), self.observer.take(), Vec::new());
        let request = Request {
            depth: self.settings.depth,
            lines: MOST_CANDIDATES,
            ..Request::new(self.position, &choices)
        };
        let share = within(
            self.budget.share(SEARCH_PERCENT),
            self.usual_time.map(|usual| usual * SEARCH_PERCENT / 100),
        );
        let last = self.run_search(&request, share, &mut |report| {
            keep_latest(&mut lines, report);
            if let Some(observer) = observer.as_mut().filter(|_| report.rank == 1) {
                observer(Progress::Iteration(report.clone()));
            }
        });
        self.last_iteration.clone_from(&lines);
        let Some(best) = lines.first().map(|best| best.score.0) else { return vec![last] };
        lines.into_iter().filter(|line| line.score.0 >= best - MARGIN).collect()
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

/// Or the exchange, whatever the pawns.
fn is_a_piece_down(position: &Position) -> bool {
    let (board, us) = (position.board(), position.turn());
    let pawns = |side| board.by_piece(Role::Pawn.of(side)).count() as i32;
    exchange::balance(board, us) - (pawns(us) - pawns(!us)) <= -2
}

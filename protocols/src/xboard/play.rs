//! When the engine thinks, and what it says when it has job.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::notation::read_standard;
use stratagem_core::{Ending, Position, messages};

use super::dialogue::Dialogue;
use super::output::{self, defused};
use crate::clock::Time;
use crate::driver::{Conclusion, SearchLimits, board};
use crate::{Decision, Progress, Report, Source};

const HINT_TIME: Duration = Duration::from_millis(300);

/// What the thinking is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Idle,
    /// With the moment at which the engine's clock began to run.
    Moving(Instant),
    Hinting,
    /// On the position after the reply that the engine expects.
    Pondering,
    Analysing,
}

impl Activity {
    /// Whether later commands wait for its answer.
    pub fn is_awaited(self) -> bool {
        matches!(self, Activity::Moving(_) | Activity::Hinting)
    }
}

impl<W: Write> Dialogue<W> {
    pub(super) fn rest(&mut self) {
        self.engine.abandon();
        (self.activity, self.latest) = (Activity::Idle, None);
    }

    fn think(
        &mut self,
        activity: Activity,
        position: &Position,
        limits: SearchLimits,
    ) -> io::Result<()> {
        self.activity = activity;
        self.engine.think(position, limits)
    }

    /// The limits for the engine's move at a ply of the game.
    fn limits(&self, ply: usize) -> SearchLimits {
        SearchLimits { depth: self.depth, ..self.clock.limits(ply, self.engine.options.overhead) }
    }

    /// Starts the analysis or the pondering, if either is wanted and nothing else is going on.
    pub(super) fn think_unasked(&mut self) -> io::Result<()> {
        let position = self.game.position().filter(|_| self.activity == Activity::Idle);
        let Some(position) = position.cloned() else { return Ok(()) };
        if self.analyses {
            // A depth that is left over from a game must not end the analysis.
            let limits = SearchLimits {
                moves: self.game.included(),
                is_analysis: true,
                ..SearchLimits::default()
            };
            if !limits.moves.is_empty() {
                self.think(Activity::Analysing, &position, limits)?;
            }
        } else if let Some(expected) = self.position_to_ponder() {
            let limits = SearchLimits { is_pondering: true, ..self.limits(self.game.ply() + 1) };
            self.think(Activity::Pondering, &expected, limits)?;
        }
        Ok(())
    }

    fn position_to_ponder(&self) -> Option<Position> {
        let position =
            self.game.position().filter(|position| self.side == Some(!position.turn()))?;
        let guess = self.game.guess.filter(|_| self.ponders && position.ending().is_none())?;
        Some(position.play(guess)).filter(|expected| expected.ending().is_none())
    }

    pub(super) fn set_pondering(&mut self, ponders: bool) {
        self.ponders = ponders;
        if !ponders && self.activity == Activity::Pondering {
            self.rest();
        }
    }

    pub(super) fn go(&mut self) -> io::Result<()> {
        (self.side, self.analyses) = (self.game.position().map(Position::turn), false);
        self.play_on()
    }

    pub(super) fn accept_move(&mut self, text: &str) -> io::Result<()> {
        let after = self
            .game
            .position()
            .and_then(|position| board::after_move(position, text, read_standard).ok());
        let Some(after) = after else {
            return self.send(&format!("Illegal move: {}", defused(text)));
        };
        let is_hit = self.activity == Activity::Pondering && after.last_move() == self.game.guess;
        self.game.advance(after);
        if is_hit {
            self.activity = Activity::Moving(Instant::now());
            self.engine.start_clock(self.limits(self.game.ply()).time);
            return self.answer_if_due();
        }
        self.rest();
        if self.side.is_some() && !self.analyses { self.play_on() } else { Ok(()) }
    }

    /// Announces the result if the game is over, and otherwise thinks if it is the engine's turn.
    fn play_on(&mut self) -> io::Result<()> {
        let Some(position) = self.game.position().cloned() else { return Ok(()) };
        if let Some(ending) = position.ending() {
            self.send(&output::result(ending))
        } else if self.side == Some(position.turn()) {
            let limits =
                SearchLimits { moves: self.game.included(), ..self.limits(self.game.ply()) };
            self.think(Activity::Moving(Instant::now()), &position, limits)
        } else {
            Ok(())
        }
    }

    pub(super) fn hint(&mut self) -> io::Result<()> {
        let Some(position) = self.game.position().cloned() else { return Ok(()) };
        if let Some(known) = self.latest.as_ref().map(|best| best.line[0]).or(self.game.guess) {
            return self.send_move("Hint:", &position, known);
        }
        let time = Some(Time::Fixed(HINT_TIME).allot(Duration::ZERO));
        self.think(
            Activity::Hinting,
            &position,
            SearchLimits { time, moves: self.game.included(), ..SearchLimits::default() },
        )
    }

    /// The figures are those of the last finished iteration, in which no move is left to search.
    pub(super) fn send_status(&mut self) -> io::Result<()> {
        let Some((job, best)) = self.engine.job().zip(self.latest.as_ref()) else {
            return Ok(());
        };
        let (hundredths, moves) =
            (job.started.elapsed().as_millis() / 10, self.game.included().len());
        self.send(&format!("stat01: {hundredths} {} {} 0 {moves}", best.nodes, best.depth))
    }

    /// A line from a guessed position is not shown, since a client would read it on its own board.
    pub(super) fn show(&mut self, progress: Progress) -> io::Result<()> {
        let is_analysis = self.activity == Activity::Analysing;
        let is_shown = is_analysis || (self.posts && matches!(self.activity, Activity::Moving(_)));
        let Some(job) = self.engine.job().filter(|_| is_shown) else { return Ok(()) };
        let (report, words) = match progress {
            Progress::Iteration(report) => (report, Vec::new()),
            // A client that waits for a depth must not take the plan's length for it.
            Progress::Proposal(proposal) => (
                Report { depth: 0, ..proposal.as_report(&job.position) },
                proposal.sentences_before_search(&job.position),
            ),
        };
        let line = output::thinking(&report, &job.position, job.started.elapsed(), &words);
        if is_analysis && report.rank == 1 && report.depth > 0 {
            self.latest = Some(report);
        }
        self.send(&line)
    }

    /// Pondering that has finished keeps its conclusion until the opponent has moved.
    pub(super) fn answer_if_due(&mut self) -> io::Result<()> {
        let conclusion = self.activity.is_awaited().then(|| self.engine.conclude()).flatten();
        let Some(Conclusion { position, decision, warnings, elapsed }) = conclusion else {
            return Ok(());
        };
        warnings.iter().for_each(messages::warn);
        match (std::mem::replace(&mut self.activity, Activity::Idle), decision) {
            (Activity::Moving(since), Some(decision)) => {
                let report = decision.as_report(&position);
                self.clock.record_move(since.elapsed(), report.nodes, self.game.ply());
                self.weigh(&decision, &position, report, elapsed)?;
                self.make_move(&position, decision.expected_line())
            }
            (_, Some(decision)) => self.send_move("Hint:", &position, decision.narration.chosen()),
            (_, None) => Ok(()),
        }
    }

    /// Notes the score, and posts the line of the move that will be played with its reasons.
    fn weigh(
        &mut self,
        decision: &Decision,
        position: &Position,
        mut report: Report,
        elapsed: Duration,
    ) -> io::Result<()> {
        // The planner counts only material, which is too little to give a game up on.
        match decision.report.as_ref().is_some_and(|searched| searched.depth > 0) {
            true => self.game.scores.push(report.score),
            false => self.game.scores.clear(),
        }
        if decision.source == Source::Book {
            report.depth = 0;
        }
        if !self.posts {
            return Ok(());
        }
        // An interface takes the last line for the one that is played.
        for other in decision.alternatives.iter().rev() {
            self.send(&output::thinking(other, position, elapsed, &[]))?;
        }
        self.send(&output::thinking(&report, position, elapsed, &decision.sentences(position)))
    }

    fn make_move(&mut self, position: &Position, line: &[Move]) -> io::Result<()> {
        if self.game.is_hopeless(self.engine.options.resigning_deficit)
            && !self.game.is_draw_offered
        {
            self.side = None;
            return self.send("resign");
        }
        let after = position.play(line[0]);
        let accepts = std::mem::take(&mut self.game.is_draw_offered) && self.game.welcomes_draw();
        // A draw that our own move brings about is claimed by offering it first.
        if accepts || matches!(after.ending(), Some(Ending::Repetition | Ending::FiftyMoves)) {
            self.send("offer draw")?;
        }
        self.send_move("move", position, line[0])?;
        self.game.advance(after.clone());
        self.game.guess = line.get(1).copied();
        if let Some(guess) = self.position_to_ponder().and_then(|expected| expected.last_move()) {
            self.send_move("Hint:", &after, guess)?;
        }
        self.play_on()
    }

    fn send_move(&mut self, word: &str, position: &Position, legal: Move) -> io::Result<()> {
        self.send(&format!("{word} {}", output::written(position, legal, self.is_chess960)))
    }
}

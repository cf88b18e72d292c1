//! Has a judge compare each move of a game with the best.

use std::ops::Range;
use std::time::Duration;

use shakmaty::Move;
use stratagem_core::{Budget, Position, Stop};

use crate::evidence::{Allowance, Comparison, Evidence, Judge, Look};
use crate::scale::Judgement;

/// For each position, unless the settings have a limit.
const DEFAULT_NODES: u64 = 30_000;
/// A move that seems to lose so many points gets a second look.
const SUSPICIOUS_LOSS: f64 = 3.5;
/// One that is then a mistake or a blunder by so few gets a third, since two searches may differ by half of that.
const DOUBTFUL_LOSS: Range<f64> = 10.0..20.0;
/// In hundredths of the limit for a position.
const FIRST_LOOK: u32 = 100;
const SECOND_LOOK: u32 = 800;
const THIRD_LOOK: u32 = 1600;
/// The same for each test of a reason: of a sound move, and of an error.
const TEST_OF_MERIT: u32 = 12;
const TEST_OF_FAULT: u32 = 90;
/// The same for each move that might have been played instead of an error, and for one that then loses under so many points.
const GLANCE: u32 = 3;
const CLOSER_LOOK: u32 = 16;
const PLAUSIBLE_LOSS: f64 = 12.0;
/// However small the limit, a test gets so many nodes.
const LEAST_TEST_NODES: u64 = 1_000;

pub struct ReviewSettings {
    /// The limits for each position.
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub finds_sound_moves: bool,
    pub stop: Stop,
}

impl ReviewSettings {
    fn allowance(&self, percent: u32) -> Allowance {
        let nodes = self.nodes.or(self.time.is_none().then_some(DEFAULT_NODES));
        Allowance { nodes, time: self.time }.times(percent)
    }

    fn unlimited(&self) -> Budget {
        Budget::new(None, None, self.stop.clone())
    }

    /// For the reasons of one move.
    pub(super) fn evidence<'a>(
        &self,
        judge: &'a mut dyn Judge,
        judgement: Judgement,
    ) -> Evidence<'a> {
        let mut allowance =
            self.allowance(if judgement.is_error() { TEST_OF_FAULT } else { TEST_OF_MERIT });
        allowance.nodes = allowance.nodes.map(|nodes| nodes.max(LEAST_TEST_NODES));
        Evidence::new(Some(judge), self.unlimited(), allowance)
    }
}

/// It has no answer if the judge has none.
pub struct Analyst<'a> {
    pub judge: &'a mut dyn Judge,
    pub settings: &'a ReviewSettings,
}

impl Analyst<'_> {
    fn look(&mut self, position: &Position, moves: &[Move], percent: u32) -> Option<Look> {
        let mut budget = self.settings.allowance(percent).within(&self.settings.unlimited());
        self.judge.look(position, moves, &mut budget)
    }

    /// The best play from a position, which has no line if it has no move.
    pub fn first_look(&mut self, position: &Position) -> Option<Look> {
        match &position.legal_moves()[..] {
            [] => Some(Look::of_finished(position)),
            moves => self.look(position, moves, FIRST_LOOK),
        }
    }

    /// The moves that would have been no error, the best first.
    pub fn sound_moves(
        &mut self,
        position: &Position,
        Comparison { best, played }: &Comparison,
    ) -> Vec<Move> {
        let mut is_sound = |legal: Move| {
            let mut compared = |percent| {
                Some(Comparison {
                    best: best.clone(),
                    played: self.look(position, &[legal], percent)?,
                })
            };
            compared(GLANCE).is_some_and(|it| it.loss() < PLAUSIBLE_LOSS)
                && compared(CLOSER_LOOK).is_some_and(|it| !it.judgement().is_error())
        };
        let others = position
            .legal_moves()
            .into_iter()
            .filter(|it| ![best.line[0], played.line[0]].contains(it));
        [best.line[0]].into_iter().chain(others.filter(|&it| is_sound(it))).collect()
    }

    /// Looks again and deeper, for as long as there is doubt about a move.
    pub fn settle(&mut self, position: &Position, best: Look, played: Look) -> Option<Comparison> {
        let first = Comparison { best, played };
        let is_sound = first.loss() < SUSPICIOUS_LOSS && !first.judgement().is_error();
        if is_sound || position.legal_moves().len() == 1 {
            return Some(Comparison::new(first.best, first.played));
        }
        let played = first.played.line[0];
        let second = self.compare(position, played, SECOND_LOOK)?;
        match DOUBTFUL_LOSS.contains(&second.loss()) {
            true => self.compare(position, played, THIRD_LOOK),
            false => Some(second),
        }
    }

    fn compare(&mut self, position: &Position, played: Move, percent: u32) -> Option<Comparison> {
        let played = self.look(position, &[played], percent * 3 / 4)?;
        Some(Comparison::new(self.look(position, &position.legal_moves(), percent)?, played))
    }
}

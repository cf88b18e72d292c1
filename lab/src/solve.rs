//! Puts one problem to the engine.

use std::time::Instant;

use serde::Serialize;
use shakmaty::{Move, Position as _};
use stratagem_core::Position;
use stratagem_core::notation::san;
use stratagem_engine::{Job, Session};
use stratagem_explain::Decision;
use stratagem_planner::{Fate, value};

use crate::suite::{Answer, Problem};

#[derive(Debug, Clone, Serialize)]
pub struct Attempt {
    pub id: String,
    pub solved: bool,
    /// Where it went wrong.
    pub miss: Option<Miss>,
    /// The nodes for each move that was asked.
    pub nodes: Vec<u64>,
    pub seconds: f64,
    pub rating: Option<u32>,
    pub themes: Vec<String>,
    /// The motifs named for the first move.
    pub motifs: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Miss {
    pub fen: String,
    pub played: Option<String>,
    pub expected: String,
    /// What the planner did with the right move, in `plans` mode.
    pub cause: Option<Fate>,
    /// As EPD, with the move that was played as one to avoid. There is none where no move is known to be right.
    #[serde(skip)]
    pub record: Option<String>,
}

pub struct Solver<'a> {
    session: &'a mut Session,
    /// The planner's, from the last decision.
    fates: Vec<(Move, Fate)>,
}

impl<'a> Solver<'a> {
    pub fn new(session: &'a mut Session) -> Solver<'a> {
        Solver { session, fates: Vec::new() }
    }

    pub fn attempt(&mut self, problem: Problem) -> Attempt {
        let Problem { id, position, answer, rating, themes, .. } = problem;
        let mut attempt = Attempt {
            id,
            solved: false,
            miss: None,
            nodes: Vec::new(),
            seconds: 0.0,
            rating,
            themes,
            motifs: Vec::new(),
        };
        attempt.miss = match answer {
            Answer::Line(line) => self.follow(position, &line, &mut attempt),
            Answer::Played(played) => self.follow(position, &[played], &mut attempt),
            Answer::Choice { best, avoid } => {
                let played =
                    self.ask(&position, &mut attempt).map(|decision| decision.narration.chosen());
                let is_right = played.is_some_and(|played| {
                    (best.is_empty() || best.contains(&played)) && !avoid.contains(&played)
                });
                let names = |moves: &[Move]| {
                    moves
                        .iter()
                        .map(|&legal| san(position.chess(), legal))
                        .collect::<Vec<_>>()
                        .join(" or ")
                };
                let expected = if best.is_empty() {
                    format!("anything but {}", names(&avoid))
                } else {
                    names(&best)
                };
                (!is_right).then(|| self.miss(&position, played, expected, best.first().copied()))
            }
            Answer::Mate(most) => {
                let decision = self.ask(&position, &mut attempt);
                let is_within = |moves: i32| {
                    moves.signum() == most.signum() && moves.unsigned_abs() <= most.unsigned_abs()
                };
                let is_right = decision.as_ref().and_then(proved_mate).is_some_and(is_within);
                let expected = format!(
                    "{} in {}",
                    if most < 0 { "mated" } else { "mate" },
                    most.unsigned_abs()
                );
                (!is_right).then(|| {
                    self.miss(
                        &position,
                        decision.map(|decision| decision.narration.chosen()),
                        expected,
                        None,
                    )
                })
            }
        };
        Attempt { solved: attempt.miss.is_none(), ..attempt }
    }

    /// As on Lichess, any checkmate is right. Each position is asked without its history.
    fn follow(
        &mut self,
        mut position: Position,
        line: &[Move],
        attempt: &mut Attempt,
    ) -> Option<Miss> {
        for pair in line.chunks(2) {
            let bare = Position::from(position.chess().clone());
            let played = self.ask(&bare, attempt).map(|decision| decision.narration.chosen());
            if played.is_some_and(|played| bare.play(played).chess().is_checkmate()) {
                break;
            } else if played != Some(pair[0]) {
                return Some(self.miss(&bare, played, san(bare.chess(), pair[0]), Some(pair[0])));
            }
            position = pair.iter().fold(position, |position, &legal| position.play(legal));
        }
        None
    }

    fn ask(&mut self, position: &Position, attempt: &mut Attempt) -> Option<Decision> {
        let started = Instant::now();
        let decision = self.session.choose(position, Job::default())?;
        self.fates.clone_from(&decision.fates);
        attempt.seconds += started.elapsed().as_secs_f64();
        if attempt.nodes.is_empty() {
            attempt.motifs.clone_from(&decision.narration.motifs);
        }
        attempt.nodes.push(decision.nodes.planner + decision.nodes.search);
        Some(decision)
    }

    fn miss(
        &mut self,
        position: &Position,
        played: Option<Move>,
        expected: String,
        right: Option<Move>,
    ) -> Miss {
        let fate = |right| {
            self.fates.iter().find(|it| it.0 == right).map_or(Fate::NeverProposed, |it| it.1)
        };
        let cause = right.filter(|_| !self.fates.is_empty()).map(fate);
        let played = played.map(|played| san(position.chess(), played));
        let avoid = played.as_ref().map_or_else(String::new, |played| format!(" am {played};"));
        Miss {
            record: right.map(|right| {
                format!("{} bm {};{avoid}", position.epd(), san(position.chess(), right))
            }),
            fen: position.fen(),
            played,
            expected,
            cause,
        }
    }
}

/// The moves to a mate that the planner or search has proved: negative if it is the mover's.
fn proved_mate(decision: &Decision) -> Option<i32> {
    let planned = decision.narration.value.filter(|&value| value::is_mate(value));
    let planned = planned.map(|value| value.signum() * value::moves_to_mate(value) as i32);
    planned.or_else(|| decision.report.as_ref()?.score.mate())
}

//! A review as data, for those who count over many games and set exercises.

use shakmaty::Move;
use stratagem_core::Position;

use super::{Review, Verdict};
use crate::reasons::{Detail, Kind};
use crate::scale::Judgement;

/// What a review has found about one move.
pub struct MoveFacts<'a> {
    /// From 1.
    pub ply: usize,
    /// Before the move.
    pub position: &'a Position,
    pub played: Move,
    pub judgement: Judgement,
    /// The mover's winning chances with the best move, and with its own.
    pub chances: [f64; 2],
    /// Those of the main cause of an error.
    pub motifs: Vec<&'a str>,
    /// Whether that is something that the move passes over, rather than allows.
    pub is_miss: bool,
    pub text: &'a str,
    /// For an error: the best move, and what its main reason is.
    pub better: Move,
    pub better_kind: Option<Kind>,
    pub better_theme: Option<&'a str>,
    pub better_motifs: &'a [String],
    /// All that are no error, if the review was asked for them.
    pub sound_moves: &'a [Move],
}

impl Verdict {
    pub(super) fn is_miss(&self) -> bool {
        self.reasoning.reasons.first().is_some_and(|it| it.kind == Kind::Misses)
    }

    fn facts(&self) -> MoveFacts<'_> {
        let missed = self.reasoning.reasons.iter().find(|it| it.kind == Kind::Misses);
        let own = missed.and_then(|it| match &it.detail {
            Detail::Other(own) => own.first(),
            _ => None,
        });
        let main = own.or(self.reasoning.better.iter().flatten().next());
        MoveFacts {
            ply: self.index + 1,
            position: &self.position,
            played: self.played(),
            judgement: self.judgement,
            chances: self.chances(),
            motifs: self.motifs(),
            is_miss: self.is_miss(),
            text: &self.commentary.text,
            better: self.comparison.best.line[0],
            better_kind: main.map(|it| it.kind),
            better_theme: main.and_then(|it| it.theme()),
            better_motifs: &self.commentary.better.motifs,
            sound_moves: &self.sound_moves,
        }
    }
}

impl Review {
    pub fn facts(&self) -> impl Iterator<Item = MoveFacts<'_>> {
        self.judged().map(Verdict::facts)
    }
}

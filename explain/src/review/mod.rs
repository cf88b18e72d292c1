//! Reviews games: search judges each move, and the rules name what its lines show.

mod analysis;
mod annotate;
mod annotator;
mod holdings;
mod ledger;
mod page;
mod payoff;
mod points;
mod record;
mod scale;
mod signs;
mod story;
mod summary;

use shakmaty::{Color, Move};
use stratagem_core::Position;
use stratagem_core::pgn::Game;
use stratagem_planner::Scripts;
use stratagem_rules::Rulebook;
use stratagem_search::Score;

pub use analysis::ReviewSettings;
use analysis::{Analyst, Comparison};
use annotator::{Annotator, BETTER, Commentary};
pub use holdings::{Holdings, Identity};
pub use page::Page;
use scale::Judgement;
pub use summary::Summary;

/// A game with a verdict on each move but the null ones.
pub struct Review {
    /// Its place in the file, from 1.
    number: usize,
    game: Game,
    /// The sides whose moves are judged.
    sides: Vec<Color>,
    verdicts: Vec<Verdict>,
}

struct Verdict {
    /// Into the game's plies.
    index: usize,
    /// Before the move.
    position: Position,
    comparison: Comparison,
    judgement: Judgement,
    commentary: Commentary,
}

pub struct Reviewer<'a> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub settings: &'a ReviewSettings,
}

impl Reviewer<'_> {
    /// `progress` is called for each move. What an earlier review wrote into the game is left out.
    /// There is no review if it is stopped, since verdicts from a broken-off search would be wrong.
    pub fn review(
        &mut self,
        number: usize,
        mut game: Game,
        sides: Vec<Color>,
        mut progress: impl FnMut(),
    ) -> Option<Review> {
        ledger::remove_review(&mut game);
        let (positions, mut analyst) = (game.positions(), Analyst::new(self.settings));
        let (mut verdicts, mut after) =
            (Vec::new(), analyst.first_look(&positions[game.plies.len()]));
        // From the end, so that search knows how the game went on.
        for (index, ply) in game.plies.iter().enumerate().rev() {
            let position = &positions[index];
            let best = analyst.first_look(position);
            let first = ply.played.map(|played| Comparison::new(best.clone(), played, &after));

            let verdict = first.map(|first| self.judge(&mut analyst, (index, position), first));
            after = verdict.as_ref().map_or(best, |verdict| verdict.comparison.best.clone());
            verdicts.extend(verdict);
            progress();
            if self.settings.stop.is_raised() {
                return None;
            }
        }
        verdicts.reverse();
        avoid_repeats(&mut verdicts);
        // Both sides were worked on, since what search has seen of one bears on the other.
        let others =
            verdicts.iter_mut().filter(|verdict| !sides.contains(&verdict.position.turn()));
        others.for_each(|verdict| verdict.commentary = Commentary::default());
        Some(Review { number, game, sides, verdicts })
    }

    fn judge(
        &mut self,
        analyst: &mut Analyst,
        (index, position): (usize, &Position),
        first: Comparison,
    ) -> Verdict {
        let comparison = analyst.settle(position, first);
        let judgement = comparison.judgement();
        let (book, scripts) = (self.book, &mut *self.scripts);
        let mut annotator = Annotator { book, scripts, analyst, position, comparison: &comparison };
        let commentary = if judgement.is_error() {
            annotator.error(judgement)
        } else {
            annotator.merit(judgement)
        };
        Verdict { index, position: position.clone(), comparison, judgement, commentary }
    }
}

/// The later moves of a combination are no finds of their own, and a better move that is passed
/// over again is not news.
fn avoid_repeats(verdicts: &mut [Verdict]) {
    for index in (2..verdicts.len()).rev() {
        let (before, rest) = verdicts.split_at_mut(index);
        let (earlier, later) = (&before[index - 2].commentary, &mut rest[0]);
        if later.is_find() && earlier.find.line.get(2) == Some(&later.played()) {
            later.commentary = Commentary::default();
        } else if earlier.better.line.first() == later.commentary.better.line.first() {
            later.commentary.text = later.commentary.text.replace(BETTER, "Again better was");
        }
    }
}

impl Review {
    /// Those whose moves are judged.
    pub fn sides(&self) -> &[Color] {
        &self.sides
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// None for a side that made no move.
    fn accuracy(&self, side: Color) -> Option<f64> {
        let for_white = |verdict: &Verdict, index: usize| {
            let own = verdict.chances()[index];
            verdict.position.turn().fold_wb(own, 100.0 - own)
        };
        let start = self.verdicts.first().map(|first| for_white(first, 0));
        let chances: Vec<f64> =
            start.into_iter().chain(self.verdicts.iter().map(|it| for_white(it, 1))).collect();
        let weighed = self.verdicts.iter().zip(scale::volatilities(&chances));
        let own = weighed.filter(|(verdict, _)| verdict.position.turn() == side);
        let moves: Vec<_> =
            own.map(|(it, weight)| (scale::accuracy(it.comparison.loss()), weight)).collect();
        scale::game_accuracy(&moves)
    }

    fn judged(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(|verdict| self.sides.contains(&verdict.position.turn()))
    }
}

impl Verdict {
    fn played(&self) -> Move {
        self.comparison.played.line[0]
    }

    fn is_find(&self) -> bool {
        !self.commentary.find.line.is_empty()
    }

    /// Of `!`, `?!`, `?` or `??`.
    fn glyph(&self) -> Option<u8> {
        self.judgement.glyph().or(self.is_find().then_some(1))
    }

    /// The mover's winning chances with the best move, and with its own.
    fn chances(&self) -> [f64; 2] {
        [&self.comparison.best, &self.comparison.played].map(|look| scale::chances(look.score))
    }

    /// For White, after the move, as `0.31` or `#-3`. There is none once the king is mated.
    fn evaluation(&self) -> Option<String> {
        let (score, sign) = (self.comparison.played.score, self.position.turn().fold_wb(1, -1));
        match score.mate() {
            Some(1) => None,
            Some(moves) => Some(format!("#{}", sign * (moves - i32::from(moves > 0)))),
            None => Some(format!("{:.2}", scale::centipawns(Score(sign * score.0)) / 100.0)),
        }
    }

    fn motifs(&self) -> Vec<&str> {
        let Commentary { punishment, better, find, .. } = &self.commentary;
        let mut motifs: Vec<&str> = Vec::new();
        for motif in [punishment, better, find].into_iter().flat_map(|shown| &shown.motifs) {
            motifs.extend((!motifs.contains(&motif.as_str())).then_some(motif.as_str()));
        }
        motifs
    }
}

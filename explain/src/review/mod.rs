//! Reviews games: a judge compares each move with the best, and the reasons say what it does.

mod analysis;
mod annotate;
mod commentary;
mod facts;
mod holdings;
mod ledger;
mod page;
mod record;
pub(crate) mod story;
mod summary;

use shakmaty::{Color, Move};
use stratagem_core::Position;
use stratagem_core::pgn::Game;
use stratagem_planner::Scripts;
use stratagem_rules::Rulebook;
use stratagem_search::Score;

use analysis::Analyst;
pub use analysis::ReviewSettings;
use commentary::Commentary;
pub use facts::MoveFacts;
pub use holdings::{Holdings, Identity};
pub use page::Page;
pub use story::structure_of;
pub use summary::Summary;

use crate::evidence::{Comparison, Judge};
use crate::reasons::{Reasoner, Reasoning};
use crate::scale::{self, Judgement};

/// A game with a verdict on each move but the null ones.
pub struct Review {
    /// Its place in the file, from 1.
    number: usize,
    game: Game,
    /// The sides whose moves are judged.
    sides: Vec<Color>,
    verdicts: Vec<Verdict>,
    stretches: Vec<story::Stretch>,
}

struct Verdict {
    /// Into the game's plies.
    index: usize,
    /// Before the move.
    position: Position,
    comparison: Comparison,
    judgement: Judgement,
    reasoning: Reasoning,
    commentary: Commentary,
    /// For an error, where the settings ask for them.
    sound_moves: Vec<Move>,
}

pub struct Reviewer<'a> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub judge: &'a mut dyn Judge,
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
        let (positions, mut verdicts) = (game.positions(), Vec::new());
        let mut after = self.analyst().first_look(&positions[game.plies.len()])?;
        // From the end, so that search knows how the game went on.
        for (index, ply) in game.plies.iter().enumerate().rev() {
            let (position, mut best) =
                (&positions[index], self.analyst().first_look(&positions[index])?);
            if let Some(played) = ply.played {
                let comparison = self.analyst().settle(position, best, after.after(played))?;
                best = comparison.best.clone();
                verdicts.push(self.verdict(
                    index,
                    position,
                    comparison,
                    sides.contains(&position.turn()),
                ));
            }
            after = best;
            progress();
            if self.settings.stop.is_raised() {
                return None;
            }
        }
        verdicts.reverse();
        // Afterwards, so that these searches change no verdict.
        let is_asked =
            |it: &&mut Verdict| it.judgement.is_error() && sides.contains(&it.position.turn());
        if self.settings.finds_sound_moves {
            for error in verdicts.iter_mut().filter(is_asked) {
                error.sound_moves = self.analyst().sound_moves(&error.position, &error.comparison);
            }
        }
        drop_later_finds(&mut verdicts);
        let stretches = story::stretches(&self.book.coaching, &positions);
        (!self.settings.stop.is_raised()).then_some(Review {
            number,
            game,
            sides,
            verdicts,
            stretches,
        })
    }

    fn analyst(&mut self) -> Analyst<'_> {
        Analyst { judge: self.judge, settings: self.settings }
    }

    /// The other side's moves are worked on too, so that a verdict does not depend on whose moves are judged.
    fn verdict(
        &mut self,
        index: usize,
        position: &Position,
        comparison: Comparison,
        is_judged: bool,
    ) -> Verdict {
        let judgement = comparison.judgement();
        let evidence = &mut self.settings.evidence(self.judge, judgement);
        let reasoning = Reasoner { book: self.book, scripts: self.scripts, evidence }.judge(
            position,
            comparison.clone(),
            None,
        );
        let commentary = if is_judged {
            Commentary::of(position, comparison.played.line[0], &reasoning)
        } else {
            Commentary::default()
        };
        let (position, sound_moves) = (position.clone(), Vec::new());
        Verdict { index, position, comparison, judgement, reasoning, commentary, sound_moves }
    }
}

/// The later moves of a combination are no finds of their own.
fn drop_later_finds(verdicts: &mut [Verdict]) {
    for index in (2..verdicts.len()).rev() {
        let (before, rest) = verdicts.split_at_mut(index);
        let (earlier, later) = (&before[index - 2].commentary, &mut rest[0]);
        if later.is_find() && earlier.find.line.get(2) == Some(&later.played()) {
            later.commentary = Commentary::default();
        }
    }
}

impl Review {
    /// A game that has no verdicts yet.
    pub fn pending(number: usize, game: Game) -> Review {
        Review { number, game, sides: Vec::new(), verdicts: Vec::new(), stretches: Vec::new() }
    }

    /// Those whose moves are judged.
    pub fn sides(&self) -> &[Color] {
        &self.sides
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// None for a side that made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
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

    /// Those of the main cause, or of a find.
    fn motifs(&self) -> Vec<&str> {
        let Commentary { punishment, better, find, .. } = &self.commentary;
        let shown = [if self.is_miss() { better } else { punishment }, find];
        shown.into_iter().flat_map(|it| &it.motifs).map(String::as_str).collect()
    }
}

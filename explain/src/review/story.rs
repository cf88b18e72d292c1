//! How a game went: its opening, its structures, and the move that decided it.

use shakmaty::Color;
use stratagem_core::{Budget, Position};
use stratagem_rules::Coaching;
use stratagem_rules::pattern::Limits;

use super::{Review, Verdict};
use crate::assess::sight::Sight;
use crate::opening::Opening;
use crate::reasons::Reason;
use crate::scale::{Judgement, Standing};

/// In plies: a structure that stands for fewer was only passed through.
const LASTING: usize = 8;

const SAMPLED_PLIES: [usize; 3] = [28, 20, 36];

pub(crate) struct Story<'a> {
    pub opening: Option<Opening>,
    pub stretches: &'a [Stretch],
    pub outcome: Outcome<'a>,
}

/// A part of a game in which one structure stood.
#[derive(Debug, Clone)]
pub(crate) struct Stretch {
    pub title: String,
    pub start: Position,
    pub is_ending: bool,
    plies: usize,
}

pub(crate) enum Outcome<'a> {
    /// The error after which a side stayed lost, with its main reason.
    Decided {
        position: &'a Position,
        played: shakmaty::Move,
        glyph: Option<u8>,
        reason: Option<&'a Reason>,
    },
    /// A side became lost in this position, by no single mistake.
    Slipped { position: &'a Position, loser: Color },
    /// Nobody was lost at the end. A side may have been winning up to this move.
    Open { chance: Option<(&'a Position, shakmaty::Move)> },
    /// It was so from the start, or there are no moves.
    Unchanged,
}

/// The structure that lasted longest, and the ending that did.
pub(super) fn stretches(coaching: &Coaching, positions: &[Position]) -> Vec<Stretch> {
    let (limits, mut all) = (Limits::of(&Budget::of_nodes(0)), Vec::<Stretch>::new());
    for position in positions {
        let sight = Sight::new(coaching, position, &limits);
        for named in &sight.structures {
            let (title, is_ending) =
                (sight.words(named, &named.structure.title), named.structure.is_ending());
            match all.iter_mut().find(|it| it.title == title) {
                Some(known) => known.plies += 1,
                None => all.push(Stretch { title, start: position.clone(), is_ending, plies: 1 }),
            }
        }
    }
    let longest = |is_ending| {
        all.iter()
            .filter(|it| it.is_ending == is_ending && it.plies >= LASTING)
            .max_by_key(|it| it.plies)
            .cloned()
    };
    [false, true].into_iter().filter_map(longest).collect()
}

/// The title of a game's structure, from a few of its positions. It is quick enough for a whole collection.
pub fn structure_of(coaching: &Coaching, game: &stratagem_core::pgn::Game) -> Option<String> {
    let limits = Limits::of(&Budget::of_nodes(0));
    let title = |position: &Position| {
        let sight = Sight::new(coaching, position, &limits);
        let named = sight.structures.iter().find(|it| !it.structure.is_ending())?;
        Some(sight.words(named, &named.structure.title))
    };
    let positions: Vec<Position> = game.steps().map(|it| it.0).take(SAMPLED_PLIES[2] + 1).collect();
    SAMPLED_PLIES.iter().filter_map(|&ply| positions.get(ply)).find_map(title)
}

impl Verdict {
    /// After the move.
    fn standing_of(&self, side: Color) -> Standing {
        let own = self.comparison.played.score.0;
        Standing::of(stratagem_search::Score(if side == self.position.turn() { own } else { -own }))
    }
}

impl Review {
    /// A few sentences on how the game went.
    pub fn story(&self) -> String {
        let (opening, outcome) = (Opening::of_game(&self.game), self.outcome());
        crate::english::story::text(&Story { opening, stretches: &self.stretches, outcome })
    }

    fn outcome(&self) -> Outcome<'_> {
        let Some(last) = self.verdicts.last() else { return Outcome::Unchanged };
        let is_slip = |it: &&Verdict| it.judgement >= Judgement::Mistake;
        let Some(loser) =
            Color::ALL.into_iter().find(|&side| last.standing_of(side) == Standing::Lost)
        else {
            let was_winning =
                |it: &&Verdict| Standing::of(it.comparison.best.score) == Standing::Winning;
            let chance = self.verdicts.iter().filter(is_slip).rfind(was_winning);
            return Outcome::Open { chance: chance.map(|it| (&it.position, it.played())) };
        };
        // From here on the loser never stood level again.
        let decline = self
            .verdicts
            .iter()
            .rposition(|it| it.standing_of(loser) >= Standing::Level)
            .map_or(0, |it| it + 1);
        let lost = self
            .verdicts
            .iter()
            .rposition(|it| it.standing_of(loser) > Standing::Lost)
            .map_or(0, |it| it + 1);
        let errors = self.verdicts[decline..=lost]
            .iter()
            .filter(|it| it.position.turn() == loser)
            .filter(is_slip);
        match errors.max_by(|one, other| one.comparison.loss().total_cmp(&other.comparison.loss()))
        {
            Some(it) => Outcome::Decided {
                position: &it.position,
                played: it.played(),
                glyph: it.glyph(),
                reason: it.reasoning.reasons.first(),
            },
            None if lost == 0 => Outcome::Unchanged,
            None => Outcome::Slipped { position: &self.verdicts[lost].position, loser },
        }
    }
}

//! How a player of a rating decides: a few moves come to mind, and the best of them is played.

use super::opponent::RATINGS;

/// A rating, how often a move is drawn, and how many plies those are worked out. Ratings between
/// are interpolated.
const SKILLS: [(u16, f32, f32); 5] =
    [(800, 1.0, 1.0), (1400, 2.3, 3.0), (1800, 5.2, 5.8), (2200, 44.0, 12.0), (2800, 120.0, 18.0)];

#[derive(Debug, Clone, Copy)]
pub struct Skill {
    /// How often a move is drawn from the opponent model. The same one may come again.
    pub draws: f32,
    /// In plies.
    pub depth: f32,
}

impl Skill {
    /// Plays the move that it draws.
    pub(super) const ONE_DRAW: Skill = Skill { draws: 1.0, depth: 0.0 };

    pub fn of(rating: u16) -> Skill {
        let rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
        let above = SKILLS.iter().position(|it| it.0 >= rating).unwrap_or(SKILLS.len() - 1).max(1);
        let (low, high) = (SKILLS[above - 1], SKILLS[above]);
        let part = (f32::from(rating) - f32::from(low.0)) / f32::from(high.0 - low.0);
        Skill { draws: low.1 * (high.1 / low.1).powf(part), depth: low.2 + part * (high.2 - low.2) }
    }

    /// From the chance that one draw gives each move, the chance that each is played: it is drawn,
    /// and no earlier one is. The moves come in the order in which the player likes them.
    pub(super) fn choices(self, draws: impl Iterator<Item = f32>) -> impl Iterator<Item = f32> {
        draws.scan(1.0_f32, move |rest, share| {
            let none_better = rest.powf(self.draws);
            *rest = (*rest - share).max(0.0);
            Some(none_better - rest.powf(self.draws))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worse_move_is_played_only_if_no_draw_gives_a_better() {
        let skill = Skill { draws: 2.0, depth: 1.0 };
        let played: Vec<f32> = skill.choices([0.5, 0.25, 0.25].into_iter()).collect();
        assert_eq!(played, [0.75, 0.1875, 0.0625]);
    }
}

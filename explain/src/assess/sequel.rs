//! The position a little way down the best line, by which an imbalance is checked.

use shakmaty::{Bitboard, ByColor, Color};
use stratagem_core::exchange;
use stratagem_rules::Imbalance;
use stratagem_rules::pattern::Limits;

use super::prospect::Prospect;
use super::sight::{Remark, Sight};
use crate::evidence::played_out;
use crate::reasons::Reasoner;

/// In plies. The line is followed on to where no exchange is under way.
const LASTING: usize = 3;
/// The theme of an imbalance that is worth nothing unless it wins material.
const GAIN: &str = "gain";

pub(super) struct Sequel<'a> {
    sight: Sight<'a>,
    /// Where a side has captured, if it has gained material by then.
    gains: ByColor<Bitboard>,
}

impl<'a> Sequel<'a> {
    pub fn new(
        reasoner: &Reasoner<'a, '_>,
        now: &Sight,
        Prospect { start, lines }: &Prospect,
    ) -> Self {
        let line = &lines[0].line;
        let is_settled = |&plies: &usize| line.get(plies).is_none_or(|next| !next.is_capture());
        let line = &line[..(LASTING.min(line.len())..).find(is_settled).unwrap_or(0)];
        let later = played_out(start, line);
        let mut sight =
            Sight::new(&reasoner.book.coaching, &later, &Limits::of(&reasoner.evidence.budget));
        sight.tables.score =
            now.tables.score.map(|it| if later.turn() == start.turn() { it } else { -it });
        let gains = ByColor::new_with(|side| {
            let has_gained =
                exchange::balance(later.board(), side) > exchange::balance(start.board(), side);
            let own = line.iter().skip(usize::from(side != start.turn())).step_by(2);
            own.filter(|it| has_gained && it.is_capture()).map(|it| it.to()).collect()
        });
        Sequel { sight, gains }
    }

    /// Whether an imbalance still holds, or has been turned into material.
    pub fn bears_out(&self, imbalance: &Imbalance, remark: &Remark, side: Color) -> bool {
        self.gains[side].intersects(remark.squares)
            || (imbalance.theme != GAIN && self.sight.imbalance(imbalance, side).is_some())
    }
}

//! Whether search bears out what a plan claims.

use stratagem_core::exchange::{balance, net_gain};
use stratagem_explain::Narration;
use stratagem_explain::evidence::{Combination, Look};
use stratagem_planner::Claim;
use stratagem_search::{Report, Request};

use super::MoveChooser;

/// Search must see a claimed gain or a draw to within this many centipawns.
pub(super) const CLAIM_TOLERANCE: i32 = 80;
/// For the search of the position at which a plan's line ends.
const END_PERCENT: u32 = 40;
const END_DEPTH: u8 = 8;

impl MoveChooser<'_> {
    /// The report is search's on the plan's move.
    pub(super) fn supports(&mut self, report: &Report, narration: &Narration) -> bool {
        match narration.claim {
            Claim::Material { pawns } => {
                self.sees_gain(report, pawns as i32)
                    && self.is_line_finished(narration, pawns as i32)
            }
            Claim::Draw => report.score.0 >= -CLAIM_TOLERANCE,
            _ => true,
        }
    }

    fn wins(&self, look: &Look, pawns: i32) -> bool {
        Combination::won(self.position, look).is_some_and(|it| it.size() >= pawns)
    }

    /// Search's own line wins as much, or its score is worth as much.
    fn sees_gain(&self, report: &Report, pawns: i32) -> bool {
        let promised = 100 * (balance(self.position.board(), self.position.turn()) + pawns);
        self.wins(&report.into(), pawns) || report.score.0 >= promised - CLAIM_TOLERANCE
    }

    /// Whether the plan's line stops where the opponent's best play has nothing to take back.
    fn is_line_finished(&mut self, narration: &Narration, pawns: i32) -> bool {
        let end = narration.line.iter().fold(self.position.clone(), |end, &legal| end.play(legal));
        let moves = end.legal_moves();
        if end.turn() == self.position.turn() || !moves.iter().any(|legal| legal.is_capture()) {
            return true;
        }
        let request = Request { depth: Some(END_DEPTH), ..Request::new(&end, &moves) };
        let mut sequel = self.search_aside(END_PERCENT, &request).line;
        sequel.truncate(sequel.iter().take_while(|legal| legal.is_capture()).count());
        net_gain(&[&narration.line[..], &sequel].concat()) >= pawns
    }
}

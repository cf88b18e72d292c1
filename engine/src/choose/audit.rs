//! Whether search bears out what a plan claims.

use shakmaty::Move;
use stratagem_core::exchange::{balance, immediate_gain, net_gain};
use stratagem_explain::Narration;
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
                self.sees_gain(report, pawns as i32) && self.gain_lasts(narration, pawns as i32)
            }
            Claim::Draw => report.score.0 >= -CLAIM_TOLERANCE,
            _ => true,
        }
    }

    /// Search's own line wins as much, or its score is worth as much.
    fn sees_gain(&self, report: &Report, pawns: i32) -> bool {
        let promised = 100 * (balance(self.position.board(), self.position.turn()) + pawns);
        settled_gains(&report.line).any(|gain| gain >= pawns)
            || report.score.0 >= promised - CLAIM_TOLERANCE
    }

    /// At the end of the plan's line, the opponent's best play does not begin by taking some back.
    fn gain_lasts(&mut self, narration: &Narration, pawns: i32) -> bool {
        let end = narration.line.iter().fold(self.position.clone(), |end, &legal| end.play(legal));
        let moves = end.legal_moves();
        if end.turn() == self.position.turn() || !moves.iter().any(|legal| legal.is_capture()) {
            return true;
        }
        let request = Request { depth: Some(END_DEPTH), ..Request::new(&end, &moves) };
        let mut sequel = self.search_aside(END_PERCENT, &request).line;
        sequel.truncate(sequel.iter().take_while(|legal| legal.is_capture()).count());
        net_gain(&narration.line) - net_gain(&sequel) >= pawns
    }
}

/// What the first mover has won at each point where no exchange is under way: before a quiet reply, and at the end.
pub(super) fn settled_gains(line: &[Move]) -> impl Iterator<Item = i32> {
    let is_settled = |&plies: &usize| {
        line.get(plies).is_none_or(|&next| plies % 2 == 1 && immediate_gain(next) == 0)
    };
    (1..=line.len()).filter(is_settled).map(|plies| net_gain(&line[..plies]))
}

#[cfg(test)]
mod tests {
    use stratagem_core::{Position, notation};

    use super::*;

    #[test]
    fn a_gain_counts_only_once_the_exchange_is_over() {
        let gains = |text| {
            let game = notation::play_moves(&Position::default(), text).unwrap();
            settled_gains(&game.game().1).collect::<Vec<_>>()
        };
        assert_eq!(gains("e4 d5 exd5 Qxd5 Nc3 Qa5"), [0, 0, 0]);
        assert_eq!(gains("e4 d5 exd5 Nf6 Nc3 Nxd5"), [0, 1, 0]);
    }
}

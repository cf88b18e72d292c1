//! The verdict on a move, in one sentence.

use shakmaty::Move;
use stratagem_core::notation::numbered_line;
use stratagem_planner::{Basis, Line, Outcome, Searched};
use stratagem_rules::Purpose;

use super::Narrator;

impl Narrator<'_> {
    pub(super) fn headline(
        &self,
        chosen: Move,
        searched: &Searched,
        is_threatened: bool,
    ) -> String {
        let (played, outcome) = (self.name(chosen), searched.outcome);
        let meets = if is_threatened { ", and meets the threat" } else { "" };
        let purpose = searched.plans.leading(0).map(|it| it.proposal.plan.purpose(self.book));
        if let Some(expectation) = &searched.expectation {
            return self
                .expectation_headline(expectation, is_threatened && outcome == Outcome::Even);
        }
        match (searched.basis, outcome, &searched.line) {
            (Basis::Safe, ..) => format!("No plan stands. {played} is a safe move{meets}."),
            (Basis::Unchecked, ..) => {
                format!("No plan stands. {played} looks safe, but was not checked.")
            }
            (.., Some(line)) if outcome.is_success() => {
                let mark = if line.is_sacrifice() { "!" } else { "" };
                format!("{played}{mark} {}.", self.result(line, outcome))
            }
            (Basis::Asked, Outcome::Even, _) => {
                format!("{played} wins nothing and loses nothing, as far as the rules see.")
            }
            (Basis::Asked, _, None) => format!("{played} was not worked out within the budget."),
            (Basis::Asked, _, Some(line)) => format!("{played} {}.", self.failure(line, outcome)),
            (.., Some(line)) if outcome.is_loss() => {
                format!(
                    "{played} {}, and the rules found nothing better.",
                    self.failure(line, outcome)
                )
            }
            _ if purpose == Some(Purpose::Quiet) => {
                format!("{played} follows a quiet plan{meets}.")
            }
            (_, Outcome::Unknown, _) if is_threatened => format!(
                "{played} is the most promising try, but its outcome was not shown within the budget."
            ),
            (_, Outcome::Even, _) if self.tree.root().is_check => {
                format!("{played} gets out of check and keeps the material.")
            }
            (_, Outcome::Even, _) if is_threatened => format!("{played} meets the threat."),
            (_, Outcome::Even, _) => format!("{played} keeps the material."),
            _ => format!(
                "{played} is the most promising try, but no win was shown within the budget."
            ),
        }
    }

    /// What a line loses, and to which moves.
    pub(super) fn failure(&self, line: &Line, outcome: Outcome) -> String {
        let (result, moves) = (self.result(line, outcome), line.moves());
        let [_, .., last] = moves[..] else { return result };
        let is_aimless = moves.len() % 2 == 1 && !last.is_capture();
        let replies = &moves[1..moves.len() - usize::from(is_aimless)];
        let joint = match outcome {
            Outcome::IsMated(_) => " by",
            _ if result.starts_with("loses") => " to",
            _ => ", after",
        };
        format!(
            "{result}{joint} {}",
            numbered_line(&self.tree.numbered_at(&line.plies, 1), replies)
        )
    }
}

//! The verdict on a move, in one sentence.

use stratagem_core::notation::{numbered, numbered_line};

use super::{Outcome, Story, thread};
use crate::explore::{Explorer, Footing, Line};
use crate::rules::Purpose;

impl Explorer<'_> {
    pub(super) fn headline(&self, story: &Story) -> String {
        let (root, findings, outcome) = (&self.tree[self.root], story.findings, &story.outcome);
        let played = numbered(root.position.chess(), findings.chosen);
        let is_threatened = self.threat_remark(story).is_some();
        let meets = if is_threatened { ", and meets the threat" } else { "" };
        let leading = thread::leading(&story.threads, 0)
            .map(|thread| thread.proposal.plan.stages[0].rule(self.book));
        if let Some(forecast) = story.forecast() {
            return self.forecast_headline(forecast, is_threatened && *outcome == Outcome::Even);
        }
        match (findings.footing, outcome) {
            (Footing::Safe, _) => format!("No plan stands. {played} is a safe move{meets}."),
            (Footing::Unchecked, _) => {
                format!("No plan stands. {played} looks safe, but was not checked.")
            }
            (_, outcome) if outcome.is_success() => {
                let mark = if story.line.is_some_and(Line::is_sacrifice) { "!" } else { "" };
                format!("{played}{mark} {outcome}.")
            }
            (Footing::Asked, Outcome::Even) => {
                format!("{played} wins nothing and loses nothing, as far as the rules see.")
            }
            (Footing::Asked, Outcome::Unknown) => {
                format!("{played} was not worked out within the budget.")
            }
            (Footing::Asked, _) => format!("{played} {}.", self.failure(story.line, outcome)),
            (_, Outcome::Loses(_) | Outcome::IsMated(_)) => format!(
                "{played} {}, and the rules found nothing better.",
                self.failure(story.line, outcome)
            ),
            _ if leading.is_some_and(|rule| rule.purpose == Purpose::Quiet) => {
                format!("{played} follows a quiet plan{meets}.")
            }
            (_, Outcome::Unknown) if is_threatened => format!(
                "{played} is the most promising try, but its outcome was not shown within the budget."
            ),
            (_, Outcome::Even) if root.is_check => {
                format!("{played} gets out of check and keeps the material.")
            }
            (_, Outcome::Even) if is_threatened => {
                format!("{played} meets the threat.")
            }
            (_, Outcome::Even) => format!("{played} keeps the material."),
            _ => format!(
                "{played} is the most promising try, but no win was shown within the budget."
            ),
        }
    }

    /// What a line loses, and to which moves.
    pub(super) fn failure(&self, line: Option<&Line>, outcome: &Outcome) -> String {
        let replies = line.filter(|line| line.plies.len() > 1).map(|line| {
            let moves = line.moves();
            let is_aimless =
                moves.len() % 2 == 1 && moves.last().is_some_and(|last| !last.is_capture());
            numbered_line(
                &self.numbered_at(&line.plies, 1),
                &moves[1..moves.len() - usize::from(is_aimless)],
            )
        });
        let joint = match outcome {
            Outcome::IsMated(_) => " by",
            _ if outcome.to_string().starts_with("loses") => " to",
            _ => ", after",
        };
        replies.map_or_else(|| outcome.to_string(), |replies| format!("{outcome}{joint} {replies}"))
    }
}

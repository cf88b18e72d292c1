//! Plans, audited by search.

use shakmaty::Move;
use stratagem_core::exchange;
use stratagem_explain::Narration;
use stratagem_explain::evidence::Combination;
use stratagem_planner::Claim;
use stratagem_search::Report;

use super::MoveChooser;
use super::audit::CLAIM_TOLERANCE;
use super::coached::FOLLOWING_BONUS;
use super::shares::{AUDIT_PERCENT, MOST_EXAMINING_NODES, SEARCH_PERCENT};
use crate::{Decision, Source};

/// The centipawns by which search's own move must beat a proposal in the main search. It is
/// paid on most moves of a game, so even 6 costs tens of Elo.
const ROOT_BONUS: i32 = 2;
/// A tactic may fall further short where less hangs on it: by this part of the score, up to a limit.
const SCORE_PER_MARGIN: i32 = 16;
const WIDEST_MARGIN: i32 = 35;
/// An audit counts if it gets within so many plies of the main search.
const SHALLOWER_AUDIT: u8 = 1;
/// A plan that search cannot confirm must promise this many centipawns more than search's move.
const APPEAL_MARGIN: i32 = 150;

fn is_thorough(audit: &Report, best: &Report) -> bool {
    audit.depth + SHALLOWER_AUDIT >= best.depth
}

impl MoveChooser<'_> {
    pub(super) fn hybrid(&mut self) -> Decision {
        let mut proposals = self.propose();
        let first = proposals[0].clone();
        if matches!(first.claim, Claim::Mate { .. }) {
            return Decision::new(first, Source::Plan);
        }
        // With a root bonus in the main search, a proposal is confirmed at no cost in time.
        let has_plan =
            |plan: &&Narration| plan.has_quiet_plan || (plan.is_planned && plan.is_tactical());
        let parts = self.parts_of_named_plan();
        let followed = parts.iter().map(|part| (part.played, FOLLOWING_BONUS));
        let proposed = proposals.iter().filter(has_plan).map(|plan| (plan.chosen(), ROOT_BONUS));
        let best =
            self.search_favouring(SEARCH_PERCENT, &followed.chain(proposed).collect::<Vec<_>>());
        if let Some(part) = parts.into_iter().find(|part| part.played == best.line[0]) {
            let mut decision = self.searched(best);
            decision.narration.followed = Some(part);
            return Decision { source: Source::Plan, ..decision };
        } else if let Some(decision) = self.confirm_advice(&first, &best) {
            return decision;
        }
        proposals.retain(|plan| plan.has_quiet_plan && best.score.mate().is_none());
        let tactic = Some(&first).filter(|first| first.is_planned && first.is_tactical());
        let confirmed = tactic.and_then(|tactic| self.confirm_tactic(tactic, &best));
        let confirmed = confirmed.or_else(|| self.confirm_one_of(&first, proposals, &best));
        confirmed.unwrap_or_else(|| self.overrule(&first, best))
    }

    /// Search's report on a plan's move. A player that is told to move at once has none.
    pub(super) fn audit(&mut self, planned: Move, best: &Report) -> Option<Report> {
        if planned == best.line[0] {
            return Some(best.clone());
        }
        Some(self.search_among(AUDIT_PERCENT, &[planned], Some(best.depth)))
            .filter(|_| !self.budget.stop().is_raised())
    }

    fn confirm_tactic(&mut self, plan: &Narration, best: &Report) -> Option<Decision> {
        let audit = self.audit(plan.chosen(), best)?;
        let margin = (ROOT_BONUS + best.score.0.abs() / SCORE_PER_MARGIN).min(WIDEST_MARGIN);
        let is_near = audit.score.0 >= best.score.0 - margin && is_thorough(&audit, best);
        if is_near && self.supports(&audit, plan) {
            return Some(Decision {
                report: Some(audit),
                ..Decision::new(plan.clone(), Source::Plan)
            });
        }
        self.appeal(plan, &audit, best).map(|plan| Decision::new(plan, Source::Plan))
    }

    /// The quiet plan whose move search has chosen.
    fn confirm_one_of(
        &mut self,
        first: &Narration,
        plans: Vec<Narration>,
        best: &Report,
    ) -> Option<Decision> {
        // The main search has judged them all. A move that lost with a root bonus gets no second
        // chance, which only noise could win.
        let plan = plans.into_iter().find(|plan| plan.chosen() == best.line[0])?;
        // A quiet plan may have the right move for too small a reason.
        let tactic = (plan.chosen() != first.chosen()).then(|| self.tactic_behind(best)).flatten();
        let tactic = tactic.map(|tactic| Narration { threat: plan.threat.clone(), ..tactic });
        Some(Decision {
            report: Some(best.clone()),
            ..Decision::new(tactic.unwrap_or(plan), Source::Plan)
        })
    }

    /// A search that stops short of a plan's point cannot settle it. Its defence goes back to the
    /// planner, and the plan stands if it still wins clearly more than search's own move.
    fn appeal(&mut self, plan: &Narration, audit: &Report, best: &Report) -> Option<Narration> {
        let outdoes = |plan: &Narration| {
            plan.is_tactical()
                && plan.value.is_some_and(|value| value * 100 > best.score.0 + APPEAL_MARGIN)
        };
        if usize::from(audit.depth.max(best.depth)) >= plan.line.len()
            || audit.score.mate().is_some()
            || !outdoes(plan)
        {
            return None;
        }
        let second = self.plan_again(&audit.line);
        (second.chosen() == plan.chosen() && outdoes(&second)).then_some(second)
    }

    /// The tactic that wins what search's line wins, if the planner finds one.
    fn tactic_behind(&mut self, report: &Report) -> Option<Narration> {
        let lead = 100 * exchange::balance(self.position.board(), self.position.turn());
        let is_mate = report.score.mate().is_some();
        let is_gain = is_mate || Combination::won(self.position, &report.into()).is_some();
        if !is_gain || report.score.0 < lead + 100 - CLAIM_TOLERANCE {
            return None;
        }
        let narration = self.plan(100, MOST_EXAMINING_NODES, Some(report.line[0]));
        let is_all_of_it = !is_mate || matches!(narration.claim, Claim::Mate { .. });
        (narration.is_tactical() && is_all_of_it && self.supports(report, &narration))
            .then_some(narration)
    }

    /// Plays search's move, with the plan that accounts for it if there is one.
    fn overrule(&mut self, first: &Narration, best: Report) -> Decision {
        let chosen = best.line[0];
        let tactic = (chosen != first.chosen()).then(|| self.tactic_behind(&best)).flatten();
        let narration = tactic.unwrap_or_else(|| self.sketch(chosen, first.threat.as_ref()));
        let (threat, is_mate) = (first.threat.clone(), best.score.mate().is_some());
        if narration.is_tactical() || (narration.claim == Claim::Positional && !is_mate) {
            return Decision {
                report: Some(best),
                ..Decision::new(Narration { threat, ..narration }, Source::Search)
            };
        }
        let mut decision = self.searched(best);
        let Narration { progress, their_plan, .. } =
            if is_mate { Narration::bare(chosen) } else { narration };
        decision.narration = Narration { threat, progress, their_plan, ..decision.narration };
        decision
    }
}

//! Plans, audited by search.

use shakmaty::Move;
use stratagem_core::exchange;
use stratagem_core::notation::numbered_line;
use stratagem_explain::Narration;
use stratagem_planner::Claim;
use stratagem_search::{Report, Request};

use super::MoveChooser;
use super::audit::{CLAIM_TOLERANCE, settled_gains};
use super::shares::{
    AUDIT_PERCENT, MOST_EXAMINING_NODES, MOST_PLANNING_NODES, PLANNING_PERCENT, SEARCH_PERCENT,
};
use crate::{Decision, Source};

/// The centipawns by which search's own move must beat a proposal in the main search. It is
/// paid on most moves of a game, so even 6 costs tens of Elo.
const ROOT_BONUS: i32 = 2;
/// A tactic may fall further short where less hangs on it: by this part of the score, up to a limit.
const SCORE_PER_MARGIN: i32 = 16;
const WIDEST_MARGIN: i32 = 35;
/// An audit counts if it gets within so many plies of the main search.
const SHALLOWER_AUDIT: u8 = 1;
const LONGEST_OBJECTION: usize = 8;
/// A plan that search cannot confirm must promise this many centipawns more than search's move.
const APPEAL_MARGIN: i32 = 150;

fn is_thorough(audit: &Report, best: &Report) -> bool {
    audit.depth + SHALLOWER_AUDIT >= best.depth
}

impl MoveChooser<'_> {
    pub(super) fn judge_by_both(&mut self, asked: Move) -> Decision {
        let mut narration = self.plan(PLANNING_PERCENT, MOST_PLANNING_NODES, Some(asked));
        let best = self.search(AUDIT_PERCENT);
        let report = if best.line[0] == asked {
            best.clone()
        } else {
            self.search_move(100, asked, Some(best.depth))
        };
        if narration.is_tactical() && !self.supports(&report, &narration) {
            narration = Narration {
                headline: format!(
                    "{} looks good to the rules, but search finds a defence.",
                    self.name(asked)
                ),
                ..Narration::bare(asked)
            };
        }
        let better = (best.score.0 > report.score.0 + WIDEST_MARGIN)
            .then(|| format!("Search prefers {}, at {}.", self.name(best.line[0]), best.score));
        Decision {
            report: Some(report),
            audit: better.into_iter().collect(),
            ..Decision::new(narration, Source::User)
        }
    }

    pub(super) fn hybrid(&mut self) -> Decision {
        let mut proposals = self.propose();
        let first = proposals[0].clone();
        if matches!(first.claim, Claim::Mate { .. }) {
            return Decision::new(first, Source::Plan);
        }
        // With a root bonus in the main search, a proposal is confirmed at no cost in time.
        let has_plan =
            |plan: &&Narration| plan.has_quiet_plan || (plan.is_planned && plan.is_tactical());
        let root_bonuses: Vec<(Move, i32)> =
            proposals.iter().filter(has_plan).map(|plan| (plan.chosen(), ROOT_BONUS)).collect();
        let best = self.search_favouring(SEARCH_PERCENT, &root_bonuses, 0);
        let mut remarks = Vec::new();
        proposals.retain(|plan| plan.has_quiet_plan && best.score.mate().is_none());
        let tactic = Some(&first).filter(|first| first.is_planned && first.is_tactical());
        let confirmed = tactic.and_then(|tactic| self.confirm_tactic(tactic, &best, &mut remarks));
        let confirmed =
            confirmed.or_else(|| self.confirm_one_of(&first, proposals, &best, &mut remarks));
        let mut decision = confirmed.unwrap_or_else(|| self.overrule(&first, best));
        decision.audit.extend(remarks);
        decision
    }

    /// Search's report on the best of some moves. A player that is told to move at once has none.
    fn audit(&mut self, moves: &[Move], best: &Report, depth: u8) -> Option<Report> {
        if moves.contains(&best.line[0]) {
            return Some(best.clone());
        }
        let request = Request { depth: Some(depth), ..Request::new(self.position, moves) };
        (!moves.is_empty())
            .then(|| self.search_aside(AUDIT_PERCENT, &request))
            .filter(|_| !self.budget.stop().is_raised())
    }

    fn confirm_tactic(
        &mut self,
        plan: &Narration,
        best: &Report,
        remarks: &mut Vec<String>,
    ) -> Option<Decision> {
        let audit = self.audit(&[plan.chosen()], best, best.depth)?;
        let margin = (ROOT_BONUS + best.score.0.abs() / SCORE_PER_MARGIN).min(WIDEST_MARGIN);
        let is_near = audit.score.0 >= best.score.0 - margin && is_thorough(&audit, best);
        if is_near && self.supports(&audit, plan) {
            return Some(Decision {
                report: Some(audit),
                ..Decision::new(plan.clone(), Source::Plan)
            });
        }
        if let Some(plan) = self.appeal(plan, &audit, best) {
            remarks.push(format!(
                "Search reached only depth {}. The plan has an answer to its best defence.",
                audit.depth
            ));
            return Some(Decision::new(plan, Source::Plan));
        }
        remarks.extend(
            (audit.score.0 < best.score.0).then(|| self.objection(&[plan.chosen()], &audit, best)),
        );
        None
    }

    /// The best of the quiet plans, if search finds it as good as its own move.
    fn confirm_one_of(
        &mut self,
        first: &Narration,
        plans: Vec<Narration>,
        best: &Report,
        remarks: &mut Vec<String>,
    ) -> Option<Decision> {
        let moves: Vec<Move> = plans.iter().map(Narration::chosen).collect();
        // The main search has already judged them, so on a clock it is enough to see any gross fault.
        let depth = if self.usual_time.is_some() { best.depth.div_ceil(2) } else { best.depth };
        let audit = self.audit(&moves, best, depth)?;
        let is_thorough = is_thorough(&audit, best);
        // A move that lost with a root bonus gets no second chance, which only noise could win.
        if audit.score.0 < best.score.0 || !is_thorough {
            let is_sure =
                is_thorough || (audit.depth > 0 && audit.score.0 < best.score.0 - CLAIM_TOLERANCE);
            remarks.extend(
                (is_sure && remarks.is_empty()).then(|| self.objection(&moves, &audit, best)),
            );
            return None;
        }
        let plan = plans.into_iter().find(|plan| plan.chosen() == audit.line[0])?;
        // A quiet plan may have the right move for too small a reason.
        let tactic =
            (plan.chosen() != first.chosen()).then(|| self.tactic_behind(&audit)).flatten();
        let tactic = tactic.map(|tactic| Narration { threat: plan.threat.clone(), ..tactic });
        Some(Decision {
            report: Some(audit),
            ..Decision::new(tactic.unwrap_or(plan), Source::Plan)
        })
    }

    /// What the proposals missed: the reply that punishes the best of them, or else a better move.
    fn objection(&self, moves: &[Move], audit: &Report, best: &Report) -> String {
        let names: Vec<String> = moves.iter().map(|&proposed| self.name(proposed)).collect();
        let shown = &audit.line[..audit.line.len().min(LONGEST_OBJECTION)];
        let subject = if moves.len() == 1 { "it" } else { "the best of them" };
        let cost = match settled_gains(shown).last().unwrap_or(0) {
            ..0 if audit.score.0 < best.score.0 - CLAIM_TOLERANCE => ", losing material",
            _ => "",
        };
        format!(
            "The rules proposed {}, but search gives {subject} {}{cost}: {}. They missed {}.",
            names.join(", "),
            audit.score,
            numbered_line(self.position.chess(), shown),
            self.name(best.line[0])
        )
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
        let is_gain = is_mate || settled_gains(&report.line).any(|gain| gain > 0);
        if !is_gain || report.score.0 < lead + 100 - CLAIM_TOLERANCE {
            return None;
        }
        let narration = self.plan(100, MOST_EXAMINING_NODES, Some(report.line[0]));
        let is_all_of_it = !is_mate || matches!(narration.claim, Claim::Mate { .. });
        (narration.is_tactical() && is_all_of_it && self.supports(report, &narration))
            .then_some(narration)
    }

    /// Plays search's move, in a plan's words if one accounts for it.
    fn overrule(&mut self, first: &Narration, best: Report) -> Decision {
        let (chosen, name) = (best.line[0], self.name(best.line[0]));
        let tactic = (chosen != first.chosen()).then(|| self.tactic_behind(&best)).flatten();
        let narration = tactic.unwrap_or_else(|| self.sketch(chosen, first.threat.as_ref()));
        let (threat, is_mate) = (first.threat.clone(), best.score.mate().is_some());
        if narration.is_tactical() || (narration.claim == Claim::Positional && !is_mate) {
            let headline =
                format!("Search found {name}, and a plan accounts for it: {}", narration.headline);
            return Decision {
                report: Some(best),
                ..Decision::new(Narration { headline, threat, ..narration }, Source::Search)
            };
        }
        let mut decision =
            self.searched(best, format!("Search found {name}; no plan accounts for it."));
        let Narration { progress, their_plan, .. } =
            if is_mate { Narration::bare(chosen) } else { narration };
        decision.narration = Narration { threat, progress, their_plan, ..decision.narration };
        decision
    }
}

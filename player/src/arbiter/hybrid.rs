//! Plans, audited by search.

use shakmaty::Move;
use stratagem_core::exchange;
use stratagem_core::notation::numbered_line;
use stratagem_planner::narrate::{Account, Claim};
use stratagem_search::Report;

use super::audit::CLAIM_TOLERANCE;
use super::effort::{
    AUDIT_PERCENT, MOST_ACCOUNTING_NODES, MOST_PLANNING_NODES, PLANNING_PERCENT, SEARCH_PERCENT,
};
use super::{Arbiter, decided};
use crate::{Decision, Source};

/// A plan's move is played if search finds it no more centipawns worse than its own.
const MARGIN: i32 = 35;
/// A plan that search cannot confirm must promise this many centipawns more than search's move.
const APPEAL_MARGIN: i32 = 150;

impl Arbiter<'_> {
    pub(super) fn judge_by_both(&mut self, asked: Move) -> Decision {
        let mut account = self.explore(PLANNING_PERCENT, MOST_PLANNING_NODES, Some(asked));
        let best = self.search(AUDIT_PERCENT);
        let report = if best.line[0] == asked {
            best.clone()
        } else {
            self.search_move(100, asked, Some(best.depth))
        };
        if account.is_tactical() && !self.supports(&report, &account) {
            account = Account {
                headline: format!(
                    "{} looks good to the rules, but search finds a defence.",
                    self.name(asked)
                ),
                ..Account::bare(asked)
            };
        }
        let better = (best.score.0 > report.score.0 + MARGIN)
            .then(|| format!("Search prefers {}, at {}.", self.name(best.line[0]), best.score));
        Decision {
            report: Some(report),
            audit: better.into_iter().collect(),
            ..decided(account, Source::User)
        }
    }

    pub(super) fn hybrid(&mut self) -> Decision {
        let plan = self.explore(PLANNING_PERCENT, MOST_PLANNING_NODES, None);
        if matches!(plan.claim, Claim::Mate { .. }) {
            return decided(plan, Source::Plan);
        }
        let best = self.search(SEARCH_PERCENT);
        let is_agreed = best.line[0] == plan.chosen();
        if !plan.is_planned || !(is_agreed || plan.claim != Claim::None) {
            return self.overrule(plan, best, None);
        }
        let audit = if is_agreed {
            best.clone()
        } else {
            self.search_move(AUDIT_PERCENT, plan.chosen(), Some(best.depth))
        };
        // A player that is told to move at once has had no time for the audit.
        if !is_agreed && self.budget.stop().is_raised() {
            return self.overrule(plan, best, None);
        }
        if audit.score.0 >= best.score.0 - MARGIN && self.supports(&audit, &plan) {
            return Decision { report: Some(audit), ..decided(plan, Source::Plan) };
        }
        if let Some(plan) = self.appeal(&plan, &audit, &best) {
            let remark = format!(
                "Search reached only depth {}. The plan has an answer to its best defence.",
                audit.depth
            );
            return Decision { audit: vec![remark], ..decided(plan, Source::Plan) };
        }
        let line = numbered_line(self.position.chess(), &audit.line);
        let remark = (!is_agreed).then(|| {
            format!(
                "The rules proposed {}, but search gives it {}: {line}.",
                self.name(plan.chosen()),
                audit.score
            )
        });
        self.overrule(plan, best, remark)
    }

    /// A search that stops short of a plan's point cannot settle it. Its defence goes back to the
    /// explorer, and the plan stands if it still wins clearly more than search's own move.
    fn appeal(&mut self, plan: &Account, audit: &Report, best: &Report) -> Option<Account> {
        let outdoes = |plan: &Account| {
            plan.is_tactical()
                && plan.value.is_some_and(|value| value * 100 > best.score.0 + APPEAL_MARGIN)
        };
        if usize::from(audit.depth) >= plan.line.len()
            || audit.score.mate().is_some()
            || !outdoes(plan)
        {
            return None;
        }
        self.refutation.clone_from(&audit.line);
        let second = self.explore(100, MOST_PLANNING_NODES, None);
        self.refutation.clear();
        (second.chosen() == plan.chosen() && outdoes(&second)).then_some(second)
    }

    /// Plays search's move, in a plan's words if one accounts for it.
    fn overrule(&mut self, plan: Account, best: Report, remark: Option<String>) -> Decision {
        let (chosen, name) = (best.line[0], self.name(best.line[0]));
        let is_gain = best.score.0
            >= 100 * exchange::balance(self.position.board(), self.position.turn()) + 100
                - CLAIM_TOLERANCE;
        let account = (is_gain && chosen != plan.chosen())
            .then(|| self.explore(100, MOST_ACCOUNTING_NODES, Some(chosen)));
        let is_all_of_it = |account: &Account| {
            best.score.mate().is_none() || matches!(account.claim, Claim::Mate { .. })
        };
        let mut decision = match account.filter(|account| {
            account.is_tactical() && self.supports(&best, account) && is_all_of_it(account)
        }) {
            Some(account) => {
                let headline = format!(
                    "Search found {name}, and a plan accounts for it: {}",
                    account.headline
                );
                Decision {
                    report: Some(best),
                    ..decided(Account { headline, ..account }, Source::Search)
                }
            }
            None => self.searched(best, format!("Search found {name}; no plan accounts for it.")),
        };
        decision.account.threat = plan.threat;
        decision.audit.extend(remark);
        decision
    }
}

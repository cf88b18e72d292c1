//! Play that follows a teacher: the plan that the user has named, and advice for an ending.

use std::time::Instant;

use shakmaty::Move;
use stratagem_explain::assess::sight::Sight;
use stratagem_explain::assess::{PlanPart, trial};
use stratagem_explain::{Narration, narrate};
use stratagem_planner::Planner;
use stratagem_rules::pattern::Limits;
use stratagem_search::Report;
use stratagem_search::endgame::Dtm;

use super::MoveChooser;
use super::shares::MOST_PLANNING_NODES;
use crate::{Decision, Mode, Note, Source};

/// In centipawns: a move of the named plan is sound if it falls no further short of the best.
pub(super) const FOLLOWING_BONUS: i32 = 30;
/// A mate in so few moves is lesson enough.
const SHORT_MATE: i32 = 4;

impl MoveChooser<'_> {
    /// The moves that the named plan could go on with.
    pub(super) fn parts_of_named_plan(&self) -> Vec<PlanPart> {
        let coaching = &self.book.coaching;
        let Some(Ok(plan)) = self.settings.plan.as_deref().map(|it| coaching.plan_named(it)) else {
            return Vec::new();
        };
        let sight = Sight::new(coaching, self.position, &Limits::of(&self.budget));
        sight
            .candidate(plan, self.position.turn())
            .map(|it| sight.parts(&it, self.position))
            .unwrap_or_default()
    }

    /// In an explanation, advice has its way wherever search agrees that its move keeps the result.
    pub(super) fn confirm_advice(&mut self, advice: &Narration, best: &Report) -> Option<Decision> {
        (advice.is_advice && self.tests_reasons && !is_short_mate(best)).then_some(())?;
        let audit = self.audit(advice.chosen(), best)?;
        trial::keeps_result(&best.into(), &(&audit).into()).then(|| Decision {
            report: Some(audit),
            ..Decision::new(advice.clone(), Source::Plan)
        })
    }

    /// The advice that allows one of some moves, if there is any.
    pub(super) fn advice_among(&mut self, moves: &[Move]) -> Option<Narration> {
        let (budget, started) = (self.whole_share(MOST_PLANNING_NODES).share(50), Instant::now());
        let (analysis, nodes) =
            Planner::new(self.book, self.scripts, self.position, budget).among(moves).advise();
        self.charge_planning(nodes, started);
        narrate(self.book, &analysis?).into_iter().next()
    }

    /// A table's move teaches nothing, so the advice that keeps the result is told beside it.
    pub(super) fn add_lesson(&mut self, decision: &mut Decision) {
        let is_wanted = self.tests_reasons
            && self.settings.mode == Mode::Hybrid
            && decision.source == Source::Table;
        if !is_wanted || decision.report.as_ref().is_some_and(is_short_mate) {
            return;
        }
        let chosen = decision.narration.chosen();
        let advice = self
            .advice_among(&self.choices.clone())
            .filter(|it| self.keeps_result(it.chosen(), chosen));
        decision.notes.extend(advice.map(|it| Note::Lesson(Box::new(it))));
    }

    fn keeps_result(&mut self, advised: Move, best: Move) -> bool {
        let mut budget = self.whole_share(u64::MAX);
        let rated = self.settings.tablebases.tables.probe_moves(
            self.position.chess(),
            &[advised, best],
            &mut budget,
        );
        self.charge_search(budget.spent());
        let results =
            rated.ok().flatten().into_iter().flatten().map(|(_, verdict)| verdict.cmp(&Dtm::Draw));
        matches!(results.collect::<Vec<_>>()[..], [one, other] if one == other && one.is_ge())
    }
}

fn is_short_mate(report: &Report) -> bool {
    report.score.mate().is_some_and(|moves| moves.abs() <= SHORT_MATE)
}

//! The advice that applies in an elementary ending, as a plan of one move.

use stratagem_core::Position;
use stratagem_planner::Planner;

use super::sight::Way;
use super::trial::{self, Trial};
use super::{Leg, Purpose, TriedPlan};
use crate::evidence::Look;
use crate::reasons::Reasoner;
use crate::{english, narrate};

const MOST_NODES: u64 = 20_000;
const PERCENT: u32 = 30;

/// Only if the judge agrees that its move keeps the result.
pub(super) fn as_plan(
    reasoner: &mut Reasoner,
    position: &Position,
    best: &Look,
) -> Option<TriedPlan> {
    let budget = reasoner.evidence.budget.share(PERCENT).at_most(MOST_NODES);
    let (analysis, nodes) =
        Planner::new(reasoner.book, reasoner.scripts, position, budget).advise();
    reasoner.evidence.budget.charge(nodes);
    reasoner.evidence.planner_nodes += nodes;
    let advice = narrate(reasoner.book, &analysis?).swap_remove(0);
    let (played, aim) = (advice.chosen(), advice.aim?);
    let own =
        reasoner.evidence.of(position, played).filter(|own| trial::keeps_result(best, own))?;
    let way = Way { squares: Vec::new(), legs: vec![Leg::of(played, true)] };
    let purpose =
        Purpose::Aim { title: english::assessment::NEXT_STEP.to_owned(), aim: aim.words? };
    let trial = Trial::of_line(way, position, advice.line, own.score);
    Some(TriedPlan {
        idea: english::plan::idea(&advice.idea),
        ..TriedPlan::new(aim.theme, purpose, trial)
    })
}

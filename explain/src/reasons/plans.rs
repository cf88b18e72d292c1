//! `positional`, by the plans of an assessment: the one that a quiet move serves, or that an error spoils.

use shakmaty::Move;
use stratagem_core::Position;
use stratagem_rules::CoachedPlan;

use super::errors::Error;
use super::{Detail, Kind, Reason, Reasoner, Subject};
use crate::assess::PlanPart;
use crate::assess::sight::{Candidate, Sight};
use crate::assess::trial::bears_out;
use crate::evidence::{Look, played_out};

/// For a plan that the user has asked for, and for a method that theory has for an ending.
const FOLLOWED_WEIGHT: i32 = 130;
const METHOD_WEIGHT: i32 = 105;
/// For a structure's plan: its key move, and a move on the way to that.
const KEY_WEIGHT: i32 = 58;
const STEP_WEIGHT: i32 = 47;
/// The plans that need no structure mostly say what other reasons say better.
const GENERAL_WEIGHT: i32 = 22;
const SPOILING_WEIGHT: i32 = 45;
/// In plies: a line bears a plan out if it makes the key move so soon.
const HORIZON: usize = 11;

impl<'a> Reasoner<'a, '_> {
    fn sight(&self, position: &Position) -> Sight<'a> {
        Sight::new(&self.book.coaching, position, &self.limits())
    }
}

/// Whether a line makes a plan's key move.
fn carries_out(look: &Look, candidate: &Candidate) -> bool {
    let is_key = |made: &Move| candidate.ways.iter().any(|way| way.key().ends_with(*made));
    look.line.iter().take(HORIZON).step_by(2).any(is_key)
}

pub(super) fn served(reasoner: &Reasoner, subject: &Subject) -> Option<Reason> {
    let reason = |weight, part| subject.reason(Kind::Positional, &[], weight, Detail::Plan(part));
    if let Some(part) = subject.plan.and_then(|it| it.followed.clone()) {
        return Some(reason(FOLLOWED_WEIGHT, part));
    }
    // In play there is no time for it, and advice has its own words.
    let is_wanted = reasoner.evidence.has_judge() && !subject.plan.is_some_and(|it| it.is_advice);
    let sight = is_wanted.then(|| reasoner.sight(subject.position))?;
    let weighed = |candidate: &Candidate| {
        let part = sight
            .parts(candidate, subject.position)
            .into_iter()
            .find(|it| it.played == subject.played)?;
        Some(reason(weight(candidate, &part, subject.look)?, part))
    };
    sight
        .candidates(subject.position.turn(), |_| true)
        .iter()
        .rev()
        .filter_map(weighed)
        .max_by_key(|it| it.weight)
}

/// Whether a plan has said what a feature would.
pub(super) fn covers(plan: &Reason, other: &Reason) -> bool {
    matches!((&plan.detail, &other.detail), (Detail::Plan(part), Detail::Feature(phrase))
        if plan.weight > GENERAL_WEIGHT && phrase.theme == part.theme)
}

/// Where the move that is prepared is the plan's next, they are one reason in the plan's words.
pub(super) fn joined(plan: Option<Reason>, mut preparations: Vec<Reason>) -> Vec<Reason> {
    let Some(mut plan) = plan else { return preparations };
    if let Detail::Plan(PlanPart { rest: Some(rest), .. }) = &plan.detail
        && plan.weight > GENERAL_WEIGHT
        && let Some(index) =
            preparations.iter().position(|it| rest.path[1..].contains(&it.line[0].to()))
    {
        Reason { kind: plan.kind, line: plan.line, .. } = preparations.remove(index);
    }
    preparations.push(plan);
    preparations
}

/// None unless the best line goes on to the key move, or a structure's own pawn is on its way there.
fn weight(candidate: &Candidate, part: &PlanPart, look: &Look) -> Option<i32> {
    let is_committed = part.is_keys_own
        && part.played.role() == shakmaty::Role::Pawn
        && candidate.structure.is_some();
    (carries_out(look, candidate) || is_committed).then_some(())?;
    Some(match (candidate.plan.result, candidate.structure) {
        (Some(result), _) => bears_out(look.score, result).then_some(METHOD_WEIGHT)?,
        // "The key move of a better square" says nothing.
        (_, None) => part.rest.is_some().then_some(GENERAL_WEIGHT)?,
        _ if part.rest.is_none() => KEY_WEIGHT,
        _ => STEP_WEIGHT,
    })
}

impl Error<'_> {
    /// A plan that the best line carries out, and that no longer applies after the error and its answer.
    pub(super) fn spoilt_plan(&self, reasoner: &Reasoner) -> Option<Reason> {
        let (side, line) = (self.position.turn(), &self.played.line);
        let sight = reasoner.sight(self.position);
        let later = [1, 2].map(|plies| {
            reasoner.sight(&played_out(self.position, &line[..plies.min(line.len())]))
        });
        let is_special =
            |plan: &CoachedPlan| !plan.setting.structures.is_empty() || plan.result.is_some();
        let is_spoilt = |it: &Candidate| {
            carries_out(&self.best, it)
                && !carries_out(&self.played, it)
                && it.plan.result.is_none_or(|result| bears_out(self.best.score, result))
                && later.iter().all(|sight| sight.candidate(it.plan, side).is_none())
        };
        let candidate = sight.candidates(side, is_special).into_iter().find(is_spoilt)?;
        let part = sight.parts(&candidate, self.position).into_iter().next()?;
        let part = PlanPart { rest: Some(candidate.ways[0].key().clone()), ..part };
        Some(self.reason(Kind::Positional, &[], SPOILING_WEIGHT, Detail::SpoiltPlan(part)))
    }
}

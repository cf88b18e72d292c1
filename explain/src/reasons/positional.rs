//! `positional`: a feature that the move brings, that lasts, and that sets the move apart.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::exchange;
use stratagem_core::notation::origin;
use stratagem_rules::ReasonKind;

use super::matching::followed;
use super::{Detail, Kind, Phrase, Reason, Reasoner, Subject};
use crate::evidence::Look;
use crate::narrate::PlanIdea;

/// In centipawns.
const CLEARLY_WORSE: i32 = 60;
/// For a plan with a motif, or one that the best line goes on with.
const PLAN_WEIGHT: i32 = 42;
/// A quiet rule, advice or a script has chosen the move for its aim and for nothing else.
const MOTIVE_WEIGHT: i32 = 140;
const ASSET_WEIGHT: i32 = 20;
/// Where only the planner has looked, its aim is better than nothing.
const LAST_RESORT_WEIGHT: i32 = 10;

pub(super) fn features(
    reasoner: &mut Reasoner,
    subject: &Subject,
    second: Option<&Look>,
) -> Vec<Reason> {
    // A piece that is lost at once gains nothing by where it stood.
    let is_lost = |reply: &Move| {
        reply.to() == subject.played.to() && exchange::of_legal(subject.after.board(), *reply) > 0
    };
    if subject.look.line.get(1).is_some_and(is_lost)
        && !subject.position.chess().is_check()
        && subject.played.role() != Role::Pawn
    {
        return Vec::new();
    }
    let worse = second.filter(|it| {
        subject.look.clamped_score() - it.clamped_score() >= CLEARLY_WORSE
            && !subject.position.chess().is_check()
    });
    let boards = worse.map(|it| reasoner.boards(subject.position, &it.line, 1));
    let shared = boards.map(|it| it.phrases(ReasonKind::Positional, None)).unwrap_or_default();
    let is_shared =
        |own: &Phrase| shared.iter().any(|it| it.rule == own.rule && it.squares == own.squares);
    let own = subject
        .boards
        .phrases(ReasonKind::Positional, None)
        .into_iter()
        .filter(|it| !is_shared(it));
    own.map(|it| subject.reason(Kind::Positional, &[], it.weight, Detail::Feature(it))).collect()
}

/// The aim of the plan that proposed the move.
pub(super) fn aim(subject: &Subject) -> Option<Reason> {
    let (aim, line) = (subject.plan?.aim.as_ref()?, &subject.look.line);
    let is_carried_on = |ply: usize| {
        aim.pieces.into_iter().any(|it| followed(it, &line[..ply]) == Some(origin(line[ply])))
    };
    let is_borne_out = aim.is_lasting && line.len() > 2 && is_carried_on(2);
    let weight = match aim {
        _ if aim.is_hope && subject.look.depth > 0 => return None,
        _ if aim.is_motive => MOTIVE_WEIGHT,
        _ if aim.has_motif || (is_borne_out && subject.look.depth == 0) => PLAN_WEIGHT,
        _ if subject.look.depth == 0 => LAST_RESORT_WEIGHT,
        _ => return None,
    };
    Some(subject.reason(Kind::Positional, &[], weight, Detail::Aim(aim.clone())))
}

/// What the planner's expected line gains, where no search has looked.
pub(super) fn asset(subject: &Subject) -> Option<Reason> {
    let words =
        subject.plan.filter(|_| subject.look.depth == 0)?.idea.iter().find_map(|idea| match idea {
            PlanIdea::Asset { words, .. } => Some(words.clone()),
            PlanIdea::Reason { .. } => None,
        });
    Some(subject.reason(Kind::Positional, &subject.look.line, ASSET_WEIGHT, Detail::Asset(words?)))
}

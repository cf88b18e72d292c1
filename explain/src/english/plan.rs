//! A plan in words: its idea, its steps, and how far it has come.

use stratagem_core::notation::{
    destination, numbered, numbered_line, role_name, side_name, unnumbered, victim_square,
};
use stratagem_planner::Failure;
use stratagem_rules::piece_name;

use shakmaty::Position as _;

use super::capitalised;
use crate::narrate::{
    NarratedStep, Phase, PlanIdea, PlanProgress, Replies, ReplyStanding, TheirMove,
};

pub fn idea(ideas: &[PlanIdea]) -> Option<String> {
    let sentence = |idea: &PlanIdea| match idea {
        PlanIdea::Reason { words, obstacles } if obstacles.is_empty() => capitalised(words),
        PlanIdea::Reason { words, obstacles } => {
            format!("{} But {}.", capitalised(words), obstacles.join(", and "))
        }
        PlanIdea::Asset { side, words } => {
            format!("The line below leaves {} with {words}.", side_name(*side))
        }
    };
    (!ideas.is_empty()).then(|| ideas.iter().map(sentence).collect::<Vec<_>>().join(" "))
}

/// What the move does, and what the opponent can try.
pub fn step(step: &NarratedStep) -> String {
    let replies = step.replies.as_ref().map(|it| replies(step, it)).unwrap_or_default();
    format!("{}. {replies}", deed(step)).trim_end().to_owned()
}

/// A rule's words for a move, with what anyone can see that it does and they leave out.
pub fn deed(step: &NarratedStep) -> String {
    let NarratedStep { position, chosen, words, .. } = step;
    let after = position.play(*chosen);
    let victim =
        victim_square(*chosen).map(|square| (square, piece_name(position.board(), square)));
    let check = if after.chess().is_check() { " with check" } else { "" };
    let (mut deed, is_only_capture) = match (victim, words, chosen.promotion()) {
        (Some((square, victim)), Some(words), _)
            if !words.named.contains(square) && !chosen.is_en_passant() =>
        {
            (format!("takes {victim}, and {}", words.text), false)
        }
        (_, Some(words), _) => (words.text.clone(), false),
        (Some((_, victim)), ..) => (format!("takes {victim}{check}"), true),
        (.., Some(role)) => (format!("makes a {}{check}", role_name(role)), false),
        _ if !check.is_empty() => ("gives check".to_owned(), false),
        _ if chosen.is_castle() => ("castles".to_owned(), false),
        _ => {
            (format!("brings the {} to {}", role_name(chosen.role()), destination(*chosen)), false)
        }
    };
    if step.answers_all && is_only_capture {
        deed += ", wherever the king went";
    }
    if let Some(((first, moves), passed)) = step.mate_threat.zip(after.pass()) {
        let length = if moves == 1 { String::new() } else { format!(" with mate in {moves}") };
        deed += &format!(", and threatens {}{length}", unnumbered(passed.chess(), first));
    }
    deed
}

fn replies(step: &NarratedStep, Replies { main, standing, others }: &Replies) -> String {
    let after = step.position.play(step.chosen);
    let main = numbered(after.chess(), *main);
    let lead = match standing {
        _ if after.legal_moves().len() == 1 => return format!("{main} is the only move."),
        ReplyStanding::Best => "Then",
        ReplyStanding::Zugzwang => "Every move now loses something:",
        ReplyStanding::Likely => "Then perhaps",
        ReplyStanding::Sample => "Then, say,",
    };
    let others: Vec<String> = others.iter().map(|it| numbered_line(after.chess(), it)).collect();
    match others.is_empty() {
        true => format!("{lead} {main}."),
        false => format!("{lead} {main} (or {}).", others.join(", or ")),
    }
}

pub fn progress(progress: &PlanProgress) -> Option<String> {
    let PlanProgress { aim, moves, start: (position, first), .. } = progress;
    let first = numbered(position.chess(), *first);
    let fate = match (progress.phase, &progress.failure) {
        (Phase::Begins, _) => return None,
        (Phase::Continues, _) => {
            return Some(format!(
                "The plan began with {first}, and this is its move number {moves}."
            ));
        }
        (Phase::Succeeds, _) if progress.is_own => {
            return Some(format!("The plan began with {first}, and has taken {moves} moves."));
        }
        (Phase::Succeeds, _) => "has succeeded".to_owned(),
        (_, Some((failure, words))) => format!("has failed: {}", cause(*failure, words.as_deref())),
        (Phase::Waits, _) => format!("waits after {moves} moves"),
        _ => "is overtaken by other play".to_owned(),
    };
    Some(format!("The plan to {aim}, begun with {first}, {fate}."))
}

fn cause(failure: Failure, words: Option<&str>) -> String {
    match failure {
        Failure::Captured(Some(role), square) => {
            format!("the {} was taken on {square}", role_name(role))
        }
        Failure::Captured(None, square) => format!("one of its pieces was taken on {square}"),
        Failure::Condition => words.unwrap_or("what it rested on has changed").to_owned(),
        Failure::UnexpectedReply => "it counted on another reply".to_owned(),
    }
}

pub fn their_plan(TheirMove { position, chosen, aim, words, is_under_way }: &TheirMove) -> String {
    let intention = if *is_under_way { "can go on with the plan" } else { "could aim" };
    let words = words.as_ref().map(|words| format!(", which {words}")).unwrap_or_default();
    format!(
        "{} {intention} to {aim}: {}{words}.",
        side_name(position.turn()),
        unnumbered(position.chess(), *chosen)
    )
}

//! How a game went, in a few sentences.

use shakmaty::Position as _;
use stratagem_core::notation::{numbered, side_name};
use stratagem_core::pgn::glyph_sign;

use super::material::{Mood, result};
use super::reason;
use crate::reasons::{Detail, Reason};
use crate::review::story::{Outcome, Story, Stretch};

pub fn text(Story { opening, stretches, outcome }: &Story) -> String {
    let opening = opening.iter().map(|it| format!("Opening: {it}."));
    opening
        .chain(stretches.iter().map(stretch))
        .chain(decision(outcome))
        .collect::<Vec<_>>()
        .join(" ")
}

fn stretch(Stretch { title, start, is_ending, .. }: &Stretch) -> String {
    let kind = if *is_ending { "ending" } else { "structure" };
    format!("The {kind} from move {}: {title}.", start.chess().fullmoves())
}

fn decision(outcome: &Outcome) -> Option<String> {
    Some(match outcome {
        Outcome::Decided { position, played, glyph, reason } => {
            let name =
                numbered(position.chess(), *played) + &glyph.map(glyph_sign).unwrap_or_default();
            format!(
                "The game turned on {name}{}.",
                reason.map(|it| format!(", which {}", briefly(it))).unwrap_or_default()
            )
        }
        Outcome::Slipped { position, loser } => {
            format!(
                "No single mistake decided it: {} lost ground step by step, and was lost by move {}.",
                side_name(*loser),
                position.chess().fullmoves()
            )
        }
        Outcome::Open { chance: Some((position, played)) } => {
            format!(
                "{} was winning until {}, and at the end neither side was.",
                side_name(position.turn()),
                numbered(position.chess(), *played)
            )
        }
        Outcome::Open { chance: None } => {
            "Neither side had a winning position at the end.".to_owned()
        }
        Outcome::Unchanged => return None,
    })
}

/// The move's own paragraph has the line.
fn briefly(own: &Reason) -> String {
    match &own.detail {
        Detail::Punishment { refutation, .. } => result(refutation, Mood::Does),
        Detail::Other(other) if own.kind == crate::reasons::Kind::Misses => {
            format!("misses {}", numbered(other[0].position.chess(), other[0].played))
        }
        _ => reason(own),
    }
}

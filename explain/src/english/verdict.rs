//! The opening of an explanation: the move, the verdict on it, and its reasons.

use shakmaty::Move;
use stratagem_core::notation::{numbered, numbered_line, side_name};
use stratagem_core::pgn::glyph_sign;
use stratagem_core::{Position, exchange};

use super::reasons::{reason, with_move};
use super::{lines, notes};
use crate::evidence::Comparison;
use crate::reasons::{Detail, Kind, Reason, Reasoning, Soundness, is_hopeless, is_means};
use crate::scale::{Judgement, Standing};
use crate::{Decision, Source};

/// In centipawns from zero.
const DRAWN: i32 = 12;
/// In centipawns: a good move that falls short by less is as good as the best.
const NOTICEABLE: i32 = 25;
/// In plies, of a line with no point to end at.
const SHOWN_PLIES: usize = 4;

pub fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Lost => "lost",
        Standing::Worse => "worse",
        Standing::Level => "level",
        Standing::Better => "better",
        Standing::Winning => "winning",
    }
}

pub fn opening(position: &Position, decision: &Decision) -> String {
    let (reasoning, played) = (&decision.reasoning, decision.narration.chosen());
    let is_offer = decision.narration.motifs.iter().any(|motif| motif == "sacrifice");
    let is_find = is_offer && reasoning.reasons.first().is_some_and(is_sound_sacrifice);
    let name = numbered(position.chess(), played);
    let motive = reasoning.reasons.first().filter(|it| it.is_motive());
    let opening = match (decision.origin(), decision.narration.goal.as_ref().zip(motive)) {
        (Some(note), _) => notes::note(position, decision, note).1,
        (_, Some((goal, motive))) => format!("The goal is to {goal}: {name} {}.", reason(motive)),
        _ => paragraph(position, played, reasoning, is_find, decision.source == Source::User),
    };
    // Whatever is called best is then so only among these.
    if decision.is_restricted { format!("Among the moves allowed: {opening}") } else { opening }
}

fn is_sound_sacrifice(reason: &Reason) -> bool {
    match &reason.detail {
        Detail::Offer(offer) => offer.soundness == Soundness::Refuted,
        _ => matches!(reason.kind, Kind::Mates | Kind::Wins | Kind::Draws),
    }
}

/// A move that was asked about gets its verdict first.
pub fn paragraph(
    position: &Position,
    played: Move,
    reasoning: &Reasoning,
    is_find: bool,
    is_asked: bool,
) -> String {
    let glyph = reasoning.judgement().and_then(Judgement::glyph).or(is_find.then_some(1));
    let name = numbered(position.chess(), played) + &glyph.map(glyph_sign).unwrap_or_default();
    let compared = reasoning.comparison.as_ref().filter(|_| is_asked || reasoning.better.is_some());
    let verdict = compared.map(|it| verdict(position, it, reasoning.better.is_some()));
    let cost = reasoning.cost.as_ref().map(|it| {
        let lead = if reasoning.reasons.is_empty() { "It" } else { "Even so, it" };
        format!(" {lead} {}, and nothing does better.", lines::failure(it))
    });
    let outlook = cost.or_else(|| hopelessness(position, reasoning)).unwrap_or_default();
    let Some((first, rest)) = reasoning.reasons.split_first() else {
        let none = if outlook.is_empty() { without_reason(position, reasoning) } else { outlook };
        return format!("{name} {}.{none}", verdict.unwrap_or_else(|| "is the choice".to_owned()));
    };
    let lead = verdict.map_or_else(|| name.clone(), |verdict| format!("{name} {verdict}. It"));
    if let Some(means) = rest.first().filter(|it| is_means(first, it)) {
        return format!("{lead} {}, and so {}.{outlook}", reason(means), reason(first));
    }
    let is_feature = |it: &Reason| matches!(it.detail, Detail::Feature(_));
    let sentence = |(index, it): (usize, &Reason)| match (index, &it.detail) {
        (0, _) if is_feature(first) && is_feature(it) => format!(", and {}", reason(it)),
        (_, Detail::OnlyMove { .. } | Detail::OnlyLegalMove) => format!(". It {}", reason(it)),
        (1, _) if !(is_feature(first) && is_feature(&rest[0])) => {
            format!(". And it {}", reason(it))
        }
        _ => format!(". It also {}", reason(it)).replacen("also is ", "is also ", 1),
    };
    format!(
        "{lead} {}{}.{outlook}",
        reason(first),
        rest.iter().enumerate().map(sentence).collect::<String>()
    )
}

/// For a sound move in a lost game, where that is the first thing to know.
fn hopelessness(position: &Position, reasoning: &Reasoning) -> Option<String> {
    let (best, side) = (&reasoning.comparison.as_ref()?.best, side_name(position.turn()));
    Some(match Some(best).filter(|it| is_hopeless(it))?.score.mate() {
        _ if reasoning.better.is_some() && reasoning.reasons.is_empty() => {
            format!(" It only hastens the end, for {side} is lost in any case.")
        }
        _ if reasoning.better.is_some() => format!(" {side} was lost in any case."),
        Some(moves) => format!(" Nothing saves {side}, who is mated in {} at best.", -moves),
        None if exchange::balance(position.board(), position.turn()) < -2 => {
            format!(" Whatever is played, {side} is too far behind in material.")
        }
        None => format!(" Whatever is played, {side} is lost."),
    })
}

fn without_reason(position: &Position, reasoning: &Reasoning) -> String {
    let line = reasoning.comparison.as_ref().map_or(&[][..], |it| &it.played.line);
    match reasoning.better.is_some() && line.len() > 1 {
        true => {
            let line = numbered_line(
                position.play(line[0]).chess(),
                &line[1..line.len().min(SHOWN_PLIES + 1)],
            );
            format!(" No clear reason stands out, but play may go on {line}.")
        }
        false => " No clear reason stands out.".to_owned(),
    }
}

fn verdict(position: &Position, comparison: &Comparison, is_at_fault: bool) -> String {
    let name = match comparison.judgement() {
        Judgement::Best | Judgement::Good if is_at_fault => {
            return "does not change the result".to_owned();
        }
        Judgement::Best => return "is best".to_owned(),
        Judgement::Good => return "is good".to_owned(),
        Judgement::Inaccuracy => "an inaccuracy",
        Judgement::Mistake => "a mistake",
        Judgement::Blunder => "a blunder",
    };
    // An inaccuracy that crosses a border of the scale has not changed much.
    let change = change(position, comparison)
        .filter(|_| comparison.judgement() > Judgement::Inaccuracy)
        .map(|change| format!(" that {change}"));
    format!("is {name}{}", change.unwrap_or_default())
}

fn change(position: &Position, Comparison { best, played }: &Comparison) -> Option<String> {
    use Standing::*;
    let (side, is_drawn) = (side_name(position.turn()), |it: i32| it.abs() <= DRAWN);
    let is_ending = position.board().occupied().count() <= 12;
    let is_over = position.play(played.line[0]).ending().is_some();
    Some(match (Standing::of(best.score), Standing::of(played.score)) {
        (from, to) if from == to => return None,
        (Winning, Level) if is_drawn(played.score.0) && (is_ending || is_over) => {
            "turns a win into a draw".to_owned()
        }
        (Level, Lost) if is_drawn(best.score.0) && is_ending => {
            "turns a draw into a loss".to_owned()
        }
        (Winning, Level) => "throws the win away".to_owned(),
        (Winning, Better) => "gives up much of the advantage".to_owned(),
        (Better, Level) => "gives up the advantage".to_owned(),
        (from @ (Winning | Better), to) => {
            format!("takes {side} from {} to {}", standing(from), standing(to))
        }
        (_, Lost) => format!("gives {side} a losing position"),
        (_, to) => format!("leaves {side} {}", standing(to)),
    })
}

/// The better move with its reason, unless a reason has named it.
pub fn better(position: &Position, reasoning: &Reasoning) -> Option<String> {
    let Comparison { best, played } = reasoning.comparison.as_ref()?;
    let name = numbered(position.chess(), best.line[0]);
    let Some(reasons) = &reasoning.better else {
        return (best.clamped_score() - played.clamped_score() >= NOTICEABLE)
            .then(|| format!("{name}, by a little."));
    };
    let is_named = reasoning.reasons.iter().any(|it| it.kind == Kind::Misses);
    (!is_named).then(|| if reasons.is_empty() { name } else { with_move(reasons) } + ".")
}

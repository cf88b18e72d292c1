//! `forced`: why the other moves fail.

use shakmaty::{Move, Position as _};
use stratagem_core::{Position, exchange};

use super::gains::{is_drawn, opening_of};
use super::{Detail, Kind, Reason, Reasoner, Subject, points};
use crate::evidence::{Combination, Look};
use crate::scale::{Standing, chances};

/// The next best move must lose so many centipawns, and so many points of winning chances.
const FAILING_LOSS: i32 = 90;
const FAILING_POINTS: f64 = 9.0;
/// In centipawns.
const MOST_FOR_A_PAWN: i32 = 350;
const ONLY_LEGAL_WEIGHT: i32 = 500;
const EVASION_WEIGHT: i32 = 150;
const WEIGHT: i32 = 45;
const LONGEST_REFUTATION: usize = 8;
const LONGEST_COST: usize = 4;
const SHOWN_PLIES: usize = 2;

pub(super) fn second_best(reasoner: &mut Reasoner, subject: &Subject) -> Option<Look> {
    let mut others = subject.position.legal_moves();
    others.retain(|legal| *legal != subject.played);
    reasoner.evidence.best_of(subject.position, &others)
}

fn fails(subject: &Subject, other: &Look) -> bool {
    subject.look.clamped_score() - other.clamped_score() >= FAILING_LOSS
        && chances(subject.look.score) - chances(other.score) >= FAILING_POINTS
}

pub(super) fn only_move(
    reasoner: &mut Reasoner,
    subject: &Subject,
    second: Option<&Look>,
    threat: Option<&Combination>,
) -> Option<Reason> {
    let Subject { position, played, look, .. } = *subject;
    if position.legal_moves().len() == 1 {
        return Some(subject.reason(Kind::Forced, &[], ONLY_LEGAL_WEIGHT, Detail::OnlyLegalMove));
    }
    let second = second.filter(|second| fails(subject, second))?;
    // A pawn does not account for a lost game.
    let is_cause = |it: &Combination| {
        it.size() > 1 || look.clamped_score() - second.clamped_score() < MOST_FOR_A_PAWN
    };
    let refutation = refutation(reasoner, subject, second).filter(is_cause);
    // That the others leave the capture or the threat undone goes without saying.
    let is_threat = |it: &Combination| threat.is_some_and(|threat| threat.line[0] == it.line[1]);
    let is_rival = second.line[0].to() == played.to();
    let is_plain = played.is_capture() || threat.is_some();
    if is_plain && !is_rival && (played.is_capture() || refutation.as_ref().is_none_or(is_threat)) {
        return None;
    }
    let standings = [look, second].map(|it| Standing::of(it.score));
    let failure = refutation.or_else(|| {
        (standings[0] != standings[1]).then(|| opening_of(position, &second.line, SHOWN_PLIES))
    })?;
    let weight = if position.chess().is_check() { EVASION_WEIGHT } else { WEIGHT };
    let line = failure.line.clone();
    let detail = Detail::OnlyMove { failure, standings, is_drawn: [look, second].map(is_drawn) };
    Some(subject.reason(Kind::Forced, &line, weight, detail))
}

/// What another move loses and ours does not.
fn refutation(reasoner: &mut Reasoner, subject: &Subject, other: &Look) -> Option<Combination> {
    let other = if other.score.mate().is_some() {
        reasoner.evidence.drawn_out(subject.position, other.clone())
    } else {
        other.clone()
    };
    let lost = Combination::forced(subject.position, &other, false)
        .filter(|it| it.line.len() <= LONGEST_REFUTATION)?;
    let mut lost = lost.beyond(Combination::lost(subject.position, subject.look))?;
    points::name(reasoner, &mut lost, 1);
    Some(lost)
}

/// The capture that seems to win most, if it loses instead.
pub(super) fn temptation(
    reasoner: &mut Reasoner,
    subject: &Subject,
    reasons: &[Reason],
) -> Option<Combination> {
    let gain = |legal: Move| exchange::of_legal(subject.position.board(), legal);
    let captures = subject.position.legal_moves().into_iter().filter(|it| it.is_capture());
    let capture =
        captures.max_by_key(|&it| gain(it)).filter(|&it| gain(it) > gain(subject.played).max(0))?;
    let is_told =
        reasons.iter().any(|it| it.kind == Kind::Forced && it.line.first() == Some(&capture));
    let look = reasoner
        .evidence
        .of(subject.position, capture)
        .filter(|it| !is_told && fails(subject, it))?;
    refutation(reasoner, subject, &look)
}

/// The piece or the game that the best move loses at once, unless it is given on purpose.
pub(super) fn cost(position: &Position, best: &Look, reasons: &[Reason]) -> Option<Combination> {
    let is_meant = reasons.iter().any(|it| {
        matches!(
            it.detail,
            Detail::Offer(_) | Detail::Gain { .. } | Detail::Trade { .. } | Detail::Draw(_)
        )
    });
    let is_bad = best.depth == 0 || Standing::of(best.score) < Standing::Level;
    Combination::lost(position, best)
        .filter(|it| is_bad && !is_meant && it.size() > 1 && it.line.len() <= LONGEST_COST)
}

//! Sacrifices, and pieces that only seem to hang: what happens if they are taken, each way.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::destination;
use stratagem_planner::Outcome;
use stratagem_rules::ReasonKind;

use super::gains::{is_drawn, opening_of};
use super::{Detail, Idea, Kind, Offer, Reason, Reasoner, Soundness, Subject, is_hopeless, points};
use crate::evidence::{Combination, Look, played_out};
use crate::scale::Standing;

const MOST_WAYS: usize = 3;
/// Of ours, on the way to what a sacrifice wins. With more, the line is one of many.
const MOST_QUIET_MOVES: usize = 1;
/// In plies from our move: so much is shown of a line in which nothing comes back.
const SHOWN_PLIES: usize = 5;
/// In centipawns: what should not be taken costs the taker so much.
const POISON: i32 = 70;
/// In centipawns: with a lower score, what is given is simply gone.
const LEAST_FOR_UNCLEAR: i32 = -120;
const FURTHEST_RETURN: usize = 7;
/// A piece that is given for good is the first thing that a reader asks about.
const SACRIFICE_WEIGHT: i32 = 300;
const PAWN_SACRIFICE_WEIGHT: i32 = 50;
const IMMUNITY_WEIGHT: i32 = 45;

/// What a capture of theirs seems to win, beyond what our move took.
fn price(subject: &Subject, capture: Move) -> i32 {
    exchange::of_legal(subject.after.board(), capture) - immediate_gain(subject.played)
}

/// The dearest thing that the move leaves to be taken or, if that is no offer, the piece that moves.
pub(super) fn offer(reasoner: &mut Reasoner, subject: &Subject) -> Option<Offer> {
    let (own, mut captures) = (destination(subject.played), subject.after.legal_moves());
    // A pawn that is left elsewhere is a matter for `defends`.
    let least = |it: &Move| if it.to() == own { 1 } else { 2 };
    captures.retain(|it| it.is_capture() && price(subject, *it) >= least(it));
    let dearest = captures.iter().max_by_key(|&&it| price(subject, it))?.to();
    [dearest].into_iter().chain((dearest != own).then_some(own)).find_map(|square| {
        let ways: Vec<Move> = captures.iter().copied().filter(|it| it.to() == square).collect();
        offer_to(reasoner, subject, &ways)
    })
}

/// `captures` are the ways of taking on one square.
fn offer_to(reasoner: &mut Reasoner, subject: &Subject, captures: &[Move]) -> Option<Offer> {
    let Subject { position, played, ref after, .. } = *subject;
    let square = captures.first()?.to();
    let look_at = |capture: &Move| {
        let look = reasoner.evidence.of(after, *capture)?.after(played);
        Some(reasoner.evidence.drawn_out(position, look))
    };
    let mut looks: Vec<Look> =
        captures.iter().take(MOST_WAYS).map(look_at).collect::<Option<_>>()?;
    looks.sort_by_key(|look| look.score);
    let acceptances: Vec<Combination> =
        looks.iter().map(|it| acceptance(reasoner, subject, it)).collect();
    let is_poisoned = looks[0].clamped_score() - subject.look.clamped_score() >= POISON;
    let soundness = soundness(&acceptances[0], &looks[0], is_poisoned);
    // A piece that was lost anyway is no offer, and neither is one side of a plain exchange.
    let was_hanging = square != destination(played) && exchange::loss(position.board(), square) > 0;
    let standing = Standing::of(subject.look.score);
    let least =
        if was_hanging || position.chess().is_check() { Standing::Level } else { Standing::Worse };
    let is_own = square == destination(played);
    let is_desperate = match soundness {
        _ if was_hanging && position.chess().is_check() => true,
        Soundness::Unclear => {
            !is_own
                || standing < least
                || subject.look.clamped_score() < LEAST_FOR_UNCLEAR
                || played.is_promotion()
                || is_drawn(subject.look)
                || position.board().queens().is_empty()
        }
        Soundness::Regained => was_hanging,
        // What is left elsewhere counts only if the line shows the return, or we stand better without it.
        _ if !is_own && acceptances[0].size() == 0 => standing < Standing::Better,
        _ => is_hopeless(subject.look),
    };
    let how = subject
        .boards
        .best(ReasonKind::Offers, Some(&Idea::new(after, looks[0].line[1], &[played])));
    let is_piece_for_pawn = immediate_gain(played) == 1 && played.role() != Role::Pawn;
    if is_desperate
        || (soundness == Soundness::Immune
            && (!is_own
                || played.is_capture() && acceptances[0].size() == 0 && !is_piece_for_pawn
                || played.role() == Role::Pawn && how.is_none()))
    {
        return None;
    }

    Some(Offer { square, acceptances, soundness, how })
}

fn acceptance(reasoner: &mut Reasoner, subject: &Subject, look: &Look) -> Combination {
    let (position, line) = (subject.position, &look.line);
    let is_followable = |it: &Combination| {
        let is_quiet = |&ply: &usize| {
            !it.line[ply].is_capture() && !played_out(position, &it.line[..=ply]).chess().is_check()
        };
        it.is_mate() || (2..it.line.len()).step_by(2).filter(is_quiet).count() <= MOST_QUIET_MOVES
    };
    if let Some(mut won) =
        Combination::won(position, look).filter(|it| it.line.len() > 2 && is_followable(it))
    {
        points::name(reasoner, &mut won, 2);
        return won;
    }
    let is_back = |&plies: &usize| net_gain(&opening_of(position, line, plies).line) >= 0;
    match (3..=line.len().min(FURTHEST_RETURN)).step_by(2).find(is_back) {
        Some(plies) => Combination { outcome: Outcome::Even, ..opening_of(position, line, plies) },
        None => {
            // A run of checks is followed to its end.
            let is_check = |&plies: &usize| played_out(position, &line[..plies]).chess().is_check();
            let checks = (3..=line.len()).step_by(2).take_while(is_check).last();
            opening_of(position, line, checks.map_or(0, |plies| plies + 2).max(SHOWN_PLIES))
        }
    }
}

/// Whether a piece or more is given, and does not come back with our next move.
pub fn is_sacrifice(line: &[Move]) -> bool {
    line.len() > 2 && net_gain(&line[..2]) < -1 && net_gain(&line[..3]) < 0
}

fn soundness(acceptance: &Combination, look: &Look, is_poisoned: bool) -> Soundness {
    let is_at_once =
        look.line.len() > 2 && look.line[2].is_capture() && net_gain(&look.line[..3]) >= 0;
    match acceptance.outcome {
        Outcome::Unknown if !is_poisoned && Standing::of(look.score) > Standing::Level => {
            Soundness::Compensated
        }
        Outcome::Unknown if !is_poisoned => Soundness::Unclear,
        Outcome::Even | Outcome::Wins(_) if is_at_once && acceptance.line.len() <= SHOWN_PLIES => {
            Soundness::Immune
        }
        Outcome::Even => Soundness::Regained,
        _ => Soundness::Refuted,
    }
}

pub(super) fn reason(subject: &Subject, offer: Offer) -> Reason {
    let line = offer.acceptances[0].line.clone();
    let weight = match offer.soundness {
        Soundness::Immune => IMMUNITY_WEIGHT + offer.how.as_ref().map_or(0, |how| how.weight),
        _ if price(subject, line[1]) > 1 || subject.played.is_capture() => SACRIFICE_WEIGHT,
        _ => PAWN_SACRIFICE_WEIGHT,
    };
    subject.reason(Kind::Positional, &line, weight, Detail::Offer(offer))
}

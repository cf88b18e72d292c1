//! `mates`, `wins`, `draws` and `trades`: what the move's own line brings.

use shakmaty::{Move, Position as _};
use stratagem_core::exchange::{self, balance, immediate_gain, net_gain};
use stratagem_core::{Ending, Position};
use stratagem_planner::{Claim, Outcome};
use stratagem_rules::ReasonKind;

use super::{Boards, Detail, Draw, Kind, Offer, Reason, Reasoner, Subject, forced, points};
use crate::Narration;
use crate::evidence::{Combination, Evidence, Look, played_out};

const MATE_WEIGHT: i32 = 10_000;
/// That a quiet move mates in so many plies says that it wins, and not how.
const DISTANT_MATE: usize = 16;
const DISTANT_MATE_WEIGHT: i32 = 48;
const DRAW_WEIGHT: i32 = 1_000;
/// What is taken or won outweighs any threat to as much.
const GAIN_WEIGHT: i32 = 100;
/// For a pawn, and for more.
const REMOTE_GAIN_WEIGHTS: [i32; 2] = [46, 100];
const TRADE_WEIGHT: i32 = 60;
/// In centipawns: a gain that comes later is the move's own only if the next best move is so much worse.
const OWN_GAIN_MARGIN: i32 = 50;
const OVERWHELMING: i32 = 800;
/// In centipawns: a line with a move that loses so much is not worth showing.
const SILLY_LOSS: i32 = 130;
/// In centipawns: with a score so far below zero, a lead in material is no gain.
const CLEARLY_BEHIND: i32 = 130;
/// In centipawns from zero.
const DRAWN: i32 = 5;
/// In plies. A draw by rule that lies further off is not the point of a move.
const FURTHEST_DRAW: usize = 14;
const LONGEST_PLAN: usize = 11;
const LONGEST_TRADE: usize = 6;
/// In plies after an exchange that gives up material.
const LONGEST_RETURN: usize = 3;

pub(super) fn gain(
    reasoner: &mut Reasoner,
    subject: &Subject,
    offer: Option<&Offer>,
) -> Option<Reason> {
    let planned = subject.plan.and_then(|plan| plan.combination(subject.position));
    let plan = subject.plan.filter(|plan| planned.is_some() && !plan.steps.is_empty());
    // With no idea to show, the judge's line is the surer one.
    let is_final = |it: &Combination| {
        plan.is_some_and(Narration::has_idea) || it.is_mate() || subject.look.depth == 0
    };
    let found = (planned.clone().filter(is_final))
        .or_else(|| searched_gain(reasoner, subject, offer.is_some()))
        .or(planned.filter(|_| plan.is_some()));
    if let Some(reason) = recapture(reasoner, subject, found.as_ref()) {
        return Some(reason);
    }
    let mut combination = found?;
    points::name(reasoner, &mut combination, 0);
    // Out of a check, a move that takes nothing is an evasion before all else.
    let is_evasion = subject.position.chess().is_check()
        && !subject.played.is_capture()
        && !combination.is_mate();
    // Where the score is far beyond the material, a quiet move is not played for a few pawns.
    let material =
        100 * (balance(subject.position.board(), subject.position.turn()) + combination.size());
    let is_trifle = immediate_gain(subject.played) == 0
        && subject.look.depth > 0
        && subject.look.clamped_score() > 3 * material.max(0) + OVERWHELMING;
    let has_plan = !is_evasion
        && !is_trifle
        && plan.is_some_and(|plan| is_worth_laying_out(subject, plan, &combination));
    if !has_plan && !combination.is_mate() && combination.line.len() % 2 == 0 {
        combination.line.pop_if(|reply| !reply.is_capture());
    }
    let (kind, weight) = match combination.is_mate() {
        true if !has_plan && is_distant_mate(&combination) => (Kind::Mates, DISTANT_MATE_WEIGHT),
        true => (Kind::Mates, MATE_WEIGHT),
        false if is_trifle => (Kind::Wins, REMOTE_GAIN_WEIGHTS[0]),
        false if is_evasion || (!has_plan && is_remote(&combination)) => (
            Kind::Wins,
            REMOTE_GAIN_WEIGHTS[usize::from(combination.size() > 1)] - i32::from(is_evasion),
        ),
        false => (Kind::Wins, capture_weight(subject, combination.size())),
    };
    let line = combination.line.clone();
    let acceptance = offer
        .map(|it| &it.acceptances[0])
        .filter(|it| !has_plan && it.size() > 0 && line.get(1) != it.line.get(1))
        .cloned();
    Some(subject.reason(kind, &line, weight, Detail::Gain { combination, has_plan, acceptance }))
}

/// A plan with an idea is, and so is any long line that only the planner has. Its patterns do not see
/// all that a capture en passant does.
fn is_worth_laying_out(subject: &Subject, plan: &Narration, gain: &Combination) -> bool {
    let is_long = gain.line.len() > 2 && (gain.is_mate() || subject.look.depth == 0);
    (plan.has_idea() || is_long) && (gain.is_mate() || !subject.played.is_en_passant())
}

fn is_distant_mate(Combination { start, line, .. }: &Combination) -> bool {
    line.len() > DISTANT_MATE
        && immediate_gain(line[0]) == 0
        && !start.play(line[0]).chess().is_check()
}

/// A capture of a piece leads whatever else the move does.
fn capture_weight(subject: &Subject, pawns: i32) -> i32 {
    let pawns = pawns.max(exchange::of_legal(subject.position.board(), subject.played));
    GAIN_WEIGHT * (pawns + 1) + if pawns > 1 { DRAW_WEIGHT } else { 0 }
}

/// Whether a gain begins so quietly and comes so late that the first move needs a reason of its own.
pub(super) fn is_remote(gain: &Combination) -> bool {
    let is_quiet =
        immediate_gain(gain.line[0]) == 0 && !gain.start.play(gain.line[0]).chess().is_check();
    let is_slight = gain.line.len() > LONGEST_TRADE || gain.size() == 1;
    is_quiet && is_slight && !gain.is_mate() && gain.points.iter().all(|it| it.index > 0)
}

/// Whether a gain is a tactic, rather than what a won position comes to in the end.
pub(super) fn is_within_sight(gain: &Combination) -> bool {
    gain.line.len() <= if gain.is_mate() { LONGEST_PLAN } else { LONGEST_TRADE + 1 }
        && !is_remote(gain)
}

/// Whether a gain begins with a quiet move whose point no rule has named, so that its threat says how it works.
pub(super) fn rests_on_threat(reason: &Reason) -> bool {
    let Detail::Gain { combination, has_plan: false, .. } = &reason.detail else { return false };
    immediate_gain(reason.played) == 0 && combination.points.iter().all(|it| it.index > 0)
}

/// Whether a reason is the threat by which a gain comes about, and says more than the gain's own line.
pub(crate) fn is_means(gain: &Reason, other: &Reason) -> bool {
    let Detail::Threat { threat, how } = &other.detail else { return false };
    let is_in_line =
        gain.line.get(2) == threat.line.first() && (how.is_none() || threat.line.len() > 2);
    rests_on_threat(gain) && !is_in_line
}

/// Whether nothing else about the move is worth a search.
pub(super) fn is_whole_point(reason: &Reason) -> bool {
    match &reason.detail {
        Detail::Gain { combination, .. } => {
            reason.weight > GAIN_WEIGHT && (combination.size() > 1 || combination.line.len() > 1)
        }
        detail => matches!(detail, Detail::Draw(_)),
    }
}

fn searched_gain(
    reasoner: &mut Reasoner,
    subject: &Subject,
    is_offered: bool,
) -> Option<Combination> {
    let Subject { position, look, played, .. } = *subject;
    let is_sharp = look.score.mate() > Some(0) || played.is_capture();
    let look =
        if is_sharp { reasoner.evidence.drawn_out(position, look.clone()) } else { look.clone() };
    let look = reasoner.evidence.confirmed(position, look);
    let gain = Combination::forced(position, &look, true)
        .or_else(|| known_sacrifice(reasoner, position, &look))
        .filter(|it| look.depth > 0 || it.line.len() == 1 && it.is_mate())
        .filter(|it| !is_bait(it, &look))?;
    let at_once = exchange::of_legal(position.board(), played);
    if gain.is_mate() || (at_once >= gain.size() && at_once > 1) {
        return Some(gain);
    }
    if gain.line.len() == 1 && at_once < gain.size() && !is_offered {
        return after_recapture(reasoner, subject);
    }
    let margin =
        forced::second_best(reasoner, subject).map(|it| look.clamped_score() - it.clamped_score());
    let is_forcing = immediate_gain(played) > 0 || subject.after.chess().is_check();
    let is_own = match gain.size() {
        ..=2 if gain.has_gift() => false,
        1 => margin.map_or(gain.line.len() == 1, |it| it >= OWN_GAIN_MARGIN),
        size => is_forcing || margin >= Some(OWN_GAIN_MARGIN) || (size > 2 && gain.line.len() <= 3),
    };
    is_own.then_some(gain)
}

/// Whether a gain that would put a side far ahead only accepts a sound sacrifice, and goes again further down the line.
fn is_bait(gain: &Combination, look: &Look) -> bool {
    let lead = balance(gain.start.board(), gain.start.turn()) + gain.size();
    !gain.is_mate() && lead > 1 && look.score.0 < -CLEARLY_BEHIND && net_gain(&look.line) <= 0
}

/// A sacrifice that a rule knows, and whose steps the line makes, is told to its gain though that takes quiet moves.
fn known_sacrifice(
    reasoner: &mut Reasoner,
    position: &Position,
    look: &Look,
) -> Option<Combination> {
    let gain = Combination::won_in_the_end(position, look)
        .filter(|it| it.size() > 1 && it.line.len() > 2 && net_gain(&it.line[..2]) < -1)?;
    let mut named = gain.clone();
    points::name(reasoner, &mut named, 0);
    named.points.first().is_some_and(|it| it.index == 0 && !it.is_plain()).then_some(gain)
}

/// A capture that can be taken back wins only what it wins when that is done.
fn after_recapture(reasoner: &mut Reasoner, subject: &Subject) -> Option<Combination> {
    let mut recaptures = subject.after.legal_moves();
    recaptures.retain(|it| it.to() == subject.played.to());
    let look = reasoner.evidence.best_of(&subject.after, &recaptures)?.after(subject.played);
    Combination::won(subject.position, &look)
        .filter(|it| (3..=LONGEST_TRADE + 1).contains(&it.line.len()))
}

/// With no last move to go by, a capture that levels the material is taken for one.
fn recapture(
    reasoner: &mut Reasoner,
    subject: &Subject,
    gain: Option<&Combination>,
) -> Option<Reason> {
    let Subject { position, played, .. } = *subject;
    let (size, taken) =
        (gain.map_or(0, Combination::size), exchange::of_legal(position.board(), played));
    let is_back = match position.last_move() {
        Some(last) => {
            last.is_capture()
                && last.to() == played.to()
                && immediate_gain(last) >= size
                && (taken > 0
                    || taken == 0
                        && subject.look.line.get(1).is_none_or(|it| it.to() != played.to()))
        }
        None => size > 0 && size == taken && balance(position.board(), position.turn()) + size == 0,
    };
    (played.is_capture() && is_back).then(|| {
        let how = settled_boards(reasoner, subject)
            .and_then(|(boards, _)| boards.best(ReasonKind::Trades, None));
        let detail = Detail::Recapture { is_known: position.last_move().is_some(), how };
        subject.reason(Kind::Trades, &[played], capture_weight(subject, size.max(1)), detail)
    })
}

/// The boards around an exchange, with its plies, unless the line leaves it hanging.
fn settled_boards<'a>(
    reasoner: &Reasoner<'a, '_>,
    subject: &Subject,
) -> Option<(Boards<'a>, usize)> {
    let Subject { position, played, look, .. } = *subject;
    let plies = look.line.iter().take_while(|it| it.to() == played.to()).count();
    let is_free = exchange::of_legal(position.board(), played) == immediate_gain(played);
    (plies > 1 || is_free).then(|| (reasoner.boards(position, &look.line, plies), plies))
}

/// For a capture that wins nothing that lasts.
pub(super) fn trade(reasoner: &mut Reasoner, subject: &Subject) -> Option<Reason> {
    let Subject { position, played, look, .. } = *subject;
    played.capture()?;
    let (boards, plies) = settled_boards(reasoner, subject).unzip();
    let how = boards.and_then(|it| it.best(ReasonKind::Trades, None));
    let line = &look.line[..plies.unwrap_or(1)];
    let is_given_up = net_gain(line) < 0;
    let weight = match exchange::of_legal(position.board(), played) {
        pawns @ 1.. if !is_given_up => capture_weight(subject, pawns),
        _ => TRADE_WEIGHT + how.as_ref().map_or(0, |how| how.weight),
    };
    let sequel = is_given_up.then(|| way_back(position, &look.line, line.len())).flatten();
    // What the first plies leave is not the outcome, if the line goes on to win material back.
    let how = how.filter(|_| sequel.is_none());
    Some(subject.reason(Kind::Trades, line, weight, Detail::Trade { how, sequel }))
}

/// The line as far as the capture that brings back most of what its first plies have given up.
fn way_back(position: &Position, line: &[Move], plies: usize) -> Option<Combination> {
    let given = net_gain(&line[..plies]);
    let ends = (plies + 1..=line.len().min(plies + LONGEST_RETURN)).filter(|it| it % 2 == 1);
    ends.map(|it| opening_of(position, line, it)).find(|it| 2 * net_gain(&it.line) >= given)
}

pub(super) fn draw(reasoner: &mut Reasoner, subject: &Subject) -> Option<Reason> {
    let Subject { position, look, .. } = *subject;
    let claimed = subject.plan.filter(|_| subject.claim() == Claim::Draw);
    let line = match claimed {
        Some(plan) => plan.line.clone(),
        None if is_drawn(look) && subject.after.chess().is_check() => {
            reasoner.evidence.drawn_out(position, look.clone()).line
        }
        None => Some(look.line.clone())
            .filter(|_| is_drawn(look) || subject.after.ending().is_some())?,
    };
    let is_behind = balance(position.board(), position.turn()) < 0;
    let is_wanted = |&(draw, plies): &(Draw, usize)| {
        claimed.is_some()
            || plies == 1
            || draw == Draw::PerpetualCheck
            || (draw != Draw::Repetition && is_behind)
    };
    let (draw, plies) =
        draw_by_rule(position, &line, 0).filter(is_wanted).or(claimed.map(|_| (Draw::Theory, 1)))?;
    Some(subject.reason(Kind::Draws, &line[..plies], DRAW_WEIGHT, Detail::Draw(draw)))
}

/// How a line ends in a draw, and after how many plies. `checker` is the first ply of the side that may check for ever.
pub(super) fn draw_by_rule(
    start: &Position,
    line: &[Move],
    checker: usize,
) -> Option<(Draw, usize)> {
    let (mut position, mut checks) = (start.clone(), 0);
    line.iter().take(FURTHEST_DRAW).zip(1..).find_map(|(&legal, plies)| {
        position = position.play(legal);
        if plies % 2 != checker {
            checks = if position.chess().is_check() { checks + 1 } else { 0 };
        }
        let is_perpetual = checks > 1;
        let draw = match position.ending() {
            Some(Ending::Stalemate) => Draw::Stalemate,
            Some(Ending::InsufficientMaterial) => Draw::InsufficientMaterial,
            Some(Ending::FiftyMoves) => Draw::FiftyMoves,
            _ if !position.repeatable_keys().contains(&position.key()) => return None,
            _ if is_perpetual => Draw::PerpetualCheck,
            _ => Draw::Repetition,
        };
        Some((draw, plies))
    })
}

pub(super) fn is_drawn(look: &Look) -> bool {
    look.depth > 0 && look.score.0.abs() <= DRAWN
}

/// Whether both sides play well in the planner's line after its first move. `look` is the judge's own.
pub fn is_sensible(
    evidence: &mut Evidence,
    position: &Position,
    line: &[Move],
    look: &Look,
) -> bool {
    let agreed = line.iter().zip(&look.line).take_while(|(own, other)| own == other).count();
    // A long way to a pawn is seldom the point, and there are too many moves in it to test.
    let is_short = line.len() <= if net_gain(line) > 1 { LONGEST_PLAN } else { LONGEST_TRADE };
    (is_short || agreed == line.len())
        && (agreed.max(1)..line.len()).all(|ply| {
            let before = played_out(position, &line[..ply]);
            let mut loss = || {
                Some(
                    evidence.best(&before)?.clamped_score()
                        - evidence.of(&before, line[ply])?.clamped_score(),
                )
            };
            before.legal_moves().len() == 1 || loss().is_none_or(|loss| loss < SILLY_LOSS)
        })
}

/// The first plies of a line in which nothing is won, ending where no exchange is under way.
pub(super) fn opening_of(start: &Position, line: &[Move], plies: usize) -> Combination {
    let is_settled = |&end: &usize| {
        line.get(end).is_none_or(|it| !it.is_capture() || it.to() != line[end - 1].to())
    };
    let end = (plies.min(line.len())..).find(is_settled).unwrap_or(line.len());
    Combination::new(start, &line[..end], Outcome::Unknown)
}

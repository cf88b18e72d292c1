//! `defends` and `threatens`: what a side would win if the other passed.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::Position;
use stratagem_core::exchange::{self, immediate_gain};
use stratagem_core::notation::{destination, origin};
use stratagem_planner::Outcome;
use stratagem_rules::ReasonKind;
use stratagem_rules::pattern::Threat;

use super::gains::{self, opening_of};
use super::matching::{followed, traced};
use super::{Answer, Detail, FOLLOWING_PART, Idea, Kind, Reason, Reasoner, Subject, points};
use crate::evidence::{Combination, Look, played_out};

/// In centipawns: what the pass must cost, for a threat to a pawn and for a greater one.
const LEAST_SWING: [i32; 2] = [55, 90];
const EVIDENT_SWING: i32 = 150;
const PIECE: i32 = 3;
const LONGEST_REFUTATION: usize = 6;
/// In centipawns: a capture that wins its exchange is a threat if it is so nearly the best move.
const CAPTURE_TOLERANCE: i32 = 60;
/// In centipawns: by so much the threatened move must now be worse than it would have been.
const LEAST_DIFFERENCE: i32 = 50;
const MOST_DEFENCE_WEIGHT: i32 = 900;
/// A threat that takes several moves can be met in many ways.
const MOST_INDIRECT_WEIGHT: i32 = 90;
const INDIRECT_PAWN_WEIGHT: i32 = 55;
const MOTIF_WEIGHT: i32 = 35;
/// A threat will be met, so it weighs far less than the gain itself.
const THREAT_WEIGHT: i32 = 35;
const THREAT_WEIGHT_PER_PAWN: i32 = 12;
const MOST_THREAT_WEIGHT: i32 = 130;
/// For a pawn that takes another quiet move to win.
const SLOW_THREAT_WEIGHT: i32 = 30;

/// The one threat finder: what the opponent wins after a pass by the side to move, whose best play is `look`.
/// A plain capture comes first, and then a combination that wins something else.
fn threats(reasoner: &mut Reasoner, position: &Position, look: &Look) -> Vec<Combination> {
    let passed = position.pass().filter(|_| position.ending().is_none());
    let Some((best, passed)) = passed.and_then(|it| Some((reasoner.evidence.best(&it)?, it)))
    else {
        return Vec::new();
    };
    // A piece that is lost even without the pass is threatened all the same.
    let is_hanging = |it: &Combination| it.line.len() <= 2 && it.size() > 1 && look.depth > 0;
    let mut found = match Combination::forced(&passed, &best, true).filter(is_hanging) {
        Some(hanging) => vec![hanging],
        None => gains_after_pass(reasoner, &passed, best, look),
    };
    found.iter_mut().for_each(|it| points::name(reasoner, it, 0));
    found
}

pub(super) fn threat(
    reasoner: &mut Reasoner,
    position: &Position,
    look: &Look,
) -> Option<Combination> {
    threats(reasoner, position, look).into_iter().next()
}

fn gains_after_pass(
    reasoner: &mut Reasoner,
    passed: &Position,
    best: Look,
    look: &Look,
) -> Vec<Combination> {
    let is_worth = |threat: &Look, pawns: i32| {
        let is_new_mate = threat.score.mate() > Some(0) && threat.score.0 + look.score.0 > 2;
        is_new_mate
            || threat.clamped_score() + look.clamped_score() >= LEAST_SWING[usize::from(pawns > 1)]
    };
    if !is_worth(&best, 1) {
        return Vec::new();
    }
    let best =
        if best.score.mate().is_some() { reasoner.evidence.drawn_out(passed, best) } else { best };
    let whole = Combination::forced(passed, &best, true).filter(|it| {
        it.line.len() <= longest(it)
            && (it.size() > 2 || !it.has_gift())
            && is_worth(&best, it.size())
    });
    // A plain capture says more than a longer way to a like gain.
    let gain = |legal: &Move| exchange::of_legal(passed.board(), *legal);
    let capture = passed.legal_moves().into_iter().max_by_key(|it| (gain(it), *it == best.line[0]));
    let is_plainer = |it: &Move| match &whole {
        Some(whole) => {
            // A pawn more that falls later hangs on the replies, which are one choice of many.
            let slack = i32::from(*it == whole.line[0] && whole.size() > 1);
            !whole.is_mate() && whole.line.len() > 2 && gain(it) + slack >= whole.size().min(PIECE)
        }
        None => gain(it) > 0,
    };
    let plain = capture.filter(is_plainer).and_then(|capture| {
        let own = reasoner.evidence.of(passed, capture)?;
        let is_near = own.clamped_score() + CAPTURE_TOLERANCE >= best.clamped_score()
            && is_worth(&own, gain(&capture));
        let is_good = is_near || own.clamped_score() + look.clamped_score() >= EVIDENT_SWING;
        let line = opening_of(passed, &own.line, 1).line;
        let line = if gain(&capture) < immediate_gain(capture) { &line[..] } else { &line[..1] };
        let pawns = exchange::net_gain(line);
        (is_good && pawns > 0)
            .then(|| Combination::new(passed, line, Outcome::Wins(pawns.unsigned_abs())))
    });
    let is_other = |whole: &Combination, plain: &Combination| {
        whole.size() > 1 && whole.line.iter().all(|it| it.to() != plain.line[0].to())
    };
    let whole = whole.filter(|whole| plain.as_ref().is_none_or(|plain| is_other(whole, plain)));
    plain.into_iter().chain(whole).collect()
}

/// In plies. A threat that takes longer is not what a player has in mind.
fn longest(threat: &Combination) -> usize {
    let first = threat.line[0];
    let is_forcing = first.is_capture() || threat.start.play(first).chess().is_check();
    match (threat.size(), is_forcing) {
        _ if threat.is_mate() => 11,
        (1, false) => 3,
        (1, true) | (_, false) => 5,
        _ => 7,
    }
}

pub(super) fn defence(
    reasoner: &mut Reasoner,
    subject: &Subject,
    threat: &Combination,
    lead: Option<&Reason>,
) -> Option<Reason> {
    let (first, after) = (threat.line[0], &subject.after);
    if lead.is_some_and(|lead| goes_without_saying(subject, threat, lead)) {
        return None;
    }
    let boards =
        reasoner.boards(subject.position, &subject.look.line, 1).against(as_pattern(threat));
    let how = boards.best(ReasonKind::Defends, Some(&Idea::new(&threat.start, first, &[])));
    let before = reasoner.evidence.of(&threat.start, first)?;
    let now = same_move(after, first).and_then(|again| reasoner.evidence.of(after, again));
    let is_met = match &now {
        Some(now) => now.score.0 + LEAST_DIFFERENCE <= before.score.0,
        // A check only puts a threat off.
        None => how.is_some() || !(after.chess().is_check() || same_move(after, first).is_some()),
    };
    let is_lost_anyway = Combination::lost(subject.position, subject.look)
        .is_some_and(|it| is_no_better(&it, threat, how.is_some()));
    let is_indirect_pawn = how.is_none() && threat.size() == 1;
    let is_played_anyway = is_indirect_pawn
        && subject.look.line.iter().skip(1).step_by(2).take(2).any(|it| *it == first);
    if !is_met || is_lost_anyway || is_played_anyway {
        return None;
    }
    let swing = before.clamped_score() + subject.look.clamped_score();
    let weight = (100 * threat.size()).min(swing.max(100)).min(MOST_DEFENCE_WEIGHT);
    let weight = match threat.line.len() {
        _ if threat.is_mate() => MOST_DEFENCE_WEIGHT,
        // A pawn that is safe only for want of time is not what the move is about.
        _ if is_indirect_pawn && threat.line.len() <= 2 => weight.min(INDIRECT_PAWN_WEIGHT),
        ..=2 => weight + THREAT_WEIGHT,
        _ => weight.min(MOST_INDIRECT_WEIGHT),
    };
    // A capture is told first as what it is, unless mate was at stake.
    let is_lesser =
        subject.played.is_capture() && !threat.is_mate() || lead.is_some_and(gains::is_whole_point);
    let weight = lead
        .filter(|_| is_lesser)
        .map_or(weight, |lead| weight.min(lead.weight - 1).max(lead.weight / FOLLOWING_PART));
    let answer = now
        .filter(|now| how.is_none() && now.line.len() > 1)
        .map(|now| answer(reasoner, after, &now));
    let is_shown =
        how.is_some() || threat.size() > 1 || answer.as_ref().is_some_and(|it| it.line.size() > 0);
    is_shown.then_some(())?;
    let detail = Detail::Defence { threat: threat.clone(), how, answer };
    Some(subject.reason(Kind::Defends, &threat.line, weight, detail))
}

/// Whether a move loses as much as was threatened. It is still played to stop a mate or a plain capture,
/// if a rule can say how it does.
fn is_no_better(loss: &Combination, threat: &Combination, is_shown: bool) -> bool {
    match (threat.is_mate(), is_shown && threat.line.len() <= 3) {
        (true, true) => loss.is_mate() && loss.line.len() <= threat.line.len() + 1,
        (false, true) => loss.is_mate() || loss.line[1] == threat.line[0],
        _ => loss.size() >= threat.size() || loss.line[1] == threat.line[0],
    }
}

/// Beside a gain a threat is of no interest, and neither is that of a piece which is taken.
fn goes_without_saying(
    Subject { played, .. }: &Subject,
    threat: &Combination,
    lead: &Reason,
) -> bool {
    let (first, taken) = (threat.line[0], immediate_gain(*played));
    let is_short_mate = threat.is_mate() && threat.line.len() <= 3;
    let is_own_pawn = first.to() == origin(*played) && played.role() == Role::Pawn;
    match lead.detail {
        Detail::Gain { has_plan: true, .. } => true,
        Detail::Offer(ref offer) if first.to() == offer.square || first.to() == origin(*played) => {
            true
        }
        _ if is_short_mate => false,
        Detail::Gain { .. } if gains::is_whole_point(lead) => true,
        Detail::Trade { .. } if first.to() == origin(*played) => true,
        Detail::Trade { .. } if threat.line.len() <= 2 && !is_own_pawn => false,
        _ => {
            taken > 0
                && (origin(first) == played.to()
                    || is_own_pawn
                    || (threat.line.len() > 2 && threat.size() <= taken))
        }
    }
}

fn answer(reasoner: &mut Reasoner, after: &Position, now: &Look) -> Answer {
    let refutation = Combination::lost(after, now).filter(|it| it.line.len() <= LONGEST_REFUTATION);
    let boards = reasoner.boards(&after.play(now.line[0]), &now.line[1..], 1);
    let purpose = boards.best(ReasonKind::Positional, None).filter(|it| {
        it.squares.contains(now.line[0].to())
            && !now.line[1].is_capture()
            && !now.line[1].role().eq(&Role::King)
    });
    Answer { line: refutation.unwrap_or_else(|| opening_of(after, &now.line, 2)), purpose }
}

/// The legal move with the same squares as one of another position.
pub(super) fn same_move(position: &Position, other: Move) -> Option<Move> {
    let key = |it: Move| (origin(it), destination(it), it.promotion());
    position.legal_moves().into_iter().find(|&legal| key(legal) == key(other))
}

fn as_pattern(threat: &Combination) -> Threat {
    let step = |(ply, &made): (usize, &Move)| {
        (traced(origin(made), &threat.line[..ply]), destination(made))
    };
    let moves = threat.line.iter().enumerate().step_by(2).map(step).collect();
    Threat { moves, is_mate: threat.is_mate(), attempt: None }
}

/// What a move threatens beside winning something: the threat that wins it, or a second blow.
pub(super) fn behind_gain(
    reasoner: &mut Reasoner,
    subject: &Subject,
    gain: &Reason,
) -> Option<Reason> {
    let is_plain =
        matches!(gain.detail, Detail::Gain { has_plan: false, .. }) && gain.line.len() == 1;
    let is_wanted = gains::rests_on_threat(gain) || is_plain && gain.kind == Kind::Wins;
    let is_grave =
        |it: &Reason| matches!(&it.detail, Detail::Threat { threat, .. } if threat.size() > PIECE);
    let found = is_wanted
        .then(|| new_threats(reasoner, subject))?
        .into_iter()
        .find(|it| if is_plain { is_grave(it) } else { gains::is_means(gain, it) })?;
    Some(Reason { weight: found.weight.min(gain.weight - 1), ..found })
}

/// Our threats after the move.
pub(super) fn new_threats(reasoner: &mut Reasoner, subject: &Subject) -> Vec<Reason> {
    let Subject { played, look, .. } = *subject;
    let taker = look.line.get(1).filter(|reply| reply.to() == played.to());
    // While our piece can simply be taken back, what it attacks is no threat.
    if played.is_capture() && (taker.is_some() || is_taken_after_check(subject))
        || look.score.mate() < Some(0) && look.score.mate().is_some()
    {
        return Vec::new();
    }
    let mut found = threats(reasoner, &subject.after, &look.reply());
    // Nor is it one to face a piece of the same worth, which takes first.
    let is_mutual = |it: &Move| {
        origin(*it) == played.to() && it.capture() == Some(played.role()) && taker.is_some()
    };
    found.retain(|it| !is_mutual(&it.line[0]));
    let found: Vec<Reason> =
        found.into_iter().filter_map(|it| new_threat(reasoner, subject, it)).collect();
    found.into_iter().map(|it| with_tempo(reasoner, look, &it).unwrap_or(it)).collect()
}

/// Whether the piece that moves falls where it stands, after a check in between.
fn is_taken_after_check(Subject { played, after, look, .. }: &Subject) -> bool {
    matches!(look.line[..], [_, check, _, capture, ..]
        if after.play(check).chess().is_check() && capture.is_capture() && capture.to() == played.to())
}

/// A plain attack whose answer leaves the time to take something else, or for a blow that does.
fn with_tempo(reasoner: &Reasoner, look: &Look, attack: &Reason) -> Option<Reason> {
    let (position, line) = (&attack.position, &look.line);
    let (&next, before) =
        (line.get(2).filter(|_| attack.is_plain_attack())?, played_out(position, &line[..2]));
    let (way, target) = (opening_of(position, line, 3), followed(attack.line[0].to(), &line[1..2]));
    // What the attacking move itself takes is not owed to the time, and neither is a recapture.
    let pays =
        exchange::of_legal(before.board(), next) > 0 && exchange::net_gain(&way.line[1..]) < 0;
    let blow = || {
        let capture = *line
            .iter()
            .skip(4)
            .step_by(2)
            .take(2)
            .find(|it| immediate_gain(**it) > 1 && origin(**it) == next.to())?;
        let idea = Idea::new(&before.play(next).pass()?, capture, &[next]);
        reasoner
            .boards(&before, &line[2..], 1)
            .best(ReasonKind::Threatens, Some(&idea))
            .filter(|it| it.is_motif)
    };
    let purpose = if pays && target != Some(next.to()) {
        None
    } else {
        Some(blow().filter(|_| way.line.len() == 3)?)
    };
    Some(Reason {
        detail: Detail::Tempo { attack: Box::new(attack.clone()), way, purpose },
        ..attack.clone()
    })
}

/// Unless it would have won as much at once.
fn new_threat(reasoner: &mut Reasoner, subject: &Subject, threat: Combination) -> Option<Reason> {
    let Subject { position, played, .. } = *subject;
    let at_once =
        same_move(position, threat.line[0]).and_then(|it| reasoner.evidence.of(position, it));
    let earlier = at_once.and_then(|it| Combination::won(position, &it));
    let threat = threat.beyond(earlier)?;
    let idea = Idea::new(&threat.start, threat.line[0], &[played]);
    let how = threat.line[0]
        .is_capture()
        .then(|| subject.boards.best(ReasonKind::Threatens, Some(&idea)));
    let weight = match threat.size() {
        1 if gains::is_remote(&threat) => SLOW_THREAT_WEIGHT,
        size => (THREAT_WEIGHT + THREAT_WEIGHT_PER_PAWN * size).min(MOST_THREAT_WEIGHT),
    };
    let (line, how) = (threat.line.clone(), how.flatten());
    let weight = weight
        + if threat.size() > 1 && how.as_ref().is_some_and(|it| it.is_motif) {
            MOTIF_WEIGHT
        } else {
            0
        };
    Some(subject.reason(Kind::Threatens, &line, weight, Detail::Threat { threat, how }))
}

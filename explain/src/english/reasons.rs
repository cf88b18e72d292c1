//! Each reason as the words that follow its move: "saves the queen from the attack by the pawn on e3".

use shakmaty::{Move, Role};
use stratagem_core::exchange::net_gain;
use stratagem_core::notation::{
    numbered, numbered_line, origin, role_name, side_name, unnumbered, victim_square,
};
use stratagem_planner::Outcome;
use stratagem_rules::piece_name;

use super::assessment;
use super::lines::{self, failure, moves, moves_from, story};
use super::material::{Mood, listed, result, spoils};
use super::verdict::standing;
use crate::assess::PlanPart;
use crate::evidence::{Combination, Point};
use crate::narrate::{Aim, Phase};
use crate::reasons::{
    Answer, Cause, Detail, Draw, Kind, Offer, Phrase, Reason, Soundness, is_means,
};
use crate::scale::Standing;

/// In plies: no longer mate is written out.
const LONGEST_MATE: usize = 9;
const MATE_OPENING: usize = 5;
/// The same for a gain whose idea is told.
const LONGEST_GAIN: usize = 9;

pub fn reason(reason: &Reason) -> String {
    match &reason.detail {
        Detail::Gain { combination, has_plan: true, .. } => result(combination, Mood::Does),
        Detail::Gain { combination, acceptance, .. } => {
            let taken = acceptance
                .as_ref()
                .map(|it| format!(" (if {}, then {})", moves(it, 1, 2), moves_from(it, 2)));
            gain(reason, combination) + &taken.unwrap_or_default()
        }
        Detail::Recapture { is_known, how } => recapture(reason, *is_known, how.as_ref()),
        Detail::Trade { sequel: Some(it), .. } => {
            format!("{}, and gets material back: {}", trade(reason), moves_from(it, 1))
        }
        Detail::Trade { how, .. } => and(trade(reason), how.as_ref()),
        Detail::Draw(kind) => draw(reason, *kind),
        Detail::Defence { threat, how, answer } => defence(threat, how.as_ref(), answer.as_ref()),
        Detail::Threat { threat, how } => new_threat(threat, how.as_ref()),
        Detail::Prevention { how, refutation } => prevention(how.as_ref(), refutation.as_ref()),
        Detail::Preparation { how, purpose, hasty } => {
            preparation(reason, how.as_ref(), purpose.as_ref(), hasty.as_ref())
        }
        Detail::Feature(phrase) => phrase.text.clone(),
        Detail::OnlyLegalMove => "is the only legal move".to_owned(),
        Detail::OnlyMove { failure, standings, is_drawn } => {
            only_move(reason, failure, *standings, *is_drawn)
        }
        Detail::Offer(it) => offer(reason, it),
        Detail::Aim(it) => aim(it),
        Detail::Plan(part) => plan_part(reason, part),
        Detail::SpoiltPlan(PlanPart { title, aim, .. }) => {
            format!("gives up {title}, which would {aim}")
        }
        Detail::Asset(words) => format!(
            "leaves {} with {words}, if play goes as expected",
            side_name(reason.position.turn())
        ),
        Detail::Punishment { refutation, cause } => punishment(refutation, cause),
        Detail::Attack(way) if way.line.len() == 1 => {
            "starts a winning attack on the king".to_owned()
        }
        Detail::Attack(way) => {
            format!("starts a winning attack on the king, as after {}", moves_from(way, 1))
        }
        Detail::Tempo { attack, way, purpose } => {
            let (attack, rest) = (self::reason(attack), moves_from(way, 1));
            match purpose {
                Some(it) => {
                    format!("{attack}, and so gains the time for {rest}, which {}", it.text)
                }
                None => format!("{attack}, and so gains the time to take something else: {rest}"),
            }
        }
        Detail::SlowLoss(way) => {
            format!("loses material in the long run, as after {}", moves_from(way, 1))
        }
        Detail::Aftermath { way, phrase } if way.line.len() == 1 => phrase.text.clone(),
        Detail::Aftermath { way, phrase } => {
            let verb = if reason.kind == Kind::Allows { "allows" } else { "leads to" };
            format!("{verb} {}, which {}", moves_from(way, 1), phrase.text)
        }
        Detail::Other(other) => {
            let verb = if reason.kind == Kind::Misses { "misses" } else { "allows" };
            format!("{verb} {}", with_move(other))
        }
    }
}

/// "12. Nd5, which takes the outpost".
pub fn with_move(reasons: &[Reason]) -> String {
    let (own, name) = (&reasons[0], numbered(reasons[0].position.chess(), reasons[0].played));
    match (&own.detail, reasons.get(1)) {
        (Detail::Gain { combination, .. }, _) if combination.outcome == Outcome::Mates(1) => {
            format!("mate with {name}")
        }
        (_, Some(second)) if is_means(own, second) => {
            format!("{name}, which {}, and so {}", reason(second), reason(own))
        }
        (_, Some(second))
            if is_brief(own)
                && (is_brief(second) || matches!(second.detail, Detail::Aftermath { .. }))
                && !own.squares().intersects(second.squares()) =>
        {
            format!("{name}, which {}, and {}", reason(own), reason(second))
        }
        _ => format!("{name}, which {}", reason(own)),
    }
}

/// Whether it is told with no line, so that another may follow in the same sentence.
fn is_brief(reason: &Reason) -> bool {
    match &reason.detail {
        Detail::Threat { threat, how } | Detail::Defence { threat, how, .. } => {
            how.is_some() && threat.line.len() <= 2 && !threat.is_mate()
        }
        detail => {
            matches!(
                detail,
                Detail::Feature(_)
                    | Detail::Trade { how: None, sequel: None }
                    | Detail::Prevention { refutation: None, .. }
            )
        }
    }
}

fn and(first: String, how: Option<&Phrase>) -> String {
    how.map_or_else(|| first.clone(), |how| format!("{first}, and {}", how.text))
}

fn victim(reason: &Reason) -> String {
    victim_square(reason.played)
        .map(|it| piece_name(reason.position.board(), it))
        .unwrap_or_default()
}

fn gain(reason: &Reason, combination: &Combination) -> String {
    let (result, line) = (result(combination, Mood::Does), &combination.line);
    let point = combination.points.first().filter(|point| point.index == 0);
    let is_simple = reason.played.is_capture() && line.len() == 1 && !reason.played.is_promotion();
    match point {
        _ if combination.is_mate() && line.len() == 1 => {
            point.map_or(result, |it| it.words.clone())
        }
        Some(point) if is_simple && reason.played.capture() != Some(Role::Pawn) => {
            point.words.clone()
        }
        _ if is_simple => format!("wins {}", victim(reason)),
        _ if line.len() == 1 => result,
        _ if combination.is_mate() && line.len() > LONGEST_MATE => {
            format!("{result}, beginning {}", moves(combination, 1, MATE_OPENING))
        }
        Some(point) if !point.is_plain() && line.len() > LONGEST_GAIN && !combination.is_mate() => {
            format!("{}, and in the end {result}", point.words)
        }
        Some(point) if !point.is_plain() => {
            format!("{}, and {result}: {}", point.words, story(combination, 1))
        }
        _ if combination.has_gift() && !combination.is_mate() => {
            format!("{result} against the best defence: {}", story(combination, 1))
        }
        _ => format!("{result}: {}", story(combination, 1)),
    }
}

fn recapture(reason: &Reason, is_known: bool, how: Option<&Phrase>) -> String {
    let victim = victim(reason);
    and(
        if is_known {
            format!("takes back {victim}")
        } else {
            format!("takes {victim} to restore the material balance")
        },
        how,
    )
}

fn trade(reason: &Reason) -> String {
    let (played, victim) = (reason.played, victim(reason));
    let (own, square) = (role_name(played.role()), played.to());
    match reason.line[..] {
        [_, reply] if reply.to() == square && played.capture() == Some(played.role()) => {
            match played.role() {
                Role::Queen => "trades queens".to_owned(),
                _ => format!("trades {own}s on {square}"),
            }
        }
        [_, reply] if reply.to() == square => {
            let verb = if net_gain(&reason.line) < 0 { "gives up" } else { "trades" };
            format!("{verb} the {own} for {victim}")
        }
        [_, _, _, ..] if net_gain(&reason.line) < 0 => {
            format!("gives up {} on {square}", price(&reason.line))
        }
        [_, _, _, ..] if net_gain(&reason.line) == 0 => {
            format!("begins a series of trades on {square}")
        }
        _ => format!("takes {victim}"),
    }
}

fn draw(reason: &Reason, draw: Draw) -> String {
    let name = match draw {
        Draw::Stalemate => "stalemate",
        Draw::InsufficientMaterial => "leaving too little material to mate",
        Draw::FiftyMoves => "the fifty-move rule",
        Draw::Repetition => "repetition",
        Draw::PerpetualCheck => "perpetual check",
        Draw::Theory => return "holds the draw".to_owned(),
    };
    let (after, is_allowed) = (reason.position.play(reason.played), reason.kind == Kind::Allows);
    let rest = numbered_line(after.chess(), &reason.line[usize::from(!is_allowed)..]);
    match draw {
        Draw::Stalemate if rest.is_empty() => {
            format!("is stalemate, for {} has no legal move", side_name(after.turn()))
        }
        _ if rest.is_empty() => format!("draws by {name}"),
        _ => format!("{} by {name}: {rest}", if is_allowed { "allows a draw" } else { "draws" }),
    }
}

fn defence(threat: &Combination, how: Option<&Phrase>, answer: Option<&Answer>) -> String {
    let first = threat.line[0];
    let is_direct = threat.line.len() <= 2 && first.is_capture() && !threat.is_mate();
    let met = format!("meets the threat of {}", lines::threat(threat, Mood::Doing));
    match (how, answer) {
        (Some(how), _) if is_direct && how.squares.contains(origin(first)) => how.text.clone(),
        (Some(how), _) if is_direct => format!(
            "{}, against the threat of {}",
            how.text,
            unnumbered(threat.start.chess(), first)
        ),
        (Some(how), _) => format!("{}, and so {met}", how.text),
        (_, Some(Answer { line, .. })) if line.size() > 0 => {
            format!("{met}: now {}? {}", moves(line, 0, 1), failure(line))
        }
        (_, Some(Answer { line, purpose })) => {
            let purpose =
                purpose.as_ref().map(|it| format!(", which {}", it.text)).unwrap_or_default();
            format!(
                "{met}: now {} is answered by {}{purpose}",
                moves(line, 0, 1),
                moves_from(line, 1)
            )
        }
        _ => met,
    }
}

fn new_threat(threat: &Combination, how: Option<&Phrase>) -> String {
    let threatens = format!("threatens {}", lines::threat(threat, Mood::Doing));
    match how {
        Some(how) if threat.line.len() <= 2 && !threat.is_mate() => how.text.clone(),
        Some(how) if how.is_motif => format!("{}, and {threatens}", how.text),
        _ => threatens,
    }
}

fn prevention(how: Option<&Phrase>, refutation: Option<&Combination>) -> String {
    match (how, refutation) {
        (Some(how), Some(it)) => format!("{} ({}? {})", how.text, moves(it, 0, 1), failure(it)),
        (None, Some(it)) => {
            format!("stops {}, which now {}", unnumbered(it.start.chess(), it.line[0]), failure(it))
        }
        (how, None) => how.map(|how| how.text.clone()).unwrap_or_default(),
    }
}

fn preparation(
    reason: &Reason,
    how: Option<&Phrase>,
    purpose: Option<&Phrase>,
    hasty: Option<&Combination>,
) -> String {
    let (idea, passed) = (reason.line[0], reason.position.play(reason.played).pass());
    let name = passed.map(|it| unnumbered(it.chess(), idea)).unwrap_or_default();
    let verb = if origin(idea) == reason.played.to() { "intends" } else { "prepares" };
    let lead = how.map_or_else(|| format!("{verb} {name}"), |how| how.text.clone());
    match (purpose, hasty.filter(|_| how.is_none())) {
        (_, Some(hasty)) => {
            format!("{lead}, which if played now {}", lines::failure_in(hasty, Mood::Would))
        }
        (Some(purpose), _) => format!("{lead}, which {}", purpose.text),
        _ => lead,
    }
}

fn only_move(
    reason: &Reason,
    other: &Combination,
    standings: [Standing; 2],
    is_drawn: [bool; 2],
) -> String {
    let (name, side) = (moves(other, 0, 1), side_name(reason.position.turn()));
    let role = match standings[0] {
        _ if is_drawn[0] => "is the one move that holds the draw",
        Standing::Winning if standings[1] < Standing::Winning => {
            "is the one move that keeps the win in hand"
        }
        Standing::Winning | Standing::Better => "is the one move that keeps the whole advantage",
        Standing::Level => "is the one move that holds",
        Standing::Worse | Standing::Lost => "is the only way to fight on",
    };
    match other.size() {
        0 if is_drawn[1] => format!("{role}: {} is only a draw", moves_from(other, 0)),
        0 if standings[1] == Standing::Level => {
            format!("{role}: after {} the game is level", moves_from(other, 0))
        }
        0 => format!("{role}: after {} {side} is {}", moves_from(other, 0), standing(standings[1])),
        _ => format!("{role}: {name}? {}", failure(other)),
    }
}

/// "a knight for a pawn", by the move and the exchange that follows it.
fn price(line: &[Move]) -> String {
    let plies = 1 + line[1..].iter().take_while(|it| it.to() == line[1].to()).count();
    let [taken, given] = spoils(&line[..if net_gain(&line[..plies]) < 0 { plies } else { 2 }]);
    if taken.is_empty() {
        listed(&given)
    } else {
        format!("{} for {}", listed(&given), listed(&taken))
    }
}

fn offer(reason: &Reason, offer: &Offer) -> String {
    let (best, after) = (&offer.acceptances[0], reason.position.play(reason.played));
    let (piece, taken) = (piece_name(after.board(), offer.square), lines::acceptance(best));
    let given = best.line[1].capture().map(|role| listed(&[role])).unwrap_or_default();
    match (offer.soundness, &offer.how) {
        (Soundness::Immune, how) => {
            let lead = how
                .as_ref()
                .map_or_else(|| format!("leaves {piece} safe by a tactic"), |it| it.text.clone());
            match best.size() {
                0 => format!("{lead}: {}", moves_from(best, 1)),
                _ => format!("{lead}: {}? {}", moves(best, 1, 2), moves_from(best, 2)),
            }
        }
        (Soundness::Refuted, _) => {
            format!("offers a sacrifice of {given} that should not be accepted: {taken}")
        }
        (Soundness::Regained, _) => format!("sacrifices {given} only for a moment: {taken}"),
        (Soundness::Compensated, _) => {
            format!("sacrifices {}, and gets more than enough play: {taken}", price(&best.line))
        }
        (Soundness::Unclear, _) => {
            format!("sacrifices {}, with unclear play: {taken}", price(&best.line))
        }
    }
}

fn plan_part(reason: &Reason, PlanPart { title, aim, rest, .. }: &PlanPart) -> String {
    let (side, after) = (reason.position.turn(), reason.position.play(reason.played));
    let own = unnumbered(reason.position.chess(), reason.played);
    match rest.as_ref().map(|it| assessment::leg(it, side, after.board())) {
        None if title.split(' ').any(|word| word == own) => {
            format!("is a standard plan here, to {aim}")
        }
        None => format!("is the key move of {title}, and aims to {aim}"),
        Some(rest) => format!("is part of {title}: {rest} is to follow, to {aim}"),
    }
}

fn aim(aim: &Aim) -> String {
    let hope = if aim.is_hope { ", which looks strong, though no win is proved" } else { "" };
    let Some(words) = &aim.words else { return aim.deed.clone().unwrap_or_default() + hope };
    if let Some(deed) = aim.deed.as_ref().filter(|_| aim.is_motive) {
        return deed.clone();
    }
    let lead = match aim.phase {
        None => "aims",
        Some(Phase::Begins) => "begins a plan",
        Some(Phase::Continues) => "goes on with the plan",
        Some(_) => "completes the plan",
    };
    let deed = aim.deed.as_ref().map(|deed| format!(": it {deed}"));
    let within = aim
        .forced_within
        .map(|moves| format!(", which takes {moves} moves at most against any defence"));
    format!("{lead} to {words}{}", deed.or(within).unwrap_or_default())
}

fn punishment(refutation: &Combination, cause: &Cause) -> String {
    let (cost, story) = (result(refutation, Mood::Does), story(refutation, 1));
    let (after, reply) = (refutation.start.play(refutation.line[0]), refutation.line[1]);
    let is_direct = refutation.is_one_exchange(1)
        || refutation.line.len() <= 3 && reply.is_capture() && !refutation.is_mate();
    match cause {
        Cause::Unknown => format!("{cost}: {story}"),
        Cause::Threat if is_direct => {
            let [victim, attacker] =
                [reply.to(), origin(reply)].map(|it| piece_name(after.board(), it));
            format!(
                "leaves {victim} under attack from {attacker}, and {cost}: {}",
                moves_from(refutation, 1)
            )
        }
        Cause::Threat => format!("does not meet the threat, and {cost}: {story}"),
        Cause::Blame(words) if is_direct && refutation.points.iter().all(Point::is_plain) => {
            format!("{words}, and {cost}: {}", moves_from(refutation, 1))
        }
        Cause::Blame(words) => format!("{words}, and {cost}: {story}"),
        Cause::Sacrifice => format!(
            "sacrifices {}, and does not get enough for it: {story}",
            price(&refutation.line)
        ),
        Cause::Capture => {
            let sequel = Combination::new(
                &after,
                &refutation.line[1..],
                Outcome::Wins(refutation.size().unsigned_abs()),
            );
            let victim = piece_name(refutation.start.board(), refutation.line[0].to());
            format!(
                "takes {victim}, but {} then {}: {story}",
                side_name(after.turn()),
                result(&sequel, Mood::Does)
            )
        }
    }
}

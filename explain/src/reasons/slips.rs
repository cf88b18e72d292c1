//! An error that loses no material: what it gives up, what it lets the opponent do, and what the better move has.

use shakmaty::{Position as _, Rank, Role};
use stratagem_core::exchange::net_gain;
use stratagem_rules::ReasonKind;

use super::errors::Error;
use super::gains::opening_of;
use super::outcomes::Aftermath;
use super::threats::same_move;
use super::{Detail, Kind, Offer, Reason, Reasoner, Soundness, is_hopeless, points, ranked};
use crate::evidence::{Combination, Look, is_pawn_ending, played_out};
use crate::scale::Judgement;

/// In centipawns: the error makes the reply possible if it would cost so much after the better move.
const ENABLED_MARGIN: i32 = 40;
/// A reply with a lighter reason is no punishment.
const LEAST_REPLY_WEIGHT: i32 = 36;
const LEAST_MISSED_WEIGHT: i32 = 33;
const LEAST_WEIGHT_WHEN_LOST: i32 = 100;
/// A reply that names none of the opponent's pieces needs this.
const LEAST_INVADING_WEIGHT: i32 = 54;
const LEAST_SECOND_WEIGHT: i32 = 44;
/// In centipawns: so great a fall is put down to the material that goes, however late.
const TACTICAL_FALL: i32 = 170;
const GREAT_FALL: i32 = 300;
/// In plies, of the way to that.
const SHOWN_PLIES: usize = 4;

impl Error<'_> {
    /// The better move's reasons: those that the error has too, and those that set it apart.
    pub(super) fn merits_of_best(&self, reasoner: &mut Reasoner) -> (Vec<Reason>, Vec<Reason>) {
        let mut reasons = reasoner.merits(self.position, &self.best, None).reasons;
        // That the error fails will have been said.
        reasons.retain(|it| it.kind != Kind::Forced || it.line.first() != self.played.line.first());
        // Where all is lost, only a defence is worth naming. Elsewhere what a move does comes before what it prepares.
        reasons.retain(|it| !is_hopeless(&self.best) || it.weight >= LEAST_WEIGHT_WHEN_LOST);
        reasons.retain(|it| {
            it.kind != Kind::Prepares || it.line[0].role() == Role::Pawn || it.line[0].is_castle()
        });
        reasons.sort_by_key(|it| it.kind == Kind::Prepares);
        let own = reasoner
            .boards(self.position, &self.played.line, 1)
            .phrases(ReasonKind::Positional, None);
        let lost = self.loss();
        let is_shared = |it: &Reason| match &it.detail {
            Detail::Defence { threat, .. } => {
                let replies = self.played.line.iter().skip(1).step_by(2).take(2);
                !replies.into_iter().any(|it| it.to() == threat.line[0].to()) && lost.is_none()
            }
            Detail::Recapture { .. } | Detail::Trade { .. } | Detail::Gain { .. }
                if self.is_only_put_off() =>
            {
                true
            }
            Detail::Recapture { .. } | Detail::Trade { .. } => self.is_wrong_capture(),
            Detail::Gain { .. } => self.is_wrong_capture() && it.line.len() <= 2,
            Detail::Feature(phrase) => {
                self.position.chess().is_check() && phrase.weight >= LEAST_WEIGHT_WHEN_LOST
                    || own.iter().any(|it| it.rule == phrase.rule)
            }
            _ => false,
        };
        reasons.into_iter().partition(is_shared)
    }

    /// For an error that loses no material. The better move is named anyway, so it leads only if it must.
    pub(super) fn quiet_faults(&self, reasoner: &mut Reasoner, better: &[Reason]) -> Vec<Reason> {
        // Where the line goes on to lose a piece, what the move gives up is not the cause.
        let loses =
            |look: &Look| Combination::lost(self.position, look).is_some_and(|it| is_decisive(&it));
        let is_tactical = loses(&self.played)
            && !loses(&self.best)
            && self.best.clamped_score() - self.played.clamped_score() >= TACTICAL_FALL;
        let mut reasons =
            if is_tactical { Vec::from_iter(self.slow_loss()) } else { self.concessions(reasoner) };
        reasons.extend(self.spoilt_plan(reasoner));
        // An attack that is simply met says less than what comes of it.
        let is_passing = |it: &Reason| matches!(&it.detail, Detail::Other(own) if own[0].is_plain_attack() || own[0].weight < LEAST_WEIGHT_WHEN_LOST && own[0].kind != Kind::Threatens);
        reasons.extend(match (self.reply(reasoner, better), self.aftermath(reasoner)) {
            (Some(reply), Some(aftermath))
                if is_passing(&reply) && aftermath.weight >= LEAST_SECOND_WEIGHT =>
            {
                Some(Reason { weight: aftermath.weight.max(reply.weight), ..aftermath })
            }
            (reply, aftermath) => reply.or(aftermath),
        });
        // No feature of a position is worth a piece.
        let is_great = self.best.clamped_score() - self.played.clamped_score() >= GREAT_FALL;
        let missed = better.first().filter(|it| {
            it.weight >= LEAST_MISSED_WEIGHT
                && it.kind != Kind::Prepares
                && !(is_great && matches!(it.detail, Detail::Feature(_)))
        });
        reasons.extend(self.slow_gain(reasoner).filter(|_| is_great && missed.is_none()));
        reasons
            .extend(missed.map(|it| self.other(Kind::Misses, better.to_vec(), it.weight * 3 / 4)));
        // An attack that can simply be met does not explain a blunder.
        let is_blunder = Judgement::of(self.best.score, self.played.score) == Judgement::Blunder;
        reasons.retain(|it| !(is_blunder && matches!(&it.detail, Detail::Other(own) if own[0].is_plain_attack() && own.len() == 1)));
        let mut reasons = ranked(reasons);
        reasons.truncate(2);
        match reasons.iter().map(|it| it.kind).collect::<Vec<_>>()[..] {
            [Kind::Allows, Kind::Misses | Kind::Allows] => reasons.truncate(1),
            [Kind::Misses, _] if reasons[1].weight < LEAST_SECOND_WEIGHT => reasons.truncate(1),
            _ => {}
        }
        reasons
    }

    fn slow_loss(&self) -> Option<Reason> {
        let way = Some(opening_of(self.position, &self.played.line, SHOWN_PLIES))
            .filter(|it| net_gain(&it.line).abs() <= 1)?;
        Some(self.reason(
            Kind::Allows,
            &way.line.clone()[1..],
            LEAST_SECOND_WEIGHT - 1,
            Detail::SlowLoss(way),
        ))
    }

    /// What the better move wins in its line, by force or not, and the move does not.
    fn slow_gain(&self, reasoner: &mut Reasoner) -> Option<Reason> {
        let won = |look| Combination::won(self.position, look);
        let mut gain = won(&self.best)?
            .beyond(won(&self.played))
            .filter(|it| is_decisive(it) && !it.has_gift())?;
        points::name(reasoner, &mut gain, 0);
        let (played, line) = (gain.line[0], gain.line.clone());
        let detail = Detail::Gain { combination: gain, has_plan: false, acceptance: None };
        let own =
            Reason { played, ..self.reason(Kind::Wins, &line, LEAST_WEIGHT_WHEN_LOST, detail) };
        Some(self.other(Kind::Misses, vec![own], LEAST_WEIGHT_WHEN_LOST))
    }

    /// What the move gives up for good, and the better one does not.
    fn concessions(&self, reasoner: &mut Reasoner) -> Vec<Reason> {
        let [own, better] = [&self.played.line, &self.best.line].map(|line| {
            let is_trade =
                line[0].is_capture() && line.get(1).is_some_and(|it| it.to() == line[0].to());
            reasoner
                .boards(self.position, line, 1 + usize::from(is_trade))
                .phrases(ReasonKind::Concedes, None)
        });
        let own = own.into_iter().filter(|own| better.iter().all(|it| it.theme != own.theme));
        own.take(1)
            .map(|it| self.reason(Kind::Positional, &[], it.weight, Detail::Feature(it)))
            .collect()
    }

    /// The reply's own reason. It weighs more where the better move would have stopped that reply.
    pub(super) fn reply(&self, reasoner: &mut Reasoner, better: &[Reason]) -> Option<Reason> {
        let look = Some(self.played.reply()).filter(|it| !it.line.is_empty())?;
        let (reply, played) = (look.line[0], self.played.line[0]);
        let is_recapture = played.is_capture() && reply.to() == played.to();
        let is_answer = |it: &Reason| {
            matches!(it.kind, Kind::Defends | Kind::Forced)
                || matches!(it.detail, Detail::Recapture { .. })
        };
        reasoner.evidence.tell(&self.after, look.clone());
        let mut reasons = reasoner.merits(&self.after, &look, None).reasons;
        reasons.retain(|it| {
            let is_even =
                matches!(it.detail, Detail::Trade { how: None, sequel: None } if net_gain(&it.line) <= 0);
            !is_answer(it)
                && is_aggressive(it)
                && !matches!(
                    it.detail,
                    Detail::Offer(Offer { soundness: Soundness::Immune | Soundness::Regained, .. })
                )
                && (!is_recapture || it.kind == Kind::Threatens)
                && !is_even
                && !matches!(it.kind, Kind::Prevents | Kind::Prepares)
                && (it.kind == Kind::Wins || !self.after.chess().is_check())
        });
        let own = reasons.first()?.weight;
        let was_wanted =
            |it: &Reason| matches!(it.kind, Kind::Defends | Kind::Prevents) && it.line[0] == reply;
        let instead = played_out(self.position, &self.best.line[..1]);
        let loss = same_move(&instead, reply).map(|it| reasoner.evidence.of(&instead, it));
        let is_enabled = loss.is_none_or(|it| {
            it.is_some_and(|it| -self.best.clamped_score() - it.clamped_score() >= ENABLED_MARGIN)
        });
        let weight = match better.iter().find(|it| was_wanted(it)) {
            Some(stopped) => own.max(stopped.weight),
            None if is_enabled || reasons[0].squares().contains(played.to()) => own,
            // The better move has an answer to it, so it is told only if it is weighty, or there is nothing else.
            None if own > LEAST_WEIGHT_WHEN_LOST
                || better.is_empty() && own >= LEAST_SECOND_WEIGHT =>
            {
                own
            }
            None => return None,
        };
        (weight >= LEAST_REPLY_WEIGHT || (better.is_empty() && weight >= LEAST_REPLY_WEIGHT / 2))
            .then(|| self.other(Kind::Allows, reasons, weight))
    }

    /// The weightiest state that the line of the error leads to, and that of the better move does not.
    fn aftermath(&self, reasoner: &Reasoner) -> Option<Reason> {
        let (position, line) = (self.position, &self.played.line);
        let found = Aftermath::of(reasoner, position, position.turn(), [line, &self.best.line])?;
        let kind = if found.plies > 1 { Kind::Allows } else { Kind::Positional };
        Some(self.reason(kind, &line[1..found.plies], found.weight(), found.detail(position, line)))
    }

    /// What is said of the better move beside a punishment. A slight merit is no reason to prefer it.
    pub(super) fn remedy(&self, mut better: Vec<Reason>, mut shared: Vec<Reason>) -> Vec<Reason> {
        let is_evasion = self.position.chess().is_check();
        better.retain(|it| match it.kind {
            Kind::Prepares | Kind::Prevents => false,
            Kind::Positional | Kind::Threatens if is_evasion => it.weight > LEAST_WEIGHT_WHEN_LOST,
            _ => it.weight >= LEAST_SECOND_WEIGHT,
        });
        shared.retain(|it| it.kind != Kind::Positional);
        if better.is_empty() { shared } else { better }
    }
}

/// Whether so much material accounts for a great fall of the score.
fn is_decisive(gain: &Combination) -> bool {
    gain.size() > 1 || is_pawn_ending(&gain.start)
}

/// Whether a reply's reason is about the opponent's pieces or position. One that only tidies up is no punishment.
fn is_aggressive(reason: &Reason) -> bool {
    let Reason { position, played, .. } = reason;
    let is_advance = played.role() == Role::Pawn
        || position.turn().relative_rank(played.to().rank()) > Rank::Fourth;
    !matches!(reason.detail, Detail::Feature(_) | Detail::Plan(_))
        || is_advance
            && (reason.weight >= LEAST_INVADING_WEIGHT
                || reason.squares().intersects(position.chess().them()))
}

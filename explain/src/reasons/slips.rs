//! An error that loses no material: what it gives up, what it lets the opponent do, and what the better move has.

use shakmaty::Position as _;
use stratagem_planner::Outcome;
use stratagem_rules::ReasonKind;

use super::errors::Error;
use super::threats::same_move;
use super::{Detail, Kind, Phrase, Reason, Reasoner, is_hopeless, ranked};
use crate::evidence::{Combination, played_out};

/// In centipawns: the error makes the reply possible if it would cost so much after the better move.
const ENABLED_MARGIN: i32 = 40;
/// A reply with a lighter reason is no punishment.
const LEAST_REPLY_WEIGHT: i32 = 36;
const LEAST_MISSED_WEIGHT: i32 = 33;
const LEAST_WEIGHT_WHEN_LOST: i32 = 100;
/// The plies of a line at which a later gain is looked for, and the weight that each of them takes off.
const SEQUEL_PLIES: usize = 6;
const LEAST_SEQUEL_WEIGHT: i32 = 44;
const WEIGHT_PER_PLY: i32 = 3;

impl Error<'_> {
    /// The better move's reasons: those that the error has too, and those that set it apart.
    pub(super) fn merits_of_best(&self, reasoner: &mut Reasoner) -> (Vec<Reason>, Vec<Reason>) {
        let mut reasons = reasoner.merits(self.position, &self.best, None).reasons;
        // That the error fails will have been said.
        reasons.retain(|it| it.kind != Kind::Forced || it.line.first() != self.played.line.first());
        // Where all is lost, only a defence is worth naming. Elsewhere what a move does comes before what it prepares.
        reasons.retain(|it| !is_hopeless(&self.best) || it.weight >= LEAST_WEIGHT_WHEN_LOST);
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
            Detail::Feature(phrase) => own.iter().any(|it| it.rule == phrase.rule),
            _ => false,
        };
        reasons.into_iter().partition(is_shared)
    }

    /// For an error that loses no material. The better move is named anyway, so it leads only if it must.
    pub(super) fn quiet_faults(&self, reasoner: &mut Reasoner, better: &[Reason]) -> Vec<Reason> {
        let mut reasons = self.concessions(reasoner);
        reasons.extend(self.spoilt_plan(reasoner));
        reasons.extend(self.reply(reasoner, better).or_else(|| self.sequel(reasoner)));
        let missed = better
            .first()
            .filter(|it| it.weight >= LEAST_MISSED_WEIGHT && it.kind != Kind::Prepares);
        reasons
            .extend(missed.map(|it| self.other(Kind::Misses, better.to_vec(), it.weight * 3 / 4)));
        let mut reasons = ranked(reasons);
        reasons.truncate(2);
        match reasons.iter().map(|it| it.kind).collect::<Vec<_>>()[..] {
            [Kind::Allows, Kind::Misses] => reasons.truncate(1),
            [Kind::Misses, _] if reasons[1].weight < LEAST_SEQUEL_WEIGHT => reasons.truncate(1),
            _ => {}
        }
        reasons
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
    fn reply(&self, reasoner: &mut Reasoner, better: &[Reason]) -> Option<Reason> {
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
            let is_even = matches!(it.detail, Detail::Trade { how: None } | Detail::Offer(_));
            !is_answer(it)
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
            it.is_some_and(|it| -self.best.centipawns() - it.centipawns() >= ENABLED_MARGIN)
        });
        let weight = match better.iter().find(|it| was_wanted(it)) {
            Some(stopped) => own.max(stopped.weight),
            None if is_enabled => own,
            None => return None,
        };
        (weight >= LEAST_REPLY_WEIGHT || (better.is_empty() && weight >= LEAST_REPLY_WEIGHT / 2))
            .then(|| self.other(Kind::Allows, reasons, weight))
    }

    /// The weightiest feature that the opponent gains in the line after the error, and not in the better one.
    fn sequel(&self, reasoner: &Reasoner) -> Option<Reason> {
        let [gained, anyway] = [&self.played.line, &self.best.line].map(|line| {
            let at = |ply: usize| {
                let boards =
                    reasoner.boards(&played_out(self.position, &line[..ply]), &line[ply..], 1);
                boards.phrases(ReasonKind::Positional, None).into_iter().map(move |it| (ply, it))
            };
            let is_free =
                |&ply: &usize| !played_out(self.position, &line[..ply]).chess().is_check();
            (1..line.len().min(SEQUEL_PLIES + 2))
                .step_by(2)
                .filter(is_free)
                .flat_map(at)
                .collect::<Vec<_>>()
        });
        let is_new = |(ply, own): &(usize, Phrase)| {
            let is_same = |(other_ply, other): &(usize, Phrase)| {
                other.rule == own.rule || self.best.line[*other_ply] == self.played.line[*ply]
            };
            *ply < SEQUEL_PLIES && !anyway.iter().any(is_same)
        };
        let weight = |(ply, phrase): &(usize, Phrase)| phrase.weight - WEIGHT_PER_PLY * *ply as i32;
        let best = gained
            .into_iter()
            .filter(is_new)
            .max_by_key(weight)
            .filter(|it| weight(it) >= LEAST_SEQUEL_WEIGHT)?;
        let (weight, (ply, phrase)) = (weight(&best), best);
        let line = &self.played.line[..=ply];
        let way = Combination::new(self.position, line, Outcome::Unknown);
        Some(self.reason(Kind::Allows, &line[1..], weight, Detail::Sequel { way, phrase }))
    }
}

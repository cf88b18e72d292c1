//! `allows`, `ignores` and `misses`: an error is told by the reasons of the reply, and of the better move.

use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::exchange;
use stratagem_planner::Outcome;

use super::gains::{draw_by_rule, is_drawn, is_means, is_remote, opening_of};
use super::threats;
use super::{Cause, Detail, Kind, Reason, Reasoner, Reasoning, is_hopeless, points, ranked};
use crate::evidence::{Combination, Comparison, Look};
use crate::scale;

/// A lost pawn does not explain a fall of more centipawns than this.
const MOST_FOR_A_PAWN: f64 = 450.0;
/// A longer way to more explains no smaller fall than this, or than this if the loser hands it over.
const LEAST_FOR_A_PIECE: f64 = 85.0;
const LEAST_FOR_A_GIFT: f64 = 200.0;
/// Even where the game is decided, so short a mate in plies, or so many pawns so soon, is worth a word.
const SHORT_MATE: usize = 5;
const GROSS_LOSS: i32 = 5;
/// In centipawns: the score must show that much of it.
const GROSS_FALL: i32 = 200;
/// In plies: no longer line explains a fall of under two pawns.
const LONGEST_SLIGHT: usize = 8;
const LONGEST_MATE: usize = 14;
/// In centipawns.
const PLAIN_TOLERANCE: i32 = 70;
const TACTICAL_WEIGHT: i32 = 2_000;
/// What the reply does is told before a pawn that was missed, if it weighs so much.
const LEAST_WEIGHT_BESIDE_A_PAWN: i32 = 44;
const SACRIFICE_PLIES: usize = 5;
/// In plies: what comes back so soon was not sacrificed.
const RETURN_PLIES: usize = 9;
/// In king's steps: a piece that is given so near to the king is given for an attack.
const NEAR_THE_KING: u32 = 2;

/// An error, or a lapse that only the size of the lead hides.
pub(super) fn is_at_fault(position: &Position, comparison: &Comparison) -> bool {
    let Comparison { best, played } = comparison;
    let is_gross = |it: Combination| it.line.len() <= SHORT_MATE && it.size() >= GROSS_LOSS;
    let passes_over_mate = best.score.mate() == Some(1) && played.score < best.score;
    let is_lapse = || {
        passes_over_mate
            || (best.score.0 - played.score.0 >= GROSS_FALL && played.score.mate() < Some(1))
                && difference(position, played, best, false).is_some_and(is_gross)
            || difference(position, best, played, true)
                .is_some_and(|it| it.is_mate() && is_gross(it))
    };
    comparison.judgement().is_error() || (best.line[0] != played.line[0] && is_lapse())
}

/// What one line wins or loses and the other does not, if that is enough to tell them apart.
fn difference(position: &Position, look: &Look, other: &Look, is_won: bool) -> Option<Combination> {
    let fall = (scale::centipawns(look.score) - scale::centipawns(other.score)).abs();
    let own =
        Combination::forced(position, look, is_won).filter(|it| it.line.len() <= LONGEST_MATE)?;
    let is_plain = own.line.len() <= 3 || own.is_one_exchange(usize::from(!is_won));
    let anyway = match is_won {
        _ if is_plain && fall >= LEAST_FOR_A_GIFT => Combination::forced(position, other, is_won),
        true => Combination::won(position, other),
        false => Combination::lost(position, other),
    };
    // Where both lines cost a piece, a pawn more or less is not told by naming the piece.
    anyway.is_none_or(|it| own.size() > it.size() + i32::from(it.size() > 1)).then_some(())?;
    let is_mate_anyway = other.score.mate().is_some_and(|moves| (moves > 0) == is_won);
    let is_cause = match own.size() {
        _ if own.is_mate() => true,
        _ if own.line.len() > LONGEST_SLIGHT && fall < LEAST_FOR_A_GIFT => false,
        1 => {
            (fall <= MOST_FOR_A_PAWN || is_plain && look.score.mate().is_some()) && !own.has_gift()
        }
        _ => is_plain || fall >= if own.has_gift() { LEAST_FOR_A_GIFT } else { LEAST_FOR_A_PIECE },
    };
    (is_cause && !is_mate_anyway).then_some(own)
}

/// The error, beside the better move.
pub(super) struct Error<'a> {
    pub position: &'a Position,
    pub after: Position,
    pub played: Look,
    pub best: Look,
}

pub(super) fn faults(
    reasoner: &mut Reasoner,
    position: &Position,
    comparison: &Comparison,
) -> Reasoning {
    let [best, played] = [&comparison.best, &comparison.played]
        .map(|it| reasoner.evidence.drawn_out(position, it.clone()));
    let played = plainest(reasoner, position, played);
    let [best, played] = [best, played].map(|it| reasoner.evidence.confirmed(position, it));
    let error = Error { position, after: position.play(played.line[0]), played, best };
    let threat = threats::threat(reasoner, position, &error.best);
    let mut reasons = Vec::from_iter(
        error
            .draw()
            .or_else(|| error.punishment(reasoner, threat.as_ref()))
            .or_else(|| error.trap(reasoner)),
    );
    let (shared, better) = error.merits_of_best(reasoner);
    let least = reasons.first().map_or(0, |it| it.weight.min(TACTICAL_WEIGHT + GROSS_LOSS));
    reasons.extend(error.missed_gain(reasoner, &better).filter(|it| it.weight > least));
    reasons.sort_by_key(|it| -it.weight);
    reasons.truncate(if reasons.get(1).is_some_and(|it| it.line.len() > SHORT_MATE) {
        1
    } else {
        2
    });
    if reasons.is_empty() && !is_hopeless(&error.best) {
        reasons = error.quiet_faults(reasoner, &better);
    } else if error.is_more_than(&reasons) {
        let allowed =
            error.reply(reasoner, &better).filter(|it| it.weight >= LEAST_WEIGHT_BESIDE_A_PAWN);
        reasons.splice(0..0, allowed.map(|it| Reason { weight: TACTICAL_WEIGHT + 2, ..it }));
    }
    let is_punished = !reasons.is_empty() && error.loss().is_some();
    let better = if is_punished { error.remedy(better, shared) } else { better };
    let told = Some(Comparison { best: error.best, played: error.played });
    Reasoning {
        reasons: ranked(reasons),
        better: Some(better),
        told,
        threat,
        ..Reasoning::default()
    }
}

/// The line in which a hanging piece is simply taken, if that wins it for good and does about as well
/// as the judge's own.
fn plainest(reasoner: &mut Reasoner, position: &Position, played: Look) -> Look {
    let after = position.play(played.line[0]);
    let gain = |it: &Move| {
        exchange::of_legal(after.board(), *it) - exchange::immediate_gain(played.line[0])
    };
    let capture = after.legal_moves().into_iter().max_by_key(gain).filter(|it| gain(it) > 1);
    let capture = capture.filter(|_| {
        played.score.mate().is_none() && played.line.get(1).is_some_and(|it| !it.is_capture())
    });
    let plain =
        capture.and_then(|it| reasoner.evidence.of(&after, it)).map(|it| it.after(played.line[0]));
    let plain = plain.filter(|it| it.clamped_score() <= played.clamped_score() + PLAIN_TOLERANCE);
    let plain = plain.map(|it| reasoner.evidence.drawn_out(position, it));
    plain.filter(|it| Combination::lost(position, it).is_some()).unwrap_or(played)
}

impl Error<'_> {
    pub(super) fn reason(&self, kind: Kind, line: &[Move], weight: i32, detail: Detail) -> Reason {
        let (position, played) = (self.position.clone(), self.played.line[0]);
        Reason { kind, position, played, line: line.to_vec(), weight, detail }
    }

    /// A reason of the reply or of the better move, as one of the error.
    pub(super) fn other(&self, kind: Kind, reasons: Vec<Reason>, weight: i32) -> Reason {
        let is_own =
            matches!(reasons[0].kind, Kind::Mates | Kind::Wins | Kind::Draws | Kind::Trades);
        let line = if is_own { reasons[0].line.clone() } else { vec![reasons[0].played] };
        self.reason(kind, &line, weight, Detail::Other(reasons))
    }

    fn draw(&self) -> Option<Reason> {
        let line = &self.played.line;
        let (draw, plies) = draw_by_rule(self.position, line, 1)?;
        let is_over = self.after.ending().is_some();
        let is_near = plies <= SHORT_MATE || draw != super::Draw::Repetition;
        let (kind, line) = if is_over {
            (Kind::Draws, &line[..1])
        } else {
            (Kind::Allows, &line[1..plies.max(2).min(line.len())])
        };
        (is_over || (is_drawn(&self.played) && is_near))
            .then(|| self.reason(kind, line, 2 * TACTICAL_WEIGHT, Detail::Draw(draw)))
    }

    /// Whether all that is told is a missed pawn, which is too little for the fall of the score.
    fn is_more_than(&self, reasons: &[Reason]) -> bool {
        matches!(reasons, [only] if only.kind == Kind::Misses && only.weight == TACTICAL_WEIGHT + 1)
            && f64::from(self.best.clamped_score() - self.played.clamped_score())
                >= LEAST_FOR_A_GIFT
    }

    /// Whether the move and the best one take the same piece, so that only what follows differs.
    pub(super) fn is_wrong_capture(&self) -> bool {
        let (best, played) = (self.best.line[0], self.played.line[0]);
        best.is_capture() && played.is_capture() && best.to() == played.to()
    }

    /// Whether the better move is a capture that is still made after the error.
    pub(super) fn is_only_put_off(&self) -> bool {
        let best = self.best.line[0];
        best.is_capture()
            && self.played.line.iter().step_by(2).skip(1).take(2).any(|it| *it == best)
    }

    fn is_piece_for_pawn(&self, sequel: &Combination) -> bool {
        let played = self.played.line[0];
        let takes_piece = |it: &Move| exchange::immediate_gain(*it) > 1 && it.to() != played.to();
        exchange::immediate_gain(played) == 1 && sequel.line.iter().step_by(2).any(takes_piece)
    }

    pub(super) fn loss(&self) -> Option<Combination> {
        // What only comes back after their capture does not make up for what is lost next.
        let is_recapture = self
            .position
            .last_move()
            .is_some_and(|it| it.is_capture() && it.to() == self.played.line[0].to());
        let is_same_trade = is_recapture && self.is_wrong_capture();
        difference(self.position, &self.played, &self.best, false)
            .filter(|it| !is_same_trade || it.is_mate())
            .or_else(|| {
                let sequel = |look: &Look| {
                    Combination::forced(&self.position.play(look.line[0]), &look.reply(), true)
                };
                let later = sequel(&self.played)
                    .filter(|it| self.played.line[0].is_capture() && !it.is_mate())?;
                let later = match self.is_wrong_capture() {
                    true => later.beyond(sequel(&self.best))?,
                    // Material that only comes back is no punishment, unless a piece goes for the pawn.
                    false => Some(later).filter(|it| self.is_piece_for_pawn(it))?,
                };
                let line = &self.played.line[..=later.line.len()];
                Some(Combination::new(
                    self.position,
                    line,
                    Outcome::Loses(later.size().unsigned_abs()),
                ))
            })
    }

    /// What the move itself gives up, if it is not all won back.
    fn outlay(&self) -> Option<Combination> {
        let (line, given) =
            (&self.played.line, -exchange::of_legal(self.position.board(), self.played.line[0]));
        let is_taken = given > 0 && line.get(1)?.to() == line[0].to();
        let [own, best] =
            [line, &self.best.line].map(|it| opening_of(self.position, it, SACRIFICE_PLIES).line);
        let is_for_nothing = exchange::net_gain(&own) + given <= exchange::net_gain(&best);
        let shown = if is_for_nothing { opening_of(self.position, line, 2).line } else { own };
        let pawns = -exchange::net_gain(&shown);
        let [own, best] =
            [line, &self.best.line].map(|it| opening_of(self.position, it, RETURN_PLIES).line);
        let comes_back = 2 * (exchange::net_gain(&best) - exchange::net_gain(&own)) < pawns;
        // A pawn does not account for a great fall.
        let is_enough = pawns > 1
            || f64::from(self.best.clamped_score() - self.played.clamped_score())
                < LEAST_FOR_A_GIFT;
        (is_taken && pawns > 0 && is_enough && !comes_back)
            .then(|| Combination::new(self.position, &shown, Outcome::Loses(pawns.unsigned_abs())))
    }

    fn punishment(&self, reasoner: &mut Reasoner, threat: Option<&Combination>) -> Option<Reason> {
        let mut refutation = self.loss().or_else(|| self.outlay())?;
        let (size, reply) = (refutation.size(), refutation.line[1]);
        let was_threat = |it: &Combination| {
            it.size() >= size.min(GROSS_LOSS)
                && (it.line[0] == reply || it.line.last() == refutation.line.last())
        };
        let cause = if self.loss().is_none() {
            Cause::Sacrifice
        } else if self.is_sacrifice(reply) && !refutation.is_mate() {
            refutation.line = opening_of(
                self.position,
                &self.played.line,
                SACRIFICE_PLIES.max(refutation.line.len()),
            )
            .line;
            Cause::Sacrifice
        } else if exchange::net_gain(&refutation.line) != -size && !refutation.is_mate() {
            Cause::Capture
        } else if threat.is_some_and(was_threat) {
            Cause::Threat
        } else {
            // That the moved piece is taken is no cause of what is lost much later.
            let is_beside = reply.to() == self.played.line[0].to()
                && refutation.line.len() > SHORT_MATE
                && self.played.line[0].role() == shakmaty::Role::Pawn;
            points::blame(reasoner, &self.after, reply)
                .filter(|_| !is_beside)
                .map_or(Cause::Unknown, Cause::Blame)
        };
        if !matches!(cause, Cause::Sacrifice) {
            points::name(reasoner, &mut refutation, 1);
        }
        let kind = if matches!(cause, Cause::Threat) { Kind::Ignores } else { Kind::Allows };
        let line = refutation.line[1..].to_vec();
        Some(self.reason(
            kind,
            &line,
            TACTICAL_WEIGHT + size,
            Detail::Punishment { refutation, cause },
        ))
    }

    /// A piece that pawns hunt down, or that is shut in, can wait to be taken. So the line to that need not be forcing.
    fn trap(&self, reasoner: &mut Reasoner) -> Option<Reason> {
        let fall = f64::from(self.best.clamped_score() - self.played.clamped_score());
        let won = Combination::won(&self.after, &self.played.reply())
            .filter(|it| !it.is_mate() && fall >= LEAST_FOR_A_PIECE)
            .filter(|_| Combination::lost(self.position, &self.best).is_none())?;
        let (line, size) = (&self.played.line[..=won.line.len()], won.size());
        let mut refutation =
            Combination::new(self.position, line, Outcome::Loses(size.unsigned_abs()));
        points::name(reasoner, &mut refutation, 1);
        refutation.motifs().find(|it| ["trappedPiece", "fork"].contains(it))?;
        let cause = if line[0].is_capture() { Cause::Capture } else { Cause::Unknown };
        Some(self.reason(
            Kind::Allows,
            &line[1..],
            TACTICAL_WEIGHT + size,
            Detail::Punishment { refutation, cause },
        ))
    }

    /// Whether a piece is given on purpose: with a capture beside the king, or with a check that is followed up.
    fn is_sacrifice(&self, reply: Move) -> bool {
        let (played, board) = (self.played.line[0], self.position.board());
        let is_near = board
            .king_of(self.after.turn())
            .is_some_and(|king| king.distance(played.to()) <= NEAR_THE_KING);
        let is_given = reply.to() == played.to() && exchange::of_legal(board, played) < -1;
        is_given && is_near && played.is_capture() && played.role() != shakmaty::Role::Queen
    }

    fn missed_gain(&self, reasoner: &mut Reasoner, better: &[Reason]) -> Option<Reason> {
        let mate = Combination::won(self.position, &self.best)
            .filter(|it| it.outcome == Outcome::Mates(1));
        let mut gain =
            mate.or_else(|| difference(self.position, &self.best, &self.played, true))?;
        // What the move itself takes, it has not missed.
        let is_same_pawn = gain.size() == 1 && gain.line.last() == Some(&self.played.line[0]);
        if (self.is_wrong_capture() && gain.line.len() <= 2
            || self.is_only_put_off()
            || is_same_pawn)
            && !gain.is_mate()
        {
            return None;
        }
        points::name(reasoner, &mut gain, 0);
        // What a quiet move wins only much later is seldom forced, and its own reasons say more.
        let is_plain = gain.size() > 1
            && (gain.line.len() <= LONGEST_SLIGHT && !gain.has_gift() || better.is_empty());
        (!is_remote(&gain) || gain.line.len() <= SHORT_MATE || is_plain).then_some(())?;
        let kind = if gain.is_mate() { Kind::Mates } else { Kind::Wins };
        // A piece that is thrown away matters more to a player than a mate that was hard to see.
        let is_hard = gain.is_mate() && gain.line.len() > SHORT_MATE;
        let weight = TACTICAL_WEIGHT + if is_hard { GROSS_LOSS - 2 } else { gain.size() };
        let (position, played, line) = (self.position.clone(), gain.line[0], gain.line.clone());
        let acceptance = better.iter().find_map(|it| match &it.detail {
            Detail::Gain { acceptance, .. } => acceptance.clone(),
            _ => None,
        });
        let detail = Detail::Gain { combination: gain, has_plan: false, acceptance };
        let gain = Reason { kind, position, played, line, weight, detail };
        let threat = better.iter().find(|it| is_means(&gain, it));
        Some(self.other(Kind::Misses, [gain].into_iter().chain(threat.cloned()).collect(), weight))
    }
}

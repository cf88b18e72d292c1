//! Why a move is played: rules propose reasons, evidence tests them, and the weightiest are kept.
//! `docs/reasons.md` describes each test.

mod errors;
mod forced;
mod gains;
mod ideas;
mod matching;
mod offers;
mod outcomes;
mod plans;
mod points;
mod positional;
mod reason;
mod slips;
mod threats;
mod urgency;

use std::rc::Rc;

use shakmaty::{Move, Position as _, Role};
use stratagem_core::Position;
use stratagem_planner::{Claim, Scripts};
use stratagem_rules::Rulebook;
use stratagem_rules::pattern::Limits;

pub(crate) use gains::{is_means, is_sensible};
pub(crate) use matching::{Boards, Idea, Phrase, followed};
pub use offers::is_sacrifice;
pub(crate) use outcomes::Course;
pub(crate) use points::is_special;
pub(crate) use reason::{Answer, Cause, Detail, Draw, Offer, Soundness};
pub use reason::{Kind, Reason};
pub use urgency::Urgency;

use crate::Narration;
use crate::evidence::{Combination, Comparison, Evidence, Look};
use crate::scale::Judgement;

/// For the first reason, the second and the third, after which no more is said.
const LEAST_WEIGHTS: [i32; 3] = [10, 39, 48];
/// The same for a move that is prepared or prevented, since search has borne those out.
const LEAST_IDEA_WEIGHTS: [i32; 3] = [10, 28, 39];
/// A later reason must also have this part of the first one's weight.
const FOLLOWING_PART: i32 = 5;

/// In centipawns.
const HOPELESS: i32 = 600;
const LEAST_WEIGHT_WHEN_LOST: i32 = 28;
const LEAST_WEIGHT_WHEN_MATED: i32 = 59;
const LEAST_WEIGHT_BESIDE_A_LOSS: i32 = 45;

/// All that is said of one move.
#[derive(Debug, Clone, Default)]
pub struct Reasoning {
    /// The move beside the best one, where they were compared.
    pub comparison: Option<Comparison>,
    /// The weightiest first.
    pub reasons: Vec<Reason>,
    /// For a move that is at fault, the reasons of the best one.
    pub better: Option<Vec<Reason>>,
    /// For such a move, the lines that the reasons tell. They may be longer or plainer than the comparison's.
    pub told: Option<Comparison>,
    /// What the opponent would win after a pass.
    pub threat: Option<Combination>,
    /// Each way of taking what the move offers, from the move on.
    pub acceptances: Vec<Combination>,
    /// What even this move cannot help losing.
    pub cost: Option<Combination>,
    /// A capture that tempts and fails.
    pub temptation: Option<Combination>,
}

/// What reasons are made from.
pub struct Reasoner<'a, 'e> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub evidence: &'a mut Evidence<'e>,
}

/// A move whose merits are sought.
struct Subject<'a> {
    position: &'a Position,
    played: Move,
    after: Position,
    look: &'a Look,
    /// What the planner made of it, where that stands.
    plan: Option<&'a Narration>,
    boards: Boards<'a>,
}

impl Reasoning {
    pub fn judgement(&self) -> Option<Judgement> {
        self.comparison.as_ref().map(Comparison::judgement)
    }
}

impl<'a> Reasoner<'a, '_> {
    /// Gives the merits of a sound move, and the faults of any other.
    pub fn judge(
        &mut self,
        position: &Position,
        comparison: Comparison,
        plan: Option<&Narration>,
    ) -> Reasoning {
        self.evidence.tell(position, comparison.best.clone());
        let mut reasoning = match errors::is_at_fault(position, &comparison) {
            true => errors::faults(self, position, &comparison),
            false => self.merits(position, &comparison.played, plan),
        };
        let is_best = comparison.judgement() == Judgement::Best;
        let cost =
            is_best.then(|| forced::cost(position, &comparison.best, &reasoning.reasons)).flatten();
        // Beside a piece that is lost anyway, what the move gains is of no interest.
        reasoning.reasons.retain(|it| cost.is_none() || it.weight >= LEAST_WEIGHT_BESIDE_A_LOSS);
        Reasoning { comparison: Some(comparison), cost, ..reasoning }
    }

    /// The reasons for the first move of a line. The cheap and weighty tests come first, in case the budget ends.
    pub fn merits(
        &mut self,
        position: &Position,
        look: &Look,
        plan: Option<&Narration>,
    ) -> Reasoning {
        let (played, subject) = (look.line[0], self.subject(position, look, plan));
        let threat = threats::threat(self, position, look);
        let offer = offers::offer(self, &subject);
        let acceptances = offer.as_ref().map(|it| it.acceptances.clone()).unwrap_or_default();
        let gain =
            gains::gain(self, &subject, offer.as_ref()).or_else(|| gains::draw(self, &subject));
        let is_whole_point = gain.as_ref().is_some_and(gains::is_whole_point);
        let offer = offer.filter(|_| {
            gain.as_ref()
                .is_none_or(|it| !is_whole_point && !played.is_capture() && it.line.len() > 1)
        });
        let lead = offer
            .map(|it| offers::reason(&subject, it))
            .or(gain)
            .or_else(|| gains::trade(self, &subject));
        let defence =
            threat.as_ref().and_then(|it| threats::defence(self, &subject, it, lead.as_ref()));
        let (mut reasons, mut temptation): (Vec<Reason>, _) =
            (lead.into_iter().chain(defence).collect(), None);
        if is_whole_point {
            reasons.extend(threats::behind_gain(self, &subject, &reasons[0]));
        } else {
            reasons.extend(threats::new_threats(self, &subject));
            reasons.extend(outcomes::attack(self, &subject));
            self.add_quiet_reasons(&subject, threat.as_ref(), &mut reasons);
            temptation = forced::temptation(self, &subject, &reasons);
        }
        let mut reasons = ranked(reasons);
        if is_hopeless(look) {
            reasons.retain(|it| {
                let is_forcing = it.weight >= LEAST_WEIGHT_WHEN_MATED;
                match it.kind {
                    Kind::Prevents | Kind::Prepares => false,
                    Kind::Threatens => is_forcing || it.is_plain_attack(),
                    _ => {
                        is_forcing
                            || it.weight >= LEAST_WEIGHT_WHEN_LOST && look.score.mate().is_none()
                    }
                }
            });
            reasons.truncate(if reasons.iter().any(|it| it.kind == Kind::Threatens) {
                2
            } else {
                1
            });
        }
        Reasoning { reasons, threat, acceptances, temptation, ..Reasoning::default() }
    }

    fn add_quiet_reasons(
        &mut self,
        subject: &Subject,
        threat: Option<&Combination>,
        reasons: &mut Vec<Reason>,
    ) {
        let second = forced::second_best(self, subject);
        reasons.extend(forced::only_move(self, subject, second.as_ref(), threat));
        reasons.extend(positional::features(self, subject, second.as_ref()));
        reasons.extend(outcomes::inflicted(self, subject, second.as_ref()));
        let preparations = ideas::preparations(self, subject, reasons);
        reasons.extend(plans::joined(plans::served(self, subject), preparations));
        let prevention = ideas::prevention(self, subject, reasons);
        reasons.extend(prevention);
        reasons.extend(positional::aim(subject).into_iter().chain(positional::asset(subject)));
    }

    fn subject<'s>(
        &self,
        position: &'s Position,
        look: &'s Look,
        plan: Option<&'s Narration>,
    ) -> Subject<'s>
    where
        'a: 's,
    {
        let (played, boards) = (look.line[0], self.boards(position, &look.line, 1));
        Subject { position, played, after: position.play(played), look, plan, boards }
    }

    fn boards(&self, position: &Position, line: &[Move], plies: usize) -> Boards<'a> {
        Boards::new(self.book, &self.limits(), position, line, plies)
    }

    fn limits(&self) -> Rc<Limits> {
        Limits::of(&self.evidence.budget)
    }
}

impl Subject<'_> {
    fn reason(&self, kind: Kind, line: &[Move], weight: i32, detail: Detail) -> Reason {
        let (position, played) = (self.position.clone(), self.played);
        Reason { kind, position, played, line: line.to_vec(), weight, detail }
    }

    fn claim(&self) -> Claim {
        self.plan.map_or(Claim::None, |plan| plan.claim)
    }
}

/// Whether the game is so far gone that small gains are beside the point.
pub(crate) fn is_hopeless(look: &Look) -> bool {
    (look.depth > 0 || look.score.mate().is_some()) && look.clamped_score() <= -HOPELESS
}

/// The weightiest, and those of the rest that add something.
fn ranked(mut reasons: Vec<Reason>) -> Vec<Reason> {
    reasons.sort_by_key(|reason| -reason.weight);
    let all = reasons.clone();
    reasons.retain(|it| !all.iter().any(|plan| plans::covers(plan, it)));
    // A threat, or a move that is stopped, says more than a feature of the same squares.
    let is_pointed = |it: &&Reason| matches!(it.kind, Kind::Threatens | Kind::Prevents);
    let is_outdone = |it: &Reason| {
        let outdoes = |other: &Reason| {
            repeats(it, other) && (other.kind == Kind::Prevents) == (it.played.role() == Role::Pawn)
        };
        matches!(it.detail, Detail::Feature(_))
            && !it.position.chess().is_check()
            && all.iter().filter(is_pointed).any(outdoes)
    };
    reasons.retain(|it| !is_outdone(it));
    let mut kept: Vec<Reason> = Vec::new();
    for reason in reasons {
        let is_idea = matches!(reason.kind, Kind::Prepares | Kind::Prevents);
        let Some(&least) =
            if is_idea { &LEAST_IDEA_WEIGHTS } else { &LEAST_WEIGHTS }.get(kept.len())
        else {
            break;
        };
        // A piece that has to move has a choice of squares, which is worth a word however much was at stake.
        let is_choice = |it: &Reason| {
            kept.len() == 1 && it.is_escape() && (is_idea || reason.weight >= LEAST_WEIGHTS[2])
        };
        let least = least.max(
            kept.first().filter(|it| !is_choice(it)).map_or(0, |it| it.weight / FOLLOWING_PART),
        );
        if (reason.weight >= least || reason.kind == Kind::Threatens)
            && !kept.iter().any(|it| repeats(&reason, it))
        {
            kept.push(reason);
        }
    }
    kept
}

/// Whether a reason has an earlier one's theme, or is a feature of squares that that has named, or
/// follows from it.
fn repeats(reason: &Reason, earlier: &Reason) -> bool {
    let own = Move::from(reason.played).into_iter().chain([reason.played.to()]).collect();
    let others = |it: &Reason| it.squares().without::<shakmaty::Bitboard>(own);
    let is_feature = [reason, earlier].iter().any(|it| it.kind == Kind::Positional);
    follows_from(reason, earlier)
        || (reason.theme().is_some() && reason.theme() == earlier.theme())
        || reason.phrase().zip(earlier.phrase()).is_some_and(|(own, other)| own.text == other.text)
        || (is_feature
            && reason.kind != Kind::Threatens
            && !(reason.kind == Kind::Prepares && reason.line[0].role() == Role::Pawn)
            && others(reason).intersects(others(earlier)))
}

/// A gain's line shows its threat, and a move with no alternative has no features to choose it by.
fn follows_from(reason: &Reason, earlier: &Reason) -> bool {
    match (&reason.detail, &earlier.detail) {
        (Detail::Threat { threat, how: None }, Detail::Gain { .. }) => {
            earlier.line.get(2) == threat.line.first()
        }
        (Detail::Feature(_), Detail::OnlyLegalMove) => true,
        _ => false,
    }
}

//! A reason as data: pieces, squares and lines. Its only words are those that a rule supplied.

use serde::Serialize;
use shakmaty::{Bitboard, Move, Square};
use stratagem_core::Position;

use super::Phrase;
use crate::assess::PlanPart;
use crate::evidence::Combination;
use crate::narrate::Aim;
use crate::scale::Standing;

/// `docs/reasons.md` has the test of each, and says where its line starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Mates,
    Wins,
    Draws,
    Trades,
    Defends,
    Threatens,
    Prevents,
    Prepares,
    Forced,
    Positional,
    Allows,
    Ignores,
    Misses,
}

#[derive(Debug, Clone)]
pub struct Reason {
    pub kind: Kind,
    /// Before the move that it explains.
    pub position: Position,
    pub played: Move,
    pub line: Vec<Move>,
    /// Roughly the centipawns that hang on it.
    pub weight: i32,
    pub detail: Detail,
}

#[derive(Debug, Clone)]
pub enum Detail {
    /// Where a plan tells the line step by step, the reason gives only the result.
    Gain {
        combination: Combination,
        has_plan: bool,
        acceptance: Option<Combination>,
    },
    /// A capture that only makes up for material that was given before.
    Recapture {
        is_known: bool,
        how: Option<Phrase>,
    },
    /// `sequel` is the line in which what the exchange gives up comes back.
    Trade {
        how: Option<Phrase>,
        sequel: Option<Combination>,
    },
    Draw(Draw),
    Defence {
        threat: Combination,
        how: Option<Phrase>,
        answer: Option<Answer>,
    },
    Threat {
        threat: Combination,
        how: Option<Phrase>,
    },
    Prevention {
        how: Option<Phrase>,
        refutation: Option<Combination>,
    },
    /// `hasty` is how the idea fails at once.
    Preparation {
        how: Option<Phrase>,
        purpose: Option<Phrase>,
        hasty: Option<Combination>,
    },
    OnlyLegalMove,
    /// The standings are after the move, and after the alternative.
    OnlyMove {
        failure: Combination,
        standings: [Standing; 2],
        is_drawn: [bool; 2],
    },
    Offer(Offer),
    Feature(Phrase),
    Aim(Aim),
    Plan(PlanPart),
    /// Its `rest` is the key that can no longer be made.
    SpoiltPlan(PlanPart),
    /// In the words of a position feature.
    Asset(String),
    /// The line begins with the error.
    Punishment {
        refutation: Combination,
        cause: Cause,
    },
    /// An attack, and the line in which it gains the time for a capture, or for a move that has a purpose.
    Tempo {
        attack: Box<Reason>,
        way: Combination,
        purpose: Option<Phrase>,
    },
    /// The start of a line that hunts the king, and wins in the end.
    Attack(Combination),
    /// The start of a line that begins with the error, and loses material only later.
    SlowLoss(Combination),
    /// The state at the end of a line that begins with the move.
    Aftermath {
        way: Combination,
        phrase: Phrase,
    },
    /// The reasons of the reply, or of the better move. There is at least one.
    Other(Vec<Reason>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Draw {
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    Repetition,
    PerpetualCheck,
    /// By the endgame tables, or by advice.
    Theory,
}

/// What now becomes of a move that was a threat.
#[derive(Debug, Clone)]
pub struct Answer {
    /// From that move on.
    pub line: Combination,
    /// What our reply to it does.
    pub purpose: Option<Phrase>,
}

/// Material that the move leaves to be taken.
#[derive(Debug, Clone)]
pub struct Offer {
    /// Where it stands after the move.
    pub square: Square,
    /// Each way of taking it, with the line from our move on. The best try comes first.
    pub acceptances: Vec<Combination>,
    pub soundness: Soundness,
    pub how: Option<Phrase>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Soundness {
    /// Our next move wins it back.
    Immune,
    /// Taking it loses material or allows mate.
    Refuted,
    /// It comes back later.
    Regained,
    /// It does not come back within the line, but we stand better.
    Compensated,
    /// It does not come back, and the score only holds.
    Unclear,
}

/// What was wrong with a move that is punished.
#[derive(Debug, Clone)]
pub enum Cause {
    Unknown,
    /// The punishment was threatened already.
    Threat,
    /// In the words of a `blame` rule.
    Blame(String),
    Sacrifice,
    /// It takes something, and the opponent then wins more, or what the better move would have kept.
    Capture,
}

impl Reason {
    /// The words of the rule that says how it works.
    pub fn phrase(&self) -> Option<&Phrase> {
        match &self.detail {
            Detail::Recapture { how, .. }
            | Detail::Trade { how, .. }
            | Detail::Defence { how, .. }
            | Detail::Threat { how, .. }
            | Detail::Offer(Offer { how, .. }) => how.as_ref(),
            Detail::Prevention { how, .. } | Detail::Preparation { how, .. } => how.as_ref(),
            Detail::Feature(phrase) | Detail::Aftermath { phrase, .. } => Some(phrase),
            Detail::Other(reasons) => reasons[0].phrase(),
            Detail::Tempo { attack, .. } => attack.phrase(),
            _ => None,
        }
    }

    /// The rule, the reason or the plan that supplied its words.
    pub fn rule(&self) -> Option<&str> {
        match &self.detail {
            Detail::Plan(part) | Detail::SpoiltPlan(part) => Some(&part.name),
            Detail::Other(reasons) => reasons[0].rule(),
            _ => self.phrase().map(|phrase| phrase.rule.as_str()),
        }
    }

    /// Whether it is a threat to take something at once, with no motif.
    pub fn is_plain_attack(&self) -> bool {
        matches!(&self.detail, Detail::Threat { threat, how }
            if threat.is_one_exchange(0) && how.as_ref().is_none_or(|it| !it.is_motif))
    }

    /// Whether the piece that moves was about to be taken.
    pub fn is_escape(&self) -> bool {
        self.kind == Kind::Defends
            && !self.played.is_capture()
            && self.played.from() == Some(self.line[0].to())
    }

    /// Whether it is the aim for which alone the move was chosen.
    pub fn is_motive(&self) -> bool {
        matches!(&self.detail, Detail::Aim(aim) if aim.is_motive)
    }

    pub fn theme(&self) -> Option<&str> {
        match &self.detail {
            Detail::Aim(aim) => Some(&aim.theme),
            Detail::Plan(_) | Detail::SpoiltPlan(_) => Some("plan"),
            Detail::Asset(_) => Some("asset"),
            Detail::Attack(_) => Some("kingAttack"),
            Detail::Offer(offer) if offer.soundness != Soundness::Immune => Some("sacrifice"),
            Detail::Offer(Offer { how: None, .. }) => Some("indirectDefence"),
            _ => self.phrase().map(|phrase| phrase.theme.as_str()),
        }
    }

    /// Those that its words name, or else those on which its line takes something.
    pub fn squares(&self) -> Bitboard {
        if let Detail::Plan(part) | Detail::SpoiltPlan(part) = &self.detail {
            return part.squares;
        }
        let taken = || self.line.iter().filter(|it| it.is_capture()).map(|it| it.to()).collect();
        self.phrase().map_or_else(taken, |phrase| phrase.squares)
    }

    /// The tactical motifs that it shows.
    pub fn motifs(&self) -> Vec<&str> {
        fn of(it: &Combination) -> Vec<&str> {
            it.motifs().chain(it.is_mate().then_some("mate")).collect()
        }
        match &self.detail {
            Detail::Gain { combination, .. } => of(combination),
            Detail::Punishment { cause: Cause::Sacrifice, .. } => vec!["unsoundSacrifice"],
            Detail::Punishment { refutation, .. } => of(refutation),
            Detail::Threat { threat, .. } if threat.is_mate() => vec!["mateThreat"],

            Detail::Offer(offer) if offer.soundness != Soundness::Immune => vec!["sacrifice"],
            Detail::Draw(Draw::PerpetualCheck) => vec!["perpetualCheck"],
            Detail::Draw(Draw::Stalemate) => vec!["stalemate"],
            Detail::Other(reasons) => reasons[0].motifs(),
            _ => Vec::new(),
        }
    }
}

//! `prepares` and `prevents`: a wanted move that the move makes possible, or spoils.
//!
//! The rules say which moves it bears on, and how. The judge says whether one of those is wanted,
//! and whether the move makes the difference. The best move after a pass is tried even if no rule knows it.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{Position, exchange};
use stratagem_rules::ReasonKind;

use super::threats::same_move;
use super::{Detail, Idea, Kind, Phrase, Reason, Reasoner, Subject};
use crate::evidence::{Combination, Look};

/// In centipawns: a wanted move is so near to the best after a pass, or so near if the best line plays it.
const WANTED: i32 = 18;
const WANTED_IN_LINE: i32 = 32;
/// In centipawns: by so much it must be worse on the other side of our move.
const CLEARLY_WORSE: i32 = 22;
/// Of our moves in the best line, so many after the first count as following it up.
const FOLLOW_UPS: usize = 3;
/// Added where the best line plays the idea, or it is the best move after a pass.
const CONFIRMED_WEIGHT: i32 = 10;
/// An extra move is usually worth so many centipawns. What an idea is worth beyond that adds a part to its weight.
const TEMPO: i32 = 25;
const URGENCY_PART: i32 = 3;
const MOST_URGENCY: i32 = 30;
/// What a move does at once comes before what it prepares.
const MOST_PREPARING_WEIGHT: i32 = 46;
/// For an idea that no rule knows.
const BARE_WEIGHT: i32 = 8;
/// The prepared move's own reason is told if it has this weight.
const TELLING_WEIGHT: i32 = 36;
/// A rule of this weight makes the idea worth naming by itself.
const TELLING_HOW: i32 = 24;
const LONGEST_REFUTATION: usize = 6;

/// The moves after a pass that our move may bear on, each with a rule's words for how.
struct Candidates {
    passed: Position,
    known: Vec<(Move, Phrase)>,
    best: Look,
}

impl Candidates {
    fn new(
        reasoner: &mut Reasoner,
        subject: &Subject,
        kind: ReasonKind,
        passed: Position,
    ) -> Option<Candidates> {
        let since = if kind == ReasonKind::Prepares { &[subject.played][..] } else { &[] };
        let phrase =
            |idea| Some((idea, subject.boards.best(kind, Some(&Idea::new(&passed, idea, since)))?));
        let known = passed.legal_moves().into_iter().filter_map(phrase).collect();
        Some(Candidates { known, best: reasoner.evidence.best(&passed)?, passed })
    }

    fn how(&self, idea: Move) -> Option<Phrase> {
        self.known.iter().find(|(known, _)| *known == idea).map(|(_, how)| how.clone())
    }

    /// The best of those that rules know, other than the best move of all.
    fn runner_up(&self, reasoner: &mut Reasoner) -> Option<Look> {
        let moves: Vec<Move> = self
            .known
            .iter()
            .map(|(idea, _)| *idea)
            .filter(|it| *it != self.best.line[0])
            .collect();
        reasoner.evidence.best_of(&self.passed, &moves)
    }

    fn shortfall(&self, idea: &Look) -> i32 {
        (self.best.centipawns() - idea.centipawns()).max(0)
    }
}

/// The weight that an idea gets for the centipawns that hang on it.
fn urgency(swing: i32) -> i32 {
    ((swing - TEMPO) / URGENCY_PART).clamp(0, MOST_URGENCY)
}

/// What a move loses, if that is more than the piece that moved.
fn refutation(position: &Position, look: &Look) -> Option<Combination> {
    let is_telling = |it: &Combination| it.line.len() > 2 || it.line[1].to() != it.line[0].to();
    Combination::lost(position, look)
        .filter(|it| it.line.len() <= LONGEST_REFUTATION && is_telling(it))
}

pub(super) fn preparation(
    reasoner: &mut Reasoner,
    subject: &Subject,
    told: &[Reason],
) -> Option<Reason> {
    let Subject { played, look, .. } = *subject;
    let is_taken =
        played.is_capture() && look.line.get(1).is_some_and(|reply| reply.to() == played.to());
    let passed = subject.after.pass().filter(|_| !is_taken)?;
    let mut candidates = Candidates::new(reasoner, subject, ReasonKind::Prepares, passed)?;
    candidates.known.retain(|&(idea, _)| !is_detour(subject, idea));
    let mut follow_ups = look.line.iter().skip(2).step_by(2).take(FOLLOW_UPS);
    let in_line = follow_ups.find(|&&later| candidates.how(later).is_some());
    let in_line = in_line.and_then(|&idea| reasoner.evidence.of(&candidates.passed, idea));
    // Against a threat or a check every other move is worse at once, so that would prove nothing.
    let is_pressed =
        subject.position.chess().is_check() || told.iter().any(|it| it.kind == Kind::Defends);
    let is_new = |idea: &Look| {
        let is_told =
            told.iter().any(|it| it.kind == Kind::Threatens && it.line[0] == idea.line[0]);
        !(is_told
            || is_pressed && same_move(subject.position, idea.line[0]).is_some()
            || subject.position.chess().is_check())
    };
    let first = [(in_line, WANTED_IN_LINE), (Some(candidates.best.clone()), 0)];
    let tested = first.into_iter().filter_map(|(idea, wanted)| {
        prepared(reasoner, subject, &candidates, &idea.filter(is_new)?, wanted)
    });
    tested.max_by_key(|reason| reason.weight).or_else(|| {
        let idea = candidates.runner_up(reasoner).filter(is_new)?;
        prepared(reasoner, subject, &candidates, &idea, WANTED)
    })
}

/// Whether the same piece goes on to where it stood, or could have gone at once.
fn is_detour(Subject { position, played, .. }: &Subject, idea: Move) -> bool {
    let goes_there =
        |it: &Move| origin(*it) == origin(*played) && destination(*it) == destination(idea);
    origin(idea) == destination(*played)
        && (destination(idea) == origin(*played) || position.legal_moves().iter().any(goes_there))
}

fn prepared(
    reasoner: &mut Reasoner,
    subject: &Subject,
    candidates: &Candidates,
    own: &Look,
    wanted: i32,
) -> Option<Reason> {
    let (idea, shortfall) = (own.line[0], candidates.shortfall(own));
    (shortfall <= wanted && !is_detour(subject, idea)).then_some(())?;
    let mut hasty = None;
    if let Some(at_once) = same_move(subject.position, idea) {
        let at_once = reasoner.evidence.of(subject.position, at_once)?;
        (subject.look.centipawns() - at_once.centipawns() >= CLEARLY_WORSE).then_some(())?;
        hasty = refutation(subject.position, &at_once);
        // A few centipawns are within the noise of so short a search, so the board has to show the fault too.
        let is_unsafe = exchange::of_legal(subject.position.board(), idea) < 0;
        let is_break = idea.role() == Role::Pawn && candidates.how(idea).is_some();
        (hasty.is_some() || is_unsafe || is_break).then_some(())?;
    }
    let how = candidates.how(idea);
    let purpose =
        reasoner.boards(&candidates.passed, &own.line, 1).best(ReasonKind::Positional, None);
    let weight = how.as_ref().map_or(BARE_WEIGHT, |how| how.weight)
        + purpose.as_ref().map_or(0, |it| it.weight / 3)
        + urgency(own.centipawns() - subject.look.centipawns())
        + i32::from(wanted != WANTED) * CONFIRMED_WEIGHT;
    let own = subject.boards.phrases(ReasonKind::Positional, None);
    let is_news = |it: &Phrase| own.iter().all(|own| own.rule != it.rule);
    let purpose =
        purpose.filter(|it| it.weight >= TELLING_WEIGHT && !idea.is_castle() && is_news(it));
    // It has to be plain why the move comes first, or what the idea is for.
    let is_onward = origin(idea) == subject.played.to() && idea.is_capture();
    let is_telling = how.as_ref().is_some_and(|it| it.weight >= TELLING_HOW || idea.is_castle());
    (is_telling || hasty.is_some() || purpose.is_some() || is_onward).then_some(())?;
    Some(subject.reason(
        Kind::Prepares,
        &[idea],
        weight.min(MOST_PREPARING_WEIGHT),
        Detail::Preparation { how, purpose, hasty },
    ))
}

pub(super) fn prevention(reasoner: &mut Reasoner, subject: &Subject) -> Option<Reason> {
    let passed = subject.position.pass().filter(|_| subject.after.pass().is_some())?;
    let candidates = Candidates::new(reasoner, subject, ReasonKind::Prevents, passed)?;
    prevented(reasoner, subject, &candidates, &candidates.best).or_else(|| {
        let idea = candidates.runner_up(reasoner)?;
        prevented(reasoner, subject, &candidates, &idea)
    })
}

fn prevented(
    reasoner: &mut Reasoner,
    subject: &Subject,
    candidates: &Candidates,
    wanted: &Look,
) -> Option<Reason> {
    let (idea, shortfall, after) = (wanted.line[0], candidates.shortfall(wanted), &subject.after);
    // After a capture, every move but taking back is worse.
    (shortfall <= WANTED && !subject.played.is_capture()).then_some(())?;
    let (how, mut refuted) = (candidates.how(idea), None);
    if let Some(again) = same_move(after, idea) {
        let now = reasoner.evidence.of(after, again)?;
        (-subject.look.centipawns() - now.centipawns() >= shortfall + CLEARLY_WORSE)
            .then_some(())?;
        refuted = refutation(after, &now);
    }
    (how.is_some() || refuted.is_some()).then_some(())?;
    let weight = how.as_ref().map_or(2 * BARE_WEIGHT, |how| how.weight)
        + urgency(wanted.centipawns() + subject.look.centipawns())
        + i32::from(shortfall == 0) * CONFIRMED_WEIGHT;
    Some(subject.reason(
        Kind::Prevents,
        &[idea],
        weight,
        Detail::Prevention { how, refutation: refuted },
    ))
}

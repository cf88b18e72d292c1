//! `prepares` and `prevents`: a wanted move that the move makes possible, or spoils.
//!
//! The rules say which moves it bears on, and how. The judge says whether one of those is wanted,
//! and whether the move makes the difference. The best move after a pass is tried even if no rule knows it.

use shakmaty::{Move, Position as _, Rank, Role};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{Position, exchange};
use stratagem_rules::ReasonKind;

use super::threats::same_move;
use super::{Detail, Idea, Kind, LEAST_IDEA_WEIGHTS, Phrase, Reason, Reasoner, Subject};
use crate::evidence::{Combination, Look};

/// In centipawns: a wanted move is so near to the best after a pass, or so near if the best line plays it.
const WANTED: i32 = 32;
const WANTED_IN_LINE: i32 = 45;
/// Of the moves that rules know, so many are tried beside the best one.
const RUNNERS_UP: usize = 2;
/// In centipawns: by so much it must be worse on the other side of our move.
const CLEARLY_WORSE: i32 = 22;
/// Or by so much, where the board does not show why.
const FAR_WORSE: i32 = 55;
/// Of our moves in the best line, so many after the first count as following it up.
const FOLLOW_UPS: usize = 3;
/// Added where the best line plays the idea, or it is the best move after a pass.
const CONFIRMED_WEIGHT: i32 = 10;
/// An extra move is usually worth so many centipawns. What an idea is worth beyond that adds a part to its weight.
const TEMPO: i32 = 25;
/// An idea that is worth so many centipawns is as good as a threat.
const LOOMING: i32 = 85;
const URGENCY_PART: i32 = 3;
const MOST_URGENCY: i32 = 30;
/// What a move does at once comes before what it prepares: a piece's move, and a pawn's.
const MOST_PREPARING_WEIGHTS: [i32; 2] = [39, 46];
/// For an idea that no rule knows.
const BARE_WEIGHT: i32 = 8;
/// The prepared move's own reason is told if it has this weight.
const TELLING_WEIGHT: i32 = 36;
const STRIKING_WEIGHT: i32 = 55;
/// A rule of this weight makes the idea worth naming by itself.
const TELLING_HOW: i32 = 24;
const WEIGHTY: i32 = 40;
/// In centipawns: where nothing else is said, an idea may be so much less wanted.
const LENIENCY: i32 = 15;
const LONGEST_REFUTATION: usize = 6;

/// The moves after a pass that our move may bear on, each with a rule's words for how.
struct Candidates {
    passed: Position,
    known: Vec<(Move, Phrase)>,
    best: Look,
    /// Nothing weighty has been said of the move, so that a slighter idea is worth telling.
    is_only_hope: bool,
}

impl Candidates {
    fn new(
        reasoner: &mut Reasoner,
        subject: &Subject,
        kind: ReasonKind,
        passed: Position,
        told: &[Reason],
    ) -> Option<Candidates> {
        let since = if kind == ReasonKind::Prepares { &[subject.played][..] } else { &[] };
        let phrase =
            |idea| Some((idea, subject.boards.best(kind, Some(&Idea::new(&passed, idea, since)))?));
        let known = passed.legal_moves().into_iter().filter_map(phrase).collect();
        let is_only_hope = told.iter().all(|it| it.weight < WEIGHTY);
        Some(Candidates { known, best: reasoner.evidence.best(&passed)?, passed, is_only_hope })
    }

    fn how(&self, idea: Move) -> Option<Phrase> {
        self.known.iter().find(|(known, _)| *known == idea).map(|(_, how)| how.clone())
    }

    /// The best of those that rules know, which is then forgotten, if it is wanted.
    fn runner_up(&self, reasoner: &mut Reasoner, untried: &mut Vec<Move>) -> Option<Look> {
        let look = reasoner.evidence.best_of(&self.passed, untried)?;
        untried.retain(|it| *it != look.line[0]);
        (self.shortfall(&look) <= self.tolerance(WANTED)).then_some(look)
    }

    fn tolerance(&self, usual: i32) -> i32 {
        usual + if self.is_only_hope { LENIENCY } else { 0 }
    }

    /// Those but the best for which a rule has weighty words, or that pass a test.
    fn telling(&self, is_telling: impl Fn(Move) -> bool) -> Vec<Move> {
        let known =
            self.known.iter().filter(|(idea, how)| how.weight >= TELLING_HOW || is_telling(*idea));
        known.map(|(idea, _)| *idea).filter(|it| *it != self.best.line[0]).collect()
    }

    fn shortfall(&self, idea: &Look) -> i32 {
        (self.best.clamped_score() - idea.clamped_score()).max(0)
    }
}

/// The weight that an idea gets for the centipawns that hang on it.
fn urgency(swing: i32) -> i32 {
    ((swing - TEMPO) / URGENCY_PART).clamp(0, MOST_URGENCY)
}

/// What a move loses, if that is more than the piece that moved.
fn refutation(position: &Position, look: &Look) -> Option<Combination> {
    let is_telling = |it: &Combination| it.line.len() > 2 || it.line[1].to() != it.line[0].to();
    Combination::forced(position, look, false)
        .filter(|it| it.line.len() <= LONGEST_REFUTATION && is_telling(it))
}

pub(super) fn preparations(
    reasoner: &mut Reasoner,
    subject: &Subject,
    told: &[Reason],
) -> Vec<Reason> {
    let Subject { played, look, .. } = *subject;
    let is_taken =
        played.is_capture() && look.line.get(1).is_some_and(|reply| reply.to() == played.to());
    let passed = subject.after.pass().filter(|_| !is_taken);
    let Some(mut candidates) =
        passed.and_then(|it| Candidates::new(reasoner, subject, ReasonKind::Prepares, it, told))
    else {
        return Vec::new();
    };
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
            || is_pressed && is_playable(subject, idea.line[0])
            || subject.position.chess().is_check())
    };
    let first = [in_line, Some(candidates.best.clone())].into_iter().flatten().filter(is_new);
    let mut found: Vec<Reason> =
        first.filter_map(|it| prepared(reasoner, subject, &candidates, &it, true)).collect();
    found.dedup_by_key(|it| it.line[0]);
    let mut untried = candidates
        .telling(|idea| idea.is_castle() || purpose(reasoner, &candidates, &[idea]).is_some());
    // A pawn's advance and castling are what a player most often has in mind, so they are looked for in any case.
    let is_open = |idea: Move| {
        (found.is_empty() || idea.is_castle() || idea.role() == Role::Pawn)
            && found.iter().all(|it| it.line[0].role() != idea.role())
    };
    untried.retain(|&idea| is_premature(subject, idea) && is_open(idea));
    for _ in 0..RUNNERS_UP {
        let Some(idea) = candidates.runner_up(reasoner, &mut untried) else { break };
        if let Some(other) =
            is_new(&idea).then(|| prepared(reasoner, subject, &candidates, &idea, false)).flatten()
        {
            untried.retain(|it| it.is_castle());
            found.push(other);
        }
    }
    // Castling is told beside another idea, and of the rest only one.
    found.sort_by_key(|it| {
        -it.weight - i32::from(it.line[0].role() == Role::Pawn) * 2 * CONFIRMED_WEIGHT
    });
    let castling = found.iter().skip(1).find(|it| it.line[0].is_castle()).cloned();
    found.into_iter().take(1).chain(castling).collect()
}

/// What the first move of a line would be for, if that is worth telling.
fn purpose(reasoner: &Reasoner, candidates: &Candidates, line: &[Move]) -> Option<Phrase> {
    let best = reasoner.boards(&candidates.passed, line, 1).best(ReasonKind::Positional, None);
    let (idea, side) = (line[0], candidates.passed.turn());
    // Nobody makes one move so as to tidy up with the next.
    let is_forward = side.relative_rank(idea.to().rank()) > Rank::Fourth
        || idea.role() == Role::Pawn
        || idea.role() < Role::Rook && origin(idea).rank() == side.backrank();
    best.filter(|it| it.weight >= if is_forward { TELLING_WEIGHT } else { STRIKING_WEIGHT })
}

/// Whether a move could be made at once, and would lose nothing on its square.
fn is_playable(Subject { position, .. }: &Subject, idea: Move) -> bool {
    same_move(position, idea).is_some_and(|it| exchange::of_legal(position.board(), it) >= 0)
}

/// A pawn's move may be too early even so, since it cannot be taken back.
fn is_premature(subject: &Subject, idea: Move) -> bool {
    idea.role() == Role::Pawn || !is_playable(subject, idea)
}

/// Whether the same piece goes on to where it stood, or could have gone at once.
fn is_detour(Subject { position, played, .. }: &Subject, idea: Move) -> bool {
    let goes_there =
        |it: &Move| origin(*it) == origin(*played) && destination(*it) == destination(idea);
    origin(idea) == destination(*played)
        && (destination(idea) == origin(*played) || position.legal_moves().iter().any(goes_there))
}

/// `is_confirmed` says that the best line plays the idea, or that it is the best move after a pass.
fn prepared(
    reasoner: &mut Reasoner,
    subject: &Subject,
    candidates: &Candidates,
    own: &Look,
    is_confirmed: bool,
) -> Option<Reason> {
    let (idea, how) = (own.line[0], candidates.how(own.line[0]));
    (candidates.shortfall(own) <= candidates.tolerance(WANTED_IN_LINE)
        && !is_detour(subject, idea))
    .then_some(())?;
    let hasty = too_soon(reasoner, subject, idea, how.is_some())?;
    let (purpose, swing) = (
        purpose(reasoner, candidates, &own.line),
        own.clamped_score() - subject.look.clamped_score(),
    );
    let weight = how.as_ref().map_or(BARE_WEIGHT, |how| how.weight)
        + purpose.as_ref().map_or(0, |it| it.weight / 3)
        + urgency(swing)
        + i32::from(is_confirmed) * CONFIRMED_WEIGHT;
    let features = subject.boards.phrases(ReasonKind::Positional, None);
    let purpose =
        purpose.filter(|it| !idea.is_castle() && features.iter().all(|own| own.rule != it.rule));
    // It has to be plain why the move comes first, or what the idea is for, or that much hangs on it.
    let how_weight = how.as_ref().map_or(0, |it| it.weight);
    let is_telling = idea.is_castle()
        || how_weight >= TELLING_HOW && (idea.role() == Role::Pawn || hasty.is_some())
        || purpose.is_some() && (how_weight > BARE_WEIGHT || hasty.is_some())
        || is_confirmed && (swing >= LOOMING || is_onward(subject, idea));
    let weight = weight.clamp(
        LEAST_IDEA_WEIGHTS[1],
        MOST_PREPARING_WEIGHTS[usize::from(idea.role() == Role::Pawn)],
    );
    is_telling.then(|| {
        subject.reason(Kind::Prepares, &[idea], weight, Detail::Preparation { how, purpose, hasty })
    })
}

/// None if the idea is as good at once. Otherwise how it would fail, where that can be shown.
fn too_soon(
    reasoner: &mut Reasoner,
    subject: &Subject,
    idea: Move,
    is_known: bool,
) -> Option<Option<Combination>> {
    let Some(at_once) = same_move(subject.position, idea) else { return Some(None) };
    let at_once = reasoner.evidence.of(subject.position, at_once)?;
    // Any other move would leave a piece that is attacked to be taken.
    let own = origin(subject.played);
    let hasty = refutation(subject.position, &at_once)
        .filter(|it| it.line[1].to() != own || exchange::loss(subject.position.board(), own) == 0);
    // A few centipawns are within the noise of so short a search, so the board has to show the fault too.
    let is_shown = hasty.is_some() || is_known && is_premature(subject, idea);
    (subject.look.clamped_score() - at_once.clamped_score()
        >= if is_shown { CLEARLY_WORSE } else { FAR_WORSE })
    .then_some(hasty)
}

/// Whether a knight or a bishop goes on from its new square, into the middle of the board or beyond.
fn is_onward(Subject { position, played, .. }: &Subject, idea: Move) -> bool {
    origin(idea) == played.to()
        && matches!(idea.role(), Role::Knight | Role::Bishop)
        && position.turn().relative_rank(idea.to().rank()) >= Rank::Fourth
}

pub(super) fn prevention(
    reasoner: &mut Reasoner,
    subject: &Subject,
    told: &[Reason],
) -> Option<Reason> {
    // After a capture, every move but taking back is worse.
    let is_free = !subject.played.is_capture() && told.iter().all(|it| it.kind != Kind::Defends);
    let passed = subject.position.pass().filter(|_| is_free && subject.after.pass().is_some())?;
    let mut candidates = Candidates::new(reasoner, subject, ReasonKind::Prevents, passed, told)?;
    if told.iter().any(|it| it.kind == Kind::Threatens) {
        // Beside a threat every slower move is worse too, so the board has to show that this one is stopped.
        let is_stopped = |idea| {
            same_move(&subject.after, idea)
                .is_none_or(|it| exchange::of_legal(subject.after.board(), it) < 0)
        };
        candidates.known.retain(|&(idea, _)| is_stopped(idea));
    }
    let (mut idea, mut untried) = (candidates.best.clone(), candidates.telling(|_| false));
    for _ in 0..RUNNERS_UP {
        match prevented(reasoner, subject, &candidates, &idea) {
            None => idea = candidates.runner_up(reasoner, &mut untried)?,
            found => return found,
        }
    }
    prevented(reasoner, subject, &candidates, &idea)
}

fn prevented(
    reasoner: &mut Reasoner,
    subject: &Subject,
    candidates: &Candidates,
    wanted: &Look,
) -> Option<Reason> {
    let (idea, shortfall, after) = (wanted.line[0], candidates.shortfall(wanted), &subject.after);
    let (how, mut refuted) = (candidates.how(idea)?, None);
    if let Some(again) = same_move(after, idea) {
        let now = reasoner.evidence.of(after, again)?;
        (-subject.look.clamped_score() - now.clamped_score() >= shortfall + CLEARLY_WORSE)
            .then_some(())?;
        refuted = refutation(after, &now);
    }
    let weight = how.weight
        + urgency(wanted.clamped_score() + subject.look.clamped_score())
        + i32::from(shortfall == 0) * CONFIRMED_WEIGHT;
    Some(subject.reason(
        Kind::Prevents,
        &[idea],
        weight,
        Detail::Prevention { how: Some(how), refutation: refuted },
    ))
}

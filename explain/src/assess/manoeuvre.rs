//! Where the scripts' plans leave a gap: moves of the best lines that have a tested reason.

use std::cmp::Reverse;

use shakmaty::{Board, Move, Position as _, Role, Square, attacks};
use stratagem_core::notation::origin;
use stratagem_core::{Position, exchange};
use stratagem_rules::ReasonKind;
use stratagem_rules::pattern::Limits;

use super::prospect::Prospect;
use super::sight::Way;
use super::trial::Trial;
use super::{Leg, Purpose, TriedPlan};
use crate::evidence::{Look, played_out};
use crate::reasons::{Boards, Kind, Phrase, Reasoner};

const MOST_MOVES: usize = 3;
/// Of the reason, after so much is taken off for each move and each line that comes before it:
/// for a side with no plan, and with one.
const LEAST_WEIGHTS: [i32; 2] = [22, 40];
const WEIGHT_PER_MOVE: i32 = 6;
/// The best move is told before the plans if they all lose so many points beside it, and its reason has this weight.
const PRESSING_LOSS: f64 = 2.5;
const PRESSING_WEIGHT: i32 = 40;

/// The weightiest first. `board` is the one that the words have to fit.
pub(super) fn in_lines(
    reasoner: &Reasoner,
    board: &Board,
    Prospect { start, lines }: &Prospect,
    plans: usize,
) -> Vec<TriedPlan> {
    let mut found = Vec::new();
    for (look, rank) in lines.iter().zip(0..) {
        // After a capture the board is no longer the one that is spoken of.
        let quiet =
            look.line.iter().take_while(|it| !it.is_capture() && !it.is_promotion()).count();
        for (ply, index) in (0..quiet).step_by(2).take(MOST_MOVES).zip(0..) {
            let Some(phrase) =
                phrase(reasoner, board, &played_out(start, &look.line[..ply]), &look.line[ply..])
            else {
                continue;
            };
            let weight = phrase.weight - WEIGHT_PER_MOVE * (rank + index);
            found.extend(as_plan(board, start, look, ply, phrase).map(|plan| (weight, plan)));
        }
    }
    found.sort_by_key(|(weight, _)| Reverse(*weight));
    found
        .into_iter()
        .filter(|(weight, _)| LEAST_WEIGHTS.get(plans).is_some_and(|least| weight >= least))
        .map(|(_, plan)| plan)
        .collect()
}

/// For the first move of a line.
fn phrase(reasoner: &Reasoner, board: &Board, before: &Position, line: &[Move]) -> Option<Phrase> {
    // A piece that only runs away is not being regrouped.
    (!before.chess().is_check() && exchange::loss(before.board(), origin(line[0])) == 0)
        .then_some(())?;
    // What is said of files and outposts rests on where the pawns are.
    (before.board().pawns() == board.pawns()).then_some(())?;
    let boards =
        Boards::new(reasoner.book, &Limits::of(&reasoner.evidence.budget), before, line, 1);
    // A theme that no plan has, such as a gain of time, explains a move and makes no plan.
    let is_strategic =
        |it: &Phrase| reasoner.book.coaching.plans.iter().any(|plan| plan.theme == it.theme);
    let fits = |it: &Phrase| {
        it.squares
            .without(origin(line[0]))
            .into_iter()
            .all(|at| board.piece_at(at) == before.board().piece_at(at))
    };
    boards.phrases(ReasonKind::Positional, None).into_iter().find(|it| is_strategic(it) && fits(it))
}

/// With the earlier moves of the same piece, if the way is open on the board that is shown.
fn as_plan(
    board: &Board,
    start: &Position,
    look: &Look,
    ply: usize,
    phrase: Phrase,
) -> Option<TriedPlan> {
    // A pawn cannot go back, so it is not sent ahead of the moves that prepare it.
    (ply == 0 || look.line[ply].role() != Role::Pawn).then_some(())?;
    let mut leg = Leg::of(look.line[ply], true);
    for earlier in look.line[..ply].iter().step_by(2).rev() {
        leg.path.splice(
            0..0,
            (earlier.to() == leg.path[0] && !earlier.is_castle()).then(|| origin(*earlier)),
        );
    }
    let is_open = |hop: &[Square]| {
        attacks::between(hop[0], hop[1]).with(hop[1]).is_disjoint(board.occupied())
    };
    let is_safe = exchange::of_move(board, leg.path[0], leg.path[1]) >= 0;
    let piece = board.piece_at(leg.path[0])?;
    let is_detour = leg.path.len() > 2
        && attacks::attacks(leg.path[0], piece, board.occupied()).contains(leg.goal());
    (is_safe && !is_detour && leg.path.windows(2).all(is_open)).then_some(())?;
    let trial = Trial::of_line(
        Way { squares: Vec::new(), legs: vec![leg] },
        start,
        look.line[..=ply].to_vec(),
        look.score,
    );
    Some(TriedPlan {
        theme: phrase.theme,
        ..TriedPlan::new(phrase.rule, Purpose::Deed(phrase.text), trial)
    })
}

/// The best move with its reason, if there is no plan, or no other move comes near it.
pub(super) fn pressing(
    reasoner: &mut Reasoner,
    own: &Prospect,
    plans: &[TriedPlan],
) -> Option<TriedPlan> {
    let (start, best) = (&own.start, own.best());
    let is_worse = |it: &TriedPlan| {
        it.trial.loss >= PRESSING_LOSS || (!it.trial.begins_at_once && it.trial.setback.is_none())
    };
    (own.lines.len() == 1 && plans.iter().all(is_worse) || plans.is_empty()).then_some(())?;
    // That a move is safe is no aim.
    let reason = reasoner
        .merits(start, best, None)
        .reasons
        .into_iter()
        .find(|it| it.theme() != Some("indirectDefence"))?;
    // What is urgent has been told, and a threat that can be met or a step towards one move is no aim either.
    let is_passing = matches!(reason.kind, Kind::Defends | Kind::Threatens | Kind::Prepares);
    (reason.weight >= PRESSING_WEIGHT && !is_passing).then_some(())?;
    let way = Way { squares: Vec::new(), legs: vec![Leg::of(best.line[0], true)] };
    let (name, trial) = (
        reason.rule().unwrap_or("best-move").to_owned(),
        Trial::of_line(way, start, best.line[..1].to_vec(), best.score),
    );
    Some(TriedPlan::new(name, Purpose::Reason(Box::new(reason)), trial))
}

//! Plans that no script has: what a side keeps doing in the best lines, told by the reason of its key move.

use std::cmp::Reverse;

use shakmaty::{Board, Move, Position as _, Role, Square, attacks};
use stratagem_core::notation::origin;
use stratagem_core::{Position, exchange};
use stratagem_rules::ReasonKind;
use stratagem_rules::pattern::Limits;

use super::prospect::{Prospect, endorsement};
use super::sight::Way;
use super::trial::{Trial, loss};
use super::{Leg, Purpose, TriedPlan};
use crate::evidence::{Look, played_out};
use crate::reasons::{Boards, Idea, Kind, Phrase, Reasoner};

/// Of a side's moves in a line.
const MOST_MOVES: usize = 5;
/// Of the reason, with what the lines add and take off.
const LEAST_WEIGHT: i32 = 18;
/// Of the reason alone.
const LEAST_DEED_WEIGHT: i32 = 26;
const WEIGHT_PER_MOVE: i32 = 4;
/// For each other line that makes the same move, and for each move that leads up to it.
const RECURRENCE_WEIGHT: i32 = 5;
const STEP_WEIGHT: i32 = 6;
/// A move prepares another if a reason of this weight says how.
const LEAST_PREPARING_WEIGHT: i32 = 18;
/// The best move is told before the plans if no other comes near it, and its reason has this weight.
const PRESSING_WEIGHT: i32 = 40;
/// In points, by which the next best move falls short of a quiet one, and of a capture.
const PRESSING_LOSS: [f64; 2] = [2.5, 1.0];

/// Reads plans off the lines of both sides' prospects.
pub(super) struct LineReader<'r, 'a, 'e> {
    pub reasoner: &'r Reasoner<'a, 'e>,
    /// The one that the words have to fit.
    pub board: &'r Board,
    pub prospects: &'r [Prospect],
}

impl LineReader<'_, '_, '_> {
    /// The weightiest first.
    pub fn plans(&self, own: &Prospect) -> Vec<TriedPlan> {
        let (mover, mut found) = (&self.prospects[0], Vec::new());
        // The side that waits shows its play in answer to the other's lines too.
        let answered = mover
            .lines
            .iter()
            .filter(|it| own.start.turn() != mover.start.turn() && !it.line[0].is_capture());
        let answers = answered.map(|it| (mover.start.play(it.line[0]), it.reply()));
        let lines = own
            .lines
            .iter()
            .map(|it| (own.start.clone(), it.clone()))
            .zip(0..)
            .chain(answers.zip(1..));
        for ((start, look), rank) in lines {
            for (ply, index) in (0..look.line.len()).step_by(2).take(MOST_MOVES).zip(0..) {
                let weighed = self.plan(&start, &look, ply);
                found.extend(
                    weighed.map(|(weight, plan)| (weight - WEIGHT_PER_MOVE * (rank + index), plan)),
                );
            }
        }
        found.retain(|(weight, _)| *weight >= LEAST_WEIGHT);
        found.sort_by_key(|(weight, _)| Reverse(*weight));
        found.into_iter().map(|(_, plan)| plan).collect()
    }

    fn boards(&self, before: &Position, line: &[Move]) -> Boards<'_> {
        Boards::new(
            self.reasoner.book,
            &Limits::of(&self.reasoner.evidence.budget),
            before,
            line,
            1,
        )
    }

    /// With the move at a ply of a line as its key.
    fn plan(&self, start: &Position, look: &Look, ply: usize) -> Option<(i32, TriedPlan)> {
        let (line, key) = (&look.line, look.line[ply]);
        let phrase = self.phrase(&played_out(start, &line[..ply]), &line[ply..])?;
        let way = Way { squares: Vec::new(), legs: self.legs(start, line, ply)? };
        let recurrences = self
            .prospects
            .iter()
            .flat_map(|it| &it.lines)
            .filter(|it| it.line.contains(&key))
            .count()
            - 1;
        // A late move that only one line makes answers the play in that line, and is no plan.
        (ply <= 2 || recurrences > 0 && endorsement(self.prospects, start.turn(), &way) > 0)
            .then_some(())?;
        let steps: usize = way.legs.iter().map(|it| it.path.len() - 1).sum();
        let weight = phrase.weight
            + RECURRENCE_WEIGHT * recurrences.min(3) as i32
            + STEP_WEIGHT * (steps.min(3) as i32 - 1);
        let mut trial = Trial::of_line(way, start, line[..=ply].to_vec(), look.score);
        trial.begins_at_once = trial.way.legs[0].path.starts_with(&[origin(line[0]), line[0].to()]);
        let plan = TriedPlan::new(phrase.rule, Purpose::Deed(phrase.text), trial);
        Some((weight, TriedPlan { theme: phrase.theme, ..plan }))
    }

    /// For the first move of a line.
    fn phrase(&self, before: &Position, line: &[Move]) -> Option<Phrase> {
        let (key, now) = (line[0], before.board());
        // A piece that only runs away is not being regrouped.
        let is_free = !before.chess().is_check() && exchange::loss(now, origin(key)) == 0;
        // What is said of files and outposts rests on which pawns there are, and on where theirs stand.
        let their_pawns = |board: &Board| board.by_piece((!before.turn()).pawn()) & near(key.to());
        let is_alike = now.pawns().count() == self.board.pawns().count()
            && now.queens().count() == self.board.queens().count()
            && their_pawns(now) == their_pawns(self.board);
        (is_free && is_alike && !key.is_capture() && !key.is_promotion() && !key.is_castle())
            .then_some(())?;
        // A theme that no plan has, such as a gain of time, explains a move and makes no plan.
        let is_strategic = |it: &Phrase| {
            self.reasoner.book.coaching.plans.iter().any(|plan| plan.theme == it.theme)
        };
        let fits = |it: &Phrase| {
            it.squares
                .without(origin(key))
                .into_iter()
                .all(|at| self.board.piece_at(at) == now.piece_at(at))
        };
        self.boards(before, line)
            .phrases(ReasonKind::Positional, None)
            .into_iter()
            .find(|it| it.weight >= LEAST_DEED_WEIGHT && is_strategic(it) && fits(it))
    }

    /// The key with the earlier moves of its piece, after those that prepare it, if all that can be played on the board that is shown.
    fn legs(&self, start: &Position, line: &[Move], ply: usize) -> Option<Vec<Leg>> {
        let mut legs = vec![Leg::of(line[ply], true)];
        for earlier in (0..ply).step_by(2).rev() {
            let made = line[earlier];
            if let Some(leg) = legs.iter_mut().find(|it| it.path[0] == made.to()) {
                (!made.is_capture() && !made.is_castle()).then_some(())?;
                leg.path.insert(0, origin(made));
            } else if self.prepares(start, line, earlier, ply) {
                legs.insert(0, Leg::of(made, false));
            }
        }
        let mut board = self.board.clone();
        legs.iter().all(|leg| is_playable(&mut board, leg)).then_some(legs)
    }

    fn prepares(&self, start: &Position, line: &[Move], earlier: usize, ply: usize) -> bool {
        let (made, before) = (line[earlier], played_out(start, &line[..earlier]));
        let idea = Idea::new(&played_out(start, &line[..ply]), line[ply], &line[earlier..ply]);
        let how = || self.boards(&before, &line[earlier..]).best(ReasonKind::Prepares, Some(&idea));
        !made.is_capture()
            && !made.is_castle()
            && how().is_some_and(|it| it.weight >= LEAST_PREPARING_WEIGHT)
    }
}

/// A square's file, and those beside it.
fn near(square: Square) -> shakmaty::Bitboard {
    attacks::king_attacks(square)
        .into_iter()
        .map(|it| shakmaty::Bitboard::from_file(it.file()))
        .fold(square.into(), |all, it| all | it)
}

/// Makes a leg on a board, if its way is open, safe and no detour.
fn is_playable(board: &mut Board, leg: &Leg) -> bool {
    let Some(piece) = board.piece_at(leg.path[0]).filter(|it| it.role == leg.role) else {
        return false;
    };
    let is_detour = leg.path.len() > 2
        && leg.role != Role::Pawn
        && attacks::attacks(leg.path[0], piece, board.occupied())
            .with(leg.path[0])
            .contains(leg.goal());
    !is_detour
        && leg.path.windows(2).all(|hop| {
            let is_open =
                attacks::between(hop[0], hop[1]).with(hop[1]).is_disjoint(board.occupied());
            let is_safe = is_open && exchange::of_move(board, hop[0], hop[1]) >= 0;
            board.discard_piece_at(hop[0]);
            board.set_piece_at(hop[1], piece);
            is_safe
        })
}

/// The best move with its reason, if there is no plan, or no other move comes near it and no plan begins with it.
pub(super) fn pressing(
    reasoner: &mut Reasoner,
    own: &Prospect,
    plans: &[TriedPlan],
) -> Option<TriedPlan> {
    let (start, best) = (&own.start, own.best());
    let is_other = |it: &TriedPlan| {
        it.trial.line[0] != best.line[0] || !it.trial.begins_at_once && it.trial.setback.is_none()
    };
    let margin = if best.line[0].is_capture() { PRESSING_LOSS[1] } else { PRESSING_LOSS[0] };
    let stands_out = own.lines.get(1).is_none_or(|next| loss(best, next) >= margin);
    (stands_out && plans.iter().all(is_other) || plans.is_empty()).then_some(())?;
    // That a move is safe is no aim.
    let reason = reasoner
        .merits(start, best, None)
        .reasons
        .into_iter()
        .find(|it| it.theme() != Some("indirectDefence"))?;
    // A threat against the side has been told as urgent.
    (reason.weight >= PRESSING_WEIGHT && reason.kind != Kind::Defends).then_some(())?;
    let way = Way { squares: Vec::new(), legs: vec![Leg::of(best.line[0], true)] };
    let name = reason.rule().unwrap_or("best-move").to_owned();
    let trial = Trial::of_line(way, start, best.line[..1].to_vec(), best.score);
    Some(TriedPlan::new(name, Purpose::Reason(Box::new(reason)), trial))
}

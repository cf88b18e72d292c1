//! Clauses about other positions of the same game. A variable that stands for a piece follows it there.

use std::cell::RefCell;
use std::rc::Rc;

use shakmaty::{Chess, Move, Square};
use stratagem_core::Position;
use stratagem_core::notation::{destination, origin, victim_square};
use stratagem_core::tracker::rook_path;

use super::program::{Instruction, Slot};
use super::{AttackTables, Frame, Kind, Query, optimise};

/// In plies or turns. No game is longer, and each costs a match.
pub(super) const LONGEST_STRETCH: usize = 1_000;
pub(super) const BEGAN_ON: &str = "(began-on piece square)";

/// Which positions a connective looks at: the first by its distance in plies, the step to the next,
/// and their number. With `is_all`, its clauses must hold in each.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch {
    first: isize,
    step: isize,
    length: isize,
    is_all: bool,
}

impl Stretch {
    pub fn named(connective: &str, number: isize) -> Option<Stretch> {
        let (first, step, length, is_all) = match connective {
            "plies-later" => (number, 0, 1, true),
            "plies-earlier" => (-number, 0, 1, true),
            "within-next" => (1, 1, number, false),
            "within-last" => (-1, -1, number, false),
            "lasts-for" => (0, 1, number + 1, true),
            "each-turn" => (0, 2, number, true),
            _ => return None,
        };
        Some(Stretch { first, step, length, is_all })
    }
}

/// The positions of a line of play.
pub struct Timeline {
    /// Each with the move that is played from it, unless that is a null move or the line ends.
    pub plies: Vec<(Chess, Option<Move>)>,
    /// The move that led to the first.
    pub last_move: Option<Move>,
}

/// One position of a timeline.
#[derive(Clone)]
pub struct Moment {
    pub timeline: Rc<Timeline>,
    pub ply: usize,
}

impl Moment {
    /// The end of the game that led to a position.
    pub fn of(position: &Position) -> Moment {
        let earlier = std::iter::successors(Some(position), |it| it.previous());
        let mut next = None;
        let ply =
            |it: &Position| (it.chess().clone(), std::mem::replace(&mut next, it.last_move()));
        let mut plies: Vec<_> = earlier.map(ply).collect();
        plies.reverse();
        Moment { ply: plies.len() - 1, timeline: Rc::new(Timeline { plies, last_move: None }) }
    }

    pub fn chess(&self) -> &Chess {
        &self.timeline.plies[self.ply].0
    }

    pub fn played(&self) -> Option<Move> {
        self.timeline.plies[self.ply].1
    }

    pub fn last_move(&self) -> Option<Move> {
        self.ply.checked_sub(1).map_or(self.timeline.last_move, |last| self.timeline.plies[last].1)
    }

    /// Where a piece stands at another ply, unless it has been taken by then.
    pub(super) fn follow(&self, square: Square, ply: usize) -> Option<Square> {
        let between = &self.timeline.plies[self.ply.min(ply)..self.ply.max(ply)];
        let mut moves = between.iter().filter_map(|it| it.1);
        let paths =
            |it: Move| [Some((origin(it), destination(it))), rook_path(it)].into_iter().flatten();
        match ply > self.ply {
            true => moves.try_fold(square, |at, it| {
                (victim_square(it) != Some(at))
                    .then(|| paths(it).find(|path| path.0 == at).map_or(at, |path| path.1))
            }),
            false => Some(moves.rfold(square, |at, it| {
                paths(it).find(|path| path.1 == at).map_or(at, |path| path.0)
            })),
        }
    }
}

/// A query, with as much of it as can be tried before any attack is worked out.
#[derive(Debug)]
pub(super) struct Gated {
    pub query: Query,
    /// Holds wherever the query does. There is none if the query itself needs only the bare board.
    pub gate: Option<Query>,
}

impl Gated {
    pub fn new(query: Query) -> Gated {
        let gate = optimise::on_bare_board(query.written()).map(|it| Query::new(it, Vec::new()));
        Gated { query, gate }
    }
}

#[derive(Debug)]
pub(super) struct Sequence {
    stretch: Stretch,
    body: Gated,
    /// The variables that the body is given.
    pub inputs: Vec<(Slot, Kind)>,
}

thread_local! {
    /// Tables take longer to make than to show another board.
    static SPARE_TABLES: RefCell<Vec<Box<AttackTables>>> = RefCell::default();
}

impl Sequence {
    pub fn new(stretch: Stretch, body: Vec<Instruction>, kind: impl Fn(Slot) -> Kind) -> Sequence {
        let inputs = optimise::inputs(&body).into_iter().map(|slot| (slot, kind(slot))).collect();
        Sequence { stretch, body: Gated::new(Query::new(body, Vec::new())), inputs }
    }

    #[inline(never)]
    pub fn holds(&self, tables: &AttackTables, frame: &Frame) -> bool {
        let (Some(now), Stretch { first, step, length, is_all }) = (&tables.moment, self.stretch)
        else {
            return false;
        };
        let spare = SPARE_TABLES.with_borrow_mut(Vec::pop);
        let mut bare = spare.unwrap_or_else(|| Box::new(AttackTables::new(now.chess(), None)));
        let mut plies = (0..length).map(|index| now.ply.checked_add_signed(first + index * step));
        let holds_at = |ply: Option<usize>| {
            let ply = ply.filter(|&ply| ply < now.timeline.plies.len());
            ply.is_some_and(|ply| self.holds_at(tables, &mut bare, frame.clone(), now, ply))
        };
        // The end of a run is the likeliest to fail.
        let holds = if is_all { plies.rev().all(holds_at) } else { plies.any(holds_at) };
        SPARE_TABLES.with_borrow_mut(|spares| spares.push(bare));
        holds
    }

    fn holds_at(
        &self,
        outer: &AttackTables,
        bare: &mut AttackTables,
        mut frame: Frame,
        now: &Moment,
        ply: usize,
    ) -> bool {
        for &(slot, _) in self.inputs.iter().filter(|(_, kind)| *kind == Kind::Piece) {
            let Some(square) = now.follow(frame.at(slot), ply) else { return false };
            frame.bind(slot, square);
        }
        let then = Moment { ply, ..now.clone() };
        bare.show_bare(&then);
        let mut holds = |query: &Query, tables: &AttackTables| {
            let holds = query.holds(tables, &mut frame);
            outer.fuel.burn(tables.fuel.take_spent() as usize + 1) && holds
        };
        match &self.body.gate {
            None => holds(&self.body.query, bare),
            Some(gate) => holds(gate, bare) && holds(&self.body.query, &AttackTables::at(&then)),
        }
    }
}

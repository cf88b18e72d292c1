//! The native numbers of the pattern language.

use std::fmt;

use stratagem_core::exchange::{self, balance, immediate_gain, loss, loss_among};
use stratagem_core::{maps, routes};

use super::program::{Native, Needs};

pub(super) struct Measure {
    pub usage: &'static str,
    pub help: &'static str,
    pub value: Native<i32>,
    needs: Needs,
    /// In lookups of a table, roughly.
    cost: u32,
}

impl Measure {
    const fn needing(self, needs: Needs) -> Measure {
        Measure { needs, ..self }
    }

    const fn costing(self, cost: u32) -> Measure {
        Measure { cost, ..self }
    }

    pub fn is_value(&self) -> bool {
        self.usage.starts_with("(value ")
    }

    pub fn summary(&self) -> (&str, Needs, u32) {
        (self.usage, self.needs, self.cost)
    }
}

impl fmt::Debug for Measure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.usage)
    }
}

const fn measure(usage: &'static str, help: &'static str, value: Native<i32>) -> Measure {
    Measure { usage, help, value, needs: Needs::AttackTables, cost: 1 }
}

const fn bare(usage: &'static str, help: &'static str, value: Native<i32>) -> Measure {
    measure(usage, help, value).needing(Needs::Board)
}

const fn geometric(usage: &'static str, help: &'static str, value: Native<i32>) -> Measure {
    measure(usage, help, value).needing(Needs::Geometry)
}

#[rustfmt::skip]
pub(super) const MEASURES: &[Measure] = &[
    measure("(value piece)", "In pawns: 1, 3, 3, 5 and 9, with 100 for a king and 0 for an empty square.",
        |tables, _, [mover, ..]| tables.piece(mover).map_or(0, |piece| exchange::value(piece.role))),
    geometric("(rank square)", "From 1 to 8, counted from our side of the board.",
        |_, side, [square, ..]| side.relative_rank(square.rank()) as i32 + 1),
    geometric("(file square)", "From 1 for the a-file to 8 for the h-file.",
        |_, _, [square, ..]| square.file() as i32 + 1),
    geometric("(distance square square2)", "King's steps on an empty board.",
        |_, _, [from, to, ..]| from.distance(to) as i32),
    measure("(moves-to piece square)", "The fewest moves that the piece needs while all others stand still, or 99.",
        |tables, _, [mover, to, ..]| maps::distances(&tables.board, mover)[to] as i32).costing(40),
    measure("(journey piece square)", "The moves of the way that heads-for takes, or 99.",
        |tables, _, [mover, goal, ..]| tables.journey(mover, goal).map_or(maps::UNREACHABLE as i32, |(moves, _)| moves as i32)).costing(40),
    measure("(room king)", "The squares that the king could walk to without taking anything, its own among them unless it is in check.",
        |tables, _, [king, ..]| routes::king_region(&tables.board, king).count() as i32).costing(30),
    measure("(room-if piece to king)", "The squares that the king could walk to without taking anything, with the piece on to.",
        |tables, _, [mover, to, king, _]| routes::king_region(&tables.imagined(mover, to), king).count() as i32).costing(40),
    measure("(mark)", "In the plan, #:holding and #:until of advice: what its #:mark was when it began.", |tables, _, _| tables.mark).needing(Needs::Context),
    bare("(balance)", "Our material less theirs.", |tables, side, _| balance(&tables.board, side)).costing(6),
    measure("(search-score)", "In an assessment: what search makes of the position for us, in centipawns. Elsewhere 100 for each pawn of the balance.",
        |tables, side, _| match tables.score {
            Some(score) => if side == tables.turn { score } else { -score },
            None => 100 * balance(&tables.board, side),
        }).needing(Needs::Context),
    bare("(last-gain)", "What the last move took and promoted to.",
        |tables, _, _| tables.last_move.map_or(0, immediate_gain)),
    bare("(move-number)", "The number of the move that is to be made.", |tables, _, _| i32::try_from(tables.move_number).unwrap_or(i32::MAX)),
    measure("(exchange piece to)", "What the piece wins by going there, when both sides take on that square while it pays. Negative if it is lost.",
        |tables, _, [mover, to, ..]| tables.exchange(mover, to)).costing(3),
    measure("(loss piece)", "What its enemy wins by starting to take on the piece's square. Never negative.",
        |tables, _, [mover, ..]| -tables.exchange(mover, mover)).costing(2),
    measure("(loss-without victim absent)", "The victim's loss if the absent piece were off the board.",
        |tables, _, [victim, absent, ..]| loss_among(&tables.board, victim, tables.board.occupied().without(absent))).costing(16),
    measure("(loss-if piece to victim)", "The victim's loss with the piece on to.",
        |tables, _, [mover, to, victim, _]| match (victim == mover, victim == to) {
            (false, true) => 0,
            (is_mover, _) => loss(&tables.imagined(mover, to), if is_mover { to } else { victim }),
        }).costing(16),
    measure("(exchange-if piece to other square)", "What the other piece wins by going to the square, with the piece on to.",
        |tables, _, [mover, to, other, square]| {
            exchange::of_move(&tables.imagined(mover, to), if other == mover { to } else { other }, square)
        }).costing(16),
];

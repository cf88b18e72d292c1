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
    measure("(value man)", "In pawns: 1, 3, 3, 5 and 9, with 100 for a king and 0 for an empty square.",
        |scene, _, [man, ..]| scene.piece(man).map_or(0, |piece| exchange::value(piece.role))),
    geometric("(rank square)", "From 1 to 8, counted from our side of the board.",
        |_, side, [square, ..]| side.relative_rank(square.rank()) as i32 + 1),
    geometric("(file square)", "From 1 for the a-file to 8 for the h-file.",
        |_, _, [square, ..]| square.file() as i32 + 1),
    geometric("(distance square square2)", "King's steps on an empty board.",
        |_, _, [from, to, ..]| from.distance(to) as i32),
    measure("(moves-to man square)", "The fewest moves that the man needs while all others stand still, or 99.",
        |scene, _, [man, to, ..]| maps::distances(&scene.board, man)[to] as i32).costing(40),
    measure("(journey man square)", "The moves of the way that heads-for takes, or 99.",
        |scene, _, [man, goal, ..]| scene.journey(man, goal).map_or(maps::UNREACHABLE as i32, |(moves, _)| moves as i32)).costing(40),
    measure("(room king)", "The squares that the king could walk to without taking anything, his own among them unless he is in check.",
        |scene, _, [king, ..]| routes::king_region(&scene.board, king).count() as i32).costing(30),
    measure("(room-if man to king)", "The same with the man on to.",
        |scene, _, [man, to, king, _]| routes::king_region(&scene.imagined(man, to), king).count() as i32).costing(40),
    measure("(mark)", "In the plan, #:holding and #:until of advice: what its #:mark was when it began.", |scene, _, _| scene.mark).needing(Needs::Context),
    bare("(balance)", "Our material less theirs.", |scene, side, _| balance(&scene.board, side)).costing(6),
    bare("(last-gain)", "What the last move took and promoted to.",
        |scene, _, _| scene.last_move.map_or(0, immediate_gain)),
    bare("(move-number)", "The number of the move that is to be made.", |scene, _, _| i32::try_from(scene.move_number).unwrap_or(i32::MAX)),
    measure("(exchange man to)", "What the man wins by going there, when both sides take on that square while it pays. Negative if he is lost.",
        |scene, _, [man, to, ..]| scene.exchange(man, to)).costing(3),
    measure("(loss man)", "What his enemy wins by starting to take on the man's square. Never negative.",
        |scene, _, [man, ..]| -scene.exchange(man, man)).costing(2),
    measure("(loss-without victim absent)", "The victim's loss if the absent man were off the board.",
        |scene, _, [victim, absent, ..]| loss_among(&scene.board, victim, scene.board.occupied().without(absent))).costing(16),
    measure("(loss-if man to victim)", "The victim's loss with the man on to.",
        |scene, _, [man, to, victim, _]| match (victim == man, victim == to) {
            (false, true) => 0,
            (is_mover, _) => loss(&scene.imagined(man, to), if is_mover { to } else { victim }),
        }).costing(16),
    measure("(exchange-if man to other square)", "What the other man wins by going to the square, with the man on to.",
        |scene, _, [man, to, other, square]| {
            exchange::of_move(&scene.imagined(man, to), if other == man { to } else { other }, square)
        }).costing(16),
];

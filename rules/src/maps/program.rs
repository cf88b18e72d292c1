//! Compiled maps, and the registers in which they are worked out for one board.

use std::ops::Index;

use shakmaty::{Bitboard, Board, Color, Move, Position as _};

use super::words::{Binary, Gatherer, Reader, Unary};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{Ending, Position, SymBoard, exchange};

/// Where on the registers a map is.
pub type Slot = usize;

/// All that a map can depend on. The board is turned so that we are White.
#[derive(Debug, Clone)]
pub struct View {
    pub(super) board: Board,
    pub(super) turn: Color,
    pub(super) castling: Bitboard,
    pub(super) from: Bitboard,
    pub(super) to: Bitboard,
    pub(super) exchange: i32,
    pub(super) is_drawn: bool,
}

impl View {
    /// For the side to move.
    pub fn to_move(position: &Position) -> View {
        View::of(position, position.turn(), Color::White)
    }

    /// For the side to move, as if it had passed.
    pub fn waiting(position: &Position) -> View {
        View::of(position, position.turn(), Color::Black)
    }

    fn of(position: &Position, side: Color, turn: Color) -> View {
        let mut board = position.board().clone();
        if side == Color::Black {
            board.mirror();
        }
        let castling = turned(position.chess().castles().castling_rights(), side);
        View {
            board,
            turn,
            castling,
            from: Bitboard::EMPTY,
            to: Bitboard::EMPTY,
            exchange: 0,
            is_drawn: false,
        }
    }

    /// The position that a move has led to, for the side that made it.
    pub fn after(before: &Position, played: Move, after: &Position) -> View {
        let side = before.turn();
        View {
            from: turned(origin(played).into(), side),
            to: turned(destination(played).into(), side),
            exchange: exchange::of_legal(before.board(), played),
            is_drawn: after
                .ending()
                .is_some_and(|ending| !matches!(ending, Ending::Checkmate { .. })),
            ..View::of(after, side, Color::Black)
        }
    }
}

fn turned(squares: Bitboard, side: Color) -> Bitboard {
    side.fold_wb(squares, squares.flip_vertical())
}

#[derive(Debug, Clone, Copy)]
pub(super) enum MapInstruction {
    Read(Reader, Color),
    Unary(Unary, Slot, Color),
    Gather(Gatherer, Slot, Color),
    Binary(Binary, Slot, Slot),
    Before(Slot),
}

impl MapInstruction {
    /// Its operands are among the earlier maps.
    #[inline]
    pub(super) fn run(
        self,
        out: &mut SymBoard,
        earlier: &[SymBoard],
        view: &View,
        before: Option<&Registers>,
    ) {
        match self {
            MapInstruction::Read(read, side) => *out = read(view, side),
            MapInstruction::Unary(change, map, side) => *out = change(&earlier[map], side),
            MapInstruction::Gather(gather, map, side) => *out = gather(&earlier[map], view, side),
            MapInstruction::Binary(combine, first, second) => {
                combine(out, [&earlier[first], &earlier[second]])
            }
            MapInstruction::Before(map) => {
                *out = before.map_or(earlier[map], |registers| registers[map])
            }
        }
    }
}

/// The steps that fill the registers. What is the same on every board is on the blank registers already.
#[derive(Debug, Clone, Default)]
pub struct Program {
    pub(super) blank: Vec<SymBoard>,
    pub(super) steps: Vec<(Slot, MapInstruction)>,
}

/// A SymBoard for each slot. They can be filled again and again.
#[derive(Debug, Clone, Default)]
pub struct Registers(Vec<SymBoard>);

impl Program {
    /// After a move, `before` is the registers of the position in which it was made.
    pub fn fill(&self, registers: &mut Registers, view: &View, before: Option<&Registers>) {
        if registers.0.is_empty() {
            registers.0.clone_from(&self.blank);
        }
        for &(slot, step) in &self.steps {
            let (earlier, rest) = registers.0.split_at_mut(slot);
            step.run(&mut rest[0], earlier, view, before);
        }
    }
}

impl Index<Slot> for Registers {
    type Output = SymBoard;

    fn index(&self, slot: Slot) -> &SymBoard {
        &self.0[slot]
    }
}

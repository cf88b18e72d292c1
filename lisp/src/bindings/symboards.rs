//! SymBoards: their arithmetic, and the makers that read them off a position.

use shakmaty::{Bitboard, Board, Color, Square};
use stratagem_core::{SymBoard, maps};

use super::facts::pieces_of;
use crate::native::{number_of, word_of};
use crate::values::{number, squares, unwrap};
use crate::{Arguments, NativeResult, Section, list, native, symbol, wrap};

/// A SymBoard, or a number that stands for a board filled with it.
fn operand(arguments: &Arguments, index: usize) -> Result<SymBoard, String> {
    let filled = |value| number_of(value).map(|number| SymBoard::filled(number as f32));
    let value = &arguments.0[index];
    arguments.read(index, "a SymBoard or a number", |_| unwrap(value).or_else(|| filled(value)))
}

pub(super) fn finite(board: SymBoard) -> NativeResult {
    match Square::ALL.into_iter().find(|&square| !board[square].is_finite()) {
        Some(square) => Err(format!("the result on {square} is too large, or was divided by zero")),
        None => Ok(wrap(board)),
    }
}

fn fold(arguments: &Arguments, combine: fn(f32, f32) -> f32) -> NativeResult {
    let first = operand(arguments, 0)?;
    finite((1..arguments.0.len()).try_fold(first, |all, index| {
        Ok::<_, String>(all.zip(&operand(arguments, index)?, combine))
    })?)
}

fn compare(arguments: &Arguments, holds: fn(&f32, &f32) -> bool) -> NativeResult {
    Ok(wrap(
        operand(arguments, 0)?.compare(&operand(arguments, 1)?, |left, right| holds(&left, &right)),
    ))
}

fn change(arguments: &Arguments, change: fn(&SymBoard) -> SymBoard) -> NativeResult {
    Ok(wrap(change(&arguments.value(0)?)))
}

fn from_list(arguments: &Arguments) -> NativeResult {
    let cells: Option<Vec<f64>> = arguments.items(0)?.iter().map(number_of).collect();
    let cells = cells.filter(|cells| cells.len() == 64).ok_or("the list should hold 64 numbers")?;
    finite(SymBoard::from_fn(|square| cells[square as usize] as f32))
}

fn from_squares(arguments: &Arguments) -> NativeResult {
    let marked: Option<Bitboard> =
        arguments.items(0)?.iter().map(|item| word_of(item)?.parse::<Square>().ok()).collect();
    Ok(wrap(SymBoard::from(marked.ok_or("the list should hold squares, such as '(d4 e4)")?)))
}

fn shift(arguments: &Arguments) -> NativeResult {
    let steps = |index| arguments.integer(index).map(|steps| steps.clamp(-8, 8) as i32);
    Ok(wrap(arguments.value::<SymBoard>(0)?.shift(steps(1)?, steps(2)?)))
}

#[rustfmt::skip]
pub(super) const OPERATIONS: Section = Section { title: "SymBoards", natives: &[
    native("(make-symboard [number])", "A SymBoard with the number, or 0, on every square. SymBoards never change, compare by content and print as boards. Wherever two are combined, a number stands for a board filled with it.",
        |arguments| finite(SymBoard::filled(if arguments.has(0) { arguments.number(0)? as f32 } else { 0.0 }))),
    native("(symboard? value)", "Whether the value is a SymBoard.", |arguments| Ok(unwrap::<SymBoard>(&arguments.0[0]).is_some().into())),
    native("(list->symboard numbers)", "A SymBoard from 64 numbers: a1, b1 and on to h8.", from_list),
    native("(symboard->list board)", "The 64 numbers, from a1 to h8.",
        |arguments| Ok(list(arguments.value::<SymBoard>(0)?.cells().map(number)))),
    native("(squares->symboard squares)", "1 on each square of a list, and 0 elsewhere.", from_squares),
    native("(symboard->squares board)", "The squares that do not hold 0.", |arguments| Ok(squares(arguments.value::<SymBoard>(0)?.squares()))),
    native("(symboard-ref board square)", "The number on a square.", |arguments| Ok(number(arguments.value::<SymBoard>(0)?[arguments.square(1)?]))),
    native("(symboard-set board square number)", "A copy with another number on one square.", |arguments| {
        let mut board: SymBoard = arguments.value(0)?;
        board[arguments.square(1)?] = arguments.number(2)? as f32;
        finite(board)
    }),
    native("(symboard-sum board)", "The sum of all squares.", |arguments| Ok(number(arguments.value::<SymBoard>(0)?.sum()))),
    native("(symboard-best board)", "The square with the largest number; of equals, the first from a1.",
        |arguments| Ok(symbol(arguments.value::<SymBoard>(0)?.best()))),
    native("(symboard+ board board ...)", "The sum, square by square.", |arguments| fold(arguments, |a, b| a + b)),
    native("(symboard- board board ...)", "The first less the others, or the negative of a single one.",
        |arguments| if arguments.has(1) { fold(arguments, |a, b| a - b) } else { finite(-operand(arguments, 0)?) }),
    native("(symboard* board board ...)", "The product, square by square.", |arguments| fold(arguments, |a, b| a * b)),
    native("(symboard/ board board)", "The quotient, square by square.", |arguments| fold(arguments, |a, b| a / b)),
    native("(symboard-min board board ...)", "The smallest on each square.", |arguments| fold(arguments, f32::min)),
    native("(symboard-max board board ...)", "The largest on each square.", |arguments| fold(arguments, f32::max)),
    native("(symboard= board board)", "1 where the two are equal, and 0 elsewhere.", |arguments| compare(arguments, f32::eq)),
    native("(symboard< board board)", "1 where the first is smaller.", |arguments| compare(arguments, f32::lt)),
    native("(symboard<= board board)", "1 where the first is not larger.", |arguments| compare(arguments, f32::le)),
    native("(symboard> board board)", "1 where the first is larger.", |arguments| compare(arguments, f32::gt)),
    native("(symboard>= board board)", "1 where the first is not smaller.", |arguments| compare(arguments, f32::ge)),
    native("(symboard-mask board mask)", "The board where the mask is not 0, and 0 elsewhere.",
        |arguments| finite(operand(arguments, 0)?.masked(&operand(arguments, 1)?))),
    native("(symboard-shift board files ranks)", "Every number moved towards the h-file and the eighth rank. Zeros come in at the edge.", shift),
    native("(symboard-flip-ranks board)", "The first rank exchanged with the eighth, and so on.", |arguments| change(arguments, SymBoard::flip_ranks)),
    native("(symboard-flip-files board)", "The a-file exchanged with the h-file, and so on.", |arguments| change(arguments, SymBoard::flip_files)),
    native("(symboard-fill board ranks)", "Each square raised to the largest on its file behind it, looking towards the eighth rank for 1 and the first for -1.", |arguments| {
        let (board, ranks): (SymBoard, _) = (arguments.value(0)?, arguments.integer(1)?.signum() as i32);
        Ok(wrap([1, 2, 4].into_iter().fold(board, |all, steps| all.zip(&all.shift(0, steps * ranks), f32::max))))
    }),
    native("(symboard-spread board)", "Each square raised to the largest of its neighbours.", |arguments| change(arguments, SymBoard::spread)),
]};

fn of_side(arguments: &Arguments, make: fn(&Board, Color) -> SymBoard) -> NativeResult {
    Ok(wrap(make(arguments.position(0)?.board(), arguments.colour(1)?)))
}

fn of_piece(arguments: &Arguments, make: fn(&Board, Square) -> SymBoard) -> NativeResult {
    let (position, square) = (arguments.position(0)?, arguments.square(1)?);
    match position.board().occupied().contains(square) {
        true => Ok(wrap(make(position.board(), square))),
        false => Err(format!("no piece stands on {square}")),
    }
}

#[rustfmt::skip]
pub(super) const MAKERS: Section = Section { title: "SymBoards of a position", natives: &[
    native("(men-map position colour [role])", "1 where a side has a piece, or one with that role.",
        |arguments| Ok(wrap(SymBoard::from(pieces_of(arguments)?)))),
    native("(attack-map position colour [role])", "How many of a side's pieces, or of those with that role, attack or guard each square.",
        |arguments| Ok(wrap(maps::attacks_by(arguments.position(0)?.board(), pieces_of(arguments)?)))),
    native("(loss-map position colour)", "What each of a side's pieces stands to lose by an exchange on its square.", |arguments| of_side(arguments, maps::losses)),
    native("(cheapest-attacker-map position colour)", "The value of a side's cheapest attacker of each square, or 0.",
        |arguments| of_side(arguments, maps::cheapest_attackers)),
    native("(control-map position colour)", "A side's attackers of each square less the other side's.", |arguments| of_side(arguments, maps::control)),
    native("(safe-map position square)", "1 where the piece on the square could stand without losing material.", |arguments| of_piece(arguments, maps::safe_squares)),
    native("(distance-map position square)", "The moves that the piece on the square needs to reach each square while all others stand still, or 99.",
        |arguments| of_piece(arguments, maps::distances)),
    native("(vantage-map position square target)", "1 on the squares from which the piece on the square would attack the target.", |arguments| {
        let (position, from, target) = (arguments.position(0)?, arguments.square(1)?, arguments.square(2)?);
        Ok(wrap(maps::vantages(position.board(), from, target)))
    }),
    native("(king-zone-map position colour)", "1 on a king's square, its neighbours, and the three squares in front of those.",
        |arguments| of_side(arguments, |board, side| maps::king_zone(board, side).into())),
    native("(pawn-span-map position colour)", "1 on the squares in front of a side's pawns.",
        |arguments| of_side(arguments, |board, side| maps::front_span(side, board.by_piece(side.pawn())).into())),
    native("(pawn-attack-span-map position colour)", "1 where a side's pawns attack, or could after advancing.",
        |arguments| of_side(arguments, |board, side| maps::attack_span(side, board.by_piece(side.pawn())).into())),
]};

//! Positions and moves.

use shakmaty::Position as _;
use steel::SteelVal;
use stratagem_core::notation::{coordinates, destination, origin, role_name, san};
use stratagem_core::{Ending, Position, fen, messages};

use crate::values::{MoveValue, number, or_false, unwrap};
use crate::{
    Arguments, NativeResult, Section, allowance, list, move_value, native, symbol, text, wrap,
};

pub(super) fn colour(side: shakmaty::Color) -> SteelVal {
    symbol(side.fold_wb("white", "black"))
}

fn position(arguments: &Arguments) -> NativeResult {
    if !arguments.has(0) {
        return Ok(wrap(Position::default()));
    }
    let reading = fen::read(&arguments.word(0)?).map_err(|error| error.to_string())?;
    reading.warnings.iter().for_each(messages::warn);
    Ok(wrap(reading.position))
}

fn play(arguments: &Arguments) -> NativeResult {
    let mut position = arguments.position(0)?;
    for index in 1..arguments.0.len() {
        let legal = arguments.legal_move(index, &position)?;
        allowance::spend()?;
        position = position.play(legal);
    }
    Ok(wrap(position))
}

pub(super) fn ending_name(ending: Ending) -> SteelVal {
    symbol(match ending {
        Ending::Checkmate { .. } => "checkmate",
        Ending::Stalemate => "stalemate",
        Ending::InsufficientMaterial => "dead-material",
        Ending::FiftyMoves => "fifty-moves",
        Ending::Repetition => "repetition",
    })
}

/// Applies a function to the position and the legal move that are the first two arguments.
fn of_move(
    arguments: &Arguments,
    function: fn(&Position, shakmaty::Move) -> SteelVal,
) -> NativeResult {
    let position = arguments.position(0)?;
    Ok(function(&position, arguments.legal_move(1, &position)?))
}

fn part(arguments: &Arguments, function: fn(shakmaty::Move) -> SteelVal) -> NativeResult {
    Ok(function(arguments.value::<MoveValue>(0)?.chosen))
}

fn role(role: Option<shakmaty::Role>) -> SteelVal {
    or_false(role.map(role_name).map(symbol))
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Positions and moves", natives: &[
    native("(position [fen])", "The position of a FEN, or the start position. Positions never change, compare by content and print as boards.", position),
    native("(position? value)", "Whether the value is a position.",
        |arguments| Ok(unwrap::<Position>(&arguments.0[0]).is_some().into())),
    native("(position->fen position)", "The FEN, as a string.", |arguments| Ok(text(arguments.position(0)?.fen()))),
    native("(side-to-move position)", "'white or 'black.", |arguments| Ok(colour(arguments.position(0)?.turn()))),
    native("(opponent colour)", "The other colour.", |arguments| Ok(colour(!arguments.colour(0)?))),
    native("(move-number position)", "The number of the move being played, from 1.",
        |arguments| Ok(number(arguments.position(0)?.chess().fullmoves().get()))),
    native("(halfmove-clock position)", "The plies since the last capture or pawn move.",
        |arguments| Ok(number(arguments.position(0)?.chess().halfmoves()))),
    native("(legal-moves position)", "A list of the legal moves. They print as SAN.", |arguments| {
        let position = arguments.position(0)?;
        Ok(list(position.legal_moves().into_iter().map(|legal| move_value(&position, legal))))
    }),
    native("(play position move ...)", "The position after the moves. Wherever a move is taken, SAN or coordinates in a string will do. In a planner each move costs a node.", play),
    native("(pass position)", "The position with the other side to move, or #f in check. In a planner it costs a node.", |arguments| {
        allowance::spend()?;
        Ok(or_false(arguments.position(0)?.pass().map(wrap)))
    }),
    native("(mirror position)", "The position with the colours exchanged and the board turned over.",
        |arguments| Ok(wrap(arguments.position(0)?.mirrored()))),
    native("(previous-position position)", "The position before the last move, or #f.",
        |arguments| Ok(or_false(arguments.position(0)?.previous().cloned().map(wrap)))),
    native("(last-move position)", "The move that led here, or #f.", |arguments| {
        let position = arguments.position(0)?;
        Ok(or_false(position.previous().zip(position.last_move()).map(|(before, last)| move_value(before, last))))
    }),
    native("(check? position)", "Whether the side to move is in check.",
        |arguments| Ok(arguments.position(0)?.chess().is_check().into())),
    native("(game-over position)", "'checkmate, 'stalemate, 'dead-material, 'fifty-moves or 'repetition, or #f while the game goes on.",
        |arguments| Ok(or_false(arguments.position(0)?.ending().map(ending_name)))),
    native("(find-move position text)", "The legal move that SAN or coordinates name, or #f.", |arguments| {
        let position = arguments.position(0)?;
        Ok(or_false(arguments.legal_move(1, &position).ok().map(|legal| move_value(&position, legal))))
    }),
    native("(move->san position move)", "The move in standard algebraic notation.",
        |arguments| of_move(arguments, |position, legal| text(san(position.chess(), legal)))),
    native("(move->coordinates position move)", "The move as a string such as \"e2e4\".",
        |arguments| of_move(arguments, |position, legal| text(coordinates(position.chess(), legal)))),
    native("(move-from move)", "The square that the piece leaves.", |arguments| part(arguments, |legal| symbol(origin(legal)))),
    native("(move-to move)", "The square that the piece reaches; in castling, the king's.", |arguments| part(arguments, |legal| symbol(destination(legal)))),
    native("(move-role move)", "The role of the piece that moves.", |arguments| part(arguments, |legal| role(Some(legal.role())))),
    native("(move-capture move)", "The role of the piece taken, or #f.", |arguments| part(arguments, |legal| role(legal.capture()))),
    native("(move-promotion move)", "The role promoted to, or #f.", |arguments| part(arguments, |legal| role(legal.promotion()))),
]};

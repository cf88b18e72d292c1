//! Static facts of one board. None of them costs a node.

use std::collections::HashMap;

use shakmaty::{Bitboard, Board, Color, Square};
use stratagem_core::Budget;
use stratagem_core::notation::role_name;
use stratagem_core::{exchange, lines};
use stratagem_rules::pattern::{
    AttackTables, Body, Compiler, Datum, Frame, Library, Limits, Moment, PatternError, Query,
};

use super::positions::colour;
use crate::values::{self, datum, number, or_false, squares};
use crate::world::World;
use crate::{Arguments, NativeResult, Section, list, native, symbol, with_world};

/// A pattern with more matches than this is refused, rather than cut short.
const MOST_MATCHES: usize = 100_000;
const MOST_CACHED: usize = 1_000;

fn of_square<T>(
    arguments: &Arguments,
    fact: impl FnOnce(&Board, Square) -> T,
) -> Result<T, String> {
    Ok(fact(arguments.position(0)?.board(), arguments.square(1)?))
}

/// The pieces of a position and a colour, and of a role if one follows.
pub(super) fn pieces_of(arguments: &Arguments) -> Result<Bitboard, String> {
    let position = arguments.position(0)?;
    let of_role = if arguments.has(2) {
        position.board().by_role(arguments.role(2)?)
    } else {
        Bitboard::FULL
    };
    Ok(position.board().by_color(arguments.colour(1)?) & of_role)
}

fn query_of(pattern: &Datum, library: &Library) -> Result<Query, PatternError> {
    let named = pattern.symbol().and_then(|name| library.get(name));
    match (named.filter(|found| matches!(found.body, Body::Clauses(_))), pattern) {
        (Some(definition), _) => library.compile(&[definition.head()]),
        (_, Datum::List(clauses)) if pattern.form().is_none() => library.compile(clauses),
        (_, Datum::Symbol(_)) => library.compile(&[Datum::List(vec![pattern.clone()])]),
        _ => library.compile(std::slice::from_ref(pattern)),
    }
}

/// Compiles something once for as long as the knowledge stays the same.
fn compiled<T: Clone>(
    written: &Datum,
    cache: fn(&mut World) -> &mut HashMap<String, T>,
    compile: impl FnOnce(&Library) -> Result<T, PatternError>,
) -> Result<T, String> {
    let key = written.to_string();
    with_world(|world| {
        if let Some(known) = cache(world).get(&key) {
            return Ok(known.clone());
        } else if cache(world).len() == MOST_CACHED {
            cache(world).clear();
        }
        let new = compile(world.knowledge().library()).map_err(|error| error.0)?;
        Ok(cache(world).entry(key).or_insert(new).clone())
    })
}

/// The board of the first argument, and the side that the third names or else the side to move.
fn tables_and_side(
    arguments: &Arguments,
    has_history: bool,
) -> Result<(AttackTables, Color), String> {
    let position = arguments.position(0)?;
    let mut tables = match has_history {
        true => AttackTables::at(&Moment::of(&position)),
        false => AttackTables::new(position.chess(), position.last_move()),
    };
    tables.obey(&Limits::of(&crate::allowance::left().unwrap_or(Budget::of_nodes(0))));
    Ok((tables, if arguments.has(2) { arguments.colour(2)? } else { position.turn() }))
}

fn matches(arguments: &Arguments) -> NativeResult {
    let pattern = datum(&arguments.0[1])?;
    let query = compiled(&pattern, |world| &mut world.queries, |it| query_of(&pattern, it))?;
    let (tables, side) = tables_and_side(arguments, query.is_sequence)?;
    let found = query.matches(&tables, side, MOST_MATCHES);
    if found.len() >= MOST_MATCHES || tables.was_cut_short() {
        return Err(format!("the pattern takes too long, or has {MOST_MATCHES} matches or more"));
    }
    let names = || query.variables.iter().map(|variable| variable.name.clone());
    let bindings = |squares| values::bindings(&names().zip(squares).collect::<Vec<_>>());
    Ok(list(found.into_iter().map(bindings)))
}

fn measure(arguments: &Arguments) -> NativeResult {
    let term = match datum(&arguments.0[1])? {
        name @ Datum::Symbol(_) => Datum::List(vec![name]),
        term => term,
    };
    let formula =
        compiled(&term, |world| &mut world.formulas, |it| Compiler::new(it).formula(&term))?;
    let (tables, side) = tables_and_side(arguments, false)?;
    let value = formula.value(&tables, &mut Frame::new(side));
    if tables.was_cut_short() {
        Err("the measure takes too long".to_owned())
    } else {
        Ok(number(value))
    }
}

fn bound(arguments: &Arguments) -> NativeResult {
    let name = arguments.word(1)?;
    let square = arguments.items(0)?.iter().find_map(|pair| {
        let pair = pair.list()?;
        (values::displayed(pair.get(0)?) == name).then(|| pair.get(1).cloned())?
    });
    square.ok_or_else(|| format!("the match has no variable {name}"))
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Facts of a board", natives: &[
    native("(all-squares)", "The 64 squares, from a1 to h8.", |_| Ok(squares(Bitboard::FULL))),
    native("(square-file square)", "From 1 for the a-file to 8.", |arguments| Ok(number(arguments.square(0)?.file() as u8 + 1))),
    native("(square-rank square)", "From 1 for White's first rank to 8.", |arguments| Ok(number(arguments.square(0)?.rank() as u8 + 1))),
    native("(role-at position square)", "The role of the piece on a square, or #f.",
        |arguments| Ok(or_false(of_square(arguments, Board::role_at)?.map(role_name).map(symbol)))),
    native("(colour-at position square)", "The colour of the piece on a square, or #f.",
        |arguments| Ok(or_false(of_square(arguments, Board::color_at)?.map(colour)))),
    native("(men position colour [role])", "The squares of a side's pieces, or of those with one role.", |arguments| pieces_of(arguments).map(squares)),
    native("(role-value role)", "1, 3, 3, 5 or 9, and 100 for the king.", |arguments| Ok(number(exchange::value(arguments.role(0)?)))),
    native("(material position colour)", "That side's material less the other's, in pawns.",
        |arguments| Ok(number(exchange::balance(arguments.position(0)?.board(), arguments.colour(1)?)))),
    native("(attacks-from position square)", "The squares that the piece on a square attacks or guards.",
        |arguments| of_square(arguments, Board::attacks_from).map(squares)),
    native("(attackers position square colour)", "The squares of a side's pieces that attack or guard a square.", |arguments| {
        let side = arguments.colour(2)?;
        of_square(arguments, |board, square| squares(board.attacks_to(square, side, board.occupied())))
    }),
    native("(x-ray position slider screen)", "The squares that the slider would also attack if the screen were gone.", |arguments| {
        let screen = arguments.square(2)?;
        of_square(arguments, |board, slider| squares(lines::x_ray(board, slider, screen)))
    }),
    native("(pinned-men position colour)", "The squares of a side's pieces that are pinned to their king.",
        |arguments| Ok(squares(lines::pinned(arguments.position(0)?.board(), arguments.colour(1)?)))),
    native("(exchange-value position move)", "What a move wins, in pawns, when both sides then take on its square while that pays.", |arguments| {
        let position = arguments.position(0)?;
        let legal = arguments.legal_move(1, &position)?;
        Ok(number(exchange::of_legal(position.board(), legal)))
    }),
    native("(exchange-loss position square)", "What its enemy wins by starting to take the piece on a square.",
        |arguments| of_square(arguments, exchange::loss).map(number)),
    native("(matches position pattern [colour])", "Every match of a pattern's name, a clause or a list of clauses, each as a list of (variable square). Ours is the side to move, or the colour.", matches),
    native("(measure position term [colour])", "The value of a measure's name, such as 'danger, or of any number of the pattern language. Ours is the side to move, or the colour.", measure),
    native("(bound match variable)", "The square of a variable in a match, as in (bound match '?man).", bound),
]};

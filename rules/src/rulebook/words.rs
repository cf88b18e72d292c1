//! The sentences that rules carry, with braces where a piece, a square, a side, a number or a route is named.

use crate::pattern::{AttackTables, Compiler, Datum, Formula, Frame, Kind, Variable};
use shakmaty::{Bitboard, Board, Color, Role, Square};
use stratagem_core::notation::{role_name, side_name};
use stratagem_core::routes;

use super::{Checked, fail};

#[derive(Debug, Clone, Copy)]
enum Form {
    Piece,
    Role,
    Square,
    File,
    Rank,
    Shade,
}

#[derive(Debug, Clone)]
enum Part {
    Text(String),
    Variable(usize, Form),
    /// "White" as a name, and "white" as an adjective.
    Side {
        is_ours: bool,
        is_name: bool,
    },
    Number(Formula),
    /// A square as White sees it.
    Square(Square),
    /// The colour of some squares, as White sees it.
    Shade {
        is_light: bool,
    },
    /// The dots before a move, if it is Black's.
    Dots {
        is_ours: bool,
    },
    /// A piece, and the squares that it goes through.
    Route(usize, Vec<usize>),
}

#[derive(Debug, Clone)]
pub struct Words {
    parts: Vec<Part>,
    variables: Vec<Variable>,
}

impl Words {
    /// The compiler must have bound the variables.
    pub fn parse(mut text: &str, variables: &[Variable], compiler: &Compiler) -> Checked<Words> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let Some((inside, after)) = rest.split_once('}') else {
                return fail(format!("a {{ is not closed in {text:?}"));
            };
            parts.push(Part::Text(before.to_owned()));
            match inside.split_once(' ') {
                Some((side @ ("us" | "them"), written)) => {
                    parts.extend(move_parts(side == "us", written))
                }
                _ => parts.push(placeholder(inside, variables, compiler)?),
            }
            text = after;
        }
        parts.push(Part::Text(text.to_owned()));
        Ok(Words { parts, variables: variables.to_vec() })
    }

    /// The sentence for the side to move, given the squares of the variables that it was parsed with.
    pub fn render(&self, tables: &AttackTables, squares: &[Square]) -> String {
        self.render_for(tables.turn, tables, squares)
    }

    pub fn render_for(&self, side: Color, tables: &AttackTables, squares: &[Square]) -> String {
        render_parts(&self.parts, &self.variables, side, tables, squares)
    }

    /// The first piece or square that the sentence names, and what is said of it if the sentence begins with that.
    pub fn subject(
        &self,
        tables: &AttackTables,
        squares: &[Square],
    ) -> Option<(Square, Option<String>)> {
        let [Part::Text(before), Part::Variable(index, _), rest @ ..] = &self.parts[..] else {
            return None;
        };
        Some((
            squares[*index],
            before
                .is_empty()
                .then(|| render_parts(rest, &self.variables, tables.turn, tables, squares)),
        ))
    }

    /// The squares that the sentence names, or whose pieces it names.
    pub fn named(&self, side: Color, squares: &[Square]) -> Bitboard {
        let named = self.parts.iter().filter_map(|part| match *part {
            Part::Variable(index, Form::Piece | Form::Role | Form::Square) => Some(squares[index]),
            Part::Square(square) => Some(seen_by(side, square)),
            _ => None,
        });
        named.collect()
    }
}

/// A square that was written for White, for either side.
pub fn seen_by(side: Color, square: Square) -> Square {
    side.fold_wb(square, square.flip_vertical())
}

fn render_parts(
    parts: &[Part],
    variables: &[Variable],
    side: Color,
    tables: &AttackTables,
    squares: &[Square],
) -> String {
    let mut frame = Frame::new(side);
    variables.iter().zip(squares).for_each(|(variable, &square)| frame.set(variable, square));
    let render = |part: &Part| match *part {
        Part::Text(ref text) => text.clone(),
        Part::Variable(index, form) => named(&tables.board, squares[index], form),
        Part::Side { is_ours, is_name: true } => side_name(side ^ !is_ours).to_owned(),
        Part::Side { is_ours, .. } => side_name(side ^ !is_ours).to_lowercase(),
        Part::Number(ref formula) => formula.value(tables, &mut frame).to_string(),
        Part::Square(square) => seen_by(side, square).to_string(),
        Part::Shade { is_light } => shade(is_light == side.is_white()),
        Part::Dots { is_ours } => (side ^ !is_ours).fold_wb("", "...").to_owned(),
        Part::Route(piece, ref stops) => {
            route(&tables.board, squares[piece], stops.iter().map(|&stop| squares[stop]))
        }
    };
    parts.iter().map(render).collect()
}

fn shade(is_light: bool) -> String {
    if is_light { "light" } else { "dark" }.to_owned()
}

/// "Nd2-c4" as its squares and the text between them.
fn move_parts(is_ours: bool, mut written: &str) -> Vec<Part> {
    let mut parts = vec![Part::Dots { is_ours }];
    while let Some(letter) = written.chars().next() {
        let square = written.get(..2).and_then(|name| name.parse().ok());
        parts.push(square.map_or_else(|| Part::Text(letter.into()), Part::Square));
        written = &written[square.map_or(letter.len_utf8(), |_| 2)..];
    }
    parts
}

fn placeholder(inside: &str, variables: &[Variable], compiler: &Compiler) -> Checked<Part> {
    let index_of = |name: &str| match variables.iter().position(|variable| variable.name == name) {
        Some(index) => Ok(index),
        None => fail(format!("the words name {{{name}}}, but no clause has found that variable")),
    };
    match inside.split_whitespace().collect::<Vec<_>>()[..] {
        [side @ ("us" | "them" | "our" | "their")] => {
            Ok(Part::Side { is_ours: !side.starts_with('t'), is_name: !side.ends_with('r') })
        }
        [shade @ ("light" | "dark")] => Ok(Part::Shade { is_light: shade == "light" }),
        [name] if let Ok(square) = name.parse() => Ok(Part::Square(square)),
        [variable] if variable.starts_with('?') => {
            let (name, form) = variable.split_once(':').unwrap_or((variable, ""));
            let index = index_of(name)?;
            Ok(Part::Variable(index, form_named(form, variables[index].kind, inside)?))
        }
        ["route", piece, ref stops @ ..] if !stops.is_empty() => Ok(Part::Route(
            index_of(piece)?,
            stops.iter().copied().map(index_of).collect::<Checked<_>>()?,
        )),
        [] => fail("the words have empty braces".to_owned()),
        ref call => {
            call[1..].iter().try_for_each(|name| index_of(name).map(drop))?;
            let call =
                Datum::List(call.iter().map(|&word| Datum::Symbol(word.to_owned())).collect());
            compiler.clone().formula(&call).map(Part::Number)
        }
    }
}

fn form_named(name: &str, kind: Kind, inside: &str) -> Checked<Form> {
    Ok(match (name, kind) {
        ("", Kind::Piece) | ("man", _) => Form::Piece,
        ("", Kind::Square) | ("square", _) => Form::Square,
        ("role", _) => Form::Role,
        ("file", _) => Form::File,
        ("rank", _) => Form::Rank,
        ("shade", _) => Form::Shade,
        _ => {
            return fail(format!(
                "{{{inside}}} should end in :man, :role, :square, :file, :rank or :shade"
            ));
        }
    })
}

fn named(board: &Board, square: Square, form: Form) -> String {
    const RANKS: [&str; 8] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    match form {
        Form::Piece => piece_name(board, square),
        Form::Role => board.role_at(square).map_or("piece", role_name).to_owned(),
        Form::Square => square.to_string(),
        Form::File => square.file().to_string(),
        Form::Shade => shade(square.is_light()),
        Form::Rank => RANKS[square.rank() as usize].to_owned(),
    }
}

/// "Nd2-f1-e3-d5". A leg that has no safe way is written as one step.
fn route(board: &Board, piece: Square, stops: impl Iterator<Item = Square>) -> String {
    let letter = board.role_at(piece).filter(|&role| role != Role::Pawn).map(Role::upper_char);
    let mut squares = vec![piece];
    for stop in stops {
        squares.extend(
            routes::route(board, piece, (squares[squares.len() - 1], stop)).unwrap_or(vec![stop]),
        );
    }
    squares.dedup();
    String::from_iter(letter) + &squares.iter().map(Square::to_string).collect::<Vec<_>>().join("-")
}

/// "the king", "the queen" if there is only one, or "the rook on a8"; of an empty square, its name.
pub fn piece_name(board: &Board, square: Square) -> String {
    match board.piece_at(square) {
        None => square.to_string(),
        Some(piece) if piece.role == Role::King || board.queens() == square.into() => {
            format!("the {}", role_name(piece.role))
        }
        Some(piece) => format!("the {} on {square}", role_name(piece.role)),
    }
}

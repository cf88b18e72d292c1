//! The sentences that rules carry, with `{?variable}` where a man or a square is named.

use shakmaty::{Board, Role, Square};
use stratagem_core::notation::role_name;
use stratagem_core::pattern::{Kind, Variable};

use super::{Checked, fail};

#[derive(Debug, Clone, Copy)]
enum Form {
    Man,
    Role,
    Square,
    File,
}

#[derive(Debug, Clone)]
enum Part {
    Text(String),
    Variable(usize, Form),
}

#[derive(Debug, Clone)]
pub(crate) struct Words(Vec<Part>);

impl Words {
    pub fn parse(mut text: &str, variables: &[Variable]) -> Checked<Words> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let Some((inside, after)) = rest.split_once('}') else {
                return fail(format!("a {{ is not closed in {text:?}"));
            };
            parts.extend([Part::Text(before.to_owned()), placeholder(inside, variables)?]);
            text = after;
        }
        parts.push(Part::Text(text.to_owned()));
        Ok(Words(parts))
    }

    /// The sentence, given the squares of the variables that it was parsed with.
    pub fn render(&self, board: &Board, squares: &[Square]) -> String {
        let render = |part: &Part| match *part {
            Part::Text(ref text) => text.clone(),
            Part::Variable(index, form) => match (form, squares[index]) {
                (Form::Man, square) => man_name(board, square),
                (Form::Role, square) => board.role_at(square).map_or("man", role_name).to_owned(),
                (Form::Square, square) => square.to_string(),
                (Form::File, square) => square.file().to_string(),
            },
        };
        self.0.iter().map(render).collect()
    }
}

fn placeholder(inside: &str, variables: &[Variable]) -> Checked<Part> {
    let (name, form) = inside.split_once(':').unwrap_or((inside, ""));
    let Some(index) = variables.iter().position(|variable| variable.name == name) else {
        return fail(format!("the words name {{{name}}}, but no clause has found that variable"));
    };
    let form = match (form, variables[index].kind) {
        ("", Kind::Man) | ("man", _) => Form::Man,
        ("", Kind::Square) | ("square", _) => Form::Square,
        ("role", _) => Form::Role,
        ("file", _) => Form::File,
        _ => return fail(format!("{{{inside}}} should end in :man, :role, :square or :file")),
    };
    Ok(Part::Variable(index, form))
}

/// "the king", "the queen" if there is only one, or "the rook on a8"; of an empty square, its name.
pub(crate) fn man_name(board: &Board, square: Square) -> String {
    match board.piece_at(square) {
        None => square.to_string(),
        Some(piece) if piece.role == Role::King || board.queens() == square.into() => {
            format!("the {}", role_name(piece.role))
        }
        Some(piece) => format!("the {} on {square}", role_name(piece.role)),
    }
}

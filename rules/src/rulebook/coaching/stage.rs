//! The moves of a plan. Each stage says where a piece should go, and the board decides by which way.

use shakmaty::san::San;
use shakmaty::{CastlingSide, File, Role, Square};

use crate::pattern::{Datum, Variable};
use crate::rulebook::{Checked, fail};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    /// Any such piece, or the one on a file.
    Role(Role, Option<File>),
    /// By its index among the variables.
    Variable(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// As White sees it.
    Square {
        square: Square,
        is_capture: bool,
    },
    Variable(usize),
    Castling(CastlingSide),
}

#[derive(Debug, Clone)]
pub struct Stage {
    /// Any one of them will do.
    pub choices: Vec<(Mover, Target)>,
    /// Whether it is the move that the plan is about.
    pub is_key: bool,
}

pub(super) fn is_move(word: &str) -> bool {
    matches!(word.parse(), Ok(San::Normal { .. }))
}

impl Stage {
    /// A move that is written out is left out where it does not help, unless it is the key.
    pub fn is_optional(&self) -> bool {
        !self.is_key && self.choices.iter().all(|(mover, _)| matches!(mover, Mover::Role(..)))
    }

    /// The same squares for the opponent, who sees the board from the other side.
    pub fn as_answer(&self) -> Stage {
        let turned = |&(mover, target): &(Mover, Target)| match target {
            Target::Square { square, is_capture } => {
                (mover, Target::Square { square: square.flip_vertical(), is_capture })
            }
            _ => (mover, target),
        };
        Stage { choices: self.choices.iter().map(turned).collect(), is_key: true }
    }

    pub(super) fn read_all(data: &[Datum], variables: &[Variable]) -> Checked<Vec<Stage>> {
        let read = |datum: &Datum| match datum.form() {
            Some(("key", [only])) => Ok(Stage { choices: choices(only, variables)?, is_key: true }),
            _ => Ok(Stage { choices: choices(datum, variables)?, is_key: false }),
        };
        data.iter().map(read).collect()
    }
}

fn choices(datum: &Datum, variables: &[Variable]) -> Checked<Vec<(Mover, Target)>> {
    match datum.form() {
        Some(("either", all @ [_, ..])) => all.iter().map(|it| choice(it, variables)).collect(),
        _ => Ok(vec![choice(datum, variables)?]),
    }
}

fn choice(datum: &Datum, variables: &[Variable]) -> Checked<(Mover, Target)> {
    let index =
        |name: &Datum| match variables.iter().position(|it| Some(&*it.name) == name.symbol()) {
            Some(index) => Ok(index),
            None => fail(format!("{name} should be a variable that #:when has found")),
        };
    match (datum.form(), datum.symbol().and_then(|it| it.parse().ok())) {
        (Some(("move", [piece, to])), _) => {
            let named = to.symbol().and_then(|it| it.parse().ok());
            let named = named.map(|square| Ok(Target::Square { square, is_capture: false }));
            Ok((
                Mover::Variable(index(piece)?),
                named.unwrap_or_else(|| index(to).map(Target::Variable))?,
            ))
        }
        (_, Some(San::Normal { role, file, capture, to, .. })) => {
            let file = file.or((role == Role::Pawn).then_some(to.file()));
            Ok((Mover::Role(role, file), Target::Square { square: to, is_capture: capture }))
        }
        (_, Some(San::Castle(wing))) => Ok((Mover::Role(Role::King, None), Target::Castling(wing))),
        _ => fail(format!(
            "{datum} should be a move such as Nd5, (move ?man ?square), (either ...) or (key ...)"
        )),
    }
}

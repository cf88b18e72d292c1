//! Chess values inside Scheme, and conversions both ways.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use shakmaty::{Bitboard, Move, Position as _, Square};
use steel::SteelVal;
use steel::gc::ShareableMut;
use steel::rvals::{Custom, CustomType, DynHash, IntoSteelVal, as_underlying_type};
use stratagem_core::notation;
use stratagem_core::text::quoted;
use stratagem_core::{Position, SymBoard};
use stratagem_planner::ScriptPlan;
use stratagem_rules::pattern::Datum;

use crate::native::{number_of, word_of};
use crate::plan_value::PlanValue;
pub use crate::symbols::symbol;
use stratagem_rules::reader::DEEPEST_NESTING;

/// A Rust value that scripts can hold. It prints by `Display`, and `equal?` is its `PartialEq`.
pub trait ScriptValue: Display + PartialEq + Clone + 'static {
    /// As an error names it: "a position".
    const KIND: &'static str;

    /// Equal values must give the same number.
    fn fingerprint(&self) -> u64 {
        0
    }
}

/// A value that is cheap to copy, and equal only to itself.
pub(crate) struct Handle<T>(Rc<T>);

impl<T> Handle<T> {
    pub fn new(value: T) -> Handle<T> {
        Handle(Rc::new(value))
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Handle<T> {
        Handle(self.0.clone())
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Handle<T>) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::ops::Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Display> Display for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

struct Wrapped<T>(T);

impl<T: ScriptValue> Hash for Wrapped<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.fingerprint().hash(state);
    }
}

impl<T: ScriptValue> Custom for Wrapped<T> {
    fn fmt(&self) -> Option<Result<String, fmt::Error>> {
        Some(Ok(self.0.to_string()))
    }

    fn equality_hint(&self, other: &dyn CustomType) -> bool {
        as_underlying_type::<Wrapped<T>>(other).is_some_and(|other| self.0 == other.0)
    }

    fn try_as_dyn_hash(&self) -> Option<&dyn DynHash> {
        Some(self)
    }
}

pub fn wrap<T: ScriptValue>(value: T) -> SteelVal {
    Wrapped(value).into_steelval().unwrap_or(SteelVal::Void)
}

pub(crate) fn unwrap<T: ScriptValue>(value: &SteelVal) -> Option<T> {
    let SteelVal::Custom(custom) = value else { return None };
    custom.read().as_any_ref().downcast_ref::<Wrapped<T>>().map(|wrapped| wrapped.0.clone())
}

impl ScriptValue for Position {
    const KIND: &'static str = "a position";

    fn fingerprint(&self) -> u64 {
        self.key()
    }
}

impl ScriptValue for SymBoard {
    const KIND: &'static str = "a SymBoard";

    fn fingerprint(&self) -> u64 {
        self.squares().0
    }
}

/// A move with the position that it is legal in, so that it can print as SAN.
#[derive(Clone)]
pub(crate) struct MoveValue {
    pub position: Position,
    pub chosen: Move,
}

impl PartialEq for MoveValue {
    fn eq(&self, other: &MoveValue) -> bool {
        self.chosen == other.chosen
    }
}

impl Display for MoveValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&notation::san(self.position.chess(), self.chosen))
    }
}

impl ScriptValue for MoveValue {
    const KIND: &'static str = "a move";

    fn fingerprint(&self) -> u64 {
        notation::origin(self.chosen) as u64 * 64 + self.chosen.to() as u64
    }
}

pub fn move_value(position: &Position, chosen: Move) -> SteelVal {
    wrap(MoveValue { position: position.clone(), chosen })
}

/// The moves of a line that has been played before, and so costs no node.
pub(crate) fn moves_along(start: &Position, line: &[Move]) -> SteelVal {
    let mut position = start.clone();
    list(line.iter().map(|&chosen| {
        let after = position.play(chosen);
        move_value(&std::mem::replace(&mut position, after), chosen)
    }))
}

pub fn text(text: impl ToString) -> SteelVal {
    SteelVal::StringV(text.to_string().into())
}

pub fn list(items: impl IntoIterator<Item = SteelVal>) -> SteelVal {
    SteelVal::ListV(items.into_iter().collect())
}

/// The value, or `#f`.
pub(crate) fn or_false(value: Option<SteelVal>) -> SteelVal {
    value.unwrap_or(SteelVal::BoolV(false))
}

/// Whole numbers are exact, so that they print without a point.
pub fn number(value: impl Into<f64>) -> SteelVal {
    let value: f64 = value.into();
    if value.fract() == 0.0 && value.abs() < 1e15 {
        SteelVal::IntV(value as isize)
    } else {
        SteelVal::NumV(value)
    }
}

pub(crate) fn squares(squares: Bitboard) -> SteelVal {
    list(squares.into_iter().map(symbol))
}

/// As `((?man e5) (?to f7))`.
pub(crate) fn bindings(bindings: &[(String, Square)]) -> SteelVal {
    list(bindings.iter().map(|(name, square)| list([symbol(name), symbol(square)])))
}

/// As `display` shows a value.
pub(crate) fn displayed(value: &SteelVal) -> String {
    match value {
        SteelVal::StringV(text) | SteelVal::SymbolV(text) => text.to_string(),
        SteelVal::BoolV(truth) => if *truth { "#t" } else { "#f" }.to_owned(),
        SteelVal::ListV(items) => {
            let items: Vec<String> = items.iter().map(displayed).collect();
            let divider = if items.iter().any(|item| item.contains('\n')) { "\n " } else { " " };
            format!("({})", items.join(divider))
        }
        other => other.to_string(),
    }
}

/// A value as an error message names it.
pub(crate) fn described(value: &SteelVal) -> String {
    match value {
        _ if unwrap::<Position>(value).is_some() => Position::KIND.to_owned(),
        _ if unwrap::<SymBoard>(value).is_some() => SymBoard::KIND.to_owned(),
        SteelVal::StringV(text) => format!("the string {}", quoted(text)),
        SteelVal::Void => "nothing".to_owned(),
        other => quoted(&displayed(other)).trim_matches('"').to_owned(),
    }
}

/// A move value, or SAN or coordinates in a string or a symbol.
pub(crate) fn move_from(value: &SteelVal, position: &Position) -> Result<Move, String> {
    let written = match unwrap::<MoveValue>(value) {
        Some(given) if given.position == *position || position.chess().is_legal(given.chosen) => {
            return Ok(given.chosen);
        }
        Some(given) => return Err(format!("{given} is not a legal move in this position")),
        None => word_of(value).ok_or_else(|| format!("{} is not a move", described(value)))?,
    };
    notation::read_move(position.chess(), &written).map_err(|error| error.to_string())
}

/// A plan for this position, or a move.
pub(crate) fn advice_from(value: &SteelVal, position: &Position) -> Result<ScriptPlan, String> {
    match unwrap::<PlanValue>(value) {
        Some(plan) if plan.position == *position => Ok(plan.advice().clone()),
        Some(_) => Err("the plan was made for another position".to_owned()),
        None => Ok(ScriptPlan::of_move(position, move_from(value, position)?)),
    }
}

pub(crate) fn datum(value: &SteelVal) -> Result<Datum, String> {
    fn convert(value: &SteelVal, depth: usize) -> Result<Datum, String> {
        Ok(match value {
            _ if depth > DEEPEST_NESTING => {
                return Err(format!("the data is nested more than {DEEPEST_NESTING} deep"));
            }
            SteelVal::StringV(text) => Datum::Text(text.to_string()),
            SteelVal::ListV(items) => Datum::List(
                items.iter().map(|item| convert(item, depth + 1)).collect::<Result<_, _>>()?,
            ),
            other => {
                number_of(other).map_or_else(|| Datum::Symbol(displayed(other)), Datum::Number)
            }
        })
    }
    convert(value, 0)
}

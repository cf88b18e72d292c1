//! Rust functions as Scheme sees them: each has a usage, a help text, and checked arguments.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use shakmaty::{Color, Move, Role, Square};
use steel::rerrs::ErrorKind;
use steel::steel_vm::engine::Engine;
use steel::{SteelErr, SteelVal};
use stratagem_core::Position;
use stratagem_core::notation::role_named;

use crate::bindings::PLACED;
use crate::values::{ScriptValue, described, move_from, unwrap};

pub type NativeResult = Result<SteelVal, String>;

/// A chapter of the reference.
pub struct Section {
    pub title: &'static str,
    pub natives: &'static [Native],
}

pub struct Native {
    /// As `(play position move ...)`. An argument in square brackets may be left out.
    pub usage: &'static str,
    pub help: &'static str,
    function: Option<fn(&Arguments) -> NativeResult>,
    is_task: bool,
}

pub const fn native(
    usage: &'static str,
    help: &'static str,
    function: fn(&Arguments) -> NativeResult,
) -> Native {
    Native { usage, help, function: Some(function), is_task: false }
}

/// The help for a macro of the prelude, or a function of a built-in script.
pub(crate) const fn syntax(usage: &'static str, help: &'static str) -> Native {
    Native { usage, help, function: None, is_task: false }
}

impl Native {
    /// Marks a function that returns [`crate::start_task`], and whose value is that task's result.
    pub const fn task(self) -> Native {
        Native { is_task: true, ..self }
    }

    fn words(&self) -> impl Iterator<Item = &'static str> {
        self.usage[1..self.usage.len() - 1].split(' ')
    }

    pub fn name(&self) -> &'static str {
        self.words().next().unwrap_or_default()
    }

    pub(crate) fn is_function(&self) -> bool {
        self.function.is_some()
    }

    fn arity(&self) -> std::ops::RangeInclusive<usize> {
        let required = self.words().skip(1).filter(|word| !word.starts_with('[')).count();
        match self.usage.ends_with("...)") {
            true => required - 2..=usize::MAX,
            false => required..=self.words().count() - 1,
        }
    }

    /// Binds the function, and returns any Scheme that it needs beside.
    pub(crate) fn register(&'static self, engine: &mut Engine) -> String {
        let Some(function) = self.function else { return String::new() };
        let (name, arity) = (self.name(), self.arity());
        let call = move |values: &[SteelVal]| {
            let outcome = match arity.contains(&values.len()) {
                // A panic that unwound through Steel would corrupt its later results.
                true => catch_unwind(AssertUnwindSafe(|| function(&Arguments(values))))
                    .unwrap_or_else(|_| Err("internal fault".to_owned())),
                false => Err(format!(
                    "it is called as {}, but was given {} arguments",
                    self.usage,
                    values.len()
                )),
            };
            let named = |fault: String| {
                if fault.starts_with(PLACED) {
                    fault
                } else {
                    format!("{}: {fault}", name.trim_start_matches("#%"))
                }
            };
            outcome.map_err(|fault| SteelErr::new(ErrorKind::Generic, named(fault)))
        };
        let value = SteelVal::anonymous_boxed_function(Arc::new(call));
        if self.is_task {
            engine.register_value(&format!("#%start-{name}"), value);
            format!("(define ({name} . arguments) (#%drive (apply #%start-{name} arguments)))\n")
        } else {
            engine.register_value(name, value);
            String::new()
        }
    }
}

/// The arguments of a call. Their number has been checked against the usage.
pub struct Arguments<'a>(pub &'a [SteelVal]);

impl Arguments<'_> {
    pub fn has(&self, index: usize) -> bool {
        index < self.0.len()
    }

    pub fn read<T>(
        &self,
        index: usize,
        wanted: &str,
        read: impl FnOnce(&SteelVal) -> Option<T>,
    ) -> Result<T, String> {
        let value = &self.0[index];
        read(value).ok_or_else(|| {
            format!("argument {} should be {wanted}, not {}", index + 1, described(value))
        })
    }

    pub fn value<T: ScriptValue>(&self, index: usize) -> Result<T, String> {
        self.read(index, T::KIND, unwrap)
    }

    pub fn position(&self, index: usize) -> Result<Position, String> {
        self.value(index)
    }

    /// A symbol or a string.
    pub fn word(&self, index: usize) -> Result<String, String> {
        self.read(index, "a symbol or a string", word_of)
    }

    pub fn square(&self, index: usize) -> Result<Square, String> {
        self.read(index, "a square, such as 'e4", |value| word_of(value)?.parse().ok())
    }

    pub fn colour(&self, index: usize) -> Result<Color, String> {
        self.read(index, "'white or 'black", |value| word_of(value)?.parse().ok())
    }

    pub fn role(&self, index: usize) -> Result<Role, String> {
        self.read(index, "a role, such as 'knight", |value| role_named(&word_of(value)?))
    }

    pub fn integer(&self, index: usize) -> Result<isize, String> {
        self.read(index, "a whole number", |value| {
            if let SteelVal::IntV(number) = value { Some(*number) } else { None }
        })
    }

    pub fn number(&self, index: usize) -> Result<f64, String> {
        self.read(index, "a number", number_of)
    }

    pub fn items(&self, index: usize) -> Result<Vec<SteelVal>, String> {
        self.read(index, "a list", |value| Some(value.list()?.iter().cloned().collect()))
    }

    pub fn legal_move(&self, index: usize, position: &Position) -> Result<Move, String> {
        move_from(&self.0[index], position)
    }

    /// The `#:keyword value` pairs from an index on, as the index of each known keyword's value.
    pub fn keywords<const N: usize>(
        &self,
        from: usize,
        known: [&str; N],
    ) -> Result<[Option<usize>; N], String> {
        let mut found = [None; N];
        for index in (from..self.0.len()).step_by(2) {
            let which = self.read(index, &known.join(" or "), |value| {
                known.iter().position(|name| word_of(value).as_deref() == Some(name))
            })?;
            if !self.has(index + 1) {
                return Err(format!("{} has no value", known[which]));
            }
            found[which] = Some(index + 1);
        }
        Ok(found)
    }
}

pub(crate) fn word_of(value: &SteelVal) -> Option<String> {
    match value {
        SteelVal::SymbolV(word) | SteelVal::StringV(word) => Some(word.to_string()),
        _ => None,
    }
}

pub(crate) fn number_of(value: &SteelVal) -> Option<f64> {
    match value {
        SteelVal::IntV(number) => Some(*number as f64),
        SteelVal::NumV(number) => Some(*number).filter(|number| number.is_finite()),
        SteelVal::Rational(ratio) => Some(f64::from(*ratio.numer()) / f64::from(*ratio.denom())),
        _ => None,
    }
}

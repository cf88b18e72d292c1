//! Maps as data: SymBoard arithmetic that scripts write down, and that is compiled to run natively.

mod compile;
mod program;
mod words;

use std::collections::BTreeMap;

pub use compile::Compiler;
pub use program::{Program, Registers, Slot, View};
pub use words::usages;

use crate::pattern::{Datum, PatternError};
use stratagem_core::{Position, SymBoard};

/// The named maps, each with its help text and its formula.
#[derive(Debug, Clone, Default)]
pub struct MapLibrary(BTreeMap<String, (String, Datum)>);

impl MapLibrary {
    /// Defines or replaces a map, unless its formula is at fault.
    pub fn define(&mut self, name: &str, help: &str, formula: Datum) -> Result<(), PatternError> {
        if words::is_built_in(name) {
            return Err(PatternError(format!("{name} is a built-in word of maps")));
        }
        let earlier = self.0.insert(name.to_owned(), (help.to_owned(), formula));
        let checked = Compiler::new(self).map(&Datum::Symbol(name.to_owned())).map(drop);
        match earlier {
            _ if checked.is_ok() => None,
            Some(earlier) => self.0.insert(name.to_owned(), earlier),
            None => self.0.remove(name),
        };
        checked
    }

    /// A map for the side to move, on the board as it stands.
    pub fn draw(&self, formula: &Datum, position: &Position) -> Result<SymBoard, PatternError> {
        let (mut compiler, mut registers) = (Compiler::new(self), Registers::default());
        let slot = compiler.map(formula)?;
        compiler.finish().fill(&mut registers, &View::to_move(position), None);
        Ok(position.turn().fold_wb(registers[slot], registers[slot].flip_ranks()))
    }

    /// Each name with its help text.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, (help, _))| (name.as_str(), help.as_str()))
    }
}

//! Compiles formulas to steps. A part that several formulas share is worked out once.

use std::collections::HashMap;

use shakmaty::{Bitboard, Color, Square};

use super::program::MapInstruction;
use super::words::{Meaning, WORDS, Word};
use super::{MapLibrary, Program, Slot, View};
use crate::pattern::{Datum, PatternError};
use stratagem_core::text::suggestion;
use stratagem_core::{Position, SymBoard};

/// Counting the formulas of the names that a formula uses.
const DEEPEST_FORMULA: usize = 200;

type Compiled = Result<Slot, PatternError>;

/// How much a map can change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dependence {
    Nothing,
    Board,
    Move,
}

/// What makes a map the same as another: its word or name, its side and its operands.
type Identity = (String, Color, Vec<Slot>);

pub struct Compiler<'a> {
    maps: &'a MapLibrary,
    program: Program,
    dependences: Vec<Dependence>,
    known: HashMap<Identity, Slot>,
    /// The names whose formulas are being compiled.
    open: Vec<&'a str>,
    depth: usize,
}

fn fail<T>(message: String) -> Result<T, PatternError> {
    Err(PatternError(message))
}

impl<'a> Compiler<'a> {
    pub fn new(maps: &'a MapLibrary) -> Compiler<'a> {
        let (program, dependences, known, open) = Default::default();
        Compiler { maps, program, dependences, known, open, depth: 0 }
    }

    pub fn map(&mut self, formula: &Datum) -> Compiled {
        self.formula(formula, Color::White)
    }

    /// Whether a map speaks of the move that was made, and not of the board alone.
    pub fn needs_a_move(&self, slot: Slot) -> bool {
        self.dependences[slot] == Dependence::Move
    }

    pub fn finish(self) -> Program {
        self.program
    }

    fn formula(&mut self, formula: &Datum, side: Color) -> Compiled {
        if self.depth == DEEPEST_FORMULA {
            return fail(format!("the map is nested more than {DEEPEST_FORMULA} deep"));
        }
        self.depth += 1;
        let slot = match (formula, formula.form()) {
            (Datum::Number(number), _) => Ok(self.number(*number as f32)),
            (Datum::Symbol(name), _) => self.named(name, side),
            (_, Some((name, operands))) => self.operation(self.word(name)?, operands, side),
            _ => fail(format!(
                "{formula} should be a number, the name of a map, or a form such as (* pawns rank)"
            )),
        };
        self.depth -= 1;
        slot
    }

    fn word(&self, name: &str) -> Result<&'static Word, PatternError> {
        let known =
            self.maps.names().map(|(name, _)| name).chain(WORDS.iter().map(|word| word.name()));
        match WORDS.iter().find(|word| word.name() == name) {
            Some(word) => Ok(word),
            None if self.maps.0.contains_key(name) => {
                fail(format!("the map {name} is written without brackets"))
            }
            None => fail(format!("no map is named {name}{}", suggestion(name, known))),
        }
    }

    fn named(&mut self, name: &str, side: Color) -> Compiled {
        let identity = (name.to_owned(), side, Vec::new());
        if let Some(&slot) = self.known.get(&identity) {
            return Ok(slot);
        } else if let Some((name, (_, formula))) = self.maps.0.get_key_value(name) {
            if self.open.contains(&name.as_str()) {
                return fail(format!("the map {name} is defined by itself"));
            }
            self.open.push(name);
            let slot = self.formula(formula, side)?;
            self.open.pop();
            self.known.insert(identity, slot);
            return Ok(slot);
        }
        let word = self.word(name)?;
        let (read, dependence) = match word.meaning {
            Meaning::Fixed(read) => (read, Dependence::Nothing),
            Meaning::OfBoard(read) => (read, Dependence::Board),
            Meaning::OfMove(read) => (read, Dependence::Move),
            _ => return fail(format!("{name} is written {}", word.usage)),
        };
        Ok(self.step(identity, MapInstruction::Read(read, side), dependence))
    }

    fn operation(&mut self, word: &Word, operands: &[Datum], side: Color) -> Compiled {
        let name = word.name();
        let takes_more = word.usage.contains("...");
        match (name, word.meaning, operands) {
            ("-", _, [only]) => self.operation(word, &[Datum::Number(0.0), only.clone()], side),
            ("their", _, [map]) => self.formula(map, !side),
            ("squares", ..) => self.squares(operands, side),
            ("before", _, [map]) => {
                let map = self.formula(map, side)?;
                let identity = (name.to_owned(), Color::White, vec![map]);
                Ok(self.step(identity, MapInstruction::Before(map), Dependence::Move))
            }
            (_, Meaning::Unary(change), [map]) => {
                let map = self.formula(map, side)?;
                let identity = (name.to_owned(), side, vec![map]);
                Ok(self.step(
                    identity,
                    MapInstruction::Unary(change, map, side),
                    self.dependences[map],
                ))
            }
            (_, Meaning::Gather(gather), [map]) => {
                let map = self.formula(map, side)?;
                let dependence = self.dependences[map].max(Dependence::Board);
                Ok(self.step(
                    (name.to_owned(), side, vec![map]),
                    MapInstruction::Gather(gather, map, side),
                    dependence,
                ))
            }
            (_, Meaning::Binary(combine), [first, rest @ ..])
                if rest.len() == 1 || (takes_more && !rest.is_empty()) =>
            {
                rest.iter().try_fold(self.formula(first, side)?, |left, next| {
                    let right = self.formula(next, side)?;
                    let identity = (name.to_owned(), Color::White, vec![left, right]);
                    let dependence = self.dependences[left].max(self.dependences[right]);
                    Ok(self.step(
                        identity,
                        MapInstruction::Binary(combine, left, right),
                        dependence,
                    ))
                })
            }
            _ => fail(format!("{name} is written {}", word.usage)),
        }
    }

    fn squares(&mut self, names: &[Datum], side: Color) -> Compiled {
        let read = |name: &Datum| match name.symbol().and_then(|name| name.parse::<Square>().ok()) {
            Some(square) => Ok(side.fold_wb(square, square.flip_vertical())),
            None => fail(format!("{name} should be a square, such as d4")),
        };
        let squares: Bitboard = names.iter().map(read).collect::<Result<_, _>>()?;
        Ok(self.slot(squares.into(), Dependence::Nothing))
    }

    fn number(&mut self, number: f32) -> Slot {
        // No name has a space, so none is mistaken for this.
        let identity = (format!("number {number}"), Color::White, Vec::new());
        let known = self.known.get(&identity).copied();
        let slot =
            known.unwrap_or_else(|| self.slot(SymBoard::filled(number), Dependence::Nothing));
        *self.known.entry(identity).or_insert(slot)
    }

    fn step(&mut self, identity: Identity, step: MapInstruction, dependence: Dependence) -> Slot {
        if let Some(&slot) = self.known.get(&identity) {
            return slot;
        }
        let mut content = SymBoard::filled(0.0);
        match dependence {
            Dependence::Nothing => step.run(
                &mut content,
                &self.program.blank,
                &View::to_move(&Position::default()),
                None,
            ),
            _ => self.program.steps.push((self.program.blank.len(), step)),
        }
        let slot = self.slot(content, dependence);
        *self.known.entry(identity).or_insert(slot)
    }

    fn slot(&mut self, content: SymBoard, dependence: Dependence) -> Slot {
        self.program.blank.push(content);
        self.dependences.push(dependence);
        self.dependences.len() - 1
    }
}

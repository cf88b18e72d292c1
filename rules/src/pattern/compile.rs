//! Compiles clauses to steps. Which variables are bound at each clause is known here, so
//! the matcher never has to ask.

use shakmaty::Square;

use super::program::{Call, Comparison, Condition, Formula, Instruction, Query, Set, Slot};
use super::relations::{ANY_PIECE, ANY_SQUARE, Relation};
use super::sequence::{BEGAN_ON, LONGEST_STRETCH, Sequence, Stretch};
use super::{Body, Datum, Definition, Library, PatternError};
use stratagem_core::text::suggestion;

/// Patterns are compiled in line, so one that uses itself has no end.
const DEEPEST_USE: usize = 24;
/// Bounds the growth of patterns that use others many times over.
const MOST_CLAUSES: usize = 5_000;

pub(super) const CONNECTIVES: &[(&str, &str)] = &[
    ("(and clause ...)", "All the clauses hold."),
    (
        "(or clause ...)",
        "One of the clauses holds. A variable that every branch binds stays bound.",
    ),
    ("(not clause ...)", "The clauses cannot all hold together. New variables stay inside."),
    ("(exists clause ...)", "The clauses can all hold together. New variables stay inside."),
    ("(for-them clause ...)", "The clauses hold with ours and theirs exchanged."),
    (
        "(plies-later plies clause ...)",
        "In a game: the clauses hold so many plies on. Like not, this and the next five keep their new variables inside.",
    ),
    ("(plies-earlier plies clause ...)", "They held so many plies ago."),
    ("(within-next plies clause ...)", "They hold in one of so many positions after this."),
    ("(within-last plies clause ...)", "They held in one of so many positions before this."),
    ("(lasts-for plies clause ...)", "They hold now, and after each of so many plies."),
    (
        "(each-turn turns clause ...)",
        "They hold now and at every second ply after, so many times in all.",
    ),
    ("(= number number)", "The numbers are equal."),
    ("(< number number)", "The first number is the smaller."),
    ("(<= number number)", "The first number is not the larger."),
    ("(> number number)", "The first number is the larger."),
    ("(>= number number)", "The first number is not the smaller."),
];

/// Whether a variable stands for a piece that a plan follows as it moves, or for a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Square,
    Piece,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    pub(super) slot: Slot,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SlotState {
    pub bound: bool,
    kind: Kind,
}

pub(super) type Compiled<T> = Result<T, PatternError>;

pub(super) fn fail<T>(message: String) -> Compiled<T> {
    Err(PatternError(message))
}

/// Compiles a run of queries, each of which sees the variables of those before it.
#[derive(Clone)]
pub struct Compiler<'a> {
    pub(super) library: &'a Library,
    pub(super) slots: Vec<SlotState>,
    names: Vec<(String, Slot)>,
    /// How many of the names are parameters of the definition being compiled.
    parameters: usize,
    pub(super) flipped: bool,
    depth: usize,
    clauses: usize,
    is_sequence: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(library: &'a Library) -> Compiler<'a> {
        Compiler {
            library,
            slots: Vec::new(),
            names: Vec::new(),
            parameters: 0,
            flipped: false,
            depth: 0,
            clauses: 0,
            is_sequence: false,
        }
    }

    /// Declares a variable that the caller sets before matching.
    pub fn given(&mut self, name: &str) -> Compiled<Variable> {
        let slot = self.slot_named(name)?;
        self.slots[usize::from(slot)].bound = true;
        Ok(Variable { name: name.to_owned(), kind: Kind::Square, slot })
    }

    pub fn query(&mut self, clauses: &[Datum]) -> Compiled<Query> {
        let mut steps = Vec::new();
        self.all(clauses, &mut steps)?;
        let mut query = Query::new(steps, self.variables());
        query.is_sequence = self.is_sequence;
        Ok(query)
    }

    pub fn formula(&mut self, term: &Datum) -> Compiled<Formula> {
        self.term(term).map(Formula::new)
    }

    /// The variables that are bound so far.
    pub fn variables(&self) -> Vec<Variable> {
        let bound = self.names.iter().filter(|(_, slot)| self.is_bound(*slot));
        let kind = |slot: Slot| self.slots[usize::from(slot)].kind;
        bound
            .map(|(name, slot)| Variable { name: name.clone(), kind: kind(*slot), slot: *slot })
            .collect()
    }

    pub(super) fn is_bound(&self, slot: Slot) -> bool {
        self.slots[usize::from(slot)].bound
    }

    fn fresh_slot(&mut self) -> Compiled<Slot> {
        let slot = Slot::try_from(self.slots.len());
        self.slots.push(SlotState { bound: false, kind: Kind::Square });
        slot.or_else(|_| fail("the pattern needs more than 256 variables at once".to_owned()))
    }

    pub(super) fn slot_named(&mut self, name: &str) -> Compiled<Slot> {
        if let Some((_, slot)) = self.names.iter().find(|(known, _)| known == name) {
            return Ok(*slot);
        }
        let slot = self.fresh_slot()?;
        self.names.push((name.to_owned(), slot));
        Ok(slot)
    }

    /// The slots of the arguments of a clause: variables, named squares, or `_` for anything.
    pub(super) fn arguments(
        &mut self,
        arguments: &[Datum],
        out: &mut Vec<Instruction>,
    ) -> Compiled<Vec<Slot>> {
        let mut slot_of = |argument: &Datum| {
            if let Some(name) = argument.variable() {
                return self.slot_named(name);
            }
            let slot = self.fresh_slot()?;
            if let Some(square) = argument.symbol().and_then(|name| name.parse::<Square>().ok()) {
                self.slots[usize::from(slot)].bound = true;
                out.push(Instruction::Each {
                    slot,
                    set: Set::Named { square, flipped: self.flipped },
                });
            } else if argument.symbol() != Some("_") {
                return fail(format!("{argument} should be a ?variable, a square or _"));
            }
            Ok(slot)
        };
        arguments.iter().map(&mut slot_of).collect()
    }

    pub(super) fn all(&mut self, clauses: &[Datum], out: &mut Vec<Instruction>) -> Compiled<()> {
        clauses.iter().try_for_each(|clause| self.clause(clause, out))
    }

    /// Compiles something whose new variables are forgotten afterwards.
    pub(super) fn scoped<T>(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<T> {
        let (slots, names) = (self.slots.clone(), self.names.len());
        let compiled = compile(self);
        self.slots = slots;
        self.names.truncate(names);
        compiled
    }

    pub(super) fn count_clause(&mut self) -> Compiled<()> {
        self.clauses += 1;
        match self.clauses > MOST_CLAUSES {
            true => fail(format!("the pattern comes to more than {MOST_CLAUSES} clauses")),
            false => Ok(()),
        }
    }

    fn clause(&mut self, clause: &Datum, out: &mut Vec<Instruction>) -> Compiled<()> {
        self.count_clause()?;
        let is_written_here = self.depth == 0;
        self.clause_as_written(clause, out).map_err(|PatternError(fault)| {
            // The innermost clause of the definition itself is quoted, so that its line can be found.
            let is_quoted = fault.contains(&clause.to_string()) || fault.contains("\n    in (");
            PatternError(if is_quoted || !is_written_here {
                fault
            } else {
                format!("{fault}\n    in {clause}")
            })
        })
    }

    fn clause_as_written(&mut self, clause: &Datum, out: &mut Vec<Instruction>) -> Compiled<()> {
        let Some((name, arguments)) = clause.form() else {
            return fail(format!("{clause} should be a clause, such as (attacks ?man ?square)"));
        };
        if matches!(name, "or" | "not" | "exists" | "=" | "<" | "<=" | ">" | ">=") {
            self.bind_parameters(clause, out);
        }
        match name {
            "quote" => fail("clauses are written with no quotation mark".to_owned()),
            "and" => self.all(arguments, out),
            "or" => self.alternatives(arguments, out),
            "not" | "exists" => {
                let mut body = Vec::new();
                self.scoped(|inner| inner.all(arguments, &mut body))?;
                let exists = Condition::Exists(body);
                out.push(Instruction::Check(if name == "not" {
                    Condition::Not(Box::new(exists))
                } else {
                    exists
                }));
                Ok(())
            }
            "for-them" => {
                self.flipped ^= true;
                let compiled = self.all(arguments, out);
                self.flipped ^= true;
                compiled
            }
            "=" => self.comparison(Comparison::Equal, clause, out),
            "<" => self.comparison(Comparison::Less, clause, out),
            "<=" => self.comparison(Comparison::AtMost, clause, out),
            ">" => self.comparison(Comparison::Greater, clause, out),
            ">=" => self.comparison(Comparison::AtLeast, clause, out),
            _ if Stretch::named(name, 0).is_some() => self.sequence(clause, out),
            _ => self.named_clause(name, arguments, out),
        }
    }

    /// A test binds nothing, and a branch may not. So a parameter that the caller left open must get its squares first.
    fn bind_parameters(&mut self, datum: &Datum, out: &mut Vec<Instruction>) {
        let mut parameters = self.names.iter().take(self.parameters);
        if let Some(&(_, slot)) = parameters.find(|(name, _)| datum.symbol() == Some(name)) {
            self.enumerate(slot, Kind::Square, out);
        }
        datum.list().unwrap_or_default().iter().for_each(|item| self.bind_parameters(item, out));
    }

    fn sequence(&mut self, clause: &Datum, out: &mut Vec<Instruction>) -> Compiled<()> {
        let is_length = |it: f64| it.fract() == 0.0 && (1.0..=LONGEST_STRETCH as f64).contains(&it);
        let (stretch, clauses) = match clause.form() {
            Some((name, [Datum::Number(length), clauses @ ..]))
                if is_length(*length)
                    && let Some(stretch) = Stretch::named(name, *length as isize) =>
            {
                (stretch, clauses)
            }
            _ => {
                return fail(format!(
                    "{clause} should start with a whole number from 1 to {LONGEST_STRETCH}"
                ));
            }
        };
        self.bind_parameters(clause, out);
        let mut body = Vec::new();
        self.scoped(|inner| inner.all(clauses, &mut body))?;
        let sequence = Sequence::new(stretch, body, |slot| self.slots[usize::from(slot)].kind);
        out.push(Instruction::Check(Condition::Elsewhere(sequence.into())));
        self.is_sequence = true;
        Ok(())
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        clause: &Datum,
        out: &mut Vec<Instruction>,
    ) -> Compiled<()> {
        let Some([_, left, right]) = clause.list() else {
            return fail(format!("{clause} should compare two numbers"));
        };
        out.push(Instruction::Check(Condition::Compare(
            comparison,
            Box::new([self.term(left)?, self.term(right)?]),
        )));
        Ok(())
    }

    fn alternatives(&mut self, clauses: &[Datum], out: &mut Vec<Instruction>) -> Compiled<()> {
        // A variable must have the same slot in every branch.
        let mut pending: Vec<&Datum> = clauses.iter().rev().collect();
        while let Some(datum) = pending.pop() {
            datum.variable().map(|name| self.slot_named(name)).transpose()?;
            pending.extend(datum.list().unwrap_or_default().iter().rev());
        }
        let (mut branches, mut common) = (Vec::new(), None::<Vec<SlotState>>);
        for clause in clauses {
            let mut branch = Vec::new();
            let slots = self
                .scoped(|inner| inner.clause(clause, &mut branch).map(|()| inner.slots.clone()))?;
            let weaker = |(a, b): (&SlotState, &SlotState)| SlotState {
                bound: a.bound && b.bound,
                kind: a.kind.min(b.kind),
            };
            let known = common.as_ref().unwrap_or(&slots).iter().zip(&slots);
            common = Some(known.take(self.slots.len()).map(weaker).collect());
            branches.push(branch);
        }
        let common = common.unwrap_or_else(|| self.slots.clone());
        let binds =
            common.iter().zip(&self.slots).any(|(after, before)| after.bound && !before.bound);
        self.slots = common;
        out.push(match binds {
            true => Instruction::Or(branches),
            false => Instruction::Check(Condition::Any(
                branches.into_iter().map(Condition::Exists).collect(),
            )),
        });
        Ok(())
    }

    fn named_clause(
        &mut self,
        name: &str,
        arguments: &[Datum],
        out: &mut Vec<Instruction>,
    ) -> Compiled<()> {
        if let Some(relation) = Relation::named(name) {
            check_arity(relation.usage, arguments)?;
            self.is_sequence |= relation.usage == BEGAN_ON;
            let slots = self.arguments(arguments, out)?;
            self.relation(relation, &slots, out);
            return Ok(());
        }
        match self.library.get(name) {
            Some(definition @ Definition { body: Body::Clauses(clauses), .. }) => {
                check_arity(&definition.head().to_string(), arguments)?;
                let slots = self.arguments(arguments, out)?;
                self.pattern(definition, clauses, &slots, out)
            }
            _ if self.library.names().any(|known| known == name) => {
                fail(format!("{name} is a number, so compare it, as in (> ({name} ...) 0)"))
            }
            _ => fail(format!(
                "no relation or pattern is named {name}{}",
                suggestion(name, self.library.names())
            )),
        }
    }

    /// Compiles the body of a definition with its parameters standing for the given slots.
    pub(super) fn inside<T>(
        &mut self,
        definition: &Definition,
        slots: &[Slot],
        compile: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<T> {
        if self.depth >= DEEPEST_USE {
            return fail(format!("{} is defined in terms of itself", definition.name));
        }
        let parameters = definition.parameters.iter().cloned().zip(slots.iter().copied());
        let outer = std::mem::replace(&mut self.names, parameters.collect());
        let outer_parameters = std::mem::replace(&mut self.parameters, slots.len());
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        (self.names, self.parameters) = (outer, outer_parameters);
        compiled
    }

    fn pattern(
        &mut self,
        definition: &Definition,
        clauses: &[Datum],
        slots: &[Slot],
        out: &mut Vec<Instruction>,
    ) -> Compiled<()> {
        if !slots.iter().all(|&slot| self.is_bound(slot)) {
            self.inside(definition, slots, |inner| inner.all(clauses, out))?;
            slots.iter().for_each(|&slot| self.enumerate(slot, Kind::Square, out));
            return Ok(());
        }
        // With nothing to bind, one match is enough.
        let (mut body, in_use) = (Vec::new(), self.slots.len());
        self.inside(definition, slots, |inner| inner.all(clauses, &mut body))?;
        self.slots.truncate(in_use);
        out.push(Instruction::Check(Condition::Exists(body)));
        Ok(())
    }

    pub(super) fn call<W>(&self, word: &'static W, given: &[Slot]) -> Call<W> {
        let slots = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
        Call { word, slots, arity: given.len() as u8, flipped: self.flipped }
    }

    /// Tries every piece or square for a variable that nothing has bound.
    fn enumerate(&mut self, slot: Slot, kind: Kind, out: &mut Vec<Instruction>) {
        if !self.is_bound(slot) {
            let domain = if kind == Kind::Piece { &ANY_PIECE } else { &ANY_SQUARE };
            self.bind(slot, Set::Last(self.call(domain, &[slot])), out);
        }
    }

    fn relation(
        &mut self,
        relation: &'static Relation,
        slots: &[Slot],
        out: &mut Vec<Instruction>,
    ) {
        for (&slot, kind) in slots.iter().zip(relation.kinds()) {
            let known = &mut self.slots[usize::from(slot)].kind;
            *known = kind.max(*known);
        }
        let call = self.call(relation, slots);
        if let [first, later @ ..] = slots
            && relation.reverse.is_some()
            && !self.is_bound(*first)
            && later.iter().all(|&slot| self.is_bound(slot))
        {
            return self.bind(*first, Set::First(call), out);
        }
        if let Some(subjects) = relation.subjects.filter(|_| !self.is_bound(slots[0])) {
            self.bind(slots[0], Set::Last(self.call(subjects, &slots[..1])), out);
        }
        let earlier = &slots[..slots.len().saturating_sub(1)];
        earlier
            .iter()
            .zip(relation.kinds())
            .for_each(|(&slot, kind)| self.enumerate(slot, kind, out));
        match slots.last() {
            Some(&last) if !self.is_bound(last) => self.bind(last, Set::Last(call), out),
            _ => out.push(Instruction::Check(Condition::Holds(call))),
        }
    }

    fn bind(&mut self, slot: Slot, set: Set, out: &mut Vec<Instruction>) {
        self.slots[usize::from(slot)].bound = true;
        out.push(Instruction::Each { slot, set });
    }
}

pub(super) fn check_arity(usage: &str, arguments: &[Datum]) -> Compiled<()> {
    let (wanted, given) = (usage.split(' ').count() - 1, arguments.len());
    if wanted == given {
        Ok(())
    } else {
        let unit = if wanted == 1 { "argument" } else { "arguments" };
        fail(format!("{usage} takes {wanted} {unit}, not {given}"))
    }
}

//! Compiles clauses to operations. Which variables are bound at each clause is known here, so
//! the matcher never has to ask.

use shakmaty::{Bitboard, Square};

use super::library::name_in;
use super::program::{Call, Formula, Operation, Query, Slot, Solver};
use super::relations::{RELATIONS, Relation};
use super::{Body, Datum, Definition, Library, PatternError};
use crate::text::suggestion;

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
    ("(= number number)", "The numbers are equal."),
    ("(< number number)", "The first number is the smaller."),
    ("(<= number number)", "The first number is not the larger."),
    ("(> number number)", "The first number is the larger."),
    ("(>= number number)", "The first number is not the smaller."),
];

/// Whether a variable stands for a man, whom a plan follows as he moves, or for a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Square,
    Man,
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
        }
    }

    /// Declares a variable that the caller sets before matching.
    pub fn given(&mut self, name: &str) -> Compiled<Variable> {
        let slot = self.slot_named(name)?;
        self.slots[usize::from(slot)].bound = true;
        Ok(Variable { name: name.to_owned(), kind: Kind::Square, slot })
    }

    pub fn query(&mut self, clauses: &[Datum]) -> Compiled<Query> {
        let mut operations = Vec::new();
        self.all(clauses, &mut operations)?;
        Ok(Query { operations, variables: self.variables() })
    }

    pub fn formula(&mut self, term: &Datum) -> Compiled<Formula> {
        self.term(term).map(Formula)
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
        out: &mut Vec<Operation>,
    ) -> Compiled<Vec<Slot>> {
        let mut slot_of = |argument: &Datum| {
            if let Some(name) = argument.variable() {
                return self.slot_named(name);
            }
            let slot = self.fresh_slot()?;
            if let Some(square) = argument.symbol().and_then(|name| name.parse::<Square>().ok()) {
                self.slots[usize::from(slot)].bound = true;
                out.push(Operation::Fix { slot, square, flipped: self.flipped });
            } else if argument.symbol() != Some("_") {
                return fail(format!("{argument} should be a ?variable, a square or _"));
            }
            Ok(slot)
        };
        arguments.iter().map(&mut slot_of).collect()
    }

    pub(super) fn all(&mut self, clauses: &[Datum], out: &mut Vec<Operation>) -> Compiled<()> {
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

    fn clause(&mut self, clause: &Datum, out: &mut Vec<Operation>) -> Compiled<()> {
        self.count_clause()?;
        let Some((name, arguments)) = clause.form() else {
            return fail(format!("{clause} should be a clause, such as (attacks ?man ?square)"));
        };
        if matches!(name, "or" | "not" | "exists" | "=" | "<" | "<=" | ">" | ">=") {
            self.bind_parameters(clause, out);
        }
        match name {
            "and" => self.all(arguments, out),
            "or" => self.alternatives(arguments, out),
            "not" | "exists" => {
                let mut body = Vec::new();
                self.scoped(|inner| inner.all(arguments, &mut body))?;
                out.push(Operation::Exists { wanted: name == "exists", body });
                Ok(())
            }
            "for-them" => {
                self.flipped ^= true;
                let compiled = self.all(arguments, out);
                self.flipped ^= true;
                compiled
            }
            "=" => self.comparison(i32::eq, clause, out),
            "<" => self.comparison(i32::lt, clause, out),
            "<=" => self.comparison(i32::le, clause, out),
            ">" => self.comparison(i32::gt, clause, out),
            ">=" => self.comparison(i32::ge, clause, out),
            _ => self.named_clause(name, arguments, out),
        }
    }

    /// A test binds nothing, and a branch may not. So a parameter that the caller left open must get its squares first.
    fn bind_parameters(&mut self, datum: &Datum, out: &mut Vec<Operation>) {
        let mut parameters = self.names.iter().take(self.parameters);
        if let Some(&(_, slot)) = parameters.find(|(name, _)| datum.symbol() == Some(name)) {
            self.enumerate(slot, Kind::Square, out);
        }
        datum.list().unwrap_or_default().iter().for_each(|item| self.bind_parameters(item, out));
    }

    fn comparison(
        &mut self,
        holds: fn(&i32, &i32) -> bool,
        clause: &Datum,
        out: &mut Vec<Operation>,
    ) -> Compiled<()> {
        let Some([_, left, right]) = clause.list() else {
            return fail(format!("{clause} should compare two numbers"));
        };
        out.push(Operation::Compare { holds, left: self.term(left)?, right: self.term(right)? });
        Ok(())
    }

    fn alternatives(&mut self, clauses: &[Datum], out: &mut Vec<Operation>) -> Compiled<()> {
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
        let choice = Operation::Or(branches);
        out.push(if binds {
            choice
        } else {
            Operation::Exists { wanted: true, body: vec![choice] }
        });
        Ok(())
    }

    fn named_clause(
        &mut self,
        name: &str,
        arguments: &[Datum],
        out: &mut Vec<Operation>,
    ) -> Compiled<()> {
        if let Some(relation) = RELATIONS.iter().find(|relation| name_in(relation.usage) == name) {
            check_arity(relation.usage, arguments)?;
            let slots = self.arguments(arguments, out)?;
            return self.relation(relation, &slots, out);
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
        out: &mut Vec<Operation>,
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
        if body.iter().any(|step| matches!(step, Operation::Each { .. } | Operation::Or(_))) {
            out.push(Operation::Exists { wanted: true, body });
        } else {
            out.extend(body);
        }
        Ok(())
    }

    pub(super) fn call<F>(&self, function: F, given: &[Slot], is_bare: bool) -> Call<F> {
        let slots = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
        Call { function, slots, flipped: self.flipped, is_bare }
    }

    /// Tries every man or square for a variable that nothing has bound.
    fn enumerate(&mut self, slot: Slot, kind: Kind, out: &mut Vec<Operation>) {
        let domain: Solver = match kind {
            Kind::Man => |scene, _, _| scene.board.occupied(),
            Kind::Square => |_, _, _| Bitboard::FULL,
        };
        if !self.is_bound(slot) {
            self.constrain(slot, self.call(domain, &[], true), &[], out);
        }
    }

    fn relation(
        &mut self,
        relation: &Relation,
        slots: &[Slot],
        out: &mut Vec<Operation>,
    ) -> Compiled<()> {
        let (kinds, is_bare) = (relation.kinds().collect::<Vec<Kind>>(), relation.is_bare);
        for (&slot, &kind) in slots.iter().zip(&kinds) {
            let known = &mut self.slots[usize::from(slot)].kind;
            *known = kind.max(*known);
        }
        let (Some((&first, later)), Some((&last, earlier))) =
            (slots.split_first(), slots.split_last())
        else {
            let set = self.call(relation.solve, &[], is_bare);
            out.push(Operation::Fact { usage: relation.usage, set });
            return Ok(());
        };
        let is_looping = matches!(out.last(), Some(Operation::Each { slot, .. }) if *slot == first);
        let wants_first =
            (is_looping || !self.is_bound(first)) && later.iter().all(|&slot| self.is_bound(slot));
        match relation.reverse.filter(|_| wants_first) {
            Some(reverse) => self.constrain(first, self.call(reverse, slots, is_bare), later, out),
            None => {
                earlier.iter().zip(kinds).for_each(|(&slot, kind)| self.enumerate(slot, kind, out));
                self.constrain(last, self.call(relation.solve, slots, is_bare), earlier, out);
            }
        }
        Ok(())
    }

    /// Makes a variable range over a set, or tests that it is in it. A test of the variable that
    /// the last loop binds narrows that loop instead.
    fn constrain(
        &mut self,
        slot: Slot,
        set: Call<Solver>,
        inputs: &[Slot],
        out: &mut Vec<Operation>,
    ) {
        let was_bound = std::mem::replace(&mut self.slots[usize::from(slot)].bound, true);
        match out.last_mut() {
            _ if !was_bound => out.push(Operation::Each { slot, sets: vec![set] }),
            Some(Operation::Each { slot: looped, sets })
                if *looped == slot && !inputs.contains(&slot) =>
            {
                sets.push(set)
            }
            _ => out.push(Operation::Test { slot, set }),
        }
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

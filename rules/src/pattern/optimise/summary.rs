//! What the optimiser needs to know of a piece of code: its inputs, its cost and its identity.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use crate::pattern::program::{CacheKey, Call, Condition, Instruction, Needs, Set, Slot, Term};

/// The squares that a loop is taken to run over.
const TURNS_OF_A_LOOP: u32 = 4;
const COST_OF_A_SEQUENCE: u32 = 200;

/// It is made of code that has not been lowered.
#[derive(Default)]
pub(super) struct Summary {
    /// The variables that it reads and does not bind, in the order of their first use.
    pub inputs: Vec<Slot>,
    has_loop: bool,
    pub has_sequence: bool,
    pub needs: Needs,
    /// In calls of a simple relation, roughly.
    pub cost: u32,
    /// The hash numbers variables by first use, and takes sides relative to that of the first
    /// word, so it is the same wherever a pattern was compiled in line.
    hasher: DefaultHasher,
    mentioned: Vec<Slot>,
    flipped: Option<bool>,
    in_scope: Vec<Slot>,
    loops: u32,
}

impl Summary {
    pub fn of_step(step: &Instruction) -> Summary {
        Summary::of(|summary| summary.step(step))
    }

    pub fn of_condition(condition: &Condition) -> Summary {
        Summary::of(|summary| summary.condition(condition))
    }

    pub fn of_term(term: &Term) -> Summary {
        Summary::of(|summary| summary.term(term))
    }

    fn of(walk: impl FnOnce(&mut Summary)) -> Summary {
        let mut summary = Summary::default();
        walk(&mut summary);
        summary
    }

    pub fn reads(&self, slot: Slot) -> bool {
        self.inputs.contains(&slot)
    }

    /// Whether it is the same on every board, and needs no fuel.
    pub fn is_fixed(&self) -> bool {
        self.needs == Needs::Geometry && !self.has_loop
    }

    /// The key of the code's value, or of the set of squares of one input for which it holds.
    pub fn cache_key(&self, ranging: Option<Slot>, most_inputs: usize) -> Option<CacheKey> {
        let mut hasher = self.hasher.clone();
        self.inputs.iter().position(|&input| Some(input) == ranging).hash(&mut hasher);
        let given: Vec<Slot> =
            self.inputs.iter().copied().filter(|&input| Some(input) != ranging).collect();
        (self.needs < Needs::Context && given.len() <= most_inputs).then(|| CacheKey {
            code: hasher.finish(),
            inputs: [given.first().copied(), given.get(1).copied()],
            flipped: self.flipped.unwrap_or(false),
        })
    }

    fn note(&mut self, fact: impl Hash) {
        fact.hash(&mut self.hasher);
    }

    fn mention(&mut self, slot: Slot) {
        if !self.mentioned.contains(&slot) {
            self.mentioned.push(slot);
        }
        self.note(self.mentioned.iter().position(|&known| known == slot));
    }

    fn read(&mut self, slot: Slot) {
        self.mention(slot);
        if !self.in_scope.contains(&slot) && !self.reads(slot) {
            self.inputs.push(slot);
        }
    }

    fn side(&mut self, flipped: bool) {
        let first = *self.flipped.get_or_insert(flipped);
        self.note(first != flipped);
    }

    fn call<W>(&mut self, call: &Call<W>, (usage, needs, cost): (&str, Needs, u32)) {
        self.note(usage);
        self.side(call.flipped);
        call.arguments().iter().for_each(|&slot| self.read(slot));
        self.needs = self.needs.max(needs);
        let cost = cost.saturating_mul(TURNS_OF_A_LOOP.saturating_pow(self.loops));
        self.cost = self.cost.saturating_add(cost);
    }

    /// Walks steps, and then something that sees their variables.
    fn within(&mut self, steps: &[Instruction], inner: impl FnOnce(&mut Summary)) {
        let (in_scope, loops) = (self.in_scope.len(), self.loops);
        self.note(steps.len());
        steps.iter().for_each(|step| self.step(step));
        inner(self);
        self.in_scope.truncate(in_scope);
        self.loops = loops;
    }

    fn step(&mut self, step: &Instruction) {
        self.note(discriminant(step));
        match step {
            Instruction::Each { slot, set } => {
                self.mention(*slot);
                self.in_scope.push(*slot);
                self.has_loop = true;
                self.domain(set);
                self.loops += 1;
            }
            Instruction::Or(branches) => {
                let (mut bound, outer) = (Vec::new(), self.in_scope.len());
                self.note(branches.len());
                for branch in branches {
                    self.within(branch, |inner| bound.extend_from_slice(&inner.in_scope[outer..]));
                }
                self.in_scope.extend(bound);
                self.loops += 1;
            }
            Instruction::Check(condition) => self.condition(condition),
        }
    }

    fn domain(&mut self, set: &Set) {
        self.note(discriminant(set));
        match set {
            Set::Named { square, flipped } => {
                self.note(square);
                self.side(*flipped);
            }
            Set::Last(call) | Set::First(call) => self.call(call, call.word.summary()),
            _ => unreachable!("only lowering makes {set:?}"),
        }
    }

    fn condition(&mut self, condition: &Condition) {
        self.note(discriminant(condition));
        match condition {
            Condition::Holds(call) => self.call(call, call.word.summary()),
            Condition::Compare(comparison, terms) => {
                self.note(comparison);
                terms.iter().for_each(|term| self.term(term));
            }
            Condition::Not(condition) => self.condition(condition),
            Condition::All(conditions) | Condition::Any(conditions) => {
                self.note(conditions.len());
                conditions.iter().for_each(|condition| self.condition(condition));
            }
            Condition::Exists(steps) => self.within(steps, |_| {}),
            Condition::Elsewhere(sequence) => {
                self.note(std::sync::Arc::as_ptr(sequence));
                self.side(false);
                self.has_sequence = true;
                sequence.inputs.iter().for_each(|&(slot, _)| self.read(slot));
                // It makes its own tables, so it needs none of this board's.
                self.needs = self.needs.max(Needs::Board);
                self.cost = self.cost.saturating_add(COST_OF_A_SEQUENCE);
            }
            _ => unreachable!("only lowering makes {condition:?}"),
        }
    }

    fn term(&mut self, term: &Term) {
        self.note(discriminant(term));
        match term {
            Term::Number(number) => self.note(number),
            Term::Measure(call) => self.call(call, call.word.summary()),
            Term::Fold(operator, terms) => {
                self.note((operator, terms.len()));
                terms.iter().for_each(|term| self.term(term));
            }
            Term::Count { slot, body } => self.within(body, |inner| inner.read(*slot)),
            Term::Most { body, term } => self.within(body, |inner| inner.term(term)),
            Term::If { body, terms } => {
                self.within(body, |inner| inner.term(&terms[0]));
                self.term(&terms[1]);
            }
            Term::Choose(condition, terms) => {
                self.condition(condition);
                terms.iter().for_each(|term| self.term(term));
            }
            _ => unreachable!("only lowering makes {term:?}"),
        }
    }
}

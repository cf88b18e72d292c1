//! Compiles the numbers of the pattern language.

use shakmaty::File;

use super::compile::{Compiled, Compiler, check_arity, fail};
use super::library::name_in;
use super::measures::MEASURES;
use super::program::{Operator, Slot, Term};
use super::{Body, Datum, Definition};
use stratagem_core::text::suggestion;

pub(super) const OPERATORS: &[(&str, &str)] = &[
    (
        "(+ number ...)",
        "The sum. Numbers are whole, and the letters a to h stand for the files 1 to 8.",
    ),
    ("(- number ...)", "The first number less the others, or the negative of a single one."),
    ("(* number ...)", "The product."),
    ("(min number ...)", "The smallest."),
    ("(max number ...)", "The largest."),
    ("(abs number)", "The size of a number, without its sign."),
    ("(if clause number number)", "The first number if the clause holds, else the second."),
    ("(count ?variable clause ...)", "For how many pieces or squares the clauses hold."),
    (
        "(most number clause ...)",
        "The largest that the number is over all matches of the clauses, or 0 with none.",
    ),
];

impl Compiler<'_> {
    pub(super) fn term(&mut self, term: &Datum) -> Compiled<Term> {
        self.count_clause()?;
        let file = term.symbol().and_then(|name| name.parse().ok()).and_then(File::from_char);
        match (term, term.form(), file) {
            (Datum::Number(number), ..) if number.fract() == 0.0 => {
                Ok(Term::Number(*number as i32))
            }
            (.., Some(file)) => Ok(Term::Number(file as i32 + 1)),
            (_, Some((name, arguments)), _) => {
                self.scoped(|inner| inner.operation(name, arguments))
            }
            _ => {
                fail(format!("{term} should be a whole number or a measure, such as (value ?man)"))
            }
        }
    }

    fn operation(&mut self, name: &str, arguments: &[Datum]) -> Compiled<Term> {
        let mut body = Vec::new();
        match (name, arguments) {
            ("+", _) => self.fold(Operator::Add, arguments),
            ("-", [only]) => self.fold(Operator::Subtract, &[Datum::Number(0.0), only.clone()]),
            ("-", _) => self.fold(Operator::Subtract, arguments),
            ("*", _) => self.fold(Operator::Multiply, arguments),
            ("min", _) => self.fold(Operator::Min, arguments),
            ("max", _) => self.fold(Operator::Max, arguments),
            ("abs", [only]) => self.fold(Operator::Apart, &[only.clone(), Datum::Number(0.0)]),
            ("if", [clause, then, otherwise]) => {
                let then = self.scoped(|inner| {
                    inner.all(std::slice::from_ref(clause), &mut body)?;
                    inner.term(then)
                })?;
                Ok(Term::If { body, terms: Box::new([then, self.term(otherwise)?]) })
            }
            ("count", [counted, clauses @ ..]) => {
                self.all(clauses, &mut body)?;
                Ok(Term::Count { slot: self.bound_slot(counted)?, body })
            }
            ("most", [term, clauses @ ..]) => {
                self.all(clauses, &mut body)?;
                Ok(Term::Most { body, term: Box::new(self.term(term)?) })
            }
            _ => self.measure(name, arguments),
        }
    }

    fn fold(&mut self, operator: Operator, arguments: &[Datum]) -> Compiled<Term> {
        let terms =
            arguments.iter().map(|argument| self.term(argument)).collect::<Compiled<_>>()?;
        Ok(Term::Fold(operator, terms))
    }

    fn bound_slot(&mut self, argument: &Datum) -> Compiled<Slot> {
        match argument.variable().map(|name| self.slot_named(name)).transpose()? {
            Some(slot) if self.is_bound(slot) => Ok(slot),
            _ => fail(format!("{argument} should be a ?variable that an earlier clause has found")),
        }
    }

    fn measure(&mut self, name: &str, arguments: &[Datum]) -> Compiled<Term> {
        if let Some((usage, _)) = OPERATORS.iter().find(|(usage, _)| name_in(usage) == name) {
            return fail(format!("{name} is written {usage}"));
        }
        let mut named_squares = Vec::new();
        let slots = self.arguments(arguments, &mut named_squares)?;
        if let Some((argument, _)) =
            arguments.iter().zip(&slots).find(|(_, slot)| !self.is_bound(**slot))
        {
            return fail(format!(
                "({name} ...) needs {argument}, which no earlier clause has found"
            ));
        }
        let term =
            if let Some(measure) = MEASURES.iter().find(|measure| name_in(measure.usage) == name) {
                check_arity(measure.usage, arguments)?;
                Term::Measure(self.call(measure, &slots))
            } else if let Some(definition @ Definition { body: Body::Term(term), .. }) =
                self.library.get(name)
            {
                check_arity(&definition.head().to_string(), arguments)?;
                self.inside(definition, &slots, |inner| inner.term(term))?
            } else if self.library.names().any(|known| known == name) {
                return fail(format!("{name} is a clause, but a number is needed here"));
            } else {
                return fail(format!(
                    "no measure is named {name}{}",
                    suggestion(name, self.library.names())
                ));
            };
        Ok(if named_squares.is_empty() {
            term
        } else {
            Term::Most { body: named_squares, term: Box::new(term) }
        })
    }
}

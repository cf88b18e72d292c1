//! Loop-invariant code motion: makes each check as soon as its variables are bound.
//!
//! Loops keep their order, and so do matches. A last loop whose variable nobody wants needs only
//! one match, so it becomes a check, and moves out like any other.

use super::summary::Summary;
use crate::pattern::program::{Condition, Instruction, Slot, Term};

pub(super) fn steps(written: &[Instruction], wanted: &[Slot]) -> Vec<Instruction> {
    let mut steps = hoisted(written);
    while let Some(last) = steps.iter().rposition(|step| !matches!(step, Instruction::Check(_))) {
        if binds_any(&steps[last], wanted) {
            break;
        }
        let check = match &steps[last..] {
            [Instruction::Or(branches)] => {
                Condition::Any(branches.iter().map(|it| exists(it)).collect())
            }
            tail => Condition::Exists(tail.to_vec()),
        };
        steps.truncate(last);
        hoist(check, &mut steps);
    }
    steps
}

/// The steps with their checks moved out, and all their loops kept.
pub(super) fn hoisted(written: &[Instruction]) -> Vec<Instruction> {
    let mut steps = Vec::new();
    for step in written {
        match step {
            Instruction::Each { .. } => steps.push(step.clone()),
            Instruction::Or(branches) => {
                steps.push(Instruction::Or(branches.iter().map(|it| hoisted(it)).collect()))
            }
            Instruction::Check(check) => {
                conjuncts(condition(check)).into_iter().for_each(|check| hoist(check, &mut steps));
            }
        }
    }
    steps
}

/// Puts a check last among those of the innermost loop that it depends on.
fn hoist(check: Condition, steps: &mut Vec<Instruction>) {
    let summary = Summary::of_condition(&check);
    if summary.has_sequence {
        // It costs more than any loop that comes before it, and those rule out most positions.
        return steps.push(Instruction::Check(check));
    }
    let start =
        steps.iter().rposition(|step| binds_any(step, &summary.inputs)).map_or(0, |at| at + 1);
    let checks =
        steps[start..].iter().take_while(|step| matches!(step, Instruction::Check(_))).count();
    steps.insert(start + checks, Instruction::Check(check));
}

fn binds_any(step: &Instruction, slots: &[Slot]) -> bool {
    match step {
        Instruction::Each { slot, .. } => slots.contains(slot),
        Instruction::Or(branches) => branches.iter().flatten().any(|step| binds_any(step, slots)),
        Instruction::Check(_) => false,
    }
}

pub(super) fn leading_checks(steps: &[Instruction]) -> Vec<Condition> {
    let check = |step: &Instruction| {
        if let Instruction::Check(it) = step { Some(it.clone()) } else { None }
    };
    steps.iter().map_while(check).collect()
}

pub(super) fn conjuncts(condition: Condition) -> Vec<Condition> {
    match condition {
        Condition::All(conditions) => conditions,
        condition => vec![condition],
    }
}

fn all(conditions: Vec<Condition>) -> Condition {
    <[Condition; 1]>::try_from(conditions).map_or_else(Condition::All, |[only]| only)
}

fn exists(written: &[Instruction]) -> Condition {
    all(leading_checks(&steps(written, &[])))
}

fn condition(written: &Condition) -> Condition {
    match written {
        Condition::Exists(steps) => exists(steps),
        Condition::Not(inner) => match condition(inner) {
            Condition::Not(twice_denied) => *twice_denied,
            inner => Condition::Not(Box::new(inner)),
        },
        Condition::All(inner) => all(inner.iter().map(condition).flat_map(conjuncts).collect()),
        Condition::Any(inner) => Condition::Any(inner.iter().map(condition).collect()),
        Condition::Compare(comparison, terms) => Condition::Compare(*comparison, both(terms)),
        _ => written.clone(),
    }
}

fn both(terms: &[Term; 2]) -> Box<[Term; 2]> {
    Box::new(terms.each_ref().map(term))
}

pub(super) fn term(written: &Term) -> Term {
    match written {
        Term::Fold(operator, terms) => Term::Fold(*operator, terms.iter().map(term).collect()),
        Term::Count { slot, body } => Term::Count { slot: *slot, body: steps(body, &[*slot]) },
        Term::Most { body, term: inner } => Term::Most {
            body: steps(body, &Summary::of_term(inner).inputs),
            term: Box::new(term(inner)),
        },
        Term::If { body, terms } => {
            let body = steps(body, &Summary::of_term(&terms[0]).inputs);
            match leading_checks(&body) {
                checks if checks.len() < body.len() => Term::If { body, terms: both(terms) },
                checks => Term::Choose(Box::new(all(checks)), both(terms)),
            }
        }
        _ => written.clone(),
    }
}

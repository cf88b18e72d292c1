//! Rewrites a compiled pattern so that it finds the same matches, in the same order, sooner.
//!
//! `reorder` moves each check out to the loop that it belongs to. `lower` then turns checks into
//! bitboards, and marks what is worth caching.

mod lower;
mod reorder;
mod summary;

use super::moves::MoveProgram;
use super::program::{Condition, Instruction, Needs, Slot, Term};
use summary::Summary;

/// Only the wanted variables are sure to be bound in a match.
pub(super) fn steps(written: &[Instruction], wanted: &[Slot]) -> Vec<Instruction> {
    lower::steps(&reorder::steps(written, wanted))
}

pub(super) fn term(written: &Term) -> Term {
    lower::term(&reorder::term(written))
}

pub(super) fn of_moves(written: &Term, piece: Slot, square: Slot) -> MoveProgram {
    let mut guards = Vec::new();
    let term = unguarded(reorder::term(written), &mut guards);
    let (of_square, of_piece) =
        guards.into_iter().partition(|guard| Summary::of_condition(guard).reads(square));
    MoveProgram {
        origins: lower::meeting_all(of_piece, piece),
        destinations: lower::meeting_all(of_square, square),
        is_of_piece: !Summary::of_term(&term).reads(square),
        term: lower::term(&term),
    }
}

/// Takes off the conditions without which a term is 0.
fn unguarded(term: Term, guards: &mut Vec<Condition>) -> Term {
    let mut without_checks = |mut body: Vec<Instruction>| {
        let checks = reorder::leading_checks(&body);
        body.drain(..checks.len());
        guards.extend(checks);
        body
    };
    match term {
        Term::Choose(condition, terms) => match *terms {
            [term, Term::Number(0)] => {
                guards.extend(reorder::conjuncts(*condition));
                unguarded(term, guards)
            }
            [Term::Number(0), term] => {
                guards.push(Condition::Not(condition));
                unguarded(term, guards)
            }
            terms => Term::Choose(condition, Box::new(terms)),
        },
        Term::If { body, terms } if matches!(terms[1], Term::Number(0)) => {
            Term::If { body: without_checks(body), terms }
        }
        Term::Most { body, term } => Term::Most { body: without_checks(body), term },
        Term::Count { slot, body } => Term::Count { slot, body: without_checks(body) },
        term => term,
    }
}

/// Steps that match wherever the written ones do, and that need no attack tables; unless those need none.
pub(super) fn on_bare_board(written: &[Instruction]) -> Option<Vec<Instruction>> {
    let is_bare = |step: &Instruction| Summary::of_step(step).needs <= Needs::Board;
    let steps = reorder::hoisted(written).into_iter();
    let steps = steps.take_while(|step| is_bare(step) || matches!(step, Instruction::Check(_)));
    (!written.iter().all(is_bare)).then(|| steps.filter(is_bare).collect())
}

/// The variables that some steps read and do not bind.
pub(super) fn inputs(written: &[Instruction]) -> Vec<Slot> {
    Summary::of_condition(&Condition::Exists(written.to_vec())).inputs
}

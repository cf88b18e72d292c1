//! Turns the checks of each loop into bitboards, orders them by cost, and marks what to cache.

use std::sync::{Arc, OnceLock};

use super::reorder::leading_checks;
use super::summary::Summary;
use crate::pattern::program::{
    CacheKey, Call, Comparison, Condition, Instruction, Masks, Pieces, Set, Slot, SquareTable, Term,
};
use crate::pattern::relations::Relation;

/// Code that costs less than these is worked out again sooner than it is looked up.
const COST_WORTH_A_CACHED_SET: u32 = 2;
const COST_WORTH_A_CACHED_VALUE: u32 = 6;
/// A value of two squares is seldom asked for twice.
const COST_WORTH_A_CACHED_PAIR: u32 = 16;

pub(super) fn steps(mut reordered: &[Instruction]) -> Vec<Instruction> {
    let mut lowered = Vec::new();
    let mut checks = leading_checks(reordered);
    loop {
        reordered = &reordered[reordered.iter().take_while(|it| is_check(it)).count()..];
        lowered.extend(cheapest_first(checks).iter().map(condition).map(Instruction::Check));
        let Some((first, rest)) = reordered.split_first() else { return lowered };
        (checks, reordered) = (leading_checks(rest), rest);
        lowered.push(match first {
            Instruction::Each { slot, set } => {
                Instruction::Each { slot: *slot, set: narrowed(set, *slot, &mut checks) }
            }
            Instruction::Or(branches) => {
                Instruction::Or(branches.iter().map(|branch| steps(branch)).collect())
            }
            Instruction::Check(_) => unreachable!("the checks have been passed"),
        });
    }
}

fn is_check(step: &Instruction) -> bool {
    matches!(step, Instruction::Check(_))
}

fn cheapest_first(mut conditions: Vec<Condition>) -> Vec<Condition> {
    conditions.sort_by_cached_key(|condition| Summary::of_condition(condition).cost);
    conditions
}

/// A loop's set, less what its checks rule out. Those that have to be made square by square are
/// left, since the loop may end before it has come to every square.
fn narrowed(domain: &Set, slot: Slot, checks: &mut Vec<Condition>) -> Set {
    let mut sets = vec![match domain {
        Set::Last(call) => last_argument(call),
        Set::First(call) => first_argument(call),
        _ => domain.clone(),
    }];
    *checks = cheapest_first(std::mem::take(checks));
    checks.retain(|check| match meeting(check, slot) {
        set if is_square_by_square(&set) => true,
        set => {
            sets.push(set);
            false
        }
    });
    intersection(sets)
}

fn is_square_by_square(set: &Set) -> bool {
    match set {
        Set::Where(..) => true,
        Set::Not(set) => is_square_by_square(set),
        _ => false,
    }
}

pub(super) fn meeting_all(conditions: Vec<Condition>, slot: Slot) -> Set {
    intersection(cheapest_first(conditions).iter().map(|it| meeting(it, slot)).collect())
}

/// The squares of a variable that meet a condition.
fn meeting(written: &Condition, slot: Slot) -> Set {
    let summary = Summary::of_condition(written);
    if !summary.reads(slot) {
        return Set::When(Box::new(condition(written)));
    }
    let set = match written {
        Condition::Holds(call) if let Some(set) = solved_for(call, slot) => return set,
        Condition::Not(inner) => return Set::Not(Box::new(meeting(inner, slot))),
        _ if let Some(masks) = masks(written, slot, &summary) => return Set::Masks(masks),
        Condition::Compare(how, terms) if let Some(set) = by_worth(*how, terms, slot) => {
            return set;
        }
        Condition::All(inner) => meeting_all(inner.clone(), slot),
        Condition::Any(inner) => union(inner.iter().map(|it| meeting(it, slot)).collect()),
        _ => Set::Where(slot, Box::new(uncached_condition(written))),
    };
    let key = match summary.cost {
        _ if matches!(set, Set::Pieces(_)) => None,
        COST_WORTH_A_CACHED_PAIR.. => summary.cache_key(Some(slot), 1),
        COST_WORTH_A_CACHED_SET.. => summary.cache_key(Some(slot), 0),
        _ => None,
    };
    match key {
        Some(key) => Set::Cached(key, Box::new(set)),
        None => set,
    }
}

/// The set that a relation gives for one of its arguments in a single call.
fn solved_for(call: &Call<Relation>, slot: Slot) -> Option<Set> {
    match call.arguments() {
        [others @ .., last] if *last == slot && !others.contains(&slot) => {
            Some(last_argument(call))
        }
        [first, others @ ..] if *first == slot && !others.contains(&slot) => {
            call.word.reverse.map(|_| first_argument(call))
        }
        _ => None,
    }
}

fn last_argument(call: &Call<Relation>) -> Set {
    match call.word.pieces {
        Some(it) if call.flipped => Set::Pieces(Pieces { ours: it.theirs, theirs: it.ours, ..it }),
        Some(pieces) => Set::Pieces(pieces),
        None if call.word.is_every_square() => Set::All(Vec::new()),
        None => call.word.lookup(true, call.slots[0]).unwrap_or(Set::Last(*call)),
    }
}

fn first_argument(call: &Call<Relation>) -> Set {
    call.word.lookup(false, call.slots[1]).unwrap_or(Set::First(*call))
}

/// For a condition such as `(< (value ?man) (value ?victim))`.
fn by_worth(comparison: Comparison, [left, right]: &[Term; 2], slot: Slot) -> Option<Set> {
    let is_value = |term: &Term| matches!(term, Term::Measure(call) if call.word.is_value() && call.arguments() == [slot]);
    let sides = [(left, comparison, right), (right, comparison.mirrored(), left)];
    let (_, comparison, other) = sides
        .into_iter()
        .find(|(own, _, other)| is_value(own) && !Summary::of_term(other).reads(slot))?;
    Some(Set::Worth(comparison, Box::new(term(other))))
}

/// For a condition such as `(<= (distance ?man ?king) 2)`, which no piece can change.
fn masks(condition: &Condition, slot: Slot, summary: &Summary) -> Option<Arc<Masks>> {
    (summary.is_fixed() && summary.inputs.len() <= 2).then(|| {
        let other = summary.inputs.iter().copied().find(|&input| input != slot);
        let known = [const { [const { OnceLock::new() }; 64] }; 2];
        Arc::new(Masks { slot, condition: condition.clone(), other, known })
    })
}

fn intersection(sets: Vec<Set>) -> Set {
    let mut merged: Vec<Set> = Vec::new();
    for set in
        sets.into_iter().flat_map(|it| if let Set::All(inner) = it { inner } else { vec![it] })
    {
        match (merged.first_mut(), set) {
            (Some(Set::Pieces(known)), Set::Pieces(Pieces { ours, theirs, roles })) => {
                known.ours &= ours;
                known.theirs &= theirs;
                known.roles &= roles;
            }
            (_, set @ Set::Pieces(_)) => merged.insert(0, set),
            (_, set) => merged.push(set),
        }
    }
    <[Set; 1]>::try_from(merged).map_or_else(Set::All, |[only]| only)
}

fn union(sets: Vec<Set>) -> Set {
    let mut merged: Vec<Set> = Vec::new();
    for set in sets {
        match (merged.last_mut(), set) {
            (Some(Set::Pieces(known)), Set::Pieces(new))
                if (known.ours, known.theirs) == (new.ours, new.theirs) =>
            {
                known.roles |= new.roles;
            }
            (_, set) => merged.push(set),
        }
    }
    <[Set; 1]>::try_from(merged).map_or_else(Set::Any, |[only]| only)
}

fn value_key(summary: &Summary) -> Option<CacheKey> {
    match summary.cost {
        COST_WORTH_A_CACHED_PAIR.. => summary.cache_key(None, 2),
        COST_WORTH_A_CACHED_VALUE.. => summary.cache_key(None, 1),
        _ => None,
    }
}

fn condition(written: &Condition) -> Condition {
    let lowered = uncached_condition(written);
    // These are as quick as their parts, which are cached by themselves.
    let is_thin = matches!(
        lowered,
        Condition::Not(_) | Condition::Compare(..) | Condition::Inhabited(Set::Pieces(_))
    );
    match value_key(&Summary::of_condition(written)) {
        Some(key) if !is_thin => Condition::Cached(key, Box::new(lowered)),
        _ => lowered,
    }
}

fn uncached_condition(written: &Condition) -> Condition {
    let each = |inner: &[Condition]| cheapest_first(inner.to_vec()).iter().map(condition).collect();
    match written {
        Condition::Compare(comparison, terms) => Condition::Compare(*comparison, both(terms)),
        Condition::Not(inner) => Condition::Not(Box::new(condition(inner))),
        Condition::All(inner) => Condition::All(each(inner)),
        Condition::Any(inner) => Condition::Any(each(inner)),
        Condition::Exists(body) => exists(steps(body)),
        _ => written.clone(),
    }
}

/// After reordering, the body is one loop or one `or`, with its checks.
fn exists(body: Vec<Instruction>) -> Condition {
    let [Instruction::Each { slot, set }, rest @ ..] = &body[..] else {
        return Condition::Exists(body);
    };
    let meeting = match <[Condition; 1]>::try_from(leading_checks(rest)) {
        Ok([only]) => only,
        Err(checks) if checks.is_empty() => return Condition::Inhabited(set.clone()),
        Err(checks) => Condition::All(checks),
    };
    Condition::Some { slot: *slot, set: set.clone(), meeting: Box::new(meeting) }
}

fn both(terms: &[Term; 2]) -> Box<[Term; 2]> {
    Box::new(terms.each_ref().map(term))
}

pub(super) fn term(written: &Term) -> Term {
    let summary = Summary::of_term(written);
    let lowered = match written {
        Term::Fold(..)
            if let [slot] = summary.inputs[..]
                && summary.is_fixed() =>
        {
            let known = [const { [const { OnceLock::new() }; 64] }; 2];
            return Term::Table(Arc::new(SquareTable { slot, term: written.clone(), known }));
        }
        Term::Fold(operator, terms) => Term::Fold(*operator, terms.iter().map(term).collect()),
        Term::Count { slot, body } => count(*slot, steps(body)),
        Term::Most { body, term: inner } => {
            Term::Most { body: steps(body), term: Box::new(term(inner)) }
        }
        Term::If { body, terms } => Term::If { body: steps(body), terms: both(terms) },
        Term::Choose(test, terms) => Term::Choose(Box::new(condition(test)), both(terms)),
        _ => written.clone(),
    };
    match value_key(&summary) {
        Some(key) => Term::Cached(key, Box::new(lowered)),
        None => lowered,
    }
}

/// Where the innermost loop is over the counted variable, its set is counted whole.
fn count(slot: Slot, mut body: Vec<Instruction>) -> Term {
    let last = body.iter().rposition(|step| !is_check(step));
    match last.map(|last| (last, &body[last])) {
        Some((last, Instruction::Each { slot: looped, set })) if *looped == slot => {
            let checks = leading_checks(&body[last + 1..]).into_iter();
            let sets = checks.map(|check| Set::Where(slot, Box::new(check)));
            let set = Box::new(intersection(std::iter::once(set.clone()).chain(sets).collect()));
            body.truncate(last);
            Term::Size { body, set }
        }
        _ => Term::Count { slot, body },
    }
}

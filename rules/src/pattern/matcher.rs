//! Runs compiled patterns against a board.

use shakmaty::{Bitboard, Color, Role, Square};
use stratagem_core::exchange;

use super::program::{
    CacheKey, Call, Comparison, Condition, Formula, Instruction, Masks, Native, Operator, Pieces,
    Query, Set, Slot, Term,
};
use super::{AttackTables, Variable};

/// The squares of the variables during a match, and the side that is "ours".
#[derive(Debug, Clone)]
pub struct Frame {
    squares: [Square; 256],
    side: Color,
}

impl Frame {
    pub fn new(side: Color) -> Frame {
        Frame { squares: [Square::A1; 256], side }
    }

    pub fn get(&self, variable: &Variable) -> Square {
        self.at(variable.slot)
    }

    pub fn set(&mut self, variable: &Variable, square: Square) {
        self.bind(variable.slot, square);
    }

    #[inline]
    pub(super) fn at(&self, slot: Slot) -> Square {
        self.squares[usize::from(slot)]
    }

    #[inline]
    pub(super) fn bind(&mut self, slot: Slot, square: Square) -> &mut Frame {
        self.squares[usize::from(slot)] = square;
        self
    }

    #[inline]
    fn apply<W, T>(&self, tables: &AttackTables, call: &Call<W>, function: Native<T>) -> T {
        let [a, b, c, d] = call.slots;
        function(tables, self.side ^ call.flipped, [self.at(a), self.at(b), self.at(c), self.at(d)])
    }

    /// A key with the squares and the side that it stands for now.
    #[inline]
    fn complete(&self, key: &CacheKey) -> u64 {
        let [a, b] = key.inputs.map(|input| input.map_or(0, |slot| self.at(slot) as u64));
        key.code ^ a ^ (b << 6) ^ (((self.side ^ key.flipped) as u64) << 12)
    }
}

/// Is told of each match, and answers true to stop the matching.
type Visitor<'a> = &'a mut dyn FnMut(&mut Frame) -> bool;

impl Query {
    pub fn holds(&self, tables: &AttackTables, frame: &mut Frame) -> bool {
        tables.fuel.allow(self, || run(self.steps(), tables, frame, &mut |_| true))
    }

    /// Visits every match until the visitor answers true. The same squares may come twice.
    pub fn search(
        &self,
        tables: &AttackTables,
        frame: &mut Frame,
        mut visit: impl FnMut(&mut Frame) -> bool,
    ) {
        tables.fuel.allow(self, || run(self.steps(), tables, frame, &mut visit));
    }

    /// The squares of the variables in each distinct match, in a fixed order, up to a limit.
    pub fn matches(&self, tables: &AttackTables, side: Color, limit: usize) -> Vec<Vec<Square>> {
        let mut found = std::collections::BTreeSet::new();
        self.search(tables, &mut Frame::new(side), |frame| {
            found.insert(self.variables.iter().map(|variable| frame.get(variable)).collect());
            found.len() >= limit
        });
        found.into_iter().collect()
    }
}

impl Formula {
    pub fn value(&self, tables: &AttackTables, frame: &mut Frame) -> i32 {
        tables.fuel.allow(self, || self.term().value(tables, frame))
    }
}

fn run(
    mut steps: &[Instruction],
    tables: &AttackTables,
    frame: &mut Frame,
    visit: Visitor,
) -> bool {
    while let Some((first, rest)) = steps.split_first() {
        match first {
            Instruction::Each { slot, set } => {
                let squares = set.among(Bitboard::FULL, tables, frame);
                let go_on = |square| run(rest, tables, frame.bind(*slot, square), visit);
                return tables.fuel.burn_for(squares) && squares.into_iter().any(go_on);
            }
            Instruction::Or(branches) => return run_branches(branches, rest, tables, frame, visit),
            Instruction::Check(condition) if condition.holds(tables, frame) => steps = rest,
            Instruction::Check(_) => return false,
        }
    }
    visit(frame)
}

#[inline(never)]
fn run_branches(
    branches: &[Vec<Instruction>],
    rest: &[Instruction],
    tables: &AttackTables,
    frame: &mut Frame,
    visit: Visitor,
) -> bool {
    // The later steps may reuse the slots of a branch's own variables, which it still needs.
    let mut go_on = |frame: &mut Frame| {
        let before = frame.squares;
        let is_done = run(rest, tables, frame, visit);
        if !is_done {
            frame.squares = before;
        }
        is_done
    };
    tables.fuel.burn(branches.len())
        && branches.iter().any(|branch| run(branch, tables, frame, &mut go_on))
}

// Each of the three evaluators is inlined into its callers, and calls out only for what loops or
// recurses. So a leaf costs no call, and each caller's branch is predicted by itself.
impl Condition {
    #[inline(always)]
    pub(super) fn holds(&self, tables: &AttackTables, frame: &mut Frame) -> bool {
        match self {
            Condition::Holds(call) => {
                let squares = frame.apply(tables, call, call.word.solve);
                call.arguments().last().map_or(squares.any(), |&it| squares.contains(frame.at(it)))
            }
            Condition::Compare(comparison, terms) => compare(*comparison, terms, tables, frame),
            Condition::Not(condition) => !holds(condition, tables, frame),
            Condition::All(conditions) => !any_is(false, conditions, tables, frame),
            Condition::Any(conditions) => any_is(true, conditions, tables, frame),
            Condition::Exists(steps) => run(steps, tables, frame, &mut |_| true),
            Condition::Elsewhere(sequence) => sequence.holds(tables, frame),
            Condition::Inhabited(set) => among(set, Bitboard::FULL, tables, frame).any(),
            Condition::Some { slot, set, meeting } => {
                some_meets(*slot, set, meeting, tables, frame)
            }
            Condition::Cached(key, condition) => {
                tables.cached(frame.complete(key), || holds(condition, tables, frame).into()) != 0
            }
        }
    }
}

#[inline(never)]
fn holds(condition: &Condition, tables: &AttackTables, frame: &mut Frame) -> bool {
    condition.holds(tables, frame)
}

#[inline(never)]
fn compare(how: Comparison, terms: &[Term; 2], tables: &AttackTables, frame: &mut Frame) -> bool {
    how.holds(terms[0].value(tables, frame), terms[1].value(tables, frame))
}

#[inline(never)]
fn any_is(truth: bool, all: &[Condition], tables: &AttackTables, frame: &mut Frame) -> bool {
    all.iter().any(|condition| condition.holds(tables, frame) == truth)
}

#[inline(never)]
fn some_meets(
    slot: Slot,
    set: &Set,
    condition: &Condition,
    tables: &AttackTables,
    frame: &mut Frame,
) -> bool {
    let squares = set.among(Bitboard::FULL, tables, frame);
    let meets = |square| condition.holds(tables, frame.bind(slot, square));
    tables.fuel.burn_for(squares) && squares.into_iter().any(meets)
}

impl Set {
    /// The candidates that are in the set.
    #[inline(always)]
    pub(super) fn among(
        &self,
        candidates: Bitboard,
        tables: &AttackTables,
        frame: &mut Frame,
    ) -> Bitboard {
        candidates
            & match self {
                Set::Row(row, slot) => tables.rows[*row as usize][frame.at(*slot) as usize],
                Set::Last(call) => frame.apply(tables, call, call.word.solve),
                Set::First(call) => {
                    call.word.reverse.map_or(Bitboard::EMPTY, |it| frame.apply(tables, call, it))
                }
                Set::Pieces(pieces) => pieces.squares(tables, frame.side),
                Set::Square(slot) => frame.at(*slot).into(),
                Set::AllBut(slot) => !Bitboard::from(frame.at(*slot)),
                Set::Named { square, flipped } => {
                    (frame.side ^ *flipped).fold_wb(*square, square.flip_vertical()).into()
                }
                Set::Not(set) => !among(set, candidates, tables, frame),
                Set::All(sets) => in_all(sets, candidates, tables, frame),
                Set::Any(sets) => !in_none(sets, candidates, tables, frame),
                Set::When(condition) => only_if(holds(condition, tables, frame), Bitboard::FULL),
                Set::Where(slot, condition) => meeting(*slot, condition, candidates, tables, frame),
                Set::Worth(comparison, term) => {
                    worth(tables, *comparison, value(term, tables, frame))
                }
                Set::Masks(masks) => masks.squares(tables, frame),
                Set::Cached(key, set) => cached_set(key, set, candidates, tables, frame),
            }
    }
}

#[inline(never)]
fn among(set: &Set, candidates: Bitboard, tables: &AttackTables, frame: &mut Frame) -> Bitboard {
    set.among(candidates, tables, frame)
}

#[inline(never)]
fn in_all(
    sets: &[Set],
    candidates: Bitboard,
    tables: &AttackTables,
    frame: &mut Frame,
) -> Bitboard {
    narrow(candidates, sets, |set, left| set.among(left, tables, frame))
}

#[inline(never)]
fn in_none(
    sets: &[Set],
    candidates: Bitboard,
    tables: &AttackTables,
    frame: &mut Frame,
) -> Bitboard {
    narrow(candidates, sets, |set, left| left & !set.among(left, tables, frame))
}

#[inline(never)]
fn meeting(
    slot: Slot,
    condition: &Condition,
    candidates: Bitboard,
    tables: &AttackTables,
    frame: &mut Frame,
) -> Bitboard {
    let mut kept = Bitboard::EMPTY;
    for square in only_if(tables.fuel.burn_for(candidates), candidates) {
        kept |= only_if(condition.holds(tables, frame.bind(slot, square)), square.into());
    }
    kept
}

#[inline(never)]
fn cached_set(
    key: &CacheKey,
    set: &Set,
    candidates: Bitboard,
    tables: &AttackTables,
    frame: &mut Frame,
) -> Bitboard {
    tables.cached_set(frame.complete(key), candidates, |new| among(set, new, tables, frame))
}

/// Filters by one set after another, until nothing is left.
#[inline(always)]
fn narrow(
    mut left: Bitboard,
    sets: &[Set],
    mut filter: impl FnMut(&Set, Bitboard) -> Bitboard,
) -> Bitboard {
    for set in sets {
        left = filter(set, left);
        if left.is_empty() {
            break;
        }
    }
    left
}

impl Pieces {
    #[inline]
    fn squares(self, tables: &AttackTables, side: Color) -> Bitboard {
        let sides =
            usize::from(self.ours) << (side as u8) | usize::from(self.theirs) << (!side as u8);
        tables.by_roles[usize::from(self.roles) % 64] & tables.by_sides[sides]
    }
}

#[inline(never)]
fn worth(tables: &AttackTables, comparison: Comparison, number: i32) -> Bitboard {
    let counts = |role: Role| usize::from(comparison.holds(exchange::value(role), number));
    let roles = Role::ALL.into_iter().rev().fold(0, |bits, role| bits << 1 | counts(role));
    tables.by_roles[roles] | only_if(comparison.holds(0, number), !tables.board.occupied())
}

/// With no branch to mispredict.
#[inline(always)]
fn only_if(is_wanted: bool, set: Bitboard) -> Bitboard {
    set & Bitboard(0u64.wrapping_sub(is_wanted.into()))
}

impl Masks {
    /// They have no loop, so they need no fuel, and what is kept is never a search cut short.
    #[inline]
    fn squares(&self, tables: &AttackTables, frame: &mut Frame) -> Bitboard {
        let other = self.other.map_or(0, |slot| frame.at(slot) as usize);
        *self.known[frame.side as usize][other].get_or_init(|| {
            let meets = |&it: &Square| holds(&self.condition, tables, frame.bind(self.slot, it));
            Square::ALL.into_iter().filter(meets).collect()
        })
    }
}

impl Term {
    #[inline(always)]
    pub(super) fn value(&self, tables: &AttackTables, frame: &mut Frame) -> i32 {
        match self {
            Term::Number(number) => *number,
            Term::Measure(call) => frame.apply(tables, call, call.word.value),
            Term::Fold(operator, terms) => fold(*operator, terms, tables, frame),
            Term::Count { slot, body } => {
                size(body, tables, frame, |frame, _| frame.at(*slot).into())
            }
            Term::Size { body, set } if body.is_empty() => {
                among(set, Bitboard::FULL, tables, frame).count() as i32
            }
            Term::Size { body, set } => {
                size(body, tables, frame, |frame, uncounted| set.among(uncounted, tables, frame))
            }
            Term::Most { body, term } => most(body, term, tables, frame),
            Term::If { body, terms } => {
                value(&terms[usize::from(!run(body, tables, frame, &mut |_| true))], tables, frame)
            }
            Term::Choose(condition, terms) => {
                value(&terms[usize::from(!holds(condition, tables, frame))], tables, frame)
            }
            Term::Table(table) => {
                let known = &table.known[frame.side as usize][frame.at(table.slot) as usize];
                *known.get_or_init(|| value(&table.term, tables, frame))
            }
            Term::Cached(key, term) => {
                tables.cached(frame.complete(key), || value(term, tables, frame))
            }
        }
    }
}

#[inline(never)]
fn value(term: &Term, tables: &AttackTables, frame: &mut Frame) -> i32 {
    term.value(tables, frame)
}

#[inline(never)]
fn fold(operator: Operator, terms: &[Term], tables: &AttackTables, frame: &mut Frame) -> i32 {
    let mut result = None;
    for term in terms {
        let next = term.value(tables, frame);
        result = Some(result.map_or(next, |earlier| operator.apply(earlier, next)));
    }
    result.unwrap_or(0)
}

#[inline(never)]
fn most(body: &[Instruction], term: &Term, tables: &AttackTables, frame: &mut Frame) -> i32 {
    let mut most = None;
    run(body, tables, frame, &mut |frame| {
        most = most.max(Some(term.value(tables, frame)));
        false
    });
    most.unwrap_or(0)
}

/// How many squares the matches give between them.
#[inline(never)]
fn size(
    body: &[Instruction],
    tables: &AttackTables,
    frame: &mut Frame,
    mut squares: impl FnMut(&mut Frame, Bitboard) -> Bitboard,
) -> i32 {
    let mut counted = Bitboard::EMPTY;
    run(body, tables, frame, &mut |frame| {
        counted |= squares(frame, !counted);
        false
    });
    counted.count() as i32
}

impl Comparison {
    #[inline]
    fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

impl Operator {
    #[inline]
    fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => left.saturating_mul(right),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
            Operator::Apart => left.saturating_sub(right).saturating_abs(),
        }
    }
}

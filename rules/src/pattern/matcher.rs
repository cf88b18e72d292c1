//! Runs compiled patterns against a board.

use shakmaty::{Bitboard, Board, Color, Role, Square};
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
    fn at(&self, slot: Slot) -> Square {
        self.squares[usize::from(slot)]
    }

    #[inline]
    fn bind(&mut self, slot: Slot, square: Square) -> &mut Frame {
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
                return squares.any()
                    && tables.fuel.burn(squares.count())
                    && squares.into_iter().any(go_on);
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

impl Condition {
    /// The commonest kinds are answered in line, which saves a call.
    #[inline(always)]
    pub(super) fn holds(&self, tables: &AttackTables, frame: &mut Frame) -> bool {
        match self {
            Condition::Holds(call) => {
                let squares = frame.apply(tables, call, call.word.solve);
                call.arguments().last().map_or(squares.any(), |&it| squares.contains(frame.at(it)))
            }
            _ => self.work_out(tables, frame),
        }
    }

    fn work_out(&self, tables: &AttackTables, frame: &mut Frame) -> bool {
        match self {
            Condition::Holds(_) => self.holds(tables, frame),
            Condition::Compare(comparison, terms) => {
                comparison.holds(terms[0].value(tables, frame), terms[1].value(tables, frame))
            }
            Condition::Not(condition) => !condition.holds(tables, frame),
            Condition::All(conditions) => conditions.iter().all(|it| it.holds(tables, frame)),
            Condition::Any(conditions) => conditions.iter().any(|it| it.holds(tables, frame)),
            Condition::Exists(steps) => run(steps, tables, frame, &mut |_| true),
            Condition::Inhabited(set) => set.among(Bitboard::FULL, tables, frame).any(),
            Condition::Some { slot, set, meeting } => {
                let squares = set.among(Bitboard::FULL, tables, frame);
                let meets = |square| meeting.holds(tables, frame.bind(*slot, square));
                squares.any() && tables.fuel.burn(squares.count()) && squares.into_iter().any(meets)
            }
            Condition::Cached(key, condition) => {
                tables.cached(frame.complete(key), || condition.holds(tables, frame).into()) != 0
            }
        }
    }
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
        match self {
            Set::Last(call) => candidates & frame.apply(tables, call, call.word.solve),
            Set::Pieces(pieces) => candidates & pieces.squares(tables, frame.side),
            _ => self.work_out(candidates, tables, frame),
        }
    }

    fn work_out(&self, candidates: Bitboard, tables: &AttackTables, frame: &mut Frame) -> Bitboard {
        match self {
            Set::Last(_) | Set::Pieces(_) => self.among(candidates, tables, frame),
            Set::First(call) => {
                let reversed = call.word.reverse.map(|reverse| frame.apply(tables, call, reverse));
                candidates & reversed.unwrap_or_default()
            }
            Set::Named { square, flipped } => {
                candidates & (frame.side ^ *flipped).fold_wb(*square, square.flip_vertical())
            }
            Set::Not(set) => candidates & !set.among(candidates, tables, frame),
            Set::All(sets) => narrow(candidates, sets, |set, left| set.among(left, tables, frame)),
            Set::Any(sets) => {
                let outside = |set: &Set, left: Bitboard| left & !set.among(left, tables, frame);
                candidates & !narrow(candidates, sets, outside)
            }
            Set::When(condition) if condition.holds(tables, frame) => candidates,
            Set::Where(slot, condition) if tables.fuel.burn(candidates.count()) => {
                let mut kept = candidates;
                for square in candidates {
                    kept.set(square, condition.holds(tables, frame.bind(*slot, square)));
                }
                kept
            }
            Set::When(_) | Set::Where(..) => Bitboard::EMPTY,
            Set::Worth(comparison, term) => {
                candidates & worth(&tables.board, *comparison, term.value(tables, frame))
            }
            Set::Masks(masks) => candidates & masks.squares(tables, frame),
            Set::Cached(key, set) => tables
                .cached_set(frame.complete(key), candidates, |new| set.among(new, tables, frame)),
        }
    }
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
        let board = &tables.board;
        let of_roles = (0..).zip(Role::ALL).fold(Bitboard::EMPTY, |all, (bit, role)| {
            all | only_if(self.roles >> bit & 1 == 1, board.by_role(role))
        });
        of_roles
            & (only_if(self.ours, board.by_color(side))
                | only_if(self.theirs, board.by_color(!side)))
    }
}

fn worth(board: &Board, comparison: Comparison, number: i32) -> Bitboard {
    let empty = only_if(comparison.holds(0, number), !board.occupied());
    Role::ALL.into_iter().fold(empty, |all, role| {
        all | only_if(comparison.holds(exchange::value(role), number), board.by_role(role))
    })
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
            let meets = |&it: &Square| self.condition.holds(tables, frame.bind(self.slot, it));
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
            _ => self.work_out(tables, frame),
        }
    }

    fn work_out(&self, tables: &AttackTables, frame: &mut Frame) -> i32 {
        match self {
            Term::Number(_) | Term::Measure(_) => self.value(tables, frame),
            Term::Fold(operator, terms) => {
                let values = terms.iter().map(|term| term.value(tables, frame));
                values.reduce(|left, right| operator.apply(left, right)).unwrap_or(0)
            }
            Term::Count { slot, body } => {
                size(body, tables, frame, |frame, _| frame.at(*slot).into())
            }
            Term::Size { body, set } => {
                size(body, tables, frame, |frame, uncounted| set.among(uncounted, tables, frame))
            }
            Term::Most { body, term } => {
                let mut most = None;
                run(body, tables, frame, &mut |frame| {
                    most = most.max(Some(term.value(tables, frame)));
                    false
                });
                most.unwrap_or(0)
            }
            Term::If { body, terms } => {
                terms[usize::from(!run(body, tables, frame, &mut |_| true))].value(tables, frame)
            }
            Term::Choose(condition, terms) => {
                terms[usize::from(!condition.holds(tables, frame))].value(tables, frame)
            }
            Term::Table(table) => {
                let known = &table.known[frame.side as usize][frame.at(table.slot) as usize];
                *known.get_or_init(|| table.term.value(tables, frame))
            }
            Term::Cached(key, term) => {
                tables.cached(frame.complete(key), || term.value(tables, frame))
            }
        }
    }
}

/// How many squares the matches give between them.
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

//! The compiled form of patterns. `{:#?}` prints it.
//!
//! The compiler gives the clauses as they were written, as nested loops over squares with checks
//! between them. The optimiser rewrites that on first use, with the variants marked as its own.
//! The enums have a plain tag, which is quicker to dispatch on than one packed into a field.

use std::fmt;
use std::sync::{Arc, OnceLock};

use shakmaty::{Bitboard, Color, Square};

use super::measures::Measure;
use super::moves::MoveProgram;
use super::relations::Relation;
use super::sequence::Sequence;
use super::tables::Row;
use super::{AttackTables, Variable, optimise};

/// The index of a variable in a frame.
pub(super) type Slot = u8;
/// The arguments of a native word. None takes more than four.
pub(super) type Arguments = [Square; 4];
pub(super) type Native<T> = fn(&AttackTables, Color, Arguments) -> T;

/// How much of a board a word looks at. Each includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needs {
    /// Only its squares and the side, so its answers are the same on every board.
    #[default]
    Geometry,
    Board,
    AttackTables,
    /// What the planner may change while the board stays, such as the threat.
    Context,
}

/// A native word applied to variables.
#[derive(Debug)]
pub(super) struct Call<W: 'static> {
    pub word: &'static W,
    /// The first `arity` are its arguments.
    pub slots: [Slot; 4],
    pub arity: u8,
    /// Inside `for-them`, "ours" is the other side.
    pub flipped: bool,
}

#[derive(Debug, Clone)]
#[repr(u8)]
pub(super) enum Instruction {
    /// Goes on with a variable on each square of a set in turn.
    Each {
        slot: Slot,
        set: Set,
    },
    /// Goes on with each match of each branch in turn.
    Or(Vec<Vec<Instruction>>),
    Check(Condition),
}

/// Is true or false, and binds nothing.
#[derive(Debug, Clone)]
#[repr(u8)]
pub(super) enum Condition {
    Holds(Call<Relation>),
    Compare(Comparison, Box<[Term; 2]>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Exists(Vec<Instruction>),
    /// Clauses hold in other positions of the game.
    Elsewhere(Arc<Sequence>),
    /// The optimiser's: a set is not empty.
    Inhabited(Set),
    /// The optimiser's: some square of a set meets a condition.
    Some {
        slot: Slot,
        set: Set,
        meeting: Box<Condition>,
    },
    /// The optimiser's.
    Cached(CacheKey, Box<Condition>),
}

#[derive(Debug, Clone, Copy, Hash)]
pub(super) enum Comparison {
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The squares that one variable may hold, given the others.
#[derive(Debug, Clone)]
#[repr(u8)]
pub(super) enum Set {
    /// A square by its name, as White sees the board.
    Named {
        square: Square,
        flipped: bool,
    },
    /// Those of a relation's last argument.
    Last(Call<Relation>),
    /// Those of its first, if it can be reversed.
    First(Call<Relation>),
    /// The optimiser's, like the rest: the pieces of some sides and roles.
    Pieces(Pieces),
    /// One entry of the attack tables.
    Row(Row, Slot),
    /// The square of another variable, and all but that.
    Square(Slot),
    AllBut(Slot),
    Not(Box<Set>),
    All(Vec<Set>),
    Any(Vec<Set>),
    /// Every square or none.
    When(Box<Condition>),
    /// Asks about one square at a time.
    Where(Slot, Box<Condition>),
    Masks(Arc<Masks>),
    /// Those whose piece has a value that compares so with a number.
    Worth(Comparison, Box<Term>),
    Cached(CacheKey, Box<Set>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pieces {
    pub ours: bool,
    pub theirs: bool,
    /// A bit for each role, from the pawn's up.
    pub roles: u8,
}

/// The squares that meet a condition on every board, for each side and each square of one other variable.
pub(super) struct Masks {
    pub slot: Slot,
    pub condition: Condition,
    pub other: Option<Slot>,
    pub known: [[OnceLock<Bitboard>; 64]; 2],
}

/// The values of a term that depends only on one square and the side.
pub(super) struct SquareTable {
    pub slot: Slot,
    pub term: Term,
    pub known: [[OnceLock<i32>; 64]; 2],
}

#[derive(Debug, Clone)]
#[repr(u8)]
pub(super) enum Term {
    Number(i32),
    Measure(Call<Measure>),
    Fold(Operator, Vec<Term>),
    Count {
        slot: Slot,
        body: Vec<Instruction>,
    },
    Most {
        body: Vec<Instruction>,
        term: Box<Term>,
    },
    /// The first term sees the variables of the body's first match.
    If {
        body: Vec<Instruction>,
        terms: Box<[Term; 2]>,
    },
    /// The optimiser's: an `If` whose first term needs no such variable.
    Choose(Box<Condition>, Box<[Term; 2]>),
    /// The optimiser's: the size of the union of a set over the body's matches.
    Size {
        body: Vec<Instruction>,
        set: Box<Set>,
    },
    /// The optimiser's, like the next.
    Table(Arc<SquareTable>),
    Cached(CacheKey, Box<Term>),
}

#[derive(Debug, Clone, Copy, Hash)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    /// The absolute difference.
    Apart,
}

/// Names a value for a board's cache. Equal code gets equal keys, whichever rule it is in.
#[derive(Debug, Clone, Copy)]
pub(super) struct CacheKey {
    pub code: u64,
    /// The variables that the value depends on.
    pub inputs: [Option<Slot>; 2],
    pub flipped: bool,
}

#[derive(Debug, Default)]
struct Program<T> {
    written: T,
    optimised: OnceLock<T>,
}

/// Compiled clauses.
#[derive(Debug, Clone, Default)]
pub struct Query {
    program: Arc<Program<Vec<Instruction>>>,
    /// The slots that a match must bind. The owner may hide some of them from `variables`.
    wanted: Arc<[Slot]>,
    /// The variables that hold a square after a match, the given ones first.
    pub variables: Vec<Variable>,
    /// Whether it looks at other positions of the game.
    pub is_sequence: bool,
}

/// A compiled number.
#[derive(Debug, Clone)]
pub struct Formula {
    program: Arc<Program<Term>>,
    pub(super) of_moves: Arc<OnceLock<MoveProgram>>,
}

impl<T: Clone> Program<T> {
    fn new(written: T) -> Arc<Program<T>> {
        Arc::new(Program { written, optimised: OnceLock::new() })
    }

    fn unoptimised(&self) -> Arc<Program<T>> {
        Arc::new(Program { written: self.written.clone(), optimised: self.written.clone().into() })
    }
}

impl Query {
    pub(super) fn new(steps: Vec<Instruction>, variables: Vec<Variable>) -> Query {
        let wanted = variables.iter().map(|variable| variable.slot).collect();
        Query { program: Program::new(steps), wanted, variables, is_sequence: false }
    }

    pub(super) fn written(&self) -> &[Instruction] {
        &self.program.written
    }

    #[inline]
    pub(super) fn steps(&self) -> &[Instruction] {
        self.program.optimised.get_or_init(|| optimise::steps(self.written(), &self.wanted))
    }

    /// The same query, matched clause by clause as it was written: the optimiser's test oracle.
    pub fn unoptimised(&self) -> Query {
        Query { program: self.program.unoptimised(), ..self.clone() }
    }
}

impl Formula {
    pub(super) fn new(term: Term) -> Formula {
        Formula { program: Program::new(term), of_moves: Arc::default() }
    }

    pub(super) fn written(&self) -> &Term {
        &self.program.written
    }

    #[inline]
    pub(super) fn term(&self) -> &Term {
        self.program.optimised.get_or_init(|| optimise::term(self.written()))
    }

    /// The same formula, with `value` working it out as it was written.
    pub fn unoptimised(&self) -> Formula {
        Formula { program: self.program.unoptimised(), of_moves: Arc::default() }
    }
}

impl Comparison {
    /// With its two sides exchanged.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::Equal,
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
        }
    }
}

impl<W> Call<W> {
    pub fn arguments(&self) -> &[Slot] {
        &self.slots[..usize::from(self.arity)]
    }
}

// Deriving these would ask the word to be `Copy`.
impl<W> Copy for Call<W> {}

impl<W> Clone for Call<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl fmt::Debug for Masks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.condition.fmt(out)
    }
}

impl fmt::Debug for SquareTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.term.fmt(out)
    }
}

//! The compiled form of patterns.

use shakmaty::{Bitboard, Color, Square};

use super::{Scene, Variable};

/// The index of a variable in a frame.
pub(super) type Slot = u8;
/// The arguments of a native word. None takes more than four.
pub(super) type Arguments = [Square; 4];
pub(super) type Solver = fn(&Scene, Color, Arguments) -> Bitboard;
pub(super) type Gauge = fn(&Scene, Color, Arguments) -> i32;

/// A native word applied to variables.
#[derive(Debug, Clone, Copy)]
pub(super) struct Call<F> {
    pub function: F,
    pub slots: [Slot; 4],
    /// Inside `for-them`, "ours" is the other side.
    pub flipped: bool,
    /// It needs none of a scene's tables.
    pub is_bare: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Operation {
    /// Binds a variable to a named square, as White sees the board.
    Fix {
        slot: Slot,
        square: Square,
        flipped: bool,
    },
    /// Binds a variable to each square that all the sets hold.
    Each {
        slot: Slot,
        sets: Vec<Call<Solver>>,
    },
    Test {
        slot: Slot,
        set: Call<Solver>,
    },
    /// A relation with no arguments.
    Fact {
        usage: &'static str,
        set: Call<Solver>,
    },
    /// Asks once whether the operations match, and binds nothing.
    Exists {
        wanted: bool,
        body: Vec<Operation>,
    },
    Or(Vec<Vec<Operation>>),
    Compare {
        holds: fn(&i32, &i32) -> bool,
        left: Term,
        right: Term,
    },
}

#[derive(Debug, Clone)]
pub(super) enum Term {
    Number(i32),
    Measure(Call<Gauge>),
    Fold { combine: fn(i32, i32) -> i32, terms: Vec<Term> },
    Count { slot: Slot, body: Vec<Operation> },
    Most { body: Vec<Operation>, term: Box<Term> },
    If { body: Vec<Operation>, terms: Box<[Term; 2]> },
}

/// Compiled clauses.
#[derive(Debug, Clone, Default)]
pub struct Query {
    pub(super) operations: Vec<Operation>,
    /// The variables that hold a square after a match, the given ones first.
    pub variables: Vec<Variable>,
}

/// A compiled number.
#[derive(Debug, Clone)]
pub struct Formula(pub(super) Term);

//! Runs compiled patterns against a scene.

use shakmaty::{Bitboard, Color, Square};

use super::program::{Arguments, Call, Formula, Operation, Query, Slot, Term};
use super::{Scene, Variable};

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
        self.squares[usize::from(variable.slot)] = square;
    }

    #[inline]
    fn at(&self, slot: Slot) -> Square {
        self.squares[usize::from(slot)]
    }

    #[inline]
    fn apply<T>(&self, scene: &Scene, call: &Call<fn(&Scene, Color, Arguments) -> T>) -> T {
        let [a, b, c, d] = call.slots;
        (call.function)(
            scene,
            self.side ^ call.flipped,
            [self.at(a), self.at(b), self.at(c), self.at(d)],
        )
    }
}

/// Is told of each match, and answers true to stop the matching.
type Visitor<'a> = &'a mut dyn FnMut(&mut Frame) -> bool;

impl Query {
    pub fn holds(&self, scene: &Scene, frame: &mut Frame) -> bool {
        scene.fuel.allow(self, || exists(&self.operations, scene, frame))
    }

    /// Visits every match until the visitor answers true. The same squares may come twice.
    pub fn search(
        &self,
        scene: &Scene,
        frame: &mut Frame,
        mut visit: impl FnMut(&mut Frame) -> bool,
    ) {
        scene.fuel.allow(self, || run(&self.operations, scene, frame, &mut visit));
    }

    /// The squares of the variables in each distinct match, in a fixed order, up to a limit.
    pub fn matches(&self, scene: &Scene, side: Color, limit: usize) -> Vec<Vec<Square>> {
        let mut found = std::collections::BTreeSet::new();
        self.search(scene, &mut Frame::new(side), |frame| {
            found.insert(self.variables.iter().map(|variable| frame.get(variable)).collect());
            found.len() >= limit
        });
        found.into_iter().collect()
    }
}

impl Formula {
    pub fn value(&self, scene: &Scene, frame: &mut Frame) -> i32 {
        scene.fuel.allow(self, || evaluate(&self.0, scene, frame))
    }
}

fn exists(operations: &[Operation], scene: &Scene, frame: &mut Frame) -> bool {
    run(operations, scene, frame, &mut |_| true)
}

fn run(mut operations: &[Operation], scene: &Scene, frame: &mut Frame, visit: Visitor) -> bool {
    while let Some((first, rest)) = operations.split_first() {
        let passed = match first {
            Operation::Each { slot, sets } => {
                let mut squares = Bitboard::FULL;
                for set in sets {
                    squares &= frame.apply(scene, set);
                    if squares.is_empty() {
                        return false;
                    }
                }
                return scene.fuel.burn()
                    && squares.into_iter().any(|square| {
                        frame.squares[usize::from(*slot)] = square;
                        run(rest, scene, frame, visit)
                    });
            }
            Operation::Or(branches) => {
                let mut go_on = |frame: &mut Frame| run(rest, scene, frame, visit);
                return scene.fuel.burn()
                    && branches.iter().any(|branch| run(branch, scene, frame, &mut go_on));
            }
            Operation::Fix { slot, square, flipped } => {
                let side = frame.side ^ *flipped;
                frame.squares[usize::from(*slot)] = side.fold_wb(*square, square.flip_vertical());
                true
            }
            Operation::Test { slot, set } => frame.apply(scene, set).contains(frame.at(*slot)),
            Operation::Fact { set, .. } => frame.apply(scene, set).any(),
            Operation::Exists { wanted, body } => exists(body, scene, frame) == *wanted,
            Operation::Compare { holds, left, right } => {
                holds(&evaluate(left, scene, frame), &evaluate(right, scene, frame))
            }
        };
        if !passed {
            return false;
        }
        operations = rest;
    }
    visit(frame)
}

fn evaluate(term: &Term, scene: &Scene, frame: &mut Frame) -> i32 {
    match term {
        Term::Number(number) => *number,
        Term::Measure(call) => frame.apply(scene, call),
        Term::Fold { combine, terms } => {
            terms.iter().map(|term| evaluate(term, scene, frame)).reduce(combine).unwrap_or(0)
        }
        Term::Count { slot, body } => {
            let mut squares = Bitboard::EMPTY;
            run(body, scene, frame, &mut |frame| {
                squares.add(frame.at(*slot));
                false
            });
            squares.count() as i32
        }
        Term::Most { body, term } => {
            let mut most = None;
            run(body, scene, frame, &mut |frame| {
                most = most.max(Some(evaluate(term, scene, frame)));
                false
            });
            most.unwrap_or(0)
        }
        Term::If { body, terms } => {
            let chosen = usize::from(!exists(body, scene, frame));
            evaluate(&terms[chosen], scene, frame)
        }
    }
}

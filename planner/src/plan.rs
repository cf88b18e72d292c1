//! A plan under way: how far each of its rules has come, and where its pieces now stand.

use std::cmp::Reverse;

use shakmaty::{Color, Move, Square};
use smallvec::SmallVec;
use stratagem_core::notation::{destination, origin, victim_square};
use stratagem_core::tracker::rook_path;
use stratagem_rules::pattern::{AttackTables, Frame, Kind, Variable};

use crate::propose::UNSTATED_GAIN;
use stratagem_rules::Rulebook;
use stratagem_rules::{MOST_VARIABLES, PlanStep, Purpose, Rule};

/// A match of one rule, and how far its steps have come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleInstance {
    rule: u32,
    /// The last step that was made.
    step: Option<u8>,
    squares: [Square; MOST_VARIABLES],
    /// One bit for each variable whose piece was taken. It keeps the square where it fell.
    captured: u16,
    /// How often the steps have been made and begun again.
    repeats: u8,
}

impl RuleInstance {
    pub fn new(rule: usize, variables: &[Variable], frame: &Frame) -> RuleInstance {
        let mut squares = [Square::A1; MOST_VARIABLES];
        squares
            .iter_mut()
            .zip(variables)
            .for_each(|(square, variable)| *square = frame.get(variable));
        RuleInstance { rule: rule as u32, step: None, squares, captured: 0, repeats: 0 }
    }

    pub fn rule_index(&self) -> usize {
        self.rule as usize
    }

    pub fn rule<'a>(&self, book: &'a Rulebook) -> &'a Rule {
        &book.rules[self.rule_index()]
    }

    pub fn step<'a>(&self, book: &'a Rulebook) -> Option<&'a PlanStep> {
        Some(&self.rule(book).steps[usize::from(self.step?)])
    }

    /// Whether the last step made was the rule's first.
    pub fn has_just_begun(&self, book: &Rulebook) -> bool {
        self.step.is_some_and(|step| self.rule(book).first_steps.contains(&usize::from(step)))
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn variables<'a>(&self, book: &'a Rulebook) -> &'a [Variable] {
        self.rule(book).variables_after(self.step.map(usize::from))
    }

    pub fn bindings(&self, book: &Rulebook) -> Vec<(String, Square)> {
        self.variables(book)
            .iter()
            .map(|variable| variable.name.clone())
            .zip(self.squares)
            .collect()
    }

    /// The squares of the pieces that the rule names and that are still on the board.
    pub fn pieces(&self, book: &Rulebook) -> impl Iterator<Item = Square> {
        let variables = self.variables(book).iter().enumerate();
        let standing = variables.filter(|(index, variable)| {
            variable.kind == Kind::Piece && self.captured & 1 << index == 0
        });
        standing.map(|(index, _)| self.squares[index])
    }

    /// The squares of the variables of `#:when`, whatever steps have added since.
    pub fn first_squares(&self, book: &Rulebook) -> Vec<Square> {
        let frame = self.frame(book, Color::White);
        self.rule(book).when.variables.iter().map(|variable| frame.get(variable)).collect()
    }

    /// Where the pieces that the rule names were taken.
    pub fn captured_pieces(&self, book: &Rulebook) -> impl Iterator<Item = Square> {
        let captured =
            (0..self.variables(book).len()).filter(|index| self.captured & 1 << index != 0);
        captured.map(|index| self.squares[index])
    }

    pub fn is_holding(&self, book: &Rulebook, tables: &AttackTables, side: Color) -> bool {
        self.rule(book)
            .holding
            .as_ref()
            .is_none_or(|holding| holding.holds(tables, &mut self.frame(book, side)))
    }

    pub fn is_achieved(&self, book: &Rulebook, tables: &AttackTables, side: Color) -> bool {
        self.rule(book)
            .until
            .as_ref()
            .is_some_and(|until| until.holds(tables, &mut self.frame(book, side)))
    }

    pub fn mark(&self, book: &Rulebook, tables: &AttackTables) -> i32 {
        self.rule(book)
            .mark
            .as_ref()
            .map_or(0, |mark| mark.value(tables, &mut self.frame(book, tables.turn)))
    }

    pub fn minimised(&self, book: &Rulebook, tables: &AttackTables, side: Color) -> Option<i32> {
        Some(self.rule(book).minimised.as_ref()?.value(tables, &mut self.frame(book, side)))
    }

    /// Orders moves by the step that makes them, and then by its `#:prefer`.
    pub fn precedence(&self, book: &Rulebook, tables: &AttackTables) -> impl Ord + use<> {
        let preference = self.step(book).and_then(|step| step.preference.as_ref());
        (
            self.step,
            Reverse(
                preference.map(|formula| formula.value(tables, &mut self.frame(book, tables.turn))),
            ),
        )
    }

    /// The instance at the start of its steps again, if it has made them and `#:within` allows more.
    fn begun_again(&self, book: &Rulebook) -> Option<RuleInstance> {
        let may_repeat =
            self.next_steps(book).is_empty() && self.repeats + 1 < self.rule(book).within;
        may_repeat.then(|| RuleInstance {
            repeats: self.repeats + 1,
            ..self.after(book, None, &self.frame(book, Color::White))
        })
    }

    pub fn next_steps<'a>(&self, book: &'a Rulebook) -> &'a [usize] {
        self.rule(book).steps_after(self.step.map(usize::from))
    }

    fn frame(&self, book: &Rulebook, side: Color) -> Frame {
        let mut frame = Frame::new(side);
        self.variables(book)
            .iter()
            .zip(self.squares)
            .for_each(|(variable, square)| frame.set(variable, square));
        frame
    }

    fn is_captured(&self, book: &Rulebook, wanted: &Variable) -> bool {
        let is_wanted = |variable: &Variable| variable.name == wanted.name;
        self.captured != 0
            && self
                .variables(book)
                .iter()
                .position(is_wanted)
                .is_some_and(|index| self.captured & 1 << index != 0)
    }

    /// Visits each legal move that makes one of the next steps, with the instance after it.
    pub(crate) fn advance(
        &self,
        book: &Rulebook,
        moves: &MoveSet,
        ours: bool,
        mut visit: impl FnMut(Move, RuleInstance),
    ) {
        let rule = self.rule(book);
        let mut frame = self.frame(book, moves.tables.turn ^ !ours);
        for &index in self.next_steps(book) {
            let step = &rule.steps[index];
            if step.is_ours != ours || step.is_any || self.is_captured(book, &step.piece) {
                continue;
            }
            step.query.search(moves.tables, &mut frame, |frame| {
                if let Some(legal) = moves.find(frame.get(&step.piece), frame.get(&step.to), step) {
                    visit(legal, self.after(book, Some(index), frame));
                }
                false
            });
        }
    }

    fn after(&self, book: &Rulebook, step: Option<usize>, frame: &Frame) -> RuleInstance {
        let variables = self.rule(book).variables_after(step);
        let captured =
            variables.iter().enumerate().filter(|(_, variable)| self.is_captured(book, variable));
        let captured = captured.map(|(index, _)| 1 << index).sum();
        let (step, repeats) = (step.map(|step| step as u8), self.repeats);
        RuleInstance {
            step,
            captured,
            repeats,
            ..RuleInstance::new(self.rule_index(), variables, frame)
        }
    }

    /// The instance with its pieces on the squares that they hold after a move.
    pub fn following(mut self, book: &Rulebook, played: Move) -> RuleInstance {
        for (index, variable) in self.variables(book).iter().enumerate() {
            let square = &mut self.squares[index];
            if variable.kind == Kind::Square || self.captured & 1 << index != 0 {
                continue;
            } else if *square == origin(played) {
                *square = destination(played);
            } else if Some(*square) == victim_square(played) {
                self.captured |= 1 << index;
            } else if let Some((_, to)) = rook_path(played).filter(|(from, _)| from == square) {
                *square = to;
            }
        }
        self
    }
}

/// A board, and those of its legal moves that plans may make.
pub(crate) struct MoveSet<'a> {
    pub tables: &'a AttackTables,
    pub legal: &'a [Move],
}

impl MoveSet<'_> {
    fn find(&self, from: Square, to: Square, step: &PlanStep) -> Option<Move> {
        self.tables.can_move(from, to).then_some(self.legal)?.iter().copied().find(|&legal| {
            origin(legal) == from
                && destination(legal) == to
                && legal.promotion().is_none_or(|role| role == step.promotion)
        })
    }
}

/// A chain of rules: the final goal first, and last the subgoal now being served.
#[derive(Debug, PartialEq, Eq)]
pub struct Plan {
    pub chain: SmallVec<[RuleInstance; 2]>,
    /// What the final goal hopes to win, in pawns.
    pub gain: i32,
}

// The derived one would copy the chain an item at a time.
impl Clone for Plan {
    fn clone(&self) -> Plan {
        Plan { chain: SmallVec::from_slice(&self.chain), gain: self.gain }
    }
}

impl Plan {
    pub fn current(&self) -> &RuleInstance {
        &self.chain[self.chain.len() - 1]
    }

    /// The rule of the final goal.
    pub fn rule<'a>(&self, book: &'a Rulebook) -> &'a Rule {
        self.chain[0].rule(book)
    }

    /// What it hopes to win, if it is an attack that says so.
    pub fn stated_gain(&self, book: &Rulebook) -> Option<i32> {
        Some(self.gain).filter(|&it| it != UNSTATED_GAIN && self.purpose(book) != Purpose::Defence)
    }

    pub fn has_rule(&self, index: usize) -> bool {
        self.chain.iter().any(|instance| instance.rule_index() == index)
    }

    pub fn purpose(&self, book: &Rulebook) -> Purpose {
        self.rule(book).purpose
    }

    /// Whether its moves are tried at any depth.
    pub(crate) fn is_free(&self, book: &Rulebook) -> bool {
        self.chain.iter().all(|instance| instance.rule(book).is_free)
    }

    fn with_current(&self, instance: RuleInstance) -> Plan {
        let mut plan = self.clone();
        plan.chain[self.chain.len() - 1] = instance;
        plan
    }

    pub fn is_finished(&self, book: &Rulebook) -> bool {
        let instance = self.current();
        self.chain.len() == 1
            && instance.next_steps(book).is_empty()
            && instance.begun_again(book).is_none()
    }

    /// Whether it is finished, or has made a round of the `(repeat up-to ...)` that ends it.
    pub fn may_end(&self, book: &Rulebook) -> bool {
        self.is_finished(book)
            || matches!(self.chain[..], [only] if only.step(book).is_some_and(|it| it.may_end))
    }

    /// The plan after a reply, in each way that it allows that. `moves` holds the reply alone.
    pub(crate) fn after_reply(&self, book: &Rulebook, moves: &MoveSet) -> Vec<Plan> {
        let mut continued = Vec::new();
        self.replies(book, moves, |_, after| continued.push(after));
        continued.extend(self.after_any_reply(book));
        continued.into_iter().map(|plan| plan.following(book, moves.legal[0])).collect()
    }

    /// Whether the `#:until` of the final goal holds for the side whose plan this is.
    pub fn is_achieved(&self, book: &Rulebook, tables: &AttackTables, side: Color) -> bool {
        matches!(self.chain[..], [instance] if instance.is_achieved(book, tables, side))
    }

    /// The plan with its pieces on the squares that they hold after a move.
    pub fn following(mut self, book: &Rulebook, played: Move) -> Plan {
        self.chain.iter_mut().for_each(|instance| *instance = instance.following(book, played));
        self
    }

    /// The plan after a reply that it does not name, or a pass, if it allows one.
    pub fn after_any_reply(&self, book: &Rulebook) -> Option<Plan> {
        let instance = self.current();
        let (rule, next) = (instance.rule(book), instance.next_steps(book));
        if let Some(&any) = next.iter().find(|&&index| rule.steps[index].is_any) {
            return Some(self.with_current(RuleInstance { step: Some(any as u8), ..*instance }));
        }
        (next.is_empty() || next.iter().any(|&index| rule.steps[index].is_ours))
            .then(|| self.clone())
    }

    /// Visits the replies that the plan names, each with the plan after it.
    pub(crate) fn replies(
        &self,
        book: &Rulebook,
        moves: &MoveSet,
        mut visit: impl FnMut(Move, Plan),
    ) {
        self.current().advance(book, moves, false, |reply, instance| {
            visit(reply, self.with_current(instance))
        });
    }

    /// Visits our next moves, each with the plan after it. A subplan that is done gives way to
    /// the plan that it served.
    pub(crate) fn moves(
        &self,
        book: &Rulebook,
        moves: &MoveSet,
        mut visit: impl FnMut(Move, Plan),
    ) {
        let mut plan = self.clone();
        while let Some(&instance) = plan.chain.last() {
            let (instance, tables) = (instance.begun_again(book).unwrap_or(instance), moves.tables);
            if !instance.is_holding(book, tables, tables.turn) {
                return;
            }
            if !instance.next_steps(book).is_empty()
                && !instance.is_achieved(book, tables, tables.turn)
            {
                return instance.advance(book, moves, true, |legal, after| {
                    visit(legal, plan.with_current(after))
                });
            }
            plan.chain.pop();
        }
    }
}

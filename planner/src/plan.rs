//! A plan under way: how far each of its rules has come, and where its men now stand.

use std::cmp::Reverse;

use shakmaty::{Color, Move, Square};
use smallvec::SmallVec;
use stratagem_core::notation::{destination, origin, victim_square};
use stratagem_core::tracker::rook_path;
use stratagem_rules::pattern::{Frame, Kind, Scene, Variable};

use crate::Rulebook;
use crate::rules::{MOST_VARIABLES, Rule, Step, Words};

/// Each rule of a chain makes a move, so a longer one would not fit in the longest line explored.
pub(crate) const LONGEST_CHAIN: usize = crate::explore::DEEPEST_PLY / 2;

/// One rule's part in a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stage {
    rule: u32,
    /// The last step that was made.
    step: Option<u8>,
    squares: [Square; MOST_VARIABLES],
    /// One bit for each variable whose man was taken. It keeps the square where he fell.
    fallen: u16,
    /// How often the steps have been made and begun again.
    rounds: u8,
}

impl Stage {
    pub fn new(rule: usize, variables: &[Variable], frame: &Frame) -> Stage {
        let mut squares = [Square::A1; MOST_VARIABLES];
        squares
            .iter_mut()
            .zip(variables)
            .for_each(|(square, variable)| *square = frame.get(variable));
        Stage { rule: rule as u32, step: None, squares, fallen: 0, rounds: 0 }
    }

    pub fn rule_index(&self) -> usize {
        self.rule as usize
    }

    pub fn rule<'a>(&self, book: &'a Rulebook) -> &'a Rule {
        &book.rules[self.rule_index()]
    }

    pub fn step<'a>(&self, book: &'a Rulebook) -> Option<&'a Step> {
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

    /// The squares of the men that the rule names and that are still on the board.
    pub fn men(&self, book: &Rulebook) -> impl Iterator<Item = Square> {
        let variables = self.variables(book).iter().enumerate();
        let standing = variables.filter(|(index, variable)| {
            variable.kind == Kind::Man && self.fallen & 1 << index == 0
        });
        standing.map(|(index, _)| self.squares[index])
    }

    /// The squares of the variables of `#:when`, whatever steps have added since.
    pub fn first_squares(&self, book: &Rulebook) -> Vec<Square> {
        let frame = self.frame(book, Color::White);
        self.rule(book).when.variables.iter().map(|variable| frame.get(variable)).collect()
    }

    /// Where the men that the rule names were taken.
    pub fn fallen_men(&self, book: &Rulebook) -> impl Iterator<Item = Square> {
        let fallen = (0..self.variables(book).len()).filter(|index| self.fallen & 1 << index != 0);
        fallen.map(|index| self.squares[index])
    }

    /// The words for the step just made, on the board where it is made.
    pub fn words(&self, book: &Rulebook, scene: &Scene) -> Option<String> {
        let of_step = self.step(book)?.say.as_ref().map(|say| say.render(scene, &self.squares));
        let of_rule = self.rule(book).say.as_ref().filter(|_| self.has_just_begun(book));
        of_step.or_else(|| self.rendered(book, of_rule, scene))
    }

    fn rendered(&self, book: &Rulebook, words: Option<&Words>, scene: &Scene) -> Option<String> {
        words.map(|words| words.render(scene, &self.first_squares(book)))
    }

    pub fn idea(&self, book: &Rulebook, scene: &Scene) -> Option<String> {
        self.rendered(book, self.rule(book).idea.as_ref(), scene)
    }

    pub fn aim(&self, book: &Rulebook, scene: &Scene) -> String {
        self.rendered(book, self.rule(book).aim.as_ref(), scene).unwrap_or_default()
    }

    /// Why the plan cannot go on when its `#:holding` does not hold.
    pub fn failure(&self, book: &Rulebook, scene: &Scene) -> String {
        let words = self.rendered(book, self.rule(book).failure.as_ref(), scene);
        words.unwrap_or_else(|| "what it rested on has changed".to_owned())
    }

    pub fn is_holding(&self, book: &Rulebook, scene: &Scene, side: Color) -> bool {
        self.rule(book)
            .holding
            .as_ref()
            .is_none_or(|holding| holding.holds(scene, &mut self.frame(book, side)))
    }

    pub fn is_achieved(&self, book: &Rulebook, scene: &Scene, side: Color) -> bool {
        self.rule(book)
            .until
            .as_ref()
            .is_some_and(|until| until.holds(scene, &mut self.frame(book, side)))
    }

    pub fn mark(&self, book: &Rulebook, scene: &Scene) -> i32 {
        self.rule(book)
            .mark
            .as_ref()
            .map_or(0, |mark| mark.value(scene, &mut self.frame(book, scene.turn)))
    }

    /// Orders moves by the step that makes them, and then by its `#:prefer`.
    pub fn precedence(&self, book: &Rulebook, scene: &Scene) -> impl Ord + use<> {
        let preference = self.step(book).and_then(|step| step.preference.as_ref());
        (
            self.step,
            Reverse(
                preference.map(|formula| formula.value(scene, &mut self.frame(book, scene.turn))),
            ),
        )
    }

    /// The stage at the start of its steps again, if it has made them and `#:within` allows more.
    fn begun_again(&self, book: &Rulebook) -> Option<Stage> {
        let may_repeat =
            self.next_steps(book).is_empty() && self.rounds + 1 < self.rule(book).within;
        may_repeat.then(|| Stage {
            rounds: self.rounds + 1,
            ..self.after(book, None, &self.frame(book, Color::White))
        })
    }

    fn next_steps<'a>(&self, book: &'a Rulebook) -> &'a [usize] {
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

    fn has_fallen(&self, book: &Rulebook, wanted: &Variable) -> bool {
        let is_wanted = |variable: &Variable| variable.name == wanted.name;
        self.fallen != 0
            && self
                .variables(book)
                .iter()
                .position(is_wanted)
                .is_some_and(|index| self.fallen & 1 << index != 0)
    }

    /// Visits each legal move that makes one of the next steps, with the stage after it.
    pub fn advance(
        &self,
        book: &Rulebook,
        board: &Table,
        ours: bool,
        mut visit: impl FnMut(Move, Stage),
    ) {
        let rule = self.rule(book);
        let mut frame = self.frame(book, board.scene.turn ^ !ours);
        for &index in self.next_steps(book) {
            let step = &rule.steps[index];
            if step.is_ours != ours || step.is_any || self.has_fallen(book, &step.man) {
                continue;
            }
            step.query.search(board.scene, &mut frame, |frame| {
                if let Some(legal) = board.find(frame.get(&step.man), frame.get(&step.to), step) {
                    visit(legal, self.after(book, Some(index), frame));
                }
                false
            });
        }
    }

    fn after(&self, book: &Rulebook, step: Option<usize>, frame: &Frame) -> Stage {
        let variables = self.rule(book).variables_after(step);
        let fallen =
            variables.iter().enumerate().filter(|(_, variable)| self.has_fallen(book, variable));
        let fallen = fallen.map(|(index, _)| 1 << index).sum();
        let (step, rounds) = (step.map(|step| step as u8), self.rounds);
        Stage { step, fallen, rounds, ..Stage::new(self.rule_index(), variables, frame) }
    }

    /// The stage with its men on the squares that they hold after a move.
    pub fn following(mut self, book: &Rulebook, played: Move) -> Stage {
        for (index, variable) in self.variables(book).iter().enumerate() {
            let square = &mut self.squares[index];
            if variable.kind == Kind::Square || self.fallen & 1 << index != 0 {
                continue;
            } else if *square == origin(played) {
                *square = destination(played);
            } else if Some(*square) == victim_square(played) {
                self.fallen |= 1 << index;
            } else if let Some((_, to)) = rook_path(played).filter(|(from, _)| from == square) {
                *square = to;
            }
        }
        self
    }
}

/// A scene with its legal moves.
pub(crate) struct Table<'a> {
    pub scene: &'a Scene,
    pub legal: &'a [Move],
}

impl Table<'_> {
    fn find(&self, from: Square, to: Square, step: &Step) -> Option<Move> {
        self.scene.can_move(from, to).then_some(self.legal)?.iter().copied().find(|&legal| {
            origin(legal) == from
                && destination(legal) == to
                && legal.promotion().is_none_or(|role| role == step.promotion)
        })
    }
}

/// The stages of a plan: the final goal first, and last the subgoal now being served.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Plan {
    pub stages: SmallVec<[Stage; 2]>,
    /// What the final goal hopes to win, in pawns.
    pub gain: i32,
}

impl Plan {
    pub fn current(&self) -> &Stage {
        &self.stages[self.stages.len() - 1]
    }

    fn with_current(&self, stage: Stage) -> Plan {
        let mut plan = self.clone();
        plan.stages[self.stages.len() - 1] = stage;
        plan
    }

    pub fn is_finished(&self, book: &Rulebook) -> bool {
        let stage = self.current();
        self.stages.len() == 1
            && stage.next_steps(book).is_empty()
            && stage.begun_again(book).is_none()
    }

    /// Whether the `#:until` of the final goal holds for the side whose plan this is.
    pub fn is_achieved(&self, book: &Rulebook, scene: &Scene, side: Color) -> bool {
        matches!(self.stages[..], [stage] if stage.is_achieved(book, scene, side))
    }

    /// The plan with its men on the squares that they hold after a move.
    pub fn following(mut self, book: &Rulebook, played: Move) -> Plan {
        self.stages.iter_mut().for_each(|stage| *stage = stage.following(book, played));
        self
    }

    /// The plan after a reply that it does not name, or a pass, if it allows one.
    pub fn after_any_reply(&self, book: &Rulebook) -> Option<Plan> {
        let stage = self.current();
        let (rule, next) = (stage.rule(book), stage.next_steps(book));
        if let Some(&any) = next.iter().find(|&&index| rule.steps[index].is_any) {
            return Some(self.with_current(Stage { step: Some(any as u8), ..*stage }));
        }
        (next.is_empty() || next.iter().any(|&index| rule.steps[index].is_ours))
            .then(|| self.clone())
    }

    /// Visits the replies that the plan names, each with the plan after it.
    pub fn replies(&self, book: &Rulebook, table: &Table, mut visit: impl FnMut(Move, Plan)) {
        self.current()
            .advance(book, table, false, |reply, stage| visit(reply, self.with_current(stage)));
    }

    /// Visits our next moves, each with the plan after it. A subplan that is done gives way to
    /// the plan that it served.
    pub fn moves(&self, book: &Rulebook, table: &Table, mut visit: impl FnMut(Move, Plan)) {
        let mut plan = self.clone();
        while let Some(&stage) = plan.stages.last() {
            let (stage, scene) = (stage.begun_again(book).unwrap_or(stage), table.scene);
            if !stage.is_holding(book, scene, scene.turn) {
                return;
            }
            if !stage.next_steps(book).is_empty() && !stage.is_achieved(book, scene, scene.turn) {
                return stage.advance(book, table, true, |legal, after| {
                    visit(legal, plan.with_current(after))
                });
            }
            plan.stages.pop();
        }
    }
}

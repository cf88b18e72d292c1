//! Asks the rules for moves. A need that does not hold becomes a subgoal for other rules.

use std::rc::Rc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use shakmaty::{Move, Square};
use smallvec::SmallVec;
use stratagem_core::exchange::KING_VALUE;
use stratagem_core::notation::origin;
use stratagem_core::{Budget, Position};
use stratagem_rules::pattern::{AttackTables, Frame};

use crate::Scripts;
use crate::plan::{MoveSet, Plan, RuleInstance};
use crate::profile::Profile;
use stratagem_rules::Rulebook;
use stratagem_rules::{Gain, LONGEST_CHAIN, Need, Purpose, Rule};

/// The gain of a plan that aims at mate.
pub(crate) const MATING_GAIN: i32 = KING_VALUE;
/// The gain of a plan that states none. It is taken to be enough for anything.
pub(crate) const UNSTATED_GAIN: i32 = KING_VALUE + 1;
/// A rule that matches more often than this on one board is heard no further, and a subgoal keeps
/// only so many of its shortest plans.
const MOST_MATCHES: usize = 200;
/// Goals that need each other could multiply without end, so one board has only so many.
const MOST_SUBGOALS: usize = 1_000;

/// A move, with the plan that it starts or carries on. The plan's pieces have not yet moved.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub chosen: Move,
    pub plan: Plan,
    pub is_inherited: bool,
}

/// Staged move generation: which rules are asked. Each stage includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Those with `#:effort free`, as in a quiescence search: mates, winning captures and promotions.
    Free,
    /// Those whose plans can start at once.
    Direct,
    /// Those with `#:needs` too, which chain backwards and cost most to match.
    Chained,
}

impl Stage {
    fn of(rule: &Rule) -> Stage {
        match (rule.is_free, rule.needs.is_empty()) {
            (true, _) => Stage::Free,
            (_, true) => Stage::Direct,
            _ => Stage::Chained,
        }
    }
}

type Subgoal = (usize, ArrayVec<Square, 16>, usize);

pub(crate) struct Proposer<'a> {
    book: &'a Rulebook,
    moves: &'a MoveSet<'a>,
    position: &'a Position,
    scripts: &'a mut dyn Scripts,
    budget: &'a mut Budget,
    profile: &'a Profile,
    served: FxHashMap<Subgoal, Rc<Vec<Proposal>>>,
}

impl<'a> Proposer<'a> {
    pub fn new(
        book: &'a Rulebook,
        moves: &'a MoveSet<'a>,
        position: &'a Position,
        scripts: &'a mut dyn Scripts,
        budget: &'a mut Budget,
        profile: &'a Profile,
    ) -> Proposer<'a> {
        Proposer { book, moves, position, scripts, budget, profile, served: FxHashMap::default() }
    }

    pub fn propose(&mut self, purpose: Purpose, stage: Stage) -> Vec<Proposal> {
        let (book, mut found) = (self.book, Vec::new());
        for index in book.rules_for(purpose).filter(|&it| Stage::of(&book.rules[it]) <= stage) {
            self.apply(index, &[], LONGEST_CHAIN - 1, &mut found);
        }
        found
    }

    /// What the rules that serve a goal propose for some squares.
    pub fn serving(&mut self, goal: usize, arguments: &[Square]) -> Vec<Proposal> {
        self.serving_at(goal, arguments, LONGEST_CHAIN - 1)
    }

    fn serving_at(&mut self, goal: usize, arguments: &[Square], depth: usize) -> Vec<Proposal> {
        let mut found = Vec::new();
        for index in self.book.rules_for(Purpose::Serves(goal)) {
            self.apply(index, arguments, depth, &mut found);
        }
        found
    }

    /// Each distinct match of a rule, with what it hopes to gain.
    pub fn matches(
        &mut self,
        index: usize,
        arguments: &[Square],
    ) -> SmallVec<[(RuleInstance, i32); 8]> {
        let (rule, tables) = (&self.book.rules[index], self.moves.tables);
        if tables.was_cut_short() {
            self.scripts.complain("a pattern takes too long to match, and was cut short");
        }
        let (mut frame, started) = (Frame::new(tables.turn), self.profile.start());
        rule.parameters
            .iter()
            .zip(arguments)
            .for_each(|(parameter, &square)| frame.set(parameter, square));
        let mut matches: SmallVec<[(RuleInstance, i32); 8]> = SmallVec::new();
        rule.when.search(tables, &mut frame, |frame| {
            let instance = RuleInstance::new(index, &rule.when.variables, frame);
            if !matches.iter().any(|(seen, _)| *seen == instance) {
                let gain = match &rule.gain {
                    Gain::Unstated => UNSTATED_GAIN,
                    Gain::Mate => MATING_GAIN,
                    Gain::Pawns(formula) => {
                        formula.value(tables, frame).clamp(-MATING_GAIN, MATING_GAIN)
                    }
                };
                matches.push((instance, gain));
            }
            matches.len() >= MOST_MATCHES
        });
        if tables.was_cut_short() {
            let name = &rule.name;
            self.scripts
                .complain(&format!("the rule {name} takes too long to match, and was cut short"));
        }
        if rule.has_guard {
            matches.retain(|(instance, _)| {
                self.scripts.guard(
                    &rule.name,
                    self.position,
                    &instance.bindings(self.book),
                    self.budget,
                )
            });
        }
        started.inspect(|&started| self.profile.record(index, started, matches.len()));
        matches
    }

    fn apply(
        &mut self,
        index: usize,
        arguments: &[Square],
        depth: usize,
        found: &mut Vec<Proposal>,
    ) {
        let (book, moves) = (self.book, self.moves);
        for (instance, gain) in self.matches(index, arguments) {
            let unmet: SmallVec<[&Need; 2]> = unmet_needs(book, moves.tables, &instance).collect();
            if unmet.is_empty() {
                instance.advance(book, moves, true, |chosen, after| {
                    let plan = Plan { chain: SmallVec::from_slice(&[after]), gain };
                    found.push(Proposal { chosen, plan, is_inherited: false });
                });
            } else if depth > 0 {
                self.chain(instance, gain, &unmet, depth - 1, found);
            }
        }
    }

    /// Proposes the moves that serve all the unmet needs at once.
    fn chain(
        &mut self,
        instance: RuleInstance,
        gain: i32,
        unmet: &[&Need],
        depth: usize,
        found: &mut Vec<Proposal>,
    ) {
        let book = self.book;
        let is_named_by_goal = |piece: Square| {
            unmet
                .iter()
                .flat_map(|need| &need.arguments)
                .any(|&index| instance.squares()[index] == piece)
        };
        for subplan in self.serve(unmet[0], &instance, depth).iter() {
            // A piece that has a part in the plan cannot be spent on preparing it.
            let mover = origin(subplan.chosen);
            if instance.pieces(book).any(|piece| piece == mover) && !is_named_by_goal(mover) {
                continue;
            }
            let mut serves = |need| {
                self.serve(need, &instance, depth)
                    .iter()
                    .any(|other| other.chosen == subplan.chosen)
            };
            if unmet[1..].iter().all(|need| serves(need)) {
                let chain =
                    std::iter::once(instance).chain(subplan.plan.chain.iter().copied()).collect();
                found.push(Proposal {
                    chosen: subplan.chosen,
                    plan: Plan { chain, gain },
                    is_inherited: false,
                });
            }
        }
    }

    fn serve(&mut self, need: &Need, instance: &RuleInstance, depth: usize) -> Rc<Vec<Proposal>> {
        let subgoal: Subgoal = (need.goal, arguments_of(need, instance), depth);
        if let Some(known) = self.served.get(&subgoal) {
            return known.clone();
        } else if self.served.len() >= MOST_SUBGOALS {
            return Rc::default();
        }
        let mut found = self.serving_at(need.goal, &subgoal.1, depth);
        if found.len() > MOST_MATCHES {
            found.sort_by_key(|proposal| proposal.plan.chain.len());
            found.truncate(MOST_MATCHES);
        }
        let found = Rc::new(found);
        self.served.insert(subgoal, found.clone());
        found
    }
}

pub fn arguments_of(need: &Need, instance: &RuleInstance) -> ArrayVec<Square, 16> {
    need.arguments.iter().take(16).map(|&index| instance.squares()[index]).collect()
}

/// The needs of a rule that has matched but not begun, which do not hold on this board.
pub fn unmet_needs<'a>(
    book: &'a Rulebook,
    tables: &AttackTables,
    instance: &RuleInstance,
) -> impl Iterator<Item = &'a Need> {
    let rule: &Rule = instance.rule(book);
    rule.needs.iter().filter(move |need| {
        let goal = &book.goals[need.goal];
        let mut frame = Frame::new(tables.turn);
        goal.parameters
            .iter()
            .zip(arguments_of(need, instance))
            .for_each(|(parameter, square)| frame.set(parameter, square));
        !goal.holds.holds(tables, &mut frame)
    })
}

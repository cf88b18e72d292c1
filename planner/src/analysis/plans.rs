//! The plans on the edges of a line: those whose steps the line really makes.
//!
//! An edge keeps only its few most ambitious unfinished plans, which is all that the search needs.
//! So the few nodes of a line that is returned are asked for all of theirs.

use std::cmp::Reverse;

use shakmaty::Move;
use stratagem_core::exchange::{immediate_gain, of_legal};
use stratagem_core::notation::{destination, origin};
use stratagem_rules::pattern::Threat;
use stratagem_rules::{Purpose, Rulebook};

use crate::plan::MoveSet;
use crate::propose::MATING_GAIN;
use crate::tree::SearchTree;
use crate::value::LIKELY_MATE;
use crate::{Line, Plan, Ply, Proposal, RuleInstance};

/// Each ply at which a plan moved, with the rule that made the move.
type Steps = Vec<(usize, RuleInstance)>;

/// A plan that was proposed at one ply of a line, and whose steps the line then made.
#[derive(Debug, Clone)]
pub struct LinePlan {
    pub start: usize,
    pub proposal: Proposal,
    steps: Steps,
    merit: Merit,
}

/// By their first ply, and then the most telling first.
#[derive(Debug, Clone, Default)]
pub struct LinePlans(Vec<LinePlan>);

/// Earlier fields count for more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// It is what the move was chosen for: the mate, the quiet plan or the defence.
    is_the_point: bool,
    has_motif: bool,
    payoff: i32,
    moves: usize,
    motifs: usize,
    /// The rule that names more pieces and squares is the more specific.
    detail: usize,
    gain: i32,
}

impl LinePlans {
    /// Those of a line, or with none, those of its first move alone.
    pub(crate) fn find(
        tree: &mut SearchTree,
        first: Move,
        line: Option<&Line>,
        threat: Option<&[Move]>,
    ) -> LinePlans {
        let alone = [Ply { from: tree.root, chosen: first, to: tree.root }];
        let (plies, mut plans) = (line.map_or(&alone[..], |line| &line.plies), Vec::new());
        for (start, ply) in plies.iter().enumerate().step_by(2) {
            let threat = match start {
                0 => threat.map(|moves| as_threat(tree, moves)),
                _ => tree[ply.from].last_threat(),
            };
            let proposals = tree.all_proposals(ply.from, threat).into_iter();
            let own = proposals.filter(|it| it.chosen == ply.chosen && !it.is_inherited);
            plans.extend(own.filter_map(|proposal| match line {
                Some(line) => LinePlan::along(tree, line, start, proposal),
                None => LinePlan::alone(tree.book, proposal),
            }));
        }
        plans.sort_by_key(|plan| (plan.start, Reverse(plan.merit)));
        LinePlans(plans)
    }

    /// The most telling of those that start at a ply.
    pub fn leading(&self, start: usize) -> Option<&LinePlan> {
        self.0.iter().find(|plan| plan.start == start)
    }

    /// All that a rule has a part in.
    pub fn of_rule(&self, rule: usize) -> impl Iterator<Item = &LinePlan> {
        self.0.iter().filter(move |it| it.proposal.plan.has_rule(rule))
    }

    fn leads(&self, plan: &LinePlan) -> bool {
        self.leading(plan.start).is_some_and(|first| std::ptr::eq(first, plan))
    }

    /// The rules that make the move of a ply: first a mate, then a plan under way, then a new one.
    pub fn at(&self, index: usize) -> impl Iterator<Item = &RuleInstance> {
        let mates_here =
            self.leading(index).filter(|it| it.merit.is_the_point && it.steps.len() == 1);
        let others = self.0.iter().filter(move |plan| plan.start == index || self.leads(plan));
        let steps = mates_here.into_iter().chain(others).flat_map(|plan| &plan.steps);
        steps.filter(move |(ply, _)| *ply == index).map(|(_, rule)| rule)
    }

    /// Where one move served several needs of the leading plan, the other chains that start with it
    /// are only parts of that, and are left out.
    pub fn distinct<'a>(&'a self, book: &'a Rulebook) -> impl Iterator<Item = &'a LinePlan> {
        let is_chain = |plan: &LinePlan| plan.proposal.plan.chain.len() > 1;
        let serves_several =
            move |plan: &LinePlan| is_chain(plan) && plan.proposal.plan.rule(book).needs.len() > 1;
        self.0.iter().filter(move |plan| {
            self.leads(plan)
                || !is_chain(plan)
                || !self.leading(plan.start).is_some_and(serves_several)
        })
    }
}

/// The opponent's line after a null move, as the defence rules are shown it.
fn as_threat(tree: &SearchTree, line: &[Move]) -> Threat {
    let moves = line.iter().step_by(2).map(|&legal| (origin(legal), destination(legal)));
    let is_mate = tree.root().pass.is_some_and(|passed| tree.threat_from(passed).is_mate);
    Threat { moves: moves.collect(), is_mate, attempt: None }
}

impl LinePlan {
    pub fn is_followed_up(&self) -> bool {
        self.steps.len() > 1
    }

    fn new(book: &Rulebook, start: usize, proposal: Proposal, steps: Steps) -> LinePlan {
        let (plan, gain) = (&proposal.plan, proposal.plan.gain);
        let rules = || plan.chain.iter().map(|instance| instance.rule(book));
        let motifs = rules().map(|rule| rule.motifs.len()).max().unwrap_or(0);
        let detail = match plan.purpose(book) {
            Purpose::Repair | Purpose::Manoeuvre | Purpose::Defence => 0,
            _ => rules().map(|rule| rule.when.variables.len()).sum(),
        };
        let (has_motif, moves) = (motifs > 0, steps.len());
        let merit = Merit { has_motif, moves, motifs, detail, gain, ..Merit::default() };
        LinePlan { start, proposal, steps, merit }
    }

    /// With no line, nothing has borne out what a longer plan says of the future.
    fn alone(book: &Rulebook, proposal: Proposal) -> Option<LinePlan> {
        let steps = vec![(0, *proposal.plan.current())];
        let mut found = LinePlan::new(book, 0, proposal, steps);
        let (plan, purpose) = (&found.proposal.plan, found.proposal.plan.purpose(book));
        if purpose == Purpose::Defence {
            // Defences are defined plainest first, and the plainest that applies is the point.
            found.merit.detail = book.rules.len() - plan.chain[0].rule_index();
        }
        found.merit.is_the_point = matches!(purpose, Purpose::Quiet | Purpose::Defence);
        (found.merit.is_the_point || (plan.is_finished(book) && plan.gain != MATING_GAIN))
            .then_some(found)
    }

    /// None unless the line makes the plan's steps, and its result owes something to them.
    fn along(tree: &SearchTree, line: &Line, start: usize, proposal: Proposal) -> Option<LinePlan> {
        let steps = vec![(start, *proposal.plan.current())];
        let mut tracer = Tracer { tree, plies: &line.plies, steps };
        let is_quiet = proposal.plan.purpose(tree.book) == Purpose::Quiet;
        if !is_quiet && !tracer.bears_out(proposal.plan.clone(), start) {
            return None;
        }
        let mut found = LinePlan::new(tree.book, start, proposal, tracer.steps);
        let last = found.steps.last()?.0;
        let payoff = payoff(tree, &line.plies[last..], found.is_followed_up());
        found.merit.is_the_point = found.merit.gain == MATING_GAIN && last + 1 == line.plies.len();
        found.merit.payoff = if found.is_followed_up() { payoff.max(1) } else { 0 };
        found.accounts_for(tree, line, payoff).then_some(found)
    }

    fn accounts_for(&self, tree: &SearchTree, line: &Line, payoff: i32) -> bool {
        let (first, Merit { gain, has_motif, .. }) = (line.plies[self.start], self.merit);
        let (mates, first_gain) = (line.value >= LIKELY_MATE, immediate_gain(first.chosen));
        match self.steps.len() {
            _ if gain == MATING_GAIN => mates,
            // A capture or a check speaks for itself.
            1 => has_motif || !(first_gain > 0 || tree[first.to].is_check),
            _ if mates => {
                self.proposal.plan.chain.len() > 1
                    || gain > MATING_GAIN
                    || (has_motif && payoff > 0)
            }
            // A pawn that falls by the way is not what wins a piece.
            _ => payoff != 1 || (line.gain() - first_gain <= 2 && first_gain < 3),
        }
    }
}

/// What a plan's last step takes. A plan that ends in a sacrifice is paid by the best capture after that.
fn payoff(tree: &SearchTree, rest: &[Ply], is_followed_up: bool) -> i32 {
    let is_offer =
        is_followed_up && of_legal(tree[rest[0].from].position.board(), rest[0].chosen) < -1;
    let paying = rest.iter().step_by(2).take(if is_offer { rest.len() } else { 1 });
    paying.map(|ply| immediate_gain(ply.chosen)).max().unwrap_or(0)
}

/// Follows one plan along a line.
struct Tracer<'t, 'a> {
    tree: &'t SearchTree<'a>,
    plies: &'t [Ply],
    steps: Steps,
}

impl Tracer<'_, '_> {
    /// Whether the line makes the rest of a plan's steps, after the move at `index`.
    fn bears_out(&mut self, plan: Plan, index: usize) -> bool {
        let (book, ply) = (self.tree.book, self.plies[index]);
        let (plan, side) = (plan.following(book, ply.chosen), self.tree[ply.from].position.turn());
        let tables = self.tree.tables(ply.to);
        if plan.is_finished(book) || plan.is_achieved(book, &tables, side) {
            return true;
        }
        let Some(&reply) = self.plies.get(index + 1) else { return plan.may_end(book) };
        let continued =
            plan.after_reply(book, &MoveSet { tables: &tables, legal: &[reply.chosen] });
        let goes_on = |plan: Plan| {
            let may_end = plan.may_end(book);
            plan.is_finished(book) || self.carries_on(plan, index + 2) || may_end
        };
        continued.into_iter().any(goes_on) || plan.may_end(book)
    }

    fn carries_on(&mut self, plan: Plan, index: usize) -> bool {
        let Some(&ply) = self.plies.get(index) else { return false };
        let (tables, mut continued) = (self.tree.tables(ply.from), Vec::new());
        let moves = MoveSet { tables: &tables, legal: &[ply.chosen] };
        plan.moves(self.tree.book, &moves, |_, after| continued.push(after));
        for after in continued {
            self.steps.push((index, *after.current()));
            if self.bears_out(after, index) {
                return true;
            }
            self.steps.pop();
        }
        // A check or a trade that is thrown in only puts the plan off.
        let reply = self.plies[index - 1].chosen;
        let is_forced =
            self.tree[ply.from].is_check || (reply.is_capture() && reply.to() == ply.chosen.to());
        is_forced && self.bears_out(plan, index)
    }
}

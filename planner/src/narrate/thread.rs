//! Finds the plans that the main line bears out. Only those may lend it their words and motifs.

use shakmaty::Move;
use stratagem_core::exchange::immediate_gain;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::pattern::{Scene, Threat};

use crate::Rulebook;
use crate::explore::value::LIKELY_MATE;
use crate::explore::{Explorer, Line, Ply};
use crate::plan::{Plan, Stage, Table};
use crate::propose::{MATING_GAIN, Proposal};
use crate::rules::Purpose;

/// A plan that was proposed at one ply of the line, and whose steps the line then made.
pub(super) struct Thread {
    pub start: usize,
    pub proposal: Proposal,
    /// Each ply at which it moved, with the stage that made the move.
    stages: Vec<(usize, Stage)>,
    merit: Merit,
}

impl Thread {
    pub fn is_followed_up(&self) -> bool {
        self.stages.len() > 1
    }
}

/// Of two threads, the one with more merit tells the story. Earlier fields count for more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// It is what the move was chosen for: the mate, the quiet plan or the parry.
    is_the_point: bool,
    has_motif: bool,
    payoff: i32,
    moves: usize,
    motifs: usize,
    /// The rule that names more men and squares has more to tell.
    detail: usize,
    gain: i32,
}

impl Explorer<'_> {
    /// The threads of a line, by their first ply. Without a line, those of the move alone.
    pub(super) fn threads(
        &mut self,
        first: Move,
        line: Option<&Line>,
        threat: Option<&[Move]>,
    ) -> Vec<Thread> {
        let alone = [Ply { from: self.root, chosen: first, to: self.root }];
        let plies = line.map_or(&alone[..], |line| &line.plies);
        let mut threads = Vec::new();
        for (start, ply) in plies.iter().enumerate().step_by(2) {
            let met = self.tree[ply.from].parries.last().map(|(threat, _)| threat.clone());
            let proposals = self.all_proposals(
                ply.from,
                if start == 0 { threat.map(|moves| self.as_threat(moves)) } else { met },
            );
            for proposal in proposals
                .into_iter()
                .filter(|proposal| proposal.chosen == ply.chosen && !proposal.is_inherited)
            {
                let mut stages = vec![(start, *proposal.plan.current())];
                let is_quiet = proposal.plan.stages[0].rule(self.book).purpose == Purpose::Quiet;
                if is_quiet
                    || line.is_none()
                    || self.bears_out(proposal.plan.clone(), plies, start, &mut stages)
                {
                    threads.extend(self.thread(start, proposal, stages, line));
                }
            }
        }
        threads.sort_by_key(|thread| (thread.start, std::cmp::Reverse(thread.merit)));
        threads
    }

    /// The opponent's line after a pass, as the defence rules are shown it.
    fn as_threat(&self, line: &[Move]) -> Threat {
        let moves = line.iter().step_by(2).map(|&legal| (origin(legal), destination(legal)));
        let is_mate =
            self.tree[self.root].pass.is_some_and(|passed| self.threat_from(passed).is_mate);
        Threat { moves: moves.collect(), is_mate, attempt: None }
    }

    /// The thread of a plan, unless the line's result owes nothing to it.
    fn thread(
        &self,
        start: usize,
        proposal: Proposal,
        stages: Vec<(usize, Stage)>,
        line: Option<&Line>,
    ) -> Option<Thread> {
        let rules = || proposal.plan.stages.iter().map(|stage| stage.rule(self.book));
        let (purpose, gain) = (rules().next()?.purpose, proposal.plan.gain);
        let motifs = rules().map(|rule| rule.motifs.len()).max()?;
        let detail = match purpose {
            Purpose::Repair | Purpose::Manoeuvre => 0,
            // Defences are defined plainest first, and the plainest that applies is the point.
            Purpose::Defence => self.book.rules.len() - proposal.plan.stages[0].rule_index(),
            _ => rules().map(|rule| rule.when.variables.len()).sum(),
        };
        let merit = Merit {
            has_motif: motifs > 0,
            moves: stages.len(),
            motifs,
            detail,
            gain,
            ..Merit::default()
        };
        let Some(line) = line else {
            // Nothing has borne out what a longer plan says of the future.
            let is_the_point = matches!(purpose, Purpose::Quiet | Purpose::Defence);
            let counts =
                is_the_point || (proposal.plan.is_finished(self.book) && gain != MATING_GAIN);
            return counts.then_some(Thread {
                start,
                proposal,
                stages,
                merit: Merit { is_the_point, ..merit },
            });
        };
        let (mates, (last, _)) = (line.value >= LIKELY_MATE, stages[stages.len() - 1]);
        let (first_move, payoff) =
            (line.plies[start].chosen, immediate_gain(line.plies[last].chosen));
        let is_mating_plan = gain == MATING_GAIN;
        let speaks_for_itself =
            immediate_gain(first_move) > 0 || self.tree[line.plies[start].to].is_check;
        let counts = match stages.len() {
            _ if is_mating_plan => mates,
            1 => merit.has_motif || !speaks_for_itself,
            _ if mates => {
                proposal.plan.stages.len() > 1
                    || gain > MATING_GAIN
                    || (merit.has_motif && payoff > 0)
            }
            // A pawn that falls by the way is not what wins a piece.
            _ => {
                payoff != 1
                    || line.gain() - immediate_gain(first_move) <= 2
                        && immediate_gain(first_move) < 3
            }
        };
        let merit = if purpose == Purpose::Defence { Merit { detail: 0, ..merit } } else { merit };
        let is_the_point = is_mating_plan && last + 1 == line.plies.len();
        let merit = Merit {
            is_the_point,
            payoff: if stages.len() > 1 { payoff.max(1) } else { 0 },
            ..merit
        };
        counts.then_some(Thread { start, proposal, stages, merit })
    }

    /// Whether the line makes the rest of a plan's steps, after the move at `index`.
    fn bears_out(
        &self,
        plan: Plan,
        plies: &[Ply],
        index: usize,
        stages: &mut Vec<(usize, Stage)>,
    ) -> bool {
        let plan = plan.following(self.book, plies[index].chosen);
        let side = self.tree[plies[index].from].position.turn();
        if plan.is_finished(self.book)
            || plan.is_achieved(self.book, &self.scene(plies[index].to).0, side)
        {
            return true;
        }
        let Some(reply) = plies.get(index + 1) else { return false };
        let (scene, legal) = self.scene(reply.from);
        let mut continued = Vec::new();
        plan.replies(self.book, &Table { scene: &scene, legal: &legal }, |named, after| {
            continued.extend((named == reply.chosen).then_some(after));
        });
        continued.extend(plan.after_any_reply(self.book));
        continued.into_iter().any(|plan| {
            plan.is_finished(self.book)
                || self.carries_on(
                    plan.following(self.book, reply.chosen),
                    plies,
                    index + 2,
                    stages,
                )
        })
    }

    fn carries_on(
        &self,
        plan: Plan,
        plies: &[Ply],
        index: usize,
        stages: &mut Vec<(usize, Stage)>,
    ) -> bool {
        let Some(ply) = plies.get(index) else { return false };
        let (scene, legal) = self.scene(ply.from);
        let mut continued = Vec::new();
        plan.moves(self.book, &Table { scene: &scene, legal: &legal }, |chosen, after| {
            continued.extend((chosen == ply.chosen).then_some(after));
        });
        for after in continued {
            stages.push((index, *after.current()));
            if self.bears_out(after, plies, index, stages) {
                return true;
            }
            stages.pop();
        }
        // A check or a trade that is thrown in only puts the plan off.
        let reply = plies[index - 1].chosen;
        let is_forced =
            self.tree[ply.from].is_check || (reply.is_capture() && reply.to() == ply.chosen.to());
        is_forced && self.bears_out(plan, plies, index, stages)
    }
}

/// The thread with the most to tell of those that start at a ply.
pub(super) fn leading(threads: &[Thread], start: usize) -> Option<&Thread> {
    threads.iter().find(|thread| thread.start == start)
}

/// The threads whose motifs count. Where one move served several needs of the leading plan, the
/// other chains that start with it only tell a part of that again.
pub(super) fn telling<'a>(
    book: &'a Rulebook,
    threads: &'a [Thread],
) -> impl Iterator<Item = &'a Thread> {
    let is_chain = |thread: &Thread| thread.proposal.plan.stages.len() > 1;
    let serves_several = move |thread: &Thread| {
        is_chain(thread) && thread.proposal.plan.stages[0].rule(book).needs.len() > 1
    };
    threads.iter().filter(move |thread| {
        let first = leading(threads, thread.start).filter(|first| !std::ptr::eq(*first, *thread));
        !(is_chain(thread) && first.is_some_and(serves_several))
    })
}

/// The stage whose words tell a ply: that of a plan already being told, or else of a new one.
pub(super) fn speaker<'a>(
    book: &Rulebook,
    threads: &'a [Thread],
    index: usize,
    scene: &Scene,
) -> Option<&'a Stage> {
    let is_told = |thread: &&Thread| {
        thread.start == index
            || leading(threads, thread.start).is_some_and(|first| std::ptr::eq(first, *thread))
    };
    let mates_here = leading(threads, index)
        .filter(|thread| thread.merit.is_the_point && thread.stages.len() == 1);
    let stages = mates_here
        .into_iter()
        .chain(threads.iter().filter(is_told))
        .flat_map(|thread| &thread.stages);
    stages
        .filter(|(ply, _)| *ply == index)
        .map(|(_, stage)| stage)
        .find(|stage| stage.words(book, scene).is_some())
}

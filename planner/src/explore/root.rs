//! The rounds at the root: what the best move is worth, and which move to play.

use shakmaty::Move;
use stratagem_core::Exhausted;
use stratagem_core::pattern::Frame;

use super::tree::{Choice, Effort, NodeId};
use super::value::{self, LIKELY_MATE, MATE, Value};
use super::{Explorer, Line, tune};
use crate::plan::Table;
use crate::rules::Purpose;

/// No position needs more bits of effort than this.
const GREATEST_EFFORT: f32 = 40.0;
/// The share of the budget for finding the move. The rest checks a quiet move and draws the lines.
const FINDING_PERCENT: u32 = 88;
/// The effort with which quiet and tempting moves are checked, and the threat is worked out.
const GLANCE: Effort = Effort { mover: 4.0, opponent: 4.0 };

/// Why a move was chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Footing {
    /// A rule proposed it, and it did best.
    Plan,
    /// No plan stands, and no reply that the rules know wins anything against it.
    Safe,
    /// The budget ran out before any move was checked.
    Unchecked,
    /// Somebody asked about it.
    Asked,
}

#[derive(Debug, Clone)]
pub(crate) struct Findings {
    pub footing: Footing,
    pub chosen: Move,
    /// The best play for both sides after it, if its value was settled.
    pub line: Option<Line>,
    /// What the opponent would win after a pass.
    pub threat: Option<Line>,
}

/// A target that the root has reached.
#[derive(Debug, Clone, Copy)]
struct Standing {
    value: Value,
    choice: Choice,
    /// The round in which this choice was first the best.
    since: f32,
    /// A later round has failed to reach the value, and has not yet found another.
    is_shaken: bool,
}

fn effort_in(round: f32) -> Effort {
    Effort { mover: round, opponent: round * tune(13, 0.7) }
}

impl Explorer<'_> {
    /// Finds the move to play. The position must have a legal move.
    pub(crate) fn find(&mut self) -> Findings {
        let mut standing = None;
        // Running out is the usual way for the rounds to end.
        let _ = self
            .within(self.budget.share(FINDING_PERCENT), |explorer| explorer.deepen(&mut standing));
        match standing {
            Some(Standing { choice: Choice::Edge(edge, after), value, is_shaken, .. }) => {
                let line = if is_shaken {
                    self.assess(edge, after)
                } else {
                    Some(self.line_from(edge, value, after))
                };
                let chosen = self.tree[self.root].edges[edge].chosen;
                Findings { footing: Footing::Plan, chosen, line, threat: self.threat() }
            }
            _ => self.quiet_move(standing.map(|standing| standing.value)),
        }
    }

    /// Works out what a given move leads to.
    pub(crate) fn examine(&mut self, chosen: Move) -> Findings {
        self.attacks(self.root);
        let edge = self.tree[self.root].edge_for(chosen);
        let mut settled = None;
        let _ = self.within(self.budget.share(FINDING_PERCENT), |explorer| {
            for round in (2..GREATEST_EFFORT as u8).map(f32::from) {
                let after = Effort { mover: round, opponent: round };
                let value = explorer.value_of(edge, settled.map(|(value, _)| value), after)?;
                settled = Some((value, after));
                if value::is_mate(value) {
                    break;
                }
            }
            Ok::<(), Exhausted>(())
        });
        let line = settled.map(|(value, after)| self.line_from(edge, value, after));
        Findings { footing: Footing::Asked, chosen, line, threat: self.threat() }
    }

    fn deepen(&mut self, standing: &mut Option<Standing>) -> Result<(), Exhausted> {
        let mut round = tune(14, 2.0);
        while round <= GREATEST_EFFORT {
            self.run_round(round, standing)?;
            self.round = round;
            if standing.is_some_and(|standing| self.is_clear(standing, round)) {
                break;
            }
            round += tune(15, 1.0);
        }
        Ok(())
    }

    /// A mate ends the work, and so does a large gain that has stood for some rounds.
    fn is_clear(&self, standing: Standing, round: f32) -> bool {
        let gain = standing.value - self.tree[self.root].material;
        let is_winning = gain >= 2 && standing.value >= 2 && standing.value < LIKELY_MATE;
        value::is_mate(standing.value)
            || (is_winning && round >= tune(16, 40.0) && round - standing.since >= tune(17, 3.0))
    }

    /// Finds the highest target that the root reaches with one round's effort.
    fn run_round(&mut self, round: f32, standing: &mut Option<Standing>) -> Result<(), Exhausted> {
        let (root, material) = (self.root, self.tree[self.root].material);
        let mut target = standing.map_or(material + 1, |standing| standing.value);
        let (mut reached, mut missed) = (-MATE, MATE);
        while reached < target && target < missed {
            let value = self.reach(root, target, effort_in(round))?;
            if value < target {
                standing
                    .iter_mut()
                    .for_each(|standing| standing.is_shaken |= standing.value >= target);
                (missed, target) = (target, value.max(reached + 1));
            } else if let Some((choice, _)) = self.tree[root].best {
                let is_same = |old: &Standing| matches!((old.choice, choice), (Choice::Edge(a, _), Choice::Edge(b, _)) if a == b);
                let since = standing.filter(is_same).map_or(round, |old| old.since);
                let proved = if value::is_mate(value) && value > 0 { value } else { target };
                *standing = Some(Standing { value: proved, choice, since, is_shaken: false });
                (reached, target) = (proved, value.max(value::next_above(proved)).min(missed - 1));
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The highest target that a question is answered yes for, starting from a guess.
    fn settle(
        &mut self,
        guess: Value,
        mut ask: impl FnMut(&mut Self, Value) -> Result<Value, Exhausted>,
    ) -> Result<Value, Exhausted> {
        let (mut reached, mut missed, mut target) = (-MATE, MATE, guess);
        while reached < target && target < missed {
            let value = ask(self, target)?;
            if value < target {
                (missed, target) = (target, value.max(reached + 1));
            } else {
                (reached, target) = (target, value.max(value::next_above(target)).min(missed - 1));
            }
        }
        Ok(reached)
    }

    fn value_of(
        &mut self,
        edge: usize,
        guess: Option<Value>,
        after: Effort,
    ) -> Result<Value, Exhausted> {
        let root = self.root;
        let guess = guess.unwrap_or(self.tree[root].material);
        self.on_path(root, |explorer| {
            explorer.settle(guess, |explorer, target| explorer.try_edge(root, edge, target, after))
        })
    }

    fn assess(&mut self, edge: usize, after: Effort) -> Option<Line> {
        let value = self.value_of(edge, None, after).ok()?;
        Some(self.line_from(edge, value, after))
    }

    /// The moves of the root that the ranking takes seriously, likeliest first.
    pub(crate) fn likely_moves(&mut self) -> Vec<Move> {
        let likely =
            self.attacks(self.root).into_iter().filter(|attack| attack.cost <= GLANCE.mover);
        likely.map(|attack| self.tree[self.root].edges[attack.edge].chosen).collect()
    }

    /// A quick look at another move of the root, if the budget allows.
    pub(crate) fn glance_at(&mut self, chosen: Move) -> Option<Line> {
        let edge = self.tree[self.root].edge_for(chosen);
        let kept = self.tree[self.root].best;
        let line = self.assess(edge, GLANCE);
        self.tree[self.root].best = kept;
        line
    }

    /// The line by which the opponent would mate or win material after a pass.
    fn threat(&mut self) -> Option<Line> {
        let passed = self.passed(self.root).ok()??;
        let material = self.tree[passed].material;
        self.on_path(self.root, |explorer| {
            let value = explorer.settle(material + 1, |explorer, target| match target > material {
                true => explorer.reach(passed, target, GLANCE),
                false => Ok(material),
            });
            let value = value.ok().filter(|&value| value > material)?;
            Some(explorer.line_at(passed, value, GLANCE)).filter(|line| !line.plies.is_empty())
        })
    }

    /// The first move that keeps the material, of those that quiet rules propose and then the rest.
    fn quiet_move(&mut self, value: Option<Value>) -> Findings {
        let root = self.root;
        let target = value.unwrap_or(self.tree[root].material);
        let ordered = self.quiet_order(root);
        let mut found = (Footing::Unchecked, ordered[0].0);
        for &(chosen, is_planned) in &ordered {
            let edge = self.tree[root].edge_for(chosen);
            match self.on_path(root, |explorer| explorer.try_edge(root, edge, target, GLANCE)) {
                Ok(value) if value < target => continue,
                Ok(_) => found = (if is_planned { Footing::Plan } else { Footing::Safe }, chosen),
                Err(Exhausted) => found.1 = chosen,
            }
            break;
        }
        Findings { footing: found.0, chosen: found.1, line: None, threat: self.threat() }
    }

    /// The legal moves, best first by a look at this board alone, and whether a rule proposes each.
    pub(super) fn quiet_order(&mut self, id: NodeId) -> Vec<(Move, bool)> {
        let (scene, legal) = self.scene(id);
        let proposals = self.proposals(id, &Table { scene: &scene, legal: &legal }, Purpose::Quiet);
        let mut frame = Frame::new(scene.turn);
        let mut merit = |chosen| {
            self.book
                .quiet_merit
                .as_ref()
                .map_or(0, |gauge| gauge.of_move(&scene, &mut frame, chosen))
        };
        let is_planned = |chosen| proposals.iter().any(|proposal| proposal.chosen == chosen);
        let mut ordered: Vec<(Move, bool)> =
            legal.iter().map(|&chosen| (chosen, is_planned(chosen))).collect();
        ordered.sort_by_cached_key(|&(chosen, is_planned)| {
            std::cmp::Reverse((is_planned, merit(chosen)))
        });
        ordered
    }
}

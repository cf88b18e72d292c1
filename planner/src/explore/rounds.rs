//! The rounds at the root. In each, with a bit more effort than in the last, the best move so far
//! must hold its value and the others may challenge it.

use stratagem_core::Exhausted;

use super::Explorer;
use super::effort::Effort;
use super::hunt::Hunt;
use super::tree::{Candidate, Choice};
use super::value::{self, LIKELY_MATE, MATE, Value};

const FIRST_EFFORT: f32 = 2.0;
/// No position needs more bits of effort than this.
pub(super) const GREATEST_EFFORT: f32 = 40.0;
/// The opponent's effort, as a share of ours, when we attack and when we only hold on.
const DEFENDERS_SHARE: f32 = 0.45;
const THREATENERS_SHARE: f32 = 0.7;
/// Keeping the material is checked in every other round, up to this effort.
const GREATEST_HOLDING_EFFORT: f32 = 6.0;
/// The shares of its cost that a move pays at the root, as a challenger and as the leader.
const CHALLENGERS_FACTOR: f32 = 0.7;
const LEADERS_FACTOR: f32 = 0.5;
/// What the ranking would make of doing nothing, and what a parry costs extra as a try to win.
const RESTING_COST: f32 = 3.0;
const PARRYING_COST: f32 = 2.5;
/// The utility that each bit of a move's cost takes off, up to so many bits.
const DOUBT_PER_BIT: f32 = 0.15;
const GREATEST_DOUBT: f32 = 14.0;
/// A winning gain is clear in this round, and so many later for each bit of its move's cost.
const EARLIEST_CLEAR_ROUND: f32 = 4.2;
const ROUNDS_PER_BIT: f32 = 3.5;
const ROUNDS_UNCHALLENGED: f32 = 2.0;
/// And only after a share of the nodes has gone on looking for better: a tenth of a small budget,
/// rising to a third of an ample one.
const AMPLE_NODES: u64 = 10_000;

/// The best that the root is known to reach.
#[derive(Debug, Clone, Copy)]
pub(super) struct Standing {
    pub value: Value,
    pub choice: Choice,
    /// How unlikely the ranking found the move, in bits.
    pub cost: f32,
    /// The round in which it took the lead, and the last in which it was checked.
    pub since: f32,
    pub checked: f32,
    /// It has failed to hold its value, and the budget ran out before another was found.
    pub is_shaken: bool,
}

/// How far the rounds have come, so that they can go on with more nodes.
#[derive(Default)]
pub(super) struct Progress {
    rounds: f32,
    hunt: Hunt,
}

/// What a value is worth to the player. Near equality each pawn decides more than far from it.
fn utility(value: Value) -> f32 {
    let pawns = value as f32;
    0.3 * pawns + 3.0 * ((pawns - 1.0) / 4.0).tanh()
}

impl Standing {
    pub fn new(value: Value, candidate: &Candidate, after: Effort, round: f32) -> Standing {
        Standing {
            value,
            choice: Choice::Edge(candidate.edge, after),
            cost: candidate.cost,
            since: round,
            checked: round,
            is_shaken: false,
        }
    }

    /// The explorer counts only material, so the ranking's doubt about a move counts against it.
    fn merit(&self) -> f32 {
        utility(self.value) - DOUBT_PER_BIT * self.cost.min(GREATEST_DOUBT)
    }

    /// The least value with which a move would take the lead, or the leader do better.
    fn bar_for(&self, candidate: &Candidate) -> Value {
        if self.value >= LIKELY_MATE || self.edge() == Some(candidate.edge) {
            return value::next_above(self.value);
        }
        let leads = |&value: &Value| {
            Standing { value, cost: candidate.cost, ..*self }.merit() > self.merit()
        };
        // Against a mate, only a slower one or an escape is worth asking for.
        let lowest = if self.value <= -LIKELY_MATE { self.value + 1 } else { self.value };
        (lowest..lowest + 40).find(leads).unwrap_or(LIKELY_MATE)
    }

    pub fn edge(&self) -> Option<usize> {
        if let Choice::Edge(edge, _) = self.choice { Some(edge) } else { None }
    }
}

fn effort_in(round: f32) -> Effort {
    Effort { mover: round, opponent: round * DEFENDERS_SHARE }
}

impl Explorer<'_> {
    pub(super) fn deepen(
        &mut self,
        standing: &mut Option<Standing>,
        progress: &mut Progress,
    ) -> Result<(), Exhausted> {
        let mut round = FIRST_EFFORT + progress.rounds;
        while round <= GREATEST_EFFORT && !standing.is_some_and(|standing| self.is_clear(standing))
        {
            let is_due =
                |held: &Standing| round <= GREATEST_HOLDING_EFFORT && round >= held.checked + 2.0;
            let stands = match standing {
                Some(held) if held.value > self.tree[self.root].material => {
                    self.confirm(round, held)?
                }
                Some(held) => !is_due(held),
                None => false,
            };
            if !stands {
                *standing = self.keep_material(round.min(GREATEST_HOLDING_EFFORT))?.or(*standing);
            }
            for candidate in self.candidates() {
                standing.iter_mut().try_for_each(|held| self.challenge(&candidate, round, held))?;
            }
            self.round = round;
            if standing.is_none_or(|held| held.value < LIKELY_MATE) {
                *standing = self.hunt(&mut progress.hunt)?.or(*standing);
            }
            (round, progress.rounds) = (round + 1.0, progress.rounds + 1.0);
        }
        Ok(())
    }

    /// A mate ends the work, and so does a winning gain by a likely move that has stood a while.
    pub(super) fn is_clear(&self, standing: Standing) -> bool {
        let is_winning =
            ((self.tree[self.root].material + 1).max(1)..LIKELY_MATE).contains(&standing.value);
        // A small budget asks for a quick answer, and a large one for a thorough one.
        let nodes = self.allowance.min(AMPLE_NODES);
        let has_looked = self.budget.spent() >= nodes / 14 + nodes * nodes / AMPLE_NODES / 4;
        let has_stood = self.round
            >= (EARLIEST_CLEAR_ROUND + ROUNDS_PER_BIT * standing.cost)
                .max(standing.since + ROUNDS_UNCHALLENGED);
        (value::is_mate(standing.value) && standing.value > 0)
            || (is_winning && has_stood && has_looked)
    }

    /// The attacks, parries and repairs of the root, likeliest first.
    fn candidates(&mut self) -> Vec<Candidate> {
        let mut candidates = self.attacks(self.root);
        let parries = self.tree[self.root].parries.iter().flat_map(|(_, parries)| parries);
        let parries = parries.map(|parry| Candidate {
            cost: parry.cost + PARRYING_COST,
            free_gain: None,
            ..*parry
        });
        for other in parries.chain(self.repairs.iter().flat_map(|(_, repairs)| repairs).copied()) {
            match candidates.iter_mut().find(|known| known.edge == other.edge) {
                Some(known) => known.cost = known.cost.min(other.cost),
                None => candidates.push(other),
            }
        }
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        candidates
    }

    /// Finds how much of its material the root can keep, by resting or by a parry.
    fn keep_material(&mut self, round: f32) -> Result<Option<Standing>, Exhausted> {
        let effort = Effort { mover: round, opponent: round * THREATENERS_SHARE };
        let mut target = self.tree[self.root].material;
        while target > -MATE {
            let value = self.reach(self.root, target, effort)?;
            if let Some((choice, _)) = self.tree[self.root].best.filter(|_| value >= target) {
                let kept = Standing {
                    value: target,
                    choice,
                    cost: RESTING_COST,
                    since: round,
                    checked: round,
                    is_shaken: false,
                };
                let known = self
                    .candidates()
                    .into_iter()
                    .find(|candidate| Some(candidate.edge) == kept.edge());
                return Ok(Some(Standing {
                    cost: known.map_or(kept.cost, |candidate| candidate.cost),
                    ..kept
                }));
            }
            target = value.min(target - 1);
        }
        Ok(None)
    }

    /// Lowers the leader's value to what it holds against a stronger defence, and tells whether
    /// that is still a gain.
    fn confirm(&mut self, round: f32, held: &mut Standing) -> Result<bool, Exhausted> {
        let after = effort_in(round).after(held.cost * LEADERS_FACTOR);
        while let Some(edge) = held.edge().filter(|_| held.value > self.tree[self.root].material) {
            let value = self.try_root_move(edge, held.value, after)?;
            if value >= held.value {
                *held = Standing {
                    choice: Choice::Edge(edge, after),
                    checked: round,
                    is_shaken: false,
                    ..*held
                };
                return Ok(true);
            }
            *held = Standing { value, since: round, is_shaken: true, ..*held };
        }
        Ok(false)
    }

    /// Asks a move, if the round can afford it, for enough to take the lead and then for more.
    fn challenge(
        &mut self,
        candidate: &Candidate,
        round: f32,
        held: &mut Standing,
    ) -> Result<(), Exhausted> {
        let (root, effort) = (&self.tree[self.root], effort_in(round));
        let mut target = held.bar_for(candidate).max(if held.edge().is_some() {
            -MATE
        } else {
            root.material + 1
        });
        let discounted = Candidate { cost: candidate.cost * CHALLENGERS_FACTOR, ..*candidate };
        let price = effort
            .for_attack(&discounted, target - root.material, false)
            .or(root.is_check.then_some(round));
        while let Some(after) = price.map(|price| effort.after(price)).filter(|_| target < MATE) {
            let (value, is_leader) = (
                self.try_root_move(candidate.edge, target, after)?,
                held.edge() == Some(candidate.edge),
            );
            if value < target {
                if !is_leader {
                    self.repair(candidate);
                }
                break;
            }
            let proved = if value::is_mate(value) && value > 0 { value } else { target };
            *held = Standing {
                since: if is_leader { held.since } else { round },
                ..Standing::new(proved, candidate, after, round)
            };
            target = value.max(value::next_above(proved));
        }
        Ok(())
    }

    pub(super) fn try_root_move(
        &mut self,
        edge: usize,
        target: Value,
        after: Effort,
    ) -> Result<Value, Exhausted> {
        let root = self.root;
        self.on_path(root, |explorer| explorer.try_edge(root, edge, target, after))
    }
}

//! The rounds at the root. In each, with a little more effort than in the last, the best move so
//! far must hold its value and the others may challenge it.

use stratagem_core::Exhausted;

use super::tree::{Candidate, Choice, Effort};
use super::value::{self, LIKELY_MATE, MATE, Value};
use super::{Explorer, tune};

/// No position needs more bits of effort than this.
pub(super) const GREATEST_EFFORT: f32 = 40.0;

const PROOF_ATTEMPTS: usize = 6;

/// The best that the root is known to reach.
#[derive(Debug, Clone, Copy)]
pub(super) struct Standing {
    pub value: Value,
    pub choice: Choice,
    /// How unlikely the ranking found the move, in bits.
    cost: f32,
    /// The round in which it took the lead, and the last in which it was checked.
    since: f32,
    checked: f32,
    /// It has failed to hold its value, and the budget ran out before another was found.
    pub is_shaken: bool,
}

/// What a value is worth to the player. Near equality each pawn decides more than far from it.
fn utility(value: Value) -> f32 {
    let pawns = value as f32;
    pawns * tune(20, 0.3) + tune(21, 3.0) * ((pawns - 1.0) / 4.0).tanh()
}

impl Standing {
    /// The explorer counts only material, so the ranking's doubt about a move counts against it.
    fn merit(&self) -> f32 {
        utility(self.value) - tune(22, 0.15) * self.cost
    }

    /// The least value with which a move of some cost would take the lead.
    fn to_beat(&self, cost: f32) -> Value {
        if self.value >= LIKELY_MATE {
            return value::next_above(self.value);
        }
        let leads = |&value: &Value| Standing { value, cost, ..*self }.merit() > self.merit();
        (self.value..self.value + 40).find(leads).unwrap_or(LIKELY_MATE)
    }

    fn edge(&self) -> Option<usize> {
        if let Choice::Edge(edge, _) = self.choice { Some(edge) } else { None }
    }
}

/// How far the hunt for a mate has gone.
struct Hunt {
    effort: f32,
    nodes: u64,
}

fn effort_in(round: f32) -> Effort {
    Effort { mover: round, opponent: (round * tune(13, 0.45)).min(tune(23, 40.0)) }
}

impl Explorer<'_> {
    pub(super) fn deepen(&mut self, standing: &mut Option<Standing>) -> Result<(), Exhausted> {
        let (mut round, mut hunt) = (tune(14, 2.0), Hunt { effort: 1.0, nodes: 0 });
        while round <= GREATEST_EFFORT && !standing.is_some_and(|standing| self.is_clear(standing))
        {
            match standing {
                Some(held) if held.value > self.tree[self.root].material => {
                    self.confirm(round, standing)?
                }
                Some(held) if round > tune(24, 6.0) || round < held.checked + 2.0 => {}
                _ => self.keep_material(round, standing)?,
            }
            self.challenge(round, standing)?;
            self.round = round;
            self.hunt(&mut hunt, standing)?;
            round += tune(15, 1.0);
        }
        Ok(())
    }

    /// A mate ends the work, and so does a winning gain by a likely move that has stood a while.
    fn is_clear(&self, standing: Standing) -> bool {
        let is_winning = standing.value >= (self.tree[self.root].material + 2).max(2)
            && standing.value < LIKELY_MATE;
        let has_stood = self.round >= tune(16, 7.0) + tune(25, 3.0) * standing.cost
            && self.round - standing.since >= tune(17, 3.0);
        (value::is_mate(standing.value) && standing.value > 0) || (is_winning && has_stood)
    }

    /// The attacks and parries of the root, likeliest first.
    fn candidates(&mut self) -> Vec<Candidate> {
        let mut candidates = self.attacks(self.root);
        let parries = self.tree[self.root].parries.iter().flat_map(|(_, parries)| parries);
        let parries = parries.map(|parry| Candidate {
            cost: parry.cost + tune(26, 2.5),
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
    fn keep_material(
        &mut self,
        round: f32,
        standing: &mut Option<Standing>,
    ) -> Result<(), Exhausted> {
        let root = self.root;
        let effort = Effort { mover: round, opponent: round * tune(27, 0.7) };
        let mut target = self.tree[root].material;
        loop {
            let value = self.reach(root, target, effort)?;
            if let Some((choice, _)) = self.tree[root].best.filter(|_| value >= target) {
                let mut kept = Standing {
                    value: target,
                    choice,
                    cost: tune(28, 3.0),
                    since: round,
                    checked: round,
                    is_shaken: false,
                };
                let known = self
                    .candidates()
                    .into_iter()
                    .find(|candidate| Some(candidate.edge) == kept.edge());
                kept.cost = known.map_or(kept.cost, |candidate| candidate.cost);
                *standing = Some(kept);
                return Ok(());
            } else if target <= -MATE {
                return Ok(());
            }
            target = value.min(target - 1);
        }
    }

    /// Checks that the leader holds its value against a stronger defence.
    fn confirm(&mut self, round: f32, standing: &mut Option<Standing>) -> Result<(), Exhausted> {
        let Some((held, edge)) =
            standing.as_mut().and_then(|held| held.edge().map(|edge| (held, edge)))
        else {
            return Ok(());
        };
        if round < held.checked + tune(29, 1.0) {
            return Ok(());
        }
        let after = effort_in(round).after(held.cost * tune(30, 0.5));
        while held.value > self.tree[self.root].material {
            let value = self.try_root_move(edge, held.value, after)?;
            if value >= held.value {
                *held = Standing {
                    choice: Choice::Edge(edge, after),
                    checked: round,
                    is_shaken: false,
                    ..*held
                };
                return Ok(());
            }
            *held = Standing { value, since: round, is_shaken: true, ..*held };
        }
        self.keep_material(round.min(tune(24, 6.0)), standing)
    }

    /// Asks each move that the round can afford for enough to take the lead, and the leader for more.
    fn challenge(&mut self, round: f32, standing: &mut Option<Standing>) -> Result<(), Exhausted> {
        let (root, effort) = (self.root, effort_in(round));
        let (material, is_check) = (self.tree[root].material, self.tree[root].is_check);
        for candidate in self.candidates() {
            let Some(mut held) = *standing else { break };
            let is_leader = held.edge() == Some(candidate.edge);
            let mut target = if is_leader {
                value::next_above(held.value)
            } else {
                held.to_beat(candidate.cost)
            };
            target = target.max(if held.edge().is_some() { -MATE } else { material + 1 });
            let candidate = Candidate { cost: candidate.cost * tune(31, 0.7), ..candidate };
            let price = self
                .price(root, &candidate, target - material, effort)
                .or(is_check.then_some(round));
            while let Some(after) = price.map(|price| effort.after(price)).filter(|_| target < MATE)
            {
                let value = self.try_root_move(candidate.edge, target, after)?;
                if value < target {
                    if !is_leader && held.edge() != Some(candidate.edge) {
                        self.repair(&Candidate {
                            cost: candidate.cost / tune(31, 0.7),
                            ..candidate
                        });
                    }
                    break;
                }
                let since = if is_leader { held.since } else { round };
                let (choice, cost) =
                    (Choice::Edge(candidate.edge, after), candidate.cost / tune(31, 0.7));
                let proved = if value::is_mate(value) && value > 0 { value } else { target };
                held = Standing {
                    value: proved,
                    choice,
                    cost,
                    since,
                    checked: round,
                    is_shaken: false,
                };
                *standing = Some(held);
                target = value.max(value::next_above(proved));
            }
        }
        Ok(())
    }

    /// Asks for mate outright, on a share of the nodes. A king with few replies can be chased much
    /// further than the rounds would go.
    fn hunt(&mut self, hunt: &mut Hunt, standing: &mut Option<Standing>) -> Result<(), Exhausted> {
        let is_open =
            |standing: &Option<Standing>| standing.is_none_or(|held| held.value < LIKELY_MATE);
        while is_open(standing)
            && hunt.effort < GREATEST_EFFORT
            && (hunt.nodes as f32) < tune(43, 0.25) * self.budget.spent() as f32
        {
            let (before, effort) =
                (self.budget.spent(), Effort { mover: hunt.effort, opponent: tune(44, 2.0) });
            for candidate in self.attacks(self.root) {
                let Some(after) = self
                    .hunting_price(self.root, &candidate, effort)
                    .map(|price| effort.after(price))
                else {
                    continue;
                };
                if let Some((value, after)) = self.prove_mate(candidate.edge, after)? {
                    let (choice, round) = (Choice::Edge(candidate.edge, after), self.round);
                    *standing = Some(Standing {
                        value,
                        choice,
                        cost: candidate.cost,
                        since: round,
                        checked: round,
                        is_shaken: false,
                    });
                    return Ok(());
                }
            }
            *hunt = Hunt {
                effort: hunt.effort + tune(45, 0.5),
                nodes: hunt.nodes + self.budget.spent() - before,
            };
        }
        Ok(())
    }

    /// A move that mates against the likely defences earns more effort for answering the rest.
    fn prove_mate(
        &mut self,
        edge: usize,
        mut after: Effort,
    ) -> Result<Option<(Value, Effort)>, Exhausted> {
        for _ in 0..PROOF_ATTEMPTS {
            if self.try_root_move(edge, LIKELY_MATE, after)? < LIKELY_MATE {
                break;
            }
            let value = self.try_root_move(edge, value::next_above(LIKELY_MATE), after)?;
            if value::is_mate(value) && value > 0 {
                return Ok(Some((value, after)));
            }
            after.opponent += tune(52, 1.5);
        }
        Ok(None)
    }

    pub(super) fn try_root_move(
        &mut self,
        edge: usize,
        target: Value,
        after: Effort,
    ) -> Result<Value, Exhausted> {
        let root = self.root;
        let value = self.on_path(root, |explorer| explorer.try_edge(root, edge, target, after))?;
        if tune(0, 0.0) > 0.0 {
            let n = &self.tree[root];
            eprintln!(
                "DBG {:.1}/{:.1} {} target {target} (mat {}) -> {value} nodes {}",
                after.opponent,
                after.mover,
                stratagem_core::notation::san(n.position.chess(), n.edges[edge].chosen),
                n.material,
                self.budget.spent()
            );
        } // DBG
        Ok(value)
    }
}

//! What the explorer finds at the root: the move to play, its line, and the threat.

use shakmaty::Move;
use stratagem_core::{Budget, Exhausted};
use stratagem_rules::pattern::Frame;

use super::calm;
use super::effort::Effort;
use super::rounds::{GREATEST_EFFORT, Progress, Standing};
use super::tree::{Choice, NodeId};
use super::value::{self, MATE, Value};

use super::{Explorer, Forecast, Line};
use crate::plan::Table;
use crate::rules::Purpose;

/// The share of the budget for finding the move. The rest checks a quiet move and draws the lines.
const FINDING_PERCENT: u32 = 88;
const CALM_FINDING_PERCENT: u32 = 95;
const MOST_TELLING_NODES: u64 = 400;
const THREAT_PERCENT: u32 = 8;
const SETTLING_PERCENT: u32 = 60;
/// A move is likely if it costs at most this many bits.
const LIKELY_COST: f32 = 3.0;
/// The effort with which quiet and tempting moves are checked, and the threat is worked out.
pub(super) const GLANCE: Effort = Effort { mover: 3.0, opponent: 3.0 };

/// The efforts after a move that the weighing chose: the opponent's, and ours.
const SECOND_LOOK: Effort = Effort { mover: 3.0, opponent: 5.0 };
/// The promise that the weighing must find above the rounds' leader, and above one who has won
/// material in the sharpest of positions.
const LEADERS_HEAD_START: f32 = 0.05;
const WINNERS_HEAD_START: f32 = 0.5;

/// Why a move was chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Footing {
    /// It did best of the moves that were tried.
    Plan,
    /// No win is proved, and its line has the best outlook.
    Weighed,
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
    /// What the weighing expects after the move, where it ran.
    pub forecast: Option<Forecast>,
}

impl Explorer<'_> {
    /// Finds the move to play. The position must have a legal move.
    pub(crate) fn find(&mut self) -> Findings {
        let threat = self.threat();
        let chance = self.chance_of_combination();
        let (standing, forecast) = self
            .within(self.finding_share(calm::is_peaceful(chance)), |explorer| {
                explorer.deliberate(chance)
            });
        let leader = standing.and_then(|held| held.edge());
        if let Some(held @ Standing { choice: Choice::Edge(edge, after), .. }) = standing
            && forecast.as_ref().is_none_or(|forecast| forecast.edge == edge)
        {
            let line = self
                .trusted_value(held, edge, after)
                .map(|value| self.line_from(edge, value, after));
            let chosen = self.tree[self.root].edges[edge].chosen;
            return Findings { footing: Footing::Plan, chosen, line, threat, forecast };
        }
        let value = standing.map(|standing| standing.value);
        let Some(forecast) = forecast else { return self.quiet_move(value, threat) };
        // A script's quiet plan comes before the weighing, if it is safe.
        let has_quiet_plan = self.quiet_order(self.root).iter().any(|&(_, is_planned)| is_planned);
        (leader.is_none() && has_quiet_plan)
            .then(|| self.quiet_move(value, threat.clone()))
            .filter(|quiet| quiet.footing == Footing::Plan && quiet.line.is_none())
            .unwrap_or_else(|| self.weighed_move(forecast, threat))
    }

    /// The rounds, and unless they end in a clear win, the weighing. Both end by running out.
    fn deliberate(&mut self, chance_of_combination: f32) -> (Option<Standing>, Option<Forecast>) {
        let sharpness = self.measure(self.root, self.book.sharpness.as_ref());
        self.allowance = self.budget.remaining();
        let standing =
            self.prove(sharpness.unsigned_abs(), calm::first_look(chance_of_combination));
        if standing.is_some_and(|held| self.is_clear(held)) {
            return (standing, None);
        }
        let material = self.tree[self.root].material;
        self.settle_calm(if self.shows_a_gain(standing) { 1.0 } else { chance_of_combination });
        let _ = self.weigh();
        let favourite = standing.and_then(|held| {
            let is_winning = !held.is_shaken
                && ((material + 2).max(1)..value::LIKELY_MATE).contains(&held.value);
            let for_win = WINNERS_HEAD_START * (sharpness as f32 / 100.0).powi(2);
            Some((
                held.edge()?,
                LEADERS_HEAD_START * (1.0 - self.calm).powi(2)
                    + if is_winning { for_win } else { 0.0 },
            ))
        });
        (standing, self.forecast(favourite))
    }

    /// Runs the rounds on a share of the nodes, or on the first part of it if they find nothing there.
    fn prove(&mut self, percent: u32, first_look: u32) -> Option<Standing> {
        let (mut standing, mut progress) = (None, Progress::default());
        self.within(self.budget.share(percent), |explorer| {
            let mut deepen =
                |explorer: &mut Self, standing: &mut _| explorer.deepen(standing, &mut progress);
            let share = explorer.budget.share(first_look);
            let is_cut_short =
                explorer.within(share, |explorer| deepen(explorer, &mut standing)).is_err();
            if is_cut_short && explorer.shows_a_gain(standing) {
                let _ = deepen(explorer, &mut standing);
            }
        });
        standing
    }

    fn shows_a_gain(&self, standing: Option<Standing>) -> bool {
        standing.is_some_and(|held| held.value > self.tree[self.root].material)
    }

    /// A move that the weighing found may turn out to win by force, now that it is asked about.
    fn weighed_move(&mut self, forecast: Forecast, threat: Option<Line>) -> Findings {
        let (edge, material) = (forecast.edge, self.tree[self.root].material);
        let settle =
            |explorer: &mut Self| explorer.value_of(edge, Some(material + 2), SECOND_LOOK).ok();
        let value = self.within(self.budget.share(SETTLING_PERCENT), settle);
        // One pawn is within the explorer's error.
        let line = value
            .filter(|&value| value != material + 1)
            .map(|value| self.line_from(edge, value, SECOND_LOOK));
        let footing = if value.is_some_and(|value| value > material + 1) {
            Footing::Plan
        } else {
            Footing::Weighed
        };
        let chosen = self.tree[self.root].edges[edge].chosen;
        Findings { footing, chosen, line, threat, forecast: Some(forecast) }
    }

    /// The part of the budget for finding the move. Telling it needs no more with a larger budget.
    fn finding_share(&self, is_peaceful: bool) -> Budget {
        let share =
            self.budget.share(if is_peaceful { CALM_FINDING_PERCENT } else { FINDING_PERCENT });
        let nodes =
            share.remaining().max(self.budget.remaining().saturating_sub(MOST_TELLING_NODES));
        Budget::new(Some(nodes), share.deadline(), share.stop().clone())
    }

    /// What the leader can be said to be worth, if anything.
    fn trusted_value(&mut self, held: Standing, edge: usize, after: Effort) -> Option<Value> {
        // A shaken move is worth no more than the stronger defence left it, if it holds even that.
        let settle = |explorer: &mut Self| {
            Some(explorer.value_of(edge, Some(held.value), after).ok()?.min(held.value))
        };
        let value = if held.is_shaken {
            self.within(self.budget.share(SETTLING_PERCENT), settle)?
        } else {
            held.value
        };
        // One pawn is within the explorer's error, unless a likely move has kept it for two rounds.
        let is_firm = held.cost <= LIKELY_COST && held.checked > held.since && !held.is_shaken;
        (is_firm || value != self.tree[self.root].material + 1).then_some(value)
    }

    /// Works out what a given move leads to.
    pub(crate) fn examine(&mut self, chosen: Move) -> Findings {
        let threat = self.threat();
        self.attacks(self.root);
        let edge = self.tree[self.root].edge_for(chosen);
        let mut settled = None;
        let _ = self.within(self.finding_share(false), |explorer| {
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
        Findings { footing: Footing::Asked, chosen, line, threat, forecast: None }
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
        let guess = guess.unwrap_or(self.tree[self.root].material);
        self.settle(guess, |explorer, target| explorer.try_root_move(edge, target, after))
    }

    fn assess(&mut self, edge: usize, after: Effort) -> Option<Line> {
        let value = self.value_of(edge, None, after).ok()?;
        Some(self.line_from(edge, value, after))
    }

    /// The moves of the root that the ranking takes seriously, likeliest first.
    pub(crate) fn likely_moves(&mut self, highest_cost: f32) -> Vec<Move> {
        let likely =
            self.attacks(self.root).into_iter().filter(|attack| attack.cost <= highest_cost);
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
        self.within(self.budget.share(THREAT_PERCENT), Self::line_after_pass)
    }

    fn line_after_pass(&mut self) -> Option<Line> {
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
    fn quiet_move(&mut self, value: Option<Value>, threat: Option<Line>) -> Findings {
        let root = self.root;
        let target = value.unwrap_or(MATE).min(self.tree[root].material);
        let mut ordered = self.quiet_order(root);
        // After the quiet plans come the goal player's move, and the attacks that are likely enough.
        let likely = self.likely_moves(LIKELY_COST);
        let place =
            |chosen| likely.iter().position(|&other| other == chosen).unwrap_or(likely.len());
        let goal = self.goal_move();
        ordered.sort_by_key(|&(chosen, is_planned)| {
            (!is_planned, Some(chosen) != goal, place(chosen))
        });
        for &(chosen, is_planned) in &ordered {
            let edge = self.tree[root].edge_for(chosen);
            self.tree[root].edges[edge].is_proposed |= is_planned;
            let footing = match self.try_root_move(edge, target, GLANCE) {
                Ok(value) if value < target => continue,
                // Where the threat cannot be met, no move is safe.
                Ok(value) if value < self.tree[root].material => {
                    return self.least_evil(chosen, threat);
                }
                Ok(_) if is_planned => Footing::Plan,
                Ok(_) => Footing::Safe,
                Err(Exhausted) => Footing::Unchecked,
            };
            return Findings { footing, chosen, line: None, threat, forecast: None };
        }
        // Every move loses something, so the one that loses least is played.
        let least = self.tree[root].edges.iter().rev().max_by_key(|edge| edge.value);
        self.least_evil(least.map_or(ordered[0].0, |edge| edge.chosen), threat)
    }

    fn least_evil(&mut self, chosen: Move, threat: Option<Line>) -> Findings {
        Findings {
            footing: Footing::Plan,
            chosen,
            line: self.glance_at(chosen),
            threat,
            forecast: None,
        }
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

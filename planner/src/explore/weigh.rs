//! Where no win is clear, moves are weighed instead of proved. The most promising line is
//! lengthened by one position at a time, and each new position is judged by the outlook.

use shakmaty::Move;
use slotmap::SecondaryMap;
use stratagem_core::Exhausted;
use stratagem_core::exchange::immediate_gain;

use super::strategy::add_chance;
use super::temper::Temper;
use super::tree::{DEEPEST_PLY, NodeId};
use super::{Explorer, Line, Ply};
use crate::rank::Occasion;

/// Positions that the rounds have made cost no node, but time, so the visits are limited too.
const VISITS_PER_NODE: u64 = 2;
/// A position's own outlook counts as so many visits, beside the chance of its untried moves.
const OUTLOOKS_VOTE: f32 = 0.3;
/// A line is told as far as its moves were visited this often, up to so many plies.
const VISITS_TO_TELL: u32 = 6;
const LONGEST_FORECAST: usize = 7;

/// From -1 for a loss to 1 for a win, for the side to move.
pub(super) type Promise = f32;

/// What the weighing expects. Nothing in it is proved.
#[derive(Debug, Clone)]
pub(crate) struct Forecast {
    pub(super) edge: usize,
    pub promise: Promise,
    pub line: Line,
}

/// A proposed move, and what has come of it so far.
#[derive(Debug, Clone, Copy)]
struct Trial {
    edge: usize,
    chance: f32,
    visits: u32,
    promise: Promise,
}

impl Trial {
    /// The promise, less a doubt that shrinks with the visits. An untried move has the least.
    fn merit(&self, temper: &Temper) -> f32 {
        self.promise - temper.doubt_of_the_seldom_tried / (self.visits as f32).sqrt()
            + temper.faith_in_chances * self.chance.max(f32::MIN_POSITIVE).ln()
    }
}

#[derive(Debug)]
pub(super) struct Weighing {
    outlook: Promise,
    trials: Vec<Trial>,
    /// Whether the rules have been asked for the trials, which waits for the second visit.
    is_opened: bool,
}

pub(super) type Weighings = SecondaryMap<NodeId, Weighing>;

impl Weighing {
    fn tried(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| trial.visits > 0)
    }

    fn tried_chance(&self) -> f32 {
        self.tried().map(|trial| trial.chance).sum()
    }

    /// Leans to the best move, but not wholly: it may only seem best. Until the likely moves have
    /// been tried, the outlook stands in for them.
    fn promise(&self, temper: &Temper) -> Promise {
        let own = (OUTLOOKS_VOTE + 1.0 - self.tried_chance(), self.outlook);
        let votes = self.tried().map(|trial| (trial.visits as f32, trial.promise)).chain([own]);
        let (sum, total) = votes.fold((0.0, 0.0), |(sum, total), (weight, promise)| {
            let weight = weight * (temper.leaning * promise).exp();
            (sum + weight * promise, total + weight)
        });
        sum / total
    }

    /// The index of the move with the most promise, once the hope in a seldom tried one is added.
    fn next_trial(&self, temper: &Temper, curiosity: f32) -> Option<usize> {
        let visits = self.tried().map(|trial| trial.visits).sum::<u32>() as f32;
        let untried =
            self.promise(temper) - temper.doubt_of_the_untried * self.tried_chance().sqrt();
        let hopes = self.trials.iter().map(|trial| {
            let promise = if trial.visits > 0 { trial.promise } else { untried };
            promise + curiosity * (visits + 1.0).sqrt() * trial.chance / (1 + trial.visits) as f32
        });
        hopes.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The best move that has been tried often enough to be believed. One may have a head start.
    fn leader(&self, favourite: Option<(usize, Promise)>, temper: &Temper) -> Option<&Trial> {
        let merit = |trial: &Trial| {
            let head_start =
                favourite.filter(|(edge, _)| *edge == trial.edge).map(|(_, start)| start);
            trial.merit(temper) + head_start.unwrap_or(0.0)
        };
        self.tried().max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }
}

impl Explorer<'_> {
    /// Weighs the root's moves until the budget is spent.
    pub(super) fn weigh(&mut self) -> Result<(), Exhausted> {
        for _ in 0..VISITS_PER_NODE * self.budget.remaining() {
            if self.budget.is_out_of_time() {
                return Err(Exhausted);
            }
            self.lengthen(self.root)?;
        }
        Ok(())
    }

    /// Adds one position to the most promising line from a node, and returns the node's promise.
    fn lengthen(&mut self, id: NodeId) -> Result<Promise, Exhausted> {
        if let Some(promise) = self.first_impression(id) {
            return Ok(promise);
        }
        if !std::mem::replace(&mut self.weighings[id].is_opened, true) {
            self.weighings[id].trials = self.trials(id);
        }
        if let Some(index) =
            self.weighings[id].next_trial(&self.temper, self.by_depth(self.temper.curiosity))
        {
            let child = self.child(id, self.weighings[id].trials[index].edge)?;
            let promise = -self.on_path(id, |explorer| explorer.lengthen(child))?;
            let trial = &mut self.weighings[id].trials[index];
            (trial.visits, trial.promise) = (trial.visits + 1, promise);
        }
        Ok(self.weighings[id].promise(&self.temper))
    }

    /// The promise of a node at which the line ends: one that is decided, or new and not forced.
    fn first_impression(&mut self, id: NodeId) -> Option<Promise> {
        let (node, ply) = (&self.tree[id], self.ply());
        if ply > 0 && self.path.contains(&node.position.key()) {
            return Some(0.0);
        } else if let Some(value) = node.ending.or(node.proof).filter(|_| ply > 0) {
            return Some(value.signum() as Promise);
        }
        let is_new = !self.weighings.contains_key(id);
        if is_new {
            let odds = self.odds(id);
            self.weighings.insert(
                id,
                Weighing { outlook: (odds / 2.0).tanh(), trials: Vec::new(), is_opened: false },
            );
        }
        // The balance cannot judge a check.
        let is_forced =
            self.tree[id].legal_count <= 1 || (self.tree[id].is_check && self.is_calm());
        ((is_new && !is_forced) || ply >= DEEPEST_PLY)
            .then(|| self.weighings[id].promise(&self.temper))
    }

    fn by_depth(&self, pair: [f32; 2]) -> f32 {
        pair[self.ply().min(1)]
    }

    fn trials(&mut self, id: NodeId) -> Vec<Trial> {
        let (candidates, trust) = (
            self.ranked(id, Occasion::Manoeuvre, None),
            self.by_depth(self.temper.trust_in_ranking),
        );
        let mut chances: Vec<(usize, f32)> =
            candidates.iter().map(|candidate| (candidate.edge, (-candidate.cost).exp2())).collect();
        if id == self.root {
            self.add_strategy(&mut chances);
        }
        chances.iter_mut().for_each(|(_, chance)| *chance = chance.powf(trust));
        if let Some(edge) = self.tree[id].best_edge() {
            add_chance(&mut chances, edge, self.by_depth(self.temper.chance_for_success));
        }
        let total = chances.iter().map(|(_, chance)| chance).sum::<f32>().max(f32::MIN_POSITIVE);
        chances
            .into_iter()
            .map(|(edge, chance)| Trial { edge, chance: chance / total, visits: 0, promise: 0.0 })
            .collect()
    }

    /// The moves of the root from the best: those that were weighed, and then the rest by their chances.
    pub(crate) fn weighed_order(&mut self) -> Vec<Move> {
        let weighed = self.weighings.get(self.root).filter(|weighing| weighing.is_opened);
        let mut trials = weighed
            .map(|weighing| weighing.trials.clone())
            .unwrap_or_else(|| self.trials(self.root));
        let temper = &self.temper;
        trials.sort_by(|a, b| {
            b.merit(temper).total_cmp(&a.merit(temper)).then(b.chance.total_cmp(&a.chance))
        });
        trials.iter().map(|trial| self.tree[self.root].edges[trial.edge].chosen).collect()
    }

    /// The move that weighed most, with its line. The rounds' favourite has a head start.
    pub(super) fn forecast(&self, favourite: Option<(usize, Promise)>) -> Option<Forecast> {
        let first = self.weighings.get(self.root)?.leader(favourite, &self.temper)?;
        let mut line = Line { value: self.tree[self.root].material, plies: Vec::new() };
        let mut next = self.ply_along(self.root, first.edge);
        while let Some(ply) = next {
            line.plies.push(ply);
            next = self.expected_after(&line.plies);
        }
        line.value += line.gain();
        Some(Forecast { edge: first.edge, promise: first.promise, line })
    }

    /// The next ply of a line, if it is worth telling. An exchange that has begun is told further.
    fn expected_after(&self, plies: &[Ply]) -> Option<Ply> {
        let end = Some(plies.last()?.to).filter(|&end| plies.iter().all(|ply| ply.from != end))?;
        let trial = self.weighings.get(end)?.leader(None, &Temper::of(0.0))?;
        self.ply_along(end, trial.edge).filter(|ply| match immediate_gain(ply.chosen) {
            0 => plies.len() < LONGEST_FORECAST && trial.visits >= VISITS_TO_TELL,
            _ => plies.len() < LONGEST_FORECAST + 2,
        })
    }

    /// How often the weighing tried a move of the root, if it was proposed for it.
    pub(super) fn visits_of(&self, edge: usize) -> Option<u32> {
        let trials = &self.weighings.get(self.root)?.trials;
        trials.iter().find(|trial| trial.edge == edge).map(|trial| trial.visits)
    }

    /// The moves that would be weighed at the root, each with its chance of being right.
    pub fn manoeuvres(&mut self) -> Vec<(Move, f32)> {
        let trials = self.trials(self.root);
        trials
            .iter()
            .map(|trial| (self.tree[self.root].edges[trial.edge].chosen, trial.chance))
            .collect()
    }
}

//! Which of a side's plans are tried, and which of those that stand are told.

use std::cmp::Reverse;

use shakmaty::Role;
use stratagem_rules::Words;
use stratagem_search::Score;

use super::manoeuvre::LineReader;
use super::prospect::{Prospect, endorsement};
use super::sight::{Candidate, Sight, Way};
use super::trial::{self, Trial};
use super::{Leg, Purpose, TriedPlan, advice, manoeuvre, ways};
use crate::evidence::{Allowance, Look};
use crate::reasons::Reasoner;

const MOST_TRIED: usize = 9;
/// For the first plan, the second and the third. A structure's plan needs no more than the second.
const LEAST_WEIGHTS: [i32; 3] = [26, 40, 72];
/// For each point of chances that the first move loses, and for a key that is too early.
const LOSS_WEIGHT: f64 = -4.0;
const SETBACK_WEIGHT: i32 = -12;
/// In points: what the first move may lose where no good line makes the key move, with a structure and without.
const UNENDORSED_LOSS: [f64; 2] = [4.0, 2.5];
/// The same where one does, for a plan with no structure.
const ENDORSED_LOSS: f64 = 3.0;
/// The same by a longer search, which gets such a part of what is left of the budget.
const CONFIRMED_LOSS: [f64; 2] = [5.0, 2.5];
const CONFIRMATION_PART: u32 = 10;
/// The weight that a plan needs with neither a structure nor an endorsement.
const LEAST_UNENDORSED_WEIGHT: i32 = 52;
/// For a plan that begins with the best move.
const BEST_MOVE_WEIGHT: i32 = 22;
/// A side is given so many plans, wherever as many stand.
const USUAL_PLANS: usize = 2;
/// With no more pieces, an ending is a matter of theory.
const ELEMENTARY: usize = 5;

pub(super) struct PlanChooser<'c, 'a, 'e> {
    pub reasoner: &'c mut Reasoner<'a, 'e>,
    pub sight: &'c Sight<'a>,
    /// Of both sides, and of this one.
    pub prospects: &'c [Prospect],
    pub own: &'c Prospect,
}

struct Tried<'a> {
    candidate: Candidate<'a>,
    trial: Trial,
    weight: i32,
}

impl<'a> PlanChooser<'_, 'a, '_> {
    /// The best first.
    pub fn plans(&mut self) -> Vec<TriedPlan> {
        let (mut tried, mut least) = (self.tried(), LEAST_WEIGHTS.iter().peekable());
        tried.sort_by_key(|it| Reverse(it.weight));
        let is_weighty = |it: &Tried, least: i32| {
            it.weight >= it.candidate.structure.map_or(least, |_| least.min(LEAST_WEIGHTS[1]))
        };
        tried.retain(|it| {
            least.next_if(|&&least| is_weighty(it, least) && self.is_confirmed(it)).is_some()
        });
        // Where theory has a method, lesser ideas only distract from it.
        let has_method = tried.first().is_some_and(|it| it.candidate.plan.result.is_some());
        tried.truncate(if has_method { 1 } else { usize::MAX });
        let mut plans: Vec<_> =
            tried.into_iter().map(|it| self.told(&it.candidate, it.trial)).collect();
        let is_to_move = self.own.start.turn() == self.sight.tables.turn;
        let advised = is_to_move
            .then(|| advice::as_plan(self.reasoner, &self.own.start, self.own.best()))
            .flatten();
        let has_advice = advised.is_some();
        plans.splice(
            0..0,
            advised.filter(|own| plans.iter().all(|it| it.trial.line[0] != own.trial.line[0])),
        );
        if !has_advice && !has_method && self.own.start.board().occupied().count() > ELEMENTARY {
            self.fill_gaps(&mut plans, is_to_move);
        }
        plans.truncate(LEAST_WEIGHTS.len());
        plans
    }

    /// A trial's searches are short, so a first move that begins none of the best lines gets a longer one.
    fn is_confirmed(&mut self, Tried { candidate, trial, .. }: &Tried) -> bool {
        let (first, evidence) = (trial.line[0], &mut *self.reasoner.evidence);
        if candidate.plan.result.is_some() || self.own.lines.iter().any(|it| it.line[0] == first) {
            return true;
        }
        let short = evidence.allow(Allowance::part_of(&evidence.budget, CONFIRMATION_PART));
        let reply = evidence.best(&trial.start.play(first));
        evidence.allow(short);
        let most = CONFIRMED_LOSS[usize::from(candidate.structure.is_none_or(|it| it.is_ending()))];
        reply.is_none_or(|it| trial::loss(self.own.best(), &it.after(first)) <= most)
    }

    /// Adds what the best lines do and no plan has, and then lighter plans that stand their trial.
    fn fill_gaps(&mut self, plans: &mut Vec<TriedPlan>, is_to_move: bool) {
        let reader = LineReader {
            reasoner: self.reasoner,
            board: &self.sight.tables.board,
            prospects: self.prospects,
        };
        let best = self.own.best().line[0];
        let leads =
            |it: &TriedPlan| it.trial.begins_at_once && it.trial.line[0] == best && is_to_move;
        for own in reader.plans(self.own) {
            let is_needed = plans.len() < USUAL_PLANS || leads(&own) && !plans.iter().any(leads);
            if is_needed && is_new(plans, &own.theme, &own.trial.way) {
                // A structure's plan says more than one move can.
                let after_structures = plans
                    .iter()
                    .take_while(|it| it.structure.is_some() && it.trial.begins_at_once)
                    .count();
                plans.insert(if leads(&own) { after_structures } else { plans.len() }, own);
            }
        }
        self.add_light_plans(plans);
        let first =
            is_to_move.then(|| manoeuvre::pressing(self.reasoner, self.own, plans)).flatten();
        plans.splice(0..0, first);
    }

    /// Those that no good line plays, and that were too light to be tried at first.
    fn add_light_plans(&mut self, plans: &mut Vec<TriedPlan>) {
        let side = self.own.start.turn();
        let is_light = |it: &Candidate| {
            it.structure.is_none()
                && it.weight < LEAST_UNENDORSED_WEIGHT
                && it.ways.iter().all(|way| endorsement(self.prospects, side, way) == 0)
        };
        let light =
            self.sight.candidates(side, |_| true).into_iter().filter(is_light).take(MOST_TRIED / 2);
        for mut candidate in light.collect::<Vec<_>>() {
            candidate.ways.retain(|way| is_new(plans, &candidate.plan.theme, way));
            if plans.len() >= USUAL_PLANS || candidate.ways.is_empty() {
                continue;
            }
            let trial =
                self.trial(&candidate).filter(|it| stands(&candidate, it, self.own.best(), false));
            let tried = trial
                .map(|trial| Tried { candidate, trial, weight: 0 })
                .filter(|it| self.is_confirmed(it));
            plans.extend(tried.map(|it| self.told(&it.candidate, it.trial)));
        }
    }

    /// The likeliest plans that stand their trial and differ from each other.
    fn tried(&mut self) -> Vec<Tried<'a>> {
        let (mut tried, mut tries) = (Vec::<Tried>::new(), 0..MOST_TRIED);
        for (mut candidate, endorsed) in self.candidates() {
            let theme = &candidate.plan.theme;
            let differs = |way: &Way| {
                tried
                    .iter()
                    .all(|it| it.candidate.plan.theme != *theme && !overlap(way, &it.trial.way))
            };
            candidate.ways.retain(differs);
            if candidate.ways.is_empty() || tries.next().is_none() {
                continue;
            }
            let trial = self.trial(&candidate);
            if let Some(trial) =
                trial.filter(|it| stands(&candidate, it, self.own.best(), endorsed > 0))
            {
                let faults = (LOSS_WEIGHT * trial.loss.max(0.0)) as i32
                    + trial
                        .setback
                        .as_ref()
                        .map_or(0, |it| SETBACK_WEIGHT * if it.ply == 0 { 2 } else { 1 });
                let leads = trial.begins_at_once && trial.line[0] == self.own.best().line[0];
                tried.push(Tried {
                    weight: candidate.weight
                        + endorsed
                        + faults
                        + i32::from(leads) * BEST_MOVE_WEIGHT,
                    candidate,
                    trial,
                });
            }
        }
        tried
    }

    fn trial(&mut self, Candidate { plan, ways, .. }: &Candidate) -> Option<Trial> {
        let (start, evidence) = (&self.own.start, &mut *self.reasoner.evidence);
        // Search misjudges what theory has settled, so a technique only has to keep the result.
        let is_settled = plan.result.is_some_and(|it| trial::bears_out(self.own.best().score, it));
        let own =
            is_settled.then(|| evidence.best_of(start, &trial::first_moves(start, ways))).flatten();
        trial::run(evidence, start, own.as_ref().unwrap_or(self.own.best()), ways)
    }

    /// Each with its endorsement, and with only the ways that have one, if any has.
    fn candidates(&self) -> Vec<(Candidate<'a>, i32)> {
        let side = self.own.start.turn();
        let narrowed = |mut candidate: Candidate<'a>| {
            let most =
                candidate.ways.iter().map(|it| endorsement(self.prospects, side, it)).max()?;
            candidate.ways.retain(|it| most == 0 || endorsement(self.prospects, side, it) > 0);
            let is_worth_trying = most > 0
                || candidate.structure.is_some()
                || candidate.weight >= LEAST_UNENDORSED_WEIGHT;
            is_worth_trying.then_some((candidate, most))
        };
        let mut candidates: Vec<_> =
            self.sight.candidates(side, |_| true).into_iter().filter_map(narrowed).collect();
        candidates.sort_by_key(|(it, endorsed)| Reverse(it.weight + endorsed));
        candidates
    }

    fn told(&mut self, candidate: &Candidate, trial: Trial) -> TriedPlan {
        let Candidate { plan, structure, side, .. } = *candidate;
        let words = |words: &Words| words.render_for(side, &self.sight.tables, &trial.way.squares);
        let rate = self.reasoner.book.coaching.rate(&plan.name, structure.map(|it| &*it.name));
        TriedPlan {
            name: plan.name.clone(),
            theme: plan.theme.clone(),
            structure: structure.map(|it| it.name.clone()),
            purpose: Purpose::Aim { title: words(&plan.title), aim: words(&plan.aim) },
            idea: plan.idea.as_ref().map(words),
            trades: self.sight.trades(candidate, &trial.way),
            masters: rate.filter(|it| it.is_measured()).map(|it| it.own),
            counter: self.counter(candidate, &trial).or_else(|| trial.hindrance()),
            trial,
        }
    }

    /// The best of the answers that the script knows, if it is sound once the plan has begun.
    fn counter(&mut self, candidate: &Candidate, trial: &Trial) -> Option<Leg> {
        let (after, squares) = (trial.start.play(trial.line[0]), &trial.way.squares);
        let answers =
            candidate.plan.counters.iter().flat_map(|it| {
                ways(&self.sight.tables, !candidate.side, &[it.as_answer()], squares)
            });
        let answers: Vec<Way> = answers
            .filter(|legs| legs.len() == 1)
            .map(|legs| Way { squares: Vec::new(), legs })
            .collect();
        let own = self.reasoner.evidence.best_of(&after, &trial::first_moves(&after, &answers))?;
        let best = Look { score: Score(-trial.score.0), ..own.clone() };
        let is_made =
            |it: &Way| trial::first_moves(&after, std::slice::from_ref(it)).contains(&own.line[0]);
        answers.into_iter().find(is_made).filter(|_| trial::is_sound(&best, &own))?.legs.pop()
    }
}

fn is_new(plans: &[TriedPlan], theme: &str, way: &Way) -> bool {
    plans.iter().all(|it| it.theme != theme && !overlap(&it.trial.way, way))
}

/// A technique has to work at once. Any other plan has to be endorsed, or else to begin at once and at little cost.
fn stands(candidate: &Candidate, trial: &Trial, best: &Look, is_endorsed: bool) -> bool {
    let Candidate { plan, structure, .. } = candidate;
    let is_smooth = trial.begins_at_once && trial.setback.is_none();
    let is_standard = structure.is_some_and(|it| !it.is_ending());
    match plan.result {
        Some(result) => is_smooth && trial::keeps_theory(best, trial.score, result),
        None if is_endorsed => {
            is_standard
                || trial.setback.as_ref().is_none_or(|it| it.is_overcome && it.is_supported)
                    && trial.loss <= ENDORSED_LOSS
        }
        None => {
            (is_smooth || is_standard && trial.begins_at_once)
                && trial.loss <= UNENDORSED_LOSS[usize::from(!is_standard)]
        }
    }
}

/// Whether the key of either is a part of the other, or needs a piece that the other sends elsewhere.
/// A rook is soon moved again, so only its key moves count.
fn overlap(one: &Way, other: &Way) -> bool {
    let is_shared = |leg: &Leg, key: &Leg| {
        leg.role == key.role && (leg.path[1..].contains(&key.goal()) || leg.path[0] == key.path[0])
    };
    let has = |way: &Way, key: &Leg| {
        way.legs.iter().any(|leg| is_shared(leg, key) && (leg.is_key || key.role != Role::Rook))
    };
    has(other, one.key()) || has(one, other.key())
}

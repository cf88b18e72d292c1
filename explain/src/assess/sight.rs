//! What the scripts see on one board: its structures, each side's imbalances, and the plans that apply.
//! Nothing is searched here.

use std::cmp::Reverse;
use std::rc::Rc;

use shakmaty::{Bitboard, Color, Square};
use stratagem_core::Position;
use stratagem_rules::pattern::{AttackTables, Formula, Frame, Limits, Query};
use stratagem_rules::{CoachedPlan, Coaching, Imbalance, Setting, Structure, Words};

use super::legs::{Leg, ways};

const MOST_STRUCTURES: usize = 2;
/// Of one definition on one board, the weightiest first.
const MOST_MATCHES: usize = 64;
const MOST_WAYS: usize = 16;
/// A match that is lighter than the best by more than this is no alternative to it.
const WEIGHT_MARGIN: i32 = 6;
/// For a side's first sentence, its second and its third.
const LEAST_WEIGHTS: [i32; 3] = [10, 32, 48];
/// A structure's own plans come before those that could be tried anywhere.
const STRUCTURE_BONUS: i32 = 30;
/// And a method that decides the game before those.
const METHOD_BONUS: i32 = 40;
/// By the masters' figures at most, and for a plan that has none.
const MOST_MASTERS_BONUS: i32 = 40;
const UNMEASURED_BONUS: i32 = 20;

pub struct Sight<'a> {
    coaching: &'a Coaching,
    pub tables: AttackTables,
    /// The weightiest first.
    pub structures: Vec<Named<'a>>,
}

/// A structure on the board.
#[derive(Clone)]
pub struct Named<'a> {
    pub structure: &'a Structure,
    /// The one that is White in its diagram.
    pub side: Color,
    squares: Vec<Square>,
}

/// A sentence on one side's position.
#[derive(Debug, Clone)]
pub struct Remark {
    pub name: String,
    pub text: String,
    pub squares: Bitboard,
}

/// A plan that applies, before it is tried.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub plan: &'a CoachedPlan,
    pub structure: Option<&'a Structure>,
    pub side: Color,
    pub weight: i32,
    /// Never empty.
    pub ways: Vec<Way>,
}

#[derive(Debug, Clone)]
pub struct Way {
    /// Of the plan's variables.
    pub squares: Vec<Square>,
    pub legs: Vec<Leg>,
}

impl Way {
    pub fn key(&self) -> &Leg {
        self.legs.iter().find(|leg| leg.is_key).unwrap_or(&self.legs[0])
    }
}

impl<'a> Sight<'a> {
    pub fn new(coaching: &'a Coaching, position: &Position, limits: &Rc<Limits>) -> Sight<'a> {
        let mut tables = AttackTables::new(position.chess(), position.last_move());
        tables.obey(limits);
        let mut sight = Sight { coaching, tables, structures: Vec::new() };
        // Of equals, the one that was defined last leads.
        let all = coaching
            .structures
            .iter()
            .rev()
            .flat_map(|it| [Color::White, Color::Black].map(|side| sight.weighed(it, side)));
        let mut found: Vec<(i32, Named)> = all.flatten().collect();
        found.sort_by_key(|(weight, _)| Reverse(*weight));
        for (_, named) in found {
            if sight.structures.iter().all(|it| it.structure.theme != named.structure.theme) {
                sight.structures.push(named);
            }
        }
        sight.structures.truncate(MOST_STRUCTURES);
        sight
    }

    fn weighed(&self, structure: &'a Structure, side: Color) -> Option<(i32, Named<'a>)> {
        let (weight, squares) =
            self.matches(&structure.when, &structure.weight, side).into_iter().next()?;
        Some((weight, Named { structure, side, squares }))
    }

    /// A structure that stands, even if a weightier one would be named in its place.
    pub fn named(&self, structure: &'a Structure, side: Color) -> Option<Named<'a>> {
        self.weighed(structure, side).map(|(_, named)| named)
    }

    /// Those of some weight, the weightiest first.
    fn matches(&self, when: &Query, weight: &Formula, side: Color) -> Vec<(i32, Vec<Square>)> {
        let mut found: Vec<(i32, Vec<Square>)> = Vec::new();
        when.search(&self.tables, &mut Frame::new(side), |frame| {
            let squares: Vec<Square> = when.variables.iter().map(|it| frame.get(it)).collect();
            if found.iter().all(|(_, known)| *known != squares) {
                found.push((weight.value(&self.tables, &mut frame.clone()), squares));
            }
            found.len() >= MOST_MATCHES
        });
        found.retain(|(weight, _)| *weight > 0);
        // Both colours are to make the same choice among equals.
        let seen = |squares: &[Square]| {
            squares.iter().map(|&it| stratagem_rules::seen_by(side, it)).collect::<Vec<_>>()
        };
        found.sort_by_cached_key(|(weight, squares)| (Reverse(*weight), seen(squares)));
        found
    }

    pub fn words(&self, named: &Named, words: &Words) -> String {
        words.render_for(named.side, &self.tables, &named.squares)
    }

    /// Whether a side is in a setting, and by which structure.
    fn setting(&self, setting: &Setting, side: Color) -> Option<Option<&'a Structure>> {
        // A symmetrical structure is named once, and is both sides'.
        let owner = side ^ setting.is_black;
        let fits = |it: &&Named| {
            setting.structures.contains(&it.structure.name)
                && (it.side == owner || self.named(it.structure, owner).is_some())
        };
        match setting.structures.is_empty() {
            true => Some(None),
            false => self.structures.iter().find(fits).map(|it| Some(it.structure)),
        }
    }

    fn remark(&self, name: &str, words: &Words, side: Color, squares: &[Square]) -> Remark {
        let text = words.render_for(side, &self.tables, squares);
        Remark { name: name.to_owned(), text, squares: words.named(side, squares) }
    }

    fn remarks_of_structures(&self, side: Color) -> impl Iterator<Item = Remark> {
        self.structures.iter().filter_map(move |it| {
            let words = it.structure.remarks[usize::from(it.side != side)].as_ref()?;
            Some(self.remark(&it.structure.name, words, it.side, &it.squares))
        })
    }

    pub fn imbalance(&self, imbalance: &Imbalance, side: Color) -> Option<(i32, Remark)> {
        self.setting(&imbalance.setting, side)?;
        let (weight, squares) =
            self.matches(&imbalance.when, &imbalance.weight, side).into_iter().next()?;
        Some((weight, self.remark(&imbalance.name, &imbalance.say, side, &squares)))
    }

    /// All of a side's, the weightiest first.
    pub fn imbalances(&self, side: Color) -> Vec<(&'a Imbalance, i32, Remark)> {
        let all = self.coaching.imbalances.iter().rev();
        let mut found: Vec<_> = all
            .filter_map(|it| self.imbalance(it, side).map(|(weight, remark)| (it, weight, remark)))
            .collect();
        found.sort_by_key(|(_, weight, _)| Reverse(*weight));
        found
    }

    /// What the structures mean for a side, and then those of its imbalances that add something.
    pub fn remarks(
        &self,
        side: Color,
        is_typical: impl Fn(&String) -> bool,
        is_borne_out: impl Fn(&Imbalance, &Remark) -> bool,
    ) -> Vec<Remark> {
        let mut remarks: Vec<Remark> =
            self.remarks_of_structures(side).filter(|it| is_typical(&it.name)).collect();
        let mut told = remarks
            .iter()
            .cloned()
            .chain(self.remarks_of_structures(!side).filter(|it| is_typical(&it.name)))
            .fold(Bitboard::EMPTY, |all, it| all | it.squares);
        let mut themes = Vec::new();
        for (imbalance, weight, remark) in self.imbalances(side) {
            let is_news = remark.squares.is_empty() || !remark.squares.is_subset(told);
            if is_news
                && is_borne_out(imbalance, &remark)
                && !themes.contains(&&imbalance.theme)
                && LEAST_WEIGHTS.get(remarks.len()).is_some_and(|&least| weight >= least)
            {
                themes.push(&imbalance.theme);
                told |= remark.squares;
                remarks.push(remark);
            }
        }
        remarks
    }

    pub fn candidate(&self, plan: &'a CoachedPlan, side: Color) -> Option<Candidate<'a>> {
        let structure = self.setting(&plan.setting, side)?;
        let (mut own, mut best) = (Vec::<Way>::new(), None);
        for (weight, squares) in self.matches(&plan.when, &plan.weight, side) {
            if best.is_some_and(|best| weight + WEIGHT_MARGIN < best) || own.len() >= MOST_WAYS {
                break;
            }
            let found = ways(&self.tables, side, &plan.stages, &squares);
            best = best.or((!found.is_empty()).then_some(weight));
            own.extend(found.into_iter().map(|legs| Way { squares: squares.clone(), legs }));
        }
        let rate = self
            .coaching
            .rate(&plan.name, structure.map(|it| &*it.name))
            .filter(|it| it.is_measured());
        let bonus = rate.map_or(UNMEASURED_BONUS, |it| {
            let [own, elsewhere] = [it.own, it.elsewhere].map(|it| it.percent() as i32);
            if structure.is_some() { (3 * own - 2 * elsewhere) / 4 } else { own / 3 }
                .clamp(0, MOST_MASTERS_BONUS)
        });
        let weight = best?
            + bonus
            + structure.map_or(0, |_| STRUCTURE_BONUS)
            + plan.result.map_or(0, |_| METHOD_BONUS);
        Some(Candidate { plan, structure, side, weight, ways: own })
    }

    /// Those of a side that masters do not shun, the weightiest first.
    pub fn candidates(
        &self,
        side: Color,
        is_wanted: impl Fn(&CoachedPlan) -> bool,
    ) -> Vec<Candidate<'a>> {
        let is_played = |it: &Candidate| {
            self.coaching
                .rate(&it.plan.name, it.structure.map(|it| &*it.name))
                .is_none_or(|it| !it.is_shunned())
        };
        let plans = self.coaching.plans.iter().rev().filter(|plan| is_wanted(plan));
        let mut found: Vec<Candidate> =
            plans.filter_map(|it| self.candidate(it, side)).filter(is_played).collect();
        found.sort_by_key(|it| Reverse(it.weight));
        found
    }

    /// The advice on trades that holds for one way of a plan.
    pub fn trades(&self, candidate: &Candidate, way: &Way) -> Option<String> {
        candidate.plan.trades.iter().find_map(|(when, words)| {
            let (mut frame, mut text) = (Frame::new(candidate.side), None);
            candidate
                .plan
                .when
                .variables
                .iter()
                .zip(&way.squares)
                .for_each(|(it, &square)| frame.set(it, square));
            when.search(&self.tables, &mut frame, |frame| {
                let squares: Vec<Square> = when.variables.iter().map(|it| frame.get(it)).collect();
                text = Some(words.render_for(candidate.side, &self.tables, &squares));
                true
            });
            text
        })
    }
}

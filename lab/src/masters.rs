//! Checks the plans against games: how often a side makes a plan's key move where the plan applies,
//! and how often it makes the same move at the same stage of other games.

use std::collections::BTreeMap;
use std::rc::Rc;

use shakmaty::{Board, Color, Role};
use stratagem_core::pgn::Game;
use stratagem_core::{Budget, Position};
use stratagem_explain::assess::sight::{Candidate, Sight};
use stratagem_explain::assess::{Leg, LegKind, ways};
use stratagem_rules::pattern::Limits;
use stratagem_rules::{Coaching, Mover, PlanRate, Share, Stage, Target, seen_by};

/// In plies: twelve moves.
const HORIZON: usize = 24;
/// Before move 12 the play is the opening's, and few plans have begun.
const FIRST_PLY: usize = 22;
/// Of the games after one, so many are tried for a comparison.
const MOST_COMPARED: usize = 20;

/// By plan and structure: where the plan applies, and elsewhere.
#[derive(Default)]
pub struct Census(BTreeMap<(String, Option<String>), [Share; 2]>);

struct Record<'a> {
    game: &'a Game,
    positions: Vec<Position>,
}

impl Record<'_> {
    /// Whether the game goes on for twelve more moves, so that it could show anything.
    fn has_sequel(&self, ply: usize) -> bool {
        ply + HORIZON <= self.game.plies.len()
    }

    fn makes_any(&self, ply: usize, keys: &[&Leg]) -> bool {
        let mut own =
            self.game.plies[ply..ply + HORIZON].iter().step_by(2).filter_map(|it| it.played);
        own.any(|played| keys.iter().any(|key| key.ends_with(played)))
    }
}

impl Census {
    /// Each game is compared with the next ones of the batch. A plan counts once for each side of a game.
    pub fn of<'a>(coaching: &Coaching, games: impl Iterator<Item = &'a Game>) -> Census {
        let records: Vec<Record> =
            games.map(|game| Record { game, positions: game.positions() }).collect();
        let (mut census, limits) = (Census::default(), Limits::of(&Budget::of_nodes(0)));
        for (index, record) in records.iter().enumerate() {
            let others =
                records.iter().cycle().skip(index + 1).take(MOST_COMPARED.min(records.len() - 1));
            for (ply, candidate) in first_sightings(coaching, record, &limits) {
                let keys: Vec<&Leg> = candidate.ways.iter().map(|way| way.key()).collect();
                let elsewhere =
                    others.clone().take_while(|_| candidate.structure.is_some()).find(|it| {
                        is_comparable(
                            coaching,
                            it,
                            (ply, record.positions[ply].board()),
                            &candidate,
                            &limits,
                        )
                    });
                let name =
                    (candidate.plan.name.clone(), candidate.structure.map(|it| it.name.clone()));
                for (share, record) in
                    census.0.entry(name).or_default().iter_mut().zip([Some(record), elsewhere])
                {
                    share.games += u32::from(record.is_some());
                    share.played += u32::from(record.is_some_and(|it| it.makes_any(ply, &keys)));
                }
            }
        }
        census
    }

    pub fn add(&mut self, other: Census) {
        for (name, shares) in other.0 {
            for (sum, share) in self.0.entry(name).or_default().iter_mut().zip(shares) {
                (sum.played, sum.games) = (sum.played + share.played, sum.games + share.games);
            }
        }
    }

    pub fn rates(self) -> Vec<PlanRate> {
        let rate = |((plan, structure), [own, elsewhere]): (_, [Share; 2])| PlanRate {
            plan,
            structure,
            own,
            elsewhere,
        };
        self.0.into_iter().map(rate).collect()
    }
}

/// Where each plan first applies for the side to move, with no capture under way.
fn first_sightings<'a>(
    coaching: &'a Coaching,
    record: &Record,
    limits: &Rc<Limits>,
) -> Vec<(usize, Candidate<'a>)> {
    let mut seen: Vec<(usize, Candidate)> = Vec::new();
    for ply in (FIRST_PLY..).take_while(|&ply| record.has_sequel(ply)) {
        let position = &record.positions[ply];
        if position.last_move().is_some_and(|last| last.is_capture()) {
            continue;
        }
        let (sight, side) = (Sight::new(coaching, position, limits), position.turn());
        for plan in &coaching.plans {
            let is_seen = seen.iter().any(|(_, it)| it.side == side && std::ptr::eq(it.plan, plan));
            seen.extend(
                (!is_seen).then(|| sight.candidate(plan, side)).flatten().map(|it| (ply, it)),
            );
        }
    }
    seen
}

/// Whether another game lacks the structure at a ply, though the key move could be made.
fn is_comparable(
    coaching: &Coaching,
    record: &Record,
    (ply, board): (usize, &Board),
    candidate: &Candidate,
    limits: &Rc<Limits>,
) -> bool {
    record.has_sequel(ply) && record.positions[ply].turn() == candidate.side && {
        let (sight, side) = (Sight::new(coaching, &record.positions[ply], limits), candidate.side);
        // A pawn break is not compared with a pawn's advance into empty space.
        let is_alike =
            |key: &Leg| key.is_break(side, board) == key.is_break(side, &sight.tables.board);
        let is_open = |key: &Leg| {
            is_alike(key) && !ways(&sight.tables, side, &[as_stage(key, side)], &[]).is_empty()
        };
        !sight
            .structures
            .iter()
            .any(|it| candidate.plan.setting.structures.contains(&it.structure.name))
            && candidate.ways.iter().any(|way| is_open(way.key()))
    }
}

fn as_stage(key: &Leg, side: Color) -> Stage {
    let target = match key.kind {
        LegKind::Castling(wing) => Target::Castling(wing),
        kind => Target::Square {
            square: seen_by(side, key.goal()),
            is_capture: kind == LegKind::Capture,
        },
    };
    let mover = Mover::Role(key.role, (key.role == Role::Pawn).then_some(key.path[0].file()));
    Stage { choices: vec![(mover, target)], is_key: true }
}

//! The games that give a generation its fitness.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use shakmaty::Move;
use stratagem_core::parallel::in_order;
use stratagem_core::{Position, Stop, exchange};
use stratagem_learning::{Fault, sparring};
use stratagem_lisp::Host;
use stratagem_player::{Arbiter, Mode, Settings};
use stratagem_search::Weights;

use super::Rules;

const FIRST_FITNESS: i32 = 10;

/// Where games are played.
pub struct Arena {
    pub mode: Mode,
    pub threads: usize,
    /// One for each thread, unless the mode is `search`, since Scheme runs one call at a time.
    pub hosts: Mutex<Vec<Host>>,
}

pub struct Standings {
    pub fitness: Vec<i32>,
    /// The share of the points that the individuals took from the original.
    pub against_original: f32,
}

struct Pairing {
    /// White and Black, as indices of the players. The original is the last.
    players: [usize; 2],
    opening: u64,
}

/// With pairs, all individuals get the same openings, each with both colours.
fn pairings(count: usize, rules: &Rules, random: &mut Rng) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    // Each individual is challenged as often as it challenges.
    for round in 0..rules.games / 2 + rules.rival_games / 4 {
        let (shared, shift) = (random.u64(..), random.u32(1..count as u32) as usize);
        for own in 0..count {
            let other = if round < rules.games / 2 { count } else { (own + shift) % count };
            for players in [[own, other], [other, own]] {
                pairings.push(Pairing {
                    players,
                    opening: if rules.pairs { shared } else { random.u64(..) },
                });
            }
        }
    }
    pairings
}

impl Arena {
    /// The last of the players is the original.
    pub(super) fn rank(
        &self,
        players: &[Weights],
        rules: &Rules,
        random: &mut Rng,
    ) -> Result<Standings, Fault> {
        let count = players.len() - 1;
        let mut fitness = vec![FIRST_FITNESS; players.len()];
        let play = |Pairing { players: pair, opening }| {
            let mut searcher = sparring::searcher_for(&players[count], rules.nodes);
            let (start, _) = sparring::opening(
                &mut searcher,
                &Position::default(),
                &mut Rng::with_seed(opening),
            );
            (pair, self.play(start, pair.map(|index| &players[index]), rules.nodes))
        };
        in_order(
            pairings(count, rules, random).into_iter(),
            self.threads,
            play,
            |([white, black], result)| {
                let result = i32::from(result?);
                fitness[white] += result;
                fitness[black] -= result;
                Ok::<(), Fault>(())
            },
        )?;
        let lead = FIRST_FITNESS - fitness.pop().unwrap_or_default();
        Ok(Standings {
            fitness,
            against_original: 0.5 + lead as f32 / (2 * count * rules.games) as f32,
        })
    }

    /// Returns White's result.
    fn play(&self, start: Position, players: [&Weights; 2], nodes: u64) -> Result<i8, Fault> {
        let hosts = || self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(host) = hosts().pop() else {
            let mut searchers = players.map(|weights| sparring::searcher_for(weights, nodes));
            let choose = |position: &Position| {
                let report =
                    sparring::think(&mut searchers[position.turn().fold_wb(0, 1)], position, nodes);
                Some((report.line[0], report.score.0))
            };
            return Ok(sparring::play_out(start, false, choose).1);
        };
        let settings = players.map(|weights| Settings {
            mode: self.mode.clone(),
            nodes: Some(nodes),
            weights: weights.clone(),
            ..Settings::default()
        });
        let mut complaint = None;
        let (_, result) = sparring::play_out(start, false, |position| {
            by_script(&host, position, &settings[position.turn().fold_wb(0, 1)])
                .map_err(|fault| complaint = Some(fault))
                .ok()
        });
        hosts().push(host);
        complaint.map_or(Ok(result), |complaint| Err(Fault::new(complaint)))
    }
}

/// A script that fails would leave its moves to search, and its genes to chance. Its score is the
/// material, and never so level that the game is given up as drawn.
fn by_script(host: &Host, position: &Position, settings: &Settings) -> Result<(Move, i32), String> {
    let (book, mut caller) = (host.rulebook(), host.caller());
    let decision =
        Arbiter::new(&book, &mut caller, position, settings, settings.budget(Stop::default()))
            .decide();
    match (caller.into_complaints().pop(), decision) {
        (None, Some(decision)) => Ok((
            decision.account.chosen(),
            50 + 100 * exchange::balance(position.board(), position.turn()),
        )),
        (complaint, _) => Err(format!("in {}, {}", position.fen(), complaint.unwrap_or_default())),
    }
}

//! The games that give a generation its fitness.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use shakmaty::Move;
use stratagem_core::{Position, exchange};
use stratagem_engine::parallel::in_order;
use stratagem_engine::{Job, Mode, Session, Settings};
use stratagem_lisp::Host;
use stratagem_search::Weights;

use super::EvolutionConfig;
use crate::runs::RunError;
use crate::training::datagen;

const BASE_FITNESS: i32 = 10;

/// Where games are played.
pub struct Arena {
    pub mode: Mode,
    pub threads: usize,
    /// One for each thread, unless the mode is `search`, since Scheme runs one call at a time.
    pub hosts: Mutex<Vec<Host>>,
}

pub struct FitnessReport {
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
fn pairings(count: usize, config: &EvolutionConfig, random: &mut Rng) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    // Each individual is challenged as often as it challenges.
    for round in 0..config.games / 2 + config.rival_games / 4 {
        let (shared, shift) = (random.u64(..), random.u32(1..count as u32) as usize);
        for own in 0..count {
            let other = if round < config.games / 2 { count } else { (own + shift) % count };
            for players in [[own, other], [other, own]] {
                pairings.push(Pairing {
                    players,
                    opening: if config.pairs { shared } else { random.u64(..) },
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
        config: &EvolutionConfig,
        random: &mut Rng,
    ) -> Result<FitnessReport, RunError> {
        let count = players.len() - 1;
        let mut fitness = vec![BASE_FITNESS; players.len()];
        let play = |Pairing { players: pair, opening }| {
            let mut searcher = datagen::searcher_for(&players[count], config.nodes);
            let (start, _) =
                datagen::opening(&mut searcher, &Position::default(), &mut Rng::with_seed(opening));
            (pair, self.play(start, pair.map(|index| &players[index]), config.nodes))
        };
        in_order(
            pairings(count, config, random).into_iter(),
            self.threads,
            play,
            |([white, black], result)| {
                let result = i32::from(result?);
                fitness[white] += result;
                fitness[black] -= result;
                Ok::<(), RunError>(())
            },
        )?;
        let lead = BASE_FITNESS - fitness.pop().unwrap_or_default();
        Ok(FitnessReport {
            fitness,
            against_original: 0.5 + lead as f32 / (2 * count * config.games) as f32,
        })
    }

    /// Returns White's result.
    fn play(&self, start: Position, players: [&Weights; 2], nodes: u64) -> Result<i8, RunError> {
        let hosts = || self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(host) = hosts().pop() else {
            let mut searchers = players.map(|weights| datagen::searcher_for(weights, nodes));
            let choose = |position: &Position| {
                let report = datagen::search_soft_nodes(
                    &mut searchers[position.turn().fold_wb(0, 1)],
                    position,
                    nodes,
                );
                Some((report.line[0], report.score.0))
            };
            return Ok(datagen::play_out(start, false, choose).1);
        };
        let settings = players.map(|weights| Settings {
            mode: self.mode.clone(),
            nodes: Some(nodes),
            weights: weights.clone(),
            ..Settings::default()
        });
        let mut script_error = None;
        let (_, result) = datagen::play_out(start, false, |position| {
            by_script(&host, position, &settings[position.turn().fold_wb(0, 1)])
                .map_err(|fault| script_error = Some(fault))
                .ok()
        });
        hosts().push(host);
        script_error.map_or(Ok(result), |script_error| Err(RunError::new(script_error)))
    }
}

/// A script that fails would leave its moves to search, and its genes untested. Its score is the
/// material, and never so level that the game is given up as drawn.
fn by_script(host: &Host, position: &Position, settings: &Settings) -> Result<(Move, i32), String> {
    let mut session = Session::new(host.clone(), settings.clone());
    let decision = session.choose(position, Job::default());
    match (session.take_warnings().pop(), decision) {
        (None, Some(decision)) => Ok((
            decision.narration.chosen(),
            50 + 100 * exchange::balance(position.board(), position.turn()),
        )),
        (script_error, _) => {
            Err(format!("in {}, {}", position.fen(), script_error.unwrap_or_default()))
        }
    }
}

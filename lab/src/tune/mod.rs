//! Texel tuning: the evaluation of a quiet position should predict the game's result.

mod regression;

use shakmaty::{Color, Position as _};
use stratagem_core::pgn::Game;
use stratagem_core::{Budget, Ending, Position};
use stratagem_search::evaluation::Trace;
use stratagem_search::{Report, Request, Searcher, Weights};

pub use regression::{TunedWeights, fit};

/// The opening is known by heart, and says little of the result.
const SKIPPED_PLIES: usize = 10;
/// A game against itself is won with this lead, or half of it against a bare king,
/// and drawn after so many plies with none to speak of.
const DECISIVE_LEAD: i32 = 1_100;
const LEVEL_PLIES: u32 = 12;
const LEVEL_LEAD: i32 = 10;
/// A lead of this many centipawns is odds of e to 1. It makes a pawn worth about 100.
const CENTIPAWNS_PER_LOGIT: f32 = 150.0;

/// A position, and the share of the point that White is expected to get from it.
pub struct TexelSample {
    trace: Trace,
    target: f32,
}

pub struct TexelSampler {
    searcher: Searcher,
    nodes: u64,
    /// How much of a target is the search's score. The rest is the game's result.
    score_weight: f32,
    random: fastrand::Rng,
}

/// A quiet position, and White's lead there by search.
type ScoredTrace = (Trace, i32);

impl TexelSampler {
    pub fn new(weights: &Weights, nodes: u64, score_weight: f32, seed: u64) -> TexelSampler {
        let searcher = Searcher::for_budget(weights.clone(), &Budget::of_nodes(64 * nodes));
        TexelSampler { searcher, nodes, score_weight, random: fastrand::Rng::with_seed(seed) }
    }

    /// Every third position of a finished game, so both sides' in turn.
    pub fn as_played(&mut self, game: &Game) -> Vec<TexelSample> {
        let Some(outcome) = game.outcome.known() else { return Vec::new() };
        let positions = game.steps().skip(SKIPPED_PLIES).step_by(3);
        let traces =
            positions.filter_map(|(position, _)| quiet_trace(&position, &self.search(&position)));
        let traces = traces.collect();
        self.samples(traces, outcome.winner())
    }

    /// The positions of a game of the search against itself, from somewhere in a given game. A
    /// random move comes first, since masters seldom show what a mistake costs.
    pub fn played_out(&mut self, game: &Game) -> Vec<TexelSample> {
        let ply = self.random.usize(..game.plies.len().max(1));
        let Some((start, _)) = game.steps().nth(ply) else { return Vec::new() };
        let moves = start.legal_moves();
        let mut position = start.play(moves[self.random.usize(..moves.len())]);
        let (mut traces, mut level_plies) = (Vec::new(), 0);
        let winner = loop {
            match position.ending() {
                Some(Ending::Checkmate { winner }) => break Some(winner),
                None if level_plies < LEVEL_PLIES => {}
                _ => break None,
            }
            let report = self.search(&position);
            traces.extend(quiet_trace(&position, &report).filter(|_| self.random.bool()));
            let decisive = if has_bare_king(&position) { DECISIVE_LEAD / 2 } else { DECISIVE_LEAD };
            if report.score.0.abs() >= decisive {
                break Some(position.turn() ^ (report.score.0 < 0));
            }
            level_plies = if report.score.0.abs() <= LEVEL_LEAD { level_plies + 1 } else { 0 };
            position = position.play(report.line[0]);
        };
        self.samples(traces, winner)
    }

    fn search(&mut self, position: &Position) -> Report {
        let (moves, mut budget) = (position.legal_moves(), Budget::of_nodes(self.nodes));
        self.searcher.search(&Request::new(position, &moves), &mut budget, &mut |_| {})
    }

    fn samples(&self, traces: Vec<ScoredTrace>, winner: Option<Color>) -> Vec<TexelSample> {
        let result = winner.map_or(0.5, |winner| f32::from(winner == Color::White));
        let target = |lead: i32| {
            self.score_weight * expected_score(lead as f32) + (1.0 - self.score_weight) * result
        };
        traces
            .into_iter()
            .map(|(trace, lead)| TexelSample { trace, target: target(lead) })
            .collect()
    }
}

/// A cheap search cannot mate a bare king in fifty moves, and would learn from that to avoid such endings.
fn has_bare_king(position: &Position) -> bool {
    Color::ALL.into_iter().any(|side| !position.board().by_color(side).more_than_one())
}

/// The evaluation is not asked to foresee a capture or a mate.
fn quiet_trace(position: &Position, report: &Report) -> Option<ScoredTrace> {
    let (best, score) = (report.line[0], report.score);
    let is_quiet = !position.chess().is_check() && !best.is_capture() && !best.is_promotion();
    (is_quiet && score.mate().is_none() && !has_bare_king(position))
        .then(|| (Trace::of(position.chess()), position.turn().fold_wb(score.0, -score.0)))
}

/// The share of the point that a lead in centipawns brings.
pub(crate) fn expected_score(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / CENTIPAWNS_PER_LOGIT).exp())
}

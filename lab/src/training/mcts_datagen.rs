//! Data generation for the policy-value network: games of MCTS against itself.

use fastrand::Rng;
use stratagem_core::{Budget, Position};
use stratagem_search::board::PackedMove;
use stratagem_search::mcts::{MctsTree, PolicyValueNetwork, RootMoveStats};

use crate::training::datagen::{ended, random_moves};
use crate::training::game_file::{GameRecord, MoveRecord};

/// The fraction of the root's priors that is Dirichlet noise, and that noise's α.
const NOISE_FRACTION: f32 = 0.25;
const DIRICHLET_ALPHA: f32 = 0.3;
/// Moves are drawn in proportion to their visits at first, and later to a power of those.
const EXPLORATION_PLIES: usize = 16;
const LATE_TEMPERATURE: f32 = 0.2;
/// In thousandths of a win. A side resigns when both agree, except in one game in so many.
const RESIGN_SCORE: i16 = 930;
const GAMES_PER_WHOLE_GAME: u8 = 5;
const LONGEST_GAME: usize = 300;
const RATING_OPENING_PLIES: u8 = 4;

pub fn play(network: &PolicyValueNetwork, playouts: u64, random: &mut Rng) -> GameRecord {
    let (mut tree, mut position, mut turns) =
        (MctsTree::default(), Position::default(), Vec::new());
    let may_resign = random.u8(..GAMES_PER_WHOLE_GAME) > 0;
    let result = loop {
        let resigned = || has_to_resign(&turns).then_some(-1).filter(|_| may_resign);
        if let Some(result) = ended(&position, turns.len() >= LONGEST_GAME).or_else(resigned) {
            break position.turn().fold_wb(result, -result);
        }
        let visited = search_with_noise(&mut tree, network, &position, playouts, random);
        let temperature = if turns.len() < EXPLORATION_PLIES { 1.0 } else { LATE_TEMPERATURE };
        let played = sample_move(&visited, temperature, random).played;
        let visits = visited.iter().map(|it| (PackedMove::pack(it.played).0, it.visits)).collect();
        turns.push(MoveRecord {
            played: PackedMove::pack(played).0,
            score: (1000.0 * visited[0].value) as i16,
            visits,
        });
        position = position.play(played);
    };
    GameRecord { opening: Vec::new(), turns, result }
}

fn has_to_resign(turns: &[MoveRecord]) -> bool {
    matches!(turns, [.., own, other] if own.score <= -RESIGN_SCORE && other.score >= RESIGN_SCORE)
}

/// The moves worth learning and playing, best first. A proof outranks any number of visits.
fn search_with_noise(
    tree: &mut MctsTree,
    network: &PolicyValueNetwork,
    position: &Position,
    playouts: u64,
    random: &mut Rng,
) -> Vec<RootMoveStats> {
    let moves = position.legal_moves();
    tree.set_root(network, position, &moves);
    let mut noise: Vec<f32> = moves.iter().map(|_| gamma(DIRICHLET_ALPHA, random)).collect();
    let total = noise.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    tree.map_root_priors(|prior| {
        prior + NOISE_FRACTION * (noise.pop().unwrap_or(0.0) / total - prior)
    });
    tree.run_playouts(network, playouts, &mut Budget::of_nodes(u64::MAX));
    let mut visited = tree.root_moves();
    let best = RootMoveStats { visits: visited[0].visits.max(1), ..visited[0] };
    visited[0] = best;
    visited.retain(|it| it.visits > 0 && it.mate == best.mate);
    visited
}

fn sample_move<'a>(
    visited: &'a [RootMoveStats],
    temperature: f32,
    random: &mut Rng,
) -> &'a RootMoveStats {
    let weight =
        |it: &RootMoveStats| (it.visits as f32 / visited[0].visits as f32).powf(1.0 / temperature);
    let mut left = random.f32() * visited.iter().map(weight).sum::<f32>();
    let found = visited.iter().find(|it| {
        left -= weight(it);
        left < 0.0
    });
    found.unwrap_or(&visited[0])
}

/// Jöhnk's method, for a shape below 1.
fn gamma(shape: f32, random: &mut Rng) -> f32 {
    loop {
        let (first, second) =
            (random.f32().powf(1.0 / shape), random.f32().powf(1.0 / (1.0 - shape)));
        if first + second <= 1.0 && first + second > 0.0 {
            return -(1.0 - random.f32()).ln() * first / (first + second);
        }
    }
}

/// A game with no noise from a random opening, for measuring. Returns White's result.
pub fn rating_game(networks: [&PolicyValueNetwork; 2], playouts: u64, random: &mut Rng) -> i8 {
    let (mut position, _) = random_moves(&Position::default(), RATING_OPENING_PLIES, random);
    let (mut trees, mut plies) = ([MctsTree::default(), MctsTree::default()], 0);
    loop {
        if let Some(result) = ended(&position, plies >= LONGEST_GAME) {
            return position.turn().fold_wb(result, -result);
        }
        let (tree, network) = (&mut trees[plies % 2], networks[plies % 2]);
        tree.set_root(network, &position, &position.legal_moves());
        tree.run_playouts(network, playouts, &mut Budget::of_nodes(u64::MAX));
        (position, plies) = (position.play(tree.root_moves()[0].played), plies + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_noise_has_the_mean_and_the_variance_of_its_shape() {
        let mut random = Rng::with_seed(1);
        let draws: Vec<f32> = (0..50_000).map(|_| gamma(0.3, &mut random)).collect();
        let mean = |of: fn(f32) -> f32| draws.iter().copied().map(of).sum::<f32>() / 50_000.0;
        assert!((mean(|draw| draw) - 0.3).abs() < 0.01);
        assert!((mean(|draw| (draw - 0.3).powi(2)) - 0.3).abs() < 0.03);
    }
}

//! Games of the tree search against itself. They use nothing but the rules and the network.

use fastrand::Rng;
use stratagem_core::{Budget, Position};
use stratagem_search::board::PackedMove;
use stratagem_search::mcts::{Guide, Tree, Visited};

use crate::games::{Game, Turn};
use crate::sparring::{ended, random_moves};

/// The share of the root's probabilities that is Dirichlet noise, and that noise's α.
const NOISE_SHARE: f32 = 0.25;
const CONCENTRATION: f32 = 0.3;
/// Moves are drawn in proportion to their visits at first, and later to a power of those.
const WARM_PLIES: usize = 16;
const LATE_TEMPERATURE: f32 = 0.2;
/// In thousandths of a win. A side resigns when both agree, except in one game in so many.
const HOPELESS: i16 = 930;
const GAMES_PER_WHOLE_GAME: u8 = 5;
const LONGEST_GAME: usize = 300;
const GAUGING_OPENING_PLIES: u8 = 4;

pub fn play(guide: &Guide, playouts: u64, random: &mut Rng) -> Game {
    let (mut tree, mut position, mut turns) = (Tree::default(), Position::default(), Vec::new());
    let may_resign = random.u8(..GAMES_PER_WHOLE_GAME) > 0;
    let result = loop {
        let resigned = || has_to_resign(&turns).then_some(-1).filter(|_| may_resign);
        if let Some(result) = ended(&position, turns.len() >= LONGEST_GAME).or_else(resigned) {
            break position.turn().fold_wb(result, -result);
        }
        let visited = explore(&mut tree, guide, &position, playouts, random);
        let temperature = if turns.len() < WARM_PLIES { 1.0 } else { LATE_TEMPERATURE };
        let played = drawn(&visited, temperature, random).played;
        let visits = visited.iter().map(|it| (PackedMove::pack(it.played).0, it.visits)).collect();
        turns.push(Turn {
            played: PackedMove::pack(played).0,
            score: (1000.0 * visited[0].value) as i16,
            visits,
        });
        position = position.play(played);
    };
    Game { opening: Vec::new(), turns, result }
}

fn has_to_resign(turns: &[Turn]) -> bool {
    matches!(turns, [.., own, other] if own.score <= -HOPELESS && other.score >= HOPELESS)
}

/// The moves worth learning and playing, best first. A proof outranks any number of visits.
fn explore(
    tree: &mut Tree,
    guide: &Guide,
    position: &Position,
    playouts: u64,
    random: &mut Rng,
) -> Vec<Visited> {
    let moves = position.legal_moves();
    tree.plant(guide, position, &moves);
    let mut noise: Vec<f32> = moves.iter().map(|_| gamma(CONCENTRATION, random)).collect();
    let total = noise.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    tree.reweigh(|prior| prior + NOISE_SHARE * (noise.pop().unwrap_or(0.0) / total - prior));
    tree.grow(guide, playouts, &mut Budget::of_nodes(u64::MAX));
    let mut visited = tree.visited();
    let best = Visited { visits: visited[0].visits.max(1), ..visited[0] };
    visited[0] = best;
    visited.retain(|it| it.visits > 0 && it.mate == best.mate);
    visited
}

fn drawn<'a>(visited: &'a [Visited], temperature: f32, random: &mut Rng) -> &'a Visited {
    let weight =
        |it: &Visited| (it.visits as f32 / visited[0].visits as f32).powf(1.0 / temperature);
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
pub fn gauge(guides: [&Guide; 2], playouts: u64, random: &mut Rng) -> i8 {
    let (mut position, _) = random_moves(&Position::default(), GAUGING_OPENING_PLIES, random);
    let (mut trees, mut plies) = ([Tree::default(), Tree::default()], 0);
    loop {
        if let Some(result) = ended(&position, plies >= LONGEST_GAME) {
            return position.turn().fold_wb(result, -result);
        }
        let (tree, guide) = (&mut trees[plies % 2], guides[plies % 2]);
        tree.plant(guide, &position, &position.legal_moves());
        tree.grow(guide, playouts, &mut Budget::of_nodes(u64::MAX));
        (position, plies) = (position.play(tree.visited()[0].played), plies + 1);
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

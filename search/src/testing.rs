//! Positions for the tests.

use stratagem_core::Position;

/// The positions of seeded random games, none of them finished.
pub fn random_positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let next = move |position: &Position| {
        let moves = position.legal_moves();
        let after = position.play(moves[random.usize(..moves.len())]);
        Some(if after.ending().is_some() { Position::default() } else { after })
    };
    std::iter::successors(Some(Position::default()), next).take(count)
}

//! The lessons of the tree search's network: its own visits, and how the game ended.

use fastrand::Rng;
use stratagem_search::block::{Block, add_scaled, dot};
use stratagem_search::board::Board;
use stratagem_search::mcts::guide::{BLOCKS_PER_ROW, Row, activated, softmax, summed};
use stratagem_search::mcts::sight::{ROWS, Sight, VALUE_ROW};

use crate::descent::{Lesson, Parameters, random_parameters};
use crate::games::{Game, Turn};

/// One lesson in so many has no earlier positions, since a FEN has none either.
const LESSONS_PER_BARE_POSITION: u8 = 10;
const MOST_MOVES: usize = 256;

pub struct Guidance {
    rows: Vec<u16>,
    /// Each legal move's rows, and its share of the visits: π.
    moves: Vec<([u16; 4], f32)>,
    /// For the mover: z.
    result: f32,
}

pub fn random_network(random: &mut Rng) -> Vec<Block<f32>> {
    random_parameters(ROWS * BLOCKS_PER_ROW, 0.05, random)
}

/// Of each position, with some chance.
pub fn lessons(game: &Game, chance: f32, random: &mut Rng) -> Vec<Guidance> {
    let boards: Vec<Board> = game.boards().collect();
    let turns = game.turns.iter().zip(game.opening.len()..boards.len());
    let chosen = turns.filter_map(|(turn, ply)| {
        let first = (random.f32() < chance)
            .then(|| if random.u8(..LESSONS_PER_BARE_POSITION) == 0 { ply } else { 0 })?;
        Some(Guidance::new(&boards[first..=ply], turn, game.result))
    });
    chosen.collect()
}

impl Guidance {
    fn new(line: &[Board], turn: &Turn, result: i8) -> Guidance {
        let (sight, board, mut rows) =
            (Sight::new(line), &line[line.len() - 1], Vec::with_capacity(80));
        sight.position_rows(|row| rows.push(row as u16));
        let total: f32 = turn.visits.iter().map(|&(_, visits)| visits as f32).sum();
        let moves = board.legal_moves().into_iter().map(|legal| {
            let visits = turn.visits.iter().find(|(visited, _)| *visited == legal.0);
            (
                sight.move_rows(legal),
                visits.map_or(0.0, |&(_, visits)| visits as f32 / total.max(1.0)),
            )
        });
        Guidance {
            rows,
            moves: moves.collect(),
            result: f32::from(result) * board.turn.fold_wb(1.0, -1.0),
        }
    }
}

impl Lesson for Guidance {
    const LARGEST_WEIGHT: f32 = 15.0;

    /// The loss is (z - v)² - π·log p.
    #[inline(always)]
    fn learn(&self, parameters: &Parameters, gradient: &mut Parameters) -> f32 {
        let (rows, gradient): (&[Row], &mut [Row]) =
            (parameters.as_chunks().0, gradient.as_chunks_mut().0);
        let (hidden, mut back) = (activated(summed(rows, &self.rows)), Row::default());
        let value = dot(&hidden, &rows[VALUE_ROW]).tanh();
        let slope = 2.0 * (value - self.result) * (1.0 - value * value);
        add_scaled(&mut back, &rows[VALUE_ROW], slope);
        add_scaled(&mut gradient[VALUE_ROW], &hidden, slope);
        let mut loss = (value - self.result).powi(2);

        let mut chances = [0.0; MOST_MOVES];
        for (chance, (picked, _)) in chances.iter_mut().zip(&self.moves) {
            *chance = dot(&hidden, &summed(rows, picked));
        }
        softmax(&mut chances[..self.moves.len()]);
        for (&chance, (picked, share)) in chances.iter().zip(&self.moves) {
            loss -= if *share > 0.0 { share * chance.max(f32::MIN_POSITIVE).ln() } else { 0.0 };
            add_scaled(&mut back, &summed(rows, picked), chance - share);
            for &row in picked {
                add_scaled(&mut gradient[usize::from(row)], &hidden, chance - share);
            }
        }

        for (back, hidden) in back.iter_mut().zip(&hidden) {
            back.update(hidden, |slope, unit| if unit > 0.0 { slope } else { 0.0 });
        }
        // The first unit is a constant.
        back[0].0[0] = 0.0;
        for &row in &self.rows {
            add_scaled(&mut gradient[usize::from(row)], &back, 1.0);
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use stratagem_search::mcts::Guide;

    use super::*;
    use crate::descent::assert_gradient;
    use crate::{exploring, random_for};

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (parameters, random) = (random_network(&mut random_for(1, 0)), &mut random_for(1, 1));
        let game = Game { result: 1, ..exploring::play(&Guide::rounded(&parameters), 8, random) };
        assert_gradient(&lessons(&game, 1.0, random)[9], parameters);
    }
}

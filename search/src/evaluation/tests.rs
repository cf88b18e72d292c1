use shakmaty::Position as _;

use super::*;
use crate::Simd;
use crate::testing::random_positions;

#[test]
fn the_score_is_the_same_for_either_colour_on_any_processor_and_in_parts() {
    let weights = Weights::terms();
    let mut portable = Evaluator::new(weights.clone(), Simd::PORTABLE);
    let mut evaluator = Evaluator::new(weights.clone(), Simd::best());
    for position in random_positions(1, 2000) {
        let board = Board::from(position.chess());
        let score = evaluator.evaluate(&board);
        assert_eq!(score, portable.evaluate(&board));
        assert_eq!(score, evaluator.evaluate(&Board::from(position.mirrored().chess())));
        let for_white = Breakdown::of(position.chess(), &weights).total();
        assert_eq!(score, position.turn().fold_wb(for_white, -for_white), "{}", position.fen());
    }
}

/// Chinook's blemish effect: with a border between phases, the search would trade or avoid trades
/// just to cross it. Here one weight is 240 in the opening and 0 in the endgame, and all else is 0.
#[test]
fn no_capture_moves_the_score_by_more_than_its_share_of_the_phase() {
    let tempo = Term::Tempo.start();
    let weights = Weights::new(|index| TaperedScore::new(if index == tempo { 240 } else { 0 }, 0));
    let mut evaluator = Evaluator::new(weights, Simd::best());
    let mut steps_seen = [false; FULL_PHASE as usize + 1];
    for position in random_positions(2, 3000) {
        let board = Board::from(position.chess());
        let before = evaluator.evaluate(&board);
        for capture in position.chess().capture_moves().iter().filter(|m| !m.is_promotion()) {
            let after = evaluator.evaluate(&Board::from(position.play(*capture).chess()));
            let share = [0, 0, 10, 10, 20, 40][capture.capture().unwrap() as usize];
            assert!((0..=share).contains(&(before - after)), "{}", position.fen());
            steps_seen[phase(&board) as usize] |= after < before;
        }
    }
    assert!(steps_seen[2..].iter().all(|&seen| seen), "{steps_seen:?}");
}

#[test]
fn a_lead_that_cannot_win_counts_for_little() {
    let total = |text| {
        let position = stratagem_core::fen::read(text).unwrap().position;
        Breakdown::of(position.chess(), &Weights::terms()).total()
    };
    assert!(total("4k3/8/8/8/8/8/8/1N2K1N1 w") < 100);
    assert!(total("4k2r/8/8/8/8/8/8/R1B1K3 w") < total("4k2r/8/8/8/8/8/P7/R1B1K3 w") / 2);
    assert!(total("4k3/8/8/8/8/8/8/R3K3 w") > 400);
}

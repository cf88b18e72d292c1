use stratagem_core::{fen, notation};

use super::*;
use crate::{Score, Weights};

/// By bare piece values, against a player who makes no later mistakes, so that a score s has the
/// expected result 1 / (1 + e^(-s / 250)). The scores of our two moves are given, and search finds
/// the losses.
///
/// ```text
/// 1. g3, at  30   1 in 2  h6    loses nothing    30 gives 0.530
///                 1 in 2  Rd1+  loses the rook  530 gives 0.893   mean 0.711
/// 1. h3, at -20   1 in 4  h6    loses nothing   -20 gives 0.480
///                 3 in 4  Rd2   is mated            gives 1       mean 0.870
/// ```
#[test]
fn the_expectations_are_those_of_a_tree_worked_out_on_paper() {
    let position = fen::read("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w").unwrap().position;
    let candidate = |text, score, replies: [(&str, f32); 2]| {
        let played = notation::read_move(position.chess(), text).unwrap();
        let after = position.play(played);
        let read = |(text, odds)| (notation::read_move(after.chess(), text).unwrap(), odds);
        let report = Report::without_search(Score(score), vec![played]);
        ExpectimaxCandidate { report, likelihoods: Some(replies.map(read).to_vec()) }
    };
    let candidates = vec![
        candidate("g3", 30, [("h6", 1.0), ("Rd1", 1.0)]),
        candidate("h3", -20, [("h6", 1.0), ("Rd2", 3.0)]),
    ];
    let mut expectimax = Expectimax {
        searcher: &mut Searcher::new(Weights::material(), 1, 1).unwrap(),
        budget: &mut Budget::of_nodes(u64::MAX),
        opponent: &OpponentModel::default(),
        rating: 3300,
    };
    let found = expectimax.evaluate(&position, candidates);
    assert_eq!(found.len(), 2);
    for (node, (line, expected)) in found.iter().zip([("1. h3 Rd2", 0.870), ("1. g3 Rd1+", 0.711)])
    {
        let moves = [node.report.line[0], node.trap().unwrap().line[0]];
        assert_eq!(notation::numbered_line(position.chess(), &moves), line);
        // Search shades a lead by a few centipawns as the fifty moves run.
        assert!((node.expected - expected).abs() < 0.004, "{line}: {}", node.expected);
    }
}

#[test]
fn a_weaker_player_is_expected_to_lose_more() {
    let position = notation::play_moves(&Position::default(), "e4 e5 Bc4 Nc6 Qh5").unwrap();
    let opponent = OpponentModel::built_in();
    let mut expectimax = Expectimax {
        searcher: &mut Searcher::new(Weights::default(), 1, 1).unwrap(),
        budget: &mut Budget::of_nodes(u64::MAX),
        opponent: &opponent,
        rating: 1500,
    };
    let replies = expectimax.replies(&position).unwrap();
    let probability_of_mate = |rating| -> f32 {
        let probabilities =
            opponent.probabilities(&opponent::move_features(&position, &replies), rating);
        let all = replies.iter().zip(probabilities);
        all.filter(|(reply, _)| reply.loss > 10_000).map(|(_, probability)| probability).sum()
    };
    assert!(probability_of_mate(900) > 1.5 * probability_of_mate(2300));
    assert!((0.001..0.4).contains(&probability_of_mate(1500)), "{}", probability_of_mate(1500));
}

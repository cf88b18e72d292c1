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
    for (node, (line, expected)) in found.iter().zip([("1. g3 Rd1+", 0.711), ("1. h3 Rd2", 0.870)])
    {
        let moves = [node.report.line[0], node.trap().unwrap().line[0]];
        assert_eq!(notation::numbered_line(position.chess(), &moves), line);
        // Search shades a lead by a few centipawns as the fifty moves run.
        assert!((node.expected() - expected).abs() < 0.004, "{line}: {}", node.expected());
    }
    // 0.711 is what a score of 225 gives.
    assert!((found[0].expected_gain() - 195.0).abs() < 5.0, "{}", found[0].expected_gain());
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

/// Of one move of ours, by bare piece values.
fn chance_node(fen: &str, text: &str, score: i32, rating: u16) -> ChanceNode {
    let position = fen::read(fen).unwrap().position;
    let played = notation::read_move(position.chess(), text).unwrap();
    let report = Report::without_search(Score(score), vec![played]);
    let mut expectimax = Expectimax {
        searcher: &mut Searcher::new(Weights::material(), 1, 1).unwrap(),
        budget: &mut Budget::of_nodes(u64::MAX),
        opponent: &OpponentModel::built_in(),
        rating,
    };
    expectimax
        .evaluate(&position, vec![ExpectimaxCandidate { report, likelihoods: None }])
        .remove(0)
}

#[test]
fn only_a_draw_by_rule_leaves_no_room_for_later_mistakes() {
    let level = chance_node("7k/p7/8/8/8/8/P7/7K w", "Kg1", 0, 1500);
    assert!((level.expected() - 0.832).abs() < 0.004, "{}", level.expected());
    // The only reply takes the rook, and leaves bare kings.
    assert_eq!(chance_node("7k/8/7K/8/8/8/8/6R1 w", "Rg8", 0, 1500).expected(), 0.5);
}

#[test]
fn an_opponent_who_thinks_of_several_moves_errs_less_than_one_draw_does() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq";
    let node = chance_node(fen, "Qh5", 0, 1400);
    let mated = || node.replies.iter().filter(|reply| reply.loss > 10_000);
    let drawn: f32 = mated().map(|reply| reply.prior).sum();
    let played: f32 = mated().map(|reply| reply.probability).sum();
    assert!(drawn > 0.0 && played < drawn / 2.0, "{played} of {drawn}");
}

#[test]
fn the_reply_that_the_deeper_search_expects_is_no_trap() {
    let mut node = chance_node("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w", "h3", 0, 1500);
    node.replies[0] = OpponentReply { probability: 0.9, loss: 900, ..node.replies[0].clone() };
    let reply = node.replies[0].line[0];
    let is_trap = |node: &ChanceNode| node.trap().is_some_and(|it| it.line[0] == reply);
    assert!(is_trap(&node));
    node.report.line.push(reply);
    assert!(!is_trap(&node));
}

use stratagem_core::{Position, fen, notation};

use super::policy_value::{BLOCKS_PER_ROW, recent_boards};
use super::*;
use crate::Simd;
use crate::block::Block;
use crate::board::Board;
use crate::testing::random_positions;

/// Every move is as likely as any other, and every position is level.
fn blank() -> PolicyValueNetwork {
    PolicyValueNetwork::rounded(&vec![Block::default(); features::ROWS * BLOCKS_PER_ROW])
}

fn search(
    tree: &mut MctsTree,
    network: &PolicyValueNetwork,
    position: &Position,
    nodes: u64,
) -> Report {
    let moves = position.legal_moves();
    tree.search(network, &Request::new(position, &moves), &mut Budget::of_nodes(nodes), &mut |_| {})
}

fn visits(tree: &MctsTree) -> u32 {
    tree.root_moves().iter().map(|stats| stats.visits).sum()
}

#[test]
fn mates_are_proved_by_the_rules_alone() {
    let position = fen::read("5r1k/6pp/7N/8/2Q5/8/8/K7 w").unwrap().position;
    let report = search(&mut MctsTree::default(), &blank(), &position, 200_000);
    assert_eq!(notation::numbered_line(position.chess(), &report.line), "1. Qg8+ Rxg8 2. Nf7#");
    assert_eq!(report.score.mate(), Some(2));
    let lost = search(&mut MctsTree::default(), &blank(), &position.play(report.line[0]), 5000);
    assert_eq!(lost.score.mate(), Some(-1));
}

#[test]
fn a_search_stopped_at_any_node_gives_a_move_that_was_asked_for() {
    for position in random_positions(3, 240).step_by(80) {
        let moves = &position.legal_moves()[1..];
        for nodes in 0..60 {
            let (request, mut budget) = (Request::new(&position, moves), Budget::of_nodes(nodes));
            let report = MctsTree::default().search(
                &PolicyValueNetwork::built_in(),
                &request,
                &mut budget,
                &mut |_| {},
            );
            assert!(moves.contains(&report.line[0]));
            assert_eq!(report.nodes, budget.spent());
        }
    }
}

#[test]
fn the_tree_is_kept_after_a_move_and_its_reply_and_not_for_another_game() {
    let (mut tree, network, start) =
        (MctsTree::default(), PolicyValueNetwork::built_in(), Position::default());
    let line = search(&mut tree, &network, &start, 20_000).line;
    search(&mut tree, &network, &start.play(line[0]).play(line[1]), 0);
    assert!(visits(&tree) > 20, "{}", visits(&tree));
    assert_eq!(tree.root_moves()[0].played, line[2]);
    search(&mut tree, &network, &start, 0);
    assert_eq!(visits(&tree), 0);
}

#[test]
fn the_network_sees_the_last_positions_and_gives_the_same_numbers_with_any_simd() {
    let network = PolicyValueNetwork::built_in();
    let position = notation::play_moves(&Position::default(), "e4 d5 exd5 Qxd5").unwrap();
    let (line, moves) = (recent_boards(&position, 0), Board::from(position.chess()).legal_moves());
    let predict = |line, simd| (network.value(line, simd), network.priors(line, &moves, simd));
    let portable = predict(&line, Simd::PORTABLE);
    assert!(Simd::available().into_iter().all(|simd| predict(&line, simd) == portable));
    assert_ne!(predict(&line[1..], Simd::PORTABLE), portable);
    assert!((portable.1.iter().sum::<f32>() - 1.0).abs() < 1e-5);
}

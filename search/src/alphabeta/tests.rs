use shakmaty::Position as _;

use super::node::NodeParams;
use super::*;
use crate::Request;
use crate::score::{INFINITE, mated_at};
use crate::testing::random_positions;

/// Plain minimax on shakmaty's moves. At the horizon it asks quiescence, with an open window.
fn minimax(worker: &mut Worker, position: &Position, board: &Board, ply: usize, depth: u8) -> i32 {
    if depth == 0 {
        let (alpha, beta, excluded) = (-INFINITE, INFINITE, PackedMove::NONE);
        let params = NodeParams { ply, depth: 0, alpha, beta, is_cut_node: false, excluded };
        return worker.quiesce(board, params).unwrap();
    } else if position.chess().is_checkmate() {
        return mated_at(ply);
    } else if position.ending().is_some() {
        return 0;
    }
    let values = position.legal_moves().into_iter().map(|legal| {
        let next = worker.play(board, ply, Some(PackedMove::pack(legal))).unwrap();
        -minimax(worker, &position.play(legal), &next, ply + 1, depth - 1)
    });
    values.max().unwrap()
}

#[test]
fn without_pruning_the_value_is_that_of_minimax() {
    for (index, position) in random_positions(4, 1200).step_by(37).enumerate() {
        let table = TranspositionTable::of_bytes(1 << 16).unwrap();
        let shared = SharedState {
            table: &table,
            tablebases: None,
            ranking: None,
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
        };
        let mut thread_data = ThreadData::new(Weights::default());
        let mut worker =
            Worker::new(&shared, &mut thread_data, Budget::of_nodes(u64::MAX), &position);
        worker.is_selective = false;
        let is_sparse = position.board().occupied().count() <= 10;
        let (root, depth) = (worker.root, 1 + index as u8 % 2 + 2 * u8::from(is_sparse));
        let expected = minimax(&mut worker, &position, &root, 0, depth);
        let moves = position.legal_moves();
        let request = Request { depth: Some(depth), ..Request::new(&position, &moves) };
        assert_eq!(
            worker.iterative_deepening(&request, &mut |_| {}).score.0,
            expected,
            "{}",
            position.fen()
        );
    }
}

//! The bench: fixed positions searched to a fixed depth. Its node count changes with any functional
//! change to the search.

use stratagem_core::{Budget, Position, fen, notation};

use crate::{Request, Searcher, Weights};

pub const DEPTH: u8 = 14;

/// Openings as moves, and later positions as FENs.
const POSITIONS: [&str; 16] = [
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 Bc4 Bd7 O-O-O Rc8",
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 Nbd7 Qc2 O-O",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 f3 f5",
    "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7 Qg4 Qc7 Qxg7 Rg8 Qxh7 cxd4",
    "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8",
    "2rq1rk1/pb2bppp/1p2pn2/8/3P4/P1NQ1N2/BP3PPP/3RR1K1 w",
    "r4rk1/1b3ppp/pq2p3/1p1nP1N1/3p3P/1P1B4/P1P1QPP1/R4RK1 b",
    "3r2k1/pp2qpp1/2p4p/4P3/1PP1Q3/P5P1/5P1P/4R1K1 b",
    "2r3k1/5pbp/p2p2p1/1p1Pp3/4P3/1P2BP2/P4KPP/1R6 w",
    "8/1p3kpp/p1n1pp2/8/1P2P3/P3BP2/5KPP/8 w",
    "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w",
    "6k1/5p1p/3q2p1/8/1P6/4Q1P1/5P1P/6K1 w",
    "8/2k2p2/1pb3p1/p3P2p/P2K1P1P/1P2N1P1/8/8 w",
    "8/pp3k2/2p2p2/3p2p1/3P2P1/2P2P2/PP3K2/8 w",
    "8/8/4kp2/8/2r3P1/3NK3/3B4/8 w",
];

/// Searches each position afresh on one thread, and returns the nodes.
pub fn run(depth: u8) -> u64 {
    let mut budget = Budget::of_nodes(u64::MAX);
    let mut searcher = Searcher::for_budget(Weights::default(), &budget);
    for position in POSITIONS.map(position) {
        let moves = position.legal_moves();
        let request = Request { depth: Some(depth), ..Request::new(&position, &moves) };
        searcher.search(&request, &mut budget, &mut |_| {});
        searcher.clear();
    }
    budget.spent()
}

fn position(text: &str) -> Position {
    let from_fen = fen::read(text).ok().map(|reading| reading.position);
    let from_moves = || notation::play_moves(&Position::default(), text).ok();
    from_fen.or_else(from_moves).expect("a test runs the bench")
}

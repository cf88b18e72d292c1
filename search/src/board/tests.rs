use stratagem_core::{fen, notation};

use super::*;

/// Castling, pins, en passant and promotions of every kind, in normal chess and Chess960.
const TRICKY: [&str; 7] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
    "8/8/8/2k5/3Pp3/8/8/4K2B b - d3",
    "1r2k1r1/1p4p1/8/8/8/8/1P4P1/qRK3R1 w GBgb -",
    "rk5r/8/8/8/8/8/8/4RKR1 w GEha -",
    "4k3/8/8/8/8/8/8/qR2K2R w HB -",
];

fn chess(text: &str) -> Chess {
    fen::read(text).unwrap().position.chess().clone()
}

/// Counts the leaves, and holds each position on the way against shakmaty's.
fn compared_perft(board: &Board, chess: &Chess, depth: u32) -> u64 {
    assert_eq!(*board, Board::from(chess));
    assert_eq!(board.is_insufficient_material(), chess.is_insufficient_material());
    if depth == 0 {
        return 1;
    }
    let (ours, theirs) = (board.legal_moves(), chess.legal_moves());
    assert_eq!(ours.len(), theirs.len());
    let below = |&legal| {
        assert!(ours.contains(&PackedMove::pack(legal)));
        let (mut board, mut chess) = (*board, chess.clone());
        board.play(PackedMove::pack(legal));
        chess.play_unchecked(legal);
        compared_perft(&board, &chess, depth - 1)
    };
    theirs.iter().map(below).sum()
}

#[test]
fn moves_and_keys_agree_with_shakmaty() {
    for chess in TRICKY.map(chess) {
        assert_eq!(compared_perft(&Board::from(&chess), &chess, 3), shakmaty::perft(&chess, 3));
    }
}

#[test]
fn a_tt_move_is_accepted_only_where_it_is_legal() {
    let roots = TRICKY.map(|text| Board::from(&chess(text)));
    let children = roots.iter().flat_map(|root| {
        root.legal_moves().into_iter().map(|legal| {
            let mut child = *root;
            child.play(legal);
            child
        })
    });
    for board in children.chain(roots) {
        let is_stored = |packed: &PackedMove| packed.0 >> 14 == 0 || packed.promotion().is_some();
        let mut accepted: Vec<PackedMove> = (0..=u16::MAX).map(PackedMove).collect();
        accepted
            .retain(|&any| is_stored(&any) && board.is_pseudo_legal(any) && board.is_legal(any));
        let mut legal = board.legal_moves();
        legal.sort_by_key(|packed| packed.0);
        assert_eq!(accepted, legal);
    }
}

#[test]
fn see_counts_x_rays_and_never_captures_into_check() {
    for (text, san, gain) in [
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("3rk3/8/8/3p4/8/8/3R4/4K3 w", "Rxd5", -400),
        ("4k3/3p4/8/8/8/8/3R4/3RK3 w", "Rxd7", 100),
        ("4k3/3p4/8/8/8/8/3R4/4K3 w", "Rxd7", -400),
        ("r3k3/1P6/8/8/8/8/8/4K3 w", "b8=Q+", -100),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "exd6", 0),
    ] {
        let chess = chess(text);
        let legal = PackedMove::pack(notation::read_move(&chess, san).unwrap());
        let wins = |threshold| Board::from(&chess).see_at_least(legal, threshold);
        assert!(wins(gain) && !wins(gain + 1), "{san} in {text}");
    }
}

#[test]
fn no_check_is_overlooked_before_the_move_is_made() {
    let mut ruled_out = 0;
    for position in crate::testing::random_positions(5, 3000) {
        let board = Board::from(position.chess());
        for legal in board.legal_moves().into_iter().filter(|&it| !board.may_give_check(it)) {
            let mut next = board;
            next.play(legal);
            assert!(!next.is_check(), "{} {legal:?}", position.fen());
            ruled_out += 1;
        }
    }
    assert!(ruled_out > 30_000, "{ruled_out}");
}

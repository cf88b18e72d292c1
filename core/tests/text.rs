//! FEN, EPD, moves and files as people really write them, and the rules that need history.

use shakmaty::Square;
use stratagem_core::notation::{coordinates, play_moves, read_move};
use stratagem_core::text::Lines;
use stratagem_core::{Ending, Position, epd, exchange, fen, perft};

fn position(text: &str) -> Position {
    fen::read(text).unwrap().position
}

#[test]
fn sloppy_fens_read_like_clean_ones() {
    let clean = "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1";
    for sloppy in [
        "4k3/8/8/8/8/8/4P3/4K2R w K",
        "\u{feff} 4k3/8/8/8/8/8/4P3/4K2R\tW  K – 0 0\r",
        "\"4k3/8/8/8/8/8/4P3/4K2R w K - 0 1\"",
        "[FEN \"4k3/8/8/8/8/8/4P3/4K2R w K - 0 1\"]",
        "4k3/8/8/8/8/8/4P3/4K2R w K - bm e4; id \"a; b\";",
        "4k3/8/8/8/8/8/4P3/4K2R w KQkq e6 0 1",
        "4k3/8/8/8/8/8/4P3/4K2R_w_K_-_0_1",
        "https://lichess.org/analysis/standard/4k3/8/8/8/8/8/4P3/4K2R_w_K_-_0_1?color=white",
    ] {
        assert_eq!(position(sloppy).fen(), clean, "{sloppy}");
    }
}

#[test]
fn a_refusal_names_what_is_wrong() {
    for (text, cause) in [
        ("4k3/8/8/7/8/8/8/4K3 w", "rank 5"),
        ("4k3/8/8/8/8/8/4X3/4K3 w", "'X'"),
        ("4k3/8/8/8/8/8/4K3 w", "has 7"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "a1 and e1"),
        ("4k2P/8/8/8/8/8/8/4K3 w", "h8"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "Black's king is in check"),
        ("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w", "White has more than 27 pieces"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K2R w Kx - 0 1", "\"Kx\""),
        ("4k3/8/8/8/8/8/8/4K2R w K e9 0 1", "\"e9\""),
        ("4k3/8/8/8/8/8/8/4K3 w - - -3 1", "\"-3\""),
    ] {
        let error = fen::read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn epd_operations_keep_their_strings_and_counters() {
    let record =
        epd::read("4k3/8/8/8/8/8/4P3/4K3 w - - bm e4 e3; c0 \"one; two\"; hmvc 7; fmvn 31;")
            .unwrap();
    assert_eq!(record.operands("bm").unwrap(), ["e4", "e3"]);
    assert_eq!(record.operands("c0").unwrap(), ["one; two"]);
    assert!(record.reading.position.fen().ends_with(" 7 31"));
}

#[test]
fn moves_are_read_however_they_are_typed() {
    let start = position("4k3/1P6/8/8/8/2p5/1P1B4/4K1NR w K");
    for (typed, meant) in [
        ("nf3", "g1f3"),
        ("Ng1-f3", "g1f3"),
        ("♘f3", "g1f3"),
        ("12.Nf3!?", "g1f3"),
        ("G1F3", "g1f3"),
        ("b8Q", "b7b8q"),
        ("b8=n", "b7b8n"),
        ("bxc3", "b2c3"),
        ("Bxc3", "d2c3"),
        ("be3", "d2e3"),
    ] {
        assert_eq!(
            read_move(start.chess(), typed)
                .map(|legal| coordinates(start.chess(), legal))
                .as_deref(),
            Ok(meant),
            "{typed}"
        );
    }
    let castled =
        play_moves(&Position::default(), "1.e4 e5 2. Nf3 Nc6 3.Bc4 3...Bc5 4.0-0 g8f6 *").unwrap();
    assert_eq!(
        castled.fen(),
        "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 6 5"
    );
}

#[test]
fn a_bad_move_is_named() {
    let error = |moves| play_moves(&Position::default(), moves).unwrap_err().to_string();
    assert_eq!(error("e4 Nf3"), "\"Nf3\" is not a legal move for Black at move 1");
    assert_eq!(error("d4 a6 Nf3 a5 Nd2"), "\"Nd2\" is ambiguous: it could be Nbd2 or Nfd2");
    assert_eq!(
        error("e4 e5 d4 Nc6 Qh5 Nf6 Dxe5+"),
        "\"Dxe5+\" is not a move in English algebraic notation"
    );
    assert_eq!(error("hello"), "\"hello\" is not a move");
}

#[test]
fn files_read_alike_in_every_common_encoding() {
    let lines = |bytes: Vec<u8>| {
        Lines::new(std::io::Cursor::new(bytes)).map(|(_, line)| line.unwrap()).collect::<Vec<_>>()
    };
    let utf16 = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        ["é\nb\n".into(), "\u{feff}é\r\nb".into(), "é\rb\r".into(), b"\xe9\nb".to_vec(), utf16]
    {
        assert_eq!(lines(saved), ["é", "b"]);
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let unmarked: Vec<u8> = "1. e4\r\n*".encode_utf16().flat_map(order).collect();
        let read: Vec<_> = Lines::new(std::io::Cursor::new(unmarked)).collect();
        assert!(
            matches!(&read[..], [(1, Err(error))] if error.to_string().contains("byte order mark"))
        );
    }
    assert!(Lines::new(std::io::repeat(b'x')).next().unwrap().1.is_err());
}

#[test]
fn the_game_ends_by_its_history() {
    let ending = |start, moves| play_moves(&position(start), moves).unwrap().ending();
    let rook = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    assert_eq!(ending(rook, "Rb1 Kg8 Ra1 Kh8"), None);
    assert_eq!(ending(rook, "Rb1 Kg8 Ra1 Kh8 Rb1 Kg8 Ra1 Kh8"), Some(Ending::Repetition));
    assert_eq!(ending("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Rb1"), Some(Ending::FiftyMoves));
    assert!(matches!(
        ending("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8"),
        Some(Ending::Checkmate { .. })
    ));
    assert_eq!(ending("7k/8/6K1/8/8/8/8/B7 b", ""), Some(Ending::InsufficientMaterial));
}

#[test]
fn see_counts_x_ray_attackers_and_leaves_out_pinned_ones() {
    let value = |text, from, to| exchange::of_move(position(text).board(), from, to);
    assert_eq!(value("3rk3/8/8/3p4/8/8/3R4/3RK3 w", Square::D2, Square::D5), 1);
    assert_eq!(value("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", Square::D2, Square::D5), -4);
    assert_eq!(value("4k3/4n3/8/3p4/8/8/3Q4/4RK2 w", Square::D2, Square::D5), 1);
    assert_eq!(value("3rk3/1P6/8/8/8/8/8/4K3 w", Square::B7, Square::B8), -1);
}

#[test]
fn perft_gives_the_published_counts() {
    let count = |position: Position, depth| {
        perft::divide(position.chess(), depth).map(|(_, count)| count).sum::<u64>()
    };
    assert_eq!(count(Position::default(), 4), 197_281);
    // Each side can castle both ways, and the king passes only squares that are free.
    assert_eq!(count(position("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb -"), 1), 24);
}

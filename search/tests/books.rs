//! Polyglot books and anti-books. python-chess computes the same keys as are written here.

use shakmaty::Move;
use stratagem_core::notation::{play_moves, read_move, san};
use stratagem_core::pgn::{self, Game};
use stratagem_core::text::Lines;
use stratagem_core::{Position, fen};
use stratagem_search::book::{AntiBook, Book, Builder, Pick, blamed_move, loser};

const START_KEY: u64 = 0x463b_9618_1691_fc9c;

fn lines(text: &str) -> Lines {
    Lines::new(std::io::Cursor::new(text.to_owned()))
}

fn games(text: &str) -> Vec<Game> {
    pgn::read(lines(text)).map(Result::unwrap).collect()
}

fn built(text: &str, min_games: u32) -> Book {
    let mut builder = Builder::new(8);
    games(text).iter().for_each(|game| builder.add(game));
    builder.finish(min_games)
}

fn after(moves: &str) -> Position {
    play_moves(&Position::default(), moves).unwrap()
}

fn named(position: &Position, text: &str) -> Move {
    read_move(position.chess(), text).unwrap()
}

fn listed(book: &Book, position: &Position) -> String {
    let entries = book.entries(position).into_iter();
    let words = entries.map(|it| format!("{} {}", san(position.chess(), it.played), it.weight));
    words.collect::<Vec<_>>().join(", ")
}

fn record(key: u64, code: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn records_are_written_as_polyglot_lays_them_out() {
    // In octal, the digits of a move are the rank and file of its origin and of its target.
    assert_eq!(built("1. e4 1-0", 1).as_bytes(), record(START_KEY, 0o1434, 2));
    let book = built("1. e4 d5 2. e5 f5 3. exf6 *", 1);
    let en_passant = record(0x22a4_8b5a_8e47_ff78, 0o4455, 1);
    assert!(book.as_bytes().chunks(16).any(|found| found == en_passant));
}

#[test]
fn castling_and_promotion_are_encoded_and_read_back() {
    for (start, played, code) in [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "O-O", 0o0407_u16),
        ("r3k3/8/8/8/8/8/8/4K3 b q", "O-O-O", 0o7470),
        ("4k3/8/8/8/8/8/8/1K4R1 w G", "O-O", 0o0106),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a8=N", 0o16070),
    ] {
        let book = built(&format!("[FEN \"{start}\"]\n{played} *"), 1);
        assert_eq!(book.as_bytes()[8..10], code.to_be_bytes());
        assert_eq!(listed(&book, &fen::read(start).unwrap().position), format!("{played} 1"));
    }
}

#[test]
fn a_pinned_pawn_keeps_its_en_passant_right_in_the_key() {
    let key = |square: &str| {
        let game = format!("[FEN \"8/8/8/K2pP2r/8/8/8/7k w - {square} 0 1\"]\nKa4 *");
        built(&game, 1).as_bytes()[..8].to_vec()
    };
    assert_ne!(key("d6"), key("-"));
}

#[test]
fn weights_are_half_points_and_transpositions_add_up() {
    let text = "1. d4 d5 2. Nf3 c5 0-1\n1. Nf3 d5 2. d4 c5 1/2-1/2\n1. d4 Nf6 1-0\n1. g4 0-1";
    assert_eq!(listed(&built(text, 1), &after("")), "d4 2, Nf3 1");
    assert_eq!(listed(&built(text, 1), &after("d4")), "d5 2");
    assert_eq!(listed(&built(text, 2), &after("")), "d4 2");
    assert_eq!(listed(&built(text, 2), &after("Nf3 d5 d4")), "c5 3");
}

#[test]
fn weights_too_large_for_the_format_shrink_together() {
    let (games, mut builder) = (games("1. e4 1-0\n1. d4 1-0\n1. c4 *"), Builder::new(1));
    for (game, count) in games.iter().zip([65_535, 1000, 1]) {
        (0..count).for_each(|_| builder.add(game));
    }
    assert_eq!(listed(&builder.finish(1), &after("")), "e4 65535, d4 1000, c4 1");
}

#[test]
fn picks_follow_the_weights_and_pass_over_illegal_moves() {
    let entries = [(0o1333, 1), (0o1444, 900), (0o1434, 3), (0o1232, 0), (0o71434, 9)];
    let bytes = entries.map(|(code, weight)| record(START_KEY, code, weight)).concat();
    let (book, start) = (Book::from_bytes(bytes).unwrap(), after(""));
    assert_eq!(
        (listed(&book, &start).as_str(), book.illegal_entries(&start)),
        ("e4 3, d4 1, c4 0", 2)
    );
    let pick = |pick| san(start.chess(), book.pick(&start, &start.legal_moves(), pick).unwrap());
    let picks = || (0..2000).map(|seed| pick(Pick::Weighted { seed })).collect::<Vec<_>>();
    let count = |name: &str| picks().iter().filter(|found| *found == name).count();
    assert!((1440..1560).contains(&count("e4")) && count("e4") + count("d4") == 2000);
    assert_eq!((pick(Pick::Best).as_str(), picks()), ("e4", picks()));
    assert_eq!(book.pick(&start, &[named(&start, "c4")], Pick::Weighted { seed: 1 }), None);
}

#[test]
fn a_damaged_book_says_how() {
    for (bytes, sign) in [
        (Vec::new(), "it is empty"),
        (vec![0; 33], "its 33 bytes are not whole entries of 16"),
        ([record(2, 0, 0), record(1, 0, 0)].concat(), "entry 2 is out of order"),
    ] {
        assert!(Book::from_bytes(bytes).unwrap_err().ends_with(sign));
    }
}

#[test]
fn an_anti_book_matches_transpositions_and_keeps_its_text() {
    let text = format!("stratagem anti-book 1\n# mine\n{} am c5 Bg4;\n", after("d4 d5 Nf3").fen());
    let (mut book, position) = (AntiBook::read(lines(&text)).unwrap(), after("Nf3 d5 d4"));
    assert_eq!(book.forbidden(&position), ["c5", "Bg4"].map(|text| named(&position, text)));
    assert_eq!(book.allowed(&position).len(), position.legal_moves().len() - 2);
    assert!(!book.forbid(&position, named(&position, "c5"), ""));
    assert!(book.forbid(&after(""), named(&after(""), "f3"), "a\"; am e4;\n"));
    let added = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - am f3; c0 \"a'; am e4; \";\n";
    assert_eq!(book.to_string(), text + added);
    assert_eq!(AntiBook::read(lines(&book.to_string())).unwrap().forbidden(&after("")).len(), 1);
}

#[test]
fn where_every_move_is_forbidden_all_are_allowed() {
    let book =
        AntiBook::read(lines("stratagem anti-book 1\n7k/8/8/8/8/8/1q6/K7 w am Kxb2")).unwrap();
    let position = fen::read("7k/8/8/8/8/8/1q6/K7 w").unwrap().position;
    assert_eq!((book.forbidden(&position).len(), book.allowed(&position).len()), (1, 1));
}

#[test]
fn a_faulty_anti_book_names_the_line() {
    for (text, message) in [
        ("", "its first line is not \"stratagem anti-book 1\""),
        ("stratagem anti-book 2", "it is of version \"2\", and this release reads 1"),
        (
            "stratagem anti-book 1\n\n7k/8/8/8/8/8/8/K7 w - -",
            "line 3: the position is not followed",
        ),
        ("stratagem anti-book 1\n7k/8/8/8/8/8/8/K7 w am e4", "line 2: \"e4\" is not a legal move"),
    ] {
        assert!(AntiBook::read(lines(text)).unwrap_err().starts_with(message), "{text}");
    }
}

#[test]
fn the_blame_falls_where_the_score_fell_or_on_the_last_quiet_move() {
    let blamed = |text: &str, plies| {
        blamed_move(&games(text)[0], plies).map(|(at, played)| san(at.chess(), played))
    };
    let scored =
        "1. e4 {+0.30/9} e5 2. Qh5 {+0.10/9} Nc6 3. Qxe5+ {-4.00/9} Nxe5 4. d4 {-M9/9} 0-1";
    assert_eq!(blamed(scored, 30).unwrap(), "Qh5");
    assert_eq!(blamed(scored, 2).unwrap(), "e4");
    assert_eq!(blamed("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1", 30).unwrap(), "Qh5");
    assert_eq!(blamed("1. e4 1-0", 30), None);
}

#[test]
fn only_a_loss_on_the_board_counts() {
    let is_lost = |rest: &str| loser(&games(rest)[0]) == Some(shakmaty::Color::Black);
    assert!(is_lost("1-0") && !is_lost("0-1") && !is_lost("1/2-1/2"));
    assert!(!is_lost("[Termination \"Time forfeit\"]\n1-0"));
}

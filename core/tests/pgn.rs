//! PGN is read with its faults named, and what is written reads back the same.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::{CastlingMode, Outcome};
use stratagem_core::pgn::{self, Game, PgnError, Ply, Score};
use stratagem_core::text::Lines;
use stratagem_core::{Position, fen};

fn read(text: &str) -> Vec<Result<Game, PgnError>> {
    pgn::read(Lines::new(std::io::Cursor::new(text.to_owned()))).collect()
}

fn only(text: &str) -> Game {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap()
}

#[test]
fn tags_comments_and_glyphs_are_kept_and_variations_passed_over() {
    let game = only(
        "\u{feff}[Event \"The \\\"Open\\\"\"]\r\n\r\n{First} 1.e4! $14 e5 (1... c5 {a)} (1... e6))\r\n\
         \r\n% not read\r\n2. Nf3 {two\r\n[%clk 0:01:00]} Nc6 ; to the end\r\n1/2-1/2\r\n",
    );
    assert_eq!((game.tag("Event"), game.comments[0].as_str()), (Some("The \"Open\""), "First"));
    assert_eq!(game.plies[0].glyphs, [1, 14]);
    assert_eq!(game.plies[2].comments, ["two [%clk 0:01:00]"]);
    assert_eq!(game.plies[3].comments, ["to the end"]);
    assert_eq!(game.outcome.as_str(), "1/2-1/2");
    let end = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
    assert_eq!(game.end().fen(), end);
}

#[test]
fn a_broken_game_is_named_and_the_next_is_read() {
    let long = format!("{{{}}}", ("word ".repeat(200) + "\n").repeat(4200));
    for (broken, message) in [
        ("\n1. e4 e5\n2. Ke3 *", "line 5: \"Ke3\" is not a legal move for White at move 2"),
        ("1. e4 e9 *", "line 3: \"e9\" is not a move"),
        ("1. e4 -- *", "line 3: \"--\" is not a move"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2 *", "line 3: \"Nd2\" is ambiguous: it could be Nbd2 or Nfd2"),
        ("1. e4 {oh\ne5 *", "line 3: the comment is never closed"),
        ("1. e4 (1. d4\n*", "line 3: the variation is never closed"),
        ("1. e4 ) *", "line 3: a ) closes no variation"),
        ("1. e4 1-0 e5", "line 3: e5 comes after the result"),
        ("[Site here]\n*", "line 3: \"[Site here]\" is not a tag like [Name \"value\"]"),
        ("[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*", "line 2: in the FEN tag, Black has no king"),
        ("[Variant \"Atomic\"]", "line 2: the variant \"Atomic\" is neither chess nor Chess960"),
        (&long, "line 4197: the game is longer than 4 MiB"),
    ] {
        let games = read(&format!("1. c4 *\n[Event \"a\"]\n{broken}\n[Event \"b\"]\n1. d4 *"));
        assert_eq!(games.len(), 3, "{message}");
        assert_eq!(games[1].as_ref().unwrap_err().to_string(), format!("game 2, {message}"));
        assert_eq!(games[2].as_ref().unwrap().tag("Event"), Some("b"));
    }
}

#[test]
fn games_without_tags_are_divided_by_their_results() {
    let games = read("1. e4 1-0\n{over}\n\n1. d4 d5 0-1\n");
    let plies: Vec<usize> = games.iter().map(|game| game.as_ref().unwrap().plies.len()).collect();
    assert_eq!(plies, [1, 2]);
    assert!(read(" \n\n").is_empty());
}

#[test]
fn chess960_castles_and_is_written_with_its_variant() {
    let game = only("[Variant \"Chess 960\"]\n[FEN \"3k4/8/8/8/8/8/8/1K4R1 w K - 0 9\"]\n9. 0-0 *");
    assert_eq!(game.end().fen(), "3k4/8/8/8/8/8/8/5RK1 b - - 1 9");
    let written = Game { tags: Vec::new(), ..game }.to_string();
    let tags = "[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"3k4/8/8/8/8/8/8/1K4R1 w G - 0 9\"]";
    assert!(written.ends_with(&format!("{tags}\n\n9. O-O *\n\n")), "{written}");
    assert_eq!(only(&written).start.castling_mode(), CastlingMode::Chess960);
}

#[test]
fn text_cannot_escape_from_a_tag_or_a_comment() {
    let mut game = only("1. e4 e5 *");
    game.set_tag("White", "a\\\"]\n[Black \"b");
    game.plies[0].comments = vec!["} 1-0\n\n[Event \"x\"] ".repeat(2000)];
    let again = only(&game.to_string());
    assert_eq!((again.tag("White"), again.tag("Black")), (Some("a\\\"] [Black \"b"), Some("?")));
    assert_eq!(again.plies[0].comments, [") 1-0 [Event \"x\"] ".repeat(2000).trim()]);
    assert_eq!((again.plies.len(), again.outcome), (2, Outcome::Unknown));
}

#[test]
fn scores_are_read_from_comments_as_they_are_written() {
    let game = only("1. e4 {+0.29/12 0.1s} e5 {-M3/9 1s} 2. d4 {book} d5 {1/2 was offered} *");
    let scores: Vec<Option<Score>> = game.plies.iter().map(Ply::score).collect();
    assert_eq!(scores, [Some(Score::Centipawns(29)), Some(Score::Mate(-3)), None, None]);
    let written: Vec<String> = scores.iter().flatten().map(Score::to_string).collect();
    assert_eq!(written, ["+0.29", "-M3"]);
}

const STARTS: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 0 30",
    "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(
        start in 0..STARTS.len(),
        name in "\\PC{0,30}",
        choices in prop::collection::vec((any::<u8>(), prop::option::of("[a-zé%;\\[(]{1,9}")), 0..90),
    ) {
        let mut position: Position = fen::read(STARTS[start]).unwrap().position;
        let mut game = Game::new(position.clone());
        game.set_tag("White", &name);
        for (choice, comment) in choices {
            let moves = position.legal_moves();
            let Some(&played) = moves.get(choice as usize % moves.len().max(1)) else { break };
            game.plies.push(Ply { played, glyphs: vec![choice], comments: Vec::from_iter(comment) });
            position = position.play(played);
        }
        let again = only(&game.to_string());
        prop_assert_eq!(again.tag("White"), Some(name.as_str()));
        prop_assert_eq!(again.end().fen(), position.fen());
        prop_assert_eq!(again.plies, game.plies);
    }

    #[test]
    fn no_text_panics(text in "(e4|e5|0-0|1-0|\\[Event \"|[\\[\\]{}();$%\"\\\\*.!½é1 \n]){0,40}") {
        read(&text);
    }
}

//! PGN is read with its errors named, and what is written reads back the same.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::{CastlingMode, Chess, Outcome, Position as _};
use stratagem_core::pgn::{self, Game, PgnError, Ply, Score, Variation};
use stratagem_core::text::Lines;
use stratagem_core::unpack::unpacked;
use stratagem_core::{Position, fen};

fn read(text: &str) -> Vec<Result<Game, PgnError>> {
    pgn::read(Lines::new(Cursor::new(text.to_owned()))).collect()
}

fn only(text: &str) -> Game {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap()
}

fn movetext(game: &Game) -> String {
    words(game.to_string().split_once("\n\n").unwrap().1)
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn tags_comments_glyphs_and_variations_are_kept() {
    let game = only(
        "\u{feff}[Event \"The \\\"Open\\\"\"]\r\n\r\n{First} 1.e4! $14 e5 (1... c5 {a)} (1... e6))\r\n\
         \r\n% not read\r\n2. Nf3 {two\r\n[%clk 0:01:00]} Nc6 ; to the end\r\n1/2-1/2\r\n",
    );
    assert_eq!((game.tag("Event"), game.comments[0].as_str()), (Some("The \"Open\""), "First"));
    assert_eq!(game.plies[0].glyphs, [1, 14]);
    assert_eq!(game.plies[2].comments, ["two\n[%clk 0:01:00]"]);
    assert!(movetext(&game).starts_with("{First} 1. e4 $1 $14 e5 (1... c5 {a)} (1... e6)) 2. Nf3"));
    assert_eq!(game.plies[3].comments, ["to the end"]);
    assert_eq!(game.outcome.as_str(), "1/2-1/2");
    let end = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
    assert_eq!(game.end().fen(), end);
}

#[test]
fn a_broken_game_is_named_and_the_next_is_read() {
    let long = format!("{{{}}}", ("word ".repeat(200) + "\n").repeat(4200));
    let (deep, wide) = ("1. e4 (".repeat(300), "{}".repeat(600_000));
    for (broken, message) in [
        ("\n1. e4 e5\n2. Ke3 *", "line 5: \"Ke3\" is not a legal move for White at move 2"),
        ("1. e4 e9 *", "line 3: \"e9\" is not a move"),
        ("1. e4 f5 2. Qh5+ -- *", "line 3: a side in check has no null move"),
        ("1. b4 c5 2. Bxc5 *", "line 3: \"Bxc5\" is not a legal move for White at move 2"),
        ("1. Sf4 *", "line 3: \"Sf4\" is not a move in English algebraic notation"),
        ("1. Sf3 Nf6 *", "line 3: \"Nf6\" is not a move, with the letters read as German"),
        ("1. e4 e5 2. N f3 *", "line 3: \"N\" is not a move"),
        ("1. e4 e5 2. b1b5 *", "line 3: \"b1b5\" is not a legal move for White at move 2"),
        ("1. e4 d5 2. d5 *", "line 3: \"d5\" is not a legal move for White at move 2"),
        (&deep, "line 3: variations are nested more than 250 deep"),
        (&wide, "line 3: the line is longer than 1 MiB"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2 *", "line 3: \"Nd2\" is ambiguous: it could be Nbd2 or Nfd2"),
        ("1. e4 {oh\ne5 *", "line 3: the comment is never closed"),
        ("1. e4 (1. d4\n*", "line 3: the variation is never closed"),
        ("1. e4 ) *", "line 3: a ) closes no variation"),
        ("1. e4 1-0 e5", "line 3: \"e5\" comes after the result"),
        ("[Site]\n*", "line 3: \"[Site]\" is not a tag like [Name \"value\"]"),
        ("[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*", "line 3: in the FEN tag, Black has no king"),
        ("[Variant \"Atomic\"]", "line 3: the variant \"Atomic\" is neither chess nor Chess960"),
        (&long, "line 4193: the game is longer than 4 MiB"),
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
fn moves_read_alike_however_they_were_typed_or_pasted() {
    let clean = "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N O-O $16 1/2-1/2";
    for text in [
        "1.e4 Nf6 2.e5 d5 3.exd6 e.p. e6 4.dxc7 Be7 5.cxb8N 0-0 ± ½-½",
        "1 e2-e4 Ng8-f6 2 e4-e5 d7-d5 3 e5xd6e.p. e7-e6 4 d6xc7 Bf8-e7 5 c7xb8(N) 0–0+/- 1/2 - 1/2",
        "1.\u{a0}e4 1…♞f6, 2. e5 2. ... d5, 3. e×d6 e6\n\n4. d:c7 ♝e7 5. cxb8=♘ o-o \\$16 0.5-0.5",
        "> [pgn]1) e4 Nf6 2) e5\u{200b} d5<br>\n> 3) exd6 e6 4) dxc7 Be7 5) cxb8=N O-O $16 1/2[/pgn]",
        "0. e4 Nxf6\n1. e5 d5 2. ed6ep e6 3. dc Be7 4. cb8/N O-O + $16 1/2",
        "1. e4 Sf6 2. e5 d5 3. exd6 e6 4. dxc7 Le7 5. cxb8=S 0-0± 1/2",
        "1. e4 Cf6 2. e5 d5 3. exd6 e6 4. dxc7 Fe7 5. cxb8C 0-0 $16 1/2",
        "1. e4 Cf6 2. e5 d5 3. exd6 e6 4. dxc7 Ae7 5. cxb8=C 0-0 $16 1/2",
        "1. e4 Pf6 2. e5 d5 3. exd6 e6 4. dxc7 Le7 5. cxb8P 0-0 $16 1/2",
        "1. е4 Кf6 2. е5 d5 3. е:d6 е6 4. d:с7 Се7 5. с:b8К 0-0 $16 1/2",
        "1. Pe4 Nf6 2. Pe5 Pd5 3. exd6 e6 4. dxc7 Be7 5. cxb8N 0-0 $16 1/2",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8n e8g8 $16 1/2",
    ] {
        assert_eq!(movetext(&only(text)), clean, "{text}");
    }
}

#[test]
fn null_moves_and_comments_around_variations_are_kept() {
    let game = only("1. e4 Z0 2. d4 ({Or} $142 2. -- e5 1-0) {So.} 2... -- 1-0 White resigns");
    let written = "1. e4 -- 2. d4 ({Or} 2. -- $142 e5 {1-0}) {So.} 2... -- {White resigns} 1-0";
    assert_eq!(movetext(&game), written);
    assert_eq!(game.end().fen(), "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 1 3");
}

#[test]
fn tags_are_read_as_their_writers_meant_them() {
    let game = only(r#"[Event "The "Big" Open [A]"] [White “Tal”][Site "C:\"] 1. e4 *"#);
    let values: Vec<&str> = game.tags.iter().map(|(_, value)| value.as_str()).collect();
    assert_eq!((values, game.plies.len()), (vec![r#"The "Big" Open [A]"#, "Tal", r"C:\"], 1));
}

#[test]
fn what_is_repaired_or_skipped_gets_a_warning() {
    for (text, warning) in [
        ("My games\n-----\n[Round \"1\"]\n1. e4 *", "line 1: \"My games\" is passed over"),
        ("1. e4 *\n\nSent from home", "line 3: \"Sent from home\" is passed over"),
        ("[Round \"1]\n1. e4 *", "line 1: the tag \"[Round \"1]\" is read as \"1\""),
        ("1. e4 Black resigns 1-0", "line 1: \"Black resigns\" is taken for a comment"),
        ("[Result \"0-1\"]\n1. e4 1-0", "line 2: the moves end in 1-0, and the tag says 0-1"),
        ("1. e4 The answer is e5 *", "line 1: \"The answer is e5\" is taken for a comment"),
        ("Here it is: 1. e4 (15) 1-0", "line 1: \"Here it is:\" is taken for a comment"),
        ("1. e4; 1... e5", "line 1: the moves after a ; are a comment"),
        ("1. e4\n\n-- \nBob", "line 4: \"Bob\" is passed over"),
        ("[White \"A\"]\n[White \"B\"] 1. e4", "line 2: of two tags White, the first counts"),
        ("1. e4; a fine move 1... e5 *", "line 1: the moves after a ; are a comment"),
        ("1. e4 {a 1... e5 {b} *", "line 1: the comment runs over moves to the next {"),
        ("7. e4 *", "line 1: the move number 7 stands where 1 is due"),
        ("(1. d4) 1. e4 *", "line 1: the variation follows no move, so the variation is kept"),
        ("1. e4 (1. d4\nKe7) *", "line 2: \"Ke7\" is not a legal move for Black at move 1, so"),
        ("[Result \"1-0\"]\n1. e4", "line 2: the file ends before the game's result"),
        ("1. e4 {a} } *", "line 1: a } that closes no comment"),
    ] {
        let game = only(text);
        assert!(game.plies.len() == 1 && game.warnings[0].starts_with(warning), "{game:?}");
    }
    assert_eq!(read("Dear Sir,")[0].clone().unwrap_err().cause, "\"Dear Sir,\" is not PGN");
}

#[test]
fn games_are_divided_without_empty_lines_or_results() {
    for text in [
        "[Event \"A\"]\n1. e4 0-1[Event \"B\"] 1. d4 d5 *",
        "[White \"A\"] 1. e4 [White \"B\"] 1. d4 d5",
        "1. e4 1-0 1. d4 d5 0-1",
        "1. e4 {1-0\n1. c4 is another game} ½-½ {Quick.} 1.d4 d5",
        "1. e4\n1. d4 (\n1. c4)\n1... d5",
        "{A heading}\n[Event \"A\"]\n1. e4 *\n\nGame 2\n\n1. d4 d5 *",
    ] {
        let plies: Vec<usize> =
            read(text).into_iter().map(|game| game.unwrap().plies.len()).collect();
        assert_eq!(plies, [1, 2], "{text}");
    }
}

#[test]
fn moves_without_full_stops_are_not_lost_in_silence() {
    let games = |text: &'static str| -> Vec<_> {
        pgn::read(Lines::new(text.as_bytes())).flatten().collect()
    };
    assert_eq!(games("1 e4 e5 2 Nf3 Nc6\n\n1 d4 d5 2 c4 Nf6").len(), 2);
    assert!(
        games("1. e4 e5 2. Nf3 {good Nc6 {ok} Nf6 1-0")[0].warnings[0].contains("own } may be")
    );
}

#[test]
fn a_missing_brace_costs_only_its_own_game() {
    for gap in ["\n\n[White \"B\"]\n\n", "[White \"B\"] ", "\n", " "] {
        for next in ["1. d4 {fine} d5 *", "1. d4 d5 *"] {
            let games = read(&format!("1. e4 {{a note 1... e5 *{gap}{next}"));
            assert_eq!(games[0].clone().unwrap_err().cause, "the comment is never closed");
            assert_eq!(
                (games.len(), games[1].as_ref().unwrap().plies.len()),
                (2, 2),
                "{gap}{next}"
            );
        }
    }
}

#[test]
fn a_foreign_letter_is_never_a_pawn_and_two_languages_are_never_guessed_between() {
    let moves = "1. e4 e5 2. d4 d6 3. Dh5 a6 4. Dxe5+ *";
    assert!(movetext(&only(moves)).ends_with("3. Qh5 a6 4. Qxe5+ *"));
    assert_eq!(movetext(&only("1. e4 e5 2. Pf3 Pc6 *")), "1. e4 e5 2. Nf3 Nc6 *");
    let either = read("[FEN \"4k3/8/8/8/8/8/8/2B1K1N1 w\"] 1. Cf3 Kd7 *");
    assert!(either[0].is_err());
    let both = read("[FEN \"4k3/8/8/8/8/5N2/8/2B1K3 w\"] 1. Cd2 *").remove(0).unwrap_err();
    assert_eq!(both.cause, "the letters give one game in French, and another in Russian");
}

#[test]
fn scids_signs_are_glyphs() {
    let game = only("1. e4 ~ e5 D 2. Nf3 RR Nc6+-- 3. Bb5 -> *");
    assert_eq!(movetext(&game), "1. e4 $13 e5 $201 2. Nf3 $145 Nc6 $20 3. Bb5 $40 *");
}

#[test]
fn each_game_is_decoded_by_itself() {
    let names = [
        (encoding_rs::WINDOWS_1251, "Корчной, Виктор Львович"),
        (encoding_rs::UTF_8, "Hübner, Robert"),
        (encoding_rs::WINDOWS_1250, "Przepiórka, Dawid; Łódź, Świdziński"),
        (encoding_rs::WINDOWS_1252, "Hübner, Robert; Café de la Régence"),
    ];
    let saved = names.map(|(encoding, name)| {
        encoding.encode(&format!("[White \"{name}\"]\n1. e4 {{{name}}} *\n")).0.to_vec()
    });
    let games: Vec<Game> =
        pgn::read(Lines::new(Cursor::new(saved.concat()))).map(Result::unwrap).collect();
    let read: Vec<_> = games
        .iter()
        .map(|game| (game.tag("White").unwrap(), game.plies[0].comments[0].as_str()))
        .collect();
    assert_eq!(read, names.map(|(_, name)| (name, name)));
}

#[test]
fn what_is_written_meets_the_export_standard() {
    let tags = "[Result \"*\"] [Result \"1-0\"] [Date \"25.03.1999\"] [ECO \"A\"] [ECO \"B\"] [FEN \"6k1/5ppp/8/8/8/8/8/R3K3_w\"]";
    let written = only(&format!("{tags} 1. Ra8 {{{}}} 1-0", "%a [%eval #0] long note ".repeat(40)))
        .to_string();
    let (tags, moves) = written.split_once("\n\n").unwrap();
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"1999.03.25\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n\
        [Result \"1-0\"]\n[ECO \"A\"]\n[OtherECO \"B\"]\n[SetUp \"1\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]";
    assert_eq!(tags, expected);
    assert!(moves.lines().all(|line| line.len() < 80 && !line.starts_with('%')), "{moves}");
}

#[test]
fn a_game_without_moves_keeps_to_itself_and_a_bare_fen_sets_one_up() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let games =
        read(&format!("[White \"A\"]\n\n[White \"B\"]\n[Result \"0-0\"]\n0-0\n{fen}\n1. e4 *"));
    let games: Vec<Game> = games.into_iter().map(Result::unwrap).collect();
    assert_eq!((games.len(), games[1].tag("White"), games[1].plies.len()), (3, Some("B"), 0));
    assert_eq!(games[2].start.fen(), fen);
}

#[test]
fn compressed_streams_are_read_whole_and_a_cut_one_is_an_error() {
    let text = "[Event \"A\"]\n1. e4 e5 *\n".repeat(50);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(text.as_bytes()).unwrap();
    let games =
        |bytes: &[u8]| pgn::read(Lines::new(unpacked(Cursor::new(bytes.to_vec())).unwrap()));
    for packed in [gzip.finish().unwrap(), zstd::encode_all(text.as_bytes(), 3).unwrap()] {
        assert_eq!(games(&packed.repeat(2)).map(Result::unwrap).count(), 100);
        let cut = games(&packed[..packed.len() - 9]).last().unwrap().unwrap_err();
        assert!(cut.cause.ends_with("so the rest is not read"), "{cut}");
    }
    assert!(unpacked(&b"PK\x03\x04"[..]).is_err_and(|error| error.to_string().contains("zip")));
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
    assert_eq!(words(&again.plies[0].comments[0]), words(&") 1-0 [Event \"x\"] ".repeat(2000)));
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

/// A line with null moves and variations, drawn by some numbers.
fn line(mut chess: Chess, choices: &[(u8, Option<String>)]) -> Vec<Ply> {
    let mut plies = Vec::new();
    for (index, (choice, comment)) in choices.iter().enumerate() {
        let moves = chess.legal_moves();
        let Some(&legal) = moves.get(*choice as usize % moves.len().max(1)) else { break };
        let played = Some(legal).filter(|_| choice % 16 > 0 || chess.is_check());
        let comments = Vec::from_iter(comment.as_deref().map(|text| text.trim().to_owned()));
        let variation = (choice % 8 == 1).then(|| Variation {
            plies: line(chess.clone(), &choices[index + 1..choices.len().min(index + 5)]),
            comments: comments.clone(),
            trailing_comments: comments.clone(),
        });
        let ply =
            Ply { played, glyphs: vec![*choice], comments, variations: Vec::from_iter(variation) };
        ply.apply(&mut chess);
        plies.push(ply);
    }
    plies
}

/// Writing may break a comment's line at any space.
fn with_plain_spaces(mut plies: Vec<Ply>) -> Vec<Ply> {
    let normalise =
        |comments: &mut Vec<String>| comments.iter_mut().for_each(|text| *text = words(text));
    for ply in &mut plies {
        normalise(&mut ply.comments);
        for variation in &mut ply.variations {
            [&mut variation.comments, &mut variation.trailing_comments]
                .into_iter()
                .for_each(normalise);
            variation.plies = with_plain_spaces(std::mem::take(&mut variation.plies));
        }
    }
    plies
}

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
        choices in prop::collection::vec((any::<u8>(), prop::option::of("[a-z1é%;*\"\\[( \n]{1,9}")), 0..90),
    ) {
        let start: Position = fen::read(STARTS[start]).unwrap().position;
        let mut game = Game { plies: line(start.chess().clone(), &choices), ..Game::new(start) };
        game.set_tag("White", &name);
        let again = only(&game.to_string());
        prop_assert_eq!(again.tag("White"), Some(name.as_str()));
        prop_assert_eq!(again.end().fen(), game.end().fen());
        prop_assert_eq!(with_plain_spaces(again.plies), with_plain_spaces(game.plies));
    }

    #[test]
    fn any_text_gives_errors_or_games_that_read_back(
        texts in prop::collection::vec(
            "(e4|e5|Nf3|--|0-0|1-0|1\\. |e\\.p\\.|word|\\[Event \"|\"\\]|[\\[\\]{}();$%\"\\\\*.,!?=+#½é…“1 \n]){0,14}", 40),
    ) {
        for game in texts.iter().flat_map(|text| read(text)).flatten() {
            let again = only(&game.to_string());
            prop_assert_eq!(again.moves().collect::<Vec<_>>(), game.moves().collect::<Vec<_>>());
            prop_assert_eq!(again.to_string(), game.to_string());
        }
    }
}

//! Why a move is played: each kind of reason, the verdict, a user's reason, and another engine as the judge.

use serde_json::json;

use crate::*;

const NODES: [&str; 2] = ["--nodes", "150000"];
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

fn request(fen: &str, moves: &str, asked: &str) -> String {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    json!({ "fen": fen, "moves": moves, "move": asked }).to_string()
}

fn judged(fen: &str, moves: &str, asked: &str) -> Value {
    explain(&NODES, &[&request(fen, moves, asked)]).remove(0)
}

/// The reason of a kind, whose words must be in the text.
#[track_caller]
fn reason<'a>(answer: &'a Value, kind: &str) -> &'a Value {
    let found = answer["reasons"].as_array().unwrap().iter().find(|it| it["kind"] == kind);
    let found = found.unwrap_or_else(|| panic!("no reason {kind} in {answer}"));
    assert_has(&prose(answer), found["text"].as_str().unwrap());
    found
}

#[test]
fn each_kind_of_reason_has_its_line_and_says_how_it_works() {
    for (fen, moves, asked, kind, first, words) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "", "Ra8", "mates", "a1a8", "checkmate"),
        ("r3k3/8/8/3N4/8/8/P7/4K3 w", "", "Nc7", "wins", "d5c7", "wins a rook"),
        (START, "e4 d5 exd5", "Qxd5", "trades", "d8d5", "takes back the pawn on d5"),
        (START, "e4 e5 Bc4 Nc6 Qh5", "g6", "defends", "h5f7", "meets the threat of Qxf7#"),
        (START, "e4 d5 exd5 Qxd5", "Nc3", "threatens", "c3d5", "attacks the queen on d5"),
        (START, "d4 Nf6 c4", "g6", "prepares", "f8g7", "...Bg7"),
        (START, "e4 e5 Qh5 Nc6 Qxf7+", "Kxf7", "wins", "e8f7", "queen"),
        ("6k1/6p1/8/7Q/8/1r6/q5PP/7K w", "", "Qe8", "draws", "h5e8", "perpetual check"),
    ] {
        let answer = judged(fen, moves, asked);
        let reason = reason(&answer, kind);
        assert_eq!(reason["line"][0], first, "{answer}");
        assert_has(reason["text"].as_str().unwrap(), words);
    }
}

#[test]
fn what_is_saved_leads_and_a_side_effect_does_not() {
    let answer = judged(START, "e4 d5 exd5 Qxd5 Nc3", "Qa5");
    assert_eq!(answer["reasons"][0]["line"], json!(["c3d5"]));
    assert_has(&prose(&answer), "It saves the queen from the attack by the knight on c3.");
}

#[test]
fn a_move_is_prevented_by_the_pin_that_spoils_it() {
    let answer = judged(START, "d4 Nf6 c4 e6 Nc3", "Bb4");
    assert_eq!(reason(&answer, "prevents")["line"], json!(["e2e4"]));
    assert_has(&prose(&answer), "pins the knight on c3 to the king");
}

#[test]
fn a_positional_reason_has_a_theme() {
    let answer = judged("1r4k1/1p1b1pp1/p3p2p/4P3/4N3/8/PP3PPP/4R1K1 w", "", "Nd6");
    assert_eq!(reason(&answer, "positional")["theme"], "outpost", "{answer}");
}

#[test]
fn an_error_has_its_verdict_first_and_the_better_move_with_its_reason() {
    let answer = judged(START, "e4 e5 Bc4 Nc6 Qh5", "Nf6");
    assert!(prose(&answer).starts_with("3... Nf6?? is a blunder"), "{answer}");
    assert_eq!(
        (&answer["judgement"], &answer["claim"]["kind"]),
        (&json!("blunder"), &json!("none"))
    );
    assert_eq!(reason(&answer, "ignores")["line"], json!(["h5f7"]));
    assert_eq!(answer["better_reasons"][0]["kind"], "defends");
    assert!(answer["better"].is_string());
    let hung = judged(START, "e4 e5 Nf3 Nc6", "Ng5");
    assert_has(reason(&hung, "allows")["text"].as_str().unwrap(), "loses a knight: 3... Qxg5");
    let missed = judged(START, "e4 e5 Nf3 Qh4", "d3");
    assert_eq!(reason(&missed, "misses")["line"][0], "f3h4");
}

#[test]
fn a_draw_by_rule_is_named_and_a_win_thrown_away_is_said() {
    let stalemate = judged("k7/8/1K6/8/8/8/8/2Q5 w", "", "Qc7");
    assert_has(&prose(&stalemate), "turns a win into a draw. It is stalemate");
    let slow = judged("6k1/8/8/8/8/8/P7/K6R w - - 99 80", "", "Rh2");
    assert_has(&prose(&slow), "draws by the fifty-move rule");
    let shuffle = "Rb1 Kg8 Ra1 Kh8 Rb1 Kg8 Ra1 Kh8 Rb1 Kg8";
    assert_has(&prose(&judged("7k/8/8/8/8/8/8/R3K3 w", shuffle, "Ra1")), "repetition");
    assert_eq!(judged("6k1/8/6K1/8/8/8/8/RR6 w", "", "Rb8")["judgement"], "best");
}

#[test]
fn a_sacrifice_is_shown_taken_each_way() {
    let answer = judged("5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b - - 1 23", "", "Qg3");
    assert!(names(&answer, "sacrifice"), "{answer}");
    for way in ["24. hxg3 Ne2#", "24. fxg3 Ne2+ 25. Kh1 Rxf1#", "24. Qxg3"] {
        assert_has(&prose(&answer), way);
    }
}

#[test]
fn motifs_are_seen_through_en_passant_promotion_and_castling() {
    let cases = [
        ("8/2k1q3/8/3pP3/8/8/5PKB/8 w - d6", "fork"),
        ("8/4P1k1/3q4/8/8/8/5PPP/6K1 w", "fork"),
        ("3k4/p7/8/8/8/8/1r5P/R3K3 w Q", "fork"),
    ];
    for ((_, motif), answer) in
        cases.iter().zip(explain(&["--nodes", "20000"], &cases.map(|it| it.0)))
    {
        assert!(names(&answer, motif), "{answer}");
    }
}

#[test]
fn a_users_reason_is_told_only_if_it_lasts_and_a_faulty_one_is_placed() {
    let script = |holding: &str| {
        format!(
            r#"(define-reason (kings-pawn ?man ?to) "d" #:when ((pawn ?man) (same ?to e4)) #:holding ({holding}) #:weight 90 #:say "is best by test")"#
        )
    };
    for (holding, is_told) in [("(= (rank ?man) (rank ?man))", true), ("(= (rank ?man) 2)", false)]
    {
        let folder = Folder::with(&[("own.scm", &script(holding))]);
        let answer = &folder
            .explain(&["--load", "own.scm", "--nodes", "20000", "--move", "e4"], &[START])[0];
        assert_eq!(answer["reasons"][0]["rule"] == "kings-pawn", is_told, "{answer}");
    }
    for (form, cause) in [
        (r#"(r ?man ?to) "d" #:say "s""#, "in the reason r: it needs #:holding"),
        (r#"(r ?man ?to) "d" #:kind defends #:say "s""#, "defends takes two moves"),
        (r#"(r ?man ?to) "d" #:kind wins #:say "s""#, "#:kind takes one of threatens, defends"),
        (r#"(r ?man ?to) "d" #:kind trades #:say "{idea}""#, "only a reason that takes two moves"),
    ] {
        let folder = Folder::with(&[("own.scm", &format!("\n(define-reason {form})"))]);
        folder.refuse("run own.scm", cause);
        folder.refuse("run own.scm", "own.scm:2");
    }
}

#[test]
fn a_bad_request_is_named_and_the_rest_go_on() {
    let input =
        "{\"move\": \"e5\"}\n{\"fen\": 3}\n{\"mvoe\": \"e4\"}\n{\"moves\": [\"e4\", \"e4\"]}\n{}\n";
    let answers =
        Folder::with(&[]).run(&["explain", "--json", "--nodes", "100", "-"], input).json();
    for (answer, cause) in answers.iter().zip([
        "line 1: in the request's move",
        "line 2: ",
        "mvoe",
        "line 4: in the request's moves",
    ]) {
        assert_has(answer["error"].as_str().unwrap(), cause);
    }
    assert!(answers[4]["move"].is_string());
}

#[test]
fn another_engine_gives_the_evidence() {
    let judge = format!("--judge={} uci --no-init --mode search", env!("CARGO_BIN_EXE_stratagem"));
    let flags = [judge.as_str(), "--nodes", "40000"];
    let answers = explain(&flags, &[ATTRACTION, &request(START, "e4 e5 Bc4 Nc6 Qh5", "Nf6")]);
    assert_eq!((&answers[0]["san"], &answers[0]["source"]), (&json!("Rh8+"), &json!("judge")));
    assert_eq!(reason(&answers[0], "wins")["line"][2], "e5f7");
    assert_eq!(reason(&answers[1], "ignores")["line"], json!(["h5f7"]));
    let folder = Folder::with(&[("g.pgn", GAMES)]);
    let review =
        folder.run(&["review", "g.pgn", "--json", "--game=1", &judge, "--nodes=5000"], "").json();
    assert_eq!(
        (&review[5]["judgement"], &review[5]["reasons"][0]["kind"]),
        (&json!("blunder"), &json!("ignores"))
    );
    folder.refuse(
        "review g.pgn --judge no-such-engine",
        "the judge \"no-such-engine\" cannot be started",
    );
}

#[cfg(unix)]
#[test]
fn a_judge_that_dies_at_work_leaves_no_answer() {
    let script = "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) exit 3;; esac; done";
    let folder = Folder::with(&[("g.pgn", GAMES), ("frail.sh", script)]);
    for call in [&["explain", ATTRACTION][..], &["review", "g.pgn", "--out", "a.pgn"]] {
        let run = folder.run(&[call, &["--judge=sh frail.sh", "--nodes=100"]].concat(), "");
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{run:?}");
        assert_has(&run.stderr, "the judge \"sh frail.sh\" stops running");
    }
    assert!(!folder.path("a.pgn").exists());
}

#[test]
fn a_pawn_that_can_be_kept_is_not_said_to_be_won() {
    let answer = judged("r2qk2r/4bpp1/p3pn1p/3p4/N6B/P4Q1P/1PP2PP1/R2R2K1 b kq", "", "Rc8");
    assert!(
        answer["reasons"].as_array().unwrap().iter().all(|it| it["kind"] != "wins"),
        "{answer}"
    );
}

#[test]
fn a_threat_of_mate_comes_before_the_pawn_that_it_keeps_safe() {
    let answer = judged("1r6/pb3Qpk/4p3/2q5/8/4P3/1P1r1PPP/R4RK1 w", "", "Ra4");
    assert_eq!(answer["reasons"][0]["kind"], "threatens", "{answer}");
}

#[test]
fn a_piece_that_is_won_back_at_once_is_not_given_up() {
    let answer = judged("5B2/p7/Pp2Bb2/1PpnkPpp/8/1P3K1P/8/8 w", "", "Bxc5");
    assert_has(answer["reasons"][0]["text"].as_str().unwrap(), "Bxd5");
}

#[test]
fn a_trapped_piece_is_told_though_it_falls_only_after_quiet_moves() {
    let asked = request(START, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 d6 d4 b5 Bb3 Nxd4 Nxd4 exd4", "Qxd4");
    let answer = explain(&["--nodes", "300000"], &[&asked]).remove(0);
    assert_has(reason(&answer, "allows")["text"].as_str().unwrap(), "the bishop on b3");
}

/// Each case is a position, a move, words that its text has, and words that it must not have.
#[track_caller]
fn assert_told(cases: &[(&str, &str, &str, &str)]) {
    for (fen, asked, said, unsaid) in cases {
        let text = prose(&judged(fen, "", asked));
        assert_has(&text, said);
        assert!(!text.contains(unsaid), "{text}");
    }
}

#[test]
fn a_defence_is_told_by_the_line_that_it_closes_or_opens() {
    assert_told(&[
        ("5rk1/1q3p1p/6r1/8/8/8/2Q1NPPP/R4RK1 w", "Ng3", "cuts the rook on g6 off", "unpins"),
        ("6k1/5ppp/8/8/8/6Pq/P1Q2P1P/R1B2R1K w", "Bf4", "lets the rook on a1 guard", "in time"),
    ]);
}

#[test]
fn what_follows_from_the_first_reason_is_not_told_again() {
    assert_told(&[
        ("2Rq2k1/5pp1/7p/8/8/8/P1Q2PPP/1K1r4 w", "Kb2", "wins the queen", "threatens"),
        ("3R1k2/4rppp/8/8/8/8/6PP/6K1 b", "Re8", "only legal move", "blocks"),
        ("r1b1qrk1/2Q1ppbp/p5p1/3n4/5B2/5N2/PP2BPPP/R4RK1 w", "Qc1", "saves the queen", "Nxc7"),
        ("r1bq1rk1/5pbp/6p1/p3p3/2N1P3/1N6/PP3PPP/R1BQR1K1 b", "a4", "knight on b3", "stops a4"),
    ]);
}

#[test]
fn a_capture_gets_no_credit_for_what_the_reply_undoes() {
    assert_told(&[
        // The queen is forked and taken before it can take anything else.
        ("6k1/5ppp/3p4/8/3q1n2/8/P2Q1PPP/4N1K1 w", "Qxd4", "takes the queen", "pawn on d6"),
        ("r1bqkb1r/pp3ppp/2P2n2/1N6/8/2N5/PP2PPPP/R2QKB1R b", "bxc6", "knight on b5", "the time"),
        // The windmill takes back the queen, and more.
        ("r3rnk1/pb3pp1/3ppB1p/1q5Q/1P1P4/4N1R1/P4PPP/4R1K1 b", "Qxh5", "takes the queen", "wins"),
    ]);
}

#[test]
fn a_capture_that_costs_material_is_told_with_what_comes_back() {
    assert_told(&[
        // The knight on b5 was attacked already, and is not what the move offers.
        ("r3kb1r/3b1ppp/pq2p3/1N1pP3/P7/2N5/1PP3PP/R2Q1R1K w kq", "Nxd5", "sacrifices", "trades"),
        ("6k1/5pp1/3Rb2p/8/2PKNP2/1r1B4/5BP1/4r3 b", "Rxd3", "back: 2. Kxd3 Bxc4+", "trades"),
    ]);
}

#[test]
fn a_stock_phrase_is_kept_for_where_it_is_true() {
    assert_told(&[
        (
            "r3k2r/1ppq1pb1/p4n1p/3pBpp1/3P4/2PQP2P/PP1N1PP1/R3K2R b KQkq",
            "Rg8",
            "Rg8",
            "clears the way",
        ),
        ("8/p5k1/1p1p1p2/2pP4/3n1PP1/2Bbr3/PP3R1K/7B w", "Bg2", "Bg2", "develops"),
        ("4rrk1/p4ppp/1qp2n2/4B1N1/8/1B1P2P1/P1P1Q2P/1N5K w - - 1 33", "Nd2", "Nd2", "develops"),
    ]);
}

#[test]
fn in_a_pawn_ending_an_error_is_told_by_the_pawn_however_late_it_falls() {
    let answer = judged("8/1k6/3p4/3P4/4K3/8/8/8 w", "", "Kd3");
    let missed = reason(&answer, "misses")["text"].as_str().unwrap();
    assert_has(missed, "1. Kf5, which wins a pawn");
    assert_has(missed, "Kxd6");
}

//! `stratagem explain`: its input, its output and its limits.

use crate::*;

const QUIET: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq";

#[test]
fn a_chain_of_rules_is_told_with_its_reason() {
    let answer = &explain(&PLANS, &[ATTRACTION])[0];
    assert_eq!((&answer["move"], &answer["source"]), (&"h1h8".into(), &"plan".into()));
    assert_eq!(answer["claim"], serde_json::json!({"kind": "material", "pawns": 5}));
    assert_eq!(answer["motifs"], serde_json::json!(["attraction", "fork", "sacrifice"]));
    assert_eq!(answer["plan"]["steps"][0]["rule"], "attraction");
    assert_eq!(answer["nodes"]["search"], 0);
    for sentence in [
        "Black threatens ...Qxe5",
        "A knight on f7 would fork the queen and a king on h8. But the king is on g8, and guards f7.",
        "drags the king to h8. 1... Kxh8 is the only move.",
        "takes the queen, wherever the king went.",
        "1. Nxf7? at once loses a knight for a pawn to 1... Kxf7.",
    ] {
        assert_has(answer["text"].as_str().unwrap(), sentence);
    }
}

#[test]
fn a_move_is_credited_to_whoever_found_it() {
    let folder = Folder::with(&[("off.scm", "(apply disable-rule! (rules))")]);
    for (flags, source, claim) in [
        (&["--mode", "plans"][..], "plan", "positional"),
        (&["--mode", "plans", "--load", "off.scm"], "goal", "none"),
        (&["--load", "off.scm"], "search", "none"),
        (&["--mode", "search"], "search", "none"),
    ] {
        let answer = &folder.explain(&[flags, &["--nodes", "1500"]].concat(), &[QUIET])[0];
        assert_eq!((&answer["source"], &answer["claim"]["kind"]), (&source.into(), &claim.into()));
        assert_eq!(answer["plan"].is_object(), source == "plan", "{answer}");
    }
}

#[test]
fn nodes_are_capped_and_answers_do_not_depend_on_earlier_questions() {
    for mode in ["plans", "hybrid", "search"] {
        for nodes in
            [0, 1, 7, 400, 4_000, 30_000].into_iter().filter(|&it| it <= 400 || mode != "plans")
        {
            let answers = explain(
                &["--mode", mode, "--nodes", &nodes.to_string()],
                &[ATTRACTION, QUIET, ATTRACTION],
            );
            assert_eq!(answers[0], answers[2]);
            for answer in answers {
                let spent = answer["nodes"]["planner"].as_u64().unwrap()
                    + answer["nodes"]["search"].as_u64().unwrap();
                assert!(spent <= nodes && answer["line"][0] == answer["move"], "{answer}");
            }
        }
    }
}

#[test]
fn a_given_move_is_judged() {
    let judged = |played| {
        run(&[&["explain", "--moves", "e4 e5 Bc4 Nc6 Qh5", "--move", played], &PLANS[..]].concat())
            .stdout
    };
    assert_has(&judged("Nf6"), "3... Nf6?? is a blunder");
    assert_has(&judged("g6"), "Qxf7#");
}

#[test]
fn a_bad_line_is_named_and_the_rest_go_on() {
    let input = format!("\u{feff}{ATTRACTION}\r\n\r\n8/8/8 w\r\n7k/5Q2/6K1/8/8/8/8/8 b\r\n");
    let run = Folder::with(&[]).run(&["explain", "--json", "--nodes", "100", "-"], &input);
    let answers = run.json();
    assert_eq!((run.status, answers.len()), (1, 3));
    assert_has(answers[1]["error"].as_str().unwrap(), "line 3");
    assert!(answers[2]["move"].is_null());
    assert_has(answers[2]["text"].as_str().unwrap(), "stalemate");
}

#[test]
fn a_wrong_call_differs_from_bad_input() {
    assert_eq!(run(&["explain"]).status, 2);
    assert_eq!(run(&["explain", "--time", "soon", ATTRACTION]).status, 2);
    let mistyped = run(&["explain", "--mode", "plan", ATTRACTION]);
    assert_eq!(mistyped.status, 2);
    assert_has(&mistyped.stderr, "did you mean plans?");
    assert_eq!(run(&["explain", "--moves", "e4 e4"]).status, 1);
}

#[test]
fn a_scripts_words_stay_text_in_the_picture() {
    let script = r#"(register-planner! 'odd (lambda (p) (make-plan p "a3" #:say "<script>&")))"#;
    let folder = Folder::with(&[("odd.scm", script)]);
    let run = folder.run(
        &[
            "explain",
            "--load",
            "odd.scm",
            "--mode",
            "odd",
            "--nodes",
            "50",
            "--svg",
            "plan.svg",
            "6k1/pp3pp1/3q4/8/8/5N2/PP3PP1/1KQ5 w",
        ],
        "",
    );
    let picture = folder.text("plan.svg");
    assert!(picture.contains("&lt;script&gt;&amp;") && !picture.contains("<script"));
    assert_eq!(picture.matches("<use ").count(), 13);
    assert!(!run.stdout.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn perft_ends_with_the_count() {
    assert!(run(&["perft", "3"]).stdout.ends_with("\n8902\n"));
    assert!(
        run(&["perft", "1", "4k3/8/8/8/8/8/8/4K2R", "w", "K", "-", "0", "1"])
            .stdout
            .ends_with("\n15\n")
    );
}

#[test]
fn no_move_is_called_safe_when_the_threat_cannot_be_met() {
    let answers = explain(&PLANS, &["7k/8/6K1/8/8/8/8/R7 b", "6k1/5ppp/8/8/8/1P6/bKP2PPP/8 b"]);
    assert_has(
        &prose(&answers[0]),
        "Even so, it allows mate in 1 by 2. Ra8#, and nothing does better.",
    );
    assert_has(&prose(&answers[1]), "gives up the bishop");
}

#[test]
fn positions_with_more_material_than_a_game_allows_are_played_in_every_mode() {
    let positions = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBQR w KQkq",
        "qqqqkqqq/qqqqqqqq/pppppppp/8/8/PPPPPPPP/QQQQQQQQ/QQQQKQQQ w",
        "rnbqkbnr/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR b KQkq",
        "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w",
        "nnnnknnn/nnnnnnnn/nnnnnnnn/8/8/8/8/4K3 w",
    ];
    for mode in ["hybrid", "plans", "goals", "search", "mcts", "practical"] {
        for answer in explain(&["--mode", mode, "--nodes", "2000", "--time", "1e18"], &positions) {
            assert!(answer["move"].is_string(), "{answer}");
        }
    }
}

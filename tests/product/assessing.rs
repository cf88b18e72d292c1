//! What a position is about: structures, plans and their trial, endings, and plans in play and in reviews.

use serde_json::json;

use crate::*;

const NODES: [&str; 2] = ["--nodes", "400000"];
const CARLSBAD: &str =
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 O-O Nf3 Re8 O-O Nbd7 Qc2 h6 Bh4 Nf8";
const BENONI: &str = "rnbqr1k1/pp3pbp/3p1np1/2pP4/4P3/2N5/PP1NBPPP/R1BQ1RK1 b";
/// Its key move gives the queen away.
const FOLLY: &str = r#"(define-plan folly "Give the queen away." #:name "the <folly>" #:moves (Qxh7) #:aim "lose" #:weight 500)
    (define-plan prudence "Castle." #:name "<prudence>" #:moves (O-O) #:aim "be safe & sound" #:weight 400)"#;
const ITALIAN: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/4P3/2N2N2/PPPPBPPP/R1BQK2R w KQkq";

fn assess(arguments: &[&str]) -> Value {
    run(&[&["assess", "--json"], &NODES[..], arguments].concat()).json().remove(0)
}

fn plan<'a>(assessment: &'a Value, side: &str, name: &str) -> Option<&'a Value> {
    assessment[side]["plans"].as_array().unwrap().iter().find(|it| it["name"] == name)
}

fn position(fen: &str) -> Position {
    stratagem_core::fen::read(fen).unwrap().position
}

#[test]
fn a_structure_gets_its_name_its_opening_and_each_sides_plan() {
    let answer = assess(&["--moves", CARLSBAD]);
    assert_eq!(
        (&answer["structures"][0]["name"], &answer["structures"][0]["side"]),
        (&json!("carlsbad"), &json!("white"))
    );
    assert_has(answer["opening"]["name"].as_str().unwrap(), "Queen's Gambit Declined");
    let minority = plan(&answer, "white", "minority-attack").unwrap_or_else(|| panic!("{answer}"));
    assert_eq!((&minority["key"], &minority["break"]), (&json!("b5"), &json!("b5")));
    assert_has(
        minority["text"].as_str().unwrap(),
        "b4-b5 and bxc6, to leave Black a weak pawn on c6",
    );
    assert!(plan(&answer, "black", "carlsbad-kingside").is_some(), "{answer}");
    assert!(
        answer["nodes"]["search"].as_u64().unwrap() + answer["nodes"]["planner"].as_u64().unwrap()
            <= 400_000
    );
    assert_eq!(answer, assess(&["--moves", CARLSBAD]));
}

#[test]
fn with_the_colours_exchanged_the_words_follow() {
    let ready = position("r1bqr1k1/ppn2pbp/3p1np1/2pP4/4P3/2N2P2/PP1NB1PP/R1BQ1R1K b");
    let answer = assess(&["--side", "white", &ready.mirrored().fen()]);
    assert_eq!(
        (&answer["structures"][0]["side"], &answer["black"]),
        (&json!("black"), &Value::Null)
    );
    assert_has(
        &prose(&answer),
        "White has a majority on the queenside, the half-open e-file and the square e4.",
    );
    let majority = plan(&answer, "white", "benoni-majority").unwrap_or_else(|| panic!("{answer}"));
    assert_eq!(majority["key"], "b4");
}

#[test]
fn each_plans_line_is_legal_from_its_position() {
    let answer = assess(&[BENONI]);
    let plans: Vec<&Value> = ["white", "black"]
        .iter()
        .flat_map(|side| answer[side]["plans"].as_array().unwrap())
        .collect();
    assert!(plans.len() >= 3, "{answer}");
    for plan in plans {
        let line: Vec<&str> =
            plan["line"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        stratagem_core::notation::play_moves(
            &position(plan["fen"].as_str().unwrap()),
            &line.join(" "),
        )
        .unwrap();
    }
}

#[test]
fn what_is_urgent_comes_before_any_plan() {
    let threatened = prose(&assess(&["--moves", "e4 e5 Bc4 Nc6 Qh5"]));
    assert!(
        threatened.find("White threatens Qxf7#").unwrap() < threatened.find("1. ").unwrap(),
        "{threatened}"
    );
    let amid_exchange = assess(&["--moves", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"]);
    assert_eq!(amid_exchange["after"].as_array().unwrap().len(), 1);
    assert_has(&prose(&amid_exchange), "aterial is level");
    let mating = assess(&["6k1/5ppp/8/8/8/8/8/R3K3 w"]);
    assert_eq!((&mating["urgent"][0]["line"], &mating["white"]), (&json!(["a1a8"]), &Value::Null));
    assert_has(&prose(&assess(&["R5k1/5ppp/8/8/8/8/8/4K3 b"])), "The game is over");
}

#[test]
fn a_plan_that_loses_material_is_neither_told_nor_followed() {
    let folder = Folder::with(&[("mine.scm", FOLLY)]);
    let fen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/4P3/2N2N1Q/PPPPBPPP/R1B1K2R w KQkq";
    let answer = &folder
        .run(&["assess", "--json", "--load", "mine.scm", "--nodes", "200000", fen], "")
        .json()[0];
    assert!(plan(answer, "white", "folly").is_none(), "{answer}");
    let follow = |plan, fen| {
        folder
            .explain(&["--load", "mine.scm", "--nodes", "60000", "--plan", plan], &[fen])
            .remove(0)
    };
    assert_ne!(follow("folly", fen)["san"], "Qxh7");
    let followed = follow("prudence", ITALIAN);
    assert_eq!(
        (&followed["san"], &followed["source"], &followed["reasons"][0]["rule"]),
        (&json!("O-O"), &json!("plan"), &json!("prudence"))
    );
}

#[test]
fn the_picture_has_pieces_and_arrows_and_keeps_a_scripts_words_as_text() {
    let folder = Folder::with(&[("mine.scm", FOLLY)]);
    let drawn = folder.run(
        &["assess", "--load", "mine.scm", "--nodes", "200000", "--svg", "plans.svg", ITALIAN],
        "",
    );
    assert_has(&drawn.stdout, "[K] . (→)");
    let picture = folder.text("plans.svg");
    for part in
        [r#"id="knight""#, r##"href="#knight""##, "#15781b", "&lt;prudence&gt;", "safe &amp; sound"]
    {
        assert_has(&picture, part);
    }
}

#[test]
fn an_ending_gets_its_type_its_method_and_its_result() {
    for (fen, structure, result, side, method) in [
        (
            "1K6/1P2k3/8/8/8/8/r7/3R4 w",
            "lucena-position",
            json!("wins"),
            "white",
            "build-the-bridge",
        ),
        (
            "R7/6k1/P7/8/8/2K5/8/5r2 b",
            "vancura-position",
            json!("draws"),
            "black",
            "attack-from-the-side",
        ),
        ("7K/8/k1P5/7p/8/8/8/8 w", "ending-of-pawns", Value::Null, "white", "two-aims"),
        ("2k5/8/p1P5/P2K4/8/8/8/8 w", "ending-of-pawns", Value::Null, "white", "triangulation"),
        ("7k/ppp5/8/PPP5/8/8/8/7K w", "ending-of-pawns", Value::Null, "white", "pawn-breakthrough"),
        (
            "7k/8/5K2/4N3/8/3B4/8/8 w",
            "bishop-and-knight-mate",
            json!("wins"),
            "white",
            "drive-along-the-edge",
        ),
    ] {
        let answer = assess(&[fen]);
        assert_eq!(
            (&answer["structures"][0]["name"], &answer["structures"][0]["result"]),
            (&json!(structure), &result)
        );
        assert_eq!(answer[side]["plans"][0]["name"], method, "{answer}");
    }
}

#[test]
fn theory_is_not_told_against_the_board() {
    // The Philidor position, but for the defender's rook, which hangs.
    let answer = assess(&["4k3/7R/2r5/3KP3/8/8/8/8 w"]);
    assert!(!prose(&answer).contains("draw."), "{answer}");
    assert_has(&prose(&answer), "is winning");
}

#[test]
fn advice_gives_its_lesson_in_the_default_mode() {
    let answers = explain(&NODES, &["1K6/1P2k3/8/8/8/8/r7/3R4 w", "8/8/8/5k2/8/3K4/4R3/8 w"]);
    assert_has(&prose(&answers[0]), "1. Rd4 aims to build a bridge");
    assert_eq!(answers[1]["source"], "table");
    assert_has(&prose(&answers[1]), "Method The way is to box the king in.");
}

#[test]
fn a_quiet_move_is_tied_to_its_plan() {
    let moves = format!("{CARLSBAD} Rab1 Ng6 Bg3 Bd6 Bxd6 Qxd6");
    let answer =
        &run(&[&["explain", "--json", "--moves", &moves, "--move", "b4"], &NODES[..]].concat())
            .json()[0];
    assert_eq!(
        (&answer["reasons"][0]["theme"], &answer["reasons"][0]["rule"]),
        (&json!("plan"), &json!("minority-attack")),
        "{answer}"
    );
}

#[test]
fn a_review_says_how_the_game_went() {
    let game = format!(
        "[Opening \"My line\"]\n\n{CARLSBAD} Bh7+ N8xh7 Qxh7+ Kxh7 *\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"
    );
    let told = Folder::with(&[("two.pgn", &game)])
        .run(&["review", "two.pgn", "--nodes", "3000"], "")
        .stdout;
    let told = told.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(
        &told,
        "Opening: My line. The structure from move 5: the Carlsbad structure. The game turned on 12. Bh7+??",
    );
    assert_has(&told, "Opening: Bishop's Opening (C23). The game turned on 3... Nf6??");
}

#[test]
fn a_structure_and_a_plan_are_found_and_counted_in_games() {
    let shuffle = "Kh1 Kh8 Kg1 Kg8 Qd2 Qd7 Qd1 Qd8 Qe2 Qc7 Qd2 Qd6 Qd1 Qd7 Qc2 Qd8 Qb3 Qd7 Qa4 Qd6";
    let games = format!(
        "{CARLSBAD} b4 Be6 b5 Rc8 {shuffle} *\n\n{CARLSBAD} a3 Be6 h3 Rc8 {shuffle} *\n\n1. e4 e5 *\n"
    );
    let folder = Folder::with(&[("games.pgn", &games)]);
    let count = |name| folder.run(&["find", name, "games.pgn", "--count"], "").stdout;
    assert_eq!(
        [count("carlsbad"), count("minority-attack"), count("hedgehog")],
        ["2\n", "1\n", "0\n"]
    );
    let rates = folder.run(&["masters", "games.pgn"], "").stdout;
    assert_has(&rates, "(minority-attack carlsbad 1 2 0 0)");
    assert_eq!(Folder::with(&[("rates.scm", &rates)]).run(&["run", "rates.scm"], "").status, 0);
}

#[test]
fn a_plan_that_masters_shun_is_not_proposed() {
    let ask = |rates: &str| {
        let script = format!(
            "(use-plan-rates! 1 '({rates})) (member 'benoni-majority (candidate-plans (position \"{BENONI}\") 'black))"
        );
        run(&["eval", &script]).stdout != "#f\n"
    };
    assert!(ask("(benoni-majority modern-benoni 30 100 20 100)"));
    assert!(!ask("(benoni-majority modern-benoni 20 100 30 100)"));
}

#[test]
fn a_faulty_definition_or_call_is_told_with_its_cause() {
    for (script, fault) in [
        (
            r#"(define-plan p "" #:in karlsbad #:name "p" #:moves (a4) #:aim "a")"#,
            "no structure is named karlsbad",
        ),
        (r#"(define-plan p "" #:name "p" #:moves (a9) #:aim "a")"#, "a9 should be a move"),
        (
            r#"(define-plan p "" #:name "p" #:moves ((move ?man a4)) #:aim "a")"#,
            "?man should be a variable",
        ),
        (r#"(define-plan p "" #:name "p" #:aim "a")"#, "it needs #:moves"),
        (r#"(define-structure s "" #:when ((our-pawn a4)))"#, "it needs #:name"),
        ("(use-plan-rates! 2 '())", "version 2"),
    ] {
        let failed = Folder::with(&[("mine.scm", script)]).run(&["run", "mine.scm"], "");
        assert_eq!(failed.status, 1);
        assert_has(&failed.stderr, fault);
    }
    let unknown = run(&["explain", "--moves", "e4", "--plan", "minority-atack"]);
    assert_eq!(unknown.status, 2);
    assert_has(&unknown.stderr, "minority-attack");
    assert_has(&run(&["assess", "--nodes", "0"]).stdout, "There was no time to try any plan.");
}

//! Endgame tables: building, damage, probing and play.

use serde_json::json;

use crate::*;

const ROOK_MATE: &str = "8/8/8/8/8/2k5/8/K6R w";
/// 1. Rxb2 leaves a won ending of three pieces, which is too long for a small search to see through.
const BEFORE_THE_TABLE: &str = "8/8/8/4k3/8/8/Rn6/K7 w";

fn probe(folder: &Folder, positions: &[&str]) -> Run {
    folder.run(&["endgame", "probe", "--json", "--tables", "t", "-"], &positions.join("\n"))
}

#[test]
fn three_men_need_no_files_and_a_bad_position_stops_nothing() {
    let positions = [
        "k7/8/1K6/8/8/8/8/7R w",
        "k6R/8/1K6/8/8/8/8/8 b",
        "nonsense",
        "k7/8/K7/8/8/8/8/8 b",
        BEFORE_THE_TABLE,
        "4k3/8/8/8/8/8/8/4K2R w K",
    ];
    let run = probe(&Folder::with(&[]), &positions);
    let answers = run.json();
    assert_eq!(answers[0], json!({"result": "win", "plies": 1, "move": "h1h8"}));
    assert_eq!(answers[1], json!({"result": "loss", "plies": 0, "move": null}));
    assert_eq!(answers[3], json!({"result": "draw", "plies": null, "move": "a8b8"}));
    assert_has(answers[4]["error"].as_str().unwrap(), "stratagem endgame build KRvKN");
    assert_has(answers[5]["error"].as_str().unwrap(), "may castle");
    assert_eq!(run.status, 1);
}

#[test]
fn a_build_finds_the_longest_mates_and_goes_on_from_sound_files() {
    let (folder, build) = (Folder::with(&[]), ["endgame", "build", "KPvK", "--tables", "t"]);
    let first = folder.run(&build, "").stdout;
    for (ending, moves) in [("KQvK", 10), ("KRvK", 16), ("KPvK", 28)] {
        assert_has(&first, &format!("{ending}   built: the longest mate is in {moves}\n"));
    }
    let path = |name: &str| folder.0.path().join("t").join(name);
    let (sound, mut flipped) =
        (std::fs::read(path("KRvK.dtm")).unwrap(), std::fs::read(path("KRvK.dtm")).unwrap());
    flipped[1000] ^= 1;
    std::fs::write(path("KRvK.dtm"), flipped).unwrap();
    std::fs::remove_file(path("KPvK.dtm")).unwrap();
    let second = folder.run(&build, "");
    assert_has(&second.stderr, "KRvK.dtm is damaged: its checksum is wrong");
    ["KQvK   found", "KRvK   built", "KPvK   built"]
        .iter()
        .for_each(|line| assert_has(&second.stdout, line));
    assert!(std::fs::read(path("KRvK.dtm")).unwrap() == sound);
}

#[test]
fn a_table_of_four_men_is_used_until_it_is_damaged() {
    let (folder, position) = (Folder::with(&[]), "k7/2K5/8/8/8/8/2N5/4N3 b");
    assert_has(
        &folder.run(&["endgame", "build", "KNNvK", "--tables", "t"], "").stdout,
        "KNNvK  built: the longest mate is in 1",
    );
    assert_eq!(probe(&folder, &[position]).json()[0]["result"], "draw");
    let flags = ["--tables", "t", "--nodes", "2000"];
    assert_eq!(folder.explain(&flags, &[position])[0]["source"], "table");
    for (content, message) in [
        ("stratagem table 1 KNNvK\n", "wrong length"),
        ("stratagem table 2 KNNvK\n", "has version 2"),
        ("", "does not begin"),
    ] {
        std::fs::write(folder.0.path().join("t/KNNvK.dtm"), content).unwrap();
        assert_has(probe(&folder, &[position]).json()[0]["error"].as_str().unwrap(), message);
        let played = folder.run(&[&["explain", "--json", position], &flags[..]].concat(), "");
        assert_has(&played.stderr, "KNNvK.dtm");
        assert!(played.status == 0 && played.json()[0]["source"] != "table");
    }
}

#[test]
fn search_asks_the_tables_at_the_root_and_in_the_tree() {
    let late = format!("{ROOK_MATE} - - 90 80");
    let answers =
        explain(&["--mode", "search", "--nodes", "3000"], &[ROOK_MATE, BEFORE_THE_TABLE, &late]);
    let plies = answers[0]["line"].as_array().unwrap().len();
    assert_eq!(
        (&answers[0]["source"], &answers[0]["claim"]),
        (&json!("table"), &json!({"kind": "mate", "moves": plies.div_ceil(2)}))
    );
    assert!(answers[1]["score"]["mate"].as_i64().unwrap() > 10, "{}", answers[1]);
    assert_eq!(
        (&answers[2]["source"], &answers[2]["claim"]["kind"]),
        (&json!("search"), &json!("none"))
    );
}

#[test]
fn a_check_that_no_move_could_give_is_played_from() {
    let run = run(&["explain", "--nodes", "300", "8/4n3/6K1/4n3/8/8/8/5k2 w"]);
    assert_has(&run.stderr, "warning: no move could have put White's king in check from e5 and e7");
    assert_eq!(run.status, 0);
}

#[test]
fn a_repetition_outranks_the_tables() {
    let flags = ["--nodes", "3000", "--moves", "Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1"];
    assert_eq!(explain(&flags, &["6k1/8/8/8/8/8/8/KQ6 w"])[0]["san"], "Kg8");
}

#[test]
fn scripts_can_ask_the_tables() {
    let script = r#"(map (lambda (fen) (probe-tables (position fen))) '("k7/8/1K6/8/8/8/8/7R w" "k7/8/K7/8/8/8/8/8 b" "k7/pp6/8/8/8/8/PP6/K7 w"))"#;
    assert_eq!(run(&["eval", script]).stdout, "((win 1 Rh8#) (draw #f Kb8) #f)\n");
}

#[test]
fn a_wrong_folder_is_named() {
    Folder::with(&[])
        .refuse("explain --moves e4 --tables none", "there is no folder of tables none");
}

#[test]
fn a_probe_says_when_the_fifty_move_rule_comes_first() {
    let (folder, late) = (Folder::with(&[]), format!("{ROOK_MATE} - - 96 80"));
    assert_eq!(probe(&folder, &[&late]).json()[0]["fifty_move_draw_in"], 4);
    let text = folder.succeed(&format!("endgame probe {late}")).stdout;
    assert!(text.starts_with("The fifty-move rule comes first"), "{text}");
    // The pawn's moves start the count again.
    let pawn = probe(&folder, &["8/8/8/8/8/k7/6P1/7K w - - 99 80"]).json().remove(0);
    assert_eq!((&pawn["result"], &pawn["fifty_move_draw_in"]), (&json!("win"), &Value::Null));
}

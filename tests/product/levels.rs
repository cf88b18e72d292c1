//! Play at a rating.

use crate::*;

/// A sacrifice for a fork, with pawns that make each position another.
fn positions() -> Vec<String> {
    let ranks = ["7P", "6P1", "5P2", "1P6", "P7"];
    let fen = |it: usize| {
        format!("6k1/pp3pp1/3q4/4N3/8/{}/{}/1K5R w", ranks[1 + it % 4], ranks[1 + it / 4])
    };
    (0..16).map(fen).collect()
}

#[test]
fn a_higher_level_sees_more_and_a_low_one_still_takes_a_queen() {
    let moves = |elo, fens: &[String]| {
        let fens: Vec<&str> = fens.iter().map(String::as_str).collect();
        explain(&["--elo", elo, "--nodes", "150000"], &fens)
    };
    let count = |answers: &[Value], san| answers.iter().filter(|it| it["san"] == san).count();
    let (weak, strong) = (moves("800", &positions()), moves("2800", &positions()));
    assert!(
        count(&weak, "Rh8+") + 3 < count(&strong, "Rh8+"),
        "{} {}",
        count(&weak, "Rh8+"),
        count(&strong, "Rh8+")
    );
    assert!(weak[0]["judgement"].is_null() && prose(&weak[0]).contains("a rating of 800"));
    let hanging: Vec<String> = positions().iter().map(|it| it.replace("3q4", "2q5")).collect();
    assert!(count(&moves("800", &hanging), "Nxc6") > 8);
}

#[test]
fn both_protocols_and_the_prompt_have_the_levels() {
    let folder = Folder::with(&[]);
    let uci = |options: &str| {
        folder.run(&["uci"], &format!("uci\n{options}position startpos\ngo nodes 30000\n")).stdout
    };
    let elo = "setoption name UCI_Elo value 900\n";
    assert_has(
        &uci(&format!("{elo}setoption name UCI_LimitStrength value true\n")),
        "a rating of 900",
    );
    assert!(!uci(elo).contains("a rating of"));
    assert_has(
        &folder.run(&["uci", "--elo", "1200"], "uci\n").stdout,
        "UCI_Elo type spin default 1200 min 800 max 2800",
    );
    let commands =
        "xboard\nprotover 2\noption UCI_LimitStrength=1\noption UCI_Elo=900\nnew\npost\nst 1\ngo\n";
    assert_has(&folder.run(&["xboard"], commands).stdout, "a rating of 900");
    let prompt = folder.run(&["--nodes", "30000"], "elo 900\nplan\nelo\ngo\nelo 5\n");
    assert_eq!(prompt.stdout.matches("chosen at a rating of 900").count(), 1, "{prompt:?}");
    folder.refuse("explain --elo 5", "800 to 2800");
}

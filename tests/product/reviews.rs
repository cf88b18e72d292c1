//! `stratagem review`.

use serde_json::json;
use stratagem_core::pgn;
use stratagem_core::text::Lines;

use crate::client::Client;
use crate::*;

const REVIEW: [&str; 4] = ["review", "g.pgn", "--nodes", "3000"];

fn review(folder: &Folder, flags: &[&str]) -> Run {
    folder.run(&[&REVIEW, flags].concat(), "")
}

fn folder() -> Folder {
    Folder::with(&[("g.pgn", GAMES)])
}

#[test]
fn an_error_says_what_it_allowed_or_missed_and_a_find_its_idea() {
    let moves = review(&folder(), &["--json"]).json();
    assert_eq!(moves.len(), 13);
    for (index, judgement, motif, words) in [
        (
            5,
            "blunder",
            "mate",
            "3... Nf6?? does not meet the threat, and allows mate in 1: 4. Qxf7#",
        ),
        (7, "blunder", "fork", "20... Nc5?? leaves c7 unguarded, and loses a rook"),
        (8, "best", "fork", "21. Nc7+! forks the king and the rook on a8"),
        (11, "blunder", "backRankMate", "30. Qc7?? leaves d1 unguarded, and allows mate in 1"),
        (12, "blunder", "backRankMate", "30... h6?? "),
    ] {
        assert!(
            moves[index]["judgement"] == judgement && names(&moves[index], motif),
            "{}",
            moves[index]
        );
        assert_has(moves[index]["text"].as_str().unwrap(), words);
    }
    assert_eq!(
        (&moves[5]["ply"], &moves[5]["move"], &moves[5]["punishment"]),
        (&json!(6), &json!("g8f6"), &json!(["h5f7"]))
    );
    assert_eq!(
        (&moves[12]["better"], &moves[12]["missed"][0]),
        (&json!("d8d1"), &json!("backRankMate"))
    );
}

#[test]
fn a_player_gets_one_summary_of_all_their_games() {
    let summary = review(&folder(), &["--player", "bob", "--summary", "--json"]).json();
    assert_eq!(
        (summary.len(), &summary[0]["games"], &summary[0]["moves"]),
        (1, &json!(2), &json!(5))
    );
    assert_eq!((&summary[0]["allowed"]["mate"], &summary[0]["finds"]), (&json!(1), &json!(1)));
    assert_has(summary[0]["turning_points"][0]["text"].as_str().unwrap(), "3... Nf6?? from ");
    let (own, all) = (
        review(&folder(), &["--player", "bob", "--json"]).json(),
        review(&folder(), &["--json"]).json(),
    );
    assert!(own.len() == 5 && own.iter().all(|verdict| all.contains(verdict)));
    assert_has(&review(&folder(), &["--player", "Dee"]).stderr, "no game is by \"Dee\"");
    assert_has(&review(&folder(), &["--game", "4"]).stderr, "g.pgn has no game 4: the last is 3");
}

#[test]
fn annotation_keeps_what_the_user_wrote_and_is_not_repeated() {
    let folder = folder();
    review(&folder, &["--out", "a.pgn"]);
    let annotated = folder.text("a.pgn");
    for part in [
        "[WhiteElo \"900\"]",
        "e4 {Mine.} {[%eval 0.",
        "(1... c5 $1)",
        "Nf6 $4 {[%eval #1] [%cal G",
        "Rh5f7] 3... Nf6??",
    ] {
        assert_has(&annotated.replace('\n', " "), part);
    }
    folder.run(&["review", "a.pgn", "--nodes", "3000", "--out", "b.pgn"], "");
    assert_eq!(folder.text("b.pgn"), annotated);
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = folder();
    std::fs::hard_link(folder.0.path().join("g.pgn"), folder.0.path().join("link.pgn")).unwrap();
    for flags in [["--out", "./g.pgn"], ["--html", "link.pgn"]] {
        assert_eq!((review(&folder, &flags).status, folder.text("g.pgn").as_str()), (2, GAMES));
    }
    assert_has(&review(&folder, &["--out", "no/a.pgn"]).stderr, "there is no such folder");
}

#[test]
fn a_review_that_is_killed_leaves_whole_games() {
    let folder = Folder::with(&[("g.pgn", &GAMES.repeat(500))]);
    Client::start(&folder, &[&REVIEW[..], &["--out", "a.pgn"]].concat()).ask("", "Game 2");
    let games: Vec<_> = pgn::read(Lines::new(std::io::Cursor::new(folder.text("a.pgn")))).collect();
    assert!((2..1500).contains(&games.len()));
    assert!(
        games
            .into_iter()
            .zip([7, 4, 2].repeat(500))
            .all(|(game, plies)| game.unwrap().plies.len() == plies)
    );
}

#[test]
fn odd_games_are_reviewed_and_a_broken_one_is_named() {
    let games = "[Event \"No moves\"] *\n1. e4 -- 2. d4 *\n1. e5 *\n[FEN \"7k/5K2/8/6Q1/8/8/8/8 w\"] 1. Qg6 *";
    let run = review(
        &Folder::with(&[("g.pgn", games)]),
        &["--json", "--out", "a.pgn", "--html", "a.html"],
    );
    let lines = run.json();
    assert_eq!((run.status, lines.len(), &lines[1]["ply"]), (1, 4, &json!(3)), "{run:?}");
    assert_has(lines[2]["error"].as_str().unwrap(), "game 3, line 3");
    assert_has(lines[3]["text"].as_str().unwrap(), "1. Qg6?? misses mate in 1");
}

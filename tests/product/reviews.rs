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
        (5, "blunder", "mate", "It does not meet the threat, and allows mate in 1: 4. Qxf7#"),
        (7, "blunder", "fork", "It leaves c7 unguarded, and loses a rook"),
        (8, "best", "fork", "21. Nc7+! forks the king and the rook on a8"),
        (11, "blunder", "backRankMate", "It leaves d1 unguarded, and allows mate in 1"),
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

/// The text of a file on one line.
fn flat(folder: &Folder, name: &str) -> String {
    folder.text(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_second_review_replaces_the_verdicts_of_the_first_and_keeps_the_users_edits() {
    let folder = folder();
    folder.succeed("review g.pgn --nodes 300 --weights material --out a.pgn");
    let edited =
        flat(&folder, "a.pgn").replace("{Mine.} {", "{Mine. ").replace("Qxf7#. ", "Qxf7#.  ");
    let edited =
        edited.replacen("Nf6 $4 {", "Nf6 $4 $18 {Oh dear. ", 1).replace(" [Event", "\n[Event");
    std::fs::write(folder.path("a.pgn"), edited).unwrap();
    folder.succeed("review a.pgn --nodes 3000 --out b.pgn");
    std::fs::write(folder.path("g.pgn"), GAMES.replace("Nf6", "Nf6 $18 {Oh dear.}")).unwrap();
    review(&folder, &["--out", "fresh.pgn"]);
    assert_eq!(flat(&folder, "b.pgn"), flat(&folder, "fresh.pgn"));
}

#[test]
fn only_a_review_of_the_same_games_is_replaced() {
    let folder = folder();
    for target in ["--out a.pgn", "--html a.html"] {
        let (call, name) =
            (format!("review g.pgn --nodes 100 {target}"), target.split(' ').nth(1).unwrap());
        folder.succeed(&format!("{call} --game 1"));
        let first = folder.text(name);
        folder.refuse(&format!("{call} --game 2"), "lacks its game 1 (Ann Lee - Bob");
        assert_eq!(folder.text(name), first);
        let piped = call.replace("g.pgn", "-");
        assert_eq!(folder.run(&piped.split(' ').collect::<Vec<_>>(), GAMES).status, 0);
        folder.refuse(&format!("{call} --player Bob"), "lacks its game 1");
        folder.succeed(&format!("{call} --game 1 --player Bob --force"));
        folder.succeed(&format!("{call} --game 1 --player Bob"));
        folder.refuse(&format!("{call} --game 1 --player Ann"), "notes or verdicts");
        folder.succeed(&format!("{call} --game 2 --force"));
    }
    std::fs::write(folder.path("a.pgn"), folder.text("a.pgn").replacen("Nc5", "Nc5 {Sad.}", 1))
        .unwrap();
    folder.refuse("review g.pgn --nodes 100 --out a.pgn", "or some of that game's notes");
}

#[test]
fn a_review_that_is_killed_leaves_whole_games_beside_its_file() {
    let folder = Folder::with(&[("g.pgn", &GAMES.repeat(500))]);
    let mut running = Client::start(&folder, &[&REVIEW[..], &["--out", "a.pgn"]].concat());
    running.ask("", "Game 2");
    folder.refuse("review g.pgn --game 1 --out a.pgn", "another run is writing it");
    drop(running);
    let kept = folder.text("a.pgn.partial.pgn");
    let games: Vec<_> = pgn::read(Lines::new(std::io::Cursor::new(kept.clone()))).collect();
    assert!((2..1500).contains(&games.len()) && !folder.path("a.pgn").exists());
    let plies = games.into_iter().map(|game| game.unwrap().plies.len());
    assert!(plies.zip([7, 4, 2].repeat(500)).all(|(own, right)| own == right));
    review(&folder, &["--game", "1", "--out", "a.pgn"]);
    assert_eq!((folder.text("a.pgn.partial.pgn"), folder.names().len()), (kept, 3));
}

#[test]
fn a_fault_in_a_variation_costs_neither_the_game_nor_the_variation() {
    let folder = Folder::with(&[("g.pgn", "1. e4 e5 (1... c5 2. Ke3 {Bold.} d6) 2. Nf3 *")]);
    assert_has(&review(&folder, &["--out", "a.pgn"]).stderr, "\"Ke3\" is not a legal move");
    assert_has(&flat(&folder, "a.pgn"), "(1... c5 {2. Ke3 (Bold.) d6}) 2. Nf3");
}

#[test]
fn the_smallest_limit_still_sees_a_mate_in_one() {
    for limit in ["--nodes 1", "--time 0"] {
        let moves = folder().succeed(&format!("review g.pgn --game 1 --json {limit}")).json();
        assert_eq!(
            (&moves[5]["judgement"], &moves[5]["punishment"]),
            (&json!("blunder"), &json!(["h5f7"]))
        );
    }
}

#[test]
fn a_players_spellings_are_named_and_summed_up_together() {
    let run = review(&folder(), &["--player", "A. Lée", "--summary", "--json"]);
    assert_eq!((run.json().len(), &run.json()[0]["games"]), (1, &json!(2)));
    assert_has(&run.stderr, "matches \"Ann Lee\", \"Lee, Ann\".");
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
    assert_has(
        lines[3]["text"].as_str().unwrap(),
        "It is stalemate, for Black has no legal move. It also misses mate with",
    );
}

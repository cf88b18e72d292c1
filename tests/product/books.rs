//! `stratagem book`.

use serde_json::json;

use crate::*;

const GAMES: &str = "[White \"Us\"]\n1. f3 {-0.20/9} e5 2. g4 {-0.50/9} Qh4# 0-1\n\n\
    [Black \"Us\"]\n1. e4 e5 1/2-1/2\n\n[White \"Us\"]\n1. d4 1-0\n";

fn book(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("book {arguments}").split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn a_book_is_built_and_shown() {
    let folder = Folder::with(&[("games.pgn", GAMES)]);
    assert_eq!(book(&folder, "build games.pgn --out b.bin").stdout, "b.bin: entries 5, games 3\n");
    assert_eq!(book(&folder, "show b.bin").stdout, "d4          2  66.7%\ne4          1  33.3%\n");
    let shown = book(&folder, "show b.bin --moves e4 --json").json();
    assert_eq!(shown, [json!({"move": "e7e5", "san": "e5", "weight": 1})]);
    assert_has(&book(&folder, "show b.bin --moves a3").stderr, "b.bin has no entry for");
    assert_has(&book(&folder, "build games.pgn --out b.bin --plies 1 --force").stdout, "entries 2");
}

#[test]
fn a_broken_game_is_named_and_the_rest_make_the_book() {
    let folder = Folder::with(&[]);
    let run = folder.run(&["book", "build", "-", "--out", "b.bin"], "1. e5 *\n1. e4 *\n");
    assert_eq!((run.status, run.stdout.as_str()), (1, "b.bin: entries 1, games 1\n"));
    assert_has(&run.stderr, "game 1, line 1: \"e5\" is not a legal move for White");
}

#[test]
fn losses_fill_an_anti_book_once() {
    let mine = "stratagem anti-book 1\n# my own note\n";
    let folder = Folder::with(&[("games.pgn", GAMES), ("anti.txt", mine)]);
    let avoid = || book(&folder, "avoid games.pgn --player us --out anti.txt").stdout;
    assert_eq!(avoid(), "2. g4 lost game 1 of games.pgn\nanti.txt: moves added 1, losses 1\n");
    assert_eq!(avoid(), "anti.txt: moves added 0, losses 1\n");
    assert!(folder.text("anti.txt").starts_with(mine));
    let shown = folder.run(&["book", "show", "anti.txt", "--moves", "f3 e5"], "");
    assert_eq!(shown.stdout, "g4      forbidden\n");
}

#[test]
fn faults_are_named_and_no_file_is_harmed() {
    let folder = Folder::with(&[("games.pgn", GAMES)]);
    for (arguments, message) in [
        ("avoid games.pgn --player Them --out new", "by a player named \"Them\""),
        ("build games.pgn --min-games 9 --out new", "no move qualifies"),
        ("build games.pgn absent.pgn --out new", "cannot read absent.pgn"),
        ("show games.pgn", "cannot use the book games.pgn: it is damaged or no Polyglot book"),
    ] {
        let run = book(&folder, arguments);
        assert_eq!(run.status, 1, "{run:?}");
        assert_has(&run.stderr, message);
    }
    assert_eq!(folder.text("games.pgn"), GAMES);
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

//! Polyglot books and anti-books, wherever a move is chosen.

use std::collections::BTreeSet;

use crate::client::Client;
use crate::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const ANTI_BOOK: &str = "stratagem anti-book 1
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - am a3;
rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - am Qh4#;
";
const SCRIPT: &str = "(register-planner! 'mater (lambda (p) \"Qh4\"))
    (register-source! 'tipster \"Proposes the mate.\" (lambda (p)
      (filter (lambda (move) (equal? (move->san p move) \"Qh4#\")) (legal-moves p))))";

/// Its book has two moves that no search would choose, a3 with more weight than h3.
fn folder() -> Folder {
    let games = "1. a3 1-0\n\n1. a3 1-0\n\n1. h3 1-0\n";
    let folder =
        Folder::with(&[("games.pgn", games), ("anti.txt", ANTI_BOOK), ("mater.scm", SCRIPT)]);
    assert_eq!(folder.run(&["book", "build", "games.pgn", "--out", "my book.bin"], "").status, 0);
    folder
}

#[test]
fn hybrid_and_search_play_from_the_book_and_plans_does_not() {
    let folder = folder();
    let answer = |more: &[&str]| {
        let flags = [&["--book", "my book.bin", "--nodes", "300"], more].concat();
        let answer = folder.explain(&flags, &[START]).remove(0);
        format!("{} {}", answer["source"], answer["san"]).replace('"', "")
    };
    assert_eq!(answer(&[]), "book a3");
    assert_eq!(answer(&["--mode", "search", "--anti-book", "anti.txt"]), "book h3");
    assert!(!answer(&["--mode", "plans"]).starts_with("book"));
}

#[test]
fn the_options_choose_the_book_and_how_it_is_used() {
    let folder = folder();
    let mut client = Client::start(&folder, &["uci"]);
    client.ask(
        "setoption name Book value my book.bin; setoption name BestBookMove value true; isready",
        "readyok",
    );
    let moves: BTreeSet<String> =
        (0..20).map(|_| client.best_move("ucinewgame; go depth 1")).collect();
    assert_eq!(Vec::from_iter(moves), ["a2a3"]);
    let forbid = "setoption name BestBookMove value false; setoption name AntiBook value anti.txt; go depth 1";
    let said = client.ask(forbid, "bestmove");
    assert_eq!([&said[0], &said[2]], ["info string The book has 1. h3.", "bestmove h2h3"]);
    assert!(said[1].contains(" score cp ") && said[1].ends_with(" pv h2h3"), "{said:?}");
    let searched =
        client.ask("setoption name OwnBook value false; go depth 1", "bestmove").concat();
    assert!(!searched.contains("The book has"), "{searched}");
    let input = "option Book=my book.bin\noption AntiBook=anti.txt\nbk\ngo\n";
    assert_eq!(
        folder.run(&["xboard"], input).stdout,
        " h3      33.3%\n a3      forbidden\n\nmove h2h3\n"
    );
}

#[test]
fn every_mode_obeys_the_anti_book_by_either_order_of_moves() {
    let folder = folder();
    let mut client = Client::start(&folder, &["uci", "--load", "mater.scm"]);
    for mode in ["hybrid", "plans", "goals", "search", "mater"] {
        for moves in ["f2f3 e7e5 g2g4", "g2g4 e7e5 f2f3"] {
            let mut play = |anti_book: &str, is_analysis: bool| {
                client.best_move(&format!(
                    "setoption name Mode value {mode}; setoption name AntiBook value {anti_book}; \
                     setoption name UCI_AnalyseMode value {is_analysis}; position startpos moves {moves}; go nodes 2000"
                ))
            };
            assert_eq!(play("<empty>", false), "d8h4", "{mode}");
            assert_ne!(play("anti.txt", false), "d8h4", "{mode}");
            assert_ne!(play("anti.txt", true), "d8h4", "{mode}");
        }
    }
    let flags =
        "explain --load mater.scm --mode mater --anti-book anti.txt --nodes 500 --moves f3,e5,g4";
    let run = folder.run(&flags.split(' ').collect::<Vec<_>>(), "");
    assert_has(&run.stdout, "The planner mater proposed 2... Qh4#, which the anti-book forbids.");
}

#[test]
fn a_damaged_book_is_named_and_the_engine_plays_on() {
    let folder = folder();
    let flags = [
        "explain",
        START,
        "--json",
        "--nodes",
        "300",
        "--book",
        "games.pgn",
        "--anti-book",
        "games.pgn",
    ];
    let run = folder.run(&flags, "");
    assert_has(&run.stderr, "error: cannot use the book games.pgn: it is damaged");
    assert_has(&run.stderr, "error: cannot use the anti-book games.pgn: its first line is not");
    assert_eq!((run.status, run.json()[0]["move"].is_string()), (0, true));
    let input = "setoption name Book value games.pgn\ngo depth 1\n";
    let said = folder.run(&["uci", "--mode", "search", "--book", "my book.bin"], input).stdout;
    assert_has(&said, "; playing without it\n");
    assert_has(&said, "\nbestmove ");
    assert!(!said.contains("The book has"), "{said}");
}

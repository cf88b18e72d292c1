//! The prompt, through a pipe.

use crate::*;

#[test]
fn a_player_needs_no_scheme() {
    let input = format!(
        "nodes 1000\nmode plans\n{ATTRACTION}\nthreat\nplan\nwhy not Nxf7\nRh8+ Kxh8\nundo\nmoves\nNf9\nplna\ngo\nfen\n"
    );
    let run = Folder::with(&[]).run(&[], &input);
    for part in [
        "Black threatens ...Qxe5",
        "1. Rh8+! wins",
        "1. Nxf7?? is a blunder",
        "\n1. Rh8+\n",
        "7k/pp3pp1/3q4/4N3",
    ] {
        assert_has(&run.stdout, part);
    }
    assert_has(&run.stderr, "did you mean plan?");
    assert_eq!(run.status, 0);
}

#[test]
fn a_programmer_sees_the_rules_and_the_tree_and_goes_on_after_a_fault() {
    let input = format!(
        "{ATTRACTION}\nrules\ntree 2\n(car 1)\n(define (twice x)\n  (* 2 x))\n(twice 21)\n(help fork)\n(show 'attraction)\n(define board 5)\nboard\n"
    );
    let run = Folder::with(&[]).run(&[], &input);
    for part in [
        "attraction ?man=g8 ?square=h8 ?bait=h1",
        "\n    Kxh8",
        "\n42\n",
        "Attack two pieces at once",
        "plans/scheme/preparation.scm:",
        "\n5\n",
    ] {
        assert_has(&run.stdout, part);
    }
    assert_has(&run.stderr, "input:1");
}

#[test]
fn a_changed_script_is_loaded_again() {
    let rewrite = r#"(call-with-output-file "new.scm" (lambda (port) (write '(define answer 2) port))) (rename-file-or-directory! "new.scm" "mine.scm")"#;
    let run = Folder::with(&[("mine.scm", "(define answer 1)")])
        .run(&[], &format!("load mine.scm\nanswer\n{rewrite}\nreload\nanswer\n"));
    assert_eq!(run.stdout, "Loaded mine.scm.\n1\nLoaded mine.scm.\n2\n", "{run:?}");
}

#[test]
fn a_game_is_opened_and_stepped_through() {
    let input = "next\nopen g.pgn\nnext 2\nd4\nback\nfen\ngoto end\nopen g.pgn 2\nwhy not fork\nnext\nwhy not fork\nopen g.pgn 9\n";
    let run = Folder::with(&[("g.pgn", GAMES)]).run(&[], input);
    for part in [
        "Ann Lee - Bob, 1-0, 1999.03",
        "1... e5\n(1... c5 !)\nNext: 2. Bc4",
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w",
        "4. Qxf7#\nThe game ends here: 1-0",
        "fork does not fire: (would-fork ?man ?to ?first ?second) fails",
        "fork fires, and proposes Nc7+.",
    ] {
        assert_has(&run.stdout, part);
    }
    assert_eq!(run.stderr, "error: no game is open; type open FILE\nerror: g.pgn has no game 9\n");
}

#[test]
fn a_player_plays_a_game_with_hints_and_keeps_it() {
    let folder = Folder::with(&[("other.pgn", "somebody's")]);
    let input = format!(
        "nodes 3000\n{ATTRACTION}\nhint\nhint\nbest\nplay white\nRh8+\ntakeback\nfen\nRh8+\nflip\nreview\nsave\nsave other.pgn\nnew\nplay black\nmoves\n"
    );
    let run = folder.run(&[], &input);
    for part in [
        "Move the rook on h1.",
        "Play 1. Rh8+.",
        "The best move is 1. Rh8+",
        "The engine plays 1... Kxh8.",
        ATTRACTION,
        "h  g  f  e",
        "1. Rh8+!",
        "Saved game.pgn.",
        "You play Black, and the engine answers.\nThe engine plays 1. ",
    ] {
        assert_has(&run.stdout, part);
    }
    assert_eq!(run.stderr, "error: other.pgn exists already; give another name\n");
    assert_has(&folder.text("game.pgn"), "1. Rh8+ Kxh8 *");
    assert_eq!(folder.text("other.pgn"), "somebody's");
}

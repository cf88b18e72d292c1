//! `stratagem match`, mostly between mock engines.

use serde_json::json;
use stratagem_core::pgn::{self, Game};
use stratagem_core::text::Lines;

use crate::mock::player;
use crate::*;

const PROTOCOLS: [&str; 2] = ["uci", "xboard"];
/// White mates at once, so it wins unless it commits a fault.
const MATE: (&str, &str) = ("mate.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - -\n");

/// The games in the order that they ended, and the totals.
fn play(folder: &Folder, players: [&str; 2], flags: &str) -> (Vec<Value>, Value) {
    let flags: Vec<&str> = flags.split(' ').collect();
    let run = folder.run(&[&["match", "--json"], &players[..], &flags].concat(), "");
    assert_eq!(run.status, 0, "{run:?}");
    let mut games = run.json();
    let totals = games.pop().unwrap()["totals"].clone();
    (games, totals)
}

fn recorded(folder: &Folder) -> Vec<Game> {
    pgn::read(Lines::new(std::io::Cursor::new(folder.text("out.pgn"))))
        .map(Result::unwrap)
        .collect()
}

#[test]
fn openings_are_paired_in_a_seeded_order_and_games_are_added_to_the_file() {
    let openings = "1. e4 e5 2. a3 *\n1. d4 d5 *\n1. c4 c5 *\n1. g3 g6 *\n1. b3 b6 *";
    let players = [player("uci", "A", "Score=31"), player("xboard", "B", "Score=-5")];
    let order = |seed: u32| {
        let folder = Folder::with(&[("o.pgn", openings), ("out.pgn", "1. h4 *")]);
        let flags = "--openings o.pgn --plies 2 --games 10 --jobs 3 --nodes 9 --pgn out.pgn --seed";
        let (_, totals) = play(&folder, [&players[0], &players[1]], &format!("{flags} {seed}"));
        assert_eq!((&totals["pairs"], &totals["elo"]), (&json!([0, 0, 5, 0, 0]), &json!(0.0)));
        let mut games = recorded(&folder).split_off(1);
        games.sort_by_key(|game| game.tag("Round").unwrap().parse::<u32>().unwrap());
        games.chunks(2).for_each(check_pair);
        games.iter().map(|game| game.plies[0].played).collect::<Vec<_>>()
    };
    let first = order(1);
    assert_eq!(first.iter().collect::<std::collections::HashSet<_>>().len(), 5);
    assert!(first == order(1) && first != order(2));
}

fn check_pair(pair: &[Game]) {
    assert_eq!((pair[0].tag("White"), pair[1].tag("White")), (Some("A"), Some("B")));
    assert!(pair[0].end().ending().is_some() && pair[0].end() == pair[1].end());
    for (ply, start) in pair[0].plies.iter().zip(["book", "book", "+0.31/7 ", "-0.05/7 "]) {
        assert!(ply.comments[0].starts_with(start), "{ply:?}");
    }
}

#[test]
fn a_faulty_engine_loses_one_game_and_plays_on() {
    for (protocol, fault, kind, reason) in [
        ("uci", "crash", "crash", "3): out of cheese"),
        ("xboard", "crash", "crash", "White stops running"),
        ("uci", "illegal", "illegal", "White plays the illegal move \"h1h8\""),
        ("xboard", "illegal", "illegal", "White plays the illegal move \"h1h8\""),
        ("uci", "bestmove Ra8", "illegal", "White plays the illegal move \"Ra8\""),
        ("xboard", "move ra8", "illegal", "White plays the illegal move \"ra8\""),
        ("xboard", "Black resigns", "illegal", "White makes a false claim"),
        ("xboard", "1-0 {I win}", "illegal", "White makes a false claim"),
        ("xboard", "Illegal move: x", "illegal", "White refuses a legal move"),
    ] {
        let players = [player(protocol, "A", &format!("Fault={fault}")), player("uci", "B", "")];
        let flags = "--openings mate.epd --games 4 --nodes 9";
        let (games, totals) = play(&Folder::with(&[MATE]), [&players[0], &players[1]], flags);
        let results: Vec<&Value> = games.iter().map(|game| &game["result"]).collect();
        assert_eq!(results, ["0-1", "1-0", "1-0", "1-0"], "{protocol} {fault}");
        assert_has(games[0]["reason"].as_str().unwrap(), reason);
        let mut faults = json!({"crash": 0, "hang": 0, "illegal": 0, "time": 0});
        assert_eq!(totals["players"][1]["faults"], faults);
        faults[kind] = json!(1);
        assert_eq!(totals["players"][0]["faults"], faults);
        assert_eq!(totals["pairs"], json!([1, 0, 1, 0, 0]));
    }
}

#[test]
fn an_engine_that_never_moves_is_replaced() {
    for (protocol, options, patience, kind) in [
        ("xboard", "Fault=hang,clock=0.05", 60, "time"),
        ("uci", "Fault=flood,clock=0.05", 60, "time"),
        ("uci", "Fault=hang", 4, "hang"),
    ] {
        let players = [player(protocol, "A", options), player("uci", "B", "")];
        let flags = format!("--openings mate.epd --games 2 --nodes 9 --patience {patience}");
        let (games, totals) = play(&Folder::with(&[MATE]), [&players[0], &players[1]], &flags);
        assert_eq!(
            (&totals["losses"], &totals["players"][0]["faults"][kind]),
            (&json!(2), &json!(1))
        );
        assert_eq!(games[1]["reason"], "White has won by checkmate");
    }
}

#[test]
fn a_resignation_is_no_fault() {
    let players = [player("xboard", "A", "Fault=resign"), player("uci", "B", "")];
    let arguments = ["match", &players[0], &players[1], "--openings", "mate.epd", "--games", "4"];
    let run = Folder::with(&[MATE]).run(&[&arguments[..], &["--nodes", "9"]].concat(), "");
    assert_has(&run.stderr, "Game 1, A - B: 0-1, White resigns\n");
    let summary = "A against B\nScore  +1 =0 -3 of 4, 25.0%\n\
        Pairs  [1, 0, 1, 0, 0] with 0, ½, 1, 1½ and 2 points\n       \
        1 of them repeat earlier games, and do not count below; give more --openings\n\
        Elo    unknown\nA: no faults\nB: no faults\n";
    assert_eq!(run.stdout, summary);
}

#[test]
fn the_older_forms_of_xboard_are_taken() {
    let (folder, modern) = (Folder::with(&[MATE]), player("uci", "B", ""));
    let old = player("xboard", "A", "arg=old,Fault=White resigns");
    let (games, totals) =
        play(&folder, [&old, &modern], "--openings mate.epd --games 4 --clock 600");
    assert_eq!(
        (&games[0]["reason"], &games[2]["result"]),
        (&json!("White resigns"), &json!("1-0"))
    );
    assert_eq!(
        totals["players"][0]["faults"],
        json!({"crash": 0, "hang": 0, "illegal": 0, "time": 0})
    );
    let refused = folder.run(&["match", &old, &modern, "--nodes", "9"], "");
    assert_eq!(refused.status, 1);
    assert_has(&refused.stderr, "A takes no limit of nodes over xboard");
}

#[test]
fn genfens_reads_games_too_and_keeps_the_rights_of_chess960() {
    let shuffled = "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/NBBQNRKR w KQkq -";
    let folder = Folder::with(&[("book", &format!("Openings\n{shuffled}\n"))]);
    let fens = folder.succeed("genfens 8 seed 1 book book").stdout;
    assert!(fens.lines().any(|line| line.contains(" HFca ")), "{fens}");
    let games = Folder::with(&[("games", "1. a4 h5 2. a5 h4 *")]);
    assert!(!games.succeed("genfens 1 seed 1 book games").stdout.contains("pppppppp"));
}

#[test]
fn adjudication_ends_games_and_the_sequential_test_ends_the_match() {
    let (ahead, behind) = (player("uci", "A", "Score=700"), player("xboard", "B", "Score=-700"));
    let openings: String = ('a'..='h').map(|file| format!("1. {file}3 *\n")).collect();
    let (folder, flags) =
        (Folder::with(&[("o", &openings)]), "--nodes 9 --resign 600,2 --sprt 0,200");
    let (_, totals) = play(&folder, [&ahead, &behind], &format!("{flags} --openings o"));
    assert_eq!((&totals["wins"], &totals["sprt"]["accepted"]), (&json!(16), &json!("H1")));
    // From one opening they play one pair over and over, which proves nothing.
    let (games, totals) = play(&folder, [&ahead, &behind], flags);
    assert_eq!(
        (&totals["repeated_pairs"], &totals["sprt"]["accepted"]),
        (&json!(10), &Value::Null)
    );
    assert_eq!((&games[0]["plies"], &games[0]["termination"]), (&json!(4), &json!("adjudication")));
    let level = player("uci", "A", "");
    let flags = "--nodes 9 --games 2 --draw 10,2 --draw-after 3";
    let (games, _) = play(&folder, [&level, &level], flags);
    assert_eq!(
        (&games[0]["plies"], &games[0]["reason"]),
        (&json!(6), &json!("Draw by adjudication"))
    );
    assert_eq!(games[0]["black"], "A (2)");
}

#[test]
fn ponder_guesses_are_counted_and_answered() {
    for protocol in PROTOCOLS {
        let right = player(protocol, "A", "Log=right");
        let wrong = player(protocol, "B", "Log=wrong,Guess=wrong");
        let flags = "--clock 600 --ponder --games 2 --draw 0,3 --draw-after 0";
        let folder = Folder::with(&[]);
        let (_, totals) = play(&folder, [&right, &wrong], flags);
        assert_eq!(totals["players"][0]["guesses"], json!({"made": 5, "correct": 5}));
        assert_eq!(totals["players"][1]["guesses"], json!({"made": 5, "correct": 0}));
        let count = |log, word| folder.text(log).lines().filter(|line| *line == word).count();
        let found = [count("right", "ponderhit"), count("wrong", "stop"), count("right", "hard")];
        assert_eq!(found, if protocol == "uci" { [4, 5, 0] } else { [0, 0, 2] });
    }
}

#[test]
fn clocks_options_and_chess960_reach_the_engines() {
    let start = "1k4r1/pppppppp/8/8/8/8/PPPPPPPP/1K4R1 w Gg - 0 1";
    let folder = Folder::with(&[("o.pgn", &format!("[FEN \"{start}\"]\n1. O-O O-O *"))]);
    let players = [player("uci", "A", "Log=uci"), player("xboard", "B", "Log=xboard,Hash=8")];
    let flags = "--openings o.pgn --games 2 --clock 40/610+0.5 --draw 0,1 --draw-after 0";
    play(&folder, [&players[0], &players[1]], flags);
    let (uci, xboard) = (folder.text("uci"), folder.text("xboard"));
    assert_has(&uci, "setoption name UCI_Chess960 value true\nucinewgame\n");
    assert_has(
        &uci,
        "moves b1g1 b8g8\ngo wtime 610000 winc 500 btime 610000 binc 500 movestogo 39\n",
    );
    assert_has(&xboard, "memory 8\n");
    assert_has(
        &xboard,
        &format!("variant fischerandom\nforce\nsetboard {start}\nlevel 40 10:10 0.5\n"),
    );
    assert_has(&xboard, "usermove O-O\nusermove O-O\ntime 61000\notim 61000\ngo\n");
}

#[test]
fn our_own_modes_and_scripts_play() {
    let script = "(register-planner! 'rook (lambda (p) \"Ra1\"))";
    let folder = Folder::with(&[("o.epd", "k7/2K5/8/8/8/8/8/1R6 w"), ("rook.scm", script)]);
    let flags = "--openings o.epd --games 2 --clock 20 --margin 60";
    let (games, totals) = play(&folder, ["search", "rook,Script=rook.scm"], flags);
    assert_eq!(
        (&games[1]["white"], &games[1]["plies"]),
        (&json!("rook,Script=rook.scm"), &json!(1))
    );
    assert_eq!((&totals["wins"], &totals["losses"]), (&json!(1), &json!(1)));
}

#[test]
fn a_match_that_cannot_be_played_is_refused_with_the_cause() {
    let folder = Folder::with(&[("bad.epd", "8/8 w\n7k/5Q2/6K1/8/8/8/8/8 b\n")]);
    let (good, typo) = (player("uci", "A", ""), player("uci", "B", "Scoer=1"));
    for (arguments, status, message) in [
        (vec!["uci:./absent"], 1, "uci:./absent cannot be started"),
        (vec![&typo], 1, "B has no option \"Scoer\"; did you mean Score?"),
        (vec!["serach"], 1, "did you mean search?"),
        (vec!["./engine"], 2, "is not a mode, uci:PATH or xboard:PATH"),
        (vec!["search,Hash"], 2, "\"Hash\" is not NAME=VALUE"),
        (vec![&good, "--games", "3"], 2, "an even number"),
        (vec![&good, "--clock", "1:30"], 2, "is not a clock"),
        (vec![&good, "--sprt", "5,0"], 2, "is not two rising Elos"),
        (vec![&good, "--openings", "bad.epd"], 1, "bad.epd, line 2: the opening ends the game"),
        (vec![&good, "--pgn", "no/such.pgn"], 1, "cannot write no/such.pgn"),
    ] {
        let run = folder.run(&[&["match", &good], &arguments[..]].concat(), "");
        assert_eq!((run.status, run.stdout.as_str()), (status, ""), "{run:?}");
        assert_has(&run.stderr, message);
    }
}

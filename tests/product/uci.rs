//! Conversations over UCI.

use crate::client::{Client, any_starts};
use crate::*;

const MATE_IN_TWO: &str = "position fen 7k/8/5K2/8/8/8/8/1R6 w";

fn converse(arguments: &[&str], commands: &str) -> String {
    let run = Folder::with(&[]).run(arguments, &(commands.replace("; ", "\r\n") + "\n"));
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout
}

#[test]
fn a_first_line_at_the_prompt_lists_the_options_and_the_plan_comes_in_words() {
    let said = converse(&[], &format!("uci; position fen {ATTRACTION}; go depth 6"));
    for part in [
        "option name Mode type string default hybrid\n",
        "option name Script type string default <empty>\n",
        "option name Weights type string",
        "option name Move Overhead type spin",
        "option name Threads type spin",
        "option name Hash type spin",
        "option name SyzygyPath type string",
        "option name UCI_ShowWDL type check default false\nuciok\n",
        "info string 1. Rh8+! wins the queen and a pawn for a rook.\n",
        "info string 1. Rh8+ drags the king to h8.",
        "pv h1h8 g8h8 e5f7",
    ] {
        assert_has(&said, part);
    }
    assert!(said.ends_with("bestmove h1h8 ponder g8h8\n"), "{said}");
}

#[test]
fn every_go_gets_one_move_however_it_ends() {
    let commands = "stop; ponderhit; go nodes 1; go infinite; stop; stop; go ponder; stop; go wtime -5 btime 0; \
        position startpos moves f2f3 e7e5 g2g4 d8h4; go depth 3; position startpos; go infinite";
    let said = converse(&["uci"], commands);
    let moves: Vec<&str> = said.lines().filter(|line| line.starts_with("bestmove")).collect();
    let is_null: Vec<bool> = moves.iter().map(|line| *line == "bestmove 0000").collect();
    assert_eq!(is_null, [false, false, false, false, true, false], "{said}");
}

#[test]
fn the_move_is_held_until_the_client_asks_for_it() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci", "--mode", "search"]);
    for (go, release) in [("infinite", "stop"), ("ponder wtime 900 btime 900", "ponderhit")] {
        let mut said = client
            .ask(&format!("position fen k7/8/2K5/8/p7/P7/8/7R w; go depth 8 {go}"), "info depth 8");
        said.extend(client.ask("isready", "readyok"));
        assert!(!any_starts(&said, "bestmove"), "{said:?}");
        assert_has(&client.ask(release, "bestmove").concat(), "score mate 2 ");
    }
    // With no depth to end it, only the clock that starts at the hit can.
    client.ask("position startpos; go ponder movetime 50", "info depth 2");
    assert_eq!(client.best_move("ponderhit").len(), 4);
}

#[test]
fn practical_play_that_is_stopped_before_its_main_search_keeps_its_queen() {
    let model =
        r#"(register-opponent! (lambda (p) (open-output-file "asked") (let wait () (wait))))"#;
    let folder = Folder::with(&[("model.scm", model)]);
    let mut client = Client::start(&folder, &["uci", "--mode", "practical", "--load", "model.scm"]);
    client.ask("position startpos moves e2e4 e7e5 d1h5 b8c6; go depth 6; isready", "readyok");
    client.await_file(&folder.path("asked"));
    let said = client.ask("stop", "bestmove");
    assert!(any_starts(&said, "info depth 6"), "{said:?}");
    assert!(!any_starts(&said, "bestmove h5e5") && !any_starts(&said, "bestmove h5f7"), "{said:?}");
}

#[test]
fn analysis_tells_the_plan_first_and_searches_on_past_a_mate() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci"]);
    let said = client.ask("position fen 6k1/5ppp/8/8/8/8/8/R5K1 w; go infinite", "info depth 20");
    assert!(said[0].starts_with("info string Before search: 1. Ra8#"), "{said:?}");
    assert_eq!(client.best_move("stop"), "a1a8");
}

#[test]
fn options_change_the_lines_the_weights_and_the_castling() {
    let commands = "setoption name multipv value 2; setoption name UCI_ShowWDL value true; \
        setoption name Weights value material; setoption name Hash value 2; setoption name Threads value 2; \
        position fen 7k/8/8/1q1r4/2P5/8/8/K3N3 w; go depth 1 searchmoves c4d5 c4b5 0000; \
        setoption name UCI_Chess960 value true; position fen 4k3/8/8/8/8/8/8/1K4R1 w K; go depth 2 searchmoves b1g1; \
        position startpos moves e2e4 e7e5 g1f3 g8f6 f1e2 f8e7; go depth 2 searchmoves e1h1";
    let said = converse(&["uci", "--mode", "search"], commands);
    for part in [
        "multipv 1 score cp -271 wdl 1 524 475",
        "multipv 2 ",
        "bestmove c4b5",
        "bestmove b1g1",
        "bestmove e1h1",
    ] {
        assert_has(&said, part);
    }
}

#[test]
fn without_search_the_score_is_the_material() {
    let commands = "position fen 4k3/pp6/8/3n4/4P3/8/P7/4K1N1 w; go nodes 200";
    assert_has(&converse(&["uci", "--mode", "plans"], commands), "score cp 300 ");
}

#[test]
fn faults_are_named_and_the_engine_goes_on() {
    let commands = "setoption name Hash value lots; setoption name Thread value 2; setoption name Weights value absent; \
        setoption name SyzygyPath value /my tables; setoption name Script value absent.scm; setoption name Mode value serch; \
        position startpos moves e2e5; go depth 1; position fen 8/8/8/8/8/8/8/K7 w; frobnicate isready; position startpos; go depth 1";
    let said = converse(&["uci"], commands);
    for part in [
        "Hash takes 1 to 1048576, not \"lots\"",
        "there is no option \"Thread\"; did you mean Threads?",
        "the weights absent: ",
        "cannot read the Syzygy tables in /my tables",
        "cannot read absent.scm",
        "\"e2e5\" is not a legal move for White at move 1",
        "bestmove 0000\n",
        "Black has no king",
        "readyok\n",
        "did you mean search?; playing as hybrid",
    ] {
        assert_has(&said, part);
    }
    assert!(
        said.lines().all(|line| ["info ", "bestmove ", "readyok"]
            .iter()
            .any(|start| line.starts_with(start)))
    );
}

#[test]
fn search_moves_for_a_script_that_loops_or_errs_and_when_the_clock_is_nearly_out() {
    let script = "(register-planner! 'loops (lambda (p) (let again () (again))))
        (register-planner! 'errs (lambda (p) (car 1)))
        (register-planner! 'edge (lambda (p) \"Rb2\"))";
    let folder = Folder::with(&[("faulty.scm", script)]);
    let mut client = Client::start(&folder, &["uci", "--load", "faulty.scm"]);
    let mut said = |mode: &str, clock: u32| {
        let go = format!("setoption name Mode value {mode}; {MATE_IN_TWO}; go wtime {clock}");
        client.ask(&go, "bestmove").concat()
    };
    assert_has(&said("edge", 20_000), "The planner edge plays 1. Rb2");
    assert_has(&said("edge", 150), "score mate 2 ");
    for (mode, fault) in [("errs", "faulty.scm:2"), ("loops", "it ran out of time")] {
        let said = said(mode, 20_000);
        assert_has(&said, fault);
        assert_has(&said, "score mate 2 ");
    }
}

#[test]
fn under_the_nodes_flag_an_answer_does_not_depend_on_earlier_ones() {
    let said = converse(&["uci", "--mode", "search", "--nodes", "3000"], "go; go");
    let figures = |line: &str| line.split(" nps").next().unwrap().to_owned();
    let lines: Vec<String> = said.lines().map(figures).collect();
    assert_eq!(lines[..lines.len() / 2], lines[lines.len() / 2..]);
    assert_has(&said, " nodes 3000 ");
}

/// The moves of the last lines that have a rank, best first.
fn ranked_moves(said: &[String]) -> Vec<&str> {
    let last_best = said.iter().rposition(|line| line.contains(" multipv 1 ")).unwrap();
    let lines = said[last_best..].iter().filter_map(|line| line.split_once(" pv "));
    lines.map(|(_, line)| line.split(' ').next().unwrap()).collect()
}

#[test]
fn the_default_mode_gives_a_move_to_ponder_on_after_a_quiet_plan() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci"]);
    for moves in ["e2e4 e7e5", "d2d4 d7d5", "c2c4", "g1f3 g8f6 g2g3"] {
        let said = client.ask(&format!("position startpos moves {moves}; go depth 6"), "bestmove");
        let words: Vec<&str> = said.last().unwrap().split(' ').collect();
        assert_has(&said[said.len() - 2], &format!(" pv {} {}", words[1], words[3]));
    }
}

#[test]
fn several_lines_are_given_in_a_table_and_beside_a_mate() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci"]);
    for (fen, best) in [("8/8/1k6/8/2K5/1P6/8/8 w", "c4b4"), ("6k1/5ppp/8/8/8/8/8/R3K3 w", "a1a8")]
    {
        let said = client.ask(
            &format!("setoption name MultiPV value 3; position fen {fen}; go depth 4"),
            "bestmove",
        );
        let moves = ranked_moves(&said);
        assert!(moves.len() == 3 && moves[0] == best && !moves[1..].contains(&best), "{said:?}");
    }
}

#[test]
fn nothing_is_called_best_of_all_under_searchmoves() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci"]);
    let said =
        client.ask("position fen 8/8/1k6/8/2K5/1P6/8/8 w; go depth 4 searchmoves b3b4", "bestmove");
    assert_eq!(said[0], "info string Among the moves allowed: 1. b4 holds the draw.");
    assert_eq!(said[1], "info string By the endgame tables, 1. b4 draws.");
}

#[test]
fn moves_are_read_strictly_and_never_dropped() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci", "--mode", "search"]);
    for start in ["startpos", "fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"] {
        assert_eq!(
            client.best_move(&format!("position {start} f2f3 e7e5 g2g4; go wtime 60000")),
            "d8h4"
        );
    }
    for wrong in ["b1b5", "Bb5"] {
        assert_eq!(
            client.best_move(&format!("position startpos moves e2e4 e7e5 {wrong}; go depth 1")),
            "0000"
        );
    }
}

#[test]
fn an_overlong_line_costs_only_itself() {
    let folder = Folder::with(&[]);
    let (mut client, long) = (Client::start(&folder, &["uci"]), " x".repeat(600_000));
    assert_ne!(client.best_move(&format!("{long}; go depth 1")), "0000");
    assert_eq!(client.best_move(&format!("position startpos moves{long}; go depth 1")), "0000");
}

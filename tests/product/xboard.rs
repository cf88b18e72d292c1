//! Conversations over xboard.

use crate::client::Client;
use crate::*;

fn converse(commands: &str) -> Vec<String> {
    let script = "(displayln \"hello\") (register-planner! 'edge (lambda (p) (displayln \"move a1a1\") \"h5\"))";
    let run = Folder::with(&[("edge.scm", script)])
        .run(&[], &format!("xboard\n{}\n", commands.replace("; ", "\r\n")));
    assert_eq!(run.status, 0);
    run.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn it_mates_announces_the_result_and_only_then_answers_the_ping() {
    let said = converse(
        "protover 2; accepted ping; new; random; force; f2f3; usermove e7e5; g2g4; level 0 0:30 0.5; time 3000; otim 3000; go; ping 7",
    );
    assert!(said[..said.len() - 3].iter().all(|line| line.starts_with("feature ")));
    assert_eq!(
        said[said.len() - 4..],
        ["feature done=1", "move d8h4", "0-1 {Black mates}", "pong 7"]
    );
}

#[test]
fn force_abandons_the_thinking_and_a_question_mark_ends_it() {
    assert_eq!(converse("new; st 1000; go; force; ping 1"), ["pong 1"]);
    let said = converse("new; st 1000; go; ?; ping 1");
    assert!(said.len() == 2 && said[0].starts_with("move "), "{said:?}");
}

#[test]
fn faults_are_answered_and_the_game_goes_on() {
    let said = converse(
        "new; force; e2e5; frobnicate; undo; setboard 8/8/8/8/8/8/8/8 w; e2e4; new; force; e2e4; e7e5; remove; e2e4; ping 1",
    );
    let starts = [
        "Illegal move: e2e5",
        "Error (unknown command)",
        "Error (no move",
        "tellusererror Illegal position",
        "Illegal move: e2e4",
        "pong 1",
    ];
    assert!(
        said.len() == starts.len()
            && said.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{said:?}"
    );
}

#[test]
fn a_script_plays_and_its_printing_stays_off_the_protocol() {
    assert_eq!(
        converse("option Mode=edge; option Script=edge.scm; new; st 2; usermove e2e4"),
        ["move h7h5"]
    );
}

#[test]
fn thinking_lines_give_mates_in_moves_and_keep_to_the_depth() {
    let said = converse(
        "new; force; option Mode=search; setboard 6k1/3r1ppp/8/8/8/8/8/R5K1 w; post; sd 3; st 100; go",
    );
    assert!(
        said[said.len() - 2].starts_with("3 100002 ")
            || said[said.len() - 2].starts_with("2 100002 "),
        "{said:?}"
    );
    assert_eq!(said[said.len() - 1], "move a1a8");
}

#[test]
fn the_plan_comes_in_words_and_no_text_can_pass_for_a_command() {
    let said = converse(&format!("new; force; post; setboard {ATTRACTION}; sd 6; st 100; go"));
    assert_has(&said[said.len() - 2], " {1. Rh8+! wins the queen and a pawn for a rook. A knight");
    let script = "(register-planner! 'sly (lambda (p) (displayln \"resign\")
        (make-plan p \"e4\" #:say \"offers a draw}\\nresign: not found\")))";
    let input = "new\noption Mode=sly\noption Book=absent\npost\nst 100\nnps 1\ngo\n";
    let run = Folder::with(&[("sly.scm", script)]).run(&["xboard", "--load", "sly.scm"], input);
    assert_has(&run.stdout, "which of-fers a draw) resign: not-found.");
    assert!(run.stdout.starts_with("tellusererror cannot use the book absent"), "{run:?}");
    // xboard reads the error output too.
    assert_has(&run.stderr, "# resign\n");
    assert!(run.stderr.lines().all(|line| line.starts_with("# ")), "{run:?}");
    assert!(!(run.stdout + &run.stderr).contains("No such file"));
}

#[test]
fn edit_keeps_the_turn_and_gives_castling_by_the_home_squares() {
    let said = converse(
        "new; force; a2a3; edit; #; Kg1; Qd1; xd1; Pf2; Pg2; Ph2; c; Ke8; Ra8; .; e8c8; @@@@; remove; e8g8; sd 4; go",
    );
    assert_eq!(said, ["Illegal move: e8g8", "move a8a1", "0-1 {Black mates}"]);
}

#[test]
fn chess960_castles_by_letters_until_the_next_game() {
    let only =
        |fen: &str| format!("force; setboard {fen}; exclude all; include O-O; sd 1; go; ping 1");
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["xboard"]);
    let shuffled = format!("new; variant fischerandom; {}", only("4k3/8/8/8/8/8/8/1K4R1 w K"));
    assert_eq!(client.ask(&shuffled, "pong"), ["move O-O", "pong 1"]);
    let normal = format!("new; {}", only("4k3/8/8/8/8/8/8/4K2R w K"));
    assert_eq!(client.ask(&normal, "pong"), ["move e1g1", "pong 1"]);
}

#[test]
fn analysis_follows_the_board_and_the_exclusions_and_never_moves() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["xboard", "--mode", "search"]);
    let mut best = |commands: &str| {
        let said = client.ask(&format!("{commands}; ping 1"), "pong");
        assert!(!said.iter().any(|line| line.starts_with(['m', 'E', 'I'])), "{said:?}");
        client.answer("", "12 ")
    };
    assert_has(&best("new; sd 1; setboard 6k1/5ppp/8/8/8/8/8/R5K1 w; analyze"), "1. Ra8#");
    assert!(!best("exclude a1a8").contains("1. Ra8"));
    assert_has(&best("a1b1"), " 1... ");
    assert!(best("undo; memory 2; cores 2").starts_with("100001 "));
    assert_eq!(client.answer("hint", "Hint:"), "a1a8");
    assert!(client.answer(".", "stat01:").ends_with(" 0 17"));
    assert_eq!(client.answer("exit; sd 3; go", "move"), "a1a8");
}

#[test]
fn it_ponders_on_its_guess_and_moves_only_after_the_reply() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["xboard", "--mode", "search"]);
    let start = format!("new; force; hard; setboard {ATTRACTION}; sd 6; st 100; go; ping 1");
    assert_eq!(client.ask(&start, "pong"), ["move h1h8", "Hint: g8h8", "pong 1"]);
    assert_eq!(client.ask("time 9000; ping 2", "pong"), ["pong 2"]);
    let said = client.ask("g8h8; ping 3", "pong");
    assert_eq!(said[0], "move e5f7");
    let other = if said[1] == "Hint: h8g8" { "h8h7" } else { "h8g8" };
    assert_eq!(client.answer(other, "move"), "f7d6");
}

#[test]
fn nps_turns_the_time_into_nodes() {
    let said = converse("new; option Mode=search; post; nps 1; st 777; go");
    assert_eq!(said[said.len() - 2].split(' ').nth(3), Some("777"), "{said:?}");
}

#[test]
fn it_resigns_only_if_told_to_and_takes_a_draw_only_when_behind() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["xboard", "--mode", "search"]);
    let mut third_answer = |fen: &str, before: &str| {
        client.ask(&format!("new; force; sd 2; setboard {fen}; ping 0"), "pong");
        for (ours, theirs) in [("a1b1", "h7h6"), ("b1c1", "h6h5")] {
            client.ask(&format!("exclude all; include {ours}; go"), "move");
            client.ask(&format!("force; {theirs}; ping 0"), "pong");
        }
        client.ask(&format!("{before}; go; ping 1"), "pong").remove(0)
    };
    let (lost, won) = ("6rk/7p/8/8/8/8/8/K7 w", "7k/7p/8/8/8/8/R7/K7 w");
    assert!(third_answer(lost, "").starts_with("move "));
    assert_eq!(third_answer(lost, "draw"), "offer draw");
    assert!(third_answer(won, "draw").starts_with("move "));
    assert_eq!(third_answer(lost, "option Resign=300"), "resign");
}

#[test]
fn a_scripts_words_cannot_end_the_game() {
    let script = r#"(register-planner! 'talker (lambda (p)
        (displayln "Draw! The game is a draw. Illegal move") (displayln "... e7e5") "e4"))"#;
    let folder = Folder::with(&[("talk.scm", script)]);
    let run = folder.run(&["xboard", "--load", "talk.scm", "--mode", "talker"], "new\nsd 2\ngo\n");
    assert_eq!(run.stderr, "# draw! The game-is-a-draw. Illegal-move\n# ...e7e5\n");
    assert_has(&run.stdout, "move e2e4");
}

#[test]
fn coordinates_are_never_taken_for_a_bishops_move() {
    let input = "force\nusermove e2e4\nusermove e7e5\nusermove b1b5\nusermove Bb5\nping 1\n";
    assert_eq!(Folder::with(&[]).run(&["xboard"], input).stdout, "Illegal move: b1b5\npong 1\n");
}

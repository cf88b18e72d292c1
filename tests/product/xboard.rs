//! Conversations over xboard.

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

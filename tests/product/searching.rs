//! The search and the evaluation, at the prompt and in scripts.

use crate::*;

/// White has a knight for a pawn, and it is Black's move.
const KNIGHT_UP: &str = "4k3/ppp5/8/8/8/8/PP6/1N2K3 b";

#[test]
fn the_prompt_and_scheme_show_the_score_by_the_weights_in_use() {
    let input = format!(
        "{KNIGHT_UP}\nscore\n(evaluate (current-position))\n(car (evaluation-terms (current-position)))\n"
    );
    let said = Folder::with(&[]).run(&["--weights", "material"], &input).stdout;
    for part in [
        "material          +2.00\n",
        "king-safety       +0.00\n",
        "total             +2.00",
        "\n-200\n(material -200)\n",
    ] {
        assert_has(&said, part);
    }
}

#[test]
fn a_script_reads_the_result_of_a_search() {
    let input = r#"(define back-rank (position "6k1/5ppp/8/8/8/8/8/R5K1 w"))
        (define found (search back-rank #:depth 3))
        (list (search-move found) (search-line found) (search-mate found) (search-depth found) (search-score found))
        (search-move (search back-rank #:moves '("Ra2")))
        (search (play back-rank "Ra8"))
        (search back-rank #:depth 0)"#;
    let run = Folder::with(&[]).run(&[], input);
    assert_eq!(run.stdout, "(Ra8# (Ra8#) 1 3 29999)\nRa2\n#f\n");
    assert_has(&run.stderr, "search: #:depth takes 1 to 100 plies");
}

#[test]
fn a_planner_searches_with_its_players_weights_and_nodes() {
    let script = "(register-planner! 'deep (lambda (p)
        (make-plan p (search-move (search p #:nodes 100000)) #:say (to-string (evaluate p)))))";
    let folder = Folder::with(&[("deep.scm", script)]);
    let answer = &folder
        .explain(&["--load", "deep.scm", "--mode", "deep", "--nodes", "1000"], &[KNIGHT_UP])[0];
    assert_eq!(answer["nodes"]["search"], 700, "{answer}");
    assert!(answer["nodes"]["planner"].as_u64().unwrap() <= 300, "{answer}");
    let input =
        format!("setoption name Weights value material\nposition fen {KNIGHT_UP}\ngo nodes 1000\n");
    assert_has(
        &folder.run(&["uci", "--load", "deep.scm", "--mode", "deep"], &input).stdout,
        ", which -200.",
    );
}

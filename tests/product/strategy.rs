//! Strategic plans from move to move, the goal player, and the arbiter between plans and search.

use serde_json::Value;

use crate::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const OUTPOST: &str = "r5k1/pp3ppp/2np4/4p3/4P3/8/PP1N1PPP/R5K1 w";

fn judged(fen: &str, moves: &str, asked: &str) -> Value {
    let flags = [&PLANS[..], &["--moves", moves, "--move", asked]].concat();
    explain(&flags, &[fen]).remove(0)
}

fn phases(answer: &Value) -> Vec<String> {
    let phase = |progress: &Value| {
        format!("{} {} {}", progress["rule"], progress["phase"], progress["moves"]).replace('"', "")
    };
    answer["progress"].as_array().unwrap().iter().map(phase).collect()
}

#[test]
fn a_plan_follows_its_piece_until_it_succeeds() {
    let first = judged(OUTPOST, "", "Nf1");
    assert_has(first["text"].as_str().unwrap(), "Nd2-f1-e3-d5");
    assert_has(first["text"].as_str().unwrap(), "No black pawn can drive a knight from d5");
    assert_eq!(phases(&first), ["knight-to-an-outpost begins 1"]);
    let second = judged(OUTPOST, "Nf1 h6", "Ne3");
    assert_eq!(phases(&second), ["knight-to-an-outpost continues 2"]);
    let pieces = second["progress"][0]["men"].as_array().unwrap();
    assert!(
        pieces.iter().any(|piece| piece["origin"] == "d2" && piece["square"] == "f1"),
        "{second}"
    );
    assert_eq!(
        phases(&judged(OUTPOST, "Nf1 h6 Ne3 a6", "Nd5")),
        ["knight-to-an-outpost succeeds 3"]
    );
}

#[test]
fn a_plan_waits_fails_or_is_overtaken() {
    let after = |moves: &str, asked| judged(OUTPOST, &format!("Nf1 h6 Ne3 {moves}"), asked);
    assert_eq!(phases(&after("a6", "h3")), ["knight-to-an-outpost waits 2"]);
    assert_eq!(phases(&after("Rd8", "Rd1"))[0], "knight-to-an-outpost overtaken 2");
    // One move alone shows no plan.
    assert_eq!(phases(&judged(OUTPOST, "Nf1 h6", "h3")), [""; 0]);
    let failed = after("f5 exf5 a6", "h3");
    assert_eq!(phases(&failed), ["knight-to-an-outpost fails 2"]);
    assert_has(failed["progress"][0]["text"].as_str().unwrap(), "d5 is no longer an outpost");
}

#[test]
fn a_step_that_loses_a_piece_is_not_told_as_the_plan() {
    let blunder = judged("r5k1/pp3ppp/3p4/4p3/4P3/1b6/PP1N1PPP/3R2K1 w", "", "Nf1");
    assert_has(blunder["text"].as_str().unwrap(), "loses");
    assert_ne!(blunder["claim"]["kind"], "positional");
}

#[test]
fn the_opponents_plan_is_given_and_switching_a_rule_off_removes_its_plan() {
    let answer = judged(OUTPOST, "Nf1", "h6");
    assert_has(
        answer["their_plan"]["text"].as_str().unwrap(),
        "White can go on with the plan to bring the knight to d5: Ne3",
    );
    let folder = Folder::with(&[("off.scm", "(disable-rule! 'knight-to-an-outpost)")]);
    let without = &folder
        .explain(&[&PLANS[..], &["--load", "off.scm", "--move", "Nf1"]].concat(), &[OUTPOST])[0];
    assert!(!without.to_string().contains("knight-to-an-outpost"), "{without}");
}

#[test]
fn the_goal_player_spends_a_node_a_move_and_names_its_goal() {
    let cases = [
        ("6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w", "Nxd5", "win material"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "attack the king"),
        (
            "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R b KQkq",
            "O-O",
            "shelter the king",
        ),
    ];
    let answers = explain(&["--mode", "goals", "--nodes", "120"], &cases.map(|(fen, ..)| fen));
    for ((_, san, goal), answer) in cases.into_iter().zip(&answers) {
        assert_eq!(
            (&answer["san"], &answer["goal"], &answer["source"]),
            (&san.into(), &goal.into(), &"goal".into()),
            "{answer}"
        );
    }
    assert_eq!(answers[1]["nodes"], serde_json::json!({"planner": 15, "search": 0}));
}

#[test]
fn the_prompt_draws_the_matrices_of_a_goal() {
    let output = Folder::with(&[]).run(&[], "e4 e5\ngoals develop\n").stdout;
    assert_has(&output, "The matrix for \"develop\"");
    assert_has(&output, "changes in it");
    assert!(output.contains("#"), "{output}");
}

#[test]
fn games_fit_the_goal_player_and_strategy() {
    let games = "1. Nh3 Nh6 2. Na3 Na6 3. Ng5 Ng4 *\n\n".repeat(40);
    let folder = Folder::with(&[("games.pgn", &games)]);
    let weights = folder.run(&["fit", "games.pgn", "--every", "1", "--ranking", "goal"], "").stdout;
    let first_move = |weights: &str| {
        let flags = ["--mode", "goals", "--load", "weights.scm"];
        Folder::with(&[("weights.scm", weights)]).explain(&flags, &[START])[0]["san"].clone()
    };
    assert_eq!(first_move(&weights), "Nh3");
    assert_ne!(first_move("1"), "Nh3");
    assert_has(
        &folder.run(&["fit", "games.pgn", "--every", "2"], "").stdout,
        "(use-ranking! 1 'strategy",
    );
    assert_eq!(folder.run(&["fit", "games.pgn", "--ranking", "none"], "").status, 2);
}

#[test]
fn a_map_holds_for_either_side_and_agrees_with_the_native_one() {
    let script = r#"(define white (position "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ"))
        (define black (pass white))
        (list (equal? (draw-map white 'all-attacks) (attack-map white 'white))
              (equal? (draw-map black 'all-attacks) (attack-map white 'black))
              (equal? (draw-map black '(their (* secure rank))) (draw-map white '(* secure rank)))
              (symboard->squares (draw-map black '(forward (squares e2))))
              (symboard->squares (draw-map white 'tension)))"#;
    assert_eq!(run(&["eval", script]).stdout, "(#t #t #t (e6) (d4))\n");
}

#[test]
fn a_faulty_map_is_refused_with_its_cause() {
    for (script, cause) in [
        (r#"(define-map m "d" (* pawnz 2))"#, "no map is named pawnz; did you mean pawns?"),
        (r#"(define-map m "d" (ahead pawns 2))"#, "ahead is written (ahead map)"),
        (r#"(define-map minors "d" pieces)"#, "is defined by itself"),
        (r#"(define-map king "d" 1)"#, "king is a built-in word"),
        (r#"(define-terms "g" (t (squares z9)))"#, "in the term t: z9 should be a square"),
        (r#"(define-terms "g" (t pawns 1 "words"))"#, "should be (name map [words] [weight])"),
    ] {
        assert_has(&run(&["eval", script]).stderr, cause);
    }
}

#[test]
fn search_confirms_a_good_plan_and_overrules_a_bad_one() {
    let script = r#"(apply disable-rule! (rules))
        (define-rule edge "d" #:for strategy #:when ((our-pawn ?pawn) (= (file ?pawn) h)) #:plan ((move ?pawn h3)) #:aim "make room")"#;
    // In the first there is no other legal move.
    let positions = ["k5r1/8/8/8/7p/8/7P/7K w", "6k1/5ppp/8/8/8/r7/1P3PPP/6K1 w"];
    let folder = Folder::with(&[("edge.scm", script)]);
    let answers = folder.explain(&["--load", "edge.scm", "--nodes", "2000"], &positions);
    assert_eq!(
        (&answers[0]["san"], &answers[0]["source"]),
        (&"h3".into(), &"plan".into()),
        "{}",
        answers[0]
    );
    assert_eq!((&answers[1]["san"], &answers[1]["source"]), (&"bxa3".into(), &"search".into()));
    assert_has(&prose(&answers[1]), "1. bxa3 wins the rook on a3.");
}

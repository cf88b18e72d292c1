//! Planners in Scheme: the check of their trees, `paradise`, and the tools for debugging rules.

use serde_json::json;

use crate::*;

const FORK: &str = "r3k3/8/8/3N4/8/8/P7/4K3 w";
const MATE_IN_TEN: &str = "2qrr1n1/3b1kp1/2pBpn1p/1p2PP2/p2P4/1BP5/P3Q1PP/4RRK1 w";

/// What is told of a planner that answers with these arguments of `make-plan`.
fn told(fen: &str, plan: &str) -> Value {
    let script = format!("(register-planner! 'mine (lambda (p) (make-plan p {plan})))");
    let flags = ["--load", "p.scm", "--mode", "mine", "--nodes", "1000"];
    Folder::with(&[("p.scm", &script)]).explain(&flags, &[fen]).remove(0)
}

#[test]
fn a_planners_own_line_is_explained_with_the_defences_that_it_left_out() {
    let answer = told(
        FORK,
        r#"'("Nc7+" "Kf8" "Nxa8") #:say '("leaps" "dines") #:claim '(material 5) #:motif '(feast pin)"#,
    );
    assert_eq!(answer["line"], json!(["d5c7", "e8f8", "c7a8"]));
    assert_eq!(
        (&answer["motifs"], &answer["claim"]["pawns"]),
        (&json!(["feast", "fork"]), &json!(5))
    );
    let steps = &answer["plan"]["steps"];
    assert_eq!(
        (&steps[0]["text"], &steps[1]["text"], &steps[1]["rule"]),
        (&json!("leaps"), &json!("dines"), &json!("mine"))
    );
    assert_eq!(answer["plan"]["tree"]["replies"].as_array().unwrap().len(), 5, "{answer}");
}

#[test]
fn a_claim_that_fails_is_not_told_and_nor_are_its_words() {
    for plan in [
        r#"'("Nb6" "Kf7" "Nxa8") #:claim '(material 5)"#,
        r#"'("Nc7+") #:claim '(mate 2)"#,
        r#"'("Nc7+") #:claim '(material 9)"#,
    ] {
        let answer = told(FORK, &format!(r#"{plan} #:say "triumphs" #:motif 'triumph"#));
        assert!(!answer.to_string().contains("triumph"), "{answer}");
        assert!(answer["claim"]["kind"] != "mate" && answer["claim"]["pawns"] != 9, "{answer}");
        assert_has(&prose(&answer), "was not borne out");
    }
    let quiet =
        told("4k3/8/8/3N4/8/8/P7/4K3 w", r#"'("Kd2") #:say "waits" #:motif 'smotheredMate"#);
    assert_eq!(quiet["motifs"], json!([]));
    assert_has(&prose(&quiet), "waits");
}

#[test]
fn a_threat_faces_the_quiet_defences_and_a_blunder_is_shown_up() {
    let fen = "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 w";
    for plan in
        [r#""h3" #:claim '(material 3)"#, r#""h3""#, r#"'("h3" "h6") #:claim '(material 3)"#]
    {
        let answer = told(fen, plan);
        assert!(answer["claim"]["pawns"].as_u64() < Some(2), "{answer}");
    }
    let text = prose(&told(fen, r#""Rxd5" #:say "wins a bishop""#));
    assert!(text.contains("Nxd5") && !text.contains("wins a bishop"), "{text}");
}

#[test]
fn a_knowledge_sources_words_are_told() {
    let script = r#"(register-source! 'leaper "L." (lambda (p) (if (find-move p "Nc7+") (list (make-plan p "Nc7+" #:say "leaps for joy")) '())))"#;
    let answer = &Folder::with(&[("s.scm", script)])
        .explain(&[&["--load", "s.scm"], &PLANS[..]].concat(), &[FORK])[0];
    assert_has(&prose(answer), "leaps for joy");
}

#[test]
fn the_rules_answer_by_goal_and_against_a_threat() {
    let script = r#"(define p (position "6k1/pp3pp1/3q4/4N3/8/8/PP3PP1/1K5R w"))
        (define (moves plans) (delete-duplicates (map plan-move plans)))
        (list (moves (proposals p #:goal '(stands-on g8 h8)))
              (every (lambda (move) (member move (moves (survey p #:against (threat p))))) (moves (proposals p #:for 'defence #:against (threat p))))
              (< 0 (plan-prior (car (survey p))) 1) (plan-gain (car (proposals p #:rule 'fork-after-luring)))
              (plan-move (car (analysis-tree (analyse p)))) (plan-line (analysis-threat (analyse p))))"#;
    let printed = run(&["eval", script]).stdout;
    assert!(
        printed.starts_with("((Rh8+) (")
            && printed.ends_with(" Rh8+ (Qxe5))\n")
            && !printed.contains("#f"),
        "{printed}"
    );
}

#[test]
fn paradise_finds_the_mate_in_ten_with_no_search() {
    let [short, long] = ["200", "1000"]
        .map(|nodes| explain(&["--mode", "paradise", "--nodes", nodes], &[MATE_IN_TEN]).remove(0));
    assert_eq!((&short["san"], &short["nodes"]["search"]), (&json!("Qh5+"), &json!(0)));
    assert_eq!(long["claim"], json!({ "kind": "mate", "moves": 10 }));
    let script = project_file("plans/scheme/paradise.scm");
    assert!(
        ["(explore ", "(prove ", "(analyse ", "(search ", "(threat ", "(explain "]
            .iter()
            .all(|it| !script.contains(it))
    );
}

#[test]
fn paradise_always_has_a_move_of_its_own() {
    let positions = [
        FORK,
        "7k/8/8/8/8/8/5q2/7K b",
        "6k1/8/8/8/8/8/r7/1r5K w",
        "8/8/8/8/8/5k2/7p/7K w",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
    ];
    for nodes in ["1", "30", "1000"] {
        let run = Folder::with(&[]).run(
            &["explain", "--json", "--mode", "paradise", "--nodes", nodes, "-"],
            &positions.join("\n"),
        );
        assert_eq!(run.stderr, "");
        assert!(run.json().iter().all(|it| it["nodes"]["search"] == 0), "{run:?}");
    }
}

#[test]
fn each_classic_is_named_in_a_review_of_its_game() {
    for (game, script, motif) in [
        ("1", "windmill", "windmill"),
        ("2", "legals-mate", "legalsMate"),
        ("3", "double-bishop-sacrifice", "doubleBishopSacrifice"),
    ] {
        let folder = Folder::with(&[
            ("m.scm", &project_file(&format!("examples/{script}.scm"))),
            ("c.pgn", &project_file("examples/classics.pgn")),
        ]);
        let tested = folder.run(&["test", "m.scm"], "");
        assert_eq!((tested.status, tested.stderr.as_str()), (0, ""), "{tested:?}");
        let review =
            folder.run(&["review", "--json", "--load", "m.scm", "--game", game, "c.pgn"], "");
        assert!(
            review.json().iter().any(|it| it["motifs"].is_array() && names(it, motif)),
            "{motif}"
        );
    }
}

#[test]
fn a_rule_that_fires_is_told_why_it_is_not_named() {
    let script = r#"(define-rule hop "H." #:when ((knight ?knight) (our-move ?knight c7)) #:plan ((move ?knight c7) (move ?knight h8)) #:motif hop
          #:example ("r3k3/8/8/3N4/8/8/P7/4K3 w" "Nc7+"))
        (define-rule amble "A." #:when ((our-pawn a2)) #:plan ((move a2 a3)) #:motif amble #:example "r3k3/8/8/3N4/8/8/P7/4K3 w")"#;
    let folder = Folder::with(&[("r.scm", script)]);
    let run = folder.run(
        &["--load", "r.scm"],
        &format!("{FORK}\nwhy not hop\nwhy not amble\nnodes 30\ntree 1\n"),
    );
    for part in [
        "does not make all its steps",
        "a3 wins nothing by force",
        "Nc7+ +4  check, attack, fork, hop",
    ] {
        assert_has(&run.stdout, part);
    }
    let tested = folder.run(&["test", "r.scm"], "");
    assert_has(&tested.stdout, "nothing fits (move ?knight h8)");
    assert_has(&tested.stdout, "failed: 1");
}

#[test]
fn a_profile_counts_the_strategic_rules_too() {
    let quiet = "r1bq1rk1/pp1nbppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 1\n";
    let rows = Folder::with(&[]).run(&["profile", "--json", "-"], quiet).json();
    let row = rows.iter().find(|it| it["rule"] == "minority-attack").unwrap();
    assert!(row["calls"].as_u64() > Some(0), "{row}");
}

#[test]
fn a_profile_counts_what_each_rule_decided() {
    let rows = Folder::with(&[])
        .run(&["profile", "--json", "-"], &format!("{FORK}\n{ATTRACTION}\n"))
        .json();
    let row = |name: &str| rows.iter().find(|it| it["rule"] == name).unwrap();
    assert_eq!(
        (&row("fork")["decided"], &row("attraction")["decided"], &row("trap")["decided"]),
        (&json!(1), &json!(1), &json!(0))
    );
    assert!(
        row("fork")["calls"].as_u64() > Some(2) && row("fork")["milliseconds"].as_f64() > Some(0.0)
    );
}

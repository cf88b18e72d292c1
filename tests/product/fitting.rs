//! The outlook and the evaluation: what they choose, how they are replaced, and how they are fitted.

use crate::*;

const PAWN_ENDING: &str = "8/8/3k4/3p4/3P4/1K6/7P/8 w";

#[test]
fn a_weighed_move_is_told_as_expected_and_claims_nothing() {
    let script = "(disable-rule! 'walk-the-king-in 'make-a-passed-pawn 'gain-space) (register-planner! 'goals (lambda (p) #f))";
    let flags = [&["--load", "plain.scm"], &PLANS[..]].concat();
    let answer =
        &Folder::with(&[("plain.scm", script)]).explain(&flags, &["8/pp4k1/8/8/8/8/PPP3K1/8 w"])[0];
    assert_eq!(answer["claim"]["kind"], "none");
    assert_has(answer["text"].as_str().unwrap(), "but no win is proved");
    assert_has(answer["text"].as_str().unwrap(), "Then perhaps");
    assert_eq!(answer["nodes"]["search"], 0);
}

#[test]
fn a_factor_of_ones_own_steers_the_weighing_and_is_named() {
    let script = r#"(define-factor (cornered) "1 in a corner."
                      (if (and (our-king ?king) (= (centrality ?king) 0)) 1 0) #:say "the king in a corner")
                    (use-ranking! 1 'outlook '((cornered:ours 1) (cornered:theirs -1)))
                    (use-ranking! 1 'manoeuvre '())
                    (define-rule hide "Step into the corner, and wait there with a pawn." #:for manoeuvre
                      #:when ((our-move ?man ?to) (or (pawn ?man) (= (centrality ?to) 0))) #:weight 0
                      #:plan ((move ?man ?to)))
                    (apply disable-rule! (rules))
                    (enable-rule! 'hide)"#;
    let position = "8/1p6/4k3/8/1P6/8/1P4K1/8 w";
    let flags = ["--load", "own.scm", "--mode", "plans", "--nodes", "150"];
    let answer = &Folder::with(&[("own.scm", script)]).explain(&flags, &[position])[0];
    assert_eq!(answer["san"], "Kh1", "{answer}");
    assert_has(answer["text"].as_str().unwrap(), "leaves White with the king in a corner");
    assert_ne!(explain(&flags[2..], &[position])[0]["san"], "Kh1");
}

#[test]
fn studies_fit_an_outlook_that_likes_material_and_loads_again() {
    let suite = format!("{ATTRACTION} - - bm Rh8+;\n{PAWN_ENDING} - - bm Kb4;\n").repeat(10);
    let folder = Folder::with(&[("suite.epd", &suite)]);
    let studies = folder.run(&["study", "suite.epd", "--nodes", "300"], "").stdout;
    assert!(studies.lines().count() > 40 && studies.lines().all(|line| line.contains("; ce ")));
    let weights = folder.run(&["fit", "-"], &studies).stdout;
    assert!(weights.contains("'manoeuvre") && !weights.contains("'attack"));
    let lead = weights.split("\n  (lead-after-capture:ours ").nth(1).unwrap();
    assert!(lead.split([' ', ')']).next().unwrap().parse::<f32>().unwrap() > 0.0, "{weights}");
    let flags = [&["--load", "outlook.scm"], &PLANS[..]].concat();
    let answer = &Folder::with(&[("outlook.scm", &weights)]).explain(&flags, &[ATTRACTION])[0];
    assert_eq!(answer["san"], "Rh8+");
}

#[test]
fn tuning_learns_from_results_and_writes_weights_that_load() {
    let game = "[FEN \"4k3/pp6/8/8/8/8/PP6/1N2K3 w\"]\n\nKf1 Kf8 Kg1 Kg8 Kg2 Kg7 Kg3 Kg6 Kf3 Kf6 Ke3 Ke6 0-1\n\n";
    let folder = Folder::with(&[("games.pgn", &game.repeat(200))]);
    let weights = folder.run(&["tune", "games.pgn", "--weights", "material"], "").stdout;
    let folder =
        Folder::with(&[("fitted.txt", &weights), ("bad.txt", "stratagem weights 1\ntempi 3")]);
    let run = |weights| {
        let position = "8/pp6/5k2/8/8/5K2/PP6/1N6 w";
        folder.run(
            &[
                "explain",
                position,
                "--json",
                "--mode",
                "search",
                "--nodes",
                "12",
                "--weights",
                weights,
            ],
            "",
        )
    };
    let score = |weights| run(weights).json()[0]["score"]["centipawns"].as_i64().unwrap();
    assert!(score("material") == 300 && score("fitted.txt") < 0, "{}", score("fitted.txt"));
    assert_has(
        &run("bad.txt").stderr,
        "bad.txt: line 2: there is no term \"tempi\"; did you mean tempo?",
    );
}

/// A commit that changes this count gives the new one, and the result of a match.
#[test]
fn the_planners_bench_counts_the_same_nodes() {
    assert_has(&run(&["bench", "--mode", "plans"]).stdout, "48001 nodes ");
}

#[test]
fn the_bench_counts_the_same_nodes() {
    assert_has(&run(&["bench"]).stdout, "1640139 nodes ");
}

#[test]
fn a_margin_keeps_the_moves_that_are_clearly_best_and_refining_keeps_the_other_weights() {
    let problems =
        "6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w - - bm Nxd5;\n6k1/5ppp/8/8/8/2N5/5PPP/6K1 w - - bm Kh1;\n";
    let folder = Folder::with(&[]);
    let studies = folder.run(&["study", "-", "--margin", "50"], problems).stdout;
    assert!(studies.lines().count() == 1 && studies.contains("bm Nxd5; ce "), "{studies}");
    let fit = |flags: &[&str]| {
        folder.run(&[&["fit", "-", "--ranking", "goal"], flags].concat(), &studies).stdout
    };
    assert!(
        fit(&["--refine"]).contains("(open-file-rooks ") && !fit(&[]).contains("(open-file-rooks ")
    );
}

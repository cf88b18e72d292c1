//! The outlook and the evaluation: what they choose, how they are replaced, and how they are fitted.

use crate::*;

const PAWN_ENDING: &str = "8/8/3k4/3p4/3P4/1K6/7P/8 w";

#[test]
fn a_move_that_puct_chose_claims_nothing() {
    let script = "(disable-rule! 'walk-the-king-in 'make-a-passed-pawn 'gain-space) (register-planner! 'goals (lambda (p) #f))";
    let flags = [&["--load", "plain.scm"], &PLANS[..]].concat();
    let answer =
        &Folder::with(&[("plain.scm", script)]).explain(&flags, &["8/pp4k1/8/8/8/8/PPP3K1/8 w"])[0];
    assert_eq!(answer["claim"]["kind"], "none");
    assert_eq!(answer["reasons"][0]["kind"], "positional", "{answer}");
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
    // A deeper search would see that the corner can wait.
    let flags = ["--load", "own.scm", "--mode", "plans", "--nodes", "12"];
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

/// A knight's fork, often enough for every selection to take some; and Morphy's game at the opera.
pub fn write_refit_inputs(folder: &Folder) {
    let puzzle = "fork,r3k3/pp4pp/n7/3N4/8/8/PP4PP/R3K3 b - - 0 20,a6c5 d5c7 e8d7 c7a8,1600,fork\n";
    let game = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 \
        8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 1-0\n\n";
    let puzzles = format!("PuzzleId,FEN,Moves,Rating,Themes\n{}", puzzle.repeat(3));
    std::fs::write(folder.path("puzzles.csv"), puzzles).unwrap();
    std::fs::write(folder.path("masters.pgn"), game.repeat(20)).unwrap();
}

#[test]
fn refit_gives_the_same_files_on_any_threads_and_each_stage_uses_those_before() {
    let folder = Folder::with(&[]);
    write_refit_inputs(&folder);
    folder.refuse("refit masters.pgn puzzles.csv --out one", "name the puzzles first");
    let told = folder.succeed("refit puzzles.csv masters.pgn --limit 1 --jobs 1 --out one").stderr;
    assert_has(&told, "refining goal-ranking.scm");
    folder.succeed("refit puzzles.csv masters.pgn --limit 1 --jobs 2 --out two");
    let files = [
        "ranking",
        "outlook",
        "corrections",
        "strategy-ranking",
        "goal-ranking",
        "balance",
        "combination",
    ];
    for file in files {
        folder.assert_same(&format!("one/{file}.scm"), &format!("two/{file}.scm"));
    }
    // The goal player's stages by hand. With one problem, no shuffle can change them.
    let first = folder.succeed("fit masters.pgn --ranking goal --every 4 --limit 1").stdout;
    let clear = folder.succeed("study masters.pgn --margin 12 --nodes 10000 --every 11").stdout;
    let by_hand = Folder::with(&[("first.scm", &first), ("clear.epd", &clear)]);
    let refined =
        by_hand.succeed("fit clear.epd --ranking goal --refine --load first.scm --limit 1");
    assert_eq!(folder.text("one/goal-ranking.scm"), refined.stdout);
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
    // Three pawns, normalised.
    assert_eq!(score("material"), 350);
    assert!(score("fitted.txt") < 0, "{}", score("fitted.txt"));
    assert_has(
        &run("bad.txt").stderr,
        "bad.txt: line 2: there is no term \"tempi\"; did you mean tempo?",
    );
}

/// A commit that changes a count gives the new one, and the result of a match or of puzzles.
#[test]
fn the_planners_bench_counts_the_same_nodes() {
    assert_has(&run(&["bench", "--mode", "plans"]).stdout, "49874 nodes ");
}

#[test]
fn the_bench_counts_the_same_nodes() {
    assert_has(&run(&["bench"]).stdout, "1179211 nodes ");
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

//! What is learned changes how the engine plays, and the modes that use it say what they did.

use crate::*;

const OPEN_GAME: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq";
const GREED: &str = "(register-gene! 'greed 0 #:spread 1)
    (register-planner! 'greedy (lambda (p)
      (define (worth move) (* (gene 'greed) (exchange-value p move)))
      (foldl (lambda (move best) (if (> (worth move) (worth best)) move best)) (car (legal-moves p)) (legal-moves p))))";

#[test]
fn a_network_trained_from_random_weights_learns_what_a_queen_is_worth() {
    let folder = Folder::with(&[]);
    folder.succeed("selfplay --weights material --nodes 1 --games 1500 --out games");
    folder.succeed("train games --width 64 --epochs 4 --batch 256 --rate 0.01 --out net");
    let flags = ["--mode", "search", "--nodes", "300", "--weights", "net"];
    let answers = folder
        .explain(&flags, &[&OPEN_GAME.replace("BQK", "B1K"), &OPEN_GAME.replace("bqk", "b1k")]);
    let score = |index: usize| answers[index]["score"]["centipawns"].as_i64().unwrap();
    assert!(score(0) < -200 && score(1) > 200, "{} {}", score(0), score(1));
}

#[test]
fn the_tree_search_shows_its_visits_and_is_named_as_search() {
    let answer = &explain(&["--mode", "mcts", "--nodes", "5000"], &[OPEN_GAME])[0];
    let visits = answer["visits"].as_array().unwrap();
    assert_eq!(
        (&answer["source"], &answer["nodes"]["search"], visits.len()),
        (&"search".into(), &5000.into(), 27)
    );
    assert_eq!(visits[0]["move"], answer["move"]);
    assert!(visits.is_sorted_by_key(|it| -it["visits"].as_i64().unwrap()), "{answer}");

    assert_has(answer["text"].as_str().unwrap(), &format!(": {}, for ", visits[0]["visits"]));
}

#[test]
fn a_script_asks_the_network_and_a_trained_one_replaces_it() {
    let folder = Folder::with(&[]);
    let input = r#"(define p (position "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq"))
        (caar (network-probabilities p))
        (< 0.999 (apply + (map cadr (network-probabilities p))) 1.001)
        (< (network-value (play p "Nxh4")) -0.5)"#;
    assert_eq!(folder.run(&[], input).stdout, "Nxh4\n#t\n#t\n");
    folder.succeed("selfplay --mode mcts --playouts 4 --games 2 --out games");
    folder.succeed("train games --out net");
    assert_has(&folder.run(&["--weights", "net"], input).stdout, "#t\n#f\n");
}

#[test]
fn practical_play_sets_the_trap_that_a_scripts_opponent_would_fall_into() {
    let model = r#"(register-opponent! (lambda (p)
        (define grabs (filter (lambda (move) (< (exchange-value p move) -1)) (filter move-capture (legal-moves p))))
        (if (null? grabs) (list (list (search-move (search p #:depth 2)) 1)) (map (lambda (move) (list move (opponent-rating))) grabs))))"#;
    let folder = Folder::with(&[
        ("model.scm", model),
        ("bad.scm", "(register-opponent! (lambda (p) '((e4))))"),
    ]);
    let flags = |script| ["--mode", "practical", "--nodes", "60000", "--load", script];
    let answer = &folder
        .explain(&flags("model.scm"), &["rnbqkbnr/ppp1pppp/8/8/8/2N5/PPPP1PPP/R1BQKBNR w KQkq"])[0];
    let chosen = &answer["prospects"][0];
    assert_eq!((&chosen["move"], &answer["source"]), (&answer["move"], &"search".into()));
    assert!(chosen["trap"]["centipawns"].as_i64().unwrap() >= 400, "{answer}");
    assert_has(answer["text"].as_str().unwrap(), "Trap    The natural 1... ");
    let run = folder.run(&[&["explain", OPEN_GAME], &flags("bad.scm")[..]].concat(), "");
    assert_has(&run.stderr, "the model of the opponent failed: its answer is wrong");
    assert_has(&run.stdout, "of the points expected");
}

#[test]
fn the_model_of_the_opponent_is_fitted_to_games_with_ratings() {
    let game = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
        10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";
    let rated = format!("[WhiteElo \"2600\"]\n[BlackElo \"1500\"]\n\n{game}");
    let folder = Folder::with(&[("rated.pgn", &rated), ("bare.pgn", game)]);
    folder.refuse(
        "train --mode practical bare.pgn --out model",
        "too few moves by players with a WhiteElo",
    );
    assert_has(&folder.succeed("train --mode practical rated.pgn --out model").stdout, "23 moves");
    let expected = |flags: &[&str]| {
        let flags = [flags, &["--mode", "practical", "--nodes", "30000"]].concat();
        folder.explain(&flags, &[OPEN_GAME])[0]["prospects"][0]["expected"].as_f64().unwrap()
    };
    assert_ne!(expected(&["--weights", "model"]), expected(&[]));
    assert!(expected(&["--opponent", "2500"]) < expected(&[]));
}

#[test]
fn a_scripts_gene_evolves_and_its_file_changes_the_move() {
    let folder = Folder::with(&[("greed.scm", GREED)]);
    folder.refuse("evolve --mode plans --out evolved", "there is no gene to evolve");
    folder.succeed("evolve --load greed.scm --mode greedy --nodes 1 --islands 1 --population 6 --rival-games 0 --generations 3 --jobs 1 --out evolved");
    let (flags, free_queen) =
        (["--load", "greed.scm", "--mode", "greedy"], ["4k3/8/8/7q/8/8/P7/4K2R w"]);
    assert_ne!(folder.explain(&flags, &free_queen)[0]["san"], "Rxh5");
    assert_eq!(
        folder.explain(&[&flags[..], &["--weights", "evolved"]].concat(), &free_queen)[0]["san"],
        "Rxh5"
    );
}

#[test]
fn a_table_is_turned_over_for_black_and_the_goal_player_has_genes() {
    let weights = format!(
        "stratagem weights 1\ngene own {}\ngene one 1 2 3 4 5 6 7 8{}",
        "1 ".repeat(64) + &"2 ".repeat(64),
        " 0".repeat(56)
    );
    let edge = format!(
        "stratagem weights 1\ngene goals/knight-squares {}90{}",
        "0 ".repeat(16),
        " 0".repeat(47)
    );
    let folder = Folder::with(&[("weights", &weights), ("edge", &edge)]);
    let input = "(register-gene! 'own (make-symboard) #:by-colour #t) (register-gene! 'one (make-symboard))
        (list (symboard-sum (gene 'own 'white)) (symboard-sum (gene 'own 'black)) (symboard-ref (gene 'one 'black) 'c8))
        (register-gene! 'one 5) (gene 'one)\n(gene 'onn)";
    let run = folder.run(&["--weights", "weights"], input);
    assert_eq!(run.stdout, "(64 128 3)\n");
    assert_has(&run.stderr, "the weights give the gene one 64 values, and it has 1");
    assert_has(&run.stderr, "did you mean one?");
    assert_eq!(
        folder.explain(&["--mode", "goals", "--weights", "edge"], &[OPEN_GAME])[0]["san"],
        "Na3"
    );
}

#[test]
fn genfens_answers_as_openbench_asks() {
    let folder = Folder::with(&[("book.epd", "r3k3/pppppppp/8/8/8/8/PPPPPPPP/R3K3 w - -\n")]);
    let fens = |call: &str| {
        let said = folder.run(&[call, "quit"], "").stdout;
        said.lines()
            .map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let first = fens("genfens 5 seed 18446744073709551615 book None");
    assert_eq!(first, fens("genfens 5 seed 18446744073709551615 book None extra words"));
    assert!(
        first.len() == 5
            && fens("genfens 5 seed 2 book None").iter().all(|fen| !first.contains(fen))
    );
    assert!(
        first.iter().all(|fen| stratagem_core::fen::read(fen).unwrap().position.ending().is_none())
    );
    assert!(!fens("genfens 1 seed 1 book book.epd")[0].contains(['q', 'Q']));
}
